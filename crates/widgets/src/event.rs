//! Input as data: a window, a test and a fuzzer all speak in these terms.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Chord, Key, Modifiers, Point, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MouseButton {
    #[default]
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    PointerMove {
        at: Point,
        modifiers: Modifiers,
    },
    /// `double` marks the second press of a double click.
    PointerDown {
        at: Point,
        button: MouseButton,
        modifiers: Modifiers,
        double: bool,
    },
    PointerUp {
        at: Point,
        button: MouseButton,
        modifiers: Modifiers,
    },
    /// Positive notches are away from the user: scroll up, increase.
    Wheel {
        at: Point,
        notches: i32,
        modifiers: Modifiers,
    },
    /// `chord` is for shortcuts, and follows the user's layout. `position` is the key that a US keyboard has in the
    /// same place. `repeat` marks the keyboard's auto-repeat.
    KeyDown {
        chord: Chord,
        position: Key,
        repeat: bool,
    },
    /// The position of the key.
    KeyUp(Key),
    /// Follows the `KeyDown` that typed it. Never a control code, and never sent with Ctrl or Alt held.
    Text(char),
    /// The window lost the keyboard: treat every key and button as released.
    FocusLost,
    /// Files or folders were dropped on the window. The list is never freed, so that events can be copied.
    FilesDropped(&'static [PathBuf]),
    /// Milliseconds have passed.
    Time(u32),
}

impl Event {
    pub fn hover(at: Point) -> Self {
        Self::PointerMove { at, modifiers: Modifiers::NONE }
    }

    pub fn key_down(chord: impl Into<Chord>) -> Self {
        let chord = chord.into();
        Self::KeyDown { chord, position: chord.key, repeat: false }
    }

    /// The events of a left click.
    pub fn click(at: Point) -> Vec<Self> {
        Self::click_with(at, MouseButton::Left, Modifiers::NONE)
    }

    pub fn click_with(at: Point, button: MouseButton, modifiers: Modifiers) -> Vec<Self> {
        Self::drag_with(at, at, button, modifiers)
    }

    pub fn double_click(at: Point) -> Vec<Self> {
        let (button, modifiers) = (MouseButton::Left, Modifiers::NONE);
        let second =
            [Self::PointerDown { at, button, modifiers, double: true }, Self::PointerUp { at, button, modifiers }];
        [&Self::click(at)[..], &second].concat()
    }

    /// The events of a left drag, by way of its midpoint.
    pub fn drag(from: Point, to: Point) -> Vec<Self> {
        Self::drag_with(from, to, MouseButton::Left, Modifiers::NONE)
    }

    pub fn drag_with(from: Point, to: Point, button: MouseButton, modifiers: Modifiers) -> Vec<Self> {
        let mut events = vec![
            Self::PointerMove { at: from, modifiers },
            Self::PointerDown { at: from, button, modifiers, double: false },
        ];
        if from != to {
            events.extend([Rect::spanning(from, to).centre(), to].map(|at| Self::PointerMove { at, modifiers }));
        }
        events.push(Self::PointerUp { at: to, button, modifiers });
        events
    }

    /// The events of tapping a key, with the text that it types.
    pub fn tap(chord: impl Into<Chord>) -> Vec<Self> {
        let chord = chord.into();
        let shifted = |typed: char| if chord.modifiers.shift() { typed.to_ascii_uppercase() } else { typed };
        let text = chord.key.text().filter(|_| chord.types_text()).map(shifted).map(Self::Text);
        [Some(Self::key_down(chord)), text, Some(Self::KeyUp(chord.key))].into_iter().flatten().collect()
    }

    /// The events of typing some text.
    pub fn typing(text: &str) -> Vec<Self> {
        let tap = |typed: char| match typed {
            ' ' => Self::tap(Key::Space),
            '\n' => Self::tap(Key::Enter),
            'A'..='Z' => Self::tap(Chord::shift(Key::Char(typed.to_ascii_lowercase()))),
            _ => Self::tap(Key::Char(typed)),
        };
        text.chars().flat_map(tap).collect()
    }
}

/// The same through one drag, one held button or key, one turn of the wheel or one run of typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gesture(pub u64);

impl Gesture {
    /// Unlike every earlier gesture, whichever tree made it.
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Default for Gesture {
    fn default() -> Self {
        Self::fresh()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerKind {
    Down,
    /// Moved with a button held, even outside the control that took the press.
    Drag,
    Up,
    /// Moved over the control with no button held.
    Hover,
    Leave,
    /// Positive notches are away from the user.
    Wheel(i32),
}

/// What the mouse did to one control. Positions are on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub kind: PointerKind,
    pub at: Point,
    /// Where the button went down.
    pub start: Point,
    /// Where the pointer was at the event before.
    pub previous: Point,
    /// Where the control is.
    pub area: Rect,
    pub button: MouseButton,
    pub modifiers: Modifiers,
    /// This press is the second of a double click.
    pub double: bool,
}

impl Pointer {
    /// The position from the control's top-left corner.
    pub fn local(&self) -> Point {
        self.at - self.area.origin()
    }

    /// How far the pointer is from where the button went down.
    pub fn dragged(&self) -> Point {
        self.at - self.start
    }

    pub fn is_left(&self, kind: PointerKind) -> bool {
        self.kind == kind && self.button == MouseButton::Left
    }

    /// A press, drag, release or turn of the wheel, and no mere passing over.
    pub fn is_deliberate(&self) -> bool {
        !matches!(self.kind, PointerKind::Hover | PointerKind::Leave)
    }

    pub fn is_right_click(&self) -> bool {
        self.kind == PointerKind::Down && self.button == MouseButton::Right
    }

    pub fn is_double_click(&self) -> bool {
        self.is_left(PointerKind::Down) && self.double
    }
}

/// The state of one gamepad. Its buttons and directions go by names such as `South`, `Stick up` and `Button 290`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gamepad {
    /// The make and model.
    pub kind: String,
    /// Includes all of `pressed`, so that a short tap is not lost.
    pub held: BTreeSet<String>,
    /// Since the gamepad was last read, in order.
    pub pressed: Vec<String>,
}
