//! Inputs as hands really enter them, read by the arena and by Ikemen GO.

use fastrand::Rng;
use vscc_arena::{Keys, Pad};
use vscc_core::step::Facing;
use vscc_core::{Character, Direction, Input, MoveId, rules};

use super::fighters;
use super::ikemen::{Aim, FAR, Lab, Sighting, in_engine};
use crate::export::plan::Plan;

const TRIALS: usize = 150;
const INPUTS: &str = "5A 5B 5A+B 6A 2A 3B 8Z 66 44 66A 236A 623A 214B 421B 236A+B 41236C 63214C 236236A [4]6X [2]8X \
                      [4]Y 22Y 256Z 6321478Z";

/// A try at `input`, which may well fail.
fn attempt(input: &Input, rng: &mut Rng) -> Vec<Pad> {
    let mut sticks = vec![Direction::Neutral];
    let mut hold = |direction: Direction, ticks: usize| sticks.extend(vec![direction; ticks]);
    let digit = |digit| Direction::from_digit(digit).unwrap();
    if rng.bool() {
        hold(digit([6, 6, 6, 4, 2, 1, 3][rng.usize(..7)]), rng.usize(3..25));
        hold(Direction::Neutral, if rng.bool() { 0 } else { rng.usize(..15) });
    }
    if let Some(charge) = input.charge {
        hold(charge, rng.usize(15..35));
        hold(if rng.bool() { charge } else { digit(1) }, rng.usize(15..25));
        hold(Direction::Neutral, if rng.bool() { 0 } else { rng.usize(..15) });
    }
    let slowest = [3, 5, 9, 15][rng.usize(..4)];
    for (place, &direction) in input.stick.iter().enumerate() {
        let repeats = input.stick[..place].last() == Some(&direction);
        if repeats || rng.u8(..10) == 0 {
            hold(Direction::Neutral, rng.usize(1..slowest));
        }
        let is_skipped = direction.x() != 0 && direction.y() != 0 && rng.u8(..8) == 0;
        hold(direction, if is_skipped { 0 } else { rng.usize(1..slowest) });
    }
    let press = match rng.u8(..4) {
        0 => sticks.len().saturating_sub(rng.usize(1..6)).max(1),
        1 => sticks.len() + rng.usize(..14),
        _ => sticks.len(),
    };
    // The stick stays, is let go, or rolls on.
    let last = *sticks.last().unwrap();
    let rolled = [last, last, Direction::Neutral, Direction::from_axes(1, last.y() + 1)][rng.usize(..4)];
    sticks.extend(vec![rolled; rng.usize(1..8)]);
    sticks.resize(sticks.len().max(press + 10), Direction::Neutral);
    let mut keys: Vec<Pad> = sticks.into_iter().map(|direction| Pad::toward(direction, Facing::Right)).collect();
    for button in input.buttons {
        let first = press + rng.usize(..4) * usize::from(button != input.buttons);
        keys[first..first + rng.usize(1..6)].iter_mut().for_each(|pad| *pad |= Pad::pressing(button));
    }
    keys
}

fn moves_started(ticks: &[Sighting]) -> Vec<MoveId> {
    ticks.chunk_by(|a, b| a.playing == b.playing).filter_map(|run| run[0].playing).collect()
}

/// Until a move has ended, both must play the same move on every tick. After that the engine is a tick behind, so a
/// press at the very edge of the buffer may be read differently.
fn assert_read_alike(character: &Character, seed: u64, count: usize, known: &[&str]) {
    let seed = std::env::var("SEED").map_or(0, |added| added.parse::<u64>().unwrap()) + seed;
    let (plan, lab, mut rng) = (Plan::of(character).unwrap(), Lab::new(character), Rng::with_seed(seed));
    let known = known.iter().map(|text| {
        let keys: Keys = text.parse().unwrap();
        (text.to_string(), (0..60).map(|tick| keys.at(tick)).collect::<Vec<_>>())
    });
    let drawn = (0..count).map(|_| {
        // Motions are where the two can differ most.
        let pair = [(); 2].map(|()| plan.entries[rng.usize(..plan.entries.len())].input);
        let input = pair.into_iter().find(|input| input.is_motion()).unwrap_or(pair[0]);
        let keys = attempt(input, &mut rng);
        let runs: Vec<_> = keys.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
        (format!("{input} as {runs:?}"), keys)
    });
    let trial = |((title, keys), facing): ((String, Vec<Pad>), Facing)| {
        let keys = keys.into_iter().map(|pad| pad.oriented(facing)).collect();
        let distance = facing.orient(rules::build(character).height * FAR);
        lab.trial(title, Aim::Miss, MoveId(0), distance, keys, Pad::empty())
    };
    let trials: Vec<_> = known.chain(drawn).zip([Facing::Right, Facing::Left].into_iter().cycle()).map(trial).collect();
    let (mut alike, mut started, mut faults) = (0, 0, Vec::new());
    for (trial, seen) in trials.iter().zip(in_engine(character, &plan, &trials)) {
        let ours = &trial.in_arena;
        assert_eq!(seen.len(), ours.len(), "the engine stopped before {}", trial.title);
        let ends = |pair: &[Sighting]| pair[0].playing.is_some() && pair[1].playing.is_none();
        // The engine shows a landing a tick sooner, so the last tick of the move is not compared.
        let end = ours.windows(2).position(ends).unwrap_or(ours.len());
        let first = ours.iter().position(|tick| tick.playing.is_some());
        let end = first.map_or(end, |first| end.min(first + usize::from(rules::MOTION_STEP.0) + 1));
        let (wanted, got) = (moves_started(ours), moves_started(&seen));
        alike += usize::from(wanted == got);
        started += usize::from(!wanted.is_empty());
        if let Some(tick) = (0..end).find(|&tick| ours[tick].playing != seen[tick].playing) {
            faults.push(format!("{}: from tick {tick}, {got:?} and not {wanted:?}", trial.title));
        } else if wanted != got {
            println!("later, {}: {got:?} and not {wanted:?}", trial.title);
        }
    }
    let (all, prompt) = (trials.len(), trials.len() - faults.len());
    println!("Of {all} tries, {started} start a move, {alike} the same moves, {prompt} begin alike to the tick");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(started > all / 2 && alike >= all * 95 / 100);
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_sloppy_inputs_start_the_same_sample_moves() {
    assert_read_alike(&vscc_sample::fighter(), 1, TRIALS, &["1-20:R,30-31:D,32-33:D+R,34-35:R,35:A"]);
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_sloppy_dashes_charges_and_chords_start_the_same_moves() {
    assert_read_alike(&fighters::with_inputs(INPUTS.split_whitespace()), 2, TRIALS, &[]);
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_a_fighter_with_more_motions_than_commands_reads_them_alike() {
    assert_read_alike(&fighters::crowded(), 3, TRIALS / 3, &[]);
}
