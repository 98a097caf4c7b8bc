//! The dialog for one branch, or for one of the short forms. Each change is an edit at once.

use vscc_core::{Branch, Character, Destination, MoveId, When};
use vscc_widgets::{
    Button, Checkbox, Colour, ComboBox, Event, Host, NumberField, Rect, Row, Screen, Ui, button_row, close_row,
};

use super::conditions::{self, Change, Conditions, ROW};
use super::edits::Owner;
use super::form::move_list;
use super::links::{self, Link};
use super::notes;
use super::sentences::{self, WHENS};
use crate::context::{Context, undo_keys};

const CAPTION: i32 = 34;
const TICKS: i32 = 100;

pub fn open(from: MoveId, link: Link, cx: &mut Context) {
    let index = if let Link::Branch(index) = link { Some(index) } else { None };
    let destinations = links::destinations(cx.character());
    cx.open(Dialog { from, link, destinations, conditions: Conditions::new(from, index) });
}

/// Adds the usual branch, and opens it.
pub fn open_new(from: MoveId, to: Destination, cx: &mut Context) {
    if let Some(link) = links::add(from, to, cx) {
        open(from, link, cx);
    }
}

pub fn destination_list<'a, A: Clone + 'a>(
    name: &'a str,
    all: &'a [Destination],
    current: Option<&Destination>,
    character: &'a Character,
    choose: impl Fn(Destination) -> A + 'a,
) -> ComboBox<'a, A> {
    let row = move |index: usize| {
        let row = Row::new(sentences::destination(&all[index], character));
        match all[index] {
            Destination::Move(id) => row.cell(character.moves.get(id).map(sentences::inputs).unwrap_or_default()),
            _ => row.colour(Colour::LIGHT_CYAN),
        }
    };
    let shown = all.iter().position(|to| Some(to) == current);
    let list = ComboBox::new(name, all.len(), shown, row, move |index| choose(all[index].clone()));
    list.placeholder(current.map_or(name.to_owned(), |to| sentences::destination(to, character)))
}

struct Dialog {
    from: MoveId,
    link: Link,
    destinations: Vec<Destination>,
    conditions: Conditions,
}

#[derive(Clone)]
enum Action {
    To(Destination),
    When(When),
    Automatic(bool),
    Frames(u32, Option<u32>),
    /// Of the move that it leads to.
    BranchOnly(MoveId, bool),
    Conditions(Change),
    Delete,
    Close,
}

impl Dialog {
    fn fields<'a>(&'a self, ui: &mut Ui<'a, Action>, room: &mut Rect, branch: &Branch, character: &'a Character) {
        let mut row = next_row(room);
        let into = branch.one_move().and_then(|id| Some((id, character.moves.get(id)?)));
        let automatic = Checkbox::new("At once", branch.is_automatic(), Action::Automatic).enabled(into.is_some());
        ui.add(row.cut_spaced(Rect::cut_right, TICKS), automatic.help("Go to the move without waiting for its input."));
        let list = destination_list("Go to", &self.destinations, Some(&branch.to), character, Action::To);
        ui.add(row, list.captioned(CAPTION).autofocus().help("A move, any move of a group, a jump, or free control."));

        let (mut row, attribute) = (next_row(room), Owner::Move.attribute("branch_only"));
        let (id, is_on) = into.map_or((self.from, false), |(id, into)| (id, into.branch_only));
        let only = Checkbox::new(&attribute.label, is_on, move |on| Action::BranchOnly(id, on));
        let help = "The move that it leads to cannot start from rest, so it may share another's input.";
        let has_input = into.is_some_and(|(_, into)| !into.inputs().is_empty());
        ui.add(row.cut_spaced(Rect::cut_right, TICKS), only.enabled(has_input).help(help));
        let (words, choose) = (|row: usize| WHENS[row].1, |row: usize| Action::When(WHENS[row].0));
        let list = ComboBox::new("When", WHENS.len(), branch.when as usize, words, choose);
        ui.add(row, list.captioned(CAPTION).help("What must have happened to this move."));
    }

    fn frames<'a>(&self, ui: &mut Ui<'a, Action>, mut row: Rect, &Branch { first, last, .. }: &Branch, count: u32) {
        let all = 1..=count.max(1);
        let from = NumberField::new("From", first.saturating_add(1), all.clone(), move |number| {
            Action::Frames(number - 1, last.map(|last| last.max(number - 1)))
        });
        ui.add(row.cut_left(CAPTION + 56), from.captioned(CAPTION).help("The first frame in which it can be taken."));
        row.cut_left(4);
        let to = NumberField::new("to", last.map_or(count, |last| last.saturating_add(1)), all, move |number| {
            Action::Frames(first.min(number - 1), Some(number - 1))
        });
        ui.add(row.cut_left(16 + 56), to.captioned(16).help("The last frame in which it can be taken."));
        if self.link != Link::Cancel {
            let end = count.saturating_sub(1).max(first);
            let open =
                Checkbox::new("To the end", last.is_none(), move |on| Action::Frames(first, (!on).then_some(end)));
            ui.add(row.cut_right(TICKS), open.help("It stays open until the move ends, even if you add frames."));
        }
    }

    fn edit(&self, action: Action, cx: &mut Context) {
        let (link, character) = (self.link, cx.character().clone());
        links::amend(self.from, link.title(), cx, |from| match (link, action) {
            (Link::Next, Action::To(Destination::Move(to))) => from.next = Some(to),
            (Link::OnHit, Action::To(Destination::Move(to))) => from.on_hit = Some(to),
            (Link::Cancel, Action::Frames(first, Some(last))) => {
                (0..).zip(&mut from.frames).for_each(|(index, frame)| frame.cancel = (first..=last).contains(&index));
            }
            (Link::Branch(index), action) => {
                let Some(branch) = from.branches.get_mut(index) else { return };
                match action {
                    Action::To(to) => {
                        branch.to = to;
                        let into = branch.one_move().and_then(|id| character.moves.get(id));
                        branch.automatic = into.is_some_and(|into| branch.automatic || into.inputs().is_empty());
                    }
                    Action::When(when) => branch.when = when,
                    Action::Automatic(on) => branch.automatic = on,
                    Action::Frames(first, last) => (branch.first, branch.last) = (first, last),
                    _ => {}
                }
            }
            _ => {}
        });
    }
}

fn next_row(room: &mut Rect) -> Rect {
    Rect { height: ROW - 2, ..room.cut_top(ROW) }
}

impl Screen<Context> for Dialog {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let (character, from) = (cx.character(), cx.character().moves.get(self.from));
        let height = if matches!(self.link, Link::Branch(_)) { 216 } else { 104 };
        let name = cx.font.shortened(from.map_or("", |from| &from.name), Default::default(), 100);
        let mut room = ui.dialog(format!("{name}: {}", self.link.title()), cx.mode.pick(380, 320), height);
        let found = from.and_then(|from| Some((from, self.link.as_branch(from)?, self.link.words(from, character)?)));
        let Some((from, branch, words)) = found else {
            ui.label(next_row(&mut room), "It is gone. Ctrl+Y brings it back.");
            return close_row(ui, &mut room, Action::Close);
        };
        let delete = Button::new("Delete", Action::Delete).help("Take this link away. Ctrl+Z brings it back.");
        button_row(ui, &mut room, [delete, Button::new("Close", Action::Close).default().cancel()]);
        conditions::explain(ui, &mut room, words.sentence, notes::of_link(character, self.from, self.link));
        match self.link {
            Link::Next | Link::OnHit => {
                let choose = |to: Option<MoveId>| to.map_or(Action::Delete, |to| Action::To(Destination::Move(to)));
                let list = move_list("Go to", character, branch.one_move(), choose);
                ui.add(next_row(&mut room), list.captioned(CAPTION).autofocus().help("The move that follows."));
            }
            Link::Cancel => self.frames(ui, next_row(&mut room), &branch, from.frames.len() as u32),
            Link::Branch(_) => {
                self.fields(ui, &mut room, &branch, character);
                self.frames(ui, next_row(&mut room), &branch, from.frames.len() as u32);
                room.cut_top(2);
                ui.map(Action::Conditions, |ui| self.conditions.rows(ui, room, character));
            }
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Close => cx.close(),
            Action::Delete => {
                self.link.remove(self.from, cx);
                cx.close();
            }
            Action::Conditions(change) => self.conditions.change(change, cx),
            Action::BranchOnly(id, on) => links::amend(id, "Only by a branch", cx, |into| into.branch_only = on),
            edit => self.edit(edit, cx),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}
