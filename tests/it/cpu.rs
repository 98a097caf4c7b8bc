//! A fighter's personality and its combos, in the window and on the command line.

use serde_json::Value;
use vscc_core::{Character, Percent, Personality, Usage};
use vscc_project::{Directory, load};
use vscc_widgets::Mode;

use crate::commands::Shell;
use crate::harness::Harness;

/// With few enough moves and little enough life for the searches to be quick.
fn novice() -> Character {
    let mut sample = Character { life: 60, ..vscc_sample::fighter() };
    let kept = ["Side Kick", "Jab", "Step Kick", "Wheel Kick", "Air Knee", "Ember Palm", "Solar Flare"];
    let dropped = sample.moves.iter().filter(|(_, it)| !it.inputs().is_empty() && !kept.contains(&&*it.name));
    for id in dropped.map(|(id, _)| id).collect::<Vec<_>>() {
        sample.moves.remove(id);
    }
    sample
}

#[test]
fn the_personality_is_edited_and_undone_a_step_at_a_time() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        let jab = ui.character().moves.named("Jab").unwrap().0;
        ui.choose("Tools", "Personality").choose("Style", "Rushdown").click("Move list/Jab").click("Use/Never");
        ui.click("Move list/Sweep").click("Use/More").drag("Jumping", -200, 0).assert_tidy();
        ui.assert_screen("personality");
        let personality = ui.character().personality.clone();
        assert_eq!((personality.sliders(), personality.usage(jab)), ([90, 0, 70, 20], Usage::Never));
        assert_eq!(ui.keys("Ctrl+Z").character().personality.jumping, Percent(50));
        assert_eq!(ui.click("Reset").character().personality, Personality::default());
        assert_eq!(ui.keys("Ctrl+Z").character().personality.usage(jab), Usage::Never);
    }
}

#[test]
fn learning_gives_the_same_in_the_window_and_on_the_command_line_and_is_saved() {
    let (shell, mut fighter) = (Shell::new(), novice());
    fighter.personality.set_usage(fighter.moves.named("Jab").unwrap().0, Usage::Never);
    fighter.personality.rush = Percent(3);
    Directory::create(&shell.path("Ann"), &fighter).unwrap();
    shell.run("compile Ann -o ann.vsc");
    assert_eq!(shell.run("personality ann.vsc").trim(), "Rush: 3\nJumping: 50\nThrows: 50\nPatience: 50\nNever: Jab");
    assert!(shell.run("personality Ann --learn").contains("Never: Jab"));
    let saved = load(&shell.path("Ann")).unwrap().personality;
    assert_ne!(saved, fighter.personality);

    let mut ui = Harness::new(fighter.clone(), Mode::Large);
    assert_eq!(ui.choose("Tools", "Personality").click("Learn").character().personality, saved);
    assert_eq!(ui.keys("Ctrl+Z").character().personality, fighter.personality);
}

#[test]
fn a_click_on_a_combo_plays_it_in_test_for_the_damage_that_is_listed() {
    let shell = Shell::new();
    let fighter = Character { life: 1000, ..novice() };
    Directory::create(&shell.path("Ann"), &fighter).unwrap();
    let listed: Value = serde_json::from_str(&shell.run("combos Ann --json")).unwrap();
    let combo = listed.as_array().unwrap().iter().find(|it| it["moves"][0] == "Jab" && it["meter"] == 0).unwrap();
    let inputs = combo["inputs"].as_str().unwrap();
    assert!(shell.run("combos Ann").contains(inputs));
    for mode in Mode::ALL {
        let mut ui = Harness::new(fighter.clone(), mode);
        ui.choose("Tools", "Combos").assert_tidy().assert_screen("combos");
        let life = format!("life {}", 1000 - combo["damage"].as_u64().unwrap());
        ui.click(&format!("Combo list/{inputs}"));
        assert!((0..60).any(|_| ui.wait(100).value("Stage").ends_with(&life)), "{combo}");
        assert!(ui.keys("Esc").has("Combo list"));
    }
}
