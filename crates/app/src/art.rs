//! Puts a character's pictures and boxes on the screen.

use vscc_core::step::Facing;
use vscc_core::{Contact, Frame, Picture};
use vscc_media::Sprite;
use vscc_widgets::{Canvas, Colour, Point, Rect, SpriteStyle, TextStyle, Zoom, point};

pub const TARGET_COLOUR: Colour = Colour::LIGHT_CYAN;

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

    pub fn rect(self, hitbox: vscc_core::Rect) -> Rect {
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
            opacity: (u32::from(frame.opacity.0.min(100)) * u32::from(style.opacity) / 100) as u8,
            ..style
        };
        canvas.sprite(sprite, self.point(frame.offset.x.into(), frame.offset.y.into()), style);
    }

    pub fn outline_boxes(self, canvas: &mut Canvas, frame: &Frame) {
        for (boxes, colour) in [(&frame.targets, TARGET_COLOUR), (&frame.boxes, contact_colour(frame.contact))] {
            for &hitbox in boxes {
                canvas.frame(self.rect(hitbox), colour);
            }
        }
    }
}

/// The figure, as large as fits up to `most` times its size, or a word on why it cannot be shown.
pub fn thumbnail(canvas: &mut Canvas, area: Rect, picture: &Picture, most: i32) {
    let Ok(sprite) = picture.sprite() else {
        let word = if picture.contents.is_missing() { "missing" } else { "damaged" };
        canvas.text_in(word, area, TextStyle::narrow(Colour::LIGHT_RED).centred().elided());
        return;
    };
    canvas.sprite_fitted(&sprite, area.inset(1), SpriteStyle { zoom: Zoom::times(most), ..SpriteStyle::default() });
}
