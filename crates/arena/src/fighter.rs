//! One fighter's state, and the parts of a tick that need nobody else.

use vscc_core::limits::MAX_METER;
use vscc_core::step::{Body, Cues, Facing, Forces, Playhead, Position};
use vscc_core::{Environment, Frame, MoveId, Role, Speed, Ticks, Velocity, rules};

use crate::history::History;
use crate::hits::Strike;
use crate::kit::{ActionId, Kit};
use crate::{Event, Stage};

/// Hits taken without a chance to act between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Combo {
    pub hits: u32,
    pub damage: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    /// Has control.
    Free,
    /// About to jump toward `side` of the stage.
    Squat {
        left: u16,
        side: i32,
    },
    Acting(Sequence),
    Stunned(Stun),
    /// Knocked down, and not yet on the ground.
    Floored,
    Lying {
        left: u16,
    },
    /// Getting up, or in the intro: control comes when the role ends.
    Rising,
    /// Grabbed, and due the strike when let go.
    Held(Strike),
    Dead,
    Won,
}

/// A move that an input started, and those that follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sequence {
    /// The move whose score prices the hits.
    pub leader: ActionId,
    /// The place among the kit's commands of the input, if one started it.
    pub command: Option<usize>,
    pub began: Environment,
    pub age: u16,
    /// How many more times `next` is followed.
    pub links: usize,
    pub meter_before: u16,
    /// It has hit or been blocked.
    pub contact: bool,
    /// The move that is playing has hit.
    pub hit: bool,
    /// A bit for each fighter that the present run of attacking frames has met.
    pub met: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stun {
    pub left: u16,
    pub length: Ticks,
    pub blocking: bool,
    /// Across the stage. None while flying.
    pub slide: Option<Speed>,
    /// Who is pushed back if a wall stops the slide.
    pub pusher: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub body: Body,
    pub life: u32,
    pub meter: u16,
    pub combo: Combo,
    pub(crate) state: State,
    pub(crate) action: ActionId,
    /// The role that is showing, unless a move is.
    pub(crate) role: Option<Role>,
    pub(crate) playhead: Playhead,
    progress: Progress,
    /// The y of what is underfoot.
    pub(crate) ground: i32,
    landed: bool,
    pub(crate) freeze: u16,
    /// It sat out the last tick.
    pub(crate) frozen: bool,
    /// It could have started a move on the last tick.
    pub(crate) had_control: bool,
    /// Counts the sequences that it has started.
    pub(crate) attempt: u32,
    pub(crate) juggles: u8,
    /// The attacker and the attempt that last hit it.
    pub(crate) last_hit_by: Option<(usize, u32)>,
    pub(crate) history: History,
}

/// The playhead stays on the tick that was last played, as that is the one to draw and to test for hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Due,
    Played,
    RunOut,
}

impl Fighter {
    pub(crate) fn new(kit: &Kit, x: i32, facing: Facing) -> Self {
        Self {
            body: Body { position: Position { x, y: 0 }, velocity: Velocity::default(), facing },
            life: kit.life,
            meter: 0,
            combo: Combo::default(),
            state: State::Free,
            action: kit.role(Role::Stand),
            role: Some(Role::Stand),
            playhead: Playhead::default(),
            progress: Progress::Due,
            ground: 0,
            landed: false,
            freeze: 0,
            frozen: false,
            had_control: true,
            attempt: 0,
            juggles: 0,
            last_hit_by: None,
            history: History::default(),
        }
    }

    pub fn is_airborne(&self) -> bool {
        self.body.position.y > self.ground || self.body.velocity.y > Speed(0)
    }

    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    /// Whether a hit now would add to a combo.
    pub fn is_reeling(&self) -> bool {
        matches!(self.state, State::Stunned(Stun { blocking: false, .. }) | State::Floored | State::Held(_))
    }

    /// Ticks for which it will go on shaking from a hit.
    pub fn shake_ticks(&self) -> u16 {
        if matches!(self.state, State::Stunned(_) | State::Floored | State::Dead) { self.freeze } else { 0 }
    }

    /// The character's move and frame that are showing.
    pub fn showing(&self, kit: &Kit) -> Option<(MoveId, usize)> {
        let (action, frame) = (kit.action(self.action), self.playhead.frame);
        Some((action.id?, action.numbers.get(frame).copied().unwrap_or(frame)))
    }

    pub(crate) fn frame<'a>(&self, kit: &'a Kit) -> &'a Frame {
        &kit.action(self.action).playing.frames[self.playhead.frame]
    }

    pub(crate) fn is_crouching(&self) -> bool {
        match self.state {
            State::Acting(sequence) => sequence.began == Environment::CROUCH,
            _ => matches!(self.role, Some(Role::Crouch | Role::CrouchBlock | Role::CrouchStruck)),
        }
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.progress == Progress::RunOut
    }

    pub(crate) fn gain_meter(&mut self, gain: u16) {
        self.meter = self.meter.saturating_add(gain).min(MAX_METER);
    }

    fn play(&mut self, action: ActionId, role: Option<Role>) {
        (self.action, self.role, self.playhead, self.progress) = (action, role, Playhead::default(), Progress::Due);
    }

    /// Plays `role` from its start.
    pub(crate) fn enter_state(&mut self, kit: &Kit, state: State, role: Role) {
        self.state = state;
        self.play(kit.role(role), Some(role));
    }

    /// Plays `role` unless it is playing already.
    pub(crate) fn show(&mut self, kit: &Kit, role: Role) {
        if self.role != Some(role) {
            self.play(kit.role(role), Some(role));
        }
    }

    pub(crate) fn start(&mut self, kit: &Kit, leader: ActionId, command: Option<usize>, began: Environment) {
        let (action, meter_before) = (kit.action(leader), self.meter);
        self.meter = self.meter.saturating_sub(action.playing.meter_cost);
        self.gain_meter(action.playing.meter_gain);
        self.body.velocity = rules::carried_speed(self.body.velocity, self.is_airborne());
        self.attempt += 1;
        self.history.spend();
        let (links, contact, hit) = (action.links, false, false);
        self.state =
            State::Acting(Sequence { leader, command, began, age: 0, links, meter_before, contact, hit, met: 0 });
        self.play(leader, None);
    }

    /// Steps past the tick that was last played, and ends whatever that was the end of.
    pub(crate) fn resume(&mut self, kit: &Kit) {
        if self.progress == Progress::Played {
            let held = match self.state {
                State::Acting(sequence) => sequence
                    .command
                    .is_some_and(|command| self.history.holds(&kit.commands[command].input, self.body.facing)),
                _ => true,
            };
            let cues = Cues { held, airborne: self.is_airborne(), landed: self.landed };
            match self.playhead.advance(&kit.action(self.action).playing, cues) {
                Some(next) => (self.playhead, self.progress) = (next, Progress::Due),
                None => self.progress = Progress::RunOut,
            }
        }
        match self.state {
            State::Acting(sequence) => self.continue_sequence(kit, sequence),
            State::Free if self.landed => self.enter_state(kit, State::Free, Role::Land),
            State::Stunned(Stun { left: 0, .. }) => self.regain_control(),
            State::Lying { left: 0 } => self.enter_state(kit, State::Rising, Role::GetUp),
            State::Rising if self.has_run_out() => self.regain_control(),
            _ => {}
        }
        self.had_control = self.state == State::Free;
    }

    fn continue_sequence(&mut self, kit: &Kit, mut sequence: Sequence) {
        let action = kit.action(self.action);
        let follower = match (action.on_hit.filter(|_| sequence.hit), action.next) {
            (Some(on_hit), _) => Some((on_hit, kit.action(on_hit).links)),
            _ if self.landed && rules::landing_ends(&action.playing, sequence.began) => {
                return self.enter_state(kit, State::Free, Role::Land);
            }
            _ if !self.has_run_out() => {
                sequence.age = sequence.age.saturating_add(1);
                self.state = State::Acting(sequence);
                return;
            }
            (None, next) => next.zip(sequence.links.checked_sub(1)),
        };
        match follower.filter(|(follower, _)| kit.action(*follower).playing.role().is_none()) {
            Some((follower, links)) => {
                let leader = if kit.action(follower).playing.is_follow_up() { sequence.leader } else { follower };
                self.state = State::Acting(Sequence { leader, links, age: u16::MAX, hit: false, met: 0, ..sequence });
                self.play(follower, None);
            }
            None => self.regain_control(),
        }
    }

    pub(crate) fn regain_control(&mut self) {
        self.state = State::Free;
        self.body.velocity = rules::carried_speed(self.body.velocity, self.is_airborne());
    }

    /// Enters the frame if this is its first tick, and moves. Returns that frame.
    pub(crate) fn travel<'a>(&mut self, kit: &'a Kit, stage: &Stage) -> Option<&'a Frame> {
        let playing = &kit.action(self.action).playing;
        let entered = (self.progress == Progress::Due && self.playhead.is_entering()).then(|| self.frame(kit));
        if let Some(frame) = entered {
            self.body.enter(frame);
        }
        if self.progress == Progress::Due {
            self.progress = Progress::Played;
        }
        match &mut self.state {
            State::Acting(sequence) if entered.is_some() && self.playhead.begins_hit(playing) => sequence.met = 0,
            State::Stunned(stun) => {
                if let Some(impact) = stun.slide {
                    self.body.velocity.x = rules::slide(impact, Ticks(stun.left), stun.length);
                }
                stun.left = stun.left.saturating_sub(1);
            }
            State::Lying { left } => *left = left.saturating_sub(1),
            State::Held(_) => return entered,
            State::Won if self.progress == Progress::RunOut => self.body.velocity.x = Speed(0),
            _ => {}
        }
        self.landed = self.body.travel(Forces { gravity: kit.gravity, friction: playing.friction, floor: self.ground });
        self.ground = stage.ground_under(self.body.position);
        if !self.is_airborne() {
            self.juggles = 0;
        }
        entered
    }

    /// What the ground does to a fighter who has just reached it.
    pub(crate) fn touch_down(&mut self, kit: &Kit) -> Option<Event> {
        let floored = matches!(self.state, State::Floored | State::Dead);
        match self.state {
            _ if !self.landed => return None,
            State::Acting(_) | State::Rising | State::Won | State::Held(_) => {}
            State::Stunned(stun) => {
                self.state = State::Stunned(Stun { slide: Some(Speed(0)), ..stun });
                self.show(kit, if stun.blocking { Role::Block } else { Role::Struck });
            }
            State::Floored => (self.state, self.body.velocity.x) = (State::Lying { left: rules::LYING.0 }, Speed(0)),
            _ => self.body.velocity.x = Speed(0),
        }
        Some(Event::Landed { at: self.body.position, floored })
    }

    /// Forgets a landing on this tick, which a hit has undone.
    pub(crate) fn interrupt(&mut self) {
        self.landed = false;
    }
}
