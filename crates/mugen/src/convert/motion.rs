//! Frame speeds that follow a traced path.
//!
//! States may accelerate on every tick and have a gravity of their own. A frame changes the speed once. So each frame
//! gets the author's speed if that keeps to the path, and otherwise the speed that ends the frame in the right place.

use vscc_core::step::{Body, Facing, Forces, Position};
use vscc_core::{Frame, Friction, Move, Point, Repeat, Speed, Velocity};

use super::engine::{Machine, Script, Tick, Vector};

/// How far off the path a frame may end, and how far it may stray on the way, in 1/256 pixel of a screen 320 wide.
const AT_THE_END: f64 = 256.0;
const ON_THE_WAY: f64 = 3.0 * 256.0;

/// A frame of up to this many ticks is never cut in two for the sake of its path.
pub const BRIEF: usize = 8;

pub struct PathFollower<'a> {
    script: &'a Script,
    body: Body,
    pub forces: Forces,
}

/// How a frame is played again, which limits what it may do to the speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replay {
    Never,
    /// It starts a loop, so the speed that it inherits differs from pass to pass.
    LoopStart,
    InLoop,
}

impl<'a> PathFollower<'a> {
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

    /// Moves the body to where the trace is at `tick`: at the start, or after a loop.
    pub fn start_at(&mut self, tick: &Tick<'a>) {
        let before = &tick.before;
        let mut velocity = self.script.velocity(Vector { x: before.velocity.x * before.facing, ..before.velocity });
        let mut position = self.place(before);
        if self.lands_before(tick) {
            (position.y, velocity.y) = (0, Speed(0));
        }
        self.body = Body { position, velocity, facing: if before.facing < 0.0 { Facing::Left } else { Facing::Right } };
    }

    /// Whether the state snaps the fighter to the ground on this tick. The arena's own landing already does that.
    fn lands_before(&self, tick: &Tick<'a>) -> bool {
        tick.before.parent.is_none()
            && !tick.after.is_airborne()
            && (tick.before.velocity.y > 0.0 || !tick.before.is_airborne())
    }

    fn place(&self, machine: &Machine<'a>) -> Position {
        let steps = |units: f64| (units / self.script.scale * f64::from(Speed::PIXEL)).round() as i32;
        Position { x: steps(machine.position.x), y: steps(-machine.position.y).max(self.forces.floor) }
    }

    /// Sets the motion of a frame that lasts these ticks. Returns false if it would stray too far from the path.
    pub fn follow(&mut self, frame: &mut Frame, ticks: &[Tick<'a>], replay: Replay) -> bool {
        let (Some(first), Some(last)) = (ticks.first(), ticks.last()) else { return true };
        let (events, facing, carried) = (&first.events, self.body.facing, self.body.velocity);
        let shift = self.script.point(events.shift);
        let rise = if self.lands_before(first) { 0 } else { shift.y.into() };
        (frame.shift, frame.turn) = (Point::clamped(facing.orient(shift.x.into()), rise), events.turns);
        let mut entered = self.body;
        entered.enter(frame);
        let forces = self.forces;
        let path = |velocity| {
            let mut body = Body { velocity, ..entered };
            ticks.iter().map(move |_| (body.travel(forces), body).1)
        };
        let end = |velocity| path(velocity).fold(entered, |_, body| body);

        let mut authored = self.script.velocity(first.velocity);
        let is_grounded = self.body.position.y <= forces.floor;
        if is_grounded {
            authored.y = authored.y.max(Speed(0));
        }
        let (knows_x, knows_y) = first.after.knows_speed;
        let (starts_loop, is_looped) = (replay == Replay::LoopStart, replay != Replay::Never);
        let sets_x = events.sets_x || (starts_loop && knows_x && is_grounded && authored.x != Speed(0));
        let sets_y = (events.sets_y || (starts_loop && is_driven(first))) && !(is_grounded && authored.y == Speed(0));
        // A correction to a fall would be made again on every pass of its loop.
        let falls = is_looped && !is_grounded && first.before.parent.is_none();
        let goal = self.place(&last.after);
        let y = match falls && !sets_y && !is_driven(first) {
            true => carried.y,
            false => self.reach(goal.y, (!sets_y && !events.changes_speed).then_some(carried.y), authored.y, |y| {
                end(Velocity { y, ..authored }).position.y
            }),
        };
        let may_carry = !sets_x && !events.changes_speed;
        let x = match is_looped && !knows_x {
            true => carried.x,
            false => {
                self.reach(goal.x, may_carry.then_some(carried.x), authored.x, |x| end(Velocity { x, y }).position.x)
            }
        };
        let strays = path(Velocity { x, y }).zip(ticks).any(|(Body { position, .. }, tick)| {
            let place = self.place(&tick.after);
            f64::from(position.x.abs_diff(place.x).max(position.y.abs_diff(place.y))) > ON_THE_WAY * self.pixel()
        });
        if strays && ticks.len() > BRIEF && !falls {
            return false;
        }
        // A speed that is left from a jump is added to, and any other is replaced.
        frame.zero_x = sets_x || (knows_x && x != carried.x);
        frame.zero_y = sets_y || (knows_y && y != carried.y);
        let change = |wanted: Speed, carried: Speed, zeroed| if zeroed { wanted } else { wanted + -carried };
        let forward = Speed(facing.orient(change(x, carried.x, frame.zero_x).0));
        frame.speed_change = Velocity { x: forward, y: change(y, carried.y, frame.zero_y) };
        self.body = end(Velocity { x, y });
        true
    }

    /// Pixels of the art to one of a screen 320 wide.
    fn pixel(&self) -> f64 {
        self.script.unit() / self.script.scale
    }

    /// The inherited speed or else the author's, if it `ends` near `goal`. Otherwise the speed that ends exactly there.
    fn reach(&self, goal: i32, carried: Option<Speed>, authored: Speed, ends: impl Fn(Speed) -> i32) -> Speed {
        const STRIDE: i32 = 16;
        let miss = |speed| f64::from(goal) - f64::from(ends(speed));
        let close = carried.into_iter().chain([authored]).find(|&speed| miss(speed).abs() <= AT_THE_END * self.pixel());
        close.unwrap_or_else(|| {
            // Off the floor, the end position is linear in the speed, so two samples solve for it.
            let [fast, faster] = [1, 2].map(|strides| authored + Speed::pixels(strides * STRIDE));
            let gain = (miss(fast) - miss(faster)) / f64::from(STRIDE);
            if gain > 0.0 { fast + Speed::from_pixels(miss(fast) / gain) } else { authored }
        })
    }
}

/// Whether `made` loops until it lands, but hovers or climbs. In a real match something else would end that loop.
pub fn never_lands(made: &Move, forces: Forces) -> bool {
    const SETTLING_PASSES: usize = 4;
    let Some(waiting) = made.looping.filter(|own| own.repeat == Repeat::UntilLanded) else { return false };
    let (mut body, forces) = (Body::default(), Forces { floor: i32::MIN, ..forces });
    for _ in 0..SETTLING_PASSES {
        body.position = Position::default();
        for frame in &made.frames[waiting.first..=waiting.last] {
            body.enter(frame);
            (0..frame.ticks.0).for_each(|_| _ = body.travel(forces));
        }
    }
    forces.gravity > Speed(0) && body.position.y >= 0
}

/// Whether the state keeps up a steady rise or dive, against gravity.
fn is_driven(tick: &Tick<'_>) -> bool {
    let speed = tick.velocity.y;
    speed != 0.0 && tick.after.velocity.y == speed && (tick.before.velocity.y == speed || tick.events.sets_y)
}

/// The friction that matches the median loss of ground speed a tick, whatever code in the state causes it.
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
