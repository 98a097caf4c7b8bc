//! Palettes for the pictures that are not recoloured. Each takes 1 KB, so pictures share one while their colours fit.

use rustc_hash::FxHashMap;
use vscc_media::Rgb;

use super::sff;

#[derive(Default)]
pub struct SharedPalettes {
    /// The index of each colour, in each palette.
    palettes: Vec<FxHashMap<Rgb, u8>>,
}

/// Where a picture's colours went.
pub struct Placed {
    pub palette: usize,
    /// The new index for each old one.
    pub indices: [u8; 256],
}

impl Placed {
    pub fn remapped(&self, pixels: &[u8]) -> Vec<u8> {
        pixels.iter().map(|&pixel| self.indices[usize::from(pixel)]).collect()
    }
}

impl SharedPalettes {
    /// The first of `colours` is clear.
    pub fn place(&mut self, colours: &[Rgb]) -> Placed {
        let solid = colours.get(1..).unwrap_or_default();
        let fits = |known: &FxHashMap<Rgb, u8>| {
            let new = solid.iter().filter(|colour| !known.contains_key(colour)).count();
            new == 0 || known.len() + new <= sff::CHEAP_INDICES
        };
        if !self.palettes.last().is_some_and(fits) {
            self.palettes.push(FxHashMap::default());
        }
        let (palette, mut indices) = (self.palettes.len() - 1, [0; 256]);
        let known = &mut self.palettes[palette];
        for (index, &colour) in indices[1..].iter_mut().zip(solid) {
            let free = sff::cheapest_index(known.len());
            *index = *known.entry(colour).or_insert(free);
        }
        Placed { palette, indices }
    }

    pub fn colours(&self) -> impl Iterator<Item = Vec<Rgb>> {
        self.palettes.iter().map(|known| {
            let mut colours = vec![Rgb::default(); 256];
            known.iter().for_each(|(&colour, &index)| colours[usize::from(index)] = colour);
            colours
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_share_a_palette_until_it_is_full_and_keep_every_colour() {
        let ramp = |green, reds: std::ops::Range<u8>| reds.map(|red| Rgb(red, green, 9)).collect::<Vec<_>>();
        let full = [vec![Rgb::default()], ramp(3, 0..255)].concat();
        let pictures = [ramp(1, 0..100), ramp(1, 50..150), ramp(2, 0..100), full.clone(), full];
        let mut shared = SharedPalettes::default();
        let placed = pictures.each_ref().map(|colours| shared.place(colours));
        assert_eq!(placed.each_ref().map(|placed| placed.palette), [0, 0, 1, 2, 2]);
        let palettes: Vec<_> = shared.colours().collect();
        for (colours, placed) in pictures.iter().zip(placed) {
            let pixels = placed.remapped(&Vec::from_iter((0..=255).take(colours.len())));
            assert!(pixels[0] == 0 && !pixels[1..].contains(&0));
            assert!(pixels[1..].iter().map(|&pixel| &palettes[placed.palette][usize::from(pixel)]).eq(&colours[1..]));
        }
    }
}
