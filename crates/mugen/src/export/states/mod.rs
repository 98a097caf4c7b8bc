//! The state code of moves.
//!
//! A state's controllers are written in the order of the arena's tick: the results of the last tick (friction, hits,
//! landing), loops, the ways to end, each frame's effects, and last the check against the floor.

pub mod counts;
pub mod defence;
mod flow;
pub mod hits;
mod motion;
pub mod projectiles;
pub mod reactions;
pub mod show;
pub mod throws;

use std::fmt;

use vscc_core::{Environment, Frame, When as Moment, rules};

use super::branches::minds_contact;
use super::plan::{Plan, State, StateKind};
use super::script::{Script, When, always, when};
pub use motion::JUST_LANDED;
use show::Show;

/// States of the engines' own.
pub const STANDING: i32 = 0;
pub const CROUCHING: i32 = 11;
pub const RISING: i32 = 12;
pub const WALKING: i32 = 20;
pub const TAKING_OFF: i32 = 40;
pub const JUMPING: i32 = 50;
pub const LANDING: i32 = 52;
pub const KNOCKED_BACK: i32 = 5030;

/// What a move takes from the fighter's juggle points.
pub const JUGGLE_COST: u16 = 4;

/// The integer variables, by number.
#[derive(Clone, Copy, Debug)]
pub enum Var {
    Passes,
    BeganInAir,
    MaySpecial,
    MaySuper,
    HitsLanded,
    JumpSide,
    /// The variables that read input are the highest, to leave the others in one run.
    Clock = 29,
    Frozen,
    Taps,
    Presses,
    Stick,
    Changes,
    Recent,
    Unused,
    Started,
    Begun,
    BegunState,
    MeterBefore,
    MeterAfter,
    Found,
    Bit,
}

impl Var {
    pub const LEGEND: [(Self, &str); 21] = [
        (Self::Passes, "passes through a move's loop"),
        (Self::BeganInAir, "whether the move began in the air"),
        (Self::MaySpecial, "whether a special may cancel the move"),
        (Self::MaySuper, "whether a super may cancel the move"),
        (Self::HitsLanded, "hits that a helper has landed"),
        (Self::JumpSide, "the side to jump to"),
        (Self::Clock, "ticks, not counting freezes"),
        (Self::Frozen, "whether commands are stale from a hit pause"),
        (Self::Taps, "the direction commands that were true on the last tick"),
        (Self::Presses, "the button commands that were"),
        (Self::Stick, "the stick as a keypad digit, with 6 to the stage's right"),
        (Self::Changes, "how often the stick has moved"),
        (Self::Recent, "the buttons in the input buffer: a is 1, b is 2, c is 4 and so on"),
        (Self::Unused, "those that have started no move, and 128 for the stick"),
        (Self::Started, "the input that has just started a move: 128 times its place, and its buttons"),
        (Self::Begun, "the same, for as long as a longer input may replace that move"),
        (Self::BegunState, "that move's state"),
        (Self::MeterBefore, "the power before that move"),
        (Self::MeterAfter, "the power after the move that has just replaced it, or -1"),
        (Self::Found, "working value, for keys and times"),
        (Self::Bit, "working value, for a bit of the keys or of the stick's history"),
    ];
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "var({})", *self as u8)
    }
}

/// Writes one state.
struct Writer<'a> {
    cns: &'a mut Script,
    plan: &'a Plan<'a>,
    state: &'a State<'a>,
}

pub fn write(cns: &mut Script, plan: &Plan, state: &State) {
    let mut writer = Writer { cns, plan, state };
    // An automatic branch needs to know the frame and wins over landing, and a victim is let go first.
    let lands_last = !state.branches.is_empty() || writer.throws_to_the_ground();
    writer.header();
    writer.begin();
    if state.kind.is_shot() {
        writer.end_of_flight();
    } else {
        writer.count_use();
        writer.count_blocks();
        writer.friction();
        writer.follow_hit();
        if !lands_last {
            writer.land();
        }
        writer.leave_loop();
    }
    writer.repeat();
    writer.branch();
    writer.let_go();
    if lands_last {
        writer.land();
    }
    writer.end();
    writer.rest_on_floor();
    writer.change_counters();
    writer.set_strength();
    writer.play_frames();
    writer.hold();
    writer.meet_floor();
}

/// The controllers to put before the author's own, in a state that is kept.
pub fn write_additions(cns: &mut Script, plan: &Plan, state: &State) {
    let mut writer = Writer { cns, plan, state };
    writer.follow_hit();
    writer.branch();
    if state.next.is_some() {
        writer.end();
    }
    writer.change_counters();
    writer.play_frames();
}

impl Writer<'_> {
    fn controller(&mut self, label: &str, kind: &str, when: &When) -> &mut Script {
        self.cns.controller(self.state.body, label, kind, when)
    }

    fn show(&mut self) -> Show<'_> {
        Show { cns: self.cns, plan: self.plan, state: self.state.body, is_shot: self.state.kind.is_shot() }
    }

    fn set_var(&mut self, label: &str, var: Var, value: impl fmt::Display, when: &When) {
        self.controller(label, "VarSet", when).set(&var.to_string(), value);
    }

    /// Whether the engines' own air physics do just what the arena does: fall, and end the move on landing.
    fn is_plain_air_move(&self) -> bool {
        let State { kind, began, playing, .. } = *self.state;
        let is_plain = !self.throws_to_the_ground()
            && playing.frames.iter().all(|frame| !frame.weightless)
            && playing.branches.iter().all(|branch| branch.when != Moment::Landed);
        kind == StateKind::Opening && is_plain && rules::landing_ends(playing, began == Environment::AIR)
    }

    fn state_type(&self) -> char {
        let State { kind, began, playing, flies, .. } = *self.state;
        match kind {
            StateKind::Projectile | StateKind::Burst => 'A',
            StateKind::Opening if began == Environment::AIR => 'A',
            StateKind::Opening if began.contains(Environment::AIR) => 'U',
            StateKind::Opening if began == Environment::GROUND && playing.environments.contains(began) => 'U',
            StateKind::FollowUp if flies && playing.is_air_only() => 'A',
            _ if self.state.is_crouching() => 'C',
            _ => 'S',
        }
    }

    fn header(&mut self) {
        let State { number, action, playing, kind, began, leader, .. } = *self.state;
        let attacks = playing.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some());
        let (state_type, physics) = (self.state_type(), if self.is_plain_air_move() { 'A' } else { 'N' });
        let move_type = if attacks || !self.state.grabs.is_empty() { 'A' } else { 'I' };
        let cns = self.cns.banner(&playing.name).section(format_args!("Statedef {number}"));
        match kind {
            StateKind::Opening => {
                let inputs: Vec<String> = playing.inputs().iter().map(ToString::to_string).collect();
                cns.comment(&format!("Input: {}", inputs.join(" or ")));
            }
            _ if !std::ptr::eq(leader, playing) => _ = cns.comment(&format!("Part of {}", leader.name)),
            _ => {}
        }
        cns.set("type", state_type).set("movetype", move_type);
        cns.set("physics", physics).set("anim", action).set("ctrl", 0);
        if kind == StateKind::Intro
            || kind == StateKind::Win
            || (kind == StateKind::Opening && !began.contains(Environment::AIR))
        {
            cns.set_pair("velset", 0, 0);
        }
        let meter = i32::from(playing.meter_gain) - i32::from(playing.meter_cost);
        if kind == StateKind::Opening && meter != 0 {
            cns.set("poweradd", meter);
        }
        if attacks {
            cns.set("juggle", if kind == StateKind::FollowUp { 0 } else { JUGGLE_COST });
            cns.set("sprpriority", if kind.is_shot() { 3 } else { 2 });
        }
        // Contact earlier in the sequence still allows a cancel.
        let cancels = playing.frames.iter().any(|frame| frame.cancel) || self.state.next.is_some();
        let minds_own_hits = playing.on_hit.is_some() || playing.branches.iter().any(minds_contact);
        if kind == StateKind::FollowUp && cancels && !minds_own_hits && self.state.grabs.is_empty() {
            cns.set("movehitpersist", 1);
        }
        if self.state.has_armour() {
            self.begin_armoured(state_type, move_type, physics);
        }
    }

    fn begin(&mut self) {
        let State { kind, began, .. } = *self.state;
        for (variant, triggers) in &self.state.variants {
            let chosen = triggers.iter().fold(when("Time = 0"), When::and);
            self.controller("Another pose", "ChangeState", &chosen).set("value", variant);
        }
        if kind == StateKind::Intro {
            self.controller("Hold the round back", "AssertSpecial", &always()).set("flag", "Intro");
        }
        if matches!(kind, StateKind::Intro | StateKind::Win) {
            self.controller("Out of the fight", "NotHitBy", &always()).set("value", "SCA");
        }
        if kind == StateKind::Opening && began.contains(Environment::AIR) && began != Environment::AIR {
            self.set_var("Remember where it began", Var::BeganInAir, "Pos Y < 0", &self.state.starting());
            let on_the_ground = self.state.starting().and("Pos Y >= 0");
            self.controller("Start from rest on the ground", "VelSet", &on_the_ground).set("x", 0);
        }
    }

    fn change_counters(&mut self) {
        let state = self.state;
        for (index, frame) in state.playing.frames.iter().enumerate().filter(|_| !state.kind.is_shot()) {
            self.show().change_counters(frame, &when(state.entering(index)));
        }
    }

    fn play_frames(&mut self) {
        for (index, frame) in self.state.playing.frames.iter().enumerate() {
            self.enter(index, frame);
        }
        self.last();
    }

    fn enter(&mut self, index: usize, frame: &Frame) {
        let entering = when(self.state.entering(index));
        self.change_motion(frame, &entering);
        if let Some(sound) = show::sound(self.plan, frame) {
            self.controller("Sound", "PlaySnd", &entering).set("value", sound);
        }
        self.show().enter(frame, &entering);
        self.launch(index, frame, &entering);
        self.write_boxes(index, frame, &entering);
    }

    /// What lasts for as long as its frames show.
    fn last(&mut self) {
        let (state, frames) = (self.state, &self.state.playing.frames);
        let during = |run| when(state.showing(run, 0));
        // A trail that goes on round a loop must not start again.
        let goes_round = |first| state.looping().is_some_and(|it| it.first == first && frames[it.last].after_images);
        let begins = |first| match when(state.entering(first)) {
            entering if goes_round(first) => entering
                .and(format_args!("Time = {}", frames[..first].iter().map(|it| u64::from(it.ticks.0)).sum::<u64>())),
            entering => entering,
        };
        self.show().last(frames, during, begins);
        if !state.kind.is_shot() {
            self.show().dodge(frames, during);
            self.armour();
        }
    }
}
