//! The editor and the command line of vscc.

mod app;
pub mod art;
pub mod cli;
pub mod commands;
pub mod context;
pub mod convert;
pub mod dialogs;
pub mod draft;
pub mod editor;
mod export;
pub mod fight;
pub mod files;
mod help;
mod help_line;
mod icon;
pub mod launch;
mod mode;
pub mod paint;
mod palettes;
mod preview;
pub mod scenes;
pub mod screen;
pub mod speaker;
pub mod window;

pub use app::{App, font};
pub use mode::Mode;
