//! What happens unasked as time passes: the journal, Autosave, and noticing files that change outside.

use vscc_core::{Character, Problem};
use vscc_game::Stage;
use vscc_project::{GamePlan, Overwrite};
use vscc_widgets::Host;

use crate::context::{Context, Edited};
use crate::files::Storage;
use crate::files::journal::{Journal, JournalLock, basis};
use crate::{refresh, saving, state_code};

/// With the time that it takes to write, this keeps a crash from costing more than two seconds.
const JOURNAL_MS: u32 = 700;
/// Autosave waits for a pause this long.
const AUTOSAVE_MS: u32 = 1500;
const LOOK_MS: u32 = 1000;
/// A large folder is checked less often: the wait grows by a millisecond for every so many pictures.
const PICTURES_A_MS: u32 = 2;

/// Milliseconds until `pass_time` has something to do.
pub fn wake_in(cx: &Context) -> Option<u32> {
    fn of<T: Edited>(cx: &Context) -> Option<u32> {
        let (edits, storage) = (T::edits(cx), T::storage(cx));
        let is_changed =
            edits.revision() != storage.timers.revision && (edits.is_modified() || storage.journal.is_some());
        let soon = (is_changed && cx.files.home.is_some()).then_some(JOURNAL_MS / 4);
        soon.or((storage.folder.is_some() || storage.journal.is_some()).then_some(LOOK_MS / 2))
    }
    let code = state_code::is_due(cx).then_some(JOURNAL_MS / 4);
    [code, of::<Character>(cx), of::<Stage>(cx), of::<GamePlan>(cx)].into_iter().flatten().min()
}

/// `is_at_rest` says that nothing is playing, being dragged, or waiting for an answer.
pub fn pass_time(cx: &mut Context, millis: u32, is_at_rest: bool) {
    keep::<Character>(cx, millis, is_at_rest, LOOK_MS + cx.character().pictures.span() as u32 / PICTURES_A_MS);
    keep::<Stage>(cx, millis, is_at_rest, LOOK_MS);
    keep::<GamePlan>(cx, millis, is_at_rest, LOOK_MS);
    // An edit is looked at when the journal has it, so that a warning does not break into typing.
    let is_settled = cx.files.fighter.timers.revision == cx.draft.revision();
    let is_new = cx.authors.seen.is_none_or(|(draft, _)| draft != cx.draft.id());
    if is_at_rest && state_code::is_due(cx) && (is_settled || is_new) {
        state_code::watch(cx);
    }
}

fn keep<T: Edited>(cx: &mut Context, millis: u32, is_at_rest: bool, look_ms: u32) {
    let (edits, Storage { timers, .. }) = T::parts(cx);
    timers.since_look = timers.since_look.saturating_add(millis);
    timers.autosave_in = timers.autosave_in.map(|wait| wait.saturating_sub(millis));
    if timers.revision != edits.revision() {
        timers.since_change = timers.since_change.saturating_add(millis);
        timers.autosave_in = Some(AUTOSAVE_MS - JOURNAL_MS);
        if timers.since_change >= JOURNAL_MS {
            (timers.revision, timers.since_change) = (edits.revision(), 0);
            write_journal::<T>(cx);
        }
    }
    if let Some(problem) = T::storage(cx).journal.as_ref().and_then(|journal| journal.failures.try_iter().last()) {
        warn_once(&problem, cx);
    }
    if !is_at_rest {
        return;
    }
    if T::storage(cx).timers.since_look >= look_ms {
        T::parts(cx).1.timers.since_look = 0;
        refresh::look_outside::<T>(cx);
    }
    if T::parts(cx).1.timers.autosave_in.take_if(|wait| *wait == 0).is_some() {
        autosave::<T>(cx);
    }
}

/// It never asks: whatever needs an answer is left to Save.
fn autosave<T: Edited>(cx: &mut Context) {
    if cx.files.settings.autosave && T::edits(cx).is_modified() {
        let problems = saving::write::<T>(cx, Overwrite::No).map(|outcome| match outcome {
            Ok(saved) => ("Autosaved, but", saved.warnings),
            Err(refusal) => ("Not autosaved; F2 says more.", refusal.problems()),
        });
        if let Some((verdict, [first, ..])) = problems.as_ref().map(|(verdict, problems)| (verdict, &problems[..])) {
            cx.say(format!("{verdict} {first}"));
        }
    }
}

/// Brings the journal in line with the work.
fn write_journal<T: Edited>(cx: &mut Context) {
    let journals = cx.files.home.as_ref().map(|home| home.journals_of(T::KIND));
    let (edits, storage) = T::parts(cx);
    let Some(journals) = journals.filter(|_| edits.is_modified()) else { return storage.discard_journal() };
    if storage.journal.is_none() {
        match JournalLock::new(&journals, storage.folder.as_ref()) {
            Ok(lock) => storage.journal = Some(Journal::new(lock)),
            Err(error) => return warn_once(&Problem::writing(&journals, &error), cx),
        }
    }
    if let Some(journal) = &storage.journal {
        let _ = journal.snapshots.send((edits.current().clone(), basis(storage.folder.as_ref())));
    }
}

/// Writes the journals and leaves them, as a crash would: for when the window has failed.
pub fn abandon_journal(cx: &mut Context) {
    fn of<T: Edited>(cx: &mut Context) {
        write_journal::<T>(cx);
        T::parts(cx).1.journal.take().map(Journal::stop);
    }
    of::<Character>(cx);
    of::<Stage>(cx);
    of::<GamePlan>(cx);
}

fn warn_once(problem: &Problem, cx: &mut Context) {
    if !std::mem::replace(&mut cx.files.has_warned_of_journal, true) {
        cx.say(format!("Save often: unsaved work would not survive a crash. {problem}."));
    }
}
