//! A pose as the network sees it: a coarse grid about its torso, in units of the standing pose's height.
//!
//! Colours are not seen as such. Each counts as head, trunk or legs by where the standing pose has it, so the network
//! can tell where the head has gone in art of any colours. One that the standing pose lacks is probably an effect.

use vscc_media::{Rgb, Sprite};

/// The edges of the cells, in standing heights: to each side of the torso, and up from the lowest point of the body.
const ACROSS: [f32; 11] = [0.0, 0.07, 0.14, 0.21, 0.29, 0.38, 0.48, 0.6, 0.76, 1.0, 1.5];
const UP: [f32; 17] = [0.0, 0.06, 0.13, 0.2, 0.28, 0.36, 0.44, 0.52, 0.6, 0.68, 0.76, 0.84, 0.92, 1.0, 1.1, 1.3, 1.7];
const COLUMNS: usize = 2 * (ACROSS.len() - 1);
const CELLS: usize = COLUMNS * (UP.len() - 1);
const ROWS_OF_FEET: usize = 4;
/// Each cell is sampled at this many points across and up.
const SAMPLES: usize = 3;
/// Head, trunk, legs and foreign.
const PARTS: usize = 4;
const FOREIGN: [f32; PARTS] = [0.0, 0.0, 0.0, 1.0];
/// The parts; what the pose covers that the standing one does not, and the reverse; and what moves.
const CHANNELS: usize = PARTS + 3;
pub const INPUTS: usize = CELLS * CHANNELS;
const BINS: usize = 512;
/// Big art is measured at about this many rows of the standing pose.
const ROWS_MEASURED: usize = 48;

/// The network's inputs that are not zero, by index.
pub type Inputs = Vec<(u16, f32)>;

#[derive(Default)]
pub struct Grid {
    /// How much of each cell each part covers, out of `FULL`.
    cells: Vec<[u8; PARTS]>,
    /// The sum of that.
    mass: u32,
    /// How far in front of the torso the pose goes, in standing heights.
    pub front: f32,
}

const FULL: f32 = 255.0;

/// The standing pose, which the others are measured against.
pub struct Reference {
    pub height: f32,
    parts: Vec<[f32; PARTS]>,
    is_mirrored: bool,
    pub grid: Grid,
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

impl Grid {
    /// From 0 for the same parts in the same places, to 1 for nothing in common.
    pub fn distance(&self, other: &Self) -> f32 {
        self.difference(other, CELLS) as f32 / (self.mass + other.mass).max(1) as f32
    }

    /// The part of `distance` that is below the knees.
    pub fn distance_of_feet(&self, other: &Self) -> f32 {
        self.difference(other, ROWS_OF_FEET * COLUMNS) as f32 / (self.mass + other.mass).max(1) as f32
    }

    fn difference(&self, other: &Self, cells: usize) -> u32 {
        let pairs = self.cells[..cells].as_flattened().iter().zip(other.cells[..cells].as_flattened());
        pairs.fold(0u32, |apart, (a, b)| apart.wrapping_add(a.abs_diff(*b).into()))
    }
}

impl Reference {
    /// With `is_mirrored`, every pose is seen turned round.
    pub fn new(standing: &Sprite, is_mirrored: bool) -> Self {
        let (height, mut parts) = (f32::from(standing.height.max(1)), vec![[0.0; PARTS]; BINS]);
        sample(standing, usize::from(standing.height) / (2 * ROWS_MEASURED) + 1, |_, y, index| {
            let down = (y as f32 + 0.5) / height;
            let (head, legs) = (((0.35 - down) / 0.2).clamp(0.0, 1.0), ((down - 0.5) / 0.2).clamp(0.0, 1.0));
            let counts = &mut parts[bin(standing.colours[index])];
            *counts = [counts[0] + head, counts[1] + 1.0 - head - legs, counts[2] + legs, 0.0];
        });
        for counts in &mut parts {
            let all: f32 = counts.iter().sum();
            *counts = if all > 0.0 { counts.map(|count| count / all) } else { FOREIGN };
        }
        let mut reference = Self { height, parts, is_mirrored, grid: Grid::default() };
        reference.grid = reference.grid_of(standing);
        reference
    }

    /// The column with half of the body on each side, and the row under the body.
    fn anchor(&self, sprite: &Sprite, parts: &[[f32; PARTS]]) -> (f32, f32) {
        let step = self.height as usize / ROWS_MEASURED + 1;
        // For the body alone and for everything, which serves if the pose is nearly all in foreign colours.
        let mut tallies = [(); 2].map(|()| (vec![0u32; sprite.width.into()], 0, 0));
        sample(sprite, step, |x, y, index| {
            for (columns, count, lowest) in &mut tallies[usize::from(parts[index] == FOREIGN)..] {
                (columns[x], *count, *lowest) = (columns[x] + 1, *count + 1, y.max(*lowest));
            }
        });
        let (columns, count, lowest) = &tallies[usize::from(tallies[0].1 * 5 <= tallies[1].1)];
        let (half, mut passed) = (*count as f32 / 2.0, 0.0);
        let middle = columns.iter().map(|&column| column as f32).enumerate().find_map(|(x, column)| {
            passed += column;
            (passed >= half && column > 0.0).then(|| x as f32 + 0.5 + step as f32 * (0.5 - (passed - half) / column))
        });
        (middle.unwrap_or(0.0), *lowest as f32 + 1.0)
    }

    pub fn grid_of(&self, sprite: &Sprite) -> Grid {
        let parts: Vec<_> = sprite.colours.iter().map(|&colour| self.parts[bin(colour)]).collect();
        let (middle, floor) = self.anchor(sprite, &parts);
        let points = |edges: &'static [f32]| {
            let within = |pair: &'static [f32]| {
                (0..SAMPLES).map(move |at| pair[0] + (pair[1] - pair[0]) * (at as f32 + 0.5) / SAMPLES as f32)
            };
            edges.windows(2).flat_map(within).map(|place| place * self.height).enumerate()
        };
        let inside = |place: f32, length: u16| (0.0..f32::from(length)).contains(&place).then_some(place as usize);
        let ahead = if self.is_mirrored { -1.0 } else { 1.0 };
        let sides = points(&ACROSS)
            .flat_map(|(at, far)| [(2 * (at / SAMPLES), far * ahead), (2 * (at / SAMPLES) + 1, -far * ahead)]);
        let columns: Vec<_> = sides.filter_map(|(cell, x)| Some((cell, inside(middle + x, sprite.width)?))).collect();
        let mut cells = vec![[0.0; PARTS]; CELLS];
        for (row, y) in points(&UP).filter_map(|(at, up)| Some((at / SAMPLES, inside(floor - up, sprite.height)?))) {
            let pixels = &sprite.pixels[y * usize::from(sprite.width)..];
            for &(column, x) in columns.iter().filter(|(_, x)| pixels[*x] != 0) {
                let (cell, part) = (&mut cells[row * COLUMNS + column], parts[usize::from(pixels[x])]);
                *cell = std::array::from_fn(|at| cell[at] + part[at] / (SAMPLES * SAMPLES) as f32);
            }
        }
        let cells: Vec<[u8; PARTS]> = cells.into_iter().map(|cell| cell.map(|share| (share * FULL) as u8)).collect();
        let mass = cells.as_flattened().iter().map(|&share| u32::from(share)).sum();
        let front = if self.is_mirrored { middle } else { f32::from(sprite.width) - middle } / self.height;
        Grid { cells, mass, front }
    }

    /// The inputs for `grids[at]`. Its motion is measured to the more similar neighbour, as the other may belong to
    /// another animation.
    pub fn inputs(&self, grids: &[Grid], at: usize) -> Inputs {
        let own = &grids[at];
        let differs = |other: &&Grid| other.cells != own.cells;
        let neighbours = [grids[..at].iter().rev().take(3).find(differs), grids[at + 1..].iter().take(3).find(differs)];
        let nearest =
            neighbours.into_iter().flatten().map(|it| (own.distance(it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
        let cells = own.cells.iter().zip(&self.grid.cells).zip(&nearest.map_or(own, |(_, nearest)| nearest).cells);
        let mut inputs = Vec::with_capacity(CELLS * 2);
        for (first, ((parts, standing), nearest)) in (0..).step_by(CHANNELS).zip(cells) {
            if [parts, standing, nearest] == [&[0; PARTS]; 3] {
                continue;
            }
            let shares = [parts, standing, nearest].map(|parts| parts.map(|share| f32::from(share) / FULL));
            let [covered, standing, nearest] = shares.map(|parts| parts.iter().sum::<f32>());
            let [head, trunk, legs, foreign] = shares[0];
            let values =
                [head, trunk, legs, foreign, covered - standing, standing - covered, (covered - nearest).abs()];
            inputs.extend((first..).zip(values).filter(|(_, value)| *value > 0.06));
        }
        inputs
    }
}
