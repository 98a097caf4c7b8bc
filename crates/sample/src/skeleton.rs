//! Poses, and the joints that follow from them. x is forward and y is up from between the feet.

use crate::geometry::{Axes, Point, at};

pub const UPPER_ARM: f32 = 16.0;
pub const FOREARM: f32 = 14.0;
pub const THIGH: f32 = 24.0;
pub const SHIN: f32 = 23.0;
/// Heights on the spine, from the hips.
const WAIST: f32 = 10.0;
const SHOULDERS: f32 = 25.0;
const NAPE: f32 = 33.5;
/// The height of a knee that rests on the ground.
const KNEELING: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Calm,
    Shout,
    Pain,
    Serene,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Fist,
    /// Open, in line with the forearm.
    Blade,
    /// Open and bent back, to push.
    Palm,
}

/// In his stance the far side leads and the near side is the rear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limb {
    NearArm,
    FarArm,
    NearLeg,
    FarLeg,
}

#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub ankle: Point,
    /// Degrees that the toes are raised from level.
    pub pitch: f32,
    /// Turned out, the knee and the toes point at the viewer and backwards.
    pub turned_out: bool,
}

/// The height of the ankle when the sole is on the ground.
const ANKLE: i16 = 5;

pub const fn foot(x: i16, y: i16, pitch: i16) -> Foot {
    Foot { ankle: whole((x, y)), pitch: pitch as f32, turned_out: false }
}

pub const fn flat(x: i16) -> Foot {
    foot(x, ANKLE, 0)
}

/// Planted and turned out.
pub const fn out(x: i16) -> Foot {
    Foot { turned_out: true, ..flat(x) }
}

/// On the ball of the foot.
pub const fn toe(x: i16) -> Foot {
    foot(x, ANKLE + 6, -42)
}

const fn whole((x, y): (i16, i16)) -> Point {
    at(x as f32, y as f32)
}

/// What a limb leaves in the air.
#[derive(Clone, Copy, Debug)]
pub enum Trail {
    None,
    /// The crescent of a swing through so many degrees, anticlockwise if positive.
    Swing(f32),
    /// The ring of a swing along the ground.
    Sweep,
    /// The speed lines of a thrust.
    Thrust,
    /// Fire of this radius that streams back from a moving hand.
    Fire(f32),
    /// Fire of this radius that rises from a still one.
    Torch(f32),
}

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub hips: Point,
    /// Degrees forward, of the pelvis and of the chest upon it.
    pub lean: f32,
    pub curl: f32,
    /// 0 shows the chest; 1 has brought the near shoulder round to the front.
    pub twist: f32,
    /// Near and far, each from its shoulder.
    pub wrists: [Point; 2],
    pub hands: [Hand; 2],
    pub feet: [Foot; 2],
    pub face: Face,
    /// Degrees that the head is thrown back.
    pub tilt: f32,
    /// The wind's pull on hair and sash, in tenths of gravity.
    pub wind: Point,
    /// The limb that does the work.
    pub acting: Option<Limb>,
    pub trail: Trail,
}

/// A pose with the guard up, from the place of the hips and the degrees of lean and curl.
pub const fn body(x: i16, y: i16, lean: i16, curl: i16) -> Pose {
    Pose {
        hips: whole((x, y)),
        lean: lean as f32,
        curl: curl as f32,
        twist: 0.0,
        wrists: [at(14.0, -9.0), at(17.0, 0.0)],
        hands: [Hand::Fist; 2],
        feet: [out(-19), flat(16)],
        face: Face::Calm,
        tilt: 0.0,
        wind: at(-3.0, 0.0),
        acting: None,
        trail: Trail::None,
    }
}

impl Pose {
    pub const fn twist(self, percent: i16) -> Self {
        Self { twist: percent as f32 / 100.0, ..self }
    }

    pub const fn arms(self, near: (i16, i16), far: (i16, i16)) -> Self {
        Self { wrists: [whole(near), whole(far)], ..self }
    }

    pub const fn hands(self, near: Hand, far: Hand) -> Self {
        Self { hands: [near, far], ..self }
    }

    pub const fn legs(self, near: Foot, far: Foot) -> Self {
        Self { feet: [near, far], ..self }
    }

    pub const fn face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    pub const fn tilt(self, degrees: i16) -> Self {
        Self { tilt: degrees as f32, ..self }
    }

    pub const fn wind(self, x: i16, y: i16) -> Self {
        Self { wind: whole((x, y)), ..self }
    }

    pub const fn acts(self, limb: Limb, trail: Trail) -> Self {
        Self { acting: Some(limb), trail, ..self }
    }
}

/// An arm or a leg, solved.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub root: Point,
    pub joint: Point,
    /// The two long bones. Their y points to the biceps or the kneecap.
    pub upper: Axes,
    pub lower: Axes,
    /// The hand or the foot.
    pub end: Axes,
}

impl Chain {
    /// The middle of the fist, or the ball of the foot.
    pub fn tip(&self) -> Point {
        self.end.point(5.0, 0.0)
    }

    /// Two-bone inverse kinematics. `bend` scales the joint's offset from the line to `end`; positive is anticlockwise.
    fn reach(root: Point, end: Point, (upper, lower): (f32, f32), bend: f32) -> Self {
        let span = (end - root).length().max(1.0);
        let along = if span < upper + lower {
            ((span * span + upper * upper - lower * lower) / (2.0 * span)).min(upper)
        } else {
            span * upper / (upper + lower)
        };
        let way = (end - root).unit();
        let mut joint = root + way * along + way.across() * ((upper * upper - along * along).max(0.0).sqrt() * bend);
        joint.y = joint.y.max(KNEELING);
        let (upper, lower) = (Axes::bone(root, joint, upper), Axes::bone(joint, end, lower));
        Self { root, joint, upper, lower, end: Axes::turned(end, (end - joint).degrees()) }
    }

    fn leg(hip: Point, foot: Foot) -> Self {
        const FORESHORTENED_KNEE: f32 = -0.5;
        const FORESHORTENED_FOOT: f32 = -0.72;
        let leg = Self::reach(hip, foot.ankle, (THIGH, SHIN), if foot.turned_out { FORESHORTENED_KNEE } else { 1.0 });
        let end = Axes::turned(foot.ankle, foot.pitch);
        if foot.turned_out {
            let (upper, lower) = (leg.upper.scaled(1.0, -1.0), leg.lower.scaled(1.0, -1.0));
            Self { upper, lower, end: end.scaled(FORESHORTENED_FOOT, 1.0), ..leg }
        } else {
            Self { end, ..leg }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Skeleton {
    /// Both have x forward and y up the spine, and measure from the hips.
    pub pelvis: Axes,
    pub chest: Axes,
    pub head: Axes,
    /// In the order of [`Limb`].
    limbs: [Chain; 4],
}

impl Skeleton {
    pub fn of(pose: &Pose) -> Self {
        let pelvis = Axes::turned(pose.hips, -pose.lean);
        let mut chest = Axes::turned(pelvis.point(0.0, WAIST), -pose.lean - pose.curl);
        chest.origin = chest.point(0.0, -WAIST);
        let arm = |shoulder_x: f32, wrist: Point| {
            let shoulder = chest.point(shoulder_x, SHOULDERS);
            Chain::reach(shoulder, shoulder + wrist, (UPPER_ARM, FOREARM), -1.0)
        };
        let hip_x = 3.5 - 4.0 * pose.twist;
        let limbs = [
            arm(-9.5 + 15.0 * pose.twist, pose.wrists[0]),
            arm(9.0 - 15.0 * pose.twist, pose.wrists[1]),
            Chain::leg(pelvis.point(-hip_x, 0.0), pose.feet[0]),
            Chain::leg(pelvis.point(hip_x, 0.0), pose.feet[1]),
        ];
        Self { pelvis, chest, head: Axes::turned(chest.point(1.0, NAPE), pose.tilt), limbs }
    }

    pub fn limb(&self, limb: Limb) -> &Chain {
        &self.limbs[limb as usize]
    }

    /// A point of the trunk, which bends at the waist.
    pub fn trunk(&self, x: f32, y: f32) -> Point {
        let share = ((y - WAIST) / WAIST + 0.5).clamp(0.0, 1.0);
        self.pelvis.point(x, y).towards(self.chest.point(x, y), share)
    }
}
