//! Damage follows a move's timing and boxes. This says so as it happens, and can bring the old number back.

use vscc_core::MoveId;
use vscc_widgets::Host;

use super::damage::{DamageEdit, Pricing};
use super::karma;
use crate::context::Context;

/// How a run of edits has changed one move's damage.
#[derive(Clone, Copy, Default)]
pub struct Drift {
    of_move: MoveId,
    from: u32,
    to: u32,
}

impl Drift {
    /// The damage before the run of edits that led to `pricing`.
    fn start(self, pricing: Pricing) -> u32 {
        if (self.of_move, self.to) == (pricing.of_move, pricing.damage) { self.from } else { pricing.damage }
    }

    /// Call after an edit that was not to the damage itself.
    pub fn follow(&mut self, before: Option<Pricing>, now: Option<Pricing>, cx: &mut Context) {
        let Some(now @ Pricing { of_move, fair, damage: to, pinned: false, .. }) = now else { return };
        let from = before.filter(|before| before.of_move == of_move).map_or(now.damage, |before| self.start(before));
        *self = Self { of_move, from, to };
        if fair < 1 && to <= 1 && before.is_none_or(|before| fair < before.fair) {
            cx.say(format!("Damage is down to {to}. {}", karma::TOO_SAFE));
        } else if from != to && before.is_some_and(|before| before.damage != to) {
            cx.say(format!(
                "Damage {from} → {to}. Ctrl+K keeps {from}. Until it is pinned, it follows the timing and the boxes."
            ));
        }
    }

    /// Pins the damage at what it was.
    pub fn keep(self, pricing: Option<Pricing>, cx: &mut Context) {
        let Some(mut pricing) = pricing else { return cx.say("This move deals no damage.") };
        let damage = self.start(pricing);
        cx.say(format!("Damage is pinned at {damage}. Only Karma will change."));
        pricing.pinned = true;
        pricing.edit(DamageEdit::Set(damage), cx);
    }
}
