//! Which way the art looks: blows go forward, and a runner leans into the run.

use vscc_core::step::Facing;

use crate::Pose;
use crate::pose::column_counts;

/// Most art faces right, so the evidence must add up to this before it is flipped. Each clue gives at most 1.
const CLEAR_ENOUGH: f32 = 0.3;
/// The `moments` at which an attack counts as full evidence.
const FULL_BLOW: f32 = 0.01;
/// The `lean` that counts as full evidence, and the weight of that evidence beside the attacks'.
const FULL_LEAN: f32 = 0.15;
const WEIGHT_OF_LEAN: f32 = 0.8;

/// The number of visible pixels in each column of some rows, with the column's place on the canvas.
fn columns(pose: &Pose, rows: usize) -> impl Iterator<Item = (i32, f32)> {
    (pose.figure().left..).zip(column_counts(&pose.firm, rows).into_iter().map(|count| count as f32))
}

/// How much sticks out past the standing pose, and how far, to the left and to the right.
fn moments(pose: &Pose, standing: &Pose) -> (f32, f32) {
    // The same half-width on both sides, so that a pose that has only turned round does not count as an attack.
    let rest = standing.figure();
    let half = (standing.torso - rest.left).max(rest.right - standing.torso);
    let middle = standing.torso + pose.drift_from(standing);
    let scale = standing.mass as f32 * standing.height() as f32;
    columns(pose, usize::MAX).fold((0.0, 0.0), |(left, right), (x, count)| {
        let moment = |beyond: i32| count * beyond.max(0) as f32 / scale;
        (left + moment(middle - half - x), right + moment(x - middle - half))
    })
}

/// How far the head is to the right of the torso, in heights.
fn lean(pose: &Pose) -> f32 {
    let head = columns(pose, pose.height() as usize / 5 + 1);
    let (sum, count) = head.fold((0.0, 0.0), |(sum, all), (x, count)| (sum + x as f32 * count, all + count));
    (sum / count.max(1.0) - pose.torso as f32) / pose.height().max(1) as f32
}

/// `doubt` multiplies how much must stick out, for poses that are not known to be attacks.
pub fn by_shapes(
    standing: Option<&Pose>,
    attacks: &[Vec<&Pose>],
    doubt: f32,
    walk: &[&Pose],
) -> (Facing, &'static str) {
    const USUAL: (Facing, &str) = (Facing::Right, "as most art does");
    let Some(standing) = standing else { return USUAL };
    let farthest = |poses: &Vec<&Pose>| {
        poses.iter().map(|pose| moments(pose, standing)).fold((0f32, 0f32), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    };
    let (left, right) = attacks.iter().map(farthest).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    let blows = (right - left) / (right + left).max(FULL_BLOW * doubt);
    let leaning = walk.iter().map(|pose| lean(pose) - lean(standing)).sum::<f32>() / walk.len().max(1) as f32;
    let leaning = (leaning / FULL_LEAN).clamp(-1.0, 1.0) * WEIGHT_OF_LEAN;
    let reason = if blows.abs() >= leaning.abs() { "as its blows go that way" } else { "as it leans that way to walk" };
    match blows + leaning {
        sum if sum <= -CLEAR_ENOUGH => (Facing::Left, reason),
        sum if sum >= CLEAR_ENOUGH => (Facing::Right, reason),
        _ => USUAL,
    }
}
