//! The two bitmap faces of ASCII.VS, and measuring and wrapping text in them.

mod binary;
mod design;
mod source;

use std::borrow::Cow;
use std::sync::Arc;

use design::{FaceDesign, Glyph};
use rustc_hash::FxHashMap;

/// Capitals fill the first seven rows; the last is for descenders.
pub const GLYPH_HEIGHT: i32 = 8;
/// From one wrapped line, or list row, to the next.
pub const LINE_HEIGHT: i32 = 10;

/// Shown for a character that has neither a glyph nor a transliteration.
const BOX: char = '\u{fffd}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Face {
    /// Every glyph is 8 pixels wide.
    Bold,
    /// Proportional, at most 6 pixels a glyph; digits are all 6.
    #[default]
    Narrow,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    #[error("this is not an ASCII.VS font")]
    NotAFont,
    #[error("the font is of version {0}, which needs a later vscc")]
    Version(u8),
    #[error("the font is cut short or damaged; build it again from its source")]
    Damaged,
    #[error("the font uses {0:?} but does not draw it")]
    MissingGlyph(char),
    #[error("line {line}: {cause}")]
    Source { line: usize, cause: &'static str },
}

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font(Arc<[Typeface; 2]>);

#[derive(Debug, PartialEq, Eq)]
struct Typeface {
    design: FaceDesign,
    /// Drawn and composed glyphs alike.
    glyphs: FxHashMap<char, Glyph>,
}

impl Font {
    fn new([bold, narrow]: [FaceDesign; 2]) -> Result<Self, FontError> {
        let typeface = |design: FaceDesign| design.all_glyphs().map(|glyphs| Typeface { glyphs, design });
        Ok(Self(Arc::new([typeface(bold)?, typeface(narrow)?])))
    }

    fn designs(&self) -> [&FaceDesign; 2] {
        self.0.each_ref().map(|typeface| &typeface.design)
    }

    /// Whether the character is shown as itself.
    pub fn has_glyph(&self, character: char, face: Face) -> bool {
        self.0[face as usize].glyphs.contains_key(&character)
    }

    pub(crate) fn glyphs<'a>(&'a self, text: &'a str, face: Face) -> impl Iterator<Item = Glyph> + 'a {
        text.chars().flat_map(move |character| self.spell(character, face))
    }

    /// At least one glyph, whatever the character.
    fn spell(&self, character: char, face: Face) -> impl Iterator<Item = Glyph> + '_ {
        let glyphs = &self.0[face as usize].glyphs;
        let own = glyphs.get(&character).copied();
        let spelling = match own {
            Some(_) => "",
            None if character.is_whitespace() => " ",
            None => {
                deunicode::deunicode_char(character).map(str::trim).filter(|ascii| !ascii.is_empty()).unwrap_or("\0")
            }
        };
        own.into_iter().chain(spelling.chars().filter_map(|ascii| glyphs.get(&ascii).or(glyphs.get(&BOX)).copied()))
    }

    pub fn char_width(&self, character: char, face: Face) -> i32 {
        self.spell(character, face).map(|glyph| i32::from(glyph.advance)).sum()
    }

    /// In pixels, with the blank column after the last glyph.
    pub fn width(&self, text: &str, face: Face) -> i32 {
        self.glyphs(text, face).fold(0, |width, glyph| width.saturating_add(glyph.advance.into()))
    }

    /// The length in bytes of the longest start of `text` that fits.
    pub fn fitting(&self, text: &str, face: Face, width: i32) -> usize {
        let mut used = 0;
        let overflows = |character| {
            used += self.char_width(character, face);
            used > width
        };
        text.find(overflows).unwrap_or(text.len())
    }

    /// The text, with an ellipsis in place of whatever does not fit at its end.
    pub fn shortened<'a>(&self, text: &'a str, face: Face, width: i32) -> Cow<'a, str> {
        if self.fitting(text, face, width) == text.len() {
            return text.into();
        }
        format!("{}…", &text[..self.fitting(text, face, width - self.char_width('…', face))]).into()
    }

    /// The text, with an ellipsis in place of whatever does not fit at its start, as suits a path.
    pub fn shortened_at_start<'a>(&self, text: &'a str, face: Face, width: i32) -> Cow<'a, str> {
        if self.fitting(text, face, width) == text.len() {
            return text.into();
        }
        let backwards: String = text.chars().rev().collect();
        let kept = self.fitting(&backwards, face, width - self.char_width('…', face));
        format!("…{}", &text[text.len() - kept..]).into()
    }

    /// Breaks at line ends, then between words, and within a word only if it is wider than a line.
    pub fn wrap<'a>(&self, text: &'a str, face: Face, width: i32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let fits = self.fitting(rest, face, width).max(rest.ceil_char_boundary(1));
                let end = if fits == rest.len() || rest[fits..].starts_with(' ') {
                    fits
                } else {
                    let gap = rest[..fits].rfind(' ').filter(|&gap| !rest[..gap].trim().is_empty());
                    gap.or_else(|| rest[..fits].rfind(['/', '\\']).map(|slash| slash + 1)).unwrap_or(fits)
                };
                lines.push(rest[..end].trim_end());
                rest = rest[end..].trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }
}
