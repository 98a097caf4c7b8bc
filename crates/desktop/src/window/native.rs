//! A minifb window, and what each platform must add to it.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use minifb::{ScaleMode, Window, WindowOptions};
use vscc_widgets::{Key, KeyCaps, MouseButton, Point, Size};

use super::frame::Frame;
use super::sizing::Monitor;
use super::{Program, WindowError};

/// Input as the platform gives it. Positions are in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "no one platform gives every kind")]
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
    Layout(KeyCaps),
    /// The modifiers that the platform knows to be held, whether or not we saw them pressed.
    Held {
        shift: bool,
        ctrl: bool,
        alt: bool,
    },
    FocusLost,
    Resized(Size),
    Maximised(bool),
    FullScreen(bool),
    Exposed,
    Dropped(&'static [PathBuf]),
    /// The window is still there.
    CloseRequested,
    /// The window is gone.
    Closed,
}

#[cfg(any(windows, target_os = "linux"))]
impl RawInput {
    pub fn dropped(paths: Vec<PathBuf>) -> Self {
        Self::Dropped(paths.leak())
    }
}

pub trait Native {
    fn set_title(&mut self, title: &str);

    /// What has happened, in order. Waits for something, but no longer than `sleep`.
    fn input(&mut self, sleep: Duration) -> Result<Vec<RawInput>, WindowError>;

    /// Shows a frame of which only some rows have changed.
    fn present(&mut self, frame: &Frame, rows: Range<usize>) -> Result<(), WindowError>;

    /// What comes of it is reported as input.
    fn maximise(&mut self) {}

    /// What comes of it is reported as input. On macOS the system's own menu does this.
    fn set_full_screen(&mut self, _on: bool) {}

    /// Where to open a window so that it takes this one's place.
    fn place(&self) -> Option<Point> {
        None
    }
}

/// With something to keep for as long as there are windows.
pub fn monitor() -> Result<(Monitor, impl Sized), WindowError> {
    cfg_select! {
        target_os = "linux" => super::x11::screen_size().map(|(screen, connection)| (Monitor::of(screen), connection)),
        windows => Ok((super::win32::monitor_in_use(), ())),
        // minifb cannot tell, so a new window suits a small laptop, and one that was remembered may be as large as 6K.
        _ => Ok((Monitor { whole: Size::new(6016, 3384), ..Monitor::of(Size::new(1366, 768)) }, ())),
    }
}

#[cfg_attr(target_os = "macos", expect(unused_variables))]
pub fn open(size: Size, program: &impl Program, place: Option<Point>) -> Result<Box<dyn Native>, WindowError> {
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
    #[cfg(target_os = "linux")]
    if let Ok(link) = super::x11::Link::to(&window, program) {
        return Ok(Box::new(super::x11::X11::new(window, link)));
    }
    cfg_select! {
        windows => Ok(Box::new(super::win32::Win32::new(window, size, program.window_options().mode.size()))),
        _ => Ok(Box::new(super::polled::Polled::new(window))),
    }
}
