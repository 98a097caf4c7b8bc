//! Every flag of every move. A flag leads to its move.

use vscc_core::MoveId;
use vscc_widgets::{Colour, Host, Label, List, ListAction, Row, Screen, Ui, close_row};

use crate::context::Context;

pub fn open(cx: &mut Context) {
    let mut rows = Vec::new();
    for (id, found) in cx.character().moves.iter().filter(|(_, found)| !found.flags.is_empty()) {
        rows.push((id, None));
        rows.extend((0..found.flags.len()).map(|flag| (id, Some(flag))));
    }
    let row = rows.iter().position(|(id, _)| *id == cx.draft.spot().current_move).unwrap_or(0);
    cx.open(Flags { rows, row });
}

struct Flags {
    /// A move's name, and under it each of its flags.
    rows: Vec<(MoveId, Option<usize>)>,
    row: usize,
}

impl Flags {
    fn text<'a>(&self, row: usize, cx: &'a Context) -> Option<&'a str> {
        let (id, flag) = *self.rows.get(row)?;
        let flagged = cx.character().moves.get(id)?;
        flag.map_or(Some(&flagged.name), |flag| flagged.flags.get(flag)).map(String::as_str)
    }
}

impl Screen<Context> for Flags {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let mut room = ui.dialog("Flags", cx.wider(560), cx.taller(340));
        close_row(ui, &mut room, ListAction::Close);
        let whole = Label::new(self.text(self.row, cx).unwrap_or_default()).wrapped().named("Flag");
        ui.add(room.cut_bottom(cx.mode.pick(24, 34)).inset(2), whole);
        let row = move |row: usize| {
            let text = self.text(row, cx).unwrap_or_default();
            if self.rows[row].1.is_some() {
                Row::new(format!("   {text}"))
            } else {
                Row::new(text).colour(Colour::ORANGE)
            }
        };
        let list = List::new("Flagged", self.rows.len(), row).placeholder("No move has a flag.");
        let list = list
            .selected((self.row < self.rows.len()).then_some(self.row), ListAction::Select)
            .on_activate(ListAction::Activate);
        ui.add(room, list.autofocus().help("A click goes to the move. Enter also closes this."));
    }

    fn act(&mut self, action: ListAction, cx: &mut Context) {
        if let ListAction::Select(row) | ListAction::Activate(row) = action {
            self.row = row;
            self.rows.get(row).into_iter().for_each(|&(id, _)| cx.draft.go_to(id, 0));
        }
        if !matches!(action, ListAction::Select(_)) {
            cx.close();
        }
    }
}
