//! Gamepads. Looking for them takes a moment, so it waits until one is first asked for.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use vscc_widgets::{Gamepad, PadEvent, Ports};

thread_local! {
    /// None where the system offers no gamepads at all. It is never dropped: that waits for a thread of gilrs, which on
    /// Windows cannot end while this one is ending.
    static DEVICES: ManuallyDrop<Option<RefCell<(Gilrs, Ports)>>> = ManuallyDrop::new(open().map(RefCell::new));
}

/// As [`Ports::read`], for the real devices.
pub fn read() -> Vec<Option<Gamepad>> {
    DEVICES.with(|devices| {
        let Some(mut devices) = devices.as_ref().map(RefCell::borrow_mut) else { return Vec::new() };
        let (gilrs, ports) = &mut *devices;
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let event = match event {
                EventType::Connected => plugged(gilrs, id),
                EventType::Disconnected => PadEvent::Unplugged,
                EventType::ButtonPressed(button, code) => PadEvent::Button(button_name(button, code), true),
                EventType::ButtonReleased(button, code) => PadEvent::Button(button_name(button, code), false),
                EventType::AxisChanged(axis, lean, code) => axis_event(axis, lean, code),
                _ => continue,
            };
            ports.on_event(id.into(), event);
        }
        ports.read()
    })
}

fn open() -> Option<(Gilrs, Ports)> {
    let (gilrs, mut ports) = (Gilrs::new().ok()?, Ports::default());
    gilrs.gamepads().for_each(|(id, _)| ports.on_event(id.into(), plugged(&gilrs, id)));
    Some((gilrs, ports))
}

/// Different sticks are sold under one name, so the kind has the maker's and the model's numbers too.
fn plugged(gilrs: &Gilrs, id: GamepadId) -> PadEvent {
    let device = gilrs.gamepad(id);
    let [maker, model] = [device.vendor_id(), device.product_id()].map(Option::unwrap_or_default);
    PadEvent::Plugged(format!("{} {maker:04x}:{model:04x}", device.os_name().trim()))
}

/// These names are stored in the settings.
fn button_name(button: Button, code: Code) -> String {
    let name = match button {
        Button::DPadUp => "Cross up",
        Button::DPadDown => "Cross down",
        Button::DPadLeft => "Cross left",
        Button::DPadRight => "Cross right",
        Button::South => "South",
        Button::East => "East",
        Button::West => "West",
        Button::North => "North",
        Button::LeftTrigger => "Left shoulder",
        Button::RightTrigger => "Right shoulder",
        Button::LeftTrigger2 => "Left trigger",
        Button::RightTrigger2 => "Right trigger",
        Button::Select => "Select",
        Button::Start => "Start",
        _ => return format!("Button {}", number(code)),
    };
    name.into()
}

fn axis_event(axis: Axis, lean: f32, code: Code) -> PadEvent {
    let ends = match axis {
        Axis::LeftStickX => ["Stick left", "Stick right"].map(String::from),
        Axis::LeftStickY => ["Stick down", "Stick up"].map(String::from),
        _ => ['-', '+'].map(|sign| format!("Axis {}{sign}", number(code))),
    };
    // These are triggers, which rest at their low end.
    PadEvent::Axis(ends, if matches!(axis, Axis::LeftZ | Axis::RightZ) { lean.max(0.0) } else { lean })
}

/// The upper half of a code only tells buttons from axes.
fn number(code: Code) -> u16 {
    code.into_u32() as u16
}
