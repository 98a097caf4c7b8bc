//! The files beside a .def, on disk or in memory. A .def is untrusted, so only files inside its own folder are ever
//! opened. A path here is from that folder, with `/` between its parts.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MAX_TEXT_BYTES: u64 = 64 << 20;
pub const MAX_ARCHIVE_BYTES: u64 = 2 << 30;

#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("it is not in the character's folder; copy it there, beside the .def")]
    Absent,
    #[error(
        "it is not in the character's folder under that name in any common encoding; copy it there, or give it a name \
         in plain letters both there and in the .def"
    )]
    AbsentOrMisread,
    #[error("it lies outside the character's folder, so it is not read; copy it beside the .def")]
    Outside,
    #[error("it is past the limit of {} MiB; remove what the character does not use", .0 >> 20)]
    TooLarge(u64),
    #[error("it cannot be read ({0}); check its permissions")]
    Unreadable(#[from] io::Error),
}

pub enum Folder {
    OnDisk(PathBuf),
    InMemory(BTreeMap<String, Arc<[u8]>>),
}

fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

impl Folder {
    pub fn holding(def: &Path) -> io::Result<Self> {
        let parent = def.parent().filter(|parent| !parent.as_os_str().is_empty());
        Ok(Self::OnDisk(vscc_project::disk::real_path(parent.unwrap_or(Path::new(".")))?))
    }

    /// The names in one of its folders. Only these are ever matched, so `..` and other drives cannot be reached.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::OnDisk(root) => {
                let entries = on_disk(root, folder).ok().and_then(|path| fs::read_dir(path).ok()).into_iter().flatten();
                entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
            }
            Self::InMemory(files) => {
                let start = joined(folder, "");
                files.keys().filter_map(|path| Some(path.strip_prefix(&start)?.split('/').next()?.into())).collect()
            }
        };
        names.sort();
        names.dedup();
        names
    }

    fn check_file(&self, path: &str) -> Result<(), Unavailable> {
        let is_there = match self {
            Self::OnDisk(root) => on_disk(root, path)?.is_file(),
            Self::InMemory(files) => files.contains_key(path),
        };
        is_there.then_some(()).ok_or(Unavailable::Absent)
    }

    /// The path of a file as a .def spells it. Takes either slash and any letter case. A path from the game's own
    /// folder, like `chars/kfm/kfm.sff`, is found by its end.
    pub fn find_exactly(&self, named: &str) -> Result<String, Unavailable> {
        self.find_by(named, |_, _| None)
    }

    /// As `find_exactly`, but a name that was garbled by unpacking is found too, if only one file can be meant.
    pub fn find(&self, named: &str) -> Result<String, Unavailable> {
        let extension = |name: &str| vscc_core::names::split(name).1.to_lowercase();
        self.find_exactly(named).or_else(|_| {
            self.find_by(named, |wanted, mut names| {
                names.retain(|name| !wanted.is_ascii() && !name.is_ascii() && extension(name) == extension(wanted));
                names.pop().filter(|_| names.is_empty())
            })
        })
    }

    /// `stand_in` picks among a folder's names when none is the one wanted.
    fn find_by(
        &self,
        named: &str,
        stand_in: impl Fn(&str, Vec<String>) -> Option<String>,
    ) -> Result<String, Unavailable> {
        let parts: Vec<&str> =
            named.split(['/', '\\']).map(str::trim).filter(|part| !["", "."].contains(part)).collect();
        let step = |folder: String, part: &&str| {
            let (names, lower) = (self.names_in(&folder), part.to_lowercase());
            let alike = names.iter().filter(|name| name.to_lowercase() == lower).min_by_key(|name| name != part);
            Some(joined(&folder, &alike.cloned().or_else(|| stand_in(part, names.clone()))?))
        };
        for path in (0..parts.len()).filter_map(|skipped| parts[skipped..].iter().try_fold(String::new(), step)) {
            match self.check_file(&path) {
                Err(Unavailable::Absent) => {}
                checked => return checked.map(|()| path),
            }
        }
        Err(match named {
            _ if parts.contains(&"..") || named.starts_with(['/', '\\']) || named.contains(':') => Unavailable::Outside,
            _ if named.is_ascii() => Unavailable::Absent,
            _ => Unavailable::AbsentOrMisread,
        })
    }

    pub fn read(&self, path: &str, limit: u64) -> Result<Arc<[u8]>, Unavailable> {
        match self {
            Self::OnDisk(root) => read(&on_disk(root, path)?, limit).map(Arc::from),
            Self::InMemory(files) => match files.get(path) {
                Some(bytes) if bytes.len() as u64 > limit => Err(Unavailable::TooLarge(limit)),
                found => found.cloned().ok_or(Unavailable::Absent),
            },
        }
    }
}

fn on_disk(root: &Path, path: &str) -> Result<PathBuf, Unavailable> {
    let step = |folder: PathBuf, part: &str| match part.contains(char::REPLACEMENT_CHARACTER) {
        // The name is not Unicode.
        true => {
            fs::read_dir(folder).ok()?.flatten().find(|it| it.file_name().to_string_lossy() == part).map(|it| it.path())
        }
        false => Some(folder.join(part)),
    };
    let real =
        path.split('/').try_fold(root.to_owned(), step).and_then(|path| vscc_project::disk::real_path(path).ok());
    // A link in a downloaded archive can point anywhere.
    Some(real.ok_or(Unavailable::Absent)?).filter(|real| real.starts_with(root)).ok_or(Unavailable::Outside)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Unavailable> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file).ok_or(Unavailable::Absent)?;
    if metadata.len() > limit {
        return Err(Unavailable::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
