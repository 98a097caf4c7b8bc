//! Every pose, in reels. A reel's name and a pose's place in it make the picture's file name.

#[rustfmt::skip]
mod attacks;
#[rustfmt::skip]
mod roles;

pub use attacks::*;
pub use roles::*;

use crate::skeleton::Pose;

#[derive(Clone, Copy)]
pub struct Reel {
    pub name: &'static str,
    pub poses: &'static [Pose],
}

/// In the order of the picture slots.
#[rustfmt::skip]
pub const REELS: &[Reel] = &[
    STAND, WALK, CROUCH, JUMP, BLOCK, CROUCH_BLOCK, STRUCK, CROUCH_STRUCK, KNOCKDOWN, GET_UP, SALUTE, WIN, JAB,
    STRAIGHT, SIDE_KICK, ROUNDHOUSE, AXE_KICK, LOW_JAB, SHIN_KICK, SWEEP, AIR_PUNCH, AIR_KNEE, FLYING_KICK, THROW,
    EMBER_PALM, DAWN_FIST, SOLAR_FLARE,
];

impl Reel {
    /// Counted from 1, as in the file names.
    pub fn pose(&self, number: usize) -> &'static Pose {
        &self.poses[number - 1]
    }
}

impl PartialEq for Reel {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Reel {}
