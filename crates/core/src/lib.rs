//! The vscc character: its model, directory and .VSC file.

pub mod history;
pub mod karma;
pub mod limits;
mod model;
pub mod play;
pub mod priority;
pub mod recolour;
pub mod rules;
pub mod step;
pub mod timing;

#[cfg(test)]
mod testing;

pub use model::*;
