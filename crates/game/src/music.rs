//! What plays behind a title or a fight.

use serde::{Deserialize, Serialize};
use vscc_core::{Contents, Sound, names};
use vscc_media::Audio;

use crate::synth::{Score, themes};

/// It is stored as one word: `none`, a theme's, or the name of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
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

impl From<Music> for String {
    fn from(music: Music) -> Self {
        match music {
            Music::Silence => "none".into(),
            Music::Theme(theme) => format!("{theme:?}").to_lowercase(),
            Music::File(sound) => sound.file,
        }
    }
}

impl TryFrom<String> for Music {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let built_in = || [Self::Silence].into_iter().chain(Theme::ALL.map(Self::Theme));
        match built_in().find(|music| String::from(music.clone()).eq_ignore_ascii_case(word.trim())) {
            Some(music) => Ok(music),
            None if names::is_plain(&word) && word.trim_end_matches('.').contains('.') => {
                Ok(Self::File(Sound::new(word, Contents::default())))
            }
            None => {
                let words = Vec::from_iter(built_in().map(String::from)).join(", ");
                Err(format!("{word:?} is not music; write {words} or the name of a sound file in the folder"))
            }
        }
    }
}
