//! Export, from the Tools menu and from the command line.

use std::fs;
use std::process::Command;

use vscc::Mode;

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
    let desk = Desk::new();
    let run = |arguments: &[&str]| {
        let output =
            Command::new(env!("CARGO_BIN_EXE_vscc")).args(arguments).current_dir(desk.path("")).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    assert_eq!(run(&["compile", "Ken", "-o", "ken.vsc"]).0, 0);
    for [from, to] in [["Ken", "a/ken/"], ["ken.vsc", "b/ken"]] {
        let (status, said) = run(&["export", from, to]);
        assert!(status == 0 && said.contains("ken.def"), "{said}");
    }
    let receipt = |folder: &str| fs::read_to_string(desk.path(folder).join("ken/.vscc-export")).unwrap();
    assert_eq!(receipt("a"), receipt("b"));

    assert_eq!(run(&["new", "Empty", "--blank"]).0, 0);
    let (status, said) = run(&["export", "Empty", "c"]);
    assert!(status == 1 && !desk.path("c").exists());
    assert_says(&said, &["Empty.MVS", "has no picture"]);
    assert_eq!([run(&["export", "Nobody", "c"]).0, run(&["export", "Ken"]).0], [1, 2]);
}
