//! What a run of attacking frames does to its victim.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::{SoundId, Ticks, Velocity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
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

/// Each field is an attribute: see [`crate::attribute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a hit such as { weight = \"heavy\" }")]
pub struct Hit {
    /// This hit's part of the damage, against the move's other hits.
    #[default(1)]
    #[schemars(range(max = 9999))]
    pub share: u16,
    /// The victim's speed, in pixels a tick, forward and up.
    #[default(Velocity::new(640, 0))]
    pub impact: Velocity,
    /// # Z impact
    /// The hit knocks its victim down.
    pub knocks_down: bool,
    /// Sets the three numbers below.
    pub weight: Weight,
    /// How long the victim is helpless.
    #[schemars(range(max = 999))]
    pub hit_stun: Option<Ticks>,
    /// How long a blocker is held in the block.
    #[schemars(range(max = 999))]
    pub block_stun: Option<Ticks>,
    /// How long both fighters stand still on contact.
    #[schemars(range(max = 999))]
    pub freeze: Option<Ticks>,
    /// Plays when the hit lands. With none, the arena plays its own.
    pub hit_sound: Option<SoundId>,
    /// Plays when the hit is blocked. With none, the arena plays its own.
    pub block_sound: Option<SoundId>,
    /// A low beats a standing block, and an overhead a crouching one.
    ///
    /// By default from where the box is: see `Move::guard_of`.
    pub guard: Option<Guard>,
    /// # Hits on the ground
    /// Untick it, and the hit passes through an opponent who stands or crouches.
    #[default(true)]
    pub hits_grounded: bool,
    /// # Hits in the air
    /// Untick it, and the hit passes through an opponent who is off the ground.
    #[default(true)]
    pub hits_airborne: bool,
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
