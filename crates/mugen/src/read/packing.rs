//! The ways in which an SFF packs colour indices. Each gives at most `count` of them, and fewer if the data runs out.

use std::iter::repeat_n;

/// The most pixels that one byte can give: the first in PCX and RLE8, and the second in RLE5 and LZ5.
pub const BEST_BYTE_RUNS: u64 = 32;
pub const BEST_FIVE_BIT: u64 = 132;

/// As the engine reads a PCX, which is not as a paint program does: a run stops at the end of its row.
pub fn pcx(data: &[u8], packed: bool, line_length: usize, (width, height): (usize, usize)) -> Vec<u8> {
    let (mut bytes, mut pixels) = (data.iter().copied(), Vec::new());
    for _ in 0..height {
        let start = pixels.len();
        while pixels.len() < start + line_length {
            match bytes.next() {
                Some(run @ 0xc0..) if packed => pixels.extend(repeat_n(bytes.next().unwrap_or(0), (run & 0x3f).into())),
                Some(pixel) => pixels.push(pixel),
                None => return pixels,
            }
        }
        pixels.resize(start + width, 0);
    }
    pixels
}

/// Calls `packet` until there are enough pixels or it finds no more data.
fn unpack(count: usize, mut packet: impl FnMut(&mut Vec<u8>) -> Option<()>) -> Vec<u8> {
    let mut pixels = Vec::new();
    while pixels.len() < count && packet(&mut pixels).is_some() {}
    pixels.truncate(count);
    pixels
}

pub fn rle8(data: &[u8], count: usize) -> Vec<u8> {
    let mut bytes = data.iter().copied();
    unpack(count, |pixels| {
        match bytes.next()? {
            run @ 0x40..0x80 => pixels.extend(repeat_n(bytes.next()?, (run & 0x3f).into())),
            pixel => pixels.push(pixel),
        }
        Some(())
    })
}

pub fn rle5(data: &[u8], count: usize) -> Vec<u8> {
    let mut bytes = data.iter().copied();
    unpack(count, |pixels| {
        let (run, details) = (bytes.next()?, bytes.next()?);
        let colour = if details & 0x80 == 0 { 0 } else { bytes.next()? };
        pixels.extend(repeat_n(colour, usize::from(run) + 1));
        for short in bytes.by_ref().take((details & 0x7f).into()) {
            pixels.extend(repeat_n(short & 0x1f, usize::from(short >> 5) + 1));
        }
        Some(())
    })
}

pub fn lz5(data: &[u8], count: usize) -> Vec<u8> {
    let mut bytes = data.iter().map(|&byte| usize::from(byte));
    // Every fourth short copy takes its distance from the spare bits of the four.
    let (mut spare_bits, mut short_copies) = (0, 0);
    unpack(count, |pixels| {
        let control = bytes.next()?;
        for bit in 0..8 {
            let first = bytes.next()?;
            if control >> bit & 1 == 0 {
                let run = if first >> 5 == 0 { bytes.next()? + 8 } else { first >> 5 };
                pixels.extend(repeat_n((first & 0x1f) as u8, run));
                continue;
            }
            let (distance, length) = if first & 0x3f == 0 {
                ((first << 2 | bytes.next()?) + 1, bytes.next()? + 3)
            } else {
                (spare_bits, short_copies) = ((spare_bits << 2 | first >> 6) & 0xff, short_copies + 1);
                (if short_copies % 4 == 0 { spare_bits } else { bytes.next()? } + 1, (first & 0x3f) + 1)
            };
            for _ in 0..length {
                pixels.push(pixels[pixels.len().checked_sub(distance)?]);
            }
        }
        Some(())
    })
}
