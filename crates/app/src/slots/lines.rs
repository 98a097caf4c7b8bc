//! The character's files, one a line, each marked if it is missing, unused or foreign.

use vscc_core::{Character, Contents, MoveId, PictureId, Problem, SoundId, files};
use vscc_widgets::{Colour, Row, icons};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Picture(PictureId),
    Sound(SoundId),
    Document,
    Foreign,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    All,
    Missing,
    Unused,
    Foreign,
}

pub struct Line {
    pub item: Item,
    pub file: String,
    pub missing: bool,
    pub unused: bool,
    /// Why a foreign file is no part of the character.
    pub reason: String,
}

impl View {
    pub const ALL: [Self; 4] = [Self::All, Self::Missing, Self::Unused, Self::Foreign];

    pub fn shows(self, line: &Line) -> bool {
        match self {
            Self::All => true,
            Self::Missing => line.missing,
            Self::Unused => line.unused,
            Self::Foreign => line.item == Item::Foreign,
        }
    }

    pub fn caption(self) -> &'static str {
        ["All", "Missing", "Unused", "Foreign"][self as usize]
    }

    pub fn when_empty(self) -> &'static str {
        [
            "No files yet. Import, F3, brings some in.",
            "No file is missing.",
            "Every picture and sound is in use.",
            "Every file in the folder belongs there.",
        ][self as usize]
    }
}

pub fn lines_of(character: &Character, foreign: &[Problem]) -> Vec<Line> {
    let (used_pictures, used_sounds) = files::in_use(character);
    let line = |item, file: &String, contents: &Contents, used: bool| Line {
        item,
        file: file.clone(),
        missing: contents.is_missing(),
        unused: !used,
        reason: String::new(),
    };
    let pictures = character.pictures.iter();
    let pictures =
        pictures.map(|(id, it)| line(Item::Picture(id), &it.file, &it.contents, used_pictures.contains(&id)));
    let sounds = character.sounds.iter();
    let sounds = sounds.map(|(id, it)| line(Item::Sound(id), &it.file, &it.contents, used_sounds.contains(&id)));
    let documents = character.documents.iter().map(|it| line(Item::Document, &it.file, &it.contents, true));
    let foreign = foreign.iter().map(|Problem { file, cause, remedy, .. }| {
        let reason = format!("Foreign: {cause}; {remedy}.");
        Line { item: Item::Foreign, file: file.clone(), missing: false, unused: false, reason }
    });
    pictures.chain(sounds).chain(documents).chain(foreign).collect()
}

impl Line {
    pub fn row(&self) -> Row<'_> {
        let (icon, icon_colour, slot) = match self.item {
            Item::Picture(PictureId(slot)) => (icons::PICTURE, Colour::LIGHT_CYAN, slot.to_string()),
            Item::Sound(SoundId(slot)) => (icons::SOUND, Colour::LIGHT_GREEN, slot.to_string()),
            Item::Document => (icons::PAGE, Colour::PALE, String::new()),
            Item::Foreign => (icons::WARNING, Colour::ORANGE, String::new()),
        };
        let row = Row::new(&*self.file).icon(icon, icon_colour);
        let row = match self {
            Self { missing: true, .. } => row.cell("missing").colour(Colour::LIGHT_RED),
            Self { item: Item::Foreign, .. } => row.cell("foreign").colour(Colour::ORANGE),
            Self { unused: true, .. } => row.cell("unused"),
            _ => row.cell(""),
        };
        row.cell(slot)
    }

    /// The frames that show or play it.
    pub fn uses<'c>(&self, character: &'c Character) -> impl Iterator<Item = (MoveId, usize)> + 'c {
        let item = self.item;
        character.moves.iter().flat_map(move |(id, found)| {
            let using = found.frames.iter().enumerate().filter(move |(_, frame)| match item {
                Item::Picture(picture) => frame.picture == Some(picture),
                Item::Sound(sound) => frame.sounds().any(|played| played == sound),
                Item::Document | Item::Foreign => false,
            });
            using.map(move |(index, _)| (id, index))
        })
    }
}
