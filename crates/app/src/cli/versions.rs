use std::path::PathBuf;

use vscc_project::directory::versions;

use super::{Outcome, output};

/// List the versions that Save has kept, or bring one back
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a fighter, a stage or a game
    dir: PathBuf,
    /// Save the version with this number again; what it replaces is kept too
    #[arg(long, value_name = "N")]
    restore: Option<u32>,
}

impl Args {
    pub fn run(self) -> Outcome {
        if let Some(number) = self.restore {
            output::warn_after_save(&versions::restore(&self.dir, number)?);
            return output::print(format_args!("Restored version {number} of {}", self.dir.display()));
        }
        let line = |it: &versions::Version| format!("{:>4}  {:<16} {}", it.number, it.when(), it.changes);
        match &versions::list(&self.dir)?[..] {
            [] => output::print(format_args!("{} has no versions yet. Each Save keeps one.", self.dir.display())),
            all => output::print(all.iter().map(line).collect::<Vec<_>>().join("\n")),
        }
    }
}
