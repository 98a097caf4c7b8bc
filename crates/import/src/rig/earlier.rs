//! What an earlier import of the same art left in the fighter. Art is known by its poses, and not by its name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::sources::{DifferentSource, IfDifferent, Likeness, Look, MadeMove, is_namesake};
use vscc_core::{Character, Move, PictureId, Point, Role};

use super::merge::{STAND_IN, item_of};
use super::pictures::{SEPARATOR, clip_of, digest_of};
use crate::boxes::ColourHistogram;
use crate::{Animation, Error, Plan, Pose, Use, guess};

/// Two sets of poses are compared on about this many of each.
const POSES_SAMPLED: usize = 32;
/// Under another name, poses must match this well to be the same art, in per cent.
const COPY: u32 = 95;
/// Two standing poses of one fighter share at least this fraction of their colours.
const SAME_FIGHTER: f32 = 0.6;

/// A picture that the earlier import made.
pub struct Slot {
    /// The frames of the art that it shows.
    pub items: Vec<String>,
    /// Of the pose as it was imported.
    pub digest: u64,
    /// As it is now, if its file can be read.
    pub shown: Option<(Pose, Look)>,
    pub origin: Point,
}

#[derive(Default)]
pub struct Earlier {
    pub from: String,
    pub slots: BTreeMap<PictureId, Slot>,
    pub slot_of_item: FxHashMap<String, PictureId>,
    /// Every move that it made, including the deleted ones.
    pub made: Vec<MadeMove>,
    pub deleted: FxHashSet<String>,
}

impl Earlier {
    /// `files` is the digest of the art's files, which shows it to be the same however it is cut or turned.
    pub fn find(character: &Character, plan: &Plan, animations: &[Animation], files: &String) -> Result<Self, Error> {
        let of_art = character.sources().filter(|source| clip_of(&source.item).is_some());
        let names: BTreeSet<&str> = of_art.map(|source| source.from.as_str()).collect();
        let drawn = animations.par_iter().filter(|_| !names.is_empty()).flat_map_iter(Animation::poses);
        let poses: Vec<_> = drawn.map(|pose| (digest_of(&pose.sprite), Look::of(&pose.sprite))).collect();
        let candidates = names.into_iter().map(|from| {
            let (earlier, is_named) = (Self::of(character, from, animations), is_namesake(from, &plan.name));
            let shared = match is_named {
                true if character.receipt(from).is_some_and(|receipt| receipt.digests.contains(files)) => 100,
                true => earlier.percent_shared(&poses, Likeness::is_retouched),
                false => earlier.percent_shared(&poses, |likeness| likeness.colours >= COPY),
            };
            (shared, is_named, earlier)
        });
        let best = candidates
            .filter(|(shared, is_named, _)| *shared >= 50 || *is_named)
            .max_by_key(|(shared, is_named, earlier)| (*shared, *is_named, earlier.from == plan.name));
        let new = |from| Ok(Self { from, ..Self::default() });
        match (best, plan.if_different) {
            (None, IfDifferent::Ask | IfDifferent::Replace) if is_another_character(character, animations) => {
                Err(Error::AnotherCharacter { name: plan.name.clone(), fighter: character.name.clone() })
            }
            (None, _) => new(plan.name.clone()),
            (Some((shared, _, earlier)), _) if shared >= 50 || !earlier.is_replaced_by(animations) => Ok(earlier),
            (Some((.., earlier)), IfDifferent::Replace) => Ok(earlier),
            (Some(_), IfDifferent::Add) => new(character.free_source_name(&plan.name)),
            (Some((.., earlier)), IfDifferent::Ask) => {
                let name = match plan.files.as_slice() {
                    [sheet] => sheet.file_name().unwrap_or_default().display().to_string(),
                    _ => plan.name.clone(),
                };
                Err(DifferentSource { name, earlier: earlier.from }.into())
            }
        }
    }

    fn of(character: &Character, from: &str, animations: &[Animation]) -> Self {
        let pictures: Vec<_> = character.pictures.iter().collect();
        let slots = pictures.into_par_iter().filter_map(|(id, picture)| {
            let source = picture.source.as_ref().filter(|source| source.from == from)?;
            let items = source.item.split(SEPARATOR).filter(|item| !item.is_empty()).map(str::to_owned).collect();
            let shown = picture.sprite().ok().map(|sprite| (Pose::new((*sprite).clone(), true), Look::of(&sprite)));
            Some((id, Slot { items, digest: source.digest, shown, origin: picture.origin }))
        });
        let slots: BTreeMap<_, _> = slots.collect();
        let items = slots.iter().flat_map(|(&id, slot)| slot.items.iter().map(move |item| (item.clone(), id)));
        let mut earlier = Self { from: from.to_owned(), slot_of_item: items.collect(), slots, ..Self::default() };
        let moves = character.moves.iter().filter_map(|(_, found)| Some((item_of(found, from)?, found)));
        let moves: BTreeMap<&str, &Move> = moves.collect();
        earlier.made = match character.receipt(from) {
            Some(receipt) => receipt.moves.clone(),
            None => earlier.deleted_without_receipt(animations, &moves),
        };
        let is_gone = |item: &String| !moves.contains_key(item.as_str());
        earlier.deleted = earlier.made.iter().map(|made| made.item.clone()).filter(is_gone).collect();
        for (&item, found) in &moves {
            if earlier.made.iter().all(|made| made.item != item) {
                earlier
                    .made
                    .push(MadeMove { item: item.to_owned(), poses: earlier.poses_without_receipt(item, found) });
            }
        }
        earlier
    }

    /// Version 0.1.0 kept no receipt, but the pictures show which animations it took.
    fn deleted_without_receipt(&self, animations: &[Animation], moves: &BTreeMap<&str, &Move>) -> Vec<MadeMove> {
        let shown: FxHashSet<_> = moves.values().flat_map(|found| &found.frames).filter_map(|it| it.picture).collect();
        let gone = animations.iter().filter(|it| it.purpose != Use::Portrait && !moves.contains_key(it.name.as_str()));
        let made = gone.filter_map(|animation| {
            let poses: Vec<_> = animation.drawn().filter_map(|it| self.slot_of_item.get(&it.item).copied()).collect();
            poses.iter().any(|pose| !shown.contains(pose)).then(|| MadeMove { item: animation.name.clone(), poses })
        });
        made.collect()
    }

    /// The frames of the clip that the move is named after, or else its own.
    fn poses_without_receipt(&self, item: &str, found: &Move) -> Vec<PictureId> {
        let of_clip = self.slot_of_item.iter().filter(|(frame, _)| clip_of(frame) == Some(item));
        let mut frames: Vec<_> = of_clip.map(|(frame, &id)| (frame.len(), frame, id)).collect();
        frames.sort_unstable();
        let own = found.frames.iter().filter_map(|frame| frame.picture).filter(|id| self.slots.contains_key(id));
        if frames.is_empty() { own.collect() } else { frames.into_iter().map(|(.., id)| id).collect() }
    }

    /// How much of the new art is in the old, or of the old in the new if that is more.
    fn percent_shared(&self, poses: &[(u64, Look)], is_alike: fn(Likeness) -> bool) -> usize {
        let matches = |slot: &Slot, (digest, look): &(u64, Look)| {
            slot.digest == *digest || slot.shown.as_ref().is_some_and(|(_, own)| is_alike(own.likeness(look)))
        };
        let slots: Vec<&Slot> = self.slots.values().filter(|slot| !slot.items.is_empty()).collect();
        let new_in_old = percent_of(poses, |pose| slots.iter().any(|slot| matches(slot, pose)));
        new_in_old.max(percent_of(&slots, |slot| poses.iter().any(|pose| matches(slot, pose))))
    }

    /// False for further strips of a pack, which only add moves.
    fn is_replaced_by(&self, animations: &[Animation]) -> bool {
        animations.iter().any(|animation| {
            animation.purpose == Use::Role(Role::Stand)
                || self.poses_of(&animation.name).is_some()
                || animation.frames.iter().any(|frame| self.slot_of_item.contains_key(&frame.item))
        })
    }

    pub fn poses_of(&self, item: &str) -> Option<&[PictureId]> {
        self.made.iter().find(|made| made.item == item).map(|made| made.poses.as_slice())
    }

    /// The `Source::item` of each animation's move. It is that of the earlier move with the same poses, as renaming a
    /// strip or inserting a row into a sheet changes the animations' names.
    pub fn items_for(&self, character: &Character, animations: &[Animation]) -> Vec<String> {
        let moves = character.moves.iter().filter_map(|(_, found)| Some((item_of(found, &self.from)?, found)));
        let moves: FxHashMap<&str, &Move> = moves.collect();
        let drawn: Vec<&MadeMove> = self.made.iter().filter(|made| !made.item.starts_with(STAND_IN)).collect();
        let mut holders = FxHashMap::<u64, BTreeSet<usize>>::default();
        for (at, made) in drawn.iter().enumerate() {
            let poses = made.poses.iter().filter_map(|id| self.slots.get(id)?.shown.as_ref());
            poses.for_each(|(pose, _)| _ = holders.entry(pose.fingerprint).or_default().insert(at));
        }
        let is_whole_pack = animations.len() > 1 && animations.len() * 2 >= drawn.len();
        let mut pairs = Vec::new();
        for (new, animation) in animations.iter().enumerate().filter(|(_, it)| it.purpose != Use::Portrait) {
            let mut counts = BTreeMap::<usize, usize>::new();
            let found = animation.poses().filter_map(|pose| holders.get(&pose.fingerprint)).flatten();
            found.for_each(|&old| *counts.entry(old).or_default() += 1);
            let role = if let Use::Role(role) = animation.purpose { Some(role) } else { None };
            for (old, count) in counts {
                let MadeMove { item, poses } = drawn[old];
                let shared = 100 * count.min(poses.len()) / poses.len().max(animation.poses().count());
                let fits = moves.get(item.as_str()).is_none_or(|found| found.role() == role && !found.pinned);
                let is_renamed = fits && !animation.is_corrected() && (is_whole_pack || shared == 100);
                if shared > 50 && (*item == animation.name || is_renamed) {
                    pairs.push((Reverse(shared), *item != animation.name, new, item));
                }
            }
        }
        pairs.sort();
        let (mut items, mut taken) = (vec![None; animations.len()], FxHashSet::default());
        for (.., new, item) in pairs {
            if items[new].is_none() && taken.insert(item.clone()) {
                items[new] = Some(item.clone());
            }
        }
        let by_name = |(item, animation): (Option<String>, &Animation)| {
            let numbered = (2..).map(|number| format!("{} ({number})", animation.name));
            let mut names = std::iter::once(animation.name.clone()).chain(numbered);
            item.or_else(|| names.find(|name| taken.insert(name.clone()))).unwrap_or_default()
        };
        items.into_iter().zip(animations).map(by_name).collect()
    }
}

/// Whether the art has a stand or a walk of its own, in other colours than the fighter's standing pose.
fn is_another_character(character: &Character, animations: &[Animation]) -> bool {
    let is_whole = animations.iter().any(|it| matches!(it.purpose, Use::Role(Role::Stand | Role::Walk)));
    let own = character.standing_frame().and_then(|frame| character.pictures.get(frame.picture?)?.sprite().ok());
    own.zip(guess::standing_pose(animations).filter(|_| is_whole)).is_some_and(|(own, new)| {
        let [own, new] = [&own, &new.firm].map(|sprite| ColourHistogram::of(sprite));
        own.overlap(&new).min(new.overlap(&own)) < SAME_FIGHTER
    })
}

fn percent_of<T>(all: &[T], holds: impl Fn(&T) -> bool) -> usize {
    let sample = all.iter().step_by(all.len().div_ceil(POSES_SAMPLED).max(1));
    100 * sample.clone().filter(|one| holds(one)).count() / sample.count().max(1)
}
