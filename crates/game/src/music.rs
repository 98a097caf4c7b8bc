//! What plays behind a title or a fight.

use serde::{Deserialize, Serialize};
use vscc_core::Sound;
use vscc_media::Audio;

use crate::synth::{Score, themes};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Music {
    #[default]
    Silence,
    Theme(Theme),
    File(Sound),
}

/// A tune of our own. Every player has them all, so they take no room in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Title,
    Temple,
    Rooftops,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::Title, Self::Temple, Self::Rooftops];

    pub fn score(self) -> &'static Score {
        match self {
            Self::Title => &themes::TITLE,
            Self::Temple => &themes::TEMPLE,
            Self::Rooftops => &themes::ROOFTOPS,
        }
    }

    /// One whole loop, whose end runs into its start.
    pub fn audio(self) -> Audio {
        self.score().looped()
    }
}

impl Music {
    pub fn file(&self) -> Option<&Sound> {
        if let Self::File(sound) = self { Some(sound) } else { None }
    }

    pub fn file_mut(&mut self) -> Option<&mut Sound> {
        if let Self::File(sound) = self { Some(sound) } else { None }
    }
}
