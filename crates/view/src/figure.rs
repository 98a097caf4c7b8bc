//! Draws one frame of a fighter, with its boxes: for the editor, fights, scenes and picture files alike.

use vscc_arena::AfterImages;
use vscc_core::step::Facing;
use vscc_core::{Blend, Character, Contact, Frame, Percent, Picture, Rect as Hitbox, Tint};
use vscc_media::{OPAQUE, Rgb, Sprite, faded};
use vscc_widgets::{Canvas, Colour, Point, Rect, SpriteStyle, Zoom, point};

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
    /// For an effect that is shown larger or smaller than its owner.
    pub fn scaled(self, scale: Percent) -> Self {
        if scale == Percent::FULL { self } else { Self { zoom: self.zoom * Zoom::new(scale.0.into(), 100), ..self } }
    }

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

    /// Draws a frame's picture with its offset, flips, opacity, tint and blend. `style` may add a silhouette or other colours.
    pub fn draw(self, canvas: &mut Canvas, frame: &Frame, picture: &Picture, sprite: &Sprite, style: SpriteStyle) {
        let style = SpriteStyle {
            origin: point(picture.origin.x.into(), picture.origin.y.into()),
            zoom: self.zoom,
            flip_x: frame.flip != (self.facing == Facing::Left),
            flip_y: frame.flip_vertical,
            opacity: faded(opacity_of(frame), style.opacity),
            tint: frame.tint.map(Tint::added),
            blend: blend_of(frame),
            ..style
        };
        canvas.sprite(sprite, self.point(frame.offset.x.into(), frame.offset.y.into()), style);
    }

    pub fn outline_boxes(self, canvas: &mut Canvas, frame: &Frame) {
        coloured_boxes(frame).for_each(|(hitbox, colour)| canvas.frame(self.rect(hitbox), colour));
    }
}

fn blend_of(frame: &Frame) -> Option<fn(Rgb, Rgb) -> Rgb> {
    match frame.blend {
        Blend::Solid => None,
        Blend::Mix => Some(Rgb::mixed),
        Blend::Add => Some(Rgb::lit),
    }
}

pub(crate) fn opacity_of(frame: &Frame) -> u8 {
    (u32::from(frame.opacity.0.min(100)) * u32::from(OPAQUE) / 100) as u8
}

pub(crate) fn coloured_boxes(frame: &Frame) -> impl Iterator<Item = (Hitbox, Colour)> {
    let targets = frame.targets.iter().map(|&target| (target, Colour::LIGHT_CYAN));
    targets.chain(frame.boxes.iter().map(|&hitbox| (hitbox, contact_colour(frame.contact))))
}

/// The frame with its picture turned over, about the picture's middle.
pub fn turned_over(character: &Character, frame: &Frame) -> Frame {
    let figure = character.figure_in(frame).unwrap_or_default();
    let y = i32::from(figure.bottom) + i32::from(figure.top) - i32::from(frame.offset.y);
    let offset = vscc_core::Point::clamped(frame.offset.x.into(), y);
    Frame { flip_vertical: !frame.flip_vertical, offset, ..frame.clone() }
}

/// A picture's colours as blue light, fainter for each `place` further back in a trail.
pub fn after_image_colours(colours: &[Rgb], place: usize) -> Vec<Rgb> {
    /// For the dark, middle and light parts of a picture.
    const GLOW: [[u32; 3]; AfterImages::COUNT] =
        [[0x081c70, 0x1850b8, 0x4898e0], [0x081050, 0x102c88, 0x2858a8], [0x080830, 0x0c1450, 0x142868]];
    let glow = GLOW[place.min(GLOW.len() - 1)].map(Rgb::hex);
    let brightness = |colour: &Rgb| colour.channels().map(usize::from).iter().sum::<usize>();
    colours.iter().map(|colour| glow[brightness(colour) / 256]).collect()
}
