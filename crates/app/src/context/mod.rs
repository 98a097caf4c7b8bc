//! What all screens share: the fighter, stage and game being edited, their files, and the means to change them.

mod command;
mod edited;
mod window;

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::rc::Weak;
use std::thread::JoinHandle;

use vscc_arena::Dummy;
use vscc_core::history::Gesture;
use vscc_core::{Character, Move, SoundId};
use vscc_game::Stage;
use vscc_project::game::Member;
use vscc_project::{GamePlan, Kind, Stored};
use vscc_view::Sound;
use vscc_widgets::{Font, Gamepad, Host, KeyCaps, Mode, Shell, Size};

use crate::draft::{Draft, Edits, Spot};
use crate::files::Files;

pub use self::command::{Command, Commands, REDO, UNDO, say_redone, say_undone, undo_keys};
pub(crate) use self::edited::Edited;

pub type Callback<T = ()> = vscc_widgets::Callback<Context, T>;
pub type Question = vscc_widgets::Question<Context>;
pub type Prompt = vscc_widgets::Prompt<Context>;

/// The names that a stage and a game have until they are given others.
pub const NEW_STAGE: &str = "New stage";
pub const NEW_GAME: &str = "New game";

pub struct Context {
    pub draft: Draft,
    pub stage: Edits<Stage>,
    pub game: Edits<GamePlan>,
    /// All that the game has listed while the user has been editing it.
    members_seen: HashSet<Member>,
    editing: Weak<Kind>,
    pub mode: Mode,
    pub(crate) window: window::Window,
    pub font: Font,
    pub(crate) commands: &'static Commands,
    pub(crate) test_options: TestOptions,
    pub files: Files,
    /// The palette option worked on last, counted from 0. The dummy wears it in Test.
    pub palette_option: usize,
    /// The fighter that was last exported, by name, and where to.
    pub(crate) exported: Option<(String, std::path::PathBuf)>,
    pub(crate) authors: AuthorsWatch,
    /// Whether boxes go along when several frames' pictures are moved.
    pub(crate) boxes_follow: bool,
    kept: Vec<Box<dyn Any>>,
    pub(crate) jobs: Vec<Job>,
    pub(crate) sounds: Vec<Sound>,
    pub(crate) key_caps: KeyCaps,
    /// Reads the desktop's gamepads, unless a test puts its own here.
    pub read_gamepads: Box<dyn Fn() -> Vec<Option<Gamepad>>>,
    shell: Shell<Self>,
}

/// Test keeps these from one visit to the next, as a move is tried over and over.
#[derive(Clone, Copy)]
pub(crate) struct TestOptions {
    pub dummy: Dummy,
    pub slow: bool,
    pub boxes: bool,
    pub close_up: bool,
}

/// What is known of the code that the fighter was converted from.
#[derive(Default)]
pub(crate) struct AuthorsWatch {
    pub code: Option<std::rc::Rc<vscc_mugen::patch::AuthorsCode>>,
    /// The id and revision of the draft that was last looked at.
    pub seen: Option<(u64, u64)>,
    /// The moves that the user knows cannot be patched.
    pub warned: Vec<vscc_core::MoveId>,
    /// The documents whose code was last taken in. That is not tried twice, or it could not be undone.
    pub taken_in: Vec<vscc_core::Document>,
}

/// Work on another thread, and what to do here with its result.
pub(crate) struct Job {
    pub thread: JoinHandle<Box<dyn Any + Send>>,
    then: Callback<Box<dyn Any + Send>>,
}

impl Context {
    pub(crate) fn new(font: Font, mode: Mode, character: Character, commands: &'static Commands) -> Self {
        Self {
            draft: Draft::new(character),
            stage: Edits::new(Stage::blank(NEW_STAGE.into())),
            game: Edits::new(GamePlan::blank(NEW_GAME.into())),
            members_seen: HashSet::new(),
            editing: Weak::new(),
            mode,
            window: window::Window::default(),
            palette_option: 1,
            font,
            files: Files::default(),
            exported: None,
            authors: AuthorsWatch::default(),
            test_options: TestOptions { dummy: Dummy::default(), slow: false, boxes: true, close_up: true },
            commands,
            boxes_follow: true,
            kept: Vec::new(),
            jobs: Vec::new(),
            sounds: Vec::new(),
            key_caps: KeyCaps::default(),
            read_gamepads: Box::new(vscc_desktop::gamepads::read),
            shell: Shell::default(),
        }
    }

    pub fn character(&self) -> &Character {
        self.draft.character()
    }

    /// What a screen keeps from one visit to the next. There is one of each type.
    pub(crate) fn kept<T: Any + Default>(&mut self) -> &mut T {
        if !self.kept.iter().any(|kept| kept.is::<T>()) {
            self.kept.push(Box::new(T::default()));
        }
        self.kept.iter_mut().find_map(|kept| kept.downcast_mut()).expect("there is one now")
    }

    /// Edits that carry the same gesture are one undo step.
    pub fn gesture(&self) -> Gesture {
        Gesture(self.shell.gesture.0)
    }

    /// Changes the character, as one undo step with the rest of the gesture.
    pub fn edit(&mut self, label: &str, edit: impl FnOnce(&mut Character)) {
        self.edit_and_go(label, |character, _| edit(character));
    }

    /// As `edit`, and may move the current pane too.
    pub fn edit_and_go(&mut self, label: &str, edit: impl FnOnce(&mut Character, &mut Spot)) {
        self.try_edit(label, |character, spot| {
            edit(character, spot);
            Ok::<(), std::convert::Infallible>(())
        });
    }

    /// As `edit_and_go`. An error changes nothing and is shown.
    pub fn try_edit<T, E: Display>(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Character, &mut Spot) -> Result<T, E>,
    ) -> Option<T> {
        let (mut edited, mut spot) = (self.character().clone(), self.draft.spot());
        let outcome = edit(&mut edited, &mut spot).map_err(|error| self.alert(label.to_owned(), error)).ok()?;
        self.draft.commit(label, Some(self.gesture()), edited, spot);
        self.repaint();
        Some(outcome)
    }

    /// Changes the current move. `edit` is given the current frame's index, and may change it.
    pub fn edit_move(&mut self, label: &str, edit: impl FnOnce(&mut Move, &mut usize)) {
        self.edit_and_go(label, |character, spot| character.amend(spot.current_move, |to| edit(to, &mut spot.frame)));
    }

    /// A message that must be acknowledged. A long one scrolls.
    pub fn alert(&mut self, title: impl Into<Cow<'static, str>>, text: impl Display) {
        self.open(Question::new(title, text.to_string()).cancel("OK"));
    }

    /// Plays a sound of the character, or says why not.
    pub fn play_slot(&mut self, id: SoundId) {
        let Some(sound) = self.character().sounds.get(id) else { return };
        match sound.audio() {
            Ok(audio) => self.sounds.push(Sound::Play(audio)),
            Err(error) => self.say(format!("{}: {error}", sound.file)),
        }
    }

    /// Runs `work` on another thread, and `then` here when it is done. The screen is repainted meanwhile.
    pub fn in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Self) + 'static,
    ) {
        let then = move |result: Box<dyn Any + Send>, cx: &mut Self| _ = result.downcast().map(|it| then(*it, cx));
        self.jobs.push(Job { thread: std::thread::spawn(move || Box::new(work()) as _), then: Box::new(then) });
    }

    /// Waits for the job if it is still running.
    pub(crate) fn finish_job(&mut self, index: usize) {
        let Job { thread, then } = self.jobs.remove(index);
        match thread.join() {
            Ok(result) => then(result, self),
            Err(_) => {
                self.close_all();
                self.alert("Stopped", "That failed because of a fault in vscc. Your work is as it was.");
            }
        }
        self.repaint();
    }
}

impl Host for Context {
    const IDLE_HELP: &str = "Point at anything to see what it does. F1 for help.";

    fn shell(&mut self) -> &mut Shell<Self> {
        &mut self.shell
    }

    fn font(&self) -> &Font {
        &self.font
    }

    fn mode(&self) -> Mode {
        self.mode
    }

    fn screen_size(&self) -> Size {
        self.fit().screen
    }
}
