//! Files that are dropped on the window or on the program's icon.

use std::path::{Path, PathBuf};

use vscc_project::Kind;

use crate::context::Context;
use crate::files::name_of;
use crate::{import, opening};

/// Opens a fighter, a stage or a game, and imports anything else.
pub fn take(cx: &mut Context, paths: Vec<PathBuf>) {
    if let Some(art) = open_any_work(cx, paths) {
        import::bring_in(cx, art);
    }
}

/// Gives the paths back if none of them is a fighter, a stage or a game.
pub fn open_any_work(cx: &mut Context, paths: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
    match (work_among(&paths), paths.iter().find_map(|path| Kind::of_path(path))) {
        (Some(work), _) => opening::open(work.to_owned(), cx),
        (None, Some((kind, work))) => {
            cx.alert("Not opened", format!("{} is a whole {kind}. Drop it on its own.", name_of(work)));
        }
        (None, None) => return Some(paths),
    }
    None
}

/// The one fighter, stage or game that all the paths stand for.
pub fn work_among(paths: &[PathBuf]) -> Option<&Path> {
    let first = Kind::of_path(paths.first()?)?;
    paths.iter().all(|path| Kind::of_path(path) == Some(first)).then_some(first.1)
}
