//! Refresh, and what it has to report.

use vscc_core::{Problem, Refusal};
use vscc_project::directory::Refreshed;

use super::slots::{Slots, View};
use crate::context::Context;
use crate::dialogs::Question;

/// Brings the character up to date with its directory, if it has one. New slots are one undo step.
pub(super) fn refresh(cx: &mut Context) -> Result<(), Refusal> {
    let Some(directory) = &mut cx.files.directory else { return Ok(()) };
    let (mut character, was_saved) = (cx.draft.character().clone(), !cx.draft.is_modified());
    let report = directory.refresh(&mut character)?;
    if !report.reloaded {
        let had: std::collections::HashSet<&str> = cx.draft.character().files().map(|(name, _)| name).collect();
        cx.files.adopted.extend(character.files().filter(|(name, _)| !had.contains(name)).map(|(name, _)| name.into()));
    }
    cx.draft.commit("Refresh", None, character, cx.draft.spot());
    if was_saved {
        cx.draft.mark_saved();
    }
    cx.draft.touch();
    cx.files.report = report;
    cx.repaint();
    Ok(())
}

pub(super) fn on_request(cx: &mut Context) {
    if cx.files.directory.is_none() {
        return cx.say("This fighter has no folder to look in yet. Save makes one.");
    }
    match refresh(cx) {
        Ok(()) => {
            cx.say(format!("Refreshed: {}.", cx.files.report.summary()));
            show_report(cx);
        }
        Err(refusal) => cx.alert("Not refreshed", format!("{refusal}.\n\nThe fighter in the editor is as it was.")),
    }
}

/// Only if something needs the user.
pub(super) fn show_report(cx: &mut Context) {
    let report @ Refreshed { missing, foreign, conflicts, .. } = &cx.files.report;
    if missing.is_empty() && foreign.is_empty() && conflicts.is_empty() {
        return;
    }
    let conflict = |file| format!("{file}: it was changed outside while you have unsaved edits; Save will ask");
    let lines: Vec<String> =
        missing.iter().chain(foreign).map(Problem::to_string).chain(conflicts.iter().map(conflict)).collect();
    let text = format!("{}.\n\n{}.", report.summary(), lines.join(".\n"));
    let view = if missing.is_empty() { View::Foreign } else { View::Missing };
    cx.open(Question::new("Refresh", text).cancel("OK").answer("Files", move |cx| cx.open(Slots::showing(view))));
}
