//! Copying a move within its fighter.

use std::collections::BTreeMap;

use vscc_core::limits::LimitReached;
use vscc_core::{Branch, Buttons, Character, Input, Move, MoveId, Moves, Trigger, priority};

use crate::rig::attacks::{ATTACK_BUTTONS, Inputs};
use crate::specials::SOURCE;

/// Ends the name of a copy.
pub const COPY: &str = " copy";

const MOTIONS: [&str; 6] = ["236", "214", "623", "421", "41236", "63214"];

/// `wanted`, or else the most like it that no move has, for a move that starts where `like` does.
pub fn free_input(moves: &Moves, like: &Move, wanted: &Input) -> Option<Input> {
    let kin: &[&str] = match wanted.stick.last() {
        _ if wanted.motion_length() > 5 => &["236236", "214214"],
        _ if wanted.charge.is_some() => &["[4]6", "[2]8"],
        _ if wanted.is_motion() => &[],
        Some(direction) if direction.y() < 0 => &["2", "3", "1"],
        _ => &["5", "6", "4"],
    };
    let others = kin.iter().chain(&MOTIONS).filter_map(|stick| format!("{stick}A").parse::<Input>().ok());
    // The buttons after its own come first.
    let mut buttons: Vec<Buttons> = ATTACK_BUTTONS.iter().collect();
    buttons.sort_by_key(|button| button.bits() < wanted.buttons.bits());
    buttons.insert(0, wanted.buttons);
    let sticks = std::iter::once(wanted.clone()).chain(others);
    let mut choices = sticks.flat_map(|stick| buttons.iter().map(move |&buttons| Input { buttons, ..stick.clone() }));
    let mut taken = Inputs::of(moves.iter().map(|(_, other)| other));
    choices.find(|input| {
        let has_button = !input.buttons.is_empty() || input == wanted;
        has_button && taken.take([input.clone()], priority::stances(like, input)).is_some()
    })
}

/// Adds a copy of a move on an input of its own, with copies of its follow-ups and projectiles. Gives the copy's id.
pub fn duplicate(character: &mut Character, id: MoveId) -> Result<MoveId, LimitReached> {
    let moves = &mut character.moves;
    let Some(original) = moves.get(id).cloned() else { return Ok(id) };
    let name = moves.free_name(&format!("{}{COPY}", original.name));
    let mut copy = Move { name: name.clone(), source: None, amended: false, pinned: false, ..original.clone() };
    if original.role().is_some() {
        // They chose among the moves of a role, which the copy does not have.
        copy.conditions.clear();
    }
    if !original.is_follow_up() {
        let wanted = original.inputs().iter().find(|input| !input.is_empty()).cloned();
        let free = free_input(moves, &original, &wanted.unwrap_or(Input::button(Buttons::A)));
        copy.trigger = Trigger::Player(free.into_iter().collect());
    }
    let mut copies = BTreeMap::from([(id, moves.add(copy)?)]);
    let mut pending: Vec<MoveId> = parts(&original).collect();
    while let Some(part_id) = pending.pop() {
        let Some(part) = moves.get(part_id).filter(|part| part.is_follow_up() && !copies.contains_key(&part_id)) else {
            continue;
        };
        pending.extend(parts(part));
        let name = match part.name.strip_prefix(&format!("{} ", original.name)) {
            Some(rest) => moves.free_name(&format!("{name} {rest}")),
            None => moves.free_name(&format!("{}{COPY}", part.name)),
        };
        // A recipe's part still goes when its move is turned into something else.
        let source = part.source.clone().filter(|source| source.from == SOURCE && part.is_untouched());
        let copy = Move { name, source, amended: false, pinned: false, ..part.clone() };
        copies.insert(part_id, moves.add(copy)?);
    }
    for copy in copies.values() {
        if let Some(copy) = moves.get_mut(*copy) {
            copy.relink(|link| copies.get(&link).copied().unwrap_or(link));
            copy.renew_digest();
        }
    }
    Ok(copies[&id])
}

/// The moves that it goes on to or launches with no input.
fn parts(leader: &Move) -> impl Iterator<Item = MoveId> {
    let automatic = leader.branches.iter().filter(|branch| branch.is_automatic()).filter_map(Branch::one_move);
    let launched = leader.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile));
    leader.next.into_iter().chain(leader.on_hit).chain(automatic).chain(launched)
}
