//! Colours, and the key that names a picture's background.

use std::fmt;
use std::str::FromStr;

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];

pub const OPAQUE: u8 = u8::MAX;
pub const HALF_OPAQUE: u8 = 128;
/// Dithering never draws a fainter pixel, and paint programs leave such specks about.
pub const LEAST_ALPHA: u8 = 8;

/// Whether a pixel is too faint to draw.
pub const fn is_clear(pixel: Rgba) -> bool {
    pixel[3] < LEAST_ALPHA
}

/// One pixel laid over another.
pub fn over(top: Rgba, under: Rgba) -> Rgba {
    let (own, through) = (u32::from(top[3]) * 255, u32::from(under[3]) * u32::from(OPAQUE - top[3]));
    let mixed = |at: usize| (u32::from(top[at]) * own + u32::from(under[at]) * through) / (own + through).max(1);
    [mixed(0), mixed(1), mixed(2), (own + through) / 255].map(|level| level as u8)
}

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// From `0xRRGGBB`.
    pub const fn hex(value: u32) -> Self {
        Self((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// As `0xRRGGBB`.
    pub const fn packed(self) -> u32 {
        (self.0 as u32) << 16 | (self.1 as u32) << 8 | self.2 as u32
    }

    /// The colour of a pixel, whatever its alpha.
    pub const fn of([red, green, blue, _]: Rgba) -> Self {
        Self(red, green, blue)
    }

    pub const fn opaque(self) -> Rgba {
        self.with_alpha(OPAQUE)
    }

    pub const fn with_alpha(self, alpha: u8) -> Rgba {
        [self.0, self.1, self.2, alpha]
    }

    pub const fn channels(self) -> [u8; 3] {
        [self.0, self.1, self.2]
    }

    /// With this much added to its red, green and blue.
    pub fn brightened(self, added: [i16; 3]) -> Self {
        let channels = self.channels();
        std::array::from_fn(|at| added[at].saturating_add(channels[at].into()).clamp(0, 255) as u8).into()
    }

    /// Half this and half `other`.
    pub const fn mixed(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0), self.1.midpoint(other.1), self.2.midpoint(other.2))
    }

    /// With the light of `other` added.
    pub fn lit(self, other: Self) -> Self {
        self.brightened(other.channels().map(i16::from))
    }

    /// The square of the distance to `other` in the RGB cube.
    pub const fn distance(self, other: Self) -> u32 {
        (self.0.abs_diff(other.0) as u32).pow(2)
            + (self.1.abs_diff(other.1) as u32).pow(2)
            + (self.2.abs_diff(other.2) as u32).pow(2)
    }
}

impl From<[u8; 3]> for Rgb {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self(red, green, blue)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.packed())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a colour; write six hexadecimal digits, as in #ff00ff")]
pub struct NotAColour(String);

impl FromStr for Rgb {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<Self, NotAColour> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(value) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self::hex(value)),
            _ => Err(NotAColour(text.to_owned())),
        }
    }
}

/// Which pixels are background, besides those that the picture itself marks as clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Key {
    #[default]
    None,
    Colour(Rgb),
    /// For an indexed picture whose figure uses the background's colour under another index.
    Index(u8),
}
