//! The moves that a fighter must have and the art lacks, made from the nearest that it has.

use vscc_core::{Character, Frame, Move, Rect, Role, Ticks};

use crate::flame::Flame;
use crate::pose::{Marks, is_low};
use crate::{Animation, ArtFrame, Pose, Use, guess};

pub const NO_PROJECTILE: &str = "the art has nothing to shoot, so it is drawn here";
pub const TOPPLING: &str = "Toppling";

pub fn flame(animations: &[Animation]) -> Option<Animation> {
    let is_armed = animations.iter().any(|animation| animation.purpose == Use::Projectile);
    let shooter = animations.iter().find(|animation| matches!(animation.purpose, Use::Shoot(_)) && !is_armed)?;
    let flickers = (1..).zip(Flame::for_height(guess::standing_pose(animations)?.height()).frames());
    let frame = |(number, sprite)| ArtFrame { item: format!("flicker {number}"), ..Pose::new(sprite, true).into() };
    let name = format!("{} Flame", shooter.name);
    Some(Animation::new(name, flickers.map(frame).collect(), Use::Projectile, NO_PROJECTILE))
}

/// Makes a knockdown for art that has no fall, so that the fighter is not knocked out standing up.
pub fn toppling(animations: &[Animation]) -> Option<Animation> {
    let with = |role| animations.iter().find(|animation| animation.purpose == Use::Role(role));
    let standing = guess::standing_pose(animations)?;
    // A loser who only hangs his head, or goes up in smoke, does not show a fall.
    let is_down = |pose: &Pose| {
        let rise = if pose.is_aligned_with(standing) { standing.figure().bottom - pose.figure().bottom } else { 0 };
        is_low(pose.height(), standing.height()) && pose.mass * 3 > standing.mass && rise * 6 < standing.height()
    };
    if with(Role::Knockdown).is_some() || with(Role::Die).is_some_and(|death| death.poses().any(is_down)) {
        return None;
    }
    let lying = standing.toppled();
    let marks = Marks { origin: Some((lying.torso, lying.underside())), ..Marks::default() };
    let lying = ArtFrame { item: "laid down".to_owned(), marks, ..lying.into() };
    let at_rest = animations.iter().flat_map(Animation::drawn).filter(|frame| frame.pose == *standing).take(1);
    let (start, first): (Vec<&ArtFrame>, _) = match with(Role::Struck) {
        Some(hurt) => (hurt.frames.iter().collect(), format!("{} and then ", hurt.name)),
        None => (at_rest.collect(), String::new()),
    };
    let frames = start.into_iter().map(|frame| ArtFrame { ticks: None, ..frame.clone() }).chain([lying]).collect();
    let reason = format!("the art has no fall, so it is {first}the standing pose laid down");
    Some(Animation::new(TOPPLING, frames, Use::Role(Role::Knockdown), reason))
}

/// A move for `role`, and the name of the one that it was made from.
pub fn stand_in(character: &Character, role: Role, rest: &Frame) -> (Move, String) {
    let nearest: &[Role] = match role {
        Role::Intro | Role::Win => &[Role::Stand],
        Role::Knockdown => &[Role::Die, Role::Struck],
        Role::Die => &[Role::Knockdown, Role::Struck],
        Role::Struck => &[Role::AirStruck, Role::CrouchStruck, Role::Knockdown, Role::Die],
        _ => &[],
    };
    let found = nearest.iter().find_map(|&role| character.moves.with_role(role)).map(|(_, found)| found);
    let plain = |frame: &Frame| Frame { sound: None, ..frame.clone() };
    let mut frames: Vec<Frame> = found
        .map_or(vec![Frame { ticks: Ticks(12), ..rest.clone() }], |found| found.frames.iter().map(plain).collect());
    let area = |frame: &Frame| Rect::union_area(&frame.targets);
    let height = |frame: &Frame| Rect::around(frame.targets.iter().copied()).map_or(0, |body| body.height());
    match role {
        Role::Struck => {
            let start = usize::from(frames.len() > 2 && frames[0].picture == rest.picture);
            // A fall that starts in the air or on the ground has no pose for a flinch.
            let has_fallen = found.is_some_and(|it| matches!(it.role(), Some(Role::Knockdown | Role::Die)))
                && is_low(height(&frames[start]), height(rest));
            frames =
                vec![Frame { ticks: Ticks(12), ..if has_fallen { rest.clone() } else { frames.swap_remove(start) } }];
            // In the standing pose, a jolt backward is all that shows the blow.
            if frames[0].picture == rest.picture {
                frames[0].offset.x -= (height(rest) / 16 + 1) as i16;
            }
        }
        // A death may fade or fall to bits, but a knocked-down fighter gets up again.
        Role::Knockdown => {
            frames.truncate(frames.iter().rposition(|frame| area(frame) * 3 > area(rest)).map_or(1, |last| last + 1))
        }
        _ => {}
    }
    let model = found.map_or("the standing pose", |found| &found.name);
    (Move { frames, ..Move::for_role(role) }, model.to_owned())
}
