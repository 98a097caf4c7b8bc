//! Gamepads, with scripted events in place of devices.

use std::cell::RefCell;
use std::rc::Rc;

use vscc::files::Home;
use vscc_desktop::window::Program;
use vscc_player::Player;
use vscc_widgets::Mode;
use vscc_widgets::{PadEvent, Ports};

use crate::fight::{playing, wait_for_call};
use crate::harness::Harness;

const STICK: &str = "Arcade Stick 2.0 0079:0006";

pub struct Pads(Rc<RefCell<Ports>>);

impl Pads {
    pub fn plugged_into(ui: &mut Harness, kinds: &[&str]) -> Self {
        let pads = Self(Rc::default());
        (0..).zip(kinds).for_each(|(device, &kind)| pads.send(device, PadEvent::Plugged(kind.into())));
        let ports = pads.0.clone();
        ui.app.run(|cx| cx.read_gamepads = Box::new(move || ports.borrow_mut().read()));
        pads
    }

    pub fn send(&self, device: usize, event: PadEvent) {
        self.0.borrow_mut().on_event(device, event);
    }

    pub fn hold<'a>(&self, ui: &'a mut Harness, device: usize, input: &str, millis: u32) -> &'a mut Harness {
        self.send(device, PadEvent::Button(input.into(), true));
        ui.wait(millis);
        self.send(device, PadEvent::Button(input.into(), false));
        ui.wait(40)
    }
}

#[test]
fn an_unplugged_gamepad_pauses_the_match_and_keeps_its_fighter() {
    let mut ui = playing(Mode::Large, 2, |lineup| {
        lineup.entrants.iter_mut().zip(0..).for_each(|(entrant, number)| entrant.player = Player::Gamepad(number));
    });
    let pads = Pads::plugged_into(&mut ui, &[STICK, STICK]);
    wait_for_call(&mut ui, "FIGHT");
    pads.hold(&mut ui, 0, "Cross right", 600);
    pads.hold(&mut ui, 1, "Stick left", 600);
    pads.send(0, PadEvent::Unplugged);
    assert!(ui.wait(100).value("Stage").starts_with("PAUSED"));
    pads.hold(&mut ui, 1, "Start", 40);
    assert_eq!(pads.hold(&mut ui, 1, "South", 40).wait(1000).value("Stage"), "; life 968 1000");
    pads.send(2, PadEvent::Plugged(STICK.into()));
    pads.hold(&mut ui, 2, "Cross right", 600);
    assert_eq!(pads.hold(&mut ui, 2, "South", 40).wait(1000).value("Stage"), "; life 968 968");
}

#[test]
fn an_unknown_stick_is_set_up_by_pressing_its_buttons_and_is_remembered_by_its_kind() {
    for mode in Mode::ALL {
        let home = tempfile::tempdir().unwrap();
        let open = || {
            let mut ui =
                Harness::of(vscc::launch::editor_app(None, Some(mode), Some(Home::inside(home.path()))).unwrap());
            let pads = Pads::plugged_into(ui.keys("F8"), &["Known pad", STICK]);
            (ui, pads)
        };
        let jabs = |ui: &mut Harness, pads: &Pads, device, input| {
            pads.hold(ui.keys("Esc F8").wait(2000), device, input, 60).value("Move") == "Jab"
        };
        let (mut ui, pads) = open();
        assert!(!jabs(&mut ui, &pads, 1, "Button 4"));
        ui.click("Keys").click("Gamepad").wait(20).click("Set all");
        pads.send(1, PadEvent::Axis(["Axis 1-", "Axis 1+"].map(String::from), -1.0));
        pads.hold(ui.wait(40), 1, "Axis 0+", 40);
        assert!(ui.value("Prompt").starts_with("Press Down"), "a diagonal sets one control");
        pads.send(1, PadEvent::Axis(["Axis 1-", "Axis 1+"].map(String::from), 0.0));
        ui.wait(40);
        (1..6).for_each(|number| _ = pads.hold(&mut ui, 1, &format!("Button {number}"), 40));
        ui.assert_screen("gamepad").keys("Esc").click("Gamepad Pause");
        pads.hold(&mut ui, 1, "Button 9", 40).click("Close").click("Close");
        assert!(jabs(&mut ui, &pads, 1, "Button 4"));

        let (mut ui, pads) = open();
        assert!(jabs(&mut ui, &pads, 1, "Button 4") && jabs(&mut ui, &pads, 0, "South"));
        assert!(!jabs(&mut ui, &pads, 1, "South") && !jabs(&mut ui, &pads, 0, "Button 4"));
        pads.hold(ui.click("Keys").click("Gamepad").wait(20).click("Gamepad A"), 1, "Button 5", 40);
        assert_eq!(ui.cx().files.settings.gamepads.inputs(STICK, "B"), ["Button 4"], "A and B have swapped");
        ui.click("Defaults");
        assert!(open().0.cx().files.settings.gamepads.is_empty());
    }
}

#[test]
fn the_gamepad_dialog_says_when_there_is_none() {
    let mut ui = Harness::on_sample(Mode::Small);
    let pads = Pads::plugged_into(&mut ui, &[STICK]);
    ui.keys("F8").click("Keys").click("Gamepad").wait(20).click("Set all");
    pads.send(0, PadEvent::Unplugged);
    assert_eq!(ui.wait(20).assert_tidy().value("Kind"), "No gamepad is plugged in.");
    assert!(ui.click("Close").has("Alone A"));
}

#[test]
fn a_gamepad_that_is_found_late_appears_in_the_open_list_of_players() {
    let mut ui = Harness::on_sample(Mode::Large);
    let pads = Pads::plugged_into(&mut ui, &[]);
    ui.choose("Tools", "Play a match").click("Player 1").app.paint();
    let before = ui.app.canvas().pixels().to_vec();
    pads.send(0, PadEvent::Plugged(STICK.into()));
    let soon = ui.app.wake_in().unwrap();
    assert!(soon <= 500 && ui.wait(soon).app.paint() && ui.app.canvas().pixels() != before);
    assert_eq!(ui.click("Gamepad 1").value("Player 1"), "Gamepad 1");
}
