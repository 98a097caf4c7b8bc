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
/// A pose is taken for a blow if that is likelier than this.
const BLOW: f32 = 0.4;
/// A fighter that is lower than the first, in standing heights, or likelier than the second to be toppling, is off its feet.
const ON_ITS_FEET: [f32; 2] = [0.75, 0.5];
const LONGEST_FLINCH: usize = 2;
/// The poses of a stand are no farther from its middlemost one than this many times the usual distance, and this much more.
const SWAY: [f32; 2] = [1.6, 0.06];

const TOPPLING: &[Label] = &[Label::Falling, Label::Tumble];
const LOW: &[Label] = &[Label::Lying, Label::Stooped, Label::Crouch];
const UPRIGHT: &[Label] = &[Label::Stand, Label::Struck, Label::Ready, Label::Gesture, Label::Guard, Label::Walk];

/// The poses of `run` that its role needs. A fall may also take in neighbours that are `free`.
pub fn trimmed(Run { poses: run, act }: &Run, free: Range<usize>, poses: &[Seen]) -> Range<usize> {
    match act {
        Act::Crouch => one_descent(run.clone(), poses),
        Act::Stand => steady(run.clone(), poses),
        Act::Walk | Act::Jump | Act::Struck => without_blows(run.clone(), poses),
        Act::Knockdown => one_fall(run.clone(), free, poses),
        _ => run.clone(),
    }
}

fn chance_of(labels: &[Label], pose: &Seen) -> f32 {
    labels.iter().map(|&label| pose.chance(label)).sum()
}

/// The part of `run` before its first blow, if it begins with none.
fn without_blows(run: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let blow = run.clone().find(|&at| poses[at].blow() > BLOW);
    run.start..blow.filter(|&at| at > run.start).unwrap_or(run.end)
}

/// The part of `run` that only sways, without the greeting before it.
fn steady(run: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let apart = |one: usize, other: usize| poses[one].grid.distance(&poses[other].grid);
    let spread = |at: usize| run.clone().map(|other| apart(at, other)).sum::<f32>() / run.len() as f32;
    let Some(middle) = run.clone().min_by(|&a, &b| spread(a).total_cmp(&spread(b))) else { return run };
    let farthest = spread(middle) * SWAY[0] + SWAY[1];
    let strays = |&at: &usize| apart(at, middle) > farthest;
    (run.start..middle).rfind(strays).map_or(run.start, |at| at + 1)..(middle..run.end).find(strays).unwrap_or(run.end)
}

/// The last poses in which the fighter is on its feet before the fall in `run`. They may be neighbours that are `free`.
pub fn flinch_into(run: Range<usize>, free: Range<usize>, poses: &[Seen]) -> Option<Range<usize>> {
    let is_up = |&at: &usize| {
        let pose = &poses[at];
        pose.height > ON_ITS_FEET[0] && chance_of(TOPPLING, pose) < ON_ITS_FEET[1] && pose.blow() < BLOW && pose.body > 0.5
    };
    let end = run.clone().find(|at| !is_up(at))?;
    let end = (free.start..end).rev().take(LATE_LANDING).find(is_up)? + 1;
    Some((free.start..end).rev().take(LONGEST_FLINCH).take_while(is_up).last()?..end)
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
