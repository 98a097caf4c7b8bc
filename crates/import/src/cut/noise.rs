//! Backgrounds that compression or smoothing has left not quite flat.

use rustc_hash::FxHashSet;
use vscc_media::{Bitmap, CLEAR, Key, OPAQUE, Pixels, Rgb, Rgba};

use super::blobs::{Blob, Blobs};
use crate::median;

/// Squared RGB distances from the background: what noise reaches, and what only the figure does.
const NOISE: u32 = 30 * 30;
const RINGING: u32 = 64 * 64;
const FAINT: u32 = 14 * 14;
/// A hole in a figure has mostly pixels this close.
const HOLE: u32 = 8 * 8;
/// A background whose red, green and blue differ by less is white, grey or black, as clothes often are.
const GREYISH: u8 = 32;
/// How deep into a figure the background's colour bleeds, in pixels.
const BLEED: usize = 2;

/// The colour that most of the border is close to.
fn border_colour(bitmap: &Bitmap) -> Option<Rgb> {
    let border: Vec<Rgba> = super::border(bitmap).collect();
    let level = |channel: usize| median(&mut border.iter().map(|pixel| pixel[channel]).collect::<Vec<_>>());
    let colour = Rgb(level(0)?, level(1)?, level(2)?);
    let close = border.iter().filter(|&&pixel| Rgb::of(pixel).distance(colour) < NOISE).count();
    (border.iter().all(|pixel| pixel[3] == OPAQUE) && close * 2 > border.len()).then_some(colour)
}

/// Whether many different colours are nearly the background's, as in a picture that was once a JPEG.
fn is_noisy(pixels: &[Rgba], background: Rgb) -> bool {
    let drawn =
        pixels.iter().step_by((pixels.len() / 50_000) | 1).map(|&it| Rgb::of(it)).filter(|&it| it != background);
    let near: Vec<Rgb> = drawn.clone().filter(|colour| colour.distance(background) < FAINT).collect();
    near.len() * 12 > drawn.count() && FxHashSet::from_iter(near).len() > 24
}

/// Clears a noisy background, and the fringe that it leaves round the figures. Other pictures are returned as they are.
pub fn without_noisy_background(bitmap: Bitmap, is_lossy: bool, stated: Option<Key>) -> Bitmap {
    let background = match (stated, &bitmap.pixels) {
        (_, Pixels::Indexed { .. }) | (Some(Key::None | Key::Index(_)), _) => None,
        (Some(Key::Colour(colour)), _) => Some(colour),
        (None, _) => border_colour(&bitmap),
    };
    let Some(background) = background.filter(|&colour| is_lossy || is_noisy(&bitmap.rgba(), colour)) else {
        return bitmap;
    };
    let cleared = |&pixel: &Rgba| if Rgb::of(pixel).distance(background) < NOISE { CLEAR } else { pixel };
    let mut pixels: Vec<Rgba> = bitmap.rgba().iter().map(cleared).collect();
    if stated.is_none() && pixels.iter().all(|&pixel| pixel == CLEAR) {
        return bitmap;
    }
    let levels = background.channels();
    if levels.iter().all(|level| levels.iter().all(|other| level.abs_diff(*other) < GREYISH)) {
        restore_enclosed(&mut pixels, &bitmap, background);
    }
    for _ in 0..BLEED {
        pixels = peeled(&pixels, bitmap.width.into(), background);
    }
    Bitmap::from_rgba(bitmap.width, bitmap.height, pixels)
}

/// Gives back the cleared areas that are inside a figure and only near the background's colour.
fn restore_enclosed(pixels: &mut [Rgba], bitmap: &Bitmap, background: Rgb) {
    let cleared = pixels.iter().map(|&pixel| if pixel == CLEAR { background.opaque() } else { CLEAR });
    let areas = Blobs::of(&Bitmap::from_rgba(bitmap.width, bitmap.height, cleared.collect()), Key::None);
    let places = || {
        let runs = (0..).zip(&areas.rows).flat_map(|(y, row)| row.iter().map(move |run| (y, run)));
        runs.flat_map(|(y, run)| (run.start..run.end).map(move |x| (run.blob as usize, x, y)))
    };
    let mut close = vec![0; areas.all.len()];
    places().for_each(|(area, x, y)| close[area] += u32::from(Rgb::of(bitmap.pixel(x, y)).distance(background) < HOLE));
    let is_figure = |area: usize| {
        let Blob { area: bounds, mass, .. } = areas.all[area];
        bounds.left > 0 && bounds.right < bitmap.width.into() && close[area] * 2 < mass
    };
    for (_, x, y) in places().filter(|(area, ..)| is_figure(*area)) {
        pixels[usize::from(y) * usize::from(bitmap.width) + usize::from(x)] = bitmap.pixel(x, y);
    }
}

/// Each pixel on a figure's edge is a mix of the background and the strongest colour near it. It is cleared if it is
/// mostly background, or a speck of noise.
fn peeled(pixels: &[Rgba], width: usize, background: Rgb) -> Vec<Rgba> {
    let height = pixels.len() / width;
    let around = |at: usize, reach: usize| {
        let span = |middle: usize, end: usize| middle.saturating_sub(reach)..(middle + reach + 1).min(end);
        let columns = span(at % width, width);
        span(at / width, height).flat_map(move |y| &pixels[y * width..][columns.clone()]).copied()
    };
    let strength = |pixel: Rgba| Rgb::of(pixel).distance(background);
    let peel = |(at, &pixel): (usize, &Rgba)| {
        if pixel == CLEAR || around(at, 1).all(|near| near != CLEAR) {
            return pixel;
        }
        let drawn = || around(at, BLEED).filter(|&near| near != CLEAR);
        let strongest = drawn().map(strength).max().unwrap_or(0);
        let is_speck = strongest < RINGING && drawn().count() < 10;
        // Squared, so this is under half as strong.
        if is_speck || strength(pixel) * 4 < strongest { CLEAR } else { pixel }
    };
    pixels.iter().enumerate().map(peel).collect()
}
