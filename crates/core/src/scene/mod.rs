//! Scenes: the text of a .SCN file as a list of events. docs/scenes.md describes the language.
//!
//! [`Scene::parse`] resolves every name against a character and turns blocks into jumps, so playback looks nothing up.

mod assets;
mod blocks;
mod event;
mod expression;
mod mistake;
mod parser;
mod speech;
mod staging;
mod words;

#[cfg(test)]
mod tests;

pub use assets::STAGES;
pub use event::*;
pub use expression::{Expression, Fact, Values, Variable};
pub use mistake::{Mistake, Named};
use rustc_hash::FxHashSet;
pub use speech::{Align, Piece, Speaker, Speech, Style, Tempo};
pub use staging::{LEFT, MIDDLE, RIGHT};

use crate::{Character, Document, PictureId, Problem, SoundId, names};

/// The newest language that this release reads. A file with no `version` line is of version 1.
pub const VERSION: i32 = 1;
pub const EXTENSION: &str = "SCN";

/// The scenes that play around a match.
pub const INTRO: &str = "INTRO";
pub const WIN: &str = "WIN";
pub const ENDING: &str = "ENDING";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    pub events: Vec<Event>,
    /// For each event, its line and column, from 1.
    pub places: Vec<(usize, usize)>,
    /// The number of variables, including the built-in facts of the match.
    pub variables: usize,
    /// The picture of each [`Actor::Extra`].
    pub extras: Vec<PictureId>,
    pub pictures: FxHashSet<PictureId>,
    pub sounds: FxHashSet<SoundId>,
    /// In the order of the file. A scene that has any is not to be played.
    pub mistakes: Vec<Mistake>,
}

impl Scene {
    pub fn parse(text: &str, character: &Character) -> Self {
        parser::parse(text, character)
    }

    /// The scene in `document`, if it can be played.
    pub fn read(document: &Document, character: &Character) -> Result<Self, Vec<Problem>> {
        let scene = Self::parse(&document.text().map_err(|problem| vec![problem])?, character);
        match scene.mistakes.is_empty() {
            true => Ok(scene),
            false => Err(scene.mistakes.iter().map(|mistake| mistake.in_file(&document.file)).collect()),
        }
    }
}

impl Document {
    pub fn text(&self) -> Result<String, Problem> {
        self.contents.bytes().map(|bytes| vscc_media::text(&bytes)).map_err(|error| Problem::of(&self.file, error))
    }
}

impl Character {
    pub fn scenes(&self) -> impl Iterator<Item = &Document> + Clone {
        self.documents.iter().filter(|document| document.is_scene())
    }

    /// Finds a scene by its name, with or without the extension. An exact match is preferred to another letter case.
    pub fn scene_named(&self, name: &str) -> Option<&Document> {
        let find =
            |same: &dyn Fn(&str) -> bool| self.scenes().find(|it| same(&it.file) || same(names::split(&it.file).0));
        find(&|own| own == name).or_else(|| find(&|own| own.to_lowercase() == name.to_lowercase()))
    }
}

/// The mistakes in all of a character's scenes.
pub fn problems(character: &Character) -> Vec<Problem> {
    character.scenes().filter_map(|document| Scene::read(document, character).err()).flatten().collect()
}

/// Every scene that can be read, with or without mistakes.
pub fn all(character: &Character) -> impl Iterator<Item = Scene> {
    character.scenes().filter_map(|document| Some(Scene::parse(&document.text().ok()?, character)))
}

/// Win quotes for export: the fighter's lines from every branch of WIN, or if it has none, all but the opponent's.
/// Lines that show a variable or the opponent's name are left out.
pub fn win_quotes(character: &Character) -> Vec<String> {
    let Some(Ok(scene)) = character.scene_named(WIN).map(|document| Scene::read(document, character)) else {
        return Vec::new();
    };
    let lines =
        scene.events.iter().filter_map(|event| if let Event::Say(speech) = event { Some(speech) } else { None });
    let is_own = |speech: &Speech| speech.speaker.actor() == Some(Actor::Me);
    let speaks = lines.clone().any(is_own);
    let quoted = lines.filter(|line| if speaks { is_own(line) } else { line.speaker.actor() != Some(Actor::Opponent) });
    let quote = |speech: &Speech| {
        let values = Values::new(scene.variables, [&character.name, ""], |_| 0, None);
        let is_fixed = |piece: &Piece| !matches!(piece, Piece::Value(..) | Piece::Name(Actor::Opponent, _));
        speech.pieces.iter().all(is_fixed).then(|| speech.plain(&values))
    };
    let mut seen = FxHashSet::default();
    quoted.filter_map(quote).filter(|quote| !quote.is_empty() && seen.insert(quote.clone())).collect()
}
