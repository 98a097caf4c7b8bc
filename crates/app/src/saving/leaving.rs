//! Asks about unsaved work before the fighter is closed.

use std::rc::Rc;

use vscc_widgets::Host;

use super::{one_of_two, save_then};
use crate::context::{Context, Question};

/// Runs `then` once any unsaved work is saved, or the user has given it up.
pub fn leave(cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
    let settings = &cx.files.settings;
    if !cx.draft.is_modified() {
        then(cx);
    } else if (settings.autosave || settings.autosave_on_exit) && cx.files.directory.is_some() {
        save_then(cx, then);
    } else {
        let [after_saving, unsaved] = one_of_two(Box::new(|(), cx| then(cx)));
        let question = Question::new("Unsaved work", format!("Save the changes to {}?", cx.character().name))
            .answer("Save", |cx| save_then(cx, |cx| after_saving((), cx)))
            .answer("Don't save", |cx| unsaved((), cx));
        cx.open(question.cancel("Cancel"));
    }
}

pub(super) fn exit(cx: &mut Context) {
    let asking = Rc::new(());
    cx.files.closing = Rc::downgrade(&asking);
    leave(cx, move |cx| {
        drop(asking);
        cx.files.discard_journal();
        cx.quit();
    });
}

/// The window's close button, whatever is on the screen.
pub fn close_requested(cx: &mut Context, a_screen_has_unsaved_work: bool) {
    if cx.files.closing.strong_count() > 0 {
        return;
    }
    if !a_screen_has_unsaved_work {
        return exit(cx);
    }
    let asking = Rc::new(());
    cx.files.closing = Rc::downgrade(&asking);
    let text = "This screen has changes that are not part of the fighter yet. Go back to keep them.";
    cx.open(Question::new("Unsaved work", text).cancel("Go back").answer("Discard them", move |cx| {
        drop(asking);
        exit(cx);
    }));
}
