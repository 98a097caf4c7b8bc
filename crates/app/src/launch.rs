//! Puts the app in a real window, with a speaker.

use std::path::Path;

use vscc_core::{Character, Refusal};
use vscc_widgets::{Canvas, Event, FontError};

use crate::context::Context;
use crate::editor::Editor;
use crate::files::{self, Home, Start};
use crate::screen::Screen;
use crate::speaker::Speaker;
use crate::window::{self, Program, WindowError};
use crate::{App, Mode};

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Font(#[from] FontError),
}

/// The editor, on a character's directory or else the sample fighter. `mode` overrides the one in the settings.
pub fn editor(directory: Option<&Path>, mode: Option<Mode>, scale: Option<u32>) -> Result<(), LaunchError> {
    run(editor_app(directory, mode, Home::usual())?, scale)
}

/// As `editor`, before it has a window. With no `home`, neither settings nor a journal are kept.
pub fn editor_app(directory: Option<&Path>, mode: Option<Mode>, home: Option<Home>) -> Result<App, LaunchError> {
    let start = directory.map_or_else(|| Ok(Start::sample()), Start::at)?;
    let mut app = App::new(Context::new(crate::font()?, Mode::default(), Character::new("")), Editor::default());
    app.run(|cx| {
        files::begin(cx, start, home);
        cx.mode = mode.unwrap_or(cx.files.settings.mode);
    });
    Ok(app)
}

/// A screen other than the editor, such as a match. Closing it ends the program.
pub fn screen<S: Screen>(
    character: Character,
    mode: Option<Mode>,
    scale: Option<u32>,
    first: impl FnOnce(&mut Context) -> S,
) -> Result<(), LaunchError> {
    let mut cx = Context::new(crate::font()?, Mode::default(), character);
    files::move_in(&mut cx, Home::usual());
    cx.mode = mode.unwrap_or(cx.files.settings.mode);
    let first = first(&mut cx);
    run(App::new(cx, first), scale)
}

pub fn run(app: App, scale: Option<u32>) -> Result<(), LaunchError> {
    let mut windowed = Windowed { app, speaker: Speaker::default() };
    let outcome = window::run(&mut windowed, scale);
    if outcome.is_err() {
        windowed.app.run(files::abandon_journal);
    }
    Ok(outcome?)
}

struct Windowed {
    app: App,
    speaker: Speaker,
}

impl Program for Windowed {
    fn event(&mut self, event: Event) {
        self.app.event(event);
        self.app.take_sounds().into_iter().for_each(|sound| self.speaker.send(sound));
    }

    fn wake_in(&self) -> Option<u32> {
        self.app.wake_in()
    }

    fn paint(&mut self) -> bool {
        self.app.paint()
    }

    fn canvas(&self) -> &Canvas {
        self.app.canvas()
    }

    fn title(&self) -> String {
        self.app.title()
    }

    fn close_requested(&mut self) {
        self.app.close_requested();
    }

    fn is_finished(&self) -> bool {
        self.app.is_finished()
    }
}
