//! BMP, TGA, JPEG and WebP, which the `image` crate reads, with the indices of indexed files kept.

use std::io::Cursor;

use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::codecs::jpeg::JpegDecoder;
use image::codecs::tga::{TgaDecoder, TgaEncoder};
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ExtendedColorType, ImageDecoder, ImageError};

use super::PictureFormat::{self, Bmp, Jpeg, Tga, WebP};
use super::animation::{AnimationFrame, check_length};
use super::{palette_from_triples, triples};
use crate::bitmap::BLACK;
use crate::{Bitmap, Error, Pixels, Rgb, Rgba};

impl PictureFormat {
    fn error_mapper(self) -> impl Fn(ImageError) -> Error {
        move |error| match error {
            ImageError::IoError(error) => Error::from_io(self.name(), &error),
            ImageError::Unsupported(error) => {
                Error::Unsupported { format: self.name(), cause: error.to_string(), instead: "PNG" }
            }
            other => match std::error::Error::source(&other) {
                Some(cause) => Error::damaged(self.name(), cause),
                None => Error::damaged(self.name(), other),
            },
        }
    }
}

fn true_colour(format: PictureFormat, mut decoder: impl ImageDecoder) -> Result<Bitmap, Error> {
    let (width, height) = decoder.dimensions();
    format.size(width, height)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(format.error_mapper())?;
    picture.apply_orientation(orientation);
    let (width, height) = format.size(picture.width(), picture.height())?;
    let mut pixels: Vec<Rgba> = match picture {
        DynamicImage::ImageRgb8(samples) => palette_from_triples(&samples),
        other => other.into_rgba8().as_chunks().0.to_vec(),
    };
    // Many programs write 32 bits a pixel and leave the fourth byte zero, meaning nothing by it.
    if pixels.iter().all(|pixel| pixel[3] == 0) && pixels.iter().any(|&pixel| Rgb::of(pixel) != Rgb::default()) {
        pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
    Ok(Bitmap::from_rgba(width, height, pixels))
}

/// The picture's size and its bytes, in the decoder's own colour type.
fn raw_samples(format: PictureFormat, decoder: impl ImageDecoder) -> Result<((u16, u16), Vec<u8>), Error> {
    let (width, height) = decoder.dimensions();
    let size = format.size(width, height)?;
    let mut raw_samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut raw_samples).map_err(format.error_mapper())?;
    Ok((size, raw_samples))
}

/// Builds an indexed bitmap from a decoder that was set up to give each palette index as a grey level.
fn indexed(format: PictureFormat, decoder: impl ImageDecoder, palette: Vec<Rgba>) -> Result<Bitmap, Error> {
    let pixel_bytes = decoder.color_type().bytes_per_pixel();
    let ((width, height), raw_samples) = raw_samples(format, decoder)?;
    Ok(Bitmap::from_indices(width, height, raw_samples.into_iter().step_by(pixel_bytes.into()).collect(), palette))
}

/// The samples of a true-colour file, with alpha only if the picture needs it.
fn samples(bitmap: &Bitmap) -> (Vec<u8>, ExtendedColorType) {
    if bitmap.is_opaque() {
        return (triples(&bitmap.rgba()), ExtendedColorType::Rgb8);
    }
    let mut pixels = bitmap.rgba().into_owned();
    if pixels.iter().all(|pixel| pixel[3] == 0) {
        // `true_colour` reads an all-transparent picture as opaque unless it is also all black.
        pixels.fill(crate::CLEAR);
    }
    (pixels.into_flattened(), ExtendedColorType::Rgba8)
}

pub fn decode_jpeg(bytes: &[u8]) -> Result<Bitmap, Error> {
    true_colour(Jpeg, JpegDecoder::new(Cursor::new(bytes)).map_err(Jpeg.error_mapper())?)
}

pub fn decode_webp(bytes: &[u8]) -> Result<Bitmap, Error> {
    true_colour(WebP, WebPDecoder::new(Cursor::new(bytes)).map_err(WebP.error_mapper())?)
}

pub fn count_webp_frames(bytes: &[u8]) -> usize {
    crate::riff::chunks(bytes).filter(|(name, ..)| *name == b"ANMF").count()
}

pub fn decode_webp_frames(bytes: &[u8]) -> Result<Vec<AnimationFrame>, Error> {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(WebP.error_mapper())?;
    let (width, height) = WebP.size(decoder.dimensions().0, decoder.dimensions().1)?;
    check_length(count_webp_frames(bytes), (width, height))?;
    let shown = |frame: image::Frame| {
        let bitmap = Bitmap::from_rgba(width, height, frame.buffer().as_chunks().0.to_vec());
        AnimationFrame::shown(bitmap, frame.delay().into())
    };
    decoder.into_frames().map(|frame| frame.map(shown).map_err(WebP.error_mapper())).collect()
}

/// "BM" also starts many a text, so the size of the second header is checked too.
pub fn is_bmp(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BM") && matches!(bytes.get(14..18), Some([12..=124, 0, 0, 0]))
}

pub fn decode_bmp(bytes: &[u8]) -> Result<Bitmap, Error> {
    const FILE_HEADER_BYTES: usize = 14;
    const OS2_HEADER_BYTES: u8 = 12;
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(Bmp.error_mapper())?;
    let (Some(entries), Some(&[.., start0, start1, _, _, header_bytes])) =
        (decoder.get_palette(), bytes.first_chunk::<15>())
    else {
        return true_colour(Bmp, decoder);
    };
    // The decoder's own indexed mode fails on packed and run-length files, so it is given a palette of greys instead.
    let mut grey = bytes.to_vec();
    let table = FILE_HEADER_BYTES + usize::from(header_bytes)..u16::from_le_bytes([start0, start1]).into();
    let table = grey.get_mut(table).ok_or_else(|| Error::cut_short(Bmp.name()))?;
    let entry_bytes = if header_bytes == OS2_HEADER_BYTES { 3 } else { 4 };
    let count = entries.len().min(table.len() / entry_bytes);
    table.chunks_exact_mut(entry_bytes).zip(0..=u8::MAX).for_each(|(entry, index)| entry.fill(index));
    let palette = palette_from_triples(entries[..count].as_flattened());
    indexed(Bmp, BmpDecoder::new(Cursor::new(grey)).map_err(Bmp.error_mapper())?, palette)
}

pub fn encode_bmp(bitmap: &Bitmap) -> Result<Vec<u8>, Error> {
    let (width, height) = (bitmap.width.into(), bitmap.height.into());
    let mut file = Vec::new();
    let mut encoder = BmpEncoder::new(&mut file);
    match &bitmap.pixels {
        Pixels::Indexed { .. } if !bitmap.is_opaque() => return Err(Bmp.cannot_hold("a palette with clear entries")),
        Pixels::Indexed { indices, palette } => {
            let entries: Vec<_> = palette.iter().map(|&entry| Rgb::of(entry).channels()).collect();
            encoder.encode_with_palette(indices, width, height, ExtendedColorType::L8, Some(&entries))
        }
        Pixels::Rgba(_) => {
            let (samples, layout) = samples(bitmap);
            encoder.encode(&samples, width, height, layout)
        }
    }
    .map_err(Bmp.error_mapper())?;
    Ok(file)
}

const TGA_HEADER_BYTES: usize = 18;
const TGA_MAPPED: u8 = 1;
const TGA_TRUE_COLOUR: u8 = 2;
const TGA_GREY: u8 = 3;
const TGA_RUN_LENGTH: u8 = 8;
const TGA_ORDER: u8 = 0x30;
const TGA_TOP_ROW_FIRST: u8 = 0x20;

/// TGA has no signature, so every field of the header has to make sense.
pub fn is_tga(bytes: &[u8]) -> bool {
    let Some(&[_, has_map, kind, _, _, _, _, entry_bits, .., w0, w1, h0, h1, bits, flags]) =
        bytes.first_chunk::<TGA_HEADER_BYTES>()
    else {
        return false;
    };
    let is_colour = |bits| matches!(bits, 15 | 16 | 24 | 32);
    let layout_fits = match kind & !TGA_RUN_LENGTH {
        TGA_MAPPED => has_map == 1 && matches!(bits, 8 | 16),
        TGA_GREY => matches!(bits, 8 | 16),
        TGA_TRUE_COLOUR => is_colour(bits),
        _ => false,
    };
    let map_fits = has_map == 0 || (has_map == 1 && is_colour(entry_bits));
    layout_fits && map_fits && [w0, w1] != [0, 0] && [h0, h1] != [0, 0] && flags < 0x40
}

pub fn decode_tga(bytes: &[u8]) -> Result<Bitmap, Error> {
    let cut_short = || Error::cut_short(Tga.name());
    let (header, rest) = bytes.split_first_chunk::<TGA_HEADER_BYTES>().ok_or_else(cut_short)?;
    let &[id_length, _, kind, first0, first1, count0, count1, entry_bits, .., bits, flags] = header;
    let is_indexed = kind & !TGA_RUN_LENGTH == TGA_MAPPED && bits == 8;
    let is_high_colour = kind & !TGA_RUN_LENGTH == TGA_TRUE_COLOUR && bits <= 16;
    if !is_indexed && !is_high_colour {
        return true_colour(Tga, TgaDecoder::new(Cursor::new(bytes)).map_err(Tga.error_mapper())?);
    }
    let entry_bytes = usize::from(entry_bits.div_ceil(8));
    let map_bytes = usize::from(u16::from_le_bytes([count0, count1])) * entry_bytes;
    let (map, pixels) =
        rest.get(id_length.into()..).and_then(|rest| rest.split_at_checked(map_bytes)).ok_or_else(cut_short)?;

    // The decoder drops indices and refuses two-byte colours, so it is shown the same pixels as a greyscale file.
    let mut grey = [header, pixels].concat();
    grey[..8].fill(0);
    grey[2] = kind & TGA_RUN_LENGTH | TGA_GREY;
    [grey[16], grey[17]] = if is_indexed { [8, flags & TGA_ORDER] } else { [16, flags & TGA_ORDER | 8] };
    let decoder = TgaDecoder::new(Cursor::new(grey)).map_err(Tga.error_mapper())?;
    if is_high_colour {
        let (size, raw_samples) = raw_samples(Tga, decoder)?;
        return Ok(Bitmap::from_rgba(size.0, size.1, raw_samples.chunks_exact(2).map(tga_entry).collect()));
    }
    let mut palette = vec![BLACK; u16::from_le_bytes([first0, first1]).into()];
    palette.extend(map.chunks_exact(entry_bytes).map(tga_entry));
    indexed(Tga, decoder, palette)
}

fn tga_entry(entry: &[u8]) -> Rgba {
    match *entry {
        [blue, green, red, alpha] => [red, green, blue, alpha],
        [blue, green, red] => [red, green, blue, u8::MAX],
        [low, high] => {
            let level = |shift: u16| ((u16::from_le_bytes([low, high]) >> shift & 31) * 255 / 31) as u8;
            [level(10), level(5), level(0), u8::MAX]
        }
        _ => BLACK,
    }
}

pub fn encode_tga(bitmap: &Bitmap) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let Pixels::Indexed { indices, palette } = &bitmap.pixels else {
        let (samples, layout) = samples(bitmap);
        // The encoder lets runs cross rows, which the format forbids and other programs refuse.
        let encoder = TgaEncoder::new(&mut file).disable_rle();
        encoder.encode(&samples, bitmap.width.into(), bitmap.height.into(), layout).map_err(Tga.error_mapper())?;
        return Ok(file);
    };
    let entry_bytes = if palette.iter().all(|entry| entry[3] == u8::MAX) { 3 } else { 4 };
    file.extend([0, 1, TGA_MAPPED, 0, 0]);
    file.extend((palette.len() as u16).to_le_bytes());
    file.push(entry_bytes * 8);
    file.extend([0, 0, bitmap.width, bitmap.height].into_iter().flat_map(u16::to_le_bytes));
    file.extend([8, TGA_TOP_ROW_FIRST]);
    for &[red, green, blue, alpha] in palette {
        file.extend(&[blue, green, red, alpha][..entry_bytes.into()]);
    }
    file.extend(indices);
    Ok(file)
}
