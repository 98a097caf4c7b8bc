//! A minifb window, and what each platform must add to it.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use minifb::{InputCallback, ScaleMode, Window, WindowOptions};
use vscc_widgets::{Canvas, Key, KeyCaps, MouseButton, Point, Size};

use super::WindowError;
use super::polled::Polled;

/// Input as the platform gives it. Positions are in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawInput {
    Moved(Point),
    Button {
        at: Point,
        button: MouseButton,
        down: bool,
    },
    Wheel {
        at: Point,
        notches: i32,
    },
    Key {
        key: Key,
        position: Key,
        down: bool,
    },
    Char(char),
    /// The keyboard's layout, at first and whenever it changes.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Layout(KeyCaps),
    /// The modifiers that the platform knows to be held, whether or not we saw them pressed.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Held {
        shift: bool,
        ctrl: bool,
        alt: bool,
    },
    FocusLost,
    Resized(Size),
    Exposed,
    Closed,
}

pub trait Native {
    fn set_title(&mut self, title: &str);

    /// What has happened, in order. Waits for something, but no longer than `sleep`.
    fn input(&mut self, sleep: Duration) -> Result<Vec<RawInput>, WindowError>;

    /// Shows a frame of which only some rows have changed.
    fn present(&mut self, pixels: &[u32], size: Size, rows: Range<usize>) -> Result<(), WindowError>;

    /// Where to open a window so that it takes this one's place.
    fn place(&self) -> Option<Point>;
}

#[cfg(target_os = "linux")]
pub use super::x11::screen_size;

/// minifb cannot tell, so this is a small laptop's.
#[cfg(not(target_os = "linux"))]
pub fn screen_size() -> Result<(Size, ()), WindowError> {
    Ok((Size::new(1366, 768), ()))
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn open(size: Size, canvas: &Canvas, place: Option<Point>) -> Result<Box<dyn Native>, WindowError> {
    #[cfg(target_os = "linux")]
    super::x11::avoid_input_method();
    let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
    // The title comes with the first picture, so that a script that waits for it finds the window ready for input.
    let mut window = Window::new("", size.width as usize, size.height as usize, options)
        .map_err(|error| WindowError::NoDisplay(format!("{error:?}")))?;
    window.set_target_fps(0);
    if let Some(place) = place {
        window.set_position(place.x as isize, place.y as isize);
    }
    let (sender, keyboard) = mpsc::channel();
    window.set_input_callback(Box::new(KeyboardCallback(sender)));
    #[cfg(target_os = "linux")]
    if let Ok(link) = super::x11::Link::to(&window, canvas) {
        return Ok(Box::new(super::x11::X11::new(window, keyboard, link)));
    }
    Ok(Box::new(Polled::new(window, keyboard)))
}

/// Keys and text, as minifb's callback heard them. Polling would miss quick taps.
pub type Keyboard = Receiver<RawInput>;

struct KeyboardCallback(Sender<RawInput>);

impl InputCallback for KeyboardCallback {
    fn add_char(&mut self, code: u32) {
        if let Some(typed) = char::from_u32(code) {
            let _ = self.0.send(RawInput::Char(typed));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = super::keys::translate(key) {
            let _ = self.0.send(RawInput::Key { key, position: key, down });
        }
    }
}
