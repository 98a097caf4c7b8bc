//! What happens unasked as time passes: the journal, Autosave, and noticing files that change outside.

use vscc_project::directory::{Directory, Overwrite, Refreshed};

use super::{Files, journal, refresh, saving};
use crate::context::Context;

/// With the time that it takes to write, this keeps a crash from costing more than two seconds.
const JOURNAL_MS: u32 = 700;
/// Autosave waits for a pause this long.
const AUTOSAVE_MS: u32 = 1500;
const LOOK_MS: u32 = 1000;
/// A large folder is looked at less often: a millisecond later for so many pictures.
const PICTURES_A_MS: u32 = 2;

#[derive(Default)]
pub struct Chores {
    /// Of the draft, when the journal last had its turn.
    revision: u64,
    since_change: u32,
    since_look: u32,
    autosave_in: Option<u32>,
    pub journal_has_failed: bool,
}

impl Files {
    /// Milliseconds until `pass_time` has something to do.
    pub(crate) fn wake_in(&self, revision: u64) -> Option<u32> {
        let journal = (revision != self.chores.revision && self.home.is_some()).then_some(JOURNAL_MS / 4);
        journal.or((self.directory.is_some() || self.journal.is_some()).then_some(LOOK_MS / 2))
    }
}

/// `calm` says that nothing is playing, being dragged, or waiting for an answer.
pub fn pass_time(cx: &mut Context, millis: u32, calm: bool) {
    let chores = &mut cx.files.chores;
    chores.since_look = chores.since_look.saturating_add(millis);
    chores.autosave_in = chores.autosave_in.map(|wait| wait.saturating_sub(millis));
    if chores.revision != cx.draft.revision() {
        chores.since_change = chores.since_change.saturating_add(millis);
        chores.autosave_in = Some(AUTOSAVE_MS - JOURNAL_MS);
        if chores.since_change >= JOURNAL_MS {
            (chores.revision, chores.since_change) = (cx.draft.revision(), 0);
            journal::record(cx);
        }
    }
    journal::report_failure(cx);
    if !calm {
        return;
    }
    if cx.files.chores.since_look >= LOOK_MS + cx.character().pictures.span() as u32 / PICTURES_A_MS {
        cx.files.chores.since_look = 0;
        look_outside(cx);
    }
    if cx.files.chores.autosave_in.take_if(|wait| *wait == 0).is_some() {
        autosave(cx);
    }
}

/// Refreshes, if anything in the folder has changed.
pub fn look_outside(cx: &mut Context) {
    if cx.files.directory().is_some_and(Directory::has_changed_on_disk) {
        match refresh::refresh(cx) {
            Ok(()) if cx.files.report == Refreshed::default() => {}
            Ok(()) => cx.say(format!("In the folder: {}.", cx.files.report.summary())),
            Err(refusal) => cx.say(refusal.to_string()),
        }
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
