//! Dialogs that any screen may need.

mod prompt;
mod question;

use crate::{Button, Rect, Ui};

pub use prompt::Prompt;
pub use question::Question;

pub const BUTTON_HEIGHT: i32 = 15;
const NARROWEST_BUTTON: i32 = 44;
const BUTTON_GAP: i32 = 3;

/// What a dialog reports if it is only a list to choose from. Each index is a row of the list.
#[derive(Clone, Copy)]
pub enum ListAction {
    Select(usize),
    Activate(usize),
    Close,
}

/// Takes a strip off the bottom of `room` and puts the buttons at its right.
pub fn button_row<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: &mut Rect, buttons: impl Into<Vec<Button<'a, A>>>) {
    let (buttons, font) = (buttons.into(), ui.font().clone());
    let width = |button: &Button<'a, A>| (button.caption_width(&font) + 12).max(NARROWEST_BUTTON);
    let mut row = room.cut_bottom(BUTTON_HEIGHT).cut_right(buttons.iter().map(|it| width(it) + BUTTON_GAP).sum());
    room.cut_bottom(4);
    for button in buttons {
        row.cut_left(BUTTON_GAP);
        ui.add(row.cut_left(width(&button)), button);
    }
}

/// `confirm` for Enter, and a Cancel button for Esc.
pub fn confirm_row<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: &mut Rect, confirm: Button<'a, A>, cancel: A) {
    button_row(ui, room, [confirm.default(), Button::new("Cancel", cancel).cancel()]);
}

/// One button, for Enter and for Esc.
pub fn close_row<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: &mut Rect, close: A) {
    button_row(ui, room, [Button::new("Close", close).default().cancel()]);
}
