//! Offers back the unsaved work that a crash left in a journal.

use std::fs;
use std::path::PathBuf;

use vscc_project::directory::find_folder;
use vscc_project::journal::Recovered;
use vscc_project::{Folder, Stored};
use vscc_widgets::Host;

use super::{Loaded, replace};
use crate::context::{Context, Edited, Question};
use crate::files::journal::{Journal, JournalLock, Origin, basis};
use crate::refresh;
use crate::saving::either;

/// Offers the latest work that a crash left on the open folder or, with none open, on anything of its kind.
pub(super) fn offer<T: Edited>(cx: &mut Context) {
    let entries = cx.files.home.iter().flat_map(|home| fs::read_dir(home.journals_of(T::KIND))).flatten().flatten();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.sort();
    for (lock, origin) in folders.into_iter().rev().filter_map(JournalLock::abandoned) {
        let elsewhere = match (&T::storage(cx).folder, origin) {
            (Some(open), Some(origin)) if belongs_to(open, &origin, &lock) => None,
            (Some(_), _) => continue,
            // If its directory has gone, the moves are still worth having.
            (None, origin) => origin.and_then(|it| Loaded::<T>::in_folder(&find_folder(&it.path, it.id)?).ok()),
        };
        let basis = basis(elsewhere.as_ref().map_or(&T::storage(cx).folder, |loaded| &loaded.folder).as_ref());
        match lock.work().read(&basis) {
            Ok(None) => lock.remove(),
            Ok(Some(recovered)) => return ask(cx, lock, recovered, elsewhere),
            Err(problem) => {
                let question = Question::new("Unsaved work", format!("{problem}.")).cancel("Keep it");
                return cx.open(question.answer("Discard", |_| lock.remove()));
            }
        }
    }
}

/// Whether the journal was written for this directory, which may have been renamed or moved since.
fn belongs_to<T: Stored>(open: &Folder<T>, origin: &Origin, lock: &JournalLock) -> bool {
    // A move to another disk makes a new folder, which only its text files identify.
    let has_same_text = || matches!(lock.work().read::<T>(&open.basis()), Ok(Some(recovered)) if !recovered.is_behind);
    match find_folder(&origin.path, origin.id) {
        Some(folder) => folder == open.path(),
        None => {
            origin.path.as_os_str() == &*open.path().to_string_lossy()
                || (origin.id.is_some() && origin.id == open.id())
                || has_same_text()
        }
    }
}

fn ask<T: Edited>(cx: &mut Context, lock: JournalLock, recovered: Recovered<T>, elsewhere: Option<Loaded<T>>) {
    let text = format!("vscc stopped before your changes to {} were saved. Recover them?", recovered.work.title());
    let has_folder = elsewhere.is_some() || T::storage(cx).folder.is_some();
    let (has_newer_work, is_adrift) = (recovered.is_behind && has_folder, recovered.is_behind && !has_folder);
    let remark = match (has_newer_work, is_adrift) {
        (true, _) => {
            "\n\nIts folder holds newer work. Saving the recovered work would replace that, though it would \
             stay under File, Earlier versions."
        }
        (_, true) => {
            "\n\nIts folder cannot be opened. If it has moved, choose Later and open it, to get the pictures too."
        }
        _ => "",
    };
    let [to_recover, to_discard] = either(lock);
    let question = Question::new("Recover unsaved work", text + remark);
    // Enter gives the first answer, and must not put older work over newer.
    let question = if has_newer_work { question.cancel("Later") } else { question }
        .answer("Recover", move |cx| _ = to_recover.take().map(|lock| recover(cx, lock, recovered, elsewhere)))
        .answer("Discard", move |_| _ = to_discard.take().map(JournalLock::remove));
    cx.open(if has_newer_work { question } else { question.cancel("Later") });
}

/// The journal goes on in the same folder, so the work is never without one.
fn recover<T: Edited>(cx: &mut Context, lock: JournalLock, recovered: Recovered<T>, elsewhere: Option<Loaded<T>>) {
    if T::storage(cx).folder.is_none() {
        replace(cx, elsewhere.unwrap_or_else(|| Loaded::without_folder(T::blank(recovered.work.name().into()))));
    }
    let old = T::edits(cx).current().clone();
    let storage = T::parts(cx).1;
    let work = recovered.accept(storage.folder.as_mut());
    let _ = storage.folder.as_ref().map(|folder| lock.set_origin(folder));
    storage.journal = Some(Journal::new(lock));
    cx.change("Recover", |current| *current = work);
    T::show_change(&old, cx);
    cx.show(T::KIND);
    match refresh::refresh::<T>(cx) {
        Ok(()) => cx.say("Recovered. It is not saved yet: F2 keeps it."),
        Err(refusal) => cx.alert("Recovered, but not refreshed", refusal),
    }
}
