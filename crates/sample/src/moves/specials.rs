//! The fireballs, the uppercut, the super, the parry and the throw, with the moves that they lead to.

use super::{FrameBuilder, attack, blow, branch, follow_up, frames, id, looping, pose_frame, toppling, velocity};
use crate::effects::Stock;
use crate::pictures::{BLAZE, EMBER, FLARE, FLICKERS, Fireball, Subject};
use crate::poses::*;
use crate::sounds::Noise::{BattleCry, Charge, Chime, Fire, Gleam, Shout, Step, Swish, Whoosh};
use vscc_core::VictimPose::{DoubledOver, Flying, Reeling, UpsideDown};
use vscc_core::Weight::{Heavy, Medium};
use vscc_core::{
    Branch, Contact, Damage, Environment, Frame, Hit, Move, Percent, Rank, Rect, Repeat, Ticks, Tint, When,
};

pub(super) const SPECIAL_METER: u16 = 60;
const EX_COST: u16 = 500;
const SUPER_COST: u16 = 1000;
/// Damage taken from the safe fireball and given to the risky uppercut, so that his Karma still sums to zero.
const KARMA_TRADED: i32 = 10;

pub fn all() -> Vec<Move> {
    vec![
        ember_palm(),
        fireball("Ember", EMBER, 4.5, Ticks(70), blow(Heavy, 3.5)),
        blazing_palm(),
        blaze(),
        dawn_fist(),
        solar_flare(),
        fireball("Flare", FLARE, 6.0, Ticks(50), Hit { share: 3, shake: Ticks(24), ..toppling(4.5, 6.0) }),
        still_water(),
        riposte(),
        throw(),
        toss(),
    ]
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

fn ember_palm() -> Move {
    let steps = [
        pose_frame(EMBER_PALM, 1, 4).stop(),
        pose_frame(EMBER_PALM, 2, 6).sound(Shout),
        pose_frame(EMBER_PALM, 3, 4).sound(Fire).spawns("Ember", 50, 58).cancels(),
        pose_frame(EMBER_PALM, 4, 20).cancels(),
        pose_frame(EMBER_PALM, 5, 7),
        pose_frame(STRAIGHT, 2, 4),
    ];
    let damage = Damage::Adjusted(-KARMA_TRADED);
    Move { rank: Rank::Special, damage, ..attack("Ember Palm", "236A", Environment::STAND, SPECIAL_METER, steps) }
}

fn blazing_palm() -> Move {
    let steps = [
        pose_frame(EMBER_PALM, 1, 3).stop().sound(Charge).tinted(Tint::Gold),
        pose_frame(EMBER_PALM, 2, 3).sound(BattleCry),
        pose_frame(EMBER_PALM, 2, 3).tinted(Tint::Gold),
        pose_frame(EMBER_PALM, 3, 4).sound(Fire).spawns("Blaze", 46, 58).dusty(),
        pose_frame(EMBER_PALM, 4, 3).tinted(Tint::Gold),
        pose_frame(EMBER_PALM, 4, 13),
        pose_frame(EMBER_PALM, 5, 7),
        pose_frame(STRAIGHT, 2, 4),
    ];
    Move { rank: Rank::Special, meter_cost: EX_COST, ..attack("Blazing Palm", "236A+B", Environment::STAND, 0, steps) }
}

/// It hits twice, so it goes through a plain fireball.
fn blaze() -> Move {
    let mut blaze = fireball("Blaze", BLAZE, 6.0, Ticks(55), blow(Medium, 2.0));
    (blaze.frames[2].new_hit, blaze.frames[2].hit) = (true, Some(toppling(3.5, 4.0)));
    // From very close it is past the block by its second hit, which must still meet that.
    blaze.frames[2].boxes[0].left -= 24;
    blaze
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

fn solar_flare() -> Move {
    let mut steps = [
        pose_frame(SOLAR_FLARE, 1, 4).stop().sound(Charge).invulnerable(),
        pose_frame(SOLAR_FLARE, 2, 5)
            .sound(Gleam)
            .shows(Stock::SuperFlash, 0, 62)
            .with(|frame| (frame.super_freeze, frame.effects[0].scale) = (Ticks(30), Percent(150)))
            .invulnerable(),
        pose_frame(STRAIGHT, 2, 3).speed(8.0).sound(Whoosh).dusty().invulnerable(),
        pose_frame(SOLAR_FLARE, 3, 4).speed(4.0).hits(blow(Medium, 2.0)),
        pose_frame(SIDE_KICK, 2, 5).speed(2.0).sound(Whoosh),
        pose_frame(SOLAR_FLARE, 4, 4).stop().hits(blow(Heavy, 3.0)),
        pose_frame(SIDE_KICK, 5, 3),
        pose_frame(EMBER_PALM, 2, 7).sound(BattleCry),
        pose_frame(EMBER_PALM, 3, 5).sound(Fire).spawns("Flare", 58, 58).with(|frame| frame.shake = Ticks(10)),
        pose_frame(EMBER_PALM, 4, 26),
        pose_frame(EMBER_PALM, 5, 8),
        pose_frame(STRAIGHT, 2, 4),
    ];
    steps[2..9].iter_mut().for_each(|step| step.frame.after_images = true);
    Move { rank: Rank::Super, meter_cost: SUPER_COST, ..attack("Solar Flare", "236236A", Environment::STAND, 0, steps) }
}

fn still_water() -> Move {
    let steps = [
        pose_frame(PARRY, 1, 2).stop().sound(Swish),
        pose_frame(PARRY, 2, 3).blocks().tinted(Tint::Blue),
        pose_frame(PARRY, 2, 11).blocks(),
        pose_frame(PARRY, 1, 14),
    ];
    let branches = vec![Branch { automatic: true, ..branch(1, 3, When::Defended, "Riposte") }];
    Move { rank: Rank::Special, branches, ..attack("Still Water", "214B", Environment::STAND, 20, steps) }
}

fn riposte() -> Move {
    let strike = [
        pose_frame(PARRY, 2, 2).sound(Chime).shows(Stock::ParryFlash, 26, 66).tinted(Tint::White),
        pose_frame(STRAIGHT, 2, 3).speed(8.0).sound(Shout).trailing(),
        pose_frame(SOLAR_FLARE, 3, 4).stop().hits(toppling(4.0, 4.0)).trailing(),
    ];
    let recovery = [pose_frame(STRAIGHT, 4, 10), pose_frame(STRAIGHT, 2, 5)];
    follow_up("Riposte", frames(strike.map(FrameBuilder::invulnerable).into_iter().chain(recovery)))
}

fn throw() -> Move {
    let steps = [
        pose_frame(THROW, 1, 5).stop().sound(Swish),
        pose_frame(THROW, 2, 3)
            .hits(Hit { freeze: Some(Ticks(0)), ..toppling(4.5, 3.0) })
            .with(|frame| frame.contact = Contact::Grab),
        pose_frame(THROW, 2, 8),
        pose_frame(THROW, 1, 10),
    ];
    Move { on_hit: Some(id("Toss")), ..attack("Throw", "5Z", Environment::STAND, 20, steps) }
}

fn toss() -> Move {
    let steps = [
        pose_frame(THROW, 2, 4).holds(44, 0, Reeling),
        pose_frame(THROW, 3, 7).holds(32, 4, DoubledOver),
        pose_frame(THROW, 4, 9).holds(10, 58, UpsideDown).sound(BattleCry),
        pose_frame(THROW, 5, 3).holds(44, 36, Flying).sound(Whoosh),
        pose_frame(THROW, 5, 8),
        pose_frame(STRAIGHT, 2, 5),
    ];
    // Nobody can strike him while he holds someone, so the toss adds little to the throw's price.
    let steps =
        steps.map(|pose_frame| if pose_frame.frame.hold.is_some() { pose_frame.invulnerable() } else { pose_frame });
    follow_up("Toss", frames(steps))
}
