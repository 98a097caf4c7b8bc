//! One picture of the fighter, and what can be measured on it.

use std::hash::Hasher;
use std::sync::Arc;

use vscc_core::{Point, Rect, Ticks};
use vscc_media::{Bitmap, Key, Sprite};

use crate::boxes::{ColourHistogram, PlacedSprite, Silhouette};

/// A part of a picture, from its top-left corner, y down. The far sides are not included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn sized(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) fn size(self) -> i64 {
        i64::from(self.width().max(0)) * i64::from(self.height().max(0))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    /// The intersection. If the two do not meet, its width or height is negative: minus the gap.
    pub(crate) fn overlap(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) }
    }

    pub(crate) fn gap(self, other: Self) -> i32 {
        let overlap = self.overlap(other);
        -overlap.width().min(overlap.height()).min(0)
    }

    /// Every `step`th pixel of every `step`th row.
    pub(crate) fn points(self, step: usize) -> impl Iterator<Item = (i32, i32)> {
        let row = move |y| (self.left..self.right).step_by(step).map(move |x| (x, y));
        (self.top..self.bottom).step_by(step).flat_map(row)
    }

    pub(crate) fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pose {
    pub sprite: Arc<Sprite>,
    /// The part of it that is measured, so that a glow or a shadow moves nothing.
    pub(crate) firm: Arc<Sprite>,
    /// Whether the artist drew it on this canvas, so that its position there is meaningful. A cut-out is not.
    pub(crate) framed: bool,
    /// A hash of the visible pixels, independent of their position on the canvas.
    pub(crate) fingerprint: u64,
    /// The number of firm pixels.
    pub(crate) mass: u32,
    /// The canvas column with half of the firm pixels on each side. It tracks the torso whatever the limbs do.
    pub(crate) torso: i32,
}

/// A pose and how long its source shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArtFrame {
    pub pose: Pose,
    pub ticks: Option<Ticks>,
    /// Identifies this frame of the source art across imports and regrouping. `Pack::plan` sets it.
    pub(crate) item: String,
    /// Its place in the order of the art. `Pack::plan` sets it.
    pub place: usize,
    pub(crate) marks: Marks,
}

/// What a pack's own files say of a frame, in pixels on the pose's canvas. The rig estimates whatever they leave out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// The point on the floor between the feet.
    pub origin: Option<(i32, i32)>,
    /// Empty if the frame cannot be hit.
    pub targets: Option<Vec<Area>>,
    /// If any frame of an animation has some, its other frames do not strike.
    pub attacks: Vec<Area>,
}

impl ArtFrame {
    pub(crate) fn new(pose: Pose, ticks: Option<Ticks>) -> Self {
        Self { pose, ticks, item: String::new(), place: 0, marks: Marks::default() }
    }

    pub(crate) fn origin(&self) -> Option<Point> {
        self.marks.origin.map(|(x, y)| Point::clamped(x, y))
    }

    /// Turns it to face the other way.
    pub(crate) fn mirror(&mut self) {
        let (width, Marks { origin, targets, attacks }) = (i32::from(self.pose.canvas().0), &mut self.marks);
        origin.iter_mut().for_each(|(x, _)| *x = width - *x);
        for area in targets.iter_mut().flatten().chain(attacks) {
            (area.left, area.right) = (width - area.right, width - area.left);
        }
        self.pose = self.pose.mirrored();
    }
}

impl From<Pose> for ArtFrame {
    fn from(pose: Pose) -> Self {
        Self::new(pose, None)
    }
}

impl Pose {
    pub(crate) fn new(sprite: Sprite, framed: bool) -> Self {
        let mut hasher = rustc_hash::FxHasher::default();
        hasher.write_u16(sprite.width);
        hasher.write(&sprite.pixels);
        sprite.colours.iter().for_each(|colour| hasher.write_u32(colour.packed()));
        hasher.write(&sprite.alphas);
        let sprite = Arc::new(sprite);
        let firm = if sprite.is_soft() { Arc::new(sprite.firm().into_owned()) } else { sprite.clone() };
        let columns = column_counts(&firm);
        let mass: u32 = columns.iter().sum();
        let passed =
            columns.iter().scan(0, |passed, count| Some(std::mem::replace(passed, *passed + count) + count / 2));
        let torso = i32::from(firm.left) + passed.take_while(|&passed| passed < mass / 2).count() as i32;
        Self { sprite, firm, framed, fingerprint: hasher.finish(), mass, torso }
    }

    /// Puts `part` at `place` on a canvas, which is enlarged if the part does not fit.
    pub(crate) fn on_canvas(part: &Bitmap, key: Key, place: (i32, i32), canvas: (i32, i32), framed: bool) -> Self {
        let mut sprite = part.sprite(key);
        let fit = |value: i32| value.clamp(0, vscc_media::MAX_SIDE.into()) as u16;
        let within = |start: u16, shift: i32, length: u16| {
            fit(i32::from(start).saturating_add(shift)).min(vscc_media::MAX_SIDE - length)
        };
        (sprite.left, sprite.top) =
            (within(sprite.left, place.0, sprite.width), within(sprite.top, place.1, sprite.height));
        sprite.canvas_width = fit(canvas.0).max(sprite.left + sprite.width);
        sprite.canvas_height = fit(canvas.1).max(sprite.top + sprite.height);
        Self::new(sprite, framed)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.mass == 0
    }

    pub(crate) fn canvas(&self) -> (u16, u16) {
        (self.sprite.canvas_width, self.sprite.canvas_height)
    }

    /// Whether the artist drew both on the same canvas.
    pub(crate) fn is_aligned_with(&self, other: &Self) -> bool {
        self.framed && other.framed && self.canvas() == other.canvas()
    }

    /// How far the body has moved sideways from the standing pose. A large effect skews `torso`, so where the artist
    /// aligned the two poses only a third of the shift counts.
    pub(crate) fn drift_from(&self, standing: &Self) -> i32 {
        (self.torso - standing.torso) / if self.is_aligned_with(standing) { 3 } else { 1 }
    }

    /// Where the firm figure is on its canvas.
    pub(crate) fn figure(&self) -> Area {
        area_of(&self.firm)
    }

    /// Measures that its copies in a mirror or in other colours have too.
    pub(crate) fn shape(&self) -> (u16, u16, u32) {
        (self.firm.width, self.firm.height, self.mass)
    }

    pub(crate) fn height(&self) -> i32 {
        self.firm.height.into()
    }

    /// The index in `firm` of the colour at a place on the canvas; 0 is clear.
    pub(crate) fn index_at(&self, x: i32, y: i32) -> u8 {
        let figure = self.figure();
        let inside = (figure.left..figure.right).contains(&x) && (figure.top..figure.bottom).contains(&y);
        if inside { self.firm.pixels[((y - figure.top) * figure.width() + x - figure.left) as usize] } else { 0 }
    }

    pub(crate) fn placed(&self, origin: Point) -> PlacedSprite<'_> {
        let (figure, x, y) = (area_of(&self.sprite), i32::from(origin.x), i32::from(origin.y));
        let corners = [(figure.left, figure.top), (figure.right, figure.bottom)];
        let [near, far] = corners.map(|(column, row)| Point::clamped(column - x, y - row));
        PlacedSprite { sprite: &self.sprite, bounds: Rect::between(near, far), flip: false, flip_vertical: false }
    }

    pub(crate) fn mirrored(&self) -> Self {
        let (figure, (width, height)) = (area_of(&self.sprite), self.canvas());
        let place = (i32::from(width) - figure.right, figure.top);
        Self::on_canvas(&self.cropped().mirrored(), Key::None, place, (width.into(), height.into()), self.framed)
    }

    /// Rotated a quarter turn, to lie on its back.
    pub(crate) fn toppled(&self) -> Self {
        Self::new(turned_anticlockwise(&self.cropped()).sprite(Key::None), false)
    }

    /// With its canvas, by the nearest pixel.
    pub(crate) fn resized(&self, factor: f32) -> Self {
        let scaled = |length: i32| (length as f32 * factor).round() as i32;
        let (source, area, canvas) = (self.cropped(), area_of(&self.sprite), self.canvas());
        let [width, height] =
            [area.width(), area.height()].map(|side| scaled(side).clamp(1, vscc_media::MAX_SIDE.into()) as u16);
        let nearest = |at: u16, length: u16, own: u16| (u32::from(at) * u32::from(own) / u32::from(length)) as u16;
        let pixel = |x, y| source.pixel(nearest(x, width, source.width), nearest(y, height, source.height));
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| pixel(x, y));
        let (place, canvas) =
            ((scaled(area.left), scaled(area.top)), (scaled(canvas.0.into()), scaled(canvas.1.into())));
        Self::on_canvas(&Bitmap::from_rgba(width, height, pixels.collect()), Key::None, place, canvas, self.framed)
    }

    fn cropped(&self) -> Bitmap {
        let Sprite { width, height, .. } = *self.sprite;
        Sprite { canvas_width: width, canvas_height: height, left: 0, top: 0, ..Sprite::clone(&self.sprite) }
            .to_bitmap()
    }

    /// How many separate figures it has: the pieces that are at least a third as large as the largest.
    pub(crate) fn pieces(&self) -> usize {
        let placed = self.placed(Point::default());
        Silhouette::of(
            placed,
            Silhouette::step_for(placed.bounds).div_euclid(3).max(1),
            &ColourHistogram::of(&self.sprite),
        )
        .figures()
    }

    /// The canvas row under the body of a pose that is lying down. A sword, a hand or a tail may stick out below it.
    pub(crate) fn underside(&self) -> i32 {
        let rows = self.firm.pixels.chunks_exact(usize::from(self.firm.width).max(1));
        let counts: Vec<usize> = rows.map(|row| row.iter().filter(|&&index| index != 0).count()).collect();
        let longest = counts.iter().copied().max().unwrap_or(0);
        self.figure().bottom - counts.iter().rev().take_while(|&&count| count * 3 < longest).count() as i32
    }

    /// The fraction of it whose colours `other` has as much of.
    pub(crate) fn colour_overlap(&self, other: &Self) -> f32 {
        ColourHistogram::of(&self.firm).overlap(&ColourHistogram::of(&other.firm))
    }

    /// Whether it is lying down: wide, and much lower than the standing pose.
    pub(crate) fn is_lying(&self, standing: &Self) -> bool {
        let is_long = i32::from(self.firm.width) * 10 > self.height() * 13;
        !self.is_blank() && self.height() * 100 < standing.height() * 62 && is_long
    }
}

/// Whether a pose of this height has left off standing.
pub(crate) fn is_low(height: i32, standing_height: i32) -> bool {
    height * 100 < standing_height * 85
}

fn area_of(sprite: &Sprite) -> Area {
    Area::sized(sprite.left.into(), sprite.top.into(), sprite.width.into(), sprite.height.into())
}

/// The number of visible pixels in each column.
pub(crate) fn column_counts(sprite: &Sprite) -> Vec<u32> {
    let mut counts = vec![0; sprite.width.into()];
    for row in sprite.pixels.chunks_exact(counts.len().max(1)) {
        counts.iter_mut().zip(row).for_each(|(count, &index)| *count += u32::from(index != 0));
    }
    counts
}

pub(crate) fn turned_anticlockwise(bitmap: &Bitmap) -> Bitmap {
    let pixels = (0..bitmap.width).rev().flat_map(|x| (0..bitmap.height).map(move |y| bitmap.pixel(x, y)));
    Bitmap::from_rgba(bitmap.height, bitmap.width, pixels.collect())
}
