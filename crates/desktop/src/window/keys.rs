//! minifb's keys and a PC keyboard's scan codes, in our terms.

#![allow(dead_code, reason = "Windows does not use minifb's keys, nor macOS the scan codes")]

use minifb::Key as Native;
use vscc_widgets::{Key, KeyCaps};

/// Those of the keys in [`KeyCaps::US`].
pub fn scan_codes() -> impl Iterator<Item = u8> {
    [0x02..=0x0d, 0x10..=0x1b, 0x1e..=0x29, 0x2b..=0x35].into_iter().flatten()
}

/// A letter, digit or punctuation key: what it is in a shortcut, and its position.
pub fn key_at(scan_code: u8, caps: &KeyCaps) -> Option<(Key, Key)> {
    let place = scan_codes().position(|known| known == scan_code)?;
    let (cap, position) = (caps.0[place], Key::Char(KeyCaps::US[place].into()));
    Some((if cap.is_ascii() { Key::Char(cap) } else { position }, position))
}

pub fn translate(key: Native) -> Option<Key> {
    let place_in = |first: Native, last: Native| (first as u8..=last as u8).position(|code| code == key as u8);
    let runs = [
        place_in(Native::Key0, Native::Key9).map(|digit| Key::Char(char::from(b'0' + digit as u8))),
        place_in(Native::A, Native::Z).map(|letter| Key::Char(char::from(b'a' + letter as u8))),
        place_in(Native::F1, Native::F15).map(|index| Key::F(index as u8 + 1)),
        place_in(Native::NumPad0, Native::NumPad9).map(|digit| Key::Pad(char::from(b'0' + digit as u8))),
    ];
    Some(match key {
        Native::Left => Key::Left,
        Native::Right => Key::Right,
        Native::Up => Key::Up,
        Native::Down => Key::Down,
        Native::Home => Key::Home,
        Native::End => Key::End,
        Native::PageUp => Key::PageUp,
        Native::PageDown => Key::PageDown,
        Native::Insert => Key::Insert,
        Native::Delete => Key::Delete,
        Native::Backspace => Key::Backspace,
        Native::Tab => Key::Tab,
        Native::Enter => Key::Enter,
        Native::Escape => Key::Escape,
        Native::Space => Key::Space,
        Native::Menu => Key::Menu,
        Native::Pause => Key::Pause,
        Native::LeftShift => Key::LeftShift,
        Native::RightShift => Key::RightShift,
        Native::LeftCtrl => Key::LeftCtrl,
        Native::RightCtrl => Key::RightCtrl,
        Native::LeftAlt => Key::LeftAlt,
        Native::RightAlt => Key::RightAlt,
        Native::Apostrophe => Key::Char('\''),
        Native::Backquote => Key::Char('`'),
        Native::Backslash => Key::Char('\\'),
        Native::Comma => Key::Char(','),
        Native::Equal => Key::Char('='),
        Native::LeftBracket => Key::Char('['),
        Native::RightBracket => Key::Char(']'),
        Native::Minus => Key::Char('-'),
        Native::Period => Key::Char('.'),
        Native::Semicolon => Key::Char(';'),
        Native::Slash => Key::Char('/'),
        Native::NumPadDot => Key::Pad('.'),
        Native::NumPadSlash => Key::Pad('/'),
        Native::NumPadAsterisk => Key::Pad('*'),
        Native::NumPadMinus => Key::Pad('-'),
        Native::NumPadPlus => Key::Pad('+'),
        Native::NumPadEnter => Key::Pad('\n'),
        _ => return runs.into_iter().flatten().next(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_each_run_of_keys_translate() {
        let ends = [Native::Key0, Native::Key9, Native::A, Native::Z, Native::F1, Native::F12, Native::NumPad9];
        assert_eq!(ends.map(|key| translate(key).unwrap().to_string()), ["0", "9", "A", "Z", "F1", "F12", "Pad9"]);
        assert_eq!(translate(Native::CapsLock), None);
    }
}
