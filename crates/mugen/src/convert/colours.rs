//! The player's choices of colours, as palette options.

use std::collections::BTreeMap;

use vscc_core::{PALETTE_OPTIONS, PaletteOption};
use vscc_media::{Palette, PaletteFormat, Rgb, Rgba, is_clear};

use crate::read::sff::{COLOURS, Sff, SffSprite};
use crate::report::{Kind, Place, Report};

/// The number of pixels with each colour index, not counting index 0, which is clear.
pub fn index_counts(indices: &[u8]) -> Vec<u64> {
    let mut counts = vec![0; COLOURS];
    indices.iter().filter(|&&index| index != 0).for_each(|&index| counts[usize::from(index)] += 1);
    counts
}

/// The palettes that a player can choose, in order, of 256 colours each. The first is used for the art itself.
pub struct Colours(pub Vec<Vec<Rgba>>);

impl Colours {
    /// The palette that a sprite is drawn with.
    pub fn of<'a>(&'a self, sff: &'a Sff<'_>, sprite: &SffSprite<'_>) -> &'a [Rgba] {
        let chosen = self.0.first().filter(|_| sff.replaced.contains(&sprite.palette));
        chosen.or(sff.palettes.get(sprite.palette)).or(sff.palettes.first()).map_or(&[], Vec::as_slice)
    }

    /// Options 2 to 8. Those that the character lacks are the automatic ones.
    pub fn options(&self, usage: &[u64], place: &Place, report: &mut Report) -> [PaletteOption; PALETTE_OPTIONS - 1] {
        let mut used: Vec<usize> = (1..COLOURS).filter(|&index| usage[index] > 0).collect();
        used.sort_by_key(|&index| std::cmp::Reverse(usage[index]));
        std::array::from_fn(|option| {
            let Some((art, choice)) = self.0.first().zip(self.0.get(option + 1)).filter(|_| !used.is_empty()) else {
                return PaletteOption::default();
            };
            let mut swaps = BTreeMap::new();
            for &index in used.iter().filter(|&&index| !is_clear(art[index])) {
                let (from, to) = (Rgb::of(art[index]), Rgb::of(choice[index]));
                if *swaps.entry(from).or_insert(to) != to {
                    let what = format!("palette {} tells apart two uses of {from}; the commoner decides", option + 2);
                    report.add(Kind::Approximated, place, what);
                }
            }
            swaps.retain(|from, to| from != to);
            PaletteOption { automatic: false, swaps }
        })
    }

    /// The palettes past the eighth, each as a file name suffix and a GIMP palette file.
    pub fn extra_files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.0.iter().zip(1..).skip(PALETTE_OPTIONS).map(|(choice, number): (_, usize)| {
            let palette = Palette { colours: choice.iter().copied().map(Rgb::of).collect() };
            (format!("palette-{number}.gpl"), palette.encode(PaletteFormat::Gimp, &format!("Palette {number}")))
        })
    }
}
