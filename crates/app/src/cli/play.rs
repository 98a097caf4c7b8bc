use std::path::PathBuf;

use vscc_arena::{Level, MAX_FIGHTERS};
use vscc_game::built_in;
use vscc_player::{Lineup, Match, Player};

use super::{Outcome, WindowArgs, one_of};
use crate::launch;

/// Play a match for up to eight fighters
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Directories or .VSC files. One alone meets its twin
    #[arg(required = true, num_args = 1..=MAX_FIGHTERS)]
    who: Vec<PathBuf>,
    /// How many people play, from the first fighter on: two at the keyboard, and the rest on gamepads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=MAX_FIGHTERS as i64))]
    people: u8,
    /// How well the CPU plays the others
    #[arg(long, default_value = Level::default().title(), ignore_case = true, value_parser = one_of(Level::ALL, Level::title))]
    level: Level,
    /// [default: temple for two fighters, rooftops for more]
    #[arg(long, value_parser = built_in::KEYWORDS)]
    stage: Option<String>,
    /// Rounds that it takes to win
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=i64::from(Lineup::MOST_ROUNDS)))]
    rounds: u32,
    /// Leave out the fighters' intros, win quotes and endings
    #[arg(long)]
    no_scenes: bool,
    #[command(flatten)]
    window: WindowArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let characters = super::load_fighters(&self.who)?;
        let mut lineup = Lineup::of(&characters);
        for (number, entrant) in lineup.entrants.iter_mut().enumerate() {
            entrant.player = match number.checked_sub(Player::MOST_AT_THE_KEYBOARD) {
                _ if number >= self.people.into() => Player::Cpu(self.level),
                Some(gamepad) => Player::Gamepad(gamepad),
                None => Player::Keyboard,
            };
        }
        lineup.stage = self.stage.as_deref().and_then(built_in::named).unwrap_or(lineup.stage);
        lineup.settings.rounds_to_win = self.rounds;
        lineup.scenes = !self.no_scenes;
        for problem in characters.iter().filter(|_| lineup.scenes).flat_map(vscc_core::scene::problems) {
            super::output::warn(format_args!("{problem}. Until then that scene is left out"));
        }
        Ok(launch::screen(characters[0].clone(), self.window.mode, self.window.scale, |cx| Match::new(lineup, cx))?)
    }
}
