//! A pose as a coarse grid about its origin, so that boxing costs the same at any size of art.

use std::ops::Range;

use vscc_core::{Frame, Picture, Point, Rect};
use vscc_media::{OPAQUE, Rgb, Sprite, least_firm};

/// The standing pose is at most this many cells high.
const CELLS_HIGH: i32 = 64;
/// No pose is more than this many cells a side, however large it is beside the standing one.
const MAX_CELLS: i32 = 256;
/// A detached piece under 1/DEBRIS of the standing pose's area is ignored.
const DEBRIS: usize = 22;
const BINS: usize = 512;
/// The least alpha at which a smear is plain enough to hit.
const FAINTEST_SMEAR: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Clear,
    Body,
    /// A smear, flame or flash: it hits, but cannot be hit.
    Effect,
}

/// A picture where a frame shows it.
#[derive(Clone, Copy)]
pub struct PlacedSprite<'a> {
    pub sprite: &'a Sprite,
    pub bounds: Rect,
    pub flip: bool,
    pub flip_vertical: bool,
}

impl<'a> PlacedSprite<'a> {
    pub fn in_frame(sprite: &'a Sprite, picture: &Picture, frame: &Frame) -> Self {
        let bounds = frame.place(picture.bounds(sprite));
        Self { sprite, bounds, flip: frame.flip, flip_vertical: frame.flip_vertical }
    }

    /// A part of the same sprite, where it lies.
    pub fn part<'b>(self, part: &'b Sprite) -> PlacedSprite<'b> {
        let Self { sprite, bounds, flip, flip_vertical } = self;
        let margins = |start: u16, length: u16, whole_start: u16, whole: u16, is_flipped: bool| {
            let before = i32::from(start) - i32::from(whole_start);
            let after = i32::from(whole) - i32::from(length) - before;
            if is_flipped { (after, before) } else { (before, after) }
        };
        let (left, right) = margins(part.left, part.width, sprite.left, sprite.width, flip);
        let (top, bottom) = margins(part.top, part.height, sprite.top, sprite.height, flip_vertical);
        let near = Point::clamped(i32::from(bounds.left) + left, i32::from(bounds.top) - top);
        let far = Point::clamped(i32::from(bounds.right) - right, i32::from(bounds.bottom) + bottom);
        PlacedSprite { sprite: part, bounds: Rect::between(near, far), flip, flip_vertical }
    }
}

/// The alphas of the pixels that are too faint to be body, but may be a smear.
fn haze_of(sprite: &Sprite) -> Range<u8> {
    FAINTEST_SMEAR..least_firm(sprite.alphas.iter().copied().max().unwrap_or(OPAQUE))
}

/// A pose's pixel count for each colour, at 3 bits a channel so that similar shades fall in one bin.
pub struct ColourHistogram {
    counts: [u32; BINS],
    /// The part of `counts` that is below the hips.
    low: [u32; BINS],
    /// Of the firm pixels, which alone are counted.
    area: u32,
    /// The area of its soft edge, shadow or smear.
    haze: usize,
}

fn bin(Rgb(red, green, blue): Rgb) -> usize {
    usize::from(red >> 5) << 6 | usize::from(green >> 5) << 3 | usize::from(blue >> 5)
}

impl ColourHistogram {
    pub fn of(sprite: &Sprite) -> Self {
        let faint = haze_of(sprite);
        let haze = sprite.alphas.iter().filter(|alpha| faint.contains(alpha)).count();
        let sprite = sprite.firm();
        let count = |pixels: &[u8]| {
            let (mut uses, mut counts) = ([0u32; 256], [0; BINS]);
            pixels.iter().for_each(|&index| uses[usize::from(index)] += 1);
            sprite.colours.iter().zip(uses).skip(1).for_each(|(&colour, used)| counts[bin(colour)] += used);
            counts
        };
        let (high, low) = sprite.pixels.split_at(sprite.pixels.len() * 11 / 20);
        let (high, low) = (count(high), count(low));
        let counts: [u32; BINS] = std::array::from_fn(|at| high[at] + low[at]);
        Self { counts, low, area: counts.iter().sum(), haze }
    }

    /// Whether the standing pose has a colour mostly on its legs.
    fn is_of_legs(&self, colour: Rgb) -> bool {
        u64::from(self.low[bin(colour)]) * 3 > u64::from(self.counts[bin(colour)]) * 2
    }

    /// The fraction of this histogram that `other` also covers: near 1 if both show the same fighter.
    pub fn overlap(&self, other: &Self) -> f32 {
        let shared: u32 = self.counts.iter().zip(&other.counts).map(|(own, theirs)| own.min(theirs)).sum();
        shared as f32 / self.area.max(1) as f32
    }

    /// As `overlap`, if the two were of one size.
    pub fn shares_with(&self, other: &Self) -> f32 {
        let share = |of: &Self, at: usize| of.counts[at] as f32 / of.area.max(1) as f32;
        (0..BINS).map(|at| share(self, at).min(share(other, at))).sum()
    }

    pub fn has(&self, colour: Rgb) -> bool {
        self.counts[bin(colour)] > 0
    }

    /// Classifies each palette entry of `sprite`, with `self` as the standing pose. A colour is an effect if the sprite
    /// has far more of it than the standing pose does.
    fn classify(&self, sprite: &Sprite, histogram: &Self) -> [Cell; 256] {
        let is_foreign = |at: usize| u64::from(histogram.counts[at]) > u64::from(self.counts[at]) * 5 + 2;
        let foreign: u32 = (0..BINS).filter(|&at| is_foreign(at)).map(|at| histogram.counts[at]).sum();
        // A pose that flashes white or turns its back is all new colours, and still all body.
        let has_effect =
            foreign > self.area / 10 && histogram.area - foreign > self.area / 3 && histogram.area > self.area;
        std::array::from_fn(|index| match sprite.colours.get(index) {
            Some(&colour) if index > 0 && has_effect && is_foreign(bin(colour)) => Cell::Effect,
            Some(_) if index > 0 => Cell::Body,
            _ => Cell::Clear,
        })
    }
}

/// A pose downsampled to cells. `left` and `bottom` count in cells from the fighter's origin.
#[derive(Clone)]
pub struct Silhouette {
    /// Pixels to a cell.
    pub step: i32,
    pub left: i32,
    pub bottom: i32,
    pub width: i32,
    pub height: i32,
    cells: Vec<Cell>,
    /// Whether each cell has a colour of the legs.
    legs: Vec<bool>,
    pub bounds: Rect,
}

impl Silhouette {
    pub fn step_for(standing: Rect) -> i32 {
        (standing.height() + CELLS_HIGH - 1).div_euclid(CELLS_HIGH).max(1)
    }

    pub fn of(placed: PlacedSprite<'_>, step: i32, standing: &ColourHistogram) -> Self {
        let (histogram, faint) = (ColourHistogram::of(placed.sprite), haze_of(placed.sprite));
        // Every pose may have a soft edge or a shadow. A smear is far more than the standing pose has.
        let has_smear = histogram.haze > standing.haze * 2 + standing.area as usize / 10;
        let counted = placed.sprite.at_least(if has_smear { faint.start } else { faint.end });
        let PlacedSprite { sprite, bounds, .. } = placed.part(&counted);
        let step = step.max(bounds.width().max(bounds.height()) / MAX_CELLS + 1);
        let (first_x, first_y) = (i32::from(bounds.left), i32::from(bounds.bottom));
        let (left, bottom) = (first_x.div_euclid(step), first_y.div_euclid(step));
        let (across, down) = (i32::from(sprite.width), i32::from(sprite.height));
        let width = (first_x + across - 1).div_euclid(step) - left + 1;
        let height = (first_y + down - 1).div_euclid(step) - bottom + 1;
        let kinds = standing.classify(sprite, &histogram);
        let column_of = |x: i32| (first_x + if placed.flip { across - 1 - x } else { x }).div_euclid(step) - left;
        let columns: Vec<usize> = (0..across).map(|x| column_of(x) as usize).collect();

        let mut votes = vec![[0i32; 3]; (width * height) as usize];
        let of_legs: Vec<bool> = sprite.colours.iter().map(|&colour| standing.is_of_legs(colour)).collect();
        let mut legs = vec![false; votes.len()];
        for (y, row) in (0..down).zip(sprite.pixels.chunks_exact(columns.len().max(1))) {
            let up = first_y + if placed.flip_vertical { y } else { down - 1 - y };
            let start = ((up.div_euclid(step) - bottom) * width) as usize;
            for ((&index, column), at) in row.iter().zip(&columns).zip(y as usize * columns.len()..) {
                let is_smear = has_smear && faint.contains(&sprite.alpha_at(at));
                votes[start + column][if is_smear { Cell::Effect } else { kinds[usize::from(index)] } as usize] += 1;
                legs[start + column] |= index > 0 && of_legs[usize::from(index)];
            }
        }
        let fullest = votes.iter().map(|[_, body, effect]| body + effect).max().unwrap_or(0);
        let majority = |&[_, body, effect]: &[i32; 3]| match body + effect {
            filled if filled == 0 || filled * 3 < fullest => Cell::Clear,
            _ if effect > body => Cell::Effect,
            _ => Cell::Body,
        };
        let mut silhouette =
            Self { step, left, bottom, width, height, cells: votes.iter().map(majority).collect(), legs, bounds };
        silhouette.remove_specks(standing.area as usize / (step * step) as usize / DEBRIS);
        silhouette
    }

    /// The cells of each connected piece, the largest last.
    fn pieces(&self) -> Vec<Vec<(i32, i32)>> {
        let mut seen = vec![false; self.cells.len()];
        let starts: Vec<_> = self.filled().collect();

        let mut pieces: Vec<_> = starts
            .iter()
            .map(|&(column, row, _)| self.flood_fill((column, row), 1, &mut seen, |_, _| true))
            .filter(|piece| !piece.is_empty())
            .collect();
        pieces.sort_by_key(Vec::len);
        pieces
    }

    /// The number of pieces that are at least a third as large as the largest.
    pub fn figures(&self) -> usize {
        let pieces = self.pieces();
        pieces.iter().filter(|piece| piece.len() * 3 >= pieces.last().map_or(0, Vec::len)).count()
    }

    /// Clears detached pieces of at most `speck` cells, so that sparks and dust get no boxes.
    fn remove_specks(&mut self, speck: usize) {
        let mut pieces = self.pieces();
        let speck = speck.min(pieces.pop().map_or(0, |largest| largest.len() / 3));
        for (column, row) in pieces.into_iter().filter(|piece| piece.len() <= speck).flatten() {
            self.cells[(row * self.width + column) as usize] = Cell::Clear;
        }
    }

    /// Flood fill from `start` over the unseen, filled cells that `joins` accepts, stepping up to `hop` cells at once.
    pub fn flood_fill(
        &self,
        start: (i32, i32),
        hop: i32,
        seen: &mut [bool],
        joins: impl Fn(i32, i32) -> bool,
    ) -> Vec<(i32, i32)> {
        let mut is_new =
            |&(column, row): &(i32, i32)| !std::mem::replace(&mut seen[(row * self.width + column) as usize], true);
        let mut found: Vec<_> = Some(start).filter(&mut is_new).into_iter().collect();
        let mut next = 0;
        while let Some(&(column, row)) = found.get(next) {
            let near = (row - hop..=row + hop).flat_map(|y| (column - hop..=column + hop).map(move |x| (x, y)));
            found.extend(near.filter(|&(x, y)| self.cell(x, y) != Cell::Clear && joins(x, y)).filter(&mut is_new));
            next += 1;
        }
        found
    }

    /// By column and row of the grid, from its bottom-left corner.
    pub fn cell(&self, column: i32, row: i32) -> Cell {
        let inside = (0..self.width).contains(&column) && (0..self.height).contains(&row);
        if inside { self.cells[(row * self.width + column) as usize] } else { Cell::Clear }
    }

    /// Of a cell that is not clear.
    pub fn is_leg(&self, column: i32, row: i32) -> bool {
        self.legs[(row * self.width + column) as usize]
    }

    /// Whether anything is drawn at a place given in pixels about the origin.
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.cell(x.div_euclid(self.step) - self.left, y.div_euclid(self.step) - self.bottom) != Cell::Clear
    }

    /// The middle of a cell, in pixels about the origin.
    pub fn centre_of(&self, column: i32, row: i32) -> (i32, i32) {
        ((self.left + column) * self.step + self.step / 2, (self.bottom + row) * self.step + self.step / 2)
    }

    /// The column, row and kind of each cell that is not clear.
    pub fn filled(&self) -> impl Iterator<Item = (i32, i32, Cell)> {
        let numbered = (0..).zip(&self.cells).filter(|(_, cell)| **cell != Cell::Clear);
        numbered.map(|(at, &cell): (i32, _)| (at % self.width, at / self.width, cell))
    }

    /// From 0 for the same shape in the same place, to 1 for no overlap.
    pub fn change_from(&self, other: &Self) -> f32 {
        let places = self.filled().map(|(column, row, _)| self.centre_of(column, row));
        let shared = places.filter(|&(x, y)| other.covers(x, y)).count() as f32 * self.step.pow(2) as f32;
        let area = |of: &Self| of.filled().count() as f32 * of.step.pow(2) as f32;
        1.0 - (shared / (area(self) + area(other) - shared).max(1.0)).min(1.0)
    }

    /// The median of the body, in pixels: the torso, whatever a limb or weapon is doing.
    pub fn middle(&self) -> (i32, i32) {
        let body = self.filled().filter(|(.., cell)| *cell == Cell::Body);
        let (mut columns, mut rows): (Vec<i32>, Vec<i32>) = body.map(|(column, row, _)| (column, row)).unzip();
        self.centre_of(crate::median(&mut columns).unwrap_or(0), crate::median(&mut rows).unwrap_or(0))
    }

    /// The pixels of columns `left..right` and rows `bottom..top`.
    pub fn rect(&self, [left, bottom, right, top]: [i32; 4]) -> Rect {
        let corner = |column: i32, row: i32| {
            let x = ((self.left + column) * self.step).clamp(self.bounds.left.into(), self.bounds.right.into());
            let y = ((self.bottom + row) * self.step).clamp(self.bounds.bottom.into(), self.bounds.top.into());
            Point::clamped(x, y)
        };
        Rect::between(corner(left, bottom), corner(right, top))
    }
}
