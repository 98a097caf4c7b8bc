//! What a player has chosen in a game's Options.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vscc_arena::Level;
use vscc_game::{Game, Music, Rules};
use vscc_view::Sound;

use crate::Lineup;

/// The lengths of a round that are offered, in seconds.
pub const TIME_LIMITS: [Option<u32>; 4] = [Some(30), Some(60), Some(99), None];

pub fn time_limit_title(limit: Option<u32>) -> String {
    limit.map_or("No limit".into(), |seconds| format!("{seconds} s"))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Options {
    #[serde(skip_serializing_if = "Option::is_none")]
    music_volume: Option<u8>,
    /// By title.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    games: BTreeMap<String, Changes>,
}

/// Only what differs from a game's own rules, so that its maker's changes to the others show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Changes {
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<u32>,
    /// 0 is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<u32>,
}

impl Options {
    pub const LOUDEST: u8 = 10;
    /// It leaves room for the blows.
    const USUAL_VOLUME: u8 = 7;

    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn music_volume(&self) -> u8 {
        self.music_volume.unwrap_or(Self::USUAL_VOLUME).min(Self::LOUDEST)
    }

    pub fn set_music_volume(&mut self, volume: u8) {
        self.music_volume = Some(volume).filter(|&volume| volume != Self::USUAL_VOLUME);
    }

    /// Plays it at the chosen volume.
    pub fn music(&self, music: &Music) -> Sound {
        match self.music_volume() {
            0 => Sound::music(&Music::Silence),
            volume => Sound::music_at(music, (f32::from(volume) / f32::from(Self::LOUDEST)).powf(1.5)),
        }
    }

    pub fn rules(&self, game: &Game) -> Rules {
        let Some(Changes { level, rounds, seconds }) = self.games.get(&game.title) else { return game.rules };
        let is_chosen = |known: &Level| level.as_ref().is_some_and(|level| level.eq_ignore_ascii_case(known.title()));
        Rules {
            level: Level::ALL.into_iter().find(is_chosen).unwrap_or(game.rules.level),
            rounds_to_win: rounds.map_or(game.rules.rounds_to_win, |rounds| rounds.clamp(1, Lineup::MOST_ROUNDS)),
            seconds: seconds.map_or(game.rules.seconds, |seconds| (seconds > 0).then_some(seconds)),
        }
    }

    pub fn set_rules(&mut self, game: &Game, rules: Rules) {
        let changes = Changes {
            level: (rules.level != game.rules.level).then(|| rules.level.title().to_lowercase()),
            rounds: (rules.rounds_to_win != game.rules.rounds_to_win).then_some(rules.rounds_to_win),
            seconds: (rules.seconds != game.rules.seconds).then_some(rules.seconds.unwrap_or(0)),
        };
        self.games.insert(game.title.clone(), changes);
        self.games.retain(|_, changes| *changes != Changes::default());
    }
}
