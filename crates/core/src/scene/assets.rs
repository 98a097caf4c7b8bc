//! Finds the moves, pictures, sounds, stages and colours that a scene names.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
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

/// Looks up ids by name. Where several share a name, the first wins.
struct Index<'a, Id> {
    exact: FxHashMap<&'a str, Id>,
    folded: FxHashMap<String, Id>,
    /// Folded, and without the extension.
    stems: FxHashMap<String, Id>,
}

impl<'a, Id: Copy> Index<'a, Id> {
    fn of(all: impl Iterator<Item = (Id, &'a String)>) -> Self {
        let mut index = Self { exact: FxHashMap::default(), folded: FxHashMap::default(), stems: FxHashMap::default() };
        for (id, name) in all {
            let folded = folded(name);
            index.exact.entry(name).or_insert(id);
            index.stems.entry(names::split(&folded).0.to_owned()).or_insert(id);
            index.folded.entry(folded).or_insert(id);
        }
        index
    }

    fn named(&self, name: &str) -> Option<Id> {
        self.exact.get(name).or_else(|| self.folded.get(&folded(name))).copied()
    }

    fn with_stem(&self, stem: &str) -> Option<Id> {
        self.stems.get(&folded(stem)).copied()
    }
}

pub struct Assets<'a> {
    character: &'a Character,
    moves: OnceCell<Index<'a, MoveId>>,
    pictures: OnceCell<Index<'a, PictureId>>,
    sounds: OnceCell<Index<'a, SoundId>>,
    pub used_pictures: FxHashSet<PictureId>,
    pub used_sounds: FxHashSet<SoundId>,
    /// False once so many mistakes are known that no more will be shown.
    pub suggests: bool,
}

impl<'a> Assets<'a> {
    pub fn of(character: &'a Character) -> Self {
        let (moves, pictures, sounds, used_pictures, used_sounds) = Default::default();
        Self { character, moves, pictures, sounds, used_pictures, used_sounds, suggests: true }
    }

    /// Finds a move by name, or else a role. For the opponent, who is not `own`, only roles can be used.
    pub fn find_motion(&self, name: &str, own: bool) -> Option<Motion> {
        let index = || Index::of(self.character.moves.iter().map(|(id, found)| (id, &found.name)));
        let named = if own { self.moves.get_or_init(index).named(name) } else { None };
        named.map(Motion::Move).or_else(|| Role::from_keyword(&name.replace(' ', "-")).map(Motion::Role))
    }

    pub fn motion(&self, words: Words, name: &str, own: bool) -> Parsed<Motion> {
        self.find_motion(name, own).ok_or_else(|| {
            if own {
                return self.lacking(words, name, Named::Move, Role::ALL.map(Role::keyword));
            }
            let cause = format_args!("the opponent can be anyone, and may have no move called {}", quoted(name));
            let remedy = "write one that every fighter has, such as intro, block, struck, knockdown or win";
            words.mistake(name, cause, remedy).suggesting(name, Role::ALL.map(Role::keyword)).into()
        })
    }

    /// Finds a picture by name. `sky.pcx` also finds `sky.png`, as unpacking a .VSC turns every picture into a PNG.
    fn find_picture(&mut self, name: &str) -> Option<PictureId> {
        let files = self.character.pictures.iter().map(|(id, picture)| (id, &picture.file));
        let index = self.pictures.get_or_init(|| Index::of(files));
        let as_png = |stem: &str| index.named(&format!("{stem}.png"));
        let found = index.named(name).or_else(|| as_png(name)).or_else(|| as_png(names::split(name).0));
        found.or_else(|| index.with_stem(name)).inspect(|&id| self.used_pictures.extend([id]))
    }

    pub fn picture(&mut self, words: Words, name: &str) -> Parsed<PictureId> {
        self.find_picture(name).ok_or_else(|| self.lacking(words, name, Named::Picture, []))
    }

    pub fn sound(&mut self, words: Words, name: &str) -> Parsed<SoundId> {
        let files = self.character.sounds.iter().map(|(id, sound)| (id, &sound.file));
        let index = self.sounds.get_or_init(|| Index::of(files));
        let found = index.named(name).or_else(|| index.with_stem(name));
        self.used_sounds.extend(found);
        found.ok_or_else(|| self.lacking(words, name, Named::Sound, []))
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
