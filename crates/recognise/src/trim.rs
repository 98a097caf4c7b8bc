//! Sheets show poses that are much alike together, of which a move needs only some: one fall among the bounces and
//! recoveries, one way down among the turns and ducks, a jump without the kick that follows it, and one blow of several.

use std::ops::Range;

use crate::roles::Labels;
use crate::{Act, Label, Run, Seen};

/// The most poses before the landing, from it on, and between a run and a landing that belongs to it.
const LONGEST_FALL: usize = 7;
const LONGEST_REST: usize = 3;
const LATE_LANDING: usize = 3;

/// Heights that differ by less than this, in standing heights, are the same.
const LEVEL: f32 = 0.04;
/// A pose is taken for a blow if that is likelier than this.
const BLOW: f32 = 0.34;
/// A fighter that is lower than this, in standing heights, is off its feet. It begins to reel at most this many poses before.
const ON_ITS_FEET: f32 = 0.71;
const LONGEST_TOPPLE: usize = 4;
/// Before a fall, these count as reeling. A pose belongs with the one that does so most if it has this share of that.
const REELING: Labels = &[(Label::Struck, 1.0), (Label::Guard, 0.3), (Label::Stooped, 0.2), (Label::Falling, 0.05)];
const NEARLY: f32 = 0.65;
/// A pose that is surely a crouch counts as lower by this, and one that is surely a blow as higher.
const FOR_CROUCHING: f32 = 0.27;

const TOPPLING: &[Label] = &[Label::Falling, Label::Tumble];
const LOW: &[Label] = &[Label::Lying, Label::Stooped, Label::Crouch];
const UPRIGHT: &[Label] = &[Label::Stand, Label::Struck, Label::Ready, Label::Gesture, Label::Guard, Label::Walk];

/// The poses of `run` that its role needs. A fall may also take in neighbours that are `free`.
pub fn trimmed(Run { poses: run, act }: &Run, free: Range<usize>, poses: &[Seen]) -> Range<usize> {
    match act {
        Act::Crouch => one_descent(run.clone(), poses),
        Act::Walk | Act::Jump | Act::Struck => without_blows(run.clone(), poses),
        Act::Knockdown => one_fall(run.clone(), free, poses),
        _ => run.clone(),
    }
}

/// The part of `run` before its first blow, if it begins with none.
fn without_blows(run: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let blow = run.clone().find(|&at| poses[at].blow() > BLOW);
    run.start..blow.filter(|&at| at > run.start).unwrap_or(run.end)
}

/// Each of the attacks in `run`, as a punch and a kick may be side by side. One begins where the limb is drawn in most.
pub fn blow_by_blow(run: Range<usize>, poses: &[Seen]) -> Vec<Range<usize>> {
    let blows = Vec::from_iter(run.clone().skip(1).filter(|&at| poses[at].blow() > 1.0 - BLOW));
    let between = |pair: &[usize]| {
        let rests = (pair[0] + 1..pair[1]).filter(|&at| poses[at].blow() < BLOW && poses[at].body > 0.5);
        rests.min_by(|&a, &b| poses[a].reach.total_cmp(&poses[b].reach))
    };
    let cuts = Vec::from_iter([run.start].into_iter().chain(blows.windows(2).filter_map(between)).chain([run.end]));
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The poses in which the fighter reels, still on its feet, before the fall in `run`. They may be neighbours that are `free`.
pub fn flinch_into(run: Range<usize>, free: Range<usize>, poses: &[Seen]) -> Option<Range<usize>> {
    let reeling = |at: usize| poses[at].fit(REELING) * poses[at].body * f32::from(poses[at].height > ON_ITS_FEET);
    let landing = run.clone().find(|&at| poses[at].height < ON_ITS_FEET).unwrap_or(run.end);
    let before = free.start.max(landing.saturating_sub(LONGEST_TOPPLE))..landing;
    let worst = before.clone().filter(|&at| reeling(at) > 0.0).max_by(|&a, &b| reeling(a).total_cmp(&reeling(b)))?;
    let is_slight = |&at: &usize| reeling(at) <= reeling(worst) * NEARLY;
    let start = (before.start..worst).rfind(is_slight).map_or(before.start, |at| at + 1);
    Some(start..(worst..landing).find(is_slight).unwrap_or(landing))
}

/// The fall in `run`, which ends flat on the ground.
fn one_fall(run: Range<usize>, free: Range<usize>, poses: &[Seen]) -> Range<usize> {
    let chance = |at: usize, labels| poses[at].chance_of_any(labels);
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
    let depth = |at: usize| (poses[at].chance(Label::Crouch) - poses[at].blow()) * FOR_CROUCHING - poses[at].height;
    let deepest = run.clone().map(depth).fold(f32::MIN, f32::max);
    let last = run.clone().rfind(|&at| depth(at) > deepest - LEVEL * 2.0).unwrap_or(run.start);
    let leads_down =
        |&at: &usize| poses[at].height > poses[at + 1].height + LEVEL && poses[at].chance(Label::Crouch) > 0.2;
    (run.start..last).rev().take_while(leads_down).last().unwrap_or(last)..last + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Viewer;
    use crate::examples::Actor;

    /// Poses that surely have these labels and heights.
    fn seen(poses: &[(Label, f32)]) -> Vec<Seen> {
        let sprite = &Actor::new(1).perform(Act::Stand)[0].sprite;
        let standing = Viewer::new(sprite, false).look(&[sprite]).remove(0);
        let pose = |&(label, height): &(Label, f32)| Seen {
            chances: Label::ALL.map(|other| f32::from(other == label)),
            height,
            ..standing.clone()
        };
        poses.iter().map(pose).collect()
    }

    fn trim(act: Act, poses: &[(Label, f32)]) -> Range<usize> {
        trimmed(&Run { poses: 0..poses.len(), act }, 0..poses.len(), &seen(poses))
    }

    #[test]
    fn a_crouch_is_one_way_down_and_a_jump_has_no_kick() {
        use Label::*;
        assert_eq!(trim(Act::Crouch, &[(Turning, 0.6), (Crouch, 0.8), (Crouch, 0.6), (LowStrike, 0.5)]), 1..3);
        assert_eq!(trim(Act::Jump, &[(Jump, 1.1), (Jump, 0.8), (AirStrike, 0.8), (Jump, 1.0)]), 0..2);
    }

    #[test]
    fn the_poses_that_reel_before_a_fall_are_the_flinch() {
        use Label::*;
        let poses = seen(&[(Ready, 1.0), (Struck, 1.0), (Struck, 0.9), (Falling, 0.8), (Lying, 0.3), (Stooped, 0.6)]);
        assert_eq!(flinch_into(2..5, 0..6, &poses), Some(1..3));
        assert_eq!(flinch_into(4..5, 4..6, &poses), None);
    }

    #[test]
    fn a_punch_and_a_kick_side_by_side_are_two_attacks_but_a_held_blow_is_one() {
        use Label::*;
        let poses = seen(&[Ready, Strike, Ready, Strike, Strike, Ready].map(|label| (label, 1.0)));
        assert_eq!(blow_by_blow(0..6, &poses), [0..2, 2..6]);
    }
}
