//! Pictures as the editor's panes and lists show them, with the reason when one cannot be shown.

use std::time::Duration;

use vscc_core::{Character, Frame, Picture, Rect as Hitbox, Ticks};
use vscc_media::{AnimationFrame, Bitmap, encode_animation};
use vscc_view::{Placement, Still};
use vscc_widgets::{Canvas, Colour, Rect, Size, SpriteStyle, TextStyle, Zoom};

const LARGEST_FITTED: i32 = 4;

/// The picture, or the reason that there is none.
pub fn paint_pose(canvas: &mut Canvas, pane: Rect, placement: Placement, character: &Character, frame: &Frame) {
    let Some(id) = frame.picture else {
        canvas.text_in("no picture", pane, TextStyle::narrow(Colour::MIST).centred());
        return;
    };
    let complaint = match character.pictures.get(id).map(|picture| (picture, picture.sprite())) {
        Some((picture, Ok(sprite))) => return placement.draw(canvas, frame, picture, &sprite, SpriteStyle::default()),
        Some((picture, Err(error))) => format!("{}: {error}", picture.file),
        None => format!("Picture {} was deleted; choose another.", id.0),
    };
    let room = Rect::from_edges(pane.x + 4, pane.y + pane.height / 4, pane.right() - 4, pane.bottom());
    canvas.text_wrapped(&complaint, room, TextStyle::narrow(Colour::LIGHT_RED).centred().elided());
}

pub fn paint_ground(canvas: &mut Canvas, pane: Rect, floor: i32) {
    canvas.fill(pane, Colour::PANE);
    canvas.fill(Rect::from_edges(pane.x, floor, pane.right(), pane.bottom()), Colour::FLOOR);
}

/// The figure, as large as fits up to `most` times its size, or a word on why it cannot be shown.
pub fn thumbnail(canvas: &mut Canvas, area: Rect, picture: &Picture, most: i32) {
    let Ok(sprite) = picture.sprite() else {
        let word = if picture.contents.is_missing() { "missing" } else { "damaged" };
        canvas.text_in(word, area, TextStyle::narrow(Colour::LIGHT_RED).centred().elided());
        return;
    };
    canvas.sprite_fitted(&sprite, area.inset(1), SpriteStyle::zoomed(Zoom::times(most)));
}

/// A frame's figure, half clear, and all in one colour if that is given.
pub fn paint_ghost(
    canvas: &mut Canvas,
    placement: Placement,
    character: &Character,
    frame: &Frame,
    colour: impl Into<Option<Colour>>,
) {
    let picture = frame.picture.and_then(|id| character.pictures.get(id));
    if let Some((picture, Ok(sprite))) = picture.map(|picture| (picture, picture.sprite())) {
        let style = SpriteStyle { opacity: 128, silhouette: colour.into(), ..SpriteStyle::default() };
        placement.draw(canvas, frame, picture, &sprite, style);
    }
}

/// Around these frames' figures and attack boxes, and the origin.
pub fn extent_of<'a>(character: &Character, frames: impl IntoIterator<Item = &'a Frame>) -> Hitbox {
    let parts = frames.into_iter().flat_map(|frame| frame.boxes.iter().copied().chain(character.figure_in(frame)));
    Hitbox::around(parts.chain([Hitbox::default()])).unwrap_or_default()
}

/// Puts `extent` in the middle of `room`, as large as fits.
pub fn fitted(extent: Hitbox, room: Rect) -> Placement {
    let zoom = Zoom::to_fit(Size::new(extent.width(), extent.height()), room.size(), LARGEST_FITTED);
    let middle = |one: i16, other: i16| zoom.apply(one.midpoint(other).into());
    let feet = room.centre().offset(-middle(extent.left, extent.right), middle(extent.bottom, extent.top));
    Placement { feet, zoom, ..Placement::default() }
}

/// A GIF of the frames as they are played, on the spot.
pub fn animation(
    played: &[(usize, Still, Ticks)],
    bounds: Hitbox,
    draw: impl Fn(&Still) -> Bitmap,
) -> Result<Vec<u8>, vscc_media::Error> {
    Bitmap::checked_size(bounds.width().unsigned_abs(), bounds.height().unsigned_abs())?;
    encode_animation(played.iter().map(|(_, still, ticks)| {
        let delay = Duration::from_secs(ticks.0.into()) / Ticks::PER_SECOND;
        AnimationFrame { bitmap: draw(still), delay }
    }))
}
