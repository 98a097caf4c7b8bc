//! What a fighter does with the player's input.

use vscc_core::priority::Command;
use vscc_core::runner::MoveSet;
use vscc_core::step::{Facing, Playhead};
use vscc_core::{Environment, Role, Speed, cancel};

use crate::fighter::{State, Stun};
use crate::{Fighter, Kit};

impl Fighter {
    /// The stance in which a move would start. On the ground, holding down is enough to count as crouching.
    pub(crate) fn stance(&self) -> Environment {
        match self.input.held.direction(Facing::Right).y() {
            _ if self.is_airborne() => Environment::AIR,
            ..0 => Environment::CROUCH,
            _ => Environment::STAND,
        }
    }

    pub(crate) fn face(&mut self, x: i32) {
        if x != self.body.position.x {
            self.body.facing = if x > self.body.position.x { Facing::Right } else { Facing::Left };
        }
    }

    /// Whether its move has made contact and is on a frame marked `cancel`.
    pub(crate) fn may_cancel(&self, kit: &Kit) -> bool {
        matches!(self.state, State::Acting(sequence) if sequence.contact) && self.frame(kit).cancel
    }

    /// Starts the move that the player has entered, if one may start now. Returns whether one did.
    pub(crate) fn start_entered_move(&mut self, kit: &Kit, may_cancel: bool) -> bool {
        let Some((place, meter)) = self.input.has_unused().then(|| self.entered_command(kit, may_cancel)).flatten()
        else {
            return false;
        };
        let (command, stance) = (&kit.commands[place as usize], self.stance());
        // A motion that ends downward, such as 623, does not make a standing move into a crouching one.
        let own = kit.at(command.index).environments & Environment::GROUND;
        let began =
            if command.input.is_motion() && !self.is_airborne() && !own.contains(stance) { own } else { stance };
        self.meter = meter;
        self.start(kit, command.index, Some(place), began);
        true
    }

    /// The place of the first command that has been entered and may start now, and the meter to pay for it from.
    fn entered_command(&self, kit: &Kit, may_cancel: bool) -> Option<(u32, u16)> {
        let find = |meter: u16, again: bool, is_allowed: &dyn Fn(u32, &Command) -> bool| {
            let stance = self.stance();
            let found = (0..).zip(&kit.commands).find(|&(place, command)| {
                command.stances.contains(stance)
                    && self.input.matches_input(&command.input, self.body.facing, again)
                    && kit.at(command.index).meter_cost <= meter
                    && is_allowed(place, command)
            });
            found.map(|(place, _)| (place, meter))
        };
        let leader = self.source.leader;
        match self.state {
            State::Free => find(self.meter, false, &|_, _| true),
            State::JumpSquat { .. } => find(self.meter, false, &|_, command| cancel::interrupts_jump(&command.input)),
            State::Acting(_) if may_cancel => find(self.meter, false, &|_, command| {
                cancel::on_contact(kit.at(leader).rank, kit.at(command.index).rank)
            }),
            State::Acting(sequence) if !sequence.contact => {
                let begun_at = sequence.command?;
                let begun = &kit.commands[begun_at as usize].input;
                let replaces = |place, command: &Command| {
                    place < begun_at && command.index != leader && cancel::completes(&command.input, begun)
                };
                (sequence.age <= cancel::time_to_complete(begun).0)
                    .then(|| find(sequence.meter_before, true, &replaces))?
            }
            _ => None,
        }
    }

    /// Walks, crouches, jumps or blocks.
    pub(crate) fn steer(&mut self, kit: &Kit, threatened: bool) {
        let stick = self.input.held.direction(self.body.facing);
        let side = self.body.facing.orient(stick.x());
        let block = if stick.y() < 0 { Role::CrouchBlock } else { Role::Block };
        match self.state {
            State::JumpSquat { left, side: before } => {
                let side = if side == 0 { before } else { side };
                self.state = left.checked_sub(1).map_or(State::Free, |left| State::JumpSquat { left, side });
                if left == 0 {
                    self.body.velocity = kit.gait.jump;
                    self.body.velocity.x.0 *= side;
                }
            }
            State::Stunned(Stun { blocking: true, .. }) => self.show(kit, block),
            State::Free if self.is_airborne() => self.show_in_air(kit),
            State::Free if stick.y() > 0 => {
                self.body.velocity.x = Speed(0);
                self.enter_state(kit, State::JumpSquat { left: kit.gait.squat.0.saturating_sub(1), side }, Role::Jump);
            }
            // Tapping down twice drops through a platform. Once the feet are below its top, it no longer holds them up.
            State::Free if self.ground > 0 && self.input.taps_down() => {
                self.body.position.y -= 1;
                self.ground = 0;
                self.show(kit, Role::Fall);
            }
            State::Free => {
                let (role, speed) = match (stick.x(), stick.y()) {
                    (-1, _) if threatened => (block, Speed(0)),
                    (_, -1) => (Role::Crouch, Speed(0)),
                    (1, _) => (Role::Walk, kit.gait.walk),
                    (-1, _) => (Role::Back, kit.gait.back),
                    _ if self.role == Some(Role::Land) && !self.runner.playhead.has_run_out() => (Role::Land, Speed(0)),
                    _ => (Role::Stand, Speed(0)),
                };
                self.body.velocity.x = Speed(speed.0 * side);
                if role == Role::Crouch && self.role != Some(role) && self.was_crouching(kit) {
                    self.stay_crouched(kit);
                }
                self.show(kit, role);
            }
            _ => {}
        }
    }

    fn was_crouching(&self, kit: &Kit) -> bool {
        match self.role {
            Some(_) => self.is_crouching(),
            None => kit.at(self.runner.index).environments == Environment::CROUCH,
        }
    }

    /// Skips the frames of `crouch` that go down, or the fighter would bob up after each crouching attack.
    fn stay_crouched(&mut self, kit: &Kit) {
        self.show(kit, Role::Crouch);
        let crouch = kit.at(self.runner.index);
        let last = crouch.frames.len() - 1;
        self.runner.playhead = Playhead::at_frame(crouch.looping.map_or(last, |looping| looping.first.min(last)));
    }

    fn show_in_air(&mut self, kit: &Kit) {
        let jumping = self.role == Some(Role::Jump);
        if !jumping || (self.body.velocity.y < Speed(0) && !kit.prepared(kit.role(Role::Fall)).stands_in) {
            self.show(kit, Role::Fall);
        }
    }
}
