//! Tune: by its command, in Balance, and as a part of Import. Few matches are played, so the fighters are far from even.

use vscc_core::{Character, Damage};
use vscc_desktop::window::Program;
use vscc_media::CLEAR;
use vscc_project::{Directory, load};
use vscc_widgets::{Chord, Event, Mode};

use crate::commands::Shell;
use crate::harness::Harness;
use crate::import::sheet;

/// The sample, with four times his damage.
fn brute() -> Character {
    let mut brute = Character { name: "Brute".into(), ..vscc_sample::fighter() };
    for (id, score) in vscc_core::karma::Scorer::default().all(&brute.clone()) {
        brute.amend(id, |found| found.damage = Damage::Adjusted(3 * score.damage as i32));
    }
    brute
}

#[test]
fn the_command_saves_both_fighters_says_what_changed_and_a_dry_run_saves_nothing() {
    let shell = Shell::new();
    shell.run("new Ann");
    Directory::create(&shell.path("Brute"), &brute()).unwrap();
    let before = shell.contents("Brute");
    let planned = shell.run("tune Brute Ann ./Brute --matches 4 --dry-run");
    assert_eq!(shell.contents("Brute"), before);
    let done = shell.run("tune Brute Ann --matches 4");
    assert_eq!(planned, format!("{done}Nothing was saved.\n"));
    let [brute, ann] = ["Brute", "Ann"].map(|name| load(&shell.path(name)).unwrap());
    assert!(brute.life < 1000 && ann.life > 1000, "{done}");
    assert!(done.contains(&format!("1000 to {}", brute.life)) && done.contains("Wins against"), "{done}");
    assert!(shell.refusal("tune Ann Nobody").contains("Nobody") && !shell.path("Nobody").exists());
    assert!(shell.refusal("tune Ann/Ann.NAM").contains("only a directory"));
}

#[test]
fn balance_has_a_table_of_match_ups_and_its_tune_is_one_undo_step() {
    for mode in Mode::ALL {
        let before = brute();
        let mut ui = Harness::new(before.clone(), mode);
        // Sent without waiting for the thousand matches that it starts with.
        Event::click(ui.click("Tools").at("Balance")).into_iter().for_each(|event| ui.app.event(event));
        let field = Event::click(ui.at("Matches"));
        ui.send([field, Event::tap("Ctrl+A".parse::<Chord>().unwrap()), Event::typing("6\n")].concat());
        let table = ui.click("Match-ups").click("Swordsman").assert_tidy().value("Match-up table");
        assert!(table.starts_with("- 100 100\n0 - ") && table.lines().count() == 3, "{table}");
        let changes = ui.click("Swordsman").click("Tune").assert_tidy().value("What changed");
        assert!(changes.contains("Less damage") && ui.character().life < 1000, "{changes}");
        assert_eq!(*ui.click("Close").keys("Ctrl+Z").character(), before);
    }
}

#[test]
fn import_tunes_a_new_fighter_alike_in_the_window_and_by_command_and_importing_again_keeps_that() {
    let shell = Shell::new();
    for (file, shown) in [("idle", "Stand"), ("walk", "Walk"), ("kick", "Axe Kick")] {
        shell.write(&format!("pack/{file}.png"), sheet(&[shown], CLEAR));
    }
    let report = shell.run("import Tuned pack --tune 40");
    shell.run("import Plain pack --tune 0");
    let [tuned, plain] = ["Tuned", "Plain"].map(|name| load(&shell.path(name)).unwrap());
    assert!(report.contains("before tuning") && tuned.moves != plain.moves, "{report}");
    let karma = |name| shell.info(name)["karma"].as_i64().unwrap();
    assert!(karma("Tuned") == 0 && karma("Plain") != 0);
    assert!(tuned.moves.iter().all(|(_, found)| found.source.is_none() || found.is_untouched()));
    assert!(shell.run("import Tuned pack --tune 40").contains("nothing has changed"));

    let mut ui = Harness::new(Character::blank("Mine"), Mode::Large);
    ui.app.run(|cx| cx.files.settings.tuning_matches = Some(40));
    ui.keys("F3").type_text(&shell.path("pack").to_string_lossy()).keys("Enter Enter").click("Import");
    assert_eq!((&ui.character().moves, ui.character().life), (&tuned.moves, tuned.life));
    assert!(ui.cx().draft.tuning_report[1..].iter().all(|line| report.contains(line)));
}

#[test]
fn a_conversion_is_not_tuned_but_its_karma_follows_its_matches() {
    let shell = Shell::new();
    Directory::create(&shell.path("Weak"), &Character { life: 100, ..vscc_sample::fighter() }).unwrap();
    shell.run("export Weak out");
    shell.run("import Played out/out.def --tune 4");
    shell.run("import Plain out/out.def --tune 0");
    let [played, plain] = ["Played", "Plain"].map(|name| load(&shell.path(name)).unwrap());
    assert_eq!((&played.moves, played.life, plain.measured_karma), (&plain.moves, 100, 0));
    assert!(played.measured_karma != 0 && shell.info("Played")["karma"].as_i64() > Some(1000));
}
