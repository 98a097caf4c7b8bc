//! Routes: which move leads to which. Each move has a row for each of its arrows, so no two arrows ever cross.

mod chart;

use vscc_core::{Branch, Character, Destination, Move, MoveId};
use vscc_import::recipes::System;
use vscc_widgets::{
    Button, Checkbox, Chord, Colour, Event, Face, Host, Key, Label, Menu, Mode, MouseButton, Point, Pointer,
    PointerKind, Screen, Size, TextField, Ui,
};

use self::chart::{Column, Layout, Place};
use super::links::{self, Link};
use super::pane::DRAG_THRESHOLD;
use super::{branch, notes, search, sentences};
use crate::context::{Command, Context, REDO, UNDO};

pub const COMMAND: Command = Command {
    caption: "Routes",
    keys: &[Chord::plain(Key::F(6))],
    help: "Which move leads to which: chains, cancels and follow-ups.",
    run: |cx| cx.open(Routes::default()),
};

const WHEEL_ROWS: i32 = 3;

#[derive(Default)]
struct Routes {
    /// The revision and the current move that the rest was worked out for.
    as_of: Option<(u64, MoveId)>,
    room: Size,
    find: String,
    linked_only: bool,
    lines: Vec<Line>,
    destinations: Vec<Destination>,
    /// The first row in view of each `Column`.
    scroll: [usize; 2],
    cursor: usize,
    drag: Option<Drag>,
}

/// A row of the chart.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    from: MoveId,
    /// None for a move that leads nowhere.
    link: Option<Link>,
    /// The second row of an arrow, which has its conditions.
    is_conditions: bool,
}

#[derive(Clone, Copy)]
struct Drag {
    began: Place,
    start: Point,
    /// Where the mouse is, once it has moved enough.
    at: Option<Point>,
}

#[derive(Clone)]
enum Action {
    Find(String),
    LinkedOnly(bool),
    Apply(System),
    Add(Destination),
    Pointer(Pointer),
    Step(isize),
    Open,
    Delete,
    Run(&'static Command),
    Close,
}

impl Routes {
    fn list_lines(&mut self, character: &Character) {
        self.destinations = links::destinations(character);
        let linkable = self.destinations.iter().filter_map(|to| Branch::to(to.clone()).one_move());
        let linkable: Vec<MoveId> = linkable.collect();
        self.lines.clear();
        for (from, found) in character.moves.iter() {
            if !self.find.is_empty()
                && !search::matches(&format!("{} {}", found.name, sentences::inputs(found)), &self.find)
            {
                continue;
            }
            let (before, line) = (self.lines.len(), Line { from, link: None, is_conditions: false });
            for link in Link::all(found) {
                let line = Line { link: Some(link), ..line };
                let has_conditions = link.as_branch(found).is_some_and(|branch| !branch.conditions.is_empty());
                self.lines
                    .extend([line].into_iter().chain(has_conditions.then_some(Line { is_conditions: true, ..line })));
            }
            if self.lines.len() == before && !self.linked_only && linkable.binary_search(&from).is_ok() {
                self.lines.push(line);
            }
        }
    }

    fn count(&self, column: Column) -> usize {
        if column == Column::Chart { self.lines.len() } else { self.destinations.len() }
    }

    fn scroll_to(&mut self, column: Column, first: isize, cx: &Context) {
        let last = self.count(column).saturating_sub(Layout::of(cx).rows());
        self.scroll[column as usize] = first.clamp(0, last as isize) as usize;
    }

    fn reveal_cursor(&mut self, cx: &Context) {
        let (first, rows, cursor) = (self.scroll[0] as isize, Layout::of(cx).rows() as isize, self.cursor as isize);
        self.scroll_to(Column::Chart, first.clamp(cursor + 2 - rows, cursor), cx);
    }

    /// Its move becomes the editor's current one.
    fn select(&mut self, index: usize, cx: &mut Context) {
        let Some(line) = self.lines.get(index) else { return };
        self.cursor = index - usize::from(line.is_conditions);
        if line.from != cx.draft.spot().current_move {
            cx.draft.go_to(line.from, 0);
        }
        self.as_of = self.as_of.map(|(revision, _)| (revision, line.from));
    }

    fn destination_at(&self, place: Place, character: &Character) -> Option<Destination> {
        match place {
            Place::From(index) => Some(Destination::Move(self.lines.get(index)?.from)),
            Place::To(index) => {
                let line = self.lines.get(index).filter(|line| line.link != Some(Link::Cancel))?;
                Some(line.link?.as_branch(character.moves.get(line.from)?)?.to)
            }
            Place::Destination(index) => self.destinations.get(index).cloned(),
            Place::Arrow(_) | Place::Bar(_) => None,
        }
    }

    fn move_at(&self, place: Place, character: &Character) -> Option<MoveId> {
        if let Destination::Move(id) = self.destination_at(place, character)? { Some(id) } else { None }
    }

    /// The link that letting go at `at` would make. A move leads to itself only from one of its boxes to another.
    fn dropped(&self, began: Place, at: Point, cx: &Context) -> Option<(MoveId, Destination)> {
        let (from, end) = (self.move_at(began, cx.character())?, self.place_at(at, cx)?);
        let to = self.destination_at(end, cx.character())?;
        let is_same_box =
            to == Destination::Move(from) && std::mem::discriminant(&began) == std::mem::discriminant(&end);
        (!is_same_box).then_some((from, to))
    }

    fn on_pointer(&mut self, pointer: Pointer, cx: &mut Context) {
        let (layout, place) = (Layout::of(cx), self.place_at(pointer.at, cx));
        match (pointer.kind, place) {
            (PointerKind::Wheel(notches), _) => {
                let column = layout.column_at(pointer.at);
                self.scroll_to(column, self.scroll[column as usize] as isize - (notches * WHEEL_ROWS) as isize, cx);
            }
            (PointerKind::Down, Some(Place::From(_))) if pointer.is_double_click() => cx.close(),
            (PointerKind::Down, Some(began)) if !pointer.double || matches!(began, Place::Bar(_)) => {
                if let Place::From(index) | Place::Arrow(index) = began {
                    self.select(index, cx);
                }
                self.drag =
                    (pointer.button == MouseButton::Left).then_some(Drag { began, start: pointer.at, at: None });
            }
            (PointerKind::Drag, _) => {
                if let Some(drag) = self.drag.as_mut().filter(|it| pointer.at.distance(it.start) >= DRAG_THRESHOLD) {
                    drag.at = Some(pointer.at);
                }
            }
            (PointerKind::Up, _) => match self.drag.take() {
                Some(Drag { began, at: Some(_), .. }) if !matches!(began, Place::Arrow(_)) => {
                    self.link(began, pointer.at, cx)
                }
                Some(Drag { began, .. }) if Some(began) == place => self.click(began, cx),
                _ => {}
            },
            _ => {}
        }
        if let Some(Drag { began: Place::Bar(column), .. }) = self.drag {
            self.scroll_to(column, layout.row_for_bar(pointer.at, self.count(column)), cx);
        }
    }

    fn click(&mut self, place: Place, cx: &mut Context) {
        match (place, self.move_at(place, cx.character())) {
            (Place::Arrow(_), _) => self.act(Action::Open, cx),
            (Place::To(_) | Place::Destination(_), Some(id)) => {
                if self.lines.iter().all(|line| line.from != id) {
                    (self.find, self.linked_only, self.as_of) = (String::new(), false, None);
                }
                cx.draft.go_to(id, 0);
            }
            _ => {}
        }
    }

    fn link(&mut self, began: Place, at: Point, cx: &mut Context) {
        let Some((from, to)) = self.dropped(began, at, cx) else { return };
        if from != cx.draft.spot().current_move {
            cx.draft.go_to(from, 0);
        }
        let link = links::add(from, to, cx);
        self.catch_up(cx);
        if let Some(index) = self.lines.iter().position(|line| (line.from, line.link) == (from, link)) {
            self.cursor = index;
            self.reveal_cursor(cx);
        }
    }

    fn bar<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let (mut bar, large) = (Layout::of(cx).bar, cx.mode == Mode::Large);
        ui.paint(bar, |canvas, bar| canvas.bevel(bar, Colour::FACE));
        let width = |caption: &str| cx.font.width(caption, Face::Narrow) + cx.mode.pick(12, 7);
        ui.add(
            bar.cut_right(width("Close")),
            Button::new("Close", Action::Close).cancel().help("Back to the editor. Esc"),
        );
        if large {
            ui.add(bar.cut_left(62).inset_by(3, 0), Label::new("ROUTES").bold());
            for command in [&crate::test_screen::TEST, &REDO, &UNDO] {
                let button = Button::new(command.caption, Action::Run(command));
                ui.add(
                    bar.cut_right(width(command.caption)),
                    button.help(format!("{} {}", command.help, command.key_names())),
                );
            }
        }
        let item = |menu: Menu<'a, Action>, system: System| {
            menu.item(system.title(), Action::Apply(system)).help(system.help())
        };
        let systems = Button::menu("Systems", System::ALL.into_iter().fold(Menu::new(), item));
        ui.add(
            bar.cut_left(width("Systems")),
            systems.help("Set up a usual way of chaining for all the attacks at once."),
        );
        let mut bar = bar.inset_by(2, cx.mode.pick(2, 0));
        let add = branch::destination_list("Add a branch", &self.destinations, None, cx.character(), Action::Add);
        let add =
            add.enabled(!self.lines.is_empty()).help("Lead the lit move to another. Or drag from one to the other.");
        ui.add(bar.cut_left(cx.mode.pick(130, 88)), add);
        bar.cut_left(3);
        let linked = Checkbox::new("Linked", self.linked_only, Action::LinkedOnly);
        ui.add(bar.cut_right(50), linked.help("Leave out the moves that lead nowhere."));
        bar.cut_right(3);
        let find = TextField::new("Find", &*self.find, Action::Find).placeholder("find a move");
        ui.add(bar, find.help("Show only the moves with this in their name or input."));
    }

    /// The lit arrow as a sentence, or else what leads to the lit move.
    fn footer<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let character = cx.character();
        let Some(&Line { from, link, .. }) = self.lines.get(self.cursor) else { return };
        let Some(found) = character.moves.get(from) else { return };
        let leads_here = |(_, other): &(MoveId, &Move)| {
            let mut all =
                Link::all(other).filter(|link| *link != Link::Cancel).filter_map(|link| link.as_branch(other));
            all.any(|branch| branch.one_move() == Some(from) || branch.offers(from, found))
        };
        let leaders: Vec<_> = character.moves.iter().filter(leads_here).map(|(_, other)| &*other.name).collect();
        let reached = match (leaders.is_empty(), found.branch_only) {
            (true, true) => (format!("No branch leads to {}, so it never starts.", found.name), Colour::LIGHT_RED),
            (true, false) => (format!("No branch leads to {}.", found.name), Colour::MIST),
            _ => (format!("{} is reached from {}.", found.name, leaders.join(", ")), Colour::MIST),
        };
        let note = link.and_then(|link| notes::of_link(character, from, link)).map(|note| (note, Colour::LIGHT_RED));
        let sentence = note.or_else(|| Some((link?.words(found, character)?.sentence, Colour::YELLOW)));
        let mut footer = Layout::of(cx).footer.inset_by(3, 0);
        for (name, said) in [("Lit arrow", sentence), ("Reached from", Some(reached))] {
            if let Some((text, colour)) = said.filter(|_| !footer.is_empty()) {
                ui.add(footer.cut_top(11), Label::new(text.clone()).colour(colour).elided().named(name).help(text));
            }
        }
    }
}

impl Screen<Context> for Routes {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        ui.paint(ui.screen(), |canvas, all| canvas.fill(all, Colour::WELL));
        self.bar(ui, cx);
        let chart = self.area(cx).on_pointer(|pointer| pointer.is_deliberate().then_some(Action::Pointer(pointer)));
        let page = Layout::of(cx).rows() as isize;
        let chart = chart.on_key(move |chord| match chord.key {
            Key::Up => Some(Action::Step(-1)),
            Key::Down => Some(Action::Step(1)),
            Key::PageUp => Some(Action::Step(-page)),
            Key::PageDown => Some(Action::Step(page)),
            Key::Home => Some(Action::Step(isize::MIN)),
            Key::End => Some(Action::Step(isize::MAX)),
            Key::Enter => Some(Action::Open),
            Key::Delete => Some(Action::Delete),
            _ => None,
        });
        let chart = chart.menu(move |_, at| {
            let is_on_arrow = matches!(self.place_at(at, cx), Some(Place::Arrow(_)));
            let menu = Menu::new().item("Edit", Action::Open).hint("Enter").item("Delete", Action::Delete).hint("Del");
            is_on_arrow.then_some(menu)
        });
        ui.add(Layout::of(cx).body, chart.autofocus());
        self.footer(ui, cx);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.catch_up(cx);
        if !matches!(action, Action::Pointer(_)) {
            self.drag = None;
        }
        if matches!(action, Action::Add(_) | Action::Open | Action::Delete) {
            self.select(self.cursor, cx);
        }
        match (action, self.lines.get(self.cursor).copied()) {
            (Action::Find(text), _) => (self.find, self.as_of) = (text, None),
            (Action::LinkedOnly(on), _) => (self.linked_only, self.as_of) = (on, None),
            (Action::Apply(system), _) => {
                let mut news = String::new();
                cx.edit(system.title(), |character| news = system.apply(character));
                cx.say(news);
            }
            (Action::Pointer(pointer), _) => self.on_pointer(pointer, cx),
            (Action::Step(by), _) => {
                let to = self.cursor.saturating_add_signed(by).min(self.lines.len().saturating_sub(1));
                let skips = by == 1 && to + 1 < self.lines.len() && self.lines[to].is_conditions;
                self.select(to + usize::from(skips), cx);
                self.reveal_cursor(cx);
            }
            (Action::Add(to), Some(line)) => branch::open_new(line.from, to, cx),
            (Action::Open, Some(Line { from, link: Some(link), .. })) => branch::open(from, link, cx),
            (Action::Delete, Some(Line { from, link: Some(link), .. })) => link.remove(from, cx),
            (Action::Add(_) | Action::Open | Action::Delete, _) => {}
            (Action::Run(command), _) => (command.run)(cx),
            (Action::Close, _) => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        let Event::KeyDown { chord, .. } = event else { return };
        let history = [&UNDO, &REDO].into_iter().find(|command| command.answers_to(chord));
        if let Some(command) = history.or_else(|| cx.commands.for_key_anywhere(chord)) {
            self.act(Action::Run(command), cx);
        } else if COMMAND.answers_to(chord) {
            self.act(Action::Close, cx);
        }
    }

    fn catch_up(&mut self, cx: &Context) {
        let (revision, current) = (cx.draft.revision(), cx.draft.spot().current_move);
        let was = self.as_of.replace((revision, current));
        let is_resized = std::mem::replace(&mut self.room, cx.room()) != cx.room();
        if was == self.as_of && !is_resized {
            return;
        }
        if was.is_none_or(|(known, _)| known != revision) {
            self.list_lines(cx.character());
        }
        self.scroll_to(Column::Destinations, self.scroll[1] as isize, cx);
        let is_current = |line: &Line| line.from == current && !line.is_conditions;
        if !self.lines.get(self.cursor).is_some_and(is_current) {
            self.cursor = self.lines.iter().position(is_current).unwrap_or(0);
        }
        self.reveal_cursor(cx);
    }
}
