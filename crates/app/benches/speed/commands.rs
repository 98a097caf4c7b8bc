//! The commands that work on a character's files, each timed as a whole process.
//!
//! `VSCC_BASELINE` is a command that takes a folder of pictures and an output file. `VSCC_PICTURES` is a folder with
//! `pcx/` and `png/` in it, to use in place of generated pictures. Both are optional.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;
use vscc_core::{MoveId, Refusal};
use vscc_media::{Bitmap, PictureFormat};
use vscc_project::journal::Journal;
use vscc_project::{Directory, Opened, Overwrite};

use crate::generate;
use crate::measure::{Times, millis, peak_memory, run, scratch, settle, vscc};

const ROUNDS: usize = 21;
const RUNS: usize = 11;
const SLOW_RUNS: usize = 3;

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn animate(directory: &Path) {
    let give_moves = |Opened { character, .. }: &mut Opened| {
        let count = character.pictures.count();
        generate::give_moves(character, count, count);
        Ok::<_, Refusal>(())
    };
    Directory::edit(directory, give_moves).unwrap();
}

/// Imports the pictures, and uses each in a frame, so that all of them are body pictures.
fn import_and_animate(directory: &Path, pictures: &Path) {
    run(vscc("import").args([directory, pictures]).arg("--as-is"));
    animate(directory);
}

/// As `import_and_animate`, but with most pictures only dropped into the folder, for Compile's Refresh to find.
fn drop_into_folder(directory: &Path, pictures: &[PathBuf]) {
    run(vscc("import").args([directory, &pictures[0]]).arg("--as-is"));
    animate(directory);
    for picture in &pictures[1..] {
        fs::copy(picture, directory.join(picture.file_name().unwrap())).unwrap();
    }
}

pub fn compile_against_baseline() {
    let baseline = std::env::var("VSCC_BASELINE").ok();
    for format in [PictureFormat::Pcx, PictureFormat::Png] {
        let scratch = scratch();
        let [imported, dropped, output] = ["Imported", "Dropped", "output.VSC"].map(|name| scratch.path().join(name));
        let given = std::env::var_os("VSCC_PICTURES").map(|it| Path::new(&it).join(format.name().to_lowercase()));
        let pictures = given.unwrap_or_else(|| {
            generate::pictures(&scratch.path().join("art"), 1000, format);
            scratch.path().join("art")
        });
        let files = files_in(&pictures);
        import_and_animate(&imported, &pictures);
        drop_into_folder(&dropped, &files);
        settle();

        let decode = |file: &PathBuf| drop(Bitmap::decode(&fs::read(file).unwrap()).unwrap());
        let compile = |directory: &Path| run(vscc("compile").arg(directory).arg("-o").arg(&output));
        let words: Vec<&str> = baseline.iter().flat_map(|line| line.split_whitespace()).collect();
        let run_baseline = || run(Command::new(words[0]).args(&words[1..]).args([&pictures, &output]));
        let from_nothing = || _ = fs::remove_file(&output);
        let ways: [Way; 5] = [
            ("decoding alone", &|| (), &|| files.par_iter().for_each(decode)),
            ("compile, imported", &from_nothing, &|| compile(&imported)),
            ("compile, dropped in", &from_nothing, &|| compile(&dropped)),
            ("compile, over the last", &|| (), &|| compile(&imported)),
            ("baseline", &from_nothing, &run_baseline),
        ];
        let ways = &ways[..ways.len() - usize::from(baseline.is_none())];
        let times = in_turn(ways);
        println!("{} {} pictures", files.len(), format.name());
        for ((what, ..), own) in ways.iter().zip(&times) {
            let lead =
                baseline.as_ref().and(times.last()).map(|it| format!(", {:.1}x the baseline's speed", it.over(own)));
            println!(
                "  {what:22} {own:>10} (best {}), {:.1}x the time of decoding{}",
                millis(own.percentile(0)),
                own.over(&times[0]),
                lead.unwrap_or_default()
            );
        }
    }
}

/// A name, what prepares a run, and the run.
type Way<'a> = (&'a str, &'a dyn Fn(), &'a dyn Fn());

/// Runs one of each, again and again, so that a slow spell of the machine falls on all alike.
fn in_turn(ways: &[Way]) -> Vec<Times> {
    let once = |(_, prepare, work): &Way| Times::after(1, || (prepare(), settle()), |_| work()).median();
    let rounds: Vec<Vec<_>> = (0..ROUNDS).map(|_| ways.iter().map(once).collect()).collect();
    (0..ways.len()).map(|way| rounds.iter().map(|round| round[way]).collect()).collect()
}

/// Each command's times on the character in `directory`, whose pictures and sounds are in `art`.
fn every_command(scratch: &Path, directory: &Path, art: &Path) -> Vec<(&'static str, Times)> {
    let made = Cell::new(0);
    let fresh = || {
        settle();
        scratch.join(format!("Fresh{}", made.replace(made.get() + 1)))
    };
    let compiled = scratch.join("compiled.VSC");
    let on = |command: &str, path: &Path, flags: &[&str]| {
        settle();
        Times::of(SLOW_RUNS, || run(vscc(command).arg(path).args(flags)))
    };
    let import = |into: &Path| run(vscc("import").args([into, art]).arg("--as-is"));
    vec![
        ("import --as-is", Times::after(SLOW_RUNS, fresh, |into| import(&into))),
        ("import again", Times::of(SLOW_RUNS, || import(&scratch.join("Fresh0")))),
        ("import", Times::after(SLOW_RUNS, fresh, |into| run(vscc("import").args([&into, art]).args(["--tune", "0"])))),
        ("refresh", on("refresh", directory, &[])),
        ("check", on("check", directory, &[])),
        ("compile", on("compile", directory, &["-o", compiled.to_str().unwrap()])),
        ("info --json DIR", on("info", directory, &["--json"])),
        ("info --json VSC", on("info", &compiled, &["--json"])),
        ("render", on("render", directory, &["--move", "Intro", "-o", scratch.join("move.gif").to_str().unwrap()])),
        ("trace", on("trace", directory, &["--keys", "5-40:R,45:A", "--ticks", "600"])),
        ("palette", on("palette", directory, &[])),
        ("export", Times::after(SLOW_RUNS, fresh, |into| run(vscc("export").args([directory, &into])))),
        ("balance, 10", on("balance", directory, &["--matches", "10"])),
        ("unpack", Times::after(SLOW_RUNS, fresh, |into| run(vscc("unpack").args([&compiled, &into])))),
    ]
}

pub fn at_each_size() {
    let sample = scratch();
    let mut made = 0..;
    let fresh = || sample.path().join(format!("Sample{}", made.next().unwrap()));
    let new = Times::after(SLOW_RUNS, fresh, |into| run(vscc("new").arg(into)));
    let directory = sample.path().join("Sample0");
    let on_sample = every_command(sample.path(), &directory, &directory);

    let [(small, small_memory), (large, large_memory)] = [1000, 10_000].map(|count| {
        let scratch = scratch();
        let [art, directory] = ["art", "Crowd"].map(|name| scratch.path().join(name));
        generate::pictures(&art, count, PictureFormat::Pcx);
        import_and_animate(&directory, &art);
        (every_command(scratch.path(), &directory, &art), peak_memory(vscc("compile").arg(&directory)))
    });
    println!("{:18}{:>12}{:>12}{:>12}{:>8}", "", "sample", "1,000", "10,000", "growth");
    println!("{:18}{new:>12}", "new");
    for (((command, sample), (_, small)), (_, large)) in on_sample.iter().zip(&small).zip(&large) {
        println!("{command:18}{sample:>12}{small:>12}{large:>12}{:>7.1}x", large.over(small));
    }
    if let Some((small, large)) = small_memory.zip(large_memory) {
        println!("{:18}{:>12}{small:>8.0} MiB{large:>8.0} MiB", "compile's memory", "");
    }
}

/// The calls that the editor makes.
pub fn open_and_save() {
    println!("{:32}{:>12}{:>12}{:>12}{:>12}{:>12}", "", "open", "changed?", "refresh", "save", "journal");
    let characters = [
        ("sample", vscc_sample::fighter()),
        ("500 pictures, 5,000 frames", generate::character(500, 5000)),
        ("5,000 pictures, 50,000 frames", generate::character(5000, 50_000)),
    ];
    for (size, mut character) in characters {
        let scratch = scratch();
        let path = scratch.path().join("Fighter");
        let mut directory = Directory::create(&path, &character).unwrap();
        settle();
        let open = Times::after(RUNS, || (), |()| Directory::open(&path).unwrap());
        let changed = Times::of(RUNS, || _ = directory.has_changed_on_disk());
        let refresh = Times::of(RUNS, || _ = directory.refresh(&mut character).unwrap());
        let mut edited = || {
            character.amend(MoveId(0), |found| found.frames[0].ticks.0 += 1);
            character.clone()
        };
        let save = Times::after(RUNS, &mut edited, |edited| directory.save(&edited, Overwrite::No).unwrap());
        let mut journal = Journal::new(scratch.path().join("journal"));
        let journal = Times::after(RUNS, edited, |edited| journal.write(&edited, &directory.basis()).unwrap());
        println!("{size:32}{open:>12}{changed:>12}{refresh:>12}{save:>12}{journal:>12}");
    }
}
