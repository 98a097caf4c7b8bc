//! What a fighter knows for its conditions: its counters, its luck and what it sees of the fight.

use vscc_core::limits::MAX_COUNTERS;
use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::{Condition, Counter, Frame, Measure, Role, Speed};

use crate::fighter::State;
use crate::{Fighter, FighterId, Kit, Round};

/// A counter's value. It is a type of its own so that a list of them is hashed alike on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Count(u16);

/// As of the end of the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Senses {
    /// In pixels.
    distance: i32,
    opponent_in_air: bool,
    opponent_crouching: bool,
    opponent_down: bool,
    projectiles: u8,
}

pub(crate) fn starting_counts(kit: &Kit) -> [Count; MAX_COUNTERS] {
    std::array::from_fn(|place| Count(kit.character.counters.get(place).map_or(0, |it| it.start.min(it.most))))
}

impl Round {
    pub(crate) fn senses(&self, of: FighterId) -> Senses {
        let projectiles =
            self.projectiles.iter().filter(|flying| flying.source.fighter == of && flying.has_hits_left());
        let alone = Senses { projectiles: projectiles.count() as u8, distance: i32::MAX, ..Senses::default() };
        self.nearest_foe(of).map(|foe| &self.fighters[foe]).map_or(alone, |foe| Senses {
            distance: (foe.body.position.x.abs_diff(self.fighters[of].body.position.x) / Speed::PIXEL as u32) as i32,
            opponent_in_air: foe.is_airborne(),
            opponent_crouching: foe.is_crouching(),
            opponent_down: matches!(foe.state, State::Lying { .. }),
            ..alone
        })
    }
}

impl Fighter {
    /// Each counter with its value.
    pub fn counters<'a>(&self, kit: &'a Kit) -> impl Iterator<Item = (&'a Counter, u16)> {
        kit.character.counters.iter().zip(self.counts).map(|(counter, Count(value))| (counter, value))
    }

    /// A random number that is the same throughout this tick for the same `salt`.
    pub(crate) fn luck(&self, salt: u32) -> u32 {
        let state = [self.seed, self.clock, self.source.fighter.0.into(), salt].map(u32::to_le_bytes);
        xxhash_rust::xxh3::xxh3_64(state.as_flattened()) as u32
    }

    /// For a condition of the move at `index`, or of one of its branches.
    pub(crate) fn holds(&self, kit: &Kit, index: MoveIndex, condition: &Condition) -> bool {
        condition.holds_for(match &condition.of {
            Measure::Distance => self.senses.distance,
            Measure::Height => self.body.position.y.saturating_sub(self.ground) / Speed::PIXEL,
            Measure::OpponentInAir => self.senses.opponent_in_air.into(),
            Measure::OpponentCrouching => self.senses.opponent_crouching.into(),
            Measure::OpponentDown => self.senses.opponent_down.into(),
            Measure::Meter => self.meter.into(),
            Measure::Life => (u64::from(self.life) * 100 / u64::from(kit.life)) as i32,
            Measure::UsesInJump => self.used_in_jump.iter().filter(|used| **used == index).count() as i32,
            Measure::Projectiles => self.senses.projectiles.into(),
            // Each chance condition throws its own dice, unless it is the twin of another on the same move.
            Measure::Chance => (self.luck(index.0 << 8 ^ condition.value as u32) % 100) as i32,
            Measure::Counter(name) => kit.character.counter(name).map_or(0, |place| self.counts[place].0.into()),
        })
    }

    pub(crate) fn meets_conditions(&self, kit: &Kit, index: MoveIndex) -> bool {
        !kit.has_conditions || kit.at(index).conditions.iter().all(|condition| self.holds(kit, index, condition))
    }

    /// The move that plays `role` now.
    pub(crate) fn cast(&self, kit: &Kit, role: Role) -> MoveIndex {
        kit.variants_of(role).find(|&variant| self.meets_conditions(kit, variant)).unwrap_or(kit.role(role))
    }

    pub(crate) fn run_timers(&mut self, kit: &Kit) {
        for (counter, Count(value)) in kit.character.counters.iter().zip(&mut self.counts) {
            *value = value.saturating_sub(counter.timer.into());
        }
    }

    pub(crate) fn change_counters(&mut self, kit: &Kit, entered: &Frame) {
        for (change, place) in entered.counters.iter().filter_map(|it| Some((it, kit.character.counter(&it.counter)?)))
        {
            self.counts[place].0 = kit.character.counters[place].changed(self.counts[place].0, change);
        }
    }

    /// In per cent.
    pub(crate) fn damage_bonus(&self, kit: &Kit) -> u32 {
        self.counters(kit).filter(|(_, value)| *value > 0).map(|(counter, _)| u32::from(counter.damage_bonus.0)).sum()
    }
}
