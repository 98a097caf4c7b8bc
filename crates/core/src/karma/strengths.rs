//! What makes an attack better or worse than its boxes and travel show. Each strength is a fraction, and the fair damage
//! is divided by one plus their sum. An ordinary blow has none.

use crate::timing::FrameData;
use crate::{Build, Contact, Frame, Guard, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    AdvantageOnHit,
    ShortStun,
    AdvantageOnBlock,
    Low,
    Overhead,
    Unblockable,
    Invulnerable,
    Armour,
    LongReach,
    Air,
    Projectile,
    Throw,
}

/// A number for each of [`Strength::ALL`].
pub type Strengths = [f64; Strength::ALL.len()];

/// Frame advantage within these costs and earns nothing, and beyond the second pair nothing more.
const USUAL_ON_HIT: [i32; 2] = [-3, 4];
const EXTREME_ON_HIT: [i32; 2] = [-13, 24];
const USUAL_ON_BLOCK: i32 = 2;
const EXTREME_ON_BLOCK: i32 = 17;
/// Where frame data gives no advantage, as in the air, the attacker is taken to need this many ticks after the hit.
const USUAL_RECOVERY: i32 = 18;
/// An attack that recovers as slowly as this is a gamble, so its invulnerability or armour is already paid for.
const RISKY_RECOVERY: f64 = 40.0;
/// In body heights from the origin.
const USUAL_REACH: f64 = 0.9;
const EXTREME_REACH: f64 = 2.4;

impl Strength {
    pub const ALL: [Self; 12] = [
        Self::AdvantageOnHit,
        Self::ShortStun,
        Self::AdvantageOnBlock,
        Self::Low,
        Self::Overhead,
        Self::Unblockable,
        Self::Invulnerable,
        Self::Armour,
        Self::LongReach,
        Self::Air,
        Self::Projectile,
        Self::Throw,
    ];

    /// Its name, and its weight: for each tick of advantage, for each body height of reach, or else for the whole.
    const fn facts(self) -> (&'static str, f64) {
        match self {
            Self::AdvantageOnHit => ("Advantage on hit", 0.02),
            Self::ShortStun => ("Short stun", -0.02),
            Self::AdvantageOnBlock => ("Advantage on block", 0.003),
            Self::Low => ("Low", 0.05),
            Self::Overhead => ("Overhead", 0.05),
            Self::Unblockable => ("Unblockable", 0.6),
            Self::Invulnerable => ("Invulnerable start", 0.8),
            Self::Armour => ("Armoured start", 0.25),
            Self::LongReach => ("Long reach", 0.6),
            Self::Air => ("From the air", 0.1),
            Self::Projectile => ("Projectile", 0.1),
            Self::Throw => ("Throw", -0.1),
        }
    }

    pub const fn title(self) -> &'static str {
        self.facts().0
    }
}

/// What the fair damage is divided by.
pub fn divisor(strengths: &[f64]) -> f64 {
    1.0 + strengths.iter().sum::<f64>()
}

/// An attack, with the first and last of its hits. Each is a move and a frame, and may belong to a follow-up.
pub(super) struct Attack<'a> {
    pub leader: &'a Move,
    pub timing: FrameData,
    pub first_hit: (&'a Move, usize),
    pub last_hit: (&'a Move, usize),
    pub shoots: bool,
    pub build: Build,
}

impl Attack<'_> {
    pub fn strengths(&self) -> Strengths {
        let ((striking, frame), is_air) = (self.first_hit, self.leader.is_air_only());
        let (guard, grabs) = (striking.guard_of(frame, self.build), striking.frames[frame].contact == Contact::Grab);
        let last = self.last_hit.0.hit_of(self.last_hit.1);
        let advantage = |known: Option<i32>, applies: bool, stun: u16| {
            known.or(applies.then_some(i32::from(stun) - USUAL_RECOVERY)).unwrap_or(0)
        };
        let on_hit = advantage(self.timing.on_hit, !self.timing.knocks_down && !grabs, last.hit_stun().0);
        let on_block = advantage(self.timing.on_block, guard != Guard::Unblockable, last.block_stun().0);
        let safety = (1.0 - f64::from(self.timing.recovery) / RISKY_RECOVERY).max(0.0);
        let amount = |strength| match strength {
            Strength::AdvantageOnHit => f64::from(on_hit.clamp(USUAL_ON_HIT[1], EXTREME_ON_HIT[1]) - USUAL_ON_HIT[1]),
            Strength::ShortStun if is_air => 0.0,
            Strength::ShortStun => f64::from(USUAL_ON_HIT[0] - on_hit.clamp(EXTREME_ON_HIT[0], USUAL_ON_HIT[0])),
            Strength::AdvantageOnBlock => f64::from(on_block.clamp(USUAL_ON_BLOCK, EXTREME_ON_BLOCK) - USUAL_ON_BLOCK),
            Strength::Low => f64::from(guard == Guard::Low),
            Strength::Overhead => f64::from(guard == Guard::Overhead && !is_air),
            Strength::Unblockable => f64::from(guard == Guard::Unblockable && !grabs),
            Strength::Invulnerable => safety * self.part_of_startup(|it| it.dodges_strikes || it.targets.is_empty()),
            Strength::Armour => safety * self.part_of_startup(|frame| frame.armour > 0),
            Strength::LongReach => reach(self.leader, self.build).clamp(USUAL_REACH, EXTREME_REACH) - USUAL_REACH,
            Strength::Air => f64::from(is_air),
            Strength::Projectile => f64::from(self.shoots),
            Strength::Throw => f64::from(grabs),
        };
        Strength::ALL.map(|strength| strength.facts().1 * amount(strength))
    }

    /// The part of the ticks before the leader strikes or launches for which this holds. If it does neither, as a
    /// parry that leads to a counter, that is none.
    fn part_of_startup(&self, holds: fn(&Frame) -> bool) -> f64 {
        let frames = &self.leader.frames;
        let startup = &frames[..frames.iter().position(|frame| frame.strikes() || frame.spawn.is_some()).unwrap_or(0)];
        let ticks = |frame: &Frame| f64::from(frame.ticks.0);
        startup.iter().filter(|frame| holds(frame)).map(ticks).sum::<f64>()
            / startup.iter().map(ticks).sum::<f64>().max(1.0)
    }
}

/// How far in front of the origin its own boxes strike, in body heights.
pub(super) fn reach(attack: &Move, build: Build) -> f64 {
    let boxes = attack.frames.iter().filter(|frame| frame.strikes()).flat_map(|frame| &frame.boxes);
    f64::from(boxes.map(|part| part.right).max().unwrap_or(0)) / f64::from(build.height)
}
