//! Keeps unsaved work where a crash cannot take it.
//!
//! Each editor with unsaved work has a folder of its own. It holds the file `owner`, which has the path and the
//! `FolderId` of the work's own folder and stays locked for as long as that editor lives, and the journal itself.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::SystemTime;

use vscc_core::Problem;
use vscc_project::directory::FolderId;
use vscc_project::journal::{self, Basis};
use vscc_project::{Folder, Stored};

const OWNER: &str = "owner";
const WORK: &str = "work";

/// Writes on another thread, so that a slow disk never holds up a drag.
pub struct Journal<T> {
    pub snapshots: Sender<(T, Basis)>,
    pub failures: Receiver<Problem>,
    writer: JoinHandle<()>,
    pub lock: JournalLock,
}

/// A journal's folder, which no other editor will touch while this lives.
pub struct JournalLock {
    folder: PathBuf,
    owner: File,
}

/// The directory that a journal was written for.
pub struct Origin {
    pub path: PathBuf,
    pub id: Option<FolderId>,
}

impl JournalLock {
    pub fn new(journals: &Path, directory: Option<&Folder<impl Stored>>) -> io::Result<Self> {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let folder = journals.join(format!("{:020}-{}", now.as_nanos(), std::process::id()));
        fs::create_dir_all(&folder)?;
        let lock = File::create_new(folder.join(OWNER)).and_then(|owner| {
            owner.lock()?;
            let lock = Self { folder: folder.clone(), owner };
            directory.map_or(Ok(()), |directory| lock.set_origin(directory)).map(|()| lock)
        });
        lock.inspect_err(|_| _ = fs::remove_dir_all(&folder))
    }

    pub fn set_origin(&self, directory: &Folder<impl Stored>) -> io::Result<()> {
        let id = directory.id().map(|id| id.to_string()).unwrap_or_default();
        let (text, mut owner) = (format!("{}\0{id}", directory.path().display()), &self.owner);
        owner.rewind()?;
        owner.write_all(text.as_bytes())?;
        owner.set_len(text.len() as u64)?;
        vscc_project::disk::flush(owner)
    }

    /// Takes over the folder of an editor that has died. Gives its lock, and the directory that it had open.
    pub fn abandoned(folder: PathBuf) -> Option<(Self, Option<Origin>)> {
        let mut owner = File::options()
            .read(true)
            .write(true)
            .open(folder.join(OWNER))
            .ok()
            .filter(|_| folder.join(WORK).exists())?;
        let mut text = String::new();
        owner.try_lock().ok().and_then(|()| owner.read_to_string(&mut text).ok())?;
        let (path, id) = text.split_once('\0').unwrap_or((&text, ""));
        Some((Self { folder, owner }, (!path.is_empty()).then(|| Origin { path: path.into(), id: id.parse().ok() })))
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

impl<T: Stored> Journal<T> {
    pub fn new(lock: JournalLock) -> Self {
        let ((snapshots, pending), (failed, failures)) = (mpsc::channel(), mpsc::channel());
        let mut work = lock.work();
        let writer = std::thread::spawn(move || {
            while let Ok(first) = pending.recv() {
                let (latest, basis) = pending.try_iter().last().unwrap_or(first);
                let _ = work.write(&latest, &basis).map_err(|problem| failed.send(problem));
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

pub fn basis(directory: Option<&Folder<impl Stored>>) -> Basis {
    directory.map(Folder::basis).unwrap_or_default()
}
