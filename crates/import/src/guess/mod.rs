//! What each clip is for, and which way the art looks.

mod facing;
mod falls;
mod named;
mod series;
mod shapes;
mod shots;
mod sizes;

use vscc_core::step::Facing;
use vscc_core::{Percent, Role};
use vscc_recognise::{Standing, find_standing};

use crate::names::Meaning;
use crate::read::Clip;
use crate::{Animation, Pose, Use};
pub use facing::Verdict;
use series::Series;
pub use shots::is_shot_of;
pub use sizes::RESIZED;

pub const AS_TOLD: &str = "as you said";
/// Begins the name of an animation that neither its file nor a guess has named.
pub const POSES: &str = "Poses";
pub const UNLAUNCHED: &str = "no animation launches it";
const EVEN_CHANCE: Percent = Percent(50);

/// What the user has said, in place of a guess.
#[derive(Clone, Copy, Debug, Default)]
pub struct Told {
    pub faces: Option<Facing>,
    /// The `ArtFrame::place` of a standing pose.
    pub standing: Option<usize>,
}

pub fn guess(clips: &[Clip], told: Told) -> (Vec<Animation>, Verdict) {
    let is_named = clips.iter().any(|clip| clip.name.meaning().is_some_and(|meaning| meaning != Meaning::NonCombat));
    let (nameless, props): (Vec<&Clip>, Vec<&Clip>) =
        clips.iter().partition(|clip| clip.name.meaning().is_none() && !clip.name.is_of_a_prop());
    let named::Sorted { mut animations, unknown, faces } = match is_named || nameless.is_empty() {
        true => named::sort_out(clips),
        false => {
            let animations = props.into_iter().map(named::prop).collect();
            named::Sorted { animations, unknown: nameless.into_iter().cloned().collect(), faces: None }
        }
    };
    let series = Series::of(&unknown.iter().collect::<Vec<_>>(), !is_named);
    let sprites = series.sprites();
    let is_at_rest = |animation: &Animation| animation.purpose == Use::Role(Role::Stand);
    let told_standing = series.frames.iter().position(|frame| Some(frame.place) == told.standing);
    let found =
        || told_standing.map(|at| Standing { at, confidence: 1.0 }).or_else(|| find_standing(&sprites, &series.seams));
    let known = match (!animations.iter().any(is_at_rest)).then(found).flatten() {
        Some(found) => Some((&series.frames[found.at].pose, Some(found))),
        None => standing_pose(&animations).map(|pose| (pose, None)),
    };
    let stated =
        told.faces.map(|side| Verdict::sure(side, AS_TOLD)).or(faces.map(|side| Verdict::sure(side, "by its names")));
    let Some((standing, at)) = known else { return (animations, stated.unwrap_or(Verdict::USUAL)) };
    let verdict = stated.unwrap_or_else(|| facing::by_shapes(standing, &animations, &series.frames));
    let recognised = shapes::sort_out(&series, (standing, at), &animations, verdict.faces);
    let place = animations.iter().position(|it| matches!(it.purpose, Use::Spare | Use::LeftOut)).filter(|_| is_named);
    let place = place.unwrap_or(if is_named { animations.len() } else { 0 });
    let standing = standing.clone();
    animations.splice(place..place, recognised);
    if is_named {
        set_aside_long_shots(&mut animations);
        sizes::match_to(&standing, &mut animations);
    } else {
        falls::split(&mut animations, &standing);
    }
    (animations, verdict)
}

/// An artist who names the basic moves names them plainly, so a strange name is seldom one of them. It is better left
/// spare than wrongly played, unless the fighter cannot do without it.
fn set_aside_long_shots(animations: &mut [Animation]) {
    let is_armed = animations.iter().any(|it| it.purpose.is_attack() && !it.is_guessed());
    for animation in animations.iter_mut().filter(|it| it.is_guessed() && it.confidence < EVEN_CHANCE) {
        let is_needed = match animation.purpose {
            Use::Role(role) => matches!(role, Role::Stand | Role::Walk | Role::Knockdown),
            _ => !is_armed,
        };
        if !is_needed && !animation.name.starts_with(animation.purpose.title()) {
            animation.purpose = Use::Spare;
        }
    }
}

pub fn standing_pose(animations: &[Animation]) -> Option<&Pose> {
    let with = |purpose| animations.iter().find(|animation| animation.purpose == purpose);
    let is_body = |animation: &&Animation| !matches!(animation.purpose, Use::Projectile | Use::Portrait | Use::LeftOut);
    let at_rest = with(Use::Role(Role::Stand)).or_else(|| with(Use::Role(Role::Walk)));
    let others =
        || animations.iter().find(|animation| animation.purpose.is_attack()).or(animations.iter().find(is_body));
    at_rest.or_else(others)?.poses().next()
}
