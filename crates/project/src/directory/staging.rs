//! Changing many files at once, or none.
//!
//! New files are written to `.saving/` with a list of those to remove. Renaming that folder to `.saved/` is the
//! commit. Before it the old character stands. After it the new one does: readers see through `.saved/`, and whoever
//! comes next moves its files into place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use vscc_core::Problem;
use vscc_core::names::TextKind;
use vscc_core::names::{self, FreeNames};

use crate::disk;

pub const STAGING: &str = ".saving";
pub const COMMITTED: &str = ".saved";
pub const TRASH: &str = ".trash";
/// Names, each ended by a zero byte.
pub const REMOVALS: &str = ".removals";

/// Keeps other vscc processes from changing the directory, and if it is for writing, from reading it. It ends with the
/// process, however that ends.
#[derive(Debug)]
pub struct Lock {
    _held: Option<File>,
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

impl Lock {
    /// Waits for its turn. A file system that has no locks still gets whole saves and the check for outside changes.
    pub fn take(folder: &Path, access: Access) -> Self {
        let file = match cfg!(unix) {
            true => File::open(folder),
            false => File::options().read(true).append(true).create(true).open(folder.join(".lock")),
        };
        let lock = |file: &File| match access {
            Access::Read => file.lock_shared(),
            Access::Write => file.lock(),
        };
        Self { _held: file.ok().filter(|file| lock(file).is_ok()) }
    }
}

pub fn removals(committed: &Path) -> io::Result<Vec<String>> {
    match fs::read_to_string(committed.join(REMOVALS)) {
        Ok(list) => Ok(list.split('\0').filter(|name| names::is_plain(name)).map(str::to_owned).collect()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Makes the trash if need be. A link would take the user's files out of the directory.
pub fn prepare_trash(folder: &Path) -> io::Result<()> {
    let trash = folder.join(TRASH);
    disk::make_folder(&trash)?;
    if disk::is_real_folder(&trash) { Ok(()) } else { Err(io::Error::other(".trash is a link and not a folder")) }
}

struct Trash<'a> {
    folder: &'a Path,
    names: Option<FreeNames>,
}

impl Trash<'_> {
    /// Says where the file went, if there was one.
    fn take(&mut self, name: &str) -> io::Result<Option<PathBuf>> {
        let (from, trash) = (self.folder.join(name), self.folder.join(TRASH));
        if fs::symlink_metadata(&from).is_err() {
            return Ok(None);
        }
        let names = match &mut self.names {
            Some(names) => names,
            unknown => {
                prepare_trash(self.folder)?;
                unknown.insert(disk::free_names_in(&trash)?)
            }
        };
        let to = trash.join(if names.reserve(name) { name.to_owned() } else { names.take(name) });
        disk::rename(&from, &to)?;
        Ok(Some(to))
    }
}

/// Moves a committed Save into place, and tells `trashed` where each old file went. Old text files are kept in the
/// trash only if `keep_text`. It can be cut short and run again.
pub fn finish(folder: &Path, keep_text: bool, mut trashed: impl FnMut(&str, PathBuf)) -> io::Result<()> {
    let committed = folder.join(COMMITTED);
    if disk::is_real_folder(&committed) {
        let mut trash = Trash { folder, names: None };
        let mut discard =
            |name: &str| trash.take(name).map(|moved| moved.into_iter().for_each(|path| trashed(name, path)));
        removals(&committed)?.iter().try_for_each(|name| discard(name))?;
        disk::remove(&committed.join(REMOVALS))?;
        let staged: Vec<_> =
            fs::read_dir(&committed)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
        for name in staged.iter().filter_map(|name| name.to_str()).filter(|name| !names::is_hidden(name)) {
            if keep_text || TextKind::of(name).is_none() {
                discard(name)?;
            }
            disk::rename(&committed.join(name), &folder.join(name))?;
        }
    }
    disk::remove(&committed)
}

/// Clears up after a Save that was cut short. Call it with the lock for writing.
pub fn recover(folder: &Path) -> Result<(), Problem> {
    // Someone may have edited a text file since.
    let finished = finish(folder, true, |_, _| ());
    finished.and_then(|()| disk::remove(&folder.join(STAGING))).map_err(|error| Problem::writing(folder, &error))
}
