//! Frame speeds that follow a traced path.
//!
//! States may accelerate on every tick and have a gravity of their own. A frame changes the speed once. So each frame
//! gets the author's speed if that keeps to the path, and otherwise the speed that ends the frame in the right place.

use vscc_core::step::{Body, Facing, Forces, Position};
use vscc_core::{Frame, Friction, Point, Speed, Velocity};

use super::engine::{Machine, Pair, Script, Tick};

/// How far off the path a frame may end, and how far it may stray on the way, in 1/256 pixel of a screen 320 wide.
const AT_THE_END: f64 = 256.0;
const ON_THE_WAY: f64 = 3.0 * 256.0;

/// A frame of up to this many ticks is never cut in two for the sake of its path.
pub const BRIEF: usize = 8;

pub struct Follower<'a> {
    script: &'a Script,
    body: Body,
    pub forces: Forces,
}

/// How a frame is played again, which limits what it may do to the speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replay {
    Never,
    /// It starts a loop, so it cannot count on the speed that it is given.
    LoopStart,
    InLoop,
}

impl<'a> Follower<'a> {
    /// `ticks` is not empty.
    pub fn new(ticks: &[Tick<'a>]) -> Self {
        let (start, script) = (&ticks[0].before, ticks[0].before.script);
        let forces = match start.parent {
            Some(_) => Forces::NONE,
            None => Forces { gravity: script.speed(script.gravity()), friction: friction(ticks), floor: 0 },
        };
        let mut follower = Self { script, body: Body::default(), forces };
        follower.start_at(&ticks[0]);
        if start.parent.is_some() {
            follower.body.velocity = Velocity::default();
        }
        follower
    }

    /// Takes up the path here, at the start or after a loop.
    pub fn start_at(&mut self, tick: &Tick<'a>) {
        let before = &tick.before;
        let mut velocity = self.script.velocity(Pair { x: before.velocity.x * before.facing, ..before.velocity });
        let mut position = self.place(before);
        if self.lands_before(tick) {
            (position.y, velocity.y) = (0, Speed(0));
        }
        self.body = Body { position, velocity, facing: if before.facing < 0.0 { Facing::Left } else { Facing::Right } };
    }

    /// Whether the state puts the fighter on the ground, where the arena's own landing has already put it.
    fn lands_before(&self, tick: &Tick<'a>) -> bool {
        tick.before.parent.is_none()
            && !tick.after.is_airborne()
            && (tick.before.velocity.y > 0.0 || !tick.before.is_airborne())
    }

    fn place(&self, machine: &Machine<'a>) -> Position {
        let steps = |units: f64| (units / self.script.scale * f64::from(Speed::PIXEL)).round() as i32;
        Position { x: steps(machine.position.x), y: steps(-machine.position.y).max(self.forces.floor) }
    }

    /// Sets the motion of a frame that lasts these ticks. Refuses, changing nothing, if it would stray too far.
    pub fn follow(&mut self, frame: &mut Frame, ticks: &[Tick<'a>], replay: Replay) -> bool {
        let (Some(first), Some(last)) = (ticks.first(), ticks.last()) else { return true };
        let (events, facing) = (&first.events, self.body.facing);
        let shift = self.script.point(events.shift);
        let rise = if self.lands_before(first) { 0 } else { shift.y.into() };
        let (shift, turn) = (Point::clamped(facing.orient(shift.x.into()), rise), events.turns);
        let pixel = self.script.unit() / self.script.scale;
        let (goal, forces) = (self.place(&last.after), self.forces);
        let path = |velocity: Velocity| {
            let mut body = Body { velocity, ..self.body };
            body.enter(&Frame { shift, turn, ..Frame::default() });
            ticks.iter().map(move |_| (body.travel(forces), body).1)
        };
        let end = |velocity| path(velocity).last().unwrap_or(self.body);
        let carried = self.body.velocity;
        let mut authored = self.script.velocity(first.velocity);
        if self.body.position.y <= self.forces.floor {
            authored.y = authored.y.max(Speed(0));
        }
        let choose = |of: fn(Velocity) -> Speed, along: fn(Position) -> i32, is_set: bool| {
            let both = |speed| Velocity { x: speed, y: speed };
            let miss = |speed| f64::from(along(goal)) - f64::from(along(end(both(speed)).position));
            let candidates = [(!is_set).then_some(of(carried)), Some(of(authored))];
            let close = candidates.into_iter().flatten().find(|&speed| miss(speed).abs() <= AT_THE_END * pixel);
            close.unwrap_or_else(|| {
                // The place reached grows in step with the speed, so two tries find it.
                let (tried, faster) = (of(authored), of(authored) + Speed::pixels(16));
                let gain = (miss(tried) - miss(faster)) / 16.0;
                if gain > 0.0 { tried + Speed::from_pixels(miss(tried) / gain) } else { tried }
            })
        };
        let (knows_x, knows_y) = first.after.knows_speed;
        let is_driven = first.after.velocity.y == first.velocity.y
            && first.velocity.y != 0.0
            && first.after.physics != 'A'
            && (first.before.velocity.y == first.velocity.y || events.sets_y);
        let starts_loop = replay == Replay::LoopStart;
        let sets_x = events.sets_x || (starts_loop && knows_x && authored.x != Speed(0) && !first.before.is_airborne());
        let sets_y = events.sets_y || (starts_loop && is_driven);
        let changed = events.changes_speed;
        let mut wanted = Velocity {
            x: choose(|velocity| velocity.x, |position| position.x, sets_x || (changed && ticks.len() > 1)),
            y: choose(|velocity| velocity.y, |position| position.y, sets_y),
        };
        let is_falling_loop = replay != Replay::Never && first.before.is_airborne() && first.before.parent.is_none();
        if is_falling_loop && !sets_y && !is_driven {
            wanted.y = carried.y;
        }
        if replay != Replay::Never && !knows_x {
            wanted.x = carried.x;
        }
        let strays = path(wanted).zip(ticks).any(|(body, tick)| {
            let place = self.place(&tick.after);
            f64::from(body.position.x.abs_diff(place.x).max(body.position.y.abs_diff(place.y))) > ON_THE_WAY * pixel
        });
        if strays && ticks.len() > BRIEF && !is_falling_loop {
            return false;
        }
        // A speed that is left from a jump is added to, and any other is replaced.
        let setting = |wanted: Speed, carried: Speed, is_set: bool, is_known: bool| match is_set
            || (is_known && wanted != carried)
        {
            true => (true, wanted),
            false => (false, wanted + -carried),
        };
        let is_pointless = |wanted: Speed, carried: Speed| {
            first.before.knows_speed == (true, true)
                && wanted == Speed(0)
                && carried == Speed(0)
                && !first.before.is_airborne()
        };
        let (zero_x, x) = setting(wanted.x, carried.x, sets_x, knows_x);
        let (zero_y, y) = setting(wanted.y, carried.y, sets_y && !is_pointless(wanted.y, carried.y), knows_y);
        let speed_change = Velocity { x: Speed(facing.orient(x.0)), y };
        (frame.zero_x, frame.zero_y, frame.speed_change, frame.shift, frame.turn) =
            (zero_x, zero_y, speed_change, shift, turn);
        self.body = end(wanted);
        true
    }
}

/// What the speed on the ground usually loses from one tick to the next, however the state brings that about.
fn friction(ticks: &[Tick<'_>]) -> Friction {
    let slides = ticks.windows(2).filter(|pair| {
        let is_undisturbed = !pair[1].events.sets_x && !pair[1].after.is_airborne();
        is_undisturbed && pair[0].velocity.x != 0.0 && pair[1].velocity.x != 0.0
    });
    let mut kept: Vec<f64> = slides.map(|pair| pair[1].velocity.x / pair[0].velocity.x).collect();
    kept.sort_by(f64::total_cmp);
    let start = &ticks[0].after;
    let kept = kept.get(kept.len() / 2).copied().unwrap_or_else(|| start.script.friction(start.physics));
    Friction(((1.0 - kept) * 256.0).round() as u8)
}
