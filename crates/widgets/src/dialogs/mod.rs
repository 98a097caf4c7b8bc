//! Dialogs that any screen may need.

mod prompt;
mod question;

use crate::{Button, Face, Rect, Ui};
pub use prompt::Prompt;
pub use question::Question;

pub const BUTTON_HEIGHT: i32 = 15;
const NARROWEST_BUTTON: i32 = 44;
const BUTTON_GAP: i32 = 3;

/// Takes a strip off the bottom of `room` and puts buttons at its right. `style` can make one the default, say.
pub fn button_row<'a, A: Clone + 'a, const N: usize>(
    ui: &mut Ui<'a, A>,
    room: &mut Rect,
    buttons: [(&'a str, A); N],
    style: impl Fn(usize, Button<'a, A>) -> Button<'a, A>,
) {
    buttons_at_right(ui, room, buttons.into(), style);
}

/// An Enter button and a Cancel button.
pub fn confirm_row<'a, A: Clone + 'a>(
    ui: &mut Ui<'a, A>,
    room: &mut Rect,
    confirm: (&'a str, A),
    can: bool,
    cancel: A,
) {
    let style = |index, button: Button<'a, A>| if index == 0 { button.default().enabled(can) } else { button.cancel() };
    button_row(ui, room, [confirm, ("Cancel", cancel)], style);
}

/// One button, for Enter and for Esc.
pub fn close_row<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: &mut Rect, close: A) {
    button_row(ui, room, [("Close", close)], |_, button| button.default().cancel());
}

fn buttons_at_right<'a, A: Clone + 'a>(
    ui: &mut Ui<'a, A>,
    room: &mut Rect,
    buttons: Vec<(&'a str, A)>,
    style: impl Fn(usize, Button<'a, A>) -> Button<'a, A>,
) {
    let width_of = |caption: &str| (ui.font().width(caption, Face::Narrow) + 12).max(NARROWEST_BUTTON);
    let widths: Vec<i32> = buttons.iter().map(|(caption, _)| width_of(caption)).collect();
    let mut row = room.cut_bottom(BUTTON_HEIGHT).cut_right(widths.iter().map(|width| width + BUTTON_GAP).sum());
    room.cut_bottom(4);
    for (index, ((caption, action), width)) in buttons.into_iter().zip(widths).enumerate() {
        row.cut_left(BUTTON_GAP);
        ui.add(row.cut_left(width), style(index, Button::new(caption, action)));
    }
}
