//! Keeping a move's damage through a change to what is fair for it.

use vscc_core::karma::Scorer;
use vscc_core::{Character, Damage, MoveId};

/// The damage that each attack asks for, if that follows from what is fair.
pub fn asked(character: &Character) -> Vec<(MoveId, u32)> {
    let attacks = Scorer::default().all(character).into_iter().filter(|(_, score)| !score.hits.is_empty());
    let asked = attacks.filter_map(|(id, score)| match character.moves.get(id)?.damage {
        damage @ Damage::Adjusted(_) => Some((id, damage.given_fair(score.fair))),
        Damage::Pinned(_) => None,
    });
    asked.collect()
}

/// Adjusts these moves so that they ask for as much again. Only their Karma shows the difference.
pub fn ask_again(character: &mut Character, asked: impl IntoIterator<Item = (MoveId, u32)>) {
    let (Some(build), mut scorer) = (character.build(), Scorer::default()) else { return };
    for (id, damage) in asked {
        let Some(score) = scorer.score_against(character, id, build) else { continue };
        character.amend(id, |edited| {
            if edited.damage.given_fair(score.fair) != damage {
                edited.damage = Damage::Adjusted(0_i32.saturating_add_unsigned(damage).saturating_sub(score.fair));
            }
        });
    }
}
