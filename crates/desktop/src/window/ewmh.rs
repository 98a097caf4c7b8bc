//! Maximised and full-screen windows under X11, by the Extended Window Manager Hints.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::native::RawInput;
use super::x11::Outcome;

/// Tells the window manager that a request comes from a program, and not from a pager.
const FROM_A_PROGRAM: u32 = 1;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_STATE_MAXIMIZED_HORZ, _NET_WM_STATE_MAXIMIZED_VERT,
    }
}

pub struct States {
    atoms: Atoms,
    window: Window,
    root: Window,
    /// With no window manager, the place to go back to from full screen.
    windowed: Option<ConfigureWindowAux>,
}

impl States {
    pub fn new(connection: &RustConnection, window: Window, root: Window) -> Outcome<Self> {
        Ok(Self { atoms: Atoms::new(connection)?.reply()?, window, root, windowed: None })
    }

    pub fn maximise(&self, connection: &RustConnection) -> Outcome<()> {
        self.ask(connection, true, [self.atoms._NET_WM_STATE_MAXIMIZED_HORZ, self.atoms._NET_WM_STATE_MAXIMIZED_VERT])
    }

    pub fn set_full_screen(&mut self, connection: &RustConnection, on: bool) -> Outcome<()> {
        let full_screen = self.atoms._NET_WM_STATE_FULLSCREEN;
        let listeners = connection.get_window_attributes(self.root)?.reply()?.all_event_masks;
        if listeners.contains(EventMask::SUBSTRUCTURE_REDIRECT) {
            return self.ask(connection, on, [full_screen, x11rb::NONE]);
        }
        // There is no window manager, so we do its part.
        let place_of = |window| -> Outcome<ConfigureWindowAux> {
            let it = connection.get_geometry(window)?.reply()?;
            let corner = ConfigureWindowAux::new().x(i32::from(it.x)).y(i32::from(it.y));
            Ok(corner.width(u32::from(it.width)).height(u32::from(it.height)))
        };
        let place = if on {
            self.windowed.get_or_insert(place_of(self.window)?);
            place_of(self.root)?
        } else {
            self.windowed.take().unwrap_or_default()
        };
        let states = Vec::from_iter(on.then_some(full_screen));
        connection.change_property32(
            PropMode::REPLACE,
            self.window,
            self.atoms._NET_WM_STATE,
            AtomEnum::ATOM,
            &states,
        )?;
        connection.configure_window(self.window, &place)?;
        Ok(connection.flush()?)
    }

    /// The window's state, if one of the events says that it has changed.
    pub fn news(&self, connection: &RustConnection, events: &[Event]) -> Option<[RawInput; 2]> {
        let atoms = self.atoms;
        events.iter().find(|event| matches!(event, Event::PropertyNotify(it) if it.atom == atoms._NET_WM_STATE))?;
        let property = connection.get_property(false, self.window, atoms._NET_WM_STATE, AtomEnum::ATOM, 0, 64).ok()?;
        let states: Vec<Atom> = property.reply().ok()?.value32().into_iter().flatten().collect();
        let both_ways = [atoms._NET_WM_STATE_MAXIMIZED_HORZ, atoms._NET_WM_STATE_MAXIMIZED_VERT];
        Some([
            RawInput::Maximised(both_ways.iter().all(|way| states.contains(way))),
            RawInput::FullScreen(states.contains(&atoms._NET_WM_STATE_FULLSCREEN)),
        ])
    }

    fn ask(&self, connection: &RustConnection, on: bool, [first, second]: [Atom; 2]) -> Outcome<()> {
        let words = [on.into(), first, second, FROM_A_PROGRAM, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, words);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        connection.send_event(false, self.root, mask, message)?;
        Ok(connection.flush()?)
    }
}
