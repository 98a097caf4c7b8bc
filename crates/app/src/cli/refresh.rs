use std::path::PathBuf;

use vscc_core::{Problem, Refusal};
use vscc_project::Directory;

use super::{Outcome, output};

/// Take in new files, list missing and foreign ones, and save
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        std::fs::metadata(&self.dir).map_err(|error| Problem::reading(&self.dir, &error))?;
        let (report, saved) = Directory::edit(&self.dir, |opened| Ok::<_, Refusal>(opened.report.clone()))?;
        report.missing.iter().for_each(output::warn);
        output::warn_of_foreign_files(&report);
        output::warn_after_save(&saved);
        let new = report.new_pictures.iter().chain(&report.new_sounds);
        let new: String = new.map(|file| format!("new: {file}\n")).collect();
        output::print(format_args!("{new}Refreshed {}: {}", self.dir.display(), report.summary()))
    }
}
