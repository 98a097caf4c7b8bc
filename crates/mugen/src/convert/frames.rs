//! Turns a segment's ticks into frames. An element stays one frame unless something happens in the middle of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use vscc_core::{Contact, Damage, Effect, Frame, Loop, Move, Repeat, Spawn, Ticks};

use super::art::Art;
use super::engine::{Firing, Tick};
use super::hits::ConvertedHit;
use super::motion::{PathFollower, Replay, never_lands};
use super::routes::{self, Opening};
use super::trace::Segment;
use crate::read::air::Element;
use crate::report::{Kind, Place, Report};

/// The duration given to an element that the engine would show for ever.
pub const HELD: Ticks = Ticks(10);
/// A sound may move by this many ticks to the start of a frame, to avoid cutting the frame in two.
const SOUND_LEEWAY: usize = 4;
/// As that, for an effect, a shake or a freeze, which can only come earlier.
const EFFECT_LEEWAY: usize = 2;
/// Armour that no number of hits breaks.
const ENDLESS_ARMOUR: u8 = 99;

/// The element as it stands in the AIR file.
pub fn plain(element: &Element, art: &Art, notes: &mut Report) -> Frame {
    Frame {
        picture: element.sprite.and_then(|sprite| art.picture(sprite, &element.place, notes)),
        ticks: element.ticks.map_or(HELD, Ticks),
        flip: element.flip,
        flip_vertical: element.flip_vertical,
        opacity: element.opacity,
        blend: element.blend,
        offset: element.offset,
        targets: element.targets.to_vec(),
        boxes: element.attacks.to_vec(),
        ..Frame::default()
    }
}

/// A spawn, with its tick and its controller's place.
pub type Launch<'a> = (usize, Spawn, &'a Place);

/// What building a segment's frames needs from the rest of the conversion.
pub struct Sources<'a, 'b> {
    pub art: &'b Art,
    pub spawns: Vec<Launch<'a>>,
    pub strike: &'b dyn Fn(&Firing<'a>, &mut Report) -> ConvertedHit,
    /// Each with its tick.
    pub effects: Vec<(usize, Effect)>,
    /// One for each tick.
    pub openings: Vec<Opening>,
}

/// Gives `made` its frames, loop, branches, friction and damage. Returns the ticks of each frame.
pub fn fill<'a>(
    made: &mut Move,
    segment: &Segment<'a>,
    sources: &Sources<'a, '_>,
    notes: &mut Report,
) -> Vec<Range<usize>> {
    let ticks = &segment.ticks;
    ticks.iter().for_each(|tick| notes.include(&tick.events.notes));
    let cycle = segment.looping.as_ref().filter(|(_, repeat)| *repeat != Repeat::Times(1));
    let changes = |&at: &usize| differs(&ticks[at - 1], &ticks[at]) || sources.openings[at - 1] != sources.openings[at];
    let mut starts: BTreeSet<usize> = (1..ticks.len()).filter(changes).collect();
    starts.extend(cycle.iter().flat_map(|(range, _)| [range.start, range.end]).chain([0, ticks.len()]));
    let spawns = place(sources.spawns.iter().copied(), &mut starts, 0, notes);
    let heard = ticks.iter().enumerate().flat_map(|(at, tick)| tick.events.sounds.iter().map(move |sound| (at, sound)));
    let heard = heard.filter_map(|(at, &(sound, place))| Some((at, sources.art.sound(sound, place, notes)?, place)));
    let sounds = place(heard.collect::<Vec<_>>(), &mut starts, SOUND_LEEWAY, notes);
    let jolts = (0..ticks.len()).filter(|&at| ticks[at].events.shake.0 > 0 || ticks[at].events.freeze.0 > 0);
    for at in jolts.chain(sources.effects.iter().map(|(at, _)| *at)) {
        if starts.range(at.saturating_sub(EFFECT_LEEWAY)..=at).next().is_none() {
            starts.insert(at);
        }
    }

    let mut follower = PathFollower::new(ticks);
    let mut pending: Vec<Range<usize>> =
        starts.iter().rev().skip(1).zip(starts.iter().rev()).map(|(&a, &b)| a..b).collect();
    let mut spans = Vec::new();
    while let Some(span) = pending.pop() {
        let (first, own) = (&ticks[span.start], &ticks[span.clone()]);
        let mut frame = Frame {
            ticks: Ticks(own.len() as u16),
            sound: sounds.get(&span.start).copied(),
            spawn: spawns.get(&span.start).copied(),
            hold: first.hold.map(|hold| first.after.script.point(hold)),
            victim_pose: first.hold.and(first.victim_pose),
            cancel: sources.openings[span.start].cancels,
            effects: sources.effects.iter().filter(|(at, _)| span.contains(at)).map(|(_, effect)| *effect).collect(),
            ..with_marks(plain(first.shown(), sources.art, notes), own)
        };
        let replay = match cycle {
            Some((range, _)) if range.start == span.start => Replay::LoopStart,
            Some((range, _)) if range.contains(&span.start) => Replay::InLoop,
            _ => Replay::Never,
        };
        if cycle.is_some_and(|(range, _)| range.end == span.start) {
            follower.start_at(first);
        }
        if follower.follow(&mut frame, own, replay) {
            made.frames.push(frame);
            spans.push(span);
        } else {
            let middle = usize::midpoint(span.start, span.end);
            pending.extend([middle..span.end, span.start..middle]);
        }
    }
    made.friction = follower.forces.friction;
    let firsts: Vec<&Tick<'a>> = spans.iter().map(|span| &ticks[span.start]).collect();
    add_hits(made, &firsts, sources, notes);
    for (frame, span) in made.frames.iter_mut().zip(&spans) {
        let is_looped = cycle.is_some_and(|(range, _)| range.contains(&span.start));
        add_override(frame, &ticks[span.start]);
        add_freeze(frame, if is_looped { &[] } else { &ticks[span.clone()] });
    }
    let frame_at = |tick: usize| spans.partition_point(|span| span.end <= tick);
    match cycle {
        Some(&(ref range, repeat)) => {
            made.looping = Some(Loop { first: frame_at(range.start), last: frame_at(range.end - 1), repeat });
        }
        None => drop(spans.drain(count_repeats(made, &firsts))),
    }
    made.branches = routes::branches(&spans.iter().map(|span| &sources.openings[span.start]).collect::<Vec<_>>());
    if ticks[0].before.parent.is_none() && never_lands(made, follower.forces) {
        made.looping = None;
        notes.add(Kind::Approximated, &ticks[0].shown().place, "it would never come down, so it ends with its frames");
    }
    let rests =
        segment.looping.is_some() && cycle.is_none() && ticks.last().is_some_and(|last| last.shown().ticks.is_none());
    if let Some(last) = made.frames.last_mut().filter(|_| rests) {
        last.ticks = last.ticks.max(HELD);
    }
    spans
}

/// Adds the invulnerability, looks and counter changes of the frame's `ticks`.
fn with_marks(frame: Frame, ticks: &[Tick<'_>]) -> Frame {
    let defence = ticks[0].defence;
    let [dodges_strikes, dodges_throws, dodges_projectiles] = defence.dodges;
    Frame {
        dodges_strikes,
        dodges_throws,
        dodges_projectiles,
        passes_through: defence.passes_through,
        after_images: ticks.iter().any(|tick| tick.look.after_images),
        tint: ticks.iter().find_map(|tick| tick.look.tint),
        shake: ticks.iter().map(|tick| tick.events.shake).max().unwrap_or_default(),
        counters: ticks.iter().flat_map(|tick| tick.events.counters.iter().cloned()).collect(),
        ..frame
    }
}

/// A `HitOverride` that spares the fighter is a block with the whole body, and any other is armour.
fn add_override(frame: &mut Frame, tick: &Tick<'_>) {
    match tick.defence.overridden {
        None => {}
        Some(it) if !it.hurts && !frame.strikes() => {
            (frame.contact, frame.boxes) = (Contact::Block, frame.targets.clone())
        }
        Some(it) => frame.armour = if it.leads_to.is_some() { 1 } else { ENDLESS_ARMOUR },
    }
}

/// A fighter cannot move in the arena's freeze. So a still pose that plays during the engine's becomes one tick, and a
/// freeze for the rest of its time.
fn add_freeze(frame: &mut Frame, ticks: &[Tick<'_>]) {
    frame.super_freeze = ticks.iter().map(|tick| tick.events.freeze).max().unwrap_or_default();
    let is_posing = |tick: &Tick<'_>| {
        tick.defence.moves_in_pause && tick.velocity == Default::default() && !tick.after.is_airborne()
    };
    if !ticks.is_empty() && ticks.iter().all(is_posing) && ticks[0].before.parent.is_none() && !frame.strikes() {
        frame.super_freeze.0 += std::mem::replace(&mut frame.ticks, Ticks(1)).0 - 1;
    }
}

/// Whether a new frame must start at `tick`.
fn differs<'a>(previous: &Tick<'a>, tick: &Tick<'a>) -> bool {
    let same_hit = match (&previous.hit, &tick.hit) {
        (Some(old), Some(new)) => old.is(new),
        (old, new) => old.is_none() && new.is_none(),
    };
    let (events, script) = (&tick.events, tick.after.script);
    let is_set =
        (events.sets_x || events.sets_y) && script.velocity(tick.velocity) != script.velocity(previous.velocity);
    let comes_to_rest = !tick.after.is_airborne() && previous.before.is_airborne();
    let moves = events.turns
        || (!comes_to_rest && (is_set || events.changes_speed || script.point(events.shift) != Default::default()));
    let shown = |tick: &Tick<'a>| (tick.action.number, tick.element, tick.blocks, tick.defence);
    let held = |tick: &Tick<'a>| tick.hold.map(|place| (place, tick.victim_pose));
    tick.is_fresh || moves || !same_hit || shown(previous) != shown(tick) || held(previous) != held(tick)
}

/// Assigns sounds or spawns to frames, one each. An item takes the nearest free frame start within `leeway` of its
/// tick, or else starts a new frame.
fn place<'a, T>(
    items: impl IntoIterator<Item = (usize, T, &'a Place)>,
    starts: &mut BTreeSet<usize>,
    leeway: usize,
    notes: &mut Report,
) -> BTreeMap<usize, T> {
    let (mut placed, end) = (BTreeMap::new(), starts.last().copied().unwrap_or(0));
    for (tick, item, place) in items {
        let is_free = |at: &usize| *at < end && !placed.contains_key(at);
        let near = starts.range(tick.saturating_sub(leeway)..=tick + leeway).copied().filter(is_free);
        match near.min_by_key(|at| at.abs_diff(tick)).or_else(|| (tick..tick + 2 * SOUND_LEEWAY).find(is_free)) {
            Some(at) => {
                starts.insert(at);
                placed.insert(at, item);
            }
            None => notes.add(Kind::Approximated, place, "left out, as a frame has one sound and one projectile"),
        }
    }
    placed
}

/// Sets the hits and the damage. In the engine, attack boxes hurt only while a HitDef is active, and once for each.
fn add_hits<'a>(made: &mut Move, firsts: &[&Tick<'a>], sources: &Sources<'a, '_>, notes: &mut Report) {
    let (mut previous, mut latest) = (None::<&Firing<'a>>, None::<(&Firing<'a>, ConvertedHit)>);
    let (mut total, mut pins) = (0_u32, Vec::new());
    for (index, (frame, tick)) in made.frames.iter_mut().zip(firsts).enumerate() {
        let Some(firing) = &tick.hit else {
            match tick.blocks {
                true => frame.contact = Contact::Block,
                false if std::mem::take(&mut frame.boxes).is_empty() => {}
                false => notes.add(Kind::Unused, &tick.shown().place, "attack boxes while no HitDef is armed"),
            }
            previous = None;
            continue;
        };
        let known =
            latest.filter(|(known, _)| known.is(firing)).map(|(_, strike)| ConvertedHit { damage: 0, ..strike });
        let strike = known.unwrap_or_else(|| (sources.strike)(firing, notes));
        frame.contact = strike.contact;
        if !previous.is_some_and(|previous| previous.is(firing)) {
            if known.is_some() {
                let what = "these boxes belong to an earlier hit, so they do no damage";
                notes.add(Kind::Approximated, &tick.shown().place, what);
            }
            let share = u16::try_from(strike.damage).unwrap_or(u16::MAX);
            (frame.new_hit, frame.hit) = (previous.is_some(), Some(vscc_core::Hit { share, ..strike.hit }));
            total = total.saturating_add(strike.damage);
            pins.push((index, strike.extra_freeze));
        }
        (previous, latest) = (Some(firing), Some((firing, strike)));
    }
    // If the next hit lands while the victim is still frozen, this hit's push never takes effect.
    for (&(index, extra_freeze), &(next, _)) in pins.iter().zip(pins.iter().skip(1)) {
        let wait: usize = made.frames[index..next].iter().map(|frame| usize::from(frame.ticks.0)).sum();
        if let Some(hit) = made.frames[index].hit.as_mut().filter(|_| wait <= extra_freeze.0.into()) {
            (hit.impact, hit.knocks_down) = Default::default();
        }
    }
    let mut hits: Vec<_> = made.frames.iter_mut().filter_map(|frame| frame.hit.as_mut()).collect();
    if hits.windows(2).all(|pair| pair[0].share == pair[1].share) {
        hits.iter_mut().for_each(|hit| hit.share = 1);
    }
    if !hits.is_empty() {
        made.damage = Damage::Pinned(total);
    }
}

/// Where the animation went back and played the same frames again, makes a counted loop of them. Returns the
/// frames that it removed.
fn count_repeats(made: &mut Move, firsts: &[&Tick<'_>]) -> Range<usize> {
    let goes_back = |at: &usize| firsts[*at].is_fresh && firsts[*at].has_looped(firsts[at - 1]);
    for end in (1..firsts.len()).filter(goes_back) {
        let Some(first) = firsts[..end].iter().rposition(|tick| tick.is_fresh && tick.element == firsts[end].element)
        else {
            continue;
        };
        let mut pass = made.frames[first..end].to_vec();
        // `new_hit` on the first frame matters only when the loop repeats, so it is safe to set it for every pass.
        pass[0].new_hit |= made.frames[end].new_hit && pass[0].hit.is_some();
        let again = made.frames[end..].chunks_exact(pass.len()).take_while(|later| *later == pass).count();
        if again > 0 {
            let removed = end..end + again * pass.len();
            made.frames.splice(first..removed.end, pass);
            made.looping = Some(Loop { first, last: end - 1, repeat: Repeat::Times(again as u16 + 1) });
            return removed;
        }
    }
    0..0
}
