//! A fighter's future if it takes one option, and the first blow with which it would then touch another's.

use vscc_core::step::{Body, Facing, Position};
use vscc_core::{Contact, Velocity};

use super::track::{Beat, Blow, Exposure, Shape, Track};
use crate::kit::PreparedHit;
use crate::stage::facing_toward;
use crate::{Area, Kit};

/// A walk is expected to go on for this many ticks.
const LONGEST_WALK: i32 = 12;

/// Tick 0 is the round's next. It is the forecast, then rest, and from some tick on perhaps an action.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub kit: &'a Kit,
    pub forecast: &'a Track,
    /// Ticks since the forecast was made.
    pub elapsed: i32,
    /// Its speed is that of a walk.
    pub rest: Beat,
    pub ground: i32,
    pub wall: i32,
    /// It counts as this much nearer to any blow, to be safe.
    pub margin: i32,
    pub action: Option<Action<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Action<'a> {
    pub track: &'a Track,
    /// Below 0 if it is thought to have begun unseen.
    pub start: i32,
    /// Landing may end it sooner than its track does.
    length: i32,
    from: Body,
}

impl Action<'_> {
    /// Where a body of the track is on the stage, `age` ticks in.
    fn place(&self, body: Body, age: i32) -> Body {
        let Body { position, velocity, facing } = self.from;
        let carried = |speed: i32, ticks: i32| speed.saturating_mul(ticks.min(age + 1));
        let x = position.x.saturating_add(facing.orient(body.position.x));
        let y = position.y.saturating_add(body.position.y);
        let position = Position {
            x: x.saturating_add(carried(velocity.x.0, self.track.carries.0)),
            y: y.saturating_add(carried(velocity.y.0, self.track.carries.1)),
        };
        Body { position, facing: if body.facing == Facing::Right { facing } else { facing.turned() }, ..body }
    }
}

/// A blow that reaches its target.
#[derive(Clone, Copy)]
pub(super) struct Touch<'a> {
    pub blow: Blow,
    pub hit: &'a PreparedHit,
    pub exposure: Exposure,
    /// It is part of the forecast, and so has been seen coming.
    pub is_seen: bool,
    pub is_grab: bool,
    pub is_parried: bool,
    pub is_absorbed: bool,
}

impl<'a> Course<'a> {
    /// With an action from tick `start`. If the fighter is free and on the ground by then, it first turns toward `x`.
    pub fn then(self, track: &'a Track, start: i32, x: i32) -> Self {
        let Shape { mut body, is_airborne, .. } = self.idle((start - 1).max(0)).shape;
        let mut action = Action { track, start, length: track.beats.len() as i32, from: body };
        if is_airborne {
            if start <= 0 {
                // The forecast begins a tick from now.
                action.from.velocity.y.0 = body.velocity.y.0.saturating_add(self.kit.gravity.0);
                action.from.position.x = body.position.x.saturating_sub(body.velocity.x.0);
                action.from.position.y = body.position.y.saturating_sub(action.from.velocity.y.0);
            }
            let lands = |(age, beat): (i32, &Beat)| action.place(beat.shape.body, age).position.y <= self.ground;
            action.length = (0..).zip(&track.beats).position(lands).map_or(action.length, |age| age as i32 + 1);
        } else {
            if start >= self.free_at() {
                body.facing = facing_toward(&body, x);
            }
            action.from = Body { velocity: Velocity::default(), ..body };
        }
        Self { action: Some(action), ..self }
    }

    /// The first tick on which it could start an action.
    pub fn free_at(&self) -> i32 {
        (self.forecast.free_at - self.elapsed).max(0)
    }

    /// The first tick on which it is free again.
    pub fn end(&self) -> i32 {
        let forecast = || self.forecast.beats.len() as i32 - self.elapsed;
        self.action.map_or_else(forecast, |action| action.start + action.length).max(0)
    }

    fn idle(&self, tick: i32) -> Beat {
        self.forecast.beats.get((tick + self.elapsed) as usize).copied().unwrap_or_else(|| {
            let (mut beat, since) = (self.rest, (self.forecast.beats.len() as i32 - self.elapsed).max(0));
            let Body { position, velocity, .. } = &mut beat.shape.body;
            let walked = velocity.x.0.saturating_mul((tick + 1 - since).min(LONGEST_WALK));
            position.x = position.x.saturating_add(walked).clamp(-self.wall, self.wall);
            beat
        })
    }

    pub fn beat(&self, tick: i32) -> Beat {
        let Some(action) = self.action.filter(|action| tick >= action.start && action.length > 0) else {
            return self.idle(tick);
        };
        let age = (tick - action.start).min(action.length - 1);
        let beat = action.track.beats[age as usize];
        let mut body = action.place(beat.shape.body, age);
        body.position =
            Position { x: body.position.x.clamp(-self.wall, self.wall), y: body.position.y.max(self.ground) };
        if tick < action.start + action.length { beat } else { self.rest }.at(body)
    }

    pub fn x(&self, tick: i32) -> i32 {
        self.beat(tick).shape.body.position.x
    }

    /// The first of its blows to reach `target` on one of these ticks. With `foreseen`, the forecast's count too.
    pub fn first_touch(&self, target: &Self, ticks: std::ops::Range<i32>, foreseen: bool) -> Option<Touch<'a>> {
        let cut_short = self.action.map_or(i32::MAX, |action| action.start);
        let forecast = self.forecast.blows.iter().filter(|_| foreseen).map(|blow| blow.shifted(-self.elapsed));
        let first = forecast
            .take_while(|blow| blow.tick < ticks.end)
            .filter(|blow| blow.tick >= ticks.start && blow.launched.unwrap_or(blow.tick) < cut_short)
            .find_map(|blow| self.touch(blow, target, true));
        let Some(action) = self.action else { return first };
        let end = first.map_or(ticks.end, |first| first.blow.tick) - action.start;
        let own = action.track.blows.iter().take_while(|blow| blow.tick < end).find_map(|blow| {
            let age = blow.launched.unwrap_or(blow.tick);
            (age < action.length && blow.tick + action.start >= ticks.start).then(|| {
                let shape = Shape { body: action.place(blow.shape.body, age), ..blow.shape };
                self.touch(Blow { shape, ..*blow }.shifted(action.start), target, false)
            })?
        });
        own.or(first)
    }

    fn touch(&self, blow: Blow, target: &Self, is_seen: bool) -> Option<Touch<'a>> {
        let Beat { shape: mut victim, exposure } = target.beat(blow.tick);
        let x = blow.shape.body.position.x;
        let spare = (x.abs_diff(victim.body.position.x) / 4).min(target.margin.unsigned_abs()) as i32;
        victim.body.position.x += if x > victim.body.position.x { spare } else { -spare };
        // Bodies push each other, so a rush cannot run past its target.
        if blow.launched.is_none() && !is_seen && !blow.shape.is_airborne && !victim.is_airborne {
            let facing = self.action.map_or(blow.shape.body.facing, |action| action.from.facing);
            let touching = self.kit.half_width.saturating_add(target.kit.half_width);
            if facing.orient(victim.body.position.x.saturating_sub(x)) < touching {
                victim.body.position.x = x.saturating_add(facing.orient(touching));
            }
        }
        if x.abs_diff(victim.body.position.x) >= blow.shape.extent.saturating_add(victim.extent).unsigned_abs() {
            return None;
        }
        let (ours, theirs) = (blow.shape.frame(self.kit), victim.frame(target.kit));
        let attack = self.kit.prepared(blow.shape.index);
        let hit = attack.hits.get(attack.hit_at(blow.shape.frame as usize))?;
        let is_grab = ours.contact == Contact::Grab && blow.launched.is_none();
        let is_open = match exposure {
            Exposure::Untouchable => false,
            Exposure::Lying => hit.hit.hits_lying,
            Exposure::Reeling | Exposure::Blocking if is_grab => false,
            _ if victim.is_airborne => hit.hit.hits_airborne && (!is_grab || blow.shape.is_airborne),
            _ => hit.hit.hits_grounded,
        };
        let dodges = match blow.launched {
            Some(_) => theirs.dodges_projectiles,
            None if is_grab => theirs.dodges_throws,
            None => theirs.dodges_strikes,
        };
        let meets = |boxes| Area::touch(&ours.boxes, &blow.shape.body, boxes, &victim.body).is_some();
        let is_defending = exposure == Exposure::Busy && !is_grab;
        let is_parried = is_defending && meets(theirs.boxes_of(Contact::Block));
        let is_absorbed = is_defending && theirs.armour > 0;
        (is_open && !dodges && (is_parried || meets(&theirs.targets))).then_some(Touch {
            blow,
            hit,
            exposure,
            is_seen,
            is_grab,
            is_parried,
            is_absorbed,
        })
    }
}

impl Blow {
    fn shifted(self, ticks: i32) -> Self {
        Self { tick: self.tick + ticks, launched: self.launched.map(|launched| launched + ticks), ..self }
    }
}
