//! Publishing a game as one file that needs nothing else: a program for this system, or a web page.

mod dialog;
mod page;
mod program;

use std::fmt;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use vscc_core::{Problem, Progress, Refusal};
use vscc_game::{Game, pack};
use vscc_project::Kind;
use vscc_project::disk::{self, AtomicWriteFile};

pub use dialog::{COMMAND, open};
pub use program::carried_game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Program,
    Page,
}

pub struct Published {
    path: PathBuf,
    bytes: usize,
    form: Form,
}

impl fmt::Display for Published {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Published {} ({:.1} MB).", self.path.display(), self.bytes as f64 / 1e6)?;
        f.write_str(match self.form {
            Form::Program => "That file is the whole game. It plays on systems like this one, with nothing installed.",
            Form::Page => "That file is the whole game. Open it in a browser, send it, or put it on a web site.",
        })
    }
}

/// Writes one file into `folder`, or nothing. It replaces only what was published earlier under the same title.
pub fn publish(game: &Game, folder: &Path, form: Form, progress: &Progress) -> Result<Published, Refusal> {
    let refused = |path: &Path, cause| Problem::new(path.display(), cause, "publish to another folder").into();
    if folder.is_file() {
        return Err(refused(folder, "this is not a folder"));
    }
    if Kind::of_folder(folder).is_some() {
        return Err(refused(folder, "vscc keeps your work in this folder"));
    }
    let own = std::env::current_exe().map_err(|error| Problem::reading(Path::new("vscc"), &error))?;
    let (name, player) = match form {
        Form::Program => (program::name(&game.title), program::player(&own)?),
        Form::Page => (page::NAME.into(), page::player(&own)?),
    };
    let path = folder.join(name);
    let is_ours = |old: &[u8]| match form {
        Form::Program => program::is_titled(old, &game.title),
        Form::Page => page::is_titled(old, &game.title),
    };
    let is_free = |found: fs::Metadata| found.is_file() && fs::read(&path).is_ok_and(|old| is_ours(&old));
    if !fs::symlink_metadata(&path).map_or(true, is_free) {
        let remedy = "move it away, or publish to another folder";
        return Err(Problem::new(path.display(), "it is there already, and is not this game", remedy).into());
    }
    let packed = pack::pack(game, progress)?;
    let bytes = match form {
        Form::Program => program::with_game(player, &packed, &game.title),
        Form::Page => page::with_game(&player, &packed, &game.title),
    };
    progress.go_on()?;
    write(folder, &path, &bytes, form).map_err(|error| Problem::writing(&path, &error))?;
    Ok(Published { path, bytes: bytes.len(), form })
}

fn write(folder: &Path, path: &Path, bytes: &[u8], form: Form) -> io::Result<()> {
    disk::make_folder(folder)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    if form == Form::Program {
        program::allow_to_run(file.as_file())?;
    }
    file.commit()
}
