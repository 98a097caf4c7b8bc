//! Finds a move by its name, input or role, as the user types.

use vscc_core::{Move, MoveId};
use vscc_widgets::{Button, Column, Host, List, Screen, TextField, Ui, confirm_row};

use super::panels::move_row;
use crate::context::Context;
pub use crate::finding::{folded, matches, trigger_words};

pub fn open(cx: &mut Context) {
    let mut search = Search { text: String::new(), found: Vec::new(), row: 0 };
    search.filter(cx);
    search.row = cx.character().moves.position(cx.draft.spot().current_move).unwrap_or(0);
    cx.open(search);
}

struct Search {
    text: String,
    found: Vec<MoveId>,
    row: usize,
}

#[derive(Clone)]
enum Action {
    Type(String),
    Select(usize),
    Go(usize),
    Cancel,
}

impl Search {
    fn filter(&mut self, cx: &Context) {
        let wanted = |listed: &Move| matches(&format!("{} {}", listed.name, trigger_words(listed)), &self.text);
        self.found = cx.character().moves.iter().filter(|(_, listed)| wanted(listed)).map(|(id, _)| id).collect();
        // `236A` should lead to that move, and not to `236236A`.
        let is_exact = |listed: &Move| {
            [listed.name.clone(), trigger_words(listed)].iter().any(|text| text.eq_ignore_ascii_case(self.text.trim()))
        };
        self.row = self
            .found
            .iter()
            .position(|&id| !self.text.is_empty() && cx.character().moves.get(id).is_some_and(is_exact))
            .unwrap_or(0);
    }
}

impl Screen<Context> for Search {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Search moves", 300, cx.taller(340));
        let field = TextField::new("Find", &*self.text, Action::Type).placeholder("a name, or an input such as 236A");
        ui.add(
            room.cut_top(13),
            field.captioned(28).autofocus().help("Type part of a name or input. Up and Down pick; Enter goes."),
        );
        room.cut_top(3);
        let confirm = Button::new("Go", Action::Go(self.row)).enabled(!self.found.is_empty());
        confirm_row(ui, &mut room, confirm, Action::Cancel);
        let row = |row: usize| {
            cx.character()
                .moves
                .get(self.found[row])
                .map_or("".into(), |listed| move_row(listed).cell(trigger_words(listed)))
        };
        let list =
            List::new("Found", self.found.len(), row).columns([Column::right(90)]).placeholder("No move matches.");
        let list =
            list.selected(Some(self.row).filter(|_| !self.found.is_empty()), Action::Select).on_activate(Action::Go);
        ui.add(room, list.steered().help("Double-click a move to go to it. Red needs a picture; orange has flags."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Type(text) => {
                self.text = text;
                self.filter(cx);
            }
            Action::Select(row) => self.row = row,
            Action::Go(row) => {
                self.found.get(row).into_iter().for_each(|&id| cx.draft.go_to(id, 0));
                cx.close();
            }
            Action::Cancel => cx.close(),
        }
    }
}
