//! Chains, cancels and follow-ups, found by trying every input throughout a move, after a miss, a hit and a block.
//!
//! Moves lead to one another in circles, so a branch first names its target by a place among the entries and, after
//! those, the follow-ups. `link_routes` puts in the moves once all are made.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vscc_core::{Branch, Destination, Direction, Environment, Input, MoveId, Rank, Repeat, When, cancel};

use super::engine::BACKGROUND;
use super::engine::{FIGHTING, Machine, Script, Tick, Variable, is_common_state, variable_set_by};
use super::entries::Starter;
use super::hits;
use super::moves::{Converter, SequenceInfo, first_attack};
use super::search::{Certainty, MOST_POWER, Search};
use super::trace::Segment;
use super::typist::Typist;
use crate::read::cns::Controller;
use crate::read::expr::Expr;
use crate::report::{Kind, Report};

const MAX_FOLLOW_UPS: usize = 500;
/// Inputs are tried on one tick in this many, and wherever a test of the time changes its answer. They are tried on
/// those between only where the results differ.
const STRIDE: usize = 8;
const MOST_BLIND_TRIES: usize = 4;
/// The engine's states for leaving the ground, and for jumping again.
const JUMPS: [i32; 2] = [40, 45];
/// Fewer moves than this are named one by one, even if they are all of their rank.
const LEAST_FOR_A_RANK: usize = 3;

/// The ways out of a move on one tick.
#[derive(Clone, Default, PartialEq)]
pub struct Opening {
    /// Whether any move of a higher rank may follow a contact.
    pub cancels: bool,
    /// Their frames are not yet set.
    branches: Vec<Branch>,
}

/// A state that only another state leads to.
struct FollowUp<'a> {
    from: i32,
    state: i32,
    /// None if it follows a parry or an absorbed blow, with no input.
    starter: Option<Starter<'a>>,
    start: Machine<'a>,
}

pub struct Routes<'a> {
    /// The controllers that set variables on every tick.
    setters: Vec<(Variable, &'a Controller)>,
    typist: Option<Rc<Typist<'a>>>,
    /// The ChangeStates that ask for an input: those that run on every tick, and those of each state.
    pub background: Vec<Rc<Search<'a>>>,
    of_states: FxHashMap<i32, Rc<Choices<'a>>>,
    /// How often each was nearly searched in each state.
    tries: FxHashMap<(*const Search<'a>, i32), usize>,
    follow_ups: Vec<FollowUp<'a>>,
    /// The targets that some branch leads to, and that are yet to be made.
    wanted: BTreeSet<usize>,
    /// The moves that each target became.
    pub made: FxHashMap<usize, Vec<MoveId>>,
}

/// Every ChangeState that an input can fire in one state, in the engine's order.
struct Choices<'a> {
    searches: Vec<Rc<Search<'a>>>,
    /// The controllers that set what any of them reads.
    setters: Vec<&'a Controller>,
    /// The tests of the time among the triggers of both.
    timings: Vec<&'a Expr>,
}

impl<'a> Routes<'a> {
    pub fn new(rest: &Machine<'a>) -> Self {
        let (script, typist) = (rest.script, Typist::new(rest));
        let setters =
            script.controllers_of(&BACKGROUND).filter_map(|setter| Some((variable_set_by(setter)?.0, setter)));
        let setters: Vec<_> = setters.collect();
        let background = searches(script, &BACKGROUND, &setters, typist.as_ref());
        let (of_states, tries, follow_ups, wanted, made) = Default::default();
        Self { setters, typist, background, of_states, tries, follow_ups, wanted, made }
    }

    fn choices(&mut self, machine: &Machine<'a>) -> Rc<Choices<'a>> {
        let choices = self.of_states.entry(machine.state_number).or_insert_with(|| {
            let (script, vague) = (machine.script, machine.in_state_only());
            let own = searches(script, &[machine.state_number], &self.setters, self.typist.as_ref());
            let mut searches = [self.background.clone(), own].concat();
            searches.retain(|search| !vague.fires(search.controller).is_surely(false));
            let read = searches.iter().flat_map(|search| &search.setters).map(|own| std::ptr::from_ref(*own));
            let read: rustc_hash::FxHashSet<_> = read.inspect(|_| script.count_work(1)).collect();
            let setters = self.setters.iter().map(|(_, setter)| *setter);
            let setters = setters.filter(|setter| read.contains(&std::ptr::from_ref(*setter)));
            let setters: Vec<_> = setters.collect();
            let timings =
                timings(searches.iter().map(|search| search.controller).chain(setters.iter().copied()), &vague);
            Rc::new(Choices { searches, setters, timings })
        });
        choices.clone()
    }
}

fn searches<'a>(
    script: &'a Script,
    states: &[i32],
    setters: &[(Variable, &'a Controller)],
    typist: Option<&Rc<Typist<'a>>>,
) -> Vec<Rc<Search<'a>>> {
    let changes = script.controllers_of(states).filter(|it| it.kind == "changestate" && !script.is_exhausted());
    let all = changes.map(|change| Search::new(script, change, setters, typist));
    all.filter(|search| !search.inputs.is_empty()).map(Rc::new).collect()
}

/// The comparisons with the time in a state or an action, among the triggers that could hold for `vague`.
fn timings<'a>(controllers: impl Iterator<Item = &'a Controller>, vague: &Machine<'a>) -> Vec<&'a Expr> {
    const CLOCKS: [&str; 5] = ["time", "statetime", "animtime", "animelemtime", "animelemno"];
    const MOST: usize = 64;
    let mut found = Vec::new();
    for group in controllers.flat_map(|controller| controller.groups.iter().chain([&controller.always])) {
        for condition in group.iter().filter(|_| !vague.all_hold(group).is_surely(false)) {
            condition.walk(&mut |expr| {
                let (Expr::Binary(_, left, _) | Expr::Within(left, _)) = expr else { return };
                let is_timing = matches!(&**left, Expr::Trigger(name, _) if CLOCKS.contains(&name.as_str()));
                found.extend((is_timing && found.len() < MOST && !found.contains(&expr)).then_some(expr));
            });
        }
    }
    found
}

fn environment_of(machine: &Machine<'_>) -> Environment {
    if machine.is_airborne() { Environment::AIR } else { Environment::GROUND }
}

fn target(place: usize) -> Destination {
    Destination::Move(MoveId(place as u32))
}

impl<'a> Converter<'a, '_> {
    /// The ways out of each tick of `segment`.
    pub fn openings(&mut self, segment: &Segment<'a>, info: SequenceInfo, notes: &mut Report) -> Vec<Opening> {
        let first = &segment.ticks[0];
        let mut openings = vec![Opening::default(); segment.ticks.len()];
        if info.generation > 0 || first.after.round_state != FIGHTING {
            return openings;
        }
        let mut tried: Vec<Option<Opening>> = vec![None; openings.len()];
        let (first_hit, last) = (segment.ticks.iter().position(|tick| tick.hit.is_some()), openings.len() - 1);
        let timings = &self.routes.choices(&first.after).timings;
        let is_a_new_moment = |pair: &[Tick<'a>]| {
            let differs =
                |test: &&Expr| pair[0].before.evaluate(test).is_true() != pair[1].before.evaluate(test).is_true();
            timings.iter().any(differs)
                || pair[0].events.fired.iter().any(|it| it.kind.starts_with("var") || it.kind == "ctrlset")
        };
        let is_sampled = |&at: &usize| {
            at % STRIDE == 0 || at == last || Some(at) == first_hit || is_a_new_moment(&segment.ticks[at - 1..=at])
        };
        let samples: Vec<usize> = (0..=last).filter(is_sampled).collect();
        let mut pending: Vec<_> =
            samples.windows(2).map(|pair| (pair[0], pair[1])).chain([(last, last)]).rev().collect();
        while let Some((start, end)) = pending.pop() {
            if !self.script.has_time_to_spare() {
                let what = "its chains and cancels are left out, as the states take too long to run";
                notes.add(Kind::Approximated, segment.state.map_or(&first.shown().place, |state| &state.place), what);
                break;
            }
            for at in [start, end] {
                tried[at].get_or_insert_with(|| {
                    self.opening_at(segment, at, info.rank, first_hit.is_some_and(|hit| hit <= at))
                });
            }
            if end - start > 1 && tried[start] != tried[end] {
                pending.extend([(start.midpoint(end), end), (start, start.midpoint(end))]);
            }
        }
        let (mut latest, mut defended, ends_on_release) = (Opening::default(), None, ends_on_release(segment));
        for (at, (tick, opening)) in segment.ticks.iter().zip(&mut openings).enumerate() {
            latest = tried[at].take().unwrap_or(latest);
            opening.clone_from(&latest);
            defended = defended.or_else(|| self.after_defending(tick));
            let automatic = |when, to| Branch { when, automatic: true, ..Branch::to(to) };
            opening.branches.extend(defended.map(|place| automatic(When::Defended, target(place))));
            if ends_on_release && at >= segment.looping.as_ref().map_or(0, |(range, _)| range.start) {
                opening.branches.push(Branch { when: When::Released, ..Branch::to(Destination::Control) });
            }
        }
        openings
    }

    fn opening_at(&mut self, segment: &Segment<'a>, at: usize, rank: Rank, has_struck: bool) -> Opening {
        let (first, tick) = (&segment.ticks[0], &segment.ticks[at]);
        if tick.hold.is_some() {
            return Opening::default();
        }
        let mut machine = Machine::clone(if at == 0 { &tick.after } else { &tick.before }).released();
        machine.armed.clone_from(&tick.after.armed);
        // The arena knows only of a move's own contact, so after one in the move before there is nothing to ask.
        let follows_a_hit = first.after.contact_time > 0 && first.hit.is_none();
        let earlier = &segment.ticks[..at];
        if let Some((last, hit)) = earlier.iter().enumerate().rev().find_map(|(at, it)| Some((at, it.hit.as_ref()?))) {
            let lasted = earlier[..last].iter().rev().take_while(|it| it.hit.as_ref().is_some_and(|it| it.is(hit)));
            machine.contact_time = (at - last + lasted.count()) as i32;
        }
        let mut opening = self.opening(&machine, rank, !follows_a_hit && (has_struck || tick.after.has_struck));
        opening.branches.retain(|branch| has_struck || branch.when == When::Always);
        opening
    }

    /// `varies` says whether the move may have touched the opponent by now.
    fn opening(&mut self, machine: &Machine<'a>, rank: Rank, varies: bool) -> Opening {
        let mut open: Vec<(When, Destination)> = Vec::new();
        if varies {
            let [missed, hit, blocked] =
                [None, Some(false), Some(true)].map(|guarded| self.reachable(&machine.clone().after_contact(guarded)));
            for to in missed.iter().chain(&hit).chain(&blocked) {
                let whens: &[(When, bool)] = match [&missed, &hit, &blocked].map(|all| all.contains(to)) {
                    [true, true, true] => &[(When::Always, true)],
                    [false, true, true] => &[(When::Contact, true)],
                    [miss, hit, block] => &[(When::Missed, miss), (When::Hit, hit), (When::Blocked, block)],
                };
                let new = whens.iter().filter(|(_, holds)| *holds).map(|(when, _)| (*when, to.clone()));
                let new: Vec<_> = new.filter(|route| !open.contains(route)).collect();
                open.extend(new);
            }
        } else {
            open.extend(self.reachable(machine).into_iter().map(|to| (When::Always, to)));
        }
        self.summarised(open, machine, rank)
    }

    /// Says the same with ranks in place of lists of moves, where it can.
    fn summarised(&self, mut open: Vec<(When, Destination)>, machine: &Machine<'a>, own_rank: Rank) -> Opening {
        let rank_of = |to: &Destination| match to {
            Destination::Move(id) => self.entries.get(id.0 as usize).map(|(_, rank)| *rank),
            _ => None,
        };
        let needed = |rank: Rank| -> Vec<Destination> {
            let counts = |(_, (entry, own)): &(usize, &(Starter<'a>, Rank))| {
                let applies = entry.environments.intersects(environment_of(machine));
                *own == rank && applies && entry.way.certainty >= Certainty::Likely
            };
            self.entries.iter().enumerate().filter(counts).map(|(place, _)| target(place)).collect()
        };
        if machine.control {
            open.retain(|(_, to)| rank_of(to).is_none() && *to != Destination::Jump);
            let ranks = Rank::ALL.into_iter().filter(|&rank| !needed(rank).is_empty()).map(Destination::Rank);
            let may_jump = !machine.is_airborne() || self.script.constant("movement.airjump.num") > 0.0;
            open.extend(ranks.chain(may_jump.then_some(Destination::Jump)).map(|to| (When::Always, to)));
        }
        if open.is_empty() {
            return Opening::default();
        }
        let is_cancel = |(when, to): &(When, Destination)| {
            *when == When::Contact && rank_of(to).is_some_and(|rank| cancel::on_contact(own_rank, rank))
        };
        let mut higher = Rank::ALL.into_iter().filter(|&rank| cancel::on_contact(own_rank, rank)).flat_map(needed);
        let cancels = open.iter().any(is_cancel)
            && higher.all(|to| open.iter().any(|it| it.1 == to && matches!(it.0, When::Contact | When::Always)));
        open.retain(|route| !(cancels && is_cancel(route)));
        for (rank, all) in Rank::ALL.map(|rank| (rank, needed(rank))) {
            for when in [When::Always, When::Contact, When::Hit, When::Blocked, When::Missed] {
                if all.len() >= LEAST_FOR_A_RANK && all.iter().all(|to| open.contains(&(when, to.clone()))) {
                    open.retain(|route| route.0 != when || rank_of(&route.1) != Some(rank));
                    open.push((when, Destination::Rank(rank)));
                }
            }
        }
        Opening { cancels, branches: open.into_iter().map(|(when, to)| Branch { when, ..Branch::to(to) }).collect() }
    }

    fn starter(&self, place: usize) -> Option<&Starter<'a>> {
        match place.checked_sub(self.entries.len()) {
            None => Some(&self.entries[place].0),
            Some(place) => self.routes.follow_ups[place].starter.as_ref(),
        }
    }

    /// Where inputs lead from `machine` on its next tick.
    fn reachable(&mut self, machine: &Machine<'a>) -> Vec<Destination> {
        let Some(state) = machine.state else { return Vec::new() };
        let (choices, mut doubting) = (self.routes.choices(machine), machine.clone().doubting());
        doubting.set_variables(&choices.setters);
        let (mut places, mut may_jump) = (Vec::<usize>::new(), false);
        for search in choices.searches.iter().filter(|search| !doubting.fires(search.controller).is_surely(false)) {
            let all = 0..self.entries.len() + self.routes.follow_ups.len();
            self.script.count_work(all.len() as u64 / 8);
            let fires = |&place: &usize| {
                let follow_up = place.checked_sub(self.entries.len()).map(|place| &self.routes.follow_ups[place]);
                self.starter(place).is_some_and(|it| {
                    Rc::ptr_eq(&it.search, search)
                        && !it.environments.is_empty()
                        && follow_up.is_none_or(|own| {
                            own.from == state.number && it.environments.intersects(environment_of(machine))
                        })
                        && it.fires_from(machine)
                })
            };
            let mut found: Vec<usize> = all.filter(fires).collect();
            if found.is_empty() && self.is_worth_searching(search, machine) {
                let jumps;
                (found, jumps) = self.discover(search, machine);
                may_jump |= jumps;
            }
            for place in found {
                let hides =
                    |&known: &usize| self.starter(known).zip(self.starter(place)).is_some_and(|(a, b)| a.hides(b));
                if !places.iter().any(hides) {
                    self.fired.insert(search.controller);
                    places.push(place);
                }
            }
        }
        self.routes.wanted.extend(&places);
        places.into_iter().map(target).chain(may_jump.then_some(Destination::Jump)).collect()
    }

    /// A search tries many situations, so it is kept for a ChangeState that fires in the usual one, or that has not
    /// yet been tried much in this state and starts nothing from rest.
    fn is_worth_searching(&mut self, search: &Rc<Search<'a>>, machine: &Machine<'a>) -> bool {
        let tries = self.routes.tries.entry((Rc::as_ptr(search), machine.state_number)).or_default();
        *tries += 1;
        let is_unknown =
            *tries <= MOST_BLIND_TRIES && self.entries.iter().all(|(it, _)| !Rc::ptr_eq(&it.search, search));
        let fires = |input| search.outcome(machine, input, &[], MOST_POWER).is_some_and(|it| it.1 >= Certainty::Likely);
        self.script.has_time_to_spare() && (is_unknown || search.inputs.iter().any(fires))
    }

    /// Searches for the targets of a ChangeState that none is known for, and says whether it jumps.
    fn discover(&mut self, search: &Rc<Search<'a>>, machine: &Machine<'a>) -> (Vec<usize>, bool) {
        let (mut starters, mut jumps, at) = (Vec::<Starter<'a>>::new(), false, environment_of(machine));
        for input in &search.inputs {
            let is_pressed =
                search.is_indirect || search.patterns.iter().any(|pattern| !pattern.held && pattern.is_met_by(input));
            let is_input = is_pressed && (input.is_motion() || !input.buttons.is_empty());
            let is_up = input.buttons.is_empty() && input.stick.last().is_some_and(|held| held.y() > 0);
            let ways = if is_input || is_up { search.ways(machine, input) } else { Vec::new() };
            for way in ways.into_iter().filter(|way| way.certainty >= Certainty::Likely) {
                let is_move = is_input && !is_common_state(way.state) && self.script.states.contains_key(&way.state);
                if is_up && JUMPS.contains(&way.state) {
                    self.fired.insert(search.controller);
                    jumps = true;
                } else if is_move && !starters.iter().any(|known| known.is_simpler_than(input, &way)) {
                    let low = Input { stick: vec![Direction::Down], ..input.clone() };
                    let works_low = !input.stick.is_empty()
                        || search.outcome(machine, &low, &way.scene, way.power).is_some_and(|it| it.0 == way.state);
                    let stances = if works_low { at } else { at - Environment::CROUCH };
                    starters.push(Starter::new(search, machine, input, way, stances));
                }
            }
        }
        let place_of = |starter: Starter<'a>| {
            let is_same = |known: &Starter<'a>| {
                known.way.state == starter.way.state && known.hides(&starter) && known.environments.intersects(at)
            };
            let (from, state) = (machine.state_number, starter.way.state);
            let entry = self.entries.iter().position(|(entry, _)| is_same(entry));
            let known = self.routes.follow_ups.iter().position(|it| it.from == from && it.starter.iter().any(is_same));
            entry.or(known.map(|place| self.entries.len() + place)).or_else(|| {
                self.add_target(FollowUp { from, state, start: starter.start.clone(), starter: Some(starter) })
            })
        };
        (starters.into_iter().filter_map(place_of).collect(), jumps)
    }

    /// The target that a blow leads to if it is parried or absorbed on this tick.
    fn after_defending(&mut self, tick: &Tick<'a>) -> Option<usize> {
        let parried = tick.blocks.then(|| tick.after.parries_to.or_else(|| answer_to_a_parry(tick))).flatten();
        let state =
            parried.or(tick.defence.overridden.and_then(|it| it.leads_to)).filter(|it| !is_common_state(*it))?;
        let from = tick.after.state_number;
        let is_same = |known: &FollowUp<'a>| known.starter.is_none() && (known.from, known.state) == (from, state);
        let known = self.routes.follow_ups.iter().position(is_same).map(|place| self.entries.len() + place);
        let start = Machine::clone(&tick.after).afresh().released().about_to_enter(state);
        let place = known.or_else(|| self.add_target(FollowUp { from, state, starter: None, start }));
        self.routes.wanted.extend(place);
        place
    }

    fn add_target(&mut self, follow_up: FollowUp<'a>) -> Option<usize> {
        let count = self.routes.follow_ups.len();
        (count < MAX_FOLLOW_UPS).then(|| {
            self.routes.follow_ups.push(follow_up);
            self.entries.len() + count
        })
    }

    /// Makes moves of the follow-ups that were found, and of those that they lead to in turn.
    pub fn add_follow_ups(&mut self) {
        while let Some(place) = self.routes.wanted.pop_first() {
            let follow_up = place.checked_sub(self.entries.len()).filter(|_| !self.routes.made.contains_key(&place));
            let Some(FollowUp { state, starter, start, .. }) = follow_up.map(|it| &self.routes.follow_ups[it]) else {
                continue;
            };
            let rank = first_attack(&self.rest, *state).and_then(hits::rank).unwrap_or_default();
            let made = match (starter.clone(), start.clone()) {
                (Some(starter), _) => self.add_started(&starter, rank, true),
                (None, start) => self.sequence(start, rank).map(|draft| self.drafts.add(draft)).into_iter().collect(),
            };
            self.routes.made.insert(place, made);
        }
    }

    pub fn link_routes(&mut self) {
        self.add_follow_ups();
        for made in self.drafts.list.iter_mut().map(|draft| &mut draft.made) {
            for branch in std::mem::take(&mut made.branches) {
                let moves =
                    branch.one_move().map(|place| self.routes.made.get(&(place.0 as usize)).into_iter().flatten());
                let all = moves.map_or(vec![branch.to.clone()], |ids| ids.map(|&id| Destination::Move(id)).collect());
                for linked in all.into_iter().map(|to| Branch { to, ..branch.clone() }) {
                    made.branches.extend((!made.branches.contains(&linked)).then_some(linked));
                }
            }
        }
    }
}

/// The state that the code itself goes to once a ReversalDef has met a blow, which the engine reports as a hit.
fn answer_to_a_parry(tick: &Tick<'_>) -> Option<i32> {
    const TICKS: usize = 2;
    let goes_to = |guarded| {
        let first = Rc::new(Machine::clone(&tick.after).after_contact(guarded)).step().ok();
        let ticks = std::iter::successors(first, |tick| tick.after.step().ok()).take(TICKS);
        ticks.flat_map(|tick| tick.events.entered).next().map(|state| state.number)
    };
    goes_to(Some(false)).filter(|state| goes_to(None) != Some(*state))
}

/// Whether letting go of the input ends the move on any tick of its loop, as with a run.
fn ends_on_release(segment: &Segment<'_>) -> bool {
    let Some((range, Repeat::WhileHeld)) = &segment.looping else { return false };
    segment.ticks[range.clone()].iter().all(|tick| Rc::new(Machine::clone(&tick.after).released()).step().is_err())
}

/// Joins what is open in each frame into branches over runs of frames.
pub fn branches(frames: &[&Opening]) -> Vec<Branch> {
    let mut branches = Vec::new();
    for (first, opening) in frames.iter().enumerate() {
        for branch in opening.branches.iter().filter(|it| first == 0 || !frames[first - 1].branches.contains(it)) {
            let length = frames[first..].iter().position(|later| !later.branches.contains(branch));
            let last = length.map(|length| (first + length - 1) as u32);
            branches.push(Branch { first: first as u32, last, ..branch.clone() });
        }
    }
    branches
}
