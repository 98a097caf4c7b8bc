//! Which way the art looks: as the recogniser sees its poses, and as its blows go.

use vscc_core::step::Facing;
use vscc_media::Sprite;

use crate::Pose;
use crate::pose::column_counts;

/// Most art faces right, so the evidence must add up to this before it is flipped. Each clue gives at most 1.
const CLEAR_ENOUGH: f32 = 0.25;
/// The `moments` at which an attack counts as full evidence, and the log-odds at which the poses do.
const FULL_BLOW: f32 = 0.01;
const FULL_ODDS: f32 = 1.5;
/// With no names, one pose that sticks out may be a fighter reeling. It takes this many to turn the art.
const TELLING_POSES: f32 = 6.0;
/// Evidence from blows that is weaker than this is none at all, if they have no names and if they have.
const NO_BLOW: [f32; 2] = [0.12, 0.02];

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub faces: Facing,
    pub reason: &'static str,
    pub is_sure: bool,
}

impl Verdict {
    pub const USUAL: Self = Self { faces: Facing::Right, reason: "as most art does", is_sure: false };

    pub const fn sure(faces: Facing, reason: &'static str) -> Self {
        Self { faces, reason, is_sure: true }
    }
}

/// How much sticks out past the standing pose, and how far, to the left and to the right. `anchor` shows where the
/// body is on this canvas.
fn moments(pose: &Pose, anchor: &Pose, standing: &Pose) -> (f32, f32) {
    // The same half-width on both sides, so that a pose that has only turned round does not count as an attack.
    let rest = standing.figure();
    let half = (standing.torso - rest.left).max(rest.right - standing.torso);
    let middle = anchor.torso + pose.drift_from(anchor);
    let scale = standing.mass as f32 * standing.height() as f32;
    (pose.figure().left..).zip(column_counts(&pose.firm)).fold((0.0, 0.0), |(left, right), (x, count)| {
        let moment = |beyond: i32| count as f32 * beyond.max(0) as f32 / scale;
        (left + moment(middle - half - x), right + moment(x - middle - half))
    })
}

/// With `are_named`, `attacks` are known to be attacks, and so count for more than the look of `poses`.
pub fn by_shapes(standing: &Pose, poses: &[&Sprite], attacks: &[Vec<&Pose>], are_named: bool) -> Verdict {
    let farthest = |poses: &Vec<&Pose>| {
        let anchor = poses.last().filter(|last| !last.is_aligned_with(standing)).unwrap_or(&standing);
        poses.iter().map(|pose| moments(pose, anchor, standing)).fold((0f32, 0f32), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    };
    let reaches: Vec<(f32, f32)> = attacks.iter().map(farthest).collect();
    let (left, right) = reaches.iter().fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    let strikes = reaches.iter().filter(|(left, right)| left.max(*right) > FULL_BLOW / 4.0).count();
    let trust = if are_named || right > left { 1.0 } else { (strikes as f32 / TELLING_POSES).min(1.0) };
    let blows = trust * (right - left) / (right + left).max(FULL_BLOW);
    let looks = (-vscc_recognise::leftwardness(&standing.firm, poses) / FULL_ODDS).clamp(-1.0, 1.0)
        * if are_named { 0.5 } else { 1.0 };
    // With no blow to bear it out, the look of the poses alone is not enough to turn the art.
    let looks = if blows > -NO_BLOW[usize::from(are_named)] { looks.max(-CLEAR_ENOUGH / 2.0) } else { looks };
    // Nor is a shape that may be no blow at all, such as a cape.
    let blows = if looks > CLEAR_ENOUGH / 2.0 && !are_named { blows.max(-CLEAR_ENOUGH) } else { blows };
    let reason = if blows.abs() >= looks.abs() { "as its blows go that way" } else { "by the look of its poses" };
    // Art with no names is turned wrongly about as often as rightly, unless its blows leave no doubt.
    let least = 2.0 * CLEAR_ENOUGH;
    let is_sure = blows + looks >= least || (blows + looks <= -least && (are_named || blows <= -least));
    match blows + looks {
        sum if sum <= -CLEAR_ENOUGH => Verdict { faces: Facing::Left, reason, is_sure },
        sum if sum >= CLEAR_ENOUGH => Verdict { faces: Facing::Right, reason, is_sure },
        _ => Verdict::USUAL,
    }
}
