//! A pose as the network sees it: a coarse grid about its torso, in units of the standing pose's height.
//!
//! Colours are not seen as such. Each counts as head, trunk or legs by where the standing pose has it, so the network
//! can tell where the head has gone in art of any colours. One that the standing pose lacks is probably an effect.

use vscc_media::{Rgb, Sprite};

/// The network's picture has this many cells each way. Poses are compared with each other in blocks of four cells.
pub const SIDE: usize = 32;
const BLOCKS: usize = SIDE / 2;
const ROWS_OF_FEET: usize = 3;
/// Each cell is sampled at this many points across and up.
const SAMPLES: usize = 2;
/// The size of the cells on the body, in standing heights. Those farther out are larger.
const FINEST: f32 = 0.04;
/// Head, trunk, legs and foreign.
const PARTS: usize = 4;
const FOREIGN: [f32; PARTS] = [0.0, 0.0, 0.0, 1.0];
/// The parts; the standing pose and its head; and the pose next to this one, and what has moved since it.
pub const CHANNELS: usize = PARTS + 4;
pub const MEASURES: usize = 10;
pub const INPUTS: usize = SIDE * SIDE * CHANNELS;
/// The head is small, so its pixels count for more in deciding whose a colour is.
const WEIGHT_OF_HEAD: f32 = 2.5;
const BINS: usize = 512;
/// Big art is measured at about this many rows of the standing pose.
const ROWS_MEASURED: usize = 48;

/// Lengths are in standing heights, forward of the torso and up from the lowest point of the body.
#[derive(Clone, Default)]
pub struct Shape {
    pub height: f32,
    pub front: f32,
    back: f32,
    /// The logarithm of its area over the standing pose's.
    bulk: f32,
    /// Of its colours to the standing pose's, from 0 to 1.
    likeness: f32,
    /// The share of it that has other shades in place of the standing pose's. An effect only adds shades, and a turned back
    /// only hides them.
    pub recoloured: f32,
    /// The share of its pixels that are at an edge.
    pub raggedness: f32,
    /// How far forward it is, and how high.
    head: [f32; 2],
    /// How far forward they are, and how far apart.
    feet: [f32; 2],
    /// Its distance from its own mirror image, which is small when it faces the viewer.
    lopsidedness: f32,
}

impl Shape {
    /// From 1 if it has about the standing pose's colours and area, to 0 if it cannot be the fighter.
    pub fn body(&self) -> f32 {
        ((self.likeness - 0.3) / 0.25).clamp(0.0, 1.0) * ((1.0 - self.bulk.abs()) / 0.4).clamp(0.0, 1.0)
    }
}

/// How much of a pose each colour covers.
pub struct Palette {
    shares: Vec<(usize, f32)>,
    /// The same for shades that are as fine as a console's, in order.
    shades: Vec<([u8; 3], f32)>,
    /// In pixels.
    pub area: f32,
}

#[derive(Clone, Default)]
pub struct Grid {
    /// How much of each cell each part covers, out of `FULL`.
    cells: Vec<[u8; PARTS]>,
    pub blocks: Vec<[u8; PARTS]>,
    /// The sum of the blocks.
    mass: u32,
    pub shape: Shape,
}

const FULL: f32 = 255.0;

/// The standing pose, which the others are measured against.
pub struct Reference {
    pub height: f32,
    palette: Palette,
    colours: Vec<f32>,
    parts: Vec<[f32; PARTS]>,
    is_mirrored: bool,
    pub grid: Grid,
}

/// How far forward of the torso a place is, from its share of the way across the picture.
fn forward(share: f32) -> f32 {
    let out = share * 2.0 - 1.0;
    out * FINEST * BLOCKS as f32 + 0.86 * out.powi(5)
}

/// How far above the lowest point of the body a place is, from its share of the way up the picture.
fn upward(share: f32) -> f32 {
    share * FINEST * SIDE as f32 + 0.52 * share.powi(8)
}

fn bin(Rgb(red, green, blue): Rgb) -> usize {
    usize::from(red >> 5) << 6 | usize::from(green >> 5) << 3 | usize::from(blue >> 5)
}

/// Calls `visit` with the column, row and colour index of the visible pixels in every `step`th row and column.
fn sample(sprite: &Sprite, step: usize, mut visit: impl FnMut(usize, usize, usize)) {
    for (y, row) in sprite.pixels.chunks_exact(usize::from(sprite.width).max(1)).enumerate().rev().step_by(step) {
        row.iter()
            .enumerate()
            .step_by(step)
            .filter(|(_, index)| **index != 0)
            .for_each(|(x, &it)| visit(x, y, it.into()));
    }
}

/// The share of its pixels that have nothing `step` pixels to the right, or nothing as far below.
fn raggedness(sprite: &Sprite, step: usize) -> f32 {
    let (width, mut counts) = (usize::from(sprite.width), [0u32; 2]);
    let is_clear = |x: usize, y: usize| x >= width || sprite.pixels.get(y * width + x).is_none_or(|index| *index == 0);
    sample(sprite, step, |x, y, _| counts[usize::from(is_clear(x + step, y) || is_clear(x, y + step))] += 1);
    counts[1] as f32 / (counts[0] + counts[1]).max(1) as f32
}

impl Grid {
    /// From 0 for the same parts in the same places, to 1 for nothing in common.
    pub fn distance(&self, other: &Self) -> f32 {
        self.difference(other, BLOCKS * BLOCKS) as f32 / (self.mass + other.mass).max(1) as f32
    }

    /// The part of `distance` that is below the knees.
    pub fn distance_of_feet(&self, other: &Self) -> f32 {
        self.difference(other, ROWS_OF_FEET * BLOCKS) as f32 / (self.mass + other.mass).max(1) as f32
    }

    /// From 1 if it has about the outline of `other`, whatever its colours, to 0 if it is far from that.
    pub fn same_outline(&self, other: &Self) -> f32 {
        let covered = |block: &[u8; PARTS]| block.iter().map(|&share| u32::from(share)).sum::<u32>();
        let apart: u32 = self.blocks.iter().zip(&other.blocks).map(|(a, b)| covered(a).abs_diff(covered(b))).sum();
        ((0.3 - apart as f32 / (self.mass + other.mass).max(1) as f32) / 0.1).clamp(0.0, 1.0)
    }

    fn difference(&self, other: &Self, blocks: usize) -> u32 {
        let pairs = self.blocks[..blocks].as_flattened().iter().zip(other.blocks[..blocks].as_flattened());
        pairs.fold(0u32, |apart, (a, b)| apart.wrapping_add(a.abs_diff(*b).into()))
    }
}

impl Palette {
    pub fn of(sprite: &Sprite) -> Self {
        let (mut counts, mut shares) = ([0u32; 256], vec![0.0; BINS]);
        let step = usize::from(sprite.height.max(sprite.width)) / ROWS_MEASURED + 1;
        sample(sprite, step, |_, _, index| counts[index] += 1);
        let all = counts.iter().sum::<u32>().max(1) as f32;
        sprite.colours.iter().zip(counts).for_each(|(&colour, count)| shares[bin(colour)] += count as f32 / all);
        let shares = shares.into_iter().enumerate().filter(|(_, share)| *share > 0.0).collect();
        let used = sprite.colours.iter().zip(counts).filter(|(_, count)| *count > 0);
        let mut shades =
            Vec::from_iter(used.map(|(it, count)| (it.channels().map(|level| level >> 3), count as f32 / all)));
        shades.sort_unstable_by_key(|(shade, _)| *shade);
        Self { shares, shades, area: all * (step * step) as f32 }
    }

    /// The share of every colour that there is.
    pub fn spread(&self) -> Vec<f32> {
        let mut shares = vec![0.0; BINS];
        self.shares.iter().for_each(|&(bin, share)| shares[bin] = share);
        shares
    }

    /// How much of it is in shades that `other` lacks.
    fn lacking_in(&self, other: &Self) -> f32 {
        let is_lacking = |(shade, _): &&([u8; 3], f32)| other.shades.binary_search_by_key(shade, |it| it.0).is_err();
        self.shades.iter().filter(is_lacking).map(|(_, share)| share).sum()
    }

    /// From 0 for no colour in common with another's `spread`, to 1 for the same shares of all.
    pub fn likeness(&self, spread: &[f32]) -> f32 {
        self.shares.iter().map(|&(bin, share)| share.min(spread[bin])).sum()
    }
}

impl Reference {
    /// With `is_mirrored`, every pose is seen turned round.
    pub fn new(standing: &Sprite, is_mirrored: bool) -> Self {
        let (height, mut parts) = (f32::from(standing.height.max(1)), vec![[0.0; PARTS]; BINS]);
        sample(standing, usize::from(standing.height) / (2 * ROWS_MEASURED) + 1, |_, y, index| {
            let down = (y as f32 + 0.5) / height;
            let (head, legs) = (((0.3 - down) / 0.2).clamp(0.0, 1.0), ((down - 0.5) / 0.2).clamp(0.0, 1.0));
            let counts = &mut parts[bin(standing.colours[index])];
            *counts = [counts[0] + head * WEIGHT_OF_HEAD, counts[1] + 1.0 - head - legs, counts[2] + legs, 0.0];
        });
        for counts in &mut parts {
            let all: f32 = counts.iter().sum();
            *counts = if all > 0.0 { counts.map(|count| count / all) } else { FOREIGN };
        }
        let palette = Palette::of(standing);
        let colours = palette.spread();
        let mut reference = Self { height, palette, colours, parts, is_mirrored, grid: Grid::default() };
        reference.grid = reference.grid_of(standing);
        reference
    }

    /// The column with half of the body on each side, and the row under the body.
    fn anchor(&self, sprite: &Sprite, parts: &[[f32; PARTS]]) -> (f32, f32) {
        let step = self.height as usize / ROWS_MEASURED + 1;
        let is_own: Vec<bool> = parts.iter().map(|part| *part != FOREIGN).collect();
        // For everything, which serves if the pose is nearly all in foreign colours, and for the body alone.
        let (mut columns, mut lowest) = (vec![[0u32; 2]; sprite.width.into()], [0; 2]);
        sample(sprite, step, |x, y, index| {
            columns[x] = [columns[x][0] + 1, columns[x][1] + u32::from(is_own[index])];
            lowest = [lowest[0].max(y), lowest[1].max(y * usize::from(is_own[index]))];
        });
        let counts = [0, 1].map(|which| columns.iter().map(|column| column[which]).sum::<u32>());
        let which = usize::from(counts[1] * 5 > counts[0]);
        let (half, mut passed) = (counts[which] as f32 / 2.0, 0.0);
        let middle = columns.iter().map(|column| column[which] as f32).enumerate().find_map(|(x, column)| {
            passed += column;
            (passed >= half && column > 0.0).then(|| x as f32 + 0.5 + step as f32 * (0.5 - (passed - half) / column))
        });
        (middle.unwrap_or(0.0), lowest[which] as f32 + 1.0)
    }

    pub fn grid_of(&self, sprite: &Sprite) -> Grid {
        let parts: Vec<_> = sprite.colours.iter().map(|&colour| self.parts[bin(colour)]).collect();
        let (middle, floor) = self.anchor(sprite, &parts);
        let points = || (0..SIDE * SAMPLES).map(|at| (at / SAMPLES, (at as f32 + 0.5) / (SIDE * SAMPLES) as f32));
        let inside = |place: f32, length: u16| (0.0..f32::from(length)).contains(&place).then_some(place as usize);
        let ahead = if self.is_mirrored { -self.height } else { self.height };
        let columns =
            points().filter_map(|(cell, at)| Some((cell, inside(middle + forward(at) * ahead, sprite.width)?)));
        let rows =
            points().filter_map(|(cell, at)| Some((cell, inside(floor - upward(at) * self.height, sprite.height)?)));
        let mut shares: Vec<_> =
            parts.iter().map(|part| part.map(|it| (it * FULL) as u8 / (SAMPLES * SAMPLES) as u8)).collect();
        shares.first_mut().into_iter().for_each(|clear| *clear = [0; PARTS]);
        let add =
            |sum: &mut [u8; PARTS], more: [u8; PARTS]| *sum = std::array::from_fn(|at| sum[at].wrapping_add(more[at]));
        let (columns, mut cells) = (Vec::from_iter(columns), vec![[0u8; PARTS]; SIDE * SIDE]);
        for (row, y) in rows {
            let pixels = &sprite.pixels[y * usize::from(sprite.width)..];
            columns
                .iter()
                .for_each(|&(column, x)| add(&mut cells[row * SIDE + column], shares[usize::from(pixels[x])]));
        }
        let mut blocks = vec![[0u8; PARTS]; BLOCKS * BLOCKS];
        for (at, cell) in cells.iter().enumerate() {
            add(&mut blocks[at / SIDE / 2 * BLOCKS + at % SIDE / 2], cell.map(|share| share / 4));
        }
        let mass: u32 = blocks.as_flattened().iter().map(|&share| u32::from(share)).sum();
        let (left, right) = (middle / self.height, (f32::from(sprite.width) - middle) / self.height);
        let (front, back) = if self.is_mirrored { (left, right) } else { (right, left) };
        let palette = Palette::of(sprite);
        let (head, feet) = (Self::centre_of(&blocks, 0, BLOCKS), Self::centre_of(&blocks, 2, ROWS_OF_FEET / 2));
        let sides = blocks.chunks(BLOCKS).flat_map(|row| row.iter().zip(row.iter().rev()).take(BLOCKS / 2));
        let apart = sides.flat_map(|(behind, ahead)| (0..PARTS).map(|at| u32::from(ahead[at].abs_diff(behind[at]))));
        let shape = Shape {
            lopsidedness: apart.sum::<u32>() as f32 / (mass as f32 + 1.0),
            height: floor / self.height,
            front,
            back,
            bulk: (palette.area / self.palette.area).ln(),
            likeness: palette.likeness(&self.colours),
            recoloured: palette.lacking_in(&self.palette).min(self.palette.lacking_in(&palette)),
            raggedness: raggedness(sprite, self.height as usize / ROWS_MEASURED + 1),
            head: [head[0], head[1]],
            feet: [feet[0], feet[2]],
        };
        Grid { cells, blocks, mass, shape }
    }

    /// Where a part is in the lowest `rows`: how far forward, how high, and how far it spreads to the sides.
    fn centre_of(blocks: &[[u8; PARTS]], part: usize, rows: usize) -> [f32; 3] {
        let mut sums = [1e-6, 0.0, 0.0, 0.0];
        let edges = |at: usize| [at, at + 1].map(|edge| edge as f32 / BLOCKS as f32);
        for (row, blocks) in blocks.chunks(BLOCKS).enumerate().take(rows) {
            for (column, block) in blocks.iter().enumerate().filter(|(_, block)| block[part] > 0) {
                let ([back, front], [low, high]) = (edges(column).map(forward), edges(row).map(upward));
                // Squaring favours the colours that only this part has.
                let weight = (f32::from(block[part]) / FULL).powi(2) * (front - back) * (high - low);
                let x = back.midpoint(front);
                let values = [1.0, x, low.midpoint(high), x * x];
                sums = std::array::from_fn(|at| sums[at] + weight * values[at]);
            }
        }
        let [_, x, y, square] = sums.map(|sum| sum / sums[0]);
        [x, y, (square - x * x).max(0.0).sqrt()]
    }

    /// How each measure of a shape differs from the standing pose's. Each is about 1 for a large difference.
    pub fn measures(&self, shape: &Shape) -> [f32; MEASURES] {
        let (own, rest) = (shape, &self.grid.shape);
        [
            (own.height - rest.height) * 3.0,
            (own.front - rest.front) * 3.0,
            (own.back - rest.back) * 3.0,
            own.bulk * 1.5,
            // Art with few colours always has the same ones, so only a great change tells anything.
            (0.7 - own.likeness).max(0.0) * 3.0,
            (own.head[0] - rest.head[0]) * 5.0,
            (own.head[1] - rest.head[1]) * 3.0,
            (own.feet[0] - rest.feet[0]) * 5.0,
            (own.feet[1] - rest.feet[1]) * 6.0,
            (own.lopsidedness - rest.lopsidedness) * 4.0,
        ]
        .map(|measure| measure.clamp(-2.5, 2.5))
    }

    /// Writes the inputs for `grids[at]`. Its motion is measured to the more similar neighbour, as the other may belong
    /// to another animation.
    pub fn inputs(&self, grids: &[Grid], at: usize, inputs: &mut [f32]) {
        let own = &grids[at];
        let differs = |other: &&Grid| other.blocks != own.blocks;
        let neighbours = [grids[..at].iter().rev().take(3).find(differs), grids[at + 1..].iter().take(3).find(differs)];
        let nearest =
            neighbours.into_iter().flatten().map(|it| (own.distance(it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
        let cells = own.cells.iter().zip(&self.grid.cells).zip(&nearest.map_or(own, |(_, nearest)| nearest).cells);
        for (((parts, standing), nearest), inputs) in cells.zip(inputs.as_chunks_mut::<CHANNELS>().0) {
            let [parts, standing, nearest] =
                [parts, standing, nearest].map(|it| it.map(|share| f32::from(share) / FULL));
            let [covered, stands, was] = [parts, standing, nearest].map(|parts| parts.iter().sum::<f32>());
            let [head, trunk, legs, foreign] = parts;
            *inputs = [head, trunk, legs, foreign, stands, standing[0], was, (covered - was).abs()];
        }
    }
}
