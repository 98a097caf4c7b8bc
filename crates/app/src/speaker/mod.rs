//! Sound output. With no sound card it is silent, and says nothing about it.

mod device;
mod mixer;

use std::sync::mpsc::{self, Sender};

pub use mixer::{Mixer, Sound};

/// The card is opened on another thread, and only while there is something to play.
#[derive(Default)]
pub struct Speaker {
    sounds: Option<Sender<Sound>>,
}

impl Speaker {
    /// Never waits.
    pub fn send(&mut self, sound: Sound) {
        let sounds = self.sounds.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let _ = std::thread::Builder::new().name("speaker".into()).spawn(move || device::serve(&receiver));
            sender
        });
        let _ = sounds.send(sound);
    }
}
