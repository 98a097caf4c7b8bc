//! Japanese, Chinese, Korean and symbols, from fonts that stand beside ASCII.VS. fonts/LICENSE.txt credits them.

use std::cell::RefCell;
use std::convert::Infallible;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Point, Size};
use rustc_hash::FxHashMap;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use super::{LINE_HEIGHT, Shape};

/// Each with the row of a `Shape` that is its baseline. The smallest has the rare ideographs that the first lacks.
static FONTS: [(FontRenderer, i32); 3] = [
    (FontRenderer::new::<fonts::u8g2_font_boutique_bitmap_9x9_t_all>(), 7),
    (FontRenderer::new::<fonts::u8g2_font_gulim11_t_korean2>(), 8),
    (FontRenderer::new::<fonts::u8g2_font_boutique_bitmap_7x7_t_all>(), 7),
];

thread_local! {
    /// The fonts are searched from their start and unpacked, which is too slow to do at every paint.
    static KNOWN: RefCell<FxHashMap<char, Option<Shape>>> = RefCell::default();
}

/// Whether it is of a script whose characters each fill a square.
pub fn is_square(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{fe10}'..='\u{ffef}')
}

/// Korean is square too, but has spaces between its words.
pub fn is_unspaced(character: char) -> bool {
    is_square(character) && !('\u{ac00}'..='\u{d7ff}').contains(&character)
}

pub fn shape(character: char) -> Option<Shape> {
    // Their Latin letters would not match ours, their private ones are not the user's, and they end at U+FFFF.
    if matches!(character, ..'\u{370}' | '\u{1e00}'..='\u{1eff}' | '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..) {
        return None;
    }
    KNOWN.with_borrow_mut(|known| *known.entry(character).or_insert_with(|| unpack(character)))
}

fn unpack(character: char) -> Option<Shape> {
    let shape = FONTS.iter().find_map(|(font, baseline)| {
        let (mut shape, ink) = (Shape::default(), FontColor::Transparent(BinaryColor::On));
        let drawn = font.render(character, Point::new(0, *baseline), VerticalPosition::Baseline, ink, &mut shape);
        let advance = u8::try_from(drawn.ok()?.advance.x).ok().filter(|advance| (1..=16).contains(advance))?;
        Some(Shape { advance, ..shape })
    })?;
    match character {
        '、' | '。' | '，' | '．' => Some(in_the_corner(shape)),
        _ if is_square(character) => Some(shape),
        _ => without_margins(shape),
    }
}

/// The font centres its stops, as Taiwan does. Japan and China put them at the foot of the character before.
fn in_the_corner(shape: Shape) -> Shape {
    let mut rows = without_margins(shape).unwrap_or(shape).rows;
    let blank = rows.iter().rev().take_while(|&&row| row == 0).count();
    rows.rotate_right(blank.saturating_sub(1));
    Shape { rows, ..shape }
}

/// A Greek letter or a star is as wide as it needs to be, like the letters around it.
fn without_margins(shape: Shape) -> Option<Shape> {
    let ink = Some(shape.rows.iter().fold(0, |all, row| all | row)).filter(|&ink| ink != 0)?;
    let width = u16::BITS - ink.leading_zeros() - ink.trailing_zeros();
    Some(Shape { advance: width as u8 + 1, rows: shape.rows.map(|row| row << ink.leading_zeros()) })
}

impl OriginDimensions for Shape {
    fn size(&self) -> Size {
        Size::new(u16::BITS, LINE_HEIGHT as u32)
    }
}

impl DrawTarget for Shape {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, _) in pixels {
            if let Some(row) = self.rows.get_mut(at.y as usize) {
                *row |= 0x8000_u16.checked_shr(at.x as u32).unwrap_or(0);
            }
        }
        Ok(())
    }
}
