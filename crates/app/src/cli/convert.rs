//! `vscc import DIR some.def`.

use std::path::Path;

use vscc_core::sources::IfDifferent;
use vscc_project::Directory;

use super::{Outcome, output};

pub fn run(dir: &Path, def: &Path, if_different: IfDifferent) -> Outcome {
    let (report, saved) = output::with_progress("Converting", |progress| {
        Directory::edit(dir, |opened| {
            let names = opened.directory.free_names(&opened.character);
            crate::convert::convert(&mut opened.character, def, if_different, names, progress)
        })
    })?;
    output::warn_after_save(&saved);
    output::print(report.brief().join("\n"))
}
