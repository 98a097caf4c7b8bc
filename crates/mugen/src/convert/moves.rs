//! The moves that the states make: what inputs start, what follows them and what they launch.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::{Environment, Input, Move, MoveId, Rank, Repeat, Trigger, cancel};

use super::art::Art;
use super::drafts::{Draft, Drafts};
use super::engine::{Firing, Machine, Script, Tick};
use super::entries::{self, Starter};
use super::frames::{self, HELD, Sources};
use super::hits::{self, Aftermath};
use super::trace::{Segment, Trace};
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
    pub setters: Vec<&'a Controller>,
}

/// What all the segments of one sequence share.
#[derive(Clone, Copy, Default)]
pub struct SequenceInfo {
    rank: Rank,
    aftermath: Aftermath,
    /// 0 for the fighter's own moves, 1 for their projectiles, and so on.
    pub generation: usize,
}

impl SequenceInfo {
    /// The same for a projectile that this sequence launches.
    pub fn launched(self, aftermath: Aftermath) -> Self {
        Self { generation: self.generation + 1, rank: self.rank, aftermath }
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
        let found = entries::find(&rest);
        let setters = entries::all_setters(script, &found);
        let ranked = found.into_iter().filter_map(|entry| {
            let rank = *ranks.entry(entry.state).or_insert_with(|| first_attack(&rest, entry.state).map(hits::rank));
            // A harmless state on a bare direction is the author's own walk or crouch, which the arena has.
            let is_gait = rank.is_none() && entry.input.buttons.is_empty() && !entry.input.is_motion();
            (!is_gait).then_some((entry, rank.flatten().unwrap_or_default()))
        });
        let entries = ranked.collect();
        Self { script, art, rest, drafts: Drafts::default(), fired: FxHashSet::default(), entries, setters }
    }

    pub fn add_entries(&mut self) {
        let entries = self.entries.clone();
        let (winners, losers): (Vec<_>, Vec<_>) = entries.iter().partition(|(entry, _)| !entry.environments.is_empty());
        for (entry, rank) in winners.into_iter().chain(losers) {
            let is_shadowed = entry.environments.is_empty();
            let began = |draft: &Draft<'a>| draft.leads_from == Some(entry.state);
            if is_shadowed && (self.drafts.played.contains(&entry.state) || self.drafts.iter().any(began)) {
                continue;
            }
            let Some(mut draft) = self.sequence(entry.start.clone(), *rank) else {
                let what = format!("{} leads to state {}, which is missing or shows nothing", entry.input, entry.state);
                self.drafts.notes.add(Kind::Missing, &entry.controller.place, what);
                continue;
            };
            draft.leads_from = Some(entry.state);
            draft.label(entry.controller.label.as_deref(), entry.state);
            draft.made.meter_cost =
                if draft.made.meter_cost > 0 { draft.made.meter_cost } else { meter(entry.power.into()) };
            if is_shadowed {
                let what = format!("it has no input, as another move has {}", entry.input);
                draft.notes.add(Kind::Input, &entry.controller.place, what);
            } else {
                draft.notes.include(&entry.notes);
                (draft.made.trigger, draft.made.environments) =
                    (Trigger::Player(vec![entry.input.clone()]), entry.environments);
            }
            self.drafts.add(draft);
        }
    }

    /// Adds a state that no input reaches from rest, as a move to which the user can give an input.
    pub fn add_unreached(&mut self, number: i32, label: Option<&String>) {
        let Some(state) = self.script.states.get(&number) else { return };
        let stance = state.fields.letter("type").filter(|letter| "CA".contains(*letter)).unwrap_or('S');
        let rank = first_attack(&self.rest, number).and_then(hits::rank).unwrap_or_default();
        if let Some(mut draft) = self.sequence(self.rest.clone().in_stance(stance).about_to_enter(number), rank) {
            draft.label(label.map(String::as_str), number);
            draft.notes.add(Kind::Input, &state.place, "it has no input of its own; give it one to use it");
            self.drafts.add(draft);
        }
    }

    /// Runs `start` as a miss and as a hit. Returns the first move of what it does, and adds the moves that follow it.
    fn sequence(&mut self, mut start: Machine<'a>, rank: Rank) -> Option<Draft<'a>> {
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
        let (mut on_hit, mut notes) = (None, Report::default());
        if missed.first_hit().is_some() {
            start.connects = true;
            let mut landed = Trace::of(start.clone());
            info.aftermath = Aftermath::of(&landed);
            if !info.aftermath.holds {
                landed = self.string(start, &mut notes).unwrap_or(landed);
            }
            landed.keep_hold();
            let shape = |trace: &Trace<'a>| trace.states().map(|state| state.number).collect::<Vec<_>>();
            let hits = |trace: &Trace<'a>| {
                trace.events().flat_map(|events| &events.fired).filter(|fired| fired.kind == "hitdef").count()
            };
            let differs = info.aftermath.holds || info.aftermath.hurts() || hits(&landed) != hits(&missed);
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
        first.notes.include(&notes);
        first.made.meter_cost = meter(missed.events().map(|events| (-events.power).max(0.0)).sum());
        Some(first)
    }

    /// Whether the states look at a key of `input` being held.
    fn waits_on(&self, trace: &Trace<'a>, input: &Input) -> bool {
        let controllers: Vec<_> = trace.states().flat_map(|state| &state.controllers).collect();
        entries::patterns_in(self.script, &controllers).iter().any(|pattern| pattern.held && pattern.is_met_by(input))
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
            let aftermath = if hitting == Some(index) { info.aftermath } else { Aftermath::default() };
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
        let first_hit = segment.ticks.iter().find_map(|tick| tick.hit.as_ref());
        let strike = |firing: &Firing<'a>, notes: &mut Report| {
            let is_first = first_hit.is_some_and(|first| first.is(firing));
            hits::strike(firing, if is_first { info.aftermath } else { Aftermath::default() }, self.art, notes)
        };
        let cancels =
            |ticks: &[Tick<'a>], notes: &mut Report| info.generation == 0 && self.cancels(ticks, info.rank, notes);
        frames::fill(
            &mut draft.made,
            segment,
            &Sources { art: self.art, spawns, strike: &strike, cancels: &cancels },
            &mut draft.notes,
        );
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

    /// Whether a move that may cancel one of `rank` could start at the end of these ticks, had they made contact.
    fn cancels(&self, ticks: &[Tick<'a>], rank: Rank, notes: &mut Report) -> bool {
        let Some(last) = ticks.last().filter(|last| last.after.armed.is_some() && last.after.has_struck) else {
            return false;
        };
        let mut machine = Machine::clone(if last.events.entered.is_empty() { &last.before } else { &last.after });
        (machine.armed, machine.has_contact, machine.control) = (last.after.armed.clone(), true, false);
        machine.set_variables(&self.setters);
        let usable = || self.entries.iter().filter(|(entry, _)| !entry.environments.is_empty());
        if last.hit.is_some()
            && let Some((entry, _)) =
                usable().find(|(entry, other)| !cancel::on_contact(rank, *other) && entry.fires_from(&machine))
        {
            notes.add(
                Kind::Approximated,
                &entry.controller.place,
                "it chains into fewer moves: only a higher rank (special, super)",
            );
        }
        usable().any(|(entry, other)| cancel::on_contact(rank, *other) && entry.fires_from(&machine))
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
