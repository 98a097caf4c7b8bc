//! A character that vscc exported reads its inputs through variables, which trying commands would never set. Its labels
//! name the inputs, so it is rewritten to ask for them as commands.

use super::Variable;
use crate::read::cmd::{Commands, KEYS_LABEL, Pattern, labelled_input};
use crate::read::cns::{Controller, State};
use crate::read::expr::Expr;

/// `state` is the one that reads input. Returns whether it is an export's.
pub fn restore_commands(state: &mut State, commands: &mut Commands) -> bool {
    let reads_keys = |own: &Controller| own.label.as_ref().is_some_and(|label| label.starts_with(KEYS_LABEL));
    if !state.controllers.iter().any(reads_keys) {
        return false;
    }
    state.controllers.retain(|controller| !reads_keys(controller));
    for entry in &mut state.controllers {
        let Some(input) = entry.label.as_deref().and_then(labelled_input) else { continue };
        entry.always.retain(|condition| {
            let mut reads_a_variable = false;
            condition.walk(&mut |expr| reads_a_variable |= Variable::named_by(expr).is_some());
            !reads_a_variable
        });
        // A branch also asks, in the same way, that the press is a new one.
        let is_about_keys = |it: &Expr| matches!(it, Expr::Binary("&", keys, _) if Variable::named_by(keys).is_some());
        entry.groups.iter_mut().for_each(|group| group.retain(|condition| !is_about_keys(condition)));
        let name = input.to_string();
        entry.always.push(Expr::Command(name.clone()));
        commands.insert(name, vec![Pattern::of(input, entry.place.clone())]);
    }
    true
}
