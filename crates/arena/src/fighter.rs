//! One fighter's state, and the parts of a tick that need nobody else.

use vscc_core::limits::{MAX_COUNTERS, MAX_METER};
use vscc_core::runner::{FighterId, MoveIndex, MoveSet, Runner, Source, Transition};
use vscc_core::step::{Body, Facing, Forces, Position, Situation};
use vscc_core::{Environment, Frame, MoveId, Reaction, Role, Speed, Ticks, rules};

use crate::conditions::{self, Count, Senses};
use crate::hits::Strike;
use crate::input_buffer::InputBuffer;
use crate::{Event, Kit, Stage};

/// A fighter who never lands stops counting its moves.
const MOST_COUNTED_USES: usize = 256;

/// Hits taken without a chance to act between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Combo {
    pub hits: u32,
    pub damage: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum State {
    /// Has control.
    #[default]
    Free,
    /// About to jump toward `side` of the stage. In the air it hangs meanwhile.
    JumpSquat {
        left: u16,
        side: i32,
        in_air: bool,
    },
    Acting(Sequence),
    Stunned(Stun),
    /// Flying from a knockdown, and not yet on the ground.
    KnockedDown,
    Lying {
        left: u16,
    },
    /// Getting up, or in the intro: control comes when the role ends.
    GettingReady,
    /// Grabbed. It takes this strike when it is let go.
    Held(Strike),
    Dead,
    Won,
}

/// A move that an input started, and those that follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sequence {
    /// The place among the kit's commands of the input, if one started it.
    pub command: Option<u32>,
    /// The stance in which it started.
    pub began: Environment,
    /// Ticks since it started, or `u16::MAX` once it has followed a link, so that no longer input replaces it.
    pub age: u16,
    /// The meter to give back if a longer input replaces it.
    pub meter_before: u16,
    /// It has hit or been blocked.
    pub contact: bool,
    /// A bit for each fighter that the present run of attacking frames has already touched.
    pub touched: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stun {
    pub left: u16,
    pub length: Ticks,
    pub blocking: bool,
    /// The speed to the right with which it began to slide. None while it flies.
    pub slide: Option<Speed>,
    /// Who is pushed back if a wall stops the slide.
    pub pusher: Option<FighterId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub body: Body,
    pub life: u32,
    pub meter: u16,
    pub combo: Combo,
    pub(crate) state: State,
    pub(crate) runner: Runner,
    /// The role that is showing, unless a move is.
    pub(crate) role: Option<Role>,
    /// Names the fighter and the move that it started last.
    pub(crate) source: Source,
    /// The y of the floor or platform under it.
    pub(crate) ground: i32,
    /// It reached the ground on the last tick, and was not hit as it did.
    pub(crate) landed: bool,
    /// Ticks for which it has yet to stand still after a hit.
    pub(crate) freeze: u16,
    /// It stood still on the last tick.
    pub(crate) frozen: bool,
    /// It could have started a move on the last tick.
    pub(crate) had_control: bool,
    /// How many moves have hit it while it was reeling in the air.
    pub(crate) juggles: u8,
    pub(crate) last_hit_by: Option<Source>,
    /// What is yet to come of the hit that it last took, such as a bounce.
    pub(crate) reaction: Reaction,
    pub(crate) fall_damage: u16,
    /// Ticks since it was grabbed.
    pub(crate) held_for: u16,
    pub(crate) input: InputBuffer,
    pub(crate) at_wall: bool,
    /// Since it left the ground: how often it has jumped again, and the moves that it has started.
    pub(crate) air_jumps: u8,
    pub(crate) used_in_jump: Vec<MoveIndex>,
    /// How many moves it has started since its opponent last had control.
    pub(crate) combo_moves: u8,
    pub(crate) counts: [Count; MAX_COUNTERS],
    pub(crate) senses: Senses,
    /// Chance depends on these two alone.
    pub(crate) seed: u32,
    pub(crate) clock: u32,
}

impl Fighter {
    pub(crate) fn new(kit: &Kit, fighter: FighterId, x: i32, facing: Facing) -> Self {
        let body = Body { position: Position { x, y: 0 }, facing, ..Body::default() };
        let source = Source { fighter, ..Source::default() };
        let mut new = Self { body, life: kit.life, source, had_control: true, ..Self::default() };
        new.input = InputBuffer::new(kit.character.input_buffer);
        new.counts = conditions::starting_counts(kit);
        new.show(kit, Role::Stand);
        new
    }

    pub fn is_airborne(&self) -> bool {
        self.body.position.y > self.ground || self.body.velocity.y > Speed(0)
    }

    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    pub(crate) fn is_acting(&self) -> bool {
        matches!(self.state, State::Acting(_))
    }

    /// Whether a hit now would add to a combo.
    pub fn is_reeling(&self) -> bool {
        matches!(self.state, State::Stunned(Stun { blocking: false, .. }) | State::KnockedDown | State::Held(_))
    }

    /// As `is_reeling`, or lying down from a hit.
    pub(crate) fn is_in_combo(&self) -> bool {
        self.is_reeling() || matches!(self.state, State::Lying { .. })
    }

    /// Ticks for which it will go on shaking from a hit.
    pub fn shake_ticks(&self) -> u16 {
        if matches!(self.state, State::Stunned(_) | State::KnockedDown | State::Dead) { self.freeze } else { 0 }
    }

    /// The character's move and frame that are showing.
    pub fn showing(&self, kit: &Kit) -> Option<(MoveId, usize)> {
        let (shown, frame) = (kit.prepared(self.runner.index), self.runner.playhead.frame());
        Some((shown.id?, shown.numbers.get(frame).copied().unwrap_or(frame)))
    }

    pub(crate) fn frame<'a>(&self, kit: &'a Kit) -> &'a Frame {
        &kit.at(self.runner.index).frames[self.runner.playhead.frame()]
    }

    pub(crate) fn is_crouching(&self) -> bool {
        match self.state {
            State::Acting(sequence) => sequence.began == Environment::CROUCH,
            _ => matches!(self.role, Some(Role::Crouch | Role::CrouchBlock | Role::CrouchStruck)),
        }
    }

    pub(crate) fn was_last_hit_by(&self, source: Source) -> bool {
        self.last_hit_by.is_some_and(|last| last.is_same_attempt(source))
    }

    pub(crate) fn gain_meter(&mut self, gain: u16) {
        self.meter = self.meter.saturating_add(gain).min(MAX_METER);
    }

    /// Plays `role` from its start.
    pub(crate) fn enter_state(&mut self, kit: &Kit, state: State, role: Role) {
        (self.state, self.role, self.runner) = (state, Some(role), Runner::start(kit, self.cast(kit, role)));
    }

    /// Plays `role` unless it is playing already.
    pub(crate) fn show(&mut self, kit: &Kit, role: Role) {
        if self.role != Some(role) {
            self.enter_state(kit, self.state, role);
        }
    }

    pub(crate) fn start(&mut self, kit: &Kit, leader: MoveIndex, command: Option<u32>, began: Environment) {
        let (started, meter_before) = (kit.at(leader), self.meter);
        self.meter = self.meter.saturating_sub(started.meter_cost);
        self.gain_meter(started.meter_gain);
        self.body.velocity = rules::carried_speed(self.body.velocity, self.is_airborne());
        self.source = Source { attempt: self.source.attempt + 1, leader, ..self.source };
        self.input.mark_used();
        if began == Environment::AIR && kit.has_conditions && self.used_in_jump.len() < MOST_COUNTED_USES {
            self.used_in_jump.push(leader);
        }
        self.state = State::Acting(Sequence { command, began, age: 0, meter_before, contact: false, touched: 0 });
        (self.role, self.runner) = (None, Runner::start(kit, leader));
    }

    /// Goes on to the next tick, and ends a move, stun or role that is over.
    pub(crate) fn advance(&mut self, kit: &Kit) {
        self.run_timers(kit);
        let situation = self.situation(kit);
        if self.role.is_some() {
            self.runner.advance(kit, situation, |_| false);
        }
        match self.state {
            State::Acting(sequence) => self.advance_sequence(kit, sequence, situation),
            State::Free if self.landed => self.enter_state(kit, State::Free, Role::Land),
            State::Stunned(Stun { left: 0, .. }) if self.reaction == Reaction::Crumple => {
                self.enter_state(kit, State::Lying { left: rules::LYING.0 }, Role::Knockdown);
                (self.reaction, self.body.velocity) = Default::default();
            }
            State::Stunned(Stun { left: 0, .. }) => self.regain_control(),
            State::Lying { left: 0 } => self.enter_state(kit, State::GettingReady, Role::GetUp),
            State::GettingReady if self.runner.playhead.has_run_out() => self.regain_control(),
            _ => {}
        }
        self.had_control = self.state == State::Free;
    }

    pub(crate) fn situation(&self, kit: &Kit) -> Situation {
        let is_held = |command: u32| self.input.holds(&kit.commands[command as usize].input, self.body.facing);
        let (held, began_in_air) = match self.state {
            State::Acting(sequence) => (sequence.command.is_some_and(is_held), sequence.began == Environment::AIR),
            _ => (true, false),
        };
        Situation { held, began_in_air, airborne: self.is_airborne(), landed: self.landed, at_wall: self.at_wall }
    }

    fn advance_sequence(&mut self, kit: &Kit, sequence: Sequence, situation: Situation) {
        let mut runner = self.runner;
        let transition = runner.advance(kit, situation, |condition| self.holds(kit, self.runner.index, condition));
        self.runner = runner;
        match transition {
            Transition::Continues => {
                self.state = State::Acting(Sequence { age: sequence.age.saturating_add(1), ..sequence })
            }
            Transition::Linked => {
                self.state = State::Acting(Sequence { age: u16::MAX, touched: 0, ..sequence });
                // A move that has an input of its own has its own damage too.
                if !kit.at(self.runner.index).is_follow_up() {
                    self.source.leader = self.runner.index;
                }
            }
            Transition::Landed => self.enter_state(kit, State::Free, Role::Land),
            Transition::Ended => self.regain_control(),
        }
    }

    pub(crate) fn regain_control(&mut self) {
        self.state = State::Free;
        self.body.velocity = rules::carried_speed(self.body.velocity, self.is_airborne());
    }

    /// Plays this tick of its move. If that begins a frame, returns the frame. `foe_x` is where to measure its
    /// step from, if not from itself.
    pub(crate) fn play<'a>(&mut self, kit: &'a Kit, foe_x: Option<i32>) -> Option<&'a Frame> {
        let (playing, from) = (kit.at(self.runner.index), self.body.position.x);
        let entered = self.runner.playhead.play(playing, &mut self.body)?;
        if let Some(foe_x) = foe_x {
            self.body.position.x = self.body.position.x.saturating_add(foe_x - from);
        }
        self.change_counters(kit, entered);
        if let State::Acting(sequence) = &mut self.state
            && self.runner.playhead.begins_hit(playing)
        {
            sequence.touched = 0;
        }
        Some(entered)
    }

    /// Counts down its stun, and moves by its speed.
    pub(crate) fn travel(&mut self, kit: &Kit, stage: &Stage) {
        match &mut self.state {
            State::Stunned(stun) => {
                if let Some(impact) = stun.slide {
                    self.body.velocity.x = rules::slide(impact, Ticks(stun.left), stun.length);
                }
                stun.left = stun.left.saturating_sub(1);
            }
            State::Lying { left } => *left = left.saturating_sub(1),
            State::Held(_) => return self.held_for = self.held_for.saturating_add(1),
            State::JumpSquat { in_air: true, .. } => return,
            State::Won if self.runner.playhead.has_run_out() => self.body.velocity.x = Speed(0),
            _ => {}
        }
        let forces = Forces::on(kit.at(self.runner.index), self.runner.playhead.frame(), kit.gravity, self.ground);
        self.landed = self.body.travel(forces);
        self.ground = stage.ground_under(self.body.position);
        if !self.is_airborne() {
            self.air_jumps = 0;
            self.used_in_jump.clear();
            // Bounces and hits on the fallen go on with the same combo.
            if !matches!(self.state, State::KnockedDown | State::Lying { .. }) {
                self.juggles = 0;
            }
        }
    }

    /// Bounces, if the hit that it took makes it do so off this surface. `side` of the stage is the way that it flew.
    pub(crate) fn bounce(&mut self, kit: &Kit, surface: Reaction, side: i32) -> Option<Event> {
        (self.state == State::KnockedDown && self.reaction == surface).then(|| {
            let speed = rules::bounce(surface, Speed(self.body.velocity.x.0.abs()), kit.build, kit.gravity);
            self.body.velocity = vscc_core::Velocity { x: Speed(speed.x.0 * side), ..speed };
            (self.reaction, self.landed) = (Reaction::Usual, false);
            self.enter_state(kit, State::KnockedDown, Role::Knockdown);
            Event::Bounced { at: self.body.position, off_wall: surface == Reaction::WallBounce }
        })
    }

    /// If it has just landed, ends its flight.
    pub(crate) fn touch_down(&mut self, kit: &Kit) -> Option<Event> {
        let floored = matches!(self.state, State::KnockedDown | State::Dead);
        if self.landed && self.state == State::KnockedDown {
            let damage = u32::from(std::mem::take(&mut self.fall_damage)).min(self.life.saturating_sub(1));
            (self.life, self.combo.damage) = (self.life - damage, self.combo.damage.saturating_add(damage));
        }
        match self.state {
            _ if !self.landed => return None,
            State::KnockedDown if self.reaction == Reaction::GroundBounce => {
                return self.bounce(kit, Reaction::GroundBounce, self.body.velocity.x.0.signum());
            }
            State::Acting(_) | State::GettingReady | State::Won | State::Held(_) => {}
            State::Stunned(stun) => {
                self.state = State::Stunned(Stun { slide: Some(Speed(0)), ..stun });
                self.show(kit, if stun.blocking { Role::Block } else { Role::Struck });
            }
            State::KnockedDown => {
                (self.state, self.body.velocity.x) =
                    (State::Lying { left: rules::lying_time(self.reaction).0 }, Speed(0))
            }
            _ => self.body.velocity.x = Speed(0),
        }
        Some(Event::Landed { at: self.body.position, floored })
    }
}
