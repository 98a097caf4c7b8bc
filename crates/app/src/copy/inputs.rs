//! Which moves compete for an input or a role.

use vscc_core::{Input, Move, MoveId, Moves, priority};

/// The move that nothing would tell from `newcomer`, when this input is entered.
pub fn rival_for(moves: &Moves, newcomer: &Move, input: &Input) -> Option<MoveId> {
    let stances = Some(priority::stances(newcomer, input)).filter(|_| !input.is_empty() && !newcomer.branch_only)?;
    let competes = |other: &Move| {
        other.inputs().contains(input)
            && priority::stances(other, input).intersects(stances)
            && (other.branch_only, other.meter_cost, &other.conditions)
                == (false, newcomer.meter_cost, &newcomer.conditions)
    };
    moves.iter().find(|(_, other)| competes(other)).map(|(id, _)| id)
}

/// The move that has its role, or one of its inputs.
pub fn rival(moves: &Moves, newcomer: &Move) -> Option<MoveId> {
    let has_its_role = |other: &Move| other.role() == newcomer.role() && other.conditions == newcomer.conditions;
    match newcomer.role() {
        Some(_) => moves.iter().find(|(_, other)| has_its_role(other)).map(|(id, _)| id),
        None => newcomer.inputs().iter().find_map(|input| rival_for(moves, newcomer, input)),
    }
}
