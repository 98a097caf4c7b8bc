//! Screenshots of the editor and its dialogs, in both modes.

use vscc_core::Character;
use vscc_widgets::Mode;

use crate::harness::Harness;

const TABS: [&str; 4] = ["Move", "Frame", "Motion", "Hit"];

pub fn each_screen(ui: &mut Harness, mut look: impl FnMut(&mut Harness, &str)) {
    let small = ui.cx().mode == Mode::Small;
    for page in ["editor", "more"] {
        for (key, tab) in (1..).zip(TABS) {
            ui.keys(&key.to_string());
            if page == "more" && ui.has(&format!("{tab} more")) {
                ui.click(&format!("{tab} more"));
            }
            if small || tab == "Hit" {
                look(ui, &if small { format!("{page}-{}", tab.to_lowercase()) } else { page.to_owned() });
            }
        }
    }
    if ui.keys("1").has("Move more") {
        ui.click("Move more");
    }
    for (keys, name) in
        [("Enter", "choose"), ("Ctrl+F", "search"), ("R", "rename"), ("F1", "help"), ("F1 Right", "keys")]
    {
        look(ui.keys(keys), name);
        ui.keys("Esc");
    }
    for (control, name) in [("Move's Karma", "karma-move"), ("Fighter's Karma", "karma"), ("Fighter", "fighter")] {
        look(ui.click(control), name);
        ui.keys("Esc");
    }
}

#[test]
fn the_editor_looks_as_it_did() {
    for mode in Mode::ALL {
        each_screen(&mut Harness::on_sample(mode), |ui, name| {
            ui.assert_screen(name);
        });
    }
}

#[test]
fn nothing_is_clipped_by_long_or_foreign_names() {
    let long = "Ünïcödé 波動拳 Сокрушительный удар with a very long name indeed";
    let mut character = vscc_sample::fighter();
    (character.name, character.author) = (long.into(), long.into());
    for id in character.moves.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        character.amend(id, |renamed| renamed.name = format!("{long} {}", id.0));
    }
    for id in character.pictures.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        character.pictures.get_mut(id).unwrap().file = format!("{long} {}.png", id.0);
    }
    for mode in Mode::ALL {
        let mut ui = Harness::new(character.clone(), mode);
        for _ in 0..character.moves.len() {
            for key in ["1", "2", "3", "4"] {
                ui.keys(key).assert_tidy();
            }
            ui.keys("PgDn Right");
        }
        each_screen(&mut ui, |ui, _| {
            ui.assert_tidy();
        });
    }
}

#[test]
fn a_blank_character_says_what_it_needs() {
    for mode in Mode::ALL {
        let mut ui = Harness::new(Character::blank("Blank"), mode);
        assert_eq!(ui.value("Role's note"), "Required: give it a picture.");
        ui.assert_screen("blank");
    }
}
