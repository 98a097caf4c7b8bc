use std::path::PathBuf;

use vscc_core::wording::counted;
use vscc_core::{Problem, Refusal};
use vscc_game::{Stage, built_in};
use vscc_project::layers::{self, Namer};
use vscc_project::{Folder, Kind, Stored, stage};

use super::{Outcome, output};

/// Make a stage of pictures, or add layers to one
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The stage's folder, made if it is not there
    dir: PathBuf,
    /// From back to front. A GIF or a numbered series becomes an animation, and a sound the music
    #[arg(required_unless_present = "from", value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// Start as a copy of a built-in stage, to paint over
    #[arg(long, value_name = "STAGE", ignore_case = true, value_parser = built_in::KEYWORDS)]
    from: Option<String>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let is_new = Kind::of_folder(&self.dir).is_none();
        let refuse = |cause, remedy| Err(Refusal::from(Problem::new(self.dir.display(), cause, remedy)));
        let ((added, summary), saved) = Folder::change(&self.dir, |folder, stage: &mut Stage| {
            if let Some(model) = self.from.as_deref().and_then(built_in::named) {
                if !is_new {
                    return refuse("it holds a stage already", "give a new name");
                }
                *stage = Stage { name: stage.name.clone(), ..model.detached() };
            }
            let added = layers::add(stage, &self.pictures, &mut Namer::new(Some(folder), stage))?;
            if stage.layers.is_empty() {
                return refuse("the stage would have no picture", "give at least one");
            }
            Ok((added, stage::summary(stage)))
        })?;
        output::warn_after_save(&saved);
        let done = if is_new { "Made".into() } else { format!("Added {} to", counted(added, "layer")) };
        output::print(format_args!("{done} {}: {summary}", self.dir.display()))
    }
}
