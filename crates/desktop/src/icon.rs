//! The yin-yang that stands for vscc on the desktop.

use vscc_media::{Bitmap, CLEAR};
use vscc_widgets::{Canvas, Colour, Font, Size};

pub const SIDES: [u16; 4] = [16, 32, 48, 64];

pub fn icon(font: &Font, side: u16) -> Bitmap {
    let mut canvas = Canvas::new(font, Size::new(side.into(), side.into()));
    canvas.clear(Colour::MAGENTA);
    canvas.yin_yang(canvas.bounds().centre(), i32::from(side) / 2 - 1);
    let palette = canvas.palette();
    let rgba = |&index: &u8| if index == Colour::MAGENTA.0 { CLEAR } else { palette[usize::from(index)].opaque() };
    Bitmap::from_rgba(side, side, canvas.pixels().iter().map(rgba).collect())
}
