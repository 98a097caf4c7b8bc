//! The fighter's counters. Each change is an edit at once.

use vscc_core::limits::{LimitReached, MAX_COUNTERS};
use vscc_core::wording::counted;
use vscc_core::{Character, Condition, Counter, Measure, Move, Point};
use vscc_widgets::{Button, Colour, Event, Host, List, Rect, Row, Screen, Ui, button_row};

use super::edits::{Edit, Owner};
use super::form::{Form, SlotLists};
use super::notes;
use crate::context::{Command, Context, Prompt, undo_keys};

pub const COMMAND: Command = Command {
    caption: "Counters",
    keys: &[],
    help: "Named numbers that frames change and conditions ask about: stances, power-ups, ammunition.",
    run: |cx| cx.open(Counters::default()),
};

const TAKEN: &str = "Another counter has that name.";

/// The last row of a list of counters.
pub fn new_row<'a>() -> Row<'a> {
    Row::new("New counter...").colour(Colour::LIGHT_CYAN).help("Give the fighter another counter.")
}

/// Asks for a name. Adding the counter and `then` are one edit.
pub fn ask_for_new(cx: &mut Context, then: impl FnOnce(&mut Character, String) + 'static) {
    if cx.character().counters.len() >= MAX_COUNTERS {
        return cx.alert("New counter", LimitReached { what: "counters", limit: MAX_COUNTERS });
    }
    let add = move |name: String, cx: &mut Context| {
        cx.edit("New counter", |character| {
            character.counters.push(Counter { name: name.clone(), ..Counter::default() });
            then(character, name);
        });
    };
    let prompt = Prompt::new("New counter", "Name", "", add);
    cx.open(prompt.unless(|name, cx| cx.character().counter(name).map(|_| TAKEN.into())));
}

pub fn is_asked_about(by: &Move, name: &str) -> bool {
    let mut all = by.conditions.iter().chain(by.branches.iter().flat_map(|branch| &branch.conditions));
    all.any(|condition| matches!(&condition.of, Measure::Counter(asked) if asked.eq_ignore_ascii_case(name)))
}

fn is_used(by: &Move, name: &str) -> bool {
    let mut changes = by.frames.iter().flat_map(|frame| &frame.counters);
    is_asked_about(by, name) || changes.any(|change| change.counter.eq_ignore_ascii_case(name))
}

/// Frames and conditions follow it to its new name.
pub fn rename(place: usize, new: &str, cx: &mut Context) {
    let Some(old) = cx.character().counters.get(place).map(|counter| counter.name.clone()) else { return };
    if new.is_empty() {
        return cx.say("A counter needs a name.");
    }
    if cx.character().counter(new).is_some_and(|other| other != place) {
        return cx.say(TAKEN);
    }
    let users = cx.character().moves.iter().filter(|(_, found)| is_used(found, &old));
    let users: Vec<_> = users.map(|(id, _)| id).collect();
    let follow = |user: &mut Move| {
        let conditions = user.conditions.iter_mut().chain(user.branches.iter_mut().flat_map(|it| &mut it.conditions));
        let asked = conditions
            .filter_map(|Condition { of, .. }| if let Measure::Counter(name) = of { Some(name) } else { None });
        let changed = user.frames.iter_mut().flat_map(|frame| &mut frame.counters).map(|change| &mut change.counter);
        asked.chain(changed).filter(|name| name.eq_ignore_ascii_case(&old)).for_each(|name| *name = new.to_owned());
    };
    cx.edit("Rename counter", |character| {
        character.counters[place].name = new.to_owned();
        users.into_iter().for_each(|id| character.amend(id, follow));
    });
}

#[derive(Default)]
struct Counters {
    picked: usize,
    /// Empty, as a counter has no picture or sound.
    slots: SlotLists,
}

#[derive(Clone)]
enum Action {
    Pick(usize),
    Edit(Edit),
    New,
    Remove(usize),
    Close,
}

impl Screen<Context> for Counters {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let (character, all) = (cx.character(), &cx.character().counters);
        let picked = all.len().checked_sub(1).map(|last| self.picked.min(last));
        let mut room = ui.dialog("Counters", 300, 156);
        let buttons = [
            Button::new("New", Action::New).help("Give the fighter another counter."),
            Button::new("Remove", Action::Remove(picked.unwrap_or(0)))
                .enabled(picked.is_some())
                .help("Remove this counter."),
            Button::new("Close", Action::Close).cancel(),
        ];
        button_row(ui, &mut room, buttons);
        let note_place = room.cut_bottom(22).cut_bottom(20);
        let list =
            List::new("Counter list", all.len(), |place: usize| &*all[place].name).selected(picked, Action::Pick);
        ui.add(room.cut_spaced(Rect::cut_left, 110), list.placeholder("None yet.").help(COMMAND.help));
        let Some(picked) = picked else { return };
        let form = Form::new(Owner::Counter(picked), &all[picked], character, &self.slots, Action::Edit);
        for attribute in form.owner.attributes() {
            form.row(ui, Rect { height: 13, ..room.cut_top(15) }, attribute, Point::default());
        }
        if let Some(note) = notes::of_counter(character, picked) {
            ui.add(note_place, notes::label(&note));
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Pick(place) => self.picked = place,
            Action::Edit(edit) => edit.apply(&[], cx),
            Action::New => {
                self.picked = cx.character().counters.len();
                ask_for_new(cx, |_, _| {});
            }
            Action::Remove(place) => {
                let Some(Counter { name, .. }) = cx.character().counters.get(place).cloned() else { return };
                cx.edit("Remove counter", |character| drop(character.counters.remove(place)));
                let users = cx.character().moves.iter().filter(|(_, found)| is_used(found, &name)).count();
                if users > 0 {
                    cx.say(format!("{name} is still named in {}. Ctrl+Z brings it back.", counted(users, "move")));
                }
            }
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}
