//! The file browser on its own.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use vscc::browser::{Accept, Browser};
use vscc::context::Context;
use vscc_media::{Kind, Rgb};
use vscc_view::Sound;
use vscc_widgets::{Host, Modifiers, MouseButton};

use crate::files::{Desk, assert_says, picture};
use crate::harness::Harness;

type Then = Box<dyn FnOnce(Vec<PathBuf>, &mut Context)>;

/// Opens a browser in `art`, works it, and returns what it chose, as paths from the desk.
fn chosen(desk: &Desk, browser: impl FnOnce(Then) -> Browser, work: impl FnOnce(&mut Harness)) -> Vec<String> {
    let (mut ui, paths) = (desk.ken(), Rc::new(RefCell::new(Vec::new())));
    let kept = paths.clone();
    ui.app
        .run(|cx| cx.open(browser(Box::new(move |paths, _| *kept.borrow_mut() = paths)).starting_in(desk.path("art"))));
    work(&mut ui);
    let relative = |path: &PathBuf| path.strip_prefix(desk.path("")).unwrap().to_string_lossy().replace('\\', "/");
    paths.take().iter().map(relative).collect()
}

fn several(then: Then) -> Browser {
    Browser::several("Choose", Accept::kinds([Kind::Picture, Kind::Sound]), then)
}

fn new_file(then: Then) -> Browser {
    Browser::new_file("Write", Accept::default(), "pose.png", |path, cx| then(vec![path], cx))
}

fn rows(ui: &mut Harness) -> Vec<String> {
    ui.app.controls().into_iter().filter(|row| row.owner.as_deref() == Some("Files")).map(|row| row.name).collect()
}

#[test]
fn only_supported_files_are_listed_whatever_their_extension_and_in_counting_order() {
    let desk = Desk::new();
    for name in ["art/misnamed.dat", "art/._walk2.png", "art/zoo/a.png"] {
        desk.write(name, picture(Rgb(1, 2, 3)));
    }
    let expected = ["zoo", "HERO.PNG", "hit.wav", "misnamed.dat", "walk2.png", "walk10.png"];
    assert_eq!(chosen(&desk, several, |ui| assert_eq!(rows(ui), expected)), [""; 0]);
}

#[test]
fn pictures_sounds_folders_and_damage_are_previewed() {
    let desk = Desk::new();
    desk.write("art/cut.png", &picture(Rgb(1, 2, 3))[..40]);
    chosen(&desk, several, |ui| {
        assert_eq!(ui.click("walk2.png").value("Preview"), "16 x 24");
        assert_says(&ui.click("cut.png").value("Preview"), &["PNG"]);
        assert_eq!(ui.click("hit.wav").value("Preview"), "0.50 s, 8 kHz");
        assert!(matches!(ui.sounds().last(), Some(Sound::Play(audio)) if audio.rate == 8000));
        assert_eq!(ui.keys("Alt+Up").value("Preview"), "4 pictures, 1 sound");
        assert_eq!(ui.sounds(), [Sound::StopAll]);
    });
}

#[test]
fn several_files_a_search_or_a_whole_folder_can_be_chosen() {
    let desk = Desk::new();
    let by_clicks = |ui: &mut Harness| {
        _ = ui.click("HERO.PNG").click_with("walk10.png", MouseButton::Left, Modifiers::CTRL).keys("Enter")
    };
    assert_eq!(chosen(&desk, several, by_clicks), ["art/HERO.PNG", "art/walk10.png"]);
    assert_eq!(
        chosen(&desk, several, |ui| _ = ui.type_text("WAL").click("All").keys("Enter")),
        ["art/walk2.png", "art/walk10.png"]
    );
    assert_eq!(chosen(&desk, several, |ui| _ = ui.click("hit.wav").type_text("../Ken\n\n")), ["Ken"]);
    assert_eq!(chosen(&desk, several, |ui| _ = ui.click("Up").click("Open")), ["art"]);
}

#[test]
fn a_dos_name_is_searched_for_like_any_other() {
    let desk = Desk::new();
    desk.write("art/UPPERC~1.PNG", picture(Rgb(1, 2, 3)));
    assert_eq!(chosen(&desk, several, |ui| _ = ui.type_text("c~1\n")), ["art/UPPERC~1.PNG"]);
}

#[test]
fn a_typed_path_that_will_not_do_is_explained() {
    let desk = Desk::new();
    let work = |ui: &mut Harness| {
        assert_says(&ui.type_text("nowhere/x.png\n").value("Status"), &["x.png", "does not exist"]);
        assert_says(&ui.fill("Name", "sheet.psd\n").value("Status"), &["sheet.psd", "type of file"]);
    };
    assert_eq!(chosen(&desk, several, work), [""; 0]);
}

#[test]
fn a_new_file_gets_its_extension_and_replaces_another_only_by_consent() {
    let desk = Desk::new();
    assert_eq!(chosen(&desk, new_file, |ui| _ = ui.click("New folder").type_text("out\nv1.2\n")), ["art/out/v1.2.png"]);
    assert_eq!(chosen(&desk, new_file, |ui| _ = ui.type_text("walk2\n").click("Cancel")), [""; 0]);
    assert_eq!(chosen(&desk, new_file, |ui| _ = ui.double_click("walk2.png").click("Replace")), ["art/walk2.png"]);
}
