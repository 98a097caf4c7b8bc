//! The moves that the states make: what inputs start, what follows them and what they launch.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::{Comparison, Condition, Environment, Input, Measure, Move, MoveId, Rank, Repeat, Trigger};

use super::art::Art;
use super::drafts::{Draft, Drafts};
use super::engine::{Fact, Firing, Machine, Script, USUAL_GAP};
use super::entries::{self, Starter};
use super::frames::{self, HELD, Sources};
use super::hits::{self, ConvertedHit};
use super::routes::Routes;
use super::search::{last_inside, patterns_in};
use super::trace::{Segment, Trace};
use super::victims::Aftermath;
use crate::original::Entry;
use crate::read::cns::{Controller, Fields};
use crate::report::{Kind, Report};

pub struct Converter<'a, 'b> {
    pub script: &'a Script,
    pub art: &'b Art,
    pub rest: Machine<'a>,
    pub drafts: Drafts<'a>,
    pub fired: FxHashSet<*const Controller>,
    /// Each with the rank of the move that it starts.
    pub entries: Rc<[(Starter<'a>, Rank)]>,
    pub routes: Routes<'a>,
}

/// What all the segments of one sequence share.
#[derive(Clone, Copy, Default)]
pub struct SequenceInfo {
    pub rank: Rank,
    /// Of its first hit.
    aftermath: Option<Aftermath>,
    /// 0 for the fighter's own moves, 1 for their projectiles, and so on.
    pub generation: usize,
}

impl SequenceInfo {
    /// The same for a projectile that this sequence launches.
    pub fn launched(self, aftermath: Option<Aftermath>) -> Self {
        Self { generation: self.generation + 1, rank: self.rank, aftermath }
    }
}

/// Enough of how a move plays to tell its versions apart.
#[derive(PartialEq)]
struct Outline {
    states: Vec<i32>,
    /// Each controller that attacks or launches something, with its damage.
    attacks: Vec<(*const Controller, Option<f64>)>,
    spent: f64,
}

impl Outline {
    fn of(start: Machine<'_>) -> Self {
        let trace = Trace::of(start);
        let launches = trace.events().flat_map(|events| &events.launches).filter(|it| super::projectiles::attacks(it));
        let attack = |Firing { controller, machine }: &Firing<'_>| {
            (
                std::ptr::from_ref(*controller),
                machine.value_of(controller, "damage").map(|it| it.number * machine.attack),
            )
        };
        Self {
            states: trace.states().map(|state| state.number).collect(),
            attacks: trace.ticks().flat_map(|tick| &tick.hit).chain(launches).map(attack).collect(),
            spent: trace.events().map(|events| (-events.power).max(0.0)).sum(),
        }
    }
}

fn meter(power: f64) -> u16 {
    (power.round() as u16).min(vscc_core::limits::MAX_METER)
}

/// The fields of the first attack in the states that can follow from `state`.
pub fn first_attack<'a>(rest: &Machine<'a>, state: i32) -> Option<&'a Fields> {
    let (mut pending, mut seen) = (std::collections::VecDeque::from([state]), FxHashSet::default());
    while let Some(number) = pending.pop_front() {
        let state =
            rest.script.states.get(&number).filter(|_| !super::engine::is_common_state(number) && seen.insert(number));
        for controller in state.into_iter().flat_map(|state| &state.controllers) {
            rest.script.count_work(1);
            let key = match controller.kind.as_str() {
                "hitdef" | "projectile" if controller.fields.letter("attr").is_some() => {
                    return Some(&controller.fields);
                }
                "changestate" => "value",
                "helper" => "stateno",
                _ => continue,
            };
            pending.extend(rest.value_of(controller, key).map(|state| state.whole()));
        }
    }
    None
}

impl<'a, 'b> Converter<'a, 'b> {
    pub fn new(script: &'a Script, art: &'b Art) -> Self {
        let rest = Machine::at_rest(script);
        let mut ranks = FxHashMap::default();
        let tallies = rest.find_tallies();
        script.tallies.get_or_init(|| tallies);
        let routes = Routes::new(&rest);
        let found = entries::find(&rest, &routes.background);
        let ranked = found.into_iter().filter_map(|entry| {
            let rank =
                *ranks.entry(entry.way.state).or_insert_with(|| first_attack(&rest, entry.way.state).map(hits::rank));
            // A harmless state on a bare direction is the author's own walk or crouch, which the arena has.
            let is_gait = rank.is_none() && entry.input.buttons.is_empty() && !entry.input.is_motion();
            (!is_gait).then_some((entry, rank.flatten().unwrap_or_default()))
        });
        let entries = ranked.collect();
        Self { script, art, rest, drafts: Drafts::default(), fired: FxHashSet::default(), entries, routes }
    }

    pub fn add_entries(&mut self) {
        let entries = self.entries.clone();
        let (winners, losers): (Vec<_>, Vec<_>) =
            entries.iter().enumerate().partition(|(_, (entry, _))| !entry.environments.is_empty());
        for (place, (entry, rank)) in winners {
            let made = self.add_started(entry, *rank, entry.is_doubtful);
            self.routes.made.insert(place, made);
        }
        self.add_follow_ups();
        for (_, (entry, rank)) in losers {
            let state = entry.way.state;
            if self.drafts.played.contains(&state) || self.drafts.iter().any(|draft| draft.leads_from == Some(state)) {
                continue;
            }
            if let Some(mut draft) = self.started(entry, entry.start.clone(), *rank, false) {
                let what = format!("it has no input, as another move has {}", entry.input);
                draft.notes.add(Kind::Input, &entry.search.controller.place, what);
                self.drafts.add(draft);
            }
        }
    }

    fn started(&mut self, entry: &Starter<'a>, mut start: Machine<'a>, rank: Rank, spars: bool) -> Option<Draft<'a>> {
        let (controller, state) = (entry.search.controller, entry.way.state);
        let sparring = spars.then(|| self.spar(&mut start, &entry.way.conditions)).flatten();
        let Some(mut draft) = self.sequence(start, rank) else {
            let what = format!("{} leads to state {state}, which is missing or shows nothing", entry.input);
            self.drafts.notes.add(Kind::Missing, &controller.place, what);
            return None;
        };
        (draft.leads_from, draft.sparring) = (Some(state), sparring);
        draft.label(controller.label.as_deref(), state);
        if draft.made.meter_cost == 0 {
            draft.made.meter_cost = meter(entry.way.power.into());
        }
        Some(draft)
    }

    /// Adds the move that an input starts, and a version for each meter or counter value with which it plays otherwise.
    pub fn add_started(&mut self, entry: &Starter<'a>, rank: Rank, branch_only: bool) -> Vec<MoveId> {
        let Some(usual) = self.started(entry, entry.start.clone(), rank, !branch_only) else { return Vec::new() };
        let mut versions = vec![(usual, None)];
        let (outline, facts) = self.script.asking(|| Outline::of(entry.start.clone()));
        for (mut start, condition) in self.other_starts(entry, &outline, &facts) {
            // A version that attacks just as the usual one does need not be tried in a match again.
            let is_alike = Outline::of(start.clone()) == outline;
            start.dealt = versions[0].0.sparring.as_ref().filter(|_| is_alike).map(|it| it.dealt.clone());
            let Some(mut other) = self.started(entry, start, rank, !branch_only && !is_alike) else { continue };
            other.sparring = other.sparring.or_else(|| versions[0].0.sparring.clone().filter(|_| is_alike));
            let usual = &versions[0].0.made;
            let is_new = match &condition {
                Some(it) if it.is == Comparison::AtLeast => versions.iter().all(|(known, _)| known.made != other.made),
                Some(_) => other.made != *usual,
                None => other.made.meter_cost > usual.meter_cost,
            };
            if is_new {
                versions.push((other, condition));
            }
        }
        let add = |(mut draft, condition): (Draft<'a>, Option<Condition>)| {
            draft.notes.include(&entry.notes);
            if entry.is_doubtful {
                let what = "it is marked Only by a branch, as its keys alone do not start it; untick that to try it";
                draft.notes.add(Kind::Input, &entry.search.controller.place, what);
            }
            let place = entry.search.controller.place.clone();
            draft.provenance.entries.push(Entry { place, input: entry.input.clone(), state: entry.way.state });
            let made = &mut draft.made;
            (made.trigger, made.environments) = (Trigger::Player(vec![entry.input.clone()]), entry.environments);
            made.conditions = entry.way.conditions.iter().cloned().chain(condition).collect();
            made.branch_only = branch_only;
            self.drafts.add(draft)
        };
        versions.into_iter().map(add).collect()
    }

    /// `entry`'s start with more meter, from close up, and with the other values of a counter, if its states ask about
    /// those.
    fn other_starts(
        &self,
        entry: &Starter<'a>,
        usual: &Outline,
        facts: &[Fact],
    ) -> Vec<(Machine<'a>, Option<Condition>)> {
        let mut starts = Vec::new();
        let with_meter = |power| {
            let mut start = entry.start.clone();
            start.power = power;
            start
        };
        let most = vscc_core::limits::MAX_METER.into();
        if let Some(full) = facts.contains(&Fact::Meter).then(|| Outline::of(with_meter(most))).filter(|it| it != usual)
        {
            let least = || last_inside(most, entry.way.power, |power| Outline::of(with_meter(power)) == full);
            let needs =
                (full.spent <= usual.spent).then(|| Condition::new(Measure::Meter, Comparison::AtLeast, least()));
            starts.push((with_meter(most), needs));
        }
        let at = |pixels| {
            let mut start = entry.start.clone();
            start.assume(&[(Fact::Distance, pixels)]);
            start
        };
        let [close, apart] = [0.0, USUAL_GAP * self.script.unit()]
            .map(|gap| ((self.script.touching() + gap) / self.script.scale) as i16)
            .map(i32::from);
        let is_open =
            entry.way.conditions.iter().all(|it| it.of != Measure::Distance) && facts.contains(&Fact::Distance);
        if let Some(near) = is_open.then(|| Outline::of(at(close))).filter(|it| it.states != usual.states) {
            let most = last_inside(close, apart + 1, |pixels| Outline::of(at(pixels)).states == near.states);
            starts.push((at(close), Some(Condition::new(Measure::Distance, Comparison::Below, most + 1))));
        }
        if let Some(&fact) = facts.iter().find(|fact| matches!(fact, Fact::Counter(_))) {
            let (of, values) = (fact.measure(self.script), fact.samples(self.script));
            let is_allowed = |value: &i32| entry.way.conditions.iter().all(|it| it.of != of || it.holds_for(*value));
            for value in values.iter().copied().filter(is_allowed) {
                // Of a counter with many values only a few are tried, and 1 stands for those between.
                let stands_for_more = value > values[0] && !values.contains(&(value + 1));
                let is = if stands_for_more { Comparison::AtLeast } else { Comparison::Exactly };
                let mut start = entry.start.clone();
                start.assume(&[(fact, value)]);
                starts.push((start, Some(Condition::new(of.clone(), is, value))));
            }
        }
        starts.retain(|_| self.script.has_time_to_spare());
        starts
    }

    /// Adds a state that no input reaches from rest, as a move to which the user can give an input.
    pub fn add_unreached(&mut self, number: i32, label: Option<&String>) {
        let Some(state) = self.script.states.get(&number) else { return };
        let stance = state.fields.letter("type").filter(|letter| "CA".contains(*letter)).unwrap_or('S');
        let rank = first_attack(&self.rest, number).and_then(hits::rank).unwrap_or_default();
        let mut start = self.rest.clone().in_stance(stance).about_to_enter(number);
        start.control = false;
        if let Some(mut draft) = self.sequence(start, rank) {
            draft.label(label.map(String::as_str), number);
            draft.notes.add(Kind::Input, &state.place, "it has no input of its own; give it one to use it");
            self.drafts.add(draft);
            self.add_follow_ups();
        }
    }

    /// Runs `start` as a miss and as a hit. Returns the first move of what it does, and adds the moves that follow it.
    pub fn sequence(&mut self, mut start: Machine<'a>, rank: Rank) -> Option<Draft<'a>> {
        let mut missed = Trace::of(start.clone());
        if start.input.as_deref().is_some_and(|input| self.waits_on(&missed, input)) {
            let held = Trace::of(Machine::clone(&start).holding());
            let waits = |segment: &Segment<'a>| {
                segment.looping.as_ref().is_some_and(|(_, repeat)| *repeat == Repeat::WhileHeld)
            };
            if !held.is_endless && held.segments.iter().any(waits) {
                (missed, start.holding) = (held, true);
            }
        }
        let mut info = SequenceInfo { rank, ..SequenceInfo::default() };
        let mut on_hit = None;
        if missed.first_hit().is_some() {
            start.connects = true;
            let mut landed = Trace::of(start);
            let aftermath = *info.aftermath.insert(Aftermath::of(&mut landed));
            landed.keep_hold();
            let shape = |trace: &Trace<'a>| {
                let counts = trace.events().flat_map(|events| events.counters.clone());
                (trace.states().map(|state| state.number).collect::<Vec<_>>(), counts.collect::<Vec<_>>())
            };
            let hits = |trace: &Trace<'a>| {
                trace.events().flat_map(|events| &events.fired).filter(|fired| fired.kind == "hitdef").count()
            };
            let differs = aftermath.holds || aftermath.hurts() || hits(&landed) != hits(&missed);
            if shape(&landed) != shape(&missed) || (differs && landed.ticks().count() != missed.ticks().count()) {
                self.note_firings(&landed);
                let rest = landed
                    .after_first_hit()
                    .and_then(|rest| self.chain(&rest, SequenceInfo { rank, ..SequenceInfo::default() }, None));
                on_hit = rest.map(|draft| self.drafts.add(draft));
            } else if differs {
                missed = landed;
            }
        }
        let mut first = self.chain(&missed, info, on_hit)?;
        first.made.meter_cost = meter(missed.events().map(|events| (-events.power).max(0.0)).sum());
        Some(first)
    }

    /// Whether the states look at a key of `input` being held.
    fn waits_on(&self, trace: &Trace<'a>, input: &Input) -> bool {
        let controllers: Vec<_> = trace.states().flat_map(|state| &state.controllers).collect();
        patterns_in(self.script, &controllers).iter().any(|pattern| pattern.held && pattern.is_met_by(input))
    }

    pub fn note_firings(&mut self, trace: &Trace<'a>) {
        self.fired.extend(trace.events().flat_map(|events| &events.fired).map(|fired| std::ptr::from_ref(*fired)));
        self.drafts.played.extend(trace.states().map(|state| state.number));
    }

    /// Makes a move of each segment of `trace`, linked by `next`. Returns the first, and adds the others.
    fn chain(&mut self, trace: &Trace<'a>, info: SequenceInfo, on_hit: Option<MoveId>) -> Option<Draft<'a>> {
        self.note_firings(trace);
        let hitting = trace.first_hit().map(|(segment, _)| segment);
        let mut following: Option<Draft<'a>> = None;
        for (index, segment) in trace.segments.iter().enumerate().rev() {
            let aftermath = info.aftermath.filter(|_| hitting == Some(index));
            let mut draft = self.draft(segment, SequenceInfo { aftermath, ..info });
            if following.is_none() {
                draft.notes.include(&trace.last.notes);
                let is_air_move = trace.ticks().next().is_some_and(|first| first.before.is_airborne());
                if is_air_move && trace.segments.len() == 1 {
                    let_landing_end(&mut draft.made, segment);
                }
            }
            draft.made.next = following.map(|next| self.drafts.add(next));
            draft.made.on_hit = on_hit.filter(|_| hitting == Some(index));
            following = Some(draft);
        }
        following
    }

    pub fn draft(&mut self, segment: &Segment<'a>, info: SequenceInfo) -> Draft<'a> {
        let first = &segment.ticks[0];
        let mut draft = Draft::of(first.action, segment.state);
        draft.states =
            segment.ticks.iter().flat_map(|tick| tick.events.entered.iter().copied()).chain(segment.state).collect();
        self.drafts.shown.extend(segment.ticks.iter().map(|tick| (tick.action.number, tick.element)));
        let (spawns, shots) = self.launches(segment, info, &mut draft.notes);
        let effects = self.effects(segment, info, &mut draft.notes);
        let sparks = self.sparks(segment, &mut draft.notes);
        let openings = self.openings(segment, info, &mut draft.notes);
        let first_hit = segment.ticks.iter().find_map(|tick| tick.hit.as_ref());
        let strike = |firing: &Firing<'a>, notes: &mut Report| {
            let own = info.aftermath.filter(|_| first_hit.is_some_and(|first| first.is(firing)));
            let converted =
                hits::strike(firing, own.unwrap_or_else(|| Aftermath::of_later_hit(firing)), self.art, notes);
            let [spark, block_spark] = sparks.get(&std::ptr::from_ref(firing.controller)).copied().unwrap_or_default();
            ConvertedHit { hit: vscc_core::Hit { spark, block_spark, ..converted.hit }, ..converted }
        };
        let sources = Sources { art: self.art, spawns, strike: &strike, effects, openings };
        let spans = frames::fill(&mut draft.made, segment, &sources, &mut draft.notes);
        draft.provenance = super::provenance::of(&draft.made, segment, &spans, self.art);
        self.add_shots(&mut draft.made, shots);
        draft.made.rank = info.rank;
        draft.made.meter_gain = meter(segment.ticks.iter().map(|tick| tick.events.power.max(0.0)).sum());
        draft.made.environments = match first.after.stance {
            _ if info.generation > 0 => Environment::STAND,
            'A' if first.before.is_airborne() && first.after.is_airborne() => Environment::AIR,
            'C' => Environment::CROUCH,
            _ => Environment::STAND,
        };
        draft
    }
}

/// Removes an air move's last loop if it only waits for the ground. Landing then cuts the move short at any frame, as
/// it did in the engine.
fn let_landing_end(made: &mut Move, segment: &Segment<'_>) {
    let Some(waiting) =
        made.looping.filter(|own| own.repeat == Repeat::UntilLanded && own.last + 1 == made.frames.len())
    else {
        return;
    };
    let is_idle =
        made.frames[waiting.first..].iter().all(|frame| !frame.strikes() && frame.speed_change == Default::default());
    if let Some(last) = made.frames.last_mut().filter(|_| is_idle) {
        if segment.ticks.last().is_some_and(|tick| tick.shown().ticks.is_none()) {
            last.ticks = last.ticks.max(HELD);
        }
        made.looping = None;
    }
}
