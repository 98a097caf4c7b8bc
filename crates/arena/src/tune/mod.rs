//! Tune: small changes that even fighters out, found by playing CPU against CPU.
//!
//! Win rates are too noisy to steer by, so each pairing is judged by its *lead*: the logarithm of the share of life
//! that one fighter takes over the share that it loses. The matches are played in passes. The first changes the `pace`
//! of a fighter that is far ahead or behind. After each, `fit` works out the damage and life that should bring every
//! lead nearest to zero, and the next pass shows how the CPU really plays with those.

mod evidence;
mod explain;
mod fit;
mod pace;
mod sparring;
mod styles;

use std::sync::LazyLock;

use rayon::prelude::*;
use vscc_core::karma::{Scorer, karma_of};
use vscc_core::{Character, Personality, Progress, Refusal};

use crate::balance::{Matchup, Trial};
use crate::{Kit, Level, endless, personality};
use evidence::Pairing;
use fit::Subject;
pub use styles::styles;

/// The matches that are played for each fighter that is tuned, unless the user asks for another number.
pub const USUAL_MATCHES: u32 = 700;
/// As many as an import can play without keeping the user waiting.
pub const IMPORT_MATCHES: u32 = 240;

/// The lead that a fighter gains for each unit of strength. It is under 1, as the CPU takes more care against a threat.
const LEAD_PER_STRENGTH: f64 = 0.65;
/// How much the matches at a second level count. An attack that only a poor defender falls for would otherwise be left
/// to decide them.
const OTHER_LEVEL: f64 = 0.5;
/// How much the sample counts in a newcomer's matches, and how much all the sparring partners do.
const SAMPLE_WEIGHT: f64 = 0.25;
const SPARRING_WEIGHT: f64 = 1.0;
/// A lead that an import's matches cannot tell from none.
const UNCERTAIN_LEAD: f64 = 0.06;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuned {
    pub character: Character,
    /// How it fared beforehand, and then each change with its reason.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    EachPairing,
    /// The opponents only stand for those that the fighter will meet, so what matters is its mean result.
    AnyOpponent,
}

impl Aim {
    /// Each pass's share of the matches, in per cent.
    fn passes(self) -> &'static [u64] {
        match self {
            Self::EachPairing => &[10, 12, 14, 16, 20, 28],
            Self::AnyOpponent => &[16, 25, 58],
        }
    }

    /// After a change, the earlier matches count for this part of what they did. A newcomer's changes are larger.
    fn fade(self) -> f64 {
        match self {
            Self::EachPairing => 0.65,
            Self::AnyOpponent => 0.45,
        }
    }
}

/// Evens `fighters` out against each other and against `opponents`, which stay as they are. It plays about
/// `trial.matches` for each of the fighters, and the same arguments always give the same result.
pub fn tune(
    fighters: &[Character],
    opponents: &[Character],
    trial: Trial,
    progress: &Progress,
) -> Result<Vec<Tuned>, Refusal> {
    let mut tournament = Tournament::new(trial.level, fighters, opponents);
    let before = tournament.tune(trial.matches, trial.seed, progress)?;
    Ok((0..fighters.len()).map(|fighter| tournament.outcome(fighter, before[fighter])).collect())
}

/// If an import has given `imported` its first attacks, learns its personality, tunes it against the sample and
/// sparring partners, and says what changed. With no matches it does nothing.
pub fn tune_newcomer(
    before: &Character,
    imported: &mut Character,
    sample: &LazyLock<Character>,
    matches: u32,
    progress: &Progress,
) -> Result<Vec<String>, Refusal> {
    if matches == 0 || !is_newcomer(before, imported) {
        return Ok(Vec::new());
    }
    if imported.personality == Personality::default() {
        // First, as the way that the CPU plays it changes its strength.
        imported.personality = personality::learn(imported, matches / 2, progress);
    }
    let (newcomer, model) = (imported.clone(), sparring::model());
    let mut tournament = Tournament::for_newcomer(&newcomer, sample, &model);
    let results = tournament.tune(matches, Trial::default().seed, progress)?;
    let Tuned { character, lines } = tournament.outcome(0, results[0]);
    *imported = character;
    tournament.correct_karma(imported);
    Ok(lines)
}

/// As `tune_newcomer`, for a fighter that must stay as its author made it. It plays a quarter of the matches, and sets
/// only `Character::measured_karma`.
pub fn measure_newcomer(
    before: &Character,
    converted: &mut Character,
    sample: &LazyLock<Character>,
    matches: u32,
    progress: &Progress,
) -> Result<(), Refusal> {
    if matches > 0 && is_newcomer(before, converted) {
        let (newcomer, model) = (converted.clone(), sparring::model());
        let mut tournament = Tournament::for_newcomer(&newcomer, sample, &model);
        let matches = tournament.schedule(matches, &[25], progress)[0];
        tournament.play(matches, Trial::default().seed, progress)?;
        tournament.correct_karma(converted);
    }
    Ok(())
}

fn is_newcomer(before: &Character, after: &Character) -> bool {
    Subject::new(before).attacks.is_empty() && !Subject::new(after).attacks.is_empty()
}

struct Tournament<'a> {
    aim: Aim,
    subjects: Vec<Subject<'a>>,
    /// So many of the first subjects may be changed.
    free: usize,
    pairings: Vec<Pairing>,
}

impl<'a> Tournament<'a> {
    fn new(level: Level, fighters: &'a [Character], opponents: &'a [Character]) -> Self {
        let subjects: Vec<Subject> = fighters.iter().chain(opponents).map(Subject::new).collect();
        let pairs =
            (0..fighters.len()).flat_map(|first| (first + 1..subjects.len()).map(move |second| [first, second]));
        let can_fight = |pair: &[usize; 2]| pair.iter().all(|&fighter| !subjects[fighter].attacks.is_empty());
        let levels = [(level, 1.0), (level.neighbour(), OTHER_LEVEL)];
        let at_each_level = |pair| levels.map(|(level, weight)| Pairing::new(pair, level, weight, &subjects));
        let pairings = pairs.filter(can_fight).flat_map(at_each_level).collect();
        Self { aim: Aim::EachPairing, subjects, free: fighters.len(), pairings }
    }

    /// `model` stands for the sparring partners.
    fn for_newcomer(newcomer: &'a Character, sample: &'a Character, model: &'a Character) -> Self {
        let subjects = Vec::from([newcomer, sample, model].map(Subject::new));
        let against = |opponent, weight| Pairing::new([0, opponent], Trial::default().level, weight, &subjects);
        let pairings = vec![against(1, SAMPLE_WEIGHT), against(2, SPARRING_WEIGHT).with_sparring_partners()];
        Self { aim: Aim::AnyOpponent, subjects, free: 1, pairings }
    }

    /// The matches in each pass of a pairing of full weight.
    fn schedule(&self, matches: u32, shares: &[u64], progress: &Progress) -> Vec<u32> {
        let weight: f64 = self.pairings.iter().map(|pairing| pairing.weight).sum();
        let each = (f64::from(matches) * self.free as f64 / weight.max(1.0)) as u64;
        let passes: Vec<u32> = shares.iter().map(|share| (each * share / 100).min(1 << 20) as u32).collect();
        let of_pass = |&matches: &u32| self.pairings.iter().map(move |pairing| pairing.part_of(matches) as usize);
        progress.begin(passes.iter().flat_map(of_pass).fold(0, usize::saturating_add));
        passes
    }

    /// Gives each fighter's results in the first pass, before any change.
    fn tune(&mut self, matches: u32, seed: u64, progress: &Progress) -> Result<Vec<Matchup>, Refusal> {
        let (mut before, mut seeds) = (Vec::new(), fastrand::Rng::with_seed(seed));
        for (pass, matches) in self.schedule(matches, self.aim.passes(), progress).into_iter().enumerate() {
            let results = self.play(matches, seeds.u64(..), progress)?;
            let mut is_repaced = vec![false; self.subjects.len()];
            if pass == 0 {
                before = results;
                let paced: Vec<Character> = (0..self.free).into_par_iter().map(|it| self.paced(it, progress)).collect();
                for (fighter, paced) in paced.into_iter().enumerate() {
                    is_repaced[fighter] = paced.moves != self.subjects[fighter].paced.moves;
                    self.subjects[fighter].paced = paced;
                }
            }
            // Damage and life stay as they are until chance can no longer account for the results.
            if self.aim == Aim::AnyOpponent || !self.seems_even() {
                self.fit(self.aim == Aim::EachPairing && pass > 0);
                self.pairings.iter_mut().for_each(|pairing| pairing.fade(self.aim.fade()));
            }
            let outdated = self.pairings.iter_mut().filter(|it| it.pair.iter().any(|&fighter| is_repaced[fighter]));
            outdated.for_each(|pairing| pairing.fade(0.0));
        }
        progress.go_on().map(|()| before)
    }

    fn paced(&self, fighter: usize, progress: &Progress) -> Character {
        let original = self.subjects[fighter].original;
        let endless = match self.aim {
            Aim::EachPairing => endless::combos(&Kit::for_all([original])[0], progress),
            // Import makes none, so it saves the time of the search.
            Aim::AnyOpponent => Vec::new(),
        };
        pace::changed(original, self.lead_by_play(fighter), &endless)
    }

    /// Makes the first fighter's Karma agree with its lead, which the formula alone often misjudges.
    fn correct_karma(&self, character: &mut Character) {
        let lead = self.mean_lead(0, |pairing| pairing.lead(&self.subjects));
        let shown = if lead.abs() < UNCERTAIN_LEAD { 0 } else { karma_of(lead / LEAD_PER_STRENGTH) };
        let missing = shown.saturating_sub(Scorer::default().total(character));
        character.measured_karma = character.measured_karma.saturating_add(missing);
    }
}
