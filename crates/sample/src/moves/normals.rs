//! Standing, crouching and jumping normals. A punches, B and C kick, X is the rear hand and Y the overhead.

use super::{attack, blow, shot, toppling};
use crate::poses::*;
use crate::sounds::Noise::{Shout, Swish, Whoosh};
use vscc_core::Weight::{Heavy, Light, Medium};
use vscc_core::{Environment, Guard, Hit, Move};

/// Meter gained by a light, a medium and a heavy attack.
const SMALL: u16 = 10;
const FAIR: u16 = 25;
const LARGE: u16 = 40;

#[rustfmt::skip]
pub fn all() -> Vec<Move> {
    let (standing, crouching, air) = (Environment::STAND, Environment::CROUCH, Environment::AIR);
    vec![
        attack(crate::SHOWCASE_MOVE, "5B", standing, FAIR, [
            shot(SIDE_KICK, 1, 3).stop(),
            shot(SIDE_KICK, 2, 4).sound(Whoosh),
            shot(SIDE_KICK, 3, 4).hits(blow(Medium, 4.5)).cancels(),
            shot(SIDE_KICK, 4, 4).cancels(),
            shot(SIDE_KICK, 5, 5),
            shot(SIDE_KICK, 1, 3),
        ]),
        attack("Jab", "5A", standing, SMALL, [
            shot(JAB, 1, 3).stop().sound(Swish),
            shot(JAB, 2, 3).hits(blow(Light, 3.5)).cancels(),
            shot(JAB, 3, 3).cancels(),
            shot(JAB, 1, 3),
        ]),
        attack("Straight", "5X", standing, FAIR, [
            shot(STRAIGHT, 1, 3).stop(),
            shot(STRAIGHT, 2, 3).sound(Whoosh),
            shot(STRAIGHT, 3, 3).hits(blow(Medium, 4.0)).cancels(),
            shot(STRAIGHT, 4, 6).cancels(),
            shot(STRAIGHT, 2, 4),
            shot(JAB, 1, 2),
        ]),
        attack("Roundhouse", "5C", standing, LARGE, [
            shot(ROUNDHOUSE, 1, 5).stop().sound(Shout),
            shot(ROUNDHOUSE, 2, 5).sound(Whoosh),
            shot(ROUNDHOUSE, 3, 4).hits(blow(Heavy, 5.5)),
            shot(ROUNDHOUSE, 4, 6),
            shot(ROUNDHOUSE, 5, 7),
            shot(ROUNDHOUSE, 6, 6),
        ]),
        attack("Axe Kick", "5Y", standing, LARGE, [
            shot(SIDE_KICK, 1, 4).stop(),
            shot(AXE_KICK, 1, 5).speed(1.0),
            shot(AXE_KICK, 2, 10).sound(Shout),
            shot(AXE_KICK, 3, 3).stop().sound(Whoosh).hits(Hit { guard: Some(Guard::Overhead), ..blow(Heavy, 3.5) }),
            shot(AXE_KICK, 4, 12),
            shot(CROUCH, 1, 6),
        ]),
        attack("Low Jab", "2A", crouching, SMALL, [
            shot(LOW_JAB, 1, 3).stop().sound(Swish),
            shot(LOW_JAB, 2, 3).hits(blow(Light, 3.5)).cancels(),
            shot(LOW_JAB, 1, 7).cancels(),
        ]),
        attack("Shin Kick", "2B", crouching, FAIR, [
            shot(SHIN_KICK, 1, 6).stop().sound(Swish),
            shot(SHIN_KICK, 2, 4).hits(blow(Medium, 3.5)).cancels(),
            shot(SHIN_KICK, 3, 6).cancels(),
            shot(SHIN_KICK, 1, 7),
        ]),
        attack("Sweep", "2C", crouching, LARGE, [
            shot(SWEEP, 1, 5).stop(),
            shot(SWEEP, 2, 4).sound(Whoosh),
            shot(SWEEP, 3, 4).hits(toppling(1.5, 3.5)),
            shot(SWEEP, 4, 9),
            shot(SWEEP, 2, 8),
            shot(CROUCH, 2, 6),
        ]),
        attack("Air Punch", "5A", air, SMALL, [
            shot(AIR_PUNCH, 1, 4).sound(Swish),
            shot(AIR_PUNCH, 2, 8).hits(blow(Light, 2.5)),
            shot(AIR_PUNCH, 1, 6),
        ]),
        attack("Air Knee", "5B", air, FAIR, [
            shot(JUMP, 2, 5).sound(Swish),
            shot(AIR_KNEE, 1, 9).hits(blow(Medium, 2.5)),
            shot(JUMP, 2, 8),
        ]),
        attack("Flying Kick", "5C", air, LARGE, [
            shot(FLYING_KICK, 1, 7).sound(Whoosh),
            shot(FLYING_KICK, 2, 4).hits(blow(Heavy, 3.0)),
            shot(FLYING_KICK, 3, 6).active(),
            shot(FLYING_KICK, 1, 12),
        ]),
    ]
}
