//! What `.versions/` holds: an index, and files that are named by their digests.
//!
//! Each record has the text files and notes of one version, and a list of its other files. Those are copied only when
//! a Save replaces them, so a version's picture is the one that was next replaced, or else the one in the directory.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use vscc_core::Problem;

use crate::directory::staging::{COMMITTED, KEPT_PREFIX, VERSIONS};
use crate::disk;

/// So many of the latest versions are kept.
pub const LATEST: usize = 100;
/// And the last version of each of so many days on which there was one.
pub const DAYS: usize = 30;
const DAY_SECONDS: u64 = 24 * 60 * 60;
pub const INDEX: &str = "index.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digest(pub u64);

/// `Stamp::summary` of each file, by name.
pub type Stamps = BTreeMap<String, u64>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Index {
    /// The oldest first.
    pub records: Vec<Record>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub number: u32,
    /// Seconds since 1970.
    pub time: u64,
    pub changes: String,
    /// The text files, notes and scenes.
    pub texts: BTreeMap<String, Digest>,
    /// Of the `Stamps` of the other files.
    pub stamps: Digest,
    /// Those of the other files that Save replaced or removed before the next record, each with its stamp.
    pub replaced: BTreeMap<String, (u64, Digest)>,
}

impl Digest {
    pub fn file_name(self) -> String {
        format!("{:016x}", self.0)
    }
}

/// Where a file of `.versions/` is now. A Save that was cut short after its commit is seen as finished.
pub fn path_of(folder: &Path, name: &str) -> PathBuf {
    let staged = folder.join(COMMITTED).join(format!("{KEPT_PREFIX}{name}"));
    if staged.exists() { staged } else { folder.join(VERSIONS).join(name) }
}

impl Index {
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        let path = path_of(folder, INDEX);
        let remedy = "save, which puts .versions in .trash and starts a new list";
        match disk::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes)
                .map_err(|error| Problem::new(path.display(), format_args!("it is damaged ({error})"), remedy)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(Problem::reading(&path, &error)),
        }
    }

    pub fn next_number(&self) -> u32 {
        self.records.last().map_or(1, |last| last.number.saturating_add(1))
    }

    /// Drops the records that are past the bound, and says whether there were any.
    pub fn thin(&mut self) -> bool {
        let mut days = FxHashSet::default();
        let mut is_kept: Vec<bool> = (self.records.iter().rev().enumerate())
            .map(|(age, record)| (days.insert(record.time / DAY_SECONDS) && days.len() <= DAYS) || age < LATEST)
            .collect();
        let count = self.records.len();
        for record in std::mem::take(&mut self.records) {
            if is_kept.pop() == Some(true) {
                self.records.push(record);
            } else if let Some(earlier) = self.records.last_mut() {
                // The earlier version had these files too, unless it names copies of its own.
                record.replaced.into_iter().for_each(|(name, copy)| _ = earlier.replaced.entry(name).or_insert(copy));
            }
        }
        self.records.len() < count
    }

    /// Removes the copies that no record needs.
    pub fn sweep(&self, folder: &Path) -> io::Result<()> {
        let needed: FxHashSet<u64> = self.records.iter().flat_map(Record::digests).map(|digest| digest.0).collect();
        for entry in fs::read_dir(folder.join(VERSIONS))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.len() == 16 && u64::from_str_radix(&name, 16).is_ok_and(|digest| !needed.contains(&digest)) {
                disk::remove(&entry.path())?;
            }
        }
        Ok(())
    }
}

impl Record {
    fn digests(&self) -> impl Iterator<Item = Digest> {
        let replaced = self.replaced.values().map(|&(_, digest)| digest);
        self.texts.values().copied().chain([self.stamps]).chain(replaced)
    }

    pub fn read_stamps(&self, folder: &Path) -> Option<Stamps> {
        serde_json::from_slice(&disk::read(&path_of(folder, &self.stamps.file_name())).ok()?).ok()
    }
}
