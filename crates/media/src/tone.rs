//! Colour as the eye judges it, for recolouring that keeps the shading.

use quantette::deps::palette::convert::FromColorUnclamped;
use quantette::deps::palette::{LinSrgb, Oklch, Srgb};

use crate::Rgb;

/// A colour in Oklch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// From 0, black, to 1, white.
    pub lightness: f32,
    /// From 0, grey, to about 0.3.
    pub chroma: f32,
    /// In degrees: red is near 30, yellow 110, green 140, blue 265 and magenta 330.
    pub hue: f32,
}

impl Tone {
    pub fn of(Rgb(red, green, blue): Rgb) -> Self {
        let tone = Oklch::from_color_unclamped(Srgb::new(red, green, blue).into_linear::<f32>());
        Self { lightness: tone.l, chroma: tone.chroma, hue: tone.hue.into_positive_degrees() }
    }

    /// Converts to sRGB. A colour that sRGB cannot show keeps its lightness and hue, and loses chroma.
    pub fn rgb(self) -> Rgb {
        const HALVINGS: usize = 10;
        let with = |chroma| LinSrgb::from_color_unclamped(Oklch::new(self.lightness.clamp(0.0, 1.0), chroma, self.hue));
        let fits =
            |colour: LinSrgb| [colour.red, colour.green, colour.blue].iter().all(|it| (-2e-4..=1.002).contains(it));
        let (mut low, mut high) = (0.0, self.chroma.max(0.0));
        if fits(with(high)) {
            low = high;
        } else {
            for _ in 0..HALVINGS {
                let middle = (low + high) / 2.0;
                if fits(with(middle)) { low = middle } else { high = middle }
            }
        }
        let shown = Srgb::<u8>::from_linear(with(low));
        Rgb(shown.red, shown.green, shown.blue)
    }

    /// This hue minus `hue`, the short way round: from -180 to 180 degrees.
    pub fn hue_difference(self, hue: f32) -> f32 {
        (self.hue - hue + 180.0).rem_euclid(360.0) - 180.0
    }

    /// How different two colours look. About 0.02 can just be seen.
    pub fn distance(self, other: Self) -> f32 {
        let across = self.chroma.powi(2) + other.chroma.powi(2)
            - 2.0 * self.chroma * other.chroma * self.hue_difference(other.hue).to_radians().cos();
        (across.max(0.0) + (self.lightness - other.lightness).powi(2)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_survives_the_round_trip() {
        for colour in (0..1 << 24).step_by(4999).chain([0xffffff, 0xff0000, 0x00ff00, 0x0000ff]).map(Rgb::hex) {
            assert!(Tone::of(colour).rgb().distance(colour) <= 1, "{colour}");
        }
    }
}
