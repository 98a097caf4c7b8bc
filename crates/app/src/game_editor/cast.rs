//! The game's fighters and stages, read from their folders.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use vscc_core::{Character, Problem, Refusal};
use vscc_game::{Game, Stage};
use vscc_project::GamePlan;
use vscc_project::game::Member;
use vscc_view::Costume;
use vscc_view::stage::Scenery;

use crate::context::{Context, Edited};

/// The game as it is on the screen. It can go to another thread.
pub struct Reader {
    plan: GamePlan,
    folder: PathBuf,
    /// Those that are open in their own editors, which count as they are there, saved or not.
    fighter: Option<(PathBuf, Character)>,
    stage: Option<(PathBuf, Stage)>,
}

impl Reader {
    pub fn of(cx: &Context) -> Self {
        fn open<T: Edited>(cx: &Context) -> Option<(PathBuf, T)> {
            Some((T::storage(cx).path()?.to_owned(), T::edits(cx).current().clone()))
                .filter(|_| T::edits(cx).is_modified())
        }
        let folder = cx.files.game.path().unwrap_or(Path::new("")).to_owned();
        Self { plan: cx.game.current().clone(), folder, fighter: open(cx), stage: open(cx) }
    }

    fn unsaved<T: Clone>(&self, open: Option<&(PathBuf, T)>, member: &Member) -> Option<T> {
        open.filter(|(path, _)| member.path(&self.folder).as_ref() == Some(path)).map(|(_, work)| work.clone())
    }

    fn fighter(&self, member: &Member) -> Result<Character, Refusal> {
        self.unsaved(self.fighter.as_ref(), member).map_or_else(|| member.fighter(&self.folder), Ok)
    }

    fn stage(&self, member: &Member) -> Result<Arc<Stage>, Refusal> {
        self.unsaved(self.stage.as_ref(), member).map_or_else(|| member.stage(&self.folder), |it| Ok(Arc::new(it)))
    }

    pub fn game(&self) -> Result<Game, Refusal> {
        let fighters = self.plan.fighters.par_iter().map(|member| self.fighter(member)).collect();
        self.plan.assemble(&self.folder, fighters, self.plan.stages.par_iter().map(|it| self.stage(it)).collect())
    }
}

/// Each is read once, until Refresh or Play.
#[derive(Default)]
pub struct Cast {
    /// The game's id, and its revision.
    seen: Option<(u64, u64)>,
    pub fighters: HashMap<Member, Result<Costume, Refusal>>,
    pub stages: HashMap<Member, Result<Scenery, Refusal>>,
    pub problems: Vec<Problem>,
}

impl Cast {
    pub fn catch_up(&mut self, cx: &Context) {
        match self.seen.replace((cx.game.id(), cx.game.revision())) {
            seen if seen == self.seen => return,
            Some((id, _)) if id == cx.game.id() => {}
            _ => *self = Self { seen: self.seen, ..Self::default() },
        }
        let (reader, plan) = (Reader::of(cx), cx.game.current());
        let new: Vec<_> = plan.fighters.iter().filter(|member| !self.fighters.contains_key(member)).collect();
        let read: Vec<_> = new.into_par_iter().map(|member| (member.clone(), reader.fighter(member))).collect();
        self.fighters.extend(read.into_iter().map(|(member, read)| (member, read.map(|it| Costume::new(&it, 0)))));
        for member in &plan.stages {
            self.stages.entry(member.clone()).or_insert_with(|| reader.stage(member).map(|it| Scenery::new(&it)));
        }
        let fighters = plan.fighters.iter().filter_map(|member| self.fighters.get(member)?.as_ref().err());
        let stages = plan.stages.iter().filter_map(|member| self.stages.get(member)?.as_ref().err());
        self.problems = fighters.chain(stages).flat_map(Refusal::problems).chain(plan.problems()).collect();
    }
}
