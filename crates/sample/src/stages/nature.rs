//! Clouds, stars, mountains and trees.

use super::canvas::{COLUMNS, Canvas, Ramp, grain, smooth_noise};
use crate::geometry::{Axes, Point, Shape, at, band};
use fastrand::Rng;

pub fn stars(canvas: &mut Canvas, rng: &mut Rng, count: u32, lowest: i32, [dim, bright]: [u8; 2]) {
    for star in 0..count {
        let (x, y) = (rng.i32(COLUMNS), rng.i32(0..lowest).min(rng.i32(0..lowest)));
        if star % 17 == 0 {
            canvas.block(x - 1..x + 2, y..y + 1, dim);
            canvas.block(x..x + 1, y - 1..y + 2, dim);
        }
        canvas.dot(x, y, if star % 17 == 0 || star % 5 == 0 { bright } else { dim });
    }
}

/// A long bank of cloud. `colours` run from its body to its lit edge, `lit` rows below it (above, if negative).
pub fn cloud(canvas: &mut Canvas, rng: &mut Rng, (x, y): (i32, i32), reach: i32, colours: [u8; 3], lit: i32) {
    let puffs: Vec<_> = (0..reach / 3)
        .map(|_| {
            let along = rng.i32(-reach..reach);
            let depth = 1 + (reach - along.abs()) / 11;
            let rise = rng.i32(0..=depth);
            let flatness = if rise * 2 > depth { 3 } else { 9 };
            let thickness = rng.i32(1..=1 + depth / 2);
            ((x + along, y - rise + rng.i32(0..3)), (thickness * flatness + rng.i32(4..14), thickness))
        })
        .collect();
    for &((x, y), radii) in &puffs {
        canvas.oval((x, y + lit), radii, |_, _| colours[2]);
    }
    for &((x, y), radii) in &puffs {
        canvas.oval((x, y), radii, |_, _| colours[1]);
    }
    for &((x, y), (radius_x, radius_y)) in &puffs {
        let inner = y - lit * 2;
        canvas.oval((x, inner), (radius_x - 4, radius_y - 1), |x, y| {
            colours[usize::from((y - inner) * lit.signum() >= radius_y - 2 && (x + y) & 1 == 0)]
        });
    }
}

/// A range of steep peaks that stand in mist.
pub struct Range<'a> {
    /// The column, height and half width of each.
    pub peaks: &'a [(i32, i32, i32)],
    pub foot: i32,
    pub ramp: Ramp,
    /// Levels on the ramp, of the rock and of the mist.
    pub levels: (f32, f32),
    /// The column that the light comes from.
    pub light: i32,
}

impl Range<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        const MIST_DEPTH: f32 = 44.0;
        for &(centre, height, half) in self.peaks {
            let sunward = (self.light - centre).signum();
            for x in (centre - half).max(0)..(centre + half).min(COLUMNS.end) {
                let off = (x - centre) as f32 / half as f32;
                let crags = smooth_noise(x as f32 / 11.0, centre) * 0.2 + smooth_noise(x as f32 / 3.0, height) * 0.04;
                let top = self.foot - (height as f32 * (1.0 - off * off).powi(2) * (0.86 + crags)) as i32;
                canvas.paint(x..x + 1, top..self.foot, |x, y| {
                    let spur = smooth_noise(y as f32 / 9.0, centre) * 9.0;
                    let gully = smooth_noise((x as f32 + spur) / 5.0, height) - (y - top) as f32 / 110.0;
                    let lit = gully + off * sunward as f32 * 0.9 > 0.62;
                    let rock = self.levels.0 + f32::from(lit);
                    let mist = (1.0 - (self.foot - y) as f32 / MIST_DEPTH).max(0.0);
                    self.ramp.blend(rock + (self.levels.1 - rock) * mist, x, y)
                });
            }
        }
    }
}

/// A limb of a tree that tapers from `girth`, with furrowed bark lit from the left.
pub fn bough(canvas: &mut Canvas, course: &Shape, girth: f32, bark: Ramp) {
    let course = Axes::WORLD.place(course);
    let outline = |shift: Point, share: f32| {
        let shifted: Vec<Point> = course.iter().map(|&place| place + shift).collect();
        band(&shifted, |along| share * girth * (1.0 - along * 0.85))
    };
    canvas.polygon(&outline(at(-1.0, 0.5), 1.0), |_, _| bark.step(3));
    canvas.polygon(&outline(at(0.0, 0.0), 1.0), |x, y| bark.step(1 + i32::from(grain(x + y / 9, y / 7) > 0.62)));
    canvas.polygon(&outline(at(girth * 0.3, 0.0), 0.68), |x, y| bark.step(i32::from(grain(x + y / 9, y / 6) > 0.7)));
}

/// A mass of leaves, dark beneath and built up in ever lighter sprays. `brightest` is a step of the ramp.
pub fn foliage(canvas: &mut Canvas, rng: &mut Rng, (x, y): (i32, i32), radius: i32, leaves: Ramp, brightest: i32) {
    canvas.oval((x, y), (radius * 3 / 4, radius / 3), |_, _| leaves.step(0));
    for step in 0..=brightest {
        let spread = radius as f32 * (1.0 - 0.14 * step as f32);
        for _ in 0..radius * radius / (10 + step * 7) {
            let way = Point::heading(rng.f32() * 360.0) * (spread * rng.f32().sqrt());
            let (left, top) = (x + way.x as i32 - step * radius / 14, y + (way.y * 0.45) as i32 - step * radius / 11);
            canvas.block(left - 2..left + 2, top..top + 1, leaves.step(step));
            canvas.block(left - 1..left + rng.i32(0..4), top - 1..top + rng.i32(0..3), leaves.step(step));
        }
    }
}

pub fn grass(canvas: &mut Canvas, rng: &mut Rng, (x, y): (i32, i32), height: i32, blades: Ramp) {
    for blade in 0..height {
        let (lean, length) = (rng.f32() * 1.6 - 0.8, rng.i32(height / 2..=height) as f32);
        let root = at(x as f32 + lean * height as f32 * 0.3, y as f32);
        let course = [root, root + at(lean * 0.25, -0.6) * length, root + at(lean * 0.75, -1.0) * length];
        canvas.line(&course, blades.step(blade * 3 / height));
    }
}
