//! The Karma of the whole fighter: that of its moves, and of its life, speed and size.

use std::ops::RangeInclusive;

use super::{Score, strengths};
use crate::rules::Gait;
use crate::{Character, MoveId};

/// Quickness and reach are the mean of this many of the best attacks, as those decide most exchanges.
const BEST: usize = 2;
/// A slower attack is usually blocked, so its reach does not count.
const QUICK_ENOUGH: u32 = 12;
/// Reach beyond this, in body heights, adds little.
const MOST_REACH: f64 = 1.6;

/// The Karma of being stronger by this fraction. It is about what that much more damage on each of the sample's
/// attacks would come to.
pub fn karma_of(strength: f64) -> i32 {
    (-1500.0 * strength).round() as i32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Life,
    Quickness,
    WalkSpeed,
    Reach,
    Size,
}

impl Quality {
    pub const ALL: [Self; 5] = [Self::Life, Self::Quickness, Self::WalkSpeed, Self::Reach, Self::Size];

    pub const fn title(self) -> &'static str {
        ["Life", "Quickness", "Walk speed", "Reach", "Size"][self as usize]
    }

    pub const fn measured_as(self) -> &'static str {
        match self {
            Self::Life => "Life",
            Self::Quickness => "Start-up of the two quickest blows, in ticks",
            Self::WalkSpeed => "Walk as shown, in pixels a tick",
            Self::Reach => "Two longest quick blows, in % of the height",
            Self::Size => "Height as shown, in pixels",
        }
    }

    /// The measures that have no Karma.
    pub const fn usual(self) -> RangeInclusive<f64> {
        match self {
            Self::Life => Character::USUAL_LIFE as f64..=Character::USUAL_LIFE as f64,
            Self::Quickness => 3.0..=3.0,
            Self::WalkSpeed => 2.0..=3.0,
            Self::Reach => 70.0..=80.0,
            Self::Size => 85.0..=105.0,
        }
    }

    /// By what fraction this measure makes a fighter stronger. Doubling counts as much as halving does the other way.
    fn strength(self, measure: f64) -> f64 {
        // The second number is added to the measure, as a start-up of 1 is not twice as good as one of 2.
        let (weight, added) = match self {
            Self::Life => (1.0, 0.0),
            Self::Quickness => (-2.4, 8.0),
            Self::WalkSpeed => (0.05, 0.5),
            Self::Reach => (0.7, 20.0),
            Self::Size => (0.3, 20.0),
        };
        let usual = measure.clamp(*self.usual().start(), *self.usual().end());
        weight * libm::log((measure + added).max(f64::MIN_POSITIVE) / (usual + added))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QualityScore {
    pub quality: Quality,
    pub measure: f64,
    /// By what fraction it makes the fighter stronger.
    pub strength: f64,
    pub karma: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FighterScore {
    /// None for a fighter with no attack.
    pub qualities: Vec<QualityScore>,
    /// Of the moves, the qualities and `Character::measured_karma` together.
    pub karma: i32,
}

impl FighterScore {
    /// `scores` are from `Scorer::all`.
    pub fn of(character: &Character, scores: &[(MoveId, Score)]) -> Self {
        let of_moves = scores.iter().fold(0, |sum: i32, (_, score)| sum.saturating_add(score.karma));
        let attacks = scores.iter().filter(|(_, score)| !score.hits.is_empty());
        let Some(build) = character.build().filter(|_| attacks.clone().next().is_some()) else {
            return Self { karma: of_moves, ..Self::default() };
        };
        // The blows that the fighter can start on the ground at any time.
        let pokes = attacks.filter_map(|(id, score)| {
            let found = character.moves.get(*id).filter(|found| found.frames.iter().any(|frame| frame.strikes()))?;
            let is_ready = found.meter_cost == 0 && found.conditions.is_empty() && !found.branch_only;
            let is_blow = found.role().is_none() && score.strengths[strengths::Strength::Throw as usize] == 0.0;
            (is_ready && is_blow && !found.is_air_only()).then(|| (score.startup, strengths::reach(found, build)))
        });
        let pokes: Vec<(u32, f64)> = pokes.collect();
        let quickest = pokes.iter().map(|(startup, _)| *startup).min().unwrap_or(0);
        let shown = f64::from(character.art_scale.0) / 100.0;
        let score = |quality: Quality| {
            let measure = match quality {
                Quality::Life => f64::from(character.life),
                Quality::Quickness => mean_of_greatest(pokes.iter().map(|(startup, _)| -f64::from(*startup)))?.abs(),
                Quality::WalkSpeed => Gait::of(character).walk.as_pixels() * shown,
                Quality::Reach => {
                    let quick = pokes.iter().filter(|(startup, _)| *startup <= QUICK_ENOUGH.max(quickest));
                    mean_of_greatest(quick.map(|(_, reach)| 100.0 * reach.clamp(0.0, MOST_REACH)))?
                }
                Quality::Size => f64::from(build.height) * shown,
            };
            let strength = quality.strength(measure);
            Some(QualityScore { quality, measure, strength, karma: karma_of(strength) })
        };
        let qualities: Vec<QualityScore> = Quality::ALL.into_iter().filter_map(score).collect();
        let karma = qualities.iter().fold(of_moves, |sum, quality| sum.saturating_add(quality.karma));
        Self { qualities, karma: karma.saturating_add(character.measured_karma) }
    }
}

fn mean_of_greatest(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(|one, other| other.total_cmp(one));
    values.truncate(BEST);
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}
