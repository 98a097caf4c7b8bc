//! The Options dialog. A change takes effect, and is stored, at once.

use vscc_widgets::{
    Checkbox, Colour, Host, Label, Mode, NumberField, Rect, Screen, SelectBox, Size, Tabs, TextField, Ui, close_row,
};

use crate::context::{Command, Context};
use crate::files::settings::try_change;

pub const OPTIONS: Command = Command {
    caption: "Options",
    keys: &[],
    help: "Autosave, the screen mode and scale, and outside editors.",
    run: |cx| cx.open(Options),
};

const CAPTION_WIDTH: i32 = 80;
const LARGEST_SCALE: usize = 16;

struct Options;

#[derive(Clone)]
enum Action {
    Autosave(bool),
    AutosaveOnExit(bool),
    Mode(Mode),
    Scale(Option<u32>),
    TuningMatches(u32),
    TextEditor(String),
    PictureEditor(String),
    Close,
}

impl Screen<Context> for Options {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let settings = &cx.files.settings;
        let mut room = ui.dialog("Options", 300, 180);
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
        describe_scale(ui, row(13), cx);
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
        let files = &mut cx.files;
        let stored = match action {
            Action::Close => return cx.close(),
            Action::Mode(mode) => cx.choose_mode(mode),
            Action::Scale(scale) => cx.choose_scale(scale),
            Action::Autosave(on) => try_change(files, |it| it.autosave = on),
            Action::AutosaveOnExit(on) => try_change(files, |it| it.autosave_on_exit = on),
            Action::TuningMatches(matches) => try_change(files, |it| it.tuning_matches = Some(matches)),
            Action::TextEditor(program) => try_change(files, |it| it.text_editor = program.trim().to_owned()),
            Action::PictureEditor(program) => try_change(files, |it| it.picture_editor = program.trim().to_owned()),
        };
        if let Err(error) = stored {
            cx.alert("Options", error);
        }
    }
}

/// The choice of scale, and the screen that comes of it.
fn describe_scale(ui: &mut Ui<'_, Action>, mut row: Rect, cx: &Context) {
    let name = |scale: usize| if scale == 0 { "Automatic".to_owned() } else { format!("x{scale}") };
    let choose = |scale: usize| Action::Scale((scale > 0).then_some(scale as u32));
    let current = cx.scale().map_or(0, |scale| (scale as usize).clamp(1, LARGEST_SCALE));
    let scales = SelectBox::new("Scale", LARGEST_SCALE + 1, Some(current), name, choose).captioned(CAPTION_WIDTH);
    let help = "How large a pixel is. A smaller scale shows more. F11 goes full screen.";
    ui.add(row.cut_spaced(Rect::cut_left, CAPTION_WIDTH + 90), scales.help(help));
    let Size { width, height } = cx.screen_size();
    let outcome = Label::new(format!("{width}x{height} at x{}", cx.fit().scale)).named("Screen size");
    ui.add(
        row,
        outcome.colour(Colour::DARK_GREY).right().help("The scale is never more than the window has room for."),
    );
}
