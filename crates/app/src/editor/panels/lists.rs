//! The lists behind "more": a move's branches, tags and conditions, and a frame's effects, counter changes and sounds.

use vscc_core::CounterChange;
use vscc_widgets::{Button, Colour, ComboBox, LINE_HEIGHT, List, Row, TextField, Ui, icons};

use super::{Rows, Subject, more};
use crate::editor::edits::{Edit, Owner};
use crate::editor::items::ItemCommand;
use crate::editor::links::Link;
use crate::editor::{Step, branch, counters, effects, notes, routes, sentences, taskbar};

const fn list_height(rows: i32) -> i32 {
    rows * LINE_HEIGHT + 2
}

/// Red, and with the reason as its help, if it has no effect.
fn noted<'a>(row: Row<'a>, note: Option<String>) -> Row<'a> {
    match note {
        Some(note) => row.icon(icons::WARNING, Colour::LIGHT_RED).colour(Colour::LIGHT_RED).help(note),
        None => row,
    }
}

pub fn branches<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let Subject { editor, cx, shown, .. } = *subject;
    let (character, id) = (cx.character(), cx.draft.spot().current_move);
    let row = move |index| {
        let Some(words) = Link::Branch(index).words(shown, character) else { return Row::new("") };
        let row = Row::new(words.to).cell(words.label).help(words.sentence);
        noted(row, notes::of_link(character, id, Link::Branch(index)))
    };
    let open = |index| Step::Items(ItemCommand::OpenBranch(index));
    let list =
        List::new("Branch list", shown.branches.len(), row).on_click(open).on_activate(open).focused_only_by_tab();
    ui.add(
        rows.tall(list_height(6)),
        list.placeholder("No branches.").help("Where this move can lead. Click one to edit it."),
    );
    let mut row = rows.next();
    ui.add(row.cut_right(46), taskbar::button(&routes::COMMAND));
    row.cut_right(2);
    let choose = |to| Step::Items(ItemCommand::AddBranch(to));
    let add = branch::destination_list("Add a branch", &editor.facts.destinations, None, character, choose);
    ui.add(row, add.help("Pick where the move should be able to lead."));
}

pub fn tags_and_conditions<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let set = |text: String| {
        let tags: Vec<_> = text.split(',').map(str::trim).filter(|tag| !tag.is_empty()).collect();
        Step::Edit(Edit::new(Owner::Move, "tags", tags))
    };
    let tags = TextField::new("Tags", subject.shown.tags.join(", "), set).when_done().longest(200).placeholder("none");
    let help = "Names of groups that this move is in, with commas between. A branch can lead to a whole group.";
    let row = subject.signed(ui, rows.next(), Owner::Move, "tags");
    ui.add(row, tags.captioned(30).help(help));

    let (all, open) = (&subject.shown.conditions, Step::Items(ItemCommand::OpenConditions));
    let help = match all.is_empty() {
        true => "What must be so for this move to start: distance, meter, a counter, chance.".to_owned(),
        false => format!("Only {}.", sentences::conditions(all)),
    };
    let row = subject.signed(ui, rows.tall(13), Owner::Move, "conditions");
    ui.add(row, Button::new(format!("Conditions: {}", all.len()), open).named("Conditions").help(help));
}

pub fn other_sounds<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let (ids, chosen, attribute) =
        (&subject.editor.facts.slots.sounds, &subject.frame.other_sounds, Owner::Frame.attribute("other_sounds"));
    let sounds = &subject.cx.character().sounds;
    // A sound that was deleted comes last, so that it can be taken off.
    let deleted = move || chosen.iter().filter(move |id| sounds.get(**id).is_none());
    let at = move |index: usize| *ids.get(index).or_else(|| deleted().nth(index - ids.len())).expect("one of the rows");
    let name = move |id| sounds.get(id).map_or("(deleted)", |sound| &*sound.file);
    let row = move |index| match Row::new(name(at(index))) {
        row if chosen.contains(&at(index)) => row.icon(icons::TICK, Colour::LIGHT_GREEN),
        row => row,
    };
    let toggle = move |index| Step::Items(ItemCommand::ToggleSound(at(index)));
    let names = if chosen.is_empty() {
        "(none)".into()
    } else {
        chosen.iter().map(|id| name(*id)).collect::<Vec<_>>().join(", ")
    };
    let list = ComboBox::new(&attribute.label, ids.len() + deleted().count(), None, row, toggle).placeholder(names);
    ui.add(rows.next(), list.captioned(70).help(format!("{} Pick one again to take it off.", attribute.help)));
}

pub fn effects<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let (Subject { editor, cx, frame, .. }, picked) = (*subject, subject.editor.items.effect);
    let row = move |place: usize| {
        let name = cx.character().moves.get(frame.effects[place].shows).map_or("(deleted)", |shown| &shown.name);
        noted(Row::new(name), editor.facts.notes.about(Owner::Effect(place), "move").map(str::to_owned))
    };
    let (is_any, pick) = (picked < frame.effects.len(), |place| Step::Items(ItemCommand::PickEffect(place)));
    let list = List::new("Effect list", frame.effects.len(), row).selected(is_any.then_some(picked), pick);
    let list = list.focused_only_by_tab().placeholder("None on this frame.");
    ui.add(rows.tall(list_height(4)), list.help("The effects that begin on this frame."));
    let mut row = rows.next();
    let remove = Button::icon("Remove effect", icons::MINUS, Step::Items(ItemCommand::RemoveEffect)).enabled(is_any);
    ui.add(row.cut_right(14), remove.help("Take the lit effect off this frame."));
    let add = |shows: Option<_>| Step::Items(shows.map_or(ItemCommand::PickEffect(0), ItemCommand::AddEffect));
    let list = effects::list("Add an effect", cx.character(), None, None, add).placeholder("Add an effect");
    ui.add(row, list.help("A built-in spark, dust or flash, or any move of the fighter's own."));
    if is_any {
        let owner = Owner::Effect(picked);
        owner.attributes().iter().for_each(|attribute| more::row(ui, rows, subject, owner, attribute));
    }
}

fn change_in_words(CounterChange { counter, set, add }: &CounterChange) -> String {
    match (set, add) {
        (Some(set), 0) => format!("Set {counter} to {set}"),
        (Some(set), _) => format!("Set {counter} to {set} {add:+}"),
        (None, ..0) => format!("Take {} from {counter}", add.unsigned_abs()),
        (None, _) => format!("Add {add} to {counter}"),
    }
}

pub fn counter_changes<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let (Subject { editor, cx, frame, .. }, picked) = (*subject, subject.editor.items.change);
    let row = move |place: usize| {
        let note = editor.facts.notes.about(Owner::Change(place), "counter").map(str::to_owned);
        noted(Row::new(change_in_words(&frame.counters[place])), note)
    };
    let (is_any, pick) = (picked < frame.counters.len(), |place| Step::Items(ItemCommand::PickChange(place)));
    let list = List::new("Change list", frame.counters.len(), row).selected(is_any.then_some(picked), pick);
    let list = list.focused_only_by_tab().placeholder("None on this frame.");
    ui.add(rows.tall(list_height(4)), list.help("What happens to counters as this frame begins."));
    let (mut row, all) = (rows.next(), &cx.character().counters);
    let remove = Button::icon("Remove change", icons::MINUS, Step::Items(ItemCommand::RemoveChange)).enabled(is_any);
    ui.add(row.cut_right(14), remove.help("Take the lit change off this frame."));
    let name = move |place: usize| all.get(place).map_or_else(counters::new_row, |counter| Row::new(&*counter.name));
    let add = ComboBox::new("Change a counter", all.len() + 1, None, name, |place| {
        Step::Items(ItemCommand::AddChange(place))
    });
    ui.add(row, add.placeholder("Change a counter").help("Pick the counter that this frame sets or adds to."));
    for key in ["set", "add"].into_iter().filter(|_| is_any) {
        more::row(ui, rows, subject, Owner::Change(picked), Owner::Change(picked).attribute(key));
    }
    ui.add(rows.tall(13), taskbar::button(&counters::COMMAND));
}
