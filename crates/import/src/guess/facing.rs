//! Which way the art looks: as the recogniser sees its poses, and as its blows go.

use vscc_core::step::Facing;
use vscc_media::Sprite;

use super::shapes::is_smeared;
use crate::pose::column_counts;
use crate::{Animation, ArtFrame, Pose, Use};

/// Most art faces right, so it is turned only if the log-odds that it faces left are over this.
const CLEAR_ENOUGH: f32 = 2.0;
/// Within this of those log-odds, the user is asked to check.
const DOUBTFUL: f32 = 3.0;
/// The `moments` at which attacks count in full, and the log-odds that they then add: if they are named as attacks, and if
/// they are only poses that stick out.
const FULL_BLOW: f32 = 0.01;
const FOR_NAMED_BLOWS: f32 = 3.0;
const FOR_LIKELY_BLOWS: f32 = 2.0;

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

/// Of poses with no name, any that is upright may be a blow, and so may the fighter within a great smear.
fn may_be_a_blow(pose: &Pose, standing: &Pose) -> bool {
    let is_upright =
        (75..130).contains(&(pose.height() * 100 / standing.height().max(1))) && pose.mass / 2 < standing.mass;
    is_upright || (pose.is_aligned_with(standing) && is_smeared(pose, standing))
}

pub fn by_shapes(standing: &Pose, named: &[Animation], nameless: &[&ArtFrame]) -> Verdict {
    let nameless = nameless.iter().map(|frame| &frame.pose);
    let attacks = named.iter().filter(|animation| animation.purpose.is_attack());
    let mut attacks: Vec<Vec<&Pose>> = attacks.map(|attack| attack.poses().collect()).collect();
    let weight = if attacks.is_empty() { FOR_LIKELY_BLOWS } else { FOR_NAMED_BLOWS };
    attacks.extend(nameless.clone().filter(|pose| may_be_a_blow(pose, standing)).map(|pose| vec![pose]));
    let bodies = named.iter().filter(|it| it.purpose.is_attack() || matches!(it.purpose, Use::Role(_)));
    let poses: Vec<&Sprite> = bodies.flat_map(Animation::poses).chain(nameless).map(|pose| &*pose.firm).collect();
    let farthest = |poses: &Vec<&Pose>| {
        let anchor = poses.last().filter(|last| !last.is_aligned_with(standing)).unwrap_or(&standing);
        poses.iter().map(|pose| moments(pose, anchor, standing)).fold((0f32, 0f32), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    };
    let (left, right) = attacks.iter().map(farthest).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    let blows = weight * (left - right) / (left + right).max(FULL_BLOW);
    let looks = vscc_recognise::leftwardness(&standing.firm, &poses);
    let reason = if blows.abs() >= looks.abs() { "as its blows go that way" } else { "by the look of its poses" };
    let is_sure = (blows + looks - CLEAR_ENOUGH).abs() > DOUBTFUL;
    match blows + looks {
        odds if odds > CLEAR_ENOUGH => Verdict { faces: Facing::Left, reason, is_sure },
        _ if is_sure => Verdict::sure(Facing::Right, reason),
        _ => Verdict::USUAL,
    }
}
