use std::path::PathBuf;

use vscc_arena::scene::{Facts, transcript};
use vscc_core::scene::{EXTENSION, Scene};
use vscc_core::{Character, Problem, Refusal, names};
use vscc_player::{ScenePlayer, SceneScreen, SceneSetup};

use super::{Outcome, WindowArgs, output};
use crate::launch;

/// Play a scene, or print its lines
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory, or a .VSC
    dir: PathBuf,
    /// The scene: INTRO for INTRO.SCN
    name: String,
    /// Print its lines as "WHO: text" instead, taking first choices
    #[arg(long)]
    transcript: bool,
    /// The opponent's directory or .VSC [default: the fighter's twin]
    #[arg(long, value_name = "WHO")]
    opponent: Option<PathBuf>,
    /// The life that the fighter has left [default: all of it]
    #[arg(long, value_name = "N")]
    life: Option<u32>,
    /// The round that the match is in
    #[arg(long, value_name = "N", default_value_t = 1)]
    round: u32,
    #[command(flatten)]
    window: WindowArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let own = vscc_project::load(&self.dir)?;
        let opponent = self.opponent.as_deref().map(vscc_project::load).transpose()?;
        let document = own.scene_named(&self.name).ok_or_else(|| self.no_such_scene(&own))?;
        let mut setup = SceneSetup::outside_match(&own, opponent.as_ref().unwrap_or(&own));
        (setup.facts.lives[0], setup.facts.round) = (self.life.unwrap_or(own.life), self.round);
        if !self.transcript {
            let player = ScenePlayer::new(document, &setup).map_err(Refusal::Problems)?;
            let WindowArgs { mode, scale } = self.window;
            return Ok(launch::screen(own.clone(), mode, scale, |cx| SceneScreen::new([player], cx))?);
        }
        let (scene, mut lines) = (Scene::read(document, &own).map_err(Refusal::Problems)?, Vec::new());
        let outcome = transcript(&scene, &Facts { seed: None, ..setup.facts }, |line| lines.push(line));
        if !lines.is_empty() {
            output::print(lines.join("\n"))?;
        }
        Ok(outcome.map_err(|runaway| runaway.in_file(&document.file))?)
    }

    fn no_such_scene(&self, character: &Character) -> Problem {
        let known: Vec<&str> = character.scenes().map(|scene| names::split(&scene.file).0).collect();
        let remedy = match known.is_empty() {
            true => "write that file, or start one in the editor under Tools, Scenes".into(),
            false => format!("name one of {}", known.join(", ")),
        };
        let extension =
            if names::has_extension(&self.name, EXTENSION) { String::new() } else { format!(".{EXTENSION}") };
        Problem::new(
            format_args!("{}{extension}", self.name),
            format_args!("{} has no such scene", self.dir.display()),
            remedy,
        )
    }
}
