//! The attacks that a fighter needs and the art lacks, made from the poses of its quickest blow. Most packs draw one or
//! two standing attacks, and with those alone a fighter cannot close in, jump in, meet a jump or spend meter.
//!
//! Lengths are in hundredths of the fighter's height, and reach counts from the front of the standing pose.

use vscc_core::{
    Contact, Environment, Frame, Hit, Input, Move, Point, Rank, Rect, Speed, Ticks, Trigger, Weight, rules,
};

use super::attacks::{self, Inputs};
use super::moves::MoveBuilder;
use crate::specials::{self, pose_only};

/// No Lunge is needed if an attack starts within QUICK ticks and has FAIR_REACH.
const QUICK: u16 = 8;
const FAIR_REACH: i32 = 45;
/// An attack with this reach makes both Lunge and Rising Strike unnecessary.
const LONG_REACH: i32 = 130;
/// The range of a generated attack's reach. It is quicker than the drawn attack, so a long weapon's box is cut short.
const REACH_OF_A_BOX: [i32; 2] = [15, 55];
const REACH_OF_A_LUNGE: i32 = 55;
const REACH_OF_A_RISE: i32 = 28;
const REACH_OF_A_SUPER: i32 = 60;
/// The highest that a generated box begins, and the lowest that it ends, so that it meets a short opponent and a tall one.
const HEIGHTS_OF_A_BOX: [i32; 2] = [20, 75];
const SUPER_COST: u16 = 1000;
/// The frame that strikes, between the wind-up and the recovery.
const BLOW: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MissingAttack {
    Lunge,
    Air,
    Rising,
    Super,
}

impl MissingAttack {
    pub const ALL: [Self; 4] = [Self::Lunge, Self::Air, Self::Rising, Self::Super];

    /// The move's name, and what the art lacks.
    pub const fn facts(self) -> (&'static str, &'static str) {
        match self {
            Self::Lunge => ("Lunge", "quick attack that reaches far"),
            Self::Air => ("Air Strike", "air attack"),
            Self::Rising => ("Rising Strike", "answer to a jump"),
            Self::Super => ("Super Strike", "use for meter"),
        }
    }

    /// The start-up, active and recovery ticks, and the least fair damage. The recovery is lengthened to reach it.
    const fn timing(self) -> ([u16; 3], f64) {
        match self {
            Self::Lunge => ([6, 3, 12], 60.0),
            Self::Air => ([5, 8, 9], 45.0),
            Self::Rising => ([4, 8, 22], 85.0),
            Self::Super => ([8, 4, 36], 100.0),
        }
    }

    pub fn take_input(self, inputs: &mut Inputs) -> Option<Input> {
        match self {
            Self::Lunge => inputs.take_button(Environment::STAND),
            Self::Air => inputs.take_button(Environment::AIR),
            Self::Rising => inputs.take_with(&["623"], Environment::STAND),
            Self::Super => inputs.take_with(&["236236"], Environment::STAND),
        }
    }
}

/// Generates the missing attacks from `model`, the fighter's quickest standing attack.
pub struct AttackGenerator<'a> {
    builder: &'a MoveBuilder<'a>,
    /// How far forward the standing pose can be hit, in pixels.
    front: i32,
    pub model: Move,
}

impl<'a> AttackGenerator<'a> {
    /// With no standing blow among its `attacks`, the fighter throws itself forward in the pose of `stride`.
    pub fn new(builder: &'a MoveBuilder<'a>, attacks: &[Move], stride: &Frame) -> Self {
        let blows = attacks.iter().filter(|attack| is_standing_blow(attack));
        let model = blows.min_by_key(|blow| attacks::quickness(blow)).cloned().unwrap_or_else(|| builder.shove(stride));
        let front = Rect::around(builder.rest.targets.iter().copied()).map_or(0, |body| body.right.into());
        Self { builder, front, model }
    }

    fn pixels(&self, hundredths: i32) -> i32 {
        self.builder.build.height * hundredths / 100
    }

    fn x_at_reach(&self, reach: i32) -> i32 {
        self.front + self.pixels(reach)
    }

    pub fn lacks(&self, attacks: &[Move], need: MissingAttack) -> bool {
        let meets_it = |attack: &Move| {
            let reaches = |reach| is_standing_blow(attack) && attacks::tip(attack) >= self.x_at_reach(reach);
            match need {
                MissingAttack::Lunge => {
                    reaches(if attacks::quickness(attack).0 <= QUICK { FAIR_REACH } else { LONG_REACH })
                }
                MissingAttack::Air => attack.environments.contains(Environment::AIR),
                MissingAttack::Rising => {
                    reaches(LONG_REACH) || attack.frames.iter().any(|frame| frame.speed_change.y.0 > 0)
                }
                MissingAttack::Super => attack.meter_cost > 0,
            }
        };
        !attacks.iter().any(meets_it)
    }

    pub fn make(&self, need: MissingAttack, input: Input) -> Move {
        let (MoveBuilder { build, rest, .. }, (ticks, damage)) = (self.builder, need.timing());
        let trigger = Trigger::Player(vec![input]);
        let mut made = Move { frames: self.poses(ticks).into(), ..Move::new(need.facts().0, trigger) };
        let weight =
            if matches!(need, MissingAttack::Lunge | MissingAttack::Air) { Weight::Medium } else { Weight::Heavy };
        match need {
            MissingAttack::Lunge => {
                self.step_in(&mut made, REACH_OF_A_LUNGE);
                made.environments = self.builder.standing_stances;
            }
            MissingAttack::Air => made.environments = Environment::AIR,
            MissingAttack::Rising => {
                specials::leap(&mut made, BLOW, *build, rules::gravity(self.builder.character));
                made.frames[0].targets.clone_from(&rest.targets);
                // Around the upper front of the figure, and so the head and the limb that strikes.
                let blow = &made.frames[BLOW];
                let solid = blow.picture.and_then(|id| self.builder.character.pictures.get(id)?.solid_figure());
                let figure = solid.map(|solid| blow.place(solid)).unwrap_or_default();
                let near = Point::clamped(0, self.pixels(33));
                let far = Point::clamped(
                    self.x_at_reach(REACH_OF_A_RISE).max(1),
                    i32::from(figure.top).clamp(self.pixels(60) + 1, self.pixels(110) + 1),
                );
                made.frames[BLOW].boxes = vec![Rect::between(near, far)];
            }
            MissingAttack::Super => {
                self.step_in(&mut made, REACH_OF_A_SUPER);
                (made.rank, made.meter_cost) = (Rank::Super, SUPER_COST);
            }
        }
        attacks::pad_recovery(&mut made, *build, damage);
        if need != MissingAttack::Rising {
            attacks::give_hits(&mut made, weight, *build);
        }
        let drawn = attacks::active_frames(&self.model).start;
        let Hit { hit_sound, block_sound, .. } = self.model.hit_of(drawn);
        made.frames[BLOW].sound = self.model.frames[drawn].sound;
        made.set_hit(BLOW, Hit { hit_sound, block_sound, ..made.hit_of(BLOW) });
        made
    }

    /// The start-up, active and recovery frames. The attack box hits a crouching opponent, but is too high to be a low.
    fn poses(&self, [startup, active, recovery]: [u16; 3]) -> [Frame; 3] {
        let (frames, blow) = (&self.model.frames, attacks::active_frames(&self.model).start);
        let pose = |frame: Option<&Frame>, ticks| Frame {
            ticks: Ticks(ticks),
            ..pose_only(frame.unwrap_or(&self.builder.rest))
        };
        let drawn = Rect::around(frames[blow].boxes.iter().copied()).unwrap_or_default();
        let right = i32::from(drawn.right)
            .clamp(self.x_at_reach(REACH_OF_A_BOX[0]), self.x_at_reach(REACH_OF_A_BOX[1]))
            .max(self.front + 1);
        let left = i32::from(drawn.left).clamp(right - self.pixels(50), right - self.pixels(25)).min(right - 1);
        let [bottom, top] = HEIGHTS_OF_A_BOX.map(|height| self.pixels(height));
        let top = i32::from(drawn.top).clamp(top, self.pixels(90)).max(bottom + 1);
        let boxes = vec![Rect::between(Point::clamped(left, bottom), Point::clamped(right, top))];
        [
            pose(frames[..blow].last(), startup),
            Frame { boxes, ..pose(frames.get(blow), active) },
            pose(frames.last(), recovery),
        ]
    }

    /// Makes the fighter step forward during start-up, far enough for the hit to have `reach`.
    fn step_in(&self, made: &mut Move, reach: i32) {
        let way = (self.x_at_reach(reach) - attacks::tip(made)).max(0);
        let [wind_up, blow, ..] = made.frames.as_mut_slice() else { return };
        wind_up.speed_change.x = Speed(way * Speed::PIXEL / i32::from(wind_up.ticks.0)).min(Speed::MAX);
        blow.zero_x = true;
    }
}

fn is_standing_blow(attack: &Move) -> bool {
    let first = attack.frames.get(attacks::active_frames(attack).start);
    attack.environments.contains(Environment::STAND)
        && first.is_some_and(|frame| !frame.boxes_of(Contact::Attack).is_empty())
}
