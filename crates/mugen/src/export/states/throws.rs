//! Grabs: catching, holding and letting go.

use vscc_core::rules::{self, BREAK_STUN};
use vscc_core::{Buttons, Contact, Environment, Frame, Percent, Point, Reaction, VictimPose};

use super::hits::{flight, rank_letter, reaction};
use super::{JUMPING, JUST_LANDED, STANDING, Writer, reactions, show};
use crate::export::plan::{Grab, Plan, StateKind};
use crate::export::roles::FALLING;
use crate::export::script::{Script, When, always, when};
use crate::export::sff::Key;
use crate::export::variables::Slot;
use crate::export::{air, effects, inputs};

/// The states that a victim is put in.
const HELD: i32 = 900;
const LET_GO: i32 = 901;
const HELD_LOOSELY: i32 = 902;
const BREAKING_FREE: i32 = 903;
/// The thrower runs this one too.
const PUSHED_APART: i32 = 904;
/// The action that has an element for each pose.
const POSES_ACTION: i32 = HELD;
/// Each pose with the sprite that every fighter has for it. The last has its axis at the waist.
const POSES: [(VictimPose, Key); 5] = [
    (VictimPose::Reeling, Key(5000, 0)),
    (VictimPose::DoubledOver, Key(5020, 0)),
    (VictimPose::Flying, Key(5030, 0)),
    (VictimPose::Lying, Key(5040, 10)),
    (VictimPose::UpsideDown, Key(5061, 10)),
];
/// In thousandths a throw, for each level of the CPU.
const CPU_BREAKS: u16 = 60;

/// Every fighter has these.
const STRUCK_LOW_ACTION: i32 = 5012;
const BLOCKING_ACTION: i32 = 130;
const RECOVERING_IN_THE_AIR: i32 = 5040;

pub fn poses_action(animations: &mut Script, plan: &Plan) {
    if plan.variables.find(Slot::Pose).is_some() {
        let waist = Point::clamped(0, plan.build.height / 2);
        let sprites =
            POSES.map(|(pose, key)| (key, if pose == VictimPose::UpsideDown { waist } else { Point::default() }));
        let targets = plan.character.standing_frame().map_or(&[][..], |frame| &frame.targets);
        air::stills(
            animations,
            plan.host.own(POSES_ACTION),
            "A held victim's poses, in the victim's own sprites",
            targets,
            &sprites,
        );
    }
}

/// The state in which this grab holds its victim.
fn held_state(plan: &Plan, hit: &vscc_core::Hit) -> i32 {
    plan.host.own(if plan.character.throw_break.0 > 0 && !hit.unbreakable { HELD_LOOSELY } else { HELD })
}

fn can_be_broken(plan: &Plan) -> bool {
    plan.states
        .iter()
        .flat_map(|state| &state.grabs)
        .any(|grab| held_state(plan, &grab.hit) == plan.host.own(HELD_LOOSELY))
}

fn held(cns: &mut Script, plan: &Plan, number: i32, title: &str) {
    cns.banner(&format!("{title} (the victim runs this state)")).section(format_args!("Statedef {number}"));
    cns.set("type", 'A').set("movetype", 'H').set("physics", 'N').set_pair("velset", 0, 0).set("ctrl", 0);
    cns.controller(number, "Doubled over", "ChangeAnim", &always()).set("value", STRUCK_LOW_ACTION);
    if let Some(pose) = plan.variables.find(Slot::Pose) {
        let posed = when(format_args!("(EnemyNear, {pose}) = [1, {}]", POSES.len()));
        let cns = cns.controller(number, "The thrower's choice of pose", "ChangeAnim2", &posed);
        cns.set("value", plan.host.own(POSES_ACTION)).set("elem", format_args!("(EnemyNear, {pose})"));
    }
    let dropped = when("Time > 0").and("!GetHitVar(isbound)");
    cns.controller(number, "Freed", "SelfState", &dropped).set("value", RECOVERING_IN_THE_AIR);
}

fn breaking_states(cns: &mut Script, plan: &Plan) {
    let window = plan.character.throw_break.0;
    let [held_loosely, breaking_free, pushed_apart] =
        [HELD_LOOSELY, BREAKING_FREE, PUSHED_APART].map(|it| plan.host.own(it));
    held(cns, plan, held_loosely, "Held by a throw that can be broken");
    let presses = Buttons::all().iter().map(|button| inputs::is(&inputs::button_name(button)));
    let breaks = when("!AILevel").and(presses.collect::<Vec<_>>().join(" || "));
    let breaks = breaks.or(format_args!("Time = {}", window / 2)).and(format_args!("Random < {CPU_BREAKS} * AILevel"));
    let breaks = breaks.only_if(format_args!("Time < {window}"));
    cns.controller(held_loosely, "Break the throw", "ChangeState", &breaks).set("value", breaking_free);

    cns.banner("Breaking a throw, for the tick until the thrower notices");
    cns.section(format_args!("Statedef {breaking_free}")).set("type", 'A').set("movetype", 'H').set("physics", 'N');
    cns.controller(breaking_free, "Free", "ChangeState", &when("Time > 0")).set("value", pushed_apart);

    let (number, stun) = (pushed_apart, BREAK_STUN.0);
    cns.banner("Pushed apart by a broken throw (both run this state)").section(format_args!("Statedef {number}"));
    cns.set("type", 'S').set("movetype", 'I').set("physics", 'N').set("ctrl", 0);
    cns.set_pair("velset", plan.host.speed(-rules::break_push(plan.build)), 0);
    cns.controller(number, "As if blocking", "ChangeAnim", &when("Time = 0")).set("value", BLOCKING_ACTION);
    cns.controller(number, "Unharmed", "NotHitBy", &always()).set("value", "SCA");
    let over = when(format_args!("Time >= {stun}"));
    cns.controller(number, "End in the air", "SelfState", &over.clone().and("Pos Y < 0")).set("value", JUMPING);
    cns.set("ctrl", 1).controller(number, "End", "SelfState", &over).set("value", STANDING).set("ctrl", 1);
    cns.controller(number, "Land", "VelSet", &when(JUST_LANDED)).set("x", 0).set("y", 0);
    let cns = cns.controller(number, "Slow down", "VelMul", &when("Time > 0").and("Pos Y >= 0"));
    cns.set("x", format_args!("({stun} - Time) / ({}.0 - Time)", stun + 1));
    reactions::fall(cns, plan, number);
}

/// The thrower's part in a broken throw, in a state that runs on every tick.
pub fn notice_break(cns: &mut Script, plan: &Plan, state: i32) {
    if can_be_broken(plan) {
        let broken = when("NumTarget").and(format_args!("Target, StateNo = {}", plan.host.own(BREAKING_FREE)));
        cns.controller(state, "The throw is broken", "ChangeState", &broken).set("value", plan.host.own(PUSHED_APART));
    }
}

pub fn victim_states(cns: &mut Script, plan: &Plan) {
    held(cns, plan, plan.host.own(HELD), "Held by a throw");

    let number = plan.host.own(LET_GO);
    cns.banner("Let go by a throw (the victim runs this state)").section(format_args!("Statedef {number}"));
    cns.set("type", 'A').set("movetype", 'H').set("physics", 'N');
    cns.controller(number, "Knocked down", "SelfState", &when("HitFall").or("Life <= 0")).set("value", FALLING);
    cns.controller(number, "Pushed away", "SelfState", &always()).set("value", RECOVERING_IN_THE_AIR);
    if can_be_broken(plan) {
        breaking_states(cns, plan);
    }
}

fn while_holding(plan: &Plan, grab: &Grab, when: When) -> When {
    let (id, held) = (grab.id, held_state(plan, &grab.hit));
    when.only_if(format_args!("NumTarget({id})")).only_if(format_args!("Target({id}), StateNo = {held}"))
}

fn keeps_hold(frame: &Frame) -> bool {
    frame.hold.is_some() || !frame.boxes_of(Contact::Grab).is_empty()
}

impl Writer<'_> {
    /// Whether landing may end it while it holds a victim.
    pub(super) fn throws_to_the_ground(&self) -> bool {
        let (state, may_begin_in_air) = (self.state, self.state.began.contains(Environment::AIR));
        self.plan.has_modern_throws() && !state.grabs.is_empty() && rules::landing_ends(state.playing, may_begin_in_air)
    }

    pub(super) fn grab(&mut self, index: usize, begins: &When) {
        let (plan, state, stance) = (self.plan, self.state, self.attack_stance());
        let id = state.playing.hit_run(index).map_or(index, |run| run.start) + 1;
        let cns = self.controller("Grab", "HitDef", begins);
        cns.set("attr", format_args!("{stance}, {}T", rank_letter(state.leader.rank))).set("id", id);
        cns.set(
            "hitflag",
            super::hits::hit_flag(&state.playing.hit_of(index), if state.flies { "A" } else { "" }) + "-",
        )
        .set_pair("priority", 1, "Miss");
        cns.set("sparkno", -1).set("guard.dist", 0).set("p2facing", 1);
        cns.set("p2stateno", held_state(plan, &state.playing.hit_of(index)));
        if let Some(follower) = state.on_hit {
            cns.set("p1stateno", plan.states[follower].number);
        }
        reaction(cns, plan, &state.playing.hit_of(index));
    }

    /// Damages a held victim directly, as a HitDef would free it. Returns the condition for still using the HitDef.
    pub(super) fn strike_held_victim(&mut self, index: usize, mut begins: When) -> When {
        let (state, host, damage) = (self.state, self.plan.host, self.state.damage_of(index));
        if state.playing.frames[index].hold.is_none() {
            return begins;
        }
        let striking = begins.clone();
        for grab in &state.grabs {
            let striking = while_holding(self.plan, grab, striking.clone());
            self.hurt(grab, "Strike the held victim", damage, &striking);
            if let Some(sound) = state.playing.hit_of(index).hit_sound {
                self.controller("Sound of the blow", "PlaySnd", &striking).set("value", host.sound(sound));
            }
            begins = begins.only_if(format_args!("!NumTarget({})", grab.id));
        }
        begins
    }

    fn hurt(&mut self, grab: &Grab, label: &str, damage: u32, when: &When) {
        let (earned, given) = rules::meter_for(damage, false, self.state.leader.meter_cost);
        let change = match self.strength(Percent(0)) {
            Some(strength) => format!("-floor(0.5 + {damage} * ({strength}))"),
            None => (-i64::from(damage)).to_string(),
        };
        self.controller(label, "TargetLifeAdd", when).set("id", grab.id).set("value", change);
        self.controller("Meter", "PowerAdd", when).set("value", earned);
        self.controller("The victim's meter", "TargetPowerAdd", when).set("id", grab.id).set("value", given);
    }

    /// When the victim is let go in this state, if ever.
    fn release(&self, grab: &Grab) -> When {
        let frames = &self.state.playing.frames;
        let is_own = frames.get(grab.id - 1).is_some_and(|frame| !frame.boxes_of(Contact::Grab).is_empty());
        if is_own && self.state.on_hit.is_some() && self.state.kind == StateKind::Opening {
            return When::default();
        }
        let follows_hold = |index: usize| frames[..index].last().is_none_or(|last| keeps_hold(last) && !last.ends_move);
        let first_free = (0..frames.len()).filter(|&index| !keeps_hold(&frames[index]) && follows_hold(index));
        let mut release = first_free.fold(When::default(), |release, index| release.or(self.state.entering(index)));
        if self.throws_to_the_ground() {
            release = release.or(JUST_LANDED);
        }
        let holds_to_the_end = frames.last().is_some_and(keeps_hold) || frames.iter().any(|frame| frame.ends_move);
        if holds_to_the_end && self.state.next.is_none() { self.or_ending(release) } else { release }
    }

    pub(super) fn let_go(&mut self) {
        let host = self.plan.host;
        for grab in &self.state.grabs {
            let release = while_holding(self.plan, grab, self.release(grab));
            if release.is_never() {
                continue;
            }
            self.hurt(grab, "Damage of the throw", grab.damage, &release);
            if let Some(sound) = grab.hit.hit_sound {
                self.controller("Sound of the throw", "PlaySnd", &release).set("value", host.sound(sound));
            }
            let freeze = if self.plan.has_modern_throws() { grab.hit.freeze().0 } else { 0 };
            if freeze > 0 {
                self.controller("Freeze", "Pause", &release).set("time", freeze).set("endcmdbuftime", freeze);
            }
            if grab.hit.shake.0 > 0 {
                let plan = self.plan;
                show::shake(self.controller("Shake", "EnvShake", &release), plan, "", grab.hit.shake);
            }
            if let Some(spark) = grab.hit.spark.map(effects::spark) {
                let offset = Point::clamped(0, self.plan.build.height / 2);
                self.show().effect(vscc_core::Effect { offset, ..spark }, "p2", freeze, &release);
            }
            let speed = flight(self.plan, &grab.hit, true);
            self.controller("Face the thrower", "TargetFacing", &release).set("id", grab.id).set("value", -1);
            let cns = self.controller("Speed of the throw", "TargetVelSet", &release);
            cns.set("id", grab.id).set("x", host.speed(-speed.x)).set("y", host.speed(-speed.y));
            let flying = match grab.hit.reaction {
                _ if self.plan.has_modern_throws() => {
                    reactions::let_go_state(self.plan, &grab.hit).unwrap_or(host.own(LET_GO))
                }
                Reaction::Usual => host.own(LET_GO),
                reaction => reactions::flying_state(self.plan, reaction),
            };
            self.controller("Let go", "TargetState", &release).set("id", grab.id).set("value", flying);
        }
    }

    pub(super) fn hold(&mut self) {
        let (state, host, stays_put) = (self.state, self.plan.host, self.plan.has_modern_throws());
        for grab in &state.grabs {
            let leads_on_at_once = state.kind == StateKind::Opening && state.on_hit.is_some();
            let frames = state.playing.frames.iter().enumerate();
            for (index, frame) in frames.filter(|(_, frame)| keeps_hold(frame) && !leads_on_at_once) {
                let showing = while_holding(self.plan, grab, when(state.showing(index..index + 1, 0)));
                if let Some(pose) = self.plan.variables.find(Slot::Pose) {
                    let element = POSES.iter().position(|(pose, _)| Some(*pose) == frame.victim_pose);
                    self.controller("The victim's pose", "VarSet", &showing).set(&pose, element.map_or(0, |at| at + 1));
                }
                let cns = self.controller("Hold the victim", "TargetBind", &showing).set("id", grab.id);
                match frame.hold {
                    Some(hold) => cns.set("pos", host.place(hold)),
                    None if stays_put => cns.set_pair("pos", "P2Dist X - Vel X", "P2Dist Y - Vel Y"),
                    None => cns.set_pair("pos", "P2Dist X", "P2Dist Y"),
                };
            }
        }
    }
}
