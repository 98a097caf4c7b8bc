//! ZSoft PCX, the format of the 1997 game's poses.

use std::io;

use pcx::{Reader, WriterPaletted, WriterRgb};

use super::{PictureFormat, palette_from_triples, triples};
use crate::bitmap::full_palette;
use crate::{Bitmap, Error, Pixels, Rgb, Rgba};

const FORMAT: PictureFormat = PictureFormat::Pcx;
const HEADER_BYTES: usize = 128;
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
    let mut reader = Reader::from_mem(bytes).map_err(damaged)?;
    let (width, height) = FORMAT.size(reader.width().into(), reader.height().into())?;
    let (row_length, rows) = (usize::from(width), usize::from(height));
    let Some(colours) = reader.palette_length() else {
        let mut samples = vec![0; row_length * rows * 3];
        samples.chunks_exact_mut(row_length * 3).try_for_each(|row| reader.next_row_rgb(row)).map_err(damaged)?;
        return Ok(Bitmap::from_rgba(width, height, palette_from_triples(&samples)));
    };
    let header = reader.header;
    let indices = if colours == 256 && header.is_compressed && header.lane_length >= width {
        let packed = bytes.get(HEADER_BYTES..).unwrap_or_default();
        unpack(packed, row_length, header.lane_length.into(), rows).ok_or_else(|| Error::cut_short(FORMAT.name()))?
    } else {
        let mut indices = vec![0; row_length * rows];
        indices.chunks_exact_mut(row_length).try_for_each(|row| reader.next_row_paletted(row)).map_err(damaged)?;
        indices
    };
    let palette = match (bytes.first_chunk(), bytes.last_chunk::<769>()) {
        (Some(header), _) if colours <= 16 => header_palette(header, colours.into(), (width, height)),
        (_, Some([PALETTE_MARK, entries @ ..])) => palette_from_triples(entries),
        _ => return Err(Error::damaged(FORMAT.name(), "the palette at its end is missing")),
    };
    Ok(Bitmap::from_indices(width, height, indices, palette))
}

/// The run-length coded rows of an 8-bit file, each padded to `stride`. The pcx crate expands a run one pixel at a
/// time, which doubles the time that Compile takes.
fn unpack(packed: &[u8], width: usize, stride: usize, rows: usize) -> Option<Vec<u8>> {
    const LONGEST_RUN: usize = 63;
    let wanted = stride * (rows - 1) + width;
    let (mut pixels, mut read, mut written) = (vec![0; wanted + LONGEST_RUN + 1], 0, 0);
    while written < wanted {
        let code = *packed.get(read)?;
        let is_run = code >= 0xc0;
        read += usize::from(is_run);
        // Filling a fixed length is quicker than filling just the run. The next one overwrites the rest.
        pixels[written..][..=LONGEST_RUN].fill(*packed.get(read)?);
        written += if is_run { usize::from(code - 0xc0) } else { 1 };
        read += 1;
    }
    (1..rows).for_each(|y| pixels.copy_within(y * stride..y * stride + width, y * width));
    pixels.truncate(width * rows);
    Some(pixels)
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
