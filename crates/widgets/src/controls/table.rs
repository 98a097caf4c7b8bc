//! Rows under headings, with cells to type into. Only the rows in view are ever asked for.

use super::kit::*;
use super::scroller::Scroller;
use super::{Selection, TextEdit};
use crate::{Align, Modifiers};

const HEADING_HEIGHT: i32 = 12;
const GUTTER: i32 = 5;
const LONGEST_ENTRY: usize = 8;

/// One column.
#[derive(Clone, Copy, Debug)]
pub struct Heading<'a> {
    pub name: &'a str,
    /// The name, or as much of it as fits.
    pub caption: &'a str,
    pub help: &'a str,
    pub width: i32,
    /// Its share of the room that the widths leave.
    pub growth: i32,
    pub align: Align,
    pub is_editable: bool,
}

pub enum TableRow {
    /// One for each column.
    Cells(Vec<(String, Colour)>),
    /// The title of the rows below it.
    Band(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableAction {
    /// This column's heading was clicked.
    Sort(usize),
    /// With the column that the cursor is in.
    Select(Selection, usize),
    /// Enter on this row, or a double click on a cell of it that cannot be edited.
    Activate(usize),
    /// What was typed into the cursor's cell.
    Entry(String),
    /// Typed in a column that cannot be edited. `None` is Backspace.
    Stray(Option<char>),
}

type CellHelp<'a> = Box<dyn Fn(usize, usize) -> Option<String> + 'a>;

pub struct Table<'a, A> {
    common: Common<'a>,
    headings: Vec<Heading<'a>>,
    count: usize,
    row: Handler<'a, usize, TableRow>,
    selection: &'a Selection,
    column: usize,
    /// The column, and whether its values rise.
    sorted: Option<(usize, bool)>,
    placeholder: Text<'a>,
    cell_help: CellHelp<'a>,
    on_action: Handler<'a, TableAction, A>,
}

struct Layout {
    scroller: Scroller,
    headings: Vec<Rect>,
}

impl Layout {
    fn cell(&self, row: Rect, column: usize) -> Rect {
        self.headings.get(column).map_or(row, |heading| Rect { x: heading.x, width: heading.width, ..row })
    }

    fn column_at(&self, at: Point) -> Option<usize> {
        self.headings.iter().position(|heading| (heading.x..heading.right()).contains(&at.x))
    }

    fn heading_at(&self, at: Point) -> Option<usize> {
        self.headings.iter().position(|heading| heading.contains(at))
    }
}

impl<'a, A> Table<'a, A> {
    common_options!();

    /// The cursor is in `column` of the selected rows.
    pub fn new(
        name: impl Into<Text<'a>>,
        headings: Vec<Heading<'a>>,
        count: usize,
        row: impl Fn(usize) -> TableRow + 'a,
        (selection, column): (&'a Selection, usize),
        on_action: impl Fn(TableAction) -> A + 'a,
    ) -> Self {
        Self {
            common: Common::new(name, Focusability::TabOrClick),
            headings,
            count,
            row: Box::new(row),
            selection,
            column,
            sorted: None,
            placeholder: Text::default(),
            cell_help: Box::new(|_, _| None),
            on_action: Box::new(on_action),
        }
    }

    /// Marks a column as the one that orders the rows, and says whether its values rise.
    pub fn sorted(self, sorted: Option<(usize, bool)>) -> Self {
        Self { sorted, ..self }
    }

    /// Shown while there are no rows.
    pub fn placeholder(self, placeholder: impl Into<Text<'a>>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    /// Given a row and a column. Where it has none, the heading's shows.
    pub fn cell_help(self, help: impl Fn(usize, usize) -> Option<String> + 'a) -> Self {
        Self { cell_help: Box::new(help), ..self }
    }

    fn cursor(&self) -> Option<usize> {
        self.selection.cursor().filter(|&row| row < self.count)
    }

    fn is_editable(&self, column: usize) -> bool {
        self.headings.get(column).is_some_and(|heading| heading.is_editable)
    }

    /// Also has the view follow any move of the cursor.
    fn layout(&self, context: &mut Context) -> Layout {
        let mut body = context.area.inset(1);
        let top = body.cut_top(HEADING_HEIGHT);
        let scroller = Scroller::new(body, self.count, LINE_HEIGHT);
        if std::mem::replace(&mut context.memory.revealed, self.cursor()) != self.cursor() {
            scroller.reveal(self.cursor().unwrap_or(0), context.memory);
        }
        let mut top = Rect { width: scroller.view.width, ..top };
        let mut spare = (top.width - self.headings.iter().map(|heading| heading.width).sum::<i32>()).max(0);
        let mut shares: i32 = self.headings.iter().map(|heading| heading.growth).sum();
        let place = |heading: &Heading| {
            let extra = (spare * heading.growth).checked_div(shares).unwrap_or(0);
            (spare, shares) = (spare - extra, shares - heading.growth);
            top.cut_left(heading.width + extra)
        };
        Layout { headings: self.headings.iter().map(place).collect(), scroller }
    }

    /// Words that follow a column of numbers keep clear of them.
    fn room_for_text(&self, column: usize, cell: Rect) -> Rect {
        let mut room = cell.inset_by(PADDING - 1, 0);
        if let [.., before, own] = self.headings[..=column]
            && (before.align, own.align) == (Align::Right, Align::Left)
        {
            room.cut_left(GUTTER);
        }
        room
    }

    fn texts(&self, row: usize) -> Vec<String> {
        match (self.row)(row) {
            TableRow::Cells(cells) => cells.into_iter().map(|(text, _)| text).collect(),
            TableRow::Band(title) => vec![title],
        }
    }

    fn paint_row(&self, canvas: &mut Canvas, row: usize, layout: &Layout, context: &mut Context) {
        let place = layout.scroller.place(row, context.memory);
        let cells = match (self.row)(row) {
            TableRow::Cells(cells) => cells,
            TableRow::Band(title) => {
                canvas.fill(place, if self.cursor() == Some(row) { Colour::STEEL } else { Colour::SLATE });
                canvas.text_in(&title, place.inset_by(PADDING - 1, 0), TextStyle::bold(Colour::WHITE).elided());
                return;
            }
        };
        if self.selection.contains(row) {
            canvas.fill(place, Colour::DARK_BLUE);
            canvas.fill(layout.cell(place, self.column), Colour::SELECTED);
        } else if context.hover.is_some_and(|at| place.contains(at)) {
            canvas.fill(place, Colour::DUSK);
        } else if row % 2 == 1 {
            canvas.fill(place, Colour::MIDNIGHT);
        }
        for (column, ((text, colour), heading)) in cells.iter().zip(&self.headings).enumerate() {
            let style = TextStyle { align: heading.align, ..TextStyle::narrow(*colour).elided() };
            canvas.text_in(text, self.room_for_text(column, layout.cell(place, column)), style);
        }
    }

    fn pointed(&self, pointer: Pointer, layout: &Layout, context: &mut Context, report: &mut dyn FnMut(TableAction)) {
        let memory = &mut *context.memory;
        let row = layout.scroller.row_at(pointer.at, memory);
        if pointer.is_left(PointerKind::Down) {
            commit(memory.edit.take(), report);
            let pressed_before = std::mem::replace(&mut memory.cursor, row) == row;
            match (layout.heading_at(pointer.at), row.zip(layout.column_at(pointer.at))) {
                (Some(column), _) => {
                    memory.scroll = 0;
                    report(TableAction::Sort(column));
                }
                (_, Some((row, column))) if pointer.double && pressed_before && pointer.modifiers.is_empty() => {
                    memory.cursor = None;
                    match self.texts(row).get(column).filter(|_| self.is_editable(column)) {
                        Some(shown) => _ = TextEdit::of(memory, shown),
                        None => report(TableAction::Activate(row)),
                    }
                }
                (_, Some((row, column))) => {
                    report(TableAction::Select(self.selection.after_click(row, pointer.modifiers), column));
                }
                _ => {}
            }
        } else if pointer.is_left(PointerKind::Drag)
            && let Some(row) = row.filter(|&row| memory.cursor.is_some_and(|last| last != row))
        {
            memory.cursor = Some(row);
            let range = self.selection.after_click(row, pointer.modifiers | Modifiers::LEFT_SHIFT);
            report(TableAction::Select(range, self.column));
        }
    }

    fn action_for(&self, chord: Chord, layout: &Layout) -> Option<TableAction> {
        let sideways = |by| TableAction::Select(self.selection.clone(), stepped(self.column, by, self.headings.len()));
        Some(match chord.key {
            _ if chord.modifiers.alt() => return None,
            Key::Enter => TableAction::Activate(self.cursor()?),
            Key::Backspace => TableAction::Stray(None),
            Key::Left => sideways(-1),
            Key::Right => sideways(1),
            Key::Char('a') => TableAction::Select((0..self.count).collect(), self.column),
            key => {
                let row = stepped(self.cursor().unwrap_or(0), layout.scroller.rows_for(key)?, self.count);
                TableAction::Select(self.selection.after_click(row, chord.modifiers - Modifiers::CTRL), self.column)
            }
        })
    }
}

fn commit(edit: Option<TextEdit>, report: &mut dyn FnMut(TableAction)) {
    if let Some(edit) = edit.filter(TextEdit::is_changed) {
        report(TableAction::Entry(edit.text().to_owned()));
    }
}

impl<A> Widget<A> for Table<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let (layout, style) = (self.layout(context), field_well(canvas, context.area, true, false));
        canvas.bevel(context.area.inset(1).cut_top(HEADING_HEIGHT), Colour::FACE);
        for (column, (heading, &place)) in self.headings.iter().zip(&layout.headings).enumerate() {
            let rises = self.sorted.filter(|(sorted, _)| *sorted == column).map(|(_, rises)| rises);
            canvas.bevel(place, if rises.is_some() { Colour::PALE } else { Colour::FACE });
            let mut room = self.room_for_text(column, place);
            if let Some(rises) = rises.filter(|_| room.width >= context.font.width(heading.caption, Face::Narrow) + 7) {
                let mark = if heading.align == Align::Right { room.cut_left(7) } else { room.cut_right(7) };
                canvas.icon_centred(if rises { icons::UP } else { icons::DOWN }, mark, Colour::BLUE);
            }
            let ink = if rises.is_some() { Colour::BLUE } else { Colour::TEXT };
            canvas.text_in(heading.caption, room, TextStyle { align: heading.align, ..TextStyle::narrow(ink) });
        }
        let visible = layout.scroller.visible(context.memory);
        visible.clone().for_each(|row| self.paint_row(canvas, row, &layout, context));
        if let Some(row) = self.cursor().filter(|row| visible.contains(row) && context.focused) {
            let cell = layout.cell(layout.scroller.place(row, context.memory), self.column);
            if let Some(edit) = &mut context.memory.edit {
                canvas.fill(cell, Colour::BLACK);
                edit.paint(canvas, cell, style);
            }
            canvas.frame(cell.inset(-1), Colour::LIGHT_CYAN);
        }
        if self.count == 0 {
            let style = TextStyle::narrow(Colour::STEEL).centred();
            canvas.text_wrapped(&self.placeholder, layout.scroller.view.inset(PADDING + 1), style);
        }
        layout.scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let (layout, report) = (self.layout(context), &mut |action| report((self.on_action)(action)));
        if layout.scroller.input(input, context) {
            return true;
        }
        if let Input::Pointer(pointer) = input {
            self.pointed(pointer, &layout, context, report);
            return true;
        }
        let memory = &mut *context.memory;
        if let Some(edit) = &mut memory.edit {
            if edit.input(input, context.font, LONGEST_ENTRY) {
                return true;
            }
            let is = |key| matches!(input, Input::Key(chord) if chord.is(key));
            let moves = matches!(input, Input::Key(chord) if layout.scroller.rows_for(chord.key).is_some());
            if is(Key::Escape) || is(Key::Enter) || moves || matches!(input, Input::Commit) {
                commit(memory.edit.take().filter(|_| !is(Key::Escape)), report);
            }
            if !moves {
                return is(Key::Escape) || is(Key::Enter);
            }
        }
        match (input, self.cursor().filter(|_| self.is_editable(self.column))) {
            (Input::Key(chord), _) => chord.types_text() || self.action_for(chord, &layout).map(report).is_some(),
            (Input::Text(_), Some(row)) => {
                layout.scroller.reveal(row, memory);
                TextEdit::of(memory, "").input(input, context.font, LONGEST_ENTRY)
            }
            (Input::Text(typed), None) => {
                report(TableAction::Stray(Some(typed)));
                true
            }
            _ => false,
        }
    }

    /// The selected rows, one a line, with `|` between their cells.
    fn value(&self, _: &mut Context) -> String {
        let rows = self.selection.iter().filter(|&row| row < self.count);
        rows.map(|row| self.texts(row).join("|")).collect::<Vec<_>>().join("\n")
    }

    /// Each heading, each row's first cell by its text, and the other cells as `Jab: Damage`.
    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        let layout = self.layout(context);
        let headings = self.headings.iter().zip(&layout.headings);
        let mut parts: Vec<_> = headings.map(|(heading, &place)| NamedArea::new(heading.name, place)).collect();
        for row in layout.scroller.visible(context.memory) {
            let (texts, place) = (self.texts(row), layout.scroller.place(row, context.memory));
            parts.extend(self.headings.iter().take(texts.len()).enumerate().map(|(column, heading)| {
                let name = if column == 0 { texts[0].clone() } else { format!("{}: {}", texts[0], heading.name) };
                NamedArea::new(name, layout.cell(place, column))
            }));
        }
        parts
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        let layout = self.layout(context);
        let (row, column) = match context.hover.filter(|_| !context.keyboard_leads) {
            Some(at) => (layout.scroller.row_at(at, context.memory), layout.column_at(at)?),
            None => (self.cursor(), self.column),
        };
        let heading = self.headings.get(column)?;
        Some(match row {
            Some(row) => (self.cell_help)(row, column).unwrap_or_else(|| heading.help.to_owned()),
            None => format!("{}: click the heading to sort, and again to turn the order round.", heading.name),
        })
    }
}
