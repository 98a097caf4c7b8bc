//! Sheets show poses that are much alike together, of which a move needs only some: one fall among the bounces and
//! recoveries, one way down among the turns and ducks, and a jump without the kick that follows it.

use std::ops::Range;

use crate::{Act, Label, Run, Seen};

/// The most poses before the landing, from it on, and between a run and a landing that belongs to it.
const LONGEST_FALL: usize = 7;
const LONGEST_REST: usize = 3;
const LATE_LANDING: usize = 3;

/// Heights that differ by less than this, in standing heights, are the same.
const LEVEL: f32 = 0.04;

const TOPPLING: &[Label] = &[Label::Falling, Label::Tumble];
const LOW: &[Label] = &[Label::Lying, Label::Stooped, Label::Crouch];
const UPRIGHT: &[Label] = &[Label::Stand, Label::Struck, Label::Ready, Label::Gesture, Label::Guard, Label::Walk];
const STRIKING: &[Label] = &[Label::Strike, Label::LowStrike, Label::AirStrike];

/// The poses of `run` that its role needs. A fall may also take in neighbours that are `free`.
pub fn trimmed(Run { poses: run, act }: &Run, free: Range<usize>, poses: &[Seen]) -> Range<usize> {
    match act {
        Act::Crouch => one_descent(run.clone(), poses),
        Act::Jump => without_blows(run.clone(), poses),
        Act::Knockdown => one_fall(run.clone(), free, poses),
        _ => run.clone(),
    }
}

fn chance_of(labels: &[Label], pose: &Seen) -> f32 {
    labels.iter().map(|&label| pose.chance(label)).sum()
}

/// The part of `run` before its first blow, if it begins with none.
fn without_blows(run: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let blow = run.clone().find(|&at| chance_of(STRIKING, &poses[at]) > 0.4);
    run.start..blow.filter(|&at| at > run.start).unwrap_or(run.end)
}

/// The fall in `run`, which ends flat on the ground.
fn one_fall(run: Range<usize>, free: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let chance = |at: usize, labels| chance_of(labels, &poses[at]);
    let has_landed = |&at: &usize| chance(at, &[Label::Lying]) > 0.2;
    let end = (run.end - 1..free.end.min(run.end + LATE_LANDING)).find(has_landed).map_or(run.end, |at| at + 1);
    let flatness = |at: usize| chance(at, &[Label::Lying]) - poses[at].height;
    let flattest = (run.start..end).map(flatness).fold(f32::MIN, f32::max);
    let is_flat = |&at: &usize| flatness(at) > flattest - 0.1;
    let landing = (run.start..end).find(is_flat).unwrap_or(run.start);
    let rest = (landing..end).take(LONGEST_REST).take_while(is_flat).count().max(1);

    let start = (free.start..run.start).rev().take_while(|&at| chance(at, TOPPLING) > 0.45).last().unwrap_or(run.start);
    // A recovery before the fall is another move, and so are all its flinches but the last.
    let recovers = |&at: &usize| chance(at, LOW) > 0.4 && (at + 1..landing).any(|later| chance(later, UPRIGHT) > 0.6);
    let start = (start..landing).rfind(recovers).map_or(start, |at| at + 1);
    let flinches = (start..landing).take_while(|&at| chance(at, &[Label::Struck]) > 0.3).count();
    (start + flinches.saturating_sub(1)).max(landing.saturating_sub(LONGEST_FALL))..landing + rest
}

/// The last way down to the crouch in `run`.
fn one_descent(run: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let depth = |at: usize| poses[at].chance(Label::Crouch) * LEVEL * 4.0 - poses[at].height;
    let deepest = run.clone().map(depth).fold(f32::MIN, f32::max);
    let last = run.clone().rfind(|&at| depth(at) > deepest - LEVEL * 2.0).unwrap_or(run.start);
    let leads_down =
        |&at: &usize| poses[at].height > poses[at + 1].height + LEVEL && poses[at].chance(Label::Crouch) > 0.2;
    (run.start..last).rev().take_while(leads_down).last().unwrap_or(last)..last + 1
}
