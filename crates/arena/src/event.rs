//! What happened during a tick, for whoever makes sounds, sparks or statistics of it.

use vscc_core::step::Position;
use vscc_core::{MoveId, Rank, SoundId, Ticks, Weight};

use crate::{Combo, FighterId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// One of `fighter`'s sounds.
    Sound {
        fighter: FighterId,
        sound: SoundId,
    },
    Started {
        fighter: FighterId,
        id: MoveId,
        rank: Rank,
    },
    Hit(Impact),
    /// Two projectiles met.
    Clash {
        at: Position,
    },
    /// A victim bounced off a wall or the ground.
    Bounced {
        at: Position,
        off_wall: bool,
    },
    ThrowBroken {
        at: Position,
    },
    /// The screen shakes for this long.
    Shake(Ticks),
    /// A fighter reached the ground. `floored` if it was knocked down or out.
    Landed {
        at: Position,
        floored: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Impact {
    pub attacker: FighterId,
    pub victim: FighterId,
    /// The move whose Karma score gives the hit's damage.
    pub of_move: MoveId,
    /// Tells one use of a move from the attacker's next.
    pub attempt: u32,
    pub at: Position,
    /// The life that the victim lost, which for a blocked hit is little or none.
    pub damage: u32,
    pub blocked: bool,
    /// Armour took it: it hurt, but did not stun.
    pub absorbed: bool,
    /// It caught the victim in the middle of an attack, and has a bonus for that.
    pub is_counter_hit: bool,
    /// The attacker's own spark is playing for it.
    pub has_spark: bool,
    pub weight: Weight,
    /// Whether an `Event::Sound` goes with it.
    pub has_sound: bool,
    /// What the victim has taken since last having control, this hit included.
    pub combo: Combo,
    pub knocks_down: bool,
    pub knocks_out: bool,
}
