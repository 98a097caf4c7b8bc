//! Each change in words, with its reason.

use vscc_core::karma::Scorer;
use vscc_core::rules::Gait;
use vscc_core::timing::FrameData;
use vscc_core::wording::counted;
use vscc_core::{Character, Hit, MoveId};

use super::fit::Subject;
use super::{Tournament, Tuned};
use crate::balance::Matchup;

/// A number that Tune may change in an attack, and what it says when that goes down and when it goes up.
type Change = (fn(&Character, MoveId) -> f64, [&'static str; 2]);

const PACE: [Change; 3] = [
    (
        |character, id| FrameData::of(character, id).recovery.into(),
        ["Shorter recovery, as it was punished too often", "Longer recovery, so that a miss can be punished"],
    ),
    (
        |character, id| last_hit(character, id).hit_stun().0.into(),
        ["Shorter stun, so that a hit does not combo too freely", "Longer stun, so that a hit is not punished"],
    ),
    (
        |character, id| (10.0 * last_hit(character, id).impact.x.as_pixels()).round() / 10.0,
        ["More push-back, to end an endless combo"; 2],
    ),
];

fn last_hit(character: &Character, id: MoveId) -> Hit {
    let last = character.moves.get(id).and_then(|found| Some(found.hit_of(found.hit_runs().last()?.start)));
    last.unwrap_or_default()
}

fn damage(character: &Character, id: MoveId) -> f64 {
    Scorer::default().score(character, id).map_or(0, |score| score.damage).into()
}

impl Tournament<'_> {
    /// `before` is how the fighter did in the first pass.
    pub(super) fn outcome(&self, fighter: usize, before: Matchup) -> Tuned {
        let character = self.subjects[fighter].character();
        Tuned { lines: lines(self, fighter, &character, before), character }
    }
}

fn lines(
    Tournament { subjects, pairings, .. }: &Tournament,
    fighter: usize,
    tuned: &Character,
    before: Matchup,
) -> Vec<String> {
    let Subject { original, attacks, .. } = &subjects[fighter];
    let name = &original.name;
    let Some(percent) = before.percent() else {
        let who = if attacks.is_empty() { "it has no attack" } else { "no opponent has an attack" };
        return vec![format!("{name} was not tuned, as {who}.")];
    };
    let mut lines = vec![format!("{name} won {percent}% of {} matches before tuning.", before.played)];
    let list = |ids: &[MoveId], (measure, reasons): Change| {
        let changes = ids.iter().filter_map(|&id| {
            let (from, to) = (measure(original, id), measure(tuned, id));
            (from != to).then_some((to > from, format!("{} from {from} to {to}", tuned.moves.get(id)?.name)))
        });
        let changes: Vec<(bool, String)> = changes.collect();
        [false, true].into_iter().zip(reasons).filter_map(move |(is_up, reason)| {
            let named: Vec<&str> = changes.iter().filter(|change| change.0 == is_up).map(|change| &*change.1).collect();
            (!named.is_empty()).then(|| format!("{reason}: {}.", named.join(", ")))
        })
    };
    let ids: Vec<MoveId> = attacks.iter().map(|attack| attack.id).collect();
    lines.extend(PACE.into_iter().flat_map(|change| list(&ids, change)));
    let [from, to] = [original, tuned].map(|character| Gait::of(character).walk.as_pixels());
    if from != to {
        let reason = if to > from { "Faster walk, to get into range" } else { "Slower walk, so that it can be caught" };
        lines.push(format!("{reason}: {from:.2} to {to:.2} pixels a tick."));
    }
    if tuned.life != original.life {
        let reason =
            if tuned.life > original.life { "More life, as it still lost" } else { "Less life, as it still won" };
        lines.push(format!("{reason} too often: {} to {}.", original.life, tuned.life));
    }
    let ids: Vec<MoveId> = attacks.iter().filter(|attack| attack.emphasis == 0).map(|attack| attack.id).collect();
    let reasons = ["Less damage, as it still won too often", "More damage, as it still lost too often"];
    lines.extend(list(&ids, (damage, reasons)));
    for (place, attack) in attacks.iter().enumerate().filter(|(_, attack)| attack.emphasis != 0) {
        let shares = pairings.iter().filter_map(|pairing| {
            let side = pairing.side_of(fighter)?;
            Some((pairing.share_of(side, place), pairing.pair[1 - side]))
        });
        let (from, to) = (damage(original, attack.id), damage(tuned, attack.id));
        if let Some((_, rival)) = shares.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|_| from != to)
            && let Some(found) = tuned.moves.get(attack.id)
        {
            let (rival, how) = (&subjects[rival].original.name, if to > from { "More" } else { "Less" });
            lines.push(format!(
                "{how} damage, to even out single match-ups: {} from {from} to {to}, which counts most against {rival}.",
                found.name
            ));
        }
    }
    if lines.len() == 1 {
        lines.push("Nothing was changed.".to_owned());
    }
    let pinned = attacks.iter().filter(|attack| attack.is_pinned).count();
    lines.extend((pinned > 0).then(|| format!("Left alone: {}.", counted(pinned, "pinned attack"))));
    lines
}
