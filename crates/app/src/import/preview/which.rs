//! Asks which of a pack's characters to import.

use std::path::PathBuf;
use std::sync::Arc;

use vscc_import::Pack;
use vscc_widgets::{Button, Canvas, Grid, Host, ListAction, Rect, Screen, Size, SpriteStyle, Ui, Zoom, confirm_row};

use crate::context::Context;

pub fn ask(cx: &mut Context, paths: Vec<PathBuf>, pack: Arc<Pack>) {
    cx.open(WhichFighter { paths, pack, current: 0 });
}

struct WhichFighter {
    paths: Vec<PathBuf>,
    pack: Arc<Pack>,
    current: usize,
}

impl Screen<Context> for WhichFighter {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let characters = &self.pack.characters;
        let (cell, columns) = cx.mode.pick((Size::new(120, 132), 4), (Size::new(90, 68), 3));
        let rows = characters.len().div_ceil(columns).min(2) as i32;
        let width = cell.width * characters.len().min(columns) as i32;
        let mut room = ui.dialog("Which fighter?", width + 26, cell.height * rows + 46);
        confirm_row(ui, &mut room, Button::new("Choose", ListAction::Activate(self.current)), ListAction::Close);
        let paint = move |canvas: &mut Canvas, pane: Rect, who: usize| {
            if let Some(pose) = characters[who].likeness() {
                canvas.sprite_fitted(&pose.sprite, pane.inset(2), SpriteStyle::zoomed(Zoom::times(3)));
            }
        };
        let grid =
            Grid::new("Characters", characters.len(), cell, paint).captions(move |who| characters[who].name.clone());
        let grid = grid.selected(Some(self.current), ListAction::Select).on_activate(ListAction::Activate);
        ui.add(room, grid.autofocus().help("The most complete comes first."));
    }

    fn act(&mut self, action: ListAction, cx: &mut Context) {
        match action {
            ListAction::Select(who) => self.current = who,
            ListAction::Activate(who) => {
                cx.close();
                super::show(cx, self.paths.clone(), self.pack.clone(), who);
            }
            ListAction::Close => cx.close(),
        }
    }
}
