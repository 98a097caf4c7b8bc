//! Importing the public packs, and cutting the largest ordinary sheet.

use std::path::Path;

use vscc_import::{Cutting, Pack};
use vscc_media::{Bitmap, CLEAR};
use vscc_recognise::Act;
use vscc_recognise::examples::Actor;

use crate::generate;
use crate::measure::{Times, peak_memory, run, scratch, vscc};

const PACKS: [&str; 7] = [
    "streets-of-fight",
    "streets-of-fight/Aseprite",
    "streets-of-fight/Previews",
    "streets-of-fight/Sprites",
    "streets-of-fight/Spritesheets",
    "martial-hero",
    "prehistoric/gif-example",
];
const SIDE: usize = 8192;
const CELL: usize = 128;
const DIFFERENT_POSES: usize = 61;

pub fn all() {
    packs();
    nameless();
    sheet();
}

fn packs() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/fighters");
    if !data.is_dir() {
        return println!("the packs were not timed, as ../shared/data is not there");
    }
    println!("Importing a pack, untuned and then tuned (target: under 2 s on two cores)");
    for pack in PACKS {
        let [untuned, tuned] = [(7, &["--tune", "0"][..]), (3, &[])].map(|(runs, options)| {
            Times::after(runs, scratch, |folder| {
                run(vscc("import").arg(folder.path().join("Hero")).arg(data.join(pack)).args(options));
                folder
            })
        });
        println!("vscc import {pack:<32} {untuned:>9} {tuned:>10}");
    }
}

/// A sheet of 700 poses of a fighter 100 pixels high, with no grid and no names.
fn nameless() {
    const SIDE: usize = 4096;
    const ROW: usize = 200;
    let mut actor = Actor::new(2).with_height(100.0);
    let acts = Act::ALL.into_iter().filter(|&act| act != Act::Effect).cycle();
    let (mut pixels, mut left, mut floor) = (vec![CLEAR; SIDE * SIDE], 0, ROW);
    for pose in acts.flat_map(|act| actor.perform(act)).take(700).map(|example| example.sprite) {
        let (width, height) = (usize::from(pose.width), usize::from(pose.height));
        if left + width > SIDE {
            (left, floor) = (0, floor + ROW);
        }
        for (at, &index) in pose.pixels.iter().enumerate().filter(|(_, index)| **index != 0) {
            pixels[(floor - height + at / width) * SIDE + left + at % width] =
                pose.colours[usize::from(index)].opaque();
        }
        left += width + 8;
    }
    let folder = scratch();
    let path = folder.path().join("sheet.png");
    pixels.truncate(floor * SIDE);
    std::fs::write(&path, Bitmap::from_rgba(SIDE as u16, floor as u16, pixels).to_png()).unwrap();
    let plan = || Pack::read(std::slice::from_ref(&path), Cutting::default()).unwrap().plan(0, None);
    let poses = plan().sheets[0].cuts.len();
    println!("a sheet with no names, cut into {poses} poses and recognised: {}", Times::after(5, || (), |()| plan()));
}

/// 4,096 poses in RGBA, each marked so that no two are twins.
fn big_sheet() -> Vec<u8> {
    let poses: Vec<_> = (0..DIFFERENT_POSES).map(generate::pose).map(|pose| pose.sprite(pose.guess_key())).collect();
    let mut pixels = vec![CLEAR; SIDE * SIDE];
    for (cell, pose) in (0..(SIDE / CELL).pow(2)).zip(poses.iter().cycle()) {
        let (width, height) = (usize::from(pose.width), usize::from(pose.height));
        let corner =
            (cell / (SIDE / CELL) * CELL + CELL - 2 - height) * SIDE + cell % (SIDE / CELL) * CELL + (CELL - width) / 2;
        for (at, &index) in pose.pixels.iter().enumerate().filter(|(_, index)| **index != 0) {
            pixels[corner + at / width * SIDE + at % width] = pose.colours[usize::from(index)].opaque();
        }
        pixels[corner + height / 2 * SIDE + width / 2] = [(cell / DIFFERENT_POSES) as u8, 0, 0, u8::MAX];
    }
    Bitmap::from_rgba(SIDE as u16, SIDE as u16, pixels).to_png()
}

fn sheet() {
    let folder = scratch();
    let path = folder.path().join("sheet.png");
    std::fs::write(&path, big_sheet()).unwrap();
    let read = || Pack::read(std::slice::from_ref(&path), Cutting::default()).unwrap();
    let poses = read().plan(0, None).sheets[0].cuts.len();
    let decoding = Times::after(3, || (), |()| Bitmap::decode(&std::fs::read(&path).unwrap()));
    let cutting = Times::after(3, || (), |()| read());
    println!(
        "{SIDE}x{SIDE} sheet, read and cut into {poses} poses: {cutting}, {:.1} times decoding alone",
        cutting.over(&decoding)
    );
    let whole = Times::after(3, scratch, |home| {
        run(vscc("import").arg(home.path().join("Hero")).arg(&path));
        home
    });
    let memory = peak_memory(vscc("import").arg(folder.path().join("Hero")).arg(&path));
    println!(
        "vscc import of it, boxed and saved: {whole}, {}",
        memory.map_or("memory unknown".to_owned(), |mib| format!("{mib:.0} MiB"))
    );
}
