//! Wrapped text that scrolls.

use super::kit::*;
use super::scroller::{BAR_WIDTH, Scroller};
use crate::Font;

pub struct TextView<'a> {
    common: Common<'a>,
    paragraphs: Vec<(Text<'a>, TextStyle)>,
}

impl<'a> TextView<'a> {
    common_options!();

    /// Starts with some plain text, which may be empty.
    pub fn new(name: impl Into<Text<'a>>, text: impl Into<Text<'a>>) -> Self {
        Self { common: Common::new(name, Focusability::TabOrClick), paragraphs: Vec::new() }.paragraph(text)
    }

    pub fn paragraph(self, text: impl Into<Text<'a>>) -> Self {
        self.styled(text, TextStyle::narrow(Colour::PALE))
    }

    pub fn heading(self, text: impl Into<Text<'a>>) -> Self {
        self.styled(text, TextStyle::bold(Colour::YELLOW))
    }

    /// Adds text that starts on a new line. A lone `"\n"` leaves a blank one.
    pub fn styled(mut self, text: impl Into<Text<'a>>, style: TextStyle) -> Self {
        self.paragraphs.push((text.into(), style));
        self
    }

    /// Up, Down, PgUp and PgDn scroll it wherever the focus is.
    pub fn steered(mut self) -> Self {
        self.common.shortcuts.extend([Key::Up, Key::Down, Key::PageUp, Key::PageDown].map(Chord::plain));
        self
    }

    fn layout(&self, area: Rect, font: &Font) -> (Vec<(&str, TextStyle)>, Scroller) {
        let width = area.width - 2 * PADDING - 2 - BAR_WIDTH;
        let lines: Vec<_> = (self.paragraphs.iter())
            .flat_map(|(text, style)| font.wrap(text, style.face, width).into_iter().map(|line| (line, *style)))
            .collect();
        let scroller = Scroller::new(area.inset(1), lines.len(), LINE_HEIGHT);
        (lines, scroller)
    }
}

impl<A> Widget<A> for TextView<'_> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        field_well(canvas, context.area, true, context.focused);
        let (lines, scroller) = self.layout(context.area, context.font);
        for row in scroller.visible(context.memory) {
            let (line, style) = lines[row];
            canvas.text_in(line, scroller.place(row, context.memory).inset_by(PADDING, 0).offset(0, 1), style.elided());
        }
        scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, _: &mut dyn FnMut(A)) -> bool {
        let (_, scroller) = self.layout(context.area, context.font);
        match input {
            Input::Key(chord) | Input::Shortcut(chord) => {
                scroller.rows_for(chord.key).map(|rows| scroller.scroll_by(rows, context.memory)).is_some()
            }
            _ => scroller.input(input, context),
        }
    }

    fn value(&self, _: &mut Context) -> String {
        let texts: Vec<&str> =
            self.paragraphs.iter().map(|(text, _)| &**text).filter(|text| !text.is_empty()).collect();
        texts.join("\n")
    }
}
