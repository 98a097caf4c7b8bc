//! Knowing a source again: what an import made of it, and whether some art is the same as before.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vscc_media::{Rgb, Sprite};

use crate::names::{self, FreeNames};
use crate::{Character, PictureId, Source};

/// What the last import of one source wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an import such as { from = \"pack\", moves = [] }")]
pub struct Receipt {
    /// As in `Source::from`.
    pub from: String,
    /// One that the fighter no longer has was deleted by the user.
    pub moves: Vec<MadeMove>,
    /// `name=hash` for each setting or file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub digests: Vec<String>,
    /// The art was given the modern defaults, so later imports give them too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub modern: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a move such as { item = \"Kick\" }")]
pub struct MadeMove {
    /// As in `Source::item`.
    pub item: String,
    /// Its poses in the art's order, whatever the user has done with its frames since.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub poses: Vec<PictureId>,
}

/// An entry for `Receipt::digests`.
pub fn named_digest(name: &str, bytes: &[u8]) -> String {
    format!("{name}={:08x}", names::digest(bytes) as u32)
}

/// What to do with a source that would replace an earlier one, but is mostly different from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IfDifferent {
    /// Change nothing, and fail with [`DifferentSource`].
    #[default]
    Ask,
    /// Take it as a new version.
    Replace,
    /// Keep both.
    Add,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} is mostly different from what was imported as {earlier} before")]
pub struct DifferentSource {
    pub name: String,
    pub earlier: String,
}

/// Whether the source `from` came in under `name`, though a clash may have given it a number.
pub fn is_namesake(from: &str, name: &str) -> bool {
    [from, &names::unnumbered(from)].iter().any(|own| names::folded(own) == names::folded(name))
}

impl Character {
    pub fn receipt(&self, from: &str) -> Option<&Receipt> {
        self.imports.iter().find(|receipt| receipt.from == from)
    }

    pub fn set_receipt(&mut self, receipt: Receipt) {
        match self.imports.iter_mut().find(|old| old.from == receipt.from) {
            Some(old) => *old = receipt,
            None => self.imports.push(receipt),
        }
    }

    /// Those of its pictures, sounds and moves.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let pictures = self.pictures.iter().map(|(_, picture)| &picture.source);
        let sounds = self.sounds.iter().map(|(_, sound)| &sound.source);
        pictures.chain(sounds).chain(self.moves.iter().map(|(_, found)| &found.source)).flatten()
    }

    /// `name`, with a number if an earlier source has it.
    pub fn free_source_name(&self, name: &str) -> String {
        let mut taken = FreeNames::default();
        let earlier = self.sources().map(|source| &source.from).chain(self.imports.iter().map(|it| &it.from));
        earlier.for_each(|from| _ = taken.reserve(from));
        if taken.reserve(name) { name.to_owned() } else { taken.take(name) }
    }
}

/// A figure is sampled at this many points across and down.
const SAMPLES: usize = 16;
/// Colours match if no channel differs by more.
const COLOUR_TOLERANCE: u8 = 24;

/// A figure's rough appearance, whatever its size, canvas and file format.
#[derive(Clone, Debug)]
pub struct Look {
    rows: [[Option<Rgb>; SAMPLES]; SAMPLES],
    size: (u64, u64),
}

/// How much of two figures matches, in per cent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Likeness {
    pub outline: u32,
    /// Never more than `outline`.
    pub colours: u32,
}

impl Likeness {
    /// Whether one could be the other, touched up.
    pub fn is_retouched(self) -> bool {
        self.colours >= 75
    }
}

impl Look {
    pub fn of(sprite: &Sprite) -> Self {
        // A glow or a smear would hide how alike the bodies are.
        let sprite = sprite.firm();
        let (width, height) = (usize::from(sprite.width), usize::from(sprite.height));
        let middle = |cell: usize, length: usize| (2 * cell + 1) * length / (2 * SAMPLES);
        let sample = |column, row| {
            let index = *sprite.pixels.get(middle(row, height) * width + middle(column, width))?;
            sprite.colours.get(usize::from(index)).copied().filter(|_| index != 0)
        };
        let rows = std::array::from_fn(|row| std::array::from_fn(|column| sample(column, row)));
        Self { rows, size: (width.max(1) as u64, height.max(1) as u64) }
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let (mut either, mut both, mut same) = (0, 0, 0);
        for pair in self.rows.as_flattened().iter().zip(other.rows.as_flattened()) {
            either += u64::from(pair.0.is_some() || pair.1.is_some());
            if let (Some(a), Some(b)) = pair {
                both += 1;
                same += u64::from(a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max(a.2.abs_diff(b.2)) <= COLOUR_TOLERANCE);
            }
        }
        // Sampling stretches both to a square, so a difference in proportions counts separately.
        let (one, two) = (self.size.0 * other.size.1, self.size.1 * other.size.0);
        let percent = |count: u64| (100 * (count + 1) * one.min(two) / ((either + 1) * one.max(two))) as u32;
        Likeness { outline: percent(both), colours: percent(same) }
    }
}
