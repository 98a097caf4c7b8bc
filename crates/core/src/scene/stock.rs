//! Finds the moves, pictures, sounds, stages and colours that a scene names.

use rustc_hash::FxHashMap;
use vscc_media::Rgb;

use super::words::{Parsed, Words, folded, keywords, look_up, quoted};
use super::{Background, Mistake, Motion, Named};
use crate::{Character, MoveId, PictureId, Role, SoundId, names};

/// The built-in stages, in their order.
pub const STAGES: [&str; 2] = ["temple", "rooftops"];
const VENUE: &str = "stage";

pub const COLOURS: [(&str, Rgb); 12] = [
    ("white", Rgb::hex(0xffffff)),
    ("red", Rgb::hex(0xff5555)),
    ("orange", Rgb::hex(0xff8c28)),
    ("yellow", Rgb::hex(0xffff55)),
    ("green", Rgb::hex(0x55ff55)),
    ("cyan", Rgb::hex(0x55ffff)),
    ("blue", Rgb::hex(0x70a8ff)),
    ("purple", Rgb::hex(0xc080ff)),
    ("pink", Rgb::hex(0xff98d0)),
    ("grey", Rgb::hex(0xaaaaaa)),
    ("gray", Rgb::hex(0xaaaaaa)),
    ("black", Rgb::hex(0x000000)),
];

/// Remembers what each name led to, as a search goes through every slot.
pub struct Stock<'a> {
    pub character: &'a Character,
    moves: FxHashMap<String, Option<MoveId>>,
    pub pictures: FxHashMap<String, Option<PictureId>>,
    pub sounds: FxHashMap<String, Option<SoundId>>,
    /// False once so many mistakes are known that no more will be shown.
    pub suggests: bool,
}

fn remembered<Id: Copy>(
    known: &mut FxHashMap<String, Option<Id>>,
    name: &str,
    search: impl FnOnce() -> Option<Id>,
) -> Option<Id> {
    known.get(name).copied().unwrap_or_else(|| *known.entry(name.to_owned()).or_insert(search()))
}

/// A file may be named without its extension.
fn loosely<'a, Id>(name: &str, mut files: impl Iterator<Item = (Id, &'a String)>) -> Option<Id> {
    let name = folded(name);
    files
        .find(|(_, file)| Some(folded(file)).is_some_and(|file| file == name || names::split(&file).0 == name))
        .map(|(id, _)| id)
}

impl<'a> Stock<'a> {
    pub fn of(character: &'a Character) -> Self {
        let (moves, pictures, sounds) = Default::default();
        Self { character, moves, pictures, sounds, suggests: true }
    }

    /// A move's name comes before a role's. Of a fighter who is not `own`, only the roles are known.
    pub fn find_motion(&mut self, name: &str, own: bool) -> Option<Motion> {
        let moves = &self.character.moves;
        let alike = || moves.iter().find(|(_, found)| folded(&found.name) == folded(name));
        let search = || moves.named(name).or_else(alike).map(|(id, _)| id);
        let named = if own { remembered(&mut self.moves, name, search) } else { None };
        named.map(Motion::Move).or_else(|| Role::from_keyword(&name.replace(' ', "-")).map(Motion::Role))
    }

    pub fn motion(&mut self, words: Words, name: &str, own: bool) -> Parsed<Motion> {
        self.find_motion(name, own).ok_or_else(|| {
            if own {
                return self.lacking(words, name, Named::Move, Role::ALL.map(Role::keyword));
            }
            let cause = format_args!("the opponent can be anyone, and may have no move called {}", quoted(name));
            let remedy = "write one that every fighter has, such as intro, block, struck, knockdown or win";
            words.mistake(name, cause, remedy).suggesting(name, Role::ALL.map(Role::keyword)).into()
        })
    }

    fn find_picture(&mut self, name: &str) -> Option<PictureId> {
        let files = self.character.pictures.iter().map(|(id, picture)| (id, &picture.file));
        remembered(&mut self.pictures, name, || self.character.picture_named(name).or_else(|| loosely(name, files)))
    }

    pub fn picture(&mut self, words: Words, name: &str) -> Parsed<PictureId> {
        self.find_picture(name).ok_or_else(|| self.lacking(words, name, Named::Picture, []))
    }

    pub fn sound(&mut self, words: Words, name: &str) -> Parsed<SoundId> {
        let files = self.character.sounds.iter().map(|(id, sound)| (id, &sound.file));
        let search = || self.character.sound_named(name).or_else(|| loosely(name, files));
        remembered(&mut self.sounds, name, search).ok_or_else(|| self.lacking(words, name, Named::Sound, []))
    }

    /// The character's own picture comes first, so that a stage or colour in a later release changes no scene.
    pub fn background(&mut self, words: Words, name: &str) -> Parsed<Background> {
        let stage = || STAGES.iter().position(|stage| stage.eq_ignore_ascii_case(name)).map(Background::Stage);
        let venue = || name.eq_ignore_ascii_case(VENUE).then_some(Background::Venue);
        let colour = || look_up(&COLOURS, name).map(Background::Colour);
        let found = self.find_picture(name).map(Background::Picture).or_else(stage).or_else(venue).or_else(colour);
        let built_in = STAGES.into_iter().chain([VENUE]).chain(keywords(&COLOURS));
        found.ok_or_else(|| self.lacking(words, name, Named::Picture, built_in))
    }

    fn lacking(&self, words: Words, name: &str, kind: Named, more: impl IntoIterator<Item = &'a str>) -> Box<Mistake> {
        let cause = format_args!("the fighter has no {} called {}", kind.noun(), quoted(name));
        let remedy = match kind {
            Named::Move => "write the name that the move has now, or delete this line",
            Named::Picture | Named::Sound => "put that file in the fighter's folder, name another, or delete this line",
        };
        let mistake = Mistake { lacking: Some(kind), ..*words.mistake(name, cause, remedy) };
        let known = || kind.all(self.character).into_iter().chain(more);
        Box::new(if self.suggests { mistake.suggesting(name, known()) } else { mistake })
    }
}
