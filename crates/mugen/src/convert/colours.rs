//! The player's choices of colours, as palette options.

use std::collections::BTreeMap;

use vscc_core::{PALETTE_OPTIONS, PaletteOption};
use vscc_media::{Palette, PaletteFormat, Rgb, Rgba, is_clear};

use crate::read::sff::{COLOURS, Entry, Sff};
use crate::report::{Kind, Place, Report};

/// The pixels that have each colour index.
pub struct Usage(Box<[u64; COLOURS]>);

impl Default for Usage {
    fn default() -> Self {
        Self(Box::new([0; COLOURS]))
    }
}

impl Usage {
    pub fn of(indices: &[u8]) -> Self {
        let mut usage = Self::default();
        indices.iter().filter(|&&index| index != 0).for_each(|&index| usage.0[usize::from(index)] += 1);
        usage
    }

    pub fn add(&mut self, other: Option<&Self>) {
        self.0.iter_mut().zip(other.into_iter().flat_map(|other| other.0.iter())).for_each(|(sum, more)| *sum += more);
    }
}

/// The choices in order, 256 colours each. The first is the art.
pub struct Colours(pub Vec<Vec<Rgba>>);

impl Colours {
    /// What a sprite is drawn with.
    pub fn of<'a>(&'a self, sff: &'a Sff<'_>, sprite: &Entry<'_>) -> &'a [Rgba] {
        let chosen = self.0.first().filter(|_| sff.replaced.contains(&sprite.palette));
        chosen.or(sff.palettes.get(sprite.palette)).or(sff.palettes.first()).map_or(&[], Vec::as_slice)
    }

    /// Options 2 to 8. Those that the character lacks are the automatic ones.
    pub fn options(&self, usage: &Usage, place: &Place, report: &mut Report) -> [PaletteOption; PALETTE_OPTIONS - 1] {
        let mut used: Vec<usize> = (1..COLOURS).filter(|&index| usage.0[index] > 0).collect();
        used.sort_by_key(|&index| std::cmp::Reverse(usage.0[index]));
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

    /// The choices past the eighth, as the ends of file names and GIMP palettes.
    pub fn extra_files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.0.iter().zip(1..).skip(PALETTE_OPTIONS).map(|(choice, number): (_, usize)| {
            let palette = Palette { colours: choice.iter().copied().map(Rgb::of).collect() };
            (format!("palette-{number}.gpl"), palette.encode(PaletteFormat::Gimp, &format!("Palette {number}")))
        })
    }
}
