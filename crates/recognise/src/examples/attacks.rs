//! Attacks: the sample's own, and swings, thrusts and shots for an actor with a weapon.

use vscc_sample::geometry::{Point, at};
use vscc_sample::poses::{self, Sequence};
use vscc_sample::skeleton::{Limb, Pose, Trail, flat, toe};

use super::build::Weapon;
use super::{Actor, Figure, Genre, Script};
use crate::Label;

const STANDING: [Sequence; 11] = [
    poses::JAB,
    poses::JAB,
    poses::STRAIGHT,
    poses::STRAIGHT,
    poses::SIDE_KICK,
    poses::SIDE_KICK,
    poses::ROUNDHOUSE,
    poses::AXE_KICK,
    poses::EMBER_PALM,
    poses::CINDER_RUSH,
    poses::DAWN_FIST,
];

fn strikes(pose: &Pose) -> bool {
    pose.acting.is_some() && !matches!(pose.trail, Trail::Torch(_))
}

impl Actor {
    pub(super) fn attack(&mut self) -> Script {
        let mut lunge = self.stance;
        if self.build.weapon != Weapon::Gun && self.dice.chance(0.75) {
            let step = self.dice.between(14.0, 28.0) as i16;
            lunge.pose = lunge.pose.legs(toe(-step), flat(step));
            (lunge.pose.hips, lunge.pose.lean) = (at(6.0, self.dice.between(32.0, 44.0)), self.dice.between(5.0, 32.0));
        }
        self.blow(&STANDING, self.stance, lunge, [Label::Ready, Label::Strike])
    }

    pub(super) fn low_attack(&mut self) -> Script {
        let (low, kinds) = (self.crouched(), [poses::LOW_JAB, poses::SHIN_KICK, poses::SWEEP]);
        self.blow(&kinds, low, low, [Label::Crouch, Label::LowStrike])
    }

    pub(super) fn air_attack(&mut self) -> Script {
        let ([_, top, fall], kinds) = (self.airborne(), [poses::AIR_PUNCH, poses::FLYING_KICK, poses::FLYING_KICK]);
        self.blow(&kinds, top, fall, [Label::Jump, Label::AirStrike])
    }

    /// Goes from `rest` through a wind-up and a hit, and part of the way back. `lunge` is the body behind a weapon.
    fn blow(&mut self, unarmed: &[Sequence], rest: Figure, lunge: Figure, [ready, strike]: [Label; 2]) -> Script {
        let is_armed = self.build.weapon != Weapon::None && self.dice.chance(0.85);
        let [wind_up, mut hit] = if is_armed { self.swing(rest, lunge) } else { self.punch_or_kick(unarmed, rest) };
        let dice = &mut self.dice;
        // From hardly any frames between the keys to all of them.
        let (fullness, end) = (dice.between(0.1, 0.9), dice.pick(&[rest, rest, wind_up]).varied(5.0, dice));
        let (smeared, lingering) = (hit, dice.pick(&[0.0, 0.0, 0.5]));
        (hit.smear, hit.flame) = (0.0, 0.0);
        let fading = Figure { smear: smeared.smear * lingering, flame: smeared.flame * lingering, ..hit };
        // In a platform game the wind-up is held, as a warning.
        let warning = if self.genre == Genre::Platform { fullness * 0.7 } else { 0.0 };
        let frames = [
            (fullness * 0.4, rest.varied(1.5, dice), ready),
            (fullness, rest.towards(wind_up, 0.6), ready),
            (0.85, wind_up, ready),
            (warning, wind_up.varied(1.2, dice), ready),
            (warning, wind_up.varied(1.2, dice), ready),
            (fullness * 0.6, wind_up.towards(hit, 0.3), ready),
            (1.0, smeared, strike),
            (fullness, fading.varied(1.5, dice), strike),
            (fullness * 0.4, hit.towards(end, 0.12), strike),
            (fullness, hit.towards(end, 0.62), ready),
            (fullness * 0.7, hit.towards(end, 0.85), ready),
            (fullness * 0.3, rest.varied(2.5, dice), ready),
        ];
        frames.into_iter().filter(|(chance, ..)| dice.chance(*chance)).map(|(_, it, label)| (it, label)).collect()
    }

    fn punch_or_kick(&mut self, among: &[Sequence], rest: Figure) -> [Figure; 2] {
        let keys = self.dice.pick(among).poses;
        let hits: Vec<usize> = (1..keys.len()).filter(|&at| strikes(&keys[at]) && !strikes(&keys[at - 1])).collect();
        let at = self.dice.pick(&hits);
        let dice = &mut self.dice;
        let wind_up = rest.towards(Figure::of(keys[at - 1], rest.aim).varied(6.0, dice), self.vigour);
        let mut hit = Figure::of(keys[at], rest.aim).varied(5.0, dice);
        match keys[at].acting {
            Some(arm @ (Limb::NearArm | Limb::FarArm)) => {
                let degrees = keys[at].wrists[arm as usize].degrees() + dice.about(40.0);
                hit.pose.wrists[arm as usize] = Point::heading(degrees) * dice.between(29.0, 40.0);
            }
            Some(leg) => {
                let ankle = &mut hit.pose.feet[leg as usize - 2].ankle;
                let reach = *ankle - hit.pose.hips;
                *ankle = hit.pose.hips + Point::heading(reach.degrees() + dice.about(40.0)) * dice.between(46.0, 56.0);
                ankle.y = ankle.y.max(6.0);
            }
            None => {}
        }
        // Many artists move only the limb.
        if matches!(keys[at].acting, Some(Limb::NearArm | Limb::FarArm)) && dice.chance(0.4) {
            let Pose { wrists, twist, acting, .. } = hit.pose;
            hit.pose = Pose { wrists, twist, acting, ..rest.towards(hit, dice.between(0.0, 0.5)).pose };
        }
        let showiness = if self.genre == Genre::Platform { 0.5 } else { 0.15 };
        hit.smear = if dice.chance(showiness) { dice.pick(&[-1.0, 1.0]) * dice.between(40.0, 110.0) } else { 0.0 };
        hit.flame = if dice.chance(showiness * 0.6) { dice.between(5.0, 16.0) } else { 0.0 };
        [wind_up, hit]
    }

    fn swing(&mut self, rest: Figure, lunge: Figure) -> [Figure; 2] {
        let (dice, hand) = (&mut self.dice, self.build.weapon_hand);
        // Where the weapon points in the wind-up and in the hit: a chop, a rising cut, a level one and a thrust.
        let swings = [(130.0, -10.0), (110.0, -35.0), (-150.0, 40.0), (175.0, 0.0), (0.0, 0.0)];
        let is_shot = self.build.weapon == Weapon::Gun;
        let (from, to) = if is_shot { (20.0, 0.0) } else { dice.pick(&swings) };
        let (mut wind_up, mut hit) = (Figure { aim: from, ..rest }, Figure { aim: to, ..lunge });
        wind_up.pose.lean -= dice.between(0.0, 16.0);
        wind_up.pose.wrists[hand] =
            if from.abs() > 90.0 { Point::heading(from * 0.85) * 22.0 } else { at(-4.0, -14.0) };
        hit.pose.wrists[hand] = Point::heading(to * 0.7 - 10.0) * 29.0;
        hit.pose.twist = if hand == 0 { 0.9 } else { 0.0 };
        if dice.chance(0.4) {
            [&mut wind_up, &mut hit].into_iter().for_each(|it| it.pose.wrists = [it.pose.wrists[hand]; 2]);
        }
        if is_shot || from == to {
            hit.flame = if dice.chance(0.6) { dice.between(3.0, 10.0) } else { 0.0 };
        } else if dice.chance(0.7) {
            hit.smear = (to - from) * dice.between(0.5, 1.4);
        } else if dice.chance(0.4) {
            hit.flame = dice.between(8.0, 26.0);
        }
        [wind_up.varied(5.0, dice), hit.varied(4.0, dice)]
    }
}
