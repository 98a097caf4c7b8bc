//! The Damage field, which shows what a move really deals.
//!
//! Every landing of a repeated hit deals the same whole number, so a move that asks for 269 in six hits deals 264.

use vscc_core::karma::{Score, Scorer};
use vscc_core::{Character, Damage, MoveId};
use vscc_widgets::Host;

use crate::context::Context;

pub const MOST_DAMAGE: u32 = 9999;

/// What the Damage field shows and changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pricing {
    leader: MoveId,
    /// The move whose setting the field changes.
    pub of_move: MoveId,
    /// What the leader's other hits deal, when the field is for a follow-up alone.
    not_shown: u32,
    pub fair: i32,
    pub damage: u32,
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageEdit {
    Set(u32),
    Pin(bool),
    Fair,
}

impl Pricing {
    /// `None` for a harmless move. A follow-up shares its leader's damage, unless it has its own pinned.
    pub fn of(character: &Character, id: MoveId, leader: MoveId, score: &Score) -> Option<Self> {
        let is_pinned = |id| character.moves.get(id).is_some_and(|found| matches!(found.damage, Damage::Pinned(_)));
        let of_move = if is_pinned(id) { id } else { leader };
        let whole =
            Self { leader, of_move, not_shown: 0, fair: score.fair, damage: score.damage, pinned: is_pinned(of_move) };
        let not_shown = if of_move == leader { 0 } else { whole.dealt_if_asking(0, character) };
        (!score.hits.is_empty()).then_some(Self { not_shown, damage: score.damage.saturating_sub(not_shown), ..whole })
    }

    /// What the field would show if the move's setting were `asked`.
    fn dealt_if_asking(&self, asked: u32, character: &Character) -> u32 {
        let mut changed = character.clone();
        changed.moves.get_mut(self.of_move).into_iter().for_each(|priced| priced.damage = Damage::Pinned(asked));
        Scorer::default().score(&changed, self.leader).map_or(0, |score| score.damage.saturating_sub(self.not_shown))
    }

    /// What to ask for so as to deal `wanted`. If nothing does, it goes on the way that the number was moving, so that
    /// every step of the field changes it. `None` if the setting has no effect.
    fn asking_for(&self, wanted: u32, character: &Character) -> Option<u32> {
        let dealt = |asked| self.dealt_if_asking(asked, character);
        let by_follow_ups = dealt(0);
        let reaching = |total: u32| {
            let least = total.saturating_sub(by_follow_ups);
            (least..=least.saturating_add(MOST_DAMAGE)).find(|&asked| dealt(asked) >= total)
        };
        if dealt(MOST_DAMAGE) == by_follow_ups {
            return None;
        }
        match reaching(wanted)? {
            asked if wanted < self.damage && dealt(asked) > wanted => {
                reaching(dealt(wanted.saturating_sub(by_follow_ups)))
            }
            asked => Some(asked),
        }
    }

    pub fn edit(&self, edit: DamageEdit, cx: &mut Context) {
        let (wanted, pinned) = match edit {
            DamageEdit::Set(wanted) => (wanted, self.pinned),
            DamageEdit::Pin(pinned) => (self.damage, pinned),
            DamageEdit::Fair => return self.store(Damage::Adjusted(0), cx),
        };
        let Some(asked) = self.asking_for(wanted, cx.character()) else {
            return cx.say("Its hits have no share of this damage. Change that of its follow-up or projectile.");
        };
        let adjustment = i32::try_from(asked).unwrap_or(i32::MAX).saturating_sub(self.fair);
        let dealt = self.dealt_if_asking(asked.max((!pinned).into()), cx.character());
        self.store(if pinned { Damage::Pinned(asked) } else { Damage::Adjusted(adjustment) }, cx);
        if dealt != wanted {
            cx.say(format!("Its hits cannot add up to {wanted}, so it deals {dealt}."));
        }
    }

    fn store(&self, damage: Damage, cx: &mut Context) {
        cx.edit("Damage", |character| character.amend(self.of_move, |edited| edited.damage = damage));
    }
}
