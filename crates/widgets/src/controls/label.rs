//! Text that only informs.

use super::kit::*;
use crate::Align;

pub struct Label<'a> {
    common: Common<'a>,
    text: Text<'a>,
    style: TextStyle,
    wrapped: bool,
}

impl<'a> Label<'a> {
    common_options!();

    pub fn new(text: impl Into<Text<'a>>) -> Self {
        let text = text.into();
        let common = Common::new(text.clone(), Focusability::Passive);
        Self { common, text, style: TextStyle::narrow(Colour::TEXT), wrapped: false }
    }

    pub fn colour(mut self, colour: Colour) -> Self {
        self.style.colour = colour;
        self
    }

    pub fn bold(mut self) -> Self {
        self.style.face = Face::Bold;
        self
    }

    pub fn centred(mut self) -> Self {
        self.style.align = Align::Centre;
        self
    }

    pub fn right(mut self) -> Self {
        self.style.align = Align::Right;
        self
    }

    /// The text is the user's, and may be shortened without that being a fault.
    pub fn elided(mut self) -> Self {
        self.style.elide = true;
        self
    }

    /// Several lines, from the top.
    pub fn wrapped(self) -> Self {
        Self { wrapped: true, ..self }
    }
}

impl<A> Widget<A> for Label<'_> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let style = if self.common.enabled { self.style } else { self.style.coloured(Colour::DISABLED) };
        if self.wrapped {
            canvas.text_wrapped(&self.text, context.area, style);
        } else {
            canvas.text_in(&self.text, context.area, style);
        }
    }

    fn value(&self, _: &mut Context) -> String {
        self.text.to_string()
    }
}
