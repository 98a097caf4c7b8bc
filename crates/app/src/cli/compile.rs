use std::path::{Path, PathBuf};

use vscc_project::compiled;

use super::{Outcome, output};
use crate::files::{Home, outputs};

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
        let mut compile = |to: Option<&Path>| {
            output::with_progress("Refreshing", |progress| {
                compiled::compile_directory(&self.dir, to, progress, |it| foreign = it.foreign.clone())
            })
        };
        let outcome = match &self.output {
            Some(path) => {
                outputs::write_with(Home::usual().as_ref(), path, compiled::may_replace, |to| compile(Some(to)))
            }
            None => compile(None).map(|compiled| (compiled, None)),
        };
        foreign.iter().for_each(output::warn);
        let (compiled, kept) = outcome?;
        kept.into_iter().for_each(output::warn);
        output::print(format_args!("Compiled {}: {}", compiled.path.display(), compiled.summary()))
    }
}
