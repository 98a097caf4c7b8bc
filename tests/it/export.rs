//! Export, from the Tools menu and from the command line.

use std::fs;

use vscc_widgets::Mode;

use crate::commands::Shell;
use crate::files::{Desk, assert_says, set_ticks};

#[test]
fn the_tools_menu_exports_and_shows_the_report() {
    for mode in Mode::ALL {
        let desk = Desk::new();
        let mut ui = desk.editor(Some("Ken"), Some(mode));
        ui.choose("Tools", "Export").assert_tidy().click("Export").assert_tidy();
        assert_says(&ui.value("Message"), &["Ken-mugen.def", "8 palettes", "select.def", "Not carried over exactly"]);
        assert!(desk.path("Ken-mugen/Ken-mugen.sff").is_file());
    }
}

#[test]
fn exporting_again_offers_the_same_folder_and_takes_unsaved_edits() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    ui.choose("Tools", "Export").type_text(&desk.typed("art/kenny")).click("OK");
    let animations = || fs::read_to_string(desk.path("art/kenny/kenny.air")).unwrap();
    assert!(!animations().contains(", 77\r\n"));
    set_ticks(&mut ui, 77).choose("Tools", "Export").click("Export");
    assert!(animations().contains(", 77\r\n"));
}

#[test]
fn a_copy_of_a_fighter_is_not_offered_the_folder_of_the_original() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    ui.choose("Tools", "Export").click("Export").click("OK");
    set_ticks(&mut ui, 77).keys("Ctrl+Shift+S").type_text(&desk.typed("Twin"));
    ui.choose("Tools", "Export").click("Export");
    let is_edited = |air| fs::read_to_string(desk.path(air)).unwrap().contains(", 77\r\n");
    assert_eq!(["Ken-mugen/Ken-mugen.air", "Twin-mugen/Twin-mugen.air"].map(is_edited), [false, true]);
}

#[test]
fn a_refusal_names_the_file_and_the_remedy() {
    for mode in Mode::ALL {
        let desk = Desk::new();
        desk.write("out/out.cns", "theirs");
        let mut ui = desk.editor(Some("Ken"), Some(mode));
        ui.choose("Tools", "Export").type_text(&desk.typed("out")).assert_tidy();
        assert_says(&ui.value("Message"), &["Nothing was written", "out.cns", "did not write", "move it away"]);
        assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn the_command_exports_a_directory_and_its_vsc_alike() {
    let shell = Shell::new();
    shell.run("new Ken");
    shell.run("compile Ken -o ken.vsc");
    assert_says(&shell.run("export Ken a/ken/"), &["ken.def", "Not carried over exactly"]);
    shell.run("export ken.vsc b/ken");
    assert_eq!(shell.read("a/ken/.vscc-export"), shell.read("b/ken/.vscc-export"));
}

#[test]
fn the_command_refuses_what_compile_would() {
    let shell = Shell::new();
    shell.run("new Empty --blank");
    assert_says(&shell.refusal("export Empty out"), &["Empty.MVS", "has no picture"]);
    assert_says(&shell.refusal("export Nobody out"), &["Nobody", "no such"]);
    assert!(!shell.path("out").exists());
}
