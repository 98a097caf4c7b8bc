//! Which moves compete for an input, and finding one that is free.

use vscc_core::{Buttons, Input, Move, MoveId, Moves, priority};

const MOTIONS: [&str; 6] = ["236", "214", "623", "421", "41236", "63214"];
const DIRECTIONS: [&str; 5] = ["5", "6", "2", "4", "3"];
const BUTTONS: [Buttons; 6] = [Buttons::A, Buttons::B, Buttons::C, Buttons::X, Buttons::Y, Buttons::Z];

/// The moves that have this input in a stance in which `newcomer` would.
fn holders<'a>(moves: &'a Moves, newcomer: &Move, input: &'a Input) -> impl Iterator<Item = (MoveId, &'a Move)> {
    let stances = priority::stances(newcomer, input);
    let holds_it =
        move |other: &Move| other.inputs().contains(input) && priority::stances(other, input).intersects(stances);
    moves.iter().filter(move |(_, other)| !input.is_empty() && holds_it(other))
}

/// The move that nothing would tell from `newcomer`, when this input is entered.
pub fn rival_for(moves: &Moves, newcomer: &Move, input: &Input) -> Option<MoveId> {
    let terms = |of: &Move| (of.branch_only, of.meter_cost, of.conditions.clone());
    let mut same = holders(moves, newcomer, input).filter(|(_, other)| terms(other) == terms(newcomer));
    same.next().filter(|_| !newcomer.branch_only).map(|(id, _)| id)
}

/// The move that has its role, or one of its inputs.
pub fn rival(moves: &Moves, newcomer: &Move) -> Option<MoveId> {
    let has_its_role = |other: &Move| other.role() == newcomer.role() && other.conditions == newcomer.conditions;
    match newcomer.role() {
        Some(_) => moves.iter().find(|(_, other)| has_its_role(other)).map(|(id, _)| id),
        None => newcomer.inputs().iter().find_map(|input| rival_for(moves, newcomer, input)),
    }
}

/// The nearest input to `wanted` that no move has: the same stick with another button, or else another stick. A motion
/// stays a motion.
pub fn free_input(moves: &Moves, newcomer: &Move, wanted: &Input) -> Option<Input> {
    let own = BUTTONS.iter().position(|&button| wanted.buttons.contains(button)).unwrap_or(0);
    let others = if wanted.is_motion() { &MOTIONS[..] } else { &DIRECTIONS[..] };
    let sticks =
        std::iter::once(wanted.clone()).chain(others.iter().filter_map(|stick| format!("{stick}A").parse().ok()));
    let with_each_button = |stick: Input| {
        (0..BUTTONS.len()).map(move |step| Input { buttons: BUTTONS[(own + step) % BUTTONS.len()], ..stick.clone() })
    };
    sticks.flat_map(with_each_button).find(|input| holders(moves, newcomer, input).next().is_none())
}
