//! The files that a .def names. It is untrusted, so only files inside its own folder are ever opened.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub const MAX_TEXT_BYTES: u64 = 64 << 20;
pub const MAX_ARCHIVE_BYTES: u64 = 2 << 30;

#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("it is not in the character's folder; copy it there, beside the .def")]
    Absent,
    #[error("it lies outside the character's folder, so it is not read; copy it beside the .def")]
    Outside,
    #[error("it is past the limit of {} MiB; remove what the character does not use", .0 >> 20)]
    TooLarge(u64),
    #[error("it cannot be read ({0}); check its permissions")]
    Unreadable(#[from] io::Error),
}

pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn holding(def: &Path) -> io::Result<Self> {
        let parent = def.parent().filter(|parent| !parent.as_os_str().is_empty());
        Ok(Self { root: parent.unwrap_or(Path::new(".")).canonicalize()? })
    }

    /// Takes either slash and any letter case. A path from the game's own folder, like `chars/kfm/kfm.sff`, is
    /// found by its end.
    pub fn find(&self, named: &str) -> Result<PathBuf, Unavailable> {
        let parts: Vec<&str> =
            named.split(['/', '\\']).map(str::trim).filter(|part| !["", "."].contains(part)).collect();
        let walk = |parts: &[&str]| parts.iter().try_fold(self.root.clone(), |folder, part| entry(&folder, part));
        let Some(found) = (0..parts.len()).find_map(|skipped| walk(&parts[skipped..]).filter(|path| path.is_file()))
        else {
            let leads_out = parts.contains(&"..") || named.starts_with(['/', '\\']) || named.contains(':');
            return Err(if leads_out { Unavailable::Outside } else { Unavailable::Absent });
        };
        // A link in a downloaded archive can point anywhere.
        Some(found.canonicalize()?).filter(|real| real.starts_with(&self.root)).ok_or(Unavailable::Outside)
    }
}

/// Finds a name in any letter case. Only listed entries match, so `..` and other drives cannot be reached.
fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    let lower = name.to_lowercase();
    let names = fs::read_dir(folder).ok()?.filter_map(|entry| Some(entry.ok()?.file_name()));
    let alike = names.filter(|found| found.to_string_lossy().to_lowercase() == lower);
    alike.min_by_key(|found| (found != name, found.clone())).map(|found| folder.join(found))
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
