//! Plays scenes one after another, and then closes.

use std::collections::VecDeque;

use vscc_arena::scene::Input;
use vscc_widgets::{Event, Key, Ui};

use super::Showing;
use crate::context::Context;
use crate::dialogs::Question;
use crate::screen::Screen;
use crate::speaker::Sound;

pub struct Theatre {
    showings: VecDeque<Showing>,
}

impl Theatre {
    pub fn new(showings: impl IntoIterator<Item = Showing>, cx: &mut Context) -> Self {
        let mut showings: VecDeque<Showing> = showings.into_iter().collect();
        // A scene that opens in the dark must not be seen before its first tick.
        showings.iter_mut().take(1).for_each(|first| first.step(cx));
        Self { showings }
    }

    /// Opens it, and says whether there was anything to show.
    pub fn open(showings: Vec<Showing>, cx: &mut Context) -> bool {
        let theatre = Some(showings).filter(|showings| !showings.is_empty()).map(|showings| Self::new(showings, cx));
        theatre.map(|theatre| cx.open(theatre)).is_some()
    }
}

impl Screen for Theatre {
    type Action = Input;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, _: &'a Context) {
        self.showings.front().into_iter().for_each(|showing| showing.describe(ui, "Esc skips"));
    }

    fn act(&mut self, input: Input, _: &mut Context) {
        self.showings.front_mut().into_iter().for_each(|showing| showing.give(input));
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        let Some(showing) = self.showings.front_mut() else { return cx.close() };
        showing.hear(event, cx);
        if showing.is_skipped() || matches!(event, Event::KeyDown { chord, repeat: false } if chord.key == Key::Escape)
        {
            cx.sound(Sound::StopAll);
            cx.close();
        } else if showing.is_over() {
            let runaway = showing.runaway();
            *self = Self::new(self.showings.drain(1..), cx);
            if self.showings.is_empty() {
                cx.close();
            }
            if let Some(problem) = runaway {
                cx.open(Question::new("Scene stopped", format!("{problem}.")).cancel("OK"));
            }
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        Some(self.showings.front().map_or(0, Showing::wake_in))
    }
}
