//! Cel painting: a figure is built back to front from parts, each filled, shaded, marked and then outlined.

use super::palette::{self, BASE, GLINT, LIGHT, LINE, Material, SHADOW, Tone};
use crate::geometry::{Axes, Point, at, scan, trace};
use vscc_media::Sprite;

/// Towards the light, which is above and before the fighter.
const SUN: Point = at(0.62, 0.78);
/// Cells around the picture, so that shading can look past its edges unchecked.
const MARGIN: i32 = 12;

#[derive(Clone, Copy, Default)]
struct Cell {
    material: Material,
    tone: Tone,
    part: u8,
    /// A cast shadow falls on a cell once only.
    shadowed: bool,
}

/// How rounded a part looks: the depth in pixels of each band of shading.
#[derive(Clone, Copy)]
pub struct Relief {
    pub shadow: f32,
    pub half_light: f32,
    pub glint: f32,
}

/// What a mark does to the part under it.
#[derive(Clone, Copy)]
pub enum Mark {
    Darken,
    Lighten,
    /// Changes the material and keeps the shading.
    Dye(Material),
    Flat(Material, Tone),
}

/// A picture in the making. Its x runs right and its y up from the origin.
pub struct Cel {
    width: i32,
    height: i32,
    /// From the bottom-left corner.
    origin: (i32, i32),
    cells: Vec<Cell>,
    part: u8,
    /// The cells of the part being drawn.
    covered: Vec<usize>,
}

impl Cel {
    pub fn new(width: u16, height: u16, origin: (i32, i32)) -> Self {
        let (width, height) = (i32::from(width), i32::from(height));
        let cells = vec![Cell::default(); ((width + 2 * MARGIN) * (height + 2 * MARGIN)) as usize];
        Self { width, height, origin, cells, part: 1, covered: Vec::with_capacity(1024) }
    }

    fn step(&self, x: i32, y: i32) -> isize {
        (y * (self.width + 2 * MARGIN) + x) as isize
    }

    fn sunwards(&self, distance: f32) -> isize {
        self.step((SUN.x * distance).round() as i32, (SUN.y * distance).round() as i32)
    }

    /// The cells of a run, clipped to the picture.
    fn run(&self, y: i32, columns: std::ops::Range<i32>) -> std::ops::Range<usize> {
        let row = y + self.origin.1;
        let cell = |x: i32| self.step((x + self.origin.0).clamp(0, self.width) + MARGIN, row + MARGIN) as usize;
        if (0..self.height).contains(&row) { cell(columns.start)..cell(columns.end) } else { 0..0 }
    }

    fn cover(&mut self, index: usize, material: Material, tone: Tone) {
        if self.cells[index].part != self.part {
            self.covered.push(index);
        }
        self.cells[index] = Cell { material, tone, part: self.part, shadowed: false };
    }

    /// Adds a shape to the part being drawn.
    pub fn fill(&mut self, polygon: &[Point], material: Material) {
        self.fill_flat(polygon, material, LIGHT);
    }

    pub fn fill_flat(&mut self, polygon: &[Point], material: Material, tone: Tone) {
        scan(polygon, |y, columns| self.run(y, columns).for_each(|index| self.cover(index, material, tone)));
    }

    /// Adds placed pixels to the part. `axes` may turn or mirror them about the grid position `pivot`.
    pub fn stamp(&mut self, rows: &[&str], pivot: (i32, i32), axes: Axes) {
        let (width, height) = (rows[0].len() as i32, rows.len() as i32);
        let (left, top) = (-pivot.0 as f32, pivot.1 as f32);
        let (right, bottom) = (left + width as f32, top - height as f32);
        let (origin_x, origin_y) = axes.origin.pixel();
        let axes = Axes { origin: at(origin_x as f32, origin_y as f32), ..axes };
        scan(&axes.place(&[(left, top), (right, top), (right, bottom), (left, bottom)]), |y, columns| {
            for x in columns {
                let offset = at(x as f32 + 0.5, y as f32 + 0.5) - axes.origin;
                let along = |axis: Point| offset.x * axis.x + offset.y * axis.y;
                let (column, row) = at(along(axes.x) - left, top - along(axes.y)).pixel();
                let letter = rows.get(row as usize).and_then(|row| row.as_bytes().get(column as usize));
                if let Some((material, tone)) = letter.copied().and_then(paint_of) {
                    self.run(y, x..x + 1).for_each(|index| self.cover(index, material, tone));
                }
            }
        });
    }

    /// Shades the part by how near each pixel is to the edge that faces away from the light.
    pub fn shade(&mut self, relief: Relief) {
        let (shadow, half_light) = (self.sunwards(-relief.shadow), self.sunwards(-relief.half_light));
        let (glint, rim) = (self.sunwards(relief.glint), self.sunwards(1.0));
        for &index in &self.covered {
            let beyond = |step: isize| self.cells[index.wrapping_add_signed(step)].part != self.part;
            self.cells[index].tone = match () {
                () if beyond(shadow) => SHADOW,
                () if beyond(half_light) => BASE,
                () if beyond(glint) && !beyond(rim) => GLINT,
                () => LIGHT,
            };
        }
    }

    fn mark_run(&mut self, y: i32, columns: std::ops::Range<i32>, mark: Mark) {
        let (run, part) = (self.run(y, columns), self.part);
        for cell in self.cells[run].iter_mut().filter(|cell| cell.part == part) {
            match mark {
                Mark::Darken => cell.tone = cell.tone.clamp(BASE, LIGHT) - 1,
                Mark::Lighten => cell.tone = (cell.tone + 1).min(GLINT),
                Mark::Dye(material) => cell.material = material,
                Mark::Flat(material, tone) => (cell.material, cell.tone) = (material, tone),
            }
        }
    }

    /// Marks an area of the part; what falls outside the part is lost.
    pub fn patch(&mut self, polygon: &[Point], mark: Mark) {
        scan(polygon, |y, columns| self.mark_run(y, columns, mark));
    }

    pub fn line(&mut self, course: &[Point], mark: Mark) {
        trace(course, |x, y| self.mark_run(y, x..x + 1, mark));
    }

    /// Gives each lone pixel of the part the tone that surrounds it, as an artist would tidy it.
    pub fn tidy(&mut self) {
        let up = self.step(0, 1);
        for &index in &self.covered {
            let cell = self.cells[index];
            let around = [1, -1, up, -up].map(|step| self.cells[index.wrapping_add_signed(step)]);
            let mut kin = around.iter().filter(|other| other.part == cell.part && other.material == cell.material);
            if kin.clone().all(|other| other.tone != cell.tone)
                && let Some(other) = kin.nth(1)
            {
                self.cells[index].tone = other.tone;
            }
        }
    }

    /// Ends the part: it casts a shadow `lift` pixels long on what lies behind, and gets its contour.
    pub fn outline(&mut self, lift: f32) {
        let cast = self.sunwards(-lift);
        for &index in &self.covered {
            let behind = &mut self.cells[index.wrapping_add_signed(cast)];
            if behind.part != self.part && behind.tone > SHADOW && !behind.shadowed {
                behind.tone = behind.tone.min(LIGHT) - 1;
                behind.shadowed = true;
            }
        }
        let sides = [(self.step(0, 1), true), (1, true), (-1, false), (self.step(0, -1), false)];
        for &index in &self.covered {
            let material = self.cells[index].material;
            for (step, lit) in sides {
                let beside = &mut self.cells[index.wrapping_add_signed(step)];
                if beside.part != self.part && beside.material != Material::Ink {
                    let silhouette = beside.material == Material::Clear;
                    beside.material = if silhouette && !lit { Material::Ink } else { material };
                    beside.tone = LINE;
                }
            }
        }
        self.leave_bare();
    }

    /// Ends the part with no contour, as light and air have none.
    pub fn leave_bare(&mut self) {
        self.covered.clear();
        self.part += 1;
    }

    pub fn into_sprite(self) -> Sprite {
        let mut pixels = vec![0; (self.width * self.height) as usize];
        for (row, line) in (0..self.height).rev().zip(pixels.chunks_exact_mut(self.width as usize)) {
            let cells = &self.cells[self.run(row - self.origin.1, -self.origin.0..self.width)];
            // Most of a canvas is clear, and a whole stretch is quicker to test than to convert.
            for (pixels, cells) in line.chunks_mut(16).zip(cells.chunks(16)) {
                if cells.iter().fold(false, |any, cell| any | (cell.material != Material::Clear)) {
                    pixels
                        .iter_mut()
                        .zip(cells)
                        .for_each(|(pixel, cell)| *pixel = palette::index(cell.material, cell.tone));
                }
            }
        }
        crate::sprite_of(self.width as u16, self.height as u16, pixels, &palette::colours())
    }
}

/// The letters of placed pixels: a ramp's tones run from its line to its glint.
fn paint_of(letter: u8) -> Option<(Material, Tone)> {
    match letter {
        b'0'..=b'4' => Some((Material::Skin, letter - b'0')),
        b'a'..=b'e' => Some((Material::Jet, letter - b'a')),
        b'p'..=b't' => Some((Material::Gold, letter - b'p')),
        b'#' => Some((Material::Ink, LINE)),
        b'W' => Some((Material::Linen, GLINT)),
        b'w' => Some((Material::Linen, BASE)),
        b'R' => Some((Material::Sash, SHADOW)),
        _ => None,
    }
}
