//! The moves that the system starts.

use super::{Shot, frames, looping, shot};
use crate::poses::*;
use crate::sounds::Noise::{BattleCry, Fire, Grunt, Scream, Shout, Step, Swish, Thud};
use vscc_core::Repeat::{Times, UntilLanded, WhileHeld};
use vscc_core::{Environment, Loop, Move, Role};

/// In pixels a tick.
const WALKING: f64 = 2.4;
const BACKING: f64 = -1.8;
const JUMPING: f64 = 9.5;

fn role(role: Role, looping: Option<Loop>, shots: impl IntoIterator<Item = Shot>) -> Move {
    let environments = match role {
        Role::Crouch | Role::CrouchBlock | Role::CrouchStruck => Environment::CROUCH,
        Role::Fall | Role::AirStruck => Environment::AIR,
        _ => Environment::STAND,
    };
    Move { environments, looping, frames: frames(shots), ..Move::for_role(role) }
}

#[rustfmt::skip]
pub fn all() -> Vec<Move> {
    vec![
        role(Role::Stand, looping(0, 5, WhileHeld), [1, 2, 3, 4, 5, 6].map(|number| shot(STAND, number, 7))),
        role(Role::Walk, looping(0, 5, WhileHeld), [1, 2, 3, 4, 5, 6].map(|number| shot(WALK, number, 4).speed(WALKING))),
        role(Role::Back, looping(0, 5, WhileHeld), [6, 5, 4, 3, 2, 1].map(|number| shot(WALK, number, 4).speed(BACKING))),
        role(Role::Crouch, looping(0, 1, WhileHeld), [shot(CROUCH, 2, 20), shot(CROUCH, 3, 20)]),
        role(Role::Jump, looping(3, 3, UntilLanded), [
            shot(CROUCH, 1, 3),
            shot(JUMP, 1, 9).leap(JUMPING).sound(Swish),
            shot(JUMP, 2, 7),
            shot(JUMP, 3, 8),
        ]),
        role(Role::Fall, looping(2, 3, UntilLanded), [shot(JUMP, 3, 4), shot(JUMP, 2, 5), shot(JUMP, 4, 4), shot(JUMP, 5, 4)]),
        role(Role::Land, None, [shot(CROUCH, 1, 3).stop().sound(Step)]),
        role(Role::Block, looping(1, 1, WhileHeld), [shot(BLOCK, 2, 4).blocks(), shot(BLOCK, 1, 4).blocks()]),
        role(Role::CrouchBlock, looping(1, 1, WhileHeld), [shot(CROUCH_BLOCK, 2, 4).blocks(), shot(CROUCH_BLOCK, 1, 4).blocks()]),
        role(Role::Struck, None, [shot(STRUCK, 1, 6).sound(Grunt), shot(STRUCK, 2, 6), shot(STRUCK, 3, 5)]),
        role(Role::CrouchStruck, None, [shot(CROUCH_STRUCK, 1, 7).sound(Grunt), shot(CROUCH_STRUCK, 2, 8)]),
        role(Role::AirStruck, None, [shot(KNOCKDOWN, 1, 10).sound(Grunt), shot(JUMP, 3, 6), shot(JUMP, 4, 6)]),
        role(Role::Knockdown, looping(1, 1, UntilLanded), [
            shot(KNOCKDOWN, 1, 7).sound(Grunt),
            shot(KNOCKDOWN, 2, 6),
            shot(KNOCKDOWN, 3, 4).sound(Thud).invulnerable(),
            shot(KNOCKDOWN, 4, 5).invulnerable(),
            shot(KNOCKDOWN, 5, 14).stop().invulnerable(),
        ]),
        role(Role::GetUp, None, [shot(GET_UP, 1, 6), shot(GET_UP, 2, 6), shot(CROUCH, 1, 5)].map(Shot::invulnerable)),
        role(Role::Intro, None, [
            shot(SALUTE, 1, 14),
            shot(SALUTE, 2, 10),
            shot(SALUTE, 3, 22),
            shot(SALUTE, 2, 7),
            shot(SALUTE, 4, 9).sound(Swish),
            shot(SALUTE, 5, 20).sound(Shout),
            shot(STAND, 1, 6),
        ]),
        role(Role::Win, looping(3, 5, Times(5)), [
            shot(WIN, 1, 12).stop(),
            shot(WIN, 2, 4).sound(Fire),
            shot(WIN, 2, 14).sound(BattleCry),
            shot(WIN, 3, 5),
            shot(WIN, 4, 5),
            shot(WIN, 5, 5),
        ]),
        role(Role::Die, looping(1, 1, UntilLanded), [
            shot(KNOCKDOWN, 1, 10).sound(Scream),
            shot(KNOCKDOWN, 2, 8),
            shot(KNOCKDOWN, 3, 6).sound(Thud),
            shot(KNOCKDOWN, 4, 8),
            shot(KNOCKDOWN, 5, 30).stop(),
        ].map(Shot::invulnerable)),
    ]
}
