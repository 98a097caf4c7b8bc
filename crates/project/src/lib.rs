//! A vscc character as a folder on disk: its text files, Refresh, Save and the journal.

pub mod as_is;
pub mod compiled;
pub mod directory;
pub mod disk;
pub mod intake;
pub mod journal;
pub mod patch;
pub mod relink;
mod text;

#[cfg(test)]
mod tests;

pub use directory::{Directory, Opened, Overwrite, Refreshed, Saved, load};
