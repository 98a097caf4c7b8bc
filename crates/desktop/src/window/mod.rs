//! Runs a program in a real window, with the clock and the speaker.

mod clipboard;
mod frame;
mod keys;
#[cfg(target_os = "linux")]
mod layout;
#[cfg(any(target_os = "macos", test))]
mod mac;
#[cfg(any(windows, test))]
mod messages;
mod native;
#[cfg(not(windows))]
mod polled;
mod translate;
#[cfg(windows)]
pub(crate) mod win32;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod xdnd;

use std::time::{Duration, Instant};

use vscc_view::Sound;
use vscc_widgets::{Canvas, Event, KeyCaps, Point, Size};

use crate::speaker::Speaker;
use clipboard::DesktopClipboard;
use frame::Frame;
use native::{Native, RawInput};
use translate::Translator;

/// minifb must be asked whether the close button was pressed.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// A fast mouse must not make us paint faster than any monitor shows.
const SHORTEST_TURN: Duration = Duration::from_millis(4);

/// What runs in a window.
pub trait Program {
    /// Input, and the passing of time.
    fn event(&mut self, event: Event);

    /// Tells it how the user's keys are labelled, at first and whenever the layout changes.
    fn set_key_caps(&mut self, _caps: KeyCaps) {}

    /// Milliseconds until it next wants `Event::Time`: 16 or so while it animates, and `None` while it rests.
    fn wake_in(&self) -> Option<u32>;

    /// Paints if anything has changed, and says whether it did.
    fn paint(&mut self) -> bool;

    /// As last painted. The window follows a change in its size.
    fn canvas(&self) -> &Canvas;

    fn title(&self) -> String;

    /// The RGBA pixels of a square icon. Windows does not ask, and takes the one in the program's file.
    fn icon(&self, _side: u16) -> Option<Vec<[u8; 4]>> {
        None
    }

    /// The sounds that were asked for since the last call.
    fn take_sounds(&mut self) -> Vec<Sound> {
        Vec::new()
    }

    /// The close button was pressed. The window stays until `is_finished`.
    fn close_requested(&mut self);

    fn is_finished(&self) -> bool;
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on ({0})")]
    NoDisplay(String),
    #[error("the window failed: {0}")]
    Failed(String),
}

/// Runs a program until it finishes. With no `scale`, the window is as large as suits the monitor.
pub fn run(program: &mut impl Program, scale: Option<u32>) -> Result<(), WindowError> {
    let (room, _connection) = native::room()?;
    let size_for = |logical: Size| {
        let scale = scale.map_or_else(|| frame::scale_to_fit(logical, room), |scale| scale.clamp(1, 16) as i32);
        Size::new(logical.width * scale, logical.height * scale)
    };
    program.paint();
    let logical = program.canvas().size();
    let mut window = OpenWindow::open(program, size_for(logical), None)?;
    let (mut clock, mut clipboard, mut speaker) = (Instant::now(), DesktopClipboard::default(), Speaker::default());
    while !program.is_finished() {
        let turn_began = Instant::now();
        let due = program.wake_in().map(|millis| clock + Duration::from_millis(millis.into()));
        let sleep = due.map_or(LONGEST_SLEEP, |due| due.saturating_duration_since(turn_began).min(LONGEST_SLEEP));
        let input = window.native.input(sleep)?;
        if !input.is_empty() || due.is_some_and(|due| due <= Instant::now()) {
            // The fraction of a millisecond is carried over, so that a second of time is a thousand of them.
            let millis = u32::try_from(clock.elapsed().as_millis()).unwrap_or(u32::MAX);
            clock += Duration::from_millis(millis.into());
            program.event(Event::Time(millis));
        }
        let closed = window.deliver(input, program, &mut clipboard);
        program.take_sounds().into_iter().for_each(|sound| speaker.send(sound));
        if program.is_finished() {
            break;
        }
        let painted = program.paint();
        let logical = program.canvas().size();
        if closed || logical != window.frame.logical() {
            // minifb can neither refuse a close nor resize, so a new window takes the old one's place.
            let (size, place) =
                if closed { (window.frame.size(), window.native.place()) } else { (size_for(logical), None) };
            program.event(Event::FocusLost);
            window = OpenWindow::open(program, size, place)?;
        }
        if painted || window.frame.is_stale() {
            window.present(program)?;
        }
        std::thread::sleep(SHORTEST_TURN.saturating_sub(turn_began.elapsed()));
    }
    Ok(())
}

/// One window, from its opening to its closing.
struct OpenWindow {
    native: Box<dyn Native>,
    frame: Frame,
    translator: Translator,
    title: String,
}

impl OpenWindow {
    fn open(program: &impl Program, size: Size, place: Option<Point>) -> Result<Self, WindowError> {
        let logical = program.canvas().size();
        let native = native::open(size, program, place)?;
        let mut window =
            Self { native, frame: Frame::new(logical, size), translator: Translator::default(), title: String::new() };
        window.present(program)?;
        Ok(window)
    }

    /// Returns whether the window was closed.
    fn deliver(&mut self, input: Vec<RawInput>, program: &mut impl Program, clipboard: &mut DesktopClipboard) -> bool {
        let mut input = input.into_iter().peekable();
        let mut closed = false;
        while let Some(raw) = input.next().filter(|_| !program.is_finished()) {
            match raw {
                RawInput::Moved(_) if matches!(input.peek(), Some(RawInput::Moved(_))) => {}
                RawInput::Resized(size) => self.frame.resize(size),
                RawInput::Layout(caps) => program.set_key_caps(caps),
                RawInput::Exposed => self.frame.mark_stale(),
                RawInput::Closed | RawInput::CloseRequested => {
                    closed |= raw == RawInput::Closed;
                    program.event(Event::FocusLost);
                    program.close_requested();
                }
                _ => {
                    if let Some(event) = self.translator.translate(raw, &self.frame, Instant::now()) {
                        clipboard.around(event, |event| program.event(event));
                    }
                }
            }
        }
        closed
    }

    fn present(&mut self, program: &impl Program) -> Result<(), WindowError> {
        let changed_rows = self.frame.draw(program.canvas());
        if !changed_rows.is_empty() {
            self.native.present(self.frame.pixels(), self.frame.size(), changed_rows)?;
        }
        let title = program.title().replace(char::is_control, " ");
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}
