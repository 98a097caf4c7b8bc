//! Pictures as the editor's panes and lists show them, with the reason when one cannot be shown.

use vscc_core::{Character, Frame, Picture};
use vscc_view::Placement;
use vscc_widgets::{Canvas, Colour, Rect, SpriteStyle, TextStyle, Zoom};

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
