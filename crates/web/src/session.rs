//! A game being played on a page.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use vscc_game::Game;
use vscc_player::Title;
use vscc_view::{Mixer, Sound};
use vscc_widgets::{Event, FontError, Host, Mode, ScreenStack, Size};

use crate::host::PageHost;
use crate::input::{Input, Translated};

/// The longest side of a screen. A larger window is given larger pixels.
const LONGEST_SIDE: i32 = 4096;

/// What has happened since the browser last drew the page.
#[derive(Deserialize)]
pub struct Turn {
    millis: u32,
    inputs: Vec<Input>,
    /// The room for the screen, in the device's pixels.
    room: [i32; 2],
}

pub struct Session {
    pub game: Arc<Game>,
    host: PageHost,
    screens: ScreenStack<PageHost>,
    /// Made when the browser first allows sound.
    mixer: Option<Mixer>,
    /// The page reads these.
    pixels: Vec<[u8; 4]>,
    samples: Vec<[f32; 2]>,
}

impl Session {
    pub fn new(game: Game, settings: Option<&str>, seed: u32) -> Result<Self, FontError> {
        let (game, mut host) = (Arc::new(game), PageHost::new(settings)?);
        let screens = ScreenStack::new(Title::new(game.clone(), &mut host).seeded(seed.into()), &mut host);
        Ok(Self { game, host, screens, mixer: None, pixels: Vec::new(), samples: Vec::new() })
    }

    pub fn turn(&mut self, Turn { millis, inputs, room }: Turn) -> Value {
        let [width, height] = room.map(|side| side.clamp(1, LONGEST_SIDE));
        let fit = Mode::Large.fit(Size::new(width, height), None);
        if std::mem::replace(&mut self.host.screen, fit.screen) != fit.screen {
            self.host.repaint();
        }
        for input in inputs.into_iter().filter_map(Input::translate) {
            match input {
                Translated::Event(event) => self.screens.event(event, &mut self.host),
                Translated::Pad(device, event) => self.host.ports.get_mut().on_event(device, event),
            }
        }
        // Until the browser allows sound, music waits for it. A blow that was not heard at once never is.
        self.host.sounds.retain(|sound| self.mixer.is_some() || !matches!(sound, Sound::Play(_)));
        self.screens.event(Event::Time(millis), &mut self.host);
        let picture = self.screens.paint(&mut self.host).then(|| {
            let canvas = self.screens.canvas();
            let palette = canvas.palette().map(|colour| colour.opaque());
            self.pixels.clear();
            self.pixels.extend(canvas.pixels().iter().map(|&index| palette[usize::from(index)]));
            let Size { width, height } = canvas.size();
            json!({ "at": self.pixels.as_ptr().addr(), "width": width, "height": height, "scale": fit.scale })
        });
        json!({ "picture": picture, "settings": self.host.changed_settings() })
    }

    /// Left and right levels in turn.
    pub fn mix(&mut self, rate: u32, frames: usize) -> Value {
        let mixer = self.mixer.get_or_insert_with(|| Mixer::new(rate));
        self.host.sounds.drain(..).for_each(|sound| mixer.take(sound));
        self.samples.clear();
        self.samples.extend(std::iter::repeat_with(|| mixer.next_frame()).take(frames));
        json!({ "at": self.samples.as_ptr().addr() })
    }

    pub fn controls(&mut self) -> Value {
        let described = self.screens.controls(&self.host).into_iter().map(|control| {
            let centre = control.area.centre();
            json!({ "name": control.name, "value": control.value, "x": centre.x, "y": centre.y })
        });
        described.collect()
    }
}
