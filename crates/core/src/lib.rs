//! The vscc character: its model, directory and .VSC file.

pub mod as_is;
pub mod check;
pub mod directory;
pub mod disk;
pub mod files;
pub mod history;
pub mod intake;
pub mod journal;
pub mod karma;
pub mod limits;
mod model;
pub mod names;
pub mod play;
pub mod priority;
mod problem;
mod progress;
pub mod recolour;
pub mod rules;
pub mod scene;
pub mod step;
mod text;
pub mod timing;
pub mod valid;
pub mod vsc;
pub mod wording;

#[cfg(test)]
mod storage_tests;
#[cfg(test)]
mod testing;

pub use directory::{Directory, Opened, Overwrite, Refreshed, Saved, load};
pub use model::*;
pub use problem::{Problem, Refusal, Site};
pub use progress::{Progress, Stage};
pub use text::{Part, write_move};
