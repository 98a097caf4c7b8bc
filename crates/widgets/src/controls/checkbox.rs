//! A box with a tick. It reports the value that it would like to have.

use super::kit::*;

const BOX_SIZE: i32 = 9;

pub struct Checkbox<'a, A> {
    common: Common<'a>,
    caption: Text<'a>,
    on: bool,
    colour: Colour,
    on_change: Handler<'a, bool, A>,
}

impl<'a, A> Checkbox<'a, A> {
    common_options!();

    pub fn new(caption: impl Into<Text<'a>>, on: bool, on_change: impl Fn(bool) -> A + 'a) -> Self {
        let caption = caption.into();
        let common = Common::new(caption.clone(), Focusability::Tab);
        Self { common, caption, on, colour: Colour::TEXT, on_change: Box::new(on_change) }
    }

    /// The colour of the caption.
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}

impl<A> Widget<A> for Checkbox<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let enabled = self.common.enabled;
        let mut rest = context.area;
        let square = rest.cut_left(BOX_SIZE).centred(BOX_SIZE, BOX_SIZE);
        let pressed = context.memory.held.is_some() && context.hover.is_some();
        canvas.well(square, if enabled && !pressed { Colour::WHITE } else { Colour::FACE });
        if self.on {
            canvas.icon_centred(icons::TICK, square, if enabled { Colour::RED } else { Colour::DISABLED });
        }
        rest.cut_left(PADDING);
        let colour = if enabled { self.colour } else { Colour::DISABLED };
        let caption = canvas.text_in(&self.caption, rest, TextStyle::narrow(colour));
        if context.focused {
            canvas.dotted_frame(caption.inset_by(-2, -2).intersection(context.area), colour);
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let fires = clicked(input, context);
        if fires {
            report((self.on_change)(!self.on));
        }
        fires
    }

    fn value(&self, _: &mut Context) -> String {
        on_or_off(self.on)
    }
}
