//! A progress bar and a Cancel button over work on another thread.

use std::sync::Arc;

use vscc_core::Progress;
use vscc_widgets::{Button, Host, ProgressBar, Screen, Ui, button_row};

use crate::context::Context;

/// The dialog closes before `then` runs. Cancel only tells the work, which should then end soon.
pub fn with_progress<T: Send + 'static>(
    cx: &mut Context,
    title: &'static str,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
    then: impl FnOnce(T, &mut Context) + 'static,
) {
    let progress = Arc::<Progress>::default();
    cx.open(ProgressDialog { title, progress: progress.clone() });
    cx.in_background(
        move || work(&progress),
        |outcome, cx| {
            cx.close_the::<ProgressDialog>();
            then(outcome, cx);
        },
    );
}

struct ProgressDialog {
    title: &'static str,
    progress: Arc<Progress>,
}

impl Screen<Context> for ProgressDialog {
    type Action = ();

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ()>, _: &'a Context) {
        let mut room = ui.dialog(self.title, 240, 62);
        button_row(ui, &mut room, [Button::new("Cancel", ()).cancel().help("Stop, and change nothing.")]);
        let (done, total) = self.progress.steps();
        ui.add(room.centred(room.width, 14), ProgressBar::new("Progress", done, total));
    }

    fn act(&mut self, (): (), _: &mut Context) {
        self.progress.cancel();
    }
}
