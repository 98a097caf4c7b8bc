//! Gamepads. Looking for them takes a moment, so it waits until one is first asked for.

use std::cell::{LazyCell, RefCell};

use gilrs::Button::{
    self, DPadDown, DPadLeft, DPadRight, DPadUp, East, North, RightTrigger, RightTrigger2, South, West,
};
use gilrs::{Axis, EventType, Gilrs};
use vscc_widgets::Gamepad;

/// How far an analogue stick leans before it counts. Any further, and the diagonals of a motion get hard to find.
const LEAN: f32 = 0.4;

/// In the order of [`Gamepad::held`].
const BUTTONS: [Button; 10] =
    [DPadUp, DPadDown, DPadLeft, DPadRight, South, East, RightTrigger2, West, North, RightTrigger];

thread_local! {
    /// None where the system offers no gamepads at all.
    static DEVICES: LazyCell<Option<RefCell<Gilrs>>> = LazyCell::new(|| Gilrs::new().ok().map(RefCell::new));
}

/// Each one that is plugged in. A button that was tapped since the last call counts as held.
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
            let held = held(is_down, device.value(Axis::LeftStickX), device.value(Axis::LeftStickY));
            Gamepad { held, start: taps.contains(&(id, Button::Start)) }
        };
        devices.gamepads().map(state).collect()
    })
}

/// The stick steers as the cross does.
fn held(is_down: impl Fn(Button) -> bool, right: f32, up: f32) -> [bool; 10] {
    let leans = [up, -up, -right, right];
    std::array::from_fn(|place| is_down(BUTTONS[place]) || leans.get(place).is_some_and(|&lean| lean > LEAN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stick_and_the_cross_both_steer_and_a_slight_lean_does_not() {
        let only = |down: &[Button]| BUTTONS.map(|button| down.contains(&button));
        assert_eq!(held(|button| button == South, 0.7, -0.7), only(&[DPadDown, DPadRight, South]));
        assert_eq!(held(|button| button == DPadLeft, 0.2, 0.3), only(&[DPadLeft]));
    }
}
