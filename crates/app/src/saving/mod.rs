//! Save, Save As and Exit, for a fighter, a stage or a game.

mod leaving;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vscc_core::{Character, Refusal, names};
use vscc_project::{Folder, Kind, Overwrite, Saved};
use vscc_widgets::{Chord, Host, Key, Modifiers};

use crate::browser::{Accept, Browser};
use crate::context::{Callback, Command, Context, Edited, Question};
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
    run: ask_where::<Character>,
};

pub const EXIT: Command = Command {
    caption: "Exit",
    keys: &[Chord::alt(Key::Char('x')), Chord::ctrl(Key::Char('q'))],
    help: "Leave vscc. It asks about unsaved work.",
    run: leaving::exit,
};

/// As `save_work_then`, for the fighter.
pub fn save_then(cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
    save_work_then::<Character>(cx, then);
}

/// Saves, asking where if need be, and runs `then` only once the work is safe on disk.
pub fn save_work_then<T: Edited>(cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
    save::<T>(cx, Overwrite::No, Box::new(|(), cx| then(cx)));
}

/// Save As.
pub fn ask_where<T: Edited>(cx: &mut Context) {
    save_as::<T>(cx, Box::new(|(), _| {}));
}

/// Saves without any question or message. `None` if the work has no folder.
pub fn write<T: Edited>(cx: &mut Context, overwrite: Overwrite) -> Option<Result<Saved, Refusal>> {
    let (edits, storage) = T::parts(cx);
    let (work, folder) = (edits.current().clone(), storage.folder.as_mut()?);
    if overwrite == Overwrite::No && edits.undoes_outside_edit() {
        return Some(Err(Refusal::ChangedOutside(folder.reloaded_files())));
    }
    if !storage.adopted.is_empty() {
        let mut undone = storage.adopted.clone();
        work.files().for_each(|(name, _)| _ = undone.remove(name));
        folder.forget_files_unless(|name| !undone.contains(name));
    }
    let outcome = cx.with_folder(|folder| folder.save(&work, overwrite))?;
    if outcome.is_ok() {
        note_saved::<T>(cx);
    }
    Some(outcome)
}

fn note_saved<T: Edited>(cx: &mut Context) {
    let (edits, storage) = T::parts(cx);
    edits.mark_saved();
    storage.report.conflicts.clear();
    storage.discard_journal();
    cx.repaint();
}

fn save<T: Edited>(cx: &mut Context, overwrite: Overwrite, then: Callback) {
    match write::<T>(cx, overwrite) {
        None => save_as::<T>(cx, then),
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
        Some(Err(Refusal::ChangedOutside(files))) => ask_about_conflict::<T>(cx, &files, then),
        Some(Err(_)) if T::storage(cx).folder.as_ref().is_some_and(Folder::is_lost) => ask_where_it_went::<T>(cx, then),
        Some(Err(refusal)) => report_failure::<T>(cx, &refusal, then),
    }
}

/// Save As is the default answer, so that a stray Enter overwrites nothing.
fn ask_about_conflict<T: Edited>(cx: &mut Context, files: &[String], then: Callback) {
    let when =
        if T::edits(cx).undoes_outside_edit() { ", and Undo has taken that back" } else { " while you were editing" };
    let text = format!(
        "Another program has changed {}{when}.\n\nOverwrite saves your version, and keeps theirs under File, Earlier \
         versions. Save As puts yours in a new folder.",
        files.join(", ")
    );
    let [either, or] = one_of_two(then);
    let question = Question::new("Changed outside", text).answer("Save As", |cx| save_as::<T>(cx, either));
    cx.open(question.answer("Overwrite", |cx| save::<T>(cx, Overwrite::Yes, or)).cancel("Cancel"));
}

fn ask_where_it_went<T: Edited>(cx: &mut Context, then: Callback) {
    let text = format!(
        "The folder {} has been moved or deleted. It has the {}'s pictures and sounds, so find it if you can.",
        T::storage(cx).path().map(name_of).unwrap_or_default(),
        T::KIND
    );
    let [either, or] = one_of_two(then);
    let found = |folder: PathBuf, cx: &mut Context| match cx.with_folder::<T, _>(|it| it.found_at(&folder)) {
        Some(Err(problem)) => cx.alert("Not saved", format!("{problem}.")),
        _ => save::<T>(cx, Overwrite::No, either),
    };
    let browser = Browser::fighter(format!("Find the {}'s folder", T::KIND), Accept::extensions([""; 0]), found);
    let question = Question::new("Not saved", text).answer("Find it", |cx| cx.open(browser));
    cx.open(question.answer("Save elsewhere", |cx| save_as::<T>(cx, or)).cancel("Cancel"));
}

fn report_failure<T: Edited>(cx: &mut Context, refusal: &Refusal, then: Callback) {
    let text = format!("{refusal}.\n\nYour work is still here, and what was saved before is whole.");
    cx.open(Question::new("Not saved", text).answer("Save elsewhere", |cx| save_as::<T>(cx, then)).cancel("Cancel"));
}

/// One callback for two answers.
pub(super) fn one_of_two(then: Callback) -> [Callback; 2] {
    either(then).map(|shared| -> Callback { Box::new(move |(), cx| _ = shared.take().map(|then| then((), cx))) })
}

fn save_as<T: Edited>(cx: &mut Context, then: Callback) {
    let name = names::portable(T::edits(cx).current().name());
    let suggestion = if T::storage(cx).folder.is_some() { format!("{name} copy") } else { name };
    cx.open(Browser::new_folder(format!("Save the {} as", T::KIND), suggestion, |folder, cx| {
        create::<T>(cx, &folder, then)
    }));
}

fn create<T: Edited>(cx: &mut Context, folder: &Path, then: Callback) {
    if T::storage(cx).path().is_some_and(|own| vscc_project::disk::real_path(folder).is_ok_and(|folder| folder == own))
    {
        return save::<T>(cx, Overwrite::No, then);
    }
    match T::save_as(cx, folder) {
        Ok(directory) => {
            settings::change(&mut cx.files, |settings| settings.remember(directory.path()));
            let missing = T::edits(cx).current().missing_files().len();
            let list = if T::KIND == Kind::Fighter { " (F4)" } else { "" };
            let lacking =
                vscc_core::wording::tally([(missing, "missing file")]).map(|it| format!(", with {it}{list},"));
            cx.say(format!("Saved{} in {}", String::from_iter(lacking), directory.path().display()));
            let storage = T::parts(cx).1;
            (storage.folder, storage.report, storage.adopted) =
                (Some(directory), Default::default(), Default::default());
            note_saved::<T>(cx);
            then((), cx);
        }
        Err(refusal) => report_failure::<T>(cx, &refusal, then),
    }
}

/// Shares a value between two answers to a question. Whichever answer is given takes it.
pub fn either<T>(value: T) -> [Rc<Cell<Option<T>>>; 2] {
    let shared = Rc::new(Cell::new(Some(value)));
    [shared.clone(), shared]
}
