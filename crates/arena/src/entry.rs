//! Entering a command on a pad, a direction a tick, as the CPU and the search for combos do.

use vscc_core::rules::BUFFER;
use vscc_core::runner::MoveSet;
use vscc_core::step::Facing;
use vscc_core::{Direction, Environment, Input};

use crate::{Fighter, Kit, Pad};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    /// The place among the kit's commands.
    pub command: u32,
    /// Directions entered so far, and then ticks waited for the move to start.
    step: u16,
    /// The fighter's when the entry began.
    attempt: u32,
}

impl Entry {
    pub fn new(command: u32, fighter: &Fighter) -> Self {
        Self { command, step: 0, attempt: fighter.source.attempt }
    }

    pub fn has_started_a_move(&self, fighter: &Fighter) -> bool {
        fighter.source.attempt != self.attempt && self.step > 0
    }

    /// Whether the directions that the fighter has just held would make it another move, as a step makes 236 into 623.
    pub fn is_mistaken(mut self, kit: &Kit, fighter: &Fighter, facing: Facing) -> bool {
        let (wanted, mut trial) = (&kit.commands[self.command as usize], fighter.clone());
        while usize::from(self.step) < wanted.input.stick.len().max(1)
            && let Some(pad) = self.pad(kit, &trial, facing)
        {
            trial.input.record(pad, fighter.freeze > 0);
        }
        kit.commands[..self.command as usize].iter().any(|rival| {
            rival.stances.contains(trial.stance())
                && trial.input.matches_input(&rival.input, facing, false)
                && rival.index != wanted.index
                && !kit.at(rival.index).branch_only
                && kit.at(rival.index).meter_cost <= fighter.meter
                && fighter.meets_conditions(kit, rival.index)
        })
    }

    /// What to hold on the next tick. None once a move has started, or the press has been forgotten.
    pub fn pad(&mut self, kit: &Kit, fighter: &Fighter, facing: Facing) -> Option<Pad> {
        let command = &kit.commands[self.command as usize];
        let (input, held) = (&command.input, fighter.input.held);
        let last = input.stick.len().saturating_sub(1) as u16;
        let mut ending = Pad::ending(input, facing);
        if input.stick.is_empty() && !fighter.is_airborne() && !command.stances.contains(Environment::STAND) {
            ending |= Pad::D;
        }
        if self.step > last {
            self.step += u16::from(!fighter.frozen);
            return (!self.has_started_a_move(fighter) && self.step <= last + BUFFER.0 + 1).then_some(ending);
        }
        let pad = if self.step == last { ending } else { Pad::toward(input.stick[usize::from(self.step)], facing) };
        let direction = pad.direction(facing);
        let repeats = direction == held.direction(facing) && direction != Direction::Neutral;
        // A key that is down must come up before it can be pressed again. A motion may begin where the stick is.
        let needs_press = input.buttons.is_empty() || self.step > 0;
        if (repeats && needs_press) || pad.buttons().intersects(held.buttons()) {
            return Some(Pad::empty());
        }
        (self.step, self.attempt) = (self.step + 1, fighter.source.attempt);
        Some(pad)
    }
}

impl Pad {
    /// The last direction of an input, with its buttons.
    pub(crate) fn ending(input: &Input, facing: Facing) -> Self {
        let direction = input.stick.last().or(input.charge.as_ref()).copied().unwrap_or_default();
        Self::toward(direction, facing) | Self::pressing(input.buttons)
    }
}

/// From a neutral stick, and with any charge ready.
pub(crate) fn ticks_to_enter(input: &Input) -> i32 {
    let repeats = input.stick.windows(2).filter(|pair| pair[0] == pair[1]).count();
    (input.stick.len() + repeats).max(1) as i32
}
