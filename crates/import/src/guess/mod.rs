//! What each clip is for, and which way the art looks.

mod named;
mod unnamed;

use vscc_core::Role;
use vscc_core::step::Facing;

use crate::names::Meaning;
use crate::read::Clip;
use crate::{Animation, Pose, Use};

pub const AS_TOLD: &str = "as you said";
/// Attacks must reach farther to the left than to the right by this share of the height, on the whole.
const CLEARLY_LEFT: f32 = 0.06;

pub struct Guess {
    pub animations: Vec<Animation>,
    pub faces: Facing,
    pub facing_reason: &'static str,
}

pub fn guess(clips: &[Clip], told: Option<Facing>) -> Guess {
    let (nameless, others): (Vec<&Clip>, Vec<&Clip>) =
        clips.iter().partition(|clip| clip.name.meaning().is_none() && !clip.name.is_of_a_prop());
    let is_named = others.iter().any(|clip| clip.name.meaning().is_some_and(|meaning| meaning != Meaning::Pastime));
    let decide = |seen: (Facing, &'static str)| told.map_or(seen, |faces| (faces, AS_TOLD));
    if is_named || nameless.is_empty() {
        let (animations, named_side) = named::sort_out(clips);
        let attacks = animations.iter().filter(|animation| animation.purpose.is_attack());
        let seen = || by_reach(standing_pose(&animations), attacks.map(|attack| attack.poses().collect()));
        let (faces, facing_reason) = decide(named_side.map_or_else(seen, |side| (side, "by its names")));
        return Guess { animations, faces, facing_reason };
    }
    let standing = nameless.first().and_then(|clip| clip.poses().next());
    let rows = unnamed::rows(&nameless);
    let (faces, facing_reason) =
        decide(by_reach(standing, rows.iter().map(|row| unnamed::could_strike(row, standing))));
    let mut animations = unnamed::sort_out(&rows, faces);
    animations.extend(others.iter().map(|clip| named::prop(clip)));
    Guess { animations, faces, facing_reason }
}

pub fn standing_pose(animations: &[Animation]) -> Option<&Pose> {
    let with = |purpose| animations.iter().find(|animation| animation.purpose == purpose);
    let is_body = |animation: &&Animation| !matches!(animation.purpose, Use::Projectile | Use::Portrait | Use::LeftOut);
    let at_rest = with(Use::Role(Role::Stand)).or_else(|| with(Use::Role(Role::Walk)));
    let others =
        || animations.iter().find(|animation| animation.purpose.is_attack()).or(animations.iter().find(is_body));
    at_rest.or_else(others)?.poses().next()
}

/// How far a pose sticks out to the left and to the right of the standing one, in heights of that.
fn reaches(pose: &Pose, standing: &Pose) -> (f32, f32) {
    let shift =
        if pose.is_aligned_with(standing) { (pose.torso - standing.torso) / 3 } else { pose.torso - standing.torso };
    let (figure, rest, height) = (pose.figure(), standing.figure(), standing.height().max(1) as f32);
    ((rest.left - figure.left + shift) as f32 / height, (figure.right - shift - rest.right) as f32 / height)
}

fn by_reach<'a>(standing: Option<&Pose>, attacks: impl Iterator<Item = Vec<&'a Pose>>) -> (Facing, &'static str) {
    let lean = |poses: Vec<&Pose>| {
        let standing = standing?;
        let reaches = poses.iter().map(|pose| reaches(pose, standing));
        let (left, right) = reaches.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        // Squared, so that one long blow outweighs many small sways.
        Some(left.max(0.0).powi(2) - right.max(0.0).powi(2))
    };
    match attacks.filter_map(lean).sum::<f32>() {
        lean if lean > CLEARLY_LEFT => (Facing::Left, "as its blows reach to the left"),
        lean if lean < -CLEARLY_LEFT => (Facing::Right, "as its blows reach to the right"),
        _ => (Facing::Right, "as most art does"),
    }
}
