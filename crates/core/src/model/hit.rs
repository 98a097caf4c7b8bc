//! What a run of attacking frames does to its victim.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::{MoveId, Percent, SoundId, Ticks, Velocity};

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

/// `rules` has the heights and times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Reaction {
    #[default]
    Usual,
    /// Sent high enough for the attacker to jump after.
    Launch,
    /// Bounces back off a wall that it reaches before it lands.
    WallBounce,
    /// Bounces up once from the ground.
    GroundBounce,
    /// Stays on the spot, helpless, and then drops. In the air it is only knocked down.
    Crumple,
    /// Lies for twice as long.
    HardKnockdown,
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
    /// # Hits the fallen
    /// It can hit an opponent who is lying down, and pops them up.
    pub hits_lying: bool,
    /// What becomes of the victim. All but Usual knock down.
    pub reaction: Reaction,
    /// # Counter hit
    /// This much more damage to an opponent who is in the middle of an attack.
    #[schemars(range(max = 400))]
    pub counter_bonus: Percent,
    /// A grab that cannot be broken, as a command grab usually is.
    pub unbreakable: bool,
    /// A move that plays as an effect where the hit lands. With none, the usual spark shows.
    pub spark: Option<MoveId>,
    /// A move that plays as an effect where the hit is blocked. With none, the usual spark shows.
    pub block_spark: Option<MoveId>,
    /// # Hit shake
    /// How long the screen shakes when the hit lands.
    #[schemars(range(max = 120))]
    pub shake: Ticks,
    /// A knocked-down victim loses this much more as it hits the ground, but never its last point.
    #[schemars(range(max = 999))]
    pub fall_damage: u16,
}

impl Hit {
    /// Whether its victim ends up lying down.
    pub fn floors(&self) -> bool {
        self.knocks_down || self.reaction != Reaction::Usual
    }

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
