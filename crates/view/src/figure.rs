//! Draws one frame of a fighter, with its boxes: for the editor, fights, scenes and picture files alike.

use vscc_core::step::Facing;
use vscc_core::{Character, Contact, Frame, Picture, Rect as Hitbox};
use vscc_media::{Bitmap, CLEAR, OPAQUE, Rgb, Rgba, Sprite, faded};
use vscc_widgets::{Canvas, Colour, FIXED_COLOURS, Point, Rect, SpriteStyle, Zoom, point};

use crate::Costume;

pub fn contact_colour(contact: Contact) -> Colour {
    match contact {
        Contact::Attack => Colour::LIGHT_RED,
        Contact::Block => Colour::LIGHT_GREEN,
        Contact::Grab => Colour::LIGHT_MAGENTA,
    }
}

/// Where on the screen a fighter's origin is, how large the fighter is shown, and which way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub feet: Point,
    pub zoom: Zoom,
    pub facing: Facing,
}

impl Placement {
    /// From the fighter's pixels, x forward and y up.
    pub fn point(self, x: i32, y: i32) -> Point {
        self.feet.offset(self.facing.orient(self.zoom.apply(x)), self.zoom.apply(y).saturating_neg())
    }

    pub fn rect(self, hitbox: Hitbox) -> Rect {
        let near = self.point(hitbox.left.into(), hitbox.top.into());
        let far = self.point(hitbox.right.into(), hitbox.bottom.into());
        let (left, right) = (near.x.min(far.x), near.x.max(far.x));
        Rect::from_edges(left, near.y, right.max(left.saturating_add(1)), far.y.max(near.y.saturating_add(1)))
    }

    /// The fighter's pixels, to the nearest, that a step on the screen amounts to.
    pub fn distance(self, step: Point) -> (i32, i32) {
        let nearest = |length: i32| (self.zoom.undo(length.saturating_mul(2)).saturating_add(1)).div_euclid(2);
        (self.facing.orient(nearest(step.x)), nearest(step.y).saturating_neg())
    }

    /// Draws a frame's picture with its offset, flips and opacity. `style` may add a silhouette or other colours.
    pub fn draw(self, canvas: &mut Canvas, frame: &Frame, picture: &Picture, sprite: &Sprite, style: SpriteStyle) {
        let style = SpriteStyle {
            origin: point(picture.origin.x.into(), picture.origin.y.into()),
            zoom: self.zoom,
            flip_x: frame.flip != (self.facing == Facing::Left),
            flip_y: frame.flip_vertical,
            opacity: faded(opacity_of(frame), style.opacity),
            ..style
        };
        canvas.sprite(sprite, self.point(frame.offset.x.into(), frame.offset.y.into()), style);
    }

    pub fn outline_boxes(self, canvas: &mut Canvas, frame: &Frame) {
        coloured_boxes(frame).for_each(|(hitbox, colour)| canvas.frame(self.rect(hitbox), colour));
    }
}

fn opacity_of(frame: &Frame) -> u8 {
    (u32::from(frame.opacity.0.min(100)) * u32::from(OPAQUE) / 100) as u8
}

fn coloured_boxes(frame: &Frame) -> impl Iterator<Item = (Hitbox, Colour)> {
    let targets = frame.targets.iter().map(|&target| (target, Colour::LIGHT_CYAN));
    targets.chain(frame.boxes.iter().map(|&hitbox| (hitbox, contact_colour(frame.contact))))
}

/// Where the figure lies about the fighter's origin, and each box too if `with_boxes`.
pub fn frame_bounds(character: &Character, frame: &Frame, with_boxes: bool) -> impl Iterator<Item = Hitbox> {
    let boxes = coloured_boxes(frame).filter(move |_| with_boxes).map(|(hitbox, _)| hitbox);
    character.figure_in(frame).into_iter().chain(boxes)
}

/// A frame in its exact colours and opacity on a clear background. `bounds` must hold its [`frame_bounds`].
pub fn frame_bitmap(costume: &Costume, frame: &Frame, with_boxes: bool, bounds: Hitbox) -> Bitmap {
    let (width, height) = (bounds.width() as u16, bounds.height() as u16);
    let mut pixels = vec![CLEAR; usize::from(width) * usize::from(height)];
    // The column and row are counted from the top left of `place`.
    let mut put = |place: Hitbox, column: i32, row: i32, pixel: Rgba| {
        let x = i32::from(place.left) - i32::from(bounds.left) + column;
        let y = i32::from(bounds.top) - i32::from(place.top) + row;
        pixels[y as usize * usize::from(width) + x as usize] = pixel;
    };
    let places = |of: Hitbox| (0..of.height()).flat_map(move |row| (0..of.width()).map(move |column| (column, row)));
    if let Some((shown, place)) = costume.picture(frame.picture).zip(costume.character.figure_in(frame)) {
        let across = i32::from(shown.sprite.width);
        for (pixel, at) in shown.sprite.rgba(&shown.colours).zip(0..) {
            let (column, row) = (at % across, at / across);
            if column < place.width() && row < place.height() {
                let column = if frame.flip { place.width() - 1 - column } else { column };
                let row = if frame.flip_vertical { place.height() - 1 - row } else { row };
                put(place, column, row, Rgb::of(pixel).with_alpha(faded(pixel[3], opacity_of(frame))));
            }
        }
    }
    for (hitbox, colour) in coloured_boxes(frame).filter(|_| with_boxes) {
        let is_edge = |&(column, row): &(i32, i32)| {
            [0, hitbox.width() - 1].contains(&column) || [0, hitbox.height() - 1].contains(&row)
        };
        for (column, row) in places(hitbox).filter(is_edge) {
            put(hitbox, column, row, FIXED_COLOURS[usize::from(colour.0)].opaque());
        }
    }
    Bitmap::from_rgba(width, height, pixels)
}

#[cfg(test)]
mod tests {
    use vscc_core::Contents;

    use super::*;

    #[test]
    fn a_bitmap_keeps_more_colours_than_the_screen_can_show() {
        let colours: Vec<Rgb> = (0..=255).map(|red| Rgb(red, 1, 2)).collect();
        let row = Sprite { canvas_width: 255, canvas_height: 1, width: 255, height: 1, ..Sprite::default() };
        let contents = Contents::from_sprite(Sprite { pixels: (1..=255).collect(), colours: colours.clone(), ..row });
        let mut character = Character::new("Stripe");
        let ids = character.add_pictures(vec![Picture::new("row.png", contents, vscc_core::Point::new(0, 1))]).unwrap();
        let targets = vec![Hitbox::new(0, 0, 1, 1)];
        let frame = Frame { picture: Some(ids[0]), flip: true, targets, ..Frame::default() };
        let bounds = Hitbox::around(frame_bounds(&character, &frame, true)).unwrap();

        let bitmap = frame_bitmap(&Costume::new(&character, 0), &frame, true, bounds);
        let mirrored_then_the_box = colours[1..].iter().rev().chain([&Rgb(85, 255, 255)]);
        assert_eq!(*bitmap.rgba(), mirrored_then_the_box.map(|colour| colour.opaque()).collect::<Vec<_>>());
    }
}
