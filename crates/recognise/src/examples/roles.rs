//! Standing, moving and being hit, in the many ways in which artists draw them.

use std::f32::consts::{PI, TAU};

use vscc_sample::geometry::{Point, at};
use vscc_sample::poses::{self, Sequence};
use vscc_sample::skeleton::{Pose, body, flat, foot, out, toe};

use super::build::{Build, Weapon};
use super::{Actor, Dice, Figure, Script};
use crate::Label;

type Arms = [(i16, i16); 2];

const ARMS_DOWN: Arms = [(-2, -27), (3, -27)];
/// Guards, high and low, and ways to be at ease.
const AT_REST: [Arms; 8] = [
    [(14, -9), (17, 1)],
    [(16, -2), (14, 4)],
    [(8, -16), (18, -10)],
    [(-5, -20), (20, -6)],
    [(-7, -23), (9, -22)],
    [(16, -18), (6, -20)],
    ARMS_DOWN,
    ARMS_DOWN,
];
const FLUNG: [Arms; 7] = [
    [(6, -19), (21, -6)],
    [(-18, -16), (16, -14)],
    [(20, -14), (24, -4)],
    [(-22, 0), (22, 2)],
    [(-6, -26), (8, -24)],
    [(10, -16), (4, -18)],
    [(-14, -20), (-12, -20)],
];
const RAISED: [Arms; 3] = [[(2, 28), (6, 28)], [(-4, -20), (10, 26)], [(-18, 18), (18, 18)]];

fn with_arms(pose: Pose, [near, far]: Arms) -> Pose {
    pose.arms(near, far)
}

pub fn any_of(sequences: &[Sequence], dice: &mut Dice) -> Pose {
    let poses = dice.pick(sequences).poses;
    Pose { acting: None, ..dice.pick(poses) }
}

pub fn stance(build: &Build, dice: &mut Dice) -> Figure {
    let ease = if build.is_stubby() { 0.6 } else { 0.3 };
    let half = if dice.chance(ease) { dice.between(4.0, 12.0) } else { dice.between(12.0, 30.0) } as i16;
    let height = 52.0 - f32::from(half) * dice.between(0.1, 0.65);
    let lean = if dice.chance(0.25) { dice.between(-8.0, 20.0) as i16 } else { 3 };
    let rear = if dice.chance(0.6) { out(-half) } else { flat(-half) };
    let mut pose = body(0, height as i16, lean, lean).legs(rear, flat(half)).twist(dice.pick(&[0, 0, 20, 45]));
    pose = with_arms(pose, if build.hunch > 40.0 { [(2, -29), (8, -29)] } else { dice.pick(&AT_REST) });
    let aim = match build.weapon {
        Weapon::Gun => dice.pick(&[0.0, 0.0, -30.0, 60.0]),
        Weapon::Staff => dice.pick(&[90.0, 90.0, 30.0, 0.0, -160.0]),
        Weapon::Blade | Weapon::None => dice.pick(&[70.0, 40.0, 10.0, -25.0, -150.0, 140.0]),
    };
    if dice.chance(0.2) {
        pose.wrists[dice.count(0, 1)] = Point::heading(dice.between(0.0, 360.0)) * dice.between(8.0, 28.0);
    }
    Figure::of(pose, aim).varied(4.5, dice)
}

impl Actor {
    /// `count` frames from the stance to `end`, which is the last. Those less than `from` of the way are left out.
    fn easing(&mut self, end: Figure, from: f32, count: usize, label: Label) -> Script {
        let share = |number: usize| 1.0 - (1.0 - from) * (count - 1 - number) as f32 / (count - 1).max(1) as f32;
        (0..count).map(|number| (self.stance.towards(end, share(number)).varied(1.0, &mut self.dice), label)).collect()
    }

    pub(super) fn stand(&mut self) -> Script {
        let (count, depth) = (self.dice.count(2, 6), self.dice.between(0.5, 6.0));
        let mut other = self.stance.varied(depth * 0.7, &mut self.dice);
        other.pose.hips.y -= depth;
        let share = |number: usize| (number as f32 / count as f32 * PI).sin();
        (0..count).map(|number| (self.stance.towards(other, share(number)), Label::Stand)).collect()
    }

    pub(super) fn walk(&mut self) -> Script {
        let (dice, stance) = (&mut self.dice, self.stance);
        let (count, start, stride) = (dice.count(4, 14), dice.between(0.0, TAU), dice.between(7.0, 25.0));
        let (lift, lean) = (dice.between(1.0, 11.0), dice.between(-5.0, 12.0));
        let swing = if dice.chance(0.45) { dice.between(5.0, 18.0) } else { 0.0 };
        // A fighter may shuffle with one foot always in front.
        let apart = if dice.chance(0.3) { dice.between(8.0, 16.0) } else { 0.0 };
        let (mut base, mut height) = (stance.varied(3.0, dice), dice.between(stance.pose.hips.y.min(50.0), 53.0));
        // Many drop their stance to walk.
        if dice.chance(0.35) {
            let upright = with_arms(body(0, 52, 0, 0).twist(dice.pick(&[0, 40, 60])), dice.pick(&AT_REST));
            (base, height) = (Figure::of(upright, stance.aim).varied(4.0, dice), dice.between(51.0, 55.0));
        }
        let frame = |number: usize| {
            let (mut figure, phase) = (base, start + TAU * number as f32 / count as f32);
            for (side, way) in [(0, -1.0), (1, 1.0)] {
                let (x, raised) = (phase.sin() * way, (phase.cos() * way).max(0.0));
                let place = x * (stride - apart * 0.7) + apart * way;
                figure.pose.feet[side] = foot(place as i16, (5.0 + raised * lift) as i16, (raised * -30.0) as i16);
                figure.pose.feet[side].turned_out = apart > 0.0 && stance.pose.feet[side].turned_out;
                if swing > 0.0 {
                    figure.pose.wrists[side] = at(3.0 - x * swing, x.abs() * swing * 0.3 - 26.0);
                }
            }
            figure.pose.hips.y = height - phase.sin().abs() * 3.0;
            figure.pose.lean += lean;
            figure.pose.wind.x -= 4.0;
            (figure.varied(0.8, dice), Label::Walk)
        };
        (0..count.min(7)).map(frame).collect()
    }

    pub(super) fn run(&mut self) -> Script {
        let (dice, stance, keys) = (&mut self.dice, self.stance, poses::RUN.poses);
        let (count, start, lean) = (dice.count(4, 8), dice.between(0.0, 6.0), dice.between(-22.0, 20.0));
        let arms = dice.pick(&[None, None, Some(stance.pose.wrists), Some([at(-22.0, -14.0); 2])]);
        let aim = dice.pick(&[stance.aim, stance.aim, -165.0, 150.0]);
        let vigour = self.vigour * dice.between(0.8, 1.05);
        let frame = |number: usize| {
            let place = start + (number * keys.len()) as f32 / count as f32;
            let [from, to] = [0, 1].map(|next| Figure::of(keys[(place as usize + next) % keys.len()], aim));
            let mut figure = from.towards(to, place.fract());
            figure.pose.lean += lean;
            figure.pose.wrists = arms.unwrap_or(figure.pose.wrists);
            figure.pose.feet.iter_mut().for_each(|foot| foot.ankle.x *= vigour);
            (figure.varied(2.0, dice), Label::Run)
        };
        (0..count).map(frame).collect()
    }

    pub(super) fn crouched(&mut self) -> Figure {
        let dice = &mut self.dice;
        let legs = [
            (toe(-15), flat(15)),
            (out(-18), flat(17)),
            (foot(-26, 6, -80), flat(14)),
            (toe(-6), toe(7)),
            (out(-28), flat(24)),
        ];
        let ((near, far), lean) = (dice.pick(&legs), dice.between(0.0, 40.0) as i16);
        let mut pose = body(-5, dice.between(10.0, 26.0) as i16, lean, lean / 2).legs(near, far);
        pose.wrists = if dice.chance(0.7) { self.stance.pose.wrists } else { [at(8.0, -20.0), at(14.0, -12.0)] };
        let squash = if self.build.is_stubby() { dice.between(1.0, 1.25) } else { 1.0 };
        Figure { squash, ..Figure::of(pose, self.stance.aim) }.varied(3.5, dice)
    }

    pub(super) fn crouch(&mut self) -> Script {
        let (low, count) = (self.crouched(), self.dice.count(1, 3));
        let mut script = self.easing(low, 0.6, count, Label::Crouch);
        script.extend((0..self.dice.count(0, 3)).map(|_| (low.varied(0.8, &mut self.dice), Label::Crouch)));
        script
    }

    /// Rising, at the top and falling.
    pub(super) fn airborne(&mut self) -> [Figure; 3] {
        let straight = body(0, 58, 0, -2).legs(foot(-5, 8, -80), foot(3, 10, -75)).wind(-2, -10);
        let knee_up = body(0, 56, 4, 2).legs(foot(-8, 9, -75), foot(7, 30, -55)).wind(-4, -6);
        let split = body(0, 52, 10, 4).legs(foot(-24, 22, -80), foot(18, 24, -20)).wind(-12, 6);
        let keys = poses::JUMP.poses;
        let choices = [
            [straight, straight, knee_up, keys[0], split],
            [keys[1], keys[1], keys[2], knee_up, split],
            [keys[3], keys[4], straight.wind(-4, 24), knee_up.wind(-4, 24), split.wind(-8, 24)],
        ];
        choices.map(|choice| {
            let dice = &mut self.dice;
            let (mut pose, arms) = (dice.pick(&choice), [dice.pick(&FLUNG), dice.pick(&RAISED), ARMS_DOWN]);
            match dice.count(0, 5) {
                0 | 1 => pose.wrists = self.stance.pose.wrists,
                2 => {}
                other => pose = with_arms(pose, arms[other - 3]),
            }
            Figure::of(pose, self.stance.aim + dice.about(50.0)).varied(4.0, dice)
        })
    }

    pub(super) fn jump(&mut self) -> Script {
        let [rise, top, fall] = self.airborne();
        let mut frames = vec![rise, rise.towards(top, 0.5), top, top.towards(fall, 0.5), fall, fall];
        frames.retain(|_| self.dice.chance(0.75));
        frames.push(fall);
        frames.into_iter().map(|figure| (figure.varied(1.2, &mut self.dice), Label::Jump)).collect()
    }

    pub(super) fn tumble(&mut self) -> Script {
        let ball = body(0, 52, 20, 36).legs(foot(2, 38, -50), foot(8, 40, -40)).arms((8, -18), (10, -14)).tilt(-60);
        let open = Figure::of(poses::JUMP.poses[3], self.stance.aim);
        let figure = Figure::of(ball, self.stance.aim).towards(open, self.dice.between(0.0, 1.0).powi(3));
        let frame = |number: u8| {
            let roll = -50.0 - 62.0 * f32::from(number) + self.dice.about(25.0);
            (Figure { roll, ..figure.varied(3.0, &mut self.dice) }, Label::Tumble)
        };
        (0..5).map(frame).collect()
    }

    fn reeling(&mut self) -> Figure {
        let dice = &mut self.dice;
        let mut figure = self.stance;
        let pose = &mut figure.pose;
        if dice.chance(0.5) {
            let half = dice.between(8.0, 26.0) as i16;
            *pose = pose.legs(dice.pick(&[flat(-half), out(-half), toe(-half)]), flat(half));
            pose.hips.y = dice.between(38.0, 50.0);
        }
        if dice.chance(0.65) {
            (pose.lean, pose.curl) = (dice.between(-30.0, -4.0) - self.build.hunch * 0.3, dice.between(-32.0, -4.0));
            (pose.tilt, pose.hips.x) = (dice.between(-10.0, 80.0), dice.between(-12.0, 8.0));
            pose.twist = dice.between(-0.2, 0.9);
            if dice.chance(0.75) {
                *pose = with_arms(*pose, dice.pick(&FLUNG));
            }
        } else {
            // Doubled up by a blow to the stomach.
            (pose.lean, pose.curl) = (dice.between(8.0, 35.0), dice.between(18.0, 42.0));
            (pose.tilt, pose.hips.x) = (dice.between(-70.0, -20.0), dice.between(-20.0, -8.0));
            *pose = with_arms(*pose, dice.pick(&[[(-4, -18), (-8, -16)], [(6, -26), (10, -24)], FLUNG[2]]));
        }
        if dice.chance(0.35) {
            pose.feet[1] = foot(dice.between(12.0, 28.0) as i16, dice.between(6.0, 18.0) as i16, 25);
        }
        pose.wind = at(14.0, 8.0);
        figure.aim += dice.about(70.0);
        figure.roll = if self.build.is_stubby() { dice.between(0.0, 18.0) } else { 0.0 };
        figure.varied(4.0, dice)
    }

    pub(super) fn struck(&mut self) -> Script {
        let (end, count) = (self.reeling(), self.dice.count(1, 4));
        let mut script = self.easing(end, 0.6, count, Label::Struck);
        if self.dice.chance(if self.build.is_stubby() { 0.3 } else { 0.05 }) {
            let flashing = Figure { is_flashing: true, ..self.stance.towards(end, self.dice.between(0.0, 1.0)) };
            script.insert(1, (flashing, Label::Struck));
        }
        script
    }

    fn lying(&mut self, is_prone: bool) -> Figure {
        let dice = &mut self.dice;
        let mut figure =
            Figure::of(dice.pick(&poses::KNOCKDOWN.poses[3..]), dice.pick(&[0.0, 180.0])).varied(3.0, dice);
        if is_prone || dice.chance(0.4) {
            let arms = dice.pick(&[ARMS_DOWN, ARMS_DOWN, RAISED[0], [(0, -26), (4, 26)]]);
            let plank = with_arms(body(0, 51, 0, 0).legs(foot(-2, 5, -50), foot(3, 6, -40)).twist(55), arms);
            let roll = if is_prone { -90.0 } else { 90.0 } + dice.about(6.0);
            figure = Figure { roll, ..Figure::of(plank.wind(0, 0), dice.pick(&[90.0, -90.0])).varied(2.5, dice) };
        }
        Figure { squash: dice.between(1.0, 1.2), ..figure }
    }

    pub(super) fn knockdown(&mut self) -> Script {
        let is_prone = self.dice.chance(0.3);
        let mut script = vec![(self.reeling(), Label::Struck)];
        if is_prone {
            let kneeling = body(0, 26, 14, 24).legs(foot(-24, 6, -90), foot(-20, 6, -90)).tilt(-40);
            let kneeling = Figure::of(with_arms(kneeling, ARMS_DOWN), -20.0).varied(5.0, &mut self.dice);
            script.extend([(kneeling, Label::Stooped), (Figure { roll: -35.0, ..kneeling }, Label::Falling)]);
        } else {
            for &pose in &poses::KNOCKDOWN.poses[..3] {
                let pose = if self.dice.chance(0.5) { with_arms(pose, self.dice.pick(&FLUNG)) } else { pose };
                let figure = Figure::of(pose, self.dice.between(0.0, 360.0)).varied(7.0, &mut self.dice);
                script.push((Figure { roll: self.dice.between(-15.0, 50.0), ..figure }, Label::Falling));
            }
        }
        let lying = self.lying(is_prone);
        script.extend((0..self.dice.count(1, 3)).map(|_| (lying.varied(1.5, &mut self.dice), Label::Lying)));
        script
    }

    /// From facing the other way to facing the viewer.
    fn turning(&mut self, figure: Figure, label: Label) -> Script {
        let mut square = figure;
        (square.pose.lean, square.pose.curl, square.pose.twist) = (0.0, 0.0, 0.0);
        square.pose.wrists[0] = at(-square.pose.wrists[1].x, square.pose.wrists[1].y);
        let mut frame = |share: f32| {
            (Figure { squash: -figure.squash, ..figure.towards(square, share).varied(3.0, &mut self.dice) }, label)
        };
        vec![frame(0.3), frame(1.0)]
    }

    /// Getting up, or turning or being hit while crouching.
    pub(super) fn stoop(&mut self) -> Script {
        if self.dice.chance(0.2) {
            let low = self.crouched();
            return self.turning(low, Label::Stooped);
        }
        let on_all_fours = body(-8, 24, 70, 10).legs(foot(-32, 6, -90), toe(-20)).arms((2, -26), (8, -26));
        let [sitting, kneeling] = [0, 1].map(|at| poses::GET_UP.poses[at]);
        let cringing = any_of(&[poses::CROUCH_STRUCK], &mut self.dice);
        let keys =
            self.dice.pick(&[[sitting, kneeling], [on_all_fours, kneeling], [poses::CROUCH_STRUCK.poses[0], cringing]]);
        let [from, to] = keys.map(|pose| Figure::of(pose, self.stance.aim).varied(6.0, &mut self.dice));
        [0.0, 0.4, 0.8].map(|share| (from.towards(to, share), Label::Stooped)).into()
    }

    /// Blocking, turning round, greeting, winning and the like.
    pub(super) fn gesture(&mut self) -> Script {
        if self.dice.chance(0.2) {
            return self.turning(self.stance, Label::Gesture);
        }
        let mut pose = any_of(&[poses::BLOCK, poses::SALUTE, poses::WIN, poses::TAUNT, poses::PARRY], &mut self.dice);
        if self.dice.chance(0.4) {
            let half = self.dice.between(4.0, 16.0) as i16;
            pose = body(0, 51, 0, 0).legs(out(-half), flat(half)).arms((0, 0), (0, 0));
            pose.wrists = [0; 2].map(|_| Point::heading(self.dice.between(0.0, 360.0)) * self.dice.between(10.0, 26.0));
        }
        let (from, count) = (self.version_of(pose, 5.0), self.dice.count(2, 5));
        let mut to = from.varied(self.dice.between(0.5, 3.0), &mut self.dice);
        to.pose.wrists[1] = to.pose.wrists[1] + self.dice.offset(16.0);
        (0..count).map(|number| (from.towards(to, number as f32 / count as f32), Label::Gesture)).collect()
    }
}
