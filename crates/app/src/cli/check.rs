use std::path::PathBuf;

use vscc_core::{Refusal, check};
use vscc_project::{Directory, Kind};

use super::{Outcome, output, stages_and_games};

/// Report what would block Compile or Publish, changing nothing
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a fighter, a stage or a game
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        match Kind::of_path(&self.dir) {
            Some((Kind::Stage, folder)) => return stages_and_games::check_stage(folder),
            Some((Kind::Game, folder)) => return stages_and_games::check_game(folder),
            _ => {}
        }
        let summary = Directory::inspect(&self.dir, |opened| {
            output::warn_of_foreign_files(&opened.report);
            let mut problems = check::check(&opened.character);
            opened.directory.name_files(&mut problems);
            if problems.is_empty() { Ok(opened.character.summary()) } else { Err(Refusal::Problems(problems)) }
        })?;
        output::print(format_args!("{} is ready to compile: {summary}", self.dir.display()))
    }
}
