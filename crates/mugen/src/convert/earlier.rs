//! What an earlier conversion of the same character left in the fighter. A character is known by its sprites and
//! moves, and not by the name of its .def.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use vscc_core::sources::{Look, is_namesake};
use vscc_core::{Character, Picture};
use vscc_media::Key;

use super::art::is_edited;
use super::colours::Colours;
use super::merge::Merged;
use crate::read::sff::Sff;

/// A character is compared on about this many of its sprites.
const SPRITES_SAMPLED: usize = 48;
/// Version 0.1.0 kept no receipt, and ended its report with the digests under this label.
const V1_DIGESTS: &str = "For converting again:";

/// The earlier conversion that a .def would update.
pub struct Earlier {
    pub from: String,
    is_namesake: bool,
    has_same_sprites: bool,
}

impl Earlier {
    pub fn find(character: &Character, name: &str, sff: &Sff<'_>, colours: &Colours) -> Option<Self> {
        let mut converted = BTreeMap::<&str, Vec<(&str, &Picture)>>::new();
        for (_, picture) in character.pictures.iter() {
            let Some(source) = &picture.source else { continue };
            if let Some(number) = source.item.strip_prefix("sprite ").filter(|_| is_def(&source.from)) {
                converted.entry(&source.from).or_default().push((number, picture));
            }
        }
        let entries: FxHashMap<_, _> = sff.sprites.iter().rev().map(|it| (it.number.to_string(), it)).collect();
        let is_alike = |(number, picture): &(&str, &Picture)| {
            let old = picture.sprite().ok()?;
            if is_edited(&picture.contents, picture.origin, picture.source.as_ref()) {
                return None;
            }
            let new = entries.get(*number).and_then(|entry| entry.bitmap(colours.of(sff, entry)).ok());
            Some(new.is_some_and(|new| Look::of(&new.sprite(Key::None)).likeness(&Look::of(&old)).is_retouched()))
        };
        let candidates = converted.into_iter().map(|(from, pictures)| {
            let sample = pictures.iter().step_by(pictures.len().div_ceil(SPRITES_SAMPLED));
            let verdicts: Vec<bool> = sample.filter_map(is_alike).collect();
            let is_namesake = is_namesake(from, name);
            let shared = (100 * verdicts.iter().filter(|is_alike| **is_alike).count()).checked_div(verdicts.len());
            let shared = shared.unwrap_or(if is_namesake { 50 } else { 0 });
            (shared, Self { from: from.to_owned(), is_namesake, has_same_sprites: shared >= 50 })
        });
        let candidates = candidates.filter(|(_, it)| it.is_namesake || it.has_same_sprites);
        let best =
            candidates.max_by_key(|(shared, it)| (it.has_same_sprites, it.is_namesake, *shared, it.from == name));
        best.map(|(_, earlier)| earlier)
    }

    /// Many characters are built on the sprites of another, so the moves count too.
    pub fn is_another_character(&self, merged: &Merged) -> bool {
        let is_rewritten = !self.is_namesake && (merged.updated + merged.removed) * 2 > merged.earlier;
        !self.has_same_sprites || merged.removed * 4 > merged.earlier || is_rewritten
    }
}

fn is_def(from: &str) -> bool {
    vscc_core::names::has_extension(from, "def")
}

/// What a report of version 0.1.0 says of its conversion.
#[derive(Default)]
pub struct V1Report {
    pub digests: Vec<String>,
    pub moves: usize,
}

impl V1Report {
    pub fn read(report: &[u8]) -> Option<Self> {
        let text = vscc_media::text(report);
        let digests = text.lines().rev().find_map(|line| line.strip_prefix(V1_DIGESTS))?;
        let moves = text.split_once(" moves (").and_then(|(start, _)| start.rsplit(' ').next()?.parse().ok());
        Some(Self { digests: digests.split_whitespace().map(str::to_owned).collect(), moves: moves.unwrap_or(0) })
    }
}
