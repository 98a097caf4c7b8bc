use std::path::PathBuf;

use vscc_game::Game;
use vscc_project::Kind;

use super::{Outcome, output};
use crate::publish::{Form, publish};

/// Make a program or a web page that plays a game with nothing installed
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game's folder, or a fighter, who gets the sample for an opponent
    dir: PathBuf,
    /// The folder to write it in
    out: PathBuf,
    /// Write index.html, and not a program for this system
    #[arg(long)]
    web: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let game = match Kind::of_path(&self.dir) {
            Some((Kind::Game, folder)) => vscc_project::load_game(folder)?,
            _ => Game::around(vscc_project::load(&self.dir)?),
        };
        let form = if self.web { Form::Page } else { Form::Program };
        output::print(output::with_progress("Publishing", |progress| publish(&game, &self.out, form, progress))?)
    }
}
