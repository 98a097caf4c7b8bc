//! The sprites that opponents' throws draw by number, taken from the nearest poses that the fighter has.

use vscc_core::{Frame, Point, Role};

use super::roles::Roles;
use super::sff::Key;

/// Where a sprite's axis is. Each has its own group, counted up from that of the feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Feet,
    Waist,
    Head,
}

#[derive(Clone, Debug)]
pub struct StockPose {
    pub key: Key,
    pub frame: Frame,
    pub anchors: &'static [Anchor],
}

const EVERY_ANCHOR: &[Anchor] = &[Anchor::Feet, Anchor::Waist, Anchor::Head];

pub fn all(roles: &Roles) -> Vec<StockPose> {
    let pictured =
        |frames: &[Frame]| frames.iter().filter(|frame| frame.picture.is_some()).cloned().collect::<Vec<_>>();
    let or_else = |own: Vec<Frame>, other: &[Frame]| if own.is_empty() { other.to_vec() } else { own };
    let standing = pictured(roles.frames(Role::Stand));
    let struck = or_else(pictured(roles.frames(Role::Struck)), &standing);
    let crouching = or_else(pictured(roles.frames(Role::CrouchStruck)), &struck);
    let tumble = roles.tumble(Role::Knockdown);
    let flying = or_else(pictured(tumble.air), &struck);
    let ground = or_else(pictured(tumble.ground), &flying);
    let lying = [ground.first(), ground.last(), ground.last()].into_iter().flatten().cloned().collect();
    let upside_down = |frame: &Frame| Frame { flip_vertical: !frame.flip_vertical, ..frame.clone() };
    let upright = struck.iter().take(1).flat_map(|frame| [frame.clone(), upside_down(frame)]).collect();
    // A fighter who is tripped pitches the other way from one who is knocked back.
    let pitching = flying.iter().map(|frame| Frame { flip: !frame.flip, ..frame.clone() }).collect();

    let groups: [(u16, u16, &Vec<Frame>, _); 7] = [
        (5000, 3, &struck, EVERY_ANCHOR),
        (5010, 3, &struck, EVERY_ANCHOR),
        (5020, 3, &crouching, &[Anchor::Feet][..]),
        (5030, 6, &flying, EVERY_ANCHOR),
        (5040, 3, &lying, EVERY_ANCHOR),
        (5060, 2, &upright, EVERY_ANCHOR),
        (5070, 3, &pitching, EVERY_ANCHOR),
    ];
    let mut poses = Vec::new();
    for (group, count, frames, anchors) in groups {
        for step in 0..count {
            let frame = frames.get(usize::from(step) * frames.len() / usize::from(count)).cloned().unwrap_or_default();
            poses.push(StockPose { key: Key(group, 10 * step), frame, anchors });
        }
    }
    poses
}

impl StockPose {
    /// `origin` is the picture's own axis in a sprite of this size, after the frame's flips.
    pub fn axis(&self, anchor: Anchor, origin: Point, (width, height): (i32, i32)) -> Point {
        let Frame { offset, flip, flip_vertical, .. } = self.frame;
        let (x, y) = match anchor {
            Anchor::Feet => (i32::from(origin.x) - i32::from(offset.x), i32::from(origin.y) + i32::from(offset.y)),
            Anchor::Waist => (width / 2, height / 2),
            // A body that is wider than it is tall lies with its head behind it.
            Anchor::Head if width > height => (if flip { width * 9 / 10 } else { width / 10 }, height / 2),
            Anchor::Head => (width / 2, if flip_vertical { height * 9 / 10 } else { height / 10 }),
        };
        Point::clamped(x, y)
    }
}
