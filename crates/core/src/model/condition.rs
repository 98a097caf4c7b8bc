//! Conditions, and the counters that they can ask about.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// What a condition measures. The opponent is the nearest one. Those that are yes or no count as 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// Pixels across, between the two fighters' origins.
    Distance,
    /// Pixels above the ground.
    Height,
    OpponentInAir,
    OpponentCrouching,
    /// Lying on the ground.
    OpponentDown,
    Meter,
    /// Per cent of the whole, rounded down.
    Life,
    /// How often the move has been started since the fighter left the ground.
    UsesInJump,
    /// The fighter's own, in flight.
    Projectiles,
    /// A throw of the dice, from 0 to 99. So "below 25" is one time in four.
    Chance,
    /// One that the fighter lacks is 0.
    Counter(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Comparison {
    Below,
    #[default]
    AtLeast,
    Exactly,
    Not,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a condition such as { of = \"distance\", is = \"below\", value = 40 }")]
pub struct Condition {
    pub of: Measure,
    pub is: Comparison,
    pub value: i32,
}

impl Condition {
    pub fn new(of: Measure, is: Comparison, value: i32) -> Self {
        Self { of, is, value }
    }

    pub fn holds_for(&self, measured: i32) -> bool {
        match self.is {
            Comparison::Below => measured < self.value,
            Comparison::AtLeast => measured >= self.value,
            Comparison::Exactly => measured == self.value,
            Comparison::Not => measured != self.value,
        }
    }
}

/// A named number that frames change and conditions ask about. It begins anew in each round.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a counter such as { name = \"Rage\", most = 300, timer = true }")]
pub struct Counter {
    /// What frames and conditions call it.
    pub name: String,
    /// Its value as a round begins.
    pub start: u16,
    /// It never goes above this, nor below 0.
    #[default(1)]
    pub most: u16,
    /// It loses 1 on every tick, so 60 lasts a second.
    pub timer: bool,
    /// Show it as a bar during a fight.
    pub gauge: bool,
    /// # Damage bonus
    /// While it is above 0, the fighter's hits deal this much more.
    #[schemars(range(max = 400))]
    pub damage_bonus: super::Percent,
}

/// What a frame does to a counter as it begins.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a change such as { counter = \"Rage\", add = 1 }")]
pub struct CounterChange {
    pub counter: String,
    /// # Set to
    /// The counter's new value.
    pub set: Option<u16>,
    /// Added to it after that. Less than 0 takes away.
    pub add: i16,
}

impl Counter {
    pub fn changed(&self, value: u16, change: &CounterChange) -> u16 {
        change.set.unwrap_or(value).saturating_add_signed(change.add).min(self.most)
    }
}
