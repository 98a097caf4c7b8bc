//! The arena on the screen: Test, a match and its set-up, and the balance dialog.

mod balance;
mod chart;
pub(crate) mod clock;
pub(crate) mod costume;
mod effects;
mod framing;
pub(crate) mod gamepads;
pub(crate) mod hud;
mod keyboard;
mod keys_dialog;
mod lineup;
mod match_screen;
mod roster;
mod setup;
mod test_screen;
pub(crate) mod venue;

pub use keyboard::Layouts;
pub use lineup::{Entrant, Lineup, Player};
pub use match_screen::Match;
pub use test_screen::TestOptions;
use vscc_widgets::{Chord, Key};

use crate::commands::Command;

pub const TEST: Command = Command {
    caption: "Test",
    keys: &[Chord::plain(Key::F(8))],
    help: "See this move against a dummy, and then take the controls. Nothing needs saving first.",
    run: test_screen::open,
};

pub const PLAY: Command = Command {
    caption: "Play a match",
    keys: &[],
    help: "A match for up to eight fighters: people at the keyboard or on gamepads, and the CPU.",
    run: setup::open,
};

pub const BALANCE: Command = Command {
    caption: "Balance",
    keys: &[],
    help: "Have the CPU play a thousand matches, and see who wins and with which moves.",
    run: balance::open,
};
