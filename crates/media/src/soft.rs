//! Half-clear pixels: how they are shown with no blending, and how they are left out of measurements.

use std::borrow::Cow;

use crate::{Bitmap, CLEAR, HALF_OPAQUE, Key, OPAQUE, Rgb, Rgba, Sprite};

/// The order in which the pixels of a 4x4 tile turn solid as opacity rises.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Whether a pixel is drawn at this opacity, from 0 to 255.
#[inline]
pub fn dither_covers(x: i32, y: i32, opacity: u8) -> bool {
    BAYER[(y & 3) as usize][(x & 3) as usize] * 16 + 8 <= opacity
}

/// The opacity of a pixel in a picture that is itself see-through.
#[inline]
pub fn faded(alpha: u8, opacity: u8) -> u8 {
    (u16::from(alpha) * u16::from(opacity) / u16::from(OPAQUE)) as u8
}

/// The least alpha of a firm pixel, in a shape whose strongest has `peak`.
pub const fn least_firm(peak: u8) -> u8 {
    peak / 2 + 1
}

impl Sprite {
    pub fn is_soft(&self) -> bool {
        !self.alphas.is_empty()
    }

    /// Of the pixel at a place in `pixels`.
    #[inline]
    pub fn alpha_at(&self, at: usize) -> u8 {
        match self.pixels.get(at) {
            None | Some(0) => 0,
            Some(_) => self.alphas.get(at).copied().unwrap_or(OPAQUE),
        }
    }

    /// The figure's pixels in `colours`, which are its own or stand in for them.
    pub fn rgba<'a>(&'a self, colours: &'a [Rgb]) -> impl Iterator<Item = Rgba> + 'a {
        self.pixels.iter().enumerate().map(|(at, &index)| match colours.get(usize::from(index)) {
            Some(colour) if index != 0 => colour.with_alpha(self.alpha_at(at)),
            _ => CLEAR,
        })
    }

    /// Without its fainter pixels, and cropped again on the same canvas.
    pub fn at_least(&self, alpha: u8) -> Cow<'_, Self> {
        if self.alphas.iter().all(|&own| own == 0 || own >= alpha) {
            return Cow::Borrowed(self);
        }
        let kept = self.rgba(&self.colours).map(|pixel| if pixel[3] < alpha { CLEAR } else { pixel });
        let part = Bitmap::from_rgba(self.width, self.height, kept.collect()).sprite(Key::None);
        let Self { canvas_width, canvas_height, left, top, .. } = *self;
        Cow::Owned(Self { canvas_width, canvas_height, left: left + part.left, top: top + part.top, ..part })
    }

    /// The figure to measure, without its glow, shadow or soft edge: what is over half as opaque as its strongest pixel.
    pub fn firm(&self) -> Cow<'_, Self> {
        self.at_least(least_firm(self.alphas.iter().copied().max().unwrap_or(OPAQUE)))
    }

    /// For a format whose pixels are clear or solid. Half-clear areas become a pattern, but the rim of a solid shape is
    /// rounded, as a pattern would fray it. The size and the colours stay as they are.
    pub fn dithered(&self) -> Self {
        let width = usize::from(self.width.max(1));
        let alpha = |x: usize, y: usize| {
            if x < width && y < self.height.into() { self.alpha_at(y * width + x) } else { 0 }
        };
        let mut pixels = self.pixels.clone();
        for (at, (pixel, &own)) in pixels.iter_mut().zip(&self.alphas).enumerate() {
            if own == 0 || own == OPAQUE {
                continue;
            }
            let (x, y) = (at % width, at / width);
            let near = |middle: usize| [middle.wrapping_sub(1), middle, middle + 1];
            let around = near(y).map(|y| near(x).map(|x| alpha(x, y)));
            let is_rim = [0, OPAQUE].iter().all(|side| around.as_flattened().contains(side));
            let (x, y) = (i32::from(self.left) + x as i32, i32::from(self.top) + y as i32);
            *pixel *= u8::from(if is_rim { own >= HALF_OPAQUE } else { dither_covers(x, y, own) });
        }
        Self { pixels, colours: self.colours.clone(), alphas: Vec::new(), ..*self }
    }

    /// How much of each colour it has, solid and half-clear apart.
    pub fn usage(&self) -> Vec<(Rgb, Usage)> {
        let mut counts = [Usage::default(); 256];
        if self.is_soft() {
            self.pixels.iter().zip(&self.alphas).for_each(|(&index, &alpha)| counts[usize::from(index)].add(alpha));
        } else {
            self.pixels.iter().for_each(|&index| counts[usize::from(index)].solid += 1);
        }
        self.colours.iter().copied().zip(counts).skip(1).collect()
    }
}

/// The number of pixels that have one colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub solid: u64,
    pub soft: u64,
}

impl Usage {
    pub(crate) fn add(&mut self, alpha: u8) {
        if alpha == OPAQUE { self.solid += 1 } else { self.soft += 1 }
    }
}
