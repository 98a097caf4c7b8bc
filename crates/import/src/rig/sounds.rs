//! A pack's sounds, put to use by their names.

use vscc_core::limits::LimitReached;
use vscc_core::names::{FreeNames, digest, split};
use vscc_core::{Character, Contents, Role, Sound, SoundId, Source};

use crate::names::{Name, Vocabulary};
use crate::read::SoundFile;

/// When a sound is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Swing,
    Launch,
    Impact,
    Blocked,
    Role(Role),
}

impl Cue {
    fn of(file: &str) -> Option<Self> {
        let name = Name::of(split(file).0);
        let cues = [
            (Vocabulary::DIE, Self::Role(Role::Die)),
            (Vocabulary::BLOCK, Self::Blocked),
            (Vocabulary::HURT, Self::Role(Role::Struck)),
            (Vocabulary::new("grunt groan oof ugh"), Self::Role(Role::Struck)),
            (Vocabulary::new("scream"), Self::Role(Role::Die)),
            (Vocabulary::new("woosh whoosh swoosh swish swing miss"), Self::Swing),
            (Vocabulary::new("hit impact punch kick smack slap thud"), Self::Impact),
            (Vocabulary::SHOOT, Self::Launch),
            (Vocabulary::PROJECTILE, Self::Launch),
            (Vocabulary::ATTACK, Self::Swing),
            (Vocabulary::new("sword"), Self::Swing),
            (Vocabulary::LAND, Self::Role(Role::Land)),
            (Vocabulary::JUMP, Self::Role(Role::Jump)),
            (Vocabulary::WIN, Self::Role(Role::Win)),
            (Vocabulary::INTRO, Self::Role(Role::Intro)),
        ];
        cues.into_iter().find(|(words, _)| name.has(*words)).map(|(_, cue)| cue)
    }

    fn describe(self) -> String {
        match self {
            Self::Swing => "attacks".to_owned(),
            Self::Launch => "shots".to_owned(),
            Self::Impact => "hits".to_owned(),
            Self::Blocked => "blocked hits".to_owned(),
            Self::Role(role) => role.keyword().to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Sounds {
    cued: Vec<(Cue, SoundId)>,
    pub added: usize,
}

impl Sounds {
    /// Adds the sounds to the character. Those from an earlier import are updated, unless the user has changed them.
    pub fn place(
        character: &mut Character,
        names: &mut FreeNames,
        from: &str,
        files: &[SoundFile],
        lines: &mut Vec<String>,
    ) -> Result<Self, LimitReached> {
        let (mut sounds, mut taken) = (Self::default(), Vec::new());
        for SoundFile { file, bytes, .. } in files {
            let source = Source { from: from.to_owned(), item: file.clone(), digest: digest(bytes) };
            let is_same = |old: &Source| old.item == *file && (old.from == from || old.digest == source.digest);
            let is_known =
                |(id, old): &(SoundId, &Sound)| !taken.contains(id) && old.source.as_ref().is_some_and(is_same);
            let known = character.sounds.iter().find(is_known).map(|(id, old)| (id, old.clone()));
            let contents = Contents::from_bytes(bytes.clone());
            let id = match known {
                Some((id, old)) => {
                    let written = old.source.as_ref().map(|source| source.digest);
                    let is_untouched = old.contents.bytes().ok().is_none_or(|now| Some(digest(&now)) == written);
                    if is_untouched && (written != Some(source.digest) || old.contents.is_missing()) {
                        character.sounds.set(id, Sound { contents, source: Some(source), ..old });
                    }
                    id
                }
                None => {
                    sounds.added += 1;
                    let sound = Sound { source: Some(source), ..Sound::new(names.take(file), contents) };
                    character.add_sounds(vec![sound])?[0]
                }
            };
            taken.push(id);
            if let Some(cue) = Cue::of(file) {
                sounds.cued.push((cue, id));
                lines.push(format!("{file}: the sound of {}, by its name.", cue.describe()));
            }
        }
        Ok(sounds)
    }

    /// A sound for `cue`. If there are several, successive values of `turn` rotate through them.
    pub fn of(&self, cue: Cue, turn: usize) -> Option<SoundId> {
        self.cued.iter().filter(|(own, _)| *own == cue).map(|(_, id)| *id).cycle().nth(turn)
    }
}
