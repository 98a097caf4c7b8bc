//! A quicker way through the commonest PNG of a pose: 8-bit RGBA, and mostly one flat background.
//!
//! The png crate predicts every pixel of that background one channel at a time, which is a third of its work. Whatever
//! is unusual or wrong in a file is left to it.

use bytemuck::cast;
use wide::{i16x8, u8x16, u32x4};
use zlib_rs::{InflateConfig, ReturnCode};

use crate::{CLEAR, Rgba};

const SIGNATURE_BYTES: usize = 8;
const ZLIB_HEADER_BYTES: usize = 2;
/// Pixels that are tested for flatness together.
const STRETCH: usize = 8;

/// The pixels of an 8-bit RGBA file that is not interlaced, or nothing if it is not quite regular.
pub fn decode(file: &[u8], width: usize, height: usize) -> Option<Vec<Rgba>> {
    // Each row is stored after a byte that names its filter. Rows move down over those bytes as they are unfiltered.
    let stored_row = 1 + width * size_of::<Rgba>();
    let mut pixels = vec![CLEAR; width * height + height];
    inflate(file, pixels.as_flattened_mut()).filter(|&length| length == stored_row * height)?;
    let above_the_first = vec![CLEAR; width];
    for y in 0..height {
        let bytes = pixels.as_flattened_mut();
        let filter = bytes[y * stored_row];
        bytes.copy_within(y * stored_row + 1..(y + 1) * stored_row, y * (stored_row - 1));
        let (done, rest) = pixels.split_at_mut(y * width);
        unfilter(filter, &mut rest[..width], done.rchunks_exact(width).next().unwrap_or(&above_the_first))?;
    }
    pixels.truncate(width * height);
    Some(pixels)
}

/// Says how many bytes there were.
fn inflate(file: &[u8], output: &mut [u8]) -> Option<usize> {
    let (mut rest, mut stream) = (file.get(SIGNATURE_BYTES..)?, Vec::new());
    loop {
        let (&length, after) = rest.split_first_chunk()?;
        let (chunk, after) = after.split_at_checked((u32::from_be_bytes(length) as usize).checked_add(4)?)?;
        let (&checksum, after) = after.split_first_chunk()?;
        rest = after;
        match chunk.split_first_chunk()? {
            (b"IDAT", data) if crc32fast::hash(chunk) == u32::from_be_bytes(checksum) => stream.extend_from_slice(data),
            (b"IDAT" | b"acTL", _) => return None,
            (b"IEND", _) => break,
            _ => {}
        }
    }
    // As a bare stream, since the chunks' checksums cover the same bytes as its own.
    let bare = InflateConfig { window_bits: -15 };
    let (inflated, outcome) = zlib_rs::decompress_slice(output, stream.get(ZLIB_HEADER_BYTES..)?, bare);
    (outcome == ReturnCode::Ok).then_some(inflated.len())
}

fn unfilter(filter: u8, row: &mut [Rgba], above: &[Rgba]) -> Option<()> {
    match filter {
        0 => {}
        1 => predict(row, above, true, |left, _, _| left),
        2 => add_above(row.as_flattened_mut(), above.as_flattened()),
        3 => predict(row, above, false, |left, up, _| (left + up) >> 1),
        4 => predict(row, above, true, paeth),
        _ => return None,
    }
    Some(())
}

/// Kept apart, as only then does the compiler see that the rows do not overlap and add many bytes at once.
#[inline(never)]
fn add_above(row: &mut [u8], above: &[u8]) {
    row.iter_mut().zip(above).for_each(|(byte, up)| *byte = byte.wrapping_add(*up));
}

/// A pixel's channels, with room for sums.
type Channels = i16x8;

/// Adds to each pixel what `guess` makes of those to its left, above it and above left. If `repeats`, the guess under a
/// flat stretch is the pixel to the left.
fn predict(row: &mut [Rgba], above: &[Rgba], repeats: bool, guess: impl Fn(Channels, Channels, Channels) -> Channels) {
    let widen = |pixel: Rgba| Channels::from_u8x16_low(cast(u32x4::from_array([u32::from_ne_bytes(pixel), 0, 0, 0])));
    let narrow = |channels: Channels| cast::<_, [Rgba; 4]>(u8x16::narrow_i16x8(channels, channels))[0];
    let (mut left, mut corner) = (Channels::ZERO, CLEAR);
    for (stretch, above) in row.chunks_mut(STRETCH).zip(above.chunks(STRETCH)) {
        if repeats && is_all(stretch, CLEAR) && is_all(above, corner) {
            stretch.fill(narrow(left));
            continue;
        }
        for (pixel, &up) in stretch.iter_mut().zip(above) {
            left = (widen(*pixel) + guess(left, widen(up), widen(corner))) & Channels::splat(0xff);
            (*pixel, corner) = (narrow(left), up);
        }
    }
}

fn is_all(stretch: &[Rgba], pixel: Rgba) -> bool {
    <&[Rgba; STRETCH]>::try_from(stretch).is_ok_and(|whole| *whole == [pixel; STRETCH])
}

/// The neighbour that is nearest to left + up - corner.
fn paeth(left: Channels, up: Channels, corner: Channels) -> Channels {
    let (low, high, threshold) = (left.min(up), left.max(up), corner + corner + corner - up - left);
    threshold.simd_gt(low).select(high.simd_gt(threshold).select(corner, low), high)
}

#[cfg(test)]
mod tests {
    use png::{ColorType, Encoder, Filter};

    use super::*;

    #[test]
    fn every_filter_gives_back_the_pixels_that_the_png_crate_wrote() {
        let mut rng = fastrand::Rng::with_seed(1);
        for filter in
            [Filter::NoFilter, Filter::Sub, Filter::Up, Filter::Avg, Filter::Paeth, Filter::Adaptive].repeat(50)
        {
            let (width, height, busy) = (rng.usize(1..50), rng.usize(1..9), rng.f32().powi(4));
            let mut colour = CLEAR;
            let mut next = |_| {
                colour = if rng.f32() < busy { rng.u32(..).to_le_bytes() } else { colour };
                colour
            };
            let pixels: Vec<Rgba> = (0..width * height).map(&mut next).collect();
            let mut file = Vec::new();
            let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
            encoder.set_color(ColorType::Rgba);
            encoder.set_filter(filter);
            encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
            assert_eq!(decode(&file, width, height), Some(pixels));
            assert_eq!(decode(&file, width, height + 1), None);
            let in_the_data = file.len() - 20;
            file[in_the_data] ^= 1;
            assert_eq!(decode(&file, width, height), None);
        }
    }
}
