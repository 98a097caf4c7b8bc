//! A command as the engine matches it, against the keys of each recent tick.

use vscc_core::{Buttons, Direction};

/// What is down on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub stick: Direction,
    pub buttons: Buttons,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Button(Buttons),
    Exactly(Direction),
    /// Or one of the diagonals beside it.
    Toward(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Pressed,
    Held,
    /// After it was down for at least this many ticks.
    Released(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Steps {
    /// Each is of keys that move together.
    pub list: Vec<Vec<(Key, Motion)>>,
    /// The ticks allowed for all of them, and those for which the command then stays true.
    pub time: usize,
    pub buffer: usize,
}

impl Key {
    fn is_down(self, keys: &Keys) -> bool {
        match self {
            Self::Button(button) => keys.buttons.contains(button),
            Self::Exactly(direction) => keys.stick == direction,
            Self::Toward(direction) => keys.stick.includes(direction),
        }
    }

    /// On the last tick of `history`.
    fn does(self, motion: Motion, history: &[Keys]) -> bool {
        let mut down = history.iter().rev().map(|keys| self.is_down(keys));
        match (motion, down.next().unwrap_or(false)) {
            (Motion::Held, now) => now,
            (Motion::Pressed, now) => now && down.next() != Some(true),
            (Motion::Released(ticks), now) => !now && down.take_while(|was| *was).count() >= ticks.max(1),
        }
    }
}

impl Steps {
    /// Whether it is true on the last tick of `history`.
    pub fn are_entered(&self, history: &[Keys]) -> bool {
        let Some(last) = self.list.last() else { return false };
        let happens = |step: &[(Key, Motion)], end: usize| step.iter().all(|(key, it)| key.does(*it, &history[..end]));
        let ends_at = |end: usize| {
            let from = end.saturating_sub(self.time);
            let before = |at: usize, pair: &[Vec<(Key, Motion)>]| {
                let (step, is_repeated) = (&pair[0], pair[0] == pair[1]);
                let found = (from..=at).rev().skip(is_repeated.into()).find(|&at| happens(step, at))?;
                // Only the centre may come between two taps of one direction.
                let between = history.get(found..at.saturating_sub(1)).unwrap_or_default();
                let strays = |keys: &Keys| keys.stick != Direction::Neutral && keys.stick != history[at - 1].stick;
                (!is_repeated || !between.iter().any(strays)).then_some(found)
            };
            happens(last, end) && self.list.windows(2).rev().try_fold(end, before).is_some()
        };
        (1..=history.len()).rev().take(self.buffer.max(1)).any(ends_at)
    }
}
