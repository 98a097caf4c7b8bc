//! Save, Save As and Exit.

mod leaving;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vscc_core::{Refusal, names};
use vscc_project::directory::{Directory, Overwrite, Saved};
use vscc_widgets::{Chord, Host, Key, Modifiers};

use crate::browser::{Accept, Browser};
use crate::context::{Callback, Command, Context, Question};
use crate::files::{name_of, settings};

pub use self::leaving::{close_requested, leave};

pub const SAVE: Command = Command {
    caption: "Save",
    keys: &[Chord::plain(Key::F(2)), Chord::ctrl(Key::Char('s'))],
    help: "Write the fighter to its folder.",
    run: |cx| save_then(cx, |_| {}),
};

pub const SAVE_AS: Command = Command {
    caption: "Save As",
    keys: &[Chord::new(Key::Char('s'), Modifiers::CTRL.union(Modifiers::LEFT_SHIFT))],
    help: "Write the fighter to a new folder, and go on there.",
    run: |cx| save_as(cx, Box::new(|(), _| {})),
};

pub const EXIT: Command = Command {
    caption: "Exit",
    keys: &[Chord::alt(Key::Char('x')), Chord::ctrl(Key::Char('q'))],
    help: "Leave vscc. It asks about unsaved work.",
    run: leaving::exit,
};

/// Saves, asking where if need be, and runs `then` only once the work is safe on disk.
pub fn save_then(cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
    save(cx, Overwrite::No, Box::new(|(), cx| then(cx)));
}

/// Saves without any question or message. `None` if the character has no directory.
pub fn write(cx: &mut Context, overwrite: Overwrite) -> Option<Result<Saved, Refusal>> {
    let (character, directory) = (cx.draft.character(), cx.files.directory.as_mut()?);
    if overwrite == Overwrite::No && cx.draft.undoes_outside_edit() {
        return Some(Err(Refusal::ChangedOutside(directory.reloaded_files())));
    }
    if !cx.files.adopted.is_empty() {
        let mut undone = cx.files.adopted.clone();
        character.files().for_each(|(name, _)| _ = undone.remove(name));
        directory.forget_files_unless(|name| !undone.contains(name));
    }
    let outcome = cx.files.with_directory(|directory| directory.save(character, overwrite))?;
    if outcome.is_ok() {
        note_saved(cx);
    }
    Some(outcome)
}

fn note_saved(cx: &mut Context) {
    cx.draft.mark_saved();
    cx.files.report.conflicts.clear();
    cx.files.discard_journal();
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
        Some(Err(_)) if cx.files.directory().is_some_and(Directory::is_lost) => ask_where_it_went(cx, then),
        Some(Err(refusal)) => report_failure(cx, &refusal, then),
    }
}

/// Save As is the default answer, so that a stray Enter overwrites nothing.
fn ask_about_conflict(cx: &mut Context, files: &[String], then: Callback) {
    let when =
        if cx.draft.undoes_outside_edit() { ", and Undo has taken that back" } else { " while you were editing" };
    let text = format!(
        "Another program has changed {}{when}.\n\nOverwrite saves your version, and keeps theirs under File, Earlier \
         versions. Save As puts yours in a new folder.",
        files.join(", ")
    );
    let [either, or] = one_of_two(then);
    let question = Question::new("Changed outside", text).answer("Save As", |cx| save_as(cx, either));
    cx.open(question.answer("Overwrite", |cx| save(cx, Overwrite::Yes, or)).cancel("Cancel"));
}

fn ask_where_it_went(cx: &mut Context, then: Callback) {
    let text = format!(
        "The folder {} has been moved or deleted. It has the fighter's pictures and sounds, so find it if you can.",
        cx.files.folder().map(name_of).unwrap_or_default()
    );
    let [either, or] = one_of_two(then);
    let found = |folder: PathBuf, cx: &mut Context| match cx.files.with_directory(|it| it.found_at(&folder)) {
        Some(Err(problem)) => cx.alert("Not saved", format!("{problem}.")),
        _ => save(cx, Overwrite::No, either),
    };
    let browser = Browser::fighter("Find the fighter's folder", Accept::extensions([""; 0]), found);
    let question = Question::new("Not saved", text).answer("Find it", |cx| cx.open(browser));
    cx.open(question.answer("Save elsewhere", |cx| save_as(cx, or)).cancel("Cancel"));
}

fn report_failure(cx: &mut Context, refusal: &Refusal, then: Callback) {
    let text = format!("{refusal}.\n\nYour work is still here, and what was saved before is whole.");
    cx.open(Question::new("Not saved", text).answer("Save elsewhere", |cx| save_as(cx, then)).cancel("Cancel"));
}

/// One callback for two answers.
pub(super) fn one_of_two(then: Callback) -> [Callback; 2] {
    either(then).map(|shared| -> Callback { Box::new(move |(), cx| _ = shared.take().map(|then| then((), cx))) })
}

pub(super) fn save_as(cx: &mut Context, then: Callback) {
    let name = names::portable(&cx.character().name);
    let suggestion = if cx.files.directory.is_some() { format!("{name} copy") } else { name };
    cx.open(Browser::new_folder("Save the fighter as", suggestion, |folder, cx| create(cx, &folder, then)));
}

fn create(cx: &mut Context, folder: &Path, then: Callback) {
    if cx.files.folder().is_some_and(|own| vscc_project::disk::real_path(folder).is_ok_and(|folder| folder == own)) {
        return save(cx, Overwrite::No, then);
    }
    match Directory::create(folder, cx.character()) {
        Ok(directory) => {
            settings::change(&mut cx.files, |settings| settings.remember(directory.path()));
            let missing = vscc_core::check::missing_files(cx.character()).len();
            let lacking = vscc_core::wording::tally([(missing, "missing file")]).map(|it| format!(", with {it} (F4),"));
            cx.say(format!("Saved{} in {}", String::from_iter(lacking), directory.path().display()));
            (cx.files.directory, cx.files.report) = (Some(directory), Default::default());
            cx.files.adopted.clear();
            note_saved(cx);
            then((), cx);
        }
        Err(refusal) => report_failure(cx, &refusal, then),
    }
}

/// Shares a value between two answers to a question. Whichever answer is given takes it.
pub fn either<T>(value: T) -> [Rc<Cell<Option<T>>>; 2] {
    let shared = Rc::new(Cell::new(Some(value)));
    [shared.clone(), shared]
}
