//! The four text files, as docs/character-files.md specifies them.

mod moves;
mod parse;
mod read;
mod write;

pub use parse::Section;
pub use read::read;
use vscc_core::{MoveId, Problem, Role};
pub use write::{edited, write};

/// Earlier versions have fewer keys, and their damage adjustments count from another Karma.
pub const VERSION: u32 = 3;

/// One text file.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

/// A file in some other encoding is refused, as its accents would be lost at the next Save.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let text = vscc_media::unicode_text(bytes);
    let lost = text.find(char::REPLACEMENT_CHARACTER).filter(|_| str::from_utf8(bytes).is_err());
    match lost {
        Some(offset) => Err(Text { file, text: &text }.problem(offset, "this is not UTF-8", "save the file as UTF-8")),
        None => Ok(text),
    }
}

/// The name of a move that .NAM does not name.
fn default_name(id: MoveId, role: Option<Role>) -> String {
    role.map_or_else(|| format!("Move {}", id.0), |role| role.title().to_owned())
}
