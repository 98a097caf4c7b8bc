use super::*;
use crate::directory::versions::index::{Digest, Index, Record};
use crate::directory::versions::{self, DAYS, LATEST};

#[test]
fn the_oldest_versions_go_with_their_files_and_the_rest_stay_whole() {
    let mut bench = Bench::new();
    let mut states = vec![bench.on_disk()];
    for step in 0..LATEST as u8 + 20 {
        bench.character.life = u32::from(step) + 1;
        bench.repaint(0, pcx(step));
        bench.save().unwrap();
        states.push(bench.on_disk());
    }
    fs::remove_dir_all(bench.path.join(".trash")).unwrap();
    let kept = versions::list(&bench.path).unwrap();
    // One more if midnight has passed.
    assert!((LATEST..=LATEST + 1).contains(&kept.len()) && kept[0].number as usize == states.len());
    assert_eq!(kept[0].changes, "Changed life and stand.pcx");
    for version in kept {
        let restored = bench.directory.version(version.number).unwrap();
        assert_eq!((&essence(&restored.work), restored.warnings), (&states[version.number as usize - 1], vec![]));
    }
    assert!(
        tree(&bench.path.join(".versions")).values().filter(|bytes| (0..20).any(|it| **bytes == pcx(it))).count() <= 1
    );
}

#[test]
fn the_last_version_of_each_day_outlasts_the_others_and_takes_over_their_copies() {
    let record = |number: u32| Record {
        number,
        time: u64::from(number / 10) * 24 * 60 * 60,
        changes: String::new(),
        texts: BTreeMap::new(),
        stamps: Digest(0),
        replaced: BTreeMap::from_iter(
            (number % 10 > 2 && number % 10 < 6).then(|| ("a.png".into(), (0, Digest(number.into())))),
        ),
    };
    let mut index = Index { records: (0..500).map(record).collect() };
    assert!(index.thin() && !index.thin());
    let days = (50 - DAYS as u32..40).map(|day| day * 10 + 9);
    assert_eq!(Vec::from_iter(index.records.iter().map(|it| it.number)), Vec::from_iter(days.chain(400..500)));
    assert_eq!((index.records[0].number, index.records[0].replaced["a.png"].1), (209, Digest(213)));
}

#[cfg(unix)]
#[test]
fn saving_one_edit_neither_reads_nor_copies_the_pictures() {
    let mut bench = Bench::new();
    // It takes no room on the disk, and is too long to be read.
    fs::File::options().write(true).open(bench.path.join("face.png")).unwrap().set_len(1 << 40).unwrap();
    for life in 1..3 {
        bench.character.life = life;
        assert_eq!(bench.save().unwrap().warnings, []);
    }
    assert!(!tree(&bench.path.join(".versions")).values().any(|bytes| bytes.starts_with(b"\x89PNG")));
    assert_eq!(versions::list(&bench.path).unwrap().len(), 4);
}

#[test]
fn a_note_that_another_program_overwrote_comes_back_and_a_picture_is_warned_of() {
    let mut bench = Bench::new();
    bench.write("notes.txt", "Gone.");
    bench.write("face.png", [png(11), vec![0]].concat());
    fs::remove_file(bench.path.join("spare.png")).unwrap();
    bench.refresh();
    assert_eq!(files_of(&versions::restore(&bench.path, 1).unwrap().warnings), ["face.png", "spare.png"]);
    assert_eq!(bench.text("notes.txt"), "Paint the belt.\n");
    versions::restore(&bench.path, 2).unwrap();
    assert_eq!(bench.text("notes.txt"), "Gone.");
}

#[test]
fn restoring_brings_back_the_text_files_with_their_comments() {
    let mut bench = Bench::new();
    let commented = bench.text("Fighter.MVS") + "# An idea for a throw.\n";
    bench.write("Fighter.MVS", &commented);
    bench.refresh();
    bench.character.life = 1;
    bench.save().unwrap();
    bench.write("Fighter.MVS", commented.replace("# An idea for a throw.\n", ""));
    bench.refresh();
    bench.character = bench.directory.version(3).unwrap().work;
    bench.save().unwrap();
    assert_eq!(bench.text("Fighter.MVS"), commented);
    fs::remove_file(bench.path.join("Fighter.MVS")).unwrap();
    versions::restore(&bench.path, 2).unwrap();
    assert_eq!((bench.text("Fighter.MVS"), load(&bench.path).unwrap().life), (commented, 1200));
}

#[test]
fn damaged_or_deleted_versions_never_stop_a_save_or_restore_something_else() {
    let mut bench = Bench::new();
    bench.repaint(0, pcx(1));
    bench.save().unwrap();
    let (copy, _) = tree(&bench.path.join(".versions")).into_iter().find(|(_, bytes)| *bytes == pcx(200)).unwrap();
    write(&copy, pcx(201));
    assert!(versions::restore(&bench.path, 1).unwrap_err().to_string().contains("missing or damaged"));
    assert!(versions::restore(&bench.path, 9).unwrap_err().to_string().contains("no version 9"));

    write(&bench.path.join(".versions/index.json"), "{");
    bench.character.life = 1;
    assert!(bench.save().unwrap().warnings[0].to_string().contains("index.json: it is damaged"));
    fs::remove_dir_all(bench.path.join(".versions")).unwrap();
    bench.character.life = 2;
    bench.save().unwrap();
    assert_eq!(bench.directory.version(1).unwrap().work.life, 1);
}

#[cfg(unix)]
#[test]
fn a_folder_from_someone_else_cannot_write_through_its_links_by_being_opened() {
    let bench = Bench::new();
    write(&bench.beside("mine.txt"), "mine");
    std::os::unix::fs::symlink("../mine.txt", bench.path.join("link.txt")).unwrap();
    write(&bench.path.join(".saved/link.txt"), "theirs");
    write(&bench.path.join(".saved/.links"), "1");
    Directory::open(&bench.path).unwrap();
    assert_eq!((bench.text("link.txt"), bench.text("../mine.txt")), ("theirs".into(), "mine".into()));
}
