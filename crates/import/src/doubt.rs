//! What an import is unsure of, and what the user can do about it.

use std::fmt;

/// The setting that would put a wrong guess right. The window and the command line each name it in their own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Cell,
    Background,
    Character,
    Faces,
    /// Saying which poses are which move.
    Moves,
    /// Choosing other files, or mending one.
    Files,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// What may be wrong, as a sentence with no full stop. It names the file, if it is about one.
    pub text: String,
    pub remedy: Remedy,
    /// Whether the result cannot be what anyone wants, so that the import is refused.
    pub is_absurd: bool,
}

impl Doubt {
    pub(crate) fn new(text: impl Into<String>, remedy: Remedy) -> Self {
        Self { text: text.into(), remedy, is_absurd: false }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
