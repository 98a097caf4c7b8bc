//! The Canvas size dialog.

use vscc_media::{Bitmap, MAX_SIDE};
use vscc_widgets::{Button, Colour, Host, Label, NumberField, Rect, Screen, SelectBox, Ui, confirm_row, rect};

use super::Painter;
use crate::context::Context;

/// Row by row.
const ANCHORS: [&str; 9] =
    ["Top left", "Top", "Top right", "Left", "Middle", "Right", "Bottom left", "Bottom", "Bottom right"];
const BOTTOM: usize = 7;

pub struct Resize {
    old: Rect,
    width: u16,
    height: u16,
    anchor: usize,
}

#[derive(Clone)]
pub enum Action {
    Width(u16),
    Height(u16),
    Anchor(usize),
    Confirm,
    Cancel,
}

impl Resize {
    pub fn new(old: Rect) -> Self {
        Self { old, width: old.width as u16, height: old.height as u16, anchor: BOTTOM }
    }

    /// The new canvas, in the pixels of the old.
    fn area(&self) -> Rect {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let (column, row) = (self.anchor as i32 % 3, self.anchor as i32 / 3);
        rect((self.old.width - width) * column / 2, (self.old.height - height) * row / 2, width, height)
    }
}

impl Screen<Context> for Resize {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, _: &'a Context) {
        let mut room = ui.dialog("CANVAS SIZE", 200, 108);
        let is_allowed = Bitmap::checked_size(self.width.into(), self.height.into()).is_ok();
        let mut row = || room.cut_top(15).cut_top(12);
        let help = "In pixels. The figure keeps its size and its origin.";
        ui.add(
            row(),
            NumberField::new("Width", self.width, 1..=MAX_SIDE, Action::Width).captioned(70).autofocus().help(help),
        );
        ui.add(row(), NumberField::new("Height", self.height, 1..=MAX_SIDE, Action::Height).captioned(70).help(help));
        let anchor = SelectBox::new("Picture at", ANCHORS.len(), self.anchor, |index| ANCHORS[index], Action::Anchor);
        ui.add(row(), anchor.captioned(70).help("Where the old picture lies on the new canvas."));
        let objection = if is_allowed { "" } else { "The limit is 128 million pixels." };
        ui.add(row(), Label::new(objection).colour(Colour::RED));
        confirm_row(ui, &mut room, Button::new("OK", Action::Confirm).enabled(is_allowed), Action::Cancel);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Width(width) => self.width = width,
            Action::Height(height) => self.height = height,
            Action::Anchor(anchor) => self.anchor = anchor,
            Action::Cancel => cx.close(),
            Action::Confirm => {
                cx.close();
                cx.send::<Painter>(super::Action::Reframe(self.area()));
            }
        }
    }
}
