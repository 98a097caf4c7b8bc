use std::path::PathBuf;

use super::{Outcome, output};

/// Make an editable directory from a .VSC
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The compiled character
    #[arg(value_name = "FILE.VSC")]
    file: PathBuf,
    /// A folder that is new or empty
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let character = vscc_project::compiled::unpack(&self.file, &self.dir)?;
        output::print(format_args!("Unpacked into {}: {}", self.dir.display(), character.summary()))
    }
}
