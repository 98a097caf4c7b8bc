//! Files dropped on the window, and on the program.

use vscc::files::Home;
use vscc::launch;
use vscc_widgets::Event;

use crate::commands::Shell;
use crate::files::{Desk, assert_says, set_ticks};
use crate::harness::Harness;

pub const ART: &str = "格闘 art";

/// Enough poses for a fighter.
pub fn write_art(mut write: impl FnMut(&str, &[u8])) {
    for (_, picture) in vscc_sample::fighter().pictures.iter() {
        if ["stand", "walk", "jab"].iter().any(|name| picture.file.starts_with(name)) {
            write(&format!("{ART}/{}", picture.file), &picture.contents.bytes().unwrap());
        }
    }
}

pub fn drop_on<'a>(ui: &'a mut Harness, desk: &Desk, names: &[&str]) -> &'a mut Harness {
    ui.send([Event::FilesDropped(Vec::from_iter(names.iter().map(|name| desk.path(name))).leak())])
}

/// The editor after a drop on its window, and after one on its icon.
fn both_ways(desk: &Desk, names: &[&str]) -> [Harness; 2] {
    let (paths, home) = (names.iter().map(|name| desk.path(name)).collect(), Home::inside(&desk.path(".other")));
    let mut editors =
        [desk.editor(None, None), Harness::of(launch::editor_app_given(paths, None, Some(home)).unwrap())];
    drop_on(&mut editors[0], desk, names);
    editors[1].send([]);
    editors
}

#[test]
fn a_fighter_opens_from_its_folder_its_text_files_or_its_vsc() {
    let desk = Desk::new();
    desk.ken().keys("F9");
    for names in [&["Ken"][..], &["Ken/Ken.MVS", "Ken/Ken.GFX"], &["Ken/Ken.VSC"]] {
        for ui in both_ways(&desk, names) {
            assert_eq!((&*ui.character().name, ui.character().pictures.count()), ("Ken", 2), "{names:?}");
            assert_eq!(ui.cx().files.folder().is_some(), names != ["Ken/Ken.VSC"]);
        }
    }
}

#[test]
fn art_is_previewed_and_a_def_is_converted() {
    let (desk, shell) = (Desk::new(), Shell::new());
    let mut poses = Vec::new();
    write_art(|name, bytes| {
        desk.write(name, bytes);
        poses.push(name.to_owned());
    });
    for names in [vec![ART], poses.iter().map(String::as_str).collect()] {
        for mut ui in both_ways(&desk, &names) {
            assert_eq!(ui.character().name, vscc_sample::NAME);
            let pictures = ui.click("Import").character().pictures.iter();
            let came = pictures.filter(|(_, it)| poses.contains(&format!("{ART}/{}", it.file)));
            assert_eq!(came.count(), poses.len(), "{names:?}");
        }
    }
    shell.run("new Ann");
    shell.run("export Ann chars/ann");
    for ui in both_ways(&desk, &[shell.path("chars/ann/ann.def").to_str().unwrap()]) {
        assert_eq!(ui.character().name, "Ann");
    }
}

#[test]
fn what_cannot_be_opened_is_explained_in_the_window() {
    let desk = Desk::new();
    desk.write("bad.vsc", "no fighter");
    for (names, part) in
        [(&["bad.vsc"][..], "bad.vsc"), (&["art", "Ken"], "Ken is a whole"), (&["gone.png"], "gone.png")]
    {
        both_ways(&desk, names).into_iter().for_each(|mut ui| assert_says(&ui.value("Message"), &[part]));
    }
}

#[test]
fn a_drop_loses_no_work() {
    let desk = Desk::new();
    let mut ui = desk.editor(None, None);
    drop_on(set_ticks(&mut ui, 77), &desk, &["Ken"]);
    assert!(ui.has("Don't save"));
    assert_says(&drop_on(&mut ui, &desk, &["Ken"]).help_line(), &["main screen"]);
    assert_eq!(ui.click("Cancel").value("Ticks"), "77");
}

#[test]
fn the_file_browser_takes_a_drop() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    drop_on(ui.keys("F3").click("As is"), &desk, &["art/walk2.png", "art/hit.wav"]);
    assert_eq!((ui.character().pictures.count(), ui.character().sounds.count()), (3, 1));
    assert!(drop_on(ui.keys("Ctrl+O"), &desk, &["art/hit.wav"]).value("Folder").ends_with("art"));
    assert_says(&ui.value("Status"), &["hit.wav is not a type"]);
}
