//! Conditions, picked from menus: the rows that a branch and a move share, and the dialog for a move's.

use vscc_core::{Character, Comparison, Condition, Measure, MoveId, rules};
use vscc_widgets::{
    Button, Colour, ComboBox, Event, Host, Label, NumberField, Rect, Row, Screen, Tabs, Ui, close_row, icons,
};

use super::counters;
use super::notes;
use super::sentences::{self, COMPARISONS};
use crate::context::{Context, undo_keys};

pub const ROW: i32 = 14;
const LARGEST: i32 = 9999;

const MEASURES: [(Measure, &str); 10] = [
    (Measure::Distance, "Pixels across, from the fighter to the nearest opponent."),
    (Measure::Height, "Pixels from the ground up to the fighter."),
    (Measure::OpponentInAir, "Whether the nearest opponent is off the ground."),
    (Measure::OpponentCrouching, "Whether the nearest opponent is crouching."),
    (Measure::OpponentDown, "Whether the nearest opponent is lying on the ground."),
    (Measure::Meter, "The fighter's meter. A bar is 1000."),
    (Measure::Life, "How much of its life the fighter has left."),
    (Measure::UsesInJump, "How often the move has started since the fighter left the ground."),
    (Measure::Projectiles, "How many of the fighter's own projectiles are in flight."),
    (Measure::Chance, "A throw of the dice."),
];

/// The conditions of a move, or of one of its branches.
pub struct Conditions {
    of_move: MoveId,
    branch: Option<usize>,
    /// The first in view, when they do not all fit.
    first: usize,
}

#[derive(Clone)]
pub enum Change {
    /// Past the last, it adds one.
    Set(usize, Condition),
    SetToNewCounter(usize),
    Remove(usize),
    Scroll(usize),
}

/// The condition that is most often wanted on a measure.
fn usual(of: Measure, character: &Character) -> Condition {
    let (is, value) = match of {
        Measure::Distance => (Comparison::Below, rules::build(character).width * 2),
        Measure::Height => (Comparison::AtLeast, rules::build(character).height / 2),
        Measure::Meter => (Comparison::AtLeast, 1000),
        Measure::Life => (Comparison::Below, 25),
        Measure::UsesInJump | Measure::Projectiles => (Comparison::Below, 1),
        Measure::Chance => (Comparison::Below, 50),
        _ => (Comparison::AtLeast, 1),
    };
    Condition::new(of, is, value)
}

fn edit(character: &mut Character, id: MoveId, branch: Option<usize>, change: impl FnOnce(&mut Vec<Condition>)) {
    character.amend(id, |edited| match branch {
        Some(index) => _ = edited.branches.get_mut(index).map(|branch| change(&mut branch.conditions)),
        None => change(&mut edited.conditions),
    });
}

fn set(all: &mut Vec<Condition>, place: usize, new: Condition) {
    match all.get_mut(place) {
        Some(old) => *old = new,
        None => all.push(new),
    }
}

impl Conditions {
    pub fn new(of_move: MoveId, branch: Option<usize>) -> Self {
        Self { of_move, branch, first: 0 }
    }

    fn all<'a>(&self, character: &'a Character) -> &'a [Condition] {
        let Some(found) = character.moves.get(self.of_move) else { return &[] };
        self.branch.map_or(&found.conditions, |index| found.branches.get(index).map_or(&[], |it| &it.conditions))
    }

    /// A row for each, and one that adds another.
    pub fn rows<'a>(&self, ui: &mut Ui<'a, Change>, mut room: Rect, character: &'a Character) {
        let all = self.all(character);
        let fitting = (room.height / ROW - 1).max(1) as usize;
        let first = self.first.min(all.len().saturating_sub(fitting));
        let mut next_row = || Rect { height: ROW - 2, ..room.cut_top(ROW) };
        for (place, condition) in all.iter().enumerate().skip(first).take(fitting) {
            let (mut row, name) = (next_row(), format!("Condition {}", place + 1));
            ui.label(row.cut_left(20), if place == 0 { "If" } else { "and" });
            let remove = Button::icon(format!("Remove condition {}", place + 1), icons::MINUS, Change::Remove(place));
            ui.add(row.cut_right(14), remove.help("Remove this condition."));
            row.cut_right(2);
            let row = notes::sign(ui, row, &name, notes::of_condition(character, all, condition).as_deref());
            fields(ui, row, name, place, condition, character);
        }
        let mut row = next_row();
        row.cut_left(20);
        let add = measures("Add a condition".into(), all.len(), None, character).placeholder("Add a condition");
        ui.add(row.cut_left(120), add.help("Pick what else must be so."));
        if all.len() > fitting {
            let scrolls = [
                ("Later conditions", icons::DOWN, first + 1, first + fitting < all.len()),
                ("Earlier conditions", icons::UP, first.saturating_sub(1), first > 0),
            ];
            for (name, icon, to, enabled) in scrolls {
                ui.add(row.cut_right(14), Button::icon(name, icon, Change::Scroll(to)).enabled(enabled).help(name));
            }
        }
    }

    pub fn change(&mut self, change: Change, cx: &mut Context) {
        let (id, branch) = (self.of_move, self.branch);
        if matches!(change, Change::Set(place, _) | Change::SetToNewCounter(place) if place == self.all(cx.character()).len())
        {
            self.first = usize::MAX;
        }
        match change {
            Change::Set(place, new) => cx.edit("Condition", |to| edit(to, id, branch, |all| set(all, place, new))),
            Change::SetToNewCounter(place) => counters::ask_for_new(cx, move |character, name| {
                let new = usual(Measure::Counter(name), character);
                edit(character, id, branch, |all| set(all, place, new));
            }),
            Change::Remove(place) => cx.edit("Remove condition", |to| {
                edit(to, id, branch, |all| drop((place < all.len()).then(|| all.remove(place))));
            }),
            Change::Scroll(first) => self.first = first,
        }
    }
}

/// The fixed measures, the fighter's counters, and a new counter.
fn measures<'a>(
    name: String,
    place: usize,
    current: Option<&Measure>,
    character: &'a Character,
) -> ComboBox<'a, Change> {
    let at = move |row: usize| match row.checked_sub(MEASURES.len()) {
        None => Some(MEASURES[row].clone()),
        Some(counter) => {
            Some((Measure::Counter(character.counters.get(counter)?.name.clone()), "One of the fighter's counters."))
        }
    };
    let shown = match current {
        Some(Measure::Counter(name)) => character.counter(name).map(|counter| MEASURES.len() + counter),
        _ => MEASURES.iter().position(|(of, _)| Some(of) == current),
    };
    let row = move |row| match at(row) {
        Some((of, help)) => Row::new(sentences::measure(&of).0.to_owned()).help(help),
        None => counters::new_row(),
    };
    let choose =
        move |row| at(row).map_or(Change::SetToNewCounter(place), |(of, _)| Change::Set(place, usual(of, character)));
    ComboBox::new(name, MEASURES.len() + character.counters.len() + 1, shown, row, choose)
}

fn fields<'a>(
    ui: &mut Ui<'a, Change>,
    mut row: Rect,
    name: String,
    place: usize,
    condition: &'a Condition,
    character: &'a Character,
) {
    let Condition { of, is, value } = condition;
    let (subject, unit) = sentences::measure(of);
    let with = move |is, value| Change::Set(place, Condition::new(of.clone(), is, value));
    let last = row.cut_right(if sentences::is_yes_or_no(of) { 64 } else { 62 });
    row.cut_right(2);
    if sentences::is_yes_or_no(of) {
        let answer = move |tab| with([Comparison::AtLeast, Comparison::Below][tab], 1);
        let tabs = Tabs::new(format!("{name} is"), ["Yes", "No"], usize::from(!condition.holds_for(1)), answer);
        ui.add(last, tabs.help("Whether that must be so, or must not."));
    } else {
        let middle = row.cut_right(76);
        row.cut_right(2);
        if (of, is) == (&Measure::Chance, &Comparison::Below) {
            ui.add(middle, Label::new("comes up at").centred());
        } else {
            let (words, choose) = (|row: usize| COMPARISONS[row].1, move |row: usize| with(COMPARISONS[row].0, *value));
            let list = ComboBox::new(format!("{name} is"), COMPARISONS.len(), *is as usize, words, choose);
            ui.add(middle, list.help("How it must compare with the number."));
        }
        let most = notes::most_of(of, character).saturating_add(1).min(LARGEST).max(*value);
        let number =
            NumberField::new(format!("{name} value"), *value, 0.min(*value)..=most, move |value| with(*is, value));
        let number = number.step(if *of == Measure::Meter { 100 } else { 1 });
        ui.add(last, number.suffix(if unit.len() > 3 { "" } else { unit }).help("The number to compare it with."));
    }
    ui.add(row, measures(name, place, Some(of), character).placeholder(subject).help("What the condition asks about."));
}

/// For the current move.
pub fn open(cx: &mut Context) {
    cx.open(Conditions::new(cx.draft.spot().current_move, None));
}

impl Screen<Context> for Conditions {
    /// `None` closes.
    type Action = Option<Change>;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Self::Action>, cx: &'a Context) {
        let (character, mut room) = (cx.character(), ui.dialog("Conditions", cx.mode.pick(380, 320), 188));
        close_row(ui, &mut room, None);
        let Some(shown) = character.moves.get(self.of_move) else { return };
        let verb = if shown.role().is_some() { "plays" } else { "starts" };
        let sentence = match sentences::conditions(&shown.conditions) {
            none if none.is_empty() => format!("{} has no conditions.", shown.name),
            clauses => format!("{} {verb} only {clauses}.", shown.name),
        };
        explain(ui, &mut room, sentence, notes::of_move_conditions(character, self.of_move));
        ui.map(Some, |ui| self.rows(ui, room, character));
    }

    fn act(&mut self, action: Self::Action, cx: &mut Context) {
        match action {
            Some(change) => self.change(change, cx),
            None => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}

/// At the bottom of a dialog: what it amounts to, and why that has no effect.
pub fn explain<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: &mut Rect, sentence: String, note: Option<String>) {
    let mut place = room.cut_bottom(41);
    if let Some(note) = note {
        ui.add(place.cut_bottom(20), notes::label(&note));
    }
    ui.add(
        place,
        Label::new(sentence.clone()).colour(Colour::BLUE).wrapped().elided().named("Sentence").help(sentence),
    );
}
