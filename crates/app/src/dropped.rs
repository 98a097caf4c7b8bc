//! Files that are dropped on the window or on the program's icon.

use std::path::{Path, PathBuf};

use vscc_core::names::{TextKind, has_extension};
use vscc_project::directory::holds_character;

use crate::context::Context;
use crate::files::name_of;
use crate::{import, opening};

/// Opens a fighter, and imports anything else.
pub fn take(cx: &mut Context, paths: Vec<PathBuf>) {
    match (fighter_among(&paths), paths.iter().find_map(|path| fighter_of(path))) {
        (Some(fighter), _) => opening::open(fighter.to_owned(), cx),
        (None, Some(fighter)) => {
            cx.alert("Not opened", format!("{} is a whole fighter. Drop it on its own.", name_of(fighter)));
        }
        (None, None) => import::bring_in(cx, paths),
    }
}

/// The one fighter that all the paths stand for.
pub fn fighter_among(paths: &[PathBuf]) -> Option<&Path> {
    let first = fighter_of(paths.first()?)?;
    paths.iter().all(|path| fighter_of(path) == Some(first)).then_some(first)
}

/// A text file stands for its folder.
fn fighter_of(path: &Path) -> Option<&Path> {
    match name_of(path) {
        _ if path.is_dir() => holds_character(path).then_some(path),
        name if TextKind::of(&name).is_some() => path.parent(),
        name => has_extension(&name, "vsc").then_some(path),
    }
}
