//! Fitting many colours into few.

use std::collections::BTreeSet;

use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteCounts, PaletteSize};

use crate::{MAX_COLOURS, Rgb, Usage};

/// At most `limit` colours (1 to 256) that stand for `weighted`, sorted. When the colours fit, they are kept exactly.
/// A colour may be given more than once, and the order makes no difference.
pub fn quantise(weighted: impl IntoIterator<Item = (Rgb, u64)>, limit: usize) -> Vec<Rgb> {
    let mut weighted: Vec<(Rgb, u64)> = weighted.into_iter().collect();
    weighted.sort_unstable();
    weighted.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        if same {
            kept.1 = kept.1.saturating_add(next.1);
        }
        same
    });
    if weighted.len() <= limit {
        return weighted.into_iter().map(|(colour, _)| colour).collect();
    }

    // The quantiser needs the weights to add up to less than 2^32.
    let total = weighted.iter().fold(0u64, |total, (_, weight)| total.saturating_add(*weight));
    let divisor = (total >> 30) + 1;
    let (colours, counts) = weighted
        .iter()
        .map(|&(Rgb(red, green, blue), weight)| (Srgb::new(red, green, blue), (weight / divisor).max(1) as u32))
        .unzip();
    let boxes = PaletteCounts::new(colours, counts)
        .ok()
        .and_then(|counts| WuU8x3::run_palette_counts(&counts, BinnerU8x3::rgb()));
    let Some(boxes) = boxes else { return vec![weighted[0].0] };
    let chosen = boxes.palette(PaletteSize::from_usize_clamped(limit));
    let mut palette: Vec<Rgb> = chosen.iter().map(|colour| Rgb(colour.red, colour.green, colour.blue)).collect();
    palette.sort_unstable();
    palette.dedup();
    palette
}

/// The colours of a sprite, or of all body sprites. If those of solid pixels fit they stay exact, and half-clear pixels
/// share the room that is left.
pub fn quantise_solid_first(used: &[(Rgb, Usage)]) -> Vec<Rgb> {
    let solid = used.iter().filter(|(_, usage)| usage.solid > 0).map(|(colour, _)| *colour);
    let mut colours = BTreeSet::from_iter(solid);
    let weighted = used.iter().map(|&(colour, usage)| (colour, usage.solid + usage.soft));
    match MAX_COLOURS.checked_sub(colours.len()) {
        None => return quantise(weighted, MAX_COLOURS),
        Some(0) => {}
        Some(room) => {
            let soft = quantise(weighted.filter(|(colour, _)| !colours.contains(colour)), room);
            colours.extend(soft);
        }
    }
    Vec::from_iter(colours)
}

/// Finds the entry of a palette that is nearest to a colour.
#[derive(Clone, Debug)]
pub struct Nearest {
    /// Sorted by green, so that a search can stop once green alone is too far away.
    entries: Vec<(Rgb, usize)>,
}

impl Nearest {
    pub fn new(palette: &[Rgb]) -> Self {
        let mut entries: Vec<(Rgb, usize)> = palette.iter().copied().zip(0..).collect();
        entries.sort_by_key(|(colour, _)| colour.1);
        Self { entries }
    }

    /// The lowest index among equally near entries; 0 for an empty palette.
    pub fn index_of(&self, colour: Rgb) -> usize {
        let (below, above) = self.entries.split_at(self.entries.partition_point(|(entry, _)| entry.1 < colour.1));
        let mut best = (u32::MAX, 0);
        let mut is_in_reach = |&(entry, index): &(Rgb, usize)| {
            best = best.min((entry.distance(colour), index));
            u32::from(entry.1.abs_diff(colour.1)).pow(2) <= best.0
        };
        above.iter().all(&mut is_in_reach);
        below.iter().rev().all(&mut is_in_reach);
        best.1
    }
}
