//! SFF sprite archives, versions 1 and 2.

use vscc_core::Point;
use vscc_core::limits::MAX_ITEMS;
use vscc_media::{Bitmap, CLEAR, PictureFormat, Pixels, Rgb, Rgba};

use super::{Bytes, Number, packing};

pub const SIGNATURE: &[u8] = b"ElecbyteSpr\0";
const PCX_HEADER: usize = 128;
const PCX_PALETTE: usize = 768;
pub const COLOURS: usize = 256;
/// A sprite of up to this many pixels is accepted even if most of its data is missing.
const SMALL_AREA: u64 = 256 * 256;
pub const SMALL_PORTRAIT: Number = Number(9000, 0);
pub const LARGE_PORTRAIT: Number = Number(9000, 1);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSff {
    #[error("it is not an SFF sprite file of version 1 or 2; download the character again")]
    Foreign,
    #[error("it holds no sprite that can be read; download the character again")]
    Empty,
    #[error("it is past the limit of 65,535 sprites; remove those that the character does not use")]
    TooMany,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Blank,
    Pcx,
    Version2 { format: u8, depth: u8 },
}

#[derive(Clone, Copy, Debug)]
pub struct SffSprite<'a> {
    pub number: Number,
    pub axis: Point,
    /// Its place in `Sff::palettes`.
    pub palette: usize,
    size: (u32, u32),
    encoding: Encoding,
    data: &'a [u8],
}

#[derive(Debug)]
pub struct Sff<'a> {
    pub sprites: Vec<SffSprite<'a>>,
    /// Index 0 is clear in each.
    pub palettes: Vec<Vec<Rgba>>,
    /// The palettes that the player's choice of colours replaces.
    pub replaced: Vec<usize>,
    /// The choices that a version 2 file holds, in order. None in version 1, whose choices are ACT files.
    pub choices: Option<Vec<usize>>,
    /// Sprites that the header counts and the file lacks.
    pub lost: usize,
}

/// Pads with black and clears index 0.
pub fn palette(colours: impl IntoIterator<Item = Rgba>) -> Vec<Rgba> {
    let mut colours: Vec<Rgba> = colours.into_iter().take(COLOURS).collect();
    colours.resize(COLOURS, Rgb::default().opaque());
    colours[0][3] = 0;
    colours
}

impl<'a> Sff<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, BadSff> {
        let file = Bytes(bytes);
        let mut sff = Self { sprites: vec![], palettes: vec![], replaced: vec![], choices: None, lost: 0 };
        let version = file.u8(15).filter(|_| bytes.starts_with(SIGNATURE));
        let count = file.size(if version == Some(1) { 20 } else { 40 }).ok_or(BadSff::Foreign)?;
        let wanted = count.min(MAX_ITEMS + 1);
        // A file that is cut short keeps the sprites that come before the cut.
        let _ = match version {
            Some(1) => sff.read_version_1(file, wanted),
            Some(2) => sff.read_version_2(file, wanted),
            _ => return Err(BadSff::Foreign),
        };
        sff.lost = count - sff.sprites.len();
        match sff.sprites.len() {
            0 => Err(BadSff::Empty),
            1..=MAX_ITEMS => Ok(sff),
            _ => Err(BadSff::TooMany),
        }
    }

    fn read_version_1(&mut self, file: Bytes<'a>, count: usize) -> Option<()> {
        const RECORD: usize = 32;
        let mut at = file.size(24)?;
        let mut visited = rustc_hash::FxHashSet::default();
        while self.sprites.len() < count && at > 0 && visited.insert(at) {
            let record = Bytes(file.0.get(at..)?.get(..RECORD)?);
            let (next, length, start) = (record.size(0)?, record.size(4)?, at + RECORD);
            let number = Number(record.u16(12)?.into(), record.u16(14)?.into());
            let axis = Point::new(record.i16(8)?, record.i16(10)?);
            let entry = if length == 0 {
                SffSprite { number, axis, ..self.linked(record.u16(16)?) }
            } else {
                let mut data = file.part(start, if next > start { next - start } else { length });
                if record.u8(18)? == 0 || self.palettes.is_empty() {
                    let (pixels, triples) = data.split_at(data.len().saturating_sub(PCX_PALETTE));
                    self.palettes.push(palette(triples.as_chunks().0.iter().map(|&rgb| Rgb::from(rgb).opaque())));
                    data = if pixels.len() > PCX_HEADER { pixels } else { data };
                }
                let side = |low, high| Some(u32::from(Bytes(data).u16(high)?.checked_sub(Bytes(data).u16(low)?)?) + 1);
                let size = side(4, 8).zip(side(6, 10)).unwrap_or_default();
                SffSprite { number, axis, palette: self.palettes.len() - 1, size, encoding: Encoding::Pcx, data }
            };
            if [Number(0, 0), SMALL_PORTRAIT].contains(&number) && !self.replaced.contains(&entry.palette) {
                self.replaced.insert(if number == SMALL_PORTRAIT { self.replaced.len() } else { 0 }, entry.palette);
            }
            self.sprites.push(entry);
            at = next;
        }
        Some(())
    }

    fn read_version_2(&mut self, file: Bytes<'a>, count: usize) -> Option<()> {
        const ENTRY: usize = 28;
        let (literal, translated) = (file.size(52)?, file.size(60)?);
        self.read_palettes(file, literal)?;
        for entry in file.0.get(file.size(36)?..)?.chunks_exact(ENTRY).take(count).map(Bytes) {
            let number = Number(entry.u16(0)?.into(), entry.u16(2)?.into());
            let (axis, palette) = (Point::new(entry.i16(8)?, entry.i16(10)?), entry.u16(24)?.into());
            let start = entry.size(16)?.saturating_add(if entry.u16(26)? & 1 == 0 { literal } else { translated });
            let size = (entry.u16(4)?.into(), entry.u16(6)?.into());
            let encoding = Encoding::Version2 { format: entry.u8(14)?, depth: entry.u8(15)? };
            self.sprites.push(match entry.size(20)? {
                0 => SffSprite { number, axis, palette, ..self.linked(entry.u16(12)?) },
                length => SffSprite { number, axis, palette, size, encoding, data: file.part(start, length) },
            });
        }
        Some(())
    }

    fn read_palettes(&mut self, file: Bytes<'a>, literal: usize) -> Option<()> {
        const ENTRY: usize = 16;
        const PLAYER_GROUP: u16 = 1;
        let has_alpha = file.u8(13)? > 0;
        let mut choices = std::collections::BTreeMap::new();
        // For each palette, the one that holds its colours.
        let mut owners: Vec<usize> = Vec::new();
        let table = file.0.get(file.size(44)?..)?.chunks_exact(ENTRY);
        for (index, entry) in table.take(file.size(48)?.min(MAX_ITEMS)).map(Bytes).enumerate() {
            let data = file.part(literal.saturating_add(entry.size(8)?), entry.size(12)?.min(COLOURS * 4));
            let owner = owners.get(usize::from(entry.u16(6)?)).copied().filter(|_| data.is_empty());
            let colours: &[Rgba] = data.as_chunks().0;
            // Some tools write a version that has alpha and leave it all at zero.
            let keeps_alpha = has_alpha && colours.iter().skip(1).any(|colour| colour[3] > 0);
            let own = colours.iter().map(|&colour| if keeps_alpha { colour } else { Rgb::of(colour).opaque() });
            self.palettes.push(owner.map_or_else(|| palette(own), |owner| self.palettes[owner].clone()));
            owners.push(owner.unwrap_or(index));
            if entry.u16(0)? == PLAYER_GROUP && entry.u16(2)? > 0 {
                choices.entry(entry.u16(2)?).or_insert(index);
            }
        }
        let first = choices.values().next().map(|&first| owners[first]);
        self.replaced = (0..owners.len()).filter(|&index| Some(owners[index]) == first).collect();
        self.choices = Some(choices.into_values().collect());
        Some(())
    }

    /// A link that points forward is an empty sprite.
    fn linked(&self, link: u16) -> SffSprite<'a> {
        let (number, axis) = (Number(0, 0), Point::default());
        let blank = SffSprite { number, axis, palette: 0, size: (0, 0), encoding: Encoding::Blank, data: &[] };
        self.sprites.get(usize::from(link)).copied().unwrap_or(blank)
    }
}

impl SffSprite<'_> {
    /// In pixels, by its header.
    pub fn area(&self) -> u64 {
        let png = |at| Bytes(self.data).array(at).map_or(0, u32::from_be_bytes);
        let (width, height) = match self.encoding {
            Encoding::Version2 { format: 10.., .. } => (png(20), png(24)),
            _ => self.size,
        };
        u64::from(width) * u64::from(height)
    }

    /// The most pixels that its data could give, if it were packed as tightly as its encoding can.
    fn capacity(&self) -> u64 {
        const DEFLATE_RATIO: u64 = 1032;
        let bytes = self.data.len() as u64;
        match self.encoding {
            Encoding::Pcx | Encoding::Version2 { format: 2, .. } => bytes * packing::BEST_BYTE_RUNS,
            Encoding::Version2 { format: 3 | 4, .. } => bytes * packing::BEST_FIVE_BIT,
            Encoding::Version2 { format: 10.., .. } => {
                let [depth, colour_type] = Bytes(self.data).array(28).unwrap_or_default();
                let channels = match colour_type {
                    2 => 3,
                    4 => 2,
                    6 => 4,
                    _ => 1,
                };
                bytes * DEFLATE_RATIO * 8 / (u64::from(depth.max(1)) * channels)
            }
            Encoding::Version2 { depth, .. } => bytes / u64::from(depth / 8).max(1),
            Encoding::Blank => 0,
        }
    }

    /// Decodes the sprite, with the palette `colours` unless it is true colour. The error says why it cannot be read.
    pub fn bitmap(&self, colours: &[Rgba]) -> Result<Bitmap, String> {
        let (width, height) = Bitmap::checked_size(self.size.0, self.size.1).map_err(|error| error.to_string())?;
        let count = usize::from(width) * usize::from(height);
        // Missing pixels are padded, so a damaged size could otherwise turn a few bytes into a huge picture.
        let is_short = |found: u64| self.area() > SMALL_AREA && found < self.area() / 2;
        if is_short(self.capacity()) {
            return Err(format!("its {} bytes cannot hold its {} pixels", self.data.len(), self.area()));
        }
        let enough = |found: usize| match found == 0 || is_short(found as u64) {
            true => Err("its pixels are missing".to_owned()),
            false => Ok(()),
        };
        let indexed = |indices: Vec<u8>| {
            enough(indices.len()).map(|()| Bitmap::from_indices(width, height, indices, colours.to_vec()))
        };
        // The unpacked size that comes first is wrong in real files.
        let packed = self.data.get(4..).unwrap_or_default();
        match self.encoding {
            // Another kind of picture would have a size that `area` does not know.
            Encoding::Version2 { format: 10..=12, .. } if PictureFormat::of(packed) != Some(PictureFormat::Png) => {
                Err("it is not a PNG".to_owned())
            }
            Encoding::Version2 { format: format @ 10..=12, .. } => {
                let bitmap = Bitmap::decode(packed).map_err(|error| error.to_string())?;
                Ok(match bitmap.pixels {
                    Pixels::Indexed { indices, .. } if format == 10 => {
                        Bitmap::from_indices(bitmap.width, bitmap.height, indices, colours.to_vec())
                    }
                    _ => bitmap,
                })
            }
            Encoding::Pcx => match (self.data.split_at_checked(PCX_HEADER), Bytes(self.data).u16(66)) {
                (Some((header @ [_, _, packed, 8, ..], rows)), Some(line)) if header[65] <= 1 && line > 0 => {
                    indexed(packing::pcx(rows, *packed == 1, line.into(), (width.into(), height.into())))
                }
                _ => Err("it is not a PCX of 256 colours".to_owned()),
            },
            Encoding::Blank => Ok(Bitmap::clear(1, 1)),
            _ if count == 0 => Ok(Bitmap::clear(1, 1)),
            Encoding::Version2 { format: 0, depth: depth @ (24 | 32) } => {
                let pixels = self.data.chunks_exact((depth / 8).into()).take(count).map(|pixel| match *pixel {
                    [red, green, blue] => Rgb(red, green, blue).opaque(),
                    [red, green, blue, alpha] => [red, green, blue, alpha],
                    _ => CLEAR,
                });
                enough(pixels.len()).map(|()| Bitmap::from_rgba(width, height, pixels.collect()))
            }
            Encoding::Version2 { format: 0, .. } => indexed(Bytes(self.data).part(0, count).to_vec()),
            Encoding::Version2 { format: 2, .. } => indexed(packing::rle8(packed, count)),
            Encoding::Version2 { format: 3, .. } => indexed(packing::rle5(packed, count)),
            Encoding::Version2 { format: 4, .. } => indexed(packing::lz5(packed, count)),
            Encoding::Version2 { format, .. } => Err(format!("its encoding, {format}, is unknown")),
        }
    }
}
