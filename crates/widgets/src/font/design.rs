//! A face as its designer gives it: drawn glyphs, and letters composed of a base and a mark.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{BOX, FontError};

/// Marks above a letter take the first rows of the cell.
const MARK_ROWS: usize = 2;
const DESCENDER_ROW: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    pub advance: u8,
    /// The high bit is the leftmost pixel.
    pub rows: [u8; 8],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FaceDesign {
    pub drawn: BTreeMap<char, Glyph>,
    /// For each mark, the letters that bear it and their bases.
    pub composed: BTreeMap<char, Vec<(char, char)>>,
}

impl FaceDesign {
    pub fn all_glyphs(&self) -> Result<FxHashMap<char, Glyph>, FontError> {
        let drawn = |character: char| self.drawn.get(&character).copied().ok_or(FontError::MissingGlyph(character));
        drawn(BOX)?;
        let mut glyphs: FxHashMap<char, Glyph> = self.drawn.clone().into_iter().collect();
        for (&mark, letters) in &self.composed {
            for &(letter, base) in letters {
                glyphs.insert(letter, drawn(base)?.marked(drawn(mark)?));
            }
        }
        Ok(glyphs)
    }
}

impl Glyph {
    fn marked(mut self, mark: Self) -> Self {
        if mark.rows[..MARK_ROWS].iter().any(|&row| row != 0) {
            self.make_headroom();
        }
        let advance = self.advance.max(mark.advance);
        let centred = |glyph: Self, row: usize| glyph.rows[row] >> ((advance - glyph.advance) / 2);
        Self { advance, rows: std::array::from_fn(|row| centred(self, row) | centred(mark, row)) }
    }

    /// Shortens a tall letter, as VGA fonts do, by dropping the rows that differ least from the row above.
    fn make_headroom(&mut self) {
        for top in 0..MARK_ROWS {
            if self.rows[top] != 0 {
                let change = |&row: &usize| (self.rows[row] ^ self.rows[row - 1]).count_ones();
                let candidates = top + 1..DESCENDER_ROW;
                // One row from each half keeps the crossbar in the middle.
                let dropped =
                    if top == 0 { candidates.min_by_key(change) } else { candidates.rev().min_by_key(change) };
                self.rows.copy_within(top..dropped.unwrap_or(top), top + 1);
                self.rows[top] = 0;
            }
        }
    }
}
