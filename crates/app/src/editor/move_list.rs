//! Every move, beside the strip, on a screen that has the room.

use vscc_widgets::{List, Panel, Rect, Row, Ui};

use super::Step;
use super::moves::MoveCommand;
use super::panels::move_row;
use super::search::trigger_words;
use crate::context::Context;

pub fn describe<'a>(ui: &mut Ui<'a, Step>, cx: &'a Context, place: Rect) {
    let moves = &cx.character().moves;
    ui.add(place, Panel::new(format!("MOVES: {}", moves.len())));
    let row = |position| match moves.nth(position) {
        Some((_, listed)) if !listed.inputs().is_empty() => move_row(listed).cell(trigger_words(listed)),
        found => found.map_or_else(Row::default, |(_, listed)| move_row(listed)),
    };
    let show = |position| Step::Moves(MoveCommand::Show(position));
    let list = List::new("Move list", moves.len(), row).selected(moves.position(cx.draft.spot().current_move), show);
    let list = list.focused_only_by_tab().placeholder("There is no move yet.");
    ui.add(
        Panel::inside(place).inset(2),
        list.help("Click a move to edit it. PgUp and PgDn step, and Ctrl+F searches."),
    );
}
