//! Every move, beside the strip, on a screen that has the room.

use vscc_widgets::{Button, Chord, Colour, Icon, Key, List, Panel, Rect, Row, Ui};

use super::Step;
use super::moves::MoveCommand;
use super::panels::move_row;
use super::search::trigger_words;
use crate::context::Context;

/// Sets a follow-up, a projectile or an effect in from the moves that start by themselves.
const PART: Icon = Icon(&["#....", "#....", "#....", "#####"]);

pub fn describe<'a>(ui: &mut Ui<'a, Step>, cx: &'a Context, place: Rect) {
    let moves = &cx.character().moves;
    ui.add(place, Panel::new(format!("MOVES: {}", moves.len())));
    if let Some(table) = cx.commands.for_key(Chord::plain(Key::F(7))) {
        let link = Button::new("F7 table", Step::Run(table)).flat(Colour::LIGHT_CYAN);
        ui.add(place.inset(1).cut_top(11).cut_right(48), link.help(table.help));
    }
    let row = |position| match moves.nth(position) {
        Some((_, listed)) if listed.is_follow_up() => move_row(listed).icon(PART, Colour::STEEL),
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
