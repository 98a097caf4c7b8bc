//! A fighter, a stage or a game as a folder on disk: its text files, Refresh, Save and the journal.

pub mod as_is;
pub mod compiled;
pub mod directory;
pub mod disk;
mod fighter;
pub mod game;
pub mod intake;
pub mod journal;
pub mod layers;
mod one_file;
pub mod patch;
pub mod relink;
pub mod stage;
mod stored;
mod text;

#[cfg(test)]
mod tests;

pub use directory::{Directory, Folder, Opened, Overwrite, Refreshed, Saved, load};
pub use game::{GamePlan, load_game};
pub use one_file::inside;
pub use stage::load_stage;
pub use stored::{Kind, Stored};
