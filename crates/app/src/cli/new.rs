use std::path::PathBuf;

use vscc_core::Character;
use vscc_import::recipes::blank_fighter;
use vscc_project::Directory;

use super::{Outcome, output};

/// Make a complete, playable fighter to paint over
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder that is new or empty. Its name becomes the fighter's
    dir: PathBuf,
    /// Make only the required moves, empty
    #[arg(long)]
    blank: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let name = vscc_project::directory::name_for(&self.dir);
        let character = if self.blank { blank_fighter(name) } else { Character { name, ..vscc_sample::fighter() } };
        Directory::create(&self.dir, &character)?;
        output::print(format_args!("Made {}: {}", self.dir.display(), character.summary()))
    }
}
