//! The CPU player. It sees what a person would, a little late, and plays through a pad as a person does.
//!
//! Each move's `Track` is recorded once for a kit. When the CPU is about to be free, it forecasts what is already under
//! way, draws a few guesses at the opponent's next action from that opponent's `Habits`, and lays each of its own
//! options against each guess to see who would touch whom first. Its personality and its `Results` so far tip the choice.

mod choice;
mod course;
mod exchange;
mod forecast;
mod habits;
mod level;
mod mood;
mod rehearsal;
mod results;
mod routes;
mod tactics;
mod track;

pub use level::Level;
pub(crate) use routes::Routes;
pub(crate) use tactics::{Tactic, Tactics};
pub(crate) use track::HELD;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fastrand::Rng;
use vscc_core::step::Facing;
use vscc_core::{Direction, Environment, Guard, Personality, rules};

use crate::entry::Entry;
use crate::fighter::{State, Stun};
use crate::stage::facing_toward;
use crate::{Arena, Event, Fighter, FighterId, Kit, Pad, Round};
use choice::{Choice, Moment};
use exchange::Side;
use forecast::Forecast;
use habits::{Act, Habits};
use level::Skill;
use mood::Mood;
use rehearsal::{Lag, Rehearsal};
use results::Results;
use routes::Leap;
use tactics::worth_of;

/// It chooses this many ticks before it is free, as a press is remembered for that long.
const LEAD: i32 = rules::BUFFER.0 as i32 - 1;
/// It thinks of about this many moves at once, however many the fighter has.
const MOST_OPTIONS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Plan {
    Hold {
        direction: Direction,
        ticks: u16,
    },
    Enter(Entry),
    /// Keeps the keys of its move down.
    Sustain {
        ticks: u16,
    },
    /// Taps down twice.
    Drop {
        step: u8,
    },
}

const UNDECIDED: Plan = Plan::Hold { direction: Direction::Neutral, ticks: 0 };

#[derive(Clone, Debug)]
struct Dice(Rng);

impl Hash for Dice {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.get_seed().hash(hasher);
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Cpu {
    fighter: FighterId,
    skill: Skill,
    /// In place of its fighter's own.
    personality: Option<Arc<Personality>>,
    dice: Dice,
    plan: Plan,
    /// The opponent that it last watched, and the round's tick then.
    watched: Option<(FighterId, u32)>,
    habits: Habits,
    results: Results,
    mood: Mood,
    lag: Lag,
    forecast: Option<Forecast>,
    /// Ticks since either was hit.
    lull: u16,
    /// Whether it means to break the throw that holds it.
    will_break: Option<bool>,
}

impl Cpu {
    pub fn new(fighter: usize, level: Level, seed: u64) -> Self {
        Self {
            fighter: FighterId(fighter as u8),
            skill: level.skill(),
            personality: None,
            dice: Dice(Rng::with_seed(seed)),
            plan: UNDECIDED,
            watched: None,
            habits: Habits::default(),
            results: Results::default(),
            mood: Mood::default(),
            lag: Lag::default(),
            forecast: None,
            lull: 0,
            will_break: None,
        }
    }

    #[must_use]
    pub fn with_personality(self, personality: Personality) -> Self {
        Self { personality: Some(Arc::new(personality)), ..self }
    }

    /// What it holds on the round's next tick.
    pub fn pad(&mut self, arena: &Arena, round: &Round) -> Pad {
        let Some(foe) = self.opponent(arena, round) else { return Pad::empty() };
        self.observe(arena, round, foe);
        let pad = self.act(arena, round, foe);
        self.lag.note(round, &self.habits, pad, &self.skill);
        pad
    }

    fn act(&mut self, arena: &Arena, round: &Round, foe: FighterId) -> Pad {
        let (kit, me) = (&arena.kits[self.fighter], &round.fighters[self.fighter]);
        if matches!(me.state, State::Held(_)) {
            return self.struggle(me);
        }
        self.will_break = None;
        let facing = facing(me, &round.fighters[foe]);
        if let Some(pad) = self.follow_plan(kit, me, facing) {
            return pad;
        }
        self.plan = self.think(arena, round, foe, facing);
        self.follow_plan(kit, me, facing).unwrap_or_default()
    }

    /// The nearest, unless another in a crowd is attacking it.
    fn opponent(&self, arena: &Arena, round: &Round) -> Option<FighterId> {
        let nearest = round.nearest_foe(self.fighter)?;
        let threat = (round.fighters.len() > 2).then(|| round.threat_to(arena, self.fighter)).flatten();
        let seen = threat.filter(|threat| i32::from(threat.age) >= self.skill.reaction);
        Some(seen.map_or(nearest, |threat| threat.source.fighter))
    }

    fn chance(&mut self, hundredths: u8) -> bool {
        self.dice.0.u8(..100) < hundredths
    }

    /// Takes in the last tick, and drops a plan or a forecast that it has outdated.
    fn observe(&mut self, arena: &Arena, round: &Round, foe: FighterId) {
        let (tactics, me, them) =
            (arena.kits[self.fighter].tactics(), &round.fighters[self.fighter], &round.fighters[foe]);
        let watched = self.watched.replace((foe, round.tick));
        if watched != Some((foe, round.tick.wrapping_sub(1))) {
            if watched.is_none() {
                self.results = Results::new(tactics);
            } else if watched.is_some_and(|(earlier, _)| earlier != foe) {
                self.habits = Habits::default();
            }
            self.habits.begin_again(them);
            // To open a round with an attack is a gamble, unless it knows what the opponent will do.
            let waits = self.skill.is_prudent && round.tick == 0 && !self.habits.is_predictable();
            self.plan = hold(Direction::DownBack, if waits { 2 * self.skill.reaction } else { 0 });
            self.forecast = None;
            self.lag.clear();
        }
        self.lull = self.lull.saturating_add(1);
        self.mood.tick(self.skill.moodiness, &mut self.dice.0);
        let mut contact = false;
        for event in &round.events {
            contact |= self.feel(arena, event, foe);
        }
        if contact {
            self.lag.clear();
        }
        self.results.note(me);
        let distance = me.body.position.x.abs_diff(them.body.position.x);
        let has_seen = self.habits.watch(them, distance, contact, &self.skill, &self.dice.0);
        if has_seen && !contact && matches!(self.plan, Plan::Hold { .. } | Plan::Sustain { .. }) {
            self.plan = UNDECIDED;
        }
        let is_jumping = matches!(me.state, State::JumpSquat { .. });
        let has_started =
            round.events.iter().any(|it| matches!(it, Event::Started { fighter, .. } if *fighter == self.fighter));
        if contact || has_seen || is_jumping || has_started {
            self.forecast = None;
        }
    }

    /// Learns from an event. Returns whether it was a hit, a block or a broken throw that concerns the two.
    fn feel(&mut self, arena: &Arena, event: &Event, foe: FighterId) -> bool {
        let tactics = arena.kits[self.fighter].tactics();
        match event {
            Event::Hit(impact) if impact.attacker == self.fighter => {
                self.results.connected(tactics, impact, impact.blocked || self.habits.was_free);
                if !matches!(self.plan, Plan::Enter(_)) {
                    let drops_combo = !impact.blocked && !self.chance(self.skill.combos);
                    self.plan = hold(Direction::DownBack, if drops_combo { 30 } else { 0 });
                }
            }
            Event::Hit(impact) if impact.victim == self.fighter => {
                if !impact.blocked {
                    self.results.punished(impact, arena.kits[impact.attacker].tactics().average);
                }
                self.plan = UNDECIDED;
            }
            Event::Hit(impact) if impact.attacker == foe || impact.victim == foe => {}
            Event::ThrowBroken { .. } if self.will_break.is_none() => self.results.throw_broken(tactics),
            Event::ThrowBroken { .. } => {}
            _ => return false,
        }
        if !matches!(event, Event::Hit(impact) if impact.blocked) {
            self.lull = 0;
        }
        true
    }

    /// Presses a button to break a throw, once it has seen it.
    fn struggle(&mut self, me: &Fighter) -> Pad {
        self.plan = UNDECIDED;
        if self.will_break.is_none() {
            let learned = self.results.throws_taken.saturating_mul(self.skill.breaks / 4);
            self.will_break = Some(self.chance(self.skill.breaks.saturating_add(learned)));
            self.results.throws_taken = self.results.throws_taken.saturating_add(1);
        }
        let presses = self.will_break == Some(true) && !self.habits.is_surprised();
        if presses { Pad::A - me.input.held } else { Pad::empty() }
    }

    /// None once the plan is over.
    fn follow_plan(&mut self, kit: &Arc<Kit>, me: &Fighter, facing: Facing) -> Option<Pad> {
        match &mut self.plan {
            Plan::Hold { direction, ticks } => {
                *ticks = ticks.checked_sub(1)?;
                Some(Pad::toward(*direction, facing))
            }
            Plan::Sustain { ticks } => {
                *ticks = ticks.checked_sub(1).filter(|_| me.is_acting())?;
                Some(me.input.held)
            }
            Plan::Drop { step } => {
                *step += 1;
                (*step <= 4).then_some(if *step % 2 == 0 { Pad::D } else { Pad::empty() })
            }
            Plan::Enter(entry) => {
                if entry.has_started_a_move(me) && kit.tactics().all[entry.command as usize].is_held {
                    self.plan = Plan::Sustain { ticks: HELD - 1 };
                    return Some(me.input.held);
                }
                entry.pad(kit, me, facing)
            }
        }
    }

    fn think(&mut self, arena: &Arena, round: &Round, foe: FighterId, facing: Facing) -> Plan {
        let (kit, me, them) = (&arena.kits[self.fighter], &round.fighters[self.fighter], &round.fighters[foe]);
        let may_cancel = me.may_cancel(kit) || me.open_branches(kit).next().is_some();
        if !may_cancel && least_wait(me, kit) > LEAD {
            return hold(self.brace(arena, round), 1);
        }
        let forecast = self.forecast.take().filter(|it| it.holds_for(round, them));
        let forecast = forecast.unwrap_or_else(|| Forecast::new(arena, round, [self.fighter, foe], &self.habits));
        let [ours, theirs] = forecast.sides(arena, round, [self.fighter, foe], &self.habits);
        let plan = if !may_cancel && ours.course.free_at() > LEAD {
            hold(self.brace(arena, round), 1)
        } else if let Some(hop) = self.hop(arena, me, them, &theirs) {
            hop
        } else if !may_cancel && !them.is_reeling() && self.chance(self.skill.hesitates) {
            hold(Direction::Neutral, self.dice.0.u16(1..=self.skill.longest_pause).into())
        } else {
            self.choose(arena, round, foe, [ours, theirs], facing)
        };
        self.forecast = Some(forecast);
        plan
    }

    /// What it holds while it cannot act. Down-back blocks and charges, and cannot become a double tap.
    fn brace(&self, arena: &Arena, round: &Round) -> Direction {
        let me = &round.fighters[self.fighter];
        let is_blocking =
            matches!(me.state, State::Stunned(Stun { blocking: true, .. })) && !self.habits.is_surprised();
        match is_blocking.then(|| round.threat_to(arena, self.fighter)).flatten() {
            _ if matches!(me.state, State::JumpSquat { .. }) => Direction::Neutral,
            Some(threat) if threat.guard == Guard::Overhead => Direction::Back,
            None if self.expects_overhead(arena) => Direction::Back,
            _ => Direction::DownBack,
        }
    }

    fn expects_overhead(&self, arena: &Arena) -> bool {
        let expected = self.habits.is_predictable().then(|| self.habits.expected_next()).flatten();
        let (Some((Act::Command(command), _)), Some((foe, _))) = (expected, self.watched) else { return false };
        arena.kits[foe].tactics().all.get(command as usize).is_some_and(|tactic| tactic.guard == Guard::Overhead)
    }

    /// The next step toward an opponent on another ledge.
    fn hop(&mut self, arena: &Arena, me: &Fighter, them: &Fighter, theirs: &Side<'_>) -> Option<Plan> {
        let is_elsewhere = them.ground != me.ground || me.ground > 0;
        let is_calm = me.state == State::Free && !me.is_airborne() && theirs.course.end() == 0;
        let routes = Some(&arena.routes[self.fighter]).filter(|_| is_elsewhere && is_calm)?;
        let hop = routes.next_hop(&arena.stage, me.body.position, them.body.position)?;
        // If both set out for the other's ledge they would swap places for ever, so the higher one usually waits.
        self.chance(if them.ground < me.ground { 25 } else { 95 }).then(|| {
            let facing = facing_toward(&me.body, them.body.position.x);
            let toward = |side: i32, up| Direction::from_axes(facing.orient(side), up);
            let off = me.body.position.x.clamp(hop.left, hop.right) - me.body.position.x;
            let walk = arena.kits[self.fighter].gait.walk.0.max(1);
            match hop.by {
                _ if off != 0 => hold(toward(off, 0), (off.abs() / walk).clamp(1, 20)),
                Leap::Jump(side) => hold(toward(side, 1), 1),
                Leap::Drop => Plan::Drop { step: 0 },
            }
        })
    }

    fn choose(
        &mut self,
        arena: &Arena,
        round: &Round,
        foe: FighterId,
        [ours, theirs]: [Side<'_>; 2],
        facing: Facing,
    ) -> Plan {
        let (kit, me, rng) = (ours.course.kit, &round.fighters[self.fighter], &mut self.dice.0);
        let them = &round.fighters[foe];
        let (skill, personality) = (&self.skill, self.personality.as_deref().unwrap_or(&kit.character.personality));
        let leanings = self.mood.of(personality);
        let (free_at, thaw) =
            (ours.course.free_at(), i32::from(me.freeze) + round.super_freeze.map_or(0, |it| it.left.into()));
        // A jump and a juggle need finer timing than a walk.
        let pace = if me.is_airborne() || them.is_reeling() { skill.pace / 3 + 2 } else { skill.pace };
        let share = |fighter: &Fighter, kit: &Kit| 100 * i64::from(fighter.life) / i64::from(kit.life);
        let (lead, patience) = (share(me, kit) - share(them, theirs.course.kit), i64::from(leanings.patience.0));
        let restlessness = i64::from(self.lull.saturating_sub(60)) * (150 - patience) / 800;
        let urge = restlessness.min(if lead > 0 { 20 } else { 60 });
        // An opponent who makes more of a hit than its moves suggest is given fewer chances.
        let respect = (100 * worth_of(self.results.worst_combo) / (5 * theirs.tactics.average)).clamp(100, 600);
        let caution = (50 + patience + if skill.is_prudent { 2 * lead.max(0) } else { 0 }) * respect / 100;
        let guesses = self.habits.guesses(&theirs, ours.course.x(free_at), skill, rng);
        let results = &self.results;
        let moment = Moment {
            me,
            ours,
            theirs,
            guesses: &guesses,
            skill,
            personality,
            leanings,
            results,
            urge,
            caution,
            thaw,
            pace,
        };
        let is_falling = me.state == State::Free && me.body.velocity.y.0 < 0;
        let may_jump_again = is_falling && me.air_jumps < kit.character.air_jumps;
        let chosen = moment.choose(rng);
        let rehearsal = Rehearsal::new(arena, round, [self.fighter, foe], &self.habits, &self.lag, skill);
        let better = rehearsal.and_then(|it| it.better(chosen, free_at, || moment.alternatives(rng)));
        let pace = if better.is_some() { rehearsal::PACE } else { pace };
        match better.unwrap_or(chosen) {
            Choice::Hold(_) if may_jump_again && rng.u16(..400) < leanings.jumping.0 => hold(Direction::UpForward, 1),
            Choice::Hold(_) if free_at > LEAD => hold(Direction::DownBack, (thaw + 3).min(free_at - LEAD)),
            Choice::Hold(direction) => hold(direction, free_at + if direction.y() > 0 { 1 } else { pace }),
            Choice::Use(command) => self.begin(command, kit, me, facing),
        }
    }

    fn begin(&mut self, command: u32, kit: &Kit, me: &Fighter, facing: Facing) -> Plan {
        let charge = kit.commands[command as usize].input.charge;
        if let Some(charge) = charge.filter(|&charge| !me.input.is_charged(charge, facing)) {
            let direction = if Direction::DownBack.includes(charge) { Direction::DownBack } else { charge };
            return hold(direction, i32::from(rules::CHARGE.0) + 1);
        }
        self.results.tried(command);
        let entry = Entry::new(command, me);
        if entry.is_mistaken(kit, me, facing) { hold(Direction::DownBack, 1) } else { Plan::Enter(entry) }
    }
}

/// The way that a fighter will face on the next tick.
fn facing(me: &Fighter, them: &Fighter) -> Facing {
    if me.is_acting() || me.is_airborne() { me.body.facing } else { facing_toward(&me.body, them.body.position.x) }
}

fn hold(direction: Direction, ticks: i32) -> Plan {
    Plan::Hold { direction, ticks: u16::try_from(ticks).unwrap_or(u16::MAX) }
}

/// Ticks for which a fighter is sure to be busy, as far as that can be told without a forecast.
fn least_wait(fighter: &Fighter, kit: &Arc<Kit>) -> i32 {
    match fighter.state {
        State::Stunned(stun) => i32::from(stun.left) + i32::from(fighter.freeze),
        State::Acting(sequence) if sequence.began != Environment::AIR && !fighter.runner.has_hit => {
            let tactic = sequence.command.map(|command| &kit.tactics().all[command as usize]);
            let track = tactic.filter(|it| !it.is_held).and_then(|it| it.track(false));
            track.map_or(0, |track| track.free_at - i32::from(sequence.age) - 1)
        }
        State::Free | State::Acting(_) | State::GettingReady => 0,
        _ => i32::MAX,
    }
}
