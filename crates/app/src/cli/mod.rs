//! The command line. Each command is a file with its arguments and a `run`, and a line in each of the two tables here.

mod balance;
mod check;
mod combos;
mod compile;
mod convert;
mod copy;
mod export;
mod font;
mod game;
mod import;
mod info;
mod new;
mod open;
pub mod output;
mod palette;
mod personality;
mod play;
mod publish;
mod refresh;
mod render;
mod scene;
mod share;
mod stage;
mod stages_and_games;
mod table;
mod trace;
mod tune;
mod unpack;
mod versions;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use vscc_core::{Character, Move, MoveId, Problem};
use vscc_project::Kind;
use vscc_project::game::load_plan;
use vscc_widgets::Mode;

use crate::context::Question;
use crate::launch;

/// A refusal prints as it is, one cause a line, and the exit status is 1.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The VersuS Character Creator: from sprites to a playable, balanced fighter
#[derive(Debug, Parser)]
#[command(name = "vscc", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The fighter, stage or game to edit, or one file to import [default: the sample fighter]
    dir: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

/// For every command that opens a window.
#[derive(Debug, clap::Args)]
pub struct WindowArgs {
    /// The screen mode
    #[arg(long, value_parser = one_of(Mode::ALL, Mode::name))]
    pub mode: Option<Mode>,
    /// Enlarge the picture this many times [default: to suit the monitor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    pub scale: Option<u32>,
}

impl Cli {
    fn run(self) -> Outcome {
        match self.command {
            Some(command) => command.run(),
            None => Ok(launch::editor(self.dir.as_deref(), self.window.mode, self.window.scale)?),
        }
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    Open(open::Args),
    New(new::Args),
    Import(import::Args),
    Refresh(refresh::Args),
    Versions(versions::Args),
    Check(check::Args),
    Compile(compile::Args),
    Info(info::Args),
    Table(table::Args),
    Copy(copy::Args),
    Unpack(unpack::Args),
    Export(export::Args),
    Palette(palette::Args),
    Font(font::Args),
    Render(render::Args),
    Stage(stage::Args),
    Game(game::Args),
    Play(play::Args),
    Publish(publish::Args),
    Scene(scene::Args),
    Trace(trace::Args),
    Combos(combos::Args),
    Personality(personality::Args),
    Balance(balance::Args),
    Tune(tune::Args),
    Share(share::Args),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Open(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Refresh(args) => args.run(),
            Self::Versions(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Compile(args) => args.run(),
            Self::Info(args) => args.run(),
            Self::Table(args) => args.run(),
            Self::Copy(args) => args.run(),
            Self::Unpack(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Palette(args) => args.run(),
            Self::Font(args) => args.run(),
            Self::Render(args) => args.run(),
            Self::Stage(args) => args.run(),
            Self::Game(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Publish(args) => args.run(),
            Self::Scene(args) => args.run(),
            Self::Trace(args) => args.run(),
            Self::Combos(args) => args.run(),
            Self::Personality(args) => args.run(),
            Self::Balance(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Share(args) => args.run(),
        }
    }
}

/// Parses an argument that names one of a few values.
fn one_of<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |name: String| values.into_iter().find(|&value| name_of(value).eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(values.map(name_of)).map(move |name| named(name).unwrap_or_default())
}

/// A game's folder stands for its fighters.
fn with_rosters(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut fighters = Vec::new();
    for path in paths {
        let Some((Kind::Game, game)) = Kind::of_path(path) else {
            fighters.push(path.clone());
            continue;
        };
        let roster = load_plan(game)?.fighters;
        if roster.is_empty() {
            return Err(Problem::new(game.display(), "the game has no fighters", "add one").into());
        }
        fighters.extend(roster.iter().filter_map(|member| member.path(game)));
    }
    Ok(fighters)
}

/// Each path is read once, however often it is given. A missing picture or sound does not stop a fight.
fn load_fighters(paths: &[PathBuf]) -> Outcome<Vec<Character>> {
    let mut fighters: Vec<Character> = Vec::new();
    for path in paths {
        let known = paths.iter().zip(&fighters).find(|(earlier, _)| *earlier == path).map(|(_, known)| known.clone());
        let load = || {
            vscc_project::load(path).inspect(|new| vscc_core::check::missing_files(new).iter().for_each(output::warn))
        };
        fighters.push(known.map_or_else(load, Ok)?);
    }
    Ok(fighters)
}

/// The move with this name, in the character that was read from `who`.
fn move_named<'a>(character: &'a Character, who: &std::path::Path, name: &str) -> Result<(MoveId, &'a Move), Problem> {
    character.moves.named(name.trim()).ok_or_else(|| {
        let names: Vec<&str> = character.moves.iter().map(|(_, found)| &*found.name).collect();
        let remedy = format!("choose one of: {}", names.join(", "));
        Problem::new(who.display(), format!("no move is called \"{name}\""), remedy)
    })
}

/// Exits with 0 on success, 1 when the work is refused and 2 for a wrong call.
pub fn main() -> ExitCode {
    status(published_game().unwrap_or_else(|| Cli::parse().run()))
}

/// For the program that is only `vscc open`.
pub fn editor_main() -> ExitCode {
    status(published_game().unwrap_or_else(|| open::Args::parse().run()))
}

/// A game made with vscc
#[derive(Parser)]
struct Published {
    #[command(flatten)]
    window: WindowArgs,
}

/// Plays the game that this program was published with, if it was. On Windows it has no console to complain to.
fn published_game() -> Option<Outcome> {
    let (game, WindowArgs { mode, scale }) = (crate::publish::carried_game()?, Published::parse().window);
    Some(match game {
        Ok(game) => launch::game(game, mode, scale).map_err(Into::into),
        Err(problem) => {
            let message = |_: &mut _| Question::new("The game cannot start", format!("{problem}.")).cancel("OK");
            let _ = launch::screen(Character::new(""), mode, scale, message);
            Err(problem.into())
        }
    })
}

fn status(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            output::complain("error", refusal);
            ExitCode::FAILURE
        }
    }
}
