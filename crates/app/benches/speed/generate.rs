//! Art and characters of any size, the same on every run.

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use vscc_core::*;
use vscc_media::{Bitmap, CLEAR, Key, PictureFormat, Rgb, Rgba};

const WIDTH: u16 = 320;
const HEIGHT: u16 = 200;
const SHADES: u8 = 16;
const BACKGROUND: Rgb = Rgb(255, 0, 255);
const FRAMES_A_MOVE: usize = 10;

/// A shaded figure of about 70x110 on a flat 320x200 background, in four materials of sixteen shades.
pub fn pose(number: usize) -> Bitmap {
    let mut rng = fastrand::Rng::with_seed(number as u64);
    let (x, y) = (rng.i32(110..210), rng.i32(60..80));
    let mut indices = vec![0; usize::from(WIDTH) * usize::from(HEIGHT)];
    let mut limb = |material: u8, radius: i32, joints: &[(i32, i32)]| {
        for (from, to, step) in joints.windows(2).flat_map(|ends| (0..=8).map(|step| (ends[0], ends[1], step))) {
            let centre = (x + from.0 + (to.0 - from.0) * step / 8, y + from.1 + (to.1 - from.1) * step / 8);
            for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy))) {
                if dx * dx + dy * dy < radius * radius {
                    indices[((centre.1 + dy) * i32::from(WIDTH) + centre.0 + dx) as usize] = material * SHADES;
                }
            }
        }
    };
    for side in [-1, 1] {
        let [knee, foot, elbow, fist] = [20, 24, 29, 27].map(|reach| side * reach + rng.i32(-4..5));
        limb(1, 8, &[(side * 7, 62), (knee, 85), (foot, 102)]);
        limb(2, 5, &[(side * 12, 28), (elbow, 45), (fist, 22)]);
    }
    limb(3, 19, &[(0, 39), (0, 53)]);
    limb(4, 11, &[(0, 11), (0, 13)]);
    for (at, index) in indices.iter_mut().enumerate().filter(|(_, index)| **index != 0) {
        let (row, column) = ((at / usize::from(WIDTH)) as f32, (at % usize::from(WIDTH)) as f32);
        let shade = 8.0 + 5.0 * (column / 7.0 + x as f32).sin() + 2.0 * (row / 9.0).cos() + (rng.f32() - 0.5) * 2.8;
        *index += (shade as u8).min(SHADES - 1);
    }
    Bitmap::from_indices(WIDTH, HEIGHT, indices, palette())
}

fn palette() -> Vec<Rgba> {
    let mut rng = fastrand::Rng::with_seed(1);
    let ramp = |_| {
        let full = [(); 3].map(|()| rng.u32(60..256));
        (5..5 + u32::from(SHADES)).map(move |level| Rgb::from(full.map(|it| (it * level / 20) as u8)).opaque())
    };
    std::iter::once(BACKGROUND.opaque()).chain((0..16).flat_map(ramp).skip(1)).collect()
}

/// Makes `folder` with `count` poses in it: indexed if they are PCX, and otherwise RGBA.
pub fn pictures(folder: &Path, count: usize, format: PictureFormat) {
    fs::create_dir_all(folder).unwrap();
    (0..count).into_par_iter().for_each(|number| {
        let mut pose = pose(number);
        if format != PictureFormat::Pcx {
            let cleared = |&pixel: &Rgba| if Rgb::of(pixel) == BACKGROUND { CLEAR } else { pixel };
            pose = Bitmap::from_rgba(WIDTH, HEIGHT, pose.rgba().iter().map(cleared).collect());
        }
        let name = format!("pose{number:05}.{}", format.name().to_lowercase());
        fs::write(folder.join(name), pose.encode(format).unwrap()).unwrap();
    });
}

/// Gives the character every required move and then attacks, with `frames` frames in all that go round its first
/// `pictures` slots.
pub fn give_moves(character: &mut Character, pictures: usize, frames: usize) {
    let frame = |number: usize| {
        let reach = (number % 23) as i16;
        Frame {
            picture: Some(PictureId((number % pictures) as u16)),
            ticks: Ticks(2 + (number % 5) as u16),
            targets: vec![Rect::new(-20, 0, 18 + reach, 72), Rect::new(-11, 72, 11, 108)],
            boxes: Vec::from_iter((number % FRAMES_A_MOVE == 4).then(|| Rect::new(10, 60, 40 + reach, 80))),
            ..Frame::default()
        }
    };
    character.moves = Moves::default();
    for number in 0..(frames / FRAMES_A_MOVE).max(Role::REQUIRED.len()) {
        let attack = || Move::new(format!("Attack {number}"), Trigger::Player(vec!["236A".parse().unwrap()]));
        let empty = Role::REQUIRED.get(number).copied().map_or_else(attack, Move::for_role);
        let frames = (number * FRAMES_A_MOVE..).take(FRAMES_A_MOVE).map(frame).collect();
        character.moves.add(Move { frames, ..empty }).unwrap();
    }
}

/// A character that compiles, held in memory, with PCX pictures. A large one is `character(5_000, 50_000)`.
pub fn character(pictures: usize, frames: usize) -> Character {
    let picture = |number| {
        let pose = pose(number);
        let origin = vscc_project::intake::between_the_feet(&pose.sprite(Key::Colour(BACKGROUND))).unwrap();
        let contents = Contents::from_bytes(pose.encode(PictureFormat::Pcx).unwrap());
        Picture { key: Key::Colour(BACKGROUND), ..Picture::new(format!("pose{number:05}.pcx"), contents, origin) }
    };
    let mut character = Character::new("Crowd");
    character.add_pictures((0..pictures).into_par_iter().map(picture).collect()).unwrap();
    give_moves(&mut character, pictures, frames);
    character
}
