//! Being hit, falling down and getting up.

use vscc_sample::geometry::{Point, at};
use vscc_sample::poses;
use vscc_sample::skeleton::{Pose, body, flat, foot, out, toe};

use super::roles::{ARMS_DOWN, FLUNG, RAISED, with_arms};
use super::{Actor, Dice, Figure, Genre, Script};
use crate::Label;

const KNEELING: Pose = body(0, 26, 14, 24).legs(foot(-24, 6, -90), foot(-20, 6, -90));

impl Actor {
    /// `from` as a blow to the head leaves it, or else one to the stomach.
    fn reeling(&mut self, from: Figure, is_high: bool) -> Figure {
        let (dice, mut figure) = (&mut self.dice, from);
        let pose = &mut figure.pose;
        if pose.hips.y >= self.stance.pose.hips.y && dice.chance(0.6) {
            let half = dice.between(12.0, 32.0) as i16;
            *pose = pose.legs(dice.pick(&[flat(-half), out(-half), toe(-half)]), flat(half));
            pose.hips.y = 53.0 - f32::from(half) * dice.between(0.15, 0.55);
        }
        if is_high {
            (pose.lean, pose.curl) = (dice.between(-36.0, 0.0) - self.build.hunch * 0.3, dice.between(-40.0, -4.0));
            // One that stands bent may only be straightened.
            pose.lean += from.pose.lean.max(0.0) * dice.between(0.0, 1.0);
            pose.curl += from.pose.curl.max(0.0) * dice.between(0.0, 1.0);
            // The head is thrown back, or knocked round so that the back shows.
            (pose.tilt, pose.hips.x) = (dice.between(-20.0, 110.0), dice.between(-15.0, 6.0));
            pose.twist = dice.between(-0.3, 1.0);
            if dice.chance(0.75) {
                *pose = with_arms(*pose, dice.pick(&FLUNG));
            }
        } else {
            (pose.lean, pose.curl) = (dice.between(5.0, 42.0), dice.between(18.0, 48.0));
            (pose.tilt, pose.hips.x) = (dice.between(-90.0, -20.0), dice.between(-24.0, -8.0));
            *pose = with_arms(*pose, dice.pick(&[[(-4, -18), (-8, -16)], [(6, -26), (10, -24)], FLUNG[2], FLUNG[0]]));
        }
        if dice.chance(0.3) {
            pose.feet[1] = foot(dice.between(14.0, 34.0) as i16, dice.between(6.0, 18.0) as i16, 25);
        }
        pose.wind = at(14.0, 8.0);
        figure.aim += dice.about(70.0);
        figure.roll = if self.build.is_stubby() { dice.between(0.0, 18.0) } else { 0.0 };
        figure.varied(4.5, dice)
    }

    /// A small figure is hardly redrawn when it is hit. It recoils, mostly flashes, and goes back to its stance.
    fn flinch(&mut self) -> Script {
        let is_high = self.dice.chance(0.7);
        let (end, dice) = (self.reeling(self.stance, is_high), &mut self.dice);
        let (worst, count) = (dice.between(0.3, 0.9), dice.count(2, 5));
        let (flash, recovery) = (dice.chance(0.55).then(|| dice.count(0, 1)), dice.between(0.1, 1.0));
        let frame = |number: usize| {
            let figure = self.stance.towards(end, worst * (1.0 - recovery * number as f32 / count as f32));
            (Figure { is_flashing: flash == Some(number), ..figure }, Label::Struck)
        };
        (0..count).map(frame).collect()
    }

    /// It staggers, sinks to its knees, mostly slumps from there, and may then crumble.
    fn death(&mut self) -> Script {
        let mut script = self.flinch();
        script.truncate(self.dice.count(0, 3));
        let is_prone = self.dice.chance(0.65);
        let (low, lying, dice) = (self.crouched(), self.lying(is_prone), &mut self.dice);
        let mut kneeling = dice.pick(&[low, Figure::of(with_arms(KNEELING, ARMS_DOWN), -20.0)]).varied(5.0, dice);
        kneeling.pose.tilt = dice.between(-70.0, 30.0);
        let (sinking, waiting) = (dice.count(0, 3), dice.count(0, 4));
        for number in 1..=sinking + waiting {
            let share = (number as f32 / (sinking + 1) as f32).min(1.0);
            let label = if share < 0.4 { Label::Struck } else { Label::Stooped };
            script.push((self.stance.towards(kneeling, share).varied(1.0, dice), label));
        }
        if sinking > 0 && waiting > 1 && dice.chance(0.25) {
            return script;
        }
        let (from, count) = (if sinking + waiting > 0 { kneeling } else { self.stance }, dice.count(1, 3));
        for number in 1..=count {
            let share = (number as f32 - dice.between(0.0, 0.5)) / (count as f32 + 0.3);
            let roll = share * if is_prone { -85.0 } else { 85.0 };
            script.push((Figure { roll, ..from.varied(3.0, dice) }, Label::Falling));
        }
        // On the ground it is often drawn much flatter and smaller than it would be.
        let count = dice.count(1, 4);
        let (squash, decay) = (lying.squash * dice.between(1.0, 1.3), dice.pick(&[0.0, 0.0, 0.0, 0.1, 0.2]));
        let rest = |number: usize| {
            let (squash, decay) = (squash + 0.04 * number as f32, decay * number as f32);
            (Figure { squash, decay, ..lying }.varied(0.6, dice), Label::Lying)
        };
        script.extend((0..count).map(rest));
        script
    }

    pub(super) fn struck(&mut self) -> Script {
        if self.genre == Genre::Platform && self.dice.chance(0.75) {
            return self.flinch();
        }
        let is_high = self.dice.chance(0.68);
        let (end, count) = (self.reeling(self.stance, is_high), self.dice.pick(&[1, 2, 2, 3, 3, 4, 4, 5, 7]));
        // Even the slightest of them is drawn afresh, and shares little with the stance.
        let slight = self.reeling(self.stance, is_high);
        let (slight, dice) = (self.stance.towards(slight, self.dice.between(0.3, 0.7)), &mut self.dice);
        let (worst, last) = (self.vigour * dice.between(0.6, 1.15), (count - 1).max(1) as f32);
        let frame = |number: usize| slight.towards(end, worst * (1.0 - number as f32 / last)).varied(2.0, dice);
        let mut script: Script = (0..count).map(frame).map(|figure| (figure, Label::Struck)).collect();
        // Some draw each flinch with no thought for the one before.
        if dice.chance(0.3) {
            script.iter_mut().for_each(|(figure, _)| *figure = figure.varied(7.0, dice));
        }
        if dice.chance(0.6) {
            script.reverse();
        }
        // It may recover by the way that it came.
        if count > 1 && dice.chance(0.15) {
            script.push(script[count - 2]);
        }
        script
    }

    pub(super) fn lying(&mut self, is_prone: bool) -> Figure {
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
        if self.dice.chance(if self.genre == Genre::Platform { 0.75 } else { 0.06 }) {
            return self.death();
        }
        let (is_high, is_prone) = (self.dice.chance(0.8), self.dice.chance(0.15));
        let (reeling, lying) = (self.reeling(self.stance, is_high), self.lying(is_prone));
        let dice = &mut self.dice;
        let mut script =
            Script::from_iter(dice.chance(0.06).then_some((self.stance.towards(reeling, 0.3), Label::Struck)));
        script.extend(dice.chance(0.35).then_some((reeling, Label::Struck)));
        // It goes over backward, limp or stiff, and may land on its shoulders.
        let stiff = body(0, 52, -4, -10).legs(foot(-3, 7, -60), foot(6, 12, -50)).tilt(20);
        let (is_stiff, count, last) = (dice.chance(0.4), dice.count(1, 5), dice.between(70.0, 190.0));
        for number in 1..=count {
            let degrees = 32.0 + (last - 32.0) * (number as f32 - dice.between(0.0, 0.9)) / count as f32;
            let key = if is_stiff { stiff } else { poses::KNOCKDOWN.poses[(degrees as usize / 50).min(2)] };
            let mut pose = if is_stiff || dice.chance(0.5) { with_arms(key, dice.pick(&FLUNG)) } else { key };
            // Its legs may fly up.
            if dice.chance(0.35) {
                let drawn_up = |dice: &mut Dice| {
                    pose.hips + Point::heading(dice.between(-100.0, 0.0) - key.lean) * dice.between(24.0, 46.0)
                };
                [pose.feet[0].ankle, pose.feet[1].ankle] = [drawn_up(dice), drawn_up(dice)];
            }
            let figure = Figure::of(pose, dice.between(0.0, 360.0)).varied(7.0, dice);
            let fallen = Figure { roll: degrees + key.lean, ..figure };
            script.push((if dice.chance(0.12) { Figure { roll: degrees, ..reeling } } else { fallen }, Label::Falling));
        }
        // The fall and the lying are often kept apart.
        let (falls, lies) = dice.pick(&[(false, true), (true, false), (true, true), (true, true), (true, true)]);
        script.retain(|_| falls);
        script.extend((0..dice.count(1, 3)).filter(|_| lies).map(|_| (lying.varied(2.5, dice), Label::Lying)));
        script
    }

    /// Getting up, or being hit while crouching.
    pub(super) fn stoop(&mut self) -> Script {
        if self.dice.chance(0.5) {
            let (low, is_high) = (self.crouched(), self.dice.chance(0.7));
            let (end, count) = (self.reeling(low, is_high), self.dice.count(1, 4));
            return (0..count).map(|number| (low.towards(end, 0.45 + 0.2 * number as f32), Label::Stooped)).collect();
        }
        let is_prone = self.dice.chance(0.4);
        let (lying, low, dice) = (self.lying(is_prone), self.crouched(), &mut self.dice);
        let on_all_fours = body(-8, 24, 70, 10).legs(foot(-32, 6, -90), toe(-20)).arms((2, -26), (8, -26));
        let keys = [if is_prone { on_all_fours } else { poses::GET_UP.poses[0] }, poses::GET_UP.poses[1]];
        let [from, to] = keys.map(|pose| Figure::of(pose, self.stance.aim).varied(6.0, dice));
        let mut script = Script::from_iter(dice.chance(0.4).then_some((lying, Label::Lying)));
        script.extend([0.0, 0.45, 0.9].map(|share| (from.towards(to, share), Label::Stooped)));
        script.extend(dice.chance(0.5).then_some((low.towards(self.stance, dice.between(0.0, 0.6)), Label::Crouch)));
        script
    }
}
