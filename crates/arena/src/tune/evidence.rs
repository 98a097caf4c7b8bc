//! What the matches of each pairing have shown.

use rayon::prelude::*;
use vscc_core::{Character, Percent, Progress, Refusal};

use super::fit::{Subject, effect_of};
use super::{Tournament, sparring};
use crate::balance::{Matchup, Trial, play};
use crate::{Arena, Event, FighterId, Kit, Level};

/// So many matches are played in a row, on one thread.
const SERIES: u32 = 4;
/// The standard deviation of the lead in a single match.
const SPREAD: f64 = 0.4;
/// A lead this small is about 55% of the matches.
const EVEN: f64 = 0.04;
/// Each side is credited with this share of a life, so that a fighter who never lands a hit still has a lead.
const TOKEN_HARM: f64 = 0.02;

pub struct Pairing {
    pub pair: [usize; 2],
    level: Level,
    /// How much its lead matters, and so how often it is played.
    pub weight: f64,
    /// Whether a new sparring partner takes the second fighter's place in each series.
    is_sparring: bool,
    /// Older ones count for less.
    matches: f64,
    /// For each side, the life that each of its attacks would have taken at its original damage.
    harm: [Vec<f64>; 2],
}

impl Pairing {
    pub fn new(pair: [usize; 2], level: Level, weight: f64, subjects: &[Subject]) -> Self {
        let harm = pair.map(|fighter| vec![0.0; subjects[fighter].attacks.len()]);
        Self { pair, level, weight, is_sparring: false, matches: 0.0, harm }
    }

    pub fn with_sparring_partners(self) -> Self {
        Self { is_sparring: true, ..self }
    }

    /// Call after a change, as the matches so far then tell less. They count for the part `kept` of what they did.
    pub fn fade(&mut self, kept: f64) {
        self.matches *= kept;
        self.harm.iter_mut().flatten().for_each(|harm| *harm *= kept);
    }

    /// What it plays when one of full weight plays so many. That is even, so that the two meet as often on each side.
    pub fn part_of(&self, matches: u32) -> u32 {
        2 * (f64::from(matches) * self.weight / 2.0).round().max(1.0) as u32
    }

    pub fn side_of(&self, fighter: usize) -> Option<usize> {
        self.pair.iter().position(|&it| it == fighter)
    }

    /// The lead of the first fighter that is to be expected with the damage and life that the two have now.
    pub fn lead(&self, subjects: &[Subject]) -> f64 {
        lead_of(self.lives_taken(subjects))
    }

    /// How many times as long as at first their rounds are to be expected to last.
    pub fn length(&self, subjects: &[Subject]) -> f64 {
        let [ours, theirs] = self.lives_taken(subjects);
        let at_first = self.lives_taken_if(|_, _| 1.0, |side| subjects[self.pair[side]].original.life.into());
        (at_first[0] * at_first[1] / (ours * theirs)).sqrt()
    }

    fn lives_taken(&self, subjects: &[Subject]) -> [f64; 2] {
        self.lives_taken_if(
            |side, attack| subjects[self.pair[side]].attacks[attack].effect,
            |side| subjects[self.pair[side]].life,
        )
    }

    fn lives_taken_if(&self, effect: impl Fn(usize, usize) -> f64, life: impl Fn(usize) -> f64) -> [f64; 2] {
        [0, 1].map(|side| {
            let harm: f64 = self.harm[side].iter().enumerate().map(|(attack, harm)| harm * effect(side, attack)).sum();
            harm / life(1 - side).max(1.0) + TOKEN_HARM * self.matches.max(0.1)
        })
    }

    /// The part of one side's harm that an attack does.
    pub fn share_of(&self, side: usize, attack: usize) -> f64 {
        self.harm[side][attack] / self.harm[side].iter().sum::<f64>().max(1.0)
    }
}

fn lead_of([ours, theirs]: [f64; 2]) -> f64 {
    libm::log(ours / theirs)
}

impl Tournament<'_> {
    /// Whether chance could account for all the leads together.
    pub(super) fn seems_even(&self) -> bool {
        let surprise = |pairing: &Pairing| {
            let lead = pairing.lead(&self.subjects);
            lead * lead / (EVEN * EVEN + SPREAD * SPREAD / pairing.matches.max(1.0))
        };
        let surprise: f64 = self.pairings.iter().map(surprise).sum();
        // The mean of a chi-squared distribution, and two standard deviations.
        let count = self.pairings.len() as f64;
        surprise <= count + 2.0 * (2.0 * count).sqrt()
    }

    pub(super) fn mean_lead(&self, fighter: usize, lead: impl Fn(&Pairing) -> f64) -> f64 {
        let own = self.pairings.iter().filter_map(|it| Some((it.weight, [1.0, -1.0][it.side_of(fighter)?] * lead(it))));
        let whole: f64 = own.clone().map(|(weight, _)| weight).sum();
        own.map(|(weight, lead)| lead * weight / whole).sum()
    }

    /// As much of a fighter's mean lead as it would also have if all had the usual life and fair damage. That much
    /// comes from how well it lands and avoids blows.
    pub(super) fn lead_by_play(&self, fighter: usize) -> f64 {
        let if_fair = |pairing: &Pairing| {
            let fair =
                |side: usize, attack: usize| effect_of(self.subjects[pairing.pair[side]].attacks[attack].fair_factor());
            lead_of(pairing.lives_taken_if(fair, |_| Character::USUAL_LIFE.into()))
        };
        let actual = self.mean_lead(fighter, |pairing| pairing.lead(&self.subjects));
        self.mean_lead(fighter, if_fair).clamp(actual.min(0.0), actual.max(0.0))
    }

    /// Plays each pairing its part of so many matches, with the fighters as they now are, and gives each fighter's results.
    pub(super) fn play(&mut self, matches: u32, seed: u64, progress: &Progress) -> Result<Vec<Matchup>, Refusal> {
        let characters: Vec<Character> = self.subjects.iter().map(Subject::character).collect();
        let kits = Kit::for_all(&characters);
        let firsts = |place: usize| {
            (0..self.pairings[place].part_of(matches)).step_by(SERIES as usize).map(move |first| (place, first))
        };
        let series: Vec<(usize, u32)> = (0..self.pairings.len()).flat_map(firsts).collect();
        let play_series = |(turn, &(place, first)): (usize, &(usize, u32))| {
            let (Pairing { pair, level, is_sparring, .. }, seed) =
                (&self.pairings[place], seed.wrapping_add(turn as u64));
            let matches = self.pairings[place].part_of(matches);
            let mut kits = pair.map(|fighter| kits[fighter].clone());
            if *is_sparring {
                kits[1] = Kit::new(&sparring::partner(seed), Percent(kits[1].scale.over)).into();
            }
            let orders = [[0, 1], [1, 0]];
            let arenas = orders.map(|order| Arena::flat(order.map(|side| kits[side].clone())));
            let play_one = |number: u32| {
                progress.step()?;
                let (order, arena) = (orders[number as usize % 2], &arenas[number as usize % 2]);
                let (winner, _, events) = play(arena, Trial { matches, seed, level: *level }, number);
                let harm = harm_in(&events, order.map(|side| &self.subjects[pair[side]]));
                let winner = winner.map(|winner| FighterId(order[winner.index()] as u8));
                Ok((place, winner, order.map(|side| harm[side].clone())))
            };
            (first..matches.min(first + SERIES)).map(play_one).collect::<Result<Vec<_>, Refusal>>()
        };
        let played: Vec<_> =
            series.par_iter().with_max_len(1).enumerate().map(play_series).collect::<Result<_, _>>()?;
        // Added up in order, as floating-point sums depend on it.
        let mut results = vec![Matchup::default(); self.subjects.len()];
        for (place, winner, harm) in played.into_iter().flatten() {
            let pairing = &mut self.pairings[place];
            pairing.matches += 1.0;
            pairing.harm.iter_mut().flatten().zip(harm.iter().flatten()).for_each(|(sum, more)| *sum += more);
            (0..).zip(pairing.pair).for_each(|(side, fighter)| results[fighter].count(FighterId(side), winner));
        }
        Ok(results)
    }
}

/// As `Pairing::harm`, of one match. Damage beyond the victim's last life does not count.
fn harm_in(events: &[(u32, Event)], sides: [&Subject; 2]) -> [Vec<f64>; 2] {
    let mut harm = sides.map(|subject| vec![0.0; subject.attacks.len()]);
    for round in events.chunk_by(|one, next| one.0 == next.0) {
        let mut lives = sides.map(Subject::whole_life);
        for (_, event) in round {
            let Event::Hit(hit) = event else { continue };
            let (attacks, life) = (&sides[hit.attacker.index()].attacks, &mut lives[hit.victim.index()]);
            let taken = hit.damage.min(*life);
            *life -= taken;
            if let Ok(attack) = attacks.binary_search_by_key(&hit.of_move, |attack| attack.id) {
                harm[hit.attacker.index()][attack] += f64::from(taken) / attacks[attack].effect;
            }
        }
    }
    harm
}
