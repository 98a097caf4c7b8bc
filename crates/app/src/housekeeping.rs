//! What happens unasked as time passes: the journal, Autosave, and noticing files that change outside.

use vscc_core::Problem;
use vscc_project::directory::Overwrite;
use vscc_widgets::Host;

use crate::context::Context;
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
    let files = &cx.files;
    let journal = cx.draft.revision() != files.timers.revision && files.home.is_some();
    let soon = (journal || state_code::is_due(cx)).then_some(JOURNAL_MS / 4);
    soon.or((files.directory.is_some() || files.journal.is_some()).then_some(LOOK_MS / 2))
}

/// `is_at_rest` says that nothing is playing, being dragged, or waiting for an answer.
pub fn pass_time(cx: &mut Context, millis: u32, is_at_rest: bool) {
    let timers = &mut cx.files.timers;
    timers.since_look = timers.since_look.saturating_add(millis);
    timers.autosave_in = timers.autosave_in.map(|wait| wait.saturating_sub(millis));
    if timers.revision != cx.draft.revision() {
        timers.since_change = timers.since_change.saturating_add(millis);
        timers.autosave_in = Some(AUTOSAVE_MS - JOURNAL_MS);
        if timers.since_change >= JOURNAL_MS {
            (timers.revision, timers.since_change) = (cx.draft.revision(), 0);
            write_journal(cx);
        }
    }
    report_journal_failure(cx);
    if !is_at_rest {
        return;
    }
    if cx.files.timers.since_look >= LOOK_MS + cx.character().pictures.span() as u32 / PICTURES_A_MS {
        cx.files.timers.since_look = 0;
        refresh::look_outside(cx);
    }
    if cx.files.timers.autosave_in.take_if(|wait| *wait == 0).is_some() {
        autosave(cx);
    }
    // An edit is looked at when the journal has it, so that a warning does not break into typing.
    let is_settled = cx.files.timers.revision == cx.draft.revision();
    if state_code::is_due(cx) && (is_settled || cx.authors.seen.is_none_or(|(draft, _)| draft != cx.draft.id())) {
        state_code::watch(cx);
    }
}

/// It never asks: whatever needs an answer is left to Save.
fn autosave(cx: &mut Context) {
    if cx.files.settings.autosave && cx.draft.is_modified() {
        let problems = saving::write(cx, Overwrite::No).map(|outcome| match outcome {
            Ok(saved) => ("Autosaved, but", saved.warnings),
            Err(refusal) => ("Not autosaved; F2 says more.", refusal.problems()),
        });
        if let Some((verdict, [first, ..])) = problems.as_ref().map(|(verdict, problems)| (verdict, &problems[..])) {
            cx.say(format!("{verdict} {first}"));
        }
    }
}

/// Brings the journal in line with the draft.
fn write_journal(cx: &mut Context) {
    let Some(home) = cx.files.home.as_ref().filter(|_| cx.draft.is_modified()) else {
        return cx.files.discard_journal();
    };
    if cx.files.journal.is_none() {
        match JournalLock::new(&home.journals, cx.files.directory()) {
            Ok(lock) => cx.files.journal = Some(Journal::new(lock)),
            Err(error) => return warn_once(&Problem::writing(&home.journals, &error), cx),
        }
    }
    if let Some(journal) = &cx.files.journal {
        let _ = journal.snapshots.send((cx.character().clone(), basis(cx.files.directory())));
    }
}

/// Writes the journal and leaves it, as a crash would: for when the window has failed.
pub fn abandon_journal(cx: &mut Context) {
    write_journal(cx);
    cx.files.journal.take().map(Journal::stop);
}

fn report_journal_failure(cx: &mut Context) {
    if let Some(problem) = cx.files.journal.as_ref().and_then(|journal| journal.failures.try_iter().last()) {
        warn_once(&problem, cx);
    }
}

fn warn_once(problem: &Problem, cx: &mut Context) {
    if !std::mem::replace(&mut cx.files.has_warned_of_journal, true) {
        cx.say(format!("Save often: unsaved work would not survive a crash. {problem}."));
    }
}
