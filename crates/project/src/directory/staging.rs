//! Changing many files at once, or none.
//!
//! New files are written to `.saving/` with a list of those to remove. Renaming that folder to `.saved/` is the
//! commit. Before it the old work stands. After it the new one does: readers see through `.saved/`, and whoever
//! comes next moves its files into place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use vscc_core::Problem;
use vscc_core::names::{self, FreeNames};

use super::FolderId;
use crate::{Kind, disk};

pub const STAGING: &str = ".saving";
pub const COMMITTED: &str = ".saved";
pub const TRASH: &str = ".trash";
pub const VERSIONS: &str = ".versions";
/// Begins the name of a staged file that goes to `.versions/`.
pub const KEPT_PREFIX: &str = ".kept-";
/// Holds the `FolderId`, if the Save writes through links. So a `.saved/` in a download cannot reach other folders.
pub const LINKS: &str = ".links";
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
            false => stand_in_for(folder),
        };
        let lock = |file: &File| match access {
            Access::Read => file.lock_shared(),
            Access::Write => file.lock(),
        };
        Self { _held: file.ok().filter(|file| lock(file).is_ok()) }
    }
}

/// Windows cannot lock a folder. An empty file is locked instead, out of the user's sight.
fn stand_in_for(folder: &Path) -> io::Result<File> {
    let locks = std::env::temp_dir().join("vscc-locks");
    fs::create_dir_all(&locks)?;
    let name = names::digest(names::folded(&disk::real_path(folder)?.to_string_lossy()).as_bytes());
    File::options().read(true).append(true).create(true).open(locks.join(format!("{name:016x}")))
}

pub fn removals(committed: &Path) -> io::Result<Vec<String>> {
    match disk::patiently(|| fs::read_to_string(committed.join(REMOVALS))) {
        Ok(list) => Ok(list.split('\0').filter(|name| names::is_plain(name)).map(str::to_owned).collect()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Makes `TRASH` or `VERSIONS` if need be. A link would take the user's files out of the directory.
pub fn prepare(folder: &Path, name: &str) -> io::Result<()> {
    let path = folder.join(name);
    disk::make_folder(&path)?;
    if disk::is_real_folder(&path) {
        Ok(())
    } else {
        Err(io::Error::other(format!("{name} is a link and not a folder")))
    }
}

/// Moves one file or folder to the trash at once.
pub fn discard(folder: &Path, name: &str) -> io::Result<()> {
    let kept = Trash { folder, names: None }.place_for(name)?;
    disk::rename(&folder.join(name), &kept)
}

struct Trash<'a> {
    folder: &'a Path,
    names: Option<FreeNames>,
}

impl Trash<'_> {
    /// Says where the file went, if there was one. A link is left, and its file copied: it may lead nowhere from there.
    fn take(&mut self, name: &str) -> io::Result<Option<PathBuf>> {
        let from = self.folder.join(name);
        if fs::symlink_metadata(&from).is_err() {
            return Ok(None);
        }
        let to = self.place_for(name)?;
        if from.is_symlink() && from.is_file() { disk::copy(&from, &to) } else { disk::rename(&from, &to) }?;
        Ok(Some(to))
    }

    fn place_for(&mut self, name: &str) -> io::Result<PathBuf> {
        let trash = self.folder.join(TRASH);
        let names = match &mut self.names {
            Some(names) => names,
            unknown => {
                prepare(self.folder, TRASH)?;
                unknown.insert(disk::free_names_in(&trash)?)
            }
        };
        Ok(trash.join(if names.reserve(name) { name.to_owned() } else { names.take(name) }))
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
        for name in removals(&committed)? {
            discard(&name)?;
            disk::remove(&folder.join(name))?;
        }
        disk::remove(&committed.join(REMOVALS))?;
        let staged: Vec<_> =
            fs::read_dir(&committed)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
        let staged = || staged.iter().filter_map(|name| name.to_str());
        let kept: Vec<_> = staged().filter_map(|name| Some((name, name.strip_prefix(KEPT_PREFIX)?))).collect();
        if !kept.is_empty() {
            prepare(folder, VERSIONS)?;
        }
        for (name, kept_name) in kept {
            disk::rename(&committed.join(name), &folder.join(VERSIONS).join(kept_name))?;
        }
        let signed = fs::read_to_string(committed.join(LINKS)).ok().and_then(|id| id.parse().ok());
        let follows_links = signed.is_some() && signed == FolderId::of(folder);
        for name in staged().filter(|name| !names::is_hidden(name)) {
            if keep_text || Kind::of_text_file(name).is_none() {
                discard(name)?;
            }
            let (new, place) = (committed.join(name), folder.join(name));
            match follows_links.then(|| disk::linked_file(&place)).flatten() {
                Some(target) => disk::copy_over(&new, &target).and_then(|()| disk::remove(&new))?,
                None => disk::rename(&new, &place)?,
            }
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
