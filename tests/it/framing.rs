//! What Test's camera keeps in view, and how it moves.

use std::path::Path;

use vscc_core::{Character, Move, Rect as Hitbox};
use vscc_widgets::{Event, Key, Mode, Rect};

use crate::commands::{Shell, VSCC};
use crate::fight::{hold, testing};
use crate::harness::Harness;

const TICK: u32 = 16;

/// The sample with boxes of this height.
fn sized(height: i32) -> Character {
    let mut character = vscc_sample::fighter();
    let own = vscc_core::rules::build(&character).height;
    let scaled = |length: i16| (i32::from(length) * height / own) as i16;
    let ids: Vec<_> = character.moves.iter().map(|(id, _)| id).collect();
    for id in ids {
        for frame in &mut character.moves.get_mut(id).unwrap().frames {
            for found in frame.targets.iter_mut().chain(&mut frame.boxes) {
                *found = Hitbox::new(scaled(found.left), scaled(found.bottom), scaled(found.right), scaled(found.top));
            }
        }
    }
    character
}

/// A stretch of the floor, for each tick that the keys are held. On each, both fighters and the floor must be in view.
#[track_caller]
fn watch(ui: &mut Harness, keys: &str, ticks: u32) -> Vec<Rect> {
    let held: Vec<Key> = keys.split_whitespace().map(|key| key.parse().unwrap()).collect();
    ui.send(held.iter().map(|&key| Event::key_down(key)));
    let mut floors = Vec::new();
    for _ in 0..ticks {
        let controls = ui.send([Event::Time(TICK)]).app.controls();
        let place = |name: &str| controls.iter().find(|control| control.name == name).unwrap().area;
        let (view, floor) = (place("Stage"), place("Floor"));
        for seen in [place("Fighter 1"), place("Fighter 2"), Rect { x: view.x, height: 8, ..floor }] {
            assert_eq!(seen.intersection(view), seen, "{} holding {keys:?} in {view:?}", ui.character().name);
        }
        floors.push(floor);
    }
    ui.send(held.into_iter().map(Event::KeyUp));
    floors
}

fn stays_in_view(character: &Character) {
    for mode in Mode::ALL {
        let mut ui = Harness::new(character.clone(), mode);
        ui.keys("F8");
        for (keys, ticks) in [("", 30), ("Up", 60), ("Left", 150), ("Down", 3), ("Down Right", 3), ("Right A", 3)] {
            watch(&mut ui, keys, ticks);
        }
        watch(ui.choose("Dummy", "Jump"), "Right Up", 200);
        watch(ui.choose("Dummy", "Fight"), "Left", 300);
        ui.keys("Esc").keys("F8").choose("Dummy", "Stand").keys("Esc");
        // That one is meant to send its victim out of sight.
        let stays_low = |found: &Move| found.name != "Smash Kung Fu Upper";
        for (_, attack) in character.moves.iter().filter(|(_, found)| !found.inputs().is_empty() && stays_low(found)) {
            watch(ui.go_to(&attack.name, 0).keys("F8"), "", 100);
            ui.keys("Esc");
        }
    }
}

#[test]
fn both_fighters_and_the_floor_stay_in_view_whatever_their_size() {
    for character in [vscc_sample::fighter(), sized(135), sized(260)] {
        stays_in_view(&character);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn imported_and_converted_fighters_stay_in_view() {
    let packs = ["martial-hero", "prehistoric", "space-soldier-flat-bg", "streets-of-fight", "../mugen/kfm/kfm.def"];
    for pack in packs {
        let shell = Shell::new();
        let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/fighters").join(pack);
        assert!(shell.command(VSCC, "import Hero").arg(pack).output().unwrap().status.success());
        stays_in_view(&vscc_project::load(&shell.path("Hero")).unwrap());
    }
}

#[test]
fn the_camera_holds_still_for_a_jab_and_between_jumps_and_closes_in_afterward() {
    for mode in Mode::ALL {
        let mut ui = testing(mode, "Jab");
        let close = watch(&mut ui, "", 200);
        assert!(close.iter().all(|floor| *floor == close[0]));
        watch(&mut ui, "Up", 60);
        let jumping = watch(&mut ui, "Up", 300);
        assert!(jumping.iter().all(|floor| *floor == jumping[0] && floor.width < close[0].width));
        assert_eq!(watch(&mut ui, "", 240).last().unwrap().width, close[0].width);
    }
}

#[test]
fn the_camera_glides_one_way_as_the_fighters_part() {
    for mode in Mode::ALL {
        let floors = watch(&mut testing(mode, "Stand"), "Left", 200);
        assert!(floors[199].width < floors[0].width);
        for pair in floors.windows(2) {
            assert!((0..=floors[0].width / 16).contains(&(pair[0].width - pair[1].width)), "{pair:?}");
            assert!(pair[0].x.abs_diff(pair[1].x) <= 12 && pair[0].y == pair[1].y, "{pair:?}");
        }
    }
}

#[test]
fn stepping_back_and_reset_find_the_fighters_again() {
    let mut ui = testing(Mode::Small, "Stand");
    let start = watch(&mut ui, "", 1);
    hold(&mut ui, "Left", 2000);
    assert_eq!(watch(ui.keys("F8"), "", 1), start);
    hold(&mut ui, "Up", 100);
    ui.wait(4000);
    let scales: Vec<i32> = (0..240).map(|_| watch(ui.keys(","), "", 1)[0].width).collect();
    assert!(scales[239] < scales[0], "the jump was reached");
}
