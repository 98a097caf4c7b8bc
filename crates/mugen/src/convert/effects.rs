//! Explods, harmless helpers and the character's own sparks, as effects.

use rustc_hash::FxHashMap;
use vscc_core::{Blend, Effect, Frame, MoveId, Percent, Ticks};

use super::drafts::Draft;
use super::engine::{Firing, Machine, Vector};
use super::frames::{self, HELD};
use super::moves::{Converter, SequenceInfo};
use super::projectiles::{self, LONGEST_FLIGHT, MAX_GENERATIONS};
use super::trace::{Segment, Trace};
use crate::original::Shown;
use crate::read::air::Action;
use crate::read::cns::Controller;
use crate::report::{Kind, Report};

/// Of one move.
const MAX_EFFECTS: usize = 32;
/// The longest frame of an effect that accelerates.
const CURVE_TICKS: usize = 4;

/// How an Explod plays its action.
#[derive(Default)]
struct Playing {
    /// With none it plays once.
    ticks: Option<usize>,
    velocity: Vector,
    acceleration: Vector,
    flip: bool,
    flip_vertical: bool,
    blend: Option<Blend>,
}

impl<'a> Converter<'a, '_> {
    /// What `segment` shows besides the fighter, by the tick.
    pub fn effects(&mut self, segment: &Segment<'a>, info: SequenceInfo, notes: &mut Report) -> Vec<(usize, Effect)> {
        let mut effects = Vec::new();
        for (at, tick) in segment.ticks.iter().enumerate() {
            let harmless = tick.events.launches.iter().filter(|launch| !projectiles::attacks(launch));
            for firing in tick.events.effects.iter().chain(harmless) {
                let controller = firing.controller;
                let is_on_the_fighter = ["", "P1"].contains(&controller.fields.upper("postype").as_str());
                let effect = match controller.kind.as_str() {
                    _ if !is_on_the_fighter || effects.len() == MAX_EFFECTS || !self.script.has_time_to_spare() => None,
                    "helper" | "projectile" => self.harmless(firing, info),
                    _ => self.explod(firing),
                };
                match effect {
                    Some(effect) => effects.push((at, effect)),
                    None => notes.add(Kind::Effect, &controller.place, controller.title()),
                }
            }
        }
        effects
    }

    /// The hit and block sparks of each HitDef, where they are the character's own.
    pub fn sparks(
        &mut self,
        segment: &Segment<'a>,
        notes: &mut Report,
    ) -> FxHashMap<*const Controller, [Option<MoveId>; 2]> {
        let mut sparks = FxHashMap::default();
        for Firing { controller, machine } in segment.ticks.iter().flat_map(|tick| &tick.hit) {
            let fields = &controller.fields;
            let mut spark = |key| {
                fields.get(key).filter(|field| key == "projhitanim" || field.without_file_mark().0 == Some('S'))?;
                self.shown(machine.action_named(fields, key, notes)?, &Playing::default())
            };
            sparks
                .entry(std::ptr::from_ref(*controller))
                .or_insert_with(|| [spark("projhitanim").or_else(|| spark("sparkno")), spark("guard.sparkno")]);
        }
        sparks
    }

    fn explod(&mut self, firing: &Firing<'a>) -> Option<Effect> {
        // A value that is worked out changes only how it looks, which is not worth a flag.
        let (machine, fields, unnoted) = (&*firing.machine, &firing.controller.fields, &mut Report::default());
        fields.get("anim").filter(|anim| anim.without_file_mark().0 != Some('F'))?;
        let action = machine.action_named(fields, "anim", unnoted)?;
        let integer = |key| machine.integer(fields, key, &mut Report::default());
        let (flip, trans) = (integer("facing").is_some_and(|way| way < 0), fields.upper("trans"));
        let mut pair = |key| {
            let Vector { x, y } = machine.pair(fields, key, unnoted);
            Vector { x: if flip { -x } else { x }, y }
        };
        let playing = Playing {
            ticks: integer("removetime").and_then(|ticks| usize::try_from(ticks).ok()),
            velocity: pair(if fields.get("vel").is_some() { "vel" } else { "velocity" }),
            acceleration: pair("accel"),
            flip,
            flip_vertical: integer("vfacing").is_some_and(|way| way < 0),
            blend: trans.starts_with("ADD").then_some(Blend::Add),
        };
        let own_layer = machine.state.and_then(|state| machine.integer(&state.fields, "sprpriority", unnoted));
        let is_on_top = firing.controller.kind != "explod" || integer("ontop").is_some_and(|flag| flag != 0);
        Some(Effect {
            shows: self.shown(action, &playing)?,
            offset: self.script.point(machine.pair(fields, "pos", unnoted)),
            behind: !is_on_top && integer("sprpriority").unwrap_or(0) < own_layer.unwrap_or(0),
            follows: integer("bindtime").is_some_and(|ticks| !(0..=1).contains(&ticks)),
            scale: percent(machine.number(fields, "scale", unnoted).unwrap_or(1.0) / self.script.scale),
        })
    }

    /// A helper or projectile that soon goes by itself. One that stays is a part of the character's machinery.
    fn harmless(&mut self, firing: &Firing<'a>, info: SequenceInfo) -> Option<Effect> {
        let (machine, fields, unnoted) = (&*firing.machine, &firing.controller.fields, &mut Report::default());
        let bound = projectiles::bound_at(firing);
        let key = if firing.controller.kind == "helper" { "pos" } else { "offset" };
        let offset = bound.unwrap_or(machine.pair(fields, key, unnoted));
        let start = Machine::launched(firing, offset, unnoted).filter(|_| info.generation < MAX_GENERATIONS)?;
        let (flight, _) = Trace::of_projectile(start, LONGEST_FLIGHT).filter(|(_, lasts)| *lasts < LONGEST_FLIGHT)?;
        let is_drawn = |tick: &super::engine::Tick<'a>| tick.shown().sprite.is_some_and(|sprite| self.art.has(sprite));
        if !flight.ticks().any(is_drawn) || flight.ticks().any(|tick| tick.action.number == 0) {
            return None;
        }
        self.note_firings(&flight);
        let mut draft = self.draft(&flight.segments[0], info.launched(None));
        draft.made.frames.iter_mut().for_each(|frame| frame.targets.clear());
        let scale = machine.number(fields, "size.xscale", unnoted).map_or(1.0, |scale| scale / self.script.scale);
        let effect = Effect::new(self.drafts.add(draft), self.script.point(offset));
        Some(Effect { follows: bound.is_some(), scale: percent(scale), ..effect })
    }

    /// Adds the move that shows an action, unless it has no picture.
    fn shown(&mut self, action: &'a Action, playing: &Playing) -> Option<MoveId> {
        let mut draft = Draft::of(action, None);
        let once = action.moving_ticks() as usize + if action.length().is_none() { usize::from(HELD.0) } else { 0 };
        let (end, mut now) = (playing.ticks.unwrap_or(once).min(LONGEST_FLIGHT), 0);
        let elements = action.elements.iter().enumerate();
        let again = elements.clone().skip(action.loop_start).cycle().take(LONGEST_FLIGHT);
        for (index, element) in elements.chain(again) {
            let until = element.ticks.map_or(end, |ticks| end.min(now + usize::from(ticks)));
            let start = now;
            while now < until {
                let Playing { velocity, acceleration, .. } = *playing;
                let ticks = if acceleration == Vector::default() { until - now } else { CURVE_TICKS.min(until - now) };
                let middle = now as f64 + (ticks - 1) as f64 / 2.0;
                let speed = Vector { x: velocity.x + acceleration.x * middle, y: velocity.y + acceleration.y * middle };
                let plain = frames::plain(element, self.art, &mut draft.notes);
                let mirrored = |offset: i16, flips: bool| if flips { offset.saturating_neg() } else { offset };
                let moves = (velocity, acceleration) != Default::default();
                draft.made.frames.push(Frame {
                    picture: plain.picture,
                    ticks: Ticks(ticks as u16),
                    flip: plain.flip != playing.flip,
                    flip_vertical: plain.flip_vertical != playing.flip_vertical,
                    offset: vscc_core::Point::new(
                        mirrored(plain.offset.x, playing.flip),
                        mirrored(plain.offset.y, playing.flip_vertical),
                    ),
                    opacity: plain.opacity,
                    blend: playing.blend.unwrap_or(plain.blend),
                    zero_x: moves,
                    zero_y: moves,
                    speed_change: self.script.velocity(speed),
                    ..Frame::default()
                });
                draft.provenance.frames.push(Shown { continues: now > start, ..Shown::of(action, index) });
                self.drafts.shown.insert((action.number, index));
                now += ticks;
            }
        }
        draft.made.has_picture().then(|| self.drafts.add(draft))
    }
}

fn percent(scale: f64) -> Percent {
    Percent(((100.0 * scale.abs()).round() as u16).clamp(1, 1600))
}
