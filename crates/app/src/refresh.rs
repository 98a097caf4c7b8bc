//! Brings in what has changed in the fighter's folder.

use vscc_core::Refusal;
use vscc_project::Directory;
use vscc_project::directory::Refreshed;
use vscc_widgets::Host;

use crate::context::Context;
use crate::draft::OUTSIDE_EDIT;

/// Brings the character up to date with its directory, if it has one. New slots are one undo step.
pub fn refresh(cx: &mut Context) -> Result<(), Refusal> {
    let (mut character, was_saved) = (cx.draft.character().clone(), !cx.draft.is_modified());
    let Some(report) = cx.files.with_directory(|directory| directory.refresh(&mut character)).transpose()? else {
        return Ok(());
    };
    if !report.reloaded {
        let had: std::collections::HashSet<&str> = cx.draft.character().files().map(|(name, _)| name).collect();
        cx.files.adopted.extend(character.files().filter(|(name, _)| !had.contains(name)).map(|(name, _)| name.into()));
    }
    cx.draft.commit(if report.reloaded { OUTSIDE_EDIT } else { "Refresh" }, None, character, cx.draft.spot());
    if was_saved {
        cx.draft.mark_saved();
    }
    cx.draft.touch();
    cx.files.report = report;
    cx.repaint();
    Ok(())
}

/// Refreshes, if anything in the folder has changed.
pub fn look_outside(cx: &mut Context) {
    if cx.files.directory().is_some_and(Directory::has_changed_on_disk) {
        match refresh(cx) {
            Ok(()) if cx.files.report == Refreshed::default() => {}
            Ok(()) => cx.say(format!("In the folder: {}.", cx.files.report.summary())),
            Err(refusal) => cx.say(refusal.to_string()),
        }
    }
}
