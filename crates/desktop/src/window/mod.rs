//! Runs a program in a real window, with the clock and the speaker.

mod clipboard;
#[cfg(target_os = "linux")]
mod ewmh;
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
mod sizing;
mod translate;
#[cfg(windows)]
pub(crate) mod win32;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod xdnd;
#[cfg(target_os = "linux")]
mod xrender;

use std::time::{Duration, Instant};

use vscc_view::Sound;
use vscc_widgets::{Canvas, Chord, Event, Key, KeyCaps, Point, Size};

use crate::speaker::Speaker;
use clipboard::DesktopClipboard;
pub use frame::Frame;
use native::{Native, RawInput};
use sizing::Monitor;
pub use sizing::{WindowOptions, WindowState};
use translate::Translator;

/// minifb must be asked whether the close button was pressed.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// A fast mouse must not make us paint faster than any monitor shows.
const SHORTEST_TURN: Duration = Duration::from_millis(4);
/// The window takes these for itself.
pub const FULL_SCREEN_KEYS: [Chord; 2] = [Chord::plain(Key::F(11)), Chord::alt(Key::Enter)];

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

    /// As last painted.
    fn canvas(&self) -> &Canvas;

    /// The window follows a change of the mode or the scale.
    fn window_options(&self) -> WindowOptions;

    /// Tells it what its window is like, at first and after each change. The canvas must follow: see `Mode::fit`.
    fn set_window(&mut self, size: Size, state: WindowState);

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

/// Runs a program until it finishes.
pub fn run(program: &mut impl Program) -> Result<(), WindowError> {
    let (monitor, _connection) = native::monitor()?;
    let size = program.window_options().opening_size(monitor);
    let mut window = OpenWindow::open(program, size, None)?;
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
        if let Some((size, place)) = window.follow(program.window_options(), closed, monitor) {
            program.event(Event::FocusLost);
            window = OpenWindow::open(program, size, place)?;
        }
        if program.paint() || window.frame.is_stale() {
            window.present(program)?;
        }
        std::thread::sleep(SHORTEST_TURN.saturating_sub(turn_began.elapsed()));
    }
    Ok(())
}

fn is_for_full_screen(pressed: Chord) -> bool {
    FULL_SCREEN_KEYS.iter().any(|key| key.matches(pressed))
}

fn frame_for(size: Size, options: WindowOptions) -> Frame {
    Frame::new(size, options.mode.fit(size, options.scale).scale)
}

/// One window, from its opening to its closing.
struct OpenWindow {
    native: Box<dyn Native>,
    options: WindowOptions,
    state: WindowState,
    frame: Frame,
    translator: Translator,
    title: String,
}

impl OpenWindow {
    fn open(program: &mut impl Program, size: Size, place: Option<Point>) -> Result<Self, WindowError> {
        let (options, state) = (program.window_options(), WindowState::default());
        program.set_window(size, state);
        program.paint();
        let mut native = native::open(size, program, place)?;
        if options.state.maximised {
            native.maximise();
        }
        if options.state.full_screen {
            native.set_full_screen(true);
        }
        let (frame, translator) = (frame_for(size, options), Translator::default());
        let mut window = Self { native, options, state, frame, translator, title: String::new() };
        window.present(program)?;
        Ok(window)
    }

    fn reshape(&mut self, size: Size, state: WindowState, program: &mut impl Program) {
        if (size, state) != (self.frame.size(), self.state) {
            (self.frame, self.state) = (frame_for(size, self.options), state);
            program.set_window(size, state);
        }
    }

    /// minifb can neither refuse a close nor resize, so this may give the size and place of a window to open instead.
    fn follow(&mut self, options: WindowOptions, closed: bool, monitor: Monitor) -> Option<(Size, Option<Point>)> {
        let (old, size) = (std::mem::replace(&mut self.options, options), self.frame.size());
        if options.scale != old.scale {
            self.frame = frame_for(size, options);
        }
        match (closed, self.state.is_normal()) {
            (true, true) => Some((size, self.native.place())),
            (false, true) => Some((options.size_after(old, size, monitor)?, None)),
            (_, false) => (closed || options.mode != old.mode).then(|| (options.opening_size(monitor), None)),
        }
    }

    /// Returns whether the window was closed.
    fn deliver(&mut self, input: Vec<RawInput>, program: &mut impl Program, clipboard: &mut DesktopClipboard) -> bool {
        let mut input = input.into_iter().peekable();
        let mut closed = false;
        while let Some(raw) = input.next().filter(|_| !program.is_finished()) {
            match raw {
                RawInput::Moved(_) if matches!(input.peek(), Some(RawInput::Moved(_))) => {}
                RawInput::Resized(size) => self.reshape(size, self.state, program),
                RawInput::Maximised(maximised) => {
                    self.reshape(self.frame.size(), WindowState { maximised, ..self.state }, program);
                }
                RawInput::FullScreen(full_screen) => {
                    self.reshape(self.frame.size(), WindowState { full_screen, ..self.state }, program);
                }
                RawInput::Layout(caps) => program.set_key_caps(caps),
                RawInput::Exposed => self.frame.mark_stale(),
                RawInput::Closed | RawInput::CloseRequested => {
                    closed |= raw == RawInput::Closed;
                    program.event(Event::FocusLost);
                    program.close_requested();
                }
                _ => match self.translator.translate(raw, &self.frame, Instant::now()) {
                    Some(Event::KeyDown { chord, repeat: true, .. }) if is_for_full_screen(chord) => {}
                    Some(Event::KeyDown { chord, .. }) if is_for_full_screen(chord) => {
                        self.native.set_full_screen(!self.state.full_screen);
                    }
                    Some(event) => clipboard.around(event, |event| program.event(event)),
                    None => {}
                },
            }
        }
        closed
    }

    fn present(&mut self, program: &impl Program) -> Result<(), WindowError> {
        let changed_rows = self.frame.update(program.canvas());
        if !changed_rows.is_empty() {
            self.native.present(&self.frame, changed_rows)?;
        }
        let title = program.title().replace(char::is_control, " ");
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}
