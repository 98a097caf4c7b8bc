//! `vscc import DIR some.def`.

use std::path::Path;

use vscc_core::sources::IfDifferent;
use vscc_project::Directory;

use super::{Outcome, output};

pub fn run(dir: &Path, def: &Path, common_cmd: Option<&Path>, if_different: IfDifferent, matches: u32) -> Outcome {
    let (report, saved) = output::with_progress("Converting", |progress| {
        Directory::edit(dir, |opened| {
            common_cmd.map(|path| vscc_mugen::keep_common_commands(&mut opened.character, path)).transpose()?;
            let names = opened.directory.free_names(&opened.character);
            crate::convert::convert(&mut opened.character, def, if_different, names, progress, matches)
        })
    })?;
    output::warn_after_save(&saved);
    let advice =
        report.lacks_commands.then_some("\nTo read the game's commands, convert again with --common-cmd FILE.");
    output::print(report.brief().join("\n") + advice.unwrap_or_default())
}
