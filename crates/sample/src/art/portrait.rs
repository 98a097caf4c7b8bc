//! His head and shoulders before a red disc, for life bars and selection screens.

use super::cel::{Cel, Mark, Relief};
use super::palette::{BASE, GLINT, LIGHT, Material, SHADOW};
use crate::geometry::{Axes, Point, Shape, at, band, ellipse};
use vscc_media::Sprite;

const SIDE: u16 = 80;

#[rustfmt::skip]
mod shapes {
    use super::Shape;

    pub const PONYTAIL: &Shape = &[(27.0, 70.0), (21.0, 77.0), (13.0, 77.0), (6.0, 70.0), (3.0, 58.0), (4.0, 46.0), (1.0, 35.0), (7.0, 42.0),
        (8.0, 27.0), (13.0, 40.0), (16.0, 35.0), (16.0, 50.0), (17.0, 62.0), (22.0, 65.0)];
    pub const PONYTAIL_STRANDS: [&Shape; 2] = [&[(20.0, 73.0), (13.0, 72.0), (8.0, 62.0), (8.0, 50.0)], &[(18.0, 69.0), (13.0, 63.0), (12.0, 48.0)]];
    pub const NECK: &Shape = &[(29.0, 38.0), (49.0, 26.0), (49.0, 16.0), (60.0, 11.0), (72.0, 8.0), (78.0, -9.0), (0.0, -9.0), (3.0, 7.0),
        (10.0, 12.0), (22.0, 16.0), (28.0, 22.0)];
    pub const JAW_SHADOW: &Shape = &[(27.0, 36.0), (50.0, 26.0), (50.0, 16.0), (44.0, 14.0), (35.0, 19.0), (27.0, 26.0)];
    pub const SINEWS: [&Shape; 3] = [&[(32.0, 22.0), (38.0, 13.0), (43.0, 8.0)], &[(34.0, 8.0), (42.0, 5.0)], &[(47.0, 5.0), (54.0, 8.0)]];
    pub const NEAR_TUNIC: &Shape = &[(27.0, 25.0), (22.0, 19.0), (11.0, 14.0), (14.0, 6.0), (14.0, -9.0), (40.0, -9.0), (31.0, 8.0)];
    pub const NEAR_LAPEL: &Shape = &[(26.0, 25.0), (29.5, 9.0), (37.0, -5.0)];
    pub const FAR_TUNIC: &Shape = &[(49.0, 20.0), (55.0, 16.0), (66.0, 12.5), (68.0, -9.0), (53.0, -9.0), (55.0, 6.0), (50.0, 14.0)];
    pub const FAR_LAPEL: &Shape = &[(49.5, 19.0), (55.5, 7.0), (55.0, -5.0)];
    pub const FACE: &Shape = &[(27.0, 56.0), (30.0, 66.0), (56.0, 66.0), (59.0, 56.0), (59.2, 50.0), (58.0, 46.0), (59.0, 41.0), (57.4, 33.0),
        (54.5, 25.0), (52.5, 21.0), (46.0, 20.4), (38.0, 24.5), (31.0, 31.0), (28.0, 40.0)];
    pub const CHEEK_HOLLOW: &Shape = &[(33.0, 42.0), (38.0, 36.5), (41.0, 28.0), (39.0, 25.0), (34.0, 30.0)];
    pub const CHEEKBONE: &Shape = &[(38.0, 42.0), (45.0, 42.0), (43.0, 39.5), (40.0, 40.0)];
    pub const EAR: &Shape = &[(23.0, 47.0), (26.0, 49.0), (29.0, 45.0), (29.5, 36.0), (26.5, 36.0), (23.5, 41.0)];
    pub const EAR_FOLD: &Shape = &[(27.0, 45.0), (25.0, 45.0), (25.5, 42.0), (27.5, 39.0)];
    pub const HAIR: &Shape = &[(24.0, 49.0), (21.0, 47.0), (20.0, 56.0), (22.0, 65.0), (28.0, 72.0), (27.0, 76.0), (34.0, 74.5), (38.0, 79.0),
        (43.0, 75.5), (52.0, 77.5), (52.0, 74.0), (61.0, 72.0), (59.0, 70.0), (65.0, 63.0), (66.0, 53.0), (62.0, 59.0), (61.5, 49.0),
        (57.0, 60.0), (53.0, 62.0), (50.0, 52.0), (47.5, 61.5), (41.5, 55.0), (41.0, 61.0), (35.0, 57.0), (32.5, 50.0), (32.0, 39.0),
        (29.0, 46.0), (27.0, 50.0)];
    pub const LOCKS: [&Shape; 6] = [&[(24.0, 56.0), (26.0, 63.0), (31.0, 69.0)], &[(30.0, 54.0), (32.0, 62.0), (38.0, 69.0)],
        &[(37.0, 61.0), (41.0, 67.0), (47.0, 71.0)], &[(44.0, 60.0), (47.0, 66.0), (51.0, 69.0)], &[(53.0, 71.0), (59.0, 66.0), (63.0, 60.0)],
        &[(31.0, 71.0), (38.0, 73.0), (47.0, 74.0)]];

    /// Brows, eyes, nose and mouth, over the shaded face.
    pub const FEATURES: [&str; 27] = [
        "####.....................",
        ".#######..............###",
        "...#########......######.",
        "..22222######2...####222.",
        ".2######112222..42#####..",
        "..#wWW###b#222..42w##b#..",
        "...1WWcWbb.222..42WcWb1..",
        "....1Wcddc..22..43Wcdc...",
        ".....22222..22..43222....",
        ".............2..44.......",
        ".............2...42......",
        ".............2...442.....",
        "............22...441.....",
        "............2.....441....",
        "...........12.....431....",
        "...........1100222110....",
        ".............221112......",
        ".........................",
        ".........................",
        "........1................",
        ".........100000110001....",
        "...........2233444.......",
        "............2222332......",
        ".............11111.......",
        ".........................",
        "..............444........",
        "..............444........",
    ];
}

fn place(shape: &Shape) -> Vec<Point> {
    Axes::WORLD.place(shape)
}

/// A stroke that swells in the middle, as a brush leaves it.
fn lock(cel: &mut Cel, course: &Shape, mark: Mark) {
    cel.patch(&band(&place(course), |along| 0.2 + 5.0 * along * (1.0 - along)), mark);
}

pub fn portrait() -> Sprite {
    let mut cel = Cel::new(SIDE, SIDE, (0, 0));
    cel.fill_flat(&ellipse(at(42.0, 41.0), 37.0, 37.0), Material::Sash, SHADOW);
    cel.patch(&ellipse(at(44.0, 43.0), 33.0, 33.0), Mark::Lighten);
    cel.leave_bare();
    shoulders(&mut cel);
    face(&mut cel);
    hair(&mut cel);
    cel.into_sprite()
}

fn shoulders(cel: &mut Cel) {
    cel.fill(&place(shapes::NECK), Material::Skin);
    cel.patch(&place(shapes::JAW_SHADOW), Mark::Darken);
    for sinew in shapes::SINEWS {
        cel.patch(&band(&place(sinew), |_| 0.8), Mark::Darken);
    }
    cel.outline(0.0);
    for (cloth, lapel) in [(shapes::FAR_TUNIC, shapes::FAR_LAPEL), (shapes::NEAR_TUNIC, shapes::NEAR_LAPEL)] {
        cel.fill(&place(cloth), Material::Tunic);
        cel.shade(Relief { shadow: 2.0, half_light: 6.0, glint: 0.0 });
        cel.patch(&band(&place(lapel), |_| 3.6), Mark::Flat(Material::Gold, BASE));
        cel.patch(&band(&place(lapel), |_| 1.8), Mark::Flat(Material::Gold, LIGHT));
        cel.outline(3.0);
    }
}

fn face(cel: &mut Cel) {
    cel.fill(&place(shapes::FACE), Material::Skin);
    cel.shade(Relief { shadow: 2.0, half_light: 6.0, glint: 0.0 });
    cel.patch(&place(shapes::CHEEK_HOLLOW), Mark::Flat(Material::Skin, BASE));
    cel.patch(&place(shapes::CHEEKBONE), Mark::Flat(Material::Skin, GLINT));
    cel.stamp(&shapes::FEATURES, (0, 0), Axes::turned(at(34.0, 52.0), 0.0));
    cel.outline(3.0);
    cel.fill_flat(&place(shapes::EAR), Material::Skin, BASE);
    cel.line(&place(shapes::EAR_FOLD), Mark::Darken);
    cel.outline(0.0);
}

fn hair(cel: &mut Cel) {
    for (mass, strands) in [(shapes::PONYTAIL, shapes::PONYTAIL_STRANDS.as_slice()), (shapes::HAIR, &shapes::LOCKS)] {
        cel.fill_flat(&place(mass), Material::Jet, BASE);
        for strand in strands {
            let beneath: Vec<_> = strand.iter().map(|&(x, y)| (x + 1.5, y - 2.0)).collect();
            lock(cel, &beneath, Mark::Flat(Material::Jet, SHADOW));
            lock(cel, strand, Mark::Flat(Material::Jet, LIGHT));
            cel.patch(&ellipse(place(strand)[1], 1.1, 0.9), Mark::Flat(Material::Jet, GLINT));
        }
        cel.outline(3.0);
    }
    cel.fill(&ellipse(at(23.0, 68.5), 2.6, 3.6), Material::Gold);
    cel.shade(Relief { shadow: 1.0, half_light: 2.5, glint: 2.0 });
    cel.outline(0.0);
}
