use std::path::PathBuf;

use vscc_project::Directory;

use super::{Outcome, output};
use crate::export;

/// Write a character for M.U.G.E.N 1.0 and Ikemen GO
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory, or a .VSC
    dir: PathBuf,
    /// The folder to write. Its .def is named as it is
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut foreign = Vec::new();
        let report = output::with_progress("Exporting", |progress| match self.dir.is_dir() {
            true => Directory::inspect(&self.dir, |opened| {
                foreign = opened.report.foreign;
                let exported = export::write(&opened.character, &self.out, progress);
                exported.map_err(|refusal| export::with_file_names(refusal, Some(&opened.directory)))
            }),
            false => export::write(&vscc_project::load(&self.dir)?, &self.out, progress),
        });
        foreign.iter().for_each(output::warn);
        output::print(report?)
    }
}
