//! What is in a folder at one moment.

use std::cmp::Reverse;
use std::fs::{self, Metadata};
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use vscc_core::names::TextKind;
use vscc_core::{Problem, names};

use super::staging;
use crate::{Kind, disk};

/// Fewer than this are not worth waking another thread for.
const ENTRIES_A_THREAD: usize = 256;

/// Differs whenever a file has been written. Renaming it makes no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub length: u64,
    pub modified: Option<SystemTime>,
    inode: u64,
}

impl Stamp {
    pub fn of(found: &Metadata) -> Self {
        Self { length: found.len(), modified: found.modified().ok(), inode: inode_of(found) }
    }

    /// For storing. It leaves out the inode, which a move to another disk changes.
    pub fn summary(self) -> u64 {
        let modified = self.modified.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        let parts = [u128::from(self.length), modified.unwrap_or_default().as_nanos()];
        names::digest(parts.map(u128::to_le_bytes).as_flattened())
    }
}

#[cfg(unix)]
pub fn inode_of(found: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(found)
}

#[cfg(not(unix))]
pub fn inode_of(_: &Metadata) -> u64 {
    0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub stamp: Stamp,
    /// A Save was cut short before it moved this file into place.
    pub is_staged: bool,
}

/// Hidden files are left out, and a Save that was cut short after its commit is seen as finished.
#[derive(Clone)]
pub struct Listing<'a> {
    folder: &'a Path,
    pub files: FxHashMap<String, Entry>,
    /// Where those files are that are not in the folder, in a listing of another time.
    elsewhere: FxHashMap<String, PathBuf>,
    /// Folders, and whatever else cannot be a file of the character.
    pub others: Vec<Problem>,
}

impl<'a> Listing<'a> {
    pub fn empty(folder: &'a Path) -> Self {
        Self { folder, files: FxHashMap::default(), elsewhere: FxHashMap::default(), others: Vec::new() }
    }

    pub fn of(folder: &'a Path) -> Result<Self, Problem> {
        let mut listing = Self::empty(folder);
        listing.add(folder, false).map_err(|error| Problem::reading(folder, &error))?;
        let committed = folder.join(staging::COMMITTED);
        if disk::is_real_folder(&committed) {
            let unreadable = |error| Problem::reading(&committed, &error);
            for name in staging::removals(&committed).map_err(unreadable)? {
                listing.files.remove(&name);
            }
            listing.add(&committed, true).map_err(unreadable)?;
        }
        Ok(listing)
    }

    fn add(&mut self, folder: &Path, is_staged: bool) -> io::Result<()> {
        let entries: Vec<fs::DirEntry> = fs::read_dir(folder)?.collect::<io::Result<_>>()?;
        let found = entries.par_iter().with_min_len(ENTRIES_A_THREAD).map(|entry| {
            entry.metadata().and_then(|it| if it.is_symlink() { fs::metadata(entry.path()) } else { Ok(it) })
        });
        self.files.reserve(entries.len());
        for (entry, found) in entries.iter().zip(found.collect::<Vec<_>>()) {
            let exact = entry.file_name();
            let name = exact.to_string_lossy();
            if names::is_hidden(&name) || names::has_extension(&name, "vsc") {
                continue;
            }
            let (cause, remedy) = match found {
                Ok(found) if found.is_dir() => ("it is a folder", "import it to use the files in it"),
                _ if exact.to_str().is_none() || !(names::is_plain(&name) || TextKind::of(&name).is_some()) => {
                    ("its name cannot be stored", "rename it")
                }
                Ok(found) if found.is_file() => {
                    self.files.insert(name.into_owned(), Entry { stamp: Stamp::of(&found), is_staged });
                    continue;
                }
                _ => ("it is a broken link, or no ordinary file", "put a copy of the file here instead"),
            };
            self.others.push(Problem::new(name, cause, remedy));
        }
        Ok(())
    }

    /// Lists the file at `path` as if it were in the folder.
    pub fn put(&mut self, name: &str, entry: Entry, path: PathBuf) {
        self.files.insert(name.to_owned(), entry);
        self.elsewhere.insert(name.to_owned(), path);
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        if let Some(path) = self.elsewhere.get(name) {
            return path.clone();
        }
        match self.files.get(name) {
            Some(entry) if entry.is_staged => self.folder.join(staging::COMMITTED).join(name),
            _ => self.folder.join(name),
        }
    }

    pub fn stamp_of(&self, name: &str) -> Option<Stamp> {
        self.files.get(name).map(|entry| entry.stamp)
    }

    /// The same for as long as nothing changes.
    pub fn fingerprint(&self) -> u64 {
        let files = self.files.iter().map(|file| FxBuildHasher.hash_one(file));
        let others = self.others.iter().map(|other| FxBuildHasher.hash_one(&other.file));
        files.chain(others).map(|hash| names::digest(&hash.to_le_bytes())).fold(0, u64::wrapping_add)
    }

    /// The names of the text files. Of several with one extension, the one whose stem is first in `stems`, or else
    /// the one that belongs to the fullest set.
    pub fn text_files(&self, kind: Kind, stems: &[&str]) -> Result<Vec<Option<String>>, Problem> {
        let stem_of = |name: &str| names::split(name).0.to_lowercase();
        let mut found = vec![Vec::<&String>::new(); kind.extensions().len()];
        let mut set_sizes = FxHashMap::<String, usize>::default();
        for (part, name) in self.files.keys().filter_map(|name| Some((kind.part_of(name)?, name))) {
            found[part].push(name);
            *set_sizes.entry(stem_of(name)).or_default() += 1;
        }
        let rank = |name: &str| {
            let own = stem_of(name);
            (stems.iter().position(|stem| stem.to_lowercase() == own).unwrap_or(stems.len()), Reverse(set_sizes[&own]))
        };
        let mut chosen = vec![None; found.len()];
        for (mut rivals, chosen) in found.into_iter().zip(&mut chosen) {
            rivals.sort_by_key(|name| (rank(name), *name));
            match rivals[..] {
                [first, second, ..] if rank(first) == rank(second) => {
                    let cause = format_args!("{first} and {second} are both there, and only one can be the {kind}'s");
                    return Err(Problem::new(self.folder.display(), cause, "move the other out of the folder"));
                }
                _ => *chosen = rivals.first().map(|&name| name.clone()),
            }
        }
        Ok(chosen)
    }
}
