//! CPU against CPU, many times over: who wins, and with what.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use vscc_core::runner::MoveSet;
use vscc_core::{Character, MoveId, Progress};

use crate::{Arena, Bout, Cpu, Event, FighterId, Kit, Level, MatchSettings, Phase, endless};

/// A move must be used this often before it is reported as never connecting.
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
    /// Against each fighter of the report, in its order.
    pub matchups: Vec<Matchup>,
    /// The moves that have an input.
    pub moves: Vec<MoveRecord>,
    /// Endless combos, each as the names of the moves that repeat.
    pub endless: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Matchup {
    pub played: u32,
    pub wins: u32,
    pub draws: u32,
}

impl Matchup {
    /// A draw counts as half a win. None if they have not met.
    pub fn percent(self) -> Option<u32> {
        (100 * (2 * u64::from(self.wins) + u64::from(self.draws)) + u64::from(self.played))
            .checked_div(2 * u64::from(self.played))
            .map(|percent| percent as u32)
    }

    pub(crate) fn count(&mut self, side: FighterId, winner: Option<FighterId>) {
        self.played += 1;
        self.wins += u32::from(winner == Some(side));
        self.draws += u32::from(winner.is_none());
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRecord {
    id: MoveId,
    pub name: String,
    pub tally: Tally,
    pub verdict: Option<Verdict>,
}

/// A use counts once as a hit or as blocked, however many hits it has.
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
    fn new(character: &Character, fighters: usize) -> Self {
        let listed = character.moves.iter().filter(|(_, found)| found.role().is_none() && !found.is_follow_up());
        let moves = listed.map(|(id, found)| MoveRecord {
            id,
            name: found.name.clone(),
            tally: Tally::default(),
            verdict: None,
        });
        let matchups = vec![Matchup::default(); fighters];
        Self { name: character.name.clone(), played: 0, wins: 0, matchups, moves: moves.collect(), endless: Vec::new() }
    }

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

    fn tally(&mut self, id: MoveId) -> Option<&mut Tally> {
        let place = self.moves.binary_search_by_key(&id, |record| record.id).ok()?;
        Some(&mut self.moves[place].tally)
    }

    fn give_verdicts(&mut self, kit: &Kit) {
        let harms = |id| kit.playable(id).is_some_and(|index| !kit.prepared(index).score.hits.is_empty());
        let (attacks, damage) = (self.moves.iter().filter(|record| harms(record.id)).count() as u64, self.damage());
        for MoveRecord { id, tally, verdict, .. } in self.moves.iter_mut().filter(|_| self.played > 0) {
            let dominates = 3 * tally.damage > damage && attacks.saturating_mul(tally.damage) > 2 * damage;
            *verdict = match tally {
                Tally { uses: 0, damage: 0, .. } => Some(Verdict::NeverComesOut),
                Tally { uses: FAIR_TRIAL.., hits: 0, blocked: 0, .. } if harms(*id) => Some(Verdict::NeverConnects),
                _ => dominates.then_some(Verdict::Dominates),
            };
        }
    }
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
    let fighters = kits.iter().map(|kit| Record::new(&kit.character, kits.len())).collect();
    // Matches only add to sums, so the order in which they finish changes nothing.
    let report = Mutex::new(Report { matches: 0, draws: 0, ticks: 0, fighters });

    progress.begin(trial.matches as usize);
    let play_and_count = |number: u32| {
        if let Some((pair, arena)) = pairings.get(number as usize % pairings.len().max(1))
            && progress.step().is_ok()
        {
            let played = play(arena, trial, number);
            report.lock().unwrap_or_else(PoisonError::into_inner).count(*pair, played);
        }
    };
    // Equal characters share a kit, and one search serves both.
    let first_like = |number: usize| kits.iter().position(|kit| Arc::ptr_eq(kit, &kits[number])).unwrap_or(number);
    let search =
        |number| if first_like(number) == number { endless::combos(&kits[number], progress) } else { Vec::new() };
    let ((), loops) = rayon::join(
        || (0..trial.matches).into_par_iter().for_each(play_and_count),
        || (0..kits.len()).into_par_iter().map(search).collect::<Vec<_>>(),
    );
    let mut report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
    for (number, (record, kit)) in report.fighters.iter_mut().zip(&kits).enumerate() {
        let name = |&id: &MoveId| Some(kit.character.moves.get(id)?.name.clone());
        record.endless = loops[first_like(number)].iter().map(|ids| ids.iter().filter_map(name).collect()).collect();
        record.give_verdicts(kit);
    }
    report
}

/// A match's winner, its length in ticks, and each event with the number of its round.
pub(crate) type Played = (Option<FighterId>, u64, Vec<(u32, Event)>);

pub(crate) fn play(arena: &Arena, trial: Trial, number: u32) -> Played {
    // Mixed first, so that neighbouring seeds share no matches.
    let mut seeds = fastrand::Rng::with_seed(fastrand::Rng::with_seed(trial.seed).u64(..) ^ u64::from(number));
    let mut cpus = [0, 1].map(|side| Cpu::new(side, trial.level, seeds.u64(..)));
    let mut bout = Bout::new(arena, MatchSettings { ceremony: false, seed: seeds.u32(..), ..MatchSettings::default() });
    let (mut ticks, mut events) = (0, Vec::new());
    loop {
        if let Phase::Finished { winner } = bout.phase {
            return (winner, ticks, events);
        }
        let pads = cpus.each_mut().map(|cpu| cpu.pad(arena, &bout.round));
        bout.step(arena, &pads);
        ticks += 1;
        events.extend(bout.round.events.iter().map(|&event| (bout.round_number, event)));
    }
}

impl Report {
    /// Adds a match between the two fighters that `pair` gives the places of.
    fn count(&mut self, pair: [usize; 2], (winner, ticks, events): Played) {
        self.matches += 1;
        self.draws += u32::from(winner.is_none());
        self.ticks += ticks;
        for (side, fighter) in (0..).zip(pair) {
            self.fighters[fighter].matchups[pair[usize::from(1 - side)]].count(FighterId(side), winner);
            self.fighters[fighter].played += 1;
            self.fighters[fighter].wins += u32::from(winner == Some(FighterId(side)));
        }
        let mut counted = FxHashSet::default();
        for (round, event) in events {
            match event {
                Event::Started { fighter, id, .. }
                    if let Some(tally) = self.fighters[pair[fighter.index()]].tally(id) =>
                {
                    tally.uses += 1;
                }
                Event::Hit(hit) if let Some(tally) = self.fighters[pair[hit.attacker.index()]].tally(hit.of_move) => {
                    tally.damage += u64::from(hit.damage);
                    if counted.insert((hit.attacker, round, hit.attempt)) {
                        *(if hit.blocked { &mut tally.blocked } else { &mut tally.hits }) += 1;
                    }
                }
                _ => {}
            }
        }
    }
}
