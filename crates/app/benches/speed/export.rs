//! Export, beside Compile of the same character.

use vscc_core::Progress;
use vscc_mugen::export::{Extras, package};
use vscc_project::Directory;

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
