//! The editor and the command line of vscc.

mod app;
pub mod art;
pub mod cli;
pub mod commands;
pub mod context;
pub mod dialogs;
pub mod draft;
pub mod editor;
mod help;
mod help_line;
mod mode;
pub mod screen;
pub mod speaker;
pub mod window;

pub use app::{App, font};
pub use mode::Mode;
