//! Aseprite files, and the tags that they and their atlases share.

use std::panic::catch_unwind;

use ah_asefile::AsepriteFile;
use vscc_core::Ticks;
use vscc_media::{Bitmap, Error, MAX_PIXELS};

use super::files::File;
use super::{Clip, Form};
use crate::ArtFrame;
use crate::names::Name;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const OLD_PALETTE: u16 = 0x0004;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;
const VISIBLE_LAYER: u8 = 1;
const REFERENCE_LAYER: u8 = 64;
const LINKED_CEL: usize = 1;

pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub reverse: bool,
    pub ping_pong: bool,
}

pub struct Drawing {
    pub frames: Vec<Bitmap>,
    pub durations: Vec<Option<Ticks>>,
    pub tags: Vec<Tag>,
}

pub fn is_aseprite(start: &[u8]) -> bool {
    start.get(4..6) == Some(&[0xe0, 0xa5])
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged { format: "Aseprite", cause: cause.to_string() }
}

fn part(bytes: &[u8], start: usize, length: usize) -> Result<&[u8], Error> {
    bytes.get(start..start.saturating_add(length)).ok_or_else(|| damaged("it ends too soon"))
}

fn number(bytes: &[u8], start: usize, length: usize) -> Result<usize, Error> {
    Ok(part(bytes, start, length)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// The visible layers of every frame, blended.
pub fn decode(bytes: &[u8]) -> Result<Drawing, Error> {
    if !is_aseprite(bytes) {
        return Err(if bytes.is_empty() { Error::Empty } else { damaged("it does not start like one") });
    }
    let (width, height) = Bitmap::checked_size(number(bytes, 8, 2)? as u32, number(bytes, 10, 2)? as u32)?;
    if usize::from(width) * usize::from(height) * number(bytes, 6, 2)? > MAX_PIXELS {
        return Err(Error::AnimationTooLarge);
    }
    if width == 0 || height == 0 {
        return Err(damaged("it has no pixels"));
    }
    let mut tags = Vec::new();
    let plain = simplified(bytes, &mut tags)?;
    let blend = || {
        let file = AsepriteFile::read(plain.as_slice()).map_err(damaged)?;
        let frames = (0..file.num_frames()).map(|number| file.frame(number)).map(|frame| {
            let pixels = frame.image().as_raw().as_chunks().0.to_vec();
            (Bitmap::from_rgba(width, height, pixels), Some(Ticks::from_millis(frame.duration())))
        });
        Ok(frames.unzip())
    };
    let (frames, durations) = catch_unwind(blend).unwrap_or_else(|_| Err(damaged("its data makes no sense")))?;
    Ok(Drawing { frames, durations, tags })
}

/// Rewrites the file so that the decoder can read it safely. The decoder refuses colour profiles, some tags and an
/// index past the end of the palette, and it does not check the sizes that a file claims.
fn simplified(bytes: &[u8], tags: &mut Vec<Tag>) -> Result<Vec<u8>, Error> {
    let mut plain = part(bytes, 0, HEADER_BYTES)?.to_vec();
    let (mut at, mut layers) = (HEADER_BYTES, 0);
    for _ in 0..number(bytes, 6, 2)? {
        let frame = part(bytes, at, number(bytes, at, 4)?.max(FRAME_HEADER_BYTES))?;
        at += frame.len();
        let (mut rest, mut kept, mut count) = (&frame[FRAME_HEADER_BYTES..], Vec::new(), 0u32);
        while !rest.is_empty() {
            let chunk = part(rest, 0, number(rest, 0, 4)?.max(CHUNK_HEADER_BYTES))?;
            rest = &rest[chunk.len()..];
            let (kind, mut body) = (number(chunk, 4, 2)? as u16, chunk[CHUNK_HEADER_BYTES..].to_vec());
            match kind {
                LAYER if number(&body, 0, 1)? as u8 & REFERENCE_LAYER != 0 => body[0] &= !VISIBLE_LAYER,
                LAYER => {}
                CEL if number(&body, 0, 2)? >= layers => return Err(damaged("a picture is on no layer")),
                CEL if number(&body, 7, 2)? == LINKED_CEL => {}
                CEL => drop(Bitmap::checked_size(number(&body, 16, 2)? as u32, number(&body, 18, 2)? as u32)?),
                TILESET => {
                    let pixels = number(&body, 8, 4)?.saturating_mul(number(&body, 12, 2)? * number(&body, 14, 2)?);
                    (pixels <= MAX_PIXELS).then_some(()).ok_or(Error::AnimationTooLarge)?;
                }
                PALETTE | OLD_PALETTE => fill_palette(kind, &mut body)?,
                TAGS => {
                    *tags = read_tags(&body)?;
                    continue;
                }
                _ => continue,
            }
            layers += usize::from(kind == LAYER);
            count += 1;
            kept.extend(((body.len() + CHUNK_HEADER_BYTES) as u32).to_le_bytes());
            kept.extend(kind.to_le_bytes());
            kept.extend(body);
        }
        plain.extend(((kept.len() + FRAME_HEADER_BYTES) as u32).to_le_bytes());
        plain.extend(&frame[4..6]);
        plain.extend(u16::try_from(count).unwrap_or(u16::MAX).to_le_bytes());
        plain.extend(&frame[8..12]);
        plain.extend(count.to_le_bytes());
        plain.extend(kept);
    }
    Ok(plain)
}

/// Adds black entries up to 256.
fn fill_palette(kind: u16, body: &mut Vec<u8>) -> Result<(), Error> {
    if kind == PALETTE {
        let last = number(body, 8, 4)?;
        if last > body.len() {
            return Err(damaged("its palette ends too soon"));
        }
        body.extend((last..255).flat_map(|_| [0, 0, 0, 0, 0, u8::MAX]));
        body[8..12].copy_from_slice(&(last.max(255) as u32).to_le_bytes());
    } else if part(body, 0, 4)?.starts_with(&[1, 0, 0]) {
        // One packet from entry 0, whose count of 0 means 256.
        body[3] = 0;
        body.resize(4 + 256 * 3, 0);
    }
    Ok(())
}

fn read_tags(body: &[u8]) -> Result<Vec<Tag>, Error> {
    let mut at = 10;
    let read = |_| {
        let (first, last, direction) = (number(body, at, 2)?, number(body, at + 2, 2)?, number(body, at + 4, 1)?);
        let name = part(body, at + 19, number(body, at + 17, 2)?)?;
        at += 19 + name.len();
        let (reverse, ping_pong) = (direction & 1 != 0, direction & 2 != 0);
        Ok(Tag { name: vscc_media::text(name), first, last, reverse, ping_pong })
    };
    (0..number(body, 0, 2)?).map(read).collect()
}

impl Tag {
    /// The frames that it plays, out of `count`.
    pub fn played(&self, count: usize) -> Option<Vec<usize>> {
        let mut played: Vec<usize> = (self.first..=self.last.min(count.checked_sub(1)?)).collect();
        if self.reverse {
            played.reverse();
        }
        if self.ping_pong {
            let between = played.get(1..played.len().saturating_sub(1)).unwrap_or_default().to_vec();
            played.extend(between.into_iter().rev());
        }
        Some(played).filter(|played| !played.is_empty())
    }
}

/// A clip for each tag, or one for the whole file if it has none.
pub(super) fn tagged(file: &File, frames: Vec<ArtFrame>, tags: &[Tag]) -> Vec<Clip> {
    let clip = |tag: &Tag| {
        let played = tag.played(frames.len())?.into_iter().map(|at| frames[at].clone());
        Some(Clip::new(file.inside(), Name::of(&tag.name), Form::Drawing, played.collect()))
    };
    let mut clips: Vec<Clip> = tags.iter().filter_map(clip).collect();
    if clips.is_empty() {
        clips.push(Clip::new(file.folders(), Name::of(&file.stem()), Form::Drawing, frames));
    }
    clips
}
