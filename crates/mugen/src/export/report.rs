//! What an export wrote, and what it could not carry over exactly.

use std::fmt;
use std::path::PathBuf;

/// More names than this are counted instead.
const MOST_NAMED: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// A sentence without its full stop.
    pub difference: &'static str,
    /// The moves, files or names that it concerns. None if it concerns the whole fighter.
    pub concerns: Vec<String>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.difference)?;
        let (named, more) = self.concerns.split_at(self.concerns.len().min(MOST_NAMED));
        if !named.is_empty() {
            write!(f, ": {}", named.join(", "))?;
        }
        if !more.is_empty() {
            write!(f, " and {} more", more.len())?;
        }
        f.write_str(".")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub(crate) fn add(&mut self, difference: &'static str, concerns: &str) {
        let known = self.0.iter().position(|note| note.difference == difference);
        let place = known.unwrap_or_else(|| {
            self.0.push(Note { difference, concerns: Vec::new() });
            self.0.len() - 1
        });
        let (listed, concerns) = (&mut self.0[place].concerns, one_line(concerns));
        if !concerns.is_empty() && listed.last() != Some(&concerns) {
            listed.push(concerns);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Note> {
        self.0.iter()
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.0
            .first()
            .map(|_| "Not carried over exactly:".into())
            .into_iter()
            .chain(self.iter().map(|note| format!("- {note}")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The .def.
    pub definition: PathBuf,
    /// What was written and how to install it, a sentence each.
    pub summary: Vec<String>,
    pub notes: Notes,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Exported {}", self.definition.display())?;
        let lines: Vec<String> =
            self.summary.iter().cloned().chain([String::new()]).chain(self.notes.lines()).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// Puts a user's text on one line and removes control characters, so that it is safe to print.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
