//! The arcade ladder: who is met, where, and how well the CPU plays them.

use fastrand::Rng;
use vscc_arena::Level;

const FEWEST_RUNGS: usize = 3;
const MOST_RUNGS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rung {
    /// Places in the game's roster and its venues.
    pub fighter: usize,
    pub venue: usize,
    pub level: Level,
}

#[derive(Clone, Debug)]
pub struct Ladder {
    pub rungs: Vec<Rung>,
    /// How many have been won.
    pub reached: usize,
    pub continues: u32,
}

impl Ladder {
    /// The others in a random order, and in a small roster the player's twin after them. The CPU rises from a level
    /// below `level` to a level above it.
    pub fn new(own: usize, fighters: usize, venues: usize, level: Level, rng: &mut Rng) -> Self {
        let mut rivals: Vec<usize> = (0..fighters).filter(|&fighter| fighter != own).collect();
        rng.shuffle(&mut rivals);
        rivals.resize(rivals.len().clamp(FEWEST_RUNGS, MOST_RUNGS), own);
        let (count, first_venue) = (rivals.len(), rng.usize(..venues.max(1)));
        let rung = |(step, fighter): (usize, usize)| {
            let rise = if step + 1 == count { 2 } else { step * 2 / (count - 1) };
            let level = Level::ALL[(level as usize + rise).saturating_sub(1).min(Level::ALL.len() - 1)];
            Rung { fighter, venue: (first_venue + step) % venues.max(1), level }
        };
        Self { rungs: rivals.into_iter().enumerate().map(rung).collect(), reached: 0, continues: 0 }
    }

    /// None at the top.
    pub fn rung(&self) -> Option<Rung> {
        self.rungs.get(self.reached).copied()
    }

    pub fn is_at_last_rung(&self) -> bool {
        self.reached + 1 == self.rungs.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ladder_rises_and_meets_no_rival_twice() {
        let mut rng = Rng::with_seed(1);
        for (fighters, level) in (1..50).zip(Level::ALL.into_iter().cycle()) {
            let own = rng.usize(..fighters);
            let rungs = Ladder::new(own, fighters, 3, level, &mut rng).rungs;
            assert_eq!(rungs.len(), (fighters - 1).clamp(3, 8));
            let levels: Vec<usize> = rungs.iter().map(|rung| rung.level as usize).collect();
            assert!(levels.is_sorted() && levels.first() < levels.last() && levels.contains(&(level as usize)));
            let rivals = std::collections::BTreeSet::from_iter(rungs.iter().map(|rung| rung.fighter));
            assert_eq!(rivals.iter().filter(|&&rival| rival != own).count(), (fighters - 1).min(8));
            assert!(rungs.windows(2).all(|pair| pair[0].venue != pair[1].venue && pair[1].venue < 3));
        }
    }
}
