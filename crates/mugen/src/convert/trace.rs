//! A move played to its end and cut into parts, one a state, with whatever goes on for ever folded into a loop.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use vscc_core::Repeat;

use super::engine::{Events, Machine, Tick};
use super::motion::BRIEF;
use crate::read::cns::State;
use crate::report::Kind;

/// A state that goes on this long after its animation is waiting for something.
const PATIENCE: usize = 400;
/// A minute.
const MAX_TICKS: usize = 3600;
const MAX_PARTS: usize = 32;

pub struct Part<'a> {
    pub state: Option<&'a State>,
    /// Never empty.
    pub ticks: Vec<Tick<'a>>,
    pub looping: Option<(Range<usize>, Repeat)>,
}

#[derive(Default)]
pub struct Trace<'a> {
    pub parts: Vec<Part<'a>>,
    /// What happened on the tick that ended it.
    pub last: Events<'a>,
    /// It was still going when the watching stopped.
    pub is_endless: bool,
}

impl Tick<'_> {
    /// Whether something happens on it that a loop must not repeat unless the state does.
    pub fn is_eventful(&self) -> bool {
        let events = &self.events;
        let launches_upward = events.sets_y && self.velocity.y < 0.0 && self.after.parent.is_none();
        let moves = events.turns || events.shift != Default::default() || launches_upward;
        moves || !events.sounds.is_empty() || !events.launches.is_empty()
    }

    /// Whether the animation has gone back or come to rest since `previous`.
    pub fn comes_round(&self, previous: &Self) -> bool {
        let same_action = self.action.number == previous.action.number;
        same_action && if self.is_fresh { self.element <= previous.element } else { self.shown().ticks.is_none() }
    }
}

impl<'a> Trace<'a> {
    pub fn of(start: Machine<'a>) -> Self {
        Self::steered(start, |_| None)
    }

    /// After each tick `steer` may name a state to change to.
    pub fn steered(start: Machine<'a>, mut steer: impl FnMut(&Machine<'a>) -> Option<i32>) -> Self {
        let mut trace = Self::default();
        let mut machine = Rc::new(start);
        for _ in 0..MAX_TICKS {
            let tick = match machine.step() {
                Ok(tick) => tick,
                Err(last) => {
                    trace.parts.last_mut().filter(|part| part.comes_down(&machine)).map(Part::wait_for_ground);
                    return Self { last: *last, ..trace };
                }
            };
            machine = match steer(&tick.after) {
                Some(state) => Rc::new(Machine::clone(&tick.after).about_to_enter(state)),
                None => tick.after.clone(),
            };
            let patience = PATIENCE + tick.action.moving_ticks() as usize;
            trace.push(tick);
            let count = trace.parts.len();
            let Some(part) = trace.parts.last_mut().filter(|_| count <= MAX_PARTS) else { break };
            if part.ticks.len() > patience {
                let Some(resumed) = part.end_wait() else { break };
                machine = Rc::new(resumed);
            }
        }
        trace.is_endless = true;
        trace
    }

    /// A projectile against a victim who stays in its way.
    pub fn of_projectile_hitting(mut start: Machine<'a>, lifetime: usize) -> Self {
        start.connects = true;
        Self::of_flight(start, |_, ticks| ticks < lifetime)
    }

    /// One part whatever its states, for as long as it `goes_on` after so many ticks.
    fn of_flight(start: Machine<'a>, goes_on: impl Fn(&Machine<'a>, usize) -> bool) -> Self {
        let (mut machine, mut ticks, mut trace) = (Rc::new(start), Vec::new(), Self::default());
        while goes_on(&machine, ticks.len()) {
            match machine.step() {
                Ok(tick) => {
                    machine = tick.after.clone();
                    ticks.push(tick);
                }
                Err(last) => {
                    trace.last = *last;
                    break;
                }
            }
        }
        let state = ticks.first().map(|first| first.after.state);
        trace.parts.extend(state.map(|state| Part { state, ticks, looping: None }));
        trace
    }

    /// A projectile that meets nothing, as one part, and the ticks that it lasts. None if it shows nothing.
    pub fn of_projectile(start: Machine<'a>, lifetime: usize) -> Option<(Self, usize)> {
        let (reach, depth) = (2.0 * start.script.width, start.script.width / 4.0);
        let mut trace = Self::of_flight(start, |Machine { position, velocity, .. }, ticks| {
            ticks < lifetime && position.x.abs() < reach && (position.y < depth || velocity.y <= 0.0)
        });
        let part = trace.parts.first_mut()?;
        let lasts = part.ticks.len();
        if let Some(cycle) = part.cycle().filter(|cycle| part.accelerates_by(cycle.start, 0.0)) {
            part.fold(cycle, Repeat::WhileHeld);
        }
        Some((trace, lasts))
    }

    pub fn ticks(&self) -> impl Iterator<Item = &Tick<'a>> {
        self.parts.iter().flat_map(|part| &part.ticks)
    }

    pub fn events(&self) -> impl Iterator<Item = &Events<'a>> {
        self.ticks().map(|tick| &tick.events).chain([&self.last])
    }

    /// The states that it enters, in order.
    pub fn states(&self) -> impl Iterator<Item = &'a State> {
        self.events().flat_map(|events| events.entered.iter().copied())
    }

    /// The part and the tick in it on which it can first hit.
    pub fn first_hit(&self) -> Option<(usize, usize)> {
        let within = |part: &Part<'a>| part.ticks.iter().position(|tick| tick.hit.is_some());
        self.parts.iter().enumerate().find_map(|(index, part)| Some((index, within(part)?)))
    }

    /// What is left after the first hit has landed.
    pub fn after_first_hit(mut self) -> Option<Self> {
        let (part, tick) = self.first_hit()?;
        self.parts.drain(..part);
        let first = self.parts.first_mut()?;
        let landed = first.ticks.drain(..=tick).next_back()?.hit?;
        first.looping = first
            .looping
            .take()
            .and_then(|(range, repeat)| Some((range.start.checked_sub(tick + 1)?..range.end - tick - 1, repeat)));
        self.parts.retain(|part| !part.ticks.is_empty());
        for tick in self.parts.iter_mut().flat_map(|part| &mut part.ticks) {
            tick.hit.take_if(|hit| hit.is(&landed));
        }
        Some(self).filter(|rest| !rest.parts.is_empty())
    }

    /// The engine's victim stays put between two TargetBinds, and ours would be let go.
    pub fn keep_hold(&mut self) {
        let mut ticks: Vec<&mut Tick<'a>> = self.parts.iter_mut().flat_map(|part| &mut part.ticks).collect();
        let grabbed = ticks.iter().position(|tick| tick.hit.is_some());
        let released = ticks.iter().rposition(|tick| tick.hold.is_some());
        let (Some(grabbed), Some(released)) = (grabbed, released) else { return };
        let (mut place, grab) = (ticks.iter().find_map(|tick| tick.hold), ticks[grabbed].hit.clone());
        let is_grabbing =
            |tick: &Tick<'a>| tick.hit.as_ref().zip(grab.as_ref()).is_some_and(|(own, grab)| own.is(grab));
        for tick in ticks.iter_mut().take(released).skip(grabbed + 1) {
            place = tick.hold.or(place);
            tick.hold = place.filter(|_| !is_grabbing(tick));
        }
    }

    /// As one move, for a role, which cannot lead to another.
    pub fn joined(self) -> Option<Part<'a>> {
        self.parts.into_iter().reduce(|mut whole, part| {
            let offset = whole.ticks.len();
            whole.looping = part.looping.map(|(range, repeat)| (range.start + offset..range.end + offset, repeat));
            whole.ticks.extend(part.ticks);
            whole
        })
    }

    fn push(&mut self, tick: Tick<'a>) {
        if let Some(part) = self.parts.last_mut() {
            // A hit that carries on into the next state would land twice if that were another move.
            let carries_on =
                |hit: &super::engine::Firing<'a>| part.ticks.iter().flat_map(|own| &own.hit).any(|own| own.is(hit));
            if tick.events.entered.is_empty() || (part.looping.is_none() && tick.hit.as_ref().is_some_and(carries_on)) {
                return part.ticks.push(tick);
            }
            if part.comes_down(&tick.after) {
                part.wait_for_ground();
            }
        }
        self.parts.push(Part { state: tick.after.state, ticks: vec![tick], looping: None });
    }
}

impl<'a> Part<'a> {
    /// The HitDefs that have attack boxes out.
    pub fn hits(&self) -> usize {
        let mut hits: Vec<_> = self.ticks.iter().flat_map(|tick| &tick.hit).collect();
        hits.dedup_by(|later, earlier| later.is(earlier));
        hits.len()
    }

    /// Whether it ends by falling to the ground, which is where `next` is.
    fn comes_down(&self, next: &Machine<'a>) -> bool {
        let falling = |tick: &Tick<'a>| tick.before.is_airborne() && tick.velocity.y > 0.0;
        self.looping.is_none() && self.ticks.last().is_some_and(falling) && (!next.is_airborne() || next.stance != 'A')
    }

    /// The ground may be nearer or further in a match, so the end of a fall becomes a loop.
    fn wait_for_ground(&mut self) {
        let gravity = self.ticks[0].after.script.gravity();
        let cycle = self.cycle().filter(|cycle| self.accelerates_by(cycle.start, gravity));
        let is_quiet = |tick: &Tick<'a>| !tick.is_eventful() && !tick.events.sets_y && !tick.events.changes_speed;
        let last_frame = self.ticks.iter().rposition(|tick| tick.is_fresh).map(|start| start..self.ticks.len());
        let last_frame = last_frame.filter(|last| last.len() <= BRIEF && self.ticks[last.clone()].iter().all(is_quiet));
        self.fold(cycle.or(last_frame).unwrap_or_else(|| self.last_tick()), Repeat::UntilLanded);
    }

    /// Makes a loop of what it has been repeating, and gives the machine with the awaited thing done, if there is one.
    fn end_wait(&mut self) -> Option<Machine<'a>> {
        let cycle = self.cycle().unwrap_or_else(|| self.last_tick());
        self.ticks.truncate(cycle.end);
        let last = self.ticks.last_mut()?;
        let mut machine = Machine::clone(&last.after);
        if self.looping.is_some() || !(machine.holding || machine.is_airborne()) {
            if let Some(state) =
                machine.state.filter(|_| !machine.control && machine.round_state == super::engine::FIGHTING)
            {
                let what = format!("state {} never ends by itself, so it ends with its animation", state.number);
                last.events.notes.add(Kind::Approximated, &state.place, what);
            }
            self.looping.get_or_insert((cycle, Repeat::Times(1)));
            return None;
        }
        self.looping = Some((cycle, if machine.holding { Repeat::WhileHeld } else { Repeat::UntilLanded }));
        if !std::mem::take(&mut machine.holding) {
            machine.land();
        }
        Some(machine)
    }

    fn fold(&mut self, cycle: Range<usize>, repeat: Repeat) {
        self.ticks.truncate(cycle.end);
        self.looping = Some((cycle, repeat));
    }

    fn last_tick(&self) -> Range<usize> {
        self.ticks.len() - 1..self.ticks.len()
    }

    /// Whether, from this tick on, nothing acts on the speed but this pull downward.
    fn accelerates_by(&self, from: usize, pull: f64) -> bool {
        let tolerance = self.ticks[0].after.script.scale / 256.0;
        self.ticks[from..].windows(2).all(|pair| {
            let (old, new) = (pair[0].velocity, pair[1].velocity);
            (new.x - old.x).abs() < tolerance && (new.y - old.y - pull).abs() < tolerance
        })
    }

    /// The first pass of what it repeats, once it has nothing new to show.
    fn cycle(&self) -> Option<Range<usize>> {
        let ticks = &self.ticks;
        let (mut elements, mut controllers, mut last_new) = (FxHashSet::default(), FxHashSet::default(), 0);
        for (index, tick) in ticks.iter().enumerate() {
            let acts =
                tick.events.fired.iter().filter(|fired| !fired.kind.starts_with("var") && fired.kind != "changeanim");
            let unseen = acts.filter(|fired| controllers.insert(std::ptr::from_ref(**fired))).count();
            let matters = tick.is_eventful() || tick.hit.is_some() || tick.events.changes_speed;
            if elements.insert((tick.action.number, tick.element)) || (unseen > 0 && matters) {
                last_new = index;
            }
        }
        let mut rounds = (last_new + 1..ticks.len()).filter(|&index| ticks[index].comes_round(&ticks[index - 1]));
        let end = rounds.next()?;
        let again = &ticks[end];
        let begins = |tick: &Tick<'a>| (tick.is_fresh || !again.is_fresh) && tick.element == again.element;
        let first = ticks[..end].iter().rposition(begins).unwrap_or(end - 1)..end;
        let events = |pass: &Range<usize>| ticks[pass.clone()].iter().filter(|tick| tick.is_eventful()).count();
        let second = rounds.next().map(|next| end..next).filter(|second| events(second) < events(&first));
        Some(second.unwrap_or(first))
    }
}
