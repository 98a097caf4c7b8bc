//! A move run to its end and cut into segments, one for each state. Anything that repeats for ever becomes a loop.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use vscc_core::Repeat;

use super::engine::{Events, Machine, Tick};
use super::motion::BRIEF;
use crate::read::cns::State;
use crate::report::Kind;

/// A state that goes on this long after its animation is waiting for something.
const LONGEST_WAIT: usize = 400;
/// A minute.
const MAX_TICKS: usize = 3600;
const MAX_SEGMENTS: usize = 32;

pub struct Segment<'a> {
    pub state: Option<&'a State>,
    /// Never empty.
    pub ticks: Vec<Tick<'a>>,
    pub looping: Option<(Range<usize>, Repeat)>,
}

#[derive(Default)]
pub struct Trace<'a> {
    pub segments: Vec<Segment<'a>>,
    /// What happened on the tick that ended it.
    pub last: Events<'a>,
    /// Whether it was still running when the trace stopped.
    pub is_endless: bool,
}

impl Tick<'_> {
    /// Whether it has a one-off event, such as a sound or a launch, that an invented loop must not repeat.
    pub fn is_eventful(&self) -> bool {
        let events = &self.events;
        let launches_upward = events.sets_y && self.velocity.y < 0.0 && self.after.parent.is_none();
        let moves = events.turns || events.shift != Default::default() || launches_upward;
        let counts = events.counters.iter().any(|change| change.add != 0);
        moves || counts || events.freeze.0 > 0 || !events.sounds.is_empty() || !events.launches.is_empty()
    }

    /// Whether the animation has looped back, or is on an element that shows for ever, since `previous`.
    pub fn has_looped(&self, previous: &Self) -> bool {
        let same_action = self.action.number == previous.action.number;
        same_action && if self.is_fresh { self.element <= previous.element } else { self.shown().ticks.is_none() }
    }
}

impl<'a> Trace<'a> {
    pub fn of(start: Machine<'a>) -> Self {
        let mut trace = Self::default();
        let mut machine = Rc::new(start);
        for _ in 0..MAX_TICKS {
            let tick = match machine.step() {
                Ok(tick) => tick,
                Err(last) => {
                    trace
                        .segments
                        .last_mut()
                        .filter(|segment| segment.comes_down(&machine))
                        .map(Segment::wait_for_ground);
                    return Self { last: *last, ..trace };
                }
            };
            machine = tick.after.clone();
            let longest_wait = LONGEST_WAIT + tick.action.moving_ticks() as usize;
            trace.push(tick);
            let count = trace.segments.len();
            let Some(segment) = trace.segments.last_mut().filter(|_| count <= MAX_SEGMENTS) else { break };
            if segment.ticks.len() > longest_wait {
                let Some(resumed) = segment.end_wait() else { break };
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

    /// Traces a projectile as one segment, whatever states it enters, while `goes_on` accepts it and its age in ticks.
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
        trace.segments.extend(state.map(|state| Segment { state, ticks, looping: None }));
        trace
    }

    /// Traces a projectile that hits nothing, and gives the ticks that it lasts. `None` if it shows nothing.
    pub fn of_projectile(start: Machine<'a>, lifetime: usize) -> Option<(Self, usize)> {
        let (reach, depth) = (2.0 * start.script.width, start.script.width / 4.0);
        let mut trace = Self::of_flight(start, |Machine { position, velocity, .. }, ticks| {
            ticks < lifetime && position.x.abs() < reach && (position.y < depth || velocity.y <= 0.0)
        });
        let segment = trace.segments.first_mut()?;
        let lasts = segment.ticks.len();
        if let Some(cycle) = segment.cycle().filter(|cycle| segment.accelerates_by(cycle.start, 0.0)) {
            segment.fold(cycle, Repeat::WhileHeld);
        }
        Some((trace, lasts))
    }

    pub fn ticks(&self) -> impl Iterator<Item = &Tick<'a>> {
        self.segments.iter().flat_map(|segment| &segment.ticks)
    }

    pub fn events(&self) -> impl Iterator<Item = &Events<'a>> {
        self.ticks().map(|tick| &tick.events).chain([&self.last])
    }

    /// The states that it enters, in order.
    pub fn states(&self) -> impl Iterator<Item = &'a State> {
        self.events().flat_map(|events| events.entered.iter().copied())
    }

    /// The indices of the segment and tick at which it can first hit.
    pub fn first_hit(&self) -> Option<(usize, usize)> {
        let within = |segment: &Segment<'a>| segment.ticks.iter().position(|tick| tick.hit.is_some());
        self.segments.iter().enumerate().find_map(|(index, segment)| Some((index, within(segment)?)))
    }

    /// What is left after the first hit has landed.
    pub fn after_first_hit(mut self) -> Option<Self> {
        let (segment, tick) = self.first_hit()?;
        self.segments.drain(..segment);
        let first = self.segments.first_mut()?;
        let landed = first.ticks.drain(..=tick).next_back()?.hit?;
        first.looping = first
            .looping
            .take()
            .and_then(|(range, repeat)| Some((range.start.checked_sub(tick + 1)?..range.end - tick - 1, repeat)));
        self.segments.retain(|segment| !segment.ticks.is_empty());
        for tick in self.segments.iter_mut().flat_map(|segment| &mut segment.ticks) {
            tick.hit.take_if(|hit| hit.is(&landed));
        }
        Some(self).filter(|rest| !rest.segments.is_empty())
    }

    /// Fills the gaps between TargetBinds. The engine's victim stays put in a gap, but the arena's would be released.
    pub fn keep_hold(&mut self) {
        let mut ticks: Vec<&mut Tick<'a>> = self.segments.iter_mut().flat_map(|segment| &mut segment.ticks).collect();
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

    /// Joins the segments into one, for a role, which cannot have a follow-up move.
    pub fn joined(self) -> Option<Segment<'a>> {
        self.segments.into_iter().reduce(|mut whole, segment| {
            let offset = whole.ticks.len();
            whole.looping = segment.looping.map(|(range, repeat)| (range.start + offset..range.end + offset, repeat));
            whole.ticks.extend(segment.ticks);
            whole
        })
    }

    fn push(&mut self, tick: Tick<'a>) {
        if let Some(segment) = self.segments.last_mut() {
            // A hit that carries on into the next state would land twice if that were another move.
            let carries_on =
                |hit: &super::engine::Firing<'a>| segment.ticks.iter().flat_map(|own| &own.hit).any(|own| own.is(hit));
            if tick.events.entered.is_empty()
                || (segment.looping.is_none() && tick.hit.as_ref().is_some_and(carries_on))
            {
                return segment.ticks.push(tick);
            }
            if segment.comes_down(&tick.after) {
                segment.wait_for_ground();
            }
        }
        self.segments.push(Segment { state: tick.after.state, ticks: vec![tick], looping: None });
    }
}

impl<'a> Segment<'a> {
    /// The number of HitDefs that are active while it shows attack boxes.
    pub fn hits(&self) -> usize {
        let mut hits: Vec<_> = self.ticks.iter().flat_map(|tick| &tick.hit).collect();
        hits.dedup_by(|later, earlier| later.is(earlier));
        hits.len()
    }

    /// Whether it ends by falling to the ground. `next` is the machine just after it.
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

    /// Ends a wait by making a loop of what was repeating. If it waited for a key's release or for landing, returns a
    /// machine in which that has happened, so the trace can go on.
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

    /// The ticks of one pass of its repeating part, taken after the last tick that showed or did anything new.
    fn cycle(&self) -> Option<Range<usize>> {
        let ticks = &self.ticks;
        let (mut elements, mut controllers, mut last_new) = (FxHashSet::default(), FxHashSet::default(), 0);
        for (index, tick) in ticks.iter().enumerate() {
            let acts =
                tick.events.fired.iter().filter(|fired| !fired.kind.starts_with("var") && fired.kind != "changeanim");
            let unseen = acts.filter(|fired| controllers.insert(std::ptr::from_ref(**fired))).count();
            let frees = tick.after.control && !tick.before.control;
            let matters = frees || tick.is_eventful() || tick.hit.is_some() || tick.events.changes_speed;
            if elements.insert((tick.action.number, tick.element)) || (unseen > 0 && matters) {
                last_new = index;
            }
        }
        let mut rounds = (last_new + 1..ticks.len()).filter(|&index| ticks[index].has_looped(&ticks[index - 1]));
        let end = rounds.next()?;
        let again = &ticks[end];
        let begins = |tick: &Tick<'a>| (tick.is_fresh || !again.is_fresh) && tick.element == again.element;
        let first = ticks[..end].iter().rposition(begins).unwrap_or(end - 1)..end;
        let events = |pass: &Range<usize>| ticks[pass.clone()].iter().filter(|tick| tick.is_eventful()).count();
        let second = rounds.next().map(|next| end..next).filter(|second| events(second) < events(&first));
        Some(second.unwrap_or(first))
    }
}
