//! Who fights in a match, where, and with what settings.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use vscc_arena::{Level, MAX_FIGHTERS, MatchSettings};
use vscc_core::Character;
use vscc_game::{Stage, built_in};

use crate::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Keyboard,
    /// Counted from 0, in the order that they were first plugged in.
    Gamepad(usize),
    Cpu(Level),
}

impl Player {
    pub const MOST_AT_THE_KEYBOARD: usize = 2;

    pub fn title(self) -> String {
        match self {
            Self::Keyboard => "Keyboard".into(),
            Self::Gamepad(number) => format!("Gamepad {}", number + 1),
            Self::Cpu(level) => format!("CPU {}", level.title()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub character: Character,
    /// The palette option, from 0.
    pub palette: usize,
    pub player: Player,
}

#[derive(Clone, Debug)]
pub struct Lineup {
    /// From two to eight.
    pub entrants: Vec<Entrant>,
    pub stage: Arc<Stage>,
    pub settings: MatchSettings,
    /// For the CPU players.
    pub seed: u64,
    /// Whether the fighters' scenes play around the match.
    pub scenes: bool,
}

impl Lineup {
    pub const MOST_ROUNDS: u32 = vscc_game::Rules::MOST_ROUNDS;

    /// The first is played at the keyboard and the rest by the CPU, each in its own palette option. A lone character
    /// meets its twin, and a crowd gets the stage with platforms.
    pub fn of(characters: &[Character]) -> Self {
        let entrant = |(number, character): (usize, &Character)| Entrant {
            character: character.clone(),
            palette: number,
            player: if number == 0 { Player::Keyboard } else { Player::Cpu(Level::default()) },
        };
        let count = characters.len().clamp(2, MAX_FIGHTERS);
        let entrants = characters.iter().cycle().take(count).enumerate().map(entrant).collect();
        Self {
            entrants,
            stage: if count > 2 { built_in::rooftops() } else { built_in::temple() },
            settings: MatchSettings::default(),
            scenes: true,
            seed: RandomState::new().hash_one(()),
        }
    }

    pub fn at_the_keyboard(&self) -> impl Iterator<Item = usize> {
        self.entrants.iter().enumerate().filter(|(_, entrant)| entrant.player == Player::Keyboard).map(|(at, _)| at)
    }

    /// For an entrant who is at the keyboard.
    pub fn seat(&self, number: usize) -> Seat {
        match self.at_the_keyboard().count() {
            1 => Seat::Alone,
            _ if self.at_the_keyboard().next() == Some(number) => Seat::Left,
            _ => Seat::Right,
        }
    }
}
