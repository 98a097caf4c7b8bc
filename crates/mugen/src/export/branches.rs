//! When a branch is open. The automatic ones are written in their move's state, and the player's beside the inputs.

use vscc_core::{Branch, Destination, MoveId, When as Moment};

use super::plan::{Plan, State};
use super::states::JUST_LANDED;
use super::variables::{Slot, defends};
use super::{conditions, inputs};

pub const AT_FRONT_WALL: &str = "FrontEdgeBodyDist <= 0";
pub const AT_BACK_WALL: &str = "BackEdgeBodyDist <= 0";
/// The CPU holds no keys, so it counts as letting go after this many ticks, or when it is close.
const CPU_HOLDS: u16 = 30;

/// A branch that the player can take, and the triggers for its being open.
#[derive(Debug)]
pub struct Window<'a> {
    /// The move that has the branch.
    pub from: MoveId,
    pub branch: &'a Branch,
    pub triggers: Vec<String>,
}

/// The triggers for the branch's moment and conditions, or None if that never comes. `Ended` adds none of its own.
pub fn due(plan: &Plan, state: &State, branch: &Branch) -> Option<Vec<String>> {
    let moment = match branch.when {
        Moment::Always | Moment::Ended => None,
        Moment::Contact => Some("MoveContact".into()),
        Moment::Hit => Some("MoveHit".into()),
        Moment::Blocked => Some("MoveGuarded".into()),
        Moment::Missed => Some("!MoveContact".into()),
        Moment::Defended => Some(plan.variables.find(Slot::Defended).filter(|_| defends(state.playing))?),
        Moment::Landed => Some(state.flies.then_some(JUST_LANDED)?.into()),
        Moment::Wall => Some(format!("{AT_FRONT_WALL} || {AT_BACK_WALL}")),
        Moment::Released => Some(format!("!{}", held(plan, state))),
    };
    let conditions = conditions::triggers(plan, state.id, &branch.conditions);
    (branch.first as usize <= state.last_played() && branch.last.is_none_or(|last| last >= branch.first))
        .then(|| moment.into_iter().chain(conditions).collect())
}

/// Whether the input that began the sequence is still held, by a player or by the CPU.
pub fn held(plan: &Plan, state: &State) -> String {
    let by_cpu = format!("Time < {CPU_HOLDS} && P2BodyDist X > {}", plan.half_width);
    format!("ifelse(AILevel, {by_cpu}, {})", inputs::still_held(state.opener.inputs()))
}

/// The triggers for being in the branch's frames. `before_loops` is for code that runs ahead of the move's own state:
/// on the tick on which a loop goes back, that sees the frame after the loop.
pub fn frames(state: &State, branch: &Branch, before_loops: bool) -> Vec<String> {
    if let Some(kept) = state.kept {
        return vec![kept.showing(branch.first as usize..branch.last.map_or(usize::MAX, |last| last as usize + 1), 0)];
    }
    let looping = state.looping().filter(|_| before_loops);
    let (first, mut triggers) = (branch.first as usize, Vec::new());
    if first > 0 {
        let sign = if looping.is_some_and(|looping| looping.last + 1 == first) { ">" } else { ">=" };
        triggers.push(format!("AnimElemTime({}) {sign} 0", state.element(first)));
    }
    if let Some(last) = branch.last.map(|last| last as usize).filter(|&last| last < state.last_played()) {
        let sign = if looping.is_some_and(|it| it.last == last && branch.covers(it.first)) { "<=" } else { "<" };
        triggers.push(format!("AnimElemTime({}) {sign} 0", state.element(last + 1)));
    }
    triggers
}

fn windows<'a>(plan: &Plan<'a>, leads_there: impl Fn(&Branch) -> bool, is_branch_only: bool) -> Vec<Window<'a>> {
    let mut windows = Vec::new();
    for state in plan.branching.iter().map(|&place| &plan.states[place]) {
        for branch in state.playing.branches.iter().filter(|it| it.when != Moment::Ended && leads_there(it)) {
            let Some(due) = due(plan, state, branch) else { continue };
            let mut triggers = vec![format!("StateNo = {}", state.body)];
            triggers.extend(frames(state, branch, true));
            // The state lasts into the tick on which the arena's fighter is free again.
            let last = state.last_played();
            let goes_round = state.looping().is_some_and(|it| it.last == last && branch.covers(it.first));
            if is_branch_only && branch.covers(last) && !goes_round {
                triggers.push(format!("!({})", state.after(last)));
            }
            triggers.extend(due);
            windows.push(Window { from: state.id, branch, triggers });
        }
    }
    windows
}

/// The branches that the player can take into this move.
pub fn into_move<'a>(plan: &Plan<'a>, into: &State) -> Vec<Window<'a>> {
    windows(plan, |branch| branch.offers(into.id, into.playing), into.playing.branch_only)
}

pub fn into_jump<'a>(plan: &Plan<'a>) -> Vec<Window<'a>> {
    windows(plan, |branch| branch.to == Destination::Jump, false)
}

/// Whether it asks about its own move's hits.
pub fn minds_contact(branch: &Branch) -> bool {
    matches!(branch.when, Moment::Contact | Moment::Hit | Moment::Blocked | Moment::Missed)
}
