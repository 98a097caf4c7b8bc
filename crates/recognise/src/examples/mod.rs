//! Labelled examples: the sample fighter's skeleton in any build, costume and manner, acting out the usual moves.

mod attacks;
mod build;
mod hurt;
mod others;
mod paint;
mod roles;
mod sheet;

use fastrand::Rng;
use vscc_media::Sprite;
use vscc_sample::geometry::{Point, at};
use vscc_sample::skeleton::{Foot, Pose};

use crate::{Act, LONGEST, Label};
use build::Build;
pub use sheet::Sheet;
pub(crate) use sheet::seams;

#[derive(Clone)]
pub struct Example {
    pub sprite: Sprite,
    pub label: Label,
}

/// A made-up fighter. The same seed gives the same one.
pub struct Actor {
    dice: Dice,
    build: Build,
    stance: Figure,
    /// How far it goes from its stance towards a pose: 1 is all the way. Small art is often stiff.
    vigour: f32,
    /// How far its joints stray from one frame to the next, in pixels of the sample.
    wobble: f32,
    frames: Frames,
    genre: Genre,
}

/// How many frames an artist gives each move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Frames {
    /// Only the one or two that say what it is.
    Keys,
    Usual,
    /// Twice as many, as a puppet or a model may have.
    Smooth,
}

/// The kind of game that the art was drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Genre {
    Fighting,
    /// Its figures are small and mostly armed. They flash when hit, and die slowly.
    Platform,
}

struct Dice(Rng);

impl Dice {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.0.f32()
    }

    /// Small values are likelier than large ones.
    fn about(&mut self, most: f32) -> f32 {
        (self.0.f32() - self.0.f32()) * most
    }

    fn offset(&mut self, most: f32) -> Point {
        at(self.about(most), self.about(most))
    }

    fn chance(&mut self, of: f32) -> bool {
        self.0.f32() < of
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.0.usize(..among.len())]
    }

    fn count(&mut self, least: usize, most: usize) -> usize {
        self.0.usize(least..=most)
    }
}

/// A pose with all that is drawn around it. Angles are degrees anticlockwise.
#[derive(Clone, Copy)]
struct Figure {
    pose: Pose,
    /// Where the weapon points, from straight ahead.
    aim: f32,
    /// The turn of the whole body.
    roll: f32,
    /// Its width over its usual width. The height changes the other way. Below zero it is turned round.
    squash: f32,
    /// The angle through which the acting limb or the weapon has left a smear.
    smear: f32,
    /// The radius of a flame at the acting limb.
    flame: f32,
    is_flashing: bool,
    /// The share of it that has crumbled away.
    decay: f32,
}

impl Figure {
    fn of(pose: Pose, aim: f32) -> Self {
        Self { pose, aim, roll: 0.0, squash: 1.0, smear: 0.0, flame: 0.0, is_flashing: false, decay: 0.0 }
    }

    /// Part of the way to `other`. What cannot be blended is `other`'s.
    fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let (from, to) = (self.pose, other.pose);
        let foot = |side: usize| Foot {
            ankle: from.feet[side].ankle.towards(to.feet[side].ankle, share),
            pitch: mix(from.feet[side].pitch, to.feet[side].pitch),
            turned_out: if share < 0.5 { from } else { to }.feet[side].turned_out,
        };
        let pose = Pose {
            hips: from.hips.towards(to.hips, share),
            lean: mix(from.lean, to.lean),
            curl: mix(from.curl, to.curl),
            twist: mix(from.twist, to.twist),
            tilt: mix(from.tilt, to.tilt),
            wind: from.wind.towards(to.wind, share),
            wrists: [0, 1].map(|side| from.wrists[side].towards(to.wrists[side], share)),
            feet: [0, 1].map(foot),
            ..to
        };
        let (aim, roll) = (mix(self.aim, other.aim), mix(self.roll, other.roll));
        Self { pose, aim, roll, squash: mix(self.squash, other.squash), ..other }
    }

    /// As another artist would draw it. `by` is in pixels of the sample.
    fn varied(mut self, by: f32, dice: &mut Dice) -> Self {
        let pose = &mut self.pose;
        pose.hips = pose.hips + dice.offset(by * 0.6);
        pose.lean += dice.about(by * 1.3);
        pose.curl += dice.about(by * 1.3);
        pose.twist += dice.about(by * 0.05);
        pose.wind = pose.wind + dice.offset(by * 1.5);
        pose.wrists = pose.wrists.map(|wrist| wrist + dice.offset(by * 1.5));
        for foot in &mut pose.feet {
            let is_raised = foot.ankle.y > 12.0;
            foot.ankle = foot.ankle + at(dice.about(by), if is_raised { dice.about(by * 1.3) } else { 0.0 });
        }
        Self { aim: self.aim + dice.about(by * 3.0), ..self }
    }
}

type Script = Vec<(Figure, Label)>;

fn with_inbetweens(script: &Script) -> Script {
    let between = |pair: &[(Figure, Label)]| {
        let [(from, _), (to, label)] = [pair[0], pair[1]];
        // Nothing lies between a pose and one that is turned round or over.
        let can_blend = from.squash * to.squash > 0.0 && (from.roll - to.roll).abs() < 60.0;
        can_blend.then(|| (from.towards(to, 0.5), label)).into_iter().chain([(to, label)])
    };
    script.iter().copied().take(1).chain(script.windows(2).flat_map(between)).collect()
}

impl Actor {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice(Rng::with_seed(seed));
        let genre = if dice.chance(0.42) { Genre::Platform } else { Genre::Fighting };
        let build = Build::random(genre, &mut dice);
        let stance = roles::stance(&build, &mut dice);
        let vigour = if genre == Genre::Platform { dice.between(0.45, 1.1) } else { dice.between(0.75, 1.1) };
        let frames = match genre {
            _ if dice.chance(0.06) => Frames::Smooth,
            Genre::Fighting if dice.chance(0.4) => Frames::Keys,
            _ if dice.chance(0.06) => Frames::Keys,
            _ => Frames::Usual,
        };
        let wobble = if frames == Frames::Smooth { 0.0 } else { dice.between(0.0, 1.0).powi(2) * 2.5 };
        Self { dice, build, stance, vigour, wobble, frames, genre }
    }

    /// Draws it standing this many pixels high, more or less.
    pub fn with_height(mut self, height: f32) -> Self {
        self.build.height = height;
        self
    }

    /// One animation, facing right. Each call gives another version of it.
    pub fn perform(&mut self, act: Act) -> Vec<Example> {
        let script = match act {
            Act::Stand => self.stand(),
            Act::Walk => self.walk(),
            Act::Run => self.run(),
            Act::Dash => self.dash(),
            Act::Guard => self.guard(),
            Act::Turn => self.turn(),
            Act::Crouch => self.crouch(),
            Act::Jump => self.jump(),
            Act::Tumble => self.tumble(),
            Act::Struck => self.struck(),
            Act::Knockdown => self.knockdown(),
            Act::Stoop => self.stoop(),
            Act::Gesture => self.gesture(),
            Act::Attack => self.attack(),
            Act::LowAttack => self.low_attack(),
            Act::AirAttack => self.air_attack(),
            Act::Effect => {
                let sprites = paint::effect(&self.build, &mut self.dice);
                return sprites.into_iter().map(|sprite| Example { sprite, label: Label::Effect }).collect();
            }
        };
        let script = match self.frames {
            Frames::Smooth if script.len() * 2 <= LONGEST => with_inbetweens(&script),
            Frames::Keys => self.keys_of(script, act),
            _ => script,
        };
        // Hand-drawn art does not keep its proportions or its lighting from one animation to the next.
        let freedom = match self.genre {
            _ if act == Act::Stand => 0.0,
            Genre::Fighting => 1.0,
            Genre::Platform => 0.5,
        };
        let build = self.build.redrawn(freedom, &mut self.dice);
        let wobble = if act == Act::Stand { self.wobble / 3.0 } else { self.wobble };
        let (manner, quirk) = (self.dice.0.fork(), self.dice.between(0.0, 6.0) * freedom);
        let draw = |(figure, label): (Figure, Label)| {
            let figure = figure.varied(quirk, &mut Dice(manner.clone())).varied(wobble, &mut self.dice);
            Example { sprite: paint::figure(&build, &figure, label, &mut self.dice), label }
        };
        script.into_iter().map(draw).collect()
    }

    /// Leaves out frames, but not the one that matters most.
    fn keys_of(&mut self, mut script: Script, act: Act) -> Script {
        let count = match act {
            Act::Stand | Act::Walk | Act::Run | Act::Knockdown | Act::Tumble => self.dice.count(1, 5),
            Act::Crouch | Act::Struck | Act::Guard | Act::Turn | Act::Dash => self.dice.pick(&[1, 1, 2]),
            _ => self.dice.count(1, 3),
        };
        let weight = |(figure, label): &(Figure, Label)| match label {
            Label::Strike | Label::LowStrike | Label::AirStrike | Label::Lying | Label::Jump => 1000.0,
            Label::Falling => 500.0,
            _ => (figure.pose.hips - self.stance.pose.hips).length() + (figure.pose.lean - self.stance.pose.lean).abs(),
        };
        while script.len() > count {
            let [one, other] = [0, 0].map(|_| self.dice.count(0, script.len() - 1));
            if one != other {
                script.remove(if weight(&script[one]) < weight(&script[other]) { one } else { other });
            }
        }
        script
    }

    /// `count` frames on the way from the stance to `end`, evenly from the first of `shares` to the last.
    fn easing(&self, end: Figure, [from, to]: [f32; 2], count: usize, label: Label) -> Script {
        let share = |number: usize| to - (to - from) * (count - 1 - number) as f32 / (count - 1).max(1) as f32;
        (0..count).map(|number| (self.stance.towards(end, share(number)), label)).collect()
    }

    /// The stance with the body and limbs of `pose`, varied and as vigorous as this actor is.
    fn version_of(&mut self, pose: Pose, by: f32) -> Figure {
        let aim = if self.dice.chance(0.5) { self.stance.aim } else { self.dice.between(-200.0, 160.0) };
        self.stance.towards(Figure::of(pose, aim).varied(by, &mut self.dice), self.vigour)
    }
}
