//! A window that writes what it hears in its title. F1 clears that, F2 changes the mode, and the third close ends it.
//! The tests of the real window drive it, on Linux and under Wine.

use vscc_desktop::window::{self, Program, WindowOptions, WindowState};
use vscc_widgets::{Canvas, Colour, Event, Font, Key, KeyCaps, Mode, Modifiers, Point, Size, point};

pub const SMALL: Size = Mode::Small.size();
/// Presses count only here.
pub const TARGET: Point = point(301, 187);
/// The window suits the monitor unless this holds a number.
pub const SCALE_VARIABLE: &str = "VSCC_TEST_WINDOW_SCALE";

struct Listener {
    canvas: Canvas,
    options: WindowOptions,
    heard: String,
    caps: KeyCaps,
    closes: u32,
}

fn canvas(size: Size) -> Canvas {
    let mut canvas = Canvas::new(&Font::from_bytes(include_bytes!("../../../fonts/ASCII.VS")).unwrap(), size);
    canvas.clear(Colour::BLUE);
    canvas
}

impl Program for Listener {
    fn event(&mut self, event: Event) {
        match event {
            Event::PointerDown { at: TARGET, modifiers, .. } => {
                self.heard.push(if modifiers.ctrl() { '{' } else { '(' })
            }
            Event::PointerUp { at: TARGET, .. } => self.heard.push(')'),
            Event::PointerUp { at, .. } if !self.canvas.bounds().contains(at) => self.heard.push(']'),
            Event::FilesDropped(paths) => {
                self.heard.extend(
                    paths.iter().map(|path| format!("{}={} ", path.file_name().unwrap().display(), path.exists())),
                );
            }
            Event::Wheel { notches, .. } => self.heard.push(if notches > 0 { '^' } else { 'v' }),
            Event::Text(typed) => self.heard.push(typed),
            Event::KeyDown { chord, position, repeat: false } => match chord.key {
                Key::F(1) => self.heard.clear(),
                Key::F(2) => self.options.mode = Mode::Large,
                Key::Left if chord.modifiers == Modifiers::RIGHT_SHIFT => self.heard.push('R'),
                Key::Left if chord.modifiers == Modifiers::LEFT_SHIFT => self.heard.push('L'),
                Key::Char(letter) if chord.modifiers.alt() => {
                    self.heard += &format!("{letter}@{position}={} ", self.caps.at(position));
                }
                Key::Left => self.heard.push('<'),
                _ => {}
            },
            _ => {}
        }
    }

    fn set_key_caps(&mut self, caps: KeyCaps) {
        self.caps = caps;
    }

    fn wake_in(&self) -> Option<u32> {
        None
    }

    fn paint(&mut self) -> bool {
        true
    }

    fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    fn window_options(&self) -> WindowOptions {
        self.options
    }

    fn set_window(&mut self, size: Size, state: WindowState) {
        self.canvas = canvas(self.options.mode.fit(size, self.options.scale).screen);
        self.options.state = state;
    }

    fn title(&self) -> String {
        format!("VSCC {} closes [{}]", self.closes, self.heard)
    }

    fn close_requested(&mut self) {
        self.closes += 1;
    }

    fn is_finished(&self) -> bool {
        self.closes == 3
    }
}

pub fn main() {
    let scale = std::env::var(SCALE_VARIABLE).ok().and_then(|scale| scale.parse().ok());
    let options = WindowOptions { mode: Mode::Small, scale, ..WindowOptions::default() };
    let (heard, caps) = Default::default();
    window::run(&mut Listener { canvas: canvas(SMALL), options, heard, caps, closes: 0 }).unwrap();
}
