//! Which input starts which state from rest, found by trying the commands that `[Statedef -1]` mentions on it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::{Comparison, Condition, Direction, Environment, Input, Rank, Ticks};

use super::engine::{Machine, Value, is_common_state};
use super::search::{Certainty, Search, Way, is_part_of};
use crate::report::{Kind, Report};

const STANCES: [(char, Environment); 3] =
    [('S', Environment::STAND), ('C', Environment::CROUCH), ('A', Environment::AIR)];

/// One input of one ChangeState.
#[derive(Clone)]
pub struct Starter<'a> {
    pub search: Rc<Search<'a>>,
    pub input: Input,
    pub way: Way,
    /// Where it applies. Empty if other entries won the input.
    pub environments: Environment,
    /// The machine, about to enter the state.
    pub start: Machine<'a>,
    pub notes: Report,
    /// Whether it also needs something that does not hold at rest, and that no condition can ask for.
    pub is_doubtful: bool,
}

impl<'a> Starter<'a> {
    pub fn new(search: &Rc<Search<'a>>, from: &Machine<'a>, input: &Input, mut way: Way, at: Environment) -> Self {
        let (controller, mut notes) = (search.controller, Report::default());
        // A jump has every speed and height at some time, and those are what an air move asks about.
        let is_doubtful = way.certainty < Certainty::Likely && !from.is_airborne();
        if way.certainty < Certainty::Sure {
            let what = format!("the original has more conditions for {input} to start it");
            notes.add(Kind::Condition, &controller.place, what);
        }
        let mut same = search.patterns.iter().filter(|pattern| pattern.input == *input);
        if let Some(pattern) = same.clone().all(|pattern| pattern.approximate).then(|| same.next()).flatten() {
            notes.add(Kind::Input, &pattern.place, format!("{input} stands in for a row of presses"));
            way.certainty = Certainty::Weak;
        }
        let start = search.entered(from, input, &way.scene, way.power).starting(controller, way.state);
        Self { search: search.clone(), input: input.clone(), way, environments: at, start, notes, is_doubtful }
    }

    /// Whether its input would start it from `machine`, if its own conditions held.
    pub fn fires_from(&self, machine: &Machine<'a>) -> bool {
        let outcome = self.search.outcome(machine, &self.input, &self.way.scene, self.way.power);
        outcome.is_some_and(|(state, certainty)| state == self.way.state && certainty >= Certainty::Likely)
    }

    /// Whether it takes every chance that `other` has, if it is tried first.
    pub fn hides(&self, other: &Self) -> bool {
        self.input == other.input && self.way.power == other.way.power && self.asks_no_more_than(&other.way.conditions)
    }

    fn asks_no_more_than(&self, conditions: &[Condition]) -> bool {
        self.way.conditions.iter().all(|own| conditions.contains(own))
    }

    /// Whether `input` and `way` only add keys or conditions to it.
    pub fn is_simpler_than(&self, input: &Input, way: &Way) -> bool {
        self.way.state == way.state && is_part_of(&self.input, input) && self.asks_no_more_than(&way.conditions)
    }
}

/// For how many ticks after a button was pressed its move still starts.
pub fn input_buffer<'a>(entries: &[(Starter<'a>, Rank)]) -> Option<Ticks> {
    const LONGEST: usize = 12;
    let plain = entries.iter().map(|(entry, _)| entry).filter(|it| it.input.stick.is_empty() && !it.is_doubtful);
    let lasts = |entry: &Starter<'a>| {
        let (search, state) = (&entry.search, entry.way.state);
        let presses = search.patterns.iter().filter(|it| !it.held && !search.is_indirect && it.is_met_by(&entry.input));
        let later = search.typist.iter().flat_map(|typist| typist.letting_go(&entry.input)).take(LONGEST);
        let starts = |machine: &Machine<'a>| {
            let mut machine = machine.clone().in_stance(entry.start.stance);
            machine.assume(&entry.way.scene);
            machine.fires(search.controller).is_true()
                && machine.value_of(search.controller, "value").is_some_and(|it| it.whole() == state)
        };
        presses.map(|it| it.steps.buffer.saturating_sub(1)).fold(later.take_while(starts).count(), usize::max)
    };
    let mut all: Vec<usize> = plain.take(LONGEST).map(lasts).collect();
    all.sort_unstable();
    all.get(all.len() / 2).map(|ticks| Ticks(*ticks as u16))
}

/// Finds every input that starts a state from `rest`, in the order of the file.
pub fn find<'a>(rest: &Machine<'a>, searches: &[Rc<Search<'a>>]) -> Vec<Starter<'a>> {
    let mut entries = Vec::new();
    for search in searches.iter().filter(|_| !rest.script.is_exhausted()) {
        let mut found = from_rest(search, rest);
        if found.is_empty() {
            let mut guessing = rest.clone();
            guessing.unset = Value::integer(0).guess();
            found = from_rest(search, &guessing);
            for entry in &mut found {
                (entry.way.certainty, entry.start.unset, entry.is_doubtful) = (Certainty::Weak, rest.unset, true);
            }
        }
        entries.append(&mut found);
    }
    let sure = entries.iter().filter(|entry| entry.way.certainty >= Certainty::Likely);
    let started: FxHashSet<i32> = sure.map(|entry| entry.way.state).collect();
    entries
        .retain(|it| !(it.is_doubtful || it.way.certainty == Certainty::Possible) || !started.contains(&it.way.state));
    // Then it is the simulation that lacks something, and a fighter with no attack is of no use.
    if entries.iter().all(|entry| entry.is_doubtful || entry.input.buttons.is_empty()) {
        entries.iter_mut().for_each(|entry| entry.is_doubtful = false);
    }
    resolve_conflicts(&mut entries);
    entries
}

fn from_rest<'a>(search: &Rc<Search<'a>>, rest: &Machine<'a>) -> Vec<Starter<'a>> {
    let mut entries: Vec<Starter<'a>> = Vec::new();
    for input in &search.inputs {
        let stands_upright = !input.is_motion() && input.stick.last().is_some_and(|held| held.y() >= 0);
        for (stance, environment) in STANCES.into_iter().filter(|(stance, _)| *stance != 'C' || !stands_upright) {
            let standing = rest.clone().in_stance(stance);
            for way in search.ways(&standing, input).into_iter().filter(|way| !is_common_state(way.state)) {
                let is_alike = |it: &Starter<'a>| {
                    (it.way.certainty == Certainty::Possible) == (way.certainty == Certainty::Possible)
                };
                let covers =
                    |it: &Starter<'a>| it.environments.contains(environment) && it.is_simpler_than(input, &way);
                if entries.iter().any(|it| is_alike(it) && covers(it)) {
                    continue;
                }
                let is_same = |known: &&mut Starter<'a>| {
                    is_alike(known)
                        && known.way.state == way.state
                        && known.input == *input
                        && known.way.conditions == way.conditions
                };
                match entries.iter_mut().find(is_same) {
                    Some(known) => known.environments |= environment,
                    None => entries.push(Starter::new(search, &standing, input, way, environment)),
                }
            }
        }
    }
    entries.iter_mut().for_each(normalise_crouching);
    entries
}

/// Makes stance and input agree: a crouching move gets down in its input, and a move with down is a crouching one.
fn normalise_crouching(entry: &mut Starter<'_>) {
    if entry.environments == Environment::CROUCH && entry.input.stick.is_empty() && entry.input.charge.is_none() {
        entry.input.stick.push(Direction::Down);
    }
    let holds_down = !entry.input.is_motion() && entry.input.stick.last().is_some_and(|held| held.y() < 0);
    if holds_down && entry.environments.intersects(Environment::GROUND) {
        entry.environments = (entry.environments - Environment::STAND) | Environment::CROUCH;
    }
}

/// Where several entries want one input in the same situation, gives it to the first that is likely to start.
fn resolve_conflicts(entries: &mut [Starter<'_>]) {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(entries[index].way.certainty.min(Certainty::Likely)));
    let mut winners = FxHashMap::<Input, Vec<usize>>::default();
    for index in order {
        let rivals = winners.entry(entries[index].input.clone()).or_default();
        let hiding = rivals.iter().map(|&rival| &entries[rival]).filter(|rival| rival.hides(&entries[index]));
        let taken: Environment = hiding.map(|rival| rival.environments).collect();
        entries[index].environments -= taken;
        // The arena tries the move with more conditions first, so a later one must rule an earlier one out.
        for &rival in rivals.iter() {
            let (earlier, own) = (&entries[rival], &entries[index]);
            let mut more = earlier.way.conditions.iter().filter(|it| !own.way.conditions.contains(it));
            let competes = earlier.environments.contains(own.environments) && earlier.way.power == own.way.power;
            if let (Some(only), None) = (more.next(), more.next())
                && competes
                && !earlier.is_doubtful
                && own.way.conditions.len() >= earlier.way.conditions.len()
                && own.way.conditions.iter().all(|it| it.of != only.of)
            {
                let opposite = opposite(only);
                entries[index].way.conditions.push(opposite);
            }
        }
        rivals.extend((!entries[index].environments.is_empty()).then_some(index));
    }
}

fn opposite(condition: &Condition) -> Condition {
    let is = match condition.is {
        Comparison::Below => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::Below,
        Comparison::Exactly => Comparison::Not,
        Comparison::Not => Comparison::Exactly,
    };
    Condition { is, ..condition.clone() }
}
