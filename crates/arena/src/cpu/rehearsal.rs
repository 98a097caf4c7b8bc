//! Playing a choice out in the arena before making it, against an opponent who keeps doing the same.
//!
//! An `Exchange` looks no further than the first touch, so it cannot tell that a block leads to a hundred more. A
//! rehearsal can, but it is slow, and it is only as good as the guess at what the opponent will do.

use std::collections::VecDeque;

use fastrand::Rng;
use vscc_core::runner::MoveSet;
use vscc_core::{Direction, Environment, Guard};

use super::choice::Choice;
use super::habits::{Act, Habits};
use super::level::Skill;
use super::tactics::{Worth, worth_of};
use crate::entry::Entry;
use crate::fighter::State;
use crate::{Arena, Event, Fighter, FighterId, Kit, Pad, Round};

/// Ticks for which a choice is played out, and up to twice as many while the CPU is kept from acting.
const HORIZON: i32 = 64;
/// No further choice is played out after this many ticks in all, so that thinking stays quick.
const BUDGET: i32 = 560;
/// Being kept from acting to the very end counts as this many average attacks.
const TRAP: Worth = 4;
/// Ticks for which it keeps to a direction that it has had to search for.
pub(super) const PACE: i32 = 2;

/// A fight, and all that the CPU knew of its opponent then.
#[derive(Clone, Debug, Hash)]
struct Scene {
    round: Round,
    habits: Habits,
    /// The opponent's next action, and when it starts by the clock of the habits.
    next: Option<(Act, u32)>,
}

/// The ticks that the CPU has yet to see, the oldest first, each with what it then held.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Lag(VecDeque<(Scene, Pad)>);

impl Lag {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn note(&mut self, round: &Round, habits: &Habits, pad: Pad, skill: &Skill) {
        if !skill.is_prudent || !habits.is_predictable() || round.fighters.len() != 2 {
            return self.clear();
        }
        if self.0.len() > skill.reaction as usize {
            self.0.pop_front();
        }
        if !(self.0.is_empty() && habits.is_surprised()) {
            self.0.push_back((Scene::new(round, habits), pad));
        }
    }
}

pub(super) struct Rehearsal<'a> {
    arena: &'a Arena,
    skill: &'a Skill,
    /// The CPU's fighter and its opponent.
    pair: [FighterId; 2],
    /// As the CPU supposes it to be.
    present: Scene,
    ticks_played: i32,
}

impl<'a> Rehearsal<'a> {
    /// Plays on from what the CPU last saw. None if that leads to something that it knows has not happened.
    pub fn new(
        arena: &'a Arena,
        round: &Round,
        pair: [FighterId; 2],
        habits: &Habits,
        lag: &Lag,
        skill: &'a Skill,
    ) -> Option<Self> {
        let is_wanted = skill.is_prudent && habits.is_predictable() && round.fighters.len() == 2;
        let mut present = match lag.0.front() {
            Some((seen, _)) if is_wanted => seen.clone(),
            None if is_wanted && !habits.is_surprised() => Scene::new(round, habits),
            _ => return None,
        };
        // Its keys are hidden.
        present.round.fighters[pair[1]].input = Default::default();
        lag.0.iter().for_each(|(_, pad)| present.step(arena, pair, *pad, skill));
        let [supposed, real] = [&present.round, round].map(|round| &round.fighters[pair[0]]);
        let is_right = (supposed.state, supposed.life) == (real.state, real.life);
        is_right.then_some(Self { arena, skill, pair, present, ticks_played: 0 })
    }

    /// One of `others` that ends better than `chosen` would, if that ends badly. A direction is held from `free_at`.
    pub fn better(mut self, chosen: Choice, free_at: i32, others: impl FnOnce() -> Vec<Choice>) -> Option<Choice> {
        let mut best = (self.play(chosen, free_at + self.skill.pace), None);
        for other in if best.0 < 0 { others() } else { Vec::new() } {
            if self.ticks_played > BUDGET {
                break;
            }
            let worth = self.play(other, free_at + PACE);
            if worth > best.0 {
                best = (worth, Some(other));
            }
        }
        best.1
    }

    /// The CPU makes a choice, and then only blocks.
    fn play(&mut self, choice: Choice, held_for: i32) -> Worth {
        let (arena, [who, foe], mut scene) = (self.arena, self.pair, self.present.clone());
        let (kit, mut worth) = (&arena.kits[who], 0);
        let mut entry = match choice {
            Choice::Use(command) => Some(Entry::new(command, &scene.round.fighters[who])),
            Choice::Hold(_) => None,
        };
        let mut has_been_touched = false;
        for tick in 0..2 * HORIZON {
            let me = &scene.round.fighters[who];
            if me.state == State::Free && (has_been_touched || tick >= HORIZON) {
                return worth;
            }
            let facing = super::facing(me, &scene.round.fighters[foe]);
            let entered = entry.as_mut().and_then(|entry| entry.pad(kit, me, facing));
            entry = entry.filter(|_| entered.is_some());
            let pad = entered.unwrap_or_else(|| match choice {
                Choice::Hold(direction) if tick < held_for => Pad::toward(direction, facing),
                _ => Pad::toward(guard(arena, &scene.round, who), facing),
            });
            scene.step(arena, self.pair, pad, self.skill);
            self.ticks_played += 1;
            let (me, them) = (&scene.round.fighters[who], &scene.round.fighters[foe]);
            has_been_touched |= matches!(me.state, State::Held(_));
            for event in &scene.round.events {
                let Event::Hit(hit) = event else { continue };
                // What is further off is less certain, and leaves more time to find something better.
                let value = worth_of(hit.damage) * Worth::from(3 * HORIZON - tick) / Worth::from(3 * HORIZON);
                worth += if hit.victim == who { -2 * value } else { value };
                has_been_touched |= hit.victim == who;
            }
            let is_shot_at = scene.round.projectiles.iter().any(|it| it.source.fighter == foe && it.has_hits_left());
            let is_over = them.is_in_combo() && !me.is_in_combo() && !is_shot_at;
            if is_over || matches!(me.state, State::KnockedDown | State::Dead) {
                return worth;
            }
        }
        worth - if has_been_touched { TRAP * kit.tactics().average } else { 0 }
    }
}

/// Every way to move, and then the moves, the quicker ones more likely first.
pub(super) fn alternatives(moves: impl Iterator<Item = (u32, i32)>, is_on_foot: bool, rng: &mut Rng) -> Vec<Choice> {
    use Direction::{Back, DownBack, Forward, Up, UpBack, UpForward};
    let ways: &[Direction] = if is_on_foot { &[DownBack, Back, UpForward, Up, UpBack, Forward] } else { &[Back] };
    let mut moves: Vec<(i32, u32)> = moves.map(|(command, startup)| (startup + rng.i32(0..16), command)).collect();
    moves.sort_unstable();
    ways.iter().copied().map(Choice::Hold).chain(moves.into_iter().map(|(_, command)| Choice::Use(command))).collect()
}

fn guard(arena: &Arena, round: &Round, who: FighterId) -> Direction {
    match round.threat_to(arena, who) {
        _ if matches!(round.fighters[who].state, State::JumpSquat { .. }) => Direction::Neutral,
        Some(threat) if threat.guard == Guard::Overhead => Direction::Back,
        _ => Direction::DownBack,
    }
}

impl Scene {
    fn new(round: &Round, habits: &Habits) -> Self {
        let mut round = round.clone();
        round.effects.clear();
        Self { round, habits: habits.clone(), next: None }
    }

    /// One tick, in which the opponent keeps to its habits.
    fn step(&mut self, arena: &Arena, [who, foe]: [FighterId; 2], own: Pad, skill: &Skill) {
        let (kit, them) = (&arena.kits[foe], &self.round.fighters[foe]);
        let is_frozen = them.freeze > 0 || self.round.super_freeze.is_some_and(|freeze| freeze.left > 0);
        let act = if is_frozen { None } else { self.act(kit, foe) };
        let (direction, command) = match act {
            Some(Act::Jump(way)) => (Direction::from_axes(i32::from(way) - 1, 1), None),
            Some(Act::Command(command)) => (self.habits.stick, Some(command)),
            None => (self.habits.stick, None),
        };
        let (mut pads, them) = ([own; 2], &self.round.fighters[foe]);
        pads[foe.index()] = Pad::toward(direction, them.body.facing);
        if matches!(them.state, State::JumpSquat { .. }) {
            pads[foe.index()] = Pad::empty();
        }
        let performed = command.map(|command| (foe, kit.commands[command as usize].index));
        self.round.step_performing(arena, &pads, performed);
        if let (Some(_), State::Acting(sequence)) = (command, &mut self.round.fighters[foe].state) {
            sequence.command = command;
        }
        let [me, them] = [who, foe].map(|fighter| &self.round.fighters[fighter]);
        self.habits.foresee(them, me.body.position.x.abs_diff(them.body.position.x), skill);
    }

    /// What the opponent starts on the next tick.
    fn act(&mut self, kit: &Kit, foe: FighterId) -> Option<Act> {
        let them = &self.round.fighters[foe];
        let can_start = |act: &Act| match *act {
            Act::Jump(_) => !them.is_airborne(),
            Act::Command(command) => kit.commands.get(command as usize).is_some_and(|found| {
                let stance = if them.is_airborne() { Environment::AIR } else { Environment::GROUND };
                let is_paid_for = kit.at(found.index).meter_cost <= them.meter;
                found.stances.intersects(stance) && is_paid_for && them.meets_conditions(kit, found.index)
            }),
        };
        if !will_be_free(them, kit) {
            self.next = None;
            return self.habits.expected_cancel(them, kit).map(Act::Command).filter(can_start);
        }
        self.next = self.next.or_else(|| self.habits.expected_next());
        self.next.take_if(|(_, at)| *at <= self.habits.clock + 1).map(|(act, _)| act).filter(can_start)
    }
}

/// Whether it can start a move on the next tick that is not frozen.
fn will_be_free(fighter: &Fighter, kit: &Kit) -> bool {
    fighter.state == State::Free || {
        let mut later = fighter.clone();
        later.advance(kit);
        later.had_control
    }
}
