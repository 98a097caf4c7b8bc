//! The words of a scene: the dialogue box, captions and the answers of a choice.

use vscc_arena::scene::{Line, Menu, Playback};
use vscc_core::scene::{Actor, Align};
use vscc_widgets::{Canvas, Colour, Face, Font, LINE_HEIGHT, Point, Rect, TextStyle, point, rect};

use super::{SceneView, unit};
use crate::hud;

/// Lengths are in pixels of the small mode.
const MARGIN: i32 = 4;
const PADDING: i32 = 4;
const FACE: i32 = 40;
const NAME_HEIGHT: i32 = 11;
const ANSWER_HEIGHT: i32 = 14;
/// The box grows to hold a long line, up to this many rows. Past that the text scrolls as it is typed.
const FEWEST_ROWS: i32 = 4;
const MOST_ROWS: usize = 14;
/// Ticks for which the sign to press a key is up, and then down.
const BLINK: u32 = 20;

/// The box, and the rows of its line.
struct Layout<'a> {
    panel: Rect,
    face: Option<(Actor, Rect)>,
    words: Rect,
    rows: Vec<&'a str>,
    pitch: i32,
}

impl<'a> Layout<'a> {
    fn of(font: &Font, view: Rect, line: Option<&'a Line>) -> Self {
        let (unit, mut room) = (unit(view), view.inset(MARGIN * unit(view)));
        let mut words = room.inset_by(PADDING * unit, 0);
        let face = line.and_then(|line| line.actor).map(|actor| {
            let cut = if actor == Actor::Opponent { Rect::cut_right } else { Rect::cut_left };
            (actor, cut(&mut words, FACE * unit))
        });
        words = words.inset_by((PADDING + 1) * unit, 0);
        let rows = line.map(|line| font.wrap(&line.text, Face::Narrow, words.width / unit)).unwrap_or_default();
        let pitch = font.line_height(line.map_or("", |line| &line.text)) * unit;
        let height = (rows.len().min(MOST_ROWS) as i32 * pitch)
            .clamp(FEWEST_ROWS * LINE_HEIGHT * unit, MOST_ROWS as i32 * LINE_HEIGHT * unit);
        let panel = room.cut_bottom(height + 2 * PADDING * unit);
        let top = panel.y + PADDING * unit;
        let face = face.map(|(actor, face)| (actor, rect(face.x, top, face.width, face.width)));
        Self { panel, face, words: rect(words.x, top + unit, words.width, height), rows, pitch }
    }
}

pub fn paint(canvas: &mut Canvas, view: Rect, playback: &Playback, scene: &SceneView) {
    let (font, unit) = (canvas.font().clone(), unit(view));
    if let Some(caption) = playback.line.as_ref().filter(|line| line.is_caption) {
        let room = view.inset(4 * MARGIN * unit);
        let rows = font.wrap(&caption.text, Face::Bold, room.width / unit);
        let pitch = (LINE_HEIGHT + 3) * unit;
        let words = room.centred(room.width, (rows.len() as i32).saturating_mul(pitch).min(room.height));
        let words = words.offset(0, -(words.y - room.y) / 3);
        paint_rows(canvas, caption, &rows, words, pitch, TextStyle::bold(Colour::WHITE).scaled(unit));
    } else if playback.has_box {
        paint_box(canvas, view, playback.line.as_ref(), scene);
    }
    if playback.wants_key() {
        let bob = i32::from((playback.tick / BLINK).is_multiple_of(2));
        let is_beside_a_face = playback.line.as_ref().is_some_and(|line| line.actor == Some(Actor::Opponent));
        let inward = MARGIN + 8 + if is_beside_a_face { FACE + PADDING } else { 0 };
        let tip = point(view.right() - inward * unit, view.bottom() - (MARGIN + 3 + bob) * unit);
        canvas.triangle([tip, tip.offset(-3 * unit, -3 * unit), tip.offset(3 * unit, -3 * unit)], Colour::GOLD);
    }
}

fn paint_box(canvas: &mut Canvas, view: Rect, line: Option<&Line>, scene: &SceneView) {
    let (unit, layout) = (unit(view), Layout::of(canvas.font(), view, line));
    paint_panel(canvas, layout.panel, unit, Colour::MIST, Colour::NAVY);
    let Some(line) = line else { return };
    if let Some((actor, face)) = layout.face {
        canvas.fill(face, Colour::SLATE);
        scene.costume(actor).paint_face(canvas, face, actor == Actor::Opponent);
        canvas.frame(face.inset(-1), Colour::STEEL);
    }
    if let Some(name) = &line.speaker {
        let width = (canvas.font().width(name, Face::Bold).min(view.width / unit / 2) + 2 * PADDING + 1) * unit;
        let mut row =
            layout.panel.inset_by(PADDING * unit, 0).offset(0, (2 - NAME_HEIGHT) * unit).cut_top(NAME_HEIGHT * unit);
        let is_opponent = line.actor == Some(Actor::Opponent);
        let tab = if is_opponent { row.cut_right(width) } else { row.cut_left(width) };
        paint_panel(canvas, tab, unit, Colour::MIST, if is_opponent { Colour::DARK_RED } else { Colour::DARK_BLUE });
        canvas.text_in(
            name,
            tab.inset_by(PADDING * unit, 0),
            TextStyle::bold(Colour::YELLOW).scaled(unit).centred().elided(),
        );
    }
    let style = TextStyle::narrow(Colour::WHITE).scaled(unit).shadowed(Colour::BLACK);
    paint_rows(canvas, line, &layout.rows, layout.words, layout.pitch, style);
}

/// With its corners cut off.
fn paint_panel(canvas: &mut Canvas, area: Rect, unit: i32, rim: Colour, inside: Colour) {
    for (area, colour) in [(area.inset(-1), Colour::BLACK), (area, rim)] {
        canvas.fill(area.inset_by(unit, 0), colour);
        canvas.fill(area.inset_by(0, unit), colour);
    }
    canvas.fill(area.inset(unit), inside);
}

/// As much as has been typed. Each row lies where it will when it is whole, so that nothing shifts.
fn paint_rows(canvas: &mut Canvas, line: &Line, rows: &[&str], area: Rect, pitch: i32, style: TextStyle) {
    let start_of = |row: &str| row.as_ptr().addr().saturating_sub(line.text.as_ptr().addr());
    let begun = rows.iter().rposition(|row| !row.is_empty() && start_of(row) < line.typed).map_or(0, |last| last + 1);
    let first = begun.saturating_sub((area.height / pitch) as usize);
    for (number, row) in (0..).zip(&rows[first..begun]) {
        let spare = area.width - canvas.font().width(row, style.face) * style.scale;
        let indent = match line.align {
            Align::Left => 0,
            Align::Centre => spare / 2,
            Align::Right => spare,
        };
        let typed = &row[..line.typed.saturating_sub(start_of(row)).min(row.len())];
        paint_letters(canvas, line, start_of(row), typed, area.origin().offset(indent, number * pitch), style);
    }
}

/// `letters` begin at the byte `start` of the line.
fn paint_letters(canvas: &mut Canvas, line: &Line, start: usize, letters: &str, mut at: Point, style: TextStyle) {
    for (offset, letter) in letters.char_indices() {
        let colour = line.colour_at(start + offset).map_or(style.colour, |colour| canvas.colour(colour));
        let letter = &letters[offset..offset + letter.len_utf8()];
        match line.is_caption {
            true => hud::outlined(canvas, letter, at, style.coloured(colour)),
            false => drop(canvas.text(letter, at, style.coloured(colour))),
        }
        at.x += canvas.font().width(letter, style.face) * style.scale;
    }
}

/// The answers that are in view, above the box. If there are too many, they go by pages.
pub fn answer_places(font: &Font, view: Rect, playback: &Playback) -> Vec<(usize, Rect)> {
    let Some(menu) = &playback.menu else { return Vec::new() };
    let (unit, pitch) = (unit(view), (ANSWER_HEIGHT + 2) * unit(view));
    let mut room = view.inset(MARGIN * unit);
    room.cut_top(NAME_HEIGHT * unit);
    room.height = (Layout::of(font, view, playback.line.as_ref()).panel.y - NAME_HEIGHT * unit - room.y).max(pitch);
    let widest = menu.answers.iter().map(|answer| font.width(&answer.text, Face::Narrow)).max().unwrap_or(0);
    let width =
        (widest.saturating_add(2 * ANSWER_HEIGHT + 2 * PADDING).saturating_mul(unit)).clamp(room.width / 3, room.width);
    let page = (room.height / pitch) as usize;
    let first = menu.marked / page * page;
    let shown = first..menu.answers.len().min(first + page);
    let centred = room.centred(width, shown.len() as i32 * pitch);
    // High up, so as to leave the fighters' faces clear.
    let top = rect(centred.x, room.y + (centred.y - room.y) / 5, width, ANSWER_HEIGHT * unit);
    shown.zip(0..).map(|(number, row)| (number, top.offset(0, row * pitch))).collect()
}

pub fn paint_answer(canvas: &mut Canvas, view: Rect, place: Rect, menu: &Menu, number: usize) {
    let (unit, answer) = (unit(view), &menu.answers[number]);
    let (rim, inside) =
        if number == menu.marked { (Colour::GOLD, Colour::BLUE) } else { (Colour::STEEL, Colour::NAVY) };
    paint_panel(canvas, place.inset(1), unit, rim, inside);
    let (style, mut words) = (TextStyle::narrow(Colour::WHITE).scaled(unit), place.inset_by(PADDING * unit, 0));
    canvas.text_in(
        &(number + 1).to_string(),
        words.cut_left(ANSWER_HEIGHT * unit),
        style.coloured(rim).centred().elided(),
    );
    let fitting = &answer.text[..canvas.font().fitting(&answer.text, Face::Narrow, words.width / unit - PADDING)];
    let ellipsis = if fitting.len() < answer.text.len() { "…" } else { "" };
    let at = words.origin().offset(0, (ANSWER_HEIGHT - 7) * unit / 2);
    paint_letters(canvas, answer, 0, &[fitting, ellipsis].concat(), at, style);
}

pub fn paint_hint(canvas: &mut Canvas, view: Rect, hint: &str) {
    hud::outlined(canvas, hint, point(view.right() - MARGIN, view.y + MARGIN), TextStyle::narrow(Colour::PALE).right());
}
