//! Grabs: catching, holding and letting go.

use vscc_core::{Contact, Frame, rules};

use super::Writer;
use super::hits::{flight, rank_letter, reaction};
use crate::export::plan::{Grab, StateKind};
use crate::export::roles::FALLING;
use crate::export::script::{Pixels, Script, When, always, when};
use crate::export::snd::SoundKey;

/// The states that a victim is put in.
const HELD: i32 = 900;
const LET_GO: i32 = 901;

/// Every fighter has these.
const STRUCK_LOW_ACTION: i32 = 5012;
const RECOVERING_IN_THE_AIR: i32 = 5040;

pub fn victim_states(cns: &mut Script) {
    cns.banner("Held by a throw (the victim runs this state)").section(format_args!("Statedef {HELD}"));
    cns.set("type", 'A').set("movetype", 'H').set("physics", 'N').set_pair("velset", 0, 0).set("ctrl", 0);
    cns.controller(HELD, "Doubled over", "ChangeAnim", &always()).set("value", STRUCK_LOW_ACTION);
    let dropped = when("Time > 0").and("!GetHitVar(isbound)");
    cns.controller(HELD, "Freed", "SelfState", &dropped).set("value", RECOVERING_IN_THE_AIR);

    cns.banner("Let go by a throw (the victim runs this state)").section(format_args!("Statedef {LET_GO}"));
    cns.set("type", 'A').set("movetype", 'H').set("physics", 'N');
    cns.controller(LET_GO, "Knocked down", "SelfState", &when("HitFall").or("Life <= 0")).set("value", FALLING);
    cns.controller(LET_GO, "Pushed away", "SelfState", &always()).set("value", RECOVERING_IN_THE_AIR);
}

fn while_holding(grab: &Grab, when: When) -> When {
    when.only_if(format_args!("NumTarget({})", grab.id)).only_if(format_args!("Target({}), StateNo = {HELD}", grab.id))
}

fn keeps_hold(frame: &Frame) -> bool {
    frame.hold.is_some() || !frame.boxes_of(Contact::Grab).is_empty()
}

impl Writer<'_> {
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
        cns.set("sparkno", -1).set("guard.dist", 0).set("p2facing", 1).set("p2stateno", HELD);
        if let Some(follower) = state.on_hit {
            cns.set("p1stateno", plan.states[follower].number);
        }
        reaction(cns, plan, &state.playing.hit_of(index));
    }

    /// Damages a held victim directly, as a HitDef would free it. Returns the condition for still using the HitDef.
    pub(super) fn strike_held_victim(&mut self, index: usize, mut begins: When) -> When {
        let (state, damage) = (self.state, self.state.damage_of(index));
        if state.playing.frames[index].hold.is_none() {
            return begins;
        }
        let striking = begins.clone();
        for grab in &state.grabs {
            let striking = while_holding(grab, striking.clone());
            self.hurt(grab, "Strike the held victim", damage, &striking);
            if let Some(sound) = state.playing.hit_of(index).hit_sound {
                self.controller("Sound of the blow", "PlaySnd", &striking).set("value", SoundKey(sound));
            }
            begins = begins.only_if(format_args!("!NumTarget({})", grab.id));
        }
        begins
    }

    fn hurt(&mut self, grab: &Grab, label: &str, damage: u32, when: &When) {
        let (earned, given) = rules::meter_for(damage, false, self.state.leader.meter_cost);
        self.controller(label, "TargetLifeAdd", when).set("id", grab.id).set("value", -i64::from(damage));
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
        let release =
            first_free.fold(When::default(), |release, index| release.or(format!("AnimElem = {}", index + 1)));
        let holds_to_the_end = frames.last().is_some_and(keeps_hold) || frames.iter().any(|frame| frame.ends_move);
        if holds_to_the_end && self.state.next.is_none() { self.or_ending(release) } else { release }
    }

    pub(super) fn let_go(&mut self) {
        for grab in &self.state.grabs {
            let release = while_holding(grab, self.release(grab));
            if release.is_never() {
                continue;
            }
            self.hurt(grab, "Damage of the throw", grab.damage, &release);
            if let Some(sound) = grab.hit.hit_sound {
                self.controller("Sound of the throw", "PlaySnd", &release).set("value", SoundKey(sound));
            }
            let speed = flight(self.plan, &grab.hit, true);
            self.controller("Face the thrower", "TargetFacing", &release).set("id", grab.id).set("value", -1);
            let cns = self.controller("Speed of the throw", "TargetVelSet", &release);
            cns.set("id", grab.id).set("x", Pixels(-speed.x)).set("y", Pixels(-speed.y));
            self.controller("Let go", "TargetState", &release).set("id", grab.id).set("value", LET_GO);
        }
    }

    pub(super) fn hold(&mut self) {
        let state = self.state;
        for grab in &state.grabs {
            let leads_on_at_once = state.kind == StateKind::Opening && state.on_hit.is_some();
            for (element, frame) in state.elements().filter(|(_, frame)| keeps_hold(frame) && !leads_on_at_once) {
                let showing = while_holding(grab, when(format_args!("AnimElemNo(0) = {element}")));
                let cns = self.controller("Hold the victim", "TargetBind", &showing).set("id", grab.id);
                match frame.hold {
                    Some(hold) => cns.set_pair("pos", hold.x, -i32::from(hold.y)),
                    None => cns.set_pair("pos", "P2Dist X", "P2Dist Y"),
                };
            }
        }
    }
}
