//! Another fighter, chosen in Import, offers its moves as they are.

use std::path::PathBuf;
use std::sync::Arc;

use vscc_core::{Character, Move, MoveId};
use vscc_project::directory::holds_character;
use vscc_project::disk::real_path;
use vscc_widgets::{Button, Colour, Column, Event, Host, List, Rect, Row, Screen, Selection, Ui, button_row};

use super::{bring_moves, clip};
use crate::context::Context;
use crate::finding::trigger_words;
use crate::move_preview::MovePreview;
use crate::progress::with_progress;

/// Imports a folder's pictures as it would any others.
type AsArt = fn(&mut Context, Vec<PathBuf>);

/// False if `paths` are not one other fighter's folder.
pub fn offer(cx: &mut Context, paths: &[PathBuf], as_art: AsArt) -> bool {
    let [path] = paths else { return false };
    if !holds_character(path) || real_path(path).ok().as_deref() == cx.files.folder() {
        return false;
    }
    let (path, read) = (path.clone(), path.clone());
    with_progress(
        cx,
        "Opening",
        move |_| vscc_project::load(&read),
        move |outcome, cx| match outcome {
            Ok(other) => {
                let mut moves: Vec<(MoveId, &Move)> = other.moves.iter().filter(|(_, it)| it.has_picture()).collect();
                moves.sort_by_key(|(_, found)| (found.is_follow_up(), found.role().is_some()));
                let moves: Vec<MoveId> = moves.into_iter().map(|(id, _)| id).collect();
                match moves.is_empty() {
                    true => as_art(cx, vec![path]),
                    false => cx.open(Offer {
                        other,
                        path,
                        as_art,
                        moves,
                        selection: Selection::one(0),
                        preview: MovePreview::default(),
                    }),
                }
            }
            Err(refusal) => cx.alert("Nothing was imported", format!("{refusal}.")),
        },
    );
    true
}

struct Offer {
    other: Character,
    path: PathBuf,
    as_art: AsArt,
    /// Those with an input first.
    moves: Vec<MoveId>,
    selection: Selection,
    preview: MovePreview,
}

#[derive(Clone)]
enum Action {
    Select(Selection),
    Add,
    AddAll,
    AsArt,
    Cancel,
}

impl Screen<Context> for Offer {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, _: &'a Context) {
        let height = (ui.screen().height * 3 / 4).max(360);
        let mut room = ui.dialog(format!("The moves of {}", self.other.name), height * 3 / 2, height);
        let add = Button::new("Add", Action::Add).default().enabled(!self.selection.is_empty());
        let buttons = [
            add.help("Add the selected moves, with their pictures, sounds and parts."),
            Button::new("Add all", Action::AddAll).help("Add every move, the system moves too."),
            Button::new("As art", Action::AsArt).help("Take only its pictures, and make new moves of them."),
            Button::new("Cancel", Action::Cancel).cancel(),
        ];
        button_row(ui, &mut room, buttons);
        let listed = |row: usize| self.other.moves.get(*self.moves.get(row)?);
        ui.paint(room.cut_spaced(Rect::cut_right, room.width * 2 / 5), move |canvas, well| {
            self.preview.paint(canvas, well, &self.other);
        });
        let row = move |row: usize| match listed(row) {
            Some(found) if found.is_follow_up() => Row::new(&*found.name).colour(Colour::MIST),
            Some(found) => Row::new(&*found.name).cell(trigger_words(found)),
            None => Row::default(),
        };
        let list = List::new("Offered", self.moves.len(), row).columns([Column::right(room.width / 3)]);
        let list = list.multiple(&self.selection, Action::Select).on_activate(|_| Action::Add).autofocus();
        ui.add(room, list.help("Ctrl-click or Shift-click for several. Type a name to go to it."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        let chosen = match action {
            Action::Select(selection) => return self.selection = selection,
            Action::Add => self.selection.iter().filter_map(|row| self.moves.get(row).copied()).collect(),
            Action::AddAll => self.other.moves.iter().map(|(id, _)| id).filter(|id| self.moves.contains(id)).collect(),
            Action::AsArt | Action::Cancel => Vec::new(),
        };
        cx.close();
        if matches!(action, Action::AsArt) {
            (self.as_art)(cx, vec![self.path.clone()]);
        } else if !chosen.is_empty() {
            bring_moves(Arc::new(clip::of_moves(&self.other, &chosen)), false, cx);
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        if matches!(event, Event::Time(millis) if self.preview.pass_time(millis, &self.other)) {
            cx.repaint();
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        self.preview.wake_in()
    }

    fn catch_up(&mut self, _: &Context) {
        self.preview.show(self.selection.cursor().and_then(|row| self.moves.get(row).copied()));
    }
}
