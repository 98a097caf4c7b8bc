use std::path::PathBuf;

use super::{Outcome, WindowArgs};
use crate::files::Home;
use crate::launch;

/// Start the editor as if these files had been dropped on it
#[derive(Debug, clap::Parser)]
pub struct Args {
    /// A fighter's folder or .VSC to open, or a .def or some art to import
    paths: Vec<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let paths = self.paths.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        // An icon starts it in the program's own folder or the system's, and the first Save would offer that.
        if let Some(documents) = directories::UserDirs::new().as_ref().and_then(|user| user.document_dir()) {
            let _ = std::env::set_current_dir(documents);
        }
        Ok(launch::run(launch::editor_app_given(paths, self.window.mode, Home::usual())?, self.window.scale)?)
    }
}
