//! Which moves the table shows, in what order, and under which titles.

use vscc_core::{Buttons, Environment, MoveId, priority};

use super::columns::Column;
use super::sheet::{Entry, Kind, Sheet};
use crate::finding;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Show {
    #[default]
    All,
    Attacks,
    Normals,
    Specials,
    Supers,
    Unsafe,
    Flagged,
}

impl Show {
    pub const ALL: [Self; 7] =
        [Self::All, Self::Attacks, Self::Normals, Self::Specials, Self::Supers, Self::Unsafe, Self::Flagged];

    pub const fn title(self) -> &'static str {
        ["All moves", "Attacks", "Normals", "Specials", "Supers", "Unsafe", "Flagged"][self as usize]
    }

    fn admits(self, entry: &Entry) -> bool {
        match self {
            Self::All => true,
            Self::Attacks => entry.kind.is_attack(),
            Self::Normals => entry.kind == Kind::Normal,
            Self::Specials => entry.kind == Kind::Special,
            Self::Supers => entry.kind == Kind::Super,
            Self::Unsafe => entry.kind.is_attack() && entry.timing.on_block.is_some_and(|lead| lead < 0),
            Self::Flagged => !entry.shown.flags.is_empty(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Grouping {
    #[default]
    None,
    Kind,
    Stance,
    Button,
}

impl Grouping {
    pub const ALL: [Self; 4] = [Self::None, Self::Kind, Self::Stance, Self::Button];

    pub const fn title(self) -> &'static str {
        ["No groups", "By kind", "By stance", "By button"][self as usize]
    }

    /// The place of the move's group among the others, and its title.
    fn group_of(self, entry: &Entry) -> (u32, String) {
        let input = entry.shown.inputs().iter().find(|input| !input.is_empty());
        match (self, input) {
            (Self::None, _) => (0, String::new()),
            (Self::Kind, _) => (entry.kind as u32, entry.kind.title().into()),
            (_, None) => (u32::MAX, "No input".into()),
            (Self::Stance, Some(input)) => match priority::stances(&entry.shown, input) {
                stances if stances.contains(Environment::STAND) => (0, "Standing".into()),
                stances if stances.contains(Environment::CROUCH) => (1, "Crouching".into()),
                _ => (2, "In the air".into()),
            },
            (Self::Button, Some(input)) if input.buttons == Buttons::empty() => (u32::MAX - 1, "No button".into()),
            (Self::Button, Some(input)) => {
                let (bits, names) = (input.buttons.bits(), input.buttons.iter_names().map(|(name, _)| name));
                (bits.count_ones() << 8 | u32::from(bits), names.collect::<Vec<_>>().join("+"))
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Words that must all be in a move's name, input, kind or properties.
    pub find: String,
    pub show: Show,
    pub grouping: Grouping,
    /// The column, and whether its values rise. With none, they keep the fighter's order, but the system moves come last.
    pub sort: Option<(Column, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Title(String),
    Move(MoveId),
}

impl Line {
    pub fn id(&self) -> Option<MoveId> {
        if let Self::Move(id) = *self { Some(id) } else { None }
    }
}

impl Query {
    pub fn lines(&self, sheet: &Sheet) -> Vec<Line> {
        let is_found = |entry: &Entry| {
            let words = || format!("{} {} {} {}", entry.shown.name, entry.input, entry.kind.word(), entry.properties);
            self.find.is_empty() || finding::matches(&words(), &self.find)
        };
        let shown = sheet.entries.iter().filter(|entry| self.show.admits(entry) && is_found(entry));
        let mut shown: Vec<_> = shown.map(|entry| (self.grouping.group_of(entry), entry)).collect();
        match self.sort {
            Some((column, rises)) => shown.sort_by(|(_, one), (_, other)| column.order(rises, one, other)),
            None => shown.sort_by_key(|(_, entry)| entry.kind == Kind::System),
        }
        shown.sort_by_key(|((place, _), _)| *place);
        let mut lines = Vec::new();
        for group in shown.chunk_by(|(one, _), (other, _)| one == other) {
            let (_, title) = &group[0].0;
            lines.extend((!title.is_empty()).then(|| Line::Title(title.clone())));
            lines.extend(group.iter().map(|(_, entry)| Line::Move(entry.id)));
        }
        lines
    }
}
