//! The projectile for a fighter whose art has none.

use vscc_core::Point;
use vscc_media::{Bitmap, CLEAR, Key, Rgb, Sprite};

/// Colours from the outside in.
const RINGS: [Rgb; 4] = [Rgb::hex(0xc03018), Rgb::hex(0xff8c28), Rgb::hex(0xffe060), Rgb::hex(0xffffff)];
const FRAMES: usize = 3;

/// A comet of rings with a wavering tail.
#[derive(Clone, Copy)]
pub struct Flame {
    pub radius: i16,
}

impl Flame {
    pub fn for_height(fighter_height: i32) -> Self {
        Self { radius: (fighter_height / 8).clamp(2, 256) as i16 }
    }

    pub fn centre(self) -> Point {
        Point::new(self.radius * 3 - 1, self.radius + 1)
    }

    pub fn frames(self) -> impl Iterator<Item = Sprite> {
        (0..FRAMES).map(move |flicker| self.at(flicker as f32 * std::f32::consts::TAU / FRAMES as f32))
    }

    fn at(self, phase: f32) -> Sprite {
        let (width, height, size) = (self.radius as u16 * 4, self.radius as u16 * 2 + 2, f32::from(self.radius));
        let centre = self.centre();
        let pixel = |column: u16, row: u16| {
            let x = (f32::from(column) + 0.5 - f32::from(centre.x)) / size;
            let y = (f32::from(row) + 0.5 - f32::from(centre.y)) / size;
            let tail = 2.1 + 0.7 * (y * 9.0 + phase).sin();
            let depth = 1.0 - y.hypot(if x < 0.0 { x / tail } else { x });
            if depth > 0.0 { RINGS[((depth * 5.0) as usize).min(RINGS.len() - 1)].opaque() } else { CLEAR }
        };
        let pixels = (0..height).flat_map(|row| (0..width).map(move |column| pixel(column, row))).collect();
        Bitmap::from_rgba(width, height, pixels).sprite(Key::None)
    }
}
