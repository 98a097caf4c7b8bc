//! Export, from the Tools menu and from the command line.

use std::fs;

use vscc_widgets::Mode;

use crate::commands::Shell;
use crate::convert::{self, convert};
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

#[test]
fn a_converted_fighter_shows_its_diff_before_it_is_written_or_is_rebuilt() {
    for mode in Mode::ALL {
        let desk = convert::desk();
        let (mut ui, out) = (desk.editor(None, Some(mode)), desk.path(&format!("{mode:?}")));
        convert(&mut ui, &desk).click("OK");
        ui.app.run(|cx| cx.edit_move("Ticks", |edited, _| edited.frames[0].ticks.0 = 77));
        ui.choose("Tools", "Export").assert_tidy().type_text(&desk.typed(&format!("{mode:?}"))).assert_tidy();
        assert_says(&ui.value("Diff"), &["+++ Rival.air", ", 77"]);
        assert!(!out.exists());
        assert_says(&ui.click("Write").value("Message"), &["Rival.def", "your edits in 1 of"]);
        assert!(fs::read_to_string(out.join("Rival.cns")).unwrap().contains("Teleport"));

        ui.click("OK").choose("Tools", "Export").click("Rebuild").click("Export");
        assert!(!out.join("Rival.cns").exists() && out.join(format!("{mode:?}.def")).exists());
    }
}

#[test]
fn an_edit_that_cannot_be_patched_is_warned_of_once() {
    for mode in Mode::ALL {
        let desk = convert::desk();
        let mut ui = desk.editor(None, Some(mode));
        let before = convert(&mut ui, &desk).click("OK").wait(1000).character().clone();
        let step = |ui: &mut crate::harness::Harness| {
            ui.app.run(|cx| cx.edit_move("Step", |edited, _| edited.frames[0].shift.x += 9));
            ui.wait(1000).has("Message")
        };
        assert!(step(&mut ui));
        assert_says(&ui.assert_tidy().value("Message"), &["cannot be patched", "Export", "It loses"]);
        assert_eq!(ui.click("Undo").wait(1000).character(), &before);
        assert!(step(&mut ui) && !step(ui.click("Keep")));
        assert_says(&ui.choose("Tools", "State code").assert_tidy().value("Warning"), &["cannot be patched"]);
    }
}

#[test]
fn state_code_is_shown_and_what_is_saved_outside_is_taken_in() {
    let desk = convert::desk();
    let mut ui = desk.editor(None, None);
    ui.app.run(|cx| cx.files.settings.text_editor = format!("\"{}\" --version", env!("CARGO_BIN_EXE_vscc")));
    convert(&mut ui, &desk).click("OK").keys("Ctrl+Shift+S").type_text(&desk.typed("Mine"));
    assert_says(&ui.choose("Tools", "State code").value("Code"), &["[Statedef ", "type = HitDef"]);
    ui.click("Edit outside").click("Save");
    let text = fs::read_to_string(desk.path("Mine/Rival.cns.txt")).unwrap();
    desk.write("Mine/Rival.cns.txt", text.replacen("life = ", "life = 7", 1));
    let life = ui.character().life;
    assert_eq!(ui.wait(3000).wait(1000).character().life.to_string(), format!("7{life}"));
    assert_eq!(ui.keys("Ctrl+Z").wait(3000).character().life, life);
}

#[test]
fn the_command_prints_the_diff_and_can_write_over_the_original() {
    let shell = Shell::new();
    shell.run("new Ken");
    shell.run("export Ken chars/ken");
    fs::remove_file(shell.path("chars/ken/.vscc-export")).unwrap();
    shell.run("import Mine chars/ken/ken.def");
    assert_says(&shell.run("export Mine copy"), &["unchanged", "copy/ken.def"]);
    let mut opened = vscc_project::Directory::open(&shell.path("Mine")).unwrap();
    opened.character.life = 1234;
    opened.directory.save(&opened.character, vscc_project::directory::Overwrite::No).unwrap();
    drop(opened);
    assert_says(&shell.run("export Mine chars/ken --dry-run"), &["+life = 1234", "Nothing was written"]);
    assert_eq!(shell.read("chars/ken/ken.cns"), shell.read("copy/ken.cns"));
    assert_says(&shell.run("export Mine chars/ken"), &["+life = 1234", ".vscc-replaced"]);
    assert_eq!(shell.read("chars/ken/.vscc-replaced/1/ken.cns"), shell.read("copy/ken.cns"));
    assert_says(&shell.run("export Mine anew --rebuild"), &["anew.def", "8 palettes"]);
}
