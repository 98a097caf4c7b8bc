//! A player's recent input, and whether it spells a move.

use vscc_core::rules::{BUFFER, CHARGE, MOTION_STEP};
use vscc_core::step::Facing;
use vscc_core::{Buttons, Direction, Input};

use crate::Pad;

/// Enough for the longest motion with a neutral after each direction.
const KEPT: usize = 2 * Input::MAX_STICK;
const STEP: u32 = MOTION_STEP.0 as u32;

/// The stick in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    direction: Direction,
    since: u32,
    until: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct History {
    pub held: Pad,
    /// Stands still during a freeze, which is what keeps input through one.
    clock: u32,
    /// A ring of the stick's positions as if facing right, each with the time at which it was reached.
    sticks: [(Direction, u32); KEPT],
    changes: usize,
    pressed_at: [u32; 6],
    /// Pressed within the buffer.
    recent: Buttons,
    /// Those of `recent` that have not started a move.
    unspent: Buttons,
    stick_is_unspent: bool,
}

impl History {
    pub fn record(&mut self, pad: Pad, frozen: bool) {
        self.clock += u32::from(!frozen);
        if pad != self.held {
            let direction = pad.direction(Facing::Right);
            if direction != self.sticks[self.changes % KEPT].0 {
                self.changes += 1;
                self.sticks[self.changes % KEPT] = (direction, self.clock);
                self.stick_is_unspent = true;
            }
            let pressed = (pad - self.held).buttons();
            for button in pressed {
                self.pressed_at[button.bits().trailing_zeros() as usize] = self.clock;
            }
            self.recent |= pressed;
            self.unspent |= pressed;
            self.held = pad;
        }
        if !self.recent.is_empty() {
            let live = |button: &Buttons| self.is_buffered(self.pressed_at[button.bits().trailing_zeros() as usize]);
            self.recent = self.recent.iter().filter(live).collect();
            self.unspent &= self.recent;
        }
        self.stick_is_unspent &= self.is_buffered(self.sticks[self.changes % KEPT].1);
    }

    fn is_buffered(&self, time: u32) -> bool {
        self.clock - time <= u32::from(BUFFER.0)
    }

    /// Whether anything has been entered that has not started a move.
    pub fn has_news(&self) -> bool {
        self.stick_is_unspent || !self.unspent.is_empty()
    }

    pub fn spend(&mut self) {
        (self.unspent, self.stick_is_unspent) = (Buttons::empty(), false);
    }

    /// With `again`, a press that has started a move counts too.
    pub fn spells(&self, input: &Input, facing: Facing, again: bool) -> bool {
        let pressed = match input.buttons.is_empty() {
            true => self.stick_is_unspent,
            false => self.recent.contains(input.buttons) && (again || self.unspent.intersects(input.buttons)),
        };
        pressed
            && match input.stick[..] {
                _ if input.is_motion() => self.traces(input, facing),
                [Direction::Down] => self.held.direction(facing).y() < 0,
                [wanted] => self.held.direction(facing) == wanted,
                _ => true,
            }
    }

    /// Whether the input is still held down, for a loop that waits on that.
    pub fn holds(&self, input: &Input, facing: Facing) -> bool {
        match input.stick.last() {
            Some(&last) if input.buttons.is_empty() => includes(self.held.direction(facing), last),
            _ => self.held.buttons().intersects(input.buttons),
        }
    }

    pub fn is_charged(&self, charge: Direction, facing: Facing) -> bool {
        charged(self.stretches(facing), charge, self.clock)
    }

    /// Whether down has just been tapped twice.
    pub fn taps_down(&self) -> bool {
        let mut stretches = self.stretches(Facing::Right).map(|stretch| (stretch.direction, stretch.since));
        matches!(
            [stretches.next(), stretches.next(), stretches.next()],
            [Some((Direction::Down, now)), Some((Direction::Neutral, _)), Some((Direction::Down, first))]
                if now == self.clock && now - first <= 2 * STEP
        )
    }

    /// Newest first.
    fn stretches(&self, facing: Facing) -> impl Iterator<Item = Stretch> {
        let numbers = (self.changes.saturating_sub(KEPT - 1)..=self.changes).rev();
        numbers.scan(self.clock, move |next, number| {
            let (stick, since) = self.sticks[number % KEPT];
            let direction = Direction::from_axes(facing.orient(stick.x()), stick.y());
            Some(Stretch { direction, since, until: std::mem::replace(next, since) })
        })
    }

    /// Reads the motion backward from now. Stray directions are forgiven, unless there is no button to show intent.
    fn traces(&self, input: &Input, facing: Facing) -> bool {
        let strict = input.buttons.is_empty();
        let mut stretches = self.stretches(facing);
        let (mut time, mut overshot) = (self.clock, false);
        for (place, &wanted) in input.stick.iter().enumerate().rev() {
            let is_last = place + 1 == input.stick.len();
            let found = loop {
                match stretches.next().filter(|stretch| time - stretch.until <= STEP) {
                    Some(stretch) if stretch.direction == wanted => break stretch,
                    Some(stretch) if !strict || (stretch.direction == Direction::Neutral && !is_last) => {
                        overshot |= is_last && stretch.direction != Direction::Neutral;
                    }
                    _ => return false,
                }
            };
            // A motion may start from a crouch or a walk, but walking into 236 is not 623.
            let may_linger = place == 0 && input.charge.is_none() && !strict;
            if time - found.since > STEP && (!may_linger || (overshot && wanted == Direction::Forward)) {
                return false;
            }
            time = found.since;
        }
        input.charge.is_none_or(|charge| charged(stretches, charge, time))
    }
}

fn charged(stretches: impl Iterator<Item = Stretch>, charge: Direction, time: u32) -> bool {
    let since_release = |stretch: &Stretch| !includes(stretch.direction, charge) && time - stretch.since <= STEP;
    let held = stretches.skip_while(since_release).take_while(|stretch| includes(stretch.direction, charge));
    held.map(|stretch| stretch.until - stretch.since).sum::<u32>() >= u32::from(CHARGE.0)
}

/// A diagonal includes both of its directions.
fn includes(held: Direction, wanted: Direction) -> bool {
    let agrees = |held: i32, wanted: i32| wanted == 0 || held == wanted;
    held == wanted || (wanted != Direction::Neutral && agrees(held.x(), wanted.x()) && agrees(held.y(), wanted.y()))
}
