//! The editor and the command line of vscc.
//!
//! Each feature is a module that offers its `Command`s. All share the `context`, which knows none of them, and only
//! `commands` knows them all. `tests/it/layers.rs` fails if modules import each other in a ring.

mod app;
mod art;
mod balance;
pub mod browser;
pub mod cli;
mod combos;
mod commands;
mod compile;
pub mod context;
mod convert;
mod copy;
mod csv;
mod different_source;
mod draft;
mod dropped;
pub mod editor;
mod export;
pub mod files;
mod finding;
mod game_editor;
mod help;
mod housekeeping;
mod html;
mod icon;
mod import;
pub mod launch;
mod move_preview;
mod opening;
mod options;
mod outside;
pub mod paint;
mod palettes;
mod personality;
mod play;
mod pricing;
mod progress;
pub mod publish;
mod refresh;
mod roster;
mod saving;
mod scenes;
mod slots;
mod stage_editor;
mod state_code;
mod table;
mod test_screen;
mod versions;
mod workspace;

pub use app::{App, font};
