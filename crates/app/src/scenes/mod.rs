//! The editor's list of scenes, and their preview.

mod list;
mod preview;
mod templates;

pub use list::open_at;

use crate::context::Command;

pub const COMMAND: Command = Command {
    caption: "Scenes",
    keys: &[],
    help: "The fighter's intro, win quotes and ending, written as short scripts.",
    run: list::open,
};
