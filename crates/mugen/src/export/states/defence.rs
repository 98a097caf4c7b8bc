//! Dodges, passing through, armour, and counting the blows that a move stops.
//!
//! A blow on armour takes the fighter out of its state, and the engines can set an animation only to the start of an
//! element. So an armoured frame is written as an element for each tick, and the move has two states: one that begins
//! it, and one that plays it and can be entered again.

use std::ops::Range;

use vscc_core::Frame;

use super::show::{Show, runs};
use super::{KNOCKED_BACK, Writer};
use crate::export::plan::Plan;
use crate::export::script::{Script, When, always, when};
use crate::export::variables::{Slot, blocks, defends};

pub const ABSORBING: i32 = 920;

pub fn absorbing_state(cns: &mut Script, plan: &Plan) {
    let [Some(defended), Some(resume), Some(element)] =
        [Slot::Defended, Slot::Resume, Slot::Element].map(|slot| plan.variables.find(slot))
    else {
        return;
    };
    let number = plan.host.own(ABSORBING);
    cns.banner("Armour absorbs a blow").section(format_args!("Statedef {number}"));
    cns.set("type", 'U').set("movetype", 'H').set("physics", 'N').set("hitdefpersist", 1).set("movehitpersist", 1);
    cns.controller(number, "Count it", "VarAdd", &when("Time = 0")).set(&defended, 1);
    cns.controller(number, "How far the move got", "VarSet", &when("Time = 0")).set(&element, "AnimElemNo(0)");
    cns.controller(number, "Stay there", "ChangeAnim", &always()).set("value", "Anim").set("elem", element);
    // The engines take the damage at the end of the first tick.
    let over = when("Time > 0").and("HitShakeOver");
    cns.controller(number, "Beaten", "ChangeState", &over.clone().and("Life <= 0")).set("value", KNOCKED_BACK);
    cns.controller(number, "Go on", "ChangeState", &over).set("value", resume);
    cns.controller(number, "Stand still", "PosFreeze", &always());
}

impl Show<'_> {
    /// `during` gives the triggers for a run of frames.
    pub fn dodge(&mut self, frames: &[Frame], during: impl Fn(Range<usize>) -> When) {
        let dodged = |frame: &Frame| {
            let kinds = [(frame.dodges_strikes, "AA"), (frame.dodges_throws, "AT"), (frame.dodges_projectiles, "AP")];
            let kinds: String = kinds.iter().filter(|(dodges, _)| *dodges).flat_map(|(_, kind)| [", ", kind]).collect();
            Some(kinds).filter(|kinds| !kinds.is_empty())
        };
        for (run, kinds) in runs(frames, dodged) {
            self.controller("Dodge", "NotHitBy", &during(run)).set("value2", kinds);
        }
        for (run, ()) in runs(frames, |frame| frame.passes_through.then_some(())) {
            self.controller("Pass through", "PlayerPush", &during(run)).set("value", 0);
        }
    }
}

impl Writer<'_> {
    /// Ends the state that begins an armoured move, and starts the one that plays it.
    pub(super) fn begin_armoured(&mut self, state_type: char, move_type: char, physics: char) {
        let (number, body, variables) = (self.state.number, self.state.body, &self.plan.variables);
        self.cns.controller(number, "No blows yet", "VarSet", &always()).set(&variables.get(Slot::Defended), 0);
        self.cns.controller(number, "After a blow", "VarSet", &always()).set(&variables.get(Slot::Resume), body);
        self.cns.controller(number, "Play it", "ChangeState", &always()).set("value", body);
        self.cns.banner(&format!("{}: from its start, or after a blow", self.state.playing.name));
        self.cns.section(format_args!("Statedef {body}")).set("type", state_type).set("movetype", move_type);
        self.cns.set("physics", physics).set("hitdefpersist", 1).set("movehitpersist", 1);
    }

    pub(super) fn count_blocks(&mut self) {
        let state = self.state;
        let Some(defended) = self.plan.variables.find(Slot::Defended) else { return };
        if state.kind.is_shot() || !defends(state.playing) {
            return;
        }
        if !state.has_armour() {
            self.controller("No blows yet", "VarSet", &when("Time = 0")).set(&defended, 0);
        }
        // The engines report a ReversalDef as a hit, on the tick after it.
        let blocking = runs(&state.playing.frames, |frame| blocks(frame).then_some(()));
        let blocked = blocking.into_iter().fold(When::default(), |any, (run, ())| any.or(state.showing(run, -1)));
        if !blocked.is_never() {
            let blocked = blocked.only_if("MoveHit = 1");
            self.controller("Count the blocked blow", "VarAdd", &blocked).set(&defended, 1).set("ignorehitpause", 1);
            self.controller("That was no hit", "MoveHitReset", &blocked).set("ignorehitpause", 1);
        }
    }

    pub(super) fn armour(&mut self) {
        let (state, defended) = (self.state, self.plan.variables.get(Slot::Defended));
        let absorbing = self.plan.host.own(ABSORBING);
        let armour = |frame: &Frame| Some(frame.armour).filter(|&hits| hits > 0 && state.has_armour());
        for (run, hits) in runs(&state.playing.frames, armour) {
            let holds = when(state.showing(run, 0)).and(format_args!("{defended} < {hits}"));
            self.controller("Armour", "HitOverride", &holds).set("attr", "SCA, AA, AP").set("stateno", absorbing);
        }
    }
}
