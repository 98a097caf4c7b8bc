//! A fixed set of colours to show a photograph in while it is painted on. Quantising it for each repaint
//! would be slow, and would shimmer.

use std::collections::HashSet;

use vscc_media::{Bitmap, Key, Nearest, Pixels, Rgb, Sprite, is_clear, quantise};

use super::image::Ink;

/// Of each channel.
const KEPT_BITS: u32 = 5;
/// Leaves room in a sprite for the colours being painted with.
const COLOURS: usize = 250;

/// The colour shown for each small cube of colours.
#[derive(Clone)]
pub struct Reduction(Vec<Rgb>);

impl Reduction {
    /// Nothing if `sprite` has the colours of `bitmap` exactly.
    pub fn of(bitmap: &Bitmap, key: Key, sprite: &Sprite) -> Option<Self> {
        let has_too_many = || {
            let (pixels, mut seen) = (bitmap.rgba(), HashSet::new());
            let runs = pixels.chunk_by(PartialEq::eq).map(|run| run[0]);
            let mut visible = runs.filter(|&pixel| !is_clear(pixel) && key != Key::Colour(Rgb::of(pixel)));
            visible.any(|pixel| seen.insert(Rgb::of(pixel)) && seen.len() > 255)
        };
        let is_rich = sprite.colours.len() > 64 && !matches!(key, Key::Index(_)) && has_too_many();
        is_rich.then(|| {
            let palette = quantise(sprite.colours.iter().skip(1).map(|&colour| (colour, 1)), COLOURS);
            let nearest = Nearest::new(&palette);
            let middle = |cube: u32, place: u32| ((cube >> (KEPT_BITS * place)) << (8 - KEPT_BITS)) as u8 + 4;
            let cubes = (0..1 << (3 * KEPT_BITS)).map(|cube| Rgb(middle(cube, 2), middle(cube, 1), middle(cube, 0)));
            Self(cubes.map(|colour| palette[nearest.index_of(colour)]).collect())
        })
    }

    /// Pixels of the `exact` colours are left as they are.
    pub fn apply(&self, bitmap: &mut Bitmap, exact: [Ink; 3]) {
        let mut pixels = bitmap.rgba().into_owned();
        for pixel in pixels.iter_mut().filter(|pixel| !is_clear(**pixel) && !exact.contains(pixel)) {
            let cube =
                pixel[..3].iter().fold(0, |cube, &level| cube << KEPT_BITS | usize::from(level >> (8 - KEPT_BITS)));
            *pixel = self.0[cube].with_alpha(pixel[3]);
        }
        bitmap.pixels = Pixels::Rgba(pixels);
    }
}

#[cfg(test)]
mod tests {
    use vscc_media::CLEAR;

    use super::*;

    #[test]
    fn a_photograph_is_shown_closely_and_the_ink_exactly() {
        let shade = |at: u32| Rgb((at % 64 * 4) as u8, (at / 64 * 4) as u8, 90).opaque();
        let photograph = Bitmap::from_rgba(64, 64, (0..4096).map(shade).collect());
        let mut shown = photograph.clone();
        Reduction::of(&photograph, Key::None, &photograph.sprite(Key::None))
            .unwrap()
            .apply(&mut shown, [shade(77), CLEAR, CLEAR]);
        assert!(shown.rgba().iter().collect::<HashSet<_>>().len() < 255);
        assert!(shown.rgba().iter().zip(0..).all(|(&pixel, at)| Rgb::of(pixel).distance(Rgb::of(shade(at))) < 900));
        assert_eq!(shown.rgba()[77], shade(77));
        assert!(Reduction::of(&shown, Key::None, &shown.sprite(Key::None)).is_none());
    }
}
