//! Who fights in a match, where, and with what settings.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use vscc_arena::{Level, MAX_FIGHTERS, MatchSettings};
use vscc_core::{Character, PALETTE_OPTIONS};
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

    /// For the entrant of this number, counted from 0.
    pub fn short_title(self, number: usize) -> String {
        if let Self::Cpu(_) = self { "CPU".into() } else { format!("P{}", number + 1) }
    }
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub character: Character,
    /// The palette option, from 0.
    pub palette: usize,
    pub player: Player,
}

impl Entrant {
    /// In the first colours that none of the others has.
    pub fn beside(others: &[Self], character: &Character, player: Player) -> Self {
        let worn = others.iter().map(|other| (&other.character, other.palette));
        Self {
            character: character.clone(),
            palette: free_palettes(character, worn).first().map_or(0, |&it| it),
            player,
        }
    }
}

/// The palette options in which a fighter can be told from the others, who each come with theirs.
pub fn free_palettes<'a>(fighter: &Character, others: impl Iterator<Item = (&'a Character, usize)>) -> Vec<usize> {
    let taken: Vec<usize> = others.filter(|(other, _)| look_alike(fighter, other)).map(|(_, option)| option).collect();
    (0..PALETTE_OPTIONS).filter(|option| !taken.contains(option)).collect()
}

/// Names do not tell: a new fighter begins as the sample, under a name of its own.
pub fn look_alike(one: &Character, other: &Character) -> bool {
    let standing = |character: &Character| character.pictures.get(character.standing_frame()?.picture?)?.sprite().ok();
    match (standing(one), standing(other)) {
        (Some(one), Some(other)) => one.rgba(&one.colours).eq(other.rgba(&other.colours)),
        (one, other) => one.is_none() && other.is_none(),
    }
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

    /// The first is played at the keyboard and the rest by the CPU, each in the first colours that are free. A lone
    /// character meets its twin, and a crowd gets the stage with platforms.
    pub fn of(characters: &[Character]) -> Self {
        let count = characters.len().clamp(2, MAX_FIGHTERS);
        let mut entrants = Vec::new();
        for character in characters.iter().cycle().take(count) {
            let player = if entrants.is_empty() { Player::Keyboard } else { Player::Cpu(Level::default()) };
            entrants.push(Entrant::beside(&entrants, character, player));
        }
        Self {
            entrants,
            stage: if count > 2 { built_in::rooftops() } else { built_in::temple() },
            settings: MatchSettings::default(),
            scenes: true,
            seed: RandomState::new().hash_one(()),
        }
    }

    /// Each with its palette option.
    pub fn fighters(&self) -> Vec<(&Character, usize)> {
        self.entrants.iter().map(|entrant| (&entrant.character, entrant.palette)).collect()
    }

    pub fn at_the_keyboard(&self) -> impl Iterator<Item = usize> {
        self.entrants.iter().enumerate().filter(|(_, entrant)| entrant.player == Player::Keyboard).map(|(at, _)| at)
    }

    /// For an entrant who is at the keyboard, or is the only person.
    pub fn seat(&self, number: usize) -> Seat {
        match self.at_the_keyboard().count() {
            0 | 1 => Seat::Alone,
            _ if self.at_the_keyboard().next() == Some(number) => Seat::Left,
            _ => Seat::Right,
        }
    }
}
