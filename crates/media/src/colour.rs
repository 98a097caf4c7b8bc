//! Colours, and the key that names a picture's background.

use std::fmt;
use std::str::FromStr;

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
            Ok(value) if digits.len() == 6 => Ok(Self::hex(value)),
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
