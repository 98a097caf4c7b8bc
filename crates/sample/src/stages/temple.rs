//! A mountain temple's courtyard, with the sun setting in its gate.

use super::buildings::{Builder, Roof, pagoda};
use super::canvas::{COLUMNS, Canvas, ROWS, Ramp, Wash, grain};
use super::{Scenery, nature};
use crate::geometry::{Axes, Shape, at};
use fastrand::Rng;
use vscc_media::Rgb;

const SUN: (i32, i32) = (320, 314);
/// The row where the paving meets the balustrade.
const TERRACE: i32 = 400;
const GATE_PILLARS: [i32; 2] = [262, 378];

struct Temple {
    palette: Vec<Rgb>,
    sky: Ramp,
    haze: Ramp,
    maple: Ramp,
    pine: Ramp,
    sunlight: Wash,
    builder: Builder,
    rng: Rng,
}

pub fn paint() -> Scenery {
    let mut palette = vec![Rgb::default()];
    let mut ramp = |colours: &[u32]| Ramp::add(&mut palette, colours);
    #[rustfmt::skip]
    let sky = ramp(&[0x201c40, 0x2c2450, 0x3c2c5c, 0x503868, 0x684070, 0x844c74, 0xa05874, 0xb86c74, 0xcc8474, 0xdca078, 0xe8bc88, 0xf4d8a0, 0xfcf0c8]);
    let haze = ramp(&[0x302848, 0x3c3054, 0x4c3c60, 0x5c486c, 0x705074, 0x885c7c, 0xa06c80, 0xb88084]);
    let maple = ramp(&[0x301828, 0x502030, 0x782c34, 0xa04438, 0xc46c44]);
    let pine = ramp(&[0x141c28, 0x1c3034, 0x2c4840, 0x486048]);
    let tile = ramp(&[0x181828, 0x242840, 0x303850, 0x404c60, 0x586474, 0x887c84, 0xc09888]);
    let timber = ramp(&[0x201420, 0x381c28, 0x54242c, 0x703034, 0x90443c]);
    let stone = ramp(&[0x241c30, 0x342c40, 0x443c50, 0x584c5c, 0x6c5c68, 0x887078, 0xa88884]);
    let lamp = ramp(&[0x986038, 0xc88844, 0xecb858, 0xfce49c]);
    let (lamplight, shade) = (Wash::new(&palette, 0xf87838, 36), Wash::new(&palette, 0x100c24, 54));
    let sunlight = Wash::new(&palette, 0xf4b888, 36);
    let builder = Builder { tile, timber, stone, lamp, lamplight, shade };
    let mut temple = Temple { palette, sky, haze, maple, pine, sunlight, builder, rng: Rng::with_seed(1997) };

    let (mut back, mut front) = (Canvas::clear(), Canvas::clear());
    temple.sky(&mut back);
    temple.mountains(&mut back);
    temple.paving(&mut back);
    temple.balustrade(&mut back);
    temple.gate(&mut back);
    temple.hall(&mut back);
    temple.maple(&mut back);
    temple.foreground(&mut front);
    Scenery { backdrop: back.into_sprite(&temple.palette), foreground: front.into_sprite(&temple.palette) }
}

impl Temple {
    fn sky(&mut self, canvas: &mut Canvas) {
        let sky = self.sky;
        let level = |y: i32| y as f32 / 60.0 + (y as f32 / 172.0).powi(2);
        canvas.gradient(0..TERRACE, sky, level);
        canvas.oval(SUN, (150, 90), |x, y| {
            let nearness = 1.0 - at((x - SUN.0) as f32 / 150.0, (y - SUN.1) as f32 / 90.0).length();
            sky.blend((level(y) + nearness * nearness * 4.0).min(11.0), x, y)
        });
        canvas.oval(SUN, (25, 25), |_, _| sky.step(12));
        nature::stars(canvas, &mut self.rng, 70, 130, [sky.step(4), self.haze.step(7)]);
        for (place, reach) in [
            ((90, 70), 90),
            ((400, 104), 120),
            ((250, 168), 100),
            ((560, 214), 80),
            ((400, 222), 56),
            ((200, 262), 50),
            ((450, 274), 46),
        ] {
            let behind = level(place.1).round() as i32;
            nature::cloud(
                canvas,
                &mut self.rng,
                place,
                reach,
                [(behind - 2).max(2), (behind - 1).max(3), behind + 3].map(|step| sky.step(step)),
                1,
            );
        }
        for (x, y) in [(300.0, 204.0), (313.0, 197.0), (322.0, 208.0), (338.0, 200.0), (284.0, 212.0)] {
            let wings = [(-4.0, -2.0), (-2.0, -2.0), (0.0, 0.0), (2.0, -2.0), (4.0, -3.0)];
            canvas.line(&Axes::turned(at(x, y), 0.0).place(&wings), self.haze.step(0));
        }
    }

    fn mountains(&mut self, canvas: &mut Canvas) {
        let haze = self.haze;
        let range = |peaks, foot, levels| nature::Range { peaks, foot, ramp: haze, levels, light: SUN.0 };
        range(
            &[(520, 150, 70), (215, 104, 56), (410, 80, 52), (282, 44, 50), (352, 34, 56), (610, 110, 60)],
            362,
            (5.0, 7.0),
        )
        .draw(canvas);
        canvas.gradient(362..TERRACE, haze, |y| 7.0 - (y - 362) as f32 / 14.0);
        range(&[(170, 110, 60), (575, 100, 70), (245, 48, 44), (385, 40, 50), (490, 70, 50)], 384, (3.0, 5.4))
            .draw(canvas);
        pagoda(canvas, (446, 343), 5, 13, [haze.step(2), haze.step(1), haze.step(6), self.builder.lamp.step(1)]);
        range(&[(446, 72, 62), (205, 44, 60), (320, 20, 90), (600, 56, 70)], TERRACE, (1.0, 3.4)).draw(canvas);
    }

    fn paving(&mut self, canvas: &mut Canvas) {
        const JOINTS: [i32; 10] = [TERRACE, 404, 409, 415, 422, 431, 442, 455, 470, 490];
        let Builder { stone, shade, .. } = &self.builder;
        for (course, rows) in (0..).zip(JOINTS.windows(2)) {
            for y in rows[0]..rows[1] {
                let per_pixel = 2.4 / (y - SUN.1) as f32;
                canvas.paint(COLUMNS, y..y + 1, |x, y| {
                    let across = (x - SUN.0) as f32 * per_pixel + 40.0 + course as f32 * 0.5;
                    let flag = across as i32;
                    let wear = grain(flag, course) * 0.9 + f32::from(grain(x / 4, y) > 0.93) * -0.8;
                    match () {
                        () if y == rows[0] || across - (flag as f32) < per_pixel => stone.step(1),
                        () if y == rows[0] + 1 => stone.step(4),
                        () => stone.blend(2.5 + wear, x, y),
                    }
                });
            }
        }
        canvas.glow((SUN.0, TERRACE + 6), (130, 70), &self.sunlight);
        for pillar in GATE_PILLARS {
            let far = |x: i32| at((SUN.0 + (x - SUN.0) * 2) as f32, 486.0);
            let near = |x: i32| at(x as f32, TERRACE as f32 + 3.0);
            canvas.wash_polygon(&[near(pillar - 7), near(pillar + 7), far(pillar + 7), far(pillar - 7)], shade, 0.67);
        }
        canvas.wash(COLUMNS, 446..ROWS.end, shade, |_, y| (y - 446) as f32 / 50.0);
        for _ in 0..150 {
            let (x, y) = (self.rng.i32(COLUMNS).max(self.rng.i32(COLUMNS)), self.rng.i32(TERRACE + 3..ROWS.end));
            canvas.block(x..x + 3, y..y + 1, self.maple.step(self.rng.i32(2..5)));
            canvas.block(x + 1..x + 4, y + 1..y + 2, self.maple.step(1));
        }
    }

    fn balustrade(&mut self, canvas: &mut Canvas) {
        let builder = &self.builder;
        for columns in [0..GATE_PILLARS[0], GATE_PILLARS[1]..COLUMNS.end] {
            for x in columns.clone().step_by(7) {
                canvas.block(x..x + 3, 380..TERRACE, builder.stone.step(2));
                canvas.block(x - 1..x + 4, 386..391, builder.stone.step(2));
                canvas.block(x..x + 1, 382..392, builder.stone.step(3));
            }
            builder.slab(canvas, columns.clone(), 376..381);
            builder.slab(canvas, columns.clone(), 394..TERRACE);
            for x in columns.clone().step_by(42).skip(1) {
                builder.slab(canvas, x - 3..x + 4, 372..TERRACE);
                canvas.oval((x, 369), (3, 3), |_, y| builder.stone.step(if y < 368 { 6 } else { 3 }));
            }
            canvas.wash(columns, TERRACE..TERRACE + 9, &builder.shade, |_, y| 1.0 - (y - TERRACE) as f32 / 10.0);
        }
    }

    fn gate(&mut self, canvas: &mut Canvas) {
        let builder = &self.builder;
        canvas.block(268..372, 262..278, builder.timber.step(0));
        builder.beam(canvas, 250..390, 280);
        for x in GATE_PILLARS {
            let inwards = (SUN.0 - x).signum();
            let bracket: &Shape = &[(0.0, 0.0), (22.0, 0.0), (19.0, 4.0), (11.0, 5.0), (9.0, 11.0), (0.0, 15.0)];
            canvas.shape(
                Axes::turned(at(x as f32, 287.0), 0.0).scaled(inwards as f32, 1.0),
                bracket,
                builder.timber.step(1),
            );
            builder.pillar(canvas, x, 6, 264..TERRACE + 4);
            canvas.block(x + inwards * 6 - 1..x + inwards * 6 + 1, 302..TERRACE - 6, self.maple.step(3));
            builder.paper_lantern(canvas, (x - inwards * 19, 272), 6);
            builder.stone_lantern(canvas, (x - inwards * 62, TERRACE + 7), 2);
        }
        builder.beam(canvas, 256..384, 269);
        builder.roof(canvas, Roof { centre: SUN.0, top: 242, ridge: 58, eaves: 90, height: 22 });
        canvas.block(307..333, 268..286, builder.lamp.step(0));
        canvas.block(309..331, 270..284, builder.tile.step(1));
        canvas.oval((SUN.0, 277), (4, 4), |_, _| builder.lamp.step(1));
        canvas.oval((SUN.0, 277), (2, 2), |_, _| builder.tile.step(1));
    }

    fn hall(&mut self, canvas: &mut Canvas) {
        let builder = &self.builder;
        builder.storey(canvas, -30..110, 176..246, 4);
        builder.roof(canvas, Roof { centre: 30, top: 126, ridge: 62, eaves: 126, height: 52 });
        builder.storey(canvas, -24..152, 280..388, 4);
        builder.roof(canvas, Roof { centre: 30, top: 242, ridge: 92, eaves: 162, height: 40 });
        for (step, top) in (0..).zip([388, 394, 400]) {
            builder.slab(canvas, -1..162 + step * 7, top..top + 6);
        }
        for hook in [(42, 288), (130, 288), (174, 280), (140, 176)] {
            builder.paper_lantern(canvas, hook, 7);
        }
    }

    fn maple(&mut self, canvas: &mut Canvas) {
        #[rustfmt::skip]
        const BOUGHS: [(&Shape, f32); 5] = [
            (&[(578.0, 300.0), (544.0, 266.0), (512.0, 256.0), (478.0, 234.0)], 7.0),
            (&[(588.0, 250.0), (616.0, 214.0), (628.0, 170.0), (650.0, 140.0)], 8.0),
            (&[(580.0, 222.0), (540.0, 196.0), (506.0, 186.0), (470.0, 160.0)], 6.0),
            (&[(556.0, 408.0), (572.0, 392.0), (578.0, 360.0)], 6.0),
            (&[(590.0, 408.0), (584.0, 372.0), (572.0, 330.0), (578.0, 288.0), (590.0, 248.0), (578.0, 204.0), (560.0, 160.0), (566.0, 110.0)], 17.0),
        ];
        #[rustfmt::skip]
        const CROWN: [(i32, i32, i32); 14] = [(612, 96, 50), (552, 100, 44), (506, 130, 40), (630, 146, 44), (574, 140, 42), (462, 158, 34),
            (522, 170, 34), (612, 192, 36), (548, 204, 24), (472, 228, 30), (516, 240, 26), (636, 244, 30), (496, 256, 18), (616, 282, 20)];
        for (course, girth) in BOUGHS {
            nature::bough(canvas, course, girth, self.builder.timber);
        }
        for (x, y, radius) in CROWN {
            nature::foliage(canvas, &mut self.rng, (x, y), radius, self.maple, 4);
        }
        for (x, radius) in [(520, 24), (626, 32), (556, 16), (486, 14)] {
            nature::foliage(canvas, &mut self.rng, (x, TERRACE + 6 - radius / 3), radius, self.pine, 3);
        }
        for _ in 0..26 {
            let (x, y) = (self.rng.i32(390..COLUMNS.end), self.rng.i32(200..380));
            canvas.line(
                &[at(x as f32, y as f32), at(x as f32 + 2.0, y as f32 - 1.0)],
                self.maple.step(self.rng.i32(3..5)),
            );
        }
    }

    fn foreground(&mut self, canvas: &mut Canvas) {
        for (x, y, radius) in
            [(4, 470, 34), (62, 478, 28), (632, 458, 34), (596, 472, 38), (164, 480, 26), (482, 480, 28)]
        {
            nature::foliage(canvas, &mut self.rng, (x, y), radius, self.pine, 2);
        }
        for (x, height) in [(98, 30), (196, 22), (176, 40), (446, 20), (470, 44), (548, 34), (622, 58)] {
            nature::grass(canvas, &mut self.rng, (x, ROWS.end), height, self.pine);
        }
    }
}
