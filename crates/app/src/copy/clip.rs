//! Taking frames or moves out of a fighter, with all that they need.

use std::collections::BTreeSet;

use vscc_core::{Branch, Character, Frame, Measure, Move, MoveId};

use crate::files::clipboard::{Clip, Manifest};
use crate::pricing;

pub fn of_moves(character: &Character, chosen: &[MoveId]) -> Clip {
    let mut clip = cut_out(character, chosen);
    let is_carried = |id: &MoveId| clip.character.moves.get(*id).is_some_and(|found| !found.frames.is_empty());
    let damage = pricing::asked(character).into_iter().filter(|(id, _)| is_carried(id)).collect();
    clip.manifest.damage = damage;
    clip
}

pub fn of_frames(character: &Character, frames: Vec<Frame>) -> Clip {
    let (mut with_holder, holder) = (character.clone(), MoveId(u32::MAX));
    with_holder.moves.set(holder, Move { frames, ..Move::default() });
    let mut clip = cut_out(&with_holder, &[holder]);
    clip.manifest.is_frames = true;
    clip
}

/// The moves that `whole` is incomplete without. Those that it can only be cancelled into are not among them, and
/// neither are the roles that it ends in.
fn parts_of(character: &Character, whole: &Move) -> Vec<MoveId> {
    let moves = &character.moves;
    let automatic = whole.branches.iter().filter(|branch| branch.is_automatic()).filter_map(Branch::one_move);
    let following = whole.next.into_iter().chain(whole.on_hit).chain(automatic);
    let following = following.filter(|&id| moves.get(id).is_some_and(|found| found.role().is_none()));
    let launched = whole.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile));
    let is_offered = |(id, found): &(MoveId, &Move)| {
        found.branch_only && whole.branches.iter().any(|branch| branch.offers(*id, found))
    };
    let later_parts = moves.iter().filter(is_offered).map(|(id, _)| id);
    following.chain(launched).chain(whole.frames.iter().flat_map(Frame::shown_moves)).chain(later_parts).collect()
}

/// The names of the counters that it changes or asks about.
fn counters_of(found: &Move) -> impl Iterator<Item = &String> {
    let conditions = found.conditions.iter().chain(found.branches.iter().flat_map(|branch| &branch.conditions));
    let asked = conditions.filter_map(|it| if let Measure::Counter(name) = &it.of { Some(name) } else { None });
    asked.chain(found.frames.iter().flat_map(|frame| &frame.counters).map(|change| &change.counter))
}

fn cut_out(from: &Character, chosen: &[MoveId]) -> Clip {
    let mut character = Character { art_scale: from.art_scale, ..Character::new(&from.name) };
    let (mut carried, mut pending, mut counters) = (BTreeSet::new(), chosen.to_vec(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if let Some(found) = from.moves.get(id).filter(|_| carried.insert(id)) {
            pending.extend(parts_of(from, found));
        }
    }
    for (id, found) in from.moves.iter().filter(|(id, _)| carried.contains(id)) {
        // What an import recorded would let importing again, into the other fighter, replace it.
        let plain = Move { source: None, amended: false, pinned: false, tuning: None, ..found.clone() };
        character.moves.set(id, plain);
        counters.extend(counters_of(found).filter_map(|name| from.counter(name)));
        for (link, other) in found.links().filter_map(|link| Some((link, from.moves.get(link)?))) {
            if !carried.contains(&link) {
                character.moves.set(link, Move::new(&other.name, other.trigger.clone()));
            }
        }
    }
    character.counters = counters.into_iter().map(|place| from.counters[place].clone()).collect();
    for (id, picture) in character.used_pictures().into_iter().filter_map(|id| Some((id, from.pictures.get(id)?))) {
        character.pictures.set(id, picture.clone());
    }
    for (id, sound) in character.used_sounds().into_iter().filter_map(|id| Some((id, from.sounds.get(id)?))) {
        character.sounds.set(id, sound.clone());
    }
    let chosen: Vec<MoveId> = chosen.iter().copied().filter(|id| carried.remove(id)).collect();
    Clip { character, manifest: Manifest { chosen, parts: carried.into_iter().collect(), ..Manifest::default() } }
}
