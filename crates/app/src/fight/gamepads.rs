//! Gamepads. Looking for them takes a moment, so it waits until one is first asked for.

use std::cell::{LazyCell, RefCell};

use gilrs::{Axis, Button, EventType, Gilrs};
use vscc_arena::Pad;

/// How far an analogue stick leans before it counts. Any further, and the diagonals of a motion get hard to find.
const LEAN: f32 = 0.4;

/// Laid out as on an arcade stick: A B C below, X Y Z above.
const BUTTONS: [(Button, Pad); 10] = [
    (Button::DPadUp, Pad::U),
    (Button::DPadDown, Pad::D),
    (Button::DPadLeft, Pad::L),
    (Button::DPadRight, Pad::R),
    (Button::South, Pad::A),
    (Button::East, Pad::B),
    (Button::RightTrigger2, Pad::C),
    (Button::West, Pad::X),
    (Button::North, Pad::Y),
    (Button::RightTrigger, Pad::Z),
];

thread_local! {
    /// None where the system offers no gamepads at all.
    static DEVICES: LazyCell<Option<RefCell<Gilrs>>> = LazyCell::new(|| Gilrs::new().ok().map(RefCell::new));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gamepad {
    pub pad: Pad,
    /// Start was pressed since the last look.
    pub start: bool,
}

/// Each one that is plugged in. A tap since the last look counts as held.
pub fn read() -> Vec<Gamepad> {
    DEVICES.with(|devices| {
        let Some(mut devices) = devices.as_ref().map(RefCell::borrow_mut) else { return Vec::new() };
        let mut taps = Vec::new();
        while let Some(event) = devices.next_event() {
            if let EventType::ButtonPressed(button, _) = event.event {
                taps.push((event.id, button));
            }
        }
        let state = |(id, device): (_, gilrs::Gamepad<'_>)| {
            let is_down = |button| device.is_pressed(button) || taps.contains(&(id, button));
            let pad = pad_of(is_down, device.value(Axis::LeftStickX), device.value(Axis::LeftStickY));
            Gamepad { pad, start: taps.contains(&(id, Button::Start)) }
        };
        devices.gamepads().map(state).collect()
    })
}

fn pad_of(is_down: impl Fn(Button) -> bool, right: f32, up: f32) -> Pad {
    let leans = [(up, Pad::U), (-up, Pad::D), (-right, Pad::L), (right, Pad::R)].map(|(lean, pad)| (lean > LEAN, pad));
    let presses = BUTTONS.map(|(button, pad)| (is_down(button), pad));
    leans.into_iter().chain(presses).filter(|(on, _)| *on).map(|(_, pad)| pad).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stick_and_the_cross_both_steer_and_a_slight_lean_does_not() {
        assert_eq!(pad_of(|button| button == Button::South, 0.7, -0.7), Pad::D | Pad::R | Pad::A);
        assert_eq!(pad_of(|button| button == Button::DPadLeft, 0.2, 0.3), Pad::L);
    }
}
