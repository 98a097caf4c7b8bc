//! Draws a move for a picture file: on the spot, in its exact colours and opacity, on a clear background.

use vscc_core::step::Body;
use vscc_core::{Blend, Character, Frame, Move, Percent, Rect as Hitbox, Ticks, effect, play};
use vscc_media::{Bitmap, CLEAR, HALF_OPAQUE, OPAQUE, Rgb, Rgba, faded};
use vscc_widgets::FIXED_COLOURS;

use crate::Costume;
use crate::figure::{coloured_boxes, opacity_of};

/// A frame's picture, placed from the fighter's origin.
#[derive(Clone, Copy, PartialEq)]
struct Layer<'a> {
    frame: &'a Frame,
    at: (i32, i32),
    scale: Percent,
    mirrored: bool,
}

impl<'a> Layer<'a> {
    fn of_effect(shown: &effect::Shown, character: &'a Character, fighter: &Body) -> Self {
        let ((x, y), (from_x, from_y)) = (shown.body.position.pixels(), fighter.position.pixels());
        let (at, mirrored) = ((fighter.facing.orient(x - from_x), y - from_y), shown.body.facing != fighter.facing);
        Self { frame: shown.frame(&character.moves), at, scale: shown.effect.scale, mirrored }
    }

    fn place(&self, character: &Character) -> Option<Hitbox> {
        let own = character.figure_in(self.frame)?;
        let own = if self.mirrored { own.mirrored() } else { own };
        let [left, bottom, right, top] = [own.left, own.bottom, own.right, own.top].map(|side| {
            (i64::from(side) * i64::from(self.scale.0) / 100).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        });
        Some(Hitbox::new(left, bottom, right, top).shifted(self.at.0, self.at.1))
    }
}

/// A frame, and the effects that are playing behind it and in front of it.
#[derive(Clone, PartialEq)]
pub struct Still<'a> {
    frame: &'a Frame,
    /// Back to front.
    layers: Vec<Layer<'a>>,
}

impl<'a> Still<'a> {
    pub fn of(frame: &'a Frame) -> Self {
        Self { frame, layers: vec![Layer { frame, at: (0, 0), scale: Percent::FULL, mirrored: false }] }
    }

    /// All that a move shows as it is played, each with its frame's number and how long it lasts.
    pub fn played(character: &'a Character, playing: &'a Move) -> Vec<(usize, Self, Ticks)> {
        let (mut stills, mut effects) = (Vec::<(usize, Self, Ticks)>::new(), Vec::new());
        for pose in play::once(playing, character.gravity) {
            for &begun in pose.frame.effects.iter().filter(|_| pose.playhead.is_entering()) {
                effect::begin(&mut effects, &character.moves, begun, &pose.body, Default::default(), false);
            }
            effects.retain_mut(|shown| shown.step(&character.moves, &pose.body, |_| {}));
            let layers = |behind| {
                let wanted = effects.iter().filter(move |shown| shown.effect.behind == behind);
                wanted.map(|shown| Layer::of_effect(shown, character, &pose.body))
            };
            let layers = layers(true).chain(Self::of(pose.frame).layers).chain(layers(false)).collect();
            let still = Self { frame: pose.frame, layers };
            match stills.last_mut() {
                Some((_, last, ticks)) if !pose.playhead.is_entering() && *last == still => ticks.0 += 1,
                _ => stills.push((pose.playhead.frame(), still, Ticks(1))),
            }
        }
        stills
    }

    /// Where the figures lie about the fighter's origin, and each box too if `with_boxes`.
    pub fn bounds(&self, character: &Character, with_boxes: bool) -> impl Iterator<Item = Hitbox> {
        let boxes = coloured_boxes(self.frame).filter(move |_| with_boxes).map(|(hitbox, _)| hitbox);
        self.layers.iter().filter_map(|layer| layer.place(character)).chain(boxes)
    }

    /// `bounds` must hold its own.
    pub fn bitmap(&self, costume: &Costume, with_boxes: bool, bounds: Hitbox) -> Bitmap {
        let (width, height) = (bounds.width() as u16, bounds.height() as u16);
        let mut pixels = vec![CLEAR; usize::from(width) * usize::from(height)];
        // The column and row are counted from the top left of `place`.
        let mut put = |place: Hitbox, column: i32, row: i32, pixel: Rgba, blend: Blend| {
            let x = i32::from(place.left) - i32::from(bounds.left) + column;
            let y = i32::from(bounds.top) - i32::from(place.top) + row;
            let behind = &mut pixels[y as usize * usize::from(width) + x as usize];
            *behind = over(pixel, *behind, blend);
        };
        let places =
            |of: Hitbox| (0..of.height()).flat_map(move |row| (0..of.width()).map(move |column| (column, row)));
        for layer @ Layer { frame, .. } in &self.layers {
            let Some((shown, place)) = costume.picture(frame.picture).zip(layer.place(&costume.character)) else {
                continue;
            };
            let source: Vec<Rgba> = shown.sprite.rgba(&shown.colours).collect();
            let [across, down] = [shown.sprite.width, shown.sprite.height].map(usize::from);
            let under = |step: i32, length: i32, flipped: bool, pixels: usize| {
                (if flipped { length - 1 - step } else { step }) as usize * pixels / length as usize
            };
            for (column, row) in places(place) {
                let x = under(column, place.width(), frame.flip != layer.mirrored, across);
                let y = under(row, place.height(), frame.flip_vertical, down);
                let pixel = source.get(y * across + x).copied().unwrap_or(CLEAR);
                let colour = frame.tint.map_or(Rgb::of(pixel), |tint| Rgb::of(pixel).brightened(tint.added()));
                put(place, column, row, colour.with_alpha(faded(pixel[3], opacity_of(frame))), frame.blend);
            }
        }
        for (hitbox, colour) in coloured_boxes(self.frame).filter(|_| with_boxes) {
            let is_edge = |&(column, row): &(i32, i32)| {
                [0, hitbox.width() - 1].contains(&column) || [0, hitbox.height() - 1].contains(&row)
            };
            for (column, row) in places(hitbox).filter(is_edge) {
                put(hitbox, column, row, FIXED_COLOURS[usize::from(colour.0)].opaque(), Blend::Solid);
            }
        }
        Bitmap::from_rgba(width, height, pixels)
    }
}

/// One pixel on another. Light cannot be added to a clear background, so there it is as opaque as it is bright.
fn over(pixel: Rgba, behind: Rgba, blend: Blend) -> Rgba {
    let (colour, under) = (Rgb::of(pixel), Rgb::of(behind));
    let (colour, alpha) = match blend {
        Blend::Solid => (colour, pixel[3]),
        Blend::Mix => (colour, faded(pixel[3], HALF_OPAQUE)),
        Blend::Add if behind[3] == OPAQUE => (colour.lit(under), pixel[3]),
        Blend::Add => (colour, faded(pixel[3], colour.0.max(colour.1).max(colour.2))),
    };
    let (own, theirs) = (u32::from(alpha), u32::from(faded(behind[3], OPAQUE - alpha)));
    let channel = |at: usize| {
        let sum = u32::from(colour.channels()[at]) * own + u32::from(behind[at]) * theirs;
        sum.checked_div(own + theirs).unwrap_or(0) as u8
    };
    [channel(0), channel(1), channel(2), (own + theirs) as u8]
}

#[cfg(test)]
mod tests {
    use vscc_core::{Contents, Picture};
    use vscc_media::Sprite;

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
        let still = Still::of(&frame);
        let bounds = Hitbox::around(still.bounds(&character, true)).unwrap();

        let bitmap = still.bitmap(&Costume::new(&character, 0), true, bounds);
        let mirrored_then_the_box = colours[1..].iter().rev().chain([&Rgb(85, 255, 255)]);
        assert_eq!(*bitmap.rgba(), mirrored_then_the_box.map(|colour| colour.opaque()).collect::<Vec<_>>());
    }
}
