//! What a stage and a game are. Cloning either is cheap, as their files are shared.

pub mod built_in;
mod checksum;
mod game;
mod music;
pub mod pack;
mod rivals;
mod stage;
pub mod synth;

pub use game::{Game, Rules};
pub use music::{Music, Theme};
pub use stage::{Bounds, Depth, Layer, Platform, Stage};
