use std::path::PathBuf;

use vscc_core::{Character, MoveId, Problem, Refusal};
use vscc_project::Directory;

use super::{Outcome, output};
use crate::copy::{OnClash, clip, paste};

/// Copy moves to another fighter, with their pictures, sounds, follow-ups and effects
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A character's directory or a .VSC
    from: PathBuf,
    /// The directory of the fighter that gets them, which is made if need be
    to: PathBuf,
    /// A move's name. Give it once for each [default: every move]
    #[arg(long = "move", value_name = "NAME")]
    names: Vec<String>,
    /// Replace a move that has the same input or role [default: keep both, and give the new one a free input]
    #[arg(long)]
    replace: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let from = vscc_project::load(&self.from)?;
        let clip = clip::of_moves(&from, &self.chosen(&from)?);
        let on_clash = if self.replace { OnClash::Replace } else { OnClash::KeepBoth };
        let (pasted, saved) = Directory::edit(&self.to, |opened| -> Result<_, Refusal> {
            let names = opened.directory.free_names(&opened.character);
            output::with_progress("Copying", |progress| {
                paste(&mut opened.character, &clip, (false, on_clash), names, progress)
            })
        })?;
        output::warn_after_save(&saved);
        output::print(pasted.news.join("\n"))
    }

    fn chosen(&self, from: &Character) -> Result<Vec<MoveId>, Problem> {
        match &self.names[..] {
            [] => Ok(from.moves.iter().map(|(id, _)| id).collect()),
            names => names.iter().map(|name| Ok(super::move_named(from, &self.from, name)?.0)).collect(),
        }
    }
}
