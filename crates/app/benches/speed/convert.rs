//! `vscc import DIR some.def`, the whole process with its Save.

use std::path::Path;

use vscc_core::Progress;
use vscc_mugen::export::{Extras, export};

use crate::measure::{Times, run, scratch, vscc};

const RUNS: usize = 9;

/// The exported sample, an export of 3,000 sprites, and the real characters in ../shared and in `MUGEN_CHARACTERS`.
pub fn whole_characters() {
    let exported = scratch();
    let ours = [("sample", vscc_sample::fighter()), ("3000-sprites", crate::generate::character(3000, 6000))];
    let ours = ours.map(|(name, character)| {
        export(&character, &exported.path().join(name), &Extras::default(), &Progress::default()).expect("it exports");
        exported.path().join(name)
    });
    let others = std::env::var_os("MUGEN_CHARACTERS").into_iter().flat_map(|all| std::fs::read_dir(all).unwrap());
    let others = others.map(|entry| entry.unwrap().path());
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/mugen");
    println!("{:12}{:>12}{:>12}", "character", "first time", "again");
    for folder in ["kfm", "kfm-2001", "training"].map(|name| shared.join(name)).into_iter().chain(ours).chain(others) {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if !folder.is_dir() {
            println!("{name:12}is not in ../shared/data/mugen");
            continue;
        }
        let convert = |into: &Path| run(vscc("import").arg(into.join("fighter")).arg(&folder));
        let first = Times::after(RUNS, scratch, |into| (convert(into.path()), into));
        let kept = scratch();
        convert(kept.path());
        println!("{name:12}{first:>12}{:>12}", Times::of(RUNS, || convert(kept.path())));
    }
}
