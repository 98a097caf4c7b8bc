//! Draws pictures through a remap table.

use vscc_media::{OPAQUE, Rgb, Sprite, dither_covers, faded};

use super::{Canvas, Colour};
use crate::{Point, Rect, Size, point};

/// Screen pixels to picture pixels, as a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    numerator: i32,
    denominator: i32,
}

impl Default for Zoom {
    fn default() -> Self {
        Self::ONE
    }
}

impl Zoom {
    pub const ONE: Self = Self::times(1);

    /// Terms under 1 count as 1.
    pub const fn new(numerator: i32, denominator: i32) -> Self {
        Self {
            numerator: if numerator < 1 { 1 } else { numerator },
            denominator: if denominator < 1 { 1 } else { denominator },
        }
    }

    pub const fn times(factor: i32) -> Self {
        Self::new(factor, 1)
    }

    /// The largest zoom at which `content` fits `room`: a whole number up to `most`, or else a reduction.
    pub fn to_fit(content: Size, room: Size, most: i32) -> Self {
        let (width, height) = (content.width.max(1), content.height.max(1));
        match (room.width / width).min(room.height / height) {
            whole @ 1.. => Self::times(whole.min(most)),
            _ if i64::from(room.width) * i64::from(height) < i64::from(room.height) * i64::from(width) => {
                Self::new(room.width, width)
            }
            _ => Self::new(room.height, height),
        }
    }

    pub const fn numerator(self) -> i32 {
        self.numerator
    }

    pub const fn denominator(self) -> i32 {
        self.denominator
    }

    /// Picture pixels to screen pixels, rounding down.
    pub fn apply(self, length: i32) -> i32 {
        scaled(length, self.numerator, self.denominator)
    }

    /// Screen pixels to picture pixels, rounding down.
    pub fn undo(self, length: i32) -> i32 {
        scaled(length, self.denominator, self.numerator)
    }
}

impl std::ops::Mul for Zoom {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.numerator.saturating_mul(other.numerator), self.denominator.saturating_mul(other.denominator))
    }
}

fn scaled(length: i32, times: i32, over: i32) -> i32 {
    (i64::from(length) * i64::from(times)).div_euclid(over.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[derive(Clone, Copy, Debug)]
pub struct SpriteStyle<'a> {
    /// The corner between pixels that lands on the drawing position, measured from the top left of the uncropped
    /// picture. Flips and zoom leave it in place.
    pub origin: Point,
    pub zoom: Zoom,
    pub flip_x: bool,
    pub flip_y: bool,
    /// Dithered, from invisible (0) to solid (255). Half-clear pixels are fainter still.
    pub opacity: u8,
    /// Draws every pixel in one colour.
    pub silhouette: Option<Colour>,
    /// Stands in for the sprite's own colours, entry for entry.
    pub colours: Option<&'a [Rgb]>,
}

impl Default for SpriteStyle<'_> {
    fn default() -> Self {
        Self {
            origin: Point::default(),
            zoom: Zoom::ONE,
            flip_x: false,
            flip_y: false,
            opacity: u8::MAX,
            silhouette: None,
            colours: None,
        }
    }
}

impl SpriteStyle<'_> {
    pub fn zoomed(zoom: Zoom) -> Self {
        Self { zoom, ..Self::default() }
    }
}

/// How one direction of a sprite lies on the screen.
struct Axis {
    start: i32,
    end: i32,
    pixels: i32,
    flipped: bool,
}

impl Axis {
    /// `first` is where the figure starts, from the origin, in picture pixels.
    fn new(at: i32, first: i32, pixels: u16, zoom: Zoom, flipped: bool) -> Self {
        let near = zoom.apply(first);
        let far = zoom.apply(first.saturating_add(pixels.into())).max(near.saturating_add(pixels.min(1).into()));
        let (start, end) = match flipped {
            false => (at.saturating_add(near), at.saturating_add(far)),
            true => (at.saturating_sub(far), at.saturating_sub(near)),
        };
        Self { start, end, pixels: pixels.into(), flipped }
    }

    /// The sprite's pixel under the middle of a screen pixel.
    fn source(&self, screen: i32) -> usize {
        let (screen, start, end) = (i64::from(screen), i64::from(self.start), i64::from(self.end));
        let step = if self.flipped { end - 1 - screen } else { screen - start };
        ((2 * step + 1) * i64::from(self.pixels) / (2 * (end - start))) as usize
    }
}

impl Canvas {
    /// Draws a sprite with its style's origin at `at`, and returns where its figure lies on the screen.
    pub fn sprite(&mut self, sprite: &Sprite, at: Point, style: SpriteStyle) -> Rect {
        let first = point(sprite.left.into(), sprite.top.into()) - style.origin;
        let across = Axis::new(at.x, first.x, sprite.width, style.zoom, style.flip_x);
        let down = Axis::new(at.y, first.y, sprite.height, style.zoom, style.flip_y);
        let place = Rect::from_edges(across.start, down.start, across.end, down.end);
        let visible = place.intersection(self.clip);
        if visible.is_empty() {
            return place;
        }
        let remap = self.remap(sprite, style);
        let width = usize::from(sprite.width);
        let columns: Vec<usize> = (visible.x..visible.right()).map(|x| across.source(x)).collect();
        let unscaled = place.width == across.pixels && !style.flip_x;

        // A row is remapped once, however many screen rows it fills; then a branchless blend lays it down.
        let (mut indices, mut ink) = (vec![0; columns.len()], vec![0; columns.len()]);
        let mut prepared_row = None;
        self.for_rows(visible, |start, screen| {
            let row = down.source(start.y);
            if prepared_row != Some(row) {
                let Some(source) = sprite.pixels.get(row * width..(row + 1) * width) else { return };
                if unscaled {
                    indices.copy_from_slice(&source[columns[0]..][..columns.len()]);
                } else {
                    indices.iter_mut().zip(&columns).for_each(|(index, &column)| *index = source[column]);
                }
                ink.iter_mut().zip(&indices).for_each(|(ink, &index)| *ink = remap[usize::from(index)]);
                prepared_row = Some(row);
            }
            let pixels = screen.iter_mut().zip(&ink).zip(&indices);
            if sprite.is_soft() {
                for ((((pixel, &ink), _), &column), x) in pixels.zip(&columns).zip(start.x..) {
                    if dither_covers(x, start.y, faded(sprite.alpha_at(row * width + column), style.opacity)) {
                        *pixel = ink;
                    }
                }
            } else if style.opacity == OPAQUE {
                pixels.for_each(|((pixel, &ink), &index)| *pixel = if index == 0 { *pixel } else { ink });
            } else {
                for (((pixel, &ink), &index), x) in pixels.zip(start.x..) {
                    if index != 0 && dither_covers(x, start.y, style.opacity) {
                        *pixel = ink;
                    }
                }
            }
        });
        place
    }

    /// Draws the figure in the middle of `area`, as large as fits but no larger than the style's zoom.
    pub fn sprite_fitted(&mut self, sprite: &Sprite, area: Rect, style: SpriteStyle) -> Rect {
        let size = Size::new(sprite.width.into(), sprite.height.into());
        let zoom = Zoom::to_fit(size, area.size(), style.zoom.apply(1));
        let place = area.centred(zoom.apply(size.width), zoom.apply(size.height));
        let x = if style.flip_x { place.right() } else { place.x };
        let y = if style.flip_y { place.bottom() } else { place.y };
        let origin = point(sprite.left.into(), sprite.top.into());
        self.sprite(sprite, point(x, y), SpriteStyle { origin, zoom, ..style })
    }

    fn remap(&mut self, sprite: &Sprite, style: SpriteStyle) -> [u8; 256] {
        if let Some(colour) = style.silhouette {
            return [colour.0; 256];
        }
        let mut remap = [0; 256];
        for (index, &colour) in (0..=u8::MAX).zip(style.colours.unwrap_or(&sprite.colours)).skip(1) {
            remap[usize::from(index)] = self.colour(colour).0;
        }
        remap
    }
}
