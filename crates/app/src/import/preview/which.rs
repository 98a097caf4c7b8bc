//! Asks which of a pack's characters to import.

use std::path::PathBuf;
use std::sync::Arc;

use vscc_import::Pack;
use vscc_widgets::{Canvas, Grid, Host, Rect, Screen, Size, SpriteStyle, Ui, Zoom, confirm_row};

use crate::context::Context;

pub fn ask(cx: &mut Context, paths: Vec<PathBuf>, pack: Arc<Pack>) {
    cx.open(Which { paths, pack, current: 0 });
}

struct Which {
    paths: Vec<PathBuf>,
    pack: Arc<Pack>,
    current: usize,
}

#[derive(Clone)]
enum Action {
    Select(usize),
    Choose(usize),
    Cancel,
}

impl Screen<Context> for Which {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let characters = &self.pack.characters;
        let (cell, columns) = cx.mode.pick((Size::new(120, 132), 4), (Size::new(90, 68), 3));
        let rows = characters.len().div_ceil(columns).min(2) as i32;
        let width = cell.width * characters.len().min(columns) as i32;
        let mut room = ui.dialog("Which fighter?", width + 26, cell.height * rows + 46);
        confirm_row(ui, &mut room, ("Choose", Action::Choose(self.current)), true, Action::Cancel);
        let paint = move |canvas: &mut Canvas, pane: Rect, who: usize| {
            if let Some(pose) = characters[who].likeness() {
                canvas.sprite_fitted(
                    &pose.sprite,
                    pane.inset(2),
                    SpriteStyle { zoom: Zoom::times(3), ..SpriteStyle::default() },
                );
            }
        };
        let grid =
            Grid::new("Characters", characters.len(), cell, paint).captions(move |who| characters[who].name.clone());
        let grid = grid.selected(Some(self.current), Action::Select).on_activate(Action::Choose);
        ui.add(room, grid.autofocus().help("The most complete comes first."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Select(who) => self.current = who,
            Action::Choose(who) => {
                cx.close();
                super::show(cx, self.paths.clone(), self.pack.clone(), who);
            }
            Action::Cancel => cx.close(),
        }
    }
}
