//! What a player holds down during one tick, and a script of it.

use std::ops::RangeInclusive;
use std::str::FromStr;

use vscc_core::step::Facing;
use vscc_core::{Buttons, Direction};

bitflags::bitflags! {
    /// Left and right are the stage's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Pad: u16 {
        const A = Buttons::A.bits() as u16;
        const B = Buttons::B.bits() as u16;
        const C = Buttons::C.bits() as u16;
        const X = Buttons::X.bits() as u16;
        const Y = Buttons::Y.bits() as u16;
        const Z = Buttons::Z.bits() as u16;
        const S = Buttons::S.bits() as u16;
        const U = 128;
        const D = 256;
        const L = 512;
        const R = 1024;
    }
}

impl Pad {
    pub fn toward(direction: Direction, facing: Facing) -> Self {
        let mut pad = Self::empty();
        pad.set(Self::R, facing.orient(direction.x()) > 0);
        pad.set(Self::L, facing.orient(direction.x()) < 0);
        pad.set(Self::U, direction.y() > 0);
        pad.set(Self::D, direction.y() < 0);
        pad
    }

    pub fn pressing(buttons: Buttons) -> Self {
        Self::from_bits_truncate(buttons.bits().into())
    }

    /// Opposite keys cancel.
    pub fn direction(self, facing: Facing) -> Direction {
        let axis = |plus, minus| i32::from(self.contains(plus)) - i32::from(self.contains(minus));
        Direction::from_axes(facing.orient(axis(Self::R, Self::L)), axis(Self::U, Self::D))
    }

    pub fn buttons(self) -> Buttons {
        Buttons::from_bits_truncate(self.bits() as u8)
    }

    /// The same input for a fighter who faces the other way, if `facing` is left.
    pub fn oriented(self, facing: Facing) -> Self {
        Self::toward(self.direction(Facing::Right), facing) | Self::pressing(self.buttons())
    }
}

/// Keys held over ranges of ticks, written as `5-40:R,45:D+A`. Ranges may overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys(Vec<(RangeInclusive<u32>, Pad)>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in \"{entry}\", {cause}; write ticks from 1 and keys from U D L R A B C X Y Z S, as in 5-40:R,45:D+A")]
pub struct BadKeys {
    entry: String,
    cause: &'static str,
}

impl Keys {
    pub fn at(&self, tick: u32) -> Pad {
        self.0.iter().filter(|(ticks, _)| ticks.contains(&tick)).map(|(_, pad)| *pad).collect()
    }
}

impl FromStr for Keys {
    type Err = BadKeys;

    fn from_str(text: &str) -> Result<Self, BadKeys> {
        let entry = |entry: &str| {
            let bad = |cause| BadKeys { entry: entry.to_owned(), cause };
            let (ticks, keys) = entry.split_once(':').ok_or_else(|| bad("the colon is missing"))?;
            let (first, last) = ticks.split_once('-').unwrap_or((ticks, ticks));
            let tick = |number: &str| number.trim().parse::<u32>().map_err(|_| bad("a tick is not a whole number"));
            let ticks = tick(first)?..=tick(last)?;
            if ticks.is_empty() || *ticks.end() == 0 {
                return Err(bad("no tick is played"));
            }
            let key = |name: &str| Pad::from_name(&name.trim().to_uppercase()).ok_or_else(|| bad("a key is unknown"));
            Ok((ticks, keys.split('+').map(key).collect::<Result<Pad, _>>()?))
        };
        let entries = text.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty());
        entries.map(entry).collect::<Result<_, _>>().map(Self)
    }
}
