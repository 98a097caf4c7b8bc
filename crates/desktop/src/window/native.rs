//! A minifb window, and what each platform must add to it.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use minifb::{ScaleMode, Window, WindowOptions};
use vscc_widgets::{Key, KeyCaps, MouseButton, Point, Size};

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
    fn present(&mut self, pixels: &[u32], size: Size, rows: Range<usize>) -> Result<(), WindowError>;

    /// Where to open a window so that it takes this one's place.
    fn place(&self) -> Option<Point> {
        None
    }
}

/// The largest picture that suits the monitor, and something to keep for as long as there are windows.
pub fn room() -> Result<(Size, impl Sized), WindowError> {
    cfg_select! {
        target_os = "linux" => super::x11::screen_size().map(|(screen, connection)| (room_on(screen), connection)),
        windows => Ok((super::win32::room(), ())),
        // minifb cannot tell, so this is a small laptop's.
        _ => Ok((room_on(Size::new(1366, 768)), ())),
    }
}

/// Leaves a margin for the title bar and the desktop's panels.
#[cfg(any(not(windows), test))]
fn room_on(screen: Size) -> Size {
    Size::new(screen.width - 16, screen.height - 96)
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
        windows => Ok(Box::new(super::win32::Win32::new(window, size, program.canvas().size()))),
        _ => Ok(Box::new(super::polled::Polled::new(window))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::frame::scale_to_fit;

    #[test]
    fn a_new_window_is_the_largest_whole_multiple_that_leaves_room_for_the_desktop() {
        let scales = |screen| [Size::new(640, 480), Size::new(320, 200)].map(|it| scale_to_fit(it, room_on(screen)));
        assert_eq!(scales(Size::new(640, 480)), [1, 1]);
        assert_eq!(scales(Size::new(1366, 768)), [1, 3]);
        assert_eq!(scales(Size::new(1920, 1080)), [2, 4]);
        assert_eq!(scales(Size::new(3840, 2160)), [4, 10]);
    }
}
