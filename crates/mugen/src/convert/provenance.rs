//! Which state, element and controllers each frame of a traced move came from.

use std::ops::Range;

use vscc_core::Move;

use super::art::Art;
use super::engine::Tick;
use super::hits;
use super::trace::Segment;
use crate::original::{Armed, Provenance, Shown};
use crate::read::air::Action;
use crate::report::{Place, Report};

impl Shown {
    /// For a frame that no state plays.
    pub fn of(action: &Action, element: usize) -> Self {
        Self { action: action.number, element, ..Self::default() }
    }
}

/// `spans` are the ticks of each of `made`'s frames.
pub fn of<'a>(made: &Move, segment: &Segment<'a>, spans: &[Range<usize>], art: &Art) -> Provenance {
    let ticks = &segment.ticks;
    let carries_on = |at: usize| {
        let showing = |tick: &Tick<'_>| (tick.action.number, tick.element);
        at > 0 && ticks.get(at).is_some_and(|tick| !tick.is_fresh && showing(tick) == showing(&ticks[at - 1]))
    };
    let frames = made.frames.iter().zip(spans).map(|(frame, span)| {
        let tick = &ticks[span.start];
        let start = (0..=span.start).rev().find(|&at| !carries_on(at)).unwrap_or(0);
        let end = (span.end..=ticks.len()).find(|&at| !carries_on(at)).unwrap_or(span.end);
        let is_short = tick.shown().ticks.is_none_or(|own| ticks[start].is_fresh && end - start < own.into());
        let hit = tick.hit.as_ref().map(|firing| {
            let fires = |tick: &Tick<'a>| tick.after.armed.as_ref().is_some_and(|armed| armed.is(firing));
            let fired = ticks.iter().position(fires).unwrap_or(span.start);
            let (place, since) = (firing.controller.place.clone(), spans.partition_point(|span| span.end <= fired));
            Armed { place, since, damage: hits::damage(firing, &mut Report::default()) }
        });
        let plays_it =
            |(number, place): &&(_, &Place)| art.sound(*number, place, &mut Report::default()) == frame.sound;
        let heard = (0..ticks.len()).filter(|_| frame.sound.is_some());
        let heard =
            heard.filter_map(|at| Some((at.abs_diff(span.start), ticks[at].events.sounds.iter().find(plays_it)?.1)));
        Shown {
            state: tick.after.state.map(|state| state.number),
            continues: carries_on(span.start),
            is_cut_short: is_short && !tick.after.is_airborne() && tick.after.parent.is_none(),
            sound: heard.min().map(|(_, place)| place.clone()),
            hit,
            ..Shown::of(tick.action, tick.element)
        }
    });
    let fired = ticks.iter().flat_map(|tick| &tick.events.fired);
    let mut hurts: Vec<Place> = fired.filter(|it| it.kind == "targetlifeadd").map(|it| it.place.clone()).collect();
    hurts.sort();
    hurts.dedup();
    Provenance {
        frames: frames.collect(),
        enters: !ticks[0].events.entered.is_empty(),
        is_launched: ticks[0].after.parent.is_some(),
        hurts,
        ..Provenance::default()
    }
}
