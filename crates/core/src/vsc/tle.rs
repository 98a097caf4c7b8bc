//! Transparency-length encoding. Only clear pixels are run-length coded, so drawing is a few copies a row.
//!
//! Each row is its number of runs, and for each run the clear pixels to skip, its length and its pixels.

use std::ops::Range;

use super::wire::{Fault, Reader, Wire};

/// The encoding of rows of `width` pixels, of which 0 is clear, and that of their mirror image.
pub fn encode(pixels: &[u8], width: u16) -> [Vec<u8>; 2] {
    let [mut plain, mut mirror] = [(); 2].map(|()| Vec::with_capacity(pixels.len()));
    let mut runs = Vec::new();
    for row in pixels.chunks_exact(width.max(1).into()) {
        runs.clear();
        let mut end = 0;
        while let Some(clear) = row[end..].iter().position(|&pixel| pixel != 0) {
            let start = end + clear;
            end = memchr::memchr(0, &row[start..]).map_or(row.len(), |length| start + length);
            runs.push((start, &row[start..end]));
        }
        put_row(&runs, &mut plain);
        put_mirrored_row(&runs, row.len(), &mut mirror);
    }
    [plain, mirror]
}

fn put_row(runs: &[Run], out: &mut Vec<u8>) {
    (runs.len() as u16).put(out);
    let mut end = 0;
    for &(start, pixels) in runs {
        put_span(start..start + pixels.len(), &mut end, out);
        out.extend_from_slice(pixels);
    }
}

/// Where a run starts in its row, and its pixels.
type Run<'a> = (usize, &'a [u8]);

fn put_span(span: Range<usize>, end: &mut usize, out: &mut Vec<u8>) {
    ((span.start - *end) as u32 | (span.len() as u32) << 16).put(out);
    *end = span.end;
}

fn put_mirrored_row(runs: &[Run], width: usize, out: &mut Vec<u8>) {
    (runs.len() as u16).put(out);
    let mut end = 0;
    for &(start, pixels) in runs.iter().rev() {
        put_span(width - start - pixels.len()..width - start, &mut end, out);
        out.extend(pixels.iter().rev());
    }
}

/// Gives each row's runs to `visit`, for as long as the encoding is sound.
fn rows<'a>(encoded: &'a [u8], width: u16, height: u16, mut visit: impl FnMut(&[Run<'a>])) -> Result<(), Fault> {
    let (mut reader, mut runs) = (Reader::new(encoded), Vec::new());
    for _ in 0..height {
        runs.clear();
        let mut end = 0;
        for _ in 0..reader.get::<u16>()? {
            let (skipped, length): (u16, u16) = reader.get()?;
            let start = end + usize::from(skipped);
            end = start + usize::from(length);
            if length == 0 || end > width.into() {
                return Err("a run of pixels lies outside its picture");
            }
            runs.push((start, reader.take(length.into())?));
        }
        visit(&runs);
    }
    if reader.is_at_end() { Ok(()) } else { Err("a picture has more rows than its height") }
}

/// Checks both encodings, and that every pixel is one of `colours` colours, without making the picture. Gives the
/// number of pixels that are not clear.
pub fn validate([plain, mirror]: [&[u8]; 2], width: u16, height: u16, colours: usize) -> Result<usize, Fault> {
    let mut expected = Vec::with_capacity(plain.len());
    // Less one, so that 0 becomes the highest of all.
    let mut highest = None;
    let mut visible = 0;
    rows(plain, width, height, |runs| {
        put_mirrored_row(runs, width.into(), &mut expected);
        for (_, pixels) in runs {
            visible += pixels.len();
            highest = highest.max(Some(pixels.iter().fold(0, |most, pixel| pixel.wrapping_sub(1).max(most))));
        }
    })?;
    match highest {
        Some(highest) if usize::from(highest) >= colours => Err("a pixel has a colour that its palette lacks"),
        _ if expected != mirror => Err("a picture and its mirror differ"),
        _ => Ok(visible),
    }
}

/// Rows from a fault onwards stay clear.
pub fn decode(encoded: &[u8], width: u16, height: u16) -> Vec<u8> {
    let mut pixels = vec![0; usize::from(width) * usize::from(height)];
    let mut row_start = 0;
    let _ = rows(encoded, width, height, |runs| {
        for &(start, run) in runs {
            pixels[row_start + start..][..run.len()].copy_from_slice(run);
        }
        row_start += usize::from(width);
    });
    pixels
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(rng: &mut fastrand::Rng) -> (Vec<u8>, u16, u16) {
        let (width, height, clear) = (rng.u16(1..90), rng.u16(1..6), rng.f32());
        let pixels = (0..width * height).map(|_| if rng.f32() < clear { 0 } else { rng.u8(1..=9) }).collect();
        (pixels, width, height)
    }

    #[test]
    fn only_clear_pixels_are_counted_in_runs() {
        let [plain, mirror] = encode(&[0, 7, 7, 0, 0, 9], 6);
        assert_eq!(plain, [2, 0, 1, 0, 2, 0, 7, 7, 2, 0, 1, 0, 9]);
        assert_eq!(mirror, [2, 0, 0, 0, 1, 0, 9, 2, 0, 2, 0, 7, 7]);
    }

    #[test]
    fn a_picture_and_its_mirror_decode_to_every_pixel() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (mut pixels, width, height) = noise(&mut rng);
            let [plain, mirror] = encode(&pixels, width);
            assert_eq!(validate([&plain, &mirror], width, height, 9), Ok(pixels.iter().filter(|&&it| it != 0).count()));
            assert_eq!(decode(&plain, width, height), pixels);
            pixels.chunks_mut(width.into()).for_each(<[u8]>::reverse);
            assert_eq!(decode(&mirror, width, height), pixels);
        }
    }

    #[test]
    fn a_changed_byte_is_always_noticed_and_never_panics() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let (pixels, width, height) = noise(&mut rng);
            let mut both = encode(&pixels, width);
            let changed = &mut both[rng.usize(..2)];
            let at = rng.usize(..changed.len());
            changed[at] ^= rng.u8(1..);
            assert!(validate([&both[0], &both[1]], width, height, 9).is_err());
            assert_eq!(decode(&both[0], width, height).len(), pixels.len());
        }
    }
}
