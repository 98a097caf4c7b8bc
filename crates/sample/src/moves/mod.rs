//! The move list, written with a small vocabulary over the model's frames.

mod movement;
mod normals;
mod rekka;
mod roles;
mod specials;

use crate::boxes;
use crate::effects::Stock;
use crate::pictures::Subject;
use crate::poses::Sequence;
use crate::skeleton::Pose;
use crate::sounds::Noise;
use vscc_core::{
    Branch, Contact, Destination, Effect, Environment, Frame, Hit, Loop, Move, MoveId, Moves, Point, Repeat, Role,
    Spawn, Speed, Ticks, Tint, Trigger, Velocity, VictimPose, Weight, When,
};

/// In the order of their ids. They come first, as they are what a maker looks at first.
#[rustfmt::skip]
const OWN_MOVES: [&str; 30] = [
    crate::SHOWCASE_MOVE, "Jab", "Straight", "Roundhouse", "Axe Kick", "Low Jab", "Shin Kick", "Sweep", "Air Punch",
    "Air Knee", "Flying Kick", "Ember Palm", "Ember", "Dawn Fist", "Solar Flare", "Flare", "Throw", "Toss",
    "Step Kick", "Wheel Kick", "Blazing Palm", "Blaze", "Cinder Rush", "Tiger Gate", "Falling Star", "Still Water",
    "Riposte", "Run", "Back Dash", "Taunt",
];
/// Win has two moves.
const ROLE_MOVES: usize = Role::ALL.len() + 1;
/// Their moves come last, in this order.
pub const EFFECTS: [Stock; 6] =
    [Stock::LightSpark, Stock::HeavySpark, Stock::BlockSpark, Stock::ParryFlash, Stock::DashDust, Stock::SuperFlash];

/// All but the effects.
pub fn all() -> Moves {
    let mut moves = Moves::default();
    for own in [normals::all(), specials::all(), rekka::all(), movement::all()].into_iter().flatten() {
        moves.set(id(&own.name), own);
    }
    for (id, role) in (OWN_MOVES.len() as u32..).zip(roles::all()) {
        moves.set(MoveId(id), role);
    }
    moves
}

fn id(name: &str) -> MoveId {
    MoveId(OWN_MOVES.iter().take_while(|&&listed| listed != name).count() as u32)
}

fn effect_id(stock: Stock) -> MoveId {
    MoveId((OWN_MOVES.len() + ROLE_MOVES + EFFECTS.iter().take_while(|&&listed| listed != stock).count()) as u32)
}

/// A branch to the move of this name, from frame `first` to `last`.
fn branch(first: u32, last: u32, when: When, name: &str) -> Branch {
    Branch { first, last: Some(last), when, ..Branch::to(Destination::Move(id(name))) }
}

fn follow_up(name: &str, frames: Vec<Frame>) -> Move {
    Move { frames, ..Move::new(name, Trigger::Player(Vec::new())) }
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

    fn spawns(self, name: &str, x: i16, y: i16) -> Self {
        let projectile = id(name);
        self.with(|frame| frame.spawn = Some(Spawn { projectile, offset: Point::new(x, y) }))
    }

    fn holds(self, x: i16, y: i16, pose: VictimPose) -> Self {
        self.with(|frame| (frame.hold, frame.victim_pose) = (Some(Point::new(x, y)), Some(pose)))
    }

    fn shows(self, stock: Stock, x: i16, y: i16) -> Self {
        let effect = Effect { behind: stock != Stock::ParryFlash, ..Effect::new(effect_id(stock), Point::new(x, y)) };
        self.with(|frame| frame.effects.push(effect))
    }

    fn dusty(self) -> Self {
        self.shows(Stock::DashDust, -8, 0)
    }

    fn tinted(self, tint: Tint) -> Self {
        self.with(|frame| frame.tint = Some(tint))
    }

    fn trailing(self) -> Self {
        self.with(|frame| frame.after_images = true)
    }
}

/// A hit that pushes its victim back at so many pixels a tick.
fn blow(weight: Weight, push: f64) -> Hit {
    let noise = if weight == Weight::Light { Noise::LightHit } else { Noise::HeavyHit };
    let (hit_sound, block_sound) = (Some(noise.id()), Some(Noise::Block.id()));
    let spark = if weight == Weight::Heavy { Stock::HeavySpark } else { Stock::LightSpark };
    let (spark, block_spark) = (Some(effect_id(spark)), Some(effect_id(Stock::BlockSpark)));
    Hit { weight, impact: velocity(push, 0.0), hit_sound, block_sound, spark, block_spark, ..Hit::default() }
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
