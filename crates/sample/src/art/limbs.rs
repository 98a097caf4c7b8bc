//! Arms and legs. Shapes are given along their bone (x) and across it (y).

use super::cel::{Cel, Mark, Relief};
use super::palette::{BASE, LIGHT, LINE, Material, SHADOW};
use crate::geometry::{Axes, Shape, at, band};
use crate::skeleton::{Chain, Hand, THIGH};

/// Degrees that a pushing hand is bent back.
const PALM_BEND: f32 = 68.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Near,
    Far,
}

impl Side {
    /// The far side lies deeper in shadow.
    fn relief(self, girth: f32) -> Relief {
        match self {
            Side::Near => Relief { shadow: girth * 0.27, half_light: girth * 0.52, glint: 2.4 },
            Side::Far => Relief { shadow: girth * 0.34, half_light: girth * 0.68, glint: 0.0 },
        }
    }
}

#[rustfmt::skip]
mod shapes {
    use super::Shape;

    pub const UPPER_ARM: &Shape = &[(-4.6, 0.0), (-3.6, 3.2), (0.0, 5.0), (3.5, 4.8), (6.3, 3.6), (9.5, 4.7), (13.0, 4.0),
        (16.0, 2.6), (18.4, 0.0), (16.8, -2.8), (12.5, -3.4), (8.5, -4.7), (5.8, -4.1), (1.0, -5.1), (-3.0, -3.7)];
    pub const DELTOID_EDGE: &Shape = &[(4.4, 4.6), (6.8, 0.4), (3.6, -5.0), (6.2, -5.0), (8.8, 0.0), (6.2, 4.6)];
    pub const BICEPS_EDGE: &Shape = &[(8.4, -0.2), (12.0, -0.4), (14.5, 1.2)];
    pub const FOREARM: &Shape = &[(-2.0, 0.0), (-1.0, 2.7), (3.5, 4.0), (8.0, 3.4), (14.5, 2.4), (14.5, -2.4), (8.0, -3.3),
        (3.0, -3.8), (-1.0, -2.8)];
    pub const BRACER: &Shape = &[(6.6, 3.7), (14.6, 2.5), (14.6, -2.5), (6.6, -3.6)];
    pub const BRACER_RIM: &Shape = &[(5.8, 3.8), (7.3, 3.7), (7.3, -3.6), (5.8, -3.7)];
    pub const OPEN_HAND: &Shape = &[(-0.5, 2.2), (2.0, 3.2), (4.6, 5.4), (5.8, 4.4), (4.6, 2.0), (9.6, 1.8), (10.6, 0.2), (9.0, -1.8),
        (4.0, -3.0), (-0.5, -2.3)];
    pub const FINGER_GAP: &Shape = &[(5.5, -0.2), (9.0, 0.0)];

    pub const THIGH: &Shape = &[(-5.5, 0.0), (-3.5, 5.0), (3.0, 7.0), (11.0, 7.4), (18.0, 6.4), (24.0, 5.0), (27.6, 2.4), (28.0, -1.5),
        (24.5, -5.2), (19.0, -6.2), (16.0, -7.4), (9.0, -7.6), (1.0, -7.5), (-4.0, -5.0)];
    pub const THIGH_FOLDS: [&Shape; 2] = [&[(6.0, -7.0), (13.0, -0.8), (21.0, 2.8), (15.0, -3.4), (12.5, -7.5)],
        &[(19.0, -7.0), (22.0, -2.0), (25.5, 1.5), (23.8, -3.0), (22.5, -7.0)]];
    pub const TROUSER_CALF: &Shape = &[(-3.0, 0.0), (-1.0, 4.8), (4.0, 5.0), (9.0, 6.2), (12.0, 5.8), (13.8, 3.4), (13.2, -1.0),
        (14.2, -4.6), (12.4, -7.0), (9.0, -7.2), (4.0, -6.0), (-1.0, -5.0)];
    pub const CALF_FOLDS: [&Shape; 2] = [&[(3.0, 3.0), (13.5, 2.8), (13.5, 0.8)], &[(3.0, -3.5), (9.0, -1.2), (13.5, -1.4), (13.5, -3.2)]];
    pub const SHIN: &Shape = &[(11.0, 3.6), (18.0, 2.9), (24.0, 2.6), (24.0, -2.7), (18.0, -3.2), (11.0, -4.4)];
    pub const SHIN_WRAPS: [&Shape; 2] = [&[(15.5, 4.0), (17.5, -4.0)], &[(18.5, 4.0), (20.5, -4.0)]];
    pub const SHOE: &Shape = &[(-3.0, 1.2), (2.6, 1.4), (5.0, -0.2), (9.0, -0.9), (11.2, -2.2), (11.0, -4.0), (-3.4, -4.0), (-4.0, -1.6)];
    pub const SOLE: &Shape = &[(-5.0, -2.9), (12.0, -2.9), (12.0, -5.0), (-5.0, -5.0)];
    /// y points to the outer side of the thigh.
    pub const SKIRT: &Shape = &[(-7.0, -5.0), (-6.0, 5.2), (2.0, 8.0), (10.0, 9.4), (17.5, 10.2), (14.0, 3.5), (8.0, -2.0), (0.0, -5.0)];
    pub const SKIRT_HEM: &Shape = &[(18.5, 12.0), (14.0, 3.5), (8.0, -2.0), (0.0, -5.0), (-6.0, -5.0)];
    pub const SKIRT_FOLD: &Shape = &[(-3.0, 2.0), (13.0, 6.5), (10.5, 2.8)];
}

pub fn arm(cel: &mut Cel, arm: &Chain, hand: Hand, side: Side) {
    cel.fill(&arm.upper.place(shapes::UPPER_ARM), Material::Skin);
    // A tightly bent forearm lies over the upper arm and needs a contour between them.
    let folded = (arm.upper.x.unit() + arm.lower.x.unit()).length() < 1.0;
    let forearm = arm.lower.place(shapes::FOREARM);
    cel.fill(&forearm, Material::Skin);
    cel.shade(side.relief(8.5));
    cel.patch(&arm.upper.place(shapes::DELTOID_EDGE), Mark::Darken);
    cel.line(&arm.upper.place(&shapes::DELTOID_EDGE[..2]), Mark::Darken);
    cel.line(&arm.upper.place(shapes::BICEPS_EDGE), Mark::Darken);
    cel.tidy();
    if folded {
        cel.line(&forearm[2..5], Mark::Flat(Material::Skin, LINE));
    }
    cel.patch(&arm.lower.place(shapes::BRACER), Mark::Dye(Material::Sash));
    cel.patch(&arm.lower.place(shapes::BRACER_RIM), Mark::Dye(Material::Gold));
    cel.outline(3.0);
    match hand {
        Hand::Fist => fist(cel, arm.end),
        Hand::Blade => open_hand(cel, arm.end),
        Hand::Palm => open_hand(cel, Axes::turned(arm.end.point(1.5, -1.0), arm.end.x.degrees() + PALM_BEND)),
    }
    cel.outline(2.0);
}

/// Placed pixels, in the nearest of four directions.
fn fist(cel: &mut Cel, wrist: Axes) {
    const LEVEL: [&str; 7] = ["..33443.", ".3343344", "23331111", "23313443", "22321111", "12221332", ".112221."];
    const UPRIGHT: [&str; 8] =
        ["..34344.", ".3414143", "23313133", "23313132", "23211112", "22344431", ".223321.", "..1221.."];
    let (way, centre) = (wrist.x, Axes::turned(wrist.point(3.4, 0.0) + at(0.5, 0.5), 0.0));
    if way.y.abs() > way.x.abs() * 0.8 {
        cel.stamp(&UPRIGHT, (4, 4), centre.scaled(1.0, way.y.signum()));
    } else {
        cel.stamp(&LEVEL, (4, 4), centre.scaled(way.x.signum(), 1.0));
    }
}

fn open_hand(cel: &mut Cel, wrist: Axes) {
    cel.fill(&wrist.place(shapes::OPEN_HAND), Material::Skin);
    cel.shade(Relief { shadow: 1.0, half_light: 2.4, glint: 2.0 });
    cel.line(&wrist.place(shapes::FINGER_GAP), Mark::Flat(Material::Skin, SHADOW));
}

pub fn leg(cel: &mut Cel, leg: &Chain, side: Side) {
    cel.fill(&leg.lower.place(shapes::SHIN), Material::Sash);
    cel.shade(side.relief(6.5));
    for wrap in shapes::SHIN_WRAPS {
        cel.line(&leg.lower.place(wrap), Mark::Darken);
    }
    cel.outline(0.0);

    cel.fill(&leg.end.place(shapes::SHOE), Material::Jet);
    cel.shade(Relief { shadow: 1.0, half_light: 3.0, glint: 2.0 });
    cel.patch(&leg.end.place(shapes::SOLE), Mark::Flat(Material::Linen, if side == Side::Near { LIGHT } else { BASE }));
    cel.outline(0.0);

    cel.fill(&leg.upper.place(shapes::THIGH), Material::Linen);
    cel.fill(&leg.lower.place(shapes::TROUSER_CALF), Material::Linen);
    cel.shade(Relief { glint: 0.0, ..side.relief(10.5) });
    for fold in shapes::THIGH_FOLDS {
        cel.patch(&leg.upper.place(fold), Mark::Darken);
    }
    for fold in shapes::CALF_FOLDS {
        cel.patch(&leg.lower.place(fold), Mark::Darken);
    }
    cel.tidy();
    cel.outline(2.0);
}

/// The tunic parts below the sash, and a pointed panel of it rides on the outside of each thigh.
pub fn skirt(cel: &mut Cel, leg: &Chain, side: Side) {
    let outwards = if side == Side::Near { -1.0 } else { 1.0 };
    let axes = Axes::bone(leg.root, leg.joint, THIGH).scaled(1.0, outwards);
    cel.fill(&axes.place(shapes::SKIRT), Material::Tunic);
    cel.shade(Relief { shadow: 2.0, half_light: 6.0, glint: 0.0 });
    cel.patch(&axes.place(shapes::SKIRT_FOLD), Mark::Darken);
    cel.patch(&band(&axes.place(shapes::SKIRT_HEM), |_| 1.7), Mark::Flat(Material::Gold, BASE));
    cel.outline(2.5);
}
