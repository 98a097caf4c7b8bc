//! What the CPU has seen its opponent do, and what it therefore expects next.

use std::collections::VecDeque;

use fastrand::Rng;
use vscc_core::rules::BUFFER;
use vscc_core::step::Body;
use vscc_core::{Direction, Environment, Role};

use super::course::Course;
use super::exchange::Side;
use super::level::Skill;
use super::tactics::Tactics;
use super::track::Track;
use crate::fighter::{Sequence, State, Stun};
use crate::stage::subpixels;
use crate::{Fighter, Kit};

/// An action that is expected later than this is no reason to act now.
const SOON: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Act {
    /// The place among the kit's commands.
    Command(u32),
    /// The place among `Tactics::jumps`.
    Jump(u8),
}

/// What last kept a fighter from acting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum After {
    #[default]
    Landing,
    Act(Act),
    Block,
    Hit,
    Fall,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Episode {
    after: After,
    /// Ticks for which the opponent had been free.
    wait: i32,
    distance: u32,
    /// When it began, by `Habits::clock`.
    at: u32,
    act: Act,
}

/// A move that has cut another short.
#[derive(Clone, Copy, Debug, Hash)]
struct Cancel {
    from: u32,
    into: u32,
    /// The age of the first, if it had not made contact.
    age: Option<u16>,
}

/// An action that has begun, and that the CPU has yet to see.
#[derive(Clone, Copy, Debug, Hash)]
struct Unseen {
    ticks_left: i32,
    /// None if it cut another move short.
    episode: Option<Episode>,
    cancel: Option<Cancel>,
    act: Act,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Habits {
    /// The newest first.
    episodes: VecDeque<Episode>,
    /// The last that it made out of each move.
    cancels: Vec<Cancel>,
    /// A bit for each episode, the newest lowest, that is set if the earlier ones foretold it.
    foretold: u8,
    unseen: Option<Unseen>,
    after: After,
    /// Ticks since it regained control.
    waited: i32,
    /// Ticks that it has watched for.
    pub clock: u32,
    attempt: u32,
    /// The move that it was in on the last tick.
    sequence: Option<Sequence>,
    pub was_free: bool,
    was_squatting: bool,
    /// As it was last seen.
    pub body: Body,
    pub is_crouching: bool,
    /// The way that it went when it was last seen free.
    pub stick: Direction,
}

/// One thing that the opponent may do, and how many of the guesses fell on it.
#[derive(Clone, Copy)]
pub(super) struct Guess<'a> {
    pub course: Course<'a>,
    pub count: i64,
}

impl Habits {
    /// Keeps only what it has learned, for a new round.
    pub fn begin_again(&mut self, foe: &Fighter) {
        let Self { episodes, cancels, foretold, clock, stick, .. } = std::mem::take(self);
        let (attempt, body) = (foe.source.attempt, foe.body);
        *self = Self { episodes, cancels, foretold, clock, stick, attempt, body, ..Self::default() };
    }

    pub fn is_surprised(&self) -> bool {
        self.unseen.is_some()
    }

    /// Whether three of its last four actions were as expected, to within a few ticks.
    pub fn is_predictable(&self) -> bool {
        (self.foretold & 0b1111).count_ones() >= 3
    }

    /// As `watch`, for a tick that is only imagined, and so is seen at once.
    pub fn foresee(&mut self, foe: &Fighter, distance: u32, skill: &Skill) {
        self.watch(foe, distance, true, skill, &Rng::with_seed(0));
    }

    /// Looks at the opponent after a tick. Returns whether it has just seen an action. A `contact` is felt at once.
    pub fn watch(&mut self, foe: &Fighter, distance: u32, contact: bool, skill: &Skill, rng: &Rng) -> bool {
        self.clock += 1;
        self.waited = if foe.had_control && !self.was_free { 0 } else { self.waited.saturating_add(1) };
        let act = match foe.state {
            State::Acting(sequence) if foe.source.attempt != self.attempt => sequence.command.map(Act::Command),
            State::JumpSquat { side, .. } if !self.was_squatting => {
                Some(Act::Jump((1 + foe.body.facing.orient(side)) as u8))
            }
            _ => None,
        };
        (self.attempt, self.was_free) = (foe.source.attempt, foe.state == State::Free);
        self.was_squatting = matches!(foe.state, State::JumpSquat { .. });
        let earlier =
            std::mem::replace(&mut self.sequence, if let State::Acting(it) = foe.state { Some(it) } else { None });
        let mut has_seen = false;
        if let Some(act) = act {
            // A second action gives the first away.
            has_seen = self.see(skill);
            let episode = foe.had_control.then_some(Episode {
                after: self.after,
                wait: self.waited,
                distance,
                at: self.clock,
                act,
            });
            let cancel = match (earlier, act) {
                (Some(Sequence { command: Some(from), contact, age, .. }), Act::Command(into)) if !foe.had_control => {
                    Some(Cancel { from, into, age: (!contact).then_some(age) })
                }
                _ => None,
            };
            // With dice of its own, or the CPU's next choices would differ before it had seen anything.
            let mut rng = rng.clone().fork();
            let late = if rng.u8(..100) < skill.overlooks { 30 } else { rng.i32(0..3) };
            self.unseen = Some(Unseen { ticks_left: skill.reaction + late, episode, cancel, act });
        }
        if let Some(unseen) = &mut self.unseen {
            unseen.ticks_left -= 1;
            if unseen.ticks_left <= 0 || contact {
                has_seen = self.see(skill);
            }
        }
        if self.unseen.is_none() {
            (self.body, self.is_crouching) = (foe.body, foe.is_crouching());
            self.stick = match foe.role.filter(|_| self.was_free) {
                Some(Role::Stand) => Direction::Neutral,
                Some(Role::Walk) => Direction::Forward,
                Some(Role::Back | Role::Block) => Direction::Back,
                Some(Role::Crouch) => Direction::Down,
                Some(Role::CrouchBlock) => Direction::DownBack,
                _ => self.stick,
            };
            match foe.state {
                State::Stunned(Stun { blocking, .. }) => self.after = if blocking { After::Block } else { After::Hit },
                State::KnockedDown => self.after = After::Fall,
                State::Free if foe.landed => (self.after, self.was_free) = (After::Landing, false),
                State::Acting(it) if foe.landed && it.began == Environment::AIR => self.after = After::Landing,
                _ => {}
            }
        }
        has_seen
    }

    fn see(&mut self, skill: &Skill) -> bool {
        let Some(Unseen { episode, cancel, act, .. }) = self.unseen.take() else { return false };
        if let Some(episode) = episode.filter(|_| skill.is_prudent) {
            let expected = self.expected(episode.after, episode.at.saturating_sub_signed(episode.wait));
            let is_foretold = expected.is_some_and(|(expected, at)| expected == act && at.abs_diff(episode.at) <= 3);
            self.foretold = self.foretold << 1 | u8::from(is_foretold);
        }
        if let Some(cancel) = cancel.filter(|_| skill.is_prudent) {
            self.cancels.retain(|earlier| earlier.from != cancel.from);
            self.cancels.push(cancel);
        }
        episode.into_iter().for_each(|episode| self.episodes.push_front(episode));
        self.episodes.truncate(skill.memory.into());
        self.after = After::Act(act);
        true
    }

    /// The first action from `earliest` on of an opponent who keeps strict time whatever happens, and when it starts.
    fn beat_from(&self, earliest: i64) -> Option<(Act, i64)> {
        /// Chance alone seldom gives three gaps a common divisor this long.
        const SHORTEST: u32 = 6;
        // An action that began as soon as the opponent was free may have been entered earlier.
        let timed = || self.episodes.iter().filter(|episode| episode.wait > 0);
        let next = |last: &Episode| {
            let earlier = timed().filter(|it| it.act == last.act && it.at < last.at).take(3);
            let period = earlier.clone().map(|it| last.at - it.at).fold(0, greatest_common_divisor);
            (period >= SHORTEST && earlier.count() == 3)
                .then(|| (last.act, earliest + (i64::from(last.at) - earliest).rem_euclid(period.into())))
        };
        timed().take(3).filter_map(next).min_by_key(|(_, at)| *at)
    }

    /// As `beat_from`, for an opponent who is free at a tick that counts from the next.
    fn next_beat(&self, free_at: i32, reaction: i32) -> Option<(Act, i32)> {
        let earliest = if free_at > 0 { free_at - i32::from(BUFFER.0) } else { (-reaction - 1).max(-self.waited) };
        let next_tick = i64::from(self.clock) + 1;
        let (act, at) = self.beat_from(next_tick + i64::from(earliest))?;
        let start = (at - next_tick).min(u16::MAX.into()) as i32;
        Some((act, if free_at > 0 { start.max(free_at) } else { start }))
    }

    /// Its likeliest action, and when that starts, if it has been free `after` something since the time `freed`.
    fn expected(&self, after: After, freed: u32) -> Option<(Act, u32)> {
        let mut alike = self.episodes.iter().filter(|episode| episode.after == after);
        let last = alike.next().or(self.episodes.front())?;
        let is_hasty = last.wait == 0 && alike.take(2).all(|earlier| earlier.wait == 0);
        let beat = (!is_hasty).then(|| self.beat_from(i64::from(freed) - i64::from(BUFFER.0))).flatten();
        let beat = beat.and_then(|(act, at)| Some((act, u32::try_from(at.max(freed.into())).ok()?)));
        beat.or(Some((last.act, freed.saturating_add_signed(last.wait))))
    }

    /// As `expected`, for an opponent who will be free on the next tick.
    pub fn expected_next(&self) -> Option<(Act, u32)> {
        let freed = if self.was_free { self.clock.saturating_sub_signed(self.waited) } else { self.clock + 1 };
        self.expected(self.after, freed)
    }

    /// The command that it is expected to cut its move short with on the next tick.
    pub fn expected_cancel(&self, foe: &Fighter, kit: &Kit) -> Option<u32> {
        let State::Acting(sequence) = foe.state else { return None };
        let cancel = self.cancels.iter().find(|cancel| Some(cancel.from) == sequence.command)?;
        let is_due = match cancel.age {
            Some(age) if age < u16::MAX && !sequence.contact => sequence.age == age,
            _ => foe.may_go_into(kit, kit.commands.get(cancel.into as usize)?.index, foe.may_cancel(kit)),
        };
        is_due.then_some(cancel.into)
    }

    /// Draws what the opponent may do next: what it did at moments like this one, nothing, or any attack that reaches.
    /// `idle` is its course if it does nothing, and `x` is where the CPU will be.
    pub fn guesses<'a>(
        &self,
        &Side { course: idle, tactics, meter }: &Side<'a>,
        x: i32,
        skill: &Skill,
        rng: &mut Rng,
    ) -> Vec<Guess<'a>> {
        /// The weights of the two guesses that need no memory. An episode weighs from 1 to 8.
        const NOTHING: u32 = 10;
        const ANYTHING: u32 = 8;
        let free_at = idle.free_at();
        let ready = idle.beat(free_at).shape;
        if free_at > skill.foresight {
            return vec![Guess { course: idle, count: 1 }];
        }
        let soon = if skill.is_prudent { free_at + SOON } else { SOON };
        let distance = ready.body.position.x.abs_diff(x);
        let near = subpixels(idle.kit.build.height / 3).unsigned_abs();
        let track = |act: Act| -> Option<&Track> {
            match act {
                Act::Jump(way) => tactics.jumps.get(usize::from(way)).filter(|_| !ready.is_airborne),
                Act::Command(command) => {
                    let tactic = tactics.all.get(command as usize).filter(|it| it.from_rest && it.cost <= meter)?;
                    tactic.track(ready.is_airborne)
                }
            }
        };
        let is_held_up = idle.elapsed <= idle.forecast.free_at && idle.forecast.free_at > 0;
        let is_released = !self.was_free && !self.is_surprised();
        let free_since = if is_held_up || is_released { free_at } else { -1 - self.waited };
        let remembered = (0..).zip(&self.episodes).filter_map(|(age, episode)| {
            let start = free_since.saturating_add(episode.wait);
            let likeness =
                3 * u32::from(episode.after == self.after) + u32::from(episode.distance.abs_diff(distance) < near);
            // If it were that long overdue, it would have been seen by now.
            (start >= -skill.reaction - 1 && likeness > 0 && track(episode.act).is_some()).then(|| {
                (if age < 8 { 2 * likeness } else { likeness }, (start <= soon).then_some((episode.act, start)))
            })
        });

        let memory: u32 = remembered.clone().map(|(weight, _)| weight).sum();
        // However regular the opponent has been, its timing is never certain.
        let anything = ANYTHING.max(memory / 6);
        let beat = skill.is_prudent.then(|| self.next_beat(free_at, skill.reaction)).flatten();
        let rhythm = if beat.is_some() { 3 * (NOTHING + anything + memory) } else { 0 };
        let total = NOTHING + anything + memory + rhythm;
        // Evenly spaced draws, so that the likely is never missed by bad luck.
        let (mut next, mut passed) = (rng.u32(..total), 0);
        let mut drawn: Vec<(Option<(Act, i32)>, i64)> = Vec::new();
        let priors = [(NOTHING, Some(None)), (anything, None), (rhythm, Some(beat))].into_iter();
        for (weight, known) in priors.chain(remembered.map(|(weight, action)| (weight, Some(action)))) {
            passed += weight * skill.guesses;
            while next < passed {
                next += total;
                let action = known.unwrap_or_else(|| self.any_attack(&idle, tactics, meter, distance, rng));
                match drawn.iter_mut().find(|(earlier, _)| *earlier == action) {
                    Some((_, count)) => *count += 1,
                    None => drawn.push((action, 1)),
                }
            }
        }
        let course =
            |action: Option<(Act, i32)>| action.and_then(|(act, start)| Some(idle.then(track(act)?, start, x)));
        drawn.into_iter().map(|(action, count)| Guess { course: course(action).unwrap_or(idle), count }).collect()
    }

    /// An attack that would reach after a step or two, or at the end of a jump. This makes the CPU respect a longer
    /// reach. It is more often one that the opponent has used.
    fn any_attack(
        &self,
        idle: &Course<'_>,
        tactics: &Tactics,
        meter: u16,
        distance: u32,
        rng: &mut Rng,
    ) -> Option<(Act, i32)> {
        const TRIES: usize = 12;
        let (free_at, in_air) = (idle.free_at(), idle.beat(idle.free_at()).shape.is_airborne);
        let reach_needed = i64::from(distance) - i64::from(subpixels(idle.kit.build.height / 2));
        let draw = || match self.episodes.get(rng.u32(..self.episodes.len() as u32 + 2) as usize) {
            Some(Episode { act: Act::Command(command), .. }) => tactics.all.get(*command as usize),
            _ => tactics.all.get(rng.u32(..tactics.all.len().max(1) as u32) as usize),
        };
        let attack = std::iter::repeat_with(draw).take(TRIES).flatten().find(|it| {
            let reaches = it.farthest.is_some_and(|farthest| in_air || farthest > reach_needed);
            reaches && it.from_rest && it.cost <= meter && !it.reach.shoots && it.track(in_air).is_some()
        })?;
        let start =
            if in_air { idle.end() - attack.reach.startup() - rng.i32(4..14) } else { free_at + rng.i32(-3..6) };
        Some((Act::Command(attack.command), start.max(if free_at > 0 { free_at } else { -3 })))
    }
}

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}
