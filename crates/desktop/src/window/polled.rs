//! Input through minifb alone, for platforms without XInput 2.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use minifb::{InputCallback, MouseMode, Window};
use vscc_widgets::{MouseButton, Point, Size, point};

use super::WindowError;
use super::frame::Frame;
use super::native::{Native, RawInput};

/// minifb gives only the level of a button. At this pace no click by a hand falls between two looks.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// It does not say when the window is uncovered either.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Middle, MouseButton::Middle),
    (minifb::MouseButton::Right, MouseButton::Right),
];

pub struct Polled {
    window: Window,
    keyboard: Keyboard,
    seen: Vec<RawInput>,
    size: (usize, usize),
    pointer: Point,
    held: [bool; 3],
    active: bool,
    refreshed: Instant,
    pixels: Vec<u32>,
}

impl Polled {
    pub fn new(mut window: Window) -> Self {
        let keyboard = keyboard(&mut window);
        let (seen, size, pointer, held, active, pixels) = Default::default();
        Self { window, keyboard, seen, size, pointer, held, active, refreshed: Instant::now(), pixels }
    }

    /// Must follow every update, which forgets the wheel's last turn.
    fn look(&mut self) {
        let Self { window, seen, .. } = self;
        seen.extend(self.keyboard.try_iter());
        if std::mem::replace(&mut self.size, window.get_size()) != self.size {
            seen.push(RawInput::Resized(Size::new(self.size.0 as i32, self.size.1 as i32)));
        }
        let at =
            window.get_unscaled_mouse_pos(MouseMode::Pass).map_or(self.pointer, |(x, y)| point(x as i32, y as i32));
        if std::mem::replace(&mut self.pointer, at) != at {
            seen.push(RawInput::Moved(at));
        }
        for (held, (native, button)) in self.held.iter_mut().zip(BUTTONS) {
            if std::mem::replace(held, window.get_mouse_down(native)) != *held {
                seen.push(RawInput::Button { at, button, down: *held });
            }
        }
        // The size of a notch differs between platforms.
        if let Some((_, turn)) = window.get_scroll_wheel().filter(|&(_, turn)| turn != 0.0) {
            seen.push(RawInput::Wheel { at, notches: turn.signum() as i32 });
        }
        if std::mem::replace(&mut self.active, window.is_active()) && !self.active {
            seen.push(RawInput::FocusLost);
        }
    }
}

impl Native for Polled {
    fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    fn input(&mut self, sleep: Duration) -> Result<Vec<RawInput>, WindowError> {
        std::thread::sleep(sleep.min(POLL_INTERVAL));
        self.window.update();
        self.look();
        if self.refreshed.elapsed() > REFRESH_INTERVAL {
            self.refreshed = Instant::now();
            self.seen.push(RawInput::Exposed);
        }
        if !self.window.is_open() {
            self.seen.push(RawInput::Closed);
        }
        Ok(std::mem::take(&mut self.seen))
    }

    fn present(&mut self, frame: &Frame, rows: Range<usize>) -> Result<(), WindowError> {
        frame.enlarge(rows, &mut self.pixels);
        let Size { width, height } = frame.size();
        let outcome = self.window.update_with_buffer(&self.pixels, width as usize, height as usize);
        self.look();
        outcome.map_err(|error| WindowError::Failed(error.to_string()))
    }
}

/// Keys and text, as minifb's callback heard them. Polling would miss quick taps.
pub type Keyboard = Receiver<RawInput>;

pub fn keyboard(window: &mut Window) -> Keyboard {
    let (heard, keyboard) = mpsc::channel();
    window.set_input_callback(Box::new(KeyboardCallback {
        heard,
        #[cfg(target_os = "macos")]
        mac: Default::default(),
    }));
    keyboard
}

struct KeyboardCallback {
    heard: Sender<RawInput>,
    #[cfg(target_os = "macos")]
    mac: super::mac::MacKeyboard,
}

impl InputCallback for KeyboardCallback {
    fn add_char(&mut self, code: u32) {
        let Some(typed) = char::from_u32(code) else { return };
        let input = cfg_select! {
            target_os = "macos" => self.mac.text(typed),
            _ => [RawInput::Char(typed)],
        };
        input.into_iter().for_each(|raw| _ = self.heard.send(raw));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let input = cfg_select! {
            target_os = "macos" => self.mac.key(key, down),
            _ => super::keys::translate(key).map(|key| RawInput::Key { key, position: key, down }),
        };
        input.into_iter().for_each(|raw| _ = self.heard.send(raw));
    }
}
