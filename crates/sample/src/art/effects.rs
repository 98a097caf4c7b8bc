//! Smears, speed lines and fire.

use super::cel::Cel;
use super::palette::{BASE, GLINT, LIGHT, Material};
use crate::geometry::{Axes, Point, at, band, ellipse};
use crate::skeleton::Chain;

/// The crescent left by a limb that has swung through `degrees`, with thinner streaks inside it.
pub fn swing(cel: &mut Cel, limb: &Chain, degrees: f32) {
    const STEPS: u8 = 12;
    let reach = limb.tip() - limb.root;
    for (inset, sweep, thickness, tone) in
        [(0.0, 1.0, 5.0, BASE), (-2.0, 0.9, 2.6, GLINT), (10.0, 0.6, 1.2, LIGHT), (16.0, 0.45, 0.9, BASE)]
    {
        let point = |step: u8| {
            let behind = 1.0 - f32::from(step) / f32::from(STEPS);
            let radius = reach.length() - inset + behind * (thickness - 4.0);
            limb.root + Point::heading(reach.degrees() - degrees * sweep * behind) * radius
        };
        let course: Vec<Point> = (0..=STEPS).map(point).collect();
        cel.fill_flat(&band(&course, |along| 0.2 + thickness * along * along), Material::Linen, tone);
    }
    cel.leave_bare();
}

/// The near half of the ring that a leg has described along the ground. It lies before the figure.
pub fn sweep(cel: &mut Cel, leg: &Chain) {
    const STEPS: u8 = 16;
    let ring =
        Axes::turned(at(leg.root.x, leg.end.origin.y - 1.0), 0.0).scaled(leg.end.origin.x - leg.root.x + 4.0, 10.0);
    for (size, thickness, tone) in [(1.0, 3.0, BASE), (1.04, 1.6, GLINT), (0.68, 0.8, LIGHT)] {
        let way = |step: u8| Point::heading(-150.0 + 135.0 * f32::from(step) / f32::from(STEPS)) * size;
        let course: Vec<Point> = (0..=STEPS).map(way).map(|way| ring.point(way.x, way.y)).collect();
        cel.fill_flat(&band(&course, |along| 0.2 + thickness * along * (1.0 - along.powi(8))), Material::Linen, tone);
    }
    cel.leave_bare();
}

/// Lines along both sides of a limb that has shot out straight.
pub fn thrust(cel: &mut Cel, limb: &Chain) {
    let axes = Axes::turned(limb.end.origin, (limb.end.origin - limb.root).degrees());
    for (start, end, side) in [(-15.0, 5.0, 7.0), (-19.0, 2.0, -7.5), (-12.0, -2.0, -10.5)] {
        let course = axes.place(&[(start, side * 1.15), (end, side)]);
        cel.fill_flat(&band(&course, |along| 0.25 + along * 0.6), Material::Linen, GLINT);
    }
    cel.leave_bare();
}

/// A ball of fire whose tongues stream `tail` radii behind it, against the x of `axes`.
pub fn fire(cel: &mut Cel, axes: Axes, radius: f32, tail: f32, flutter: f32) {
    /// The size of the coat in each tone, from the red rim to the white heart.
    const COATS: [f32; 5] = [1.0, 0.88, 0.72, 0.54, 0.36];
    const TONGUES: [(f32, f32); 5] = [(-0.68, 0.6), (0.68, 0.66), (-0.34, 0.85), (0.36, 0.8), (0.0, 1.0)];
    for (tone, size) in (0..).zip(COATS) {
        let coat =
            Axes { origin: axes.point(radius * (1.0 - size) * 0.4, 0.0), ..axes }.scaled(radius * size, radius * size);
        cel.fill_flat(&ellipse(coat.origin, radius * size, radius * size), Material::Flame, tone);
        for (side, share) in TONGUES {
            let phase = flutter + side * 410.0;
            let length = tail * share * (0.4 + 0.6 * size) * (1.0 + 0.2 * Point::heading(phase).x);
            let point = |step: u8| {
                let along = f32::from(step) / 6.0;
                coat.point(-along * length, side + Point::heading(phase - along * 330.0).y * 0.2 * along)
            };
            let course: Vec<Point> = (0..=6).map(point).collect();
            cel.fill_flat(&band(&course, |along| radius * size * 0.34 * (1.0 - along * along)), Material::Flame, tone);
        }
    }
    for spark in [0.0, 130.0, 250.0] {
        let way = Point::heading(flutter + spark);
        let place = axes.point(-radius * tail * (0.85 + 0.3 * way.x), radius * way.y * 1.1);
        cel.fill_flat(&ellipse(place, 1.2, 1.0), Material::Flame, BASE);
    }
    cel.leave_bare();
}
