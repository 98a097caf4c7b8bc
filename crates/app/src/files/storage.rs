//! Where the open fighter, stage or game is kept.

use std::collections::BTreeSet;
use std::path::Path;

use vscc_project::{Folder, Refreshed, Stored};

use super::journal::Journal;

pub(crate) struct Storage<T> {
    /// Once it has been opened or saved.
    pub folder: Option<Folder<T>>,
    /// What the last Refresh found.
    pub report: Refreshed,
    /// Files that Refresh found and the user has not deleted. Undo may take their slots away, but not the files.
    pub adopted: BTreeSet<String>,
    pub journal: Option<Journal<T>>,
    pub timers: Timers,
}

/// When the journal, Autosave and the check of the folder are next due. Times are in milliseconds.
#[derive(Default)]
pub(crate) struct Timers {
    /// The work's revision when the journal was last written.
    pub revision: u64,
    pub since_change: u32,
    pub since_look: u32,
    pub autosave_in: Option<u32>,
}

impl<T> Default for Storage<T> {
    fn default() -> Self {
        let (folder, report, adopted, journal, timers) = Default::default();
        Self { folder, report, adopted, journal, timers }
    }
}

impl<T: Stored> Storage<T> {
    pub fn path(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::path)
    }

    /// For when the work is saved or given up.
    pub fn discard_journal(&mut self) {
        if let Some(journal) = self.journal.take() {
            journal.stop().remove();
        }
    }
}
