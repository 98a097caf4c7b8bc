//! Draws pictures through a remap table.

use vscc_media::{OPAQUE, Rgb, Sprite, dither_covers, faded};

use super::{Canvas, Colour, Palette};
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

/// `x2`, or `1/2`.
impl std::fmt::Display for Zoom {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.denominator {
            1 => write!(out, "x{}", self.numerator),
            over => write!(out, "{}/{over}", self.numerator),
        }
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
    /// Added to the red, green and blue of every colour.
    pub tint: Option<[i16; 3]>,
    /// What a colour of the sprite makes of the colour behind it, such as [`Rgb::mixed`]. With none it covers it.
    pub blend: Option<fn(Rgb, Rgb) -> Rgb>,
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
            tint: None,
            blend: None,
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

/// The palette entry for each of a sprite's colours over each entry. Few pairs meet, so each is found when it first does.
struct BlendTable {
    blend: fn(Rgb, Rgb) -> Rgb,
    rows: Vec<(Rgb, [Option<Colour>; 256])>,
}

impl BlendTable {
    fn over(&mut self, index: u8, behind: Colour, palette: &mut Palette) -> Colour {
        let Some((ink, row)) = self.rows.get_mut(usize::from(index)) else { return behind };
        *row[usize::from(behind.0)]
            .get_or_insert_with(|| palette.entry_near((self.blend)(*ink, palette.colour_of(behind))))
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
        let width = usize::from(sprite.width);
        let columns: Vec<usize> = (visible.x..visible.right()).map(|x| across.source(x)).collect();
        if let Some(blend) = style.blend.filter(|_| style.silhouette.is_none()) {
            let mut table = BlendTable { blend, rows: inks(sprite, style).map(|ink| (ink, [None; 256])).collect() };
            let is_patchy = sprite.is_soft() || style.opacity != OPAQUE;
            for y in visible.y..visible.bottom() {
                let (row, start) = (down.source(y) * width, self.index_of(visible.x, y));
                let Some(source) = sprite.pixels.get(row..row + width) else { continue };
                for ((pixel, &column), x) in self.pixels[start..].iter_mut().zip(&columns).zip(visible.x..) {
                    let covers = || dither_covers(x, y, faded(sprite.alpha_at(row + column), style.opacity));
                    if source[column] != 0 && (!is_patchy || covers()) {
                        *pixel = table.over(source[column], Colour(*pixel), &mut self.palette).0;
                    }
                }
            }
            return place;
        }
        let remap = self.remap(sprite, style);
        let unscaled = place.width == across.pixels && !style.flip_x;

        // A row is remapped once, however many screen rows it fills; then a branchless loop lays it down.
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
        for (entry, ink) in remap.iter_mut().zip(inks(sprite, style)).skip(1) {
            *entry = if style.tint.is_some() { self.palette.entry_near(ink) } else { self.colour(ink) }.0;
        }
        remap
    }
}

/// The colours in which a sprite is drawn, entry for entry.
fn inks<'a>(sprite: &'a Sprite, style: SpriteStyle<'a>) -> impl Iterator<Item = Rgb> {
    let colours = style.colours.unwrap_or(&sprite.colours).iter();
    colours.map(move |&colour| style.tint.map_or(colour, |added| colour.brightened(added)))
}
