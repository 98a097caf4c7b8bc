//! What Windows' key and wheel messages mean. Nothing here calls Windows, so it is tested on every system.

use vscc_widgets::{Key, KeyCaps};

use super::keys::{key_at, scan_codes};
use super::native::RawInput;

/// What one notch of a mouse's wheel reports. A trackpad reports many small fractions of it.
const WHEEL_NOTCH: i32 = 120;
/// The virtual key of a stroke that an input method has taken, as while Japanese is being composed.
const TAKEN_BY_INPUT_METHOD: u8 = 0xe5;
const RIGHT_SHIFT_SCAN_CODE: u8 = 0x36;
/// The keys of the number pad, from this scan code on.
const NUMBER_PAD: (u8, &str) = (0x47, "789-456+1230.");

/// A key going down or up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stroke {
    /// What the layout calls the key.
    pub virtual_key: u8,
    /// Where the key is.
    pub scan_code: u8,
    /// Tells the arrows from the number pad, and the right Ctrl and Alt from the left.
    pub is_extended: bool,
    pub down: bool,
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
}

impl Stroke {
    pub fn input(self, caps: &KeyCaps) -> Vec<RawInput> {
        let Self { down, shift, ctrl, alt, .. } = self;
        let alone = |key| RawInput::Key { key, position: key, down };
        let character = || key_at(self.scan_code, caps).filter(|_| !self.is_extended);
        match (self.function(), character()) {
            _ if self.virtual_key == TAKEN_BY_INPUT_METHOD => Vec::new(),
            // With both Shift keys held, Windows reports only the release of the last.
            (Some(Key::LeftShift | Key::RightShift), _) if !down => vec![alone(Key::LeftShift), alone(Key::RightShift)],
            (Some(key), _) if key.is_modifier() => vec![alone(key)],
            (Some(key), _) => vec![RawInput::Held { shift, ctrl, alt }, alone(key)],
            (None, character) => {
                // Windows reports AltGr as Ctrl with Alt. It types a third character, and makes no shortcut.
                let held = RawInput::Held { shift, ctrl: ctrl && !alt, alt: alt && !ctrl };
                [held]
                    .into_iter()
                    .chain(character.map(|(key, position)| RawInput::Key { key, position, down }))
                    .collect()
            }
        }
    }

    /// Any key that is the same in every layout.
    fn function(self) -> Option<Key> {
        let side = |left, right| if self.is_extended { right } else { left };
        let on_pad = self.scan_code.checked_sub(NUMBER_PAD.0).and_then(|place| NUMBER_PAD.1.chars().nth(place.into()));
        if let Some(symbol) = on_pad.filter(|_| !self.is_extended) {
            return Some(Key::Pad(symbol));
        }
        Some(match self.virtual_key {
            0x08 => Key::Backspace,
            0x09 => Key::Tab,
            0x0d => side(Key::Enter, Key::Pad('\n')),
            0x10 if self.scan_code == RIGHT_SHIFT_SCAN_CODE => Key::RightShift,
            0x10 => Key::LeftShift,
            0x11 => side(Key::LeftCtrl, Key::RightCtrl),
            0x12 => side(Key::LeftAlt, Key::RightAlt),
            0x13 => Key::Pause,
            0x1b => Key::Escape,
            0x20 => Key::Space,
            0x21 => Key::PageUp,
            0x22 => Key::PageDown,
            0x23 => Key::End,
            0x24 => Key::Home,
            0x25 => Key::Left,
            0x26 => Key::Up,
            0x27 => Key::Right,
            0x28 => Key::Down,
            0x2d => Key::Insert,
            0x2e => Key::Delete,
            0x5d => Key::Menu,
            0x6a => Key::Pad('*'),
            0x6f => Key::Pad('/'),
            key @ 0x70..=0x7e => Key::F(key - 0x70 + 1),
            _ => return None,
        })
    }
}

/// `key_at_code` gives the virtual key at a scan code, and the character that it types alone. Even in a Russian or
/// Greek layout, the virtual key of a letter is a Latin capital.
pub fn caps(key_at_code: impl Fn(u8) -> (u8, Option<char>)) -> KeyCaps {
    let mut caps = KeyCaps::default();
    for (cap, code) in caps.0.iter_mut().zip(scan_codes()) {
        *cap = match key_at_code(code) {
            // A French keyboard has its only minus sign on the key of a digit.
            (key, typed) if key.is_ascii_digit() && typed == Some('-') => '-',
            (key, _) if key.is_ascii_digit() || key.is_ascii_uppercase() => key.to_ascii_lowercase().into(),
            (_, typed) => typed.filter(|&typed| !typed.is_control() && u8::try_from(typed).is_ok()).unwrap_or(*cap),
        };
    }
    caps
}

/// Adds up a wheel's movement.
#[derive(Default)]
pub struct Wheel(i32);

impl Wheel {
    /// Gives the whole notches that it has now turned.
    pub fn turn(&mut self, amount: i32) -> i32 {
        let total = if self.0.signum() == amount.signum() { self.0 + amount } else { amount };
        self.0 = total % WHEEL_NOTCH;
        total / WHEEL_NOTCH
    }
}

/// Text comes one UTF-16 unit a message, and some characters take two.
#[derive(Default)]
pub struct Utf16(Option<u16>);

impl Utf16 {
    pub fn push(&mut self, unit: u16) -> Option<char> {
        let typed = char::decode_utf16(self.0.take().into_iter().chain([unit])).last()?.ok();
        self.0 = typed.is_none().then_some(unit);
        typed
    }
}

#[cfg(test)]
mod tests {
    use vscc_widgets::{Chord, Event};

    use super::*;
    use crate::window::translate::tests::translated;

    fn down(virtual_key: u8, scan_code: u8) -> Stroke {
        Stroke { virtual_key, scan_code, down: true, ..Stroke::default() }
    }

    /// A US layout but for some keys.
    fn layout(changes: &[(u8, u8, char)]) -> KeyCaps {
        caps(|code| changes.iter().find(|key| key.0 == code).map_or((0, None), |&(_, key, typed)| (key, Some(typed))))
    }

    fn events(stroke: Stroke, caps: &KeyCaps, typed: char) -> Vec<Event> {
        translated(&[stroke.input(caps), vec![RawInput::Char(typed)]].concat())
    }

    #[test]
    fn a_shortcut_follows_the_letter_and_a_fight_key_the_position() {
        let (german, russian) = (layout(&[(0x15, b'Z', 'Z')]), layout(&[(0x2c, b'Z', 'я'), (0x1a, 0xdb, 'х')]));
        for (caps, code, position) in [(german, 0x15, 'y'), (russian, 0x2c, 'z')] {
            let undo =
                Event::KeyDown { chord: Chord::ctrl(Key::Char('z')), position: Key::Char(position), repeat: false };
            assert_eq!(events(Stroke { ctrl: true, ..down(b'Z', code) }, &caps, '\x1a'), [undo]);
        }
        assert_eq!(russian, KeyCaps::default());
        let french = layout(&[(0x02, b'1', '&'), (0x07, b'6', '-'), (0x10, b'A', 'A')]);
        assert_eq!(['1', '6', 'q'].map(|position| french.at(Key::Char(position))), ['1', '-', 'a'].map(Key::Char));
    }

    #[test]
    fn alt_makes_a_shortcut_and_alt_gr_types() {
        let (q, caps) = (Stroke { alt: true, ..down(b'Q', 0x10) }, KeyCaps::default());
        assert_eq!(events(q, &caps, 'q'), [Event::key_down(Chord::alt(Key::Char('q')))]);
        assert_eq!(events(Stroke { ctrl: true, ..q }, &caps, '@'), [Event::key_down(Key::Char('q')), Event::Text('@')]);
        let beside_left_shift = Stroke { ctrl: true, alt: true, ..down(0xe2, 0x56) };
        assert_eq!(events(beside_left_shift, &caps, '|'), [Event::Text('|')]);
    }

    #[test]
    fn the_number_pad_is_told_from_the_arrows_whatever_num_lock_says() {
        let key = |stroke| events(stroke, &KeyCaps::default(), '\0');
        assert_eq!(key(Stroke { is_extended: true, ..down(0x25, 0x4b) }), [Event::key_down(Key::Left)]);
        assert_eq!([0x25, 0x64].map(|name| key(down(name, 0x4b))), [[Event::key_down(Key::Pad('4'))]; 2]);
        assert_eq!(key(Stroke { is_extended: true, ..down(0x6f, 0x35) }), [Event::key_down(Key::Pad('/'))]);
        assert_eq!(key(down(TAKEN_BY_INPUT_METHOD, 0x10)), []);
    }

    #[test]
    fn a_trackpad_turns_no_faster_than_a_wheel() {
        let mut wheel = Wheel::default();
        assert_eq!((0..61).map(|_| wheel.turn(4)).sum::<i32>(), 2);
        assert_eq!([-120, -240, 120].map(|amount| wheel.turn(amount)), [-1, -2, 1]);
    }

    #[test]
    fn a_character_of_two_units_arrives_whole() {
        let mut text = Utf16::default();
        let units = "a𠮷".encode_utf16().chain([0xd800]).chain("拳".encode_utf16());
        assert_eq!(units.filter_map(|unit| text.push(unit)).collect::<String>(), "a𠮷拳");
    }
}
