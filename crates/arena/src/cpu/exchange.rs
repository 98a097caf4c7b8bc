//! What one of the CPU's options comes to, against one guess at what the opponent does.

use vscc_core::{Guard, Rank, rules};

use super::course::{Course, Touch};
use super::tactics::{Tactics, Worth, worth_of};
use super::track::Exposure;

/// How late the CPU expects its opponent to see.
const THEIR_REACTION: i32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub course: Course<'a>,
    pub tactics: &'a Tactics,
    pub meter: u16,
}

impl Side<'_> {
    fn payoff(&self, touch: &Touch<'_>) -> Worth {
        self.tactics.payoff(self.course.kit, touch.blow.leader, self.meter)
    }

    fn damage(&self, touch: &Touch<'_>) -> Worth {
        worth_of(self.course.kit.prepared(touch.blow.leader).score.damage)
    }

    /// For a fighter who is free at `from`, and whose opponent is not until `until`.
    fn advantage(&self, other: &Self, from: i32, until: i32, extra_distance: i64) -> Worth {
        let (lead, target) = (until - from, other.course.beat((until - 1).max(0)));
        if lead <= 0 {
            return 0;
        }
        let apart = self.course.x(from).abs_diff(target.shape.body.position.x);
        let distance = i64::from(apart) + extra_distance - i64::from(other.course.kit.half_width);
        let is_open = matches!(target.exposure, Exposure::Busy | Exposure::Reeling) && !target.shape.is_airborne;
        let punishment = if is_open { self.tactics.punishment(self.course.kit, lead, distance, self.meter) } else { 0 };
        let tempo = if distance < self.tactics.range { self.tactics.average * i64::from(lead.min(6)) / 40 } else { 0 };
        punishment * 7 / 10 + tempo
    }

    /// To the fighter whose blow is blocked: chip damage, and the lead that it is left with.
    fn blocked(&self, blocker: &Self, touch: &Touch<'_>) -> Worth {
        let (kit, hit) = (self.course.kit, &touch.hit.hit);
        let rank: Rank = kit.prepared(touch.blow.leader).playing.rank;
        let chip = worth_of(rules::chip(kit.prepared(touch.blow.leader).score.damage, rank));
        let stun = i32::from(hit.block_stun().0);
        let pushed = i64::from(hit.impact.x.0) * i64::from(stun) / 2;
        let (released, recovered) = (touch.blow.tick + stun + 1, self.course.end());
        let tempo = self.tactics.average * i64::from((released - recovered).clamp(0, 6)) / 40;
        chip + tempo - blocker.advantage(self, released, recovered, pushed)
    }
}

pub(super) struct Exchange<'a> {
    pub ours: Side<'a>,
    pub theirs: Side<'a>,
    /// The tick on which the CPU will choose again.
    pub until: i32,
    /// Whether it holds back meanwhile, and if so whether it crouches.
    pub guard: Option<bool>,
    /// The per cent chance that its attack hits an opponent who is free to block, or that its throw is not broken.
    pub odds: i64,
    /// The per cent chance that its attack misses after all.
    pub doubt: i64,
    pub reaction: i32,
    /// Blows that are further off than this many ticks can be thought about later.
    pub horizon: i32,
    /// The per cent chance that it breaks a throw.
    pub breaks: i64,
    /// How much a loss weighs, in per cent.
    pub caution: i64,
}

impl Exchange<'_> {
    pub fn worth(&self) -> Worth {
        let (ours, theirs) = (&self.ours.course, &self.theirs.course);
        let taken = theirs.first_touch(ours, 0..self.horizon, true);
        let dealt = ours.first_touch(theirs, 0..self.horizon, false);
        let expected = self.outcome(dealt, taken);
        match dealt {
            Some(_) if self.doubt > 0 => expected + (self.outcome(None, taken) - expected) * self.doubt / 100,
            _ => expected,
        }
    }

    fn outcome(&self, dealt: Option<Touch<'_>>, taken: Option<Touch<'_>>) -> Worth {
        let ours = &self.ours.course;
        // Whoever is hit first is stopped, but armour goes on, and so does a projectile that has been launched.
        let goes_on = |touch: &Touch<'_>, other: Option<Touch<'_>>| {
            other.is_none_or(|other| {
                other.is_absorbed || touch.blow.launched.unwrap_or(touch.blow.tick) <= other.blow.tick
            })
        };
        let own_shot = ours.action.and_then(|it| Some(it.start + it.track.blows.first()?.launched?));
        if taken.is_some_and(|it| it.blow.launched.is_some() && own_shot.is_some_and(|tick| tick < it.blow.tick)) {
            // The two projectiles meet.
            return 0;
        }
        let gain = dealt.filter(|it| goes_on(it, taken)).map(|it| self.deal(&it));
        let loss = taken.filter(|it| goes_on(it, dealt)).map(|it| self.take(&it));
        if gain.is_none() && loss.is_none() {
            return self.weigh(self.standoff());
        }
        // A trade leaves no time for a combo.
        let gain = gain.map_or(0, |gain| if loss.is_some_and(|loss| loss < 0) { gain * 2 / 3 } else { gain });
        self.weigh(gain) + self.weigh(loss.unwrap_or(0))
    }

    fn weigh(&self, worth: Worth) -> Worth {
        if worth < 0 { worth * self.caution / 100 } else { worth }
    }

    fn deal(&self, touch: &Touch<'_>) -> Worth {
        let (ours, theirs) = (&self.ours, &self.theirs);
        let odds = match touch.exposure {
            _ if touch.is_parried => return -theirs.tactics.average,
            _ if touch.is_absorbed => return ours.damage(touch),
            _ if touch.is_grab => return ours.payoff(touch) * self.odds / 100,
            _ if touch.hit.guard == Guard::Unblockable => 100,
            Exposure::Free => self.odds,
            Exposure::Blocking if touch.hit.guard == Guard::Mid => 0,
            Exposure::Blocking => self.odds / 2,
            _ => 100,
        };
        let blocked = if odds < 100 { ours.blocked(theirs, touch) } else { 0 };
        (odds * ours.payoff(touch) + (100 - odds) * blocked) / 100
    }

    fn take(&self, touch: &Touch<'_>) -> Worth {
        let (ours, theirs, tick) = (&self.ours, &self.theirs, touch.blow.tick);
        if touch.is_parried {
            let own = ours.course.beat(tick).shape.index;
            return worth_of(ours.course.kit.prepared(own).score.damage).max(ours.tactics.average);
        } else if touch.is_absorbed {
            return -theirs.damage(touch);
        }
        let can_block = matches!(touch.exposure, Exposure::Free | Exposure::Blocking);
        let start = theirs.course.action.map_or(0, |action| action.start);
        // A block's own boxes and the margin of a projectile's track take two ticks.
        let answered_at = if touch.is_seen { self.until + 2 } else { start + self.reaction + 2 };
        let is_guarded = self.guard.is_some_and(|crouching| rules::block_stops(touch.hit.guard, crouching));
        let is_blockable = can_block && touch.hit.guard != Guard::Unblockable;
        if is_blockable && (is_guarded || tick >= answered_at) {
            return -theirs.blocked(ours, touch);
        }
        let is_breakable = touch.is_grab && !touch.hit.hit.unbreakable && theirs.course.kit.character.throw_break.0 > 0;
        let odds = if is_breakable { 100 - self.breaks } else { 100 };
        // It will have chosen again by then, and may choose better.
        let odds = if can_block && tick > self.until + 3 { odds / 2 } else { odds };
        -theirs.payoff(touch) * odds / 100
    }

    /// Nobody is touched, and whoever recovers first may punish the other.
    fn standoff(&self) -> Worth {
        let (ours, theirs) = (&self.ours, &self.theirs);
        let seen_at = |side: &Side<'_>, reaction| side.course.action.map_or(0, |action| action.start + reaction);
        let (our_end, their_end) = (ours.course.end().max(self.until), theirs.course.end());
        let gain = ours.advantage(theirs, our_end.max(seen_at(theirs, self.reaction)), their_end, 0);
        let loss = theirs.advantage(ours, their_end.max(seen_at(ours, THEIR_REACTION)), ours.course.end(), 0);
        gain - loss
    }
}
