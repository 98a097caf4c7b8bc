//! The yin-yang that stands for vscc on the desktop. The build script includes this file, so it uses no other.

pub const SIDES: [u16; 8] = [16, 20, 24, 32, 40, 48, 64, 256];

/// Each pixel is the mean of this many samples each way, which smooths the edges.
const SAMPLES: u16 = 4;

/// Red, green, blue and alpha, row by row.
pub fn pixels(side: u16) -> Vec<[u8; 4]> {
    let across =
        |pixel: u16, sample: u16| (f32::from(pixel * SAMPLES + sample) + 0.5) * 2.0 / f32::from(side * SAMPLES) - 1.0;
    let rim = (2.0 / f32::from(side)).max(0.04);
    let pixel = |column, row| {
        let samples = (0..SAMPLES * SAMPLES).map(|at| (across(column, at % SAMPLES), across(row, at / SAMPLES)));
        let inside = samples.filter(|(x, y)| x.hypot(*y) <= 1.0);
        let white = inside.clone().filter(|(x, y)| is_white(x / (1.0 - rim), y / (1.0 - rim))).count();
        let inside = inside.count();
        let level = (255 * white / inside.max(1)) as u8;
        [level, level, level, (255 * inside / usize::from(SAMPLES * SAMPLES)) as u8]
    };
    (0..side).flat_map(|row| (0..side).map(move |column| pixel(column, row))).collect()
}

/// In a figure of radius 1, with y down.
fn is_white(x: f32, y: f32) -> bool {
    match x.hypot(y.abs() - 0.5) {
        ..0.16 => y > 0.0,
        ..0.5 => y < 0.0,
        _ => x < 0.0 && x.hypot(y) < 1.0,
    }
}
