//! The move list, written with a small vocabulary over the model's frames.

mod normals;
mod roles;
mod specials;

use crate::boxes;
use crate::pictures::Subject;
use crate::poses::Sequence;
use crate::skeleton::Pose;
use crate::sounds::Noise;
use vscc_core::{
    Contact, Environment, Frame, Hit, Loop, Move, MoveId, Moves, Point, Repeat, Spawn, Speed, Ticks, Trigger, Velocity,
    Weight,
};

/// Attacks come first, as they are what a maker looks at first.
pub fn all() -> Moves {
    let mut moves = Moves::default();
    let mut listed = normals::all();
    listed.extend(specials::all(MoveId(listed.len() as u32)));
    listed.extend(roles::all());
    for (id, listed) in (0..).zip(listed) {
        moves.set(MoveId(id), listed);
    }
    moves
}

/// A frame being built, with the pose from which its boxes are fitted.
struct FrameBuilder {
    frame: Frame,
    pose: &'static Pose,
}

/// A frame that shows pose `number`, counted from 1, for so many ticks.
fn pose_frame(sequence: Sequence, number: usize, ticks: u16) -> FrameBuilder {
    let (picture, pose) = (Some(Subject::Pose(sequence, number).id()), sequence.pose(number));
    FrameBuilder {
        frame: Frame { picture, ticks: Ticks(ticks), targets: boxes::targets(pose), ..Frame::default() },
        pose,
    }
}

/// From pixels a tick.
fn velocity(x: f64, y: f64) -> Velocity {
    Velocity { x: Speed::from_pixels(x), y: Speed::from_pixels(y) }
}

impl FrameBuilder {
    fn with(mut self, edit: impl FnOnce(&mut Frame)) -> Self {
        edit(&mut self.frame);
        self
    }

    fn sound(self, noise: Noise) -> Self {
        self.with(|frame| frame.sound = Some(noise.id()))
    }

    /// Sets the forward speed, in pixels a tick.
    fn speed(self, x: f64) -> Self {
        self.with(|frame| (frame.zero_x, frame.speed_change.x) = (true, Speed::from_pixels(x)))
    }

    fn stop(self) -> Self {
        self.speed(0.0)
    }

    /// Sets the upward speed, in pixels a tick.
    fn leap(self, y: f64) -> Self {
        self.with(|frame| (frame.zero_y, frame.speed_change.y) = (true, Speed::from_pixels(y)))
    }

    /// Adds an attack box that continues the previous frame's hit.
    fn active(mut self) -> Self {
        self.frame.boxes.extend(boxes::strike(self.pose));
        self
    }

    fn hits(self, hit: Hit) -> Self {
        self.active().with(|frame| frame.hit = Some(hit))
    }

    fn blocks(self) -> Self {
        let shield = boxes::guard(self.pose);
        self.with(|frame| (frame.contact, frame.boxes) = (Contact::Block, vec![shield]))
    }

    fn cancels(self) -> Self {
        self.with(|frame| frame.cancel = true)
    }

    fn invulnerable(self) -> Self {
        self.with(|frame| frame.targets.clear())
    }

    fn spawns(self, projectile: MoveId, x: i16, y: i16) -> Self {
        self.with(|frame| frame.spawn = Some(Spawn { projectile, offset: Point::new(x, y) }))
    }

    fn holds(self, x: i16, y: i16) -> Self {
        self.with(|frame| frame.hold = Some(Point::new(x, y)))
    }
}

/// A hit that pushes its victim back at so many pixels a tick.
fn blow(weight: Weight, push: f64) -> Hit {
    let noise = if weight == Weight::Light { Noise::LightHit } else { Noise::HeavyHit };
    let (hit_sound, block_sound) = (Some(noise.id()), Some(Noise::Block.id()));
    Hit { weight, impact: velocity(push, 0.0), hit_sound, block_sound, ..Hit::default() }
}

/// A hit that takes its victim off their feet.
fn toppling(x: f64, y: f64) -> Hit {
    Hit { impact: velocity(x, y), knocks_down: true, ..blow(Weight::Heavy, x) }
}

fn frames(steps: impl IntoIterator<Item = FrameBuilder>) -> Vec<Frame> {
    steps.into_iter().map(|pose_frame| pose_frame.frame).collect()
}

/// `input` is in numpad notation.
fn attack(
    name: &str,
    input: &str,
    environments: Environment,
    meter_gain: u16,
    steps: impl IntoIterator<Item = FrameBuilder>,
) -> Move {
    let trigger = Trigger::Player(input.parse().into_iter().collect());
    Move { environments, meter_gain, frames: frames(steps), ..Move::new(name, trigger) }
}

/// Frames are counted from 0 here, as the model counts them.
fn looping(first: usize, last: usize, repeat: Repeat) -> Option<Loop> {
    Some(Loop { first, last, repeat })
}
