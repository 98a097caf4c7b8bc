//! Converting a .def, in the window and on the command line.

use std::process::Command;

use vscc::Mode;
use vscc_core::{Progress, Role};
use vscc_mugen::export::{Extras, export};

use crate::files::{Desk, assert_says};
use crate::harness::Harness;

/// `Rival/Rival.def`: the sample fighter under another name, with a controller in his first attack that we lack.
fn desk() -> Desk {
    let (desk, rival) = (Desk::new(), vscc_core::Character { name: "Rival".into(), ..vscc_sample::fighter() });
    export(&rival, &desk.path("Rival"), &Extras::default(), &Progress::default()).unwrap();
    let states = std::fs::read_to_string(desk.path("Rival/Rival.cns")).unwrap();
    let first_hit = states.find("type = HitDef").unwrap();
    let odd = "type = Teleport\r\ntrigger1 = 1\r\n[State 200, Hit]\r\n";
    desk.write("Rival/Rival.cns", [&states[..first_hit], odd, &states[first_hit..]].concat());
    desk
}

fn convert<'a>(ui: &'a mut Harness, desk: &Desk) -> &'a mut Harness {
    ui.keys("F3").type_text(&desk.typed("Rival/Rival.def"))
}

#[test]
fn a_def_takes_the_samples_place_in_one_undo_step_and_shows_its_report() {
    let desk = desk();
    for mode in Mode::ALL {
        let mut ui = desk.editor(None, Some(mode));
        let before = ui.character().clone();
        convert(&mut ui, &desk).assert_tidy();
        assert_says(&ui.value("Summary"), &["Converted Rival.def", "Rival-report.txt", "sample fighter"]);
        ui.click("OK");
        assert!(ui.character().name == "Rival" && ui.character().moves.iter().all(|(_, found)| found.source.is_some()));
        assert!(!ui.current_move().inputs().is_empty());
        assert_eq!(ui.keys("Ctrl+Z").character(), &before);
    }
}

#[test]
fn a_click_on_a_flag_leads_to_its_move() {
    let desk = desk();
    for mode in Mode::ALL {
        let mut ui = desk.editor(None, Some(mode));
        convert(&mut ui, &desk).click("Flags").assert_tidy().keys("Esc").go_to("Stand", 0);
        let flagged = ui.character().moves.iter().find(|(_, found)| !found.flags.is_empty()).unwrap().1.clone();
        ui.choose("Tools", "Flags").click(&format!("Flagged/   {}", flagged.flags[0]));
        assert_eq!((ui.value("Flag"), ui.current_move()), (flagged.flags[0].clone(), &flagged));
        assert!(!ui.keys("Enter").has("Flagged"));
        assert!(
            ui.character().moves.iter().flat_map(|(_, found)| &found.flags).any(|flag| flag.starts_with("Teleport"))
        );
    }
}

#[test]
fn an_edited_fighter_keeps_its_own_roles_and_a_refusal_changes_nothing() {
    let desk = desk();
    let mut ui = desk.ken();
    let intro = ui.character().moves.with_role(Role::Intro).unwrap().1.clone();
    assert_says(&convert(&mut ui, &desk).value("Summary"), &["Kept your roles: intro"]);
    assert_eq!(ui.click("OK").character().moves.with_role(Role::Intro).unwrap().1, &intro);

    let before = ui.character().clone();
    desk.write("Rival/Rival.sff", "not sprites");
    assert_says(&convert(&mut ui, &desk).value("Message"), &["Rival.sff", "not an SFF"]);
    assert_eq!(ui.character(), &before);
}

#[test]
fn the_command_converts_a_def_or_its_folder_and_refuses_a_mixture() {
    let desk = desk();
    let vscc = |words: &str| {
        let output = Command::new(env!("CARGO_BIN_EXE_vscc"))
            .args(words.split(' '))
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    assert_says(&vscc("import One Rival/Rival.def").1, &["Converted Rival.def", "Controllers with no counterpart"]);
    for words in ["new Two", "import Two Rival", "compile One", "compile Two"] {
        assert_eq!(vscc(words).0, Some(0), "{words}");
    }
    assert_eq!(desk.saved("One").moves, desk.saved("Two").moves);
    assert_says(&std::fs::read_to_string(desk.path("One/Rival-report.txt")).unwrap(), &["Rival.cns:", "Teleport"]);
    let (status, message) = vscc("import Three Rival/Rival.def art");
    assert!(status == Some(1) && message.contains("on its own") && !desk.path("Three").exists(), "{message}");
}
