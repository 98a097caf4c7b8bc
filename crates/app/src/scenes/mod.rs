//! Scenes on the screen: around a match, from the command line, and in the editor's list and preview.

mod dialogue;
mod list;
mod picture;
mod preview;
mod programme;
mod showing;
mod templates;
mod theatre;

pub use list::open_at;
pub use programme::{after_match, before_match};
pub use showing::{Casting, Showing};
pub use theatre::Theatre;

use crate::commands::Command;

pub const COMMAND: Command = Command {
    caption: "Scenes",
    keys: &[],
    help: "The fighter's intro, win quotes and ending, written as short scripts.",
    run: list::open,
};
