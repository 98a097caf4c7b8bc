//! The two bitmap faces of ASCII.VS, and measuring and wrapping text in them.

mod binary;
mod design;
mod source;
mod wide;

use std::borrow::Cow;
use std::sync::Arc;

use design::{FaceDesign, Glyph};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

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

/// A glyph of any font, as it is drawn. Its first row is the one above the capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub advance: u8,
    /// The high bit is the leftmost pixel.
    pub rows: [u16; LINE_HEIGHT as usize],
}

impl From<Glyph> for Shape {
    fn from(glyph: Glyph) -> Self {
        let mut rows = [0; LINE_HEIGHT as usize];
        rows[1..].iter_mut().zip(glyph.rows).for_each(|(row, bits)| *row = u16::from(bits) << 8);
        Self { advance: glyph.advance, rows }
    }
}

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font(Arc<[Typeface; 2]>);

#[derive(Debug, PartialEq, Eq)]
struct Typeface {
    design: FaceDesign,
    /// Drawn and composed glyphs alike.
    glyphs: FxHashMap<char, Shape>,
}

impl Font {
    fn new([bold, narrow]: [FaceDesign; 2]) -> Result<Self, FontError> {
        let typeface = |design: FaceDesign| {
            let glyphs = design.all_glyphs()?.into_iter().map(|(character, glyph)| (character, glyph.into())).collect();
            Ok(Typeface { glyphs, design })
        };
        Ok(Self(Arc::new([typeface(bold)?, typeface(narrow)?])))
    }

    fn designs(&self) -> [&FaceDesign; 2] {
        self.0.each_ref().map(|typeface| &typeface.design)
    }

    /// Whether the character is shown as itself.
    pub fn has_glyph(&self, character: char, face: Face) -> bool {
        self.shape(character, face).is_some()
    }

    fn shape(&self, character: char, face: Face) -> Option<Shape> {
        self.0[face as usize].glyphs.get(&character).copied().or_else(|| wide::shape(character))
    }

    /// A Mac's file names have accents, kana and Hangul in pieces, which are put together here.
    pub(crate) fn glyphs<'a>(&'a self, text: &'a str, face: Face) -> impl Iterator<Item = Shape> + 'a {
        let (whole, pieces) = if text.is_ascii() { (text, "") } else { ("", text) };
        whole.chars().chain(pieces.nfc()).flat_map(move |character| self.spell(character, face))
    }

    /// At least one glyph, whatever the character.
    fn spell(&self, character: char, face: Face) -> impl Iterator<Item = Shape> + '_ {
        let glyphs = &self.0[face as usize].glyphs;
        let unaccented =
            || self.shape(character.nfd().next().filter(|base| base.is_alphabetic() && *base < '\u{1100}')?, face);
        let own = self.shape(character, face).or_else(unaccented);
        let spelling = match own {
            Some(_) => "",
            None if character.is_whitespace() => " ",
            None => {
                vscc_media::latin_spelling(character).map(str::trim).filter(|ascii| !ascii.is_empty()).unwrap_or("\0")
            }
        };
        own.into_iter().chain(spelling.chars().filter_map(|ascii| glyphs.get(&ascii).or(glyphs.get(&BOX)).copied()))
    }

    /// From one line of this text to the next, where there is room to choose. Square characters fill a usual line.
    pub fn line_height(&self, text: &str) -> i32 {
        if text.contains(wide::is_square) { LINE_HEIGHT + 2 } else { LINE_HEIGHT }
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
                    let gap = gap.max(last_break_without_a_space(rest, fits));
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

/// Japanese and Chinese may break between most characters, but not before a full stop or after an opening bracket.
fn last_break_without_a_space(text: &str, limit: usize) -> Option<usize> {
    let text = &text[..text.ceil_char_boundary(limit + 1)];
    let breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).filter(|&at| at <= limit);
    breaks.filter(|&at| text[..at].ends_with(wide::is_unspaced) || text[at..].starts_with(wide::is_unspaced)).last()
}
