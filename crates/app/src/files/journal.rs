//! Keeps unsaved work where a crash cannot take it, and offers it back.
//!
//! Each editor with unsaved work has a folder of its own. It holds the file `owner`, which names the character's
//! directory and stays locked for as long as that editor lives, and core's journal.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::SystemTime;

use vscc_core::{Character, Problem};
use vscc_project::Directory;
use vscc_project::journal::{self, Basis, Recovered};

use super::opening::{Start, take_up_quietly};
use super::refresh;
use crate::context::Context;
use crate::dialogs::Question;
use crate::draft::Spot;

const OWNER: &str = "owner";
const WORK: &str = "work";

/// Writes on another thread, so that a slow disk never holds up a drag.
pub struct Journal {
    snapshots: Sender<(Character, Basis)>,
    failures: Receiver<Problem>,
    writer: JoinHandle<()>,
    claim: Claim,
}

/// A journal's folder, which no other editor will touch while this lives.
struct Claim {
    folder: PathBuf,
    owner: File,
}

impl Claim {
    fn new(journals: &Path, directory: Option<&Path>) -> io::Result<Self> {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let folder = journals.join(format!("{:020}-{}", now.as_nanos(), std::process::id()));
        fs::create_dir_all(&folder)?;
        let claim = File::create_new(folder.join(OWNER)).and_then(|mut owner| {
            owner.lock()?;
            owner.write_all(directory.unwrap_or(Path::new("")).to_string_lossy().as_bytes())?;
            owner.sync_all().map(|()| owner)
        });
        claim.inspect_err(|_| _ = fs::remove_dir_all(&folder)).map(|owner| Self { folder, owner })
    }

    /// The claim of an editor that has died, and the directory that it had open.
    fn abandoned(folder: PathBuf) -> Option<(Self, Option<PathBuf>)> {
        let mut owner = File::open(folder.join(OWNER)).ok().filter(|_| folder.join(WORK).exists())?;
        let mut directory = String::new();
        owner.try_lock().ok().and_then(|()| owner.read_to_string(&mut directory).ok())?;
        Some((Self { folder, owner }, (!directory.is_empty()).then(|| directory.into())))
    }

    fn work(&self) -> journal::Journal {
        journal::Journal::new(self.folder.join(WORK))
    }

    fn remove(self) {
        self.work().discard();
        drop(self.owner);
        let _ = fs::remove_dir_all(self.folder);
    }
}

impl Journal {
    fn new(claim: Claim) -> Self {
        let ((snapshots, pending), (failed, failures)) = (mpsc::channel(), mpsc::channel());
        let mut work = claim.work();
        let writer = std::thread::spawn(move || {
            while let Ok(first) = pending.recv() {
                let (character, basis) = pending.try_iter().last().unwrap_or(first);
                let _ = work.write(&character, &basis).map_err(|problem| failed.send(problem));
            }
        });
        Self { snapshots, failures, writer, claim }
    }

    /// Waits for the last snapshot to be written.
    fn stop(self) -> Claim {
        drop(self.snapshots);
        let _ = self.writer.join();
        self.claim
    }
}

/// Brings the journal in line with the draft.
pub(super) fn record(cx: &mut Context) {
    let Some(home) = cx.files.home.as_ref().filter(|_| cx.draft.is_modified()) else { return discard(cx) };
    if cx.files.journal.is_none() {
        match Claim::new(&home.journals, cx.files.folder()) {
            Ok(claim) => cx.files.journal = Some(Journal::new(claim)),
            Err(error) => return complain(&Problem::writing(&home.journals, &error), cx),
        }
    }
    if let Some(journal) = &cx.files.journal {
        let _ = journal.snapshots.send((cx.character().clone(), basis(cx.files.directory())));
    }
}

/// Writes the journal and leaves it, as a crash would: for when the window has failed.
pub fn abandon(cx: &mut Context) {
    record(cx);
    cx.files.journal.take().map(Journal::stop);
}

/// For when the work is saved or given up.
pub(super) fn discard(cx: &mut Context) {
    if let Some(journal) = cx.files.journal.take() {
        journal.stop().remove();
    }
}

pub(super) fn report_failure(cx: &mut Context) {
    if let Some(problem) = cx.files.journal.as_ref().and_then(|journal| journal.failures.try_iter().last()) {
        complain(&problem, cx);
    }
}

/// Once is enough.
fn complain(problem: &Problem, cx: &mut Context) {
    if !std::mem::replace(&mut cx.files.chores.journal_has_failed, true) {
        cx.say(format!("Save often: unsaved work would not survive a crash. {problem}."));
    }
}

fn basis(directory: Option<&Directory>) -> Basis {
    directory.map(Directory::basis).unwrap_or_default()
}

/// Offers the latest work that a crash left on the open directory or, with none open, on any character.
pub(super) fn offer(cx: &mut Context) {
    let entries = cx.files.home.iter().flat_map(|home| fs::read_dir(&home.journals)).flatten().flatten();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.sort();
    let open = cx.files.folder().map(|folder| PathBuf::from(&*folder.to_string_lossy()));
    let abandoned = folders.into_iter().rev().filter_map(Claim::abandoned);
    for (claim, directory) in abandoned.filter(|(_, directory)| open.is_none() || *directory == open) {
        // If its directory has gone, the moves are still worth having.
        let elsewhere = directory.filter(|_| open.is_none()).and_then(|directory| Start::at(&directory).ok());
        let basis = basis(elsewhere.as_ref().map_or(cx.files.directory(), Start::directory));
        match claim.work().read(&basis) {
            Ok(None) => claim.remove(),
            Ok(Some(recovered)) => return ask(cx, claim, recovered, elsewhere),
            Err(problem) => {
                let question = Question::new("Unsaved work", format!("{problem}.")).cancel("Keep it");
                return cx.open(question.answer("Discard", |_| claim.remove()));
            }
        }
    }
}

fn ask(cx: &mut Context, claim: Claim, recovered: Recovered, elsewhere: Option<Start>) {
    let mut text =
        format!("vscc stopped before your changes to {} were saved. Recover them?", recovered.character.name);
    if recovered.is_behind {
        text +=
            "\n\nThe fighter has been saved or moved since. Saving the recovered work would replace what is there now.";
    }
    let [to_recover, to_discard] = super::either(claim);
    let question = Question::new("Recover unsaved work", text)
        .answer("Recover", move |cx| _ = to_recover.take().map(|claim| recover(cx, claim, recovered, elsewhere)))
        .answer("Discard", move |_| _ = to_discard.take().map(Claim::remove));
    cx.open(question.cancel("Later"));
}

/// The journal goes on in the same folder, so the work is never without one.
fn recover(cx: &mut Context, claim: Claim, recovered: Recovered, elsewhere: Option<Start>) {
    if cx.files.directory.is_none() {
        take_up_quietly(cx, elsewhere.unwrap_or_else(|| Start::homeless(Character::blank(&recovered.character.name))));
    }
    let character = recovered.accept(cx.files.directory.as_mut());
    cx.edit_and_go("Recover", |current, spot| {
        *spot = first_change(current, &character).unwrap_or(*spot);
        *current = character;
    });
    cx.files.journal = Some(Journal::new(claim));
    match refresh::refresh(cx) {
        Ok(()) => cx.say("Recovered. It is not saved yet: F2 keeps it."),
        Err(refusal) => cx.alert("Recovered, but not refreshed", refusal),
    }
}

/// The first move of `new` that differs, at its first frame that does.
fn first_change(old: &Character, new: &Character) -> Option<Spot> {
    let (id, changed) = new.moves.iter().find(|&(id, found)| old.moves.get(id) != Some(found))?;
    let frame =
        old.moves.get(id).and_then(|was| was.frames.iter().zip(&changed.frames).position(|(was, is)| was != is));
    Some(Spot { current_move: id, frame: frame.unwrap_or(0) })
}
