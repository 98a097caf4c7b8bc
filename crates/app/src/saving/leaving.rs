//! Asks about unsaved work before it is closed.

use std::rc::Rc;

use vscc_core::Character;
use vscc_game::Stage;
use vscc_project::GamePlan;
use vscc_widgets::Host;

use super::{one_of_two, save_work_then};
use crate::context::{Context, Edited, Question};

/// Runs `then` once any unsaved work is saved, or the user has given it up.
pub fn leave<T: Edited>(cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
    let settings = &cx.files.settings;
    if !T::edits(cx).is_modified() {
        then(cx);
    } else if (settings.autosave || settings.autosave_on_exit) && T::storage(cx).folder.is_some() {
        save_work_then::<T>(cx, then);
    } else {
        let [after_saving, unsaved] = one_of_two(Box::new(|(), cx| then(cx)));
        let question =
            Question::new("Unsaved work", format!("Save the changes to {}?", T::edits(cx).current().title()))
                .answer("Save", |cx| save_work_then::<T>(cx, |cx| after_saving((), cx)))
                .answer("Don't save", |cx| unsaved((), cx));
        cx.open(question.cancel("Cancel"));
    }
}

pub(super) fn exit(cx: &mut Context) {
    let asking = Rc::new(());
    cx.files.closing = Rc::downgrade(&asking);
    fn close<T: Edited>(cx: &mut Context) {
        T::close(cx);
        T::parts(cx).1.discard_journal();
    }
    let quit = move |cx: &mut Context| {
        drop(asking);
        close::<Character>(cx);
        close::<Stage>(cx);
        close::<GamePlan>(cx);
        cx.quit();
    };
    leave::<Stage>(cx, |cx| leave::<GamePlan>(cx, |cx| leave::<Character>(cx, quit)));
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
