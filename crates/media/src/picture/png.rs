//! PNG, with the indices of an indexed file kept.

use std::io::Cursor;
use std::time::Duration;

use png::{
    BitDepth, BlendOp, ColorType, Compression, Decoder, DecodingError, DisposeOp, Encoder, Filter, Transformations,
};

use super::animation::{AnimationFrame, check_length};
use super::{PictureFormat, palette_from_triples, triples};
use crate::bitmap::BLACK;
use crate::{Bitmap, CLEAR, Error, Pixels, Rgba, over};

const FORMAT: PictureFormat = PictureFormat::Png;

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => Error::from_io(FORMAT.name(), &error),
        other => Error::damaged(FORMAT.name(), other),
    }
}

/// Whether the file is a single frame of at most 8 bits a channel.
pub fn is_plain(bytes: &[u8]) -> bool {
    Decoder::new(Cursor::new(bytes))
        .read_info()
        .is_ok_and(|reader| reader.info().animation_control.is_none() && reader.info().bit_depth != BitDepth::Sixteen)
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = FORMAT.size(header.width, header.height)?;
    let is_indexed = header.color_type == ColorType::Indexed;
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour_type, depth) = reader.output_color_type();
    let area = usize::from(width) * usize::from(height);

    if colour_type == ColorType::Rgba {
        let mut pixels = vec![CLEAR; area];
        reader.next_frame(pixels.as_flattened_mut()).map_err(damaged)?;
        return Ok(Bitmap::from_rgba(width, height, pixels));
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixels = match colour_type {
        ColorType::Indexed => {
            let info = reader.info();
            let entries = info.palette.as_ref().ok_or_else(|| Error::damaged(FORMAT.name(), "it has no palette"))?;
            let mut palette = palette_from_triples(entries);
            let alphas = info.trns.as_deref().unwrap_or_default();
            palette.resize(palette.len().max(alphas.len()), BLACK);
            palette.iter_mut().zip(alphas).for_each(|(entry, &alpha)| entry[3] = alpha);
            let indices = unpack(samples, frame.line_size, width.into(), depth as usize);
            return Ok(Bitmap::from_indices(width, height, indices, palette));
        }
        _ => true_colours(colour_type, &samples),
    };
    Ok(Bitmap::from_rgba(width, height, pixels))
}

fn true_colours(colour_type: ColorType, samples: &[u8]) -> Vec<Rgba> {
    match colour_type {
        ColorType::Grayscale => samples.iter().map(|&grey| [grey, grey, grey, u8::MAX]).collect(),
        ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        ColorType::Rgba => samples.as_chunks().0.to_vec(),
        ColorType::Rgb | ColorType::Indexed => palette_from_triples(samples),
    }
}

pub fn count_frames(bytes: &[u8]) -> usize {
    let animation = Decoder::new(Cursor::new(bytes)).read_info().ok().and_then(|it| it.info().animation_control);
    animation.map_or(1, |animation| animation.num_frames as usize)
}

pub fn decode_frames(bytes: &[u8]) -> Result<Vec<AnimationFrame>, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (count, (width, height)) = (count_frames(bytes), FORMAT.size(reader.info().width, reader.info().height)?);
    check_length(count, (width, height))?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let (mut canvas, mut frames) = (vec![CLEAR; usize::from(width) * usize::from(height)], Vec::new());
    while frames.len() < count {
        let stored = reader.next_frame(&mut samples).map_err(damaged)?;
        // A first picture with no timing is only for programs that cannot animate.
        let Some(control) = reader.info().frame_control else { continue };
        let rows = (control.y_offset..).take(control.height as usize).map(|y| y as usize * usize::from(width));
        let places = rows.flat_map(|row| (row + control.x_offset as usize..).take(control.width as usize));
        let mut shown = canvas.clone();
        for (at, pixel) in places.zip(true_colours(stored.color_type, &samples[..stored.buffer_size()])) {
            shown[at] = if control.blend_op == BlendOp::Over { over(pixel, shown[at]) } else { pixel };
            match control.dispose_op {
                DisposeOp::None => canvas[at] = shown[at],
                DisposeOp::Background => canvas[at] = CLEAR,
                DisposeOp::Previous => {}
            }
        }
        let parts = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        let delay = Duration::from_secs(control.delay_num.into()) / parts;
        frames.push(AnimationFrame::shown(Bitmap::from_rgba(width, height, shown), delay));
    }
    Ok(frames)
}

/// Expands rows of `bits` a pixel to one byte a pixel.
fn unpack(packed: Vec<u8>, line_size: usize, width: usize, bits: usize) -> Vec<u8> {
    if bits == 8 {
        return packed;
    }
    let index_at = move |row: &[u8], bit: usize| row.get(bit / 8).map_or(0, |byte| byte << (bit % 8) >> (8 - bits));
    packed.chunks_exact(line_size).flat_map(|row| (0..width).map(move |x| index_at(row, x * bits))).collect()
}

pub fn encode(bitmap: &Bitmap) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, bitmap.width.into(), bitmap.height.into());
    encoder.set_compression(Compression::Fast);
    let samples = match &bitmap.pixels {
        Pixels::Indexed { indices, palette } => {
            encoder.set_color(ColorType::Indexed);
            // The fast compressor only shortens runs of zeros, and this filter turns flat colour into them.
            encoder.set_filter(Filter::Sub);
            encoder.set_palette(triples(palette));
            if let Some(last) = palette.iter().rposition(|entry| entry[3] < u8::MAX) {
                encoder.set_trns(palette[..=last].iter().map(|entry| entry[3]).collect::<Vec<_>>());
            }
            indices.as_slice()
        }
        Pixels::Rgba(pixels) => {
            encoder.set_color(ColorType::Rgba);
            pixels.as_flattened()
        }
    };
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(samples).and_then(|()| writer.finish()))
        .map_err(|error| Error::damaged(FORMAT.name(), error))?;
    Ok(file)
}
