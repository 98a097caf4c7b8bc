//! What the tree asks of every control, and what it keeps for each.

use std::borrow::Cow;

use crate::controls::TextEdit;
use crate::{Canvas, Chord, Font, Gesture, Point, Pointer, Rect};

pub type Text<'a> = Cow<'a, str>;

/// How a control can get the keyboard focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Focusability {
    /// It only shows something.
    Passive,
    MouseOnly,
    /// By Tab only. After a click on it, Space and Enter still go to the screen.
    Tab,
    TabOrClick,
}

/// What every control has.
#[derive(Clone, Debug)]
pub struct Common<'a> {
    pub name: Text<'a>,
    pub help: Text<'a>,
    pub enabled: bool,
    pub focusability: Focusability,
    pub autofocus: bool,
    /// Other controls may lie on top of it.
    pub backdrop: bool,
    /// A label to put at its left, and the width to give that.
    pub caption: Option<(Text<'a>, i32)>,
    /// Keys that work it from anywhere on the screen.
    pub shortcuts: Vec<Chord>,
}

impl<'a> Common<'a> {
    pub fn new(name: impl Into<Text<'a>>, focusability: Focusability) -> Self {
        Self {
            name: name.into(),
            help: Text::default(),
            enabled: true,
            focusability,
            autofocus: false,
            backdrop: false,
            caption: None,
            shortcuts: Vec::new(),
        }
    }
}

/// Gives a control, which has a `common` field, the options that all controls share.
macro_rules! common_options {
    () => {
        /// The name by which the tree and tests know it, when its caption will not do.
        pub fn named(mut self, name: impl Into<std::borrow::Cow<'a, str>>) -> Self {
            self.common.name = name.into();
            self
        }

        /// For the help line.
        pub fn help(mut self, help: impl Into<std::borrow::Cow<'a, str>>) -> Self {
            self.common.help = help.into();
            self
        }

        pub fn enabled(mut self, enabled: bool) -> Self {
            self.common.enabled = enabled;
            self
        }

        /// Takes the keyboard when it first appears.
        pub fn autofocus(mut self) -> Self {
            self.common.autofocus = true;
            self
        }

        /// Shows the name given so far as a label, in the first `width` pixels of the control's place.
        pub fn captioned(mut self, width: i32) -> Self {
            self.common.caption = Some((self.common.name.clone(), width));
            self
        }
    };
}
pub(crate) use common_options;

/// What a control remembers between descriptions.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The piece of the control that took the press, while the button is held.
    pub held: Option<usize>,
    /// First row in view.
    pub scroll: usize,
    /// Where the scroll bar's thumb was grasped, from its top.
    pub grip: i32,
    /// The item last scrolled into view, so that the view follows only when it changes.
    pub revealed: Option<usize>,
    /// The highlighted item of a popup or row of choices.
    pub cursor: Option<usize>,
    /// A popup has seen the mouse press or move, so a release is meant for it.
    pub armed: bool,
    /// How far the mouse has moved since the popup opened.
    pub travel: i32,
    /// Type-ahead or filter text, and when it last grew.
    pub typed: String,
    pub typed_at: u64,
    /// The items that pass the filter.
    pub matches: Option<Vec<usize>>,
    pub edit: Option<TextEdit>,
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Pointer(Pointer),
    /// The button is still held, at this position.
    Repeat(Point),
    Key(Chord),
    Text(char),
    /// One of the control's shortcuts was pressed.
    Shortcut(Chord),
    /// Report any unconfirmed text now: something else is about to act.
    Commit,
}

/// What a control may ask of the tree while it handles input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Requests {
    pub open_popup: Option<Point>,
    pub close_popup: bool,
    pub take_focus: bool,
    /// Send `Input::Repeat` while the button stays down.
    pub repeat: bool,
}

/// A control's surroundings while it paints or handles input.
pub struct Context<'a> {
    pub area: Rect,
    pub font: &'a Font,
    pub memory: &'a mut Memory,
    pub focused: bool,
    /// The keyboard was used more lately than the mouse.
    pub keyboard_leads: bool,
    /// Where the mouse is, if over this control.
    pub hover: Option<Point>,
    pub popup_open: bool,
    /// Milliseconds since the tree was made.
    pub now: u64,
    pub gesture: Gesture,
    pub requests: Requests,
}

/// A piece of a control that a test can click: a row, a tab, an arrow.
pub struct NamedArea {
    pub name: String,
    pub area: Rect,
    pub enabled: bool,
}

impl NamedArea {
    pub fn new(name: impl Into<String>, area: Rect) -> Self {
        Self { name: name.into(), area, enabled: true }
    }
}

pub struct Popup<'a, A> {
    pub area: Rect,
    pub widget: Box<dyn Widget<A> + 'a>,
}

/// Where a popup was asked for.
#[derive(Clone, Copy)]
pub struct Anchor<'a> {
    pub owner: Rect,
    pub at: Point,
    pub screen: Rect,
    pub font: &'a Font,
}

/// A control that reports actions of type `A`. Screens make their own with [`Area`](crate::Area).
pub trait Widget<A> {
    fn common(&self) -> &Common<'_>;

    fn paint(&self, canvas: &mut Canvas, context: &mut Context);

    /// Returns whether the input was used up.
    fn input(&self, _input: Input, _context: &mut Context, _report: &mut dyn FnMut(A)) -> bool {
        false
    }

    /// What it shows, in words.
    fn value(&self, context: &mut Context) -> String;

    fn parts(&self, _context: &mut Context) -> Vec<NamedArea> {
        Vec::new()
    }

    /// Help for the piece under the mouse or cursor, where that differs from the control's own.
    fn detailed_help(&self, _context: &mut Context) -> Option<String> {
        None
    }

    fn popup(&self, _anchor: Anchor) -> Option<Popup<'_, A>> {
        None
    }
}
