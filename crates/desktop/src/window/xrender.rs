//! Shows frames under X11. The server enlarges them, so a frame costs us the same on any monitor.

use std::ops::Range;

use vscc_widgets::Size;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::render::{ConnectionExt as _, CreatePictureAux, PictOp, Pictformat, Picture, Transform};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, Pixmap, Window};
use x11rb::rust_connection::RustConnection;

use super::frame::Frame;
use super::x11::Outcome;

/// Of one request, so that the server can work on it while we colour the next.
const BAND_PIXELS: usize = 32 * 1024;
/// More than the header of a request to put an image.
const REQUEST_OVERHEAD: usize = 64;
/// One, in the fixed-point numbers of a transform.
const ONE: i32 = 1 << 16;

pub struct Output {
    window: Window,
    depth: u8,
    format: Pictformat,
    graphics: Gcontext,
    target: Picture,
    /// The server's copy of the canvas.
    source: Option<(Size, Pixmap, Picture)>,
}

impl Output {
    /// Fails if the server lacks the RENDER extension.
    pub fn new(connection: &RustConnection, window: Window, depth: u8) -> Outcome<Self> {
        connection.render_query_version(0, 11)?.reply()?;
        let visual = connection.get_window_attributes(window)?.reply()?.visual;
        let screens = connection.render_query_pict_formats()?.reply()?.screens;
        let mut visuals = screens.iter().flat_map(|screen| &screen.depths).flat_map(|depth| &depth.visuals);
        let format = visuals.find(|it| it.visual == visual).ok_or("the window has no picture format")?.format;
        let (graphics, target) = (connection.generate_id()?, connection.generate_id()?);
        connection.create_gc(graphics, window, &CreateGCAux::new())?;
        connection.render_create_picture(target, window, format, &CreatePictureAux::new())?;
        Ok(Self { window, depth, format, graphics, target, source: None })
    }

    pub fn show(&mut self, connection: &RustConnection, frame: &Frame, rows: Range<usize>) -> Outcome<()> {
        let (pixmap, source) = self.source(connection, frame.screen())?;
        let (width, scale) = (frame.screen().width as usize, frame.scale());
        let most = BAND_PIXELS.min((connection.maximum_request_bytes() - REQUEST_OVERHEAD) / size_of::<u32>());
        let (band, mut pixels) = ((most / width).max(1), Vec::new());
        for top in rows.clone().step_by(band) {
            let bottom = rows.end.min(top + band);
            pixels.clear();
            pixels.extend(frame.colours(top..bottom));
            let (format, bytes) = (ImageFormat::Z_PIXMAP, bytemuck::cast_slice(&pixels));
            let (width, height, top) = (width as u16, (bottom - top) as u16, top as i16);
            connection.put_image(format, pixmap, self.graphics, width, height, 0, top, 0, self.depth, bytes)?;
        }
        let step = (ONE + scale / 2) / scale;
        let shrink = Transform { matrix11: step, matrix22: step, matrix33: ONE, ..Transform::default() };
        connection.render_set_picture_transform(source, shrink)?;
        let (top, height) = ((rows.start as i32 * scale) as i16, (rows.len() as i32 * scale) as u16);
        let width = frame.size().width as u16;
        connection.render_composite(PictOp::SRC, source, 0u32, self.target, 0, top, 0, 0, 0, top, width, height)?;
        Ok(connection.flush()?)
    }

    fn source(&mut self, connection: &RustConnection, size: Size) -> Outcome<(Pixmap, Picture)> {
        match self.source {
            Some((known, pixmap, picture)) if known == size => return Ok((pixmap, picture)),
            Some((_, pixmap, picture)) => {
                connection.render_free_picture(picture)?;
                connection.free_pixmap(pixmap)?;
            }
            None => {}
        }
        let (pixmap, picture) = (connection.generate_id()?, connection.generate_id()?);
        connection.create_pixmap(self.depth, pixmap, self.window, size.width as u16, size.height as u16)?;
        connection.render_create_picture(picture, pixmap, self.format, &CreatePictureAux::new())?;
        connection.render_set_picture_filter(picture, b"nearest", &[])?;
        self.source = Some((size, pixmap, picture));
        Ok((pixmap, picture))
    }
}
