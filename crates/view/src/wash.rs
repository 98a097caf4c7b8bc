//! Recolours part of the screen in the shades of one colour, as tinted glass would.

use vscc_media::Rgb;
use vscc_widgets::{Canvas, Colour, FIXED_COLOURS, Rect, rect};

const SHADES: usize = 8;
/// The brightness that one shade spans.
const STEP: i32 = 256 / SHADES as i32;
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// From dark to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp([Rgb; SHADES]);

const fn fixed(colour: Colour) -> Rgb {
    FIXED_COLOURS[colour.0 as usize]
}

impl Ramp {
    /// Of the interface's own colours, so it stays exact however many portraits are on show.
    pub const NIGHT: Self = Self([
        fixed(Colour::BLACK),
        fixed(Colour::MIDNIGHT),
        fixed(Colour::NAVY),
        fixed(Colour::DUSK),
        fixed(Colour::SLATE),
        fixed(Colour::STEEL),
        fixed(Colour::MIST),
        fixed(Colour::WHITE),
    ]);
    pub const FIRE: Self = Self::through([0x2c0c28, 0x5c1030, 0x981c30, 0xd03830, 0xf87040, 0xffb870]);

    /// One for each player, like the badge on its life bar.
    pub const PLAYERS: [Self; 8] = [
        Self::FIRE,
        Self::through([0x0c1848, 0x103078, 0x1458a8, 0x2088d0, 0x40c0e8, 0xa0f0f8]),
        Self::through([0x302018, 0x5c3c18, 0x946418, 0xc89820, 0xf0cc38, 0xfff490]),
        Self::through([0x082828, 0x0c4830, 0x147038, 0x28a040, 0x60d058, 0xb8f890]),
        Self::through([0x241040, 0x481868, 0x782490, 0xac38b8, 0xe060d8, 0xffb0f0]),
        Self::through([0x301418, 0x642814, 0xa04414, 0xd86818, 0xff9830, 0xffd080]),
        Self::through([0x202030, 0x3c3c4c, 0x606070, 0x8c8c98, 0xb8b8c0, 0xe0e0e4]),
        Self::NIGHT,
    ];

    const fn through(middle: [u32; SHADES - 2]) -> Self {
        let mut shades = [fixed(Colour::MIDNIGHT); SHADES];
        let mut at = 0;
        while at < middle.len() {
            shades[at + 1] = Rgb::hex(middle[at]);
            at += 1;
        }
        shades[SHADES - 1] = fixed(Colour::WHITE);
        Self(shades)
    }

    /// From 0, the darkest, to 7.
    pub fn shade(self, number: usize) -> Rgb {
        self.0[number.min(SHADES - 1)]
    }

    /// The shade that stands for a colour.
    pub fn like(self, colour: Rgb) -> Rgb {
        self.shade(((brightness(colour) + STEP) / STEP) as usize)
    }
}

fn brightness(Rgb(red, green, blue): Rgb) -> i32 {
    (3 * i32::from(red) + 6 * i32::from(green) + i32::from(blue)) / 10
}

/// Brightness runs from 0 to 255.
#[derive(Clone, Copy)]
pub struct Wash {
    pub ramp: Ramp,
    /// The percentage of the brightness behind that shows through.
    pub clarity: i32,
    /// The brightness that is added at the top and at the bottom, with a dithered gradient between.
    pub glow: (i32, i32),
    /// How far the top lies to the right of the bottom, in pixels.
    pub lean: i32,
}

impl Wash {
    /// Dark enough to write on.
    pub const GLASS: Self = Self { ramp: Ramp::NIGHT, clarity: 30, glow: (24, 24), lean: 0 };

    /// One row of the leaning shape.
    pub fn row(self, area: Rect, y: i32) -> Rect {
        rect(area.x + self.lean / 2 - self.lean * (y - area.y) / area.height.max(1), y, area.width, 1)
    }

    pub fn paint(self, canvas: &mut Canvas, area: Rect) {
        let behind = canvas.palette().map(|colour| brightness(colour) * self.clarity / 100);
        let shades = self.ramp.0.map(|shade| canvas.colour(shade).0);
        let ((top, bottom), clip) = (self.glow, canvas.clip());
        for y in area.y.max(clip.y)..area.bottom().min(clip.bottom()) {
            let glow = top + (bottom - top) * (y - area.y) / area.height;
            // Dithering over only half of each step leaves bands of flat colour, as in the stages' skies.
            let added = BAYER[(y & 3) as usize].map(|order| glow + STEP / 4 + order * STEP / 32);
            canvas.for_rows(self.row(area, y), |start, row| {
                for (pixel, x) in row.iter_mut().zip(start.x as usize..) {
                    let level = (behind[usize::from(*pixel)] + added[x & 3]) / STEP;
                    *pixel = shades[level.clamp(0, SHADES as i32 - 1) as usize];
                }
            });
        }
    }

    /// Lines down the two leaning sides.
    pub fn paint_sides(self, canvas: &mut Canvas, area: Rect, thickness: i32, colour: Colour) {
        for y in area.y..area.bottom() {
            let mut row = self.row(area, y);
            canvas.fill(row.cut_left(thickness), colour);
            canvas.fill(row.cut_right(thickness), colour);
        }
    }
}
