//! What users stored with the first release opens whole and plays as it did. `tests/fixtures/v1/README.md` says how
//! each file was made.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vscc::files::{Home, Settings};
use vscc::launch;
use vscc_media::Bitmap;
use vscc_project::load;
use vscc_widgets::Mode;

use crate::commands::Shell;
use crate::files::set_ticks;
use crate::harness::Harness;

/// Each folder, and the move that these tests retime. In the import and the conversion it was already edited.
const FIGHTERS: [(&str, &str); 3] = [("Kavi", "Side Kick"), ("Imported", "Kick"), ("Converted", "Jab")];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn recorded(name: &str) -> String {
    fs::read_to_string(fixture("recorded").join(name)).unwrap()
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn copy_folder(shell: &Shell, from: &str, to: &str) {
    for file in files_in(&fixture(from)) {
        shell.write(&format!("{to}/{}", file.file_name().unwrap().display()), fs::read(&file).unwrap());
    }
}

pub fn shell_with(folders: &[&str]) -> Shell {
    let shell = Shell::new();
    folders.iter().for_each(|folder| copy_folder(&shell, folder, folder));
    shell
}

fn editor(shell: &Shell, fighter: Option<&str>) -> Harness {
    let (path, home) = (fighter.map(|name| shell.path(name)), Home::inside(&shell.path("home")));
    Harness::of(launch::editor_app(path.as_deref(), Some(Mode::Large), Some(home)).unwrap())
}

/// Saves an edit and then its reverse, so that today's code has written the folder and the fighter is as it was.
fn edit_and_save(shell: &Shell, fighter: &str, move_name: &str) {
    let saved_ticks = || load(&shell.path(fighter)).unwrap().moves.named(move_name).unwrap().1.frames[0].ticks.0;
    let before = saved_ticks();
    for ticks in [before + 1, before] {
        set_ticks(editor(shell, Some(fighter)).go_to(move_name, 0), ticks).keys("F2");
        assert_eq!(saved_ticks(), ticks);
    }
}

/// Objects may have gained fields, but every recorded field has its old value, apart from Karma's advice.
fn assert_includes(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then.iter().filter(|(key, _)| !["fair", "karma"].contains(&key.as_str())) {
                let now = now.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                assert_includes(now, then, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_includes(now, then, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn assert_info(shell: &Shell, who: &str, recording: &str) {
    assert_includes(&shell.info(who), &serde_json::from_str(&recorded(recording)).unwrap(), who);
}

/// `who` is a folder or a .VSC that should hold `fighter`.
fn assert_traces(shell: &Shell, who: &str, fighter: &str) {
    for line in recorded("traces.txt").lines() {
        let (name, arguments) = line.split_once(' ').unwrap();
        let (now, then) = (shell.run(&format!("trace {who} {arguments}")), recorded(&format!("{fighter}-{name}.csv")));
        assert_eq!(now.lines().count(), then.lines().count(), "{who}, {name}");
        now.lines().zip(then.lines()).for_each(|(now, then)| assert_eq!(now, then, "{who}, {name}"));
    }
}

/// A .VSC holds no notes, so the conversion's has a recording of its own.
fn compiled_recording(fighter: &str) -> String {
    format!("{fighter}{}.json", if fighter == "Converted" { ".VSC" } else { "" })
}

fn assert_as_recorded(shell: &Shell, fighter: &str) {
    let compiled = format!("{fighter}/{fighter}.VSC");
    assert_info(shell, fighter, &format!("{fighter}.json"));
    assert_info(shell, &compiled, &compiled_recording(fighter));
    assert_traces(shell, fighter, fighter);
    assert_traces(shell, &compiled, fighter);
}

/// The pixels and sounds, which `info` does not show.
fn assert_same_media(one: &Path, other: &Path) {
    let media = |path| {
        let character = load(path).unwrap();
        let pixels = |sprite: &vscc_media::Sprite| sprite.to_bitmap().rgba().into_owned();
        let pictures: Vec<_> = character.pictures.iter().map(|(id, it)| (id, pixels(&it.sprite().unwrap()))).collect();
        let sounds: Vec<_> =
            character.sounds.iter().map(|(id, it)| (id, it.contents.bytes().unwrap().to_vec())).collect();
        (pictures, sounds, character.palettes.clone())
    };
    assert!(media(one) == media(other), "{} differs from {}", one.display(), other.display());
}

#[test]
fn folders_and_compiled_fighters_give_the_recorded_info_and_traces() {
    for (fighter, _) in FIGHTERS {
        let shell = shell_with(&[fighter]);
        assert_as_recorded(&shell, fighter);
        assert_same_media(&shell.path(fighter), &shell.path(&format!("{fighter}/{fighter}.VSC")));
    }
}

#[test]
fn a_folder_is_still_as_recorded_once_saved_and_compiled_again() {
    for (fighter, move_name) in FIGHTERS {
        let shell = shell_with(&[fighter]);
        edit_and_save(&shell, fighter, move_name);
        shell.run(&format!("compile {fighter}"));
        assert_as_recorded(&shell, fighter);
        let compiled = format!("{fighter}/{fighter}.VSC");
        assert_same_media(&shell.path(&compiled), &fixture(&compiled));
    }
}

#[test]
fn a_compiled_fighter_unpacks_to_a_folder_that_is_as_recorded() {
    for (fighter, move_name) in FIGHTERS {
        let shell = shell_with(&[fighter]);
        shell.run(&format!("unpack {fighter}/{fighter}.VSC Unpacked"));
        assert_info(&shell, "Unpacked", &compiled_recording(fighter));
        assert_same_media(&shell.path("Unpacked"), &shell.path(fighter));
        edit_and_save(&shell, "Unpacked", move_name);
        assert_info(&shell, "Unpacked", &compiled_recording(fighter));
        assert_traces(&shell, "Unpacked", fighter);
    }
}

/// Imports a source in which every box has changed, and names the moves whose timing and boxes stayed as they were.
fn kept_by_import(shell: &Shell, fighter: &str, source: &str) -> Vec<String> {
    let moves = || -> Vec<(String, Vec<Value>)> {
        let shape = |frame: &Value| json!([frame["ticks"], frame["targets"], frame["attacks"]]);
        let frames = |found: &Value| found["frames"].as_array().unwrap().iter().map(shape).collect();
        let info = shell.info(fighter);
        let moves = info["moves"].as_array().unwrap().iter();
        let has_boxes = |found: &&Value| {
            found["frames"]
                .as_array()
                .unwrap()
                .iter()
                .any(|frame| frame["targets"] != json!([]) || frame["attacks"] != json!([]))
        };
        moves.filter(has_boxes).map(|found| (found["name"].as_str().unwrap().to_owned(), frames(found))).collect()
    };
    let before = moves();
    shell.run(&format!("import {fighter} {source}"));
    moves().into_iter().filter(|found| before.contains(found)).map(|(name, _)| name).collect()
}

fn redraw_pack_twice_as_large(shell: &Shell) {
    for file in files_in(&shell.path("Scout")).filter(|file| file.extension().unwrap() == "png") {
        let small = Bitmap::decode(&fs::read(&file).unwrap()).unwrap();
        let (width, height) = (small.width * 2, small.height * 2);
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| small.pixel(x / 2, y / 2));
        fs::write(&file, Bitmap::from_rgba(width, height, pixels.collect()).to_png()).unwrap();
    }
}

#[test]
fn importing_again_remakes_the_untouched_moves_and_keeps_the_edited_ones() {
    for is_saved_again in [false, true] {
        let shell = shell_with(&["Imported", "Scout"]);
        if is_saved_again {
            edit_and_save(&shell, "Imported", "Kick");
        }
        redraw_pack_twice_as_large(&shell);
        assert_eq!(kept_by_import(&shell, "Imported", "Scout"), ["Kick", "Punch"]);
    }
}

#[test]
fn importing_again_gives_no_modern_defaults() {
    let shell = shell_with(&["Imported", "Scout"]);
    shell.run("import Imported Scout");
    let [then, now] = [fixture("Imported"), shell.path("Imported")].map(|path| load(&path).unwrap());
    assert_eq!((now.air_block, now.throw_break.0, now.scaling.0), (false, 0, 0));
    assert_eq!((now.moves.len(), now.pictures.count()), (then.moves.len(), then.pictures.count()));
    for ((_, now), (_, then)) in now.moves.iter().zip(then.moves.iter()) {
        // As in 0.1.0, the made-up attacks follow the quickest one, and the user's edit has made that another.
        let is_made_up = then.source.as_ref().is_some_and(|source| source.item.starts_with("stand-in"));
        assert!(is_made_up || now == then, "{}", then.name);
        let is_plain = |frame: &vscc_core::Frame| frame.shown_moves().count() == 0 && frame.super_freeze.0 == 0;
        assert!(now.branches.is_empty() && now.frames.iter().all(is_plain), "{}", then.name);
    }
}

#[test]
fn converting_again_remakes_the_untouched_moves_and_keeps_the_edited_one() {
    for is_saved_again in [false, true] {
        let shell = shell_with(&["Converted", "rival"]);
        if is_saved_again {
            edit_and_save(&shell, "Converted", "Jab");
        }
        let air = String::from_utf8(shell.read("rival/rival.air")).unwrap();
        let with_other_box = |line: &str| match line.split_once("] = ") {
            Some((name, _)) => format!("{name}] = -33, -77, 44, 0\r\n"),
            None => format!("{line}\r\n"),
        };
        shell.write("rival/rival.air", air.lines().map(with_other_box).collect::<String>());
        assert_eq!(kept_by_import(&shell, "Converted", "rival/rival.def"), ["Jab"]);
    }
}

#[test]
fn settings_load_and_survive_being_saved_again() {
    let shell = shell_with(&["Kavi"]);
    shell.write("home/settings.toml", fs::read(fixture("settings.toml")).unwrap());
    let assert_options = |settings: &Settings| {
        assert!(settings.autosave && settings.autosave_on_exit);
        assert_eq!((settings.mode, &*settings.text_editor), (Mode::Small, "notes --wait"));
        assert_eq!((&*settings.picture_editor, &settings.last_folder), ("paint", &Some("fighters/Scout".into())));
        let recent = ["Imported", "Kavi", "ScoutSaved", "Converted"].map(|name| Path::new("fighters").join(name));
        assert!(settings.recent.ends_with(&recent), "{:?}", settings.recent);
        let keys = json!({"alone": {"a": "Q", "up": "W"}, "left": {"z": "V"}, "right": {"down": "M"}});
        assert_eq!(serde_json::to_value(&settings.keys).unwrap(), keys);
    };
    assert_options(&Settings::load(&shell.path("home")).unwrap());
    // Opening a fighter adds it to the recent ones, which saves the settings.
    editor(&shell, Some("Kavi"));
    let saved = Settings::load(&shell.path("home")).unwrap();
    assert_options(&saved);
    assert_eq!(saved.recent.len(), 5);
}

/// Starts the editor as after a crash, and takes the work back.
fn recover(shell: &Shell, journal: &str, fighter: Option<&str>) -> Harness {
    copy_folder(shell, journal, "home/journal/crashed/work");
    let owner = fighter.map(|name| vscc_project::disk::real_path(shell.path(name)).unwrap()).unwrap_or_default();
    shell.write("home/journal/crashed/owner", owner.to_str().unwrap());
    let mut ui = editor(shell, fighter);
    assert!(ui.value("Message").ends_with("Recover them?"), "the folder has not changed since the crash");
    ui.click("Recover");
    ui
}

#[test]
fn a_journal_of_edits_to_a_folder_is_recovered_whole() {
    let shell = shell_with(&["Kavi"]);
    recover(&shell, "journals/edits", Some("Kavi")).keys("F2");
    copy_folder(&shell, "Kavi", "Expected");
    copy_folder(&shell, "journals/edits-saved", "Expected");
    assert_eq!(shell.info("Kavi"), shell.info("Expected"));
    assert_same_media(&shell.path("Kavi"), &shell.path("Expected"));
    let moves = |folder| load(&shell.path(folder)).unwrap().moves;
    assert_eq!(moves("Kavi"), moves("Expected"));
}

#[test]
fn a_journal_of_an_import_that_was_never_saved_is_recovered_whole() {
    let shell = shell_with(&["Scout"]);
    recover(&shell, "journals/import", None).keys("F2").type_text(&format!("{}\n", shell.path("Saved").display()));
    assert_info(&shell, "Saved", "journal-import.json");
    assert_same_media(&shell.path("Saved"), &fixture("Imported"));
    redraw_pack_twice_as_large(&shell);
    assert_eq!(kept_by_import(&shell, "Saved", "Scout"), [""; 0]);
}
