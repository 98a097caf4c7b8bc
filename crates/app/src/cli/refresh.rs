use std::path::PathBuf;

use vscc_core::{Problem, Refusal};
use vscc_project::{Directory, Kind};

use super::{Outcome, output, stages_and_games};

/// Take in new files, list missing and foreign ones, and save
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a fighter, a stage or a game
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        std::fs::metadata(&self.dir).map_err(|error| Problem::reading(&self.dir, &error))?;
        if let Some((kind @ (Kind::Stage | Kind::Game), folder)) = Kind::of_path(&self.dir) {
            return stages_and_games::refresh(kind, folder);
        }
        let ((report, converted), saved) = Directory::edit(&self.dir, |opened| {
            let names = opened.directory.free_names(&opened.character);
            let converted = vscc_mugen::patch::take_in(&mut opened.character, names, &Default::default())?;
            Ok::<_, Refusal>((opened.report.clone(), converted))
        })?;
        report.missing.iter().for_each(output::warn);
        output::warn_of_foreign_files(&report);
        output::warn_after_save(&saved);
        let new = report.new_pictures.iter().chain(&report.new_sounds);
        let mut new: String = new.map(|file| format!("new: {file}\n")).collect();
        new.extend(converted.map(|_| "The moves now follow the code that you edited.\n"));
        output::print(format_args!("{new}Refreshed {}: {}", self.dir.display(), report.summary()))
    }
}
