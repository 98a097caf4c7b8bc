//! Shows how much of a job is done.

use super::kit::*;

pub struct ProgressBar<'a> {
    common: Common<'a>,
    percent: i32,
    text: Text<'a>,
}

impl<'a> ProgressBar<'a> {
    common_options!();

    pub fn new(name: impl Into<Text<'a>>, done: usize, total: usize) -> Self {
        let percent = (done.min(total) as u128 * 100 / total.max(1) as u128) as i32;
        Self { common: Common::new(name, Focusability::Passive), percent, text: format!("{percent}%").into() }
    }

    /// Shown in place of the percentage.
    pub fn text(self, text: impl Into<Text<'a>>) -> Self {
        Self { text: text.into(), ..self }
    }
}

impl<A> Widget<A> for ProgressBar<'_> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        canvas.well(context.area, Colour::WELL);
        let inside = context.area.inset(1);
        let done = Rect { width: inside.width * self.percent / 100, ..inside };
        canvas.fill(done, Colour::GREEN);
        canvas.edges(done, Colour::LIGHT_GREEN, Colour::DARK_GREEN);
        canvas.text_in(&self.text, inside, TextStyle::narrow(Colour::WHITE).centred().shadowed(Colour::BLACK).elided());
    }

    fn value(&self, _: &mut Context) -> String {
        self.text.to_string()
    }
}
