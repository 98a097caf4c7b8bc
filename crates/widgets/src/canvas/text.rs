//! Draws text.

use super::{Canvas, Colour};
use crate::{Face, GLYPH_HEIGHT, LINE_HEIGHT, Point, Rect, point, rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    pub face: Face,
    pub colour: Colour,
    pub align: Align,
    pub scale: i32,
    pub shadow: Option<Colour>,
    /// The text is the user's and may be any length, so shortening it is no fault of the layout.
    pub elide: bool,
}

impl TextStyle {
    pub const fn narrow(colour: Colour) -> Self {
        Self { face: Face::Narrow, colour, align: Align::Left, scale: 1, shadow: None, elide: false }
    }

    pub const fn bold(colour: Colour) -> Self {
        Self { face: Face::Bold, ..Self::narrow(colour) }
    }

    pub const fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn scaled(self, scale: i32) -> Self {
        Self { scale: if scale < 1 { 1 } else { scale }, ..self }
    }

    pub const fn shadowed(self, shadow: Colour) -> Self {
        Self { shadow: Some(shadow), ..self }
    }

    pub const fn elided(self) -> Self {
        Self { elide: true, ..self }
    }
}

impl Canvas {
    /// Draws one line whose top is at `at.y` and whose left, middle or right is at `at.x`. Returns where it lies.
    pub fn text(&mut self, text: &str, at: Point, style: TextStyle) -> Rect {
        let width = self.font.width(text, style.face).saturating_mul(style.scale);
        let start = match style.align {
            Align::Left => at,
            Align::Centre => at.offset(-(width - style.scale) / 2, 0),
            Align::Right => at.offset(-width, 0),
        };
        if let Some(shadow) = style.shadow {
            self.glyphs(text, start.offset(style.scale, style.scale), style.coloured(shadow));
        }
        self.glyphs(text, start, style);
        rect(start.x, start.y, width, GLYPH_HEIGHT * style.scale)
    }

    /// Draws one line midway down `area`, ending in an ellipsis if it is too long. Returns where it lies.
    pub fn text_in(&mut self, text: &str, area: Rect, style: TextStyle) -> Rect {
        // The last glyph's blank column may hang outside.
        let shown = self.font.shortened(text, style.face, area.width / style.scale.max(1) + 1);
        if !style.elide && (shown != text || area.height < (GLYPH_HEIGHT - 1) * style.scale) {
            self.clipped_captions.push(text.to_owned());
        }
        let x = match style.align {
            Align::Left => area.x,
            Align::Centre => area.x + (area.width - (self.font.width(&shown, style.face) - 1) * style.scale) / 2,
            Align::Right => area.right() - (self.font.width(&shown, style.face) - 1) * style.scale,
        };
        let y = area.y + (area.height - (GLYPH_HEIGHT - 1) * style.scale) / 2;
        self.text(&shown, point(x, y), TextStyle { align: Align::Left, ..style })
    }

    /// Draws wrapped lines from the top of `area`, and returns the height that they take.
    pub fn text_wrapped(&mut self, text: &str, area: Rect, style: TextStyle) -> i32 {
        let lines = self.font.wrap(text, style.face, area.width / style.scale.max(1));
        let pitch = LINE_HEIGHT * style.scale.max(1);
        let room = ((area.height + pitch - GLYPH_HEIGHT * style.scale) / pitch).max(0) as usize;
        if lines.len() > room && !style.elide {
            self.clipped_captions.push(text.to_owned());
        }
        let mut place = rect(area.x, area.y, area.width, GLYPH_HEIGHT * style.scale);
        for (index, line) in lines.iter().take(room).enumerate() {
            let more = if index + 1 == room && lines.len() > room { "…" } else { "" };
            self.text_in(&[line, more].concat(), place, style.elided());
            place = place.offset(0, pitch);
        }
        place.y - area.y
    }

    fn glyphs(&mut self, text: &str, mut at: Point, style: TextStyle) {
        let font = self.font.clone();
        for glyph in font.glyphs(text, style.face) {
            if at.x >= self.clip.right() {
                break;
            }
            for (mut bits, row) in glyph.rows.into_iter().zip(-1..) {
                while bits != 0 {
                    self.dot(at, 15 - bits.trailing_zeros() as i32, row, style.scale, style.colour);
                    bits &= bits - 1;
                }
            }
            at = at.offset(i32::from(glyph.advance) * style.scale, 0);
        }
    }
}
