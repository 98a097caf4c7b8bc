//! The moves that hurt nobody: the run, the back dash and the taunt.

use super::{attack, looping, pose_frame};
use crate::poses::*;
use crate::sounds::Noise::{Laugh, Step, Swish};
use vscc_core::{Branch, Destination, Environment, Move, Rank, Repeat, When};

/// In pixels a tick.
const RUNNING: f64 = 5.0;
const TAUNT_METER: u16 = 100;

pub fn all() -> Vec<Move> {
    vec![run(), back_dash(), taunt()]
}

fn run() -> Move {
    let start = pose_frame(RUN, 6, 3).speed(RUNNING).sound(Swish).dusty();
    let stride =
        |number| if number % 3 == 2 { pose_frame(RUN, number, 3).sound(Step) } else { pose_frame(RUN, number, 3) };
    let stop = Branch { when: When::Released, ..Branch::to(Destination::Control) };
    let attacks = Rank::ALL.map(|rank| Branch::to(Destination::Rank(rank)));
    Move {
        looping: looping(1, 6, Repeat::WhileHeld),
        branches: [stop, Branch::to(Destination::Jump)].into_iter().chain(attacks).collect(),
        ..attack("Run", "66", Environment::STAND, 0, [start].into_iter().chain((1..=6).map(stride)))
    }
}

fn back_dash() -> Move {
    let steps = [
        pose_frame(BACK_DASH, 1, 10).speed(-5.5).sound(Swish).with(|frame| frame.dodges_throws = true),
        pose_frame(BACK_DASH, 2, 4).speed(-2.0).sound(Step).dusty(),
        pose_frame(CROUCH, 1, 5).stop(),
    ];
    attack("Back Dash", "44", Environment::STAND, 0, steps)
}

fn taunt() -> Move {
    let steps = [
        pose_frame(WIN, 1, 6).stop(),
        pose_frame(TAUNT, 1, 10).sound(Laugh),
        pose_frame(TAUNT, 2, 8),
        pose_frame(TAUNT, 1, 8),
        pose_frame(TAUNT, 2, 8),
        pose_frame(TAUNT, 1, 12),
        pose_frame(WIN, 1, 6),
    ];
    attack("Taunt", "5S", Environment::STAND, TAUNT_METER, steps)
}
