//! What the player's screens need of a page.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use vscc_player::{KeyBindings, Options, PadBindings, PlayerHost};
use vscc_view::Sound;
use vscc_widgets::{Font, FontError, Gamepad, Host, KeyCaps, Mode, Ports, Shell, Size};

/// What the browser keeps between visits.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    keys: KeyBindings,
    gamepads: PadBindings,
    options: Options,
}

pub struct PageHost {
    pub screen: Size,
    pub ports: RefCell<Ports>,
    pub sounds: Vec<Sound>,
    shell: Shell<Self>,
    font: Font,
    key_caps: KeyCaps,
    settings: Settings,
    /// As the browser has them.
    stored: Settings,
}

impl PageHost {
    pub fn new(settings: Option<&str>) -> Result<Self, FontError> {
        let font = Font::from_bytes(include_bytes!("../../../fonts/ASCII.VS"))?;
        let stored: Settings = settings.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        let (ports, shell, key_caps, sounds) = Default::default();
        Ok(Self { screen: Mode::Large.size(), ports, shell, font, key_caps, sounds, settings: stored.clone(), stored })
    }

    /// As JSON, once after each change.
    pub fn changed_settings(&mut self) -> Option<String> {
        (self.settings != self.stored).then(|| self.stored = self.settings.clone())?;
        serde_json::to_string(&self.settings).ok()
    }
}

impl Host for PageHost {
    const IDLE_HELP: &str = "";

    fn shell(&mut self) -> &mut Shell<Self> {
        &mut self.shell
    }

    fn font(&self) -> &Font {
        &self.font
    }

    fn mode(&self) -> Mode {
        Mode::Large
    }

    fn screen_size(&self) -> Size {
        self.screen
    }
}

impl PlayerHost for PageHost {
    const CAN_EXIT: bool = false;

    fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    fn gamepads(&self) -> Vec<Option<Gamepad>> {
        self.ports.borrow_mut().read()
    }

    fn pad_bindings(&self) -> &PadBindings {
        &self.settings.gamepads
    }

    fn change_pad_bindings(&mut self, change: impl Fn(&mut PadBindings)) {
        change(&mut self.settings.gamepads);
    }

    fn key_caps(&self) -> &KeyCaps {
        &self.key_caps
    }

    fn key_bindings(&self) -> &KeyBindings {
        &self.settings.keys
    }

    fn change_key_bindings(&mut self, change: impl Fn(&mut KeyBindings)) {
        change(&mut self.settings.keys);
    }

    fn options(&self) -> &Options {
        &self.settings.options
    }

    fn change_options(&mut self, change: impl Fn(&mut Options)) {
        change(&mut self.settings.options);
    }
}
