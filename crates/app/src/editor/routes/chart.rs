//! Draws the chart of routes, and says what lies at a point of it.

use vscc_core::{Branch, Character, Destination};
use vscc_widgets::{Area, Canvas, Colour, Face, Host, Point, Rect, TextStyle, icons, point, rect};

use super::{Action, Drag, Line, Routes};
use crate::context::Context;
use crate::editor::links::Link;
use crate::editor::{notes, sentences};

const ROW: i32 = 13;
const HEADING: i32 = 11;
const SHORTEST_THUMB: i32 = 8;

/// The two parts that scroll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Chart,
    Destinations,
}

/// The first three hold the index of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    From(usize),
    Arrow(usize),
    To(usize),
    Destination(usize),
    Bar(Column),
}

pub struct Layout {
    pub bar: Rect,
    pub body: Rect,
    pub footer: Rect,
    from: Rect,
    arrow: Rect,
    to: Rect,
    destinations: Rect,
    scroll_bars: [Rect; 2],
}

impl Layout {
    pub fn of(cx: &Context) -> Self {
        let (mode, mut body) = (cx.mode, cx.room().rect());
        let (bar, footer) = (body.cut_top(mode.pick(17, 12)), body.cut_bottom(mode.pick(22, 11)));
        let (mut room, name) = (body, cx.wider(mode.pick(128, 64)));
        room.cut_top(HEADING + 1);
        room.cut_left(2);
        let (right_bar, destinations) = (room.cut_right(8).inset_by(1, 0), room.cut_right(name));
        let (left_bar, to) = (room.cut_right(10).inset_by(2, 0), room.cut_right(name - mode.pick(16, 4)));
        let from = room.cut_left(name);
        Self { bar, body, footer, from, arrow: room, to, destinations, scroll_bars: [left_bar, right_bar] }
    }

    pub fn rows(&self) -> usize {
        (self.from.height / ROW) as usize
    }

    pub fn column_at(&self, at: Point) -> Column {
        if at.x < self.destinations.x { Column::Chart } else { Column::Destinations }
    }

    /// The first row to show, so that the middle of the thumb is at `at`.
    pub fn row_for_bar(&self, at: Point, count: usize) -> isize {
        (at.y - self.from.y) as isize * count as isize / self.from.height as isize - self.rows() as isize / 2
    }
}

/// The place of the row that is so many down from the top of a column.
fn cell(column: Rect, row: usize) -> Rect {
    rect(column.x, column.y + row as i32 * ROW, column.width, ROW - 1)
}

impl Routes {
    pub(super) fn place_at(&self, at: Point, cx: &Context) -> Option<Place> {
        let layout = Layout::of(cx);
        let column = layout.column_at(at);
        if layout.scroll_bars[column as usize].inset_by(-1, 0).contains(at) {
            return Some(Place::Bar(column));
        }
        let row = usize::try_from((at.y - layout.from.y).div_euclid(ROW)).ok().filter(|row| *row < layout.rows())?;
        let index = Some(self.scroll[column as usize] + row).filter(|index| *index < self.count(column))?;
        if column == Column::Destinations {
            return layout.destinations.contains(at).then_some(Place::Destination(index));
        }
        match self.lines[index] {
            _ if layout.from.contains(at) => Some(Place::From(index)),
            Line { link: None, .. } => None,
            Line { is_conditions: false, .. } if layout.to.contains(at) => Some(Place::To(index)),
            _ => layout.arrow.union(layout.to).contains(at).then_some(Place::Arrow(index)),
        }
    }

    /// The row on the screen and the index of each item in view.
    fn in_view(&self, column: Column, layout: &Layout) -> impl Iterator<Item = (usize, usize)> + use<> {
        (self.scroll[column as usize]..self.count(column)).take(layout.rows()).enumerate()
    }

    /// A move's box is on its first row in view.
    fn has_box(&self, row: usize, index: usize) -> bool {
        row == 0 || self.lines[index - 1].from != self.lines[index].from
    }

    pub(super) fn area<'a>(&'a self, cx: &'a Context) -> Area<'a, Action> {
        Area::with_state("Chart", move |canvas, _, state| self.paint(canvas, state.hover, cx))
            .help("Drag from one move to another to link them. Click an arrow to edit it.")
            .help_at(move |_, at| self.help(self.place_at(at, cx)?, cx.character()))
            .parts(move |_| self.parts(cx))
    }

    fn help(&self, place: Place, character: &Character) -> Option<String> {
        if let Place::Arrow(index) = place {
            let Line { from, link, .. } = self.lines[index];
            let sentence = link?.words(character.moves.get(from)?, character)?.sentence;
            return Some(notes::of_link(character, from, link?).unwrap_or(sentence));
        }
        let to = self.destination_at(place, character)?;
        let name = sentences::destination(&to, character);
        Some(match (place, to) {
            (Place::From(_), _) => format!("{name}: drag it to where it should lead. Double-click edits it."),
            (_, Destination::Move(_)) => format!("{name}: drag a move here to lead to it. Click for its own routes."),
            (_, Destination::Jump | Destination::Control) => format!("{name}: drag a move here to lead to it."),
            (_, group) => {
                let branch = Branch::to(group);
                let members =
                    character.moves.iter().filter(|(id, it)| !it.inputs().is_empty() && branch.offers(*id, it));
                let names: Vec<_> = members.map(|(_, member)| &*member.name).collect();
                format!("{name} is {}.", if names.is_empty() { "no move yet".into() } else { names.join(", ") })
            }
        })
    }

    fn parts(&self, cx: &Context) -> Vec<(String, Rect)> {
        let (layout, character, mut parts) = (Layout::of(cx), cx.character(), Vec::new());
        for (row, index) in self.in_view(Column::Chart, &layout) {
            let line = self.lines[index];
            let Some(from) = character.moves.get(line.from) else { continue };
            parts.extend(self.has_box(row, index).then(|| (format!("From {}", from.name), cell(layout.from, row))));
            let words = line.link.filter(|_| !line.is_conditions).and_then(|link| link.words(from, character));
            parts.extend(words.map(|words| (format!("{} to {}", from.name, words.to), cell(layout.arrow, row))));
        }
        for (row, index) in self.in_view(Column::Destinations, &layout) {
            let name = sentences::destination(&self.destinations[index], character);
            parts.push((format!("To {name}"), cell(layout.destinations, row)));
        }
        parts
    }

    fn paint(&self, canvas: &mut Canvas, hover: Option<Point>, cx: &Context) {
        let (layout, character) = (Layout::of(cx), cx.character());
        let headings = [
            (layout.from, "From"),
            (layout.arrow, "Input and moment"),
            (layout.to, "To"),
            (layout.destinations, cx.mode.pick("Drag a move to", "Drag to")),
        ];
        for (column, heading) in headings {
            let place = Rect { y: layout.body.y + 1, height: HEADING, ..column };
            canvas.text_in(heading, place, TextStyle::narrow(Colour::STEEL).centred());
        }
        let dragged = self.drag.and_then(|Drag { began, start, at }| Some((began, start, at?)));
        let dragged = dragged.filter(|(began, ..)| self.move_at(*began, character).is_some());
        let pointed = match dragged {
            Some((began, _, at)) => self.dropped(began, at, cx).and(self.place_at(at, cx)),
            None => hover.and_then(|at| self.place_at(at, cx)),
        };
        for (row, index) in self.in_view(Column::Chart, &layout) {
            self.paint_line(canvas, &layout, row, index, pointed, character);
        }
        if self.lines.is_empty() {
            let words = if self.find.is_empty() && !self.linked_only {
                "There is no attack to link yet."
            } else {
                "No move matches."
            };
            canvas.text_in(words, layout.from.union(layout.to), TextStyle::narrow(Colour::MIST).centred());
        }
        for (row, index) in self.in_view(Column::Destinations, &layout) {
            let is_pointed = pointed == Some(Place::Destination(index));
            self.paint_box(canvas, cell(layout.destinations, row), &self.destinations[index], is_pointed, character);
        }
        for (column, bar) in [Column::Chart, Column::Destinations].into_iter().zip(layout.scroll_bars) {
            canvas.fill(bar, Colour::MIDNIGHT);
            let along = |rows: usize| (rows as i64 * i64::from(bar.height) / self.count(column) as i64) as i32;
            if self.count(column) > layout.rows() {
                let (top, height) = (along(self.scroll[column as usize]), along(layout.rows()).max(SHORTEST_THUMB));
                canvas.bevel(rect(bar.x, bar.y + top, bar.width, height).kept_inside(bar), Colour::FACE);
            }
        }
        if let Some((_, start, at)) = dragged {
            canvas.arrow(start, at, 2, Colour::YELLOW);
        }
    }

    fn paint_line(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        row: usize,
        index: usize,
        pointed: Option<Place>,
        character: &Character,
    ) {
        let line = self.lines[index];
        let Some(from) = character.moves.get(line.from) else { return };
        let (source, arrow) = (cell(layout.from, row), cell(layout.arrow, row));
        let is_same_arrow =
            |other: usize| self.lines.get(other).is_some_and(|it| (it.from, it.link) == (line.from, line.link));
        let (stem, middle) = (source.right() - 8, arrow.centre().y);
        if self.has_box(row, index) {
            self.paint_box(
                canvas,
                source,
                &Destination::Move(line.from),
                pointed == Some(Place::From(index)),
                character,
            );
        }
        let Some((link, branch)) = line.link.and_then(|link| Some((link, link.as_branch(from)?))) else { return };
        let is_lit = is_same_arrow(self.cursor) || matches!(pointed, Some(Place::Arrow(at)) if is_same_arrow(at));
        let ground = if is_lit { Colour::SLATE } else { Colour::WELL };
        canvas.fill(if line.is_conditions { arrow.union(cell(layout.to, row)) } else { arrow }, ground);
        if !self.has_box(row, index) {
            let goes_on =
                self.lines.get(index + 1).is_some_and(|next| next.from == line.from && next.link != line.link);
            let has_more = goes_on || self.lines.get(index + 2).is_some_and(|next| next.from == line.from);
            let end = if has_more { source.bottom() } else { middle };
            if has_more || !line.is_conditions {
                canvas.line(point(stem, source.y - 1), point(stem, end), Colour::STEEL);
            }
            if !line.is_conditions {
                canvas.line(point(stem, middle), point(arrow.x, middle), Colour::STEEL);
            }
        }
        if line.is_conditions {
            let room = arrow.union(cell(layout.to, row)).inset_by(3, 0).offset(3, -1);
            canvas.text_in(&sentences::conditions(&branch.conditions), room, TextStyle::narrow(Colour::GOLD).elided());
            return;
        }
        let Some(words) = link.words(from, character) else { return };
        let is_idle = notes::of_link(character, line.from, link).is_some();
        let colour = if is_idle {
            Colour::LIGHT_RED
        } else if branch.is_automatic() {
            Colour::LIGHT_CYAN
        } else {
            Colour::LIGHT_GREEN
        };
        canvas.arrow(point(arrow.x, middle), point(arrow.right() - 2, middle), 1, colour);
        let mut room = Rect::from_edges(arrow.x + 4, arrow.y, arrow.right() - 9, arrow.bottom());
        if is_idle {
            let sign = room.cut_left(11);
            canvas.fill(sign, ground);
            canvas.icon_centred(icons::WARNING, sign, colour);
        }
        let label = room.cut_left(canvas.font().width(&words.label, Face::Narrow) + 3);
        canvas.fill(label, ground);
        canvas.text_in(&words.label, label.inset_by(1, 0).offset(1, 0), TextStyle::narrow(colour).elided());
        let (end, is_pointed) = (cell(layout.to, row), pointed == Some(Place::To(index)));
        match link {
            Link::Cancel => paint_name(canvas, end, &words.to, "", (Colour::DARK_CYAN, Colour::WHITE), false),
            _ => self.paint_box(canvas, end, &branch.to, is_pointed, character),
        }
    }

    /// The lit move is lit wherever it appears.
    fn paint_box(&self, canvas: &mut Canvas, place: Rect, of: &Destination, is_pointed: bool, character: &Character) {
        let name = sentences::destination(of, character);
        let Destination::Move(id) = *of else {
            return paint_name(canvas, place, &name, "", (Colour::DARK_CYAN, Colour::WHITE), is_pointed);
        };
        let is_lit = self.lines.get(self.cursor).is_some_and(|line| line.from == id);
        let input = character.moves.get(id).and_then(|found| {
            Some(format!("{}{}", if found.is_air_only() { "air " } else { "" }, found.inputs().first()?))
        });
        let colours = if is_lit { (Colour::BLUE, Colour::YELLOW) } else { (Colour::DUSK, Colour::PALE) };
        paint_name(canvas, place, &name, &input.unwrap_or_default(), colours, is_pointed);
    }
}

/// The input is shown if the name leaves room for it.
fn paint_name(
    canvas: &mut Canvas,
    place: Rect,
    name: &str,
    input: &str,
    (face, ink): (Colour, Colour),
    is_pointed: bool,
) {
    canvas.fill(place, face);
    canvas.frame(place, if is_pointed { Colour::YELLOW } else { Colour::STEEL });
    let mut room = place.inset_by(3, 0);
    room.cut_left(canvas.text_in(name, room, TextStyle::narrow(ink).elided()).width + 3);
    if canvas.font().width(input, Face::Narrow) <= room.width {
        canvas.text_in(input, room, TextStyle::narrow(Colour::CYAN).right());
    }
}
