//! The moves that the system starts.

use super::{FrameBuilder, frames, looping, pose_frame};
use crate::poses::*;
use crate::sounds::Noise::{BattleCry, Fire, Grunt, Scream, Shout, Step, Swish, Thud};
use vscc_core::Repeat::{Times, UntilLanded, WhileHeld};
use vscc_core::{Comparison, Condition, Environment, Loop, Measure, Move, Role};

/// In pixels a tick.
const WALKING: f64 = 2.4;
const BACKING: f64 = -1.8;
const JUMPING: f64 = 9.5;

fn role(role: Role, looping: Option<Loop>, steps: impl IntoIterator<Item = FrameBuilder>) -> Move {
    let environments = match role {
        Role::Crouch | Role::CrouchBlock | Role::CrouchStruck => Environment::CROUCH,
        Role::Fall | Role::AirStruck => Environment::AIR,
        _ => Environment::STAND,
    };
    Move { environments, looping, frames: frames(steps), ..Move::for_role(role) }
}

#[rustfmt::skip]
pub fn all() -> Vec<Move> {
    vec![
        role(Role::Stand, looping(0, 5, WhileHeld), [1, 2, 3, 4, 5, 6].map(|number| pose_frame(STAND, number, 7))),
        role(Role::Walk, looping(0, 5, WhileHeld), [1, 2, 3, 4, 5, 6].map(|number| pose_frame(WALK, number, 4).speed(WALKING))),
        role(Role::Back, looping(0, 5, WhileHeld), [6, 5, 4, 3, 2, 1].map(|number| pose_frame(WALK, number, 4).speed(BACKING))),
        role(Role::Crouch, looping(0, 1, WhileHeld), [pose_frame(CROUCH, 2, 20), pose_frame(CROUCH, 3, 20)]),
        role(Role::Jump, looping(3, 3, UntilLanded), [
            pose_frame(CROUCH, 1, 3),
            pose_frame(JUMP, 1, 9).leap(JUMPING).sound(Swish),
            pose_frame(JUMP, 2, 7),
            pose_frame(JUMP, 3, 8),
        ]),
        role(Role::Fall, looping(2, 3, UntilLanded), [pose_frame(JUMP, 3, 4), pose_frame(JUMP, 2, 5), pose_frame(JUMP, 4, 4), pose_frame(JUMP, 5, 4)]),
        role(Role::Land, None, [pose_frame(CROUCH, 1, 3).stop().sound(Step)]),
        role(Role::Block, looping(1, 1, WhileHeld), [pose_frame(BLOCK, 2, 4).blocks(), pose_frame(BLOCK, 1, 4).blocks()]),
        role(Role::CrouchBlock, looping(1, 1, WhileHeld), [pose_frame(CROUCH_BLOCK, 2, 4).blocks(), pose_frame(CROUCH_BLOCK, 1, 4).blocks()]),
        role(Role::Struck, None, [pose_frame(STRUCK, 1, 6).sound(Grunt), pose_frame(STRUCK, 2, 6), pose_frame(STRUCK, 3, 5)]),
        role(Role::CrouchStruck, None, [pose_frame(CROUCH_STRUCK, 1, 7).sound(Grunt), pose_frame(CROUCH_STRUCK, 2, 8)]),
        role(Role::AirStruck, None, [pose_frame(KNOCKDOWN, 1, 10).sound(Grunt), pose_frame(JUMP, 3, 6), pose_frame(JUMP, 4, 6)]),
        role(Role::Knockdown, looping(1, 1, UntilLanded), [
            pose_frame(KNOCKDOWN, 1, 7).sound(Grunt),
            pose_frame(KNOCKDOWN, 2, 6),
            pose_frame(KNOCKDOWN, 3, 4).sound(Thud).invulnerable(),
            pose_frame(KNOCKDOWN, 4, 5).invulnerable(),
            pose_frame(KNOCKDOWN, 5, 14).stop().invulnerable(),
        ]),
        role(Role::GetUp, None, [pose_frame(GET_UP, 1, 6), pose_frame(GET_UP, 2, 6), pose_frame(CROUCH, 1, 5)].map(FrameBuilder::invulnerable)),
        role(Role::Intro, None, [
            pose_frame(SALUTE, 1, 14),
            pose_frame(SALUTE, 2, 10),
            pose_frame(SALUTE, 3, 22),
            pose_frame(SALUTE, 2, 7),
            pose_frame(SALUTE, 4, 9).sound(Swish),
            pose_frame(SALUTE, 5, 20).sound(Shout),
            pose_frame(STAND, 1, 6),
        ]),
        role(Role::Win, looping(3, 5, Times(5)), [
            pose_frame(WIN, 1, 12).stop(),
            pose_frame(WIN, 2, 4).sound(Fire),
            pose_frame(WIN, 2, 14).sound(BattleCry),
            pose_frame(WIN, 3, 5),
            pose_frame(WIN, 4, 5),
            pose_frame(WIN, 5, 5),
        ]),
        Move { name: "Crane Win".into(), conditions: vec![Condition::new(Measure::Chance, Comparison::Below, 50)], ..role(Role::Win, looping(3, 5, Times(5)), [
            pose_frame(SALUTE, 2, 12).stop(),
            pose_frame(SALUTE, 4, 6).sound(Swish),
            pose_frame(CRANE, 1, 12).sound(Shout),
            pose_frame(CRANE, 2, 5),
            pose_frame(CRANE, 3, 5),
            pose_frame(CRANE, 1, 5),
        ]) },
        role(Role::Die, looping(1, 1, UntilLanded), [
            pose_frame(KNOCKDOWN, 1, 10).sound(Scream),
            pose_frame(KNOCKDOWN, 2, 8),
            pose_frame(KNOCKDOWN, 3, 6).sound(Thud),
            pose_frame(KNOCKDOWN, 4, 8),
            pose_frame(KNOCKDOWN, 5, 30).stop(),
        ].map(FrameBuilder::invulnerable)),
    ]
}
