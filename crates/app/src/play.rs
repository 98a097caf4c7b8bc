//! Runs the player's screens inside the editor, on the desktop's devices and files.

use std::path::PathBuf;
use std::sync::Arc;

use vscc_arena::{Arena, Kit};
use vscc_core::Character;
use vscc_player::{KeyBindings, Lineup, Match, Options, PadBindings, PlayerHost, Setup};
use vscc_view::Sound;
use vscc_widgets::{Chord, Gamepad, Host, KeyCaps};

use crate::browser::{Accept, Browser};
use crate::context::{Command, Context};
use crate::files::{name_of, settings};
use crate::saving::EXIT;

pub const PLAY: Command = Command {
    caption: "Play a match",
    keys: &[],
    help: "A match for up to eight fighters: people at the keyboard or on gamepads, and the CPU.",
    run: open,
};

fn open(cx: &mut Context) {
    let lineup = Lineup::of(std::slice::from_ref(cx.character()));
    cx.open(Setup::new(lineup, cx, |lineup, cx| cx.open(Match::new(lineup, cx))));
}

/// All but the one being edited, which is listed as it is now.
fn other_recent_fighters(cx: &Context) -> impl Iterator<Item = &PathBuf> {
    let others = cx.files.settings.recent.iter().filter(|path| Some(path.as_path()) != cx.files.folder());
    others.filter(|path| vscc_project::directory::holds_character(path))
}

impl PlayerHost for Context {
    fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    fn gamepads(&self) -> Vec<Option<Gamepad>> {
        (self.read_gamepads)()
    }

    fn pad_bindings(&self) -> &PadBindings {
        &self.files.settings.gamepads
    }

    fn change_pad_bindings(&mut self, change: impl Fn(&mut PadBindings)) {
        if let Err(error) = settings::try_change(&mut self.files, |settings| change(&mut settings.gamepads)) {
            self.alert("Gamepad", error);
        }
    }

    fn key_caps(&self) -> &KeyCaps {
        &self.key_caps
    }

    fn key_bindings(&self) -> &KeyBindings {
        &self.files.settings.keys
    }

    fn change_key_bindings(&mut self, change: impl Fn(&mut KeyBindings)) {
        if let Err(error) = settings::try_change(&mut self.files, |settings| change(&mut settings.keys)) {
            self.alert("Keys", error);
        }
    }

    fn options(&self) -> &Options {
        &self.files.settings.playing
    }

    fn change_options(&mut self, change: impl Fn(&mut Options)) {
        if let Err(error) = settings::try_change(&mut self.files, |settings| change(&mut settings.playing)) {
            self.alert("Options", error);
        }
    }

    fn recent_fighters(&self) -> Vec<String> {
        other_recent_fighters(self).map(|path| name_of(path).to_string()).collect()
    }

    /// Takes a character's directory or a .VSC, and reads it without changing it.
    fn open_fighter(&mut self, recent: Option<usize>, then: impl FnOnce(Character, &mut Context) + 'static) {
        let read = |path: PathBuf, cx: &mut Context| {
            cx.in_background(
                move || vscc_project::load(&path),
                |loaded, cx| match loaded {
                    Ok(character) => then(character, cx),
                    Err(error) => cx.alert("Open a fighter", error),
                },
            );
        };
        match recent.and_then(|place| other_recent_fighters(self).nth(place).cloned()) {
            Some(path) => read(path, self),
            None => self.open(Browser::fighter("Open a fighter", Accept::extensions(["vsc"]), read)),
        }
    }

    /// It takes only one other thread, which leaves a core to the fight.
    fn preload(&self, arena: &Arena) {
        let mut kits = arena.kits.clone();
        kits.dedup_by(|one, other| Arc::ptr_eq(one, other));
        rayon::spawn(move || {
            kits.iter().for_each(|kit| kit.warm_up());
            for Kit { character, .. } in kits.iter().map(Arc::as_ref) {
                let sounds = character.used_sounds().into_iter().filter_map(|id| character.sounds.get(id));
                sounds.for_each(|sound| drop(sound.audio()));
                let pictures = character.used_pictures().into_iter().filter_map(|id| character.pictures.get(id));
                pictures.for_each(|picture| drop(picture.sprite()));
            }
        });
    }

    fn exit_on(&mut self, key: Chord) -> bool {
        EXIT.answers_to(key).then(|| (EXIT.run)(self)).is_some()
    }
}
