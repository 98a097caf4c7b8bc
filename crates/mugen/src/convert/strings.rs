//! Strings: attacks reached only by pressing the same button again. A vscc move cannot wait for another press, so the
//! next attack follows automatically on a hit.

use rustc_hash::FxHashSet;

use super::engine::Machine;
use super::entries::{BACKGROUND, entering};
use super::moves::{Converter, first_attack};
use super::trace::Trace;
use crate::read::cns::Controller;
use crate::report::{Kind, Report};

impl<'a> Converter<'a, '_> {
    /// Traces `start` with its button pressed again as early as possible after each hit. `None` if that changes
    /// nothing.
    pub fn string(&mut self, start: Machine<'a>, notes: &mut Report) -> Option<Trace<'a>> {
        let input = start.input.clone().filter(|input| !input.is_motion() && !input.buttons.is_empty())?;
        // A state with an input of its own is a cancel, which is the player's to choose.
        let usable = self.entries.iter().filter(|(entry, _)| !entry.environments.is_empty());
        let mut passed: FxHashSet<i32> = usable.map(|(entry, _)| entry.state).collect();
        let mut links: Vec<(&'a Controller, i32)> = Vec::new();
        let trace = Trace::steered(start, |machine| {
            passed.insert(machine.state_number);
            let state = machine.state.filter(|_| machine.has_contact && !machine.is_changing_state())?;
            let (mut idle, mut pressed) = (machine.clone(), entering(machine.clone(), &input));
            idle.never_random = true;
            [&mut idle, &mut pressed].into_iter().for_each(|either| either.set_variables(&self.setters));
            let changes = self.script.controllers_of(&BACKGROUND).chain(&state.controllers);
            let link = changes.filter(|own| own.kind == "changestate").find_map(|change| {
                let needs_the_press = pressed.fires(change).is_true() && !idle.fires(change).is_true();
                let to = needs_the_press.then(|| pressed.value_of(change, "value"))??.whole();
                (!passed.contains(&to) && first_attack(&self.rest, to).is_some()).then_some((change, to))
            })?;
            links.push(link);
            Some(link.1)
        });
        for &(link, state) in &links {
            self.fired.insert(link);
            notes.add(Kind::Input, &link.place, format!("a hit goes on to state {state} without a further {input}"));
        }
        (!links.is_empty()).then_some(trace)
    }
}
