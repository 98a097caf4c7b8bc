//! Standing, crouching and jumping normals. A punches, B and C kick, X is the rear hand and Y the overhead.

use super::{attack, blow, branch, pose_frame, toppling};
use crate::poses::*;
use crate::sounds::Noise::{Shout, Swish, Whoosh};
use vscc_core::Weight::{Heavy, Light, Medium};
use vscc_core::{Environment, Guard, Hit, Move, When};

/// Meter gained by a light, a medium and a heavy attack.
const SMALL: u16 = 10;
const FAIR: u16 = 25;
const LARGE: u16 = 40;

#[rustfmt::skip]
pub fn all() -> Vec<Move> {
    let (standing, crouching, air) = (Environment::STAND, Environment::CROUCH, Environment::AIR);
    let chained = |first, last, next| vec![branch(first, last, When::Contact, next)];
    vec![
        attack(crate::SHOWCASE_MOVE, "5B", standing, FAIR, [
            pose_frame(SIDE_KICK, 1, 3).stop(),
            pose_frame(SIDE_KICK, 2, 4).sound(Whoosh),
            pose_frame(SIDE_KICK, 3, 4).hits(blow(Medium, 4.5)).cancels(),
            pose_frame(SIDE_KICK, 4, 4).cancels(),
            pose_frame(SIDE_KICK, 5, 5),
            pose_frame(SIDE_KICK, 1, 3),
        ]),
        Move { branches: chained(1, 2, "Step Kick"), ..attack("Jab", "5A", standing, SMALL, [
            pose_frame(JAB, 1, 3).stop().sound(Swish),
            pose_frame(JAB, 2, 3).hits(blow(Light, 3.5)).cancels(),
            pose_frame(JAB, 3, 3).cancels(),
            pose_frame(JAB, 1, 3),
        ]) },
        // The chain's kicks step in, as each hit pushes the victim away.
        Move { branch_only: true, branches: chained(2, 3, "Wheel Kick"), ..attack("Step Kick", "5B", standing, FAIR, [
            pose_frame(SIDE_KICK, 1, 3).speed(3.0),
            pose_frame(SIDE_KICK, 2, 3).sound(Whoosh),
            pose_frame(SIDE_KICK, 3, 4).stop().hits(blow(Medium, 4.0)).cancels(),
            pose_frame(SIDE_KICK, 4, 5).cancels(),
            pose_frame(SIDE_KICK, 5, 5),
            pose_frame(SIDE_KICK, 1, 3),
        ]) },
        Move { branch_only: true, ..attack("Wheel Kick", "5C", standing, LARGE, [
            pose_frame(ROUNDHOUSE, 1, 4).speed(4.0).sound(Shout).dusty(),
            pose_frame(ROUNDHOUSE, 2, 5).sound(Whoosh),
            pose_frame(ROUNDHOUSE, 3, 4).stop().hits(toppling(3.5, 4.0)),
            pose_frame(ROUNDHOUSE, 4, 7),
            pose_frame(ROUNDHOUSE, 5, 8),
            pose_frame(ROUNDHOUSE, 6, 6),
        ]) },
        attack("Straight", "5X", standing, FAIR, [
            pose_frame(STRAIGHT, 1, 3).stop(),
            pose_frame(STRAIGHT, 2, 3).sound(Whoosh),
            pose_frame(STRAIGHT, 3, 3).hits(blow(Medium, 4.0)).cancels(),
            pose_frame(STRAIGHT, 4, 6).cancels(),
            pose_frame(STRAIGHT, 2, 4),
            pose_frame(JAB, 1, 2),
        ]),
        attack("Roundhouse", "5C", standing, LARGE, [
            pose_frame(ROUNDHOUSE, 1, 5).stop().sound(Shout),
            pose_frame(ROUNDHOUSE, 2, 5).sound(Whoosh),
            pose_frame(ROUNDHOUSE, 3, 4).hits(blow(Heavy, 5.5)),
            pose_frame(ROUNDHOUSE, 4, 6),
            pose_frame(ROUNDHOUSE, 5, 7),
            pose_frame(ROUNDHOUSE, 6, 6),
        ]),
        attack("Axe Kick", "5Y", standing, LARGE, [
            pose_frame(SIDE_KICK, 1, 4).stop(),
            pose_frame(AXE_KICK, 1, 5).speed(1.0),
            pose_frame(AXE_KICK, 2, 10).sound(Shout),
            pose_frame(AXE_KICK, 3, 3).stop().sound(Whoosh).hits(Hit { guard: Some(Guard::Overhead), ..blow(Heavy, 3.5) }),
            pose_frame(AXE_KICK, 4, 12),
            pose_frame(CROUCH, 1, 6),
        ]),
        attack("Low Jab", "2A", crouching, SMALL, [
            pose_frame(LOW_JAB, 1, 3).stop().sound(Swish),
            pose_frame(LOW_JAB, 2, 3).hits(blow(Light, 3.5)).cancels(),
            pose_frame(LOW_JAB, 1, 7).cancels(),
        ]),
        attack("Shin Kick", "2B", crouching, FAIR, [
            pose_frame(SHIN_KICK, 1, 6).stop().sound(Swish),
            pose_frame(SHIN_KICK, 2, 4).hits(blow(Medium, 3.5)).cancels(),
            pose_frame(SHIN_KICK, 3, 6).cancels(),
            pose_frame(SHIN_KICK, 1, 7),
        ]),
        attack("Sweep", "2C", crouching, LARGE, [
            pose_frame(SWEEP, 1, 5).stop(),
            pose_frame(SWEEP, 2, 4).sound(Whoosh),
            pose_frame(SWEEP, 3, 4).hits(toppling(1.5, 3.5)),
            pose_frame(SWEEP, 4, 9),
            pose_frame(SWEEP, 2, 8),
            pose_frame(CROUCH, 2, 6),
        ]),
        attack("Air Punch", "5A", air, SMALL, [
            pose_frame(AIR_PUNCH, 1, 4).sound(Swish),
            pose_frame(AIR_PUNCH, 2, 8).hits(blow(Light, 2.5)),
            pose_frame(AIR_PUNCH, 1, 6),
        ]),
        attack("Air Knee", "5B", air, FAIR, [
            pose_frame(JUMP, 2, 5).sound(Swish),
            pose_frame(AIR_KNEE, 1, 9).hits(blow(Medium, 2.5)),
            pose_frame(JUMP, 2, 8),
        ]),
        attack("Flying Kick", "5C", air, LARGE, [
            pose_frame(FLYING_KICK, 1, 7).sound(Whoosh),
            pose_frame(FLYING_KICK, 2, 4).hits(blow(Heavy, 3.0)),
            pose_frame(FLYING_KICK, 3, 6).active(),
            pose_frame(FLYING_KICK, 1, 12),
        ]),
    ]
}
