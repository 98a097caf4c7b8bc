//! Runs, dashes and teleports.

use vscc_core::limits::LimitReached;
use vscc_core::rules::Gait;
use vscc_core::{
    Branch, Character, Comparison, Condition, Destination, Effect, Environment, Frame, Friction, Loop, Measure, Move,
    Percent, Point, Rank, Repeat, Speed, Ticks, Tint, When,
};
use vscc_sample::effects::{self, Stock};

use super::maker::{Maker, News, trigger};
use crate::rig::attacks::spread;
use crate::specials::pose_only;

/// The most poses that a dash has time to show.
const DASH_POSES: usize = 6;

fn set_speed(frame: &mut Frame, speed: Speed) {
    (frame.zero_x, frame.speed_change.x) = (true, speed.clamp(-Speed::MAX, Speed::MAX));
}

fn into_any_attack() -> [Branch; 3] {
    Rank::ALL.map(|rank| Branch::to(Destination::Rank(rank)))
}

/// `made` has at least one frame, as have those of the functions below.
pub fn run(mut made: Move, gait: Gait) -> Move {
    made.frames.iter_mut().for_each(|frame| *frame = Frame { ticks: Ticks(3), ..pose_only(frame) });
    set_speed(&mut made.frames[0], Speed(gait.walk.0 * 2));
    let stop = Branch { when: When::Released, ..Branch::to(Destination::Control) };
    made.branches = [stop, Branch::to(Destination::Jump)].into_iter().chain(into_any_attack()).collect();
    let looping = Some(Loop { first: 0, last: made.frames.len() - 1, repeat: Repeat::WhileHeld });
    Move { trigger: trigger("66"), looping, friction: Friction::default(), ..made }
}

/// Leaves the poses that `ticks` have time for, and after them a frame in which to recover.
fn dash(made: &mut Move, speed: Speed, ticks: u16, recovery: u16) {
    let every = made.frames.len().div_ceil(DASH_POSES);
    made.frames = made.frames.iter().step_by(every).map(pose_only).collect();
    spread(&mut made.frames, ticks);
    made.frames.extend(made.frames.last().map(|last| Frame { ticks: Ticks(recovery), zero_x: true, ..last.clone() }));
    set_speed(&mut made.frames[0], speed);
    (made.looping, made.friction) = (None, Friction::default());
}

pub fn back_dash(mut made: Move, gait: Gait) -> Move {
    dash(&mut made, -Speed(gait.walk.0 * 9 / 4), 12, 7);
    made.frames.iter_mut().rev().skip(1).for_each(|frame| frame.dodges_throws = true);
    Move { trigger: trigger("44"), ..made }
}

/// Dust for the feet of `made`. The kind that trails behind would be in the way of a move that goes backward.
pub fn dust(made: &Move, character: &mut Character) -> Result<Effect, LimitReached> {
    let retreats = made.frames.first().is_some_and(|first| first.speed_change.x.0 < 0);
    let shown = effects::add(character, if retreats { Stock::LandingDust } else { Stock::DashDust })?;
    Ok(Effect { behind: true, ..Effect::new(shown, Point::default()) })
}

impl Maker<'_> {
    /// Puts the move on its input, with dust if it is on the ground.
    fn put_dash(&mut self, mut made: Move, what: &str) -> News {
        if !made.is_air_only() {
            let dust = dust(&made, self.character)?;
            made.frames[0].effects.push(dust);
        }
        let ousted = self.take_over_input(&made);
        self.put(made);
        Ok(format!("{}. {what}{ousted}", self.where_it_is()))
    }

    pub fn run(&mut self) -> News {
        let made = run(self.harmless()?, Gait::of(self.character));
        self.put_dash(made, "Keep forward held to go on running.")
    }

    pub fn back_dash(&mut self) -> News {
        let made = back_dash(self.harmless()?, Gait::of(self.character));
        self.put_dash(made, "It cannot be thrown as it moves.")
    }

    pub fn air_dash(&mut self) -> News {
        let (mut made, gait) = (self.harmless()?, Gait::of(self.character));
        dash(&mut made, Speed(gait.jump.x.0 * 9 / 4), 14, 2);
        for frame in &mut made.frames {
            (frame.weightless, frame.zero_y, frame.after_images) = (true, true, true);
        }
        made.frames.last_mut().into_iter().for_each(|last| set_speed(last, gait.jump.x));
        made.conditions.push(Condition::new(Measure::UsesInJump, Comparison::Below, 1));
        let (branches, environments) = (into_any_attack().into(), Environment::AIR);
        self.put_dash(Move { trigger: trigger("66"), environments, branches, ..made }, "It works once in a jump.")
    }

    pub fn teleport(&mut self) -> News {
        let trigger = self.motion(&["421", "22", "214"])?;
        let mut made = self.harmless()?;
        let (going, coming) = (pose_only(&made.frames[0]), pose_only(&made.frames[made.frames.len() - 1]));
        let fading = |pose: &Frame, opacity, ticks| Frame {
            opacity: Percent(opacity),
            ticks: Ticks(ticks),
            tint: Some(Tint::Purple),
            passes_through: true,
            dodges_strikes: opacity < 50,
            dodges_throws: opacity < 50,
            dodges_projectiles: opacity < 50,
            ..pose.clone()
        };
        let puff = self.effect(Stock::Puff, 50)?;
        let shift = Point::clamped(self.touching() + self.pixels(15), 0);
        made.frames = vec![
            fading(&going, 75, 6),
            Frame { effects: vec![puff], ..fading(&going, 25, 6) },
            Frame { shift, shift_from_opponent: true, turn: true, effects: vec![puff], ..fading(&coming, 25, 4) },
            fading(&coming, 75, 4),
            Frame { ticks: Ticks(10), ..coming },
        ];
        self.put(Move { trigger, rank: Rank::Special, ..made });
        Ok(format!("{}. It ends behind the opponent, from any distance.", self.where_it_is()))
    }
}
