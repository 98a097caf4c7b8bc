//! Puts the app in a real window.

use std::path::{Path, PathBuf};

use vscc_core::{Character, Refusal};
use vscc_desktop::window::{self, WindowError};
use vscc_game::Game;
use vscc_player::Title;
use vscc_widgets::{FontError, Mode, Screen};

use crate::context::Context;
use crate::editor::Editor;
use crate::files::Home;
use crate::{App, commands, dropped, import, opening};

pub use crate::housekeeping::abandon_journal;

const WITHOUT_A_DISPLAY: &str = ".\nRun this from a desktop. These commands need no display: new, import, refresh, check, \
    compile, info, unpack, render, stage, game, publish, trace, balance, export and scene --transcript; see vscc --help.";

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("{0}{advice}", advice = if matches!(.0, WindowError::NoDisplay(_)) { WITHOUT_A_DISPLAY } else { "" })]
    Window(#[from] WindowError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Font(#[from] FontError),
}

/// A context for a fighter that has no folder. It keeps neither settings nor a journal.
pub fn context(mode: Mode, character: Character) -> Result<Context, FontError> {
    Ok(Context::new(crate::font()?, mode, character, &commands::ALL))
}

/// The editor, on the folder of a fighter, a stage or a game, or else the sample fighter. `mode` overrides the one in the settings.
pub fn editor(directory: Option<&Path>, mode: Option<Mode>, scale: Option<u32>) -> Result<(), LaunchError> {
    let app = match directory.filter(|path| path.is_file() && import::accepted().takes(path)) {
        Some(file) => editor_app_given(vec![file.to_owned()], mode, Home::usual()),
        None => editor_app(directory, mode, Home::usual()),
    };
    run(app?, scale)
}

/// As `editor`, before it has a window. With no `home`, neither settings nor a journal are kept.
pub fn editor_app(directory: Option<&Path>, mode: Option<Mode>, home: Option<Home>) -> Result<App, LaunchError> {
    let mut app = App::new(context(Mode::default(), Character::new(""))?, Editor::default());
    let mut begun = Ok(());
    app.run(|cx| {
        begun = opening::begin(cx, directory, home);
        cx.start_in(mode);
    });
    Ok(begun.map(|()| app)?)
}

/// The editor with some files dropped on it. What cannot be opened is explained in the window.
pub fn editor_app_given(paths: Vec<PathBuf>, mode: Option<Mode>, home: Option<Home>) -> Result<App, LaunchError> {
    if let Some(Ok(app)) = dropped::work_among(&paths).map(|work| editor_app(Some(work), mode, home.clone())) {
        return Ok(app);
    }
    let mut app = editor_app(None, mode, home)?;
    if !paths.is_empty() {
        app.run(|cx| dropped::take(cx, paths));
    }
    Ok(app)
}

/// A screen other than the editor, such as a match. Closing it ends the program.
pub fn screen<S: Screen<Context>>(
    character: Character,
    mode: Option<Mode>,
    scale: Option<u32>,
    first: impl FnOnce(&mut Context) -> S,
) -> Result<(), LaunchError> {
    run(screen_app(character, mode, first)?, scale)
}

/// A whole game, from its title screen, in a window that is named after it.
pub fn game(game: Game, mode: Option<Mode>, scale: Option<u32>) -> Result<(), LaunchError> {
    let title = game.title.clone();
    run(screen_app(Character::new(""), mode, |cx| Title::new(game.into(), cx))?.titled(title), scale)
}

fn screen_app<S: Screen<Context>>(
    character: Character,
    mode: Option<Mode>,
    first: impl FnOnce(&mut Context) -> S,
) -> Result<App, FontError> {
    let mut cx = context(Mode::default(), character)?;
    opening::load_settings(&mut cx, Home::usual());
    cx.start_in(mode);
    let first = first(&mut cx);
    Ok(App::new(cx, first))
}

pub(crate) fn run(mut app: App, scale: Option<u32>) -> Result<(), LaunchError> {
    if let Some(scale) = scale {
        app.run(|cx| cx.start_at_scale(scale));
    }
    window::run(&mut app).inspect_err(|_| app.run(abandon_journal))?;
    app.run(|cx| cx.let_window_settle(u32::MAX));
    Ok(())
}
