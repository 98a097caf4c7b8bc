//! Aseprite files, and the tags that they and their atlases share.

use std::iter::repeat_n;
use std::panic::catch_unwind;

use ah_asefile::AsepriteFile;
use vscc_core::Ticks;
use vscc_media::{Bitmap, Error, MAX_PIXELS, OPAQUE, Rgba, faded};

use super::files::File;
use super::{Clip, Form};
use crate::ArtFrame;
use crate::names::Name;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const OLD_PALETTE: u16 = 0x0004;
const OLDEST_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;
const VISIBLE_LAYER: u8 = 1;
const REFERENCE_LAYER: u8 = 64;
const GROUP_LAYER: usize = 1;
const LINKED_CEL: usize = 1;
/// A flag of the header.
const GROUPS_HAVE_OPACITY: usize = 2;
const PIXEL_SHAPE: std::ops::Range<usize> = 34..36;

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
    let header = part(bytes, 0, HEADER_BYTES)?;
    let (across, down) = match header[PIXEL_SHAPE] {
        [across @ 1..=4, down @ 1..=4] if across != down => (u16::from(across), u16::from(down)),
        _ => (1, 1),
    };
    let stretched = |at, times: u16| Ok::<_, Error>(number(header, at, 2)? as u32 * u32::from(times));
    let (width, height) = Bitmap::checked_size(stretched(8, across)?, stretched(10, down)?)?;
    if usize::from(width) * usize::from(height) * number(header, 6, 2)? > MAX_PIXELS {
        return Err(Error::AnimationTooLarge);
    }
    if width == 0 || height == 0 {
        return Err(damaged("it has no pixels"));
    }
    let mut sprite = Sprite { header, palette: vec![[0, 0, 0, OPAQUE]; 256], ..Sprite::default() };
    let (mut at, mut frames, mut durations) = (HEADER_BYTES, Vec::new(), Vec::new());
    for _ in 0..number(header, 6, 2)? {
        let frame = part(bytes, at, number(bytes, at, 4)?.max(FRAME_HEADER_BYTES))?;
        at += frame.len();
        sprite.read_frame(&frame[FRAME_HEADER_BYTES..])?;
        let alone = sprite.last_frame_alone()?;
        let blend = || Ok(AsepriteFile::read(alone.as_slice()).map_err(damaged)?.frame(0).image());
        let image = catch_unwind(blend).unwrap_or_else(|_| Err(damaged("its data makes no sense")))?;
        let rows = image.as_raw().as_chunks::<4>().0.chunks((width / across).into());
        let pixels =
            rows.flat_map(|row| repeat_n(row, down.into())).flatten().flat_map(|&it| repeat_n(it, across.into()));
        frames.push(Bitmap::from_rgba(width, height, pixels.collect()));
        durations.push(Some(Ticks::from_millis(number(frame, 8, 2)? as u32)));
    }
    Ok(Drawing { frames, durations, tags: sprite.tags })
}

struct Layer<'a> {
    chunk: &'a [u8],
    /// With that of the groups that it is in, and 0 if it or any of them is hidden.
    opacity: u8,
}

struct Cel<'a> {
    layer: usize,
    z_index: i16,
    chunk: &'a [u8],
}

/// A file, as far as it has been read.
#[derive(Default)]
struct Sprite<'a> {
    header: &'a [u8],
    layers: Vec<Layer<'a>>,
    /// The opacity of the last layer and of the groups round it, the outermost first.
    nesting: Vec<u8>,
    tilesets: Vec<&'a [u8]>,
    palette: Vec<Rgba>,
    has_new_palette: bool,
    frames: Vec<Vec<Cel<'a>>>,
    tags: Vec<Tag>,
}

impl<'a> Sprite<'a> {
    /// The decoder does not check the sizes that a file claims, so this does.
    fn read_frame(&mut self, mut rest: &'a [u8]) -> Result<(), Error> {
        let mut cels = Vec::new();
        while !rest.is_empty() {
            let whole = part(rest, 0, number(rest, 0, 4)?.max(CHUNK_HEADER_BYTES))?;
            rest = &rest[whole.len()..];
            let chunk = &whole[CHUNK_HEADER_BYTES..];
            match number(whole, 4, 2)? as u16 {
                LAYER => self.read_layer(chunk)?,
                CEL => cels.extend(self.read_cel(chunk)?),
                TILESET => {
                    let pixels = number(chunk, 8, 4)?.saturating_mul(number(chunk, 12, 2)? * number(chunk, 14, 2)?);
                    (pixels <= MAX_PIXELS).then_some(()).ok_or(Error::AnimationTooLarge)?;
                    self.tilesets.push(chunk);
                }
                PALETTE => self.read_palette(chunk)?,
                OLD_PALETTE if !self.has_new_palette => self.read_old_palette(chunk, 255)?,
                OLDEST_PALETTE if !self.has_new_palette => self.read_old_palette(chunk, 63)?,
                TAGS => self.tags = read_tags(chunk)?,
                _ => {}
            }
        }
        cels.sort_by_key(|cel: &Cel<'_>| (cel.layer as i32 + i32::from(cel.z_index), cel.z_index));
        self.frames.push(cels);
        Ok(())
    }

    fn read_layer(&mut self, chunk: &'a [u8]) -> Result<(), Error> {
        let own = match (number(chunk, 0, 1)? as u8 & (VISIBLE_LAYER | REFERENCE_LAYER), number(chunk, 2, 2)?) {
            (VISIBLE_LAYER, GROUP_LAYER) if number(self.header, 14, 4)? & GROUPS_HAVE_OPACITY == 0 => OPAQUE,
            (VISIBLE_LAYER, _) => number(chunk, 12, 1)? as u8,
            _ => 0,
        };
        self.nesting.truncate(number(chunk, 4, 2)?);
        let opacity = faded(own, self.nesting.last().copied().unwrap_or(OPAQUE));
        self.nesting.push(opacity);
        self.layers.push(Layer { chunk, opacity });
        Ok(())
    }

    fn read_cel(&self, chunk: &'a [u8]) -> Result<Option<Cel<'a>>, Error> {
        let (layer, z_index) = (number(chunk, 0, 2)?, number(chunk, 9, 2)? as i16);
        let is_shown = self.layers.get(layer).ok_or_else(|| damaged("a picture is on no layer"))?.opacity > 0;
        let chunk = if number(chunk, 7, 2)? == LINKED_CEL {
            self.frames
                .get(number(chunk, 16, 2)?)
                .into_iter()
                .flatten()
                .find(|cel| cel.layer == layer)
                .map(|cel| cel.chunk)
        } else {
            Bitmap::checked_size(number(chunk, 16, 2)? as u32, number(chunk, 18, 2)? as u32)?;
            Some(chunk)
        };
        Ok(chunk.filter(|_| is_shown).map(|chunk| Cel { layer, z_index, chunk }))
    }

    fn read_palette(&mut self, chunk: &[u8]) -> Result<(), Error> {
        let (first, last, mut at) = (number(chunk, 4, 4)?, number(chunk, 8, 4)?, 20);
        for entry in self.palette.iter_mut().take(last.saturating_add(1)).skip(first) {
            entry.copy_from_slice(part(chunk, at + 2, 4)?);
            let is_named = number(chunk, at, 2)? & 1 != 0;
            at += 6 + if is_named { 2 + number(chunk, at + 6, 2)? } else { 0 };
        }
        self.has_new_palette = true;
        Ok(())
    }

    /// Packets of colours, each after a number of entries to skip. A count of 0 means 256.
    fn read_old_palette(&mut self, chunk: &[u8], brightest: u16) -> Result<(), Error> {
        let (mut at, mut index) = (2, 0);
        for _ in 0..number(chunk, 0, 2)? {
            index += number(chunk, at, 1)?;
            let colours = part(chunk, at + 2, ((number(chunk, at + 1, 1)? + 255) % 256 + 1) * 3)?;
            for (entry, colour) in self.palette.iter_mut().skip(index).zip(colours.as_chunks::<3>().0) {
                entry[..3].copy_from_slice(&colour.map(|level| (u16::from(level) * 255 / brightest) as u8));
            }
            (at, index) = (at + 2 + colours.len(), index + colours.len() / 3);
        }
        Ok(())
    }

    /// A file of one frame, with square pixels, a full palette and a plain layer for each cel. The decoder knows nothing
    /// of z-indices, groups' opacity or a palette for each frame, and refuses some files that have more than this.
    fn last_frame_alone(&self) -> Result<Vec<u8>, Error> {
        let entries = self.palette.iter().flat_map(|&[red, green, blue, alpha]| [0, 0, red, green, blue, alpha]);
        let palette = [256u32, 0, 255, 0, 0].into_iter().flat_map(u32::to_le_bytes).chain(entries);
        let mut chunks = vec![(PALETTE, palette.collect::<Vec<u8>>())];
        chunks.extend(self.tilesets.iter().map(|tileset| (TILESET, tileset.to_vec())));
        let cels = || (0..=u16::MAX).zip(self.frames.last().into_iter().flatten());
        for (_, cel) in cels() {
            let Layer { chunk, opacity } = self.layers[cel.layer];
            chunks.push((LAYER, [&chunk[..4], &[0, 0], part(chunk, 6, 6)?, &[opacity], &chunk[13..]].concat()));
        }
        chunks.extend(cels().map(|(layer, cel)| (CEL, [&layer.to_le_bytes(), &cel.chunk[2..]].concat())));
        let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
        let mut frame = [[0xfa, 0xf1, 0xff, 0xff], [0; 4], (chunks.len() as u32).to_le_bytes()].concat();
        frame.extend(chunks.into_iter().flat_map(|(kind, body)| sized([&kind.to_le_bytes()[..], &body].concat())));
        let mut file = [self.header, &sized(frame)].concat();
        file[6..8].copy_from_slice(&[1, 0]);
        file[PIXEL_SHAPE].fill(1);
        Ok(file)
    }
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
