//! Export, beside Compile of the same character.

use vscc_core::{Contents, Progress, Refusal};
use vscc_mugen::export::{Extras, export, package};
use vscc_project::directory::{Directory, Opened};

use crate::generate;
use crate::measure::{Times, run, scratch, vscc};

const RUNS: usize = 7;

pub fn at_each_size() {
    println!("{:32}{:>12}{:>12}{:>12}{:>8}", "", "in memory", "vscc export", "compile", "ratio");
    let characters = [
        ("sample", vscc_sample::fighter()),
        ("500 pictures, 5,000 frames", generate::character(500, 5000)),
        ("5,000 pictures, 50,000 frames", generate::character(5000, 50_000)),
    ];
    for (size, character) in characters {
        let scratch = scratch();
        let [directory, out] = ["Fighter", "out"].map(|name| scratch.path().join(name));
        Directory::create(&directory, &character).unwrap();
        let in_memory =
            Times::of(RUNS, || _ = package(&character, "out", &Extras::default(), &Progress::default()).unwrap());
        let export = Times::of(RUNS, || run(vscc("export").args([&directory, &out])));
        let compile = Times::of(RUNS, || run(vscc("compile").arg(&directory)));
        println!("{size:32}{in_memory:>12}{export:>12}{compile:>12}{:>7.1}x", export.over(&compile));
    }
}

/// Opening a converted character and giving it back as its author's files.
pub fn patched() {
    let scratch = scratch();
    let [original, directory, out] = ["original", "Fighter", "out"].map(|name| scratch.path().join(name));
    export(&generate::character(3000, 6000), &original, &Extras::default(), &Progress::default()).unwrap();
    run(vscc("import").args([&directory, &original]));
    let time =
        |what: &str| println!("{what:44}{:>12}", Times::of(RUNS, || run(vscc("export").args([&directory, &out]))));
    time("3,000 sprites, unedited");
    let edit = |opened: &mut Opened| {
        let character = &mut opened.character;
        let (id, attack) = character.moves.iter().find(|(_, found)| !found.inputs().is_empty()).unwrap();
        let [repainted, other] = [attack.frames[0].picture.unwrap(), character.pictures.iter().last().unwrap().0];
        character.amend(id, |attack| attack.insert_frames(0, vec![attack.frames[0].clone()]));
        character.pictures.get_mut(repainted).unwrap().contents =
            Contents::from_bytes(character.pictures.get(other).unwrap().contents.bytes().unwrap());
        Ok::<_, Refusal>(())
    };
    Directory::edit(&directory, edit).unwrap();
    time("with a new frame and a repainted sprite");
}
