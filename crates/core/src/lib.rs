//! The vscc character: its model, rules and .VSC file.

pub mod attribute;
mod budget;
pub mod cancel;
pub mod check;
pub mod effect;
pub mod files;
pub mod history;
pub mod karma;
pub mod limits;
mod model;
pub mod names;
pub mod play;
pub mod priority;
mod problem;
mod progress;
pub mod projectile;
pub mod reach;
pub mod read;
pub mod recolour;
pub mod reprice;
pub mod rules;
pub mod runner;
pub mod scene;
pub mod sources;
pub mod step;
pub mod timing;
pub mod tuning;
pub mod valid;
pub mod vsc;
pub mod wording;

#[cfg(test)]
mod testing;

pub use budget::Budget;
pub use model::*;
pub use problem::{Problem, Refusal, Site};
pub use progress::{Progress, Stage};
