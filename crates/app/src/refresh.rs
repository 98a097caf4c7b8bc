//! Brings in what has changed in the folder of the fighter, the stage or the game.

use vscc_core::Refusal;
use vscc_project::{Folder, Refreshed};
use vscc_widgets::Host;

use crate::context::{Context, Edited};
use crate::draft::OUTSIDE_EDIT;

/// Brings the work up to date with its folder, if it has one. New slots are one undo step.
pub fn refresh<T: Edited>(cx: &mut Context) -> Result<(), Refusal> {
    let (mut work, was_saved) = (T::edits(cx).current().clone(), !T::edits(cx).is_modified());
    let Some(report) = cx.with_folder(|folder| folder.refresh(&mut work)).transpose()? else {
        return Ok(());
    };
    if !report.reloaded {
        let (edits, storage) = T::parts(cx);
        let had: std::collections::HashSet<&str> = edits.current().files().map(|(name, _)| name).collect();
        storage.adopted.extend(work.files().filter(|(name, _)| !had.contains(name)).map(|(name, _)| name.into()));
    }
    work.commit(cx, if report.reloaded { OUTSIDE_EDIT } else { "Refresh" }, None);
    let (edits, storage) = T::parts(cx);
    if was_saved {
        edits.mark_saved();
    }
    edits.touch();
    storage.report = report;
    cx.repaint();
    Ok(())
}

/// Refreshes, if anything in the folder has changed.
pub fn look_outside<T: Edited>(cx: &mut Context) {
    if T::storage(cx).folder.as_ref().is_some_and(Folder::has_changed_on_disk) {
        match refresh::<T>(cx) {
            Ok(()) if T::storage(cx).report == Refreshed::default() || cx.editing() != T::KIND => {}
            Ok(()) => cx.say(format!("In the folder: {}.", T::storage(cx).report.summary())),
            Err(refusal) => cx.say(refusal.to_string()),
        }
    }
}
