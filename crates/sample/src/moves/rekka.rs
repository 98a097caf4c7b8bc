//! A rush that goes on into one of two enders.

use super::specials::SPECIAL_METER;
use super::{FrameBuilder, attack, blow, branch, pose_frame, toppling};
use crate::poses::*;
use crate::sounds::Noise::{BattleCry, Fire, Shout, Whoosh};
use vscc_core::Weight::Medium;
use vscc_core::{Environment, Guard, Hit, Move, Percent, Rank, Reaction, Ticks, When};

const ENDER_METER: u16 = 20;

pub fn all() -> Vec<Move> {
    vec![cinder_rush(), tiger_gate(), falling_star()]
}

fn cinder_rush() -> Move {
    let hit = Hit { hit_stun: Some(Ticks(20)), counter_bonus: Percent(25), ..blow(Medium, 2.5) };
    let steps = [
        pose_frame(CINDER_RUSH, 1, 5).stop().sound(Shout).with(|frame| frame.other_sounds = vec![BattleCry.id()]),
        pose_frame(RUN, 1, 6).speed(7.0).sound(Whoosh).dusty(),
        pose_frame(CINDER_RUSH, 2, 4).speed(2.0).hits(hit),
        pose_frame(CINDER_RUSH, 3, 12).stop(),
        pose_frame(JAB, 3, 4),
        pose_frame(JAB, 1, 3),
    ];
    let branches = ["Tiger Gate", "Falling Star"].map(|name| branch(2, 3, When::Always, name)).into();
    Move { rank: Rank::Special, branches, ..attack("Cinder Rush", "214A", Environment::STAND, SPECIAL_METER, steps) }
}

fn ender(name: &str, input: &str, steps: impl IntoIterator<Item = FrameBuilder>) -> Move {
    Move { rank: Rank::Special, branch_only: true, ..attack(name, input, Environment::STAND, ENDER_METER, steps) }
}

fn tiger_gate() -> Move {
    let hit = Hit { reaction: Reaction::WallBounce, shake: Ticks(12), ..toppling(10.0, 5.5) };
    let steps = [
        pose_frame(CINDER_RUSH, 4, 6).speed(1.0).sound(BattleCry),
        pose_frame(STRAIGHT, 2, 3).speed(7.0).sound(Fire).dusty(),
        pose_frame(CINDER_RUSH, 5, 4).stop().hits(hit),
        pose_frame(CINDER_RUSH, 6, 14),
        pose_frame(EMBER_PALM, 5, 6),
        pose_frame(STRAIGHT, 2, 4),
    ];
    ender("Tiger Gate", "5A", steps)
}

fn falling_star() -> Move {
    let hit = Hit { reaction: Reaction::GroundBounce, guard: Some(Guard::Overhead), ..toppling(1.5, 0.0) };
    let steps = [
        pose_frame(AXE_KICK, 1, 5).speed(2.5).sound(Whoosh),
        pose_frame(CINDER_RUSH, 7, 9).speed(1.0).sound(BattleCry),
        pose_frame(CINDER_RUSH, 8, 3).stop().sound(Fire).hits(hit),
        pose_frame(AXE_KICK, 4, 15),
        pose_frame(CROUCH, 1, 7),
    ];
    ender("Falling Star", "5B", steps)
}
