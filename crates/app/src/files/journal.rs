//! Keeps unsaved work where a crash cannot take it.
//!
//! Each editor with unsaved work has a folder of its own. It holds the file `owner`, which names the character's
//! directory and stays locked for as long as that editor lives, and the journal itself.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::SystemTime;

use vscc_core::{Character, Problem};
use vscc_project::Directory;
use vscc_project::journal::{self, Basis};

const OWNER: &str = "owner";
const WORK: &str = "work";

/// Writes on another thread, so that a slow disk never holds up a drag.
pub struct Journal {
    pub snapshots: Sender<(Character, Basis)>,
    pub failures: Receiver<Problem>,
    writer: JoinHandle<()>,
    lock: JournalLock,
}

/// A journal's folder, which no other editor will touch while this lives.
pub struct JournalLock {
    folder: PathBuf,
    owner: File,
}

impl JournalLock {
    pub fn new(journals: &Path, directory: Option<&Path>) -> io::Result<Self> {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let folder = journals.join(format!("{:020}-{}", now.as_nanos(), std::process::id()));
        fs::create_dir_all(&folder)?;
        let lock = File::create_new(folder.join(OWNER)).and_then(|mut owner| {
            owner.lock()?;
            owner.write_all(directory.unwrap_or(Path::new("")).to_string_lossy().as_bytes())?;
            owner.sync_all().map(|()| owner)
        });
        lock.inspect_err(|_| _ = fs::remove_dir_all(&folder)).map(|owner| Self { folder, owner })
    }

    /// Takes over the folder of an editor that has died. Gives its lock, and the directory that it had open.
    pub fn abandoned(folder: PathBuf) -> Option<(Self, Option<PathBuf>)> {
        let mut owner = File::open(folder.join(OWNER)).ok().filter(|_| folder.join(WORK).exists())?;
        let mut directory = String::new();
        owner.try_lock().ok().and_then(|()| owner.read_to_string(&mut directory).ok())?;
        Some((Self { folder, owner }, (!directory.is_empty()).then(|| directory.into())))
    }

    pub fn work(&self) -> journal::Journal {
        journal::Journal::new(self.folder.join(WORK))
    }

    pub fn remove(self) {
        self.work().discard();
        drop(self.owner);
        let _ = fs::remove_dir_all(self.folder);
    }
}

impl Journal {
    pub fn new(lock: JournalLock) -> Self {
        let ((snapshots, pending), (failed, failures)) = (mpsc::channel(), mpsc::channel());
        let mut work = lock.work();
        let writer = std::thread::spawn(move || {
            while let Ok(first) = pending.recv() {
                let (character, basis) = pending.try_iter().last().unwrap_or(first);
                let _ = work.write(&character, &basis).map_err(|problem| failed.send(problem));
            }
        });
        Self { snapshots, failures, writer, lock }
    }

    /// Waits for the last snapshot to be written.
    pub fn stop(self) -> JournalLock {
        drop(self.snapshots);
        let _ = self.writer.join();
        self.lock
    }
}

pub fn basis(directory: Option<&Directory>) -> Basis {
    directory.map(Directory::basis).unwrap_or_default()
}
