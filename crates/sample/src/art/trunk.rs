//! The trunk in its open tunic, the sash, and what streams from him: the sash's tails and his hair.

use super::cel::{Cel, Mark, Relief};
use super::palette::{BASE, LIGHT, LINE, Material, SHADOW};
use crate::geometry::{Point, Shape, at, band, ellipse};
use crate::skeleton::{Limb, Pose, Skeleton};

/// x is forward and y is up the spine from the hips.
#[rustfmt::skip]
mod shapes {
    use super::Shape;

    pub const TUNIC: &Shape = &[(-7.6, 4.0), (-7.6, 9.0), (-9.2, 12.0), (-11.4, 19.0), (-12.2, 25.0), (-10.5, 29.6), (-5.0, 31.6),
        (-4.0, 34.0), (0.0, 32.0), (5.0, 32.6), (6.0, 30.6), (10.4, 29.0), (11.8, 24.5), (12.0, 20.0), (9.6, 15.0), (8.4, 11.5),
        (7.2, 9.0), (7.6, 4.0)];
    pub const BARE_CHEST: &Shape = &[(-2.6, 35.0), (-2.4, 28.0), (0.0, 20.0), (4.4, 11.0), (8.2, 20.0), (7.4, 27.0), (4.6, 31.0), (4.4, 35.0)];
    pub const NEAR_LAPEL: &Shape = &[(-3.4, 34.5), (-3.0, 28.0), (-0.8, 20.0), (4.6, 8.0)];
    pub const FAR_LAPEL: &Shape = &[(5.2, 33.0), (5.4, 31.0), (8.0, 27.0), (8.8, 20.0), (5.0, 11.0)];
    pub const MUSCLES: [&Shape; 3] = [&[(0.5, 20.5), (3.0, 20.0), (4.6, 21.5), (4.2, 26.5)], &[(5.5, 20.5), (8.0, 20.5)], &[(4.5, 18.5), (4.5, 14.0)]];
    pub const FOLDS: [&Shape; 2] = [&[(-8.5, 20.0), (-3.0, 14.0), (0.5, 9.0), (-2.5, 9.0), (-5.5, 14.0)], &[(-4.5, 22.0), (2.0, 11.5), (-1.0, 13.5)]];
    pub const SHOULDER_BLADE: &Shape = &[(-14.0, 27.0), (-11.5, 19.0), (-6.0, 17.0), (-10.0, 21.0)];
    pub const SASH: &Shape = &[(-8.4, 3.6), (-8.2, 9.6), (0.0, 8.6), (8.0, 9.4), (8.4, 3.6), (1.0, 2.6)];
    pub const SASH_FOLD: &Shape = &[(-7.5, 7.5), (-1.0, 5.5), (7.0, 6.5)];
}

pub fn tunic(cel: &mut Cel, pose: &Pose, skeleton: &Skeleton) {
    // As he twists, his outline narrows and his front slides round to its edge.
    let narrowing = 1.0 - 0.5 * pose.twist.max(0.0) * (1.3 - pose.twist);
    let body = |shape: &Shape| -> Vec<Point> { shape.iter().map(|&(x, y)| skeleton.trunk(x * narrowing, y)).collect() };
    let front = |shape: &Shape| -> Vec<Point> {
        let slide = |y: f32| pose.twist * 9.0 * ((36.0 - y) / 10.0).clamp(0.2, 1.0);
        shape.iter().map(|&(x, y)| skeleton.trunk(x * narrowing + slide(y), y)).collect()
    };
    cel.fill(&body(shapes::TUNIC), Material::Tunic);
    cel.fill(&band(&[skeleton.trunk(0.8, 29.0), skeleton.head.point(0.0, 3.0)], |_| 3.4), Material::Skin);
    cel.shade(Relief { shadow: 4.0, half_light: 10.0, glint: 0.0 });
    for fold in shapes::FOLDS {
        cel.patch(&front(fold), Mark::Darken);
    }
    cel.patch(&front(shapes::SHOULDER_BLADE), Mark::Darken);
    cel.patch(&front(shapes::BARE_CHEST), Mark::Flat(Material::Skin, LIGHT));
    cel.patch(&band(&front(shapes::NEAR_LAPEL), |_| 2.4), Mark::Darken);
    for muscle in shapes::MUSCLES {
        cel.line(&front(muscle), Mark::Flat(Material::Skin, SHADOW));
    }
    for (lapel, tone) in [(shapes::FAR_LAPEL, BASE), (shapes::NEAR_LAPEL, LIGHT)] {
        cel.patch(&band(&front(lapel), |_| 0.95), Mark::Flat(Material::Gold, tone));
    }
    cel.patch(&ellipse(skeleton.limb(Limb::NearArm).root, 6.4, 6.4), Mark::Flat(Material::Tunic, LINE));
    cel.outline(2.0);
}

pub fn sash(cel: &mut Cel, pose: &Pose, skeleton: &Skeleton, flutter: f32) {
    cel.fill(&skeleton.pelvis.place(shapes::SASH), Material::Sash);
    cel.shade(Relief { shadow: 1.5, half_light: 4.6, glint: 0.0 });
    cel.line(&skeleton.pelvis.place(shapes::SASH_FOLD), Mark::Darken);
    cel.outline(1.5);

    let knot = skeleton.pelvis.point(-6.5, 6.0);
    for (length, splay, lag) in [(27.0, -1.6, 0.0), (20.0, -0.5, 110.0)] {
        let course = streamer(knot, skeleton.pelvis.x * splay + at(0.0, -0.4), length, pose.wind, flutter + lag);
        cel.fill(&band(&course, |along| 1.1 + along * 1.1), Material::Sash);
        cel.shade(Relief { shadow: 1.0, half_light: 3.0, glint: 0.0 });
        cel.patch(&band(&course[course.len() - 2..], |_| 3.2), Mark::Dye(Material::Gold));
        cel.outline(2.0);
    }
    cel.fill(&ellipse(knot, 2.7, 2.7), Material::Sash);
    cel.shade(Relief { shadow: 1.0, half_light: 2.4, glint: 0.0 });
    cel.outline(1.0);
}

pub fn ponytail(cel: &mut Cel, pose: &Pose, skeleton: &Skeleton, flutter: f32) {
    let tie = skeleton.head.point(-6.0, 13.0);
    let course = streamer(tie, skeleton.head.point(-8.2, 14.6) - tie, 27.0, pose.wind, flutter + 200.0);
    let stray: Vec<Point> =
        (0..).zip(&course[3..9]).map(|(link, &place)| place + at(-0.9, 0.5) * link as f32).collect();
    cel.fill(&band(&stray, |along| 2.4 * (1.0 - along) + 0.3), Material::Jet);
    cel.fill(&band(&course, |along| (1.4 + along * 9.0).min(4.2 * (1.0 - along) + 0.3)), Material::Jet);
    cel.shade(Relief { shadow: 1.5, half_light: 4.6, glint: 0.0 });
    cel.line(&course[1..5], Mark::Lighten);
    cel.line(&course[5..9], Mark::Darken);
    cel.patch(&ellipse(tie.towards(course[1], 0.4), 1.9, 1.9), Mark::Flat(Material::Gold, LIGHT));
    cel.outline(0.0);
}

/// The course of something light that sets off along `way` and yields to its weight and the wind.
fn streamer(start: Point, mut way: Point, length: f32, wind: Point, flutter: f32) -> Vec<Point> {
    const LINKS: u8 = 10;
    const GROUND: f32 = 2.5;
    let pull = (wind * 0.1 + at(0.0, -1.0)).unit();
    let ripple = (0.14 + wind.length() * 0.018).min(0.5);
    let mut course = vec![start];
    let mut place = start;
    for link in 0..LINKS {
        way = (way + pull * 0.6).unit();
        let wave = Point::heading(flutter - f32::from(link) * 48.0).y * ripple;
        place = place + (way + way.across() * wave).unit() * (length / f32::from(LINKS));
        if place.y < GROUND {
            place = at(place.x - (GROUND - place.y), GROUND);
        }
        course.push(place);
    }
    course
}
