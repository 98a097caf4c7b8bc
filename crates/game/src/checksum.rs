//! Whether two players, on different machines, play a game alike.

use vscc_arena::{Arena, Bout, Cpu, Kit, Level, MatchSettings, Phase, checksum};

use crate::Game;

impl Game {
    /// Of every tick of a match that the CPU plays between the first fighter and the last.
    pub fn checksum(&self, seed: u32) -> u64 {
        let arena = Arena::flat(Kit::for_all(self.fighters.first().into_iter().chain(self.fighters.last())));
        let mut bout = Bout::new(&arena, MatchSettings { seed, ceremony: false, ..MatchSettings::default() });
        let mut cpus: Vec<Cpu> = (0..arena.kits.len()).map(|side| Cpu::new(side, Level::Hard, seed.into())).collect();
        let mut sum = 0;
        while !matches!(bout.phase, Phase::Finished { .. }) {
            let pads: Vec<_> = cpus.iter_mut().map(|cpu| cpu.pad(&arena, &bout.round)).collect();
            bout.step(&arena, &pads);
            sum = checksum(&(sum, &bout));
        }
        sum
    }
}
