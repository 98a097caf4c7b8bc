//! Tiled roofs, timber halls and lanterns, which both stages are built of.

use super::canvas::{Canvas, Ramp, Wash, grain};
use crate::geometry::{Axes, Point, Shape, at};
use std::ops::Range;

/// The ramps and washes that a stage builds with.
pub struct Builder {
    pub tile: Ramp,
    pub timber: Ramp,
    pub stone: Ramp,
    pub lamp: Ramp,
    pub lamplight: Wash,
    pub shade: Wash,
}

/// A hipped roof with upturned eaves.
#[derive(Clone, Copy)]
pub struct Roof {
    pub centre: i32,
    /// The row of the top of the ridge.
    pub top: i32,
    /// Half widths.
    pub ridge: i32,
    pub eaves: i32,
    pub height: i32,
}

impl Roof {
    /// The rows that the roof covers in a column.
    fn rows(&self, x: i32) -> Range<i32> {
        let off = (x - self.centre).abs();
        let hip = (off - self.ridge).max(0) as f32 / (self.eaves - self.ridge) as f32;
        let upturn = (off as f32 / self.eaves as f32).powi(6) * 0.4;
        let row = |share: f32| self.top + (self.height as f32 * share).round() as i32;
        row(hip * (1.75 - 1.2 * hip))..row(1.0 - upturn) + 1
    }

    /// The roof far off: one colour, with another along its top.
    pub fn silhouette(&self, canvas: &mut Canvas, colour: u8, edge: u8) {
        for x in self.centre - self.eaves..=self.centre + self.eaves {
            let rows = self.rows(x);
            canvas.block(x..x + 1, rows.clone(), colour);
            canvas.dot(x, rows.start, edge);
        }
    }
}

/// A far tower of so many storeys. `colours` are its walls, its roofs, their lit edges and its windows.
pub fn pagoda(canvas: &mut Canvas, (centre, foot): (i32, i32), storeys: i32, storey: i32, colours: [u8; 4]) {
    let [wall, roof, edge, window] = colours;
    for level in 0..storeys {
        let (half, floor) = (storey * (12 - level) / 16, foot - level * storey);
        canvas.block(centre - half..centre + half + 1, floor - storey..floor, wall);
        for x in [centre - half / 2 - 1, centre + half / 2] {
            canvas.block(x..x + 2, floor - storey / 3 - 1..floor - 1, window);
        }
    }
    for level in 0..storeys {
        let (half, top) = (storey * (12 - level) / 16, foot - (level + 1) * storey);
        let ridge = if level + 1 == storeys { 1 } else { half - 1 };
        Roof { centre, top, ridge, eaves: half + storey * 2 / 3, height: storey * 2 / 5 }
            .silhouette(canvas, roof, edge);
    }
    let top = foot - storeys * storey;
    canvas.block(centre..centre + 1, top - storey..top, roof);
}

impl Builder {
    pub fn roof(&self, canvas: &mut Canvas, roof: Roof) {
        const RIB: [i32; 6] = [1, 3, 4, 2, 1, 0];
        let Roof { centre, top, ridge, eaves, height } = roof;
        for x in centre - eaves..=centre + eaves {
            let rows = roof.rows(x);
            canvas.paint(x..x + 1, rows.clone(), |x, y| {
                let down = (y - top) as f32 / height as f32;
                let across = ((x - centre) as f32 / (1.0 + down * down * 0.14) + 600.5) as i32;
                let course = i32::from((y - top) % 5 == 0 || grain(across / 6, y / 5) > 0.88);
                self.tile.step(RIB[across as usize % RIB.len()] - course - i32::from(down < 0.3))
            });
            let tile_end = x.rem_euclid(4) < 2;
            canvas.dot(x, rows.end - 1, self.tile.step(if tile_end { 5 } else { 2 }));
            canvas.dot(x, rows.end, self.tile.step(0));
            if (x - centre).abs() < eaves - 4 {
                canvas.block(x..x + 1, rows.end + 1..rows.end + 5, self.timber.step(0));
                canvas.block(x..x + 1, rows.end + 1..rows.end + 3, self.timber.step(if tile_end { 3 } else { 1 }));
            }
            canvas.paint(x..x + 1, rows.start - 1..rows.start + 2, |_, y| {
                self.tile.step([5, 3, 0][(y + 1 - rows.start) as usize])
            });
        }
        self.ridge(canvas, centre - ridge..centre + ridge + 1, top);
        for side in [-1, 1] {
            let tip = centre + side * eaves;
            self.finial(canvas, at(tip as f32 + 0.5, roof.rows(tip).end as f32), side as f32 * 0.55);
            self.finial(canvas, at((centre + side * ridge) as f32 + 0.5, top as f32 + 4.0), side as f32);
        }
    }

    /// A level, brightly edged beam of tile: what fighters stand on.
    pub fn ridge(&self, canvas: &mut Canvas, columns: Range<i32>, top: i32) {
        const PROFILE: [i32; 7] = [6, 5, 3, 1, 3, 2, 0];
        canvas.paint(columns, top - 1..top + 6, |x, y| {
            let row = (y + 1 - top) as usize;
            self.tile
                .step(PROFILE[row] - i32::from(row > 0 && x.rem_euclid(9) == 0) + 2 * i32::from(row == 3 && x & 2 == 0))
        });
    }

    /// A curled horn, with scales if it is large. `size` is negative for one on the left.
    pub fn finial(&self, canvas: &mut Canvas, place: Point, size: f32) {
        const HORN: &Shape = &[
            (-7.0, 0.0),
            (-4.0, -5.0),
            (-1.0, -7.0),
            (0.0, -11.0),
            (-3.0, -15.0),
            (3.0, -13.0),
            (5.0, -8.0),
            (3.0, 0.0),
        ];
        let axes = Axes::turned(place, 0.0).scaled(size, size.abs());
        canvas.shape(Axes { origin: place + at(0.0, -1.0), ..axes }, HORN, self.tile.step(5));
        let scale = |x: i32, y: i32| size.abs() > 2.0 && (x + y / 4 * 3).rem_euclid(6) / 2 + y % 4 == 3;
        canvas.polygon(&axes.place(HORN), |x, y| self.tile.step(2 + 2 * i32::from(scale(x, y))));
    }

    pub fn pillar(&self, canvas: &mut Canvas, centre: i32, half: i32, rows: Range<i32>) {
        const ROUNDNESS: [i32; 8] = [0, 2, 3, 4, 3, 2, 1, 0];
        canvas.paint(centre - half..centre + half, rows.clone(), |x, y| {
            let weathered = grain(x, y / 9) > 0.9;
            self.timber.step(ROUNDNESS[((x - centre + half) * 4 / half) as usize] - i32::from(weathered))
        });
        canvas.block(centre - half..centre + half, rows.end - 9..rows.end - 7, self.lamp.step(0));
        self.slab(canvas, centre - half - 2..centre + half + 2, rows.end - 5..rows.end);
    }

    /// A painted beam with gilded studs.
    pub fn beam(&self, canvas: &mut Canvas, columns: Range<i32>, top: i32) {
        canvas.paint(columns, top..top + 7, |x, y| match (y - top, x.rem_euclid(12)) {
            (0, _) => self.timber.step(3),
            (6, _) => self.timber.step(0),
            (3, 4..=6) | (2 | 4, 5) => self.lamp.step(0),
            (2..=4, 0..=1 | 9..) => self.tile.step(2),
            _ => self.timber.step(2),
        });
    }

    pub fn slab(&self, canvas: &mut Canvas, columns: Range<i32>, rows: Range<i32>) {
        canvas.paint(columns.clone(), rows.clone(), |x, y| {
            self.stone.step(match () {
                () if y == rows.start => 5,
                () if y == rows.end - 1 || x == columns.end - 1 => 1,
                () if x == columns.start => 4,
                () => 3 - i32::from(grain(x / 2, y) > 0.8),
            })
        });
    }

    /// A storey of pillars and lattice screens, some lit from within.
    pub fn storey(&self, canvas: &mut Canvas, columns: Range<i32>, rows: Range<i32>, bays: i32) {
        let bay = (columns.end - columns.start) / bays;
        let sill = rows.end - (rows.end - rows.start) / 4;
        canvas.paint(columns.clone(), rows.clone(), |x, y| {
            self.timber.step(i32::from(x.rem_euclid(5) > 0) + i32::from(grain(x, y / 8) > 0.85))
        });
        for left in (0..bays).map(|index| columns.start + index * bay) {
            let (panes, top) = (left + 7..left + bay - 7, rows.start + 22);
            let brightness = if grain(left, rows.start) > 0.3 { 1.9 } else { 0.2 };
            canvas.block(panes.start - 1..panes.end + 1, top - 1..sill + 1, self.timber.step(0));
            canvas.paint(panes.clone(), top..sill, |x, y| {
                let (across, down) = (x - panes.start, y - top);
                if across % 5 == 4 || down % 12 == 3 || down % 12 == 7 {
                    self.timber.step(1)
                } else {
                    self.lamp.blend(brightness * down as f32 / (sill - top) as f32, x, y)
                }
            });
        }
        self.beam(canvas, columns.clone(), rows.start + 10);
        self.beam(canvas, columns.clone(), sill + 2);
        for index in 0..=bays {
            self.pillar(canvas, columns.start + index * bay, 4, rows.clone());
        }
        canvas.wash(columns.start - 4..columns.end + 4, rows.start..rows.start + 26, &self.shade, |_, y| {
            1.2 - (y - rows.start) as f32 / 22.0
        });
    }

    /// A ribbed paper lantern that hangs from a place.
    pub fn paper_lantern(&self, canvas: &mut Canvas, (x, hook): (i32, i32), radius: i32) {
        let y = hook + radius + 4;
        canvas.glow((x, y), (radius * 4, radius * 4), &self.lamplight);
        canvas.block(x..x + 1, hook..y, self.timber.step(0));
        canvas.block(x..x + 1, y..y + radius * 2 + 2, self.timber.step(4));
        canvas.oval((x, y), (radius, radius), |_, _| self.timber.step(4));
        canvas.oval((x, y), (radius - 1, radius), |column, row| {
            let heat = 3.4 - 2.8 * at((column - x) as f32, (row - y) as f32).length() / radius as f32;
            self.lamp.step(heat as i32 - i32::from((row - y).rem_euclid(3) == 2))
        });
        for cap in [y - radius - 1, y + radius] {
            canvas.block(x - radius / 2..x + radius / 2 + 1, cap..cap + 2, self.timber.step(0));
        }
    }

    /// A garden lantern of stone, about 24 `size` tall.
    pub fn stone_lantern(&self, canvas: &mut Canvas, (x, foot): (i32, i32), size: i32) {
        let mut floor = foot;
        for (half, height) in [(5, 2), (3, 1), (2, 7), (3, 1), (5, 2), (3, 5)] {
            canvas.block(
                x - half * size - 1..x + half * size + 1,
                floor - height * size..floor + 1,
                self.stone.step(0),
            );
            self.slab(canvas, x - half * size..x + half * size, floor - height * size..floor);
            floor -= height * size;
        }
        let flame = (x, floor + size * 5 / 2);
        canvas.glow(flame, (size * 11, size * 11), &self.lamplight);
        canvas.paint(x - size * 2..x + size * 2, floor + size..floor + size * 4, |column, row| {
            self.lamp.blend(3.4 - at((column - x) as f32, (row - flame.1) as f32).length() / size as f32, column, row)
        });
        canvas.block(x..x + 1, floor..floor + size * 4, self.stone.step(1));
        canvas.oval((x, floor - size * 5), (size, size), |_, row| {
            self.stone.step(if row < floor - size * 5 { 5 } else { 2 })
        });
        let cap = Roof { centre: x, top: floor - size * 4, ridge: size, eaves: size * 7, height: size * 4 };
        Roof { top: cap.top + 1, ..cap }.silhouette(canvas, self.stone.step(0), self.stone.step(0));
        cap.silhouette(canvas, self.stone.step(2), self.stone.step(6));
    }
}
