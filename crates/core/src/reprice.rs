//! Keeping a stored fighter's damage when Karma has changed since it was stored.

use crate::karma::{PricedHit, Score, Scorer, Weights};
use crate::{Character, Damage, MoveId};

/// Rounding can leave up to this much of a move's damage undealt.
const MOST_ROUNDING: i64 = 64;

/// The Karma that the damage adjustments in text files and journals count from, up to version 2 of those.
pub const WEIGHTS_OF_VERSION_2: Weights = Weights {
    damage_per_tick: 2.5,
    travel_weight: 4.0,
    movement_norm: 0.25,
    meter_per_damage: 10,
    early_ticks: 12,
    prices_strengths: false,
};

/// What a move deals, with its follow-ups and projectiles.
#[derive(Debug, Default)]
pub struct Price {
    pub damage: u32,
    pub karma: i32,
    pub hits: Vec<PricedHit>,
}

impl From<Score> for Price {
    fn from(Score { damage, karma, hits, .. }: Score) -> Self {
        Self { damage, karma, hits }
    }
}

/// Adjusts the moves of a character that was stored under `weights`, so that they deal what they did then.
pub fn from_weights(character: &mut Character, weights: Weights) {
    if weights != Weights::CURRENT {
        let scores = Scorer::with_weights(weights).all(character);
        keep_damage(character, scores.into_iter().map(|(id, score)| (id, score.into())).collect());
    }
}

/// Adjusts each move until it deals its price. Only its Karma shows the difference.
pub fn keep_damage(character: &mut Character, prices: Vec<(MoveId, Price)>) {
    let (Some(build), mut scorer) = (character.build(), Scorer::default()) else { return };
    for (id, price) in prices.into_iter().filter(|(_, price)| !price.hits.is_empty()) {
        let score = scorer.score_against(character, id, build);
        let Some(score) = score.filter(|score| (score.damage, &score.hits) != (price.damage, &price.hits)) else {
            continue;
        };
        let Some(stored) = character.moves.get(id).cloned() else { continue };
        let near = i64::from(stored.damage.given_fair(score.fair)) + i64::from(price.damage) - i64::from(score.damage);
        let mut deals_the_price = |total: i64| {
            let damage = match stored.damage {
                Damage::Adjusted(_) => Damage::Adjusted((total - i64::from(score.fair)) as i32),
                Damage::Pinned(_) => Damage::Pinned(total.max(0) as u32),
            };
            character.moves.get_mut(id).into_iter().for_each(|changed| changed.damage = damage);
            scorer.score_against(character, id, build).is_some_and(|now| now.hits == price.hits)
        };
        if !(0..=MOST_ROUNDING).flat_map(|off| [near + off, near - off]).any(&mut deals_the_price) {
            deals_the_price(near);
        }
        if let Some(changed) = character.moves.get_mut(id).filter(|_| stored.is_untouched()) {
            changed.renew_digest();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{attacking, fighter, jab, plain};
    use crate::{Hit, Loop, Move, Repeat, Source};

    #[test]
    fn a_fighter_stored_under_other_weights_keeps_every_hits_damage_and_stays_untouched() {
        let mut rng = fastrand::Rng::with_seed(1);
        let former = Weights { damage_per_tick: 3.7, travel_weight: 1.0, ..WEIGHTS_OF_VERSION_2 };
        let mut character = fighter();
        for _ in 0..200 {
            let frames = vec![plain(rng.u16(1..30)), attacking(2), plain(1), attacking(rng.u16(1..40)), plain(3)];
            let looping = Some(Loop { first: 2, last: 3, repeat: Repeat::Times(rng.u16(1..9)) });
            let mut made = Move { frames, looping, damage: Damage::Adjusted(rng.i32(-90..40)), ..jab() };
            made.set_hit(1, Hit { share: rng.u16(..5), ..Hit::default() });
            made.source = Some(Source { from: "pack".into(), item: "jab".into(), digest: made.digest() });
            character.moves.add(made).unwrap();
        }
        let hits =
            |mut scorer: Scorer, of: &Character| scorer.all(of).into_iter().map(|(_, it)| it.hits).collect::<Vec<_>>();
        let then = hits(Scorer::with_weights(former), &character);
        assert_ne!(hits(Scorer::default(), &character), then);
        from_weights(&mut character, former);
        assert_eq!(hits(Scorer::default(), &character), then);
        assert!(character.moves.iter().skip(1).all(|(_, found)| found.is_untouched()));
    }
}
