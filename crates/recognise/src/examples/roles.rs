//! Standing and moving, in the many ways in which artists draw them.

use std::f32::consts::{PI, TAU};

use vscc_sample::geometry::{Point, at};
use vscc_sample::poses;
use vscc_sample::skeleton::{Pose, body, flat, foot, out, toe};

use super::build::{Build, Weapon};
use super::{Actor, Dice, Figure, Genre, Script};
use crate::Label;

type Arms = [(i16, i16); 2];

pub const ARMS_DOWN: Arms = [(-2, -27), (3, -27)];
/// Guards, high and low, and ways to be at ease.
pub const AT_REST: [Arms; 8] = [
    [(14, -9), (17, 1)],
    [(16, -2), (14, 4)],
    [(8, -16), (18, -10)],
    [(-5, -20), (20, -6)],
    [(-7, -23), (9, -22)],
    [(16, -18), (6, -20)],
    ARMS_DOWN,
    ARMS_DOWN,
];
pub const FLUNG: [Arms; 9] = [
    [(12, -22), (26, -8)],
    [(-6, -16), (27, 0)],
    [(6, -19), (21, -6)],
    [(-18, -16), (16, -14)],
    [(20, -14), (24, -4)],
    [(-22, 0), (22, 2)],
    [(-6, -26), (8, -24)],
    [(10, -16), (4, -18)],
    [(-14, -20), (-12, -20)],
];
pub const RAISED: [Arms; 5] =
    [[(8, 27), (0, 28)], [(8, -6), (6, 27)], [(2, 28), (6, 28)], [(-4, -20), (10, 26)], [(-18, 18), (18, 18)]];

pub fn with_arms(pose: Pose, [near, far]: Arms) -> Pose {
    pose.arms(near, far)
}

pub fn stance(build: &Build, dice: &mut Dice) -> Figure {
    let is_at_ease = dice.chance(if build.is_stubby() { 0.6 } else { 0.3 });
    let half = if is_at_ease { dice.between(3.0, 13.0) } else { dice.between(12.0, 32.0) } as i16;
    let (mut height, mut lean) = (52.0 - f32::from(half) * dice.between(0.1, 0.6), dice.between(-5.0, 9.0));
    // A wrestler or a brute is half crouching already.
    if !is_at_ease && dice.chance(0.22) {
        (height, lean) = (dice.between(29.0, 44.0), dice.between(8.0, 30.0));
    }
    let rear = if dice.chance(0.6) { out(-half) } else { flat(-half) };
    let mut pose = body(0, height as i16, lean as i16, lean as i16).legs(rear, flat(half));
    // One who can fly may hang in the air.
    if is_at_ease && dice.chance(0.1) {
        pose = body(0, 57, 0, 0).legs(foot(-4, 8, -75), foot(4, dice.between(8.0, 24.0) as i16, -70));
    }
    (pose.twist, pose.hips.x) = (dice.pick(&[0.0, 0.0, 0.2, 0.45]), dice.about(f32::from(half) * 0.4));
    pose = with_arms(pose, if build.hunch > 0.0 { [(2, -29), (8, -29)] } else { dice.pick(&AT_REST) });
    let aim = match build.weapon {
        Weapon::Gun => dice.pick(&[0.0, 0.0, -30.0, 60.0]),
        Weapon::Staff => dice.pick(&[90.0, 90.0, 30.0, 0.0, -160.0]),
        Weapon::Blade | Weapon::None => dice.pick(&[70.0, 40.0, 10.0, -25.0, -150.0, 140.0]),
    };
    if dice.chance(0.2) {
        pose.wrists[dice.count(0, 1)] = Point::heading(dice.between(-180.0, 60.0)) * dice.between(8.0, 28.0);
    }
    Figure::of(pose, aim).varied(4.5, dice)
}

impl Actor {
    pub(super) fn stand(&mut self) -> Script {
        let dice = &mut self.dice;
        let (count, depth) = (dice.pick(&[1, 2, 3, 3, 4, 4, 4, 5, 6, 6, 8, 10, 14]), dice.between(0.5, 5.5));
        // With more frames it can move more.
        let depth = depth * (0.8 + count as f32 / 14.0);
        let [mut low, aside] = [0.8, 0.5].map(|by| self.stance.varied(depth * by, dice));
        low.pose.hips.y -= depth;
        // A loop that goes there and back is often drawn one way only.
        let (turn, way) = (dice.pick(&[PI, TAU, TAU]), dice.pick(&[1.0, 1.0, -1.0]));
        let frame = |number: usize| {
            let (sin, cos) = (number as f32 / count as f32 * turn).sin_cos();
            (self.stance.towards(low, (1.0 - cos) / 2.0 * way).towards(aside, sin * 0.4), Label::Stand)
        };
        (0..count).map(frame).collect()
    }

    pub(super) fn walk(&mut self) -> Script {
        let (dice, stance) = (&mut self.dice, self.stance);
        let (count, start) = (dice.pick(&[3, 4, 4, 4, 5, 6, 6, 6, 6, 8, 8, 8, 10, 12]), dice.between(0.0, TAU));
        let (stride, lift, lean) = (dice.between(7.0, 25.0), dice.between(0.5, 10.0), dice.between(-6.0, 12.0));
        let swing = if dice.chance(0.35) { dice.between(5.0, 18.0) } else { 0.0 };
        // A fighter may shuffle with one foot always in front, which opens and closes its stance.
        let width = (stance.pose.feet[1].ankle.x - stance.pose.feet[0].ankle.x) / 2.0;
        let width = width * dice.between(0.65, 1.15);
        let shuffle = (width > 9.0 && dice.chance(0.55)).then(|| width * dice.between(0.16, 0.5));
        let (mut base, mut height) =
            (stance.varied(2.5, dice), (stance.pose.hips.y + dice.between(0.0, 12.0)).min(53.0));
        // Many drop their stance to walk.
        if shuffle.is_none() && dice.chance(0.4) {
            let upright = with_arms(body(0, 52, 0, 0).twist(dice.pick(&[0, 40, 60])), dice.pick(&AT_REST));
            (base, height) = (Figure::of(upright, stance.aim).varied(4.0, dice), dice.between(50.0, 54.0));
        }
        base.pose.hips.x *= 0.5;
        let bob = dice.between(1.0, 5.0);
        // With short legs it waddles and bounces.
        let waddle = if self.build.is_stubby() { dice.between(0.0, 1.0) } else { 0.0 };
        let frame = |number: usize| {
            let (mut figure, phase) = (base, start + TAU * number as f32 / count as f32);
            for (side, way) in [(0, -1.0), (1, 1.0)] {
                let (x, raised) = (phase.sin() * way, (phase.cos() * way).max(0.0));
                let place = shuffle.map_or(x * stride, |step| x * step + (width * 1.05 - step) * way);
                figure.pose.feet[side] = foot(place as i16, (5.0 + raised * lift) as i16, (raised * -30.0) as i16);
                figure.pose.feet[side].turned_out = shuffle.is_some() && stance.pose.feet[side].turned_out;
                if swing > 0.0 && shuffle.is_none() {
                    figure.pose.wrists[side] = at(3.0 - x * swing, x.abs() * swing * 0.3 - 26.0);
                }
            }
            let openness = if shuffle.is_some() { phase.sin().midpoint(1.0) } else { phase.sin().abs() };
            figure.pose.hips.y = height - openness * bob;
            figure.pose.lean += lean;
            figure.pose.wind.x -= 4.0;
            (figure.roll, figure.squash) = (phase.cos() * waddle * 7.0, 1.0 + (openness - 0.6) * waddle * 0.14);
            (figure, Label::Walk)
        };
        (0..count).map(frame).collect()
    }

    pub(super) fn run(&mut self) -> Script {
        let (dice, stance, keys) = (&mut self.dice, self.stance, poses::RUN.poses);
        let (count, start, lean) =
            (dice.pick(&[4, 6, 6, 8, 8, 8, 10]), dice.between(0.0, 6.0), dice.between(-24.0, 32.0));
        let arms = dice.pick(&[None, None, Some(stance.pose.wrists), Some([at(-22.0, -14.0); 2])]);
        let aim = dice.pick(&[stance.aim, stance.aim, -165.0, 150.0]);
        let vigour = self.vigour * dice.between(0.65, 1.05);
        let frame = |number: usize| {
            let place = start + (number * keys.len()) as f32 / count as f32;
            let [from, to] = [0, 1].map(|next| Figure::of(keys[(place as usize + next) % keys.len()], aim));
            let mut figure = from.towards(to, place.fract());
            figure.pose.lean += lean;
            figure.pose.wrists = arms.unwrap_or(figure.pose.wrists);
            figure.pose.feet.iter_mut().for_each(|foot| foot.ankle.x *= vigour);
            (figure.varied(1.2, dice), Label::Run)
        };
        (0..count).map(frame).collect()
    }

    pub(super) fn crouched(&mut self) -> Figure {
        let (dice, stance) = (&mut self.dice, self.stance.pose);
        let legs = [
            (toe(-15), flat(15)),
            (out(-18), flat(17)),
            (foot(-26, 6, -80), flat(14)),
            (toe(-6), toe(7)),
            (foot(-24, 6, -80), flat(8)),
            (out(-13), flat(14)),
            (out(-28), flat(24)),
            stance.feet.into(),
            stance.feet.into(),
        ];
        let ((near, far), lean) = (dice.pick(&legs), (stance.lean * 0.5 + dice.between(-4.0, 34.0)) as i16);
        let height = stance.hips.y * if dice.chance(0.25) { dice.between(0.5, 0.72) } else { dice.between(0.26, 0.52) };
        let mut pose = body(-5, height as i16, lean, lean / 2).legs(near, far);
        let arms =
            [stance.wrists, stance.wrists, stance.wrists, [at(8.0, -20.0), at(14.0, -12.0)], [at(4.0, -24.0); 2]];
        (pose.wrists, pose.twist) = (dice.pick(&arms), stance.twist);
        let squash = if self.build.is_stubby() { dice.between(1.0, 1.25) } else { 1.0 };
        Figure { squash, ..Figure::of(pose, self.stance.aim) }.varied(3.5, dice)
    }

    pub(super) fn crouch(&mut self) -> Script {
        let (low, count, from) =
            (self.crouched(), self.dice.pick(&[1, 2, 2, 2, 3, 3, 4]), self.dice.between(0.2, 0.65));
        let mut script = self.easing(low, [from, 1.0], count, Label::Crouch);
        script.extend(
            (0..self.dice.pick(&[0, 0, 0, 0, 1, 3, 5])).map(|_| (low.varied(0.8, &mut self.dice), Label::Crouch)),
        );
        if self.dice.chance(0.1) {
            script.push(script[0]);
        }
        script
    }

    /// Rising, at the top and falling.
    pub(super) fn airborne(&mut self) -> [Figure; 3] {
        let straight = body(0, 58, 0, -3).legs(foot(-5, 8, -80), foot(3, 10, -75)).wind(-2, -10);
        let loose = body(0, 54, 4, 0).legs(foot(-11, 10, -70), foot(2, 17, -65));
        let knee_up = body(0, 56, 4, 2).legs(foot(-6, 9, -75), foot(7, 32, -55)).wind(-4, -6);
        let split = body(0, 52, 10, 4).legs(foot(-24, 22, -80), foot(18, 24, -20)).wind(-12, 6);
        let tucked = body(0, 52, 22, 18).legs(foot(0, 38, -50), foot(9, 41, -40));
        let keys = poses::JUMP.poses;
        let choices = [
            ([straight, straight, straight, knee_up, knee_up, loose, keys[0], split], 0.45),
            ([keys[1], keys[1], keys[2], keys[2], tucked, tucked, knee_up, split], 0.05),
            ([keys[3], keys[4], straight, straight, loose, knee_up, knee_up, split].map(|it| it.wind(-4, 24)), 0.3),
        ];
        let twist = self.dice.pick(&[self.stance.pose.twist, 0.0, 0.5]);
        let stoop = self.stance.pose.curl * self.dice.between(0.0, 1.3);
        choices.map(|(choice, reaching_up)| {
            let dice = &mut self.dice;
            let mut pose = Pose { twist, ..dice.pick(&choice) };
            pose.curl += stoop;
            match dice.count(0, 4) {
                _ if dice.chance(reaching_up) => pose = with_arms(pose, dice.pick(&RAISED)),
                0 | 1 => pose.wrists = self.stance.pose.wrists,
                2 => {}
                3 => pose = with_arms(pose, dice.pick(&FLUNG)),
                _ => pose = with_arms(pose, dice.pick(&AT_REST)),
            }
            self.stance
                .towards(Figure::of(pose, self.stance.aim + dice.about(50.0)).varied(4.0, dice), self.vigour.sqrt())
        })
    }

    pub(super) fn jump(&mut self) -> Script {
        let ([rise, top, mut fall], low) = (self.airborne(), self.crouched());
        let dice = &mut self.dice;
        // Only the hair and the clothes move, in one pose for going up and perhaps another for coming down.
        if self.genre == Genre::Platform && dice.chance(0.55) {
            let (keys, count) = ([dice.pick(&[rise, rise, top, fall]), fall], dice.count(2, 3));
            let held = keys[..dice.count(1, 2)].iter().flat_map(|&key| std::iter::repeat_n(key, count));
            return held.map(|figure| (figure.varied(0.8, dice), Label::Jump)).collect();
        }
        if dice.chance(0.3) {
            fall = rise.varied(2.5, dice);
        }
        let (fullness, bent) =
            (dice.between(0.2, 1.0), (self.stance.towards(low, dice.between(0.4, 1.0)), Label::Crouch));
        let (up, down) = (|share| rise.towards(top, share), |share| top.towards(fall, share));
        let frames = [
            (1.0, rise),
            (0.4, up(0.15)),
            (0.8, up(0.55)),
            (1.3, top),
            (0.4, top),
            (0.8, down(0.5)),
            (1.3, fall),
            (0.3, fall),
        ];
        let mut script = Script::from_iter(dice.chance(0.22).then_some(bent));
        for (number, (chance, figure)) in frames.into_iter().enumerate() {
            if number == 0 || dice.chance(chance * fullness) {
                script.push((figure.varied(1.5, dice), Label::Jump));
            }
        }
        script.extend(dice.chance(0.15).then_some(bent));
        script
    }

    pub(super) fn tumble(&mut self) -> Script {
        let ball = body(0, 52, 20, 36).legs(foot(2, 38, -50), foot(8, 40, -40)).arms((8, -18), (10, -14)).tilt(-60);
        let ([rise, _, fall], dice) = (self.airborne(), &mut self.dice);
        let figure = Figure::of(ball, self.stance.aim).towards(fall, dice.between(0.0, 0.8).powi(3));
        let (count, way) = (dice.count(3, 7), dice.pick(&[-1.0, -1.0, 1.0]));
        let mut script = Script::from_iter(dice.chance(0.4).then_some((rise, Label::Jump)));
        for number in 1..=count {
            let roll = way * 360.0 * number as f32 / (count + 1) as f32 + dice.about(25.0);
            script.push((Figure { roll, ..figure.varied(3.0, dice) }, Label::Tumble));
        }
        script
    }
}
