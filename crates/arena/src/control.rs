//! What a fighter does with the player's input.

use vscc_core::step::Facing;
use vscc_core::{Environment, Role, Speed, rules};

use crate::Fighter;
use crate::fighter::{State, Stun};
use crate::kit::{Command, Kit};

impl Fighter {
    /// Where a move would start: on the ground the stick decides.
    pub(crate) fn stance(&self) -> Environment {
        match self.history.held.direction(Facing::Right).y() {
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

    /// Whether a move of higher rank may cut in.
    pub(crate) fn may_cancel(&self, kit: &Kit) -> bool {
        matches!(self.state, State::Acting(sequence) if sequence.contact) && self.frame(kit).cancel
    }

    /// Starts the move that the input spells, if one may start. Says whether one did.
    pub(crate) fn obey(&mut self, kit: &Kit, may_cancel: bool) -> bool {
        if !self.history.has_news() {
            return false;
        }
        let rank = |action| kit.action(action).playing.rank;
        let found = match self.state {
            State::Free => self.spelt(kit, self.meter, false, |_, _| true),
            State::Squat { .. } => self.spelt(kit, self.meter, false, |_, Command { input, .. }| {
                input.is_motion() || input.stick.iter().any(|direction| direction.y() > 0)
            }),
            State::Acting(sequence) if may_cancel => {
                self.spelt(kit, self.meter, false, |_, command| rank(command.action) > rank(sequence.leader))
            }
            State::Acting(sequence) if !sequence.contact => {
                let Some(begun) = sequence.command else { return false };
                let pressed = kit.commands[begun].input.buttons;
                // A dash on `66` must leave time for the button of `66A`.
                if sequence.age > if pressed.is_empty() { rules::MOTION_STEP.0 } else { rules::CHORD.0 } {
                    return false;
                }
                let completes = |place, Command { input, action, .. }: &Command| {
                    let adds = input.is_motion() || input.buttons != pressed;
                    place < begun && *action != sequence.leader && input.buttons.contains(pressed) && adds
                };
                let found = self.spelt(kit, sequence.meter_before, true, completes);
                if found.is_some() {
                    self.meter = sequence.meter_before;
                }
                found
            }
            _ => None,
        };
        if let Some(place) = found {
            let (command, stance) = (&kit.commands[place], self.stance());
            // A motion may end downward without making a crouching move of it.
            let own = kit.action(command.action).playing.environments & Environment::GROUND;
            let began =
                if command.input.is_motion() && !self.is_airborne() && !own.contains(stance) { own } else { stance };
            self.start(kit, command.action, found, began);
        }
        found.is_some()
    }

    fn spelt(&self, kit: &Kit, meter: u16, again: bool, allowed: impl Fn(usize, &Command) -> bool) -> Option<usize> {
        let stance = self.stance();
        kit.commands.iter().enumerate().position(|(place, command)| {
            command.stances.contains(stance)
                && self.history.spells(&command.input, self.body.facing, again)
                && kit.action(command.action).playing.meter_cost <= meter
                && allowed(place, command)
        })
    }

    /// Walks, crouches, jumps or blocks.
    pub(crate) fn steer(&mut self, kit: &Kit, threatened: bool) {
        let stick = self.history.held.direction(self.body.facing);
        let side = self.body.facing.orient(stick.x());
        let block = if stick.y() < 0 { Role::CrouchBlock } else { Role::Block };
        match self.state {
            State::Squat { left, side: before } => {
                let side = if side == 0 { before } else { side };
                self.state = left.checked_sub(1).map_or(State::Free, |left| State::Squat { left, side });
                if left == 0 {
                    self.body.velocity = kit.gait.jump;
                    self.body.velocity.x.0 *= side;
                }
            }
            State::Stunned(Stun { blocking: true, .. }) => self.show(kit, block),
            State::Free if self.is_airborne() => self.fly(kit),
            State::Free if stick.y() > 0 => {
                self.body.velocity.x = Speed(0);
                self.enter_state(kit, State::Squat { left: kit.gait.squat.0.saturating_sub(1), side }, Role::Jump);
            }
            // Just under a platform is through it.
            State::Free if self.ground > 0 && self.history.taps_down() => {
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
                    _ if self.role == Some(Role::Land) && !self.has_run_out() => (Role::Land, Speed(0)),
                    _ => (Role::Stand, Speed(0)),
                };
                self.body.velocity.x = Speed(speed.0 * side);
                if role == Role::Crouch && self.role != Some(role) && self.was_low(kit) {
                    self.stay_crouched(kit);
                }
                self.show(kit, role);
            }
            _ => {}
        }
    }

    fn was_low(&self, kit: &Kit) -> bool {
        match self.role {
            Some(_) => self.is_crouching(),
            None => kit.action(self.action).playing.environments == Environment::CROUCH,
        }
    }

    /// Skips the frames of `crouch` that go down, or the fighter would bob up after each crouching attack.
    fn stay_crouched(&mut self, kit: &Kit) {
        self.show(kit, Role::Crouch);
        let crouch = &kit.action(self.action).playing;
        let last = crouch.frames.len() - 1;
        self.playhead.frame = crouch.looping.map_or(last, |looping| looping.first.min(last));
    }

    fn fly(&mut self, kit: &Kit) {
        let jumping = self.role == Some(Role::Jump);
        if !jumping || (self.body.velocity.y < Speed(0) && !kit.action(kit.role(Role::Fall)).stands_in) {
            self.show(kit, Role::Fall);
        }
    }
}
