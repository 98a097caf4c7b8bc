//! The four text files, as docs/character-files.md specifies them.

mod gfx;
mod mvs;
mod nam;
mod values;
mod writer;

use std::fmt::Display;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use vscc_core::names::Part;
use vscc_core::{Character, Contents, Problem, Site};

pub use writer::one_move as write_move;

pub const VERSION: u32 = 1;
/// What word processors and web pages make of spaces and quotes.
const LOOK_ALIKES: [char; 5] = ['\u{a0}', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}'];

/// The character must have been through `valid::tidied`.
pub fn write(part: Part, character: &Character) -> String {
    let mut text = format!("version = {VERSION}\n");
    match part {
        Part::Gfx => writer::gfx(&mut text, character),
        Part::Sfx => writer::sfx(&mut text, character),
        Part::Mvs => writer::mvs(&mut text, character),
        Part::Nam => writer::nam(&mut text, character),
    }
    text
}

/// One of the four files.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

/// A file in some other encoding is refused, as its accents would be lost at the next Save.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let text = vscc_media::text(bytes);
    let lost = text.find(char::REPLACEMENT_CHARACTER).filter(|_| str::from_utf8(bytes).is_err());
    match lost {
        Some(offset) => Err(Text { file, text: &text }.problem(offset, "this is not UTF-8", "save the file as UTF-8")),
        None => Ok(text),
    }
}

/// From the files in the order of `Part::ALL`. `contents_of` gives the contents that go with a file's name.
pub fn read(
    [gfx, sfx, mvs, nam]: [Text; 4],
    default_name: &str,
    mut contents_of: impl FnMut(&str) -> Contents + Send,
) -> Result<Character, Vec<Problem>> {
    let [mut art, mut character] = [(); 2].map(|()| Character::new(default_name));
    let (slots, moves) = rayon::join(
        || [gfx::read_gfx(gfx, &mut art, &mut contents_of), gfx::read_sfx(sfx, &mut art, &mut contents_of)],
        || mvs::read(mvs, &mut character).and_then(|()| nam::read(nam, &mut character)),
    );
    let problems: Vec<Problem> = slots.into_iter().chain([moves]).filter_map(Result::err).collect();
    let Character { portrait, palettes, pictures, sounds, .. } = art;
    if problems.is_empty() {
        Ok(Character { portrait, palettes, pictures, sounds, ..character })
    } else {
        Err(problems)
    }
}

impl Text<'_> {
    /// Only in a string of several lines can a line be other than it seems.
    fn can_be_cut(self) -> bool {
        !self.text.contains("\"\"\"") && !self.text.contains("'''")
    }

    /// A problem on the line that holds byte `offset`.
    fn problem(self, offset: usize, cause: impl Display, remedy: impl Display) -> Problem {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Problem::new(self.file, cause, remedy).at(Site::Line(line))
    }

    /// Reads the start of the file, `head`, whose version `version_of` finds.
    fn parse_head<T: DeserializeOwned>(self, head: &str, version_of: fn(&T) -> &Version) -> Result<T, Problem> {
        #[derive(Deserialize)]
        struct AnyVersion {
            version: Version,
        }
        let parsed = self.parse(head, 0);
        match &parsed {
            Ok(file) => self.check_version(version_of(file))?,
            // A later version's new keys are not typing mistakes.
            Err(_) => {
                if let Ok(AnyVersion { version: version @ Some(_) }) = toml::from_str(head) {
                    self.check_version(&version)?;
                }
            }
        }
        parsed
    }

    fn check_version(self, version: &Version) -> Result<(), Problem> {
        match version.as_ref().map(|found| (found.span().start, *found.get_ref())) {
            Some((_, VERSION)) => Ok(()),
            Some((offset, newer @ VERSION..)) => Err(self.problem(
                offset,
                format_args!("it has format version {newer}, and this vscc reads version {VERSION}"),
                "open it with a newer vscc",
            )),
            _ => Err(self.problem(0, "it has no format version", "restore the file, or begin it with version = 1")),
        }
    }

    /// Reads `piece`, which starts at byte `offset` of the file.
    fn parse<T: DeserializeOwned>(self, piece: &str, offset: usize) -> Result<T, Problem> {
        toml::from_str(piece).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let (cause, remedy) = values::explain(error.message());
            let line =
                piece.get(..at).and_then(|before| piece[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next());
            match line.is_some_and(|line| line.contains(LOOK_ALIKES)) {
                true => self.problem(
                    offset + at,
                    format_args!("{cause}, on a line with a curly quote or a no-break space"),
                    "type plain ones",
                ),
                false => self.problem(offset + at, cause, remedy),
            }
        })
    }
}

type Version = Option<Spanned<u32>>;
