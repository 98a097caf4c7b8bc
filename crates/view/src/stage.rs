//! The built-in stages' scenery, the scale at which fighters stand on it, and their shadows.

use std::sync::{Arc, OnceLock};

use vscc_arena::Kit;
use vscc_core::Percent;
use vscc_sample::stages::{self, Scenery};
use vscc_widgets::{Canvas, Colour, Point, Zoom, rect};

/// The tallest that a fighter may stand on a stage, in its pixels. One half as tall can still reach the platforms.
const TALLEST: i32 = 135;
pub const WIDTH: i32 = stages::WIDTH as i32;

/// The shadow of a figure that is `height` tall and `lift` above the ground. With no lift, its radius is
/// `height / slimness`.
pub(crate) fn paint_oval(canvas: &mut Canvas, under: Point, height: i32, lift: i32, slimness: i32, colour: Colour) {
    let height = height.clamp(1, WIDTH);
    let across = (height * height / (height + lift.clamp(0, 4 * height) / 2) / slimness).max(2);
    let down = (across / 7).max(1);
    let inside = |pixel: Point| {
        let Point { x, y } = pixel - under;
        (pixel.x + pixel.y) % 2 == 0 && (x * down).pow(2) + (y * across).pow(2) <= (across * down).pow(2)
    };
    canvas.fill_where(rect(under.x - across, under.y - down, 2 * across + 1, 2 * down + 1), colour, inside);
}

/// From the arena's pixels to the stage picture's. Where the fighters share one art scale it is a whole number, or one
/// over a whole number, which keeps pixel art sharp.
pub(crate) fn fit(kits: &[Arc<Kit>]) -> Zoom {
    let tallest = kits.iter().map(|kit| kit.build.height).max().unwrap_or(TALLEST);
    let mixed = kits.iter().find(|kit| kit.scale.times != kit.scale.over);
    let nominal = mixed.map(|kit| Zoom::new(kit.scale.over.into(), Percent::FULL.0.into()));
    nominal.filter(|zoom| (TALLEST / 2..=TALLEST).contains(&zoom.apply(tallest))).unwrap_or(match TALLEST / tallest {
        0 => Zoom::new(1, (tallest + TALLEST - 1) / TALLEST),
        times => Zoom::times(times),
    })
}

pub fn scenery(stage: usize) -> &'static Scenery {
    static PAINTED: [OnceLock<Scenery>; stages::ALL.len()] = [const { OnceLock::new() }; stages::ALL.len()];
    PAINTED[stage].get_or_init(|| stages::ALL[stage].scenery())
}
