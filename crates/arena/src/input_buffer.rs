//! A player's recent input, and whether it matches the input of a move.

use vscc_core::rules::{CHARGE, MOTION_STEP};
use vscc_core::step::Facing;
use vscc_core::{Buttons, Direction, Input, Ticks};

use crate::Pad;

/// Enough for the longest motion with a neutral after each direction.
const KEPT: usize = 2 * Input::MAX_STICK;
const STEP: u32 = MOTION_STEP.0 as u32;

/// A length of time for which the stick stayed in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span {
    direction: Direction,
    since: u32,
    until: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct InputBuffer {
    pub held: Pad,
    /// Counts ticks, except during a freeze, so that input entered during one is still fresh after it.
    clock: u32,
    /// A ring of the stick's positions as if facing right, each with the time at which it was reached.
    sticks: [(Direction, u32); KEPT],
    changes: u32,
    /// When each button was last pressed.
    pressed_at: [Option<u32>; 7],
    /// The buttons that were pressed within the last `buffer` ticks.
    recent: Buttons,
    /// Those of `recent` that have not started a move.
    unused: Buttons,
    stick_is_unused: bool,
    buffer: Ticks,
    /// A bit for this tick and for the last, set if it was frozen.
    freezes: u8,
}

impl InputBuffer {
    pub fn new(buffer: Ticks) -> Self {
        Self { buffer, ..Self::default() }
    }

    pub fn record(&mut self, pad: Pad, frozen: bool) {
        self.freezes = (self.freezes << 1 | u8::from(frozen)) & 0b11;
        self.clock += u32::from(!frozen);
        if pad != self.held {
            let direction = pad.direction(Facing::Right);
            if direction != self.sticks[self.changes as usize % KEPT].0 {
                self.changes += 1;
                self.sticks[self.changes as usize % KEPT] = (direction, self.clock);
                self.stick_is_unused = true;
            }
            let pressed = (pad - self.held).buttons();
            for button in pressed {
                self.pressed_at[button.bits().trailing_zeros() as usize] = Some(self.clock);
            }
            self.recent |= pressed;
            self.unused |= pressed;
            self.held = pad;
        }
        if !self.recent.is_empty() {
            let pressed_at = |button: &Buttons| self.pressed_at[button.bits().trailing_zeros() as usize];
            let live = |button: &Buttons| pressed_at(button).is_some_and(|time| self.is_buffered(time));
            self.recent = self.recent.iter().filter(live).collect();
            self.unused &= self.recent;
        }
        self.stick_is_unused &= self.is_buffered(self.sticks[self.changes as usize % KEPT].1);
    }

    /// Even with no buffer, what is entered in a freeze lasts until the tick after it.
    fn is_buffered(&self, time: u32) -> bool {
        self.clock - time <= u32::from(self.buffer.0.max((self.freezes == 0b10).into()))
    }

    /// Whether anything has been entered that has not started a move.
    pub fn has_unused(&self) -> bool {
        self.stick_is_unused || !self.unused.is_empty()
    }

    pub fn mark_used(&mut self) {
        (self.unused, self.stick_is_unused) = (Buttons::empty(), false);
    }

    /// Whether `input` has just been entered. With `again`, a press that has already started a move counts too.
    pub fn matches_input(&self, input: &Input, facing: Facing, again: bool) -> bool {
        let pressed = match input.buttons.is_empty() {
            true => self.stick_is_unused,
            false => self.recent.contains(input.buttons) && (again || self.unused.intersects(input.buttons)),
        };
        pressed
            && match input.stick[..] {
                _ if input.is_motion() => self.matches_motion(input, facing),
                [Direction::Down] => self.held.direction(facing).y() < 0,
                [wanted] => self.held.direction(facing) == wanted,
                _ => true,
            }
    }

    /// Whether the input is still held down, for a loop that waits on that.
    pub fn holds(&self, input: &Input, facing: Facing) -> bool {
        match input.stick.last() {
            Some(&last) if input.buttons.is_empty() => self.held.direction(facing).includes(last),
            _ => self.held.buttons().intersects(input.buttons),
        }
    }

    pub fn is_charged(&self, charge: Direction, facing: Facing) -> bool {
        charged(self.spans(facing), charge, self.clock)
    }

    /// Whether the stick was pushed up on this very tick.
    pub fn taps_up(&self) -> bool {
        let mut spans = self.spans(Facing::Right);
        spans.next().is_some_and(|now| now.since == self.clock && now.direction.y() > 0)
            && spans.next().is_none_or(|before| before.direction.y() <= 0)
    }

    /// Whether a button was pressed on this very tick.
    pub fn taps_a_button(&self) -> bool {
        self.pressed_at.contains(&Some(self.clock))
    }

    /// Whether down has just been tapped twice.
    pub fn taps_down(&self) -> bool {
        let mut spans = self.spans(Facing::Right).map(|span| (span.direction, span.since));
        matches!(
            [spans.next(), spans.next(), spans.next()],
            [Some((Direction::Down, now)), Some((Direction::Neutral, _)), Some((Direction::Down, first))]
                if now == self.clock && now - first <= 2 * STEP
        )
    }

    /// Newest first.
    fn spans(&self, facing: Facing) -> impl Iterator<Item = Span> {
        let numbers = (self.changes.saturating_sub(KEPT as u32 - 1)..=self.changes).rev();
        numbers.scan(self.clock, move |next, number| {
            let (stick, since) = self.sticks[number as usize % KEPT];
            let direction = Direction::from_axes(facing.orient(stick.x()), stick.y());
            Some(Span { direction, since, until: std::mem::replace(next, since) })
        })
    }

    /// Reads the motion backward from now. Stray directions are forgiven, unless there is no button to show intent.
    fn matches_motion(&self, input: &Input, facing: Facing) -> bool {
        let strict = input.buttons.is_empty();
        let mut spans = self.spans(facing);
        let (mut time, mut overshot) = (self.clock, false);
        for (place, &wanted) in input.stick.iter().enumerate().rev() {
            let is_last = place + 1 == input.stick.len();
            let found = loop {
                match spans.next().filter(|span| time - span.until <= STEP) {
                    Some(span) if span.direction == wanted => break span,
                    Some(span) if !strict || (span.direction == Direction::Neutral && !is_last) => {
                        overshot |= is_last && span.direction != Direction::Neutral;
                    }
                    _ => return false,
                }
            };
            // The first direction may have been held for long, as in a crouch or a walk. But someone who walks forward and
            // then enters 236 has passed through 6, 2 and 3 without meaning 623.
            let may_linger = place == 0 && input.charge.is_none() && !strict;
            if time - found.since > STEP && (!may_linger || (overshot && wanted == Direction::Forward)) {
                return false;
            }
            time = found.since;
        }
        input.charge.is_none_or(|charge| charged(spans, charge, time))
    }
}

fn charged(spans: impl Iterator<Item = Span>, charge: Direction, time: u32) -> bool {
    let since_release = |span: &Span| !span.direction.includes(charge) && time - span.since <= STEP;
    let held = spans.skip_while(since_release).take_while(|span| span.direction.includes(charge));
    held.map(|span| span.until - span.since).sum::<u32>() >= u32::from(CHARGE.0)
}
