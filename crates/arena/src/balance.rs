//! CPU against CPU, many times over: who wins, and with what.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use vscc_core::{Character, MoveId, Progress};

use crate::{Arena, Bout, Cpu, Event, Kit, Level, MatchSettings, Phase, endless};

/// A move that is used this often and never connects is not just unlucky.
const FAIR_TRIAL: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub matches: u32,
    pub seed: u64,
    pub level: Level,
}

impl Default for Trial {
    fn default() -> Self {
        Self { matches: 1000, seed: 1, level: Level::Hard }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub matches: u32,
    pub draws: u32,
    pub ticks: u64,
    pub fighters: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub name: String,
    pub played: u32,
    pub wins: u32,
    /// Those that have an input.
    pub moves: Vec<MoveRecord>,
    /// Each is the names of the moves that repeat.
    pub endless: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRecord {
    pub name: String,
    pub tally: Tally,
    pub verdict: Option<Verdict>,
}

/// A use counts once as a hit or as blocked, however many blows it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub uses: u64,
    pub hits: u64,
    pub blocked: u64,
    pub damage: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It deals a third of the fighter's damage, and over twice an even share.
    Dominates,
    NeverComesOut,
    NeverConnects,
}

impl Verdict {
    pub const fn words(self) -> &'static str {
        match self {
            Self::Dominates => "dominates",
            Self::NeverComesOut => "never comes out",
            Self::NeverConnects => "never connects",
        }
    }
}

impl Record {
    pub fn win_rate(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.played.max(1))
    }

    /// Wilson's 95% interval, which holds up for few matches and for rates near 0 or 1.
    pub fn interval(&self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (played, wins) = (f64::from(self.played), f64::from(self.wins));
        let middle = (wins + Z * Z / 2.0) / (played + Z * Z);
        let spread = Z * (wins * (1.0 - self.win_rate()) + Z * Z / 4.0).sqrt() / (played + Z * Z);
        ((middle - spread).max(0.0), (middle + spread).min(1.0))
    }

    pub fn damage(&self) -> u64 {
        self.moves.iter().map(|record| record.tally.damage).sum()
    }
}

/// Sums only, so that the order in which threads finish changes nothing.
#[derive(Clone)]
struct Totals {
    matches: u32,
    draws: u32,
    ticks: u64,
    fighters: Vec<Form>,
}

#[derive(Clone)]
struct Form {
    played: u32,
    wins: u32,
    /// For each of the character's moves.
    tallies: Vec<Tally>,
}

/// Every pair meets in turn, once on each side. A lone character meets its twin. If `progress` is cancelled, the
/// report is of the matches played so far.
pub fn measure(characters: &[Character], trial: Trial, progress: &Progress) -> Report {
    let mut kits = Kit::for_all(characters);
    if let [alone] = &kits[..] {
        kits.push(alone.clone());
    }
    let pairs =
        (0..kits.len()).flat_map(|second| (0..second).flat_map(move |first| [[first, second], [second, first]]));
    let pairings: Vec<_> = pairs.map(|pair| (pair, Arena::flat(pair.map(|number| kits[number].clone())))).collect();
    let untried =
        |kit: &Arc<Kit>| Form { played: 0, wins: 0, tallies: vec![Tally::default(); kit.character.moves.len()] };
    let fighters = kits.iter().map(untried).collect();
    let nothing = Totals { matches: 0, draws: 0, ticks: 0, fighters };

    progress.begin(trial.matches as usize);
    let play = |mut totals: Totals, number: u32| {
        if let Some((pair, arena)) = pairings.get(number as usize % pairings.len().max(1))
            && progress.step().is_ok()
        {
            totals.play(arena, *pair, trial, number);
        }
        totals
    };
    // Twins share a kit, and one search serves both.
    let first_like = |number: usize| kits.iter().position(|kit| Arc::ptr_eq(kit, &kits[number])).unwrap_or(number);
    let search =
        |number| if first_like(number) == number { endless::combos(&kits[number], progress) } else { Vec::new() };
    let (totals, loops) = rayon::join(
        || (0..trial.matches).into_par_iter().fold(|| nothing.clone(), play).reduce(|| nothing.clone(), Totals::plus),
        || (0..kits.len()).into_par_iter().map(search).collect::<Vec<_>>(),
    );
    let forms = totals.fighters.into_iter().enumerate();
    let fighters = forms.map(|(number, form)| record(&kits[number], form, &loops[first_like(number)]));
    Report { matches: totals.matches, draws: totals.draws, ticks: totals.ticks, fighters: fighters.collect() }
}

impl Totals {
    fn play(&mut self, arena: &Arena, pair: [usize; 2], trial: Trial, number: u32) {
        // Mixed first, so that neighbouring seeds share no matches.
        let mut seeds = fastrand::Rng::with_seed(fastrand::Rng::with_seed(trial.seed).u64(..) ^ u64::from(number));
        let mut cpus = [0, 1].map(|side| Cpu::new(side, trial.level, seeds.u64(..)));
        let mut bout = Bout::new(arena, MatchSettings { ceremony: false, ..MatchSettings::default() });
        let mut counted = FxHashSet::default();
        let winner = loop {
            if let Phase::Finished { winner } = bout.phase {
                break winner;
            }
            let pads = cpus.each_mut().map(|cpu| cpu.pad(arena, &bout.round));
            bout.step(arena, &pads);
            self.ticks += 1;
            for event in &bout.round.events {
                let (side, id) = match *event {
                    Event::Started { fighter, id, .. } => (fighter, id),
                    Event::Hit(impact) => (impact.attacker, impact.of_move),
                    _ => continue,
                };
                let Some(place) = arena.kits[side].character.moves.position(id) else { continue };
                let tally = &mut self.fighters[pair[side]].tallies[place];
                let Event::Hit(impact) = event else {
                    tally.uses += 1;
                    continue;
                };
                tally.damage += u64::from(impact.damage);
                if counted.insert((side, bout.round_number, impact.attempt)) {
                    *(if impact.blocked { &mut tally.blocked } else { &mut tally.hits }) += 1;
                }
            }
        };
        self.matches += 1;
        self.draws += u32::from(winner.is_none());
        for (side, fighter) in pair.into_iter().enumerate() {
            self.fighters[fighter].played += 1;
            self.fighters[fighter].wins += u32::from(winner == Some(side));
        }
    }

    fn plus(mut self, other: Self) -> Self {
        self.matches += other.matches;
        self.draws += other.draws;
        self.ticks += other.ticks;
        for (ours, theirs) in self.fighters.iter_mut().zip(other.fighters) {
            ours.played += theirs.played;
            ours.wins += theirs.wins;
            for (sum, tally) in ours.tallies.iter_mut().zip(theirs.tallies) {
                sum.uses += tally.uses;
                sum.hits += tally.hits;
                sum.blocked += tally.blocked;
                sum.damage += tally.damage;
            }
        }
        self
    }
}

fn record(kit: &Kit, Form { played, wins, tallies }: Form, loops: &[Vec<MoveId>]) -> Record {
    let moves = &kit.character.moves;
    let harms = |id| kit.playable(id).is_some_and(|action| !kit.action(action).score.hits.is_empty());
    let listed =
        || moves.iter().zip(&tallies).filter(|((_, found), _)| found.role().is_none() && !found.is_follow_up());
    let attacks = listed().filter(|((id, _), _)| harms(*id)).count() as u64;
    let damage: u64 = tallies.iter().map(|tally| tally.damage).sum();
    let judged = listed().map(|((id, found), &tally)| {
        let verdict = match tally {
            _ if played == 0 => None,
            Tally { uses: 0, damage: 0, .. } => Some(Verdict::NeverComesOut),
            Tally { uses: FAIR_TRIAL.., hits: 0, blocked: 0, .. } if harms(id) => Some(Verdict::NeverConnects),
            _ if 3 * tally.damage > damage && attacks.saturating_mul(tally.damage) > 2 * damage => {
                Some(Verdict::Dominates)
            }
            _ => None,
        };
        MoveRecord { name: found.name.clone(), tally, verdict }
    });
    let names = |ids: &Vec<MoveId>| ids.iter().filter_map(|&id| Some(moves.get(id)?.name.clone())).collect();
    let (name, endless) = (kit.character.name.clone(), loops.iter().map(names).collect());
    Record { name, played, wins, moves: judged.collect(), endless }
}
