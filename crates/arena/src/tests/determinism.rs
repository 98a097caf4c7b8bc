//! A fight depends on nothing but its state and its pads, and the checksum covers that state.

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::*;
use crate::fighter::State;

/// The furthest that a match is rolled back, in ticks.
const DEEPEST_ROLLBACK: usize = 7;

#[derive(Clone, Hash)]
struct Game {
    bout: Bout,
    cpus: Vec<Cpu>,
}

impl Game {
    fn new(arena: &Arena, seed: u64) -> Self {
        let cpus = (0..arena.kits.len()).map(|at| Cpu::new(at, Level::ALL[1 + at % 3], seed * 8 + at as u64));
        Self { bout: Bout::new(arena, MatchSettings::default()), cpus: cpus.collect() }
    }

    fn step(&mut self, arena: &Arena) {
        let pads: Vec<Pad> = self.cpus.iter_mut().map(|cpu| cpu.pad(arena, &self.bout.round)).collect();
        self.bout.step(arena, &pads);
    }

    fn is_over(&self) -> bool {
        matches!(self.bout.phase, Phase::Finished { .. })
    }
}

/// After every tick, goes back to an earlier snapshot, plays forward again and carries on from the result.
/// Returns on how many ticks a projectile flew, and on how many a fighter was held.
fn sync_test(new_arena: impl Fn() -> Arena, seed: u64, most_ticks: usize) -> (usize, usize) {
    // The replays have an arena of their own, so that nothing can be carried in the kits' caches.
    let (arena, replay_arena, mut rng) = (new_arena(), new_arena(), Rng::with_seed(seed));
    let (mut game, mut past) = (Game::new(&arena, seed), VecDeque::new());
    let (mut flying, mut held) = (0, 0);
    for tick in 0..most_ticks {
        past.truncate(DEEPEST_ROLLBACK - 1);
        let before = game.clone();
        game.step(&arena);
        past.push_front((before, checksum(&game)));

        let depth = rng.usize(..past.len());
        game = past[depth].0.clone();
        for (_, expected) in past.range(..=depth).rev() {
            game.step(&replay_arena);
            assert_eq!(checksum(&game), *expected, "seed {seed}, tick {tick}, {depth} back");
        }
        let round = &game.bout.round;
        flying += usize::from(!round.projectiles.is_empty());
        held += usize::from(round.fighters.iter().any(|fighter| matches!(fighter.state, State::Held(_))));
        if game.is_over() {
            break;
        }
    }
    (flying, held)
}

#[test]
fn rolling_a_duel_back_on_every_tick_changes_nothing() {
    let thrower = Character { personality: Personality::with_sliders([90, 50, 100, 30]), ..SAMPLE.clone() };
    let seen = [1, 2, 3].map(|seed| sync_test(|| Arena::flat(Kit::for_all([&thrower, &*SAMPLE])), seed, usize::MAX));
    assert!(seen.iter().any(|&(flying, held)| flying > 0 && held > 0), "{seen:?}");
}

#[test]
fn rolling_eight_fighters_back_on_every_tick_changes_nothing() {
    let (flying, held) = sync_test(|| Arena::new(Kit::for_all([&*SAMPLE; 8]), rooftops()), 1, 2500);
    assert!(flying > 0 && held > 0, "{flying} and {held}");
}

#[test]
fn the_checksum_notices_each_small_change() {
    let arena = Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    let mut game = Game::new(&arena, 1);
    while !game.bout.round.projectiles.first().is_some_and(|flying| flying.can_land(0)) {
        assert!(!game.is_over());
        game.step(&arena);
    }
    let changes: [fn(&mut Game); 16] = [
        |_| {},
        |game| game.bout.wins[1] += 1,
        |game| game.bout.elapsed += 1,
        |game| game.bout.phase = Phase::Ready,
        |game| game.bout.round.tick += 1,
        |game| game.bout.round.fighters.swap(0, 1),
        |game| game.bout.round.fighters[0].life -= 1,
        |game| game.bout.round.fighters[1].body.position.x += 1,
        |game| game.bout.round.fighters[1].runner.playhead.elapsed += 1,
        |game| game.bout.round.fighters[1].runner.has_hit ^= true,
        |game| game.bout.round.fighters[1].state = State::Lying { left: 1 },
        |game| game.bout.round.fighters[0].input.record(Pad::all(), true),
        |game| game.bout.round.projectiles[0].body.velocity.y.0 += 1,
        |game| game.bout.round.projectiles[0].land(0),
        |game| game.bout.round.projectiles.clear(),
        |game| game.cpus[0] = Cpu::new(0, Level::Normal, 99),
    ];
    let mut seen = FxHashMap::default();
    for (number, change) in changes.iter().enumerate() {
        let mut changed = game.clone();
        change(&mut changed);
        assert_eq!(seen.insert(checksum(&changed), number), None, "change {number}");
    }
    assert_ne!(checksum(&Cpu::new(0, Level::Hard, 1)), checksum(&Cpu::new(0, Level::Hard, 2)));
}

#[test]
fn the_checksum_depends_on_neither_pointer_width_nor_byte_order() {
    let words: [u64; 6] = [2, 1, 0x0102, 0, 0xffff_fffe, 7];
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    assert_eq!(checksum(&(vec![Some(0x0102_u16), None], -2_i32, 7_usize)), xxhash_rust::xxh3::xxh3_64(&bytes));
}
