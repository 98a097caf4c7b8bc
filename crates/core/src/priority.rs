//! Which move comes out when several inputs match.

use std::cmp::Reverse;

use crate::runner::MoveIndex;
use crate::{Direction, Environment, Input, Move, MoveId, Moves};

/// The greater one wins: the move that costs more meter, then the longer motion, then more buttons, then one
/// that only a branch starts, then the one with more conditions, then the earlier move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority(u16, u32, u32, bool, usize, Reverse<MoveId>);

impl Priority {
    pub fn of(id: MoveId, candidate: &Move, input: &Input) -> Self {
        Self(
            candidate.meter_cost,
            input.motion_length(),
            input.buttons.bits().count_ones(),
            candidate.branch_only,
            candidate.conditions.len(),
            Reverse(id),
        )
    }
}

/// One way for a player to start a move.
#[derive(Clone, Debug)]
pub struct Command {
    pub index: MoveIndex,
    pub input: Input,
    pub stances: Environment,
}

/// Every way to start a move. Of two that both match, the earlier one wins.
pub fn commands(moves: &Moves) -> Vec<Command> {
    let mut ranked = Vec::new();
    for (place, (id, found)) in (0..).zip(moves.iter()).filter(|(_, (_, found))| !found.frames.is_empty()) {
        for input in found.inputs().iter().filter(|input| !input.is_empty()) {
            let command = Command { index: MoveIndex(place), input: input.clone(), stances: stances(found, input) };
            ranked.push((Priority::of(id, found, input), command));
        }
    }
    ranked.sort_by_key(|(priority, _)| Reverse(*priority));
    ranked.into_iter().map(|(_, command)| command).collect()
}

/// The stances in which `input` starts `candidate`. A fighter on the ground crouches whenever the stick is down, so there an input's
/// own directions outweigh the choice of stand or crouch: `2B` and `623A` work on a move marked "stand".
pub fn stances(candidate: &Move, input: &Input) -> Environment {
    let ground = candidate.environments & Environment::GROUND;
    let implied = match input.stick.last() {
        _ if ground.is_empty() => ground,
        _ if input.is_motion() => Environment::GROUND,
        Some(direction) if direction.y() < 0 => Environment::CROUCH,
        Some(_) => Environment::STAND,
        None => ground,
    };
    implied | (candidate.environments & Environment::AIR)
}

/// If `input` can never start move `id`, because in every stance another move wins, one of those moves.
pub fn shadowed_by(moves: &Moves, id: MoveId, input: &Input) -> Option<MoveId> {
    // Where only a branch starts a move, few others can start.
    let shadowed = moves.get(id).filter(|found| !input.is_empty() && !found.branch_only)?;
    let priority = Priority::of(id, shadowed, input);
    let winner = |stance: Environment| {
        let always_competes = |rival: &Move| {
            let holds_too = |condition| shadowed.conditions.contains(condition);
            rival.meter_cost <= shadowed.meter_cost && !rival.branch_only && rival.conditions.iter().all(holds_too)
        };
        let rivals = moves.iter().filter(|(other, rival)| *other != id && always_competes(rival));
        rivals.map(|(other, rival)| (other, rival, rival.inputs())).find_map(|(other, rival, inputs)| {
            let wins = |theirs: &Input| {
                implies(input, theirs, stance)
                    && stances(rival, theirs).contains(stance)
                    && Priority::of(other, rival, theirs) > priority
            };
            inputs.iter().any(wins).then_some(other)
        })
    };
    stances(shadowed, input).iter().map(winner).collect::<Option<Vec<_>>>()?.first().copied()
}

/// Whether entering `entered` in this stance also enters `other`.
fn implies(entered: &Input, other: &Input, stance: Environment) -> bool {
    if other.is_empty() || !entered.buttons.contains(other.buttons) {
        return false;
    }
    let mut path = entered.stick.iter();
    let crouching = stance == Environment::CROUCH && other.stick == [Direction::Down];
    (other.charge.is_none() || other.charge == entered.charge)
        && (crouching || other.stick.iter().all(|wanted| path.any(|passed| passed == wanted)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Trigger;

    fn shadow_of_last(list: &[(&str, Environment, u16)]) -> Option<u32> {
        let mut moves = Moves::default();
        for &(input, environments, meter_cost) in list {
            let trigger = Trigger::Player(vec![input.parse().unwrap()]);
            moves.add(Move { environments, meter_cost, ..Move::new(input, trigger) }).unwrap();
        }
        let (id, last) = moves.iter().next_back().unwrap();
        shadowed_by(&moves, id, &last.inputs()[0]).map(|winner| winner.0)
    }

    const STAND: Environment = Environment::STAND;

    #[test]
    fn the_later_of_two_like_inputs_never_comes_out() {
        assert_eq!(shadow_of_last(&[("236A", STAND, 0), ("236A", STAND, 0)]), Some(0));
        assert_eq!(shadow_of_last(&[("2A", STAND, 0), ("5A", Environment::CROUCH, 0)]), Some(0));
    }

    #[test]
    fn another_stance_cost_or_motion_is_no_shadow() {
        assert_eq!(shadow_of_last(&[("5A", STAND, 0), ("5A", STAND | Environment::AIR, 0)]), None);
        assert_eq!(shadow_of_last(&[("236A", STAND, 1000), ("236A", STAND, 0)]), None);
        assert_eq!(shadow_of_last(&[("5A", STAND, 0), ("623A", STAND, 0), ("236A", STAND, 0)]), None);
    }
}
