//! Scrolling rows of text. Only the rows in view are ever asked for.

use super::chooser::{Chooser, Layout, chooser_options};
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
pub struct List<'a, A> {
    common: Common<'a>,
    chooser: Chooser<'a, A>,
    row: Handler<'a, usize, Row<'a>>,
    columns: Vec<Column>,
    placeholder: Text<'a>,
}

impl<'a, A> List<'a, A> {
    common_options!();
    chooser_options!();

    /// `row` gives a `Row`, a `String` or a `&str`.
    pub fn new<R: Into<Row<'a>>>(name: impl Into<Text<'a>>, count: usize, row: impl Fn(usize) -> R + 'a) -> Self {
        Self {
            common: Common::new(name, Reach::TabOrClick),
            chooser: Chooser::new(count),
            row: Box::new(move |index| row(index).into()),
            columns: Vec::new(),
            placeholder: Text::default(),
        }
    }

    pub fn columns(self, columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), ..self }
    }

    /// Shown while there are no rows.
    pub fn placeholder(self, placeholder: impl Into<Text<'a>>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    fn layout(&self, area: Rect) -> Layout {
        Layout { scroller: Scroller::new(area.inset(1), self.chooser.count, LINE_HEIGHT), columns: 1 }
    }

    fn caption(&self, index: usize) -> String {
        (self.row)(index).text.into_owned()
    }
}

pub(super) fn paint_placeholder(canvas: &mut Canvas, area: Rect, placeholder: &str) {
    canvas.text_wrapped(placeholder, area.inset(PADDING + 1), TextStyle::narrow(Colour::STEEL).centred());
}

impl<A> Widget<A> for List<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        field_well(canvas, context.area, true, context.focused);
        let layout = self.layout(context.area);
        for (index, place) in self.chooser.visible(&layout, context.memory) {
            if self.common.enabled && context.hover.is_some_and(|at| place.contains(at)) {
                canvas.fill(place, Colour::DUSK);
            }
            (self.row)(index).paint(canvas, place, &self.columns, self.chooser.is_selected(index));
        }
        if self.chooser.count == 0 {
            paint_placeholder(canvas, context.area, &self.placeholder);
        }
        layout.scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        self.chooser.input(input, &self.layout(context.area), |index| self.caption(index), context, report)
    }

    fn value(&self, _: &mut Context) -> String {
        self.chooser.value(|index| self.caption(index))
    }

    fn parts(&self, context: &mut Context) -> Vec<Part> {
        let visible = self.chooser.visible(&self.layout(context.area), context.memory);
        visible.into_iter().map(|(index, place)| Part::new(self.caption(index), place)).collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        let pointed = context.hover.and_then(|at| self.chooser.item_at(at, &self.layout(context.area), context.memory));
        (self.row)(pointed.or(self.chooser.cursor())?).help_text()
    }
}
