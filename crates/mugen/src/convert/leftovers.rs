//! Accounts for all the code that no move played, so that nothing is dropped in silence.

use rustc_hash::FxHashSet;

use super::engine::BACKGROUND;
use super::engine::{is_common_state, variable_set_by};
use super::moves::Converter;
use super::search::patterns_in;
use super::wording::described;
use crate::read::cns::{Controller, State};
use crate::report::{Kind, Report};

const FOR_HELPERS: [&str; 5] = ["destroyself", "bindtoroot", "bindtoparent", "parentvarset", "parentvaradd"];

impl Converter<'_, '_> {
    /// Adds the states that no input reached but that look like moves: the CMD names them, or they attack.
    pub fn add_unreached_states(&mut self) {
        let script = self.script;
        let changes = script.controllers_of(&[-1]).filter(|controller| controller.kind == "changestate");
        let named =
            changes.filter_map(|change| Some((self.rest.value_of(change, "value")?.whole(), change.label.as_ref())));
        let is_for_helpers =
            |state: &State| state.controllers.iter().any(|own| FOR_HELPERS.contains(&own.kind.as_str()));
        let attacks = script
            .states
            .values()
            .filter(|state| state.fields.letter("movetype") == Some('A') && !is_for_helpers(state));
        for (number, label) in named.chain(attacks.map(|state| (state.number, None))).collect::<Vec<_>>() {
            if !is_common_state(number) && !self.drafts.played.contains(&number) && !script.is_exhausted() {
                self.add_unreached(number, label);
            }
        }
    }

    pub fn note_leftovers(&mut self) {
        let mut drafts = std::mem::take(&mut self.drafts.list);
        let mut report = std::mem::take(&mut self.drafts.notes);
        for draft in &mut drafts {
            draft.states.iter().for_each(|state| self.note_unfired(&state.controllers, &mut draft.notes));
        }
        let entries: FxHashSet<_> =
            self.entries.iter().map(|(entry, _)| std::ptr::from_ref(entry.search.controller)).collect();
        let is_used = |own: *const Controller| entries.contains(&own) || self.fired.contains(&own);
        for state in self.script.states.values() {
            let number = state.number;
            match number {
                _ if BACKGROUND.contains(&number) => {
                    let others = state.controllers.iter().filter(|own| !is_used(*own));
                    others.for_each(|controller| self.note_background(controller, &mut report));
                }
                _ if self.drafts.played.contains(&number) => self.note_unfired(&state.controllers, &mut report),
                _ if state.place.line.is_none() => {}
                _ if self.script.victims_states.borrow().contains(&number) => {
                    let what = format!("state {number}, a victim's, gives only its damage, speed, poses and bounce");
                    report.add(Kind::Setting, &state.place, what);
                }
                _ if is_common_state(number) => {
                    let what = format!("state {number}, for which the arena has its own rules");
                    report.add(Kind::Unused, &state.place, what);
                }
                _ => report.add(Kind::Unused, &state.place, format!("state {number}")),
            }
        }
        (self.drafts.list, self.drafts.notes) = (drafts, report);
    }

    fn note_background(&self, controller: &Controller, report: &mut Report) {
        let patterns = patterns_in(self.script, &[controller]);
        let (kind, what) = match controller.kind.as_str() {
            "changestate" if patterns.iter().any(|pattern| pattern.foreign) => {
                (Kind::Input, "an input on a button that vscc lacks is left out")
            }
            "changestate" if !patterns.is_empty() => {
                (Kind::Input, "an input that starts no move by itself is left out")
            }
            _ => (Kind::Background, controller.title()),
        };
        report.add(kind, &controller.place, what);
    }

    fn note_unfired(&self, controllers: &[Controller], notes: &mut Report) {
        for controller in controllers.iter().filter(|own| !self.fired.contains(&std::ptr::from_ref(*own))) {
            let (title, place) = (controller.title(), &controller.place);
            let target = self.rest.value_of(controller, "value").map(|state| state.whole());
            let target = target.filter(|_| controller.kind.ends_with("state") && controller.kind != "targetstate");
            match target {
                _ if controller.kind == "null" => {}
                _ if controller.is_effect() => notes.add(Kind::Effect, place, title),
                _ if variable_set_by(controller).is_some() || target.is_some_and(is_common_state) => {
                    notes.add(Kind::Unused, place, title)
                }
                Some(state) if !patterns_in(self.script, &[controller]).is_empty() => {
                    notes.add(Kind::Input, place, format!("pressing more keys no longer leads on to state {state}"));
                }
                Some(state) if self.drafts.played.contains(&state) => notes.add(Kind::Unused, place, title),
                _ => notes.add(
                    Kind::Condition,
                    place,
                    format!("{} is left out, as it did not happen when the move was tried", described(controller)),
                ),
            }
        }
    }
}
