//! What a sheet has besides the roles and the attacks, and what must not be taken for them.

use vscc_sample::geometry::{Point, at};
use vscc_sample::poses;
use vscc_sample::skeleton::{Pose, body, flat, foot, out, toe};

use super::roles::{AT_REST, FLUNG, with_arms};
use super::{Actor, Figure, Genre, Script};
use crate::Label;

impl Actor {
    /// Standing or crouching, from facing the other way to facing the viewer and on round.
    pub(super) fn turn(&mut self) -> Script {
        let figure = if self.dice.chance(0.5) { self.stance } else { self.crouched() };
        let (dice, mut square) = (&mut self.dice, figure);
        let half = (figure.pose.feet[1].ankle.x - figure.pose.feet[0].ankle.x) * dice.between(0.3, 0.55);
        square.pose = square.pose.legs(out(-half as i16), flat(half as i16));
        (square.pose.lean, square.pose.curl, square.pose.twist, square.pose.hips.x) = (0.0, 0.0, -0.1, 0.0);
        // It leans towards the viewer, which makes it look shorter.
        square.pose.hips.y = (square.pose.hips.y - (figure.pose.lean + figure.pose.curl).max(0.0) * 0.15).max(8.0);
        let wrist = at(dice.between(-8.0, 14.0), figure.pose.wrists[1].y.midpoint(figure.pose.wrists[0].y));
        square.pose.wrists = [at(-wrist.x, wrist.y), wrist];
        let ways: [&[(f32, f32)]; 4] = [
            &[(-1.0, 0.5), (1.0, 1.0), (1.0, 0.5)],
            &[(-1.0, 0.9), (1.0, 0.8), (1.0, 0.4)],
            &[(-1.0, 0.7), (1.0, 0.7)],
            &[(1.0, 1.0)],
        ];
        let way = dice.pick(&ways);
        let frame = |&(side, share): &(f32, f32)| {
            (Figure { squash: side * figure.squash, ..figure.towards(square, share).varied(3.0, dice) }, Label::Turning)
        };
        way.iter().map(frame).collect()
    }

    /// Standing, crouching or in the air.
    pub(super) fn guard(&mut self) -> Script {
        let choices = [self.stance, self.stance, self.crouched(), self.airborne()[1]];
        let (dice, arms) =
            (&mut self.dice, [[(18, 3), (14, 11)], [(14, 8), (8, 12)], [(16, -4), (6, 2)], [(6, -12), (8, 12)]]);
        let from = dice.pick(&choices);
        let mut to = Figure { pose: with_arms(from.pose, dice.pick(&arms)), ..from };
        to.pose.lean -= dice.between(0.0, 16.0);
        to.pose.curl += dice.between(0.0, 14.0);
        (to.pose.twist, to.pose.tilt) = (dice.between(0.2, 0.8), -20.0);
        to.pose.hips = to.pose.hips - at(dice.between(0.0, 7.0), dice.between(0.0, 3.0));
        let (to, count) = (to.varied(3.5, dice), dice.count(1, 3));
        (0..count).rev().map(|left| (from.towards(to, 1.0 - 0.2 * left as f32), Label::Guard)).collect()
    }

    /// A lunge, a flight along the ground, or a hop backward.
    pub(super) fn dash(&mut self) -> Script {
        let lunge = body(0, 36, 36, 8).legs(toe(-36), flat(20)).wind(-28, 10);
        let flight = body(0, 44, 46, 4).legs(foot(-42, 22, -110), foot(-14, 22, -80)).wind(-28, 10);
        let drift = body(0, 54, -14, 6).legs(foot(12, 12, -50), foot(20, 24, -40)).wind(22, 6);
        let dice = &mut self.dice;
        let mut pose = dice.pick(&[lunge, flight, flight, drift, poses::BACK_DASH.poses[0]]);
        pose = if dice.chance(0.5) { with_arms(pose, dice.pick(&FLUNG)) } else { pose };
        let (end, count) = (self.version_of(pose, 6.0), self.dice.count(1, 4));
        let from = self.dice.between(0.6, 1.0);
        self.easing(end, [from, 1.0], count, Label::Dash)
    }

    fn posture(&mut self) -> Figure {
        let dice = &mut self.dice;
        let keys = dice.pick(&[poses::SALUTE, poses::WIN, poses::TAUNT, poses::PARRY, poses::THROW]).poses;
        let mut pose = Pose { acting: None, ..dice.pick(keys) };
        if dice.chance(0.7) {
            let half = dice.between(3.0, 22.0);
            pose = body(
                0,
                (53.0 - half * dice.between(0.1, 0.6)) as i16,
                dice.about(14.0) as i16,
                dice.about(14.0) as i16,
            );
            pose = with_arms(pose.legs(out(-half as i16), flat(half as i16)), dice.pick(&AT_REST));
            for wrist in &mut pose.wrists {
                let anywhere = Point::heading(dice.between(0.0, 360.0)) * dice.between(10.0, 29.0);
                *wrist = if dice.chance(0.6) { anywhere } else { *wrist };
            }
        }
        Figure { squash: self.dice.pick(&[1.0, 1.0, 1.0, -1.0]), ..self.version_of(pose, 5.0) }
    }

    /// Up a ladder, hand over hand.
    fn climb(&mut self) -> Script {
        let (dice, aim) = (&mut self.dice, self.stance.aim);
        let (count, reach, step) = (dice.count(2, 8), dice.between(4.0, 12.0), dice.between(3.0, 9.0));
        let frame = |number: usize| {
            let up = (number as f32 / count as f32 * std::f32::consts::TAU).cos();
            let mut pose = body(0, 54, 0, 0).legs(out(-7), flat(7)).twist(-10);
            for (side, way) in [(0, -1.0), (1, 1.0)] {
                pose.wrists[side] = at(5.0 * way, 12.0 + up * way * reach);
                pose.feet[side].ankle.y += step * (1.0 - up * way);
            }
            (Figure::of(pose, aim).varied(1.0, dice), Label::Gesture)
        };
        (0..count).map(frame).collect()
    }

    /// Greeting, winning, gathering strength and the like. The feet hardly move.
    pub(super) fn gesture(&mut self) -> Script {
        if self.genre == Genre::Platform && self.dice.chance(0.4) {
            return self.climb();
        }
        let (mut from, mut script) = (self.posture(), Script::new());
        if self.dice.chance(0.3) {
            script = self.easing(from, [0.4, 0.8], 2, Label::Gesture);
        }
        for _ in 0..self.dice.count(1, 3) {
            let (other, dice) = (self.posture(), &mut self.dice);
            let mut to = from.towards(other, dice.between(0.0, 1.0).powi(2));
            (to.squash, to.pose.feet) = (from.squash, from.pose.feet);
            to.pose.wrists[1] = to.pose.wrists[1] + dice.offset(12.0);
            let count = dice.count(1, 4);
            script.extend((0..count).map(|number| (from.towards(to, number as f32 / count as f32), Label::Gesture)));
            from = to;
        }
        script
    }
}
