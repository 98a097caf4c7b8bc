use std::path::PathBuf;

use vscc_core::{Refusal, check};
use vscc_project::Directory;

use super::{Outcome, output};

/// Report what would block Compile, changing nothing
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let summary = Directory::inspect(&self.dir, |opened| {
            output::warn_of_foreign_files(&opened.report);
            let mut problems = check::check(&opened.character);
            opened.directory.name_files(&mut problems);
            if problems.is_empty() { Ok(opened.character.summary()) } else { Err(Refusal::Problems(problems)) }
        })?;
        output::print(format_args!("{} is ready to compile: {summary}", self.dir.display()))
    }
}
