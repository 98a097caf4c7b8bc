//! What these screens need of the program around them: everything to do with devices, files and threads.

use vscc_arena::Arena;
use vscc_core::Character;
use vscc_view::Sound;
use vscc_widgets::{Chord, Gamepad, Host, KeyCaps};

use crate::{KeyBindings, PadBindings};

pub trait PlayerHost: Host {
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

    /// Lets the user pick a fighter that the roster lacks. `then` does not run if none is picked.
    fn open_fighter(&mut self, then: impl FnOnce(Character, &mut Self) + 'static);

    /// A fight is about to start. Decoding its pictures and sounds now keeps a move from stuttering the first time.
    fn preload(&self, arena: &Arena);

    /// Begins to leave the program if this is a key for that, and says whether it is.
    fn exit_on(&mut self, key: Chord) -> bool;
}
