//! Scrolling rows of text. Only the rows in view are ever asked for.

use super::chooser::{Chooser, Layout, Look};
use super::kit::*;
use super::scroller::Scroller;
use crate::{Align, Font};

const ICON_WIDTH: i32 = 11;

/// One line of a list or drop-down.
#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    text: Text<'a>,
    cells: Vec<Text<'a>>,
    colour: Option<Colour>,
    icon: Option<(Icon, Colour)>,
    help: Option<Text<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(text: impl Into<Text<'a>>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Adds the text of the next column.
    pub fn cell(mut self, text: impl Into<Text<'a>>) -> Self {
        self.cells.push(text.into());
        self
    }

    pub fn colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    pub fn icon(self, icon: Icon, colour: Colour) -> Self {
        Self { icon: Some((icon, colour)), ..self }
    }

    pub fn help(self, help: impl Into<Text<'a>>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The room that it would like.
    pub(super) fn width(&self, font: &Font) -> i32 {
        let cells: i32 = self.cells.iter().map(|cell| font.width(cell, Face::Narrow) + 2 * PADDING).sum();
        self.icon.map_or(0, |_| ICON_WIDTH) + font.width(&self.text, Face::Narrow) + cells
    }

    pub(super) fn help_text(&self) -> Option<String> {
        self.help.as_ref().map(Text::to_string)
    }

    /// Paints the icon and first column, in the row's own colour if it has one.
    pub(super) fn paint_text(&self, canvas: &mut Canvas, mut room: Rect, style: TextStyle) {
        if let Some((icon, colour)) = self.icon {
            canvas.icon_centred(icon, room.cut_left(ICON_WIDTH).offset(-1, 0), colour);
        }
        canvas.text_in(&self.text, room, style.coloured(self.colour.unwrap_or(style.colour)).elided());
    }

    /// Cells that have no column are given the room that they need, at the right.
    pub(super) fn paint(&self, canvas: &mut Canvas, place: Rect, columns: &[Column], selected: bool) {
        if selected {
            canvas.fill(place, Colour::SELECTED);
        }
        let mut room = place.inset_by(PADDING - 1, 0);
        for (index, cell) in self.cells.iter().enumerate().rev() {
            let needed = || Column::right(canvas.font().width(cell, Face::Narrow).min(room.width / 2));
            let Column { width, align } = columns.get(index).copied().unwrap_or_else(needed);
            let colour = self.colour.unwrap_or(if selected { Colour::WHITE } else { Colour::MIST });
            canvas.text_in(cell, room.cut_right(width), TextStyle { align, ..TextStyle::narrow(colour).elided() });
            room.cut_right(PADDING + 1);
        }
        self.paint_text(canvas, room, TextStyle::narrow(if selected { Colour::VALUE } else { Colour::PALE }));
    }
}

impl<'a> From<&'a str> for Row<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Row<'_> {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

/// A column after the first, which takes whatever room is left.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    width: i32,
    align: Align,
}

impl Column {
    pub const fn left(width: i32) -> Self {
        Self { width, align: Align::Left }
    }

    pub const fn right(width: i32) -> Self {
        Self { width, align: Align::Right }
    }
}

/// Its height is best 2 more than a multiple of `LINE_HEIGHT`.
pub type List<'a, A> = Chooser<'a, A, Rows<'a>>;

pub struct Rows<'a> {
    row: Handler<'a, usize, Row<'a>>,
    columns: Vec<Column>,
}

impl<'a, A> List<'a, A> {
    /// `row` gives a `Row`, a `String` or a `&str`.
    pub fn new<R: Into<Row<'a>>>(name: impl Into<Text<'a>>, count: usize, row: impl Fn(usize) -> R + 'a) -> Self {
        Self::with_look(name, count, Rows { row: Box::new(move |index| row(index).into()), columns: Vec::new() })
    }

    pub fn columns(mut self, columns: impl IntoIterator<Item = Column>) -> Self {
        self.look.columns = columns.into_iter().collect();
        self
    }
}

impl Look for Rows<'_> {
    fn layout(&self, inside: Rect, count: usize) -> Layout {
        Layout { scroller: Scroller::new(inside, count, LINE_HEIGHT), columns: 1 }
    }

    fn caption(&self, index: usize) -> String {
        (self.row)(index).text.into_owned()
    }

    fn paint(&self, canvas: &mut Canvas, place: Rect, index: usize, selected: bool, pointed: bool) {
        if pointed {
            canvas.fill(place, Colour::DUSK);
        }
        (self.row)(index).paint(canvas, place, &self.columns, selected);
    }

    fn help(&self, pointed: Option<usize>, cursor: Option<usize>, _: &str) -> Option<String> {
        (self.row)(pointed.or(cursor)?).help_text()
    }
}
