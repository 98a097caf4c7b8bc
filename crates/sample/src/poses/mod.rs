//! Every pose, grouped in sequences. A picture's file is named after its sequence and its number there.

#[rustfmt::skip]
mod attacks;
#[rustfmt::skip]
mod roles;

pub use attacks::*;
pub use roles::*;

use crate::skeleton::Pose;

#[derive(Clone, Copy)]
pub struct Sequence {
    pub name: &'static str,
    pub poses: &'static [Pose],
}

/// In the order of the picture slots.
#[rustfmt::skip]
pub const SEQUENCES: &[Sequence] = &[
    STAND, WALK, CROUCH, JUMP, BLOCK, CROUCH_BLOCK, STRUCK, CROUCH_STRUCK, KNOCKDOWN, GET_UP, SALUTE, WIN, JAB,
    STRAIGHT, SIDE_KICK, ROUNDHOUSE, AXE_KICK, LOW_JAB, SHIN_KICK, SWEEP, AIR_PUNCH, AIR_KNEE, FLYING_KICK, THROW,
    EMBER_PALM, DAWN_FIST, SOLAR_FLARE, CINDER_RUSH, PARRY, RUN, BACK_DASH, TAUNT, CRANE,
];

impl Sequence {
    /// Counted from 1, as in the file names.
    pub fn pose(&self, number: usize) -> &'static Pose {
        &self.poses[number - 1]
    }
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Sequence {}
