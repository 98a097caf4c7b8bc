//! What follows from declaring an attribute. These go through every declaration, so a new one is tested too.

use serde_json::{Value, json};
use vscc_core::attribute::{Attribute, Declared, Kind};
use vscc_core::{Character, Frame, Hit, Move, MoveId, Progress};
use vscc_project::{Directory, compiled, load};
use vscc_widgets::Mode;

use crate::commands::Shell;
use crate::harness::Harness;

const FRAME: usize = 2;

fn all() -> impl Iterator<Item = (&'static str, &'static Attribute)> {
    let owners = [
        ("frame", Frame::attributes()),
        ("hit", Hit::attributes()),
        ("move", Move::attributes()),
        ("fighter", Character::attributes()),
    ];
    owners.into_iter().flat_map(|(owner, attributes)| attributes.iter().map(move |attribute| (owner, attribute)))
}

/// Those that the editor shows in a way of its own, or that the user does not set.
fn is_plain(attribute: &Attribute) -> bool {
    !matches!(attribute.kind, Kind::Table(_) | Kind::List(_) | Kind::Other)
        && !["role", "adjustment", "damage", "amended"].contains(&&*attribute.key)
}

fn unusual(attribute: &Attribute) -> Value {
    match &attribute.kind {
        Kind::Switch => json!(attribute.default != true),
        Kind::Choice(words) => json!(words.iter().rfind(|word| attribute.default != **word)),
        Kind::Text => json!("Zed"),
        Kind::Point | Kind::Velocity => json!([3, 5]),
        Kind::Number(_) => json!(7),
        _ => json!(1),
    }
}

fn with(mut fighter: Character, id: MoveId, owner: &str, key: &str, value: &Value) -> Option<Character> {
    let (pointer, value) = (&format!("/{key}"), value.clone());
    let kick = fighter.moves.get_mut(id)?;
    match owner {
        "frame" => kick.frames[FRAME] = kick.frames[FRAME].with(pointer, value)?,
        "hit" => kick.set_hit(FRAME, kick.hit_of(FRAME).with(pointer, value)?),
        "move" => *kick = kick.with(pointer, value)?,
        _ => return fighter.with(pointer, value),
    }
    Some(fighter)
}

#[test]
fn each_attribute_is_stored_compiled_and_shown_by_info() {
    let (shell, mut fighter) = (Shell::new(), vscc_sample::fighter());
    let id = fighter.moves.named("Side Kick").unwrap().0;
    for (owner, attribute) in all().filter(|(_, attribute)| is_plain(attribute)) {
        fighter = with(fighter, id, owner, &attribute.key, &unusual(attribute)).expect(&attribute.key);
    }
    Directory::create(&shell.path("Ann"), &fighter).unwrap();
    compiled::compile(&fighter, &shell.path("Ann.VSC"), &Progress::default()).unwrap();
    for who in ["Ann", "Ann.VSC"] {
        assert_eq!(load(&shell.path(who)).unwrap().moves, fighter.moves);
        let info = shell.info(who);
        let kick = &info["moves"][fighter.moves.position(id).unwrap()];
        for (owner, attribute) in all().filter(|(_, attribute)| is_plain(attribute)) {
            let shown = match owner {
                "frame" => &kick["frames"][FRAME],
                "hit" => &kick["frames"][FRAME]["hit"],
                "move" => kick,
                _ => &info,
            };
            let key = if attribute.key == "on_hit" { "on_hit_move" } else { &attribute.key };
            assert_eq!(shown[key], unusual(attribute), "{who}: {key}");
        }
    }
}

#[test]
fn each_attribute_has_a_control_with_its_help_and_a_line_in_the_manual() {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.go_to("Side Kick", FRAME);
    let mut names = Vec::new();
    names.extend(ui.app.controls().into_iter().map(|it| it.name));
    for tab in ["Move", "Frame", "Motion", "Hit"] {
        let (controls, tabs) = (ui.click(&format!("{tab} more")).assert_tidy().app.controls(), format!("{tab} pages"));
        for page in controls.iter().filter(|it| it.owner.as_ref() == Some(&tabs)) {
            ui.click(&format!("{tabs}/{}", page.name));
            names.extend(ui.assert_tidy().app.controls().into_iter().map(|it| it.name));
        }
        names.extend(controls.into_iter().map(|it| it.name));
    }
    ui.click("Fighter");
    for _ in 0..4 {
        names.extend(ui.assert_tidy().app.controls().into_iter().map(|it| it.name));
        if names.iter().any(|name| name == "More") {
            ui.click("More");
        }
    }
    let manual = include_str!("../../docs/character-files.md");
    for (_, attribute @ Attribute { key, label, help, .. }) in all() {
        assert!(manual.contains(&format!("`{key}`")), "{key} is not in the manual");
        let has_control = names.iter().any(|name| name == label || *name == format!("{label} X"));
        assert!(!is_plain(attribute) || (has_control && !help.is_empty()), "{key}");
    }
}

#[test]
fn a_further_page_takes_what_does_not_fit() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        ui.go_to("Side Kick", FRAME).keys("4").click("Hit more").click("Result").click("Hits in the air");
        assert!(!ui.current_move().hit_of(FRAME).hits_airborne);
        assert!(ui.keys("Ctrl+Z").current_move().hit_of(FRAME).hits_airborne);
        assert!(ui.click("Hit more").control("Z impact").enabled);
    }
}
