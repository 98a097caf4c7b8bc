//! The fireball, the uppercut, the super and the throw, with the moves that they lead to.

use super::{attack, blow, frames, looping, pose_frame, toppling, velocity};
use crate::pictures::{EMBER, FLARE, FLICKERS, Fireball, Subject};
use crate::poses::*;
use crate::sounds::Noise::{BattleCry, Charge, Fire, Shout, Step, Swish, Whoosh};
use vscc_core::Weight::{Heavy, Medium};
use vscc_core::{Contact, Damage, Environment, Frame, Hit, Move, MoveId, Rank, Rect, Repeat, Ticks, Trigger};

const SPECIAL_METER: u16 = 60;
const SUPER_COST: u16 = 1000;
/// Damage taken from the safe fireball and given to the risky uppercut, so that his Karma still sums to zero.
const KARMA_TRADED: i32 = 10;

/// The moves are given ids in this order, from `first`.
pub fn all(first: MoveId) -> Vec<Move> {
    let after = |places: u32| MoveId(first.0 + places);
    vec![
        ember_palm(after(1)),
        fireball("Ember", EMBER, 4.5, Ticks(70), blow(Heavy, 3.5)),
        dawn_fist(),
        solar_flare(after(4)),
        fireball("Flare", FLARE, 6.0, Ticks(50), Hit { share: 3, ..toppling(4.5, 6.0) }),
        throw(after(6)),
        toss(),
    ]
}

fn follow_up(name: &str, frames: Vec<Frame>) -> Move {
    Move { frames, ..Move::new(name, Trigger::Player(Vec::new())) }
}

fn fireball(name: &str, ball: Fireball, speed: f64, lifetime: Ticks, hit: Hit) -> Move {
    let flicker = |number: usize| Frame {
        picture: Some(Subject::Fire(ball, number).id()),
        ticks: Ticks(3),
        // The box covers the tail too, or the fireball would start beyond an opponent who stands very close.
        boxes: vec![Rect::new(-2 * ball.radius, -ball.radius, ball.radius, ball.radius)],
        ..Frame::default()
    };
    let mut frames: Vec<Frame> = (1..=FLICKERS).map(flicker).collect();
    frames[0] = Frame { zero_x: true, speed_change: velocity(speed, 0.0), hit: Some(hit), ..flicker(1) };
    Move { lifetime, rank: Rank::Special, ..follow_up(name, frames) }
}

fn ember_palm(ember: MoveId) -> Move {
    let steps = [
        pose_frame(EMBER_PALM, 1, 4).stop(),
        pose_frame(EMBER_PALM, 2, 6).sound(Shout),
        pose_frame(EMBER_PALM, 3, 4).sound(Fire).spawns(ember, 50, 58).cancels(),
        pose_frame(EMBER_PALM, 4, 20).cancels(),
        pose_frame(EMBER_PALM, 5, 7),
        pose_frame(STRAIGHT, 2, 4),
    ];
    let damage = Damage::Adjusted(-KARMA_TRADED);
    Move { rank: Rank::Special, damage, ..attack("Ember Palm", "236A", Environment::STAND, SPECIAL_METER, steps) }
}

fn dawn_fist() -> Move {
    let steps = [
        pose_frame(DAWN_FIST, 1, 4).speed(2.5).sound(BattleCry).invulnerable(),
        pose_frame(DAWN_FIST, 2, 3).hits(toppling(2.4, 8.0)).invulnerable(),
        pose_frame(DAWN_FIST, 3, 5).speed(1.2).leap(7.5).sound(Fire).active(),
        pose_frame(DAWN_FIST, 4, 6).active(),
        pose_frame(DAWN_FIST, 5, 10).speed(0.4),
        pose_frame(JUMP, 4, 12),
        pose_frame(CROUCH, 2, 9).stop().sound(Step),
        pose_frame(CROUCH, 1, 5),
    ];
    let looping = looping(5, 5, Repeat::UntilLanded);
    let damage = Damage::Adjusted(KARMA_TRADED);
    Move {
        rank: Rank::Special,
        looping,
        damage,
        ..attack("Dawn Fist", "623A", Environment::STAND, SPECIAL_METER, steps)
    }
}

fn solar_flare(flare: MoveId) -> Move {
    let steps = [
        pose_frame(SOLAR_FLARE, 1, 4).stop().sound(Charge).invulnerable(),
        pose_frame(SOLAR_FLARE, 2, 5).invulnerable(),
        pose_frame(STRAIGHT, 2, 3).speed(8.0).sound(Whoosh).invulnerable(),
        pose_frame(SOLAR_FLARE, 3, 4).speed(4.0).hits(blow(Medium, 2.0)),
        pose_frame(SIDE_KICK, 2, 5).speed(2.0).sound(Whoosh),
        pose_frame(SOLAR_FLARE, 4, 4).stop().hits(blow(Heavy, 3.0)),
        pose_frame(SIDE_KICK, 5, 3),
        pose_frame(EMBER_PALM, 2, 7).sound(BattleCry),
        pose_frame(EMBER_PALM, 3, 5).sound(Fire).spawns(flare, 58, 58),
        pose_frame(EMBER_PALM, 4, 26),
        pose_frame(EMBER_PALM, 5, 8),
        pose_frame(STRAIGHT, 2, 4),
    ];
    Move { rank: Rank::Super, meter_cost: SUPER_COST, ..attack("Solar Flare", "236236A", Environment::STAND, 0, steps) }
}

fn throw(toss: MoveId) -> Move {
    let steps = [
        pose_frame(THROW, 1, 5).stop().sound(Swish),
        pose_frame(THROW, 2, 3)
            .hits(Hit { freeze: Some(Ticks(0)), ..toppling(4.5, 3.0) })
            .with(|frame| frame.contact = Contact::Grab),
        pose_frame(THROW, 2, 8),
        pose_frame(THROW, 1, 10),
    ];
    Move { on_hit: Some(toss), ..attack("Throw", "5Z", Environment::STAND, 20, steps) }
}

fn toss() -> Move {
    let steps = [
        pose_frame(THROW, 2, 4).holds(44, 0),
        pose_frame(THROW, 3, 7).holds(32, 4),
        pose_frame(THROW, 4, 9).holds(12, 52).sound(BattleCry),
        pose_frame(THROW, 5, 3).holds(44, 36).sound(Whoosh),
        pose_frame(THROW, 5, 8),
        pose_frame(STRAIGHT, 2, 5),
    ];
    // Nobody can strike him while he holds someone, so the toss adds little to the throw's price.
    let steps =
        steps.map(|pose_frame| if pose_frame.frame.hold.is_some() { pose_frame.invulnerable() } else { pose_frame });
    follow_up("Toss", frames(steps))
}
