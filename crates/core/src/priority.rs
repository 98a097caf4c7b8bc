//! Which move comes out when several inputs match.

use std::cmp::Reverse;

use crate::runner::MoveIndex;
use crate::{Branch, Direction, Environment, Input, Move, MoveId, Moves, When};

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
    let shadowed = moves.get(id).filter(|_| !input.is_empty())?;
    let priority = Priority::of(id, shadowed, input);
    let winner = |stance: Environment| {
        let always_competes = |other: MoveId, rival: &Move| {
            let holds_too = |condition| shadowed.conditions.contains(condition);
            let is_open = || match shadowed.branch_only {
                true => is_offered_with(moves, (id, shadowed), (other, rival)),
                false => !rival.branch_only,
            };
            rival.meter_cost <= shadowed.meter_cost && rival.conditions.iter().all(holds_too) && is_open()
        };
        let rivals = moves.iter().filter(|(other, _)| *other != id);
        rivals.map(|(other, rival)| (other, rival, rival.inputs())).find_map(|(other, rival, inputs)| {
            let wins = |theirs: &Input| {
                implies(input, theirs, stance)
                    && stances(rival, theirs).contains(stance)
                    && Priority::of(other, rival, theirs) > priority
            };
            (inputs.iter().any(wins) && always_competes(other, rival)).then_some(other)
        })
    };
    stances(shadowed, input).iter().map(winner).collect::<Option<Vec<_>>>()?.first().copied()
}

/// Whether some branch offers `wanted`, and `rival` is on offer whenever one does.
fn is_offered_with(moves: &Moves, wanted: (MoveId, &Move), rival: (MoveId, &Move)) -> bool {
    let is_open_with = |wide: &Branch, narrow: &Branch| {
        let ends_as_late = wide.last.is_none_or(|last| narrow.last.is_some_and(|other| other <= last));
        (wide.when == When::Always || wide.when == narrow.when)
            && wide.first <= narrow.first
            && ends_as_late
            && wide.conditions.iter().all(|condition| narrow.conditions.contains(condition))
    };
    let all = moves.iter().flat_map(|(_, from)| from.branches.iter().map(move |branch| (from, branch)));
    let mut offers = all.filter(|(_, branch)| branch.offers(wanted.0, wanted.1)).peekable();
    offers.peek().is_some()
        && offers.all(|(from, branch)| {
            from.branches.iter().any(|other| other.offers(rival.0, rival.1) && is_open_with(other, branch))
        })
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
