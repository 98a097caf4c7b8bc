//! What all screens share, and what they may ask of the app.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::fmt::Display;
use std::thread::JoinHandle;

use vscc_core::{Character, Move, SoundId, history};
use vscc_widgets::{Font, Gesture};

use crate::dialogs::Question;
use crate::draft::{Draft, Spot};
use crate::fight::TestOptions;
use crate::files::Files;
use crate::mode::Mode;
use crate::screen::{Layer, Mounted, Screen};
use crate::speaker::Sound;

pub type Callback<T = ()> = Box<dyn FnOnce(T, &mut Context)>;

pub struct Context {
    pub draft: Draft,
    pub mode: Mode,
    pub font: Font,
    pub test_options: TestOptions,
    pub files: Files,
    /// The palette option worked on last, counted from 0. The dummy wears it in Test.
    pub palette_option: usize,
    /// The fighter that was last exported, by name, and where to.
    pub(crate) exported: Option<(String, std::path::PathBuf)>,
    /// Of the action being handled.
    pub(crate) gesture: Gesture,
    pub(crate) requests: Vec<Request>,
    pub(crate) jobs: Vec<Box<dyn Job>>,
    pub(crate) sounds: Vec<Sound>,
    pub(crate) message: Option<String>,
    pub(crate) needs_repaint: bool,
}

/// Carried out in order, once the current action is over.
pub(crate) enum Request {
    Open(Box<dyn Layer>),
    Close,
    CloseAll,
    CloseThe(TypeId),
    Focus(String),
    Send(Box<dyn Any>),
    Quit,
}

impl Context {
    pub fn new(font: Font, mode: Mode, character: Character) -> Self {
        Self {
            draft: Draft::new(character),
            mode,
            palette_option: 1,
            font,
            files: Files::default(),
            exported: None,
            test_options: TestOptions::default(),
            gesture: Gesture::fresh(),
            requests: Vec::new(),
            jobs: Vec::new(),
            sounds: Vec::new(),
            message: None,
            needs_repaint: true,
        }
    }

    pub fn character(&self) -> &Character {
        self.draft.character()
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
        self.draft.commit(label, Some(history::Gesture(self.gesture.0)), edited, spot);
        self.repaint();
        Some(outcome)
    }

    /// Changes the current move. `edit` is given the current frame's index, and may change it.
    pub fn edit_move(&mut self, label: &str, edit: impl FnOnce(&mut Move, &mut usize)) {
        self.edit_and_go(label, |character, spot| character.amend(spot.current_move, |to| edit(to, &mut spot.frame)));
    }

    /// Puts a screen or dialog on top.
    pub fn open(&mut self, screen: impl Screen) {
        self.requests.push(Request::Open(Box::new(Mounted::new(screen))));
    }

    /// Takes the top screen off. Closing the last one ends the program.
    pub fn close(&mut self) {
        self.requests.push(Request::Close);
    }

    /// Takes off the topmost screen of type `S`, even if a question has come on top of it.
    pub fn close_the<S: Screen>(&mut self) {
        self.requests.push(Request::CloseThe(TypeId::of::<S>()));
    }

    /// Back to the first screen.
    pub fn close_all(&mut self) {
        self.requests.push(Request::CloseAll);
    }

    /// Ends the program without a question.
    pub fn quit(&mut self) {
        self.requests.push(Request::Quit);
    }

    /// Gives the keyboard to a control of the top screen.
    pub fn focus(&mut self, name: impl Into<String>) {
        self.requests.push(Request::Focus(name.into()));
    }

    /// Has the topmost screen of type `S` act: how a dialog's callback answers the screen that opened it.
    pub fn send<S: Screen>(&mut self, action: S::Action) {
        self.requests.push(Request::Send(Box::new(action)));
    }

    /// Shows in the help line until the next click or key.
    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
        self.repaint();
    }

    /// A message that must be acknowledged. A long one scrolls.
    pub fn alert(&mut self, title: impl Into<Cow<'static, str>>, text: impl Display) {
        self.open(Question::new(title, text.to_string()).cancel("OK"));
    }

    pub fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    /// Plays a sound of the character, or says why not.
    pub fn play_slot(&mut self, id: SoundId) {
        let Some(sound) = self.character().sounds.get(id) else { return };
        match sound.audio() {
            Ok(audio) => self.sound(Sound::Play(audio)),
            Err(error) => self.say(format!("{}: {error}", sound.file)),
        }
    }

    /// Runs `work` on another thread, and `then` here when it is done. The screen is repainted meanwhile.
    pub fn in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Self) + 'static,
    ) {
        self.jobs.push(Box::new(Running { thread: std::thread::spawn(work), then: Box::new(then) }));
    }

    /// Only needed after a change that no action or edit caused.
    pub fn repaint(&mut self) {
        self.needs_repaint = true;
    }
}

pub(crate) trait Job {
    fn is_done(&self) -> bool;
    /// Waits, if need be.
    fn finish(self: Box<Self>, cx: &mut Context);
}

struct Running<T> {
    thread: JoinHandle<T>,
    then: Callback<T>,
}

impl<T> Job for Running<T> {
    fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    fn finish(self: Box<Self>, cx: &mut Context) {
        match self.thread.join() {
            Ok(outcome) => (self.then)(outcome, cx),
            Err(_) => {
                cx.close_all();
                cx.alert("Stopped", "That failed because of a fault in vscc. Your character is as it was.");
            }
        }
        cx.repaint();
    }
}
