use std::path::PathBuf;

use vscc_arena::tune;
use vscc_project::layers::{self, Namer};
use vscc_project::{Folder, GamePlan, Kind};

use super::{Outcome, output};
use crate::roster::{self, Holding};

/// Make a game of fighters and stages, or add them to one
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, made if it is not there
    dir: PathBuf,
    /// Folders of fighters, stages or sprites, .VSC files, M.U.G.E.N characters, temple or rooftops
    #[arg(required_unless_present_any = ["title", "picture", "music"], value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Follow their folders, and so take in later edits, instead of copying them
    #[arg(long)]
    follow: bool,
    /// What the title screen calls it [default: the name of the folder]
    #[arg(long)]
    title: Option<String>,
    /// A picture for the title screen
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Music for the title screen
    #[arg(long, value_name = "FILE")]
    music: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (is_new, was_there) = (Kind::of_folder(&self.dir).is_none(), self.dir.exists());
        let holding = if self.follow { Holding::Follow } else { Holding::Copy };
        let mut change = None;
        let outcome = output::with_progress("Adding", |progress| {
            Folder::change(&self.dir, |folder, plan: &mut GamePlan| {
                let mut namer = Namer::new(Some(folder), plan);
                if let Some(path) = &self.picture {
                    plan.picture = Some(layers::picture(path, &mut namer)?);
                }
                if let Some(path) = &self.music {
                    plan.music = layers::music(path, &mut namer)?;
                }
                let newcomers = roster::read(&self.paths, folder.path(), tune::IMPORT_MATCHES, progress)?;
                let before = plan.clone();
                let news = roster::add(plan, folder.path(), newcomers, holding)?;
                plan.title = self.title.clone().unwrap_or_else(|| plan.title.clone());
                change = Some((before, plan.clone()));
                Ok((news, plan.summary()))
            })
        });
        match (&outcome, change) {
            (Ok(_), Some((before, after))) => after.discard_unlisted(&self.dir, before.members()),
            (Err(_), Some((before, after))) => {
                after.take_back(&before, &self.dir);
                let _ = (!was_there).then(|| std::fs::remove_dir(&self.dir));
            }
            (_, None) => {}
        }
        let ((news, summary), saved) = outcome?;
        output::warn_after_save(&saved);
        news.iter().try_for_each(output::print)?;
        output::print(format_args!("{} {}: {summary}", if is_new { "Made" } else { "Saved" }, self.dir.display()))
    }
}
