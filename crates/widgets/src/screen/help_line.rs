//! The Message Box of the 1997 design: one line of quick help at the bottom of the screen.

use crate::mode::HELP_LINE_HEIGHT;
use crate::{Canvas, Colour, Face, TextStyle};

/// Text too long for the line is shown a piece at a time.
const PAGE_MS: u32 = 2500;

#[derive(Default)]
pub struct HelpLine {
    text: String,
    pages: usize,
    shown_for: u32,
}

impl HelpLine {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn wake_in(&self) -> Option<u32> {
        (self.pages > 1).then_some(PAGE_MS - self.shown_for % PAGE_MS)
    }

    /// Returns whether the next piece of a long text is due.
    pub fn pass_time(&mut self, millis: u32) -> bool {
        let turns = self.wake_in().is_some_and(|due| millis >= due);
        self.shown_for = self.shown_for.wrapping_add(millis);
        turns
    }

    /// Shows the message if there is one, and the help otherwise.
    pub fn paint(&mut self, canvas: &mut Canvas, message: Option<&str>, help: &str) {
        let text = message.unwrap_or(help);
        if self.text != text {
            *self = Self { text: text.to_owned(), ..Self::default() };
        }
        let line = canvas.bounds().cut_bottom(HELP_LINE_HEIGHT);
        canvas.fill(line, if message.is_some() { Colour::GOLD } else { Colour::HELP_LINE });
        let room = line.inset_by(3, 0);
        let font = canvas.font().clone();
        if font.width(text, Face::Bold) <= room.width && !text.contains('\n') {
            self.pages = 1;
            canvas.text_in(text, room, TextStyle::bold(Colour::BLACK));
            return;
        }
        let pages = font.wrap(text, Face::Narrow, room.width - font.width("…", Face::Narrow));
        self.pages = pages.len();
        let page = (self.shown_for / PAGE_MS) as usize % pages.len().max(1);
        let more = if page + 1 < pages.len() { "…" } else { "" };
        let shown = format!("{}{more}", pages.get(page).copied().unwrap_or_default());
        canvas.text_in(&shown, room, TextStyle::narrow(Colour::BLACK));
    }
}
