//! What the editor tells a newcomer without being asked.

use vscc_core::{Character, Damage, MoveId, Ticks};
use vscc_desktop::window::Program;
use vscc_widgets::Mode;

use crate::harness::Harness;

fn shot_of(character: &Character, name: &str) -> MoveId {
    character.moves.named(name).unwrap().1.frames.iter().find_map(|frame| frame.spawn).unwrap().projectile
}

#[test]
fn the_move_is_named_on_every_page() {
    let mut renamed = vscc_sample::fighter();
    renamed.amend(renamed.moves.named("Side Kick").unwrap().0, |kick| kick.name = "Boot".into());
    let screen = |character: &Character, name, mode, clicks: &[&str]| {
        let mut ui = Harness::new(character.clone(), mode);
        clicks.iter().fold(ui.go_to(name, 0), |ui, control| ui.click(control)).assert_tidy();
        ui.app.paint();
        ui.app.canvas().pixels().to_vec()
    };
    let (more, branches) = (["Move more"], ["Move more", "Move pages/Branches"]);
    let pages: [(Mode, &[&str]); 4] =
        [(Mode::Large, &more), (Mode::Large, &branches), (Mode::Small, &more), (Mode::Small, &["Panels/Hit"])];
    for (mode, clicks) in pages {
        let sample = vscc_sample::fighter();
        assert!(screen(&sample, "Side Kick", mode, clicks) != screen(&renamed, "Boot", mode, clicks), "{clicks:?}");
    }
}

#[test]
fn a_change_of_damage_is_told_and_one_key_keeps_the_old_number() {
    let mut ui = Harness::on_sample(Mode::Large);
    let (before, ticks) = (ui.value("Damage"), ui.frame().ticks);
    let after = ui.click("Ticks/+").click("Ticks/+").value("Damage");
    assert!(
        after != before && ui.help_line().starts_with(&format!("Damage {before} → {after}. Ctrl+K keeps {before}"))
    );
    assert_eq!(ui.keys("Ctrl+K").value("Damage"), before);
    assert_eq!(ui.frame().ticks, Ticks(ticks.0 + 2));
    assert_eq!(ui.click("Ticks/+").current_move().damage, Damage::Pinned(before.parse().unwrap()));
    assert!(!ui.help_line().contains('→'));
    assert_eq!(ui.keys("Ctrl+Z Ctrl+Z").value("Damage"), after);
}

#[test]
fn the_number_that_is_kept_is_the_last_one_that_the_user_chose() {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.click("Ticks/+").fill("Damage", "70").click("Ticks/+").click("Ticks/+");
    assert_eq!(ui.keys("Ctrl+K").value("Damage"), "70");
    let other = ui.go_to("Jab", 0).value("Damage");
    assert_eq!(ui.keys("Ctrl+K").value("Damage"), other);
}

#[test]
fn a_duplicated_fireball_keeps_its_motion_and_has_a_flame_of_its_own() {
    let mut ui = Harness::on_sample(Mode::Large);
    let damage = ui.go_to("Ember Palm", 0).value("Damage");
    assert_eq!(ui.keys("Ctrl+D").help_line(), "You are now on Ember Palm copy, on 236B. It has its own Ember copy.");
    assert_eq!(ui.value("Damage"), damage);
    assert_ne!(shot_of(ui.character(), "Ember Palm copy"), shot_of(ui.character(), "Ember Palm"));
    assert!(!ui.keys("Ctrl+Z").cx().draft.is_modified());
}

#[test]
fn a_duplicate_stays_the_same_kind_of_move() {
    for (original, motion) in [("Solar Flare", "236236"), ("Sweep", "2"), ("Jab", "6")] {
        let mut ui = Harness::on_sample(Mode::Large);
        let copy = ui.go_to(original, 0).keys("Ctrl+D").current_move().clone();
        let (id, input) = (ui.cx().draft.spot().current_move, &copy.inputs()[0]);
        let stick = input.to_string().replace(char::is_alphabetic, "");
        assert_eq!(stick, motion, "{original}");
        assert_eq!(vscc_core::priority::shadowed_by(&ui.character().moves, id, input), None);
    }
}

#[test]
fn the_flame_of_a_duplicate_goes_when_it_is_turned_into_something_else() {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.go_to("Jab", 0).click("Move more").click("Duplicate").choose("Turn into", "A fireball");
    let (flame, copy) = (shot_of(ui.character(), "Fireball"), "Fireball copy Flame");
    assert!(ui.click("Duplicate").character().moves.named(copy).is_some());
    assert!(ui.choose("Turn into", "A throw").character().moves.named(copy).is_none());
    let flame = ui.character().moves.get(flame).unwrap();
    assert!(flame.frames.iter().all(|frame| ui.character().pictures.get(frame.picture.unwrap()).is_some()));
}

#[test]
fn a_fighter_with_no_portrait_shows_its_face() {
    let mut ui = Harness::new(Character { portrait: None, ..vscc_sample::fighter() }, Mode::Small);
    ui.click("Move more").click("Fighter settings").assert_screen("made-up-portrait");
}
