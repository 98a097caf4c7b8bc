//! X11's key codes, in our terms. minifb names only the keys that are Latin in the first layout, and gives no position.

use std::ops::RangeInclusive;

use vscc_widgets::{Key, KeyCaps};
use x11rb::protocol::xproto::{Keycode, Keysym};

use super::keys::{key_at, scan_codes};

/// A key's code is this much more than its scan code.
const CODE_OFFSET: Keycode = 8;
/// Where the first and the second layout begin among a key's symbols. The symbol with Shift comes next.
const LAYOUT_COLUMNS: [usize; 2] = [0, 2];
/// Modifiers, dead keys, arrows and the like.
const FUNCTIONS: RangeInclusive<Keysym> = 0xfe00..=0xffff;
const LINEFEED: Keysym = 0xff0a;

pub struct Layout {
    /// For each code, from 0.
    symbols: Vec<Vec<Keysym>>,
    pub caps: KeyCaps,
}

/// What one key means.
pub struct Meaning {
    /// The key for shortcuts, and its position.
    pub key: Option<(Key, Key)>,
    /// The key in the first layout, which is how minifb reports it if it does at all.
    pub in_first_layout: Option<Key>,
    pub types_text: bool,
}

impl Layout {
    /// The caps are those of the first Latin layout, or of a US keyboard if there is none.
    pub fn new(symbols: Vec<Vec<Keysym>>) -> Self {
        let mut layout = Self { symbols, caps: KeyCaps::default() };
        let is_latin = |&column: &usize| codes().any(|code| latin(layout.symbol(code, column)) == Some('a'));
        let Some(column) = LAYOUT_COLUMNS.into_iter().find(is_latin) else { return layout };
        for (place, code) in codes().enumerate() {
            let [plain, shifted] = [column, column + 1].map(|column| latin(layout.symbol(code, column)));
            // A French keyboard has its digits under Shift, and its only minus sign on one of those keys.
            let digit = shifted.filter(|shifted| shifted.is_ascii_digit() && plain != Some('-'));
            layout.caps.0[place] = digit.or(plain).unwrap_or(layout.caps.0[place]);
        }
        layout
    }

    pub fn meaning(&self, code: Keycode) -> Meaning {
        let symbol = self.symbol(code, 0);
        let function = number_pad(self.symbol(code, 1)).or(number_pad(symbol)).or(function(symbol));
        let in_first_layout = function.or(latin(symbol).map(Key::Char));
        let character = key_at(code.wrapping_sub(CODE_OFFSET), &self.caps).filter(|_| function.is_none());
        let key = character.or(in_first_layout.map(|key| (key, key)));
        let types_text = !FUNCTIONS.contains(&symbol) || symbol == LINEFEED || matches!(function, Some(Key::Pad(_)));
        Meaning { key, in_first_layout, types_text }
    }

    fn symbol(&self, code: Keycode, column: usize) -> Keysym {
        self.symbols.get(usize::from(code)).and_then(|symbols| symbols.get(column)).copied().unwrap_or(0)
    }
}

fn codes() -> impl Iterator<Item = Keycode> {
    scan_codes().map(|code| code + CODE_OFFSET)
}

/// The symbols of Latin-1 are their own character codes.
fn latin(symbol: Keysym) -> Option<char> {
    u8::try_from(symbol).ok().map(|code| char::from(code).to_ascii_lowercase()).filter(|typed| !typed.is_control())
}

fn number_pad(symbol: Keysym) -> Option<Key> {
    match symbol {
        0xff8d => Some(Key::Pad('\n')),
        0xffaa..=0xffb9 => latin(symbol - 0xff80).map(Key::Pad),
        _ => None,
    }
}

fn function(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        0x20 => Key::Space,
        0xff08 => Key::Backspace,
        0xff09 => Key::Tab,
        0xff0d => Key::Enter,
        0xff13 => Key::Pause,
        0xff1b => Key::Escape,
        0xff50 => Key::Home,
        0xff51 => Key::Left,
        0xff52 => Key::Up,
        0xff53 => Key::Right,
        0xff54 => Key::Down,
        0xff55 => Key::PageUp,
        0xff56 => Key::PageDown,
        0xff57 => Key::End,
        0xff63 => Key::Insert,
        0xff67 => Key::Menu,
        0xffbe..=0xffcc => Key::F((symbol - 0xffbe) as u8 + 1),
        0xffe1 => Key::LeftShift,
        0xffe2 => Key::RightShift,
        0xffe3 => Key::LeftCtrl,
        0xffe4 => Key::RightCtrl,
        0xffe9 => Key::LeftAlt,
        0xffea => Key::RightAlt,
        0xffff => Key::Delete,
        _ => return None,
    })
}
