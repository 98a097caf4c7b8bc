//! Offers back the unsaved work that a crash left in a journal.

use std::fs;
use std::path::PathBuf;

use vscc_core::Character;
use vscc_project::directory::{Directory, find_folder};
use vscc_project::journal::Recovered;
use vscc_widgets::Host;

use super::{LoadedFighter, replace_draft};
use crate::context::{Context, Question};
use crate::draft::Spot;
use crate::files::journal::{Journal, JournalLock, Origin, basis};
use crate::refresh;
use crate::saving::either;

/// Offers the latest work that a crash left on the open directory or, with none open, on any character.
pub(super) fn offer(cx: &mut Context) {
    let entries = cx.files.home.iter().flat_map(|home| fs::read_dir(&home.journals)).flatten().flatten();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.sort();
    for (lock, origin) in folders.into_iter().rev().filter_map(JournalLock::abandoned) {
        let elsewhere = match (cx.files.directory(), origin) {
            (Some(open), Some(origin)) if belongs_to(open, &origin, &lock) => None,
            (Some(_), _) => continue,
            // If its directory has gone, the moves are still worth having.
            (None, origin) => origin.and_then(|it| LoadedFighter::at(&find_folder(&it.path, it.id)?).ok()),
        };
        let basis = basis(elsewhere.as_ref().map_or(cx.files.directory(), LoadedFighter::directory));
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
fn belongs_to(open: &Directory, origin: &Origin, lock: &JournalLock) -> bool {
    // A move to another disk makes a new folder, which only its text files identify.
    let has_same_text =
        || matches!(lock.work().read::<Character>(&open.basis()), Ok(Some(recovered)) if !recovered.is_behind);
    match find_folder(&origin.path, origin.id) {
        Some(folder) => folder == open.path(),
        None => {
            origin.path.as_os_str() == &*open.path().to_string_lossy()
                || (origin.id.is_some() && origin.id == open.id())
                || has_same_text()
        }
    }
}

fn ask(cx: &mut Context, lock: JournalLock, recovered: Recovered, elsewhere: Option<LoadedFighter>) {
    let text = format!("vscc stopped before your changes to {} were saved. Recover them?", recovered.work.name);
    let has_folder = elsewhere.is_some() || cx.files.directory.is_some();
    let (has_newer_work, is_adrift) = (recovered.is_behind && has_folder, recovered.is_behind && !has_folder);
    let remark = match (has_newer_work, is_adrift) {
        (true, _) => {
            "\n\nThe fighter's folder holds newer work. Saving the recovered work would replace that, though it would \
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
fn recover(cx: &mut Context, lock: JournalLock, recovered: Recovered, elsewhere: Option<LoadedFighter>) {
    if cx.files.directory.is_none() {
        replace_draft(
            cx,
            elsewhere.unwrap_or_else(|| LoadedFighter::without_folder(Character::blank(&recovered.work.name))),
        );
    }
    let character = recovered.accept(cx.files.directory.as_mut());
    cx.edit_and_go("Recover", |current, spot| {
        *spot = first_change(current, &character).unwrap_or(*spot);
        *current = character;
    });
    let _ = cx.files.directory().map(|directory| lock.set_origin(directory));
    cx.files.journal = Some(Journal::new(lock));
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
