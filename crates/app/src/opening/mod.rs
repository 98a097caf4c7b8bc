//! New, Open and recent work.

mod mending;
mod recovery;

use std::path::{Path, PathBuf};

use vscc_core::{Character, Refusal};
use vscc_game::Stage;
use vscc_project::{Folder, GamePlan, Kind, Refreshed, Stored};
use vscc_widgets::{Button, Chord, Colour, Host, Key, List, ListAction, Row, Screen, Ui, confirm_row};

use crate::browser::{Accept, Browser, icon_of};
use crate::context::{Command, Context, Edited, NEW_GAME, NEW_STAGE, Prompt, Question};
use crate::files::{Home, Settings, name_of, settings};
use crate::saving::leave;
use crate::slots;

pub const NEW: Command = Command {
    caption: "New",
    keys: &[Chord::ctrl(Key::Char('n'))],
    help: "Start a fighter, a stage or a game.",
    run: new,
};

pub const OPEN: Command = Command {
    caption: "Open",
    keys: &[Chord::ctrl(Key::Char('o'))],
    help: "Open the folder of a fighter, a stage or a game, or a .VSC.",
    run: browse,
};

pub const RECENT: Command = Command {
    caption: "Open recent",
    keys: &[Chord::ctrl(Key::Char('r'))],
    help: "What you had open last.",
    run: recent,
};

/// Work that is ready to be edited, with its folder if it has one.
pub struct Loaded<T> {
    work: T,
    folder: Option<Folder<T>>,
    report: Refreshed,
}

impl<T: Edited> Loaded<T> {
    pub fn without_folder(work: T) -> Self {
        Self { work, folder: None, report: Refreshed::default() }
    }

    fn in_folder(path: &Path) -> Result<Self, Refusal> {
        Folder::open_work(path).map(|(folder, work, report)| Self { work, folder: Some(folder), report })
    }
}

/// A fighter's folder, or a .VSC, which gets a folder at its first Save.
fn fighter_at(path: &Path) -> Result<Loaded<Character>, Refusal> {
    if path.is_file() { vscc_project::load(path).map(Loaded::without_folder) } else { Loaded::in_folder(path) }
}

/// Reads the settings, opens what is at `path` or else the sample fighter, and offers back any work that a crash left.
/// Only a fighter is refused: a stage or a game that cannot be read can be mended from the window.
pub fn begin(cx: &mut Context, path: Option<&Path>, home: Option<Home>) -> Result<(), Refusal> {
    load_settings(cx, home);
    match path.map(|path| Kind::of_path(path).unwrap_or((Kind::Fighter, path))) {
        Some((Kind::Fighter, path)) => start(cx, fighter_at(path)?),
        Some((_, path)) => {
            start_sample(cx, vscc_sample::fighter());
            open(path.to_owned(), cx);
        }
        None => {
            start_sample(cx, vscc_sample::fighter());
            if let Some(last) = cx.files.settings.recent.first() {
                cx.say(format!("This is the sample fighter. Ctrl+R reopens {}.", name_of(last)));
            }
            recovery::offer::<GamePlan>(cx);
            recovery::offer::<Stage>(cx);
            recovery::offer::<Character>(cx);
        }
    }
    Ok(())
}

/// Reads the settings, and keeps later changes to them in `home`.
pub fn load_settings(cx: &mut Context, home: Option<Home>) {
    let loaded = home.as_ref().map_or(Ok(Settings::default()), |home| Settings::load(&home.settings));
    cx.files.settings = loaded.map_err(|error| cx.alert("Settings", error)).unwrap_or_default();
    cx.files.home = home;
}

/// Shows the work in its editor. Ask about what it replaces first.
pub fn start<T: Edited>(cx: &mut Context, loaded: Loaded<T>) {
    replace(cx, loaded);
    cx.show(T::KIND);
    let Some(folder) = T::storage(cx).path().map(Path::to_owned) else { return };
    settings::change(&mut cx.files, |settings| settings.remember(&folder));
    let report = &T::storage(cx).report;
    if *report != Refreshed::default() && T::KIND == Kind::Fighter {
        let is_lacking = !report.missing.is_empty();
        cx.say(format!("In the folder: {}. F4 lists its files.", report.summary()));
        if is_lacking {
            slots::show_report(cx);
        }
    }
    recovery::offer::<T>(cx);
}

fn replace<T: Edited>(cx: &mut Context, Loaded { work, folder, report }: Loaded<T>) {
    T::close(cx);
    work.begin(cx);
    let storage = T::parts(cx).1;
    storage.discard_journal();
    (storage.folder, storage.report, storage.adopted) = (folder, report, Default::default());
    cx.repaint();
}

fn start_sample(cx: &mut Context, sample: Character) {
    start(cx, Loaded::without_folder(sample));
    if let Some((id, _)) = cx.character().moves.named(vscc_sample::SHOWCASE_MOVE) {
        cx.draft.go_to(id, vscc_sample::SHOWCASE_FRAME);
    }
}

/// Leaves the open work of its kind, with a question if that is unsaved, for some that has no folder.
pub fn start_new<T: Edited>(cx: &mut Context, work: T, then: impl FnOnce(&mut Context) + 'static) {
    leave::<T>(cx, move |cx| {
        start(cx, Loaded::without_folder(work));
        then(cx);
    });
}

/// As `start_new`, for a blank fighter.
pub fn start_blank(cx: &mut Context, name: String, then: impl FnOnce(&mut Context) + 'static) {
    start_new(cx, vscc_import::recipes::blank_fighter(name), then);
}

/// Opens a fighter, a stage or a game. Only the open work of the same kind is given up, and not until this has opened.
pub fn open(path: PathBuf, cx: &mut Context) {
    match Kind::of_path(&path) {
        Some((Kind::Stage, folder)) => open_or_mend::<Stage>(folder.to_owned(), cx),
        Some((Kind::Game, folder)) => open_or_mend::<GamePlan>(folder.to_owned(), cx),
        _ if cx.editing() != Kind::Fighter && is_open::<Character>(&path, cx) => cx.show(Kind::Fighter),
        _ => leave::<Character>(cx, move |cx| match fighter_at(&path) {
            Ok(fighter) => start(cx, fighter),
            Err(refusal) => cx.alert("Not opened", format!("{refusal}.")),
        }),
    }
}

fn open_or_mend<T: Edited>(folder: PathBuf, cx: &mut Context) {
    if cx.editing() != T::KIND && is_open::<T>(&folder, cx) {
        return cx.show(T::KIND);
    }
    leave::<T>(cx, move |cx| match Loaded::<T>::in_folder(&folder) {
        Ok(loaded) => start(cx, loaded),
        Err(refusal) => mending::offer::<T>(folder, &refusal, cx),
    });
}

/// Whether the open work of this kind is the one in that folder.
pub fn is_open<T: Edited>(path: &Path, cx: &Context) -> bool {
    T::storage(cx).path().is_some_and(|open| vscc_project::disk::real_path(path).is_ok_and(|path| path == open))
}

fn browse(cx: &mut Context) {
    cx.open(Browser::fighter("Open a fighter, a stage or a game", Accept::extensions(["vsc"]), open));
}

fn new(cx: &mut Context) {
    let named =
        |make: fn(String, &mut Context)| move |cx: &mut Context| cx.open(Prompt::new("New fighter", "Name", "", make));
    let blank = |name, cx: &mut Context| start_blank(cx, name, |_| {});
    let sample = |name, cx: &mut Context| {
        leave::<Character>(cx, move |cx| start_sample(cx, Character { name, ..vscc_sample::fighter() }));
    };
    let text = "Start a blank fighter for your own sprites, or the sample fighter to paint over? \
        Or make a stage, or a game of your fighters?";
    let question = Question::new("New", text).answer("Blank", named(blank)).answer("Sample", named(sample));
    cx.open(question.answer("Stage", new_stage).answer("Game", new_game).cancel("Cancel"));
}

pub fn new_stage(cx: &mut Context) {
    start_new(cx, Stage::blank(NEW_STAGE.into()), |_| {});
}

pub fn new_game(cx: &mut Context) {
    start_new(cx, GamePlan::blank(NEW_GAME.into()), |_| {});
}

fn recent(cx: &mut Context) {
    let others = cx.files.settings.recent.iter().filter(|&path| Some(&**path) != cx.open_work(cx.editing()).1);
    cx.open(Recent {
        folders: others
            .map(|path| (path.clone(), Kind::of_folder(path).or(path.is_dir().then_some(Kind::Fighter))))
            .collect(),
        current: 0,
    });
}

struct Recent {
    /// Each with what it holds, if it is still there.
    folders: Vec<(PathBuf, Option<Kind>)>,
    current: usize,
}

impl Screen<Context> for Recent {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let mut room = ui.dialog("Open recent", 400, 162);
        let confirm = Button::new("Open", ListAction::Activate(self.current)).enabled(!self.folders.is_empty());
        confirm_row(ui, &mut room, confirm, ListAction::Close);
        let row = move |index: usize| {
            let (path, kind) = &self.folders[index];
            let holder = path.parent().unwrap_or(path).to_string_lossy();
            let holder =
                cx.font.shortened_at_start(&holder, vscc_widgets::Face::Narrow, room.width / 2 - 8).into_owned();
            let (icon, colour) = icon_of(kind.unwrap_or(Kind::Fighter));
            let row = Row::new(name_of(path)).icon(icon, colour).help(path.to_string_lossy());
            if kind.is_some() { row.cell(holder) } else { row.cell("gone").colour(Colour::LIGHT_RED) }
        };
        let list = List::new("Recent", self.folders.len(), row).selected(Some(self.current), ListAction::Select);
        ui.add(
            room,
            list.on_activate(ListAction::Activate).placeholder("Nothing else has been opened yet.").autofocus(),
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
