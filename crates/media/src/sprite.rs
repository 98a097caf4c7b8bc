//! A picture ready to draw: keyed, cropped and indexed.

use crate::Rgb;

/// The figure of a picture. An all-clear picture has a width and height of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    /// Size of the picture before cropping.
    pub canvas_width: u16,
    pub canvas_height: u16,
    /// Where the figure lies on that canvas, from its top-left corner.
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
    /// Rows of indices into `colours`, top row first. 0 is clear.
    pub pixels: Vec<u8>,
    /// At most 256 entries. Entry 0 stands for clear and is never drawn.
    pub colours: Vec<Rgb>,
}
