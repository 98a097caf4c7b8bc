//! Offers back the unsaved work that a crash left in a journal.

use std::fs;
use std::path::PathBuf;

use vscc_core::Character;
use vscc_project::journal::Recovered;
use vscc_widgets::Host;

use super::{LoadedFighter, replace_draft};
use crate::context::{Context, Question};
use crate::draft::Spot;
use crate::files::journal::{Journal, JournalLock, basis};
use crate::refresh;
use crate::saving::either;

/// Offers the latest work that a crash left on the open directory or, with none open, on any character.
pub(super) fn offer(cx: &mut Context) {
    let entries = cx.files.home.iter().flat_map(|home| fs::read_dir(&home.journals)).flatten().flatten();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.sort();
    let open = cx.files.folder().map(|folder| PathBuf::from(&*folder.to_string_lossy()));
    let abandoned = folders.into_iter().rev().filter_map(JournalLock::abandoned);
    for (lock, directory) in abandoned.filter(|(_, directory)| open.is_none() || *directory == open) {
        // If its directory has gone, the moves are still worth having.
        let elsewhere = directory.filter(|_| open.is_none()).and_then(|directory| LoadedFighter::at(&directory).ok());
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

fn ask(cx: &mut Context, lock: JournalLock, recovered: Recovered, elsewhere: Option<LoadedFighter>) {
    let mut text =
        format!("vscc stopped before your changes to {} were saved. Recover them?", recovered.character.name);
    if recovered.is_behind {
        text +=
            "\n\nThe fighter has been saved or moved since. Saving the recovered work would replace what is there now.";
    }
    let [to_recover, to_discard] = either(lock);
    let question = Question::new("Recover unsaved work", text)
        .answer("Recover", move |cx| _ = to_recover.take().map(|lock| recover(cx, lock, recovered, elsewhere)))
        .answer("Discard", move |_| _ = to_discard.take().map(JournalLock::remove));
    cx.open(question.cancel("Later"));
}

/// The journal goes on in the same folder, so the work is never without one.
fn recover(cx: &mut Context, lock: JournalLock, recovered: Recovered, elsewhere: Option<LoadedFighter>) {
    if cx.files.directory.is_none() {
        replace_draft(
            cx,
            elsewhere.unwrap_or_else(|| LoadedFighter::without_folder(Character::blank(&recovered.character.name))),
        );
    }
    let character = recovered.accept(cx.files.directory.as_mut());
    cx.edit_and_go("Recover", |current, spot| {
        *spot = first_change(current, &character).unwrap_or(*spot);
        *current = character;
    });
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
