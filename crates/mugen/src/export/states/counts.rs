//! Counters, the counts that start anew on the ground or after a combo, and what they do to damage.

use vscc_core::rules::LEAST_SCALED;
use vscc_core::{Frame, Percent};

use super::Writer;
use super::show::Show;
use crate::export::cns::EVEN_WHEN_THROWN;
use crate::export::conditions::DICE;
use crate::export::plan::{Plan, StateKind};
use crate::export::script::{Script, When, always, when};
use crate::export::variables::Slot;

/// The opponent is reeling or lying, and not just blocking.
const IN_A_COMBO: &str = "P2MoveType = H && (P2StateNo != [150, 155])";

/// The controllers that run on every tick.
pub fn upkeep(cns: &mut Script, plan: &Plan) {
    let (counters, ready) = (&plan.character.counters, plan.variables.find(Slot::Ready));
    for (slot, variable) in plan.variables.slots() {
        let mut set = |label, value: &str, when: When| {
            cns.controller(EVEN_WHEN_THROWN, label, "VarSet", &when).set(&variable, value);
        };
        match slot {
            Slot::AirJumps | Slot::Uses(_) => set("Back on the ground", "0", when("StateType != A")),
            Slot::Scaling => set("The combo is over", "0", when(format_args!("!({IN_A_COMBO})"))),
            Slot::Dice => set("Throw the dice", DICE, always()),
            Slot::Counter(place) => {
                let counter = &counters[place];
                if let Some(ready) = ready.as_ref().filter(|_| counter.start > 0) {
                    set("A new round", &counter.start.min(counter.most).to_string(), when(format_args!("!{ready}")));
                }
                if counter.timer {
                    let runs = when(format_args!("{variable} > 0")).and("MoveType != H || HitShakeOver");
                    set("A timer runs down", &format!("{variable} - 1"), runs);
                }
            }
            _ => {}
        }
    }
    if let Some(ready) = ready {
        cns.controller(EVEN_WHEN_THROWN, "The counters are set", "VarSet", &always()).set(&ready, 1);
    }
}

impl Show<'_> {
    pub fn change_counters(&mut self, frame: &Frame, entering: &When) {
        let (character, variables) = (self.plan.character, &self.plan.variables);
        for (change, place) in frame.counters.iter().filter_map(|it| Some((it, character.counter(&it.counter)?))) {
            let (counter, now) = (&character.counters[place], variables.get(Slot::Counter(place)));
            let (step, most) = (change.add.unsigned_abs(), counter.most);
            let value = match change.set {
                Some(_) => counter.changed(0, change).to_string(),
                None if change.add < 0 => format!("ifelse({now} < {step}, 0, {now} - {step})"),
                None => format!("ifelse({now} + {step} > {most}, {most}, {now} + {step})"),
            };
            self.controller("Counter", "VarSet", entering).comment(&counter.name).set(&now, value);
        }
    }
}

impl Writer<'_> {
    pub(super) fn count_use(&mut self) {
        let (state, variables) = (self.state, &self.plan.variables);
        if let Some(touched) = variables.find(Slot::ShotTouched).filter(|_| !state.shots.is_empty()) {
            self.controller("No contact yet", "VarSet", &state.starting()).set(&touched, 0);
        }
        if state.kind != StateKind::Opening {
            return;
        }
        if let Some(uses) = variables.find(Slot::Uses(state.id)) {
            self.controller("Count the use", "VarAdd", &state.starting().and("Pos Y < 0")).set(&uses, 1);
        }
        if let Some(lost) = variables.find(Slot::Scaling) {
            let (step, most) = (self.plan.character.scaling.0, Percent::FULL.0 - LEAST_SCALED.0);
            let cns = self.controller("One more move of a combo", "VarSet", &state.starting().and(IN_A_COMBO));
            cns.set(&lost, format_args!("ifelse({lost} + {step} > {most}, {most}, {lost} + {step})"));
        }
    }

    /// What damage is multiplied by, with this counter-hit bonus. None if it never changes for this fighter.
    pub(super) fn strength(&self, counter_bonus: Percent) -> Option<String> {
        let plan = self.plan;
        let read = |variable| if self.state.kind.is_shot() { format!("(Root, {variable})") } else { variable };
        let (mut kept, mut bonus) = (String::from("100"), String::from("100"));
        for (slot, variable) in plan.variables.slots() {
            match slot {
                Slot::Scaling => kept = format!("(100 - {})", read(variable)),
                Slot::Counter(place) => match plan.character.counters[place].damage_bonus.0 {
                    0 => {}
                    more => bonus += &format!(" + {more} * ({} > 0)", read(variable)),
                },
                _ => {}
            }
        }
        if counter_bonus.0 > 0 {
            bonus += &format!(" + {} * (P2MoveType = A)", counter_bonus.0);
        }
        // The hundredth makes a half round up, whatever a float makes of it.
        plan.varies_damage.then(|| format!("({kept} * ({bonus}) + 0.01) / 10000"))
    }

    /// The engines apply the multiplier as a hit lands, and to a Projectile as it is launched.
    pub(super) fn set_strength(&mut self) {
        let (state, playing) = (self.state, self.state.playing);
        let attacks = playing.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some());
        let Some(usual) = self.strength(Percent(0)).filter(|_| attacks) else { return };
        self.controller("Scaling and bonuses", "AttackMulSet", &always()).set("value", usual);
        for run in playing.hit_runs() {
            let bonus = playing.hit_of(run.start).counter_bonus;
            if let Some(strength) = self.strength(bonus).filter(|_| bonus.0 > 0) {
                self.controller("Counter hit", "AttackMulSet", &when(state.showing(run, 0))).set("value", strength);
            }
        }
    }
}
