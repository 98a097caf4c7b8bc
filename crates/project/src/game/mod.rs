//! A game as the work in a folder, as docs/games.md specifies it.

mod member;
mod text;

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use vscc_core::wording::counted;
use vscc_core::{Character, Picture, Problem, Refusal};
use vscc_game::{Game, Music, Rules, Stage};

pub use self::member::{Member, copy_into};
use crate::directory::discard;
use crate::{Folder, Stored, disk, one_file};

/// A game as it is edited: it says where its fighters and stages are, where a [`Game`] holds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GamePlan {
    pub title: String,
    pub author: String,
    pub picture: Option<Picture>,
    pub music: Music,
    pub rules: Rules,
    pub fighters: Vec<Member>,
    pub stages: Vec<Member>,
}

/// The game in a folder with all its fighters and stages, or every reason why it cannot be played. Nothing on disk is
/// changed.
pub fn load_game(path: &Path) -> Result<Game, Refusal> {
    let plan = load_plan(path)?;
    let fighters = plan.fighters.par_iter().map(|member| member.fighter(path)).collect();
    plan.assemble(path, fighters, plan.stages.par_iter().map(|member| member.stage(path)).collect())
}

/// Only the game's own files.
pub fn load_plan(path: &Path) -> Result<GamePlan, Refusal> {
    one_file::read(path).map(|(_, plan)| plan)
}

impl GamePlan {
    /// The game, given what came of reading each of its members.
    pub fn assemble(
        &self,
        folder: &Path,
        fighters: Vec<Result<Character, Refusal>>,
        stages: Vec<Result<Arc<Stage>, Refusal>>,
    ) -> Result<Game, Refusal> {
        let mut problems = one_file::inside(folder, self.problems()).problems();
        if fighters.is_empty() {
            problems.push(Problem::new(folder.display(), "the game has no fighters", "add one"));
        }
        let mut note = |refusal: Refusal| problems.extend(refusal.problems());
        let fighters = fighters.into_iter().filter_map(|it| it.map_err(&mut note).ok()).collect();
        let stages = stages.into_iter().filter_map(|it| it.map_err(&mut note).ok()).collect();
        let Self { title, author, picture, music, rules, .. } = self.clone();
        let game = Game { title, author, picture, music, rules, fighters, stages };
        if problems.is_empty() { Ok(game) } else { Err(Refusal::Problems(problems)) }
    }

    /// Its title picture and music, if they are missing or damaged.
    pub fn problems(&self) -> Vec<Problem> {
        one_file::bad_files(self)
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.fighters.iter().chain(&self.stages)
    }

    /// Such as "3 fighters, 1 stage".
    pub fn summary(&self) -> String {
        format!("{}, {}", counted(self.fighters.len(), "fighter"), counted(self.stages.len(), "stage"))
    }

    /// Moves the folders of those of `members` that are copies, and that this does not list, to the trash.
    pub fn discard_unlisted<'a>(&self, folder: &Path, members: impl IntoIterator<Item = &'a Member>) {
        let is_listed = |name: &str| self.members().any(|member| member.path(folder) == Some(folder.join(name)));
        for name in members.into_iter().filter_map(Member::copy_name).filter(|name| !is_listed(name)) {
            // One that stays only takes up room.
            let _ = folder.join(name).is_dir().then(|| discard(folder, name));
        }
    }

    /// Removes the copies that have just been made for this, and that `before` lacks, as it will not be saved.
    pub fn take_back(&self, before: &Self, folder: &Path) {
        let new = self.members().filter(|member| before.members().all(|old| old != *member));
        new.filter_map(Member::copy_name).for_each(|name| _ = disk::remove(&folder.join(name)));
    }

    /// Save As, for the game that is in the folder `from`. What is inside that goes along, if it can be read.
    pub fn save_as(&self, from: &Path, to: &Path) -> Result<Folder<Self>, Refusal> {
        let mut made = Vec::new();
        let created = Folder::create_with(to, self, |to| {
            for member in self.members() {
                let Member::Inside { path, .. } = member else { continue };
                let (old, new) = (from.join(path), to.join(path));
                made.extend(path.iter().next().map(|top| to.join(top)));
                match (crate::load(&old), one_file::read::<Stage>(&old)) {
                    _ if new.exists() => {}
                    (Ok(_), _) if old.is_file() => {
                        let copied =
                            new.parent().map_or(Ok(()), disk::make_folder).and_then(|()| disk::copy(&old, &new));
                        copied.map_err(|error| Problem::writing(&new, &error))?;
                    }
                    (_, Ok((_, stage))) => drop(Folder::create(&new, &stage.detached())?),
                    (Ok(fighter), _) => drop(Folder::create(&new, &fighter)?),
                    _ => {}
                }
            }
            Ok(())
        });
        created.inspect_err(|_| made.iter().for_each(|path| _ = disk::remove(path)))
    }
}
