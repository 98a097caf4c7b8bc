//! A failure at each change on disk: once, as from a full disk, and from there on, as from a kill.

use std::ops::Range;

use vscc_core::names::FreeNames;

use super::*;
use crate::as_is::{self, Transfer};
use crate::directory::versions;
use crate::disk::faults;

/// Runs `trial` with a failure at each change in turn, until it says that it did not get that far.
pub fn at_each_change(mut trial: impl FnMut(Range<usize>) -> bool) -> usize {
    (0..).take_while(|&at| trial(at..at + 1) & trial(at..usize::MAX)).count()
}

/// Each version that the folder has kept, the latest first.
fn versions_in(path: &Path) -> Vec<Essence> {
    let all = |mut opened: Opened| {
        let numbers = versions::list(path)?.into_iter().map(|version| version.number);
        numbers.map(|number| Ok(essence(&opened.directory.version(number)?.work))).collect()
    };
    Directory::inspect(path, all).unwrap()
}

#[test]
fn a_failed_save_leaves_the_old_character_or_the_new_and_loses_nothing_for_undo() {
    let changes = at_each_change(|failing| {
        let mut bench = Bench::new();
        let (snapshot, old) = (bench.character.clone(), bench.on_disk());
        let source = bench.beside("moved.wav");
        write(&source, wav(3));
        let names = FreeNames::of(&snapshot);
        as_is::import(
            &mut bench.character,
            std::slice::from_ref(&source),
            (Transfer::Move, Default::default()),
            names,
            &Progress::default(),
        )
        .unwrap();
        bench.repaint(0, pcx(1));
        bench.character.pictures.remove(PictureId(5));
        bench.character.life = 1;
        bench.character.amend(MoveId(0), |intro| intro.frames[0].flip = true);
        let new = essence(&bench.character);

        let (result, has_failed) = faults::with(&bench.path.clone(), failing.clone(), || bench.save());
        let expected = if result.is_ok() { &new } else { &old };
        assert_eq!(bench.on_disk(), *expected, "{failing:?}");
        let kept = if result.is_ok() { vec![new.clone(), old.clone()] } else { vec![old.clone()] };
        assert_eq!(versions_in(&bench.path), kept, "{failing:?}");
        if let Err(refusal) = result {
            assert!(refusal.to_string().contains("the disk is full") && source.exists(), "{refusal}");
        }
        assert_eq!(essence(&Directory::open(&bench.path).unwrap().character), *expected, "{failing:?}");
        assert_eq!((essence(&snapshot), essence(&bench.character)), (old.clone(), new.clone()), "{failing:?}");

        bench.save().unwrap();
        assert_eq!((bench.on_disk(), source.exists()), (new.clone(), false), "{failing:?}");
        assert!(!bench.path.join(".saving").exists() && !bench.path.join(".saved").exists());
        bench.character = snapshot;
        bench.save().unwrap();
        assert_eq!(bench.on_disk(), old, "{failing:?}");
        assert_eq!(versions_in(&bench.path), [old.clone(), new, old], "{failing:?}");
        has_failed
    });
    assert!(changes > 50, "{changes}");
}

#[cfg(unix)]
#[test]
fn a_failed_save_through_links_keeps_the_links_and_both_versions() {
    let linked = ["stand.pcx", "Fighter.NAM"];
    let changes = at_each_change(|failing| {
        let mut bench = Bench::new();
        for name in linked {
            fs::rename(bench.path.join(name), bench.beside(name)).unwrap();
            std::os::unix::fs::symlink(format!("../{name}"), bench.path.join(name)).unwrap();
        }
        let old = bench.on_disk();
        bench.repaint(0, pcx(1));
        bench.character.life = 1;
        let new = essence(&bench.character);
        let (result, has_failed) = faults::with(&bench.path.clone(), failing.clone(), || bench.save());
        assert_eq!(&bench.on_disk(), if result.is_ok() { &new } else { &old }, "{failing:?}");
        bench.save().unwrap();
        assert_eq!(linked.map(|name| bench.path.join(name).is_symlink()), [true; 2], "{failing:?}");
        assert_eq!((bench.on_disk(), versions_in(&bench.path)), (new.clone(), vec![new, old]), "{failing:?}");
        has_failed
    });
    assert!(changes > 25, "{changes}");
}

#[test]
fn a_failed_save_as_leaves_nothing_or_everything_and_can_be_tried_again() {
    let changes = at_each_change(|failing| {
        let scratch = TempDir::new().unwrap();
        let (path, character) = (crate::disk::real_path(scratch.path()).unwrap().join("New"), complete());
        let (result, has_failed) = faults::with(&path, failing, || Directory::create(&path, &character));
        if result.is_err() {
            Directory::create(&path, &character).unwrap();
        }
        assert_eq!(essence(&load(&path).unwrap()), essence(&complete()));
        has_failed
    });
    assert!(changes > 25, "{changes}");
}

#[test]
fn a_failed_compile_leaves_the_old_file_and_nothing_else() {
    let bench = Bench::new();
    let changes = at_each_change(|failing| {
        bench.write("Fighter.VSC", "the old one");
        let before = tree(&bench.path);
        let compile = || compiled::compile_directory(&bench.path, None, &Progress::default(), |_| ());
        let (result, has_failed) = faults::with(&bench.path, failing, compile);
        if has_failed {
            assert!(result.unwrap_err().to_string().contains("Fighter.VSC: it cannot be written: the disk is full"));
            assert_eq!(tree(&bench.path), before);
        }
        has_failed
    });
    // Opening, the records, the header, a seek before each, and the commit.
    assert!(changes >= 6, "{changes}");
}

/// A scanner lets others read the file, and a sync client may not. Neither lets it be renamed.
#[cfg(windows)]
#[test]
fn save_and_compile_outlast_a_program_that_holds_a_file_for_a_moment() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY: [u32; 2] = [0, 1];
    let mut bench = Bench::new();
    bench.write("Fighter.VSC", "the old one");
    let files = ["Fighter.NAM", "stand.pcx", ".versions/index.json", "Fighter.VSC"];
    for (round, (name, sharing)) in (1..).zip(files.into_iter().flat_map(|name| OTHERS_MAY.map(|it| (name, it)))) {
        bench.repaint(0, pcx(round));
        bench.character.life = round.into();
        let held = fs::File::options().read(true).share_mode(sharing).open(bench.path.join(name)).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(600));
            drop(held);
        });
        assert_eq!(bench.save().unwrap().warnings, [], "{name}");
        compiled::compile(&bench.character, &bench.path.join("Fighter.VSC"), &Progress::default()).unwrap();
        assert_eq!(bench.on_disk(), essence(&bench.character), "{name}");
        assert_eq!(versions_in(&bench.path).len(), usize::from(round) + 1, "{name}");
    }
}
