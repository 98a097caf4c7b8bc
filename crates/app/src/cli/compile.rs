use std::path::PathBuf;

use super::{Outcome, output};

/// Refresh, check, and write the .VSC
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory
    dir: PathBuf,
    /// Where to write it [default: DIR/DIR.VSC]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut foreign = Vec::new();
        let compiled = output::with_progress("Refreshing", |progress| {
            vscc_project::compiled::compile_directory(&self.dir, self.output.as_deref(), progress, |it| {
                foreign = it.foreign.clone()
            })
        });
        foreign.iter().for_each(output::warn);
        let compiled = compiled?;
        output::print(format_args!("Compiled {}: {}", compiled.path.display(), compiled.summary()))
    }
}
