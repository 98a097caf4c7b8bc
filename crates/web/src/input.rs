//! A browser's input, as the player's events.

use serde::Deserialize;
use vscc_widgets::{Chord, Event, Key, KeyCaps, Modifiers, MouseButton, PadEvent, point};

/// The `code` of each key of [`KeyCaps::US`] that is neither a letter nor a digit, in that order.
const PUNCTUATION: [&str; 11] = [
    "Minus",
    "Equal",
    "BracketLeft",
    "BracketRight",
    "Semicolon",
    "Quote",
    "Backquote",
    "Backslash",
    "Comma",
    "Period",
    "Slash",
];
const RENAMED: [(&str, Key); 11] = [
    ("ShiftLeft", Key::LeftShift),
    ("ShiftRight", Key::RightShift),
    ("ControlLeft", Key::LeftCtrl),
    ("ControlRight", Key::RightCtrl),
    ("AltLeft", Key::LeftAlt),
    ("AltRight", Key::RightAlt),
    ("NumpadAdd", Key::Pad('+')),
    ("NumpadSubtract", Key::Pad('-')),
    ("NumpadMultiply", Key::Pad('*')),
    ("NumpadDivide", Key::Pad('/')),
    ("NumpadDecimal", Key::Pad('.')),
];

/// The Gamepad API's standard layout, by the names that the settings store.
const BUTTONS: [&str; 16] = [
    "South",
    "East",
    "West",
    "North",
    "Left shoulder",
    "Right shoulder",
    "Left trigger",
    "Right trigger",
    "Select",
    "Start",
    "Button 10",
    "Button 11",
    "Cross up",
    "Cross down",
    "Cross left",
    "Cross right",
];
const AXES: [[&str; 2]; 2] = [["Stick left", "Stick right"], ["Stick up", "Stick down"]];

/// Places are in the screen's pixels.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    KeyDown {
        code: String,
        shift: bool,
        repeat: bool,
    },
    KeyUp(String),
    Move(i32, i32),
    Press(i32, i32),
    Release(i32, i32),
    Wheel(i32, i32, i32),
    Blur,
    /// Each of these begins with the browser's number for the gamepad.
    Plug(usize, String),
    Unplug(usize),
    Button(usize, usize, bool),
    Axis(usize, usize, f32),
}

pub enum Translated {
    Event(Event),
    Pad(usize, PadEvent),
}

impl Input {
    pub fn translate(self) -> Option<Translated> {
        let (button, modifiers) = (MouseButton::Left, Modifiers::NONE);
        Some(Translated::Event(match self {
            Self::KeyDown { code, shift, repeat } => {
                let position = key(&code)?;
                let chord = if shift { Chord::shift(position) } else { position.into() };
                Event::KeyDown { chord, position, repeat }
            }
            Self::KeyUp(code) => Event::KeyUp(key(&code)?),
            Self::Move(x, y) => Event::hover(point(x, y)),
            Self::Press(x, y) => Event::PointerDown { at: point(x, y), button, modifiers, double: false },
            Self::Release(x, y) => Event::PointerUp { at: point(x, y), button, modifiers },
            Self::Wheel(x, y, notches) => Event::Wheel { at: point(x, y), notches, modifiers },
            Self::Blur => Event::FocusLost,
            Self::Plug(device, kind) => return Some(Translated::Pad(device, PadEvent::Plugged(kind))),
            Self::Unplug(device) => return Some(Translated::Pad(device, PadEvent::Unplugged)),
            Self::Button(device, number, is_down) => {
                let name = BUTTONS.get(number).map_or_else(|| format!("Button {number}"), |&name| name.into());
                return Some(Translated::Pad(device, PadEvent::Button(name, is_down)));
            }
            Self::Axis(device, number, lean) => {
                let other = || ['-', '+'].map(|sign| format!("Axis {number}{sign}"));
                let ends = AXES.get(number).map_or_else(other, |ends| ends.map(String::from));
                return Some(Translated::Pad(device, PadEvent::Axis(ends, lean)));
            }
        }))
    }
}

/// From a `KeyboardEvent`'s `code`, which is the key's position.
fn key(code: &str) -> Option<Key> {
    let marks = KeyCaps::US.iter().filter(|us| us.is_ascii_punctuation()).map(|&us| Key::Char(us.into()));
    let known = PUNCTUATION.into_iter().zip(marks).chain(RENAMED).find(|(name, _)| *name == code);
    let name = ["Key", "Digit", "Arrow", "Num"].iter().find_map(|kind| code.strip_prefix(kind)).unwrap_or(code);
    known.map(|(_, key)| key).or_else(|| name.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_go_by_their_positions() {
        let codes = "KeyQ Digit1 ArrowLeft Numpad5 NumpadEnter Slash Minus Backquote Escape F4 ShiftRight PageUp";
        let names: Vec<String> = codes.split(' ').map(|code| key(code).unwrap().to_string()).collect();
        assert_eq!(names.join(" "), "Q 1 Left Pad5 PadEnter / - ` Esc F4 RShift PgUp");
        assert_eq!([key("NumLock"), key("MetaLeft"), key("")], [None; 3]);
    }
}
