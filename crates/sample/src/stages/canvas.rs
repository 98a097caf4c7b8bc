//! An indexed canvas with ordered dithering. x runs right and y down, as on the screen.

use super::{HEIGHT, WIDTH};
use crate::geometry::{Axes, Point, Shape, scan, trace};
use std::ops::Range;
use vscc_media::{Nearest, Rgb, Sprite};

pub const COLUMNS: Range<i32> = 0..WIDTH as i32;
pub const ROWS: Range<i32> = 0..HEIGHT as i32;

const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Rounds a level up or down, by place, so that an area averages to it.
fn dither(level: f32, x: i32, y: i32) -> i32 {
    ((level * 16.0) as i32 + BAYER[(y & 3) as usize][(x & 3) as usize]) >> 4
}

/// A hash of a position, from 0 to 1.
pub fn grain(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65536.0
}

/// [`grain`], smoothed between whole values of `place`, which is not negative.
pub fn smooth_noise(place: f32, seed: i32) -> f32 {
    let whole = place as i32;
    let part = place - whole as f32;
    let (from, to) = (grain(whole, seed), grain(whole + 1, seed));
    from + (to - from) * part * part * (3.0 - 2.0 * part)
}

/// A run of the palette from dark to light.
#[derive(Clone, Copy)]
pub struct Ramp {
    first: u8,
    last_step: i32,
}

impl Ramp {
    /// Appends the colours to a palette.
    pub fn add(palette: &mut Vec<Rgb>, colours: &[u32]) -> Self {
        let ramp = Self { first: palette.len() as u8, last_step: colours.len() as i32 - 1 };
        palette.extend(colours.iter().map(|&hex| Rgb::hex(hex)));
        ramp
    }

    pub fn step(self, step: i32) -> u8 {
        self.first + step.max(0).min(self.last_step) as u8
    }

    /// A level between two steps is dithered.
    pub fn blend(self, level: f32, x: i32, y: i32) -> u8 {
        self.step(dither(level, x, y))
    }
}

/// A tint for light, shade or mist: for each strength, a table from each palette index to the nearest tinted one.
pub struct Wash(Vec<[u8; 256]>);

impl Wash {
    const STRENGTHS: i32 = 3;

    pub fn new(palette: &[Rgb], tint: u32, percent: i32) -> Self {
        let (tint, nearest) = (Rgb::hex(tint).channels().map(i32::from), Nearest::new(&palette[1..]));
        let table = |strength: i32| {
            let mut table = [0; 256];
            for (entry, colour) in table.iter_mut().zip(palette).skip(1) {
                let own = colour.channels().map(i32::from);
                let mix = |c: usize| own[c] + (tint[c] - own[c]) * percent * strength / (100 * Self::STRENGTHS);
                *entry = nearest.index_of([0, 1, 2].map(|c| mix(c) as u8).into()) as u8 + 1;
            }
            table
        };
        Self((0..=Self::STRENGTHS).map(table).collect())
    }

    fn apply(&self, colour: u8, share: f32, x: i32, y: i32) -> u8 {
        self.0[dither(share * Self::STRENGTHS as f32, x, y).clamp(0, Self::STRENGTHS) as usize][usize::from(colour)]
    }
}

pub struct Canvas {
    pixels: Vec<u8>,
}

impl Canvas {
    pub fn clear() -> Self {
        Self { pixels: vec![0; usize::from(WIDTH) * usize::from(HEIGHT)] }
    }

    /// The pixels of a run with their columns, clipped to the canvas.
    fn run(&mut self, y: i32, columns: Range<i32>) -> impl Iterator<Item = (&mut u8, i32)> {
        let (start, end) = (columns.start.max(0), columns.end.min(COLUMNS.end));
        let offset = |x: i32| (y * COLUMNS.end + x) as usize;
        let span = if ROWS.contains(&y) && start < end { offset(start)..offset(end) } else { 0..0 };
        self.pixels[span].iter_mut().zip(start..)
    }

    pub fn paint(&mut self, columns: Range<i32>, rows: Range<i32>, colour: impl Fn(i32, i32) -> u8) {
        for y in rows {
            self.run(y, columns.clone()).for_each(|(pixel, x)| *pixel = colour(x, y));
        }
    }

    /// A gradient from top to bottom, whose level is a function of the row.
    pub fn gradient(&mut self, rows: Range<i32>, ramp: Ramp, level: impl Fn(i32) -> f32) {
        for y in rows {
            let pattern = [0, 1, 2, 3].map(|x| ramp.blend(level(y), x, y));
            let row = &mut self.pixels[(y * COLUMNS.end) as usize..][..usize::from(WIDTH)];
            row.chunks_exact_mut(pattern.len()).for_each(|chunk| chunk.copy_from_slice(&pattern));
        }
    }

    pub fn block(&mut self, columns: Range<i32>, rows: Range<i32>, colour: u8) {
        self.paint(columns, rows, |_, _| colour);
    }

    pub fn dot(&mut self, x: i32, y: i32, colour: u8) {
        self.block(x..x + 1, y..y + 1, colour);
    }

    pub fn polygon(&mut self, corners: &[Point], colour: impl Fn(i32, i32) -> u8) {
        scan(corners, |y, columns| self.paint(columns, y..y + 1, &colour));
    }

    pub fn shape(&mut self, axes: Axes, shape: &Shape, colour: u8) {
        self.polygon(&axes.place(shape), |_, _| colour);
    }

    pub fn line(&mut self, course: &[Point], colour: u8) {
        trace(course, |x, y| self.dot(x, y, colour));
    }

    pub fn oval(&mut self, (x, y): (i32, i32), (radius_x, radius_y): (i32, i32), colour: impl Fn(i32, i32) -> u8) {
        for row in -radius_y..=radius_y {
            let share = row as f32 / (radius_y as f32 + 0.5);
            let half = ((1.0 - share * share).sqrt() * (radius_x as f32 + 0.5)) as i32;
            self.paint(x - half..x + half + 1, y + row..y + row + 1, &colour);
        }
    }

    /// Tints an area by a share from 0 to 1 of the wash.
    pub fn wash(&mut self, columns: Range<i32>, rows: Range<i32>, wash: &Wash, share: impl Fn(i32, i32) -> f32) {
        for y in rows {
            self.run(y, columns.clone()).for_each(|(pixel, x)| *pixel = wash.apply(*pixel, share(x, y), x, y));
        }
    }

    pub fn wash_polygon(&mut self, corners: &[Point], wash: &Wash, share: f32) {
        scan(corners, |y, columns| self.wash(columns, y..y + 1, wash, |_, _| share));
    }

    /// A pool of the wash that fades towards its rim.
    pub fn glow(&mut self, (x, y): (i32, i32), (radius_x, radius_y): (i32, i32), wash: &Wash) {
        let (scale_x, scale_y) = (1.0 / radius_x as f32, 1.0 / radius_y as f32);
        self.wash(x - radius_x..x + radius_x, y - radius_y..y + radius_y, wash, |column, row| {
            let (across, down) = ((column - x) as f32 * scale_x, (row - y) as f32 * scale_y);
            (1.0 - across * across - down * down).max(0.0).powi(2)
        });
    }

    pub fn into_sprite(self, palette: &[Rgb]) -> Sprite {
        crate::sprite_of(WIDTH, HEIGHT, self.pixels, palette)
    }
}
