//! What is wrong with a line, and how to put it right.

use std::fmt::Display;

use super::words;
use crate::{Character, Problem, Site};

/// How alike two words must be, from 0 to 1, for one to be suggested in place of the other.
const LEAST_SIMILARITY: f64 = 0.5;
/// No name is longer, and comparing takes the product of two lengths.
const LONGEST_COMPARED: usize = 255;

/// The kinds of thing that a scene names and the character must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Move,
    Picture,
    Sound,
}

impl Named {
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Picture => "picture",
            Self::Sound => "sound",
        }
    }

    /// The names of all that the character has.
    pub fn all(self, character: &Character) -> Vec<&str> {
        match self {
            Self::Move => character.moves.iter().map(|(_, found)| &*found.name).collect(),
            Self::Picture => character.pictures.iter().map(|(_, picture)| &*picture.file).collect(),
            Self::Sound => character.sounds.iter().map(|(_, sound)| &*sound.file).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Both from 1. Columns and the length count characters.
    pub line: usize,
    pub column: usize,
    pub length: usize,
    pub cause: String,
    pub remedy: String,
    /// What was probably meant in place of those characters.
    pub meant: Option<String>,
    /// The kind of thing that those characters name, if the mistake is that the fighter has no such thing.
    pub lacking: Option<Named>,
}

impl Mistake {
    pub fn in_file(&self, file: &str) -> Problem {
        Problem::new(file, &self.cause, &self.remedy).at(Site::Column { line: self.line, column: self.column })
    }

    /// The line that it is on, given the scene's `text`.
    pub fn line_in<'a>(&self, text: &'a str) -> &'a str {
        words::lines(text).nth(self.line - 1).unwrap_or(&text[text.len()..])
    }

    /// The scene's text with `right` in place of the mistake.
    pub fn replaced(&self, text: &str, right: &str) -> String {
        let line = self.line_in(text);
        let after = |count: usize| line.char_indices().nth(count).map_or(line.len(), |(at, _)| at);
        let (start, end) = (after(self.column - 1), after(self.column - 1 + self.length));
        let is_enclosed = line[..start].chars().map(words::plain).any(|symbol| symbol == '"');
        let quote = if self.lacking.is_some() && !is_enclosed && right.contains(['#', ' ']) { "\"" } else { "" };
        let offset = words::offset(text, line);
        [&text[..offset + start], quote, right, quote, &text[offset + end..]].concat()
    }

    /// The scene's text with the mistake's line made a comment.
    pub fn commented_out(&self, text: &str) -> String {
        let start = words::offset(text, self.line_in(text).trim_start());
        [&text[..start], "# ", &text[start..]].concat()
    }

    pub(super) fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(typed, known) {
            Some(meant) => Self {
                remedy: format!("did you mean \"{meant}\"? If not, {}", self.remedy),
                meant: Some(meant.into()),
                ..self
            },
            None => self,
        }
    }

    pub(super) fn new(line: usize, column: usize, length: usize, cause: impl Display, remedy: impl Display) -> Self {
        Self { line, column, length, cause: cause.to_string(), remedy: remedy.to_string(), meant: None, lacking: None }
    }
}

fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = Some(typed.to_lowercase()).filter(|typed| (1..=LONGEST_COMPARED).contains(&typed.len()))?;
    let similarity = |name: &str| {
        let name = name.to_lowercase();
        // Compare without extensions: a shared one would make unrelated names look alike.
        let (typed, name) = (crate::names::split(&typed).0, crate::names::split(&name).0);
        let is_part = typed.len().min(name.len()) > 3 && (name.contains(typed) || typed.contains(name));
        strsim::normalized_damerau_levenshtein(typed, name) + if is_part { LEAST_SIMILARITY } else { 0.0 }
    };
    let scored = known.into_iter().map(|name| (similarity(name), name)).filter(|(score, _)| *score >= LEAST_SIMILARITY);
    scored.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, name)| name)
}
