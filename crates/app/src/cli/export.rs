use std::path::PathBuf;

use vscc_project::{Directory, Kind};

use super::{Outcome, output};
use crate::export;

/// Write a character or a stage for M.U.G.E.N 1.0 and Ikemen GO
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a fighter or a stage, or a .VSC
    dir: PathBuf,
    /// The folder to write. Its .def is named as it is, or as the author named it
    out: PathBuf,
    /// Write a converted fighter anew, without its author's code
    #[arg(long)]
    rebuild: bool,
    /// Print what would change in the author's files, and write nothing
    #[arg(long)]
    dry_run: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        if let Some((Kind::Stage, folder)) = Kind::of_path(&self.dir) {
            let stage = vscc_project::load_stage(folder)?;
            return match self.dry_run {
                true => output::print(format_args!("Nothing was written. {}", vscc_project::stage::summary(&stage))),
                false => output::print(vscc_mugen::stage::export(&stage, &self.out)?),
            };
        }
        let mut foreign = Vec::new();
        let package = output::with_progress("Exporting", |progress| match self.dir.is_dir() {
            true => Directory::inspect(&self.dir, |opened| {
                foreign = opened.report.foreign;
                let exported = export::package(&opened.character, &self.out, self.rebuild, progress);
                exported.map_err(|refusal| export::with_file_names(refusal, Some(&opened.directory)))
            }),
            false => export::package(&vscc_project::load(&self.dir)?, &self.out, self.rebuild, progress),
        });
        foreign.iter().for_each(output::warn);
        let package = package?;
        if !package.diff.is_empty() {
            output::print(package.diff.join("\n") + "\n")?;
        }
        if self.dry_run {
            let notes = package.notes.iter().map(|note| format!("\n- {note}"));
            return output::print(format_args!(
                "Nothing was written. {}{}",
                package.summary.join("\n"),
                notes.collect::<String>()
            ));
        }
        output::print(package.write(&self.out)?)
    }
}
