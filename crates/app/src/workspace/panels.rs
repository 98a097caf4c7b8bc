//! Panels of controls in rows.

use vscc_core::Problem;
use vscc_widgets::{Area, Canvas, Colour, LINE_HEIGHT, Panel, Rect, Tabs, TextStyle, Ui};

use super::in_words;

pub const WIDTH: i32 = 160;
const ROW: i32 = 13;
const GAP: i32 = 2;
const MARGIN: i32 = 3;

/// Of a panel with so many rows.
pub const fn height(rows: i32) -> i32 {
    Panel::TITLE_HEIGHT + 1 + 2 * MARGIN + rows * (ROW + GAP) - GAP
}

/// Returns the room inside it.
pub fn panel<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, place: Rect, title: &'a str) -> Rect {
    ui.add(place, Panel::new(title).named(format!("{title} panel")));
    Panel::inside(place).inset(MARGIN)
}

/// One panel that shows any of several pages.
pub fn tabbed<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, place: Rect, tabs: Tabs<'a, A>) -> Rect {
    let inside = panel(ui, place, " ");
    ui.add(place.inset(1).cut_top(Panel::TITLE_HEIGHT - 1), tabs.on_title_bar());
    inside
}

pub fn row(room: &mut Rect) -> Rect {
    let row = room.cut_top(ROW);
    room.cut_top(GAP);
    row
}

pub fn last_row(room: &mut Rect) -> Rect {
    let row = room.cut_bottom(ROW);
    room.cut_bottom(GAP);
    row
}

/// Takes a red strip off the bottom of `room` if there are problems. A click on it reports `explain`.
pub fn warning<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: &mut Rect, problems: &[Problem], explain: A) {
    let [first, rest @ ..] = problems else { return };
    let more = if rest.is_empty() { String::new() } else { format!(" Click for {} more.", rest.len()) };
    let text = format!("{first}.{more}");
    let lines = ui.font().wrap(&text, vscc_widgets::Face::Narrow, room.width - 2 * MARGIN).len().min(3) as i32;
    let paint = move |canvas: &mut Canvas, strip: Rect| {
        canvas.fill(strip, Colour::DARK_RED);
        canvas.text_wrapped(&text, strip.inset_by(MARGIN, GAP), TextStyle::narrow(Colour::YELLOW).elided());
    };
    let strip = Area::new("Problems", paint).value(in_words(problems)).help("Click to read all of it.");
    let on_click =
        move |pointer: vscc_widgets::Pointer| pointer.is_left(vscc_widgets::PointerKind::Up).then(|| explain.clone());
    ui.add(room.cut_bottom(lines * LINE_HEIGHT + 2 * GAP), strip.on_pointer(on_click));
}
