//! Guessing which colour of a picture is its background.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::bitmap::full_palette;
use crate::{Bitmap, HALF_OPAQUE, Key, Pixels, Rgb, is_clear};

/// Thresholds for the part of the border that one colour covers, in per cent.
const CLEAR_MAJORITY: u32 = 60;
const ENOUGH_TO_LEAD: u32 = 30;
const ENOUGH_FOR_INDEX_ZERO: u32 = 20;
/// Colours rarer than the commonest few are kept only if they are in a corner or are index 0.
const COMMONEST_KEPT: usize = 8;

/// What the border of one picture says about its background. It is small: keep these, not the pictures, for a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Border {
    /// Commonest first. Empty when the picture has clear pixels of its own.
    candidates: Vec<Candidate>,
    /// It is all one colour, so a key would leave nothing.
    is_flat: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Candidate {
    colour: Rgb,
    key: Key,
    percent: u32,
    is_index_zero: bool,
    is_in_a_corner: bool,
}

impl Bitmap {
    /// Counts the colours round the edge of the picture, for [`guess_keys`].
    pub fn border(&self) -> Border {
        if self.width == 0 || self.height == 0 || self.any_pixel(|[.., alpha]| alpha < HALF_OPAQUE) {
            return Border::default();
        }
        let (right, bottom) = (self.width - 1, self.height - 1);
        let across = |y| (0..self.width).map(move |x| (x, y));
        let down = |x| (1..bottom).map(move |y| (x, y));
        let places = across(0).chain(across(bottom)).chain(down(0)).chain(down(right));
        let colour_at = |(x, y)| Rgb::of(self.pixel(x, y));
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(colour_at);

        let mut counts = BTreeMap::<Rgb, usize>::new();
        places.clone().for_each(|place| *counts.entry(colour_at(place)).or_default() += 1);
        let total: usize = counts.values().sum();
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));

        let first_entry = self.palette().and_then(<[_]>::first).copied().map(Rgb::of);
        let candidates = counts.iter().enumerate().filter_map(|(rank, &(colour, count))| {
            let (is_index_zero, is_in_a_corner) = (first_entry == Some(colour), corners.contains(&colour));
            (rank < COMMONEST_KEPT || is_index_zero || is_in_a_corner).then(|| Candidate {
                colour,
                key: self.key_for(colour, places.clone()),
                percent: (count * 100 / total) as u32,
                is_index_zero,
                is_in_a_corner,
            })
        });
        let candidates: Vec<Candidate> = candidates.collect();
        let is_flat =
            matches!(candidates[..], [Candidate { key: Key::Colour(only), .. }] if !self.shows_more_than(only));
        Border { candidates, is_flat }
    }

    /// The key for this picture alone. Pictures that came together are better judged by [`guess_keys`].
    pub fn guess_key(&self) -> Key {
        guess_keys(&[self.border()])[0]
    }

    /// The key that makes the pixel at a place background, as when the user points at it.
    pub fn key_at(&self, x: u16, y: u16) -> Key {
        let pixel = self.pixel(x, y);
        if is_clear(pixel) { Key::None } else { self.key_for(Rgb::of(pixel), [(x, y)]) }
    }

    /// A key for `colour`. If the picture uses that colour under several palette indices, only the one that is
    /// commonest at `places` is keyed, so the figure keeps its own pixels of that colour.
    fn key_for(&self, colour: Rgb, places: impl IntoIterator<Item = (u16, u16)>) -> Key {
        let Pixels::Indexed { indices, palette } = &self.pixels else { return Key::Colour(colour) };
        let mut has_colour = full_palette(palette).map(|entry| Rgb::of(entry) == colour && !is_clear(entry));
        if has_colour.iter().filter(|&&has| has).count() < 2 {
            return Key::Colour(colour);
        }
        let mut counts = [0u32; 256];
        let offsets = places.into_iter().map(|(x, y)| usize::from(y) * usize::from(self.width) + usize::from(x));
        for &index in offsets.filter_map(|at| indices.get(at)) {
            counts[usize::from(index)] += u32::from(has_colour[usize::from(index)]);
        }
        let commonest = (0..=u8::MAX).min_by_key(|&index| Reverse(counts[usize::from(index)])).unwrap_or(0);
        has_colour[usize::from(commonest)] = false;
        if indices.iter().any(|&index| has_colour[usize::from(index)]) {
            Key::Index(commonest)
        } else {
            Key::Colour(colour)
        }
    }
}

impl Border {
    fn majority(&self) -> Option<&Candidate> {
        self.candidates.first().filter(|leader| leader.percent >= CLEAR_MAJORITY)
    }

    /// The colours that this picture votes for as the background of its batch.
    fn votes_cast(&self) -> impl Iterator<Item = &Candidate> {
        let lead = self.candidates.first().map_or(0, |leader| leader.percent);
        self.candidates.iter().filter(move |candidate| {
            (candidate.percent == lead && lead >= ENOUGH_TO_LEAD)
                || (candidate.is_index_zero && candidate.percent >= ENOUGH_FOR_INDEX_ZERO && lead < CLEAR_MAJORITY)
        })
    }

    fn key(&self, votes: &FxHashMap<Rgb, usize>, voters: usize) -> Key {
        let votes_for = |candidate: &Candidate| votes.get(&candidate.colour).copied().unwrap_or(0);
        let favourite = self
            .candidates
            .iter()
            .max_by_key(|candidate| (votes_for(candidate), candidate.is_index_zero, candidate.percent));
        let Some(favourite) = favourite else { return Key::None };
        let support = votes_for(favourite);
        if self.is_flat {
            return if support > 0 { favourite.key } else { Key::None };
        }
        if let Some(majority) = self.majority() {
            // The outline of a tightly cropped pose can fill its border and leave the background only the corners.
            let is_outvoted = favourite.is_in_a_corner && support * 2 > voters && support > votes_for(majority);
            return if is_outvoted { favourite.key } else { majority.key };
        }
        let stands_alone = favourite.is_index_zero || favourite.percent > 50;
        if support >= 2 || (support == 1 && stands_alone) { favourite.key } else { Key::None }
    }
}

/// The background key of each picture of a batch, in order.
///
/// A picture with clear pixels of its own needs none. Otherwise it is the colour of a clear majority of the border or,
/// for a tightly cropped pose, the one that the batch agrees on, with index 0 breaking a tie. A picture of one flat
/// colour is all figure, unless that is the background of the others: then it is a blank frame.
pub fn guess_keys(batch: &[Border]) -> Vec<Key> {
    let mut votes = FxHashMap::default();
    let voters = batch.iter().filter(|border| !border.candidates.is_empty() && !border.is_flat);
    for nominee in voters.clone().flat_map(Border::votes_cast) {
        *votes.entry(nominee.colour).or_default() += 1;
    }
    let voters = voters.count();
    batch.iter().map(|border| border.key(&votes, voters)).collect()
}
