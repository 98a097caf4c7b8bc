//! The frame data table: every move's figures, to sort, to type into and to publish.

mod columns;
mod entry;
mod layout;
mod publish;
mod query;
mod retime;
mod sheet;

use vscc_core::{MoveId, Refusal, names};
use vscc_widgets::{Chord, Event, Host, Key, Screen, Selection, TableAction, Ui};

pub use self::columns::Column;
use self::entry::Wish;
pub use self::publish::{Format, as_csv, save};
use self::query::Line;
pub use self::query::{Grouping, Query, Show};
pub use self::sheet::Sheet;
use crate::browser::{Accept, Browser};
use crate::context::{Command, Context, undo_keys};
use crate::move_preview::MovePreview;
use crate::progress::with_progress;
use crate::{copy, editor};

pub const COMMAND: Command = Command {
    caption: "Frame data",
    keys: &[Chord::plain(Key::F(7))],
    help: "A table of all the moves, to sort, retime, copy and publish.",
    run: open,
};

/// The name of the control that has the rows.
const ROWS: &str = "Moves";

/// What the table keeps from one visit to the next.
#[derive(Clone, Default)]
struct Choices {
    query: Query,
    /// The one that the cursor is in.
    column: Column,
    keeps_damage: bool,
}

#[derive(Default)]
struct FrameTable {
    choices: Choices,
    sheet: Sheet,
    /// The draft's revision, when `sheet` was brought up to date.
    revision: u64,
    /// An edit leaves them as they are, so that a row does not slip away as it is typed into.
    lines: Vec<Line>,
    /// Among `lines`.
    selection: Selection,
    preview: MovePreview,
}

#[derive(Clone)]
enum Action {
    Find(String),
    Show(Show),
    Group(Grouping),
    KeepDamage(bool),
    Sort(Column),
    Select(Selection, Column),
    /// The table's other reports, which name no column.
    Table(TableAction),
    ToRows,
    Go,
    Rename,
    Copy,
    Paste,
    Save(Format),
    Close,
}

fn open(cx: &mut Context) {
    let mut table = FrameTable { choices: cx.kept::<Choices>().clone(), ..FrameTable::default() };
    table.catch_up(cx);
    cx.open(table);
}

impl FrameTable {
    fn selected(&self) -> Vec<MoveId> {
        self.selection.iter().filter_map(|line| self.lines.get(line)?.id()).collect()
    }

    fn current(&self) -> Option<MoveId> {
        self.lines.get(self.selection.cursor()?)?.id()
    }

    /// Lists the moves anew, and selects those of `wanted` that show, or else the first.
    fn arrange(&mut self, wanted: &[MoveId]) {
        self.lines = self.choices.query.lines(&self.sheet);
        let moves = || self.lines.iter().enumerate().filter_map(|(line, it)| Some((line, it.id()?)));
        self.selection = moves().filter(|(_, id)| wanted.contains(id)).map(|(line, _)| line).collect();
        if self.selection.is_empty() {
            self.selection = moves().take(1).map(|(line, _)| line).collect();
        }
    }

    /// After an edit, the first click sorts the same way again.
    fn sort(&mut self, column: Column) {
        let Choices { query, .. } = &mut self.choices;
        let is_in_order = self.lines == query.lines(&self.sheet);
        query.sort = match query.sort.filter(|(sorted, _)| *sorted == column) {
            same @ Some(_) if !is_in_order => same,
            None => Some((column, true)),
            Some((_, true)) => Some((column, false)),
            Some((_, false)) => None,
        };
        self.choices.column = column;
        self.arrange(&[]);
    }

    fn enter(&mut self, text: &str, cx: &mut Context) {
        let Choices { column, keeps_damage, .. } = self.choices;
        let Some(wish) = Wish::parse(text, column) else {
            let changes = if column.is_signed() { "++2 or --2" } else { "+2, -2 or 80%" };
            return cx.say(format!("Type a number, or a change such as {changes}."));
        };
        let news = entry::apply((wish, column), &self.selected(), keeps_damage, &mut self.sheet, cx);
        self.revision = cx.draft.revision();
        cx.say(news);
    }

    fn ask_where(&self, format: Format, cx: &mut Context) {
        let (title, extensions): (_, &[&str]) = match format {
            Format::Csv => ("Save the table as CSV", &["csv"]),
            Format::WebPage => ("Save the table as a web page", &["html", "htm"]),
        };
        let name = names::portable(&format!("{} frame data.{}", cx.character().name, extensions[0]));
        let query = self.choices.query.clone();
        cx.open(Browser::new_file(title, Accept::extensions(extensions.iter().copied()), name, move |path, cx| {
            let (character, home) = (cx.character().clone(), cx.files.home.clone());
            let work = move |progress: &_| save(&character, &query, (&path, format), home.as_ref(), progress);
            with_progress(cx, "Saving the table", work, |outcome, cx| match outcome {
                Ok(news) => cx.say(news),
                Err(Refusal::Cancelled) => cx.say("Nothing was written."),
                Err(refusal) => cx.alert("Not saved", format!("{refusal}.")),
            });
        }));
    }
}

impl Screen<Context> for FrameTable {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        layout::describe(self, ui, cx);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.catch_up(cx);
        let before = self.choices.query.clone();
        match action {
            Action::Find(text) => self.choices.query.find = text,
            Action::Table(TableAction::Stray(Some(typed))) => self.choices.query.find.push(typed),
            Action::Table(TableAction::Stray(None)) => _ = self.choices.query.find.pop(),
            Action::Show(show) => self.choices.query.show = show,
            Action::Group(grouping) => self.choices.query.grouping = grouping,
            Action::KeepDamage(keeps) => self.choices.keeps_damage = keeps,
            Action::Sort(column) => self.sort(column),
            Action::Select(selection, column) => (self.selection, self.choices.column) = (selection, column),
            Action::Table(TableAction::Entry(text)) => self.enter(&text, cx),
            Action::ToRows => cx.focus(ROWS),
            Action::Go | Action::Table(_) => match (self.current(), self.selection.cursor()) {
                (Some(id), _) => {
                    cx.draft.go_to(id, 0);
                    cx.close();
                }
                (None, Some(title)) => {
                    let group = (title + 1..self.lines.len()).take_while(|&line| self.lines[line].id().is_some());
                    self.selection = group.collect();
                }
                (None, None) => {}
            },
            Action::Rename => self.current().into_iter().for_each(|id| editor::rename_move(id, cx)),
            Action::Copy => copy::copy_moves(&self.selected(), cx),
            Action::Paste => copy::paste_moves(cx),
            Action::Save(format) => self.ask_where(format, cx),
            Action::Close => cx.close(),
        }
        if (Query { sort: before.sort, ..self.choices.query.clone() }) != before {
            self.arrange(&self.selected());
        }
        *cx.kept() = self.choices.clone();
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
        if matches!(event, Event::Time(millis) if self.preview.pass_time(millis, cx.character())) {
            cx.repaint();
        }
        let Event::KeyDown { chord, repeat: false, .. } = event else { return };
        match cx.commands.for_key_anywhere(chord) {
            Some(command) => {
                // Test tries the move that the cursor is on.
                if let Some(id) = self.current().filter(|&id| id != cx.draft.spot().current_move) {
                    cx.draft.go_to(id, 0);
                }
                (command.run)(cx);
            }
            None if COMMAND.answers_to(chord) => cx.close(),
            None if chord.matches(Chord::ctrl(Key::Char('f'))) => cx.focus("Find"),
            None if chord.matches(Chord::ctrl(Key::Char('r'))) => self.act(Action::Rename, cx),
            None if chord.is(Key::Down) => cx.focus(ROWS),
            None => {}
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        self.preview.wake_in()
    }

    fn catch_up(&mut self, cx: &Context) {
        if std::mem::replace(&mut self.revision, cx.draft.revision()) != cx.draft.revision() {
            let ids = |sheet: &Sheet| sheet.entries.iter().map(|entry| entry.id).collect::<Vec<_>>();
            let known = ids(&self.sheet);
            self.sheet.catch_up(cx.character());
            if known != ids(&self.sheet) {
                // A fighter often opens on a system move, and those are at the far end from the attacks.
                let starts_there = !known.is_empty() || cx.draft.current_move().is_some_and(|it| it.role().is_none());
                self.arrange(starts_there.then_some(cx.draft.spot().current_move).as_slice());
            }
        }
        self.preview.show(self.current().filter(|_| layout::has_picture(cx)));
    }
}
