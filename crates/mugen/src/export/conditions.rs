//! Conditions as the engines' triggers.

use vscc_core::{Comparison, Condition, Measure, MoveId};

use super::plan::Plan;
use super::variables::{Slot, is_twin};

/// From 0 to 99.
pub const DICE: &str = "Random / 10";

/// A trigger for each of `conditions`, which are those of move `id` or of one of its branches.
pub fn triggers(plan: &Plan, id: MoveId, conditions: &[Condition]) -> Vec<String> {
    conditions.iter().map(|condition| trigger(plan, id, condition)).collect()
}

fn trigger(plan: &Plan, id: MoveId, condition: &Condition) -> String {
    let yes_or_no = |yes: &str| match [0, 1].map(|measured| condition.holds_for(measured)) {
        [false, true] => yes.to_owned(),
        [true, false] => format!("!({yes})"),
        [always, _] => u8::from(always).to_string(),
    };
    let in_pixels = |length: &str| match plan.host.scale() {
        1.0 => format!("floor({length})"),
        scale => format!("floor({length} / {scale:?})"),
    };
    let shares_dice = plan.character.moves.get(id).is_some_and(|found| is_twin(found, condition));
    let measured = match &condition.of {
        Measure::OpponentInAir => return yes_or_no("P2StateType = A"),
        Measure::OpponentCrouching => return yes_or_no("P2StateType = C"),
        Measure::OpponentDown => return yes_or_no("P2StateType = L && P2MoveType = H"),
        Measure::Distance => in_pixels("abs(P2Dist X)"),
        Measure::Height => in_pixels("-Pos Y"),
        Measure::Meter => "Power".into(),
        Measure::Life => "floor(Life * 100.0 / LifeMax)".into(),
        Measure::UsesInJump => plan.variables.get(Slot::Uses(id)),
        Measure::Projectiles => match plan.host.units {
            // An author's helpers are seldom projectiles.
            Some(_) => plan
                .states
                .iter()
                .filter(|it| it.kind.is_shot())
                .fold("NumProj".into(), |all, it| format!("{all} + NumHelper({})", it.number)),
            None => "NumProj + NumHelper".into(),
        },
        Measure::Chance if shares_dice => plan.variables.get(Slot::Dice),
        Measure::Chance => DICE.into(),
        Measure::Counter(name) => {
            plan.character.counter(name).map_or("0".into(), |place| plan.variables.get(Slot::Counter(place)))
        }
    };
    let sign = match condition.is {
        Comparison::Below => "<",
        Comparison::AtLeast => ">=",
        Comparison::Exactly => "=",
        Comparison::Not => "!=",
    };
    format!("{measured} {sign} {}", condition.value)
}
