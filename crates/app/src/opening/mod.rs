//! New, Open and recent characters.

mod recovery;

use std::path::{Path, PathBuf};

use vscc_core::{Character, Refusal};
use vscc_project::directory::{self, Directory, Opened, Refreshed};
use vscc_widgets::{Button, Chord, Colour, Host, Key, List, ListAction, Row, Screen, Ui, confirm_row, icons};

use crate::browser::{Accept, Browser};
use crate::context::{Command, Context, Prompt, Question};
use crate::draft::Draft;
use crate::files::{Home, Settings, name_of, settings};
use crate::saving::leave;
use crate::slots;

pub const NEW: Command =
    Command { caption: "New", keys: &[Chord::ctrl(Key::Char('n'))], help: "Start another fighter.", run: new };

pub const OPEN: Command = Command {
    caption: "Open",
    keys: &[Chord::ctrl(Key::Char('o'))],
    help: "Open a fighter's folder, or a .VSC.",
    run: browse,
};

pub const RECENT: Command = Command {
    caption: "Open recent",
    keys: &[Chord::ctrl(Key::Char('r'))],
    help: "The fighters that you had open last.",
    run: recent,
};

/// A character that is ready to be edited, with its folder if it has one.
pub struct LoadedFighter {
    character: Character,
    directory: Option<Directory>,
    report: Refreshed,
    is_sample: bool,
}

impl LoadedFighter {
    pub fn sample() -> Self {
        Self { is_sample: true, ..Self::without_folder(vscc_sample::fighter()) }
    }

    /// A directory, or a .VSC, which gets a directory at its first Save.
    pub fn at(path: &Path) -> Result<Self, Refusal> {
        if path.is_file() {
            return directory::load(path).map(Self::without_folder);
        }
        let Opened { directory, character, report } = Directory::open(path)?;
        Ok(Self { character, directory: Some(directory), report, is_sample: false })
    }

    fn directory(&self) -> Option<&Directory> {
        self.directory.as_ref()
    }

    fn without_folder(character: Character) -> Self {
        Self { character, directory: None, report: Refreshed::default(), is_sample: false }
    }
}

/// Reads the settings, opens the first character, and offers back any work that a crash left.
pub fn begin(cx: &mut Context, fighter: LoadedFighter, home: Option<Home>) {
    load_settings(cx, home);
    let nothing_was_named = fighter.is_sample;
    start_editing(cx, fighter);
    if nothing_was_named {
        if let Some(last) = cx.files.settings.recent.first() {
            cx.say(format!("This is the sample fighter. Ctrl+R reopens {}.", name_of(last)));
        }
        recovery::offer(cx);
    }
}

/// Reads the settings, and keeps later changes to them in `home`.
pub fn load_settings(cx: &mut Context, home: Option<Home>) {
    let loaded = home.as_ref().map_or(Ok(Settings::default()), |home| Settings::load(&home.settings));
    cx.files.settings = loaded.map_err(|error| cx.alert("Settings", error)).unwrap_or_default();
    cx.files.home = home;
}

fn start_editing(cx: &mut Context, fighter: LoadedFighter) {
    replace_draft(cx, fighter);
    let Some(folder) = cx.files.folder().map(Path::to_owned) else { return };
    settings::change(&mut cx.files, |settings| settings.remember(&folder));
    if cx.files.report != Refreshed::default() {
        cx.say(format!("In the folder: {}. F4 lists its files.", cx.files.report.summary()));
    }
    if !cx.files.report.missing.is_empty() {
        slots::show_report(cx);
    }
    recovery::offer(cx);
}

fn replace_draft(cx: &mut Context, fighter: LoadedFighter) {
    cx.files.discard_journal();
    cx.draft = Draft::new(fighter.character);
    (cx.files.directory, cx.files.report) = (fighter.directory, fighter.report);
    cx.files.adopted.clear();
    let showcase = cx.character().moves.iter().find(|(_, found)| found.name == vscc_sample::SHOWCASE_MOVE);
    if let Some((id, _)) = showcase.filter(|_| fighter.is_sample) {
        cx.draft.go_to(id, vscc_sample::SHOWCASE_FRAME);
    }
    cx.repaint();
}

/// Leaves the open fighter, with a question if it is unsaved, for a blank one.
pub fn start_blank(cx: &mut Context, name: String, then: impl FnOnce(&mut Context) + 'static) {
    leave(cx, move |cx| {
        start_editing(cx, LoadedFighter::without_folder(vscc_import::recipes::blank_fighter(name)));
        then(cx);
    });
}

/// Nothing is given up until the other character has opened.
pub fn open(path: PathBuf, cx: &mut Context) {
    leave(cx, move |cx| match LoadedFighter::at(&path) {
        Ok(fighter) => start_editing(cx, fighter),
        Err(refusal) => cx.alert("Not opened", format!("{refusal}.")),
    });
}

fn browse(cx: &mut Context) {
    cx.open(Browser::fighter("Open a fighter", Accept::extensions(["vsc"]), open));
}

fn new(cx: &mut Context) {
    let named = |make: fn(String) -> LoadedFighter| {
        let fighter = move |name, cx: &mut Context| leave(cx, move |cx| start_editing(cx, make(name)));
        move |cx: &mut Context| cx.open(Prompt::new("New fighter", "Name", "", fighter))
    };
    let blank = |name| LoadedFighter::without_folder(vscc_import::recipes::blank_fighter(name));
    let sample = |name| LoadedFighter {
        is_sample: true,
        ..LoadedFighter::without_folder(Character { name, ..vscc_sample::fighter() })
    };
    let text = "Start blank and import your own sprites, or start from the sample fighter and paint over him?";
    cx.open(
        Question::new("New fighter", text)
            .answer("Blank", named(blank))
            .answer("Sample", named(sample))
            .cancel("Cancel"),
    );
}

fn recent(cx: &mut Context) {
    let others = cx.files.settings.recent.iter().filter(|&path| Some(&**path) != cx.files.folder());
    cx.open(Recent { folders: others.map(|path| (path.clone(), path.is_dir())).collect(), current: 0 });
}

struct Recent {
    /// Each with whether it is still there.
    folders: Vec<(PathBuf, bool)>,
    current: usize,
}

impl Screen<Context> for Recent {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let mut room = ui.dialog("Recent fighters", 400, 162);
        let confirm = Button::new("Open", ListAction::Activate(self.current)).enabled(!self.folders.is_empty());
        confirm_row(ui, &mut room, confirm, ListAction::Close);
        let row = move |index: usize| {
            let (path, is_there) = &self.folders[index];
            let holder = path.parent().unwrap_or(path).to_string_lossy();
            let holder =
                cx.font.shortened_at_start(&holder, vscc_widgets::Face::Narrow, room.width / 2 - 8).into_owned();
            let row = Row::new(name_of(path)).icon(icons::FIGHTER, Colour::LIGHT_RED).help(path.to_string_lossy());
            if *is_there { row.cell(holder) } else { row.cell("gone").colour(Colour::LIGHT_RED) }
        };
        let list = List::new("Recent", self.folders.len(), row).selected(Some(self.current), ListAction::Select);
        ui.add(
            room,
            list.on_activate(ListAction::Activate).placeholder("No other fighter has been opened yet.").autofocus(),
        );
    }

    fn act(&mut self, action: ListAction, cx: &mut Context) {
        match action {
            ListAction::Select(index) => self.current = index,
            ListAction::Close => cx.close(),
            ListAction::Activate(index) => {
                cx.close();
                self.folders.drain(..).skip(index).take(1).for_each(|(path, _)| open(path, cx));
            }
        }
    }
}
