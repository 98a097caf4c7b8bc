//! Version 1 of the text files has the keys that version 2 began with, so the same reader takes it. It differs in the
//! Karma that its damage adjustments count from.

use vscc_core::karma::Weights;

pub const WEIGHTS: Weights =
    Weights { damage_per_tick: 2.5, travel_weight: 4.0, movement_norm: 0.25, meter_per_damage: 10, early_ticks: 12 };
