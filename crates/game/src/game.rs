//! A game as it is played: it holds its fighters and stages themselves, and no paths to them.

use std::sync::Arc;

use vscc_arena::{Level, MatchSettings};
use vscc_core::{Character, Picture};

use crate::{Music, Stage, Theme, built_in};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub title: String,
    pub author: String,
    /// Behind the title. With none, a stage is shown.
    pub picture: Option<Picture>,
    pub music: Music,
    pub rules: Rules,
    pub fighters: Vec<Character>,
    /// With none, the built-in ones are played on.
    pub stages: Vec<Arc<Stage>>,
}

/// What a game starts with. Its players can change them in its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub rounds_to_win: u32,
    pub seconds: Option<u32>,
    pub level: Level,
}

impl Rules {
    pub const MOST_ROUNDS: u32 = 5;
    pub const MOST_SECONDS: u32 = 999;
}

impl Default for Rules {
    fn default() -> Self {
        let MatchSettings { rounds_to_win, seconds, .. } = MatchSettings::default();
        Self { rounds_to_win, seconds, level: Level::default() }
    }
}

impl Game {
    pub fn new(title: impl Into<String>, fighters: Vec<Character>) -> Self {
        Self {
            title: title.into(),
            author: String::new(),
            picture: None,
            music: Music::Theme(Theme::Title),
            rules: Rules::default(),
            fighters,
            stages: Vec::new(),
        }
    }

    /// For a fighter who is published alone.
    pub fn around(fighter: Character) -> Self {
        Self {
            author: fighter.author.clone(),
            ..Self::new(fighter.name.clone(), vec![fighter, vscc_sample::fighter()])
        }
    }

    /// The first of its venues, without waiting for the others to be painted.
    pub fn first_venue(&self) -> Arc<Stage> {
        self.stages.first().cloned().unwrap_or_else(built_in::temple)
    }

    /// Never empty.
    pub fn venues(&self) -> Vec<Arc<Stage>> {
        if self.stages.is_empty() { built_in::stages().into() } else { self.stages.clone() }
    }
}
