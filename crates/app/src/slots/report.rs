//! The Refresh command, whose report leads to the Files dialog.

use vscc_core::{Character, Problem};
use vscc_project::directory::Refreshed;
use vscc_widgets::{Chord, Host, Key};

use super::{Slots, View};
use crate::context::{Command, Context, Question};
use crate::refresh::refresh;

pub const REFRESH: Command = Command {
    caption: "Refresh",
    keys: &[Chord::plain(Key::F(5))],
    help: "Look in the folder for new, missing and foreign files.",
    run: on_request,
};

fn on_request(cx: &mut Context) {
    if cx.files.directory().is_none() {
        return cx.say("This fighter has no folder to look in yet. Save makes one.");
    }
    match refresh::<Character>(cx) {
        Ok(()) => {
            cx.say(format!("Refreshed: {}.", cx.files.fighter.report.summary()));
            show_report(cx);
        }
        Err(refusal) => cx.alert("Not refreshed", format!("{refusal}.\n\nThe fighter in the editor is as it was.")),
    }
}

/// Shows the last Refresh's report, if anything in it needs the user's attention.
pub fn show_report(cx: &mut Context) {
    let report @ Refreshed { missing, foreign, conflicts, .. } = &cx.files.fighter.report;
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
