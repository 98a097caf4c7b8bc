use std::path::{Path, PathBuf};
use std::sync::Arc;

use vscc_arena::{Level, MAX_FIGHTERS};
use vscc_core::{Character, Problem};
use vscc_game::{Game, Rules, Stage, built_in};
use vscc_player::{Lineup, Match, Player};
use vscc_project::{Kind, load_game, stage};

use super::{Outcome, WindowArgs, one_of};
use crate::launch;

/// Play a game, or a match for up to eight fighters
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game, or fighters' folders and .VSC files, with a stage if you like. One alone meets its twin [default: the built-in game]
    #[arg(num_args = 1..=MAX_FIGHTERS)]
    who: Vec<PathBuf>,
    /// How many people play a match, from the first fighter on: two at the keyboard, and the rest on gamepads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=MAX_FIGHTERS as i64))]
    people: u8,
    /// How well the CPU plays the others [default: normal, or the game's]
    #[arg(long, ignore_case = true, value_parser = one_of(Level::ALL, Level::title))]
    level: Option<Level>,
    /// temple, rooftops or a stage's folder [default: temple for two fighters, rooftops for more]
    #[arg(long)]
    stage: Option<PathBuf>,
    /// Rounds that it takes to win [default: 2, or the game's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Lineup::MOST_ROUNDS)))]
    rounds: Option<u32>,
    /// Leave out the fighters' intros, win quotes and endings in a match
    #[arg(long)]
    no_scenes: bool,
    #[command(flatten)]
    window: WindowArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let kind_of = |path: &Path| Kind::of_path(path).map(|(kind, _)| kind);
        let (stages, others): (Vec<_>, Vec<_>) =
            self.who.iter().cloned().partition(|it| kind_of(it) == Some(Kind::Stage));
        let mut places = stages.iter().chain(&self.stage);
        let stage = places.next().map(|path| stage::named(path)).transpose()?;
        let refuse = |path: &Path, cause, remedy| Err(Problem::new(path.display(), cause, remedy).into());
        if let Some(second) = places.next() {
            return refuse(second, "a match has only one stage", "leave one out");
        }
        match others.iter().filter_map(|path| Kind::of_path(path)).find(|(kind, _)| *kind == Kind::Game) {
            Some((_, game)) if others.len() > 1 => refuse(game, "it is a whole game", "play it on its own"),
            Some((_, game)) => self.play_game(load_game(game)?, stage),
            None if self.who.is_empty() => self.play_game(built_in::game(), stage),
            None if others.is_empty() => self.play_match(&[vscc_sample::fighter()], stage),
            None => self.play_match(&super::load_fighters(&others)?, stage),
        }
    }

    fn play_game(&self, game: Game, stage: Option<Arc<Stage>>) -> Outcome {
        let rounds_to_win = self.rounds.unwrap_or(game.rules.rounds_to_win);
        let rules = Rules { rounds_to_win, level: self.level.unwrap_or(game.rules.level), ..game.rules };
        let stages = stage.map_or(game.stages, |stage| vec![stage]);
        Ok(launch::game(Game { rules, stages, ..game }, self.window.mode, self.window.scale)?)
    }

    fn play_match(&self, characters: &[Character], stage: Option<Arc<Stage>>) -> Outcome {
        let mut lineup = Lineup::of(characters);
        for (number, entrant) in lineup.entrants.iter_mut().enumerate() {
            entrant.player = match number.checked_sub(Player::MOST_AT_THE_KEYBOARD) {
                _ if number >= self.people.into() => Player::Cpu(self.level.unwrap_or_default()),
                Some(gamepad) => Player::Gamepad(gamepad),
                None => Player::Keyboard,
            };
        }
        lineup.stage = stage.unwrap_or(lineup.stage);
        lineup.settings.rounds_to_win = self.rounds.unwrap_or(lineup.settings.rounds_to_win);
        lineup.scenes = !self.no_scenes;
        for problem in characters.iter().filter(|_| lineup.scenes).flat_map(vscc_core::scene::problems) {
            super::output::warn(format_args!("{problem}. Until then that scene is left out"));
        }
        Ok(launch::screen(characters[0].clone(), self.window.mode, self.window.scale, |cx| Match::new(lineup, cx))?)
    }
}
