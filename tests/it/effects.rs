//! What is only for show, as Test draws it.

use vscc_core::{Blend, Character, Counter, Frame, Tint};
use vscc_desktop::window::Program;
use vscc_media::Rgb;
use vscc_widgets::Mode;

use crate::fight::{hold, testing};
use crate::harness::Harness;

#[test]
fn a_super_darkens_the_stage_and_leaves_after_images() {
    for mode in Mode::ALL {
        testing(mode, "Solar Flare").wait(560).assert_screen("super-freeze").wait(400).assert_screen("super-rush");
    }
}

#[test]
fn a_thrown_victim_is_turned_over() {
    testing(Mode::Small, "Throw").wait(540).assert_screen("throw");
}

#[test]
fn gauges_show_their_counters() {
    let gauge = |name: &str, start, most| Counter { name: name.into(), start, most, gauge: true, ..Counter::default() };
    let unseen = Counter { gauge: false, ..gauge("Unseen", 1, 1) };
    let counters = vec![gauge("Rage", 200, 300), unseen, gauge("Knives", 3, 5)];
    for mode in Mode::ALL {
        let mut ui = Harness::new(Character { counters: counters.clone(), ..vscc_sample::fighter() }, mode);
        ui.go_to("Tiger Gate", 0).keys("F8").wait(420).assert_screen("gauges");
    }
}

#[test]
fn tints_and_blends_change_the_colour_shown() {
    type Change = fn(&mut Frame);
    let chest = |change: Change| {
        let mut character = vscc_sample::fighter();
        let stand = character.moves.named("Stand").unwrap().0;
        character.amend(stand, |stand| stand.frames.iter_mut().for_each(change));
        let mut ui = Harness::new(character, Mode::Large);
        let at = ui.keys("F8").at("Stage/Fighter 1").offset(0, -30);
        ui.app.paint();
        ui.app.canvas().shown_at(at).unwrap()
    };
    let (own, behind) = (chest(|_| {}), chest(|frame| frame.opacity.0 = 0));
    let cases: [(Change, Rgb); 3] = [
        (|frame| frame.tint = Some(Tint::Red), own.brightened(Tint::Red.added())),
        (|frame| frame.blend = Blend::Mix, own.mixed(behind)),
        (|frame| frame.blend = Blend::Add, own.lit(behind)),
    ];
    for (change, wanted) in cases {
        assert!(wanted.distance(own) > 144 && chest(change).distance(wanted) <= 144, "{own:?} {behind:?} {wanted:?}");
    }
}

#[test]
fn start_taunts() {
    let mut ui = testing(Mode::Small, "Jab");
    hold(ui.wait(1000), "V", 50);
    assert_eq!(ui.value("Move"), "Taunt");
}
