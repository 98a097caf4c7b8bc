//! Ready-made techniques. Each leaves ordinary moves, which the user can go on to adjust.

mod systems;

pub use systems::System;
