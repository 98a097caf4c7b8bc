//! GIF, still and animated.

use std::borrow::Cow;
use std::time::Duration;

use gif::{DecodeOptions, Decoder, DecodingError, DisposalMethod, Encoder, EncodingError, Frame, MemoryLimit, Repeat};

use super::animation::{AnimationFrame, check_length};
use super::{PictureFormat, palette_from_triples, triples};
use crate::bitmap::{BLACK, full_palette};
use crate::{Bitmap, CLEAR, Error, Key, Pixels, Rgba, is_clear};

const FORMAT: PictureFormat = PictureFormat::Gif;
/// GIF counts in hundredths of a second. Viewers lengthen a shorter delay than this.
const SHORTEST_DELAY: u16 = 2;
const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::Io(error) => Error::from_io(FORMAT.name(), &error),
        DecodingError::UnexpectedEof => Error::cut_short(FORMAT.name()),
        other => Error::damaged(FORMAT.name(), other),
    }
}

fn unwritable(error: EncodingError) -> Error {
    Error::damaged(FORMAT.name(), error)
}

/// A frame as it is stored: a rectangle to paint over what came before.
struct Patch {
    /// Position, timing and disposal only; the pixels are in `indices`.
    frame: Frame<'static>,
    indices: Vec<u8>,
    palette: Vec<Rgba>,
}

impl Patch {
    fn read(decoder: &mut Decoder<&[u8]>) -> Result<Option<Self>, Error> {
        let Some(frame) = decoder.next_frame_info().map_err(damaged)?.cloned() else { return Ok(None) };
        Bitmap::checked_size(frame.width.into(), frame.height.into())?;
        let mut palette = palette_from_triples(decoder.palette().map_err(damaged)?);
        if let Some(clear) = frame.transparent.map(usize::from) {
            palette.resize(palette.len().max(clear + 1), BLACK);
            palette[clear][3] = 0;
        }
        let mut indices = vec![0; decoder.buffer_size()];
        decoder.read_into_buffer(&mut indices).map_err(damaged)?;
        Ok(Some(Self { frame, indices, palette }))
    }

    /// The index that fills the canvas around a first frame, if its palette has one.
    fn background(&self, decoder: &Decoder<&[u8]>) -> Option<u8> {
        let declared = decoder.bg_color().filter(|_| self.frame.palette.is_none());
        self.frame.transparent.or(declared.map(|index| index as u8))
    }

    /// Calls `paint` with each pixel of the canvas that the patch covers, and the patch's index there.
    fn cover<P>(&self, canvas: &mut [P], width: u16, paint: impl Fn(&mut P, u8)) {
        let canvas_rows = canvas.chunks_exact_mut(width.into()).skip(self.frame.top.into());
        for (canvas_row, row) in canvas_rows.zip(self.indices.chunks_exact(self.frame.width.max(1).into())) {
            canvas_row.iter_mut().skip(self.frame.left.into()).zip(row).for_each(|(pixel, &index)| paint(pixel, index));
        }
    }

    fn paint(&self, canvas: &mut [Rgba], width: u16) {
        let palette = full_palette(&self.palette);
        self.cover(canvas, width, |pixel, index| {
            if self.frame.transparent != Some(index) {
                *pixel = palette[usize::from(index)];
            }
        });
    }
}

/// The decoder, the first frame, and the size of the canvas, which grows to hold that frame.
type Opened<'a> = (Decoder<&'a [u8]>, Patch, (u16, u16));

fn open(bytes: &[u8]) -> Result<Opened<'_>, Error> {
    let mut options = DecodeOptions::new();
    // Sizes are checked against our own limits instead.
    options.set_memory_limit(MemoryLimit::Unlimited);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    Bitmap::checked_size(decoder.width().into(), decoder.height().into())?;
    let first = Patch::read(&mut decoder)?.ok_or_else(|| Error::damaged(FORMAT.name(), "it has no frames"))?;
    let reach = |canvas: u16, start: u16, length: u16| u32::from(canvas).max(u32::from(start) + u32::from(length));
    let Frame { left, top, width, height, .. } = first.frame;
    let size = FORMAT.size(reach(decoder.width(), left, width), reach(decoder.height(), top, height))?;
    Ok((decoder, first, size))
}

/// The file's header, and then each of its blocks. As viewers do, this skips stray bytes between blocks and needs no
/// trailer. A block that is cut short is kept, for the decoder to refuse.
fn blocks(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let palette_bytes =
        |flags: Option<&u8>| flags.filter(|&flags| flags & 0x80 != 0).map_or(0, |flags| 6 << (flags & 7));
    let (header, mut rest) = bytes.split_at(bytes.len().min(13 + palette_bytes(bytes.get(10))));
    std::iter::once(header).chain(std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(|byte| [EXTENSION, IMAGE, TRAILER].contains(byte))?..];
        let mut length = match rest[0] {
            EXTENSION => 2,
            IMAGE => 11 + palette_bytes(rest.get(9)),
            _ => return None,
        };
        while let Some(&size @ 1..) = rest.get(length) {
            length += 1 + usize::from(size);
        }
        rest.split_off(..rest.len().min(length + 1))
    }))
}

/// The file as the decoder wants it.
fn tidied(bytes: &[u8]) -> Vec<u8> {
    blocks(bytes).chain([&[TRAILER][..]]).collect::<Vec<_>>().concat()
}

pub fn count_frames(bytes: &[u8]) -> usize {
    blocks(bytes).filter(|block| block.first() == Some(&IMAGE)).count()
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, Error> {
    let bytes = tidied(bytes);
    let (decoder, patch, (width, height)) = open(&bytes)?;
    let area = usize::from(width) * usize::from(height);
    if patch.indices.len() == area {
        return Ok(Bitmap::from_indices(width, height, patch.indices, patch.palette));
    }
    if let Some(background) = patch.background(&decoder) {
        let mut canvas = vec![background; area];
        patch.cover(&mut canvas, width, |pixel, index| *pixel = index);
        return Ok(Bitmap::from_indices(width, height, canvas, patch.palette));
    }
    let mut canvas = vec![CLEAR; area];
    patch.paint(&mut canvas, width);
    Ok(Bitmap::from_rgba(width, height, canvas))
}

pub fn decode_frames(bytes: &[u8]) -> Result<Vec<AnimationFrame>, Error> {
    let (count, bytes) = (count_frames(bytes), tidied(bytes));
    let (mut decoder, first, (width, height)) = open(&bytes)?;
    check_length(count, (width, height))?;
    let area = usize::from(width) * usize::from(height);
    let background = first.background(&decoder).map(|index| full_palette(&first.palette)[usize::from(index)]);
    let background = background.filter(|&pixel| !is_clear(pixel)).unwrap_or(CLEAR);
    let mut canvas = vec![background; area];
    let mut frames = Vec::with_capacity(count);
    let mut next = Some(first);
    while let Some(patch) = next {
        let mut shown = canvas.clone();
        patch.paint(&mut shown, width);
        match patch.frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => canvas.copy_from_slice(&shown),
            DisposalMethod::Background => patch.cover(&mut canvas, width, |pixel, _| *pixel = background),
            DisposalMethod::Previous => {}
        }
        let bitmap = Bitmap::from_rgba(width, height, shown);
        frames.push(AnimationFrame::shown(bitmap, Duration::from_millis(10 * u64::from(patch.frame.delay))));
        next = if frames.len() < count { Patch::read(&mut decoder)? } else { None };
    }
    Ok(frames)
}

pub fn encode(bitmap: &Bitmap) -> Result<Vec<u8>, Error> {
    if bitmap.any_pixel(|[.., alpha]| alpha != 0 && alpha != u8::MAX) {
        return Err(FORMAT.cannot_hold("half-clear pixels"));
    }
    let Pixels::Indexed { indices, palette } = &bitmap.pixels else {
        let indexed = bitmap.sprite(Key::None).to_bitmap();
        let is_exact = indexed.rgba().iter().zip(&*bitmap.rgba()).all(|(new, old)| new == old || is_clear(*old));
        return if is_exact { encode(&indexed) } else { Err(FORMAT.cannot_hold("more than 255 colours")) };
    };
    let entries = full_palette(palette);
    let transparent = (0..=u8::MAX).find(|&index| is_clear(entries[usize::from(index)]));
    // There is room for one clear index, so any others become it.
    let merged = |&index: &u8| transparent.filter(|_| is_clear(entries[usize::from(index)])).unwrap_or(index);
    let (width, height) = (bitmap.width, bitmap.height);
    let frame = Frame { width, height, transparent, buffer: indices.iter().map(merged).collect(), ..Frame::default() };
    let mut encoder = Encoder::new(Vec::new(), width, height, &triples(palette)).map_err(unwritable)?;
    encoder.write_frame(&frame).map_err(unwritable)?;
    encoder.into_inner().map_err(unwritable)
}

/// A GIF that loops for ever, on a clear background, with half-clear pixels dithered. Every frame is to have the size
/// of the first.
///
/// Each delay makes up for the rounding of the ones before, so the total duration stays right.
pub fn encode_animation(frames: impl IntoIterator<Item = AnimationFrame>) -> Result<Vec<u8>, Error> {
    let mut frames = frames.into_iter().peekable();
    let (width, height) = frames.peek().map_or((0, 0), |first| (first.bitmap.width, first.bitmap.height));
    FORMAT.size(width.into(), height.into())?;
    let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(unwritable)?;
    encoder.set_repeat(Repeat::Infinite).map_err(unwritable)?;
    let (mut elapsed, mut written) = (Duration::ZERO, 0);
    for AnimationFrame { bitmap, delay } in frames {
        elapsed = elapsed.saturating_add(delay);
        let due = ((elapsed.as_millis() + 5) / 10).saturating_sub(written);
        let delay = due.clamp(SHORTEST_DELAY.into(), u16::MAX.into()) as u16;
        written += u128::from(delay);
        let sprite = bitmap.cropped(0, 0, width, height).sprite(Key::None).dithered();
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Background,
            transparent: Some(0),
            left: sprite.left,
            top: sprite.top,
            width: sprite.width.max(1),
            height: sprite.height.max(1),
            palette: Some(sprite.colours.iter().flat_map(|colour| colour.channels()).collect()),
            buffer: Cow::Borrowed(if sprite.pixels.is_empty() { &[0] } else { &sprite.pixels }),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(unwritable)?;
    }
    encoder.into_inner().map_err(unwritable)
}
