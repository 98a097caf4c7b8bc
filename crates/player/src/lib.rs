//! A match and the menus around it, as screens. They run in any program that implements [`PlayerHost`].

mod clock;
mod controls;
mod gamepad_dialog;
mod host;
mod keys_dialog;
mod lineup;
mod match_scenes;
mod match_screen;
mod options;
mod pad_bindings;
mod roster;
mod scene_player;
mod scene_screen;
mod setup;
mod title;

pub use clock::{Clock, Pace};
pub use controls::{KeyBindings, Keyboard, Seat};
pub use host::PlayerHost;
pub use keys_dialog::KeysDialog;
pub use lineup::{Entrant, Lineup, Player};
pub use match_screen::Match;
pub use options::Options;
pub use pad_bindings::PadBindings;
pub use roster::{Roster, SAMPLE};
pub use scene_player::{ScenePlayer, SceneSetup};
pub use scene_screen::SceneScreen;
pub use setup::Setup;
pub use title::Title;
