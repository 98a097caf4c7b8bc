//! The Options dialog. A change takes effect, and is stored, at once.

use vscc_widgets::{Checkbox, Colour, Host, Label, Mode, NumberField, Screen, Tabs, TextField, Ui, close_row};

use crate::context::{Command, Context};
use crate::files::settings;

pub const OPTIONS: Command = Command {
    caption: "Options",
    keys: &[],
    help: "Autosave, the screen mode and outside editors.",
    run: |cx| cx.open(Options),
};

const CAPTION_WIDTH: i32 = 80;

struct Options;

#[derive(Clone)]
enum Action {
    Autosave(bool),
    AutosaveOnExit(bool),
    Mode(Mode),
    TuningMatches(u32),
    TextEditor(String),
    PictureEditor(String),
    Close,
}

impl Screen<Context> for Options {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let settings = &cx.files.settings;
        let mut room = ui.dialog("Options", 300, 164);
        close_row(ui, &mut room, Action::Close);
        let mut row = |height| {
            room.cut_top(3);
            room.cut_top(height)
        };
        let autosave = Checkbox::new("Autosave", settings.autosave, Action::Autosave);
        ui.add(row(11), autosave.help("Save a moment after every change. Undo still works."));
        let on_exit = Checkbox::new("Autosave on exit", settings.autosave_on_exit, Action::AutosaveOnExit);
        ui.add(row(11), on_exit.help("Save without asking when you exit or open another fighter."));
        let current = Mode::ALL.iter().position(|&mode| mode == cx.mode).unwrap_or(0);
        let modes = Tabs::new("Screen", Mode::ALL.map(Mode::name), current, |index| Action::Mode(Mode::ALL[index]));
        ui.add(row(14), modes.captioned(CAPTION_WIDTH).help("The screen mode. In 320x200 the panels are tabs."));
        let program = |name, value: &'a str, action: fn(String) -> Action| {
            TextField::new(name, value, action).when_done().placeholder("the desktop's choice").captioned(CAPTION_WIDTH)
        };
        let text = program("Text editor", &settings.text_editor, Action::TextEditor);
        ui.add(row(13), text.help("The program that opens notes and scenes, such as gedit or notepad."));
        let picture = program("Picture editor", &settings.picture_editor, Action::PictureEditor);
        ui.add(row(13), picture.help("The outside program that opens pictures, such as aseprite or gimp."));
        let matches = settings.tuning_matches();
        let tuning = NumberField::new("Tune imports", matches, 0..=100_000, Action::TuningMatches).step(100);
        let help = "How many matches Import plays to even a new fighter out. 0 leaves it untuned.";
        ui.add(row(13).cut_left(CAPTION_WIDTH + 68), tuning.captioned(CAPTION_WIDTH).help(help));
        let note = "Whatever you choose, unsaved work is journalled, and offered back after a crash.";
        ui.add(row(24).inset_by(0, 2), Label::new(note).colour(Colour::DARK_GREY).wrapped());
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Close => return cx.close(),
            Action::Mode(mode) => cx.mode = mode,
            _ => {}
        }
        let stored = settings::try_change(&mut cx.files, |settings| match &action {
            Action::Autosave(on) => settings.autosave = *on,
            Action::AutosaveOnExit(on) => settings.autosave_on_exit = *on,
            Action::Mode(mode) => settings.mode = *mode,
            Action::TuningMatches(matches) => settings.tuning_matches = Some(*matches),
            Action::TextEditor(program) => settings.text_editor = program.trim().to_owned(),
            Action::PictureEditor(program) => settings.picture_editor = program.trim().to_owned(),
            Action::Close => {}
        });
        if let Err(error) = stored {
            cx.alert("Options", error);
        }
    }
}
