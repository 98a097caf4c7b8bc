//! ZSoft PCX, the format of the 1997 game's poses.

use std::io;

use pcx::{Reader, WriterPaletted, WriterRgb};
use wide::u8x64;

use super::{PictureFormat, palette_from_triples, triples};
use crate::bitmap::full_palette;
use crate::{Bitmap, Error, Pixels, Rgb, Rgba};

const FORMAT: PictureFormat = PictureFormat::Pcx;
const HEADER_BYTES: usize = 128;
const PLANES_AT: usize = 65;
/// Precedes the 256 colours that end an 8-bit file.
const PALETTE_MARK: u8 = 0x0c;
const VERSION_WITHOUT_PALETTE: u8 = 3;
const DOTS_PER_INCH: (u16, u16) = (72, 72);

/// The sixteen colours of CGA and EGA.
const RGBI: [u32; 16] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555, 0x5555ff, 0x55ff55,
    0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

fn damaged(error: io::Error) -> Error {
    Error::from_io(FORMAT.name(), &error)
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, Error> {
    if let Some((header @ [_, _, 1, 8, ..], packed)) = bytes.split_first_chunk::<HEADER_BYTES>()
        && header[PLANES_AT] == 4
    {
        return decode_with_alpha(header, packed);
    }
    let mut reader = Reader::from_mem(bytes).map_err(damaged)?;
    let (width, height) = FORMAT.size(reader.width().into(), reader.height().into())?;
    let (row_length, rows) = (usize::from(width), usize::from(height));
    let Some(colours) = reader.palette_length() else {
        let mut samples = vec![0; row_length * rows * 3];
        samples.chunks_exact_mut(row_length * 3).try_for_each(|row| reader.next_row_rgb(row)).map_err(damaged)?;
        return Ok(Bitmap::from_rgba(width, height, palette_from_triples(&samples)));
    };
    let header = reader.header;
    let (stride, packed) = (usize::from(header.lane_length), bytes.get(HEADER_BYTES..).unwrap_or_default());
    let (indices, rest) = if colours == 256 && header.is_compressed && header.lane_length >= width {
        unpack(packed, row_length, stride, rows).ok_or_else(|| Error::cut_short(FORMAT.name()))?
    } else {
        let mut indices = vec![0; row_length * rows];
        indices.chunks_exact_mut(row_length).try_for_each(|row| reader.next_row_paletted(row)).map_err(damaged)?;
        (indices, packed.get(stride * rows..).unwrap_or_default())
    };
    let palette = match (bytes.first_chunk(), rest, bytes.last_chunk::<769>()) {
        (Some(header), ..) if colours <= 16 => header_palette(header, colours.into(), (width, height)),
        // Some programs pad the file after its palette, some before it, and some leave out the mark.
        (_, [PALETTE_MARK, entries @ ..], _) if entries.len() >= 768 => palette_from_triples(&entries[..768]),
        (.., Some([PALETTE_MARK, entries @ ..])) => palette_from_triples(entries),
        (_, [first, ..], Some([_, entries @ ..])) if *first != PALETTE_MARK && rest.len() >= 768 => {
            palette_from_triples(entries)
        }
        _ => return Err(Error::damaged(FORMAT.name(), "the palette at its end is missing")),
    };
    Ok(Bitmap::from_indices(width, height, indices, palette))
}

/// Each row has a plane of red, green, blue and alpha. The pcx crate refuses these.
fn decode_with_alpha(header: &[u8; HEADER_BYTES], packed: &[u8]) -> Result<Bitmap, Error> {
    let word = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let (width, height) = FORMAT.size((word(8) + 1).saturating_sub(word(4)), (word(10) + 1).saturating_sub(word(6)))?;
    let (length, stride) = (usize::from(width), word(PLANES_AT + 1) as usize);
    let planes = (stride >= length).then(|| unpack(packed, length, stride, usize::from(height) * 4)).flatten();
    let (planes, _) = planes.ok_or_else(|| Error::cut_short(FORMAT.name()))?;
    let rows = planes.chunks_exact(length * 4);
    let pixels = rows.flat_map(|row| (0..length).map(move |x| [0, 1, 2, 3].map(|plane| row[plane * length + x])));
    Ok(Bitmap::from_rgba(width, height, pixels.collect()))
}

const RUN_MARK: u8 = 0xc0;

/// What is left of `packed` after this many pixels.
fn after(mut packed: &[u8], mut pixels: usize) -> &[u8] {
    while pixels > 0 {
        (packed, pixels) = match packed {
            [mark @ RUN_MARK..=u8::MAX, _, rest @ ..] => (rest, pixels.saturating_sub((mark - RUN_MARK).into())),
            [_, rest @ ..] => (rest, pixels - 1),
            [] => break,
        };
    }
    packed
}

/// The rows of an 8-bit file, which are stored `stride` apart, and what follows them. The pcx crate takes a byte at a
/// time, and this is several times as fast.
fn unpack(packed: &[u8], width: usize, stride: usize, rows: usize) -> Option<(Vec<u8>, &[u8])> {
    /// This many bytes are searched for runs at once. Runs, and the plain pixels between them, are written this long
    /// whatever their length, and what follows overwrites the excess.
    const BLOCK: usize = 64;
    let end = stride * (rows - 1) + width;
    // No byte gives more than half a run, so a header cannot claim memory that the file could not fill.
    let mut pixels = (packed.len() >= end / (BLOCK / 2)).then(|| vec![0; end + 2 * BLOCK])?;
    // The padding is runs of no pixels.
    let padded = [packed, &[RUN_MARK; 2 * BLOCK]].concat();
    let (mut rest, mut at) = (&padded[..], 0);
    let mut last_block = (0, 0);
    while at < end {
        last_block = (padded.len() - rest.len(), at);
        let block: &[u8; 2 * BLOCK] = rest.first_chunk()?;
        let mut marks = u8x64::from_array(*block.first_chunk()?).simd_ge(RUN_MARK).to_bitmask();
        let mut used = 0;
        while marks != 0 && at < end {
            let mark = marks.trailing_zeros() as usize;
            // The byte after a mark is a pixel, whatever it looks like.
            marks &= !(0b11 << mark);
            let out = &mut pixels[at..at + 2 * BLOCK];
            let plain = (mark - used) % BLOCK;
            out[..BLOCK].copy_from_slice(&block[used % BLOCK..][..BLOCK]);
            out[plain..][..BLOCK].fill(block[mark + 1]);
            (at, used) = (at + plain + usize::from(block[mark] - RUN_MARK), mark + 2);
        }
        if used < BLOCK && at < end {
            pixels[at..at + BLOCK].copy_from_slice(&block[used..used + BLOCK]);
            (at, used) = (at + BLOCK - used, BLOCK);
        }
        rest = &rest[used..];
    }
    if stride > width {
        (1..rows).for_each(|y| pixels.copy_within(y * stride..y * stride + width, y * width));
    }
    pixels.truncate(width * rows);
    Some((pixels, after(packed.get(last_block.0..)?, stride * rows - last_block.1)))
}

/// Files of up to 16 colours have them in the header, or rely on those of the hardware.
fn header_palette(header: &[u8; HEADER_BYTES], colours: usize, size: (u16, u16)) -> Vec<Rgba> {
    let (version, listed) = (header[1], &header[16..64]);
    let rgbi = |index: u8| Rgb::hex(RGBI[usize::from(index)]).opaque();
    let mut palette = palette_from_triples(listed);
    palette.truncate(colours);
    if colours == 2 && (size == (640, 200) || version == VERSION_WITHOUT_PALETTE || palette[0] == palette[1]) {
        return vec![rgbi(0), rgbi(15)];
    }
    if version == VERSION_WITHOUT_PALETTE && listed.iter().all(|&level| level == 0) {
        return (0..colours as u8).map(rgbi).collect();
    }
    palette
}

pub fn encode(bitmap: &Bitmap) -> Result<Vec<u8>, Error> {
    if !bitmap.is_opaque() {
        return Err(FORMAT.cannot_hold("clear pixels"));
    }
    let size = (bitmap.width, bitmap.height);
    let mut file = Vec::new();
    match &bitmap.pixels {
        Pixels::Indexed { indices, palette } => {
            WriterPaletted::new(&mut file, size, DOTS_PER_INCH).and_then(|mut writer| {
                indices.chunks_exact(size.0.into()).try_for_each(|row| writer.write_row(row))?;
                writer.write_palette(&triples(&full_palette(palette)))
            })
        }
        Pixels::Rgba(pixels) => WriterRgb::new(&mut file, size, DOTS_PER_INCH).and_then(|mut writer| {
            pixels.chunks_exact(size.0.into()).try_for_each(|row| writer.write_row(&triples(row)))?;
            writer.finish()
        }),
    }
    .map_err(damaged)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_mix_of_runs_and_plain_pixels_unpacks_as_it_would_byte_by_byte() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (mut packed, mut expected, busy) = (Vec::new(), Vec::new(), rng.f32().powi(3));
            for _ in 0..rng.usize(1..300) {
                if rng.f32() < busy {
                    let (count, index) = (rng.u8(..64), rng.u8(0xb0..));
                    packed.extend([0xc0 + count, index]);
                    expected.extend(std::iter::repeat_n(index, count.into()));
                } else {
                    packed.push(rng.u8(..0xc0));
                    expected.extend(packed.last());
                }
            }
            let width = rng.usize(1..expected.len() + 3);
            assert_eq!(unpack(&packed, width, width, 1).map(|(pixels, _)| pixels).as_deref(), expected.get(..width));
        }
    }
}
