//! What the player does to start a move, and its numpad notation.

use std::fmt;
use std::str::FromStr;

/// A stick position, numbered as on a numeric keypad for a fighter who faces right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    DownBack = 1,
    Down,
    DownForward,
    Back,
    #[default]
    Neutral,
    Forward,
    UpBack,
    Up,
    UpForward,
}

impl Direction {
    pub const ALL: [Self; 9] = [
        Self::DownBack,
        Self::Down,
        Self::DownForward,
        Self::Back,
        Self::Neutral,
        Self::Forward,
        Self::UpBack,
        Self::Up,
        Self::UpForward,
    ];

    pub const fn digit(self) -> u8 {
        self as u8
    }

    pub fn from_digit(digit: u8) -> Option<Self> {
        Self::ALL.get(usize::from(digit.checked_sub(1)?)).copied()
    }

    /// Only the signs count.
    pub fn from_axes(forward: i32, up: i32) -> Self {
        Self::ALL[(4 + forward.signum() + 3 * up.signum()) as usize]
    }

    /// 1 forward, -1 back.
    pub const fn x(self) -> i32 {
        (self as i32 - 1) % 3 - 1
    }

    /// 1 up, -1 down.
    pub const fn y(self) -> i32 {
        (self as i32 - 1) / 3 - 1
    }

    /// Whether holding it counts as holding `wanted`. A diagonal counts as both of its directions.
    pub fn includes(self, wanted: Self) -> bool {
        let agrees = |held: i32, wanted: i32| wanted == 0 || held == wanted;
        self == wanted || (wanted != Self::Neutral && agrees(self.x(), wanted.x()) && agrees(self.y(), wanted.y()))
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u8 {
        const A = 1;
        const B = 2;
        const C = 4;
        const X = 8;
        const Y = 16;
        const Z = 32;
        /// Start.
        const S = 64;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// Held for a while before the rest.
    pub charge: Option<Direction>,
    /// In order. Empty, printed as `5`, asks for no direction.
    pub stick: Vec<Direction>,
    /// Pressed together.
    pub buttons: Buttons,
}

impl Input {
    pub const MAX_STICK: usize = 16;

    pub fn button(buttons: Buttons) -> Self {
        Self { buttons, ..Self::default() }
    }

    /// Whether the stick must move, and not just be held one way.
    pub fn is_motion(&self) -> bool {
        self.charge.is_some() || self.stick.len() > 1
    }

    /// Whether it asks for nothing, and so never starts its move.
    pub fn is_empty(&self) -> bool {
        self.charge.is_none() && self.stick.is_empty() && self.buttons.is_empty()
    }

    /// How far the stick travels, which makes `623` longer than `236`. A charge adds one.
    pub fn motion_length(&self) -> u32 {
        let (mut length, mut from) = (u32::from(self.charge.is_some()), Direction::Neutral);
        for &to in self.charge.iter().chain(&self.stick) {
            // A repeated direction goes through neutral.
            length += if to == from { 2 } else { to.x().abs_diff(from.x()) + to.y().abs_diff(from.y()) };
            from = to;
        }
        length
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.charge {
            Some(charge) => write!(f, "[{}]", charge.digit())?,
            None if self.stick.is_empty() => f.write_str("5")?,
            None => {}
        }
        self.stick.iter().try_for_each(|direction| write!(f, "{}", direction.digit()))?;
        f.write_str(&self.buttons.iter_names().map(|(name, _)| name).collect::<Vec<_>>().join("+"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{0}\" is not an input; write up to 16 keypad digits and then buttons from ABCXYZ or S, as in 5A, 236X or [4]6A+B"
)]
pub struct BadInput(String);

impl FromStr for Input {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let bad = || BadInput(text.to_owned());
        let direction = |symbol: u8| Direction::from_digit(symbol.wrapping_sub(b'0')).ok_or_else(bad);
        let symbols: Vec<u8> = text.bytes().filter(|symbol| !b" \t,+".contains(symbol)).collect();
        let (charge, rest) = match symbols.as_slice() {
            [b'[', held, b']', rest @ ..] => (Some(direction(*held)?), rest),
            [] => return Err(bad()),
            all => (None, all),
        };
        let (digits, letters) = rest.split_at(rest.iter().take_while(|symbol| symbol.is_ascii_digit()).count());
        let mut stick = digits.iter().map(|&digit| direction(digit)).collect::<Result<Vec<_>, _>>()?;
        if stick.len() > Self::MAX_STICK {
            return Err(bad());
        }
        if stick == [Direction::Neutral] && charge.is_none() {
            stick.clear();
        }
        let button = |letter: &u8| Buttons::from_name(&char::from(letter.to_ascii_uppercase()).to_string());
        let buttons = letters.iter().map(button).collect::<Option<Buttons>>().ok_or_else(bad)?;
        Ok(Self { charge, stick, buttons })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(text: &str) -> Input {
        text.parse().unwrap()
    }

    #[test]
    fn notation_reads_back_as_written() {
        for text in ["5A", "2B", "236X", "[4]6A", "5A+B", "66", "236236Y+Z"] {
            assert_eq!(input(text).to_string(), text);
        }
    }

    #[test]
    fn notation_may_be_typed_loosely() {
        assert_eq!(input(" 2, 3, 6 + ba"), input("236A+B"));
        assert_eq!(input("a"), input("5A"));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0A", "236P", "A2", "[4", "[x]6A", "é", "22222222222222222A"] {
            assert!(text.parse::<Input>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_dragon_punch_is_longer_than_a_quarter_circle() {
        let lengths = ["5A", "2A", "236A", "623A", "236236A"].map(|text| input(text).motion_length());
        assert!(lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
    }
}
