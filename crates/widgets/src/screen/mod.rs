//! Screens and dialogs, and what they may ask of the program that shows them.

mod help_line;
mod stack;

use std::any::{Any, TypeId};

use stack::Layer;
pub use stack::ScreenStack;

use crate::mode::HELP_LINE_HEIGHT;
use crate::{Event, Font, Gesture, Mode, Size, Ui};

pub type Callback<C, T = ()> = Box<dyn FnOnce(T, &mut C)>;

/// A screen describes itself from the program's context `C`, and acts on what its controls report.
pub trait Screen<C>: 'static {
    type Action: Clone + 'static;

    /// False for a dialog, under which the screen before it still shows.
    const COVERS: bool = false;

    /// False for a screen that wants the whole display.
    const HAS_HELP_LINE: bool = true;

    /// Whether the program may change its context unasked while this is on top, as by reloading a file.
    const ALLOWS_HOUSEKEEPING: bool = Self::COVERS;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Self::Action>, cx: &'a C);

    /// The screen is repainted afterwards.
    fn act(&mut self, action: Self::Action, cx: &mut C);

    /// An event that no control wanted: a key, say, or `Event::Time`. Only the top screen gets any.
    fn unhandled(&mut self, _event: Event, _cx: &mut C) {}

    /// Milliseconds until it next wants `Event::Time`. Call [`Host::repaint`] if that changes its look.
    fn wake_in(&self, _cx: &C) -> Option<u32> {
        None
    }

    /// For the help line, while no control has any to give.
    fn idle_help(&self, _cx: &C) -> Option<String> {
        None
    }

    /// Called before it is described, after anything may have changed: the place to bring derived state up to date.
    fn catch_up(&mut self, _cx: &C) {}

    /// Whether closing the window now would lose something that only this screen holds.
    fn has_unsaved_work(&self) -> bool {
        false
    }
}

/// The part of a context through which screens reach the [`ScreenStack`].
pub struct Shell<C> {
    /// The gesture of the action being handled.
    pub gesture: Gesture,
    /// Carried out in order, once that action is over.
    requests: Vec<Request<C>>,
    message: Option<String>,
    needs_repaint: bool,
}

enum Request<C> {
    Open(Box<Layer<C>>),
    CloseThe(TypeId),
    Close,
    /// Closes all but so many screens at the bottom.
    Keep(usize),
    Focus(String),
    Send(TypeId, Box<dyn Any>),
}

impl<C> Default for Shell<C> {
    fn default() -> Self {
        Self { gesture: Gesture::fresh(), requests: Vec::new(), message: None, needs_repaint: true }
    }
}

/// A context that screens can be shown in.
pub trait Host: Sized + 'static {
    /// For the help line, while neither a control nor the screen has any help to give.
    const IDLE_HELP: &str;

    fn shell(&mut self) -> &mut Shell<Self>;
    fn font(&self) -> &Font;
    fn mode(&self) -> Mode;

    /// At least the mode's size: see [`Mode::fit`]. Call [`Host::repaint`] when it changes.
    fn screen_size(&self) -> Size {
        self.mode().size()
    }

    /// The screen without the help line.
    fn room(&self) -> Size {
        Size { height: self.screen_size().height - HELP_LINE_HEIGHT, ..self.screen_size() }
    }

    /// A width that suits the mode's own size, grown in step with the screen.
    fn wider(&self, width: i32) -> i32 {
        width * self.screen_size().width / self.mode().size().width
    }

    /// The same for a height.
    fn taller(&self, height: i32) -> i32 {
        height * self.screen_size().height / self.mode().size().height
    }

    /// The same for a size that must keep its shape.
    fn grown(&self, size: Size) -> Size {
        let grown = |length| self.wider(length).min(self.taller(length));
        Size::new(grown(size.width), grown(size.height))
    }

    /// Puts a screen or dialog on top.
    fn open(&mut self, screen: impl Screen<Self>) {
        self.shell().requests.push(Request::Open(Box::new(Layer::new(screen))));
    }

    /// Takes the top screen off. Closing the last one ends the program.
    fn close(&mut self) {
        self.shell().requests.push(Request::Close);
    }

    /// Takes off the topmost screen of type `S`, even if a question has come on top of it.
    fn close_the<S: Screen<Self>>(&mut self) {
        self.shell().requests.push(Request::CloseThe(TypeId::of::<S>()));
    }

    /// Back to the first screen.
    fn close_all(&mut self) {
        self.shell().requests.push(Request::Keep(1));
    }

    /// Ends the program without a question.
    fn quit(&mut self) {
        self.shell().requests.push(Request::Keep(0));
    }

    /// Gives the keyboard to a control of the top screen.
    fn focus(&mut self, name: impl Into<String>) {
        self.shell().requests.push(Request::Focus(name.into()));
    }

    /// Has the topmost screen of type `S` act. This is how a dialog's callback answers the screen that opened it.
    fn send<S: Screen<Self>>(&mut self, action: S::Action) {
        self.shell().requests.push(Request::Send(TypeId::of::<S>(), Box::new(action)));
    }

    /// Shows in the help line until the next click or key.
    fn say(&mut self, message: impl Into<String>) {
        self.shell().message = Some(message.into());
        self.repaint();
    }

    /// Only needed after a change that no action caused.
    fn repaint(&mut self) {
        self.shell().needs_repaint = true;
    }
}
