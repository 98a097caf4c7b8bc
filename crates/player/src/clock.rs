//! Turns passing milliseconds into ticks.

use vscc_core::Ticks;

/// After a stall the fight goes on from where it was, and does not rush to catch up.
const MOST_AT_ONCE: u32 = 5;
const MILLIS: u32 = 1000;

#[derive(Default)]
pub struct Clock {
    /// In thousandths of a tick.
    owed: u32,
}

/// Ticks to a second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pace(u32);

impl Pace {
    pub const FULL: Self = Self(Ticks::PER_SECOND);
    pub const SLOW: Self = Self(Ticks::PER_SECOND / 4);

    /// Whether one of its ticks falls on this tick of a clock at full pace.
    pub fn steps_on(self, tick: u32) -> bool {
        tick.is_multiple_of(Self::FULL.0 / self.0)
    }
}

impl Clock {
    pub fn ticks_in(&mut self, millis: u32, pace: Pace) -> u32 {
        let owed = self.owed.saturating_add(millis.saturating_mul(pace.0));
        self.owed = owed % MILLIS;
        (owed / MILLIS).min(MOST_AT_ONCE)
    }

    /// Milliseconds to the next tick.
    pub fn wake_in(&self, pace: Pace) -> u32 {
        (MILLIS - self.owed).div_ceil(pace.0)
    }
}
