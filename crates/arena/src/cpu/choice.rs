//! Choosing among the options of one moment: each is weighed against the guesses, and then by personality and results.

use fastrand::Rng;
use vscc_core::limits::MAX_METER;
use vscc_core::runner::MoveSet;
use vscc_core::{Direction, Environment, Personality, Speed, Usage};

use super::exchange::{Exchange, Side};
use super::habits::Guess;
use super::level::Skill;
use super::mood::Leanings;
use super::results::{Record, Results};
use super::tactics::{Tactic, Worth, worth_of_meter};
use super::track::Exposure;
use super::{LEAD, MOST_OPTIONS, rehearsal};
use crate::Fighter;
use crate::stage::{facing_toward, subpixels};

const JUMP_IN: Record = Record { odds: 35, credit: 0, doubt: 20 };
/// It thinks of about this many of the attacks that are in range, even at a low level. Otherwise a fighter with few
/// attacks would stand idle there.
const FEWEST_OPTIONS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Hold(Direction),
    /// The place among the kit's commands.
    Use(u32),
}

/// Biases are in hundredths of an average attack's damage.
pub(super) struct Moment<'a> {
    pub me: &'a Fighter,
    /// With the courses that the two take if they do nothing.
    pub ours: Side<'a>,
    pub theirs: Side<'a>,
    pub guesses: &'a [Guess<'a>],
    pub skill: &'a Skill,
    pub personality: &'a Personality,
    /// In place of the personality's own sliders.
    pub leanings: Leanings,
    pub results: &'a Results,
    /// A bias toward closing in and attacking, which grows while nothing happens.
    pub urge: i64,
    /// How much a loss weighs, in per cent.
    pub caution: i64,
    /// The first tick on which a cancel could start.
    pub thaw: i32,
    /// Ticks for which it would keep to a direction.
    pub pace: i32,
}

/// From -50 to 50.
fn lean(slider: vscc_core::Percent) -> i64 {
    i64::from(slider.0) - i64::from(Personality::USUAL.0)
}

impl<'a> Moment<'a> {
    pub fn choose(&self, rng: &mut Rng) -> Choice {
        let all = &self.ours.tactics.all;
        let is_open = self.theirs.course.beat(LEAD).exposure != Exposure::Free;
        if rng.u16(..self.skill.whim) == 0
            && let Some(tactic) = all.get(rng.u32(..all.len().max(1) as u32) as usize)
            && self.start_of(tactic).is_some()
        {
            return Choice::Use(tactic.command);
        }
        let mut best = (Worth::MIN, Choice::Hold(Direction::Neutral));
        let mut consider = |choice, worth: Worth, bias: i64, rng: &mut Rng| {
            let error = i64::from(rng.i32(-self.skill.misjudgement..=self.skill.misjudgement));
            let worth = worth + (bias + error) * self.ours.tactics.average / 100;
            if worth > best.0 {
                best = (worth, choice);
            }
        };
        for direction in self.directions(rng) {
            let (worth, bias) = self.holding(direction);
            consider(Choice::Hold(direction), worth, bias, rng);
        }
        let nearest = self.nearest();
        let in_range = all.iter().filter(|it| it.farthest.is_none_or(|farthest| farthest > nearest));
        let is_plain_attack = |it: &&Tactic| {
            it.farthest.is_some() && it.cost == 0 && it.from_rest && it.stances.intersects(Environment::GROUND)
        };
        let least = 100 * FEWEST_OPTIONS / in_range.clone().filter(is_plain_attack).count().max(1);
        let breadth = if is_open { 100 } else { least.max(self.skill.breadth.into()) };
        let breadth = breadth.min((100 * MOST_OPTIONS).div_ceil(all.len().max(1))) as u32;
        for tactic in in_range {
            if rng.u32(..100) < breadth
                && let Some((worth, bias)) = self.using(tactic)
            {
                consider(Choice::Use(tactic.command), worth, bias, rng);
            }
        }
        best.1
    }

    /// All that it could do now, whatever that seems to be worth.
    pub fn alternatives(&self, rng: &mut Rng) -> Vec<Choice> {
        let is_ready = |tactic: &&Tactic| {
            let charge = self.ours.course.kit.commands[tactic.command as usize].input.charge;
            self.start_of(tactic).is_some() && charge.is_none_or(|it| self.me.input.is_charged(it, self.me.body.facing))
        };
        let moves = self.ours.tactics.all.iter().filter(is_ready);
        rehearsal::alternatives(moves.map(|it| (it.command, it.reach.startup().min(20))), self.is_on_foot(), rng)
    }

    fn is_on_foot(&self) -> bool {
        let course = &self.ours.course;
        course.free_at() <= LEAD && !course.beat(course.free_at()).shape.is_airborne
    }

    fn directions(&self, rng: &mut Rng) -> impl Iterator<Item = Direction> + use<> {
        use Direction::{Back, DownBack, Forward, Up, UpBack, UpForward};
        let (on_foot, jumping) = (self.is_on_foot(), self.leanings.jumping.0);
        let is_shot_at = self.theirs.course.forecast.blows.last().is_some_and(|blow| blow.launched.is_some());
        let mut jumps = |rarity: u16| on_foot && jumping > 0 && (is_shot_at || rng.u16(..rarity) < jumping);
        let all = [(Back, true), (DownBack, on_foot), (Forward, on_foot)];
        let all = all.into_iter().chain([(UpForward, jumps(120)), (Up, jumps(400)), (UpBack, jumps(600))]);
        all.filter_map(|(direction, is_possible)| is_possible.then_some(direction))
    }

    /// The least distance to the opponent's target boxes that any guess brings about soon.
    fn nearest(&self) -> i64 {
        if !self.is_on_foot() && self.me.is_airborne() {
            return i64::MIN;
        }
        let x = self.ours.course.x(self.ours.course.free_at().min(self.thaw + LEAD));
        let beats = self.guesses.iter().flat_map(|guess| [3, 10, 20].map(|tick| guess.course.beat(tick).shape));
        beats.map(|it| i64::from(it.body.position.x.abs_diff(x)) - i64::from(it.extent)).min().unwrap_or(0)
    }

    fn holding(&self, direction: Direction) -> (Worth, i64) {
        let (mut ours, foe_x) = (self.ours, self.theirs.course.x(0));
        let (free_at, gait) = (ours.course.free_at(), ours.course.kit.gait);
        if direction.y() > 0 {
            ours.course = ours.course.then(&ours.tactics.jumps[(1 + direction.x()) as usize], free_at, foe_x);
            let bias = lean(self.leanings.jumping) - 10 + i64::from(self.results.jumping);
            let bias = bias + self.progress(&ours, ours.course.end()) + i64::from(direction.x()) * self.urge / 2;
            return (self.against_guesses(ours, ours.course.end(), None, JUMP_IN), bias);
        }
        let guard = (direction.x() < 0).then_some(direction.y() < 0);
        if !self.is_on_foot() {
            return (self.against_guesses(ours, self.pace, guard, Record::default()), 0);
        }
        let mut body = ours.course.rest.shape.body;
        body.facing = facing_toward(&body, foe_x);
        let (speed, pose) = match direction {
            Direction::Forward => (gait.walk, ours.tactics.walking),
            Direction::Back => (-gait.back, ours.tactics.standing),
            _ => (Speed(0), ours.tactics.crouching),
        };
        body.velocity.x = Speed(body.facing.orient(speed.0));
        ours.course.rest = pose.at(body);
        let until = free_at + self.pace;
        let for_guard = lean(self.leanings.patience) / 3;
        let bias = self.progress(&ours, until) + if guard.is_some() { for_guard } else { self.urge };
        if direction == Direction::Back {
            // An attack stops it from walking, as it blocks instead.
            ours.course.rest.shape.body.velocity.x = Speed(0);
        }
        (self.against_guesses(ours, until, guard, Record::default()), bias)
    }

    /// The first tick on which the move could start, if that is soon.
    fn start_of(&self, tactic: &Tactic) -> Option<i32> {
        let (me, course) = (self.me, &self.ours.course);
        let is_barred =
            self.personality.usage(tactic.id) == Usage::Never || (tactic.reach.grabs && self.leanings.throws.0 == 0);
        if tactic.cost > me.meter || is_barred {
            return None;
        }
        let start = match course.free_at() {
            0 if tactic.from_rest => 0,
            _ if me.is_acting() && me.may_go_into(course.kit, tactic.index, me.may_cancel(course.kit)) => self.thaw,
            free_at if tactic.from_rest && free_at <= LEAD => free_at,
            _ => return None,
        };
        let start = start.max(tactic.wind_up);
        let in_air = course.beat((start - 1).max(0)).shape.is_airborne;
        (tactic.track(in_air).is_some() && me.meets_conditions(course.kit, tactic.index)).then_some(start)
    }

    fn using(&self, tactic: &'a Tactic) -> Option<(Worth, i64)> {
        let (start, mut ours, kit) = (self.start_of(tactic)?, self.ours, self.ours.course.kit);
        let track = tactic.track(ours.course.beat((start - 1).max(0)).shape.is_airborne)?;
        ours.course = ours.course.then(track, start, self.theirs.course.x(start));
        ours.meter -= tactic.cost;
        let record = self.results.records[tactic.command as usize];
        let mut worth = self.against_guesses(ours, ours.course.end(), None, record);
        // However much a move promises, one that keeps failing is not believed.
        worth -= worth.max(0) * i64::from(-record.credit).clamp(0, 100) / 100;
        worth += worth_of_meter(kit.at(tactic.index).meter_gain.min(MAX_METER - ours.meter)) / 2;
        worth -= worth_of_meter(tactic.cost) * i64::from(MAX_METER - self.me.meter / 2) / i64::from(MAX_METER);

        let is_feeble = 10 * ours.tactics.payoff(kit, tactic.index, ours.meter) < ours.tactics.average;
        let for_purpose = match tactic.farthest {
            None => self.progress(&ours, ours.course.end()) + self.preparation(tactic) - 15,
            // An attack that is expected to do next to nothing is never made for the personality's sake.
            Some(_) if worth <= 0 || is_feeble => -20,
            Some(_) if tactic.reach.shoots => -lean(self.leanings.rush) / 2,
            Some(_) if tactic.reach.grabs => self.urge + 3 * lean(self.leanings.throws) / 2,
            Some(_) => self.urge,
        };
        let for_usage = match self.personality.usage(tactic.id) {
            Usage::More if worth > 0 || tactic.farthest.is_none() => 40,
            Usage::Less => -50,
            _ => 0,
        };
        let charge = kit.commands[tactic.command as usize].input.charge;
        if charge.is_some_and(|charge| !self.me.input.is_charged(charge, self.me.body.facing)) {
            // It would have to crouch for a while first.
            worth = Some(worth / 2).filter(|_| self.is_on_foot() && self.theirs.course.end() == 0)?;
        }
        Some((worth, for_purpose + for_usage + i64::from(record.credit) / 2))
    }

    /// For a move that changes a counter, as a stance or a power-up does.
    fn preparation(&self, tactic: &Tactic) -> i64 {
        let kit = self.ours.course.kit;
        let changes = kit.at(tactic.index).frames.iter().flat_map(|frame| &frame.counters);
        let bias = |change: &vscc_core::CounterChange| {
            let (counter, value) = self.me.counters(kit).nth(kit.character.counter(&change.counter)?)?;
            let changed = counter.changed(value, change);
            (changed != value).then_some(if changed > value && value <= counter.most / 2 { 50 } else { 15 })
        };
        changes.filter_map(bias).max().unwrap_or(0)
    }

    /// A bias for how quickly a course brings it to the distance that it likes.
    fn progress(&self, ours: &Side<'_>, tick: i32) -> i64 {
        let (kit, theirs) = (ours.course.kit, &self.theirs.course);
        let height = i64::from(subpixels(kit.build.height));
        let touching = i64::from(kit.half_width) + i64::from(theirs.kit.half_width);
        let usual = (ours.tactics.range + i64::from(theirs.kit.half_width) / 2).max(touching);
        let closeness = lean(self.leanings.rush) + lean(self.leanings.throws).max(0) / 2 + self.urge / 2;
        let liked = usual - closeness.min(50) * if closeness > 0 { usual - touching } else { 2 * height } / 50;
        let foe_x = theirs.x(theirs.end());
        let off = |x: i32| (i64::from(x.abs_diff(foe_x)).max(touching) - liked).abs();
        let gained = off(self.ours.course.x(0)) - off(ours.course.x(tick));
        // A usual walk scores 25.
        (gained * 36 * 25 / height / i64::from(tick + 1).max(4)).clamp(-40, 40)
    }

    fn against_guesses(&self, mut ours: Side<'a>, until: i32, guard: Option<bool>, record: Record) -> Worth {
        ours.course.margin = subpixels(ours.course.kit.build.height) / 100 * self.results.margin;
        let (reaction, breaks) = (self.skill.reaction, self.skill.breaks.into());
        let (caution, odds) = (self.caution, record.odds.into());
        let horizon = self.skill.foresight + 40;
        let doubt = if self.skill.is_prudent { record.doubt.into() } else { 0 };
        let against = |guess: &Guess<'a>| {
            let theirs = Side { course: guess.course, ..self.theirs };
            guess.count
                * Exchange { ours, theirs, until, guard, odds, doubt, reaction, horizon, breaks, caution }.worth()
        };
        self.guesses.iter().map(against).sum::<Worth>() / self.guesses.iter().map(|it| it.count).sum::<i64>().max(1)
    }
}
