//! The damage and life that bring every pairing's lead nearest to zero, with as little change as will do.
//!
//! Each fighter has one setting for its strength, which moves its life and all its damage, and one for each attack.
//! An attack matters more against some opponents than against others, so those can even out single pairings.

use std::ops::RangeInclusive;

use vscc_core::karma::Scorer;
use vscc_core::{Character, Damage, Move, MoveId};

use super::evidence::Pairing;
use super::{Aim, Tournament};

/// A setting moves by this much at a time. Settings are logarithms, so it is 2%.
const STEP: f64 = 0.02;
const MOST_SWEEPS: usize = 150;
/// The part of a change in strength that goes to life. The rest goes to damage.
const LIFE_PART: f64 = 0.15;
/// A newcomer's few moves usually need this much strength. It all goes to damage, as more life on both sides would only
/// draw the rounds out when two such fighters meet.
const NEWCOMERS_STRENGTH: f64 = 1.15;
/// Tune takes no attack beyond these multiples of its fair damage.
const BELIEVABLE: RangeInclusive<f64> = 0.3..=4.0;
/// For that purpose, every attack is taken to deserve at least this much.
const LEAST_FAIR: i32 = 30;
/// A fair damage beyond the first comes from a standing pose that is far too small. Tune starts from the second instead.
const ABSURD_FAIR: [i32; 2] = [1000, 120];
/// Tune raises no attack beyond this damage.
const MOST_DAMAGE: f64 = 350.0;
/// Beyond this lead a pairing is lost anyway, so it weighs no more heavily and cannot spoil the others.
const HOPELESS: f64 = 0.4;
/// No attack's own setting goes further.
const MOST_EMPHASIS: f64 = 0.9;
/// For the size of such a setting, and for its square.
const EMPHASIS_COST: [f64; 2] = [0.005, 0.012];
const STRENGTH_COST: f64 = 0.01;
/// The lead that a fighter gains for each unit of damage. It is under 1, as the CPU takes more care against a threat.
const LEAD_PER_DAMAGE: f64 = 0.8;

pub fn is_pinned(found: &Move) -> bool {
    found.pinned || matches!(found.damage, Damage::Pinned(_))
}

pub fn effect_of(factor: f64) -> f64 {
    libm::pow(factor, LEAD_PER_DAMAGE)
}

pub struct Attack {
    pub id: MoveId,
    /// What it asked for before tuning, and what was fair for it then.
    original: u32,
    fair: i32,
    /// The factor at which its settings are zero.
    start: f64,
    pub is_pinned: bool,
    /// Its own setting, on top of the fighter's strength.
    pub emphasis: i32,
    /// Its damage over the original, which follows from the settings.
    pub factor: f64,
    /// The harm that it does at that damage, over what it did at the original.
    pub effect: f64,
}

impl Attack {
    pub fn fair_factor(&self) -> f64 {
        f64::from(self.fair.max(LEAST_FAIR)) / f64::from(self.original)
    }

    fn follow(&mut self, strength: f64) {
        if !self.is_pinned {
            let original = f64::from(self.original);
            let least = (BELIEVABLE.start() * self.fair_factor()).min(self.start);
            let most = (BELIEVABLE.end() * self.fair_factor()).min(MOST_DAMAGE / original).max(self.start);
            let wanted = (self.start * libm::exp(strength + f64::from(self.emphasis) * STEP)).clamp(least, most);
            self.factor = wanted.max(1.0 / original);
            self.effect = effect_of(self.factor);
        }
    }
}

/// A fighter and its settings.
pub struct Subject<'a> {
    pub original: &'a Character,
    /// With the changes of pace, but without those of damage and life.
    pub paced: Character,
    /// In the order of their ids.
    pub attacks: Vec<Attack>,
    strength: i32,
    /// Not rounded, so that every step of the strength has an effect.
    pub life: f64,
}

impl<'a> Subject<'a> {
    pub fn new(original: &'a Character) -> Self {
        let attacks = Scorer::default().all(original).into_iter().filter_map(|(id, score)| {
            let found = original.moves.get(id).filter(|found| score.damage > 0 && found.role().is_none())?;
            let original = found.damage.given_fair(score.fair).max(1);
            let fair = if score.fair > ABSURD_FAIR[0] { ABSURD_FAIR[1] } else { score.fair };
            let is_absurd = score.fair.min(original as i32) > ABSURD_FAIR[0];
            let start = if is_absurd { f64::from(fair) / f64::from(original) } else { 1.0 };
            Some(Attack {
                id,
                original,
                fair,
                start,
                is_pinned: is_pinned(found),
                emphasis: 0,
                factor: 1.0,
                effect: 1.0,
            })
        });
        Self { original, paced: original.clone(), attacks: attacks.collect(), strength: 0, life: original.life.into() }
    }

    /// The fighter with all its changes.
    pub fn character(&self) -> Character {
        let (mut character, mut scorer) =
            (Character { life: self.whole_life(), ..self.paced.clone() }, Scorer::default());
        for attack in self.attacks.iter().filter(|attack| !attack.is_pinned) {
            let wanted = (f64::from(attack.original) * attack.factor).round() as u32;
            let fair = scorer.score(&self.paced, attack.id).map_or(0, |score| score.fair);
            if self.paced.moves.get(attack.id).is_some_and(|found| found.damage.given_fair(fair) != wanted)
                && let Some(found) = character.moves.get_mut(attack.id)
            {
                found.tune(Default::default(), Damage::Adjusted((wanted as i32).saturating_sub(fair)));
            }
        }
        character
    }

    /// Moves one setting: an attack's, or with none the strength.
    fn nudge(&mut self, attack: Option<usize>, steps: i32, aim: Aim) {
        *attack.map_or(&mut self.strength, |attack| &mut self.attacks[attack].emphasis) += steps;
        let (strength, life) = (f64::from(self.strength) * STEP, f64::from(self.original.life));
        let changed = attack.map_or(0..self.attacks.len(), |attack| attack..attack + 1);
        let for_life = match aim {
            Aim::EachPairing => strength * LIFE_PART,
            Aim::AnyOpponent => (strength - strength.clamp(0.0, NEWCOMERS_STRENGTH)) / 2.0,
        };
        self.attacks[changed].iter_mut().for_each(|attack| attack.follow(strength - for_life));
        self.life = self.limited(life * libm::exp(for_life));
    }

    /// Within a quarter of what it was, and no further from the usual life than a quarter or than it was.
    fn limited(&self, wanted: f64) -> f64 {
        let (life, usual) = (f64::from(self.original.life), f64::from(Character::USUAL_LIFE));
        wanted.clamp((0.75 * life.max(usual)).ceil().min(life), (1.25 * life.min(usual)).floor().max(life))
    }

    /// It changes by tens.
    pub fn whole_life(&self) -> u32 {
        let original = f64::from(self.original.life);
        self.limited(original + 10.0 * ((self.life - original) / 10.0).round()) as u32
    }

    /// What a setting costs, in the units of a squared lead. Any change at all has a price, so many stay at zero.
    fn cost(&self, attack: Option<usize>) -> f64 {
        match attack.map(|attack| (f64::from(self.attacks[attack].emphasis) * STEP).abs()) {
            Some(size) if size > MOST_EMPHASIS => f64::INFINITY,
            Some(size) => EMPHASIS_COST[0] * size + EMPHASIS_COST[1] * size * size,
            None => STRENGTH_COST * (f64::from(self.strength) * STEP).abs(),
        }
    }
}

impl Tournament<'_> {
    /// Changes the settings, a step at a time and each in turn, for as long as that helps.
    pub(super) fn fit(&mut self, by_attack: bool) {
        // Strength goes first, so that single attacks change only for what it cannot mend.
        for by_attack in [false, by_attack] {
            _ = (0..MOST_SWEEPS)
                .all(|_| (0..self.free).filter(|&fighter| self.improve(fighter, by_attack)).count() > 0);
        }
    }

    /// Whether any of the fighter's settings has moved.
    fn improve(&mut self, fighter: usize, by_attack: bool) -> bool {
        let (subjects, aim) = (&mut self.subjects, self.aim);
        let own: Vec<&Pairing> = self.pairings.iter().filter(|pairing| pairing.side_of(fighter).is_some()).collect();
        let attacks = 0..if by_attack { subjects[fighter].attacks.len() } else { 0 };
        let improves = |setting: &Option<usize>| {
            let loss = |subjects: &[Subject]| {
                let weighted = own.iter().map(|it| it.weight * unevenness(it, subjects, aim));
                weighted.sum::<f64>() + subjects[fighter].cost(*setting)
            };
            let before = loss(subjects);
            [1, -1].into_iter().any(|step| {
                subjects[fighter].nudge(*setting, step, aim);
                let is_better = loss(subjects) < before;
                if !is_better {
                    subjects[fighter].nudge(*setting, -step, aim);
                }
                is_better
            })
        };
        std::iter::once(None).chain(attacks.map(Some)).filter(improves).count() > 0
    }
}

/// The square of the lead, or Huber's loss where single pairings matter.
fn unevenness(pairing: &Pairing, subjects: &[Subject], aim: Aim) -> f64 {
    let lead = pairing.lead(subjects).abs();
    if aim == Aim::AnyOpponent {
        return lead * lead;
    }
    // The same lead wins more often in longer rounds, so lowering everyone's damage is no gain.
    pairing.length(subjects).max(1.0) * if lead < HOPELESS { lead * lead } else { HOPELESS * (2.0 * lead - HOPELESS) }
}
