//! A stage as the work in a folder, as docs/stages.md specifies it.

use std::path::Path;
use std::sync::Arc;

use vscc_core::wording::counted;
use vscc_core::{Picture, Problem, Refusal};
use vscc_game::{Music, Stage, built_in};

use crate::Kind;
use crate::one_file::{self, OneFile};

impl OneFile for Stage {
    const HOLDS: Kind = Kind::Stage;
    const WITHOUT_A_PICTURE: &str = "replace or remove its layer";
    type Spelled = Self;

    fn empty(name: String) -> Self {
        Self::of(name, Vec::new())
    }

    fn title(&self) -> &str {
        &self.name
    }

    fn media(&self) -> (impl Iterator<Item = &Picture>, &Music) {
        (self.pictures(), &self.music)
    }

    fn media_mut(&mut self) -> (impl Iterator<Item = &mut Picture>, &mut Music) {
        (self.layers.iter_mut().flat_map(|layer| &mut layer.pictures), &mut self.music)
    }

    fn spelled(&self, _: &Path) -> Self {
        self.clone()
    }

    fn meant(stage: Self, _: &Path, name: String) -> Self {
        if stage.name.is_empty() { Self { name, ..stage } } else { stage }
    }
}

/// The stage in a folder, which is refused unless it is whole. Nothing on disk is changed.
pub fn load_stage(path: &Path) -> Result<Stage, Refusal> {
    let (_, stage) = one_file::read(path)?;
    let problems = problems(&stage);
    if problems.is_empty() { Ok(stage) } else { Err(one_file::inside(path, problems)) }
}

/// A built-in stage by its keyword, or else the one in a folder. `./temple` is a folder.
pub fn named(path: &Path) -> Result<Arc<Stage>, Refusal> {
    match path.to_str().and_then(built_in::named) {
        Some(stage) => Ok(stage),
        None if !path.exists() => {
            let remedy = format!("give {} or a stage's folder", built_in::KEYWORDS.join(", "));
            Err(Problem::new(path.display(), "there is no such stage", remedy).into())
        }
        None => load_stage(Kind::of_path(path).map_or(path, |(_, folder)| folder)).map(Arc::new),
    }
}

/// Its pictures and music that are missing or damaged.
pub fn problems(stage: &Stage) -> Vec<Problem> {
    one_file::bad_files(stage)
}

/// Such as "640x480, 2 layers, 3 platforms".
pub fn summary(stage: &Stage) -> String {
    let (size, layers) = (stage.bounds(), counted(stage.layers.len(), "layer"));
    format!("{}x{}, {layers}, {}", size.width(), size.height(), counted(stage.platforms.len(), "platform"))
}
