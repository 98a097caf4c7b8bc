//! The match-up table: how often each fighter beats each other one.

use vscc_arena::balance::Report;
use vscc_widgets::{Area, Canvas, Checkbox, Colour, Label, Rect, TextStyle, Ui, rect};

const ROW_HEIGHT: i32 = 11;

/// A fighter that is or could be in the table.
pub struct Entry<'a> {
    pub title: &'a str,
    /// Its place in the roster.
    pub number: usize,
    /// Its place in the report, if it is ticked.
    pub place: Option<usize>,
}

/// The first entry is the fighter that is being edited, which is always in the table.
pub fn describe<'a, A: Clone + 'a>(
    ui: &mut Ui<'a, A>,
    mut room: Rect,
    mut entries: Vec<Entry<'a>>,
    report: &'a Report,
    on_tick: fn(usize, bool) -> A,
) {
    let rows = (room.height / ROW_HEIGHT - 1).max(1) as usize;
    while entries.len() > rows {
        entries.remove(entries.iter().rposition(|entry| entry.place.is_none()).unwrap_or(rows));
    }
    let mut names = room.cut_left(room.width / 3);
    names.cut_top(ROW_HEIGHT + 1);
    for (row, &Entry { title, number, place }) in entries.iter().enumerate() {
        if row == 0 {
            ui.add(names.cut_top(ROW_HEIGHT), Label::new(title).bold().elided());
            continue;
        }
        let tick = Checkbox::new(title, place.is_some(), move |on| on_tick(number, on));
        ui.add(
            names.cut_top(ROW_HEIGHT),
            tick.help("Whether it is in the table. Tune evens the first out against these."),
        );
    }
    let rows: Vec<Option<usize>> = entries.iter().map(|entry| entry.place).collect();
    let columns: Vec<(&str, usize)> = entries.iter().filter_map(|entry| Some((entry.title, entry.place?))).collect();
    let in_words = |&(_, row): &(&str, usize)| {
        let cells =
            columns.iter().map(|&(_, column)| percent(report, row, column).map_or("-".into(), |it| it.to_string()));
        cells.collect::<Vec<_>>().join(" ")
    };
    let value = columns.iter().map(in_words).collect::<Vec<_>>().join("\n");
    let table = Area::new("Match-up table", move |canvas, area| paint(canvas, area, &rows, &columns, report));
    ui.add(
        room,
        table.value(value).help("How often the fighter on the left beats the one on top. Green is 35% to 65%."),
    );
}

fn percent(report: &Report, row: usize, column: usize) -> Option<u32> {
    report.fighters.get(row)?.matchups.get(column)?.percent()
}

fn paint(canvas: &mut Canvas, area: Rect, rows: &[Option<usize>], columns: &[(&str, usize)], report: &Report) {
    canvas.well(area, Colour::WELL);
    let width = ((area.width - 2) / columns.len().max(1) as i32).min(72);
    for (across, &(title, column)) in (0..).zip(columns) {
        let cell =
            |down: i32| rect(area.x + 1 + across * width, area.y + 1 + down * ROW_HEIGHT, width - 1, ROW_HEIGHT - 1);
        canvas.text_in(title, cell(0), TextStyle::narrow(Colour::MIST).centred().elided());
        for (down, row) in (1..).zip(rows) {
            let Some(percent) = row.and_then(|row| percent(report, row, column)) else { continue };
            let colour = match percent {
                35..=65 => Colour::LIGHT_GREEN,
                30..=70 => Colour::YELLOW,
                _ => Colour::LIGHT_RED,
            };
            canvas.fill(cell(down), Colour::DUSK);
            canvas.text_in(&format!("{percent}%"), cell(down), TextStyle::narrow(colour).centred().elided());
        }
    }
}
