//! A second connection to the X server, for what minifb lacks: keys in any layout; every click, in order with the keys;
//! sleeping until there is input; and sending only the rows that changed.

use std::collections::VecDeque;
use std::error::Error;
use std::ops::Range;
use std::time::{Duration, Instant};

use minifb::Window;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use vscc_widgets::{MouseButton, Point, Size, point};
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ButtonPressEvent, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyButMask, NotifyDetail, NotifyMode, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::ewmh::States;
use super::frame::Frame;
use super::layout::{Layout, Meaning};
use super::native::{Native, RawInput};
use super::polled::{self, Keyboard};
use super::xdnd::DropTarget;
use super::xrender::Output;
use super::{LONGEST_SLEEP, Program, WindowError};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// The instance and class names, by which a desktop groups and remembers windows.
const WINDOW_CLASS: &[u8] = b"vscc\0VSCC\0";
/// Those that desktops commonly show.
const ICON_SIDES: [u16; 4] = [16, 32, 48, 64];

/// Keep the connection while there are windows: a bare X server starts afresh whenever its last client goes, and turns
/// away any that come meanwhile.
pub fn screen_size() -> Result<(Size, RustConnection), WindowError> {
    let (connection, screen) = x11rb::connect(None).map_err(|error| WindowError::NoDisplay(error.to_string()))?;
    let screen = &connection.setup().roots[screen];
    Ok((Size::new(screen.width_in_pixels.into(), screen.height_in_pixels.into()), connection))
}

/// minifb crashes if XMODIFIERS names an input method that is not running. Xlib's own still composes accents.
#[allow(unsafe_code)]
pub fn avoid_input_method() {
    const BUILT_IN: &str = "@im=none";
    if std::env::var_os("XMODIFIERS").is_some_and(|method| method != BUILT_IN) {
        // SAFETY: only C code reads the environment without Rust's lock. Ours is Xlib, on this thread, and ALSA,
        // which starts with the first sound, after the first window. Later windows find nothing to change.
        unsafe { std::env::set_var("XMODIFIERS", BUILT_IN) };
    }
}

pub struct Link {
    connection: RustConnection,
    window: u32,
    root: u32,
    output: Output,
    states: States,
    /// The property that holds a title, and its type.
    title_atoms: [u32; 2],
    /// A window manager may have changed it before we began to listen.
    first_size: Option<Size>,
    drop_target: DropTarget,
}

impl Link {
    /// Fails if the server lacks XInput 2 or RENDER.
    pub fn to(window: &Window, program: &impl Program) -> Outcome<Self> {
        let least = program.window_options().mode.size();
        let (connection, _) = x11rb::connect(None)?;
        let window = window.get_window_handle() as usize as u32;
        connection.xinput_xi_query_version(2, 0)?.reply()?;
        let mask = vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE | XIEventMask::MOTION];
        let devices = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask };
        connection.xinput_xi_select_events(window, &[devices])?.check()?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let changes = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE;
        let events = ChangeWindowAttributesAux::new().event_mask(keys | changes);
        connection.change_window_attributes(window, &events)?;

        connection.change_property8(PropMode::REPLACE, window, AtomEnum::WM_CLASS, AtomEnum::STRING, WINDOW_CLASS)?;
        let atom = |name: &str| -> Outcome<u32> { Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom) };
        let title_atoms = [atom("_NET_WM_NAME")?, atom("UTF8_STRING")?];
        for (name, value) in [("_NET_WM_ICON", icon(program)), ("_NET_WM_PID", vec![std::process::id()])] {
            connection.change_property32(PropMode::REPLACE, window, atom(name)?, AtomEnum::CARDINAL, &value)?;
        }
        let hints = WmSizeHints { min_size: Some((least.width, least.height)), ..WmSizeHints::new() };
        hints.set_normal_hints(&connection, window)?;

        let geometry = connection.get_geometry(window)?.reply()?;
        let first_size = Some(Size::new(geometry.width.into(), geometry.height.into()));
        let (root, output) = (geometry.root, Output::new(&connection, window, geometry.depth)?);
        let states = States::new(&connection, window, root)?;
        let drop_target = DropTarget::new(&connection, window, root)?;
        Ok(Self { connection, window, root, output, states, title_atoms, first_size, drop_target })
    }

    fn pending(&self) -> Outcome<Vec<Event>> {
        Ok(std::iter::from_fn(|| self.connection.poll_for_event().transpose()).collect::<Result<_, _>>()?)
    }

    fn layout(&self) -> Outcome<Layout> {
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let mapping = self.connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let symbols = mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()).map(<[_]>::to_vec);
        Ok(Layout::new(std::iter::repeat_n(Vec::new(), first.into()).chain(symbols).collect()))
    }

    fn wait(&self, sleep: Duration) -> Outcome<Vec<Event>> {
        let events = self.pending()?;
        if !events.is_empty() {
            return Ok(events);
        }
        // An interrupted wait is only a short one.
        let _ = poll(&mut [PollFd::new(self.connection.stream(), PollFlags::IN)], Some(&Timespec::try_from(sleep)?));
        self.pending()
    }

    fn set_title(&self, title: &str) -> Outcome<()> {
        let [name, text] = self.title_atoms;
        for property in [name, AtomEnum::WM_NAME.into()] {
            self.connection.change_property8(PropMode::REPLACE, self.window, property, text, title.as_bytes())?;
        }
        Ok(self.connection.flush()?)
    }

    /// The corner of the window manager's frame.
    fn place(&self) -> Outcome<Point> {
        let mut outermost = self.window;
        loop {
            match self.connection.query_tree(outermost)?.reply()?.parent {
                parent if parent == self.root => break,
                parent => outermost = parent,
            }
        }
        let geometry = self.connection.get_geometry(outermost)?.reply()?;
        Ok(point(geometry.x.into(), geometry.y.into()))
    }
}

/// The icon at several sizes, each as its width, its height and its ARGB pixels.
fn icon(program: &impl Program) -> Vec<u32> {
    let mut words = Vec::new();
    for (side, pixels) in ICON_SIDES.into_iter().filter_map(|side| Some((side, program.icon(side)?))) {
        words.extend([u32::from(side); 2]);
        words.extend(pixels.into_iter().map(|rgba| u32::from_be_bytes(rgba).rotate_right(8)));
    }
    words
}

pub struct X11 {
    /// `None` once another program has destroyed it: Xlib would end the process if asked about it, even to close it.
    window: Option<Window>,
    keyboard: Keyboard,
    link: Link,
    /// `None` until it is first read, and again when it has changed.
    layout: Option<Layout>,
    /// When minifb last read its own events.
    updated: Instant,
}

impl X11 {
    pub fn new(mut window: Window, link: Link) -> Self {
        let keyboard = polled::keyboard(&mut window);
        Self { window: Some(window), keyboard, link, layout: None, updated: Instant::now() }
    }

    /// Our events, once minifb has heard of exactly the same key strokes.
    fn catch_up(&mut self, sleep: Duration) -> Outcome<Vec<Event>> {
        let mut events = self.link.wait(sleep)?;
        let has_keys =
            |events: &[Event]| events.iter().any(|event| matches!(event, Event::KeyPress(_) | Event::KeyRelease(_)));
        let mut behind = has_keys(&events) || self.updated.elapsed() >= LONGEST_SLEEP;
        loop {
            if events.iter().any(|event| matches!(event, Event::DestroyNotify(_))) {
                std::mem::forget(self.window.take());
            }
            let Some(window) = self.window.as_mut().filter(|_| behind) else { return Ok(events) };
            window.update();
            self.updated = Instant::now();
            self.link.connection.sync()?;
            let later = self.link.pending()?;
            behind = has_keys(&later);
            events.extend(later);
        }
    }
}

impl Native for X11 {
    fn set_title(&mut self, title: &str) {
        let _ = self.link.set_title(title);
    }

    fn input(&mut self, sleep: Duration) -> Result<Vec<RawInput>, WindowError> {
        let events = self.catch_up(sleep).map_err(failed)?;
        let mut input: Vec<RawInput> = self.link.first_size.take().map(RawInput::Resized).into_iter().collect();
        self.layout.take_if(|_| events.iter().any(|event| matches!(event, Event::MappingNotify(_))));
        let layout = match &mut self.layout {
            Some(layout) => layout,
            unread => {
                let layout = unread.insert(self.link.layout().map_err(failed)?);
                input.push(RawInput::Layout(layout.caps));
                layout
            }
        };
        input.extend(interleave(&events, layout, self.keyboard.try_iter().collect()));
        input.extend(self.link.states.news(&self.link.connection, &events).into_iter().flatten());
        // A source that has gone in mid-drag is no reason to stop.
        let drops = events.iter().filter_map(|event| self.link.drop_target.handle(&self.link.connection, event).ok());
        input.extend(drops.flatten());
        if !self.window.as_ref().is_some_and(Window::is_open) {
            input.push(RawInput::Closed);
        }
        Ok(input)
    }

    fn present(&mut self, frame: &Frame, rows: Range<usize>) -> Result<(), WindowError> {
        self.link.output.show(&self.link.connection, frame, rows).map_err(failed)
    }

    fn maximise(&mut self) {
        let _ = self.link.states.maximise(&self.link.connection);
    }

    fn set_full_screen(&mut self, on: bool) {
        let _ = self.link.states.set_full_screen(&self.link.connection, on);
    }

    fn place(&self) -> Option<Point> {
        self.link.place().ok()
    }
}

fn failed(error: Box<dyn Error>) -> WindowError {
    WindowError::Failed(error.to_string())
}

/// Our own keys and clicks, with the text that minifb `heard` put after the keys that typed it.
fn interleave(events: &[Event], layout: &Layout, mut heard: VecDeque<RawInput>) -> Vec<RawInput> {
    heard.retain(|raw| !matches!(raw, RawInput::Char(typed) if typed.is_control() && *typed != '\n'));
    let mut input = Vec::new();
    for event in events {
        match event {
            Event::KeyPress(stroke) | Event::KeyRelease(stroke) => {
                let down = matches!(event, Event::KeyPress(_));
                let Meaning { key, in_first_layout, types_text } = layout.meaning(stroke.detail);
                // The keys that minifb has a name for keep the two lists in step.
                let same = in_first_layout.map(|key| RawInput::Key { key, position: key, down });
                if let Some(next) = heard.iter().position(|raw| !is_text(raw)).filter(|&at| Some(heard[at]) == same) {
                    input.extend(heard.drain(..=next).filter(is_text));
                }
                input.push(held(stroke.state));
                input.extend(key.map(|(key, position)| RawInput::Key { key, position, down }));
                input.extend(heard.pop_front_if(|raw| down && types_text && is_text(raw)));
            }
            Event::XinputMotion(motion) => input.push(RawInput::Moved(position(motion))),
            Event::XinputButtonPress(press) => {
                input.push(held(KeyButMask::from(press.mods.effective as u16)));
                input.extend(button(press, true));
            }
            Event::XinputButtonRelease(release) => input.extend(button(release, false)),
            Event::ConfigureNotify(new) => {
                input.push(RawInput::Resized(Size::new(new.width.into(), new.height.into())))
            }
            Event::Expose(_) => input.push(RawInput::Exposed),
            Event::FocusOut(out) if out.mode != NotifyMode::UNGRAB && out.detail != NotifyDetail::INFERIOR => {
                input.push(RawInput::FocusLost);
            }
            _ => {}
        }
    }
    input.extend(heard.into_iter().filter(is_text));
    input
}

fn is_text(raw: &RawInput) -> bool {
    matches!(raw, RawInput::Char(_))
}

fn held(state: KeyButMask) -> RawInput {
    let [shift, ctrl, alt] =
        [KeyButMask::SHIFT, KeyButMask::CONTROL, KeyButMask::MOD1].map(|mask| state.contains(mask));
    RawInput::Held { shift, ctrl, alt }
}

/// XInput's positions have sixteen bits of fraction.
fn position(event: &ButtonPressEvent) -> Point {
    point(event.event_x >> 16, event.event_y >> 16)
}

fn button(event: &ButtonPressEvent, down: bool) -> Option<RawInput> {
    let at = position(event);
    let button = match event.detail {
        1 => MouseButton::Left,
        2 => MouseButton::Middle,
        3 => MouseButton::Right,
        4 if down => return Some(RawInput::Wheel { at, notches: 1 }),
        5 if down => return Some(RawInput::Wheel { at, notches: -1 }),
        _ => return None,
    };
    Some(RawInput::Button { at, button, down })
}
