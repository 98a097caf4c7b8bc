//! Collision boxes, fitted to the skeleton.

use crate::geometry::Point;
use crate::skeleton::{Limb, Pose, Skeleton, Trail};
use vscc_core::Rect;

/// The box around some points with a margin, kept above the ground.
fn around(points: impl IntoIterator<Item = Point>, margin: f32) -> Rect {
    let side = |value: f32| value.round() as i16;
    let square = |Point { x, y }| {
        Rect::new(side(x - margin), side(y - margin).max(0), side(x + margin), side(y + margin).max(0))
    };
    Rect::around(points.into_iter().map(square)).unwrap_or_default()
}

/// Head, trunk, the legs that he is not kicking with, and whichever limb is stretched out.
pub fn targets(pose: &Pose) -> Vec<Rect> {
    let skeleton = Skeleton::of(pose);
    let head = around([skeleton.head.point(0.5, 8.0)], 8.0);
    let trunk = around([(-8.0, 25.0), (9.0, 25.0), (-3.0, 4.0), (3.0, 4.0)].map(|(x, y)| skeleton.trunk(x, y)), 6.0);
    let standing = [Limb::NearLeg, Limb::FarLeg].into_iter().filter(|&leg| pose.acting != Some(leg));
    let legs =
        around(standing.map(|leg| skeleton.limb(leg)).flat_map(|leg| [leg.root, leg.joint, leg.end.origin]), 5.0);
    let stretched = pose
        .acting
        .map(|limb| skeleton.limb(limb))
        .map(|limb| around([limb.root.towards(limb.joint, 0.5), limb.end.origin], 3.0));
    [head, trunk, legs].into_iter().chain(stretched).collect()
}

/// The acting limb from its elbow or knee outwards, with any fire about it.
pub fn strike(pose: &Pose) -> Option<Rect> {
    let skeleton = Skeleton::of(pose);
    let limb = skeleton.limb(pose.acting?);
    let blaze = if let Trail::Fire(radius) = pose.trail { radius } else { 0.0 };
    Rect::around([around([limb.joint, limb.tip()], 5.0), around([limb.tip()], blaze)])
}

/// A shield before him, from the ground to the crown.
pub fn guard(pose: &Pose) -> Rect {
    let body = Rect::around(targets(pose)).unwrap_or_default();
    Rect::new(0, 0, body.right + 6, body.top + 2)
}
