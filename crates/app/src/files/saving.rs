//! Save and Save As.

use std::path::Path;

use vscc_core::{Refusal, names};
use vscc_project::directory::{Directory, Overwrite, Saved};

use super::{Browser, journal, settings};
use crate::context::{Callback, Context};
use crate::dialogs::Question;

/// Saves, asking where if need be, and runs `then` only once the work is safe on disk.
pub fn save_then(cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
    save(cx, Overwrite::No, Box::new(|(), cx| then(cx)));
}

/// Asks and reports nothing. `None` if the character has no directory.
pub(super) fn write(cx: &mut Context, overwrite: Overwrite) -> Option<Result<Saved, Refusal>> {
    let (character, directory) = (cx.draft.character(), cx.files.directory.as_mut()?);
    if !cx.files.adopted.is_empty() {
        let mut undone = cx.files.adopted.clone();
        character.files().for_each(|(name, _)| _ = undone.remove(name));
        directory.forget_files_unless(|name| !undone.contains(name));
    }
    let outcome = directory.save(character, overwrite);
    if outcome.is_ok() {
        note_saved(cx);
    }
    Some(outcome)
}

fn note_saved(cx: &mut Context) {
    cx.draft.mark_saved();
    cx.files.report.conflicts.clear();
    journal::discard(cx);
    cx.repaint();
}

fn save(cx: &mut Context, overwrite: Overwrite, then: Callback) {
    match write(cx, overwrite) {
        None => save_as(cx, then),
        Some(Ok(saved)) if saved.warnings.is_empty() => {
            let trashed = vscc_core::wording::counted(saved.trashed.len(), "old file");
            cx.say(if saved.trashed.is_empty() {
                "Saved.".to_owned()
            } else {
                format!("Saved; {trashed} put in .trash.")
            });
            then((), cx);
        }
        Some(Ok(saved)) => {
            let warnings = Refusal::Problems(saved.warnings).to_string();
            cx.open(Question::new("Saved, with warnings", warnings).answer("OK", |cx| then((), cx)));
        }
        Some(Err(Refusal::ChangedOutside(files))) => ask_about_conflict(cx, &files, then),
        Some(Err(refusal)) => report_failure(cx, &refusal, then),
    }
}

/// Nothing is overwritten by a stray Enter.
fn ask_about_conflict(cx: &mut Context, files: &[String], then: Callback) {
    let text = format!(
        "Another program has changed {} while you were editing.\n\nOverwrite keeps your version and puts theirs in \
         .trash. Save As keeps both.",
        files.join(", ")
    );
    let [either, or] = one_of_two(then);
    let question = Question::new("Changed outside", text).answer("Save As", |cx| save_as(cx, either));
    cx.open(question.answer("Overwrite", |cx| save(cx, Overwrite::Yes, or)).cancel("Cancel"));
}

fn report_failure(cx: &mut Context, refusal: &Refusal, then: Callback) {
    let text = format!("{refusal}.\n\nYour work is still here, and what was saved before is whole.");
    cx.open(Question::new("Not saved", text).answer("Save elsewhere", |cx| save_as(cx, then)).cancel("Cancel"));
}

/// One callback for two answers.
pub(super) fn one_of_two(then: Callback) -> [Callback; 2] {
    super::either(then).map(|shared| -> Callback { Box::new(move |(), cx| _ = shared.take().map(|then| then((), cx))) })
}

pub(super) fn save_as(cx: &mut Context, then: Callback) {
    let name = names::portable(&cx.character().name);
    let suggestion = if cx.files.directory.is_some() { format!("{name} copy") } else { name };
    cx.open(Browser::new_folder("Save the fighter as", suggestion, |folder, cx| create(cx, &folder, then)));
}

fn create(cx: &mut Context, folder: &Path, then: Callback) {
    if cx.files.folder().is_some_and(|own| folder.canonicalize().is_ok_and(|folder| folder == own)) {
        return save(cx, Overwrite::No, then);
    }
    match Directory::create(folder, cx.character()) {
        Ok(directory) => {
            settings::change(cx, |settings| settings.remember(directory.path()));
            cx.say(format!("Saved in {}", directory.path().display()));
            (cx.files.directory, cx.files.report) = (Some(directory), Default::default());
            cx.files.adopted.clear();
            note_saved(cx);
            then((), cx);
        }
        Err(refusal) => report_failure(cx, &refusal, then),
    }
}
