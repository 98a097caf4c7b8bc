//! What these screens need of the program around them: everything to do with devices, files and threads.

use vscc_arena::Arena;
use vscc_core::Character;
use vscc_view::Sound;
use vscc_widgets::{Chord, Gamepad, Host, KeyCaps};

use crate::{KeyBindings, Options, PadBindings};

pub trait PlayerHost: Host {
    /// False where there is nothing to exit to, as on a web page. A game then offers no way out.
    const CAN_EXIT: bool = true;

    fn sound(&mut self, sound: Sound);

    /// By number. One that has been unplugged is `None`, so that the others keep theirs.
    fn gamepads(&self) -> Vec<Option<Gamepad>>;

    fn pad_bindings(&self) -> &PadBindings;

    /// Changes them, and keeps the change for the next run.
    fn change_pad_bindings(&mut self, change: impl Fn(&mut PadBindings));

    fn key_caps(&self) -> &KeyCaps;

    fn key_bindings(&self) -> &KeyBindings;

    /// Changes them, and keeps the change for the next run.
    fn change_key_bindings(&mut self, change: impl Fn(&mut KeyBindings));

    fn options(&self) -> &Options;

    /// Changes them, and keeps the change for the next run.
    fn change_options(&mut self, change: impl Fn(&mut Options));

    /// The names of those that the user had open last. Only [`Setup`](crate::Setup) asks, so a game needs no files.
    fn recent_fighters(&self) -> Vec<String> {
        Vec::new()
    }

    /// Reads one of the recent fighters, or else lets the user pick one. `then` does not run if none is read.
    fn open_fighter(&mut self, _recent: Option<usize>, _then: impl FnOnce(Character, &mut Self) + 'static) {}

    /// A fight is about to start. Decoding its pictures and sounds now keeps a move from stuttering the first time.
    fn preload(&self, _arena: &Arena) {}

    /// Begins to leave the program if this is a key for that, and says whether it is.
    fn exit_on(&mut self, _key: Chord) -> bool {
        false
    }
}
