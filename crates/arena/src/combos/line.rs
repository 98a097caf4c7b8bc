//! Building a combo a move at a time. Every move is entered on a pad, so a player can do whatever is found.

use vscc_core::runner::MoveSet;
use vscc_core::step::Facing;
use vscc_core::{Destination, Direction, Environment, rules};

use super::{LEAD_IN, Link, Step};
use crate::cpu::Tactic;
use crate::entry::Entry;
use crate::fighter::State;
use crate::stage::subpixels;
use crate::{Arena, Event, Fighter, FighterId, Pad, Round};

/// Hits after which a combo counts as endless, even though no moment of it has repeated exactly.
pub(crate) const TOO_MANY_HITS: u32 = 100;
/// The longest wait for a move to hit, and for its victim to recover.
const LONGEST_START: usize = 600;
const LONGEST_PLAY: usize = 6000;
/// A juggle is tried at moments this many ticks apart, up to the latest.
const JUGGLE_STEP: usize = 4;
const LATEST_JUGGLE: i32 = 48;

/// A combo up to the first hit of its last move. The arena's first fighter attacks, and the second does nothing.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub round: Round,
    /// The attacker's, from the start.
    pub pads: Vec<Pad>,
    pub steps: Vec<Step>,
    /// Whether the last move lasts while its keys are held.
    is_held: bool,
}

/// What happens after a line if the attacker does no more.
pub(crate) struct Playout<'a> {
    line: &'a Line,
    /// From the line's own round to the first on which the combo is over.
    rounds: Vec<Round>,
    /// Each leads from one round to the next.
    pads: Vec<Pad>,
    last_hit: usize,
}

/// A way to get from one round of a playout to the next move.
#[derive(Clone, Copy)]
struct Approach {
    from: usize,
    /// Held for so many ticks before the input is entered.
    direction: Direction,
    ticks: i32,
    link: Link,
}

pub(crate) struct Explorer<'a> {
    pub arena: &'a Arena,
    /// Ticks for which the keys of a move that lasts while they are held stay down.
    pub holds_for: usize,
    /// Ticks that it may yet play, which bounds a search whatever the character.
    pub budget: usize,
    /// Whether it would rather step forward between moves, as that keeps a loop going.
    pub walks_first: bool,
}

impl Explorer<'_> {
    /// The two toe to toe, at the first distance from which `attack` hits. Returns that start too.
    pub fn open(&mut self, attack: &Tactic, in_corner: bool, meter: u16) -> Option<(Round, Line)> {
        let kit = &self.arena.kits[0];
        let (touching, height) = (2 * kit.half_width + subpixels(1), subpixels(kit.build.height));
        // A crouching starter keeps a charge for the moves after it.
        let is_charged = kit.commands[attack.command as usize].input.charge.is_some()
            || (attack.stances == Environment::CROUCH && self.has_charges());
        let lead_in = if is_charged { u32::from(rules::CHARGE.0) + 1 } else { LEAD_IN };
        let flight = (2 * kit.gait.jump.y.0 / kit.gravity.0).clamp(0, 2 * LATEST_JUGGLE) + i32::from(kit.gait.squat.0);
        let leap = kit.gait.jump.x.0.saturating_mul(flight).min(3 * height);
        let tries: Vec<(i32, i32)> = match attack.stances.intersects(Environment::GROUND) {
            true => [0, height / 3, height * 2 / 3, height * 3 / 2].map(|gap| (gap, 0)).into(),
            // As late in a jump as it still hits, which leaves the most time for what follows.
            false => {
                (flight / 3..flight).rev().step_by(2).flat_map(|at| [(leap * 3 / 4, at), (leap / 3, at)]).collect()
            }
        };
        tries.into_iter().find_map(|(gap, jump)| {
            let mut start = Round::new(self.arena);
            let victim_x = if in_corner { self.arena.wall(FighterId(1)) } else { 0 };
            start.no_knockouts = true;
            start.fighters[0].meter = meter;
            (start.fighters[0].body.position.x, start.fighters[0].body.facing) =
                (victim_x - touching - gap, Facing::Right);
            (start.fighters[1].body.position.x, start.fighters[1].body.facing) = (victim_x, Facing::Left);
            let mut line = Line { round: start.clone(), pads: Vec::new(), steps: Vec::new(), is_held: false };
            let waiting = if is_charged { Direction::DownBack } else { Direction::Neutral };
            (0..lead_in)
                .try_for_each(|_| self.step(&mut line.round, &mut line.pads, Pad::toward(waiting, Facing::Right)))?;
            let playout = Playout { rounds: vec![line.round.clone()], line: &line, pads: Vec::new(), last_hit: 0 };
            let approach = Approach { from: 0, direction: Direction::UpForward, ticks: jump, link: Link::Start };
            Some((start, self.attempt(&playout, approach, attack)?))
        })
    }

    fn step(&mut self, round: &mut Round, pads: &mut Vec<Pad>, pad: Pad) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        pads.push(pad);
        round.step(self.arena, &[pad]);
        round.effects.clear();
        Some(())
    }

    fn has_charges(&self) -> bool {
        self.arena.kits[0].commands.iter().any(|command| command.input.charge.is_some())
    }

    /// Down-back keeps a charge ready for the next move.
    fn idle(&self, round: &Round, is_held: bool, ticks: usize) -> Pad {
        let attacker = &round.fighters[0];
        match is_held && attacker.is_acting() && ticks < self.holds_for {
            true => attacker.input.held,
            false if self.has_charges() => Pad::toward(Direction::DownBack, attacker.body.facing),
            false => Pad::empty(),
        }
    }

    pub fn play_out<'a>(&mut self, line: &'a Line) -> Playout<'a> {
        let (mut round, mut playout) =
            (line.round.clone(), Playout { line, rounds: Vec::new(), pads: Vec::new(), last_hit: 0 });
        loop {
            playout.rounds.push(round.clone());
            let (victim, ticks) = (&round.fighters[1], playout.pads.len());
            let (hits, pad) = (victim.combo.hits, self.idle(&round, line.is_held, ticks));
            let goes_on = victim.is_in_combo() && hits < TOO_MANY_HITS && ticks < LONGEST_PLAY;
            if !goes_on || self.step(&mut round, &mut playout.pads, pad).is_none() {
                return playout;
            }
            // A hit on the very tick on which the victim recovers begins another combo.
            if round.events.iter().any(|event| matches!(event, Event::Hit(hit) if hit.combo.hits <= hits)) {
                playout.pads.pop();
                return playout;
            }
            if round.fighters[1].combo.hits > hits {
                playout.last_hit = ticks + 1;
            }
        }
    }

    /// The line with `next` added, by the first way that keeps the combo going.
    pub fn follow(&mut self, playout: &Playout<'_>, next: &Tactic) -> Option<Line> {
        let mut approaches = self.approaches(playout, next);
        approaches.retain(|approach| self.may_reach(playout, *approach, next));
        approaches.into_iter().find_map(|approach| self.attempt(playout, approach, next))
    }

    /// A rough test that spares playing most of the approaches that would miss.
    fn may_reach(&self, playout: &Playout<'_>, approach: Approach, next: &Tactic) -> bool {
        let (kit, attacker) = (&self.arena.kits[0], &playout.rounds[approach.from].fighters[0]);
        let begins = approach.from + (approach.ticks.max(0) + next.wind_up) as usize + usize::from(attacker.freeze);
        let speed = if approach.link == Link::Jump { kit.gait.jump.x } else { kit.gait.walk };
        let is_grounded = approach.link != Link::Jump && !attacker.is_airborne();
        let covered = i64::from(speed.0)
            * i64::from(if is_grounded { approach.ticks.max(0) } else { approach.ticks + LATEST_JUGGLE });
        let x = playout.rounds[begins.min(playout.rounds.len() - 1)].fighters[0].body.position.x;
        let (size, mut zones) = (i64::from(subpixels(kit.build.height)) / 2, next.reach.zones.iter());
        zones.any(|(since, zone)| {
            let mut victims =
                playout.rounds.iter().skip(begins + *since as usize).take(8).map(|round| &round.fighters[1]);
            victims.any(|victim| {
                let is_low_enough = !is_grounded || victim.body.position.y < subpixels(zone.top.into());
                let is_near = i64::from(victim.body.position.x.abs_diff(x))
                    < covered + i64::from(subpixels(zone.right.into())) + size;
                victim.juggles < rules::JUGGLE_LIMIT && is_low_enough && is_near
            })
        })
    }

    fn approaches(&self, playout: &Playout<'_>, next: &Tactic) -> Vec<Approach> {
        let (kit, rounds) = (&*self.arena.kits[0], &playout.rounds);
        let first = |from: usize, holds: &dyn Fn(&Fighter) -> bool| {
            (from..rounds.len()).find(|&at| holds(&rounds[at].fighters[0]))
        };
        let hits_lying = kit.at(next.index).frames.iter().any(|frame| frame.hit.is_some_and(|hit| hit.hits_lying));
        let end = rounds
            .iter()
            .rposition(|round| round.fighters[1].is_reeling())
            .filter(|_| !hits_lying)
            .unwrap_or(rounds.len());
        let slack = |at: usize| end as i32 - at as i32 - next.reach.startup() - 1;
        // So that the last key of the input is pressed `wait` ticks after round `at`.
        let timed = |at: usize, wait: i32, direction, link| {
            let ticks = wait - next.wind_up;
            Approach { from: at.saturating_add_signed(ticks.min(0) as isize), direction, ticks, link }
        };
        let mut approaches = Vec::new();

        let may_cancel = |it: &Fighter| it.is_acting() && it.may_go_into(kit, next.index, it.may_cancel(kit));
        let cancels = [first(playout.last_hit, &may_cancel), first(0, &may_cancel).filter(|at| *at < playout.last_hit)];
        approaches.extend(cancels.into_iter().flatten().map(|at| timed(at, 0, Direction::Neutral, Link::Cancel)));
        if !next.from_rest {
            return approaches;
        }

        // The move can start on the step that leads to the first free round, unless that step lands the fighter.
        let free = |in_air: bool| {
            let at = first(1, &|it| it.state == State::Free && it.is_airborne() == in_air)?;
            Some(at - usize::from(rounds[at - 1].fighters[0].is_airborne() == in_air))
        };
        let is_juggle = |at: usize| rounds[at..].iter().any(|round| round.fighters[1].is_airborne());
        let waits = |at: usize| (0..=slack(at).min(LATEST_JUGGLE)).step_by(JUGGLE_STEP);
        if let Some(at) = free(false).filter(|&at| next.stances.intersects(Environment::GROUND) && slack(at) >= 0) {
            let mut waits: Vec<i32> =
                if is_juggle(at) { waits(at).collect() } else { vec![0, slack(at).min(LATEST_JUGGLE)] };
            waits.dedup();
            if self.walks_first {
                waits.reverse();
            }
            let link = |wait| if wait > next.wind_up { Link::Walk } else { Link::Wait };
            approaches.extend(waits.into_iter().map(|wait| timed(at, wait, Direction::Forward, link(wait))));
        }
        if next.stances.contains(Environment::AIR) {
            let falling = free(true).into_iter().flat_map(|at| waits(at).map(move |wait| (at, wait)));
            approaches.extend(falling.map(|(at, wait)| timed(at, wait, Direction::Neutral, Link::Wait)));
            let may_jump =
                |it: &Fighter| it.freeze == 0 && it.open_branches(kit).any(|branch| branch.to == Destination::Jump);
            let again = free(true).filter(|_| kit.character.air_jumps > 0);
            for at in [first(playout.last_hit, &may_jump), free(false), again].into_iter().flatten() {
                let in_air = waits(at).filter(|wait| *wait > kit.gait.squat.0.into());
                approaches.extend(in_air.map(|wait| timed(at, wait + next.wind_up, Direction::UpForward, Link::Jump)));
            }
        }
        approaches
    }

    fn attempt(&mut self, playout: &Playout<'_>, approach: Approach, next: &Tactic) -> Option<Line> {
        let (kit, mut round, mut pads) = (&*self.arena.kits[0], playout.rounds[approach.from].clone(), Vec::new());
        let is_opening = playout.line.steps.is_empty();
        let is_unbroken = |round: &Round| (is_opening || round.fighters[1].is_in_combo()).then_some(());
        let attempt = round.fighters[0].source.attempt + 1;
        for _ in 0..approach.ticks {
            let pad = Pad::toward(approach.direction, round.fighters[0].body.facing);
            self.step(&mut round, &mut pads, pad)?;
            is_unbroken(&round)?;
        }
        let (mut entry, mut started) = (Entry::new(next.command, &round.fighters[0]), None);
        let mut last_chance = 0;
        for ticks in 0..LONGEST_START {
            let attacker = &round.fighters[0];
            last_chance += usize::from(attacker.frozen);
            let in_air = attacker.is_airborne();
            let pad = match started {
                None => entry.pad(kit, attacker, attacker.body.facing)?,
                Some(_) if (attacker.is_acting() && ticks < last_chance) || !round.projectiles.is_empty() => {
                    self.idle(&round, next.is_held, ticks)
                }
                Some(_) => return None,
            };
            self.step(&mut round, &mut pads, pad)?;
            let (attacker, victim) = (&round.fighters[0], &round.fighters[1]);
            if started.is_none() && attacker.source.attempt >= attempt {
                let is_wanted = attacker.source.attempt == attempt && attacker.source.leader == next.index;
                last_chance = ticks + next.reach.zones.last().map_or(0, |(since, _)| *since as usize) + 12;
                started = Some(is_wanted.then_some(in_air)?);
            }
            let hits =
                round.events.iter().filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None });
            if !is_opening && hits.clone().any(|hit| hit.combo.hits <= 1) {
                return None;
            }
            let is_grabbed = is_opening && matches!(victim.state, State::Held(_));
            if let Some(in_air) = started.filter(|_| is_grabbed || hits.clone().any(|hit| hit.attempt == attempt)) {
                let input = kit.commands[next.command as usize].input.clone();
                let crouching = !in_air && !next.stances.contains(Environment::STAND);
                let step = Step { id: next.id, input, in_air, crouching, link: approach.link };
                return Some(Line {
                    pads: [&playout.line.pads, &playout.pads[..approach.from], &pads].concat(),
                    steps: playout.line.steps.iter().cloned().chain([step]).collect(),
                    is_held: next.is_held,
                    round,
                });
            }
            is_unbroken(&round)?;
        }
        None
    }
}

impl Playout<'_> {
    /// The hits and the damage in the end.
    pub fn total(&self) -> crate::Combo {
        self.rounds[self.rounds.len() - 1].fighters[1].combo
    }

    /// The attacker's pads from the start to the end.
    pub fn pads(&self) -> Vec<Pad> {
        [&self.line.pads[..], &self.pads[..self.last_hit]].concat()
    }
}
