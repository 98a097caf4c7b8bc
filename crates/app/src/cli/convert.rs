//! `vscc import DIR some.def`.

use std::path::Path;

use vscc_project::Directory;

use super::{Outcome, output};

pub fn run(dir: &Path, def: &Path) -> Outcome {
    let (report, saved) = output::with_progress("Converting", |progress| {
        Directory::edit(dir, |opened| {
            let names = opened.directory.free_names(&opened.character);
            crate::convert::convert(&mut opened.character, def, names, progress)
        })
    })?;
    output::warn_after_save(&saved);
    output::print(report.brief().join("\n"))
}
