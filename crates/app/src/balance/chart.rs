//! The bars of the balance dialog.

use vscc_arena::balance::{MoveRecord, Record, Verdict};
use vscc_widgets::{Canvas, Colour, LINE_HEIGHT, Rect, TextStyle, rect};

const FIGURE_WIDTH: i32 = 30;

fn name_width(chart: Rect) -> i32 {
    chart.width * 2 / 7
}

fn along(track: Rect, share: f64) -> i32 {
    track.x + (f64::from(track.width) * share).round() as i32
}

fn paint_bar(canvas: &mut Canvas, track: Rect, share: f64, colour: Colour) {
    canvas.fill(track, Colour::DUSK);
    canvas.fill(Rect::from_edges(track.x, track.y, along(track, share), track.bottom()), colour);
}

/// A bar for each fighter, with a whisker for the uncertainty and a mark at an even share.
pub fn paint_win_rates(canvas: &mut Canvas, area: Rect, fighters: &[Record], names: [&str; 2]) {
    canvas.well(area, Colour::WELL);
    let mut rows = area.inset(2);
    let height = rows.height / 2;
    for ((record, name), colour) in fighters.iter().zip(names).zip([Colour::LIGHT_RED, Colour::CYAN]) {
        let mut row = rows.cut_top(height).inset_by(1, 0);
        let (low, high) = record.interval();
        canvas.text_in(name, row.cut_left(name_width(area)), TextStyle::narrow(Colour::WHITE).elided());
        let figure = format!("{:.1}% ±{:.1}", 100.0 * record.win_rate(), 50.0 * (high - low));
        canvas.text_in(&figure, row.cut_right(72), TextStyle::narrow(Colour::VALUE).right());
        let track = row.inset(2);
        paint_bar(canvas, track, record.win_rate(), colour);
        canvas.fill(rect(along(track, 0.5), row.y, 1, row.height), Colour::STEEL);
        let (left, right) = (along(track, low), along(track, high));
        canvas.fill(rect(left, track.centre().y, right - left, 1), Colour::WHITE);
        for x in [left, right] {
            canvas.fill(rect(x, track.y + 1, 1, track.height - 2), Colour::WHITE);
        }
    }
}

/// The rows under the heading.
pub fn rows_in(area: Rect) -> usize {
    ((area.height - 4) / LINE_HEIGHT - 1).max(1) as usize
}

/// The place among the moves on show of the one at height `y`.
pub fn row_at(area: Rect, y: i32) -> Option<usize> {
    usize::try_from((y - area.y - 2).div_euclid(LINE_HEIGHT) - 1).ok().filter(|&row| row < rows_in(area))
}

/// Each move's share of the fighter's damage, from move `first` on.
pub fn paint_moves(canvas: &mut Canvas, area: Rect, record: &Record, first: usize) {
    canvas.well(area, Colour::WELL);
    let mut rows = area.inset(2).inset_by(2, 0);
    let mut paint_row = |canvas: &mut Canvas, cells: [&str; 4], colour| {
        let mut row = rows.cut_top(LINE_HEIGHT);
        canvas.text_in(cells[0], row.cut_left(name_width(area)), TextStyle::narrow(colour).elided());
        for (cell, width) in cells[1..].iter().zip([FIGURE_WIDTH, FIGURE_WIDTH + 12, FIGURE_WIDTH]) {
            canvas.text_in(cell, row.cut_right(width), TextStyle::narrow(colour).right().elided());
        }
        row
    };
    let heading = paint_row(canvas, ["Move", "Hits", "Uses", ""], Colour::MIST);
    canvas.text_in("Share of the damage", heading.inset_by(2, 0), TextStyle::narrow(Colour::MIST));
    let most = record.moves.iter().map(|found| found.tally.damage).max().unwrap_or(0).max(1);
    let total = record.damage().max(1);
    for MoveRecord { name, tally, verdict, .. } in record.moves.iter().skip(first).take(rows_in(area)) {
        let colour = match verdict {
            None => Colour::WHITE,
            Some(Verdict::Dominates) => Colour::LIGHT_RED,
            Some(_) => Colour::YELLOW,
        };
        let hits = (100 * tally.hits).checked_div(tally.uses).map_or("-".into(), |rate| format!("{rate}%"));
        let share = format!("{:.0}%", 100.0 * tally.damage as f64 / total as f64);
        let track = paint_row(canvas, [name, &hits, &tally.uses.to_string(), &share], colour).inset_by(2, 1);
        paint_bar(
            canvas,
            track,
            tally.damage as f64 / most as f64,
            if verdict.is_some() { Colour::RED } else { Colour::CYAN },
        );
        let words = verdict.map_or("", Verdict::words);
        canvas.text_in(words, track.inset_by(2, 0), TextStyle::narrow(Colour::YELLOW).elided());
    }
    let (count, shown) = (record.moves.len() as i32, rows_in(area) as i32);
    if count > shown {
        let track = area.inset(1);
        let thumb = rect(
            track.right() - 2,
            track.y + track.height * first as i32 / count,
            2,
            (track.height * shown / count).max(2),
        );
        canvas.fill(thumb, Colour::MIST);
    }
}
