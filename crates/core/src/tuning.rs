//! What Tune may change in a move, and how those changes outlast importing again. The arena decides on them.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::stored;
use crate::{Character, Damage, Move, Speed, Ticks};

/// All that Tune has changed in a move so far, apart from its damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a tuning such as { recovery = 2 }")]
pub struct Tuning {
    /// Ticks added to the recovery.
    #[serde(skip_serializing_if = "is_zero")]
    pub recovery: i16,
    /// Ticks added to the last hit's hit stun and block stun.
    #[serde(skip_serializing_if = "is_zero")]
    pub stun: i16,
    /// Per cent added to the last hit's push-back.
    #[serde(skip_serializing_if = "is_zero")]
    pub push: i16,
    /// Per cent added to the forward speed.
    #[serde(skip_serializing_if = "is_zero")]
    pub speed: i16,
    /// The move's digest before it was first tuned.
    #[serde(with = "stored::digest")]
    #[schemars(with = "String")]
    pub untuned: u64,
}

fn is_zero(amount: &i16) -> bool {
    *amount == 0
}

impl Move {
    /// The frames after the last that attacks, launches or holds anything. They are none if retiming them would do more
    /// than change the recovery: in a move that leaves the ground, loops or runs on into another.
    pub fn recovery_frames(&self) -> Range<usize> {
        let end = self.frames.iter().position(|frame| frame.ends_move).map_or(self.frames.len(), |last| last + 1);
        let played = &self.frames[..end];
        let last = played.iter().rposition(|frame| frame.strikes() || frame.spawn.is_some() || frame.hold.is_some());
        let flies = self.is_air_only() || played.iter().any(|frame| frame.speed_change.y.0 > 0);
        let is_plain = |&last: &usize| !flies && self.next.is_none() && self.looping.is_none_or(|it| it.last <= last);
        last.filter(is_plain).map_or(end, |last| last + 1)..end
    }

    /// Makes these changes and records them. An imported move that the user has not edited still counts as untouched.
    pub fn tune(&mut self, change: Tuning, damage: Damage) {
        let (before, was_untouched) = (self.clone(), self.is_untouched());
        let recovery = self.shift_recovery(change.recovery);
        let last_hit = self.hit_runs().last().filter(|_| (change.stun, change.push) != (0, 0));
        if let Some(run) = last_hit {
            let mut hit = self.hit_of(run.start);
            if change.stun != 0 {
                let shifted = |stun: Ticks| Some(Ticks(stun.0.saturating_add_signed(change.stun).max(1)));
                (hit.hit_stun, hit.block_stun) = (shifted(hit.hit_stun()), shifted(hit.block_stun()));
            }
            hit.impact.x = changed_by(hit.impact.x, change.push);
            self.set_hit(run.start, hit);
        }
        self.frames.iter_mut().for_each(|frame| frame.speed_change.x = changed_by(frame.speed_change.x, change.speed));
        self.damage = damage;
        if *self == before {
            return;
        }
        let earlier = before.tuning.unwrap_or_else(|| Tuning { untuned: before.digest(), ..Tuning::default() });
        let compounded = |one: i16, other: i16| ((100 + i32::from(one)) * (100 + i32::from(other)) / 100 - 100) as i16;
        let all = Tuning {
            recovery: earlier.recovery.saturating_add(recovery),
            stun: earlier.stun.saturating_add(change.stun),
            push: compounded(earlier.push, change.push),
            speed: compounded(earlier.speed, change.speed),
            untuned: earlier.untuned,
        };
        self.tuning = Some(all);
        if was_untouched {
            self.renew_digest();
        }
    }

    /// Lengthens the shortest frames or shortens the longest, and returns the ticks that it could add.
    fn shift_recovery(&mut self, ticks: i16) -> i16 {
        let (frames, step) = (self.recovery_frames(), ticks.signum());
        let mut shift_one = |_: &i16| {
            let frame = self.frames[frames.clone()].iter_mut().min_by_key(|it| i32::from(step) * i32::from(it.ticks.0));
            let shifted = frame.and_then(|frame| Some((frame.ticks.0.checked_add_signed(step)?, frame)));
            shifted.filter(|(ticks, _)| *ticks > 0).map(|(ticks, frame)| frame.ticks = Ticks(ticks)).is_some()
        };
        (0..ticks.saturating_abs()).take_while(&mut shift_one).count() as i16 * step
    }
}

fn changed_by(speed: Speed, percent: i16) -> Speed {
    let changed = i64::from(speed.0) * (100 + i64::from(percent)) / 100;
    if percent == 0 { speed } else { Speed(changed.clamp((-Speed::MAX.0).into(), Speed::MAX.0.into()) as i32) }
}

/// Gives the moves that an import has just made afresh the tuning and the damage adjustment that they had `before`.
pub fn carry_over(before: &Character, imported: &mut Character) {
    let origin = |found: &Move| found.source.clone().map(|source| (source.from, source.item));
    for (id, old) in before.moves.iter().filter(|(_, old)| old.tuning.is_some() || old.damage != Damage::Adjusted(0)) {
        let is_remade =
            |made: &&Move| *made != old && origin(made) == origin(old) && made.tuning.is_none() && made.is_untouched();
        let Some(mut made) = imported.moves.get(id).filter(is_remade).filter(|_| old.is_untouched()).cloned() else {
            continue;
        };
        let damage = if made.damage == Damage::Adjusted(0) { old.damage } else { made.damage };
        match old.tuning {
            Some(tuning) if tuning.untuned == made.digest() => made = old.clone(),
            Some(tuning) => made.tune(tuning, damage),
            None => {
                made.damage = damage;
                made.renew_digest();
            }
        }
        imported.moves.set(id, made);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{attacking, fighter, jab, plain};
    use crate::{MoveId, Source};

    fn imported(made: Move) -> Character {
        let source = Some(Source { from: "pack".into(), item: "jab".into(), digest: made.digest() });
        let mut character = fighter();
        character.moves.add(Move { source, ..made }).unwrap();
        character
    }

    fn ticks(found: &Move) -> Vec<u16> {
        found.frames.iter().map(|frame| frame.ticks.0).collect()
    }

    #[test]
    fn only_the_recovery_is_retimed_and_every_frame_keeps_a_tick() {
        let mut kick = Move { frames: vec![plain(9), attacking(4), plain(2), plain(5)], ..jab() };
        kick.tune(Tuning { recovery: 4, ..Tuning::default() }, kick.damage);
        assert_eq!(ticks(&kick), [9, 4, 6, 5]);
        kick.tune(Tuning { recovery: -20, ..Tuning::default() }, kick.damage);
        assert_eq!((ticks(&kick), kick.tuning.unwrap().recovery), (vec![9, 4, 1, 1], -5));
    }

    #[test]
    fn importing_again_keeps_the_tuning_whether_or_not_the_art_has_changed() {
        let (id, mut tuned) = (MoveId(1), imported(jab()));
        for change in [Tuning { recovery: 2, push: 7, ..Tuning::default() }, Tuning { stun: -3, ..Tuning::default() }] {
            tuned.moves.get_mut(id).unwrap().tune(change, Damage::Adjusted(6));
        }
        let mut same = imported(jab());
        carry_over(&tuned, &mut same);
        assert_eq!(same.moves, tuned.moves);

        let mut redrawn = imported(Move { frames: vec![plain(6), attacking(2), plain(8)], ..jab() });
        carry_over(&tuned, &mut redrawn);
        let found = redrawn.moves.get(id).unwrap();
        assert_eq!((ticks(found), found.damage), (vec![6, 2, 10], Damage::Adjusted(6)));
        assert_eq!((found.hit_of(1).hit_stun(), found.is_untouched()), (Ticks(14), true));
    }
}
