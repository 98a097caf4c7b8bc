//! Moves launched by a frame. A straight shot with one hit is the engines' Projectile; any other is a Helper.

use rustc_hash::FxHashSet;
use vscc_core::rules::MAX_PROJECTILES;
use vscc_core::{Frame, Move, Point, Repeat, Velocity};

use super::hits::parameters;
use super::{JUGGLE_COST, Var, Writer, reactions, show};
use crate::export::plan::{Plan, State, StateKind};
use crate::export::script::{Script, When, always, when};
use crate::export::variables::Slot;

/// Where a helper goes when another projectile meets it.
const CLASHED: i32 = 910;

/// Whether its frames do something that a Projectile cannot, apart from how they move.
pub fn is_showy(shot: &Move) -> bool {
    let trails = shot.frames.first().is_some_and(|first| first.after_images);
    shot.frames.iter().any(|frame| {
        !frame.other_sounds.is_empty()
            || !frame.effects.is_empty()
            || frame.tint.is_some()
            || frame.after_images != trails
            || frame.shake.0 > 0
            || frame.hit.is_some_and(|hit| hit.counter_bonus.0 > 0)
    })
}

/// The first frame's speed, if no frame does more than show a picture at that speed.
fn steady_speed(shot: &State) -> Option<Velocity> {
    let first = shot.playing.frames.first()?;
    let speed = first.speed_change;
    let keeps = |zeroed: bool, change, steady| if zeroed { change == steady } else { change == Default::default() };
    let keeps_speed = |frame: &Frame| {
        keeps(frame.zero_x, frame.speed_change.x, speed.x) && keeps(frame.zero_y, frame.speed_change.y, speed.y)
    };
    let is_quiet = |frame: &Frame| {
        !(frame.turn
            || frame.ends_move
            || frame.sound.is_some()
            || frame.spawn.is_some()
            || frame.shift != Point::default())
    };
    let loops_plainly = shot.looping().is_none_or(|looping| {
        let to_the_end = looping.last + 1 == shot.playing.frames.len();
        to_the_end && !matches!(looping.repeat, Repeat::Times(_)) && (looping.first > 0 || keeps_speed(first))
    });
    let frames = &shot.playing.frames;
    (loops_plainly && !is_showy(shot.playing) && frames.iter().all(is_quiet) && frames[1..].iter().all(keeps_speed))
        .then_some(speed)
}

/// The shot's speed, if it is simple enough for the Projectile controller. Otherwise it needs a Helper.
pub fn straight(plan: &Plan, shot: &State) -> Option<Velocity> {
    let is_plain_burst = |burst: &State| {
        let ends = burst.kind == StateKind::Burst && burst.next.is_none() && burst.looping().is_none();
        ends && steady_speed(burst) == Some(Velocity::default())
    };
    let ends_plainly = shot.next.is_none() && shot.on_hit.is_none_or(|burst| is_plain_burst(&plan.states[burst]));
    // A Projectile turns round to fly backward.
    steady_speed(shot).filter(|speed| ends_plainly && shot.playing.hit_runs().count() == 1 && speed.x.0 >= 0)
}

/// The numbers of the states that helpers run.
pub fn helper_states(plan: &Plan) -> FxHashSet<i32> {
    let launched = plan.states.iter().flat_map(|state| &state.shots).map(|&(_, shot)| &plan.states[shot]);
    let mut pending: Vec<&State> = launched.filter(|shot| straight(plan, shot).is_none()).collect();
    let mut numbers = FxHashSet::default();
    while let Some(shot) = pending.pop() {
        if numbers.insert(shot.number) {
            pending.extend(shot.next.iter().chain(&shot.on_hit).map(|&follower| &plan.states[follower]));
        }
    }
    numbers
}

pub fn clashed_state(cns: &mut Script, plan: &Plan) {
    let number = plan.host.own(CLASHED);
    cns.banner("A helper that another projectile has met").section(format_args!("Statedef {number}"));
    cns.set("type", 'A').set("movetype", 'I').set("physics", 'N');
    cns.controller(number, "Gone", "DestroySelf", &always());
}

impl Writer<'_> {
    pub(super) fn launch(&mut self, index: usize, frame: &Frame, entering: &When) {
        let (plan, shots) = (self.plan, &self.state.shots);
        let (Some(spawn), Ok(found)) = (frame.spawn, shots.binary_search_by_key(&index, |&(at, _)| at)) else { return };
        let (shot, place) = (&plan.states[shots[found].1], plan.host.place(spawn.offset));
        let Some(speed) = straight(plan, shot) else {
            let has_room = entering.clone().and(format_args!("NumHelper < {MAX_PROJECTILES}"));
            let cns = self.controller("Launch", "Helper", &has_room).comment(&shot.playing.name);
            cns.set_text("name", &shot.playing.name).set("id", shot.number).set("stateno", shot.number);
            cns.set("postype", "p1").set("pos", place).set("ownpal", 1);
            return;
        };
        let cns = self.controller("Launch", "Projectile", entering).comment(&shot.playing.name);
        cns.set("projid", shot.number).set("projanim", shot.action);
        if let Some(burst) = shot.on_hit.map(|burst| plan.states[burst].action) {
            cns.set("projhitanim", burst).set("projcancelanim", burst).set("projremanim", -1);
        }
        cns.set("offset", place).set_pair("velocity", plan.host.speed(speed.x), plan.host.speed(-speed.y));
        cns.set("projremovetime", shot.playing.lifetime.0.max(1)).set("air.juggle", JUGGLE_COST);
        if plan.host.scale() != 1.0 {
            cns.set_pair("projscale", plan.host.scale(), plan.host.scale());
        }
        if shot.playing.frames.iter().any(|frame| frame.after_images) {
            show::trail(cns.set("afterimage.time", -1), "afterimage.");
        }
        parameters(cns, plan, shot, shot.playing.hit_runs().next().map_or(0, |run| run.start), 'S');
    }

    /// Writes the ways in which a helper ends, other than by running out of frames.
    pub(super) fn end_of_flight(&mut self) {
        let (state, hits) = (self.state, self.state.playing.hit_runs().count());
        if hits == 0 {
            self.controller("Out of the fight", "NotHitBy", &always()).set("value", "SCA");
        } else {
            self.controller("Only projectiles meet it", "HitBy", &always()).set("value", "SCA, AP");
            let clashed = self.plan.host.own(CLASHED);
            let cns = self.controller("Clash", "HitOverride", &always());
            cns.set("attr", "SCA, AP").set("stateno", clashed).set("time", 1);

            let reacts = |it: &&_| state.playing.hit_runs().any(|run| state.playing.hit_of(run.start).reaction == **it);
            for &reaction in self.plan.reactions.iter().filter(reacts) {
                reactions::take_over(self.cns, self.plan, state.number, reaction);
            }

            let contact = when("MoveContact");
            if let Some(touched) = self.plan.variables.find(Slot::ShotTouched) {
                self.controller("Allow a cancel", "ParentVarSet", &contact).set(&touched, 1).set("ignorehitpause", 1);
            }
            self.set_var("No hits yet", Var::HitsLanded, 0, &when("Time = 0"));
            self.controller("Count the hit", "VarAdd", &contact).set(&Var::HitsLanded.to_string(), 1);
            self.controller("Ready for the next", "MoveHitReset", &contact);
            let spent = when(format_args!("{} >= {hits}", Var::HitsLanded));
            self.controller("Stop when spent", "VelSet", &spent).set("x", 0).set("y", 0);
            self.turn_into(state.on_hit, "Its hits are spent", &spent);
        }
        let over = when(format_args!("Time >= {}", state.playing.lifetime.0.max(1)));
        self.turn_into(state.next, "Its time is up", &over);
    }

    pub(super) fn turn_into(&mut self, follower: Option<usize>, label: &str, when: &When) {
        match follower {
            Some(follower) => self.change_to(follower, label, when),
            None => _ = self.controller(label, "DestroySelf", when),
        }
    }

    pub(super) fn start_over(&mut self, ending: &When) {
        self.controller("Start over from rest", "VelSet", ending).set("x", 0).set("y", 0);
        if self.state.looping().is_some() {
            self.set_var("Start the loop over", Var::Passes, 0, ending);
        }
        self.go_to_frame(0, "Start over", ending);
    }
}
