//! Where a fight takes place. x is 0 in the middle and y is 0 on the floor.

use std::cmp::Ordering;

use vscc_core::step::{Body, Facing, Position};
use vscc_core::{Point, Rect, Speed, rules};

/// A ledge that can be jumped through from below. In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    pub left: i32,
    pub right: i32,
    pub height: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// From the middle to each wall, in pixels.
    pub half_width: i32,
    pub platforms: Vec<Platform>,
}

impl Stage {
    /// The width of the built-in stages, which suit the usual fighter.
    const USUAL_WIDTH: i32 = 640;

    /// As roomy for fighters of this height as the built-in stages are for the usual one.
    pub fn flat(height: i32) -> Self {
        Self { half_width: Self::USUAL_WIDTH / 2 * height / rules::USUAL_BUILD.height, platforms: Vec::new() }
    }

    /// The platform that something at `at` stands on or would fall on. None is the floor.
    pub(crate) fn platform_under(&self, at: Position) -> Option<usize> {
        let under = |(_, ledge): &(usize, &Platform)| {
            (subpixels(ledge.left)..=subpixels(ledge.right)).contains(&at.x) && subpixels(ledge.height) <= at.y
        };
        self.platforms.iter().enumerate().filter(under).max_by_key(|(_, ledge)| ledge.height).map(|(index, _)| index)
    }

    /// The y of whatever lies under `at`.
    pub fn ground_under(&self, at: Position) -> i32 {
        self.platform_under(at).map_or(0, |index| subpixels(self.platforms[index].height))
    }
}

/// Pixels as the 1/256 pixels of a `Position`.
pub(crate) const fn subpixels(pixels: i32) -> i32 {
    Speed::pixels(pixels).0
}

/// The way that a body turns to look at `x`.
pub(crate) fn facing_toward(body: &Body, x: i32) -> Facing {
    match x.cmp(&body.position.x) {
        Ordering::Less => Facing::Left,
        Ordering::Equal => body.facing,
        Ordering::Greater => Facing::Right,
    }
}

/// A box on the stage, in the units of a `Position`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub bottom: i32,
    pub right: i32,
    pub top: i32,
}

impl Area {
    pub fn of(rect: Rect, body: &Body) -> Self {
        let back = body.locate(Point::new(rect.left, rect.bottom));
        let front = body.locate(Point::new(rect.right, rect.top));
        Self { left: back.x.min(front.x), bottom: back.y, right: back.x.max(front.x), top: front.y }
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        Self { left, bottom: self.bottom.min(other.bottom), right, top: self.top.max(other.top) }
    }

    /// The middle of their overlap. Boxes whose edges only touch do not overlap.
    pub fn meets(self, other: Self) -> Option<Position> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (bottom, top) = (self.bottom.max(other.bottom), self.top.min(other.top));
        (left < right && bottom < top).then(|| Position { x: left.midpoint(right), y: bottom.midpoint(top) })
    }

    /// Where any of one body's boxes meets any of another's.
    pub(crate) fn touch(ours: &[Rect], our_body: &Body, theirs: &[Rect], their_body: &Body) -> Option<Position> {
        ours.iter().find_map(|&our| {
            let our = Self::of(our, our_body);
            theirs.iter().find_map(|&their| our.meets(Self::of(their, their_body)))
        })
    }
}
