//! What a run of attacking frames does to its victim.

use super::{SoundId, Ticks, Velocity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Weight {
    Light,
    #[default]
    Medium,
    Heavy,
}

impl Weight {
    pub const ALL: [Self; 3] = [Self::Light, Self::Medium, Self::Heavy];

    /// Hit stun, block stun and freeze.
    const fn presets(self) -> [Ticks; 3] {
        match self {
            Self::Light => [Ticks(12), Ticks(9), Ticks(7)],
            Self::Medium => [Ticks(17), Ticks(13), Ticks(10)],
            Self::Heavy => [Ticks(22), Ticks(17), Ticks(12)],
        }
    }
}

/// Which blocks stop a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guard {
    Mid,
    /// Beats a standing block.
    Low,
    /// Beats a crouching block.
    Overhead,
    Unblockable,
}

impl Guard {
    pub const ALL: [Self; 4] = [Self::Mid, Self::Low, Self::Overhead, Self::Unblockable];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    /// Its part of the move's damage, against the other hits' shares.
    pub share: u16,
    /// The victim's speed. x is the attacker's forward.
    pub impact: Velocity,
    /// The "Z impact" of the 1997 design.
    pub knocks_down: bool,
    pub weight: Weight,
    /// These three replace the weight's presets.
    pub hit_stun: Option<Ticks>,
    pub block_stun: Option<Ticks>,
    pub freeze: Option<Ticks>,
    pub hit_sound: Option<SoundId>,
    pub block_sound: Option<SoundId>,
    /// By default from where the box is: see `Move::guard_of`.
    pub guard: Option<Guard>,
}

impl Default for Hit {
    fn default() -> Self {
        Self {
            share: 1,
            impact: Velocity::new(640, 0),
            knocks_down: false,
            weight: Weight::default(),
            hit_stun: None,
            block_stun: None,
            freeze: None,
            hit_sound: None,
            block_sound: None,
            guard: None,
        }
    }
}

impl Hit {
    /// Ticks without control, counted after the tick of contact and the freeze.
    pub fn hit_stun(&self) -> Ticks {
        self.hit_stun.unwrap_or(self.weight.presets()[0])
    }

    /// As `hit_stun`, when blocked.
    pub fn block_stun(&self) -> Ticks {
        self.block_stun.unwrap_or(self.weight.presets()[1])
    }

    /// Ticks for which both fighters stand still after contact.
    pub fn freeze(&self) -> Ticks {
        self.freeze.unwrap_or(self.weight.presets()[2])
    }
}
