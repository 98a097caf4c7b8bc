//! Converting a .def, in the window and on the command line.

use std::process::Command;

use vscc_core::{Progress, Role};
use vscc_mugen::export::{Extras, export};
use vscc_widgets::Mode;

use crate::files::{Desk, assert_says};
use crate::harness::Harness;

/// `Rival/Rival.def`: the sample fighter under another name, with a controller in his first attack that we lack.
pub fn desk() -> Desk {
    let (desk, rival) = (Desk::new(), vscc_core::Character { name: "Rival".into(), ..vscc_sample::fighter() });
    export(&rival, &desk.path("Rival"), &Extras::default(), &Progress::default()).unwrap();
    let states = std::fs::read_to_string(desk.path("Rival/Rival.cns")).unwrap();
    let first_hit = states.find("type = HitDef").unwrap();
    let odd = "type = Teleport\r\ntrigger1 = 1\r\n[State 200, Hit]\r\n";
    desk.write("Rival/Rival.cns", [&states[..first_hit], odd, &states[first_hit..]].concat());
    desk
}

pub fn convert<'a>(ui: &'a mut Harness, desk: &Desk) -> &'a mut Harness {
    ui.keys("F3").type_text(&desk.typed("Rival/Rival.def"))
}

#[test]
fn a_def_takes_the_samples_place_in_one_undo_step_and_shows_its_report() {
    let desk = desk();
    for mode in Mode::ALL {
        let mut ui = desk.editor(None, Some(mode));
        let before = ui.character().clone();
        convert(&mut ui, &desk).assert_tidy();
        assert_says(
            &ui.value("Summary"),
            &["Converted Rival.def", "Saving puts", "Rival-report.txt", "sample fighter"],
        );
        ui.click("OK");
        assert!(ui.character().name == "Rival" && ui.character().moves.iter().all(|(_, found)| found.source.is_some()));
        assert!(!ui.current_move().inputs().is_empty());
        assert_eq!(ui.keys("Ctrl+Z").character(), &before);
    }
}

#[test]
fn commands_that_the_character_lacks_can_be_located_in_its_game() {
    let desk = desk();
    let entry = "[State -1]\ntype = ChangeState\ntrigger1 = command = \"shared\" && ctrl\nvalue = 9900\n";
    let state = "; Shared Move\n[Statedef 9900]\nanim = 0\nctrl = 0\n[State]\ntype = ChangeState\ntrigger1 = time = 9\nvalue = 0";
    desk.write("Rival/Rival.cmd", std::fs::read_to_string(desk.path("Rival/Rival.cmd")).unwrap() + entry + state);
    desk.write("common.cmd", "[Command]\nname = \"shared\"\ncommand = B, D, DB, z");
    for mode in Mode::ALL {
        let mut ui = desk.editor(None, Some(mode));
        assert_says(&convert(&mut ui, &desk).assert_tidy().value("Summary"), &["data/common.cmd"]);
        ui.click("Locate common.cmd").type_text(&desk.typed("common.cmd"));
        assert!(ui.has("Summary") && !ui.has("Locate common.cmd"));
        assert_eq!(
            ui.click("OK").character().moves.named("Shared Move").unwrap().1.inputs(),
            ["421Z".parse().unwrap()]
        );
    }
    let import = |more: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vscc"));
        let output = command.args(["import", "New", "Rival"]).args(more).current_dir(desk.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().contains("--common-cmd")
    };
    assert_eq!([import(&[]), import(&["--common-cmd", "common.cmd"]), import(&[])], [true, false, false]);
}

#[test]
fn a_click_on_a_flag_leads_to_its_move() {
    let desk = desk();
    for mode in Mode::ALL {
        let mut ui = desk.editor(None, Some(mode));
        convert(&mut ui, &desk).click("Flags").assert_tidy().keys("Esc").go_to("Stand", 0);
        let moves = || ui.character().moves.iter().map(|(_, found)| found);
        let is_on_one_move = |flag: &String| moves().filter(|found| found.flags.contains(flag)).count() == 1;
        let flagged = moves().find(|found| found.flags.first().is_some_and(is_on_one_move)).unwrap().clone();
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
    assert_says(&convert(&mut ui, &desk).click("Add to this one").value("Summary"), &["Kept your roles: intro"]);
    assert_eq!(ui.click("OK").character().moves.with_role(Role::Intro).unwrap().1, &intro);

    let before = ui.character().clone();
    desk.write("Rival/Rival.sff", "not sprites");
    assert_says(&convert(&mut ui, &desk).value("Message"), &["Rival.sff", "not an SFF"]);
    assert_eq!(ui.character(), &before);
}

#[test]
fn a_fighter_with_art_of_its_own_is_asked_about_and_by_default_left_alone() {
    let desk = desk();
    for mode in Mode::ALL {
        let mut ui = desk.editor(Some("Ken"), Some(mode));
        let ken = ui.character().clone();
        assert_says(&convert(&mut ui, &desk).assert_tidy().value("Message"), &["Rival.def", "Ken"]);
        assert_eq!(ui.click("Cancel").character(), &ken);
        convert(&mut ui, &desk).keys("Enter").click("OK");
        assert!(ui.character().name == "Rival" && ui.character().moves.iter().all(|(_, found)| found.source.is_some()));
        assert!(ui.cx().files.folder().is_none() && ui.cx().draft.is_modified());
        assert!(convert(&mut ui, &desk).has("Summary"), "the same character again is not asked about");
    }
    assert!(convert(&mut Harness::new(vscc_core::Character::blank("Kung"), Mode::Large), &desk).has("Summary"));
}

#[test]
fn a_new_fighter_costs_the_open_one_nothing() {
    let desk = desk();
    let mut ui = desk.ken();
    let edited = crate::files::set_ticks(&mut ui, 70).character().clone();
    assert_says(&convert(&mut ui, &desk).click("New fighter").value("Message"), &["Save the changes to Ken?"]);
    assert_eq!(ui.click("Cancel").character(), &edited);
    desk.write("Rival/Rival.sff", "not sprites");
    assert_says(&convert(&mut ui, &desk).value("Message"), &["not an SFF"]);
    assert_eq!(ui.character(), &edited);
}

#[test]
fn the_report_and_the_flags_name_moves_and_keep_file_and_line() {
    let desk = desk();
    let path = desk.path("Rival/Rival.cns");
    let more = "type = ChangeState\r\ntrigger1 = command = \"y\" && NumPartner\r\nvalue = 9900";
    let states = std::fs::read_to_string(&path).unwrap().replace("type = Teleport\r\ntrigger1 = 1", more);
    let secret = "\r\n; Secret Blow\r\n[Statedef 9900]\r\nmovetype = A\r\nanim = 0\r\n[State 9900]\r\ntype = HitOverride\r\ntrigger1 = 1\r\nattr = A, NP\r\n";
    desk.write("Rival/Rival.cns", states + secret);
    let mut character = vscc_core::Character::blank("");
    let def = desk.path("Rival/Rival.def");
    let report =
        vscc_mugen::convert(&mut character, &def, Default::default(), Default::default(), &Progress::default())
            .unwrap();
    let leads_on = "leads on to Secret Blow (state 9900)";
    let is_leader =
        |found: &vscc_core::Move| found.flags.iter().any(|flag| flag.contains(&format!("{leads_on} (Rival.cns:")));
    let leader = character.moves.iter().find(|(_, found)| is_leader(found)).unwrap_or_else(|| panic!("{report}")).1;
    let lines = [
        &format!("{}: pressing more keys no longer {leads_on}", leader.name),
        "Secret Blow: it has no input",
        "Secret Blow: a special reaction to being hit (HitOverride) is left out",
    ];
    assert_says(&report.to_string(), &lines);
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
