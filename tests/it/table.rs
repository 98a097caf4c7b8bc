//! The frame data table, in the window and from the command line.

use std::fs;

use vscc_core::timing::FrameData;
use vscc_core::{Character, Damage, MoveId};
use vscc_widgets::{Mode, Modifiers, MouseButton};

use crate::commands::Shell;
use crate::files::{Desk, assert_says};
use crate::harness::Harness;

fn table(mode: Mode) -> Harness {
    let mut ui = Harness::on_sample(mode);
    ui.keys("F7");
    ui
}

/// The names in the selected rows.
fn selected(ui: &mut Harness) -> Vec<String> {
    ui.value("Moves").lines().map(|row| row.split('|').next().unwrap().to_owned()).collect()
}

fn id(character: &Character, name: &str) -> MoveId {
    character.moves.named(name).unwrap().0
}

fn timing(ui: &Harness, name: &str) -> FrameData {
    FrameData::of(ui.character(), id(ui.character(), name))
}

fn damage(ui: &Harness, name: &str) -> u32 {
    ui.cx().draft.score(id(ui.character(), name)).unwrap().1.damage
}

#[test]
fn the_table_fits_every_screen() {
    for mode in Mode::ALL {
        let mut ui = table(mode);
        ui.choose("Group", "By kind").click("On block").keys("Shift+Down Shift+Down").assert_screen("table");
        ui.resize(1920, 1080).assert_tidy().resize(1390, 940).assert_tidy();
    }
}

#[test]
fn the_five_least_safe_attacks_are_found_and_retimed_as_one_undo_step() {
    for mode in Mode::ALL {
        let mut ui = table(mode);
        let before = ui.character().clone();
        ui.choose("Show", "Attacks").click("On block").keys("Shift+Down Shift+Down Shift+Down Shift+Down");
        let names = selected(&mut ui);
        let attacks = before.moves.iter().filter(|(_, found)| !found.is_follow_up());
        let mut leads: Vec<i32> = attacks.filter_map(|(id, _)| FrameData::of(&before, id).on_block).collect();
        leads.sort_unstable();
        let were: Vec<FrameData> = names.iter().map(|name| timing(&ui, name)).collect();
        assert_eq!(Vec::from_iter(were.iter().map(|was| was.on_block.unwrap())), leads[..5]);

        ui.type_text("++3\n");
        for (name, was) in names.iter().zip(were) {
            let now = timing(&ui, name);
            assert_eq!((now.startup, now.active, now.recovery), (was.startup, was.active, was.recovery - 3), "{name}");
        }
        assert_says(&ui.help_line(), &["changed in 5 moves", "Damage followed"]);
        assert_eq!(selected(&mut ui), names);
        assert!(*ui.keys("Ctrl+Z").character() == before);
    }
}

#[test]
fn a_cell_takes_a_number_a_change_or_a_percentage_and_nothing_else() {
    let mut ui = table(Mode::Large);
    ui.click("Jab: Start-up");
    for (typed, startup) in [("10\n", 10), ("+2\n", 12), ("- 4\n", 8), ("50%\n", 4), ("4x\n", 4), ("99999999\n", 999)] {
        assert_eq!(timing(ui.type_text(typed), "Jab").startup, startup, "{typed}");
    }
    assert_says(&ui.type_text("0\n").help_line(), &["Jab stops at"]);
    ui.type_text("7").keys("Esc");
    assert_ne!(timing(&ui, "Jab").startup, 7);
    // Going elsewhere confirms what was typed.
    ui.type_text("7").click("Jab: On hit").type_text("-2").keys("Down");
    assert_eq!((timing(&ui, "Jab").startup, timing(&ui, "Jab").on_hit), (7, Some(-2)));
}

#[test]
fn damage_is_set_for_several_moves_and_can_be_kept_through_retiming() {
    let mut character = vscc_sample::fighter();
    let launches = |found: &vscc_core::Move| found.frames.iter().find_map(|frame| frame.spawn);
    let (fireball, spawn) = character.moves.iter().find_map(|(_, it)| Some((it.name.clone(), launches(it)?))).unwrap();
    // As a conversion leaves it.
    character.amend(spawn.projectile, |flame| flame.damage = Damage::Pinned(50));
    let mut ui = Harness::new(character.clone(), Mode::Large);
    ui.keys("F7").choose("Show", "Attacks").click("Jab: Damage");
    ui.click_with(&format!("{fireball}: Damage"), MouseButton::Left, Modifiers::CTRL).type_text("77\n");
    assert_eq!([damage(&ui, "Jab"), damage(&ui, &fireball)], [77, 77]);
    assert!(*ui.keys("Ctrl+Z").character() == character);

    let (dealt, recovery) = (damage(&ui, "Jab"), timing(&ui, "Jab").recovery);
    ui.click("Keep damage").click("Jab: Recovery").type_text("+20\n");
    assert_eq!((damage(&ui, "Jab"), timing(&ui, "Jab").recovery), (dealt, recovery + 20));
}

#[test]
fn typing_finds_a_move_enter_goes_to_it_and_the_table_is_as_it_was_left() {
    let mut ui = table(Mode::Large);
    let wanted =
        ui.character().moves.iter().find(|(_, it)| it.inputs().iter().any(|it| it.to_string().starts_with("623")));
    let wanted = wanted.unwrap().1.name.clone();
    assert_eq!(ui.type_text("623\n").current_move().name, wanted);
    assert_eq!(ui.keys("F7").value("Find"), "623");
    ui.keys("Backspace Backspace Backspace").choose("Group", "By kind").keys("Home").double_click("Normals");
    assert!(selected(&mut ui).len() > 3 && !selected(&mut ui).contains(&wanted));
    assert_eq!(ui.double_click("Jab").current_move().name, "Jab");
}

#[test]
fn a_move_is_renamed_without_leaving_the_table() {
    for mode in Mode::ALL {
        let mut ui = table(mode);
        assert_eq!(selected(ui.click("Jab").keys("Ctrl+R").type_text("Poke\n")), ["Poke"]);
        assert_eq!(selected(ui.keys("Ctrl+Z")), ["Jab"]);
    }
}

#[test]
fn a_fighter_that_begins_unseen_opens_standing_and_its_table_on_the_attacks() {
    let mut character = vscc_sample::fighter();
    let (first, intro) = (character.moves.nth(0).unwrap().0, id(&character, "Intro"));
    let mut unseen = character.moves.remove(intro).unwrap().as_ref().clone();
    unseen.frames[0].picture = None;
    character.moves.set(first, unseen);
    let mut ui = Harness::new(character, Mode::Large);
    assert_eq!(ui.current_move().name, "Stand");
    assert_eq!(selected(ui.resize(1920, 1080).click("F7 table").keys("Up")), ["Jab"]);
}

#[test]
fn the_window_and_the_command_write_the_same_files_in_which_names_stay_text() {
    let (desk, shell, mut character) = (Desk::new(), Shell::new(), vscc_sample::fighter());
    let jab = id(&character, "Jab");
    character.amend(jab, |edited| edited.name = "=1+1, \"<script>jab</script>\"".into());
    (character.name, character.author) = ("</title>波".into(), "<b>".into());
    vscc_project::Directory::create(&shell.path("Ann"), &character).unwrap();
    let mut ui = Harness::new(character, Mode::Large);
    ui.keys("F7").choose("Show", "Normals").click("Start-up");
    for (button, file) in [("CSV", "t.csv"), ("Web page", "t.html")] {
        ui.click(button).type_text(&desk.typed(file));
        shell.run(&format!("table Ann --show normals --sort startup -o {file}"));
        assert!(fs::read(desk.path(file)).unwrap() == shell.read(file), "{file}");
    }

    let printed = shell.run("table Ann --show normals --sort startup");
    assert_eq!(format!("\u{feff}{printed}").as_bytes(), shell.read("t.csv"));
    let FrameData { startup, active, recovery, .. } = FrameData::of(ui.character(), jab);
    assert_says(&printed, &[&format!("\n\"'=1+1, \"\"<script>jab</script>\"\"\",5A,{startup},{active},{recovery},")]);
    let page = String::from_utf8(shell.read("t.html")).unwrap();
    assert_says(&page, &["&lt;script&gt;jab", "&lt;/title&gt;波", "By &lt;b&gt;"]);
    assert_eq!((page.matches("<script>").count(), page.matches("</title>").count()), (1, 1));
    assert_eq!(page.matches("src=\"data:image/gif;base64,R0lGOD").count(), printed.lines().count() - 1);
}
