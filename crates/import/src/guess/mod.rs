//! What each clip is for, and which way the art looks.

mod facing;
mod named;
mod unnamed;

use vscc_core::Role;
use vscc_core::step::Facing;

use crate::names::Meaning;
use crate::read::Clip;
use crate::{Animation, Pose, Use};

pub const AS_TOLD: &str = "as you said";
/// Begins the name of an animation that neither its file nor a guess has named.
pub const POSES: &str = "Poses";
pub const UNLAUNCHED: &str = "no animation launches it";

pub struct Guess {
    pub animations: Vec<Animation>,
    pub faces: Facing,
    pub facing_reason: &'static str,
}

pub fn guess(clips: &[Clip], told: Option<Facing>) -> Guess {
    let (nameless, others): (Vec<&Clip>, Vec<&Clip>) =
        clips.iter().partition(|clip| clip.name.meaning().is_none() && !clip.name.is_of_a_prop());
    let is_named = others.iter().any(|clip| clip.name.meaning().is_some_and(|meaning| meaning != Meaning::NonCombat));
    let decide = |seen: (Facing, &'static str)| told.map_or(seen, |faces| (faces, AS_TOLD));
    if is_named || nameless.is_empty() {
        let (animations, named_side) = named::sort_out(clips);
        let attacks = animations.iter().filter(|animation| animation.purpose.is_attack());
        let attacks: Vec<Vec<&Pose>> = attacks.map(|attack| attack.poses().collect()).collect();
        let walks = animations.iter().filter(|animation| animation.purpose == Use::Role(Role::Walk));
        let walk: Vec<&Pose> = walks.flat_map(Animation::poses).collect();
        let seen = || facing::by_shapes(standing_pose(&animations), &attacks, 1.0, &walk);
        let (faces, facing_reason) = decide(named_side.map_or_else(seen, |side| (side, "by its names")));
        return Guess { animations, faces, facing_reason };
    }
    let (rows, repeats) = unnamed::rows(&nameless);
    let standing = unnamed::first_pose(&rows);
    let upright: Vec<Vec<&Pose>> = rows.iter().map(|row| unnamed::could_strike(row, standing)).collect();
    let walk = upright.iter().skip(1).take(2).find(|row| row.len() >= 4).map_or(&[][..], Vec::as_slice);
    let (faces, facing_reason) = decide(facing::by_shapes(standing, &upright, 4.0, walk));
    let mut animations = unnamed::sort_out(&rows, faces);
    animations.extend(repeats);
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
