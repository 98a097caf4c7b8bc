//! Finding a folder again after it has been renamed or moved.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use vscc_core::{Place, Problem, names};

use super::Folder;
use crate::{Stored, disk};

/// Stays the same when a folder is renamed, or moved on its disk. A copy has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FolderId(u64);

impl FolderId {
    /// None if there is no such folder, or its file system cannot tell one from another.
    pub fn of(folder: &Path) -> Option<Self> {
        let found = fs::metadata(folder).ok().filter(|found| found.is_dir())?;
        let parts = identity(folder, &found);
        (parts != [0, 0]).then(|| Self(names::digest(parts.map(u128::to_le_bytes).as_flattened())))
    }
}

/// A new folder may get a deleted one's inode, but not its time as well.
#[cfg(not(windows))]
fn identity(_: &Path, found: &fs::Metadata) -> [u128; 2] {
    let created = found.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    [super::listing::inode_of(found).into(), created.unwrap_or_default().as_nanos()]
}

/// Folders that were unzipped together may share their time. NTFS gives no index twice.
#[cfg(windows)]
fn identity(folder: &Path, _: &fs::Metadata) -> [u128; 2] {
    let found = winapi_util::Handle::from_path_any(folder).and_then(winapi_util::file::information);
    [found.map_or(0, |found| found.file_index()).into(), 0]
}

impl Display for FolderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for FolderId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Where the folder that was at `path` is now: there, or beside it under another name. Failing that, any folder that
/// has taken its place.
pub fn find_folder(path: &Path, id: Option<FolderId>) -> Option<PathBuf> {
    if id.is_some() && FolderId::of(path) != id {
        let beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let folders = beside.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|it| it.path());
        if let [renamed] = &folders.filter(|folder| FolderId::of(folder) == id).collect::<Vec<_>>()[..] {
            return Some(renamed.clone());
        }
    }
    path.is_dir().then(|| path.to_owned())
}

impl<T: Stored> Folder<T> {
    pub fn id(&self) -> Option<FolderId> {
        self.id
    }

    /// Whether the folder has been deleted, or moved to where it cannot be found.
    pub fn is_lost(&self) -> bool {
        find_folder(&self.path, self.id).is_none()
    }

    /// Goes on in the folder to which the user says that this one has been moved.
    pub fn found_at(&mut self, path: &Path) -> Result<(), Problem> {
        let path = disk::real_path(path).map_err(|error| Problem::reading(path, &error))?;
        if let Some(lacking) = self.texts.iter().flatten().find(|text| !path.join(&text.name).is_file()) {
            let cause = format_args!("it has no {}, so it is not this {}'s folder", lacking.name, T::KIND);
            return Err(Problem::new(path.display(), cause, "choose the folder that was moved"));
        }
        self.go_to(path);
        Ok(())
    }

    /// Call before looking at the folder, in case it has been renamed.
    pub(super) fn follow(&mut self) -> Result<(), Problem> {
        let cause = format!("the {}'s folder has been moved or deleted", T::KIND);
        let lost = || Problem::new(self.path.display(), &cause, "put it back, or let Save find it or save elsewhere");
        self.go_to(find_folder(&self.path, self.id).ok_or_else(lost)?);
        Ok(())
    }

    fn go_to(&mut self, path: PathBuf) {
        if path != self.path {
            for contents in self.files.values().map(|known| &known.contents).chain(&self.former) {
                let inside = contents.path().and_then(|old| Some(old.strip_prefix(&self.path).ok()?.to_owned()));
                // Reloaded, as it may have failed to decode meanwhile.
                inside.into_iter().for_each(|inside| contents.reload(Place::Disk(path.join(inside))));
            }
        }
        (self.id, self.path) = (FolderId::of(&path), path);
    }
}
