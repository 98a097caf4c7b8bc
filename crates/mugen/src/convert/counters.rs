//! The counters that the converted moves need.

use vscc_core::{Counter, CounterChange, Measure, Role};

use super::moves::Converter;

const ON_THE_GROUND: [Role; 5] = [Role::Stand, Role::Walk, Role::Back, Role::Crouch, Role::Land];
const BEING_HIT: [Role; 4] = [Role::Struck, Role::CrouchStruck, Role::AirStruck, Role::Knockdown];

impl Converter<'_, '_> {
    /// Keeps the counters that some condition asks about. Roles reset those that the engine's own code did.
    pub fn counters(&mut self) -> Vec<Counter> {
        let mut counters = Vec::new();
        for tally in self.script.tallies() {
            let name = &tally.counter.name;
            let measure = Measure::Counter(name.clone());
            let is_asked = self.drafts.iter().flat_map(|draft| &draft.made.conditions).any(|it| it.of == measure);
            for made in self.drafts.list.iter_mut().map(|draft| &mut draft.made) {
                let set = match made.role() {
                    _ if !is_asked => {
                        made.frames.iter_mut().for_each(|frame| frame.counters.retain(|it| it.counter != *name));
                        None
                    }
                    Some(role) if ON_THE_GROUND.contains(&role) => tally.on_ground,
                    Some(role) if BEING_HIT.contains(&role) => tally.when_hit,
                    _ => None,
                };
                if let Some(first) = made.frames.first_mut().filter(|_| set.is_some()) {
                    first.counters.push(CounterChange { counter: name.clone(), set, add: 0 });
                }
            }
            counters.extend(is_asked.then(|| tally.counter.clone()));
        }
        counters
    }
}
