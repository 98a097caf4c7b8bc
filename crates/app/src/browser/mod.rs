//! The file browser: every screen that needs a file or folder, to read or to write, opens one.
//!
//! ```text
//! cx.open(Browser::file("Load palette", Accept::kinds([Kind::Palette]), |path, cx| ...));
//! cx.open(Browser::new_folder("Export", "Kavi", |path, cx| ...).confirm("Export"));
//! ```

mod layout;
mod listing;
mod preview;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use vscc_view::Sound;
use vscc_widgets::{Chord, Event, Host, Key, Screen, Selection, Ui};

use crate::context::{Callback, Context, Prompt, Question};
use crate::files::{name_of, settings};
use listing::{FileType, ListedFile, Listing, resolve};
use preview::Preview;

pub use layout::icon_of;
pub use listing::{Accept, size_text};
pub(crate) use preview::{Content, Wave, sound_facts};

/// A sound no longer than this is played as soon as the cursor is on it.
const SHORT_SOUND: Duration = Duration::from_secs(4);
const NOT_ACCEPTED: &str = "is not a type of file that can be used here";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    File,
    /// Any number of files and folders.
    Several,
    /// The folder of a fighter, a stage or a game, or an accepted file.
    Fighter,
    NewFile,
    NewFolder,
}

struct Switch {
    caption: &'static str,
    help: &'static str,
    on: Rc<Cell<bool>>,
}

/// It closes before its callback runs. Cancelling runs nothing.
pub struct Browser {
    title: String,
    confirm: &'static str,
    goal: Goal,
    /// Fighters, stages and games are marked, and are chosen whole.
    seeks_work: bool,
    accept: Accept,
    switches: Vec<Switch>,
    then: Option<Callback<Vec<PathBuf>>>,
    /// Empty until the browser is first shown, unless the caller chose one.
    folder: PathBuf,
    listing: Option<Listing>,
    /// Indices of the entries that match what is typed. The selection counts among these.
    shown: Vec<usize>,
    selection: Selection,
    typed: String,
    /// The name was typed more lately than the list was touched.
    typed_is_newer: bool,
    complaint: Option<String>,
    preview: Option<Preview>,
    previewing: bool,
}

#[derive(Clone)]
pub enum Action {
    Select(Selection),
    SelectOne(usize),
    SelectAll,
    Activate(usize),
    Type(String),
    Enter,
    Confirm,
    Replace(PathBuf),
    Cancel,
    Go(PathBuf),
    Drop(Vec<PathBuf>),
    Up,
    AskForFolderName,
    MakeFolder(String),
    Switch(usize, bool),
    Play,
    Previewed(Preview),
}

impl Browser {
    /// One file that exists.
    pub fn file(title: impl Into<String>, accept: Accept, then: impl FnOnce(PathBuf, &mut Context) + 'static) -> Self {
        Self::one(title, Goal::File, accept, then)
    }

    /// One or more files and folders that exist. With none selected, the folder on show.
    pub fn several(
        title: impl Into<String>,
        accept: Accept,
        then: impl FnOnce(Vec<PathBuf>, &mut Context) + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            confirm: "Open",
            goal: Goal::Several,
            seeks_work: false,
            accept,
            switches: Vec::new(),
            then: Some(Box::new(then)),
            folder: PathBuf::new(),
            listing: None,
            shown: Vec::new(),
            selection: Selection::default(),
            typed: String::new(),
            typed_is_newer: true,
            complaint: None,
            preview: None,
            previewing: false,
        }
    }

    /// A character's directory, or else a file such as a .VSC.
    pub fn fighter(title: impl Into<String>, or: Accept, then: impl FnOnce(PathBuf, &mut Context) + 'static) -> Self {
        Self::one(title, Goal::Fighter, or, then)
    }

    /// A file to write. It gets the suggestion's extension unless it has an accepted one, and the user agrees before
    /// one that exists is chosen.
    pub fn new_file(
        title: impl Into<String>,
        accept: Accept,
        suggestion: impl Into<String>,
        then: impl FnOnce(PathBuf, &mut Context) + 'static,
    ) -> Self {
        let suggestion = suggestion.into();
        let extension = Path::new(&suggestion).extension().unwrap_or_default().to_string_lossy().into_owned();
        let accept = accept.and([&*extension]).preferring(&extension);
        Self { typed: suggestion, ..Self::one(title, Goal::NewFile, accept, then).confirm("Save") }
    }

    /// A folder to write, which is not made yet. If it exists, the caller must decide what to do about its contents.
    pub fn new_folder(
        title: impl Into<String>,
        suggestion: impl Into<String>,
        then: impl FnOnce(PathBuf, &mut Context) + 'static,
    ) -> Self {
        Self { typed: suggestion.into(), ..Self::one(title, Goal::NewFolder, Accept::default(), then).confirm("Save") }
    }

    fn one(
        title: impl Into<String>,
        goal: Goal,
        accept: Accept,
        then: impl FnOnce(PathBuf, &mut Context) + 'static,
    ) -> Self {
        let first = |paths: Vec<PathBuf>, cx: &mut Context| _ = paths.into_iter().next().map(|path| then(path, cx));
        Self {
            goal,
            seeks_work: matches!(goal, Goal::Fighter | Goal::NewFolder),
            ..Self::several(title, accept, first)
        }
    }

    /// For several fighters or stages.
    pub fn seeking_work(self) -> Self {
        Self { seeks_work: true, ..self }
    }

    /// The caption of the default button.
    pub fn confirm(self, confirm: &'static str) -> Self {
        Self { confirm, ..self }
    }

    /// By default it starts where files were last read from, or for fighters and new folders beside this character.
    pub fn starting_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Adds a checkbox, whose state the callback can read from its own clone of `on`.
    pub fn switch(mut self, caption: &'static str, help: &'static str, on: Rc<Cell<bool>>) -> Self {
        self.switches.push(Switch { caption, help, on });
        self
    }

    fn writes(&self) -> bool {
        matches!(self.goal, Goal::NewFile | Goal::NewFolder)
    }

    fn entry(&self, row: usize) -> Option<&ListedFile> {
        self.listing.as_ref()?.entries.get(*self.shown.get(row)?)
    }

    fn current(&self) -> Option<&ListedFile> {
        self.entry(self.selection.cursor().filter(|&row| self.selection.contains(row))?)
    }

    /// Returns whether the folder could be read.
    fn go(&mut self, folder: PathBuf) -> bool {
        let mut listing = match Listing::of(&folder, &self.accept) {
            Ok(listing) => listing,
            Err(error) => {
                self.complaint = Some(format!("{} cannot be opened: {error}", folder.display()));
                return false;
            }
        };
        if self.seeks_work {
            listing.mark_work();
        }
        let came_from = listing.entries.iter().position(|entry| entry.path == self.folder);
        (self.folder, self.listing) = (folder, Some(listing));
        if !self.writes() {
            self.typed.clear();
        }
        self.narrow();
        self.selection = came_from.into_iter().collect();
        self.typed_is_newer = self.writes();
        true
    }

    /// Goes into a folder, or selects a file in its own.
    fn point_out(&mut self, path: PathBuf) {
        let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
        if self.go(folder.to_owned()) && folder != path {
            match (0..self.shown.len()).find(|&row| self.entry(row).is_some_and(|entry| entry.path == path)) {
                Some(row) => self.select(Selection::one(row)),
                None => self.complain(&path, NOT_ACCEPTED),
            }
        }
    }

    /// A name that is typed, unlike a path, narrows the list.
    fn narrow(&mut self) {
        let narrows = !self.writes() && !self.typed.contains(['/', '\\']) && !self.typed.starts_with('~');
        let wanted = if narrows { self.typed.trim().to_lowercase() } else { String::new() };
        let entries = self.listing.iter().flat_map(|listing| listing.entries.iter().enumerate());
        self.shown =
            entries.filter(|(_, entry)| entry.name.to_lowercase().contains(&wanted)).map(|(at, _)| at).collect();
        self.selection = (!wanted.is_empty() && !self.shown.is_empty()).then_some(0).into_iter().collect();
    }

    fn select(&mut self, selection: Selection) {
        (self.selection, self.typed_is_newer) = (selection, false);
        if let Some(entry) = self.current().filter(|entry| self.goal == Goal::NewFile && !entry.file_type.is_folder()) {
            self.typed = entry.name.clone();
        }
    }

    /// The path in the name field, when that is what the user means.
    fn typed_path(&self) -> Option<PathBuf> {
        let path = Some(resolve(&self.typed, &self.folder))
            .filter(|_| self.typed_is_newer && !self.typed.trim().is_empty())?;
        (self.writes() || path.exists() || self.selection.is_empty()).then_some(path)
    }

    /// Enter, or a double click, goes into a folder; the default button may choose it.
    fn enter(&mut self, cx: &mut Context) {
        let is_typed = self.typed_path().is_some();
        let single = || self.current().filter(|_| self.selection.len() == 1).map(|entry| entry.path.clone());
        match self.typed_path().or_else(single).filter(|path| path.is_dir()) {
            Some(folder) if self.seeks_work && !self.writes() && holds_work(&folder) => self.finish(vec![folder], cx),
            Some(_) if self.goal == Goal::NewFolder && is_typed && !self.typed.ends_with(['/', '\\']) => {
                self.choose(cx)
            }
            Some(folder) => {
                if self.go(folder) && is_typed {
                    self.typed.clear();
                }
            }
            None => self.choose(cx),
        }
    }

    fn choose(&mut self, cx: &mut Context) {
        if self.writes() {
            return self.choose_to_write(cx);
        }
        let selected = || self.selection.iter().filter_map(|row| Some(self.entry(row)?.path.clone())).collect();
        let mut paths: Vec<PathBuf> = self.typed_path().map_or_else(selected, |path| vec![path]);
        if paths.is_empty() {
            paths.push(self.folder.clone());
        }
        let first = paths[0].clone();
        let holder = first.parent().filter(|_| first.is_file() && !self.accept.takes(&first));
        let complaint = match (self.goal, holder) {
            _ if !first.exists() => "does not exist",
            (Goal::Fighter, Some(folder)) if holds_work(folder) => return self.finish(vec![folder.into()], cx),
            (_, Some(_)) => NOT_ACCEPTED,
            (Goal::Fighter, _) if holds_work(&first) => return self.finish(paths, cx),
            (Goal::Fighter, _) if first == self.folder => "is no fighter; F3 imports art",
            (Goal::File, _) if first == self.folder => "is a folder; choose a file in it",
            (Goal::File | Goal::Fighter, _) if first.is_dir() => {
                self.go(first);
                return;
            }
            _ => return self.finish(paths, cx),
        };
        self.complain(&first, complaint);
    }

    fn choose_to_write(&mut self, cx: &mut Context) {
        let mut path = resolve(&self.typed, &self.folder);
        if self.goal == Goal::NewFile && !path.is_dir() {
            path = self.accept.with_extension(path);
        }
        match (self.goal, path.parent()) {
            _ if self.typed.trim().is_empty() => self.complaint = Some("Type a name.".into()),
            (Goal::NewFolder, _) if path.is_file() => self.complain(&path, "is a file; choose another name"),
            (Goal::NewFile, _) if path.is_dir() => self.complain(&path, "is a folder; choose another name"),
            (Goal::NewFile, Some(folder)) if !folder.is_dir() => self.complain(folder, "is not a folder"),
            (Goal::NewFile, _) if path.exists() => {
                let question = Question::new("Replace", format!("{} exists already. Replace it?", path.display()));
                cx.open(question.answer("Replace", |cx| cx.send::<Self>(Action::Replace(path))).cancel("Cancel"));
            }
            _ => self.finish(vec![path], cx),
        }
    }

    fn complain(&mut self, path: &Path, complaint: &str) {
        self.complaint = Some(format!("{} {complaint}.", name_of(path)));
    }

    fn finish(&mut self, paths: Vec<PathBuf>, cx: &mut Context) {
        if !self.seeks_work {
            let beside = paths.first().filter(|&path| *path != self.folder).and_then(|path| path.parent());
            let folder = beside.unwrap_or(&self.folder).to_owned();
            settings::change(&mut cx.files, |settings| settings.last_folder = Some(folder.clone()));
        }
        self.close(cx);
        if let Some(then) = self.then.take() {
            then(paths, cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.show(None, cx);
        cx.close();
    }

    /// One preview is made at a time, so that running down a list starts no crowd of threads.
    fn follow_cursor(&mut self, cx: &mut Context) {
        let wanted = self.current().filter(|_| self.then.is_some()).cloned();
        if wanted.as_ref().map(|entry| &entry.path) != self.preview.as_ref().map(|preview| &preview.path) {
            self.show(None, cx);
            if let Some(entry) = wanted.filter(|_| !self.previewing) {
                self.previewing = true;
                cx.in_background(
                    move || Preview::of(&entry),
                    |preview, cx| cx.send::<Self>(Action::Previewed(preview)),
                );
            }
        }
    }

    fn show(&mut self, preview: Option<Preview>, cx: &mut Context) {
        if let Some(Preview { content: Content::Sound(..), .. }) = std::mem::replace(&mut self.preview, preview) {
            cx.sounds.push(Sound::StopAll);
        }
    }

    fn play(&self, longest: Duration, cx: &mut Context) {
        if let Some(Preview { content: Content::Sound(audio, _), .. }) = &self.preview
            && audio.duration() <= longest
        {
            cx.sounds.push(Sound::StopAll);
            cx.sounds.push(Sound::Play(audio.clone()));
        }
    }

    fn make_folder(&mut self, name: &str) {
        let folder = resolve(name, &self.folder);
        match std::fs::create_dir_all(&folder) {
            Ok(()) => _ = self.go(folder),
            Err(error) => self.complain(&folder, &format!("cannot be made: {error}")),
        }
    }
}

fn holds_work(folder: &Path) -> bool {
    vscc_project::Kind::of_folder(folder).is_some()
}

impl Screen<Context> for Browser {
    type Action = Action;

    fn catch_up(&mut self, cx: &Context) {
        if self.listing.is_some() {
            return;
        }
        let beside = cx.open_work(cx.editing()).1.or(cx.files.folder()).and_then(Path::parent).map(Path::to_owned);
        let last = cx.files.settings.last_folder.clone().filter(|_| !self.seeks_work);
        let starts =
            [Some(std::mem::take(&mut self.folder)), last, beside, std::env::current_dir().ok(), std::env::home_dir()];
        if starts.into_iter().flatten().filter_map(|start| std::path::absolute(start).ok()).any(|start| self.go(start))
        {
            self.complaint = None;
        }
        self.listing.get_or_insert_default();
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        self.lay_out(ui, cx);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        if !matches!(action, Action::Previewed(_)) {
            self.complaint = None;
        }
        match action {
            Action::Select(selection) => self.select(selection),
            Action::SelectOne(row) => self.select(Selection::one(row)),
            Action::SelectAll => {
                let is_file = |&row: &usize| self.entry(row).is_some_and(|entry| !entry.file_type.is_folder());
                let files: Selection = (0..self.shown.len()).filter(is_file).collect();
                self.select(if files.is_empty() { (0..self.shown.len()).collect() } else { files });
            }
            Action::Activate(row) => {
                if !self.selection.contains(row) {
                    self.selection = Selection::one(row);
                }
                self.typed_is_newer = false;
                self.enter(cx);
            }
            Action::Type(typed) => {
                (self.typed, self.typed_is_newer) = (typed, true);
                self.narrow();
            }
            Action::Enter => self.enter(cx),
            Action::Confirm => self.choose(cx),
            Action::Replace(path) => self.finish(vec![path], cx),
            Action::Cancel => {
                self.then = None;
                self.close(cx);
            }
            Action::Go(folder) => _ = self.go(folder),
            Action::Drop(paths) if self.goal == Goal::Several => self.finish(paths, cx),
            Action::Drop(paths) => paths.into_iter().take(1).for_each(|path| self.point_out(path)),
            Action::Up => _ = self.folder.parent().map(Path::to_owned).map(|parent| self.go(parent)),
            Action::AskForFolderName => {
                cx.open(Prompt::new("New folder", "Name", "", |name, cx| cx.send::<Self>(Action::MakeFolder(name))));
            }
            Action::MakeFolder(name) => self.make_folder(&name),
            Action::Switch(index, on) => _ = self.switches.get(index).map(|switch| switch.on.set(on)),
            Action::Play => self.play(Duration::MAX, cx),
            Action::Previewed(preview) => {
                self.previewing = false;
                if self.current().is_some_and(|entry| entry.path == preview.path) {
                    self.show(Some(preview), cx);
                    self.play(SHORT_SOUND, cx);
                }
            }
        }
        self.follow_cursor(cx);
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        if event == Event::key_down(Chord::ctrl(Key::Char('a'))) && self.goal == Goal::Several {
            self.act(Action::SelectAll, cx);
        }
    }
}
