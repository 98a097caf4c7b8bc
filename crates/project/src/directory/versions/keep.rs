//! Save's part: recording the state that it finds and the one that it leaves, in the same commit as the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use rustc_hash::FxHashSet;
use vscc_core::Problem;
use vscc_core::names;

use super::changes::listed;
use super::index::{Digest, INDEX, Index, Record, Stamps};
use crate::directory::listing::Listing;
use crate::directory::staging::{KEPT_PREFIX, VERSIONS};
use crate::disk::{self, Batch};
use crate::{Kind, intake};

/// Notes up to this length are read at every Save. Longer ones are kept as pictures are.
const LONGEST_NOTE: u64 = 1 << 20;

pub struct Keeper<'a> {
    folder: &'a Path,
    pub index: Index,
    /// Files that are no part of the character.
    foreign: FxHashSet<&'a str>,
    /// The copies that this Save adds.
    staged: FxHashSet<u64>,
    /// Read, and not staged yet.
    pending: Vec<Vec<u8>>,
}

impl<'a> Keeper<'a> {
    pub fn new(folder: &'a Path, index: Index, foreign: FxHashSet<&'a str>) -> Self {
        Self { folder, index, foreign, staged: FxHashSet::default(), pending: Vec::new() }
    }

    /// Records the directory as it is, unless that is the latest version. Says whether it did.
    pub fn record_found(&mut self, listing: &Listing) -> Result<bool, Problem> {
        if !listing.files.keys().any(|name| Kind::of_text_file(name).is_some()) {
            return Ok(false);
        }
        let time = listing.files.values().filter_map(|entry| entry.stamp.modified).max();
        let (mut record, stamps) = self.record_of(listing, time.unwrap_or(SystemTime::UNIX_EPOCH))?;
        record.changes = match self.index.records.last() {
            None => "The earliest version".into(),
            Some(last) if (&last.texts, last.stamps) == (&record.texts, record.stamps) => return Ok(false),
            Some(last) => {
                record.time = record.time.max(last.time);
                let before = last.read_stamps(self.folder).unwrap_or_default();
                let names = differing(&last.texts, &record.texts).chain(differing(&before, &stamps));
                let names: BTreeSet<String> = names.cloned().collect();
                format!("Changed outside: {}", listed(Vec::from_iter(names)).unwrap_or_default())
            }
        };
        self.index.records.push(record);
        Ok(true)
    }

    /// Copies the files that are about to be replaced or removed, but for those that their record has already.
    pub fn keep_replaced(&mut self, listing: &Listing, replaced: &[&str], batch: &Batch) -> Result<(), Problem> {
        for &name in replaced {
            let is_needed = self.index.records.last().is_some_and(|last| !last.texts.contains_key(name));
            let Some(stamp) = listing.stamp_of(name).filter(|_| is_needed) else { continue };
            let digest = self.copy(&listing.path_of(name))?;
            self.stage_pending(batch)?;
            if let Some(last) = self.index.records.last_mut() {
                last.replaced.entry(name.to_owned()).or_insert((stamp.summary(), digest));
            }
        }
        Ok(())
    }

    /// `listing` is the directory as this Save will leave it.
    pub fn record_saved(&mut self, listing: &Listing, changes: String) -> Result<(), Problem> {
        let (record, _) = self.record_of(listing, SystemTime::now())?;
        let changes = if self.index.records.is_empty() { "The first version".into() } else { changes };
        self.index.records.push(Record { changes, ..record });
        Ok(())
    }

    /// Stages the index and the copies. Says whether old versions were dropped, so that there is something to sweep.
    pub fn stage(&mut self, batch: &Batch) -> Result<bool, Problem> {
        self.stage_pending(batch)?;
        let has_dropped = self.index.thin();
        self.write(batch, INDEX, &serde_json::to_vec(&self.index).map_err(|error| self.unwritable(error.into()))?)?;
        if !self.folder.join(VERSIONS).join(INDEX).exists() {
            self.write(batch, ".gitignore", b"*\n")?;
        }
        Ok(has_dropped)
    }

    fn record_of(&mut self, listing: &Listing, time: SystemTime) -> Result<(Record, Stamps), Problem> {
        let (mut texts, mut stamps) = (BTreeMap::new(), Vec::new());
        for (name, entry) in &listing.files {
            if self.foreign.contains(name.as_str()) {
                continue;
            }
            if Kind::of_text_file(name).is_some() || (entry.stamp.length <= LONGEST_NOTE && intake::is_note(name)) {
                texts.insert(name.clone(), self.copy(&listing.path_of(name))?);
            } else {
                stamps.push((name.clone(), entry.stamp.summary()));
            }
        }
        let stamps = Stamps::from_iter(stamps);
        let list = serde_json::to_vec(&stamps).map_err(|error| self.unwritable(error.into()))?;
        let record = Record {
            number: self.index.next_number(),
            time: time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs(),
            changes: String::new(),
            texts,
            stamps: self.add(list),
            replaced: BTreeMap::new(),
        };
        Ok((record, stamps))
    }

    fn copy(&mut self, path: &Path) -> Result<Digest, Problem> {
        Ok(self.add(disk::read(path).map_err(|error| Problem::reading(path, &error))?))
    }

    fn add(&mut self, bytes: Vec<u8>) -> Digest {
        let digest = Digest(names::digest(&bytes));
        let kept = fs::metadata(self.folder.join(VERSIONS).join(digest.file_name()));
        if !kept.is_ok_and(|kept| kept.len() == bytes.len() as u64) && self.staged.insert(digest.0) {
            self.pending.push(bytes);
        }
        digest
    }

    fn stage_pending(&mut self, batch: &Batch) -> Result<(), Problem> {
        let pending = std::mem::take(&mut self.pending);
        pending.iter().try_for_each(|bytes| self.write(batch, &Digest(names::digest(bytes)).file_name(), bytes))
    }

    fn write(&self, batch: &Batch, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        batch.write(&format!("{KEPT_PREFIX}{name}"), bytes).map(drop).map_err(|error| self.unwritable(error))
    }

    fn unwritable(&self, error: io::Error) -> Problem {
        Problem::writing(&self.folder.join(VERSIONS), &error)
    }
}

/// The names whose values differ. One that both have comes twice.
fn differing<'a, T: PartialEq>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name))
}
