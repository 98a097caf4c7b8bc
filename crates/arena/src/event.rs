//! What happened during a tick, for whoever makes sounds, sparks or statistics of it. Fighters count from 0.

use vscc_core::step::Position;
use vscc_core::{MoveId, Rank, SoundId, Weight};

use crate::Combo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// One of `fighter`'s sounds.
    Sound {
        fighter: usize,
        sound: SoundId,
        at: Position,
    },
    Started {
        fighter: usize,
        id: MoveId,
        rank: Rank,
    },
    Hit(Impact),
    /// Two projectiles met.
    Clash {
        at: Position,
    },
    /// Out of a jump, or `floored` by a knockdown.
    Landed {
        at: Position,
        floored: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impact {
    pub attacker: usize,
    pub victim: usize,
    /// The move that the hit is priced with.
    pub of_move: MoveId,
    /// Tells one use of a move from the attacker's next.
    pub attempt: u32,
    pub at: Position,
    /// The chip, if blocked.
    pub damage: u32,
    pub blocked: bool,
    pub weight: Weight,
    /// Whether an `Event::Sound` goes with it.
    pub has_sound: bool,
    /// What the victim has taken since last having control, this hit included.
    pub combo: Combo,
    pub knocks_down: bool,
    pub knocks_out: bool,
}
