//! What a fighter does with the player's input.

use vscc_core::priority::Command;
use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::step::{Facing, Playhead};
use vscc_core::{Branch, Destination, Environment, Role, Speed, Velocity, cancel, rules};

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

    /// Whether its move has made contact and is on a frame marked `cancel`.
    pub(crate) fn may_cancel(&self, kit: &Kit) -> bool {
        matches!(self.state, State::Acting(sequence) if sequence.contact) && self.frame(kit).cancel
    }

    /// Those of its move that the player can take now.
    pub(crate) fn open_branches<'a>(&'a self, kit: &'a Kit) -> impl Iterator<Item = &'a Branch> {
        let (index, playing) = (self.runner.index, kit.at(self.runner.index));
        let is_acting = matches!(self.state, State::Acting(_)) && !playing.branches.is_empty();
        let open = is_acting
            .then(|| self.runner.open_branches(playing, self.situation(kit), move |it| self.holds(kit, index, it)));
        open.into_iter().flatten().filter(|branch| !branch.is_automatic())
    }

    /// Whether the move at `into` may cut its move short, by a branch or, if `may_cancel`, by rank.
    pub(crate) fn may_go_into(&self, kit: &Kit, into: MoveIndex, may_cancel: bool) -> bool {
        let Some((id, wanted)) = kit.character.moves.nth(into.0 as usize) else { return false };
        (may_cancel && !wanted.branch_only && cancel::on_contact(kit.at(self.source.leader).rank, wanted.rank))
            || self.open_branches(kit).any(|branch| branch.offers(id, wanted))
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
                    && self.meets_conditions(kit, command.index)
            });
            found.map(|(place, _)| (place, meter))
        };
        let leader = self.source.leader;
        let from_rest = |command: &Command| !kit.at(command.index).branch_only;
        let State::Acting(sequence) = self.state else {
            return match self.state {
                State::Free => find(self.meter, false, &|_, command| from_rest(command)),
                State::JumpSquat { .. } => {
                    find(self.meter, false, &|_, it| from_rest(it) && cancel::interrupts_jump(&it.input))
                }
                _ => None,
            };
        };
        let is_open = may_cancel || self.open_branches(kit).next().is_some();
        let leaving = is_open.then(|| find(self.meter, false, &|_, it| self.may_go_into(kit, it.index, may_cancel)));
        // A move that has only just begun gives way to a longer input, of which its own was the start.
        let replacing = || {
            let begun_at = sequence.command.filter(|_| !sequence.contact)?;
            let begun = &kit.commands[begun_at as usize].input;
            let replaces = |place, command: &Command| {
                let is_allowed = from_rest(command) && !kit.at(leader).branch_only;
                place < begun_at && command.index != leader && is_allowed && cancel::completes(&command.input, begun)
            };
            (sequence.age <= cancel::time_to_complete(begun).0).then(|| find(sequence.meter_before, true, &replaces))?
        };
        replacing().or(leaving.flatten())
    }

    /// Begins a jump if the player asks for one and one is left. Returns whether it did.
    fn try_jump(&mut self, kit: &Kit, side: i32) -> bool {
        let in_air = self.is_airborne();
        let wait = if in_air {
            let is_high_enough = self.body.position.y.saturating_sub(self.ground) > kit.air_jump_height;
            if self.air_jumps >= kit.character.air_jumps || !is_high_enough || !self.input.taps_up() {
                return false;
            }
            self.air_jumps += 1;
            rules::AIR_SQUAT
        } else if self.input.held.direction(self.body.facing).y() > 0 {
            kit.gait.squat
        } else {
            return false;
        };
        self.body.velocity = Velocity::default();
        self.enter_state(kit, State::JumpSquat { left: wait.0.saturating_sub(1), side, in_air }, Role::Jump);
        true
    }

    /// Walks, crouches, jumps or blocks.
    pub(crate) fn steer(&mut self, kit: &Kit, threatened: bool) {
        let stick = self.input.held.direction(self.body.facing);
        let side = self.body.facing.orient(stick.x());
        let blocks_in_air = kit.character.air_block && self.is_airborne();
        let block = if stick.y() < 0 && !blocks_in_air { Role::CrouchBlock } else { Role::Block };
        let may_jump =
            self.state == State::Free || self.open_branches(kit).any(|branch| branch.to == Destination::Jump);
        if stick.y() > 0 && may_jump && self.try_jump(kit, side) {
            return;
        }
        match self.state {
            State::JumpSquat { left, side: before, in_air } => {
                let side = if side == 0 { before } else { side };
                self.state = left.checked_sub(1).map_or(State::Free, |left| State::JumpSquat { left, side, in_air });
                if left == 0 {
                    self.body.velocity = if in_air { kit.air_jump } else { kit.gait.jump };
                    self.body.velocity.x.0 *= side;
                }
            }
            State::Stunned(Stun { blocking: true, .. }) => self.show(kit, block),
            State::Free if blocks_in_air && threatened => self.show(kit, block),
            State::Free if self.is_airborne() => self.show_in_air(kit),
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
