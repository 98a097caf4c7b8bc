//! Files dropped on the window under X11, by the XDND protocol.
//!
//! Its messages go to the connection that made the window. That is minifb's, so a hidden window of ours is the proxy.

use vscc_widgets::point;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::native::RawInput;
use crate::file_url;

const VERSION: u32 = 5;
/// The flag that says that a list of more than three types is on the source's window.
const HAS_TYPE_LIST: u32 = 1;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndEnter, XdndFinished, XdndPosition, XdndProxy, XdndSelection,
        XdndStatus, XdndTypeList, uri_list: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: Atoms,
    window: Window,
    proxy: Window,
    /// The window that the drag began in, and whether it offers files.
    source: (Window, bool),
    root: Window,
    /// Where on the desktop the drag last was. The source has the pointer, so we hear of no motion.
    at: (i16, i16),
}

impl DropTarget {
    pub fn new(connection: &RustConnection, window: Window, root: Window) -> Result<Self, ReplyOrIdError> {
        let (atoms, proxy) = (Atoms::new(connection)?.reply()?, connection.generate_id()?);
        connection.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
        for holder in [proxy, window] {
            connection.change_property32(PropMode::REPLACE, holder, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
            connection.change_property32(PropMode::REPLACE, holder, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
        }
        Ok(Self { atoms, window, proxy, source: (x11rb::NONE, false), root, at: (0, 0) })
    }

    /// Answers any event that is part of a drag. Once files are dropped, gives their place and then them.
    pub fn handle(&mut self, connection: &RustConnection, event: &Event) -> Result<Vec<RawInput>, ReplyOrIdError> {
        let atoms = self.atoms;
        let mut input = Vec::new();
        match event {
            Event::ClientMessage(message) => {
                let [source, flags, types @ ..] = message.data.as_data32();
                let has_files = self.source == (source, true);
                if message.type_ == atoms.XdndEnter {
                    self.source = (source, types.contains(&atoms.uri_list));
                    if flags & HAS_TYPE_LIST != 0 {
                        let list = connection.get_property(false, source, atoms.XdndTypeList, AtomEnum::ATOM, 0, !0)?;
                        self.source.1 = list.reply()?.value32().into_iter().flatten().any(|it| it == atoms.uri_list);
                    }
                } else if message.type_ == atoms.XdndPosition {
                    self.at = ((types[0] >> 16) as i16, types[0] as i16);
                    self.answer(connection, atoms.XdndStatus, [has_files.into(), 0, 0, self.action(has_files)])?;
                } else if message.type_ == atoms.XdndDrop && has_files {
                    let (selection, time) = (atoms.XdndSelection, types[0]);
                    connection.convert_selection(self.proxy, selection, atoms.uri_list, selection, time)?;
                } else if message.type_ == atoms.XdndDrop {
                    self.answer(connection, atoms.XdndFinished, [0; 4])?;
                }
            }
            Event::SelectionNotify(_) => {
                let list = connection.get_property(true, self.proxy, atoms.XdndSelection, AtomEnum::ANY, 0, !0 / 4)?;
                let list = list.reply()?.value;
                let list = String::from_utf8_lossy(&list);
                let files: Vec<_> = list.split(['\r', '\n', '\0']).filter_map(file_url::to_path).collect();
                let has_files = !files.is_empty();
                self.answer(connection, atoms.XdndFinished, [has_files.into(), self.action(has_files), 0, 0])?;
                let at = connection.translate_coordinates(self.root, self.window, self.at.0, self.at.1)?.reply()?;
                input = vec![RawInput::Moved(point(at.dst_x.into(), at.dst_y.into())), RawInput::dropped(files)];
            }
            _ => return Ok(input),
        }
        connection.flush()?;
        Ok(input)
    }

    /// Never a move, after which the source would delete the files.
    fn action(&self, has_files: bool) -> Atom {
        if has_files { self.atoms.XdndActionCopy } else { x11rb::NONE }
    }

    fn answer(&self, connection: &RustConnection, kind: Atom, [a, b, c, d]: [u32; 4]) -> Result<(), ReplyOrIdError> {
        let message = ClientMessageEvent::new(32, self.source.0, kind, [self.window, a, b, c, d]);
        connection.send_event(false, self.source.0, EventMask::NO_EVENT, message)?;
        Ok(())
    }
}
