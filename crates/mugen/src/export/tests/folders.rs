//! Export and the files that are already there.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use vscc_core::{Character, Progress, Refusal};

use super::fighters::bare;
use crate::export::folder::RECEIPT;
use crate::export::{Extras, Report, export};

fn write(character: &Character, folder: &Path) -> Result<Report, Refusal> {
    export(character, folder, &Extras::default(), &Progress::default())
}

fn stronger() -> Character {
    Character { life: 1200, name: "Stronger".into(), ..bare() }
}

fn contents(folder: &Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).ok())).collect()
}

#[track_caller]
fn assert_refused_untouched(folder: &Path, sources: [&str; 2]) {
    let before = contents(folder);
    let refusal = write(&stronger(), folder).unwrap_err().to_string();
    assert!(sources.iter().all(|kind| refusal.contains(kind)), "{refusal}");
    assert!(contents(folder) == before);
}

#[test]
fn exporting_again_replaces_only_its_own_files() {
    let root = tempfile::tempdir().unwrap();
    let [again, fresh] = ["a/ken", "b/ken"].map(|name| root.path().join(name));
    write(&bare(), &again).unwrap();
    fs::write(again.join("readme.txt"), "mine").unwrap();
    assert_eq!(write(&stronger(), &again).unwrap().definition, again.join("ken.def"));
    write(&stronger(), &fresh).unwrap();
    let mut wanted = contents(&fresh);
    wanted.insert("readme.txt".into(), Some(b"mine".into()));
    assert!(contents(&again) == wanted);
}

#[test]
fn a_file_edited_since_stops_the_whole_export() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("ken");
    write(&bare(), &folder).unwrap();
    fs::write(folder.join("ken.air"), "; my own work").unwrap();
    assert_refused_untouched(&folder, ["ken.air", "edited"]);
    fs::remove_file(folder.join("ken.air")).unwrap();
    write(&stronger(), &folder).unwrap();
}

#[test]
fn a_file_of_someone_elses_stops_it_in_any_letter_case() {
    for name in ["ken.def", "KEN.CNS", RECEIPT] {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("ken");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join(name), "theirs").unwrap();
        assert_refused_untouched(&folder, [name, "export to another folder"]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_not_written_through() {
    let root = tempfile::tempdir().unwrap();
    let [folder, elsewhere] = ["ken", "elsewhere"].map(|name| root.path().join(name));
    write(&bare(), &folder).unwrap();
    fs::rename(folder.join("ken.cns"), &elsewhere).unwrap();
    std::os::unix::fs::symlink(&elsewhere, folder.join("ken.cns")).unwrap();
    assert_refused_untouched(&folder, ["ken.cns", "move it away"]);
}

#[test]
fn after_a_rename_old_files_go_unless_they_were_edited() {
    let root = tempfile::tempdir().unwrap();
    let [old, new] = ["ken", "ryu"].map(|name| root.path().join(name));
    write(&bare(), &old).unwrap();
    fs::write(old.join("ken.cmd"), "; my own work").unwrap();
    fs::rename(&old, &new).unwrap();
    write(&bare(), &new).unwrap();
    assert_eq!(contents(&new).into_keys().filter(|name| name.starts_with("ken")).collect::<Vec<_>>(), ["ken.cmd"]);
}

#[test]
fn the_receipt_may_come_back_with_other_line_ends() {
    let root = tempfile::tempdir().unwrap();
    let receipt = root.path().join("ken").join(RECEIPT);
    write(&bare(), &root.path().join("ken")).unwrap();
    fs::write(&receipt, format!("\u{feff}{}\r\n", fs::read_to_string(&receipt).unwrap().replace('\n', "\r\n")))
        .unwrap();
    write(&stronger(), &root.path().join("ken")).unwrap();
}

#[test]
fn the_def_has_the_folders_name_and_names_plain_files() {
    let root = tempfile::tempdir().unwrap();
    for (name, states) in [("Mr. X; v2", "Mr__X__v2.cns"), ("Ry\u{16b}", "Ryu.cns"), ("common1", "fighter.cns")] {
        let folder = root.path().join(name);
        write(&bare(), &folder).unwrap();
        let def = fs::read_to_string(folder.join(format!("{name}.def"))).unwrap();
        assert!(def.contains(&format!("cns = {states}\r\n")) && folder.join(states).is_file(), "{def}");
    }
}

#[test]
fn an_unfinished_fighter_or_a_cancel_makes_no_folder() {
    let root = tempfile::tempdir().unwrap();
    let refusal = write(&Character::blank("Nobody"), &root.path().join("a/b")).unwrap_err();
    assert_eq!(refusal.problems().len(), 5);
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(export(&bare(), &root.path().join("a/b"), &Extras::default(), &cancelled), Err(Refusal::Cancelled));
    assert!(contents(root.path()).is_empty());
}

#[test]
fn a_file_is_not_taken_for_the_folder() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("ken"), "theirs").unwrap();
    assert!(write(&bare(), &root.path().join("ken")).unwrap_err().to_string().contains("not a folder"));
}

#[test]
fn a_characters_own_directory_is_refused() {
    let root = tempfile::tempdir().unwrap();
    vscc_project::Directory::create(&root.path().join("ken"), &bare()).unwrap();
    assert_refused_untouched(&root.path().join("ken"), ["own directory", "another folder"]);
}
