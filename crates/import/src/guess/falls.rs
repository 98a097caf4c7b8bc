//! Being hit, falling and getting up. Artists name these loosely and often draw them as one strip, so the poses decide.

use vscc_core::Role;

use crate::{Animation, Pose, Use};

fn with(animations: &[Animation], role: Role) -> Option<usize> {
    animations.iter().position(|animation| animation.purpose == Use::Role(role))
}

/// Makes knockdowns of the falls that end on the ground, and of such hits if there is a milder one. A knockdown
/// in which the fighter stays upright is only a hit.
pub fn find_knockdowns(animations: &mut [Animation], standing: &Pose) {
    let purpose = if with(animations, Role::Struck).is_some() { Use::Spare } else { Use::Role(Role::Struck) };
    let lowest = |it: &Animation| it.poses().map(Pose::height).min().unwrap_or(0);
    let dying = with(animations, Role::Die).map(|at| lowest(&animations[at]));
    let only_reels =
        |it: &Animation| lowest(it) * 10 > standing.height() * 7 && dying.is_some_and(|low| low * 4 < lowest(it) * 3);
    let stays_up = |it: &Animation| it.stays_upright(standing) || only_reels(it);
    for animation in animations.iter_mut().filter(|it| it.purpose == Use::Role(Role::Knockdown) && stays_up(it)) {
        animation.reassign(purpose, "the fighter stays upright in it");
    }
    let flinches = animations.iter().any(|it| it.purpose == Use::Role(Role::Struck) && !it.ends_lying(standing));
    for animation in animations {
        let goes_down = match animation.purpose {
            Use::Role(Role::Struck) => flinches && animation.ends_lying(standing),
            Use::Role(Role::Fall) => animation.poses().any(|pose| pose.is_lying(standing)),
            _ => false,
        };
        if goes_down {
            animation.reassign(Use::Role(Role::Knockdown), "the fighter lies down in it");
        }
    }
}

/// The last frame that is about as low as any, if the fighter rises again after it.
fn low_point(animation: &Animation, standing: &Pose) -> Option<usize> {
    let lowest = animation.poses().map(Pose::height).min().filter(|&height| height * 4 < standing.height() * 3)?;
    let is_lowest = |pose: &Pose| !pose.is_blank() && pose.height() * 4 <= lowest * 5;
    let at = animation.frames.iter().rposition(|frame| is_lowest(&frame.pose))?;
    let rises = animation
        .poses()
        .next_back()
        .is_some_and(|last| last.height() * 3 >= standing.height() * 2 && last.height() * 4 > lowest * 5);
    (rises && at > 0 && at + 1 < animation.frames.len()).then_some(at)
}

/// Part of `whole`, for a role if that is free.
fn part(animations: &[Animation], whole: usize, frames: std::ops::Range<usize>, role: Role) -> Option<Animation> {
    let whole = &animations[whole];
    let made = || {
        let (frames, reason) = (whole.frames[frames].to_vec(), format!("it is part of {}", whole.name));
        Animation { confidence: whole.confidence, ..Animation::new(role.title(), frames, Use::Role(role), reason) }
    };
    with(animations, role).is_none().then(made)
}

/// Gives each role its own part of an animation that has several.
pub fn split(animations: &mut Vec<Animation>, standing: &Pose) {
    if let Some(at) = with(animations, Role::Struck) {
        let frames = &animations[at].frames;
        if let Some(lying) = frames.iter().position(|frame| frame.pose.is_lying(standing)).filter(|&lying| lying > 0) {
            animations.extend(part(animations, at, 0..frames.len(), Role::Knockdown));
            animations[at].frames.truncate(lying.div_ceil(2));
            animations[at].reason += ", up to where it falls over";
        }
    }
    let turning = |animations: &[Animation], role| {
        let at = with(animations, role)?;
        Some((at, low_point(&animations[at], standing)?))
    };
    let starts_upright = |it: &Animation| it.poses().next().is_some_and(|first| !first.is_lying(standing));
    if let Some((at, low)) =
        turning(animations, Role::GetUp).filter(|&(at, low)| low > 1 && starts_upright(&animations[at]))
    {
        animations.extend(part(animations, at, 0..low + 1, Role::Knockdown));
        animations[at].frames.drain(..low);
        animations[at].reason += ", from where it lies";
    }
    if let Some((at, low)) = turning(animations, Role::Knockdown) {
        animations.extend(part(animations, at, low + 1..animations[at].frames.len(), Role::GetUp));
        animations[at].frames.truncate(low + 1);
        animations[at].reason += ", up to where it rises";
    }
}
