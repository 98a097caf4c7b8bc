//! Animations that were drawn or saved at another size than the rest.

use vscc_core::{Environment, Role};

use crate::boxes::ColourHistogram;
use crate::{Animation, Pose, Use};

/// Ends the reason of an animation that was resized.
pub const RESIZED: &str = "to match the size of the stand";
/// An animation is at another size if all its poses are this many times as tall as the stand, or as short.
const OTHER_SIZE: f32 = 1.5;
/// The least fraction of the standing pose's colours that shows a pose to be the same fighter.
const SAME_COLOURS: f32 = 0.45;

/// How many times the size of the stand it is, if both its height and its area say that it has another size.
fn size_of(animation: &Animation, standing: &Pose) -> Option<f32> {
    let height = |pose: &Pose| pose.height() as f32 / standing.height() as f32;
    let side = |pose: &Pose| (pose.mass as f32 / standing.mass as f32).sqrt();
    // Effects only add to a pose, so the lightest is the plainest.
    let plainest = animation.poses().min_by_key(|pose| pose.mass)?;
    let is_upright = matches!(animation.purpose, Use::Role(Role::Walk | Role::Back) | Use::Attack(Environment::STAND));
    let is_larger = animation.poses().all(|pose| height(pose).min(side(pose)) > OTHER_SIZE);
    let is_smaller = is_upright && animation.poses().all(|pose| height(pose).max(side(pose)) < 1.0 / OTHER_SIZE);
    let size = (height(plainest) + side(plainest)) / 2.0;
    let is_fighter = || {
        let (own, theirs) = (ColourHistogram::of(&standing.firm), ColourHistogram::of(&plainest.firm));
        own.shares_with(&theirs) > SAME_COLOURS
    };
    let whole = if size > 1.0 { size.round() } else { 1.0 / (1.0 / size).round() };
    ((is_larger || is_smaller) && is_fighter()).then_some(if (size / whole - 1.0).abs() < 0.08 { whole } else { size })
}

pub fn match_to(standing: &Pose, animations: &mut [Animation]) {
    for animation in animations.iter_mut().filter(|it| it.purpose.is_attack() || matches!(it.purpose, Use::Role(_))) {
        let is_marked = animation.frames.iter().any(|frame| frame.marks != Default::default());
        if let Some(size) = size_of(animation, standing).filter(|_| !is_marked) {
            let drawn = animation.frames.iter_mut().filter(|frame| !frame.pose.is_blank());
            drawn.for_each(|frame| frame.pose = frame.pose.resized(1.0 / size));
            animation.reason += &format!(", and at {:.0}% {RESIZED}", 100.0 / size);
        }
    }
}
