//! A match: rounds until someone has won enough of them.

use std::hash::{Hash, Hasher};

use vscc_core::Ticks;

use crate::fighter::State;
use crate::{Arena, FighterId, Pad, Round};

const SECOND: u32 = Ticks::PER_SECOND;
/// No intro, fall or win pose holds the match up for longer.
const LONGEST_POSE: u32 = 4 * SECOND;
/// Fighters who cannot hurt each other would otherwise go on for ever.
const MOST_DRAWN_ROUNDS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchSettings {
    pub rounds_to_win: u32,
    /// When a round's time is up, the greatest share of life left wins it.
    pub seconds: Option<u32>,
    /// Whether to play intros, announcements and win poses, which change no result.
    pub ceremony: bool,
    /// Decides whatever moves leave to chance.
    pub seed: u32,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { rounds_to_win: 2, seconds: Some(99), ceremony: true, seed: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Intro,
    /// The number of the round is being announced.
    Ready,
    Fight,
    /// The round is decided, and the fighters are coming to rest.
    Decided {
        winner: Option<FighterId>,
        /// Time ran out.
        on_time: bool,
    },
    Victory {
        winner: Option<FighterId>,
    },
    Finished {
        winner: Option<FighterId>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bout {
    pub round: Round,
    pub settings: MatchSettings,
    pub phase: Phase,
    /// Ticks spent in the phase.
    pub elapsed: u32,
    /// From 1.
    pub round_number: u32,
    /// Rounds won by each fighter.
    pub wins: Vec<u32>,
    /// Ticks fought in this round.
    fought: u32,
}

impl Hash for Bout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { round, settings, phase, elapsed, round_number, wins, fought } = self;
        (round, settings, phase, elapsed, round_number, fought).hash(hasher);
        // One by one, or they would be hashed in this machine's byte order.
        wins.iter().for_each(|won| won.hash(hasher));
    }
}

impl Bout {
    /// How long the announcement of a round, the pause after it and the win pose last.
    const CALL: u32 = SECOND;
    const AFTERMATH: u32 = 3 * SECOND / 2;
    const POSE: u32 = 2 * SECOND;

    pub fn new(arena: &Arena, settings: MatchSettings) -> Self {
        let mut round = Round::new(arena);
        round.seed(settings.seed);
        if settings.ceremony {
            round.introduce(arena);
        }
        let phase = if settings.ceremony { Phase::Intro } else { Phase::Fight };
        Self { round, settings, phase, elapsed: 0, round_number: 1, wins: vec![0; arena.kits.len()], fought: 0 }
    }

    pub fn seconds_left(&self) -> Option<u32> {
        self.settings.seconds.map(|seconds| seconds.saturating_sub(self.fought / SECOND))
    }

    /// Plays one tick. Outside the fight the pads are ignored, except that a button cuts the intro short.
    pub fn step(&mut self, arena: &Arena, pads: &[Pad]) {
        self.round.step(arena, if self.phase == Phase::Fight { pads } else { &[] });
        self.elapsed = self.elapsed.saturating_add(1);
        let (elapsed, brief) = (self.elapsed, !self.settings.ceremony);
        match self.phase {
            Phase::Intro => {
                let playing = self.round.fighters.iter().any(|fighter| fighter.state == State::GettingReady);
                if !playing || elapsed >= LONGEST_POSE || pads.iter().any(|pad| !pad.buttons().is_empty()) {
                    self.round.fighters.iter_mut().for_each(|fighter| fighter.regain_control());
                    self.enter(Phase::Ready);
                }
            }
            Phase::Ready if elapsed >= Self::CALL => self.enter(Phase::Fight),
            Phase::Fight => self.judge(arena),
            Phase::Decided { winner, .. } if brief => self.end_round(arena, winner),
            Phase::Decided { winner, .. } if elapsed >= Self::AFTERMATH => {
                let posing = winner.is_none_or(|winner| self.round.celebrate(arena, winner));
                if posing || elapsed >= LONGEST_POSE {
                    self.enter(Phase::Victory { winner });
                }
            }
            Phase::Victory { winner } if elapsed >= Self::POSE => self.end_round(arena, winner),
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.elapsed) = (phase, 0);
    }

    fn judge(&mut self, arena: &Arena) {
        self.fought += 1;
        let on_time = self.round.fighters.iter().filter(|fighter| fighter.is_alive()).count() > 1;
        if on_time && self.seconds_left() != Some(0) {
            return;
        }
        let shares = self.round.fighters.iter().zip(&arena.kits);
        let winner =
            sole_best(shares.map(|(fighter, kit)| (u64::from(fighter.life) << u32::BITS) / u64::from(kit.life)));
        if let Some(winner) = winner {
            self.wins[winner] += 1;
        }
        // A projectile that is still in flight must not knock out the winner.
        self.round.no_knockouts = true;
        self.enter(Phase::Decided { winner, on_time });
    }

    fn end_round(&mut self, arena: &Arena, winner: Option<FighterId>) {
        let drawn = self.round_number - self.wins.iter().sum::<u32>();
        if winner.is_some_and(|winner| self.wins[winner] >= self.settings.rounds_to_win) || drawn >= MOST_DRAWN_ROUNDS {
            return self.enter(Phase::Finished { winner: sole_best(self.wins.iter().map(|&wins| wins.into())) });
        }
        let last = std::mem::replace(&mut self.round, Round::new(arena));
        for (fighter, before) in self.round.fighters.iter_mut().zip(last.fighters) {
            fighter.meter = before.meter;
        }
        self.round.seed(self.settings.seed.wrapping_add(self.round_number));
        (self.round_number, self.fought) = (self.round_number + 1, 0);
        self.enter(if self.settings.ceremony { Phase::Ready } else { Phase::Fight });
    }
}

/// The fighter with the greatest value, unless there is a tie.
fn sole_best(values: impl Iterator<Item = u64> + Clone) -> Option<FighterId> {
    let best = values.clone().max()?;
    let mut places = (0..).zip(values).filter(|(_, value)| *value == best).map(|(place, _)| FighterId(place));
    places.next().filter(|_| places.next().is_none())
}
