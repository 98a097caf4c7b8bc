//! Saving, opening, importing, refreshing and compiling, by the names of the controls.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use vscc::files::Home;
use vscc::launch;
use vscc_core::{Character, PictureId};
use vscc_desktop::window::Program;
use vscc_media::{Audio, Rgb, Sprite};
use vscc_project::{Directory, load};
use vscc_widgets::Mode;

use crate::harness::Harness;

/// A folder for settings, art and fighters.
pub struct Desk(TempDir);

pub fn picture(colour: Rgb) -> Vec<u8> {
    let pixels = (0..16 * 24).map(|at| u8::from(at % 16 > 3 && at % 16 < 12 && at > 40)).collect();
    let size = Sprite { canvas_width: 16, canvas_height: 24, width: 16, height: 24, ..Sprite::default() };
    Sprite { pixels, colours: vec![Rgb::default(), colour], ..size }.to_png()
}

pub fn sound() -> Vec<u8> {
    Audio { rate: 8000, channels: 1, samples: (0..4000).map(|at| (at % 40 - 20) * ((4000 - at) / 3)).collect() }
        .to_wav()
}

impl Desk {
    /// `art` holds three pictures, a sound and a file of no use. `Ken` is a saved fighter, ready to compile.
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (name, level) in [("walk10.png", 90), ("walk2.png", 160), ("HERO.PNG", 250)] {
            desk.write(&format!("art/{name}"), picture(Rgb(level, 40, 40)));
        }
        desk.write("art/hit.wav", sound());
        desk.write("art/sheet.psd", "8BPS");
        desk.write("Ken/idle.png", picture(Rgb(9, 9, 200)));
        desk.write("Ken/spare.png", picture(Rgb(9, 200, 9)));
        let opened = &mut Directory::open(&desk.path("Ken")).unwrap();
        let (character, idle) = (&mut opened.character, PictureId(0));
        let shown = character.clone();
        for (id, _) in character.moves.clone().iter() {
            character.amend(id, |edited| vscc_import::give_picture(&shown, &mut edited.frames[0], idle));
        }
        opened.directory.save(character, vscc_project::Overwrite::No).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        // The importer reads meaning into the name of a file's folder, so that must not be a random one.
        vscc_project::disk::real_path(self.0.path()).unwrap().join("desk").join(name)
    }

    pub fn typed(&self, name: &str) -> String {
        format!("{}\n", self.path(name).display())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn editor(&self, fighter: Option<&str>, mode: Option<Mode>) -> Harness {
        let (path, home) = (fighter.map(|name| self.path(name)), Home::inside(&self.path(".home")));
        Harness::of(launch::editor_app(path.as_deref(), mode, Some(home)).unwrap())
    }

    pub fn ken(&self) -> Harness {
        self.editor(Some("Ken"), None)
    }

    pub fn saved(&self, fighter: &str) -> Character {
        load(&self.path(fighter)).unwrap()
    }
}

/// Of the first frame of the first move.
pub fn ticks(character: &Character) -> u16 {
    character.frames().next().unwrap().ticks.0
}

pub fn set_ticks(ui: &mut Harness, ticks: u16) -> &mut Harness {
    ui.fill("Ticks", &format!("{ticks}\n"))
}

/// Brings in what the browser has selected, each file as it is.
fn import_selected(ui: &mut Harness) -> &mut Harness {
    ui.click("As is").click("Import")
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_sample_is_written_only_once_save_has_asked_where() {
    let desk = Desk::new();
    let mut ui = desk.editor(None, None);
    ui.click("Save").keys("Esc");
    assert_eq!(names_in(&desk.path("")).len(), 2);
    ui.keys("F2").type_text(&desk.typed("art"));
    assert_says(&ui.value("Message"), &["art", "not empty"]);
    ui.click("Save elsewhere").type_text(&desk.typed("Mine"));
    assert_eq!(desk.saved("Mine").moves.len(), vscc_sample::fighter().moves.len());
}

#[test]
fn a_number_still_being_typed_is_saved_by_the_key() {
    let desk = Desk::new();
    desk.ken().fill("Ticks", "77").keys("Ctrl+S");
    assert_eq!(ticks(&desk.saved("Ken")), 77);
}

#[test]
fn exit_and_the_close_button_ask_before_dropping_work() {
    let desk = Desk::new();
    assert!(desk.ken().keys("Alt+X").app.is_finished());
    let mut ui = desk.ken();
    set_ticks(&mut ui, 50).click("Exit").click("Cancel");
    ui.app.close_requested();
    ui.app.close_requested();
    ui.keys("Esc");
    assert!(ui.has("Ticks"));
    assert!(ui.keys("Ctrl+Q").click("Don't save").app.is_finished());
    assert_ne!(ticks(&desk.saved("Ken")), 50);

    let mut ui = desk.ken();
    set_ticks(&mut ui, 51).keys("F3").app.close_requested();
    assert!(ui.keys("Enter").app.is_finished());
    assert_eq!(ticks(&desk.saved("Ken")), 51);
}

#[test]
fn cancelling_where_to_save_cancels_the_exit() {
    let desk = Desk::new();
    let mut ui = desk.editor(None, None);
    assert!(!set_ticks(&mut ui, 50).keys("Alt+X Enter Esc").app.is_finished());
    assert_eq!(ui.value("Ticks"), "50");
}

#[test]
fn save_never_overwrites_an_outside_change_unasked() {
    let desk = Desk::new();
    let (mut mine, mut theirs) = (desk.ken(), desk.ken());
    set_ticks(&mut mine, 11);
    set_ticks(&mut theirs, 22).keys("F2");
    assert_says(&mine.wait(1600).keys("F2").value("Message"), &["Ken.MVS"]);
    mine.click("Cancel");
    assert_eq!(ticks(&desk.saved("Ken")), 22);
    mine.keys("F2").click("Overwrite");
    assert_eq!(ticks(&desk.saved("Ken")), 11);
    assert_eq!(theirs.wait(1600).value("Ticks"), "11");
}

#[test]
fn an_import_is_one_undo_step_and_moves_nothing_before_save() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    import_selected(ui.keys("F3").type_text(&desk.typed("art")).click("All").click("Move"));
    let counts = |ui: &Harness| (ui.character().pictures.count(), ui.character().sounds.count());
    assert_eq!((counts(&ui), counts(ui.keys("Ctrl+Z"))), ((5, 1), (2, 0)));
    assert_eq!(names_in(&desk.path("art")).len(), 5);
    ui.keys("Ctrl+Y F2");
    assert_eq!(names_in(&desk.path("art")), ["sheet.psd"]);
    assert_eq!(fs::read(desk.path("Ken/hit.wav")).unwrap(), sound());
}

#[test]
fn importing_a_damaged_file_names_it_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("art/walk2.png", &picture(Rgb(1, 1, 1))[..40]);
    let mut ui = desk.ken();
    import_selected(ui.keys("F3").type_text(&desk.typed("art")).click("All"));
    assert_says(&ui.value("Message"), &["walk2.png", "PNG"]);
    assert!(!ui.cx().draft.is_modified());
}

#[test]
fn a_picture_changed_outside_is_reloaded() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    let colour = |ui: &Harness| ui.character().pictures.get(PictureId(0)).unwrap().sprite().unwrap().colours[1];
    assert_eq!(colour(&ui), Rgb(9, 9, 200));
    desk.write("new.png", picture(Rgb(200, 200, 9)));
    fs::rename(desk.path("new.png"), desk.path("Ken/idle.png")).unwrap();
    assert_eq!(colour(ui.wait(1100)), Rgb(200, 200, 9));
    assert!(!ui.cx().draft.is_modified());
}

#[test]
fn undoing_past_a_refresh_never_costs_the_file_that_it_found() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    set_ticks(&mut ui, 50);
    desk.write("Ken/dropped.wav", sound());
    assert_eq!(ui.wait(1100).character().sounds.count(), 1);
    ui.keys("Ctrl+Z Ctrl+Z F2");
    assert_eq!(ui.click("Refresh").character().sounds.count(), 1);
    assert!(desk.path("Ken/dropped.wav").exists());
}

#[test]
fn refresh_reports_missing_and_foreign_files_and_relink_mends_the_slot() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    fs::remove_file(desk.path("Ken/idle.png")).unwrap();
    desk.write("Ken/sheet.psd", "8BPS\0");
    assert_says(&ui.keys("F5").value("Message"), &["idle.png", "missing", "sheet.psd"]);
    assert_eq!(ui.click("Files").value("Slots"), "idle.png");
    ui.click("Relink").type_text(&desk.typed("art/HERO.PNG"));
    assert!(ui.has("Missing 0"));
    assert_says(&ui.click("Foreign 1").value("Preview"), &["Foreign"]);
    assert!(!ui.control("Delete entry").enabled);
    ui.keys("Esc F2");
    assert_eq!(desk.saved("Ken").pictures.get(PictureId(0)).unwrap().file, "HERO.PNG");
}

#[test]
fn unused_files_go_to_the_trash_at_save_and_undo_brings_them_back() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    ui.choose("File", "Files").click("Remove all unused");
    assert!(ui.has("Unused 0") && desk.path("Ken/spare.png").exists());
    ui.keys("F2");
    assert!(!desk.path("Ken/spare.png").exists() && names_in(&desk.path("Ken/.trash")).len() == 1);
    ui.keys("Ctrl+Z F2");
    assert!(ui.has("Unused 1") && desk.path("Ken/spare.png").exists());
    assert_says(&ui.click("idle.png").keys("Delete").value("Message"), &["idle.png", "in use"]);
    assert!(ui.click("Delete").character().pictures.get(PictureId(0)).is_none());
}

#[test]
fn a_damaged_text_file_is_reported_and_the_fighter_in_the_editor_stays() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    let before = ui.character().clone();
    desk.write("Ken/Ken.MVS", "version = 1\n[[move");
    assert_says(&ui.keys("F5").value("Message"), &["Ken.MVS, line 2"]);
    ui.keys("Esc Ctrl+O").type_text(&desk.typed("Ken"));
    assert_says(&ui.value("Message"), &["Ken.MVS, line 2"]);
    assert!(*ui.character() == before);
}

#[test]
fn compile_ticks_off_every_stage_and_writes_what_is_on_the_screen() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    set_ticks(&mut ui, 33).click("Compile");
    assert_eq!(
        ["Header", "GFX List", "Clean-up", "Pictures done"].map(|name| ui.value(name)),
        ["done", "done", "done", "100%"]
    );
    assert_eq!(ticks(&vscc_project::compiled::read(&desk.path("Ken/Ken.VSC")).unwrap()), 33);
    assert_ne!(ticks(&desk.saved("Ken")), 33);
}

#[test]
#[cfg(target_os = "linux")]
fn compile_can_be_cancelled_while_it_waits_for_a_file() {
    use vscc_widgets::{Event, Key};
    let desk = Desk::new();
    let mut ui = desk.ken();
    // Opening a pipe holds Compile up until the test opens its other end.
    let pipe = desk.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let contents = vscc_core::Contents::at(vscc_core::Place::Disk(pipe.clone()));
    ui.app.run(|cx| {
        cx.edit("Slow", |character| _ = character.add_sounds(vec![vscc_core::Sound::new("slow.wav", contents)]))
    });
    ui.app.event(Event::key_down(Key::F(9)));
    assert_eq!(ui.value("Clean-up"), "to do");
    ui.app.event(Event::key_down(Key::Escape));
    let other_end = fs::File::options().read(true).write(true).open(&pipe).unwrap();
    fs::rename(desk.path("art/hit.wav"), &pipe).unwrap();
    drop(other_end);
    assert_says(&ui.wait(10).help_line(), &["cancelled"]);
    assert!(!desk.path("Ken/Ken.VSC").exists());
}

#[test]
fn compile_lists_every_problem_and_a_click_goes_to_one() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    ui.keys("PgDn PgDn").click("Remove");
    let emptied = ui.current_move().name.clone();
    desk.write("Ken/spare.png", "\u{89}PNG");
    ui.keys("PgDn F9");
    let rows: Vec<_> = ui.app.controls().into_iter().filter(|row| row.owner.as_deref() == Some("Problems")).collect();
    assert_eq!(rows.len(), 2, "{rows:?}");
    assert_eq!(ui.click(&rows[1].name).current_move().name, emptied);
    assert_eq!(ui.keys("F9").click(&rows[0].name).value("Slots"), "spare.png");
}

#[test]
fn a_match_is_set_up_with_a_recent_fighter_in_its_own_colours() {
    let desk = Desk::new();
    desk.ken().choose("File", "Save As").keys("Enter");
    let mut ui = desk.editor(None, None);
    ui.choose("Tools", "Play a match").choose("Fighter 2", "Ken copy");
    assert_eq!([ui.value("Fighter 2"), ui.value("Palette 2")], ["Ken", "1"]);
}

#[test]
fn new_save_as_and_recent_go_between_fighters() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    set_ticks(&mut ui, 40).choose("File", "Save As").keys("Enter");
    assert_eq!((ticks(&desk.saved("Ken copy")), ticks(&desk.saved("Ken")) == 40), (40, false));
    ui.choose("File", "New").click("Blank").type_text("Ryū\n");
    assert_eq!((&*ui.character().name, ui.cx().files.folder()), ("Ryū", None));
    let mut later = desk.editor(None, None);
    later.choose("File", "Open recent").double_click("Ken copy");
    assert_eq!(later.value("Ticks"), "40");
    later.choose("File", "Open").double_click("Ken");
    assert_eq!(later.cx().files.folder(), Some(&*desk.path("Ken")));
}

#[test]
fn the_space_that_opens_a_dialog_is_not_typed_into_it() {
    let desk = Desk::new();
    assert_eq!(desk.ken().keys("Alt+F S Space").value("Name"), "Ken copy");
}

#[test]
fn options_are_remembered_and_autosave_saves() {
    let desk = Desk::new();
    desk.ken().choose("File", "Options").click("Autosave on exit").keys("Esc");
    assert!(set_ticks(&mut desk.ken(), 60).wait(3000).keys("Alt+X").app.is_finished());
    assert_eq!(ticks(&desk.saved("Ken")), 60);
    let mut ui = desk.ken();
    ui.choose("File", "Options").click("Autosave").keys("Esc");
    set_ticks(&mut ui, 61).wait(2000).choose("File", "Options").click("320x200");
    assert_eq!((ticks(&desk.saved("Ken")), desk.ken().cx().mode), (61, Mode::Small));
}

#[test]
fn comments_in_the_settings_survive_a_change() {
    let desk = Desk::new();
    let mine = "# mine\r\nversion = 1\r\nautosave = false # for now\r\n# mode = \"320x200\"\r\n";
    desk.write(".home/settings.toml", mine);
    desk.ken().choose("File", "Options").click("Autosave");
    let now = fs::read_to_string(desk.path(".home/settings.toml")).unwrap();
    let kept: Vec<&str> = now.split_inclusive('\n').filter(|line| !line.starts_with("recent")).collect();
    assert_eq!(kept.concat(), mine.replace("false", "true"));
}

#[test]
fn settings_as_editors_save_them_are_read_and_damaged_ones_are_left_alone() {
    let desk = Desk::new();
    desk.write(".home/settings.toml", "\u{feff}version = 2 \r\n\r\nautosave = true\r\nlater = 5\r\n");
    assert!(desk.ken().cx().files.settings.autosave);
    assert_says(&fs::read_to_string(desk.path(".home/settings.toml")).unwrap(), &["version = 2", "later = 5", "Ken"]);
    desk.write(".home/settings.toml", "autosave = maybe");
    assert_says(&desk.ken().value("Message"), &["settings.toml", "line 1"]);
    assert_eq!(fs::read_to_string(desk.path(".home/settings.toml")).unwrap(), "autosave = maybe");
}

#[test]
#[cfg(target_os = "linux")]
fn an_outside_editor_gets_the_file_as_one_argument_whatever_its_name() {
    let desk = Desk::new();
    desk.write("Ken/my $(notes); x.txt", "old");
    let mut ui = desk.ken();
    ui.choose("File", "Options").fill("Text editor", "no-such-editor\n").keys("F4");
    assert_says(&ui.click("my $(notes); x.txt").click("Edit outside").value("Message"), &["no-such-editor", "Options"]);
    desk.write("new text", "new");
    let program = format!("cp '{}'\n", desk.path("new text").display());
    ui.keys("Esc Esc").choose("File", "Options").fill("Text editor", &program).keys("F4");
    ui.double_click("my $(notes); x.txt");
    crate::xvfb::wait_for("the editor", || {
        (fs::read(desk.path("Ken/my $(notes); x.txt")).ok()? == b"new").then_some(())
    });
}

/// Edits, lets a second pass, and dies without a word.
pub fn crash_after(mut ui: Harness, edit: impl FnOnce(&mut Harness)) {
    edit(&mut ui);
    ui.wait(1000).app.run(launch::abandon_journal);
}

#[test]
fn work_lost_in_a_crash_is_offered_back_until_it_is_saved_or_discarded() {
    let desk = Desk::new();
    crash_after(desk.ken(), |ui| {
        _ = import_selected(set_ticks(ui, 70).keys("F3").type_text(&desk.typed("art")).click("All"))
    });
    fs::remove_dir_all(desk.path("art")).unwrap();
    assert_ne!(desk.ken().click("Later").value("Ticks"), "70");
    let mut ui = desk.editor(None, None);
    assert_eq!(ui.click("Recover").value("Ticks"), "70");
    assert!(!desk.ken().has("Recover"), "a living editor's journal is its own");
    ui.keys("F2");
    assert_eq!(fs::read(desk.path("Ken/hit.wav")).unwrap(), sound());
    assert_eq!(names_in(&desk.path(".home/journal")), [""; 0]);

    crash_after(desk.editor(None, None), |ui| _ = set_ticks(ui, 71));
    assert!(!desk.ken().has("Recover"));
    desk.editor(None, None).click("Discard");
    assert_eq!(names_in(&desk.path(".home/journal")), [""; 0]);
}

#[test]
fn recovery_opens_on_what_was_changed() {
    let desk = Desk::new();
    crash_after(desk.ken(), |ui| _ = set_ticks(ui.go_to("Win", 0), 70));
    let mut ui = desk.ken();
    assert_says(&ui.value("Message"), &["Recover them?"]);
    assert_eq!((ui.click("Recover").value("Ticks"), &*ui.current_move().name), ("70".into(), "Win"));
}

#[test]
fn every_dialog_fits_both_modes() {
    for mode in Mode::ALL {
        let desk = Desk::new();
        desk.write(&format!("Ken/{}.png", "波動拳 a very long name ".repeat(5)), picture(Rgb(200, 9, 200)));
        desk.write("Ken/sheet.psd", "8BPS\0");
        let mut ui = desk.editor(Some("Ken"), Some(mode));
        for keys in ["F3", "F5", "F9", "Ctrl+N", "Ctrl+O", "Ctrl+R", "Ctrl+Shift+S"] {
            ui.keys(keys).assert_tidy().keys("Esc");
        }
        ui.choose("File", "Options").assert_screen("options").keys("Esc");
        fs::remove_file(desk.path("Ken/spare.png")).unwrap();
        ui.keys("F9")
            .assert_screen("compile-problems")
            .keys("Esc F4")
            .assert_screen("files")
            .click("Foreign 1")
            .assert_tidy();
    }
}
