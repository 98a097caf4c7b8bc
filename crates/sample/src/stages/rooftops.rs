//! The roofs of a river town on a festival night.

use super::buildings::{Builder, Roof, pagoda};
use super::canvas::{COLUMNS, Canvas, ROWS, Ramp, Wash, grain, smooth_noise};
use super::{FLOOR, Platform, Scenery, nature};
use crate::geometry::{Point, at};
use fastrand::Rng;
use vscc_media::Rgb;

/// Each is the ridge of a roof: the two towers' lower ones, the bell gate's, and the towers' upper ones.
pub const PLATFORMS: [Platform; 5] = [
    Platform { left: 40, right: 200, height: 80 },
    Platform { left: 440, right: 600, height: 80 },
    Platform { left: 240, right: 400, height: 160 },
    Platform { left: 60, right: 190, height: 240 },
    Platform { left: 450, right: 580, height: 240 },
];

const MOON: (i32, i32) = (330, 142);
const SHORE: i32 = 352;

struct Town {
    palette: Vec<Rgb>,
    sky: Ramp,
    moon: Ramp,
    haze: Ramp,
    builder: Builder,
    rng: Rng,
}

pub fn paint() -> Scenery {
    let mut palette = vec![Rgb::default()];
    let mut ramp = |colours: &[u32]| Ramp::add(&mut palette, colours);
    let sky = ramp(&[0x0c0c24, 0x101430, 0x141c40, 0x1c2850, 0x243460, 0x30446c, 0x40547c, 0x54688c, 0x70849c]);
    let moon = ramp(&[0x98a4b4, 0xb0bcc4, 0xc8d0d0, 0xe0e4d8]);
    let haze = ramp(&[0x14182c, 0x1c2038, 0x242c48, 0x303858, 0x3c4468, 0x505074, 0x685c7c]);
    let tile = ramp(&[0x0c101c, 0x182030, 0x243044, 0x344458, 0x485c70, 0x708ca0, 0xb0c8d0]);
    let timber = ramp(&[0x14101c, 0x281824, 0x3c202c, 0x542c34, 0x783c3c]);
    let stone = ramp(&[0x1c1c28, 0x2c2c38, 0x3c3844, 0x504850, 0x68585c, 0x847068]);
    let lamp = ramp(&[0x805034, 0xb87c3c, 0xe8ac50, 0xfce098]);
    let (lamplight, shade) = (Wash::new(&palette, 0xf08038, 36), Wash::new(&palette, 0x080818, 60));
    let builder = Builder { tile, timber, stone, lamp, lamplight, shade };
    let mut town = Town { palette, sky, moon, haze, builder, rng: Rng::with_seed(320) };

    let (mut back, mut front) = (Canvas::clear(), Canvas::clear());
    town.sky(&mut back);
    town.far_shore(&mut back);
    town.near_shore(&mut back);
    town.towers(&mut back);
    town.great_roof(&mut back);
    town.foreground(&mut front);
    Scenery { backdrop: back.into_sprite(&town.palette), foreground: front.into_sprite(&town.palette) }
}

fn roof_of(platform: Platform, overhang: i32, height: i32) -> Roof {
    let ridge = (platform.right - platform.left) / 2;
    Roof { centre: platform.left + ridge, top: FLOOR - platform.height, ridge, eaves: ridge + overhang, height }
}

impl Town {
    fn sky(&mut self, canvas: &mut Canvas) {
        const HALO: i32 = 150;
        const RADIUS: i32 = 54;
        let (sky, moon) = (self.sky, self.moon);
        let level = |y: i32| y as f32 / 62.0;
        let from_moon = |x: i32, y: i32| at((x - MOON.0) as f32, (y - MOON.1) as f32).length();
        canvas.gradient(0..SHORE, sky, level);
        canvas.oval(MOON, (HALO, HALO), |x, y| {
            sky.blend(level(y) + (1.0 - from_moon(x, y) / HALO as f32).powi(2) * 10.0, x, y)
        });
        nature::stars(canvas, &mut self.rng, 240, 300, [sky.step(6), moon.step(2)]);
        canvas.oval(MOON, (RADIUS, RADIUS), |x, y| moon.blend(3.3 - (from_moon(x - 14, y + 12) / 54.0).powi(3), x, y));
        for (x, y, radius) in [
            (-20, -18, 13),
            (-4, -28, 8),
            (-28, 4, 10),
            (12, -8, 11),
            (22, 6, 7),
            (-12, 18, 7),
            (30, -20, 4),
            (8, 36, 3),
        ] {
            canvas.oval((MOON.0 + x, MOON.1 + y), (radius + 2, radius), |x, y| {
                moon.blend(1.3 + smooth_noise(x as f32 / 5.0, y / 3), x, y)
            });
        }
        for (place, reach) in [((110, 70), 90), ((540, 96), 100), ((400, 186), 70), ((240, 160), 50), ((300, 236), 60)]
        {
            let behind = level(place.1) as i32;
            nature::cloud(
                canvas,
                &mut self.rng,
                place,
                reach,
                [behind + 1, behind + 2, behind + 5].map(|step| sky.step(step)),
                -1,
            );
        }
    }

    fn far_shore(&mut self, canvas: &mut Canvas) {
        let (haze, lamp) = (self.haze, self.builder.lamp);
        let peaks = &[(20, 110, 90), (215, 84, 80), (420, 70, 90), (620, 120, 80), (310, 44, 70)];
        nature::Range { peaks, foot: SHORE, ramp: haze, levels: (2.0, 5.6), light: MOON.0 }.draw(canvas);
        pagoda(canvas, (366, SHORE - 4), 5, 9, [haze.step(3), haze.step(2), haze.step(6), lamp.step(1)]);
        self.houses(canvas, SHORE - 4, 5, 3);
        self.houses(canvas, SHORE + 1, 7, 2);
        canvas.paint(COLUMNS, SHORE..FLOOR, |x, y| {
            let ripple = smooth_noise(x as f32 / 9.0, y);
            match () {
                () if ripple > 0.55 + (x - MOON.0).abs() as f32 / 70.0 => self.sky.step(8),
                () if y & 1 == 0 && grain(x / 3, 7) * ripple > 0.66 + (y - SHORE) as f32 / 90.0 => lamp.step(0),
                () => self.sky.step(3 + i32::from(ripple > 0.4) + i32::from(ripple > 0.8)),
            }
        });
        for _ in 0..46 {
            let (x, y) = (self.rng.i32(COLUMNS), self.rng.i32(60..330).max(self.rng.i32(60..330)));
            let size = self.rng.i32(1..4);
            canvas.glow((x + size / 2, y + 1), (size * 3, size * 3), &self.builder.lamplight);
            canvas.paint(x..x + size, y..y + size + 1, |_, row| lamp.step(1 + (row - y) * 2 / size));
        }
    }

    fn near_shore(&mut self, canvas: &mut Canvas) {
        self.houses(canvas, FLOOR - 16, 13, 1);
        canvas.block(COLUMNS, FLOOR - 17..FLOOR, self.haze.step(1));
        self.houses(canvas, FLOOR + 4, 19, 0);
    }

    /// A row of houses about `size` high, whose roofs are `depth` steps into the haze.
    fn houses(&mut self, canvas: &mut Canvas, foot: i32, size: i32, depth: i32) {
        let mut centre = self.rng.i32(0..size);
        while centre < COLUMNS.end + size {
            let (half, eaves) = (self.rng.i32(size..size * 2), foot - self.rng.i32(size / 2..size * 3 / 2));
            canvas.block(centre - half..centre + half, eaves..foot, self.haze.step(depth + 1));
            for x in
                (centre - half + 2..centre + half - 3).step_by(size as usize / 2 + 1).filter(|_| self.rng.u8(0..5) < 2)
            {
                canvas.block(
                    x..x + size / 5,
                    eaves + 3..eaves + 3 + size / 4,
                    self.builder.lamp.step(i32::from(grain(x, foot) > 0.5)),
                );
            }
            let roof = Roof {
                centre,
                top: eaves - size / 2,
                ridge: half - size / 3,
                eaves: half + size / 2,
                height: size / 2,
            };
            roof.silhouette(canvas, self.haze.step(depth), self.haze.step(depth + 4));
            centre += half * 2 + self.rng.i32(0..size);
        }
    }

    fn towers(&mut self, canvas: &mut Canvas) {
        let builder = &self.builder;
        let [lower_left, lower_right, gate, upper_left, upper_right] = PLATFORMS;
        for (lower, upper) in [(lower_left, upper_left), (lower_right, upper_right)] {
            let (lower, upper) = (roof_of(lower, 24, 24), roof_of(upper, 30, 34));
            let walls = upper.centre - 54..upper.centre + 54;
            builder.storey(canvas, walls.clone(), upper.top + upper.height..upper.top + 100, 3);
            builder.storey(canvas, walls.clone(), upper.top + 96..lower.top, 3);
            // The upper walls stand back in shadow, so that a fighter before them is easy to see.
            canvas.wash(
                walls.start - 6..walls.end + 6,
                upper.top + upper.height..lower.top,
                &Wash::new(&self.palette, 0x101428, 30),
                |_, _| 1.0,
            );
            builder.roof(canvas, upper);
            builder.storey(canvas, lower.centre - 72..lower.centre + 72, lower.top + lower.height - 6..FLOOR, 4);
            builder.roof(canvas, lower);
            for side in [-1, 1] {
                builder.paper_lantern(canvas, (upper.centre + side * (upper.eaves - 14), upper.top + upper.height), 6);
            }
        }
        let gate = roof_of(gate, 22, 22);
        builder.beam(canvas, gate.centre - 80..gate.centre + 80, gate.top + 28);
        for side in [-1, 1] {
            builder.pillar(canvas, gate.centre + side * 68, 4, gate.top + gate.height..FLOOR);
            let from = at((gate.centre + side * gate.ridge) as f32, gate.top as f32 + 30.0);
            self.garland(canvas, from, from + at(side as f32 * 62.0, -18.0), 2, 4);
        }
        builder.roof(canvas, gate);
        self.bell(canvas, gate.centre, gate.top + 35);
    }

    fn bell(&self, canvas: &mut Canvas, centre: i32, top: i32) {
        const PROFILE: [i32; 24] = [1, 1, 2, 4, 6, 7, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 10, 10, 10, 11, 12, 12];
        for (y, half) in (top..).zip(PROFILE) {
            let raised_band = matches!(y - top, 8 | 17 | 22);
            canvas.paint(centre - half..centre + half + 1, y..y + 1, |x, y| {
                let shine = 3.6 - (x - centre - half / 3).abs() as f32 * 2.8 / half as f32;
                self.builder.stone.blend(shine + 1.5 * f32::from(raised_band), x, y)
            });
        }
    }

    /// A sagging cord of paper lanterns.
    fn garland(&self, canvas: &mut Canvas, from: Point, to: Point, lanterns: u8, radius: i32) {
        let sag = ((to - from).length() * 0.5).min(90.0);
        let place = |along: f32| from.towards(to, along) + at(0.0, sag * along * (1.0 - along));
        let cord: Vec<Point> = (0..=12_u8).map(|step| place(f32::from(step) / 12.0)).collect();
        canvas.line(&cord, self.builder.stone.step(4));
        for lantern in 1..=lanterns {
            self.builder.paper_lantern(canvas, place(f32::from(lantern) / f32::from(lanterns + 1)).pixel(), radius);
        }
    }

    /// The roof whose ridge is the floor.
    fn great_roof(&mut self, canvas: &mut Canvas) {
        const RIB: [f32; 12] = [0.0, 1.6, 3.0, 4.0, 3.4, 2.4, 1.0, 0.0, 1.0, 1.6, 2.0, 1.4];
        let tile = self.builder.tile;
        for y in FLOOR..ROWS.end {
            let down = (y - FLOOR) as f32;
            let (per_pixel, dusk) = (0.95 / (1.0 + down / 130.0), down / 70.0);
            canvas.paint(COLUMNS, y..y + 1, |x, y| {
                let across = ((x - 320) as f32 * per_pixel + 603.0) as i32;
                let (rib, along) = (across % 12, y + i32::from(across % 12 > 6) * 4);
                let lip = [-1.6, 0.7, 0.0][(along % 9).min(2) as usize];
                tile.step((RIB[rib as usize] + lip + grain(across / 12, along / 9) * 0.9 - dusk) as i32)
            });
        }
        canvas.wash(COLUMNS, FLOOR + 6..FLOOR + 16, &self.builder.shade, |_, y| 1.3 - (y - FLOOR - 6) as f32 / 8.0);
        self.builder.ridge(canvas, COLUMNS, FLOOR);
    }

    fn foreground(&mut self, canvas: &mut Canvas) {
        let builder = &self.builder;
        for (x, size) in [(12.0, -3.4), (628.0, 3.4)] {
            builder.finial(canvas, at(x, FLOOR as f32 + 10.0), size);
        }
        let poles = [-20, 172, 468, 660];
        for pair in poles.windows(2) {
            self.garland(canvas, at(pair[0] as f32, 428.0), at(pair[1] as f32, 428.0), 4, 7);
        }
        for x in poles {
            builder.pillar(canvas, x, 3, 416..ROWS.end + 10);
            canvas.oval((x, 414), (3, 3), |column, y| builder.lamp.step(i32::from(column <= x && y < 414)));
        }
    }
}
