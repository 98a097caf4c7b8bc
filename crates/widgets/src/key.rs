//! Keys, and how they are written: `Ctrl+Z`, `F2`, `RShift+Left`.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// A letter (in lower case), digit or punctuation key. What it types arrives separately, as text.
    Char(char),
    /// A digit, operator or `'\n'` on the number pad.
    Pad(char),
    F(u8),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    Backspace,
    Tab,
    Enter,
    Escape,
    Space,
    Menu,
    Pause,
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
    LeftAlt,
    RightAlt,
}

/// The first name of a key is the one shown.
const NAMES: [(&str, Key); 28] = [
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PageUp", Key::PageUp),
    ("PgDn", Key::PageDown),
    ("PageDown", Key::PageDown),
    ("Ins", Key::Insert),
    ("Insert", Key::Insert),
    ("Del", Key::Delete),
    ("Delete", Key::Delete),
    ("Backspace", Key::Backspace),
    ("Tab", Key::Tab),
    ("Enter", Key::Enter),
    ("Esc", Key::Escape),
    ("Escape", Key::Escape),
    ("Space", Key::Space),
    ("Menu", Key::Menu),
    ("Pause", Key::Pause),
    ("LShift", Key::LeftShift),
    ("RShift", Key::RightShift),
    ("LCtrl", Key::LeftCtrl),
    ("RCtrl", Key::RightCtrl),
    ("LAlt", Key::LeftAlt),
    ("RAlt", Key::RightAlt),
];

impl Key {
    pub fn is_modifier(self) -> bool {
        use Key::*;
        matches!(self, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt)
    }

    /// The character that the key types without modifiers.
    pub fn text(self) -> Option<char> {
        match self {
            Self::Char(typed) | Self::Pad(typed) if !typed.is_control() => Some(typed),
            Self::Space => Some(' '),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(letter) => write!(f, "{}", letter.to_ascii_uppercase()),
            Self::Pad('\n') => f.write_str("PadEnter"),
            Self::Pad(symbol) => write!(f, "Pad{symbol}"),
            Self::F(number) => write!(f, "F{number}"),
            key => f.write_str(NAMES.iter().find(|(_, named)| *named == key).map_or("", |(name, _)| name)),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a key; write it like A, F2, PgUp, Pad5 or Ctrl+Z")]
pub struct NotAKey(String);

impl FromStr for Key {
    type Err = NotAKey;

    fn from_str(text: &str) -> Result<Self, NotAKey> {
        let lower = text.trim().to_lowercase();
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&lower)).map(|&(_, key)| key);
        let pad = |rest: &str| if rest == "enter" { Some('\n') } else { rest.parse().ok() };
        named
            .or_else(|| lower.parse().ok().map(Self::Char))
            .or_else(|| lower.strip_prefix("pad").and_then(pad).map(Self::Pad))
            .or_else(|| lower.strip_prefix('f')?.parse().ok().map(Self::F))
            .ok_or_else(|| NotAKey(text.to_owned()))
    }
}

/// What is printed on the user's letter, digit and punctuation keys, in the order of [`KeyCaps::US`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyCaps(pub [char; KeyCaps::US.len()]);

impl KeyCaps {
    /// The positions, row by row.
    pub const US: &[u8; 47] = br"1234567890-=qwertyuiop[]asdfghjkl;'`\zxcvbnm,./";

    /// The user's key at a position.
    pub fn at(&self, position: Key) -> Key {
        let place = Self::US.iter().position(|&us| position == Key::Char(us.into()));
        place.map_or(position, |place| Key::Char(self.0[place]))
    }
}

impl Default for KeyCaps {
    fn default() -> Self {
        Self(Self::US.map(char::from))
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        const LEFT_SHIFT = 1;
        const RIGHT_SHIFT = 2;
        const CTRL = 4;
        const ALT = 8;
    }
}

impl Modifiers {
    pub const NONE: Self = Self::empty();

    /// Either Shift key.
    pub fn shift(self) -> bool {
        self.intersects(Self::LEFT_SHIFT | Self::RIGHT_SHIFT)
    }

    pub fn ctrl(self) -> bool {
        self.contains(Self::CTRL)
    }

    pub fn alt(self) -> bool {
        self.contains(Self::ALT)
    }
}

/// A key with the modifiers held at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    pub key: Key,
    pub modifiers: Modifiers,
}

impl Chord {
    pub const fn new(key: Key, modifiers: Modifiers) -> Self {
        Self { key, modifiers }
    }

    pub const fn plain(key: Key) -> Self {
        Self::new(key, Modifiers::NONE)
    }

    pub const fn ctrl(key: Key) -> Self {
        Self::new(key, Modifiers::CTRL)
    }

    pub const fn alt(key: Key) -> Self {
        Self::new(key, Modifiers::ALT)
    }

    pub const fn shift(key: Key) -> Self {
        Self::new(key, Modifiers::LEFT_SHIFT)
    }

    /// Equal, but for which Shift is held and which Enter was pressed.
    pub fn matches(self, other: Self) -> bool {
        let essence = |chord: Self| {
            let Self { key, modifiers } = chord.with_main_enter();
            (key, modifiers.shift(), modifiers.ctrl(), modifiers.alt())
        };
        essence(self) == essence(other)
    }

    /// Whether this is `key` with no modifier.
    pub fn is(self, key: Key) -> bool {
        self.matches(Self::plain(key))
    }

    /// Whether a text event will follow.
    pub fn types_text(self) -> bool {
        self.key.text().is_some() && !self.modifiers.ctrl() && !self.modifiers.alt()
    }

    pub(crate) fn with_main_enter(self) -> Self {
        if self.key == Key::Pad('\n') { Self { key: Key::Enter, ..self } } else { self }
    }
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self::plain(key)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = self.modifiers;
        for (is_held, name) in [(held.ctrl(), "Ctrl+"), (held.alt(), "Alt+"), (held.shift(), "Shift+")] {
            if is_held {
                f.write_str(name)?;
            }
        }
        self.key.fmt(f)
    }
}

impl FromStr for Chord {
    type Err = NotAKey;

    fn from_str(text: &str) -> Result<Self, NotAKey> {
        let mut modifiers = Modifiers::NONE;
        let mut rest = text;
        while let Some((name, after)) = rest.split_once('+').filter(|(_, after)| !after.is_empty()) {
            modifiers |= match name.trim().to_lowercase().as_str() {
                "ctrl" => Modifiers::CTRL,
                "alt" => Modifiers::ALT,
                "shift" | "lshift" => Modifiers::LEFT_SHIFT,
                "rshift" => Modifiers::RIGHT_SHIFT,
                _ => return Err(NotAKey(text.to_owned())),
            };
            rest = after;
        }
        Ok(Self::new(rest.parse()?, modifiers))
    }
}
