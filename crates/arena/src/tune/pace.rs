//! Changes to how a fighter plays: its recovery, stun, push-back and walk.

use vscc_core::timing::FrameData;
use vscc_core::tuning::Tuning;
use vscc_core::{Character, Move, MoveId, Role};

use super::fit::is_pinned;

/// A lead up to this size is left to damage and life.
const TOLERATED: f64 = 0.25;
/// The per cent by which a whole unit of lead beyond that changes the recovery and the walk.
const RECOVERY_GAIN: f64 = 50.0;
const WALK_GAIN: f64 = 30.0;
/// The most that all tuning together changes them, down and up, in per cent.
const RECOVERY_LIMITS: [f64; 2] = [-40.0, 60.0];
const WALK_LIMITS: [f64; 2] = [-25.0, 25.0];
const PUSH_LIMITS: [f64; 2] = [0.0, 50.0];
/// Added to the push-back of a move that is part of an endless combo, in per cent.
const ESCAPE_PUSH: f64 = 25.0;
/// A change of recovery leaves the advantage on hit within these, or as far outside them as it was.
const USUAL_ADVANTAGE: [i32; 2] = [-2, 2];
/// A fighter that is far ahead keeps no more advantage on hit than this.
const MOST_ADVANTAGE: i32 = 4;

/// The fighter made slower and riskier if `lead` is far above zero, or quicker and safer if it is far below, and with
/// the victim of each of the `endless` combos let go.
pub fn changed(character: &Character, lead: f64, endless: &[Vec<MoveId>]) -> Character {
    let excess = lead - lead.clamp(-TOLERATED, TOLERATED);
    let mut paced = character.clone();
    for (id, found) in character.moves.iter().filter(|(_, found)| !is_pinned(found)) {
        let change = match found.role() {
            Some(Role::Walk | Role::Back) if found.frames.iter().any(|frame| frame.speed_change.x.0 != 0) => {
                let so_far = found.tuning.unwrap_or_default().speed;
                Tuning { speed: within(-excess * WALK_GAIN, so_far, WALK_LIMITS), ..Tuning::default() }
            }
            None if !found.is_follow_up() => {
                let partners = endless.iter().filter(|moves| moves.contains(&id)).flatten();
                let quickest = partners.map(|&partner| FrameData::of(character, partner).startup).min();
                of_attack(found, FrameData::of(character, id), excess, quickest)
            }
            _ => continue,
        };
        if change != Tuning::default()
            && let Some(found) = paced.moves.get_mut(id)
        {
            found.tune(change, found.damage);
        }
    }
    paced
}

/// As much of `wanted` as keeps the sum of all changes within the limits.
fn within(wanted: f64, so_far: i16, [least, most]: [f64; 2]) -> i16 {
    let so_far = f64::from(so_far);
    wanted.round().clamp((least - so_far).min(0.0), (most - so_far).max(0.0)) as i16
}

/// `looping_startup` is that of the quickest move with which it makes an endless combo.
fn of_attack(found: &Move, timing: FrameData, excess: f64, looping_startup: Option<u32>) -> Tuning {
    let so_far = found.tuning.unwrap_or_default();
    let ticks: f64 = found.frames[found.recovery_frames()].iter().map(|frame| f64::from(frame.ticks.0)).sum();
    let per_cent = (ticks - f64::from(so_far.recovery)).max(0.0) / 100.0;
    let limits = RECOVERY_LIMITS.map(|limit| limit * per_cent);
    let recovery = within(excess * RECOVERY_GAIN * per_cent, so_far.recovery, limits);
    let Some(on_hit) = timing.on_hit.filter(|_| found.hit_runs().next().is_some()) else {
        return Tuning { recovery, ..Tuning::default() };
    };
    let most = if excess > 0.0 { MOST_ADVANTAGE } else { on_hit.max(USUAL_ADVANTAGE[1]) };
    let most = looping_startup.map_or(most, |startup| most.min(startup as i32 - 1));
    let retimed = on_hit - i32::from(recovery);
    let stun = retimed.max(on_hit.min(USUAL_ADVANTAGE[0])).min(most) - retimed;
    let push = looping_startup.map_or(0, |_| within(ESCAPE_PUSH, so_far.push, PUSH_LIMITS));
    Tuning { recovery, stun: stun.clamp(i16::MIN.into(), i16::MAX.into()) as i16, push, ..Tuning::default() }
}
