//! A picture as its file holds it.

use std::borrow::Cow;

use crate::{CLEAR, Error, OPAQUE, Rgb, Rgba, is_clear};

pub const MAX_SIDE: u16 = 16_384;
pub const MAX_PIXELS: usize = 128_000_000;

/// `pixels` has `width * height` entries, in rows, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: u16,
    pub height: u16,
    pub pixels: Pixels,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// The palette is in the file's order, 256 entries at most. An index past its end is black.
    Indexed {
        indices: Vec<u8>,
        palette: Vec<Rgba>,
    },
    Rgba(Vec<Rgba>),
}

pub(crate) const BLACK: Rgba = Rgb(0, 0, 0).opaque();

/// The palette padded with black to 256 entries, so that any `u8` can index it.
pub(crate) fn full_palette(palette: &[Rgba]) -> [Rgba; 256] {
    std::array::from_fn(|index| palette.get(index).copied().unwrap_or(BLACK))
}

impl Bitmap {
    /// The size, if it is within the limits. Call it before allocating.
    pub fn checked_size(width: u32, height: u32) -> Result<(u16, u16), Error> {
        if width.max(height) > u32::from(MAX_SIDE) || width as usize * height as usize > MAX_PIXELS {
            return Err(Error::PictureTooLarge { width, height });
        }
        Ok((width as u16, height as u16))
    }

    /// Missing pixels are clear and extra ones are dropped.
    pub fn from_rgba(width: u16, height: u16, mut pixels: Vec<Rgba>) -> Self {
        pixels.resize(usize::from(width) * usize::from(height), CLEAR);
        Self { width, height, pixels: Pixels::Rgba(pixels) }
    }

    /// Missing pixels are index 0 and extra ones are dropped. The palette grows to cover every index in use.
    pub fn from_indices(width: u16, height: u16, mut indices: Vec<u8>, mut palette: Vec<Rgba>) -> Self {
        indices.resize(usize::from(width) * usize::from(height), 0);
        if palette.len() != 256 {
            let needed = usize::from(indices.iter().copied().max().unwrap_or(0)) + 1;
            palette.resize(palette.len().clamp(needed, 256), BLACK);
        }
        Self { width, height, pixels: Pixels::Indexed { indices, palette } }
    }

    /// An RGBA picture with nothing on it.
    pub fn clear(width: u16, height: u16) -> Self {
        Self::from_rgba(width, height, Vec::new())
    }

    /// The palette of an indexed picture.
    pub fn palette(&self) -> Option<&[Rgba]> {
        match &self.pixels {
            Pixels::Indexed { palette, .. } => Some(palette),
            Pixels::Rgba(_) => None,
        }
    }

    /// The pixel at a place; clear outside the picture.
    pub fn pixel(&self, x: u16, y: u16) -> Rgba {
        if x >= self.width {
            return CLEAR;
        }
        let at = usize::from(y) * usize::from(self.width) + usize::from(x);
        match &self.pixels {
            Pixels::Indexed { indices, palette } => {
                indices.get(at).map_or(CLEAR, |&index| palette.get(usize::from(index)).copied().unwrap_or(BLACK))
            }
            Pixels::Rgba(pixels) => pixels.get(at).copied().unwrap_or(CLEAR),
        }
    }

    pub fn rgba(&self) -> Cow<'_, [Rgba]> {
        match &self.pixels {
            Pixels::Indexed { indices, palette } => {
                let palette = full_palette(palette);
                indices.iter().map(|&index| palette[usize::from(index)]).collect()
            }
            Pixels::Rgba(pixels) => Cow::Borrowed(pixels),
        }
    }

    /// The part of a rectangle that lies inside the picture, with the same palette.
    pub fn cropped(&self, left: u16, top: u16, width: u16, height: u16) -> Self {
        fn cut<P: Copy>(pixels: &[P], stride: u16, [left, top, width, height]: [usize; 4]) -> Vec<P> {
            let mut part = Vec::with_capacity(width * height);
            for row in pixels.chunks_exact(usize::from(stride.max(1))).skip(top).take(height) {
                part.extend_from_slice(row.get(left..left + width).unwrap_or_default());
            }
            part
        }
        let width = width.min(self.width.saturating_sub(left));
        let height = height.min(self.height.saturating_sub(top));
        let area = [left, top, width, height].map(usize::from);
        let pixels = match &self.pixels {
            Pixels::Indexed { indices, palette } => {
                Pixels::Indexed { indices: cut(indices, self.width, area), palette: palette.clone() }
            }
            Pixels::Rgba(pixels) => Pixels::Rgba(cut(pixels, self.width, area)),
        };
        Self { width, height, pixels }
    }

    /// Flipped horizontally.
    pub fn mirrored(mut self) -> Self {
        let width = usize::from(self.width.max(1));
        match &mut self.pixels {
            Pixels::Indexed { indices, .. } => indices.chunks_mut(width).for_each(<[u8]>::reverse),
            Pixels::Rgba(pixels) => pixels.chunks_mut(width).for_each(<[Rgba]>::reverse),
        }
        self
    }

    /// Flipped vertically.
    pub fn upside_down(mut self) -> Self {
        match &mut self.pixels {
            Pixels::Indexed { indices, .. } => indices.reverse(),
            Pixels::Rgba(pixels) => pixels.reverse(),
        }
        self.mirrored()
    }

    /// Whether any pixel is half-clear.
    pub fn is_soft(&self) -> bool {
        self.any_pixel(|pixel| !is_clear(pixel) && pixel[3] < OPAQUE)
    }

    /// Whether anything would be left to see without `colour`.
    pub fn shows_more_than(&self, colour: Rgb) -> bool {
        self.any_pixel(|pixel| !is_clear(pixel) && Rgb::of(pixel) != colour)
    }

    /// Whether any pixel passes `test`. Unused palette entries do not count.
    pub(crate) fn any_pixel(&self, test: impl Fn(Rgba) -> bool) -> bool {
        match &self.pixels {
            Pixels::Indexed { indices, palette } => {
                let passes = full_palette(palette).map(test);
                passes.contains(&true) && indices.iter().any(|&index| passes[usize::from(index)])
            }
            // With no early exit inside a stretch, the compiler tests many pixels at once.
            Pixels::Rgba(pixels) => {
                pixels.chunks(256).any(|stretch| stretch.iter().fold(false, |found, &pixel| found | test(pixel)))
            }
        }
    }
}
