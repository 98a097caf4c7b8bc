//! Ready-made personalities, and one that is learned by having a fighter play its twin.

use fastrand::Rng;
use rayon::prelude::*;
use vscc_core::{Character, MoveId, Personality, Progress, Usage};

use crate::{Arena, Bout, Cpu, FighterId, Kit, Level, MatchSettings, Phase};

/// Enough for a slider to settle within a step or two, and quick enough to wait for.
pub const USUAL_ROUNDS: u32 = 1200;
/// How far from the middle a slider is tried, and may end up.
const SPREAD: i64 = 30;
/// A result counts if it is this many tenths of its standard error, so that a fighter with no leaning is given none.
const SIGNIFICANT: i64 = 20;

/// The built-in styles of opponent.
pub fn styles() -> [(&'static str, Personality); 4] {
    [
        ("Rushdown", [90, 50, 70, 20]),
        ("Keep-away", [10, 30, 30, 70]),
        ("Jumper", [65, 95, 40, 35]),
        ("Turtle", [40, 15, 50, 95]),
    ]
    .map(|(name, sliders)| (name, Personality::with_sliders(sliders)))
}

/// Plays so many rounds against a twin of the usual personality, each with every slider and every move's usage set
/// high or low at random, and keeps the settings that won more life. A move that is never used stays so.
pub fn learn(character: &Character, rounds: u32, progress: &Progress) -> Personality {
    let kit = Kit::for_all([character]).remove(0);
    let mut moves: Vec<MoveId> = kit.tactics().all.iter().map(|tactic| tactic.id).collect();
    moves.sort_unstable();
    moves.dedup();
    let mut usual = Personality::default();
    moves.retain(|&id| {
        let is_barred = character.personality.usage(id) == Usage::Never;
        usual.set_usage(id, if is_barred { Usage::Never } else { Usage::Usual });
        !is_barred
    });
    let (arena, settings) = (Arena::flat([kit.clone(), kit]), usual.sliders().len() + moves.len());
    // From a number for each slider and then each move: -100 is the lowest setting and 100 the highest.
    let personality = |leanings: &[i64]| {
        let slider = |place: usize| (i64::from(Personality::USUAL.0) + leanings[place] * SPREAD / 500 * 5) as u16;
        let [rush, jumping, throws, patience] = [0, 1, 2, 3].map(|place| vscc_core::Percent(slider(place)));
        let mut made = usual.clone();
        (made.rush, made.jumping, made.throws, made.patience) = (rush, jumping, throws, patience);
        for (&id, leaning) in moves.iter().zip(&leanings[4..]).filter(|(_, leaning)| **leaning != 0) {
            made.set_usage(id, if *leaning > 0 { Usage::More } else { Usage::Less });
        }
        made
    };

    progress.begin(rounds as usize);
    let trial = |number: u32| {
        progress.step().ok()?;
        let mut rng = Rng::with_seed(number.into());
        let leanings: Vec<i64> = (0..settings).map(|_| if rng.bool() { 100 } else { -100 }).collect();
        Some((lead(&arena, [personality(&leanings), usual.clone()], &mut rng), leanings))
    };
    let trials: Vec<(i64, Vec<i64>)> = (0..rounds).into_par_iter().filter_map(trial).collect();
    let mean = trials.iter().map(|(lead, _)| lead).sum::<i64>() / trials.len().max(1) as i64;
    let error = trials.iter().map(|(lead, _)| (lead - mean).pow(2)).sum::<i64>().isqrt().max(1);
    let leaning = |setting: usize| {
        let gain: i64 = trials.iter().map(|(lead, leanings)| (lead - mean) * leanings[setting] / 100).sum();
        let tenths = 10 * gain / error;
        // A slider can move a little on slight evidence, but a move's usage cannot.
        if tenths.abs() < if setting < 4 { SIGNIFICANT / 2 } else { SIGNIFICANT } {
            0
        } else {
            (tenths * 50 / SIGNIFICANT).clamp(-100, 100)
        }
    };
    personality(&(0..settings).map(leaning).collect::<Vec<_>>())
}

/// By how many thousandths of its life the first is ahead after one round.
fn lead(arena: &Arena, personalities: [Personality; 2], rng: &mut Rng) -> i64 {
    let mut cpus: Vec<Cpu> = (0..)
        .zip(personalities)
        .map(|(side, it)| Cpu::new(side, Level::Hard, rng.u64(..)).with_personality(it))
        .collect();
    let mut bout = Bout::new(arena, MatchSettings { ceremony: false, seed: rng.u32(..), ..MatchSettings::default() });
    // Later rounds begin with meter, so a first round alone would tell nothing of the moves that cost it.
    let meter = rng.u16(..1500);
    bout.round.fighters.iter_mut().for_each(|fighter| fighter.gain_meter(meter));
    while bout.phase == Phase::Fight {
        let pads = [0, 1].map(|side| cpus[side].pad(arena, &bout.round));
        bout.step(arena, &pads);
    }
    let [ours, theirs] = [0, 1].map(|side| i64::from(bout.round.fighters[FighterId(side)].life));
    1000 * (ours - theirs) / i64::from(arena.kits[0].life)
}
