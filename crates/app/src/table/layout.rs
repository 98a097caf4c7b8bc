//! The table's screen: a bar that chooses the rows, the rows, and a bar of things to do with them.

use vscc_core::wording::counted;
use vscc_widgets::{
    Align, Button, Checkbox, Chord, Colour, ComboBox, Heading, Host, Key, Label, Rect, Table, TableAction, TableRow,
    TextField, TextView, Ui,
};

use super::query::Line;
use super::sheet::Entry;
use super::{Action, Column, Format, FrameTable, Grouping, ROWS, Show};
use crate::context::Context;

/// From this width on, the columns have their full titles, and all of them show.
const ROOMY: i32 = 640;
/// Any more room than this goes to a picture of the move.
const WIDEST_TABLE: i32 = 760;
const NARROWEST_PICTURE: i32 = 140;

pub fn has_picture(cx: &Context) -> bool {
    cx.room().width >= WIDEST_TABLE + NARROWEST_PICTURE
}

pub fn describe<'a>(table: &'a FrameTable, ui: &mut Ui<'a, Action>, cx: &'a Context) {
    let mut room = ui.screen();
    let (is_roomy, bar_height) = (room.width >= ROOMY, cx.mode.pick(19, 16));
    ui.paint(room, |canvas, all| canvas.bevel(all, Colour::FACE));
    choices(table, ui, room.cut_top(bar_height).inset(2), is_roomy);
    buttons(table, ui, room.cut_bottom(bar_height).inset(2), is_roomy);
    if has_picture(cx) {
        let width = (room.width - WIDEST_TABLE).min(room.width * 2 / 5);
        current_move(table, ui, room.cut_right(width).inset_by(2, 0), cx);
    }
    rows(table, ui, room, is_roomy);
}

fn choices<'a>(table: &'a FrameTable, ui: &mut Ui<'a, Action>, mut bar: Rect, is_roomy: bool) {
    let query = &table.choices.query;
    if is_roomy {
        ui.add(bar.cut_left(90), Label::new("Frame data").bold().colour(Colour::BLUE));
    }
    let (field, list) = if is_roomy { (200, 90) } else { (bar.width - 2 * 77, 74) };
    let find = TextField::new("Find", &*query.find, Action::Find).placeholder("name, input or property");
    let find = find.on_enter(Action::ToRows).captioned(26);
    ui.add(bar.cut_spaced(Rect::cut_left, field), find.help("Show only the moves that have these words. Ctrl+F"));
    let (title, choose) = (|at: usize| Show::ALL[at].title(), |at: usize| Action::Show(Show::ALL[at]));
    let show = ComboBox::new("Show", Show::ALL.len(), query.show as usize, title, choose);
    ui.add(bar.cut_spaced(Rect::cut_left, list), show.help("Which moves to list. Unsafe attacks are behind on block."));
    let (title, choose) = (|at: usize| Grouping::ALL[at].title(), |at: usize| Action::Group(Grouping::ALL[at]));
    let group = ComboBox::new("Group", Grouping::ALL.len(), query.grouping as usize, title, choose);
    ui.add(bar.cut_spaced(Rect::cut_left, list), group.help("Double-click a group's title to select its moves."));
    if is_roomy {
        let (shown, all) = (table.lines.iter().filter_map(Line::id).count(), table.sheet.entries.len());
        let count = if shown == all { counted(all, "move") } else { format!("{shown} of {}", counted(all, "move")) };
        ui.add(bar, Label::new(count).right().elided().named("Count"));
    }
}

fn buttons<'a>(table: &'a FrameTable, ui: &mut Ui<'a, Action>, mut bar: Rect, is_roomy: bool) {
    let ctrl = |letter| Chord::ctrl(Key::Char(letter));
    let words = |roomy, compact| if is_roomy { roomy } else { compact };
    let buttons = [
        Button::new("Close", Action::Close).cancel().help("Back to the editor. Esc"),
        Button::new("Go to", Action::Go).enabled(table.current().is_some()).help("Edit this move. Enter"),
        Button::new(words("Web page...", "Web"), Action::Save(Format::WebPage))
            .named("Web page")
            .help("Save these rows as one web page, with each move's animation."),
        Button::new(words("CSV...", "CSV"), Action::Save(Format::Csv))
            .named("CSV")
            .help("Save these rows for a spreadsheet."),
        Button::new("Paste", Action::Paste).shortcut(ctrl('v')).help("Add the moves that were copied. Ctrl+V"),
        Button::new("Copy", Action::Copy)
            .shortcut(ctrl('c'))
            .enabled(!table.selection.is_empty())
            .help("Copy the selected moves, for any fighter or window. Ctrl+C"),
    ];
    let rename = Button::new("Rename", Action::Rename).enabled(table.current().is_some());
    for button in buttons.into_iter().chain(is_roomy.then(|| rename.help("Rename this move. Ctrl+R"))) {
        let width = button.caption_width(ui.font()) + if is_roomy { 20 } else { 9 };
        ui.add(bar.cut_spaced(Rect::cut_right, width), button);
    }
    let keep = Checkbox::new("Keep damage", table.choices.keeps_damage, Action::KeepDamage);
    ui.add(bar.cut_left(82), keep.help("Retiming changes a move's Karma, and not its damage."));
    if is_roomy && table.selection.len() > 1 {
        let note = format!("{} selected", table.selected().len());
        ui.add(bar.inset_by(6, 0), Label::new(note).colour(Colour::BLUE).elided().named("Selected"));
    }
}

/// Its width, and its share of the room that is left over. None if there is no room for it.
fn width_of(column: Column, is_roomy: bool) -> Option<(i32, i32)> {
    Some(match (column, is_roomy) {
        (Column::Move, true) => (98, 4),
        (Column::Input, true) => (54, 2),
        (Column::Properties, true) => (62, 6),
        (Column::Total | Column::Flags, true) => (33, 0),
        (Column::Karma, true) => (41, 0),
        (Column::Active | Column::OnHit, true) => (44, 0),
        (Column::Damage, true) => (48, 0),
        (_, true) => (56, 0),
        (Column::Move, false) => (70, 2),
        (Column::Input, false) => (38, 1),
        (Column::Total | Column::Properties, false) => return None,
        (Column::Flags, false) => (14, 0),
        (Column::Startup | Column::Active | Column::Recovery, false) => (22, 0),
        (_, false) => (27, 0),
    })
}

fn colour_of(column: Column, entry: &Entry) -> Colour {
    match (column, column.number(entry).map(i64::signum)) {
        (Column::Move, _) if entry.input.is_empty() => Colour::MIST,
        (Column::Move, _) => Colour::WHITE,
        (Column::Input | Column::Damage, _) => Colour::VALUE,
        (Column::Startup, _) | (Column::OnHit | Column::OnBlock, Some(1)) => Colour::LIGHT_GREEN,
        (Column::Active, _) | (Column::OnHit | Column::OnBlock, Some(-1)) => Colour::LIGHT_RED,
        (Column::Flags, _) => Colour::ORANGE,
        (Column::Recovery | Column::Properties, _) => Colour::MIST,
        _ => Colour::PALE,
    }
}

fn rows<'a>(table: &'a FrameTable, ui: &mut Ui<'a, Action>, room: Rect, is_roomy: bool) {
    let heading = |column: Column| {
        let ((name, short, help), (width, growth)) = (column.words(), width_of(column, is_roomy)?);
        let (caption, align) =
            (if is_roomy { name } else { short }, if column.is_text() { Align::Left } else { Align::Right });
        Some((column, Heading { name, caption, help, width, growth, align, is_editable: column.is_editable() }))
    };
    let (columns, headings): (Vec<_>, Vec<_>) = Column::ALL.into_iter().filter_map(heading).unzip();
    let columns: std::rc::Rc<[Column]> = columns.into();
    let place = |column: Column| columns.iter().position(|shown| *shown == column);
    let (cursor, sort) = (place(table.choices.column).unwrap_or(0), table.choices.query.sort);
    let sorted = sort.and_then(|(column, rises)| Some((place(column)?, rises)));
    let entry = move |line: usize| table.sheet.get(table.lines.get(line)?.id()?);

    let shown = columns.clone();
    let row = move |line: usize| match (&table.lines[line], entry(line)) {
        (Line::Title(title), _) => TableRow::Band(title.clone()),
        (_, None) => TableRow::Cells(Vec::new()),
        (_, Some(entry)) => {
            let cell = |&column: &Column| match column {
                Column::Input if entry.input.is_empty() => (entry.kind.word().to_owned(), Colour::STEEL),
                _ => (column.text(entry), colour_of(column, entry)),
            };
            TableRow::Cells(shown.iter().map(cell).collect())
        }
    };
    let shown = columns.clone();
    let help = move |line: usize, column: usize| match (shown.get(column)?, entry(line)?) {
        (Column::Flags, entry) => Some(entry.shown.flags.join(" ")).filter(|flags| !flags.is_empty()),
        (Column::Properties, entry) => Some(entry.properties.clone()).filter(|words| !words.is_empty()),
        _ => None,
    };
    let action = move |action| match action {
        TableAction::Sort(column) => Action::Sort(columns[column]),
        TableAction::Select(selection, column) => Action::Select(selection, columns[column]),
        other => Action::Table(other),
    };
    let rows = Table::new(ROWS, headings, table.lines.len(), row, (&table.selection, cursor), action);
    ui.add(room, rows.sorted(sorted).cell_help(help).placeholder("No move matches.").autofocus());
}

fn current_move<'a>(table: &'a FrameTable, ui: &mut Ui<'a, Action>, mut room: Rect, cx: &'a Context) {
    let entry = table.current().and_then(|id| table.sheet.get(id));
    ui.paint(room.cut_spaced(Rect::cut_top, room.width.min(room.height * 2 / 3)), move |canvas, well| {
        table.preview.paint(canvas, well, cx.character());
    });
    let notes = entry.into_iter().fold(TextView::new("Notes", ""), |view, entry| {
        let view = view.heading(&*entry.shown.name).paragraph(&*entry.input).paragraph(&*entry.properties);
        entry.shown.flags.iter().fold(view, |view, flag| view.paragraph("\n").paragraph(&**flag))
    });
    ui.add(room, notes.help("The move that the cursor is on, with what an import flagged in it."));
}
