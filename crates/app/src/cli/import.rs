use std::path::PathBuf;

use vscc_core::Directory;
use vscc_core::as_is::{self, Transfer};

use super::{Outcome, output};

/// Bring pictures and sounds into a character
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory, made blank if it is not there
    dir: PathBuf,
    /// Files and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only fill picture and sound slots, one a file
    #[arg(long)]
    as_is: bool,
    /// Remove the originals once the character is saved
    #[arg(long = "move")]
    moves: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        if !self.as_is
            && let Some(def) = vscc_mugen::definition_among(&self.paths)?
        {
            return super::convert::run(&self.dir, &def);
        }
        self.as_is()
    }

    fn as_is(&self) -> Outcome {
        let transfer = if self.moves { Transfer::Move } else { Transfer::Copy };
        let (imported, saved) = output::with_progress("Importing", |progress| {
            Directory::edit(&self.dir, |opened| {
                let names = opened.directory.free_names(&opened.character);
                as_is::import(&mut opened.character, &self.paths, transfer, names, progress)
            })
        })?;
        imported.skipped.iter().for_each(output::warn);
        output::warn_after_save(&saved);
        for (wanted, given) in &imported.renamed {
            output::print(format_args!("{wanted} is named {given}"))?;
        }
        for file in &imported.replaced {
            output::print(format_args!("{file} is replaced"))?;
        }
        output::print(format_args!("Imported into {}: {}", self.dir.display(), imported.summary()))
    }
}
