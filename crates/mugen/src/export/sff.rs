//! The sprite file: SFF 2.00 with RLE8, the newest form that M.U.G.E.N 1.0 reads.

use vscc_core::Point;
use vscc_media::Rgb;

use crate::read::sff::{COLOURS, SIGNATURE};

const VERSION: [u8; 4] = [0, 0, 0, 2];
const HEADER_BYTES: usize = 512;
const PALETTE_ENTRY_BYTES: usize = 16;
const SPRITE_ENTRY_BYTES: usize = 28;
const RLE8: u8 = 2;
const DEPTH: u8 = 8;
const RUN_MARK: u8 = 0x40;
const RUN_MASK: u8 = 0xC0;
const LONGEST_RUN: usize = 0x3F;

/// How many solid colours can have an index that is not taken for a run. A lone pixel of any other takes two bytes.
pub const CHEAP_INDICES: usize = COLOURS - 1 - (LONGEST_RUN + 1);

/// The index for a palette's next solid colour, when `used` have one already.
pub fn cheapest_index(used: usize) -> u8 {
    let (cheap, dear) = ((1..RUN_MARK).chain(2 * RUN_MARK..=u8::MAX), RUN_MARK..2 * RUN_MARK);
    cheap.chain(dear).nth(used).unwrap_or(u8::MAX)
}

/// The group and number of a sprite or a palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub u16, pub u16);

/// Indexed pixels, packed.
#[derive(Clone, Debug)]
pub struct Packed {
    width: u16,
    height: u16,
    data: Vec<u8>,
}

impl Packed {
    /// An empty picture becomes one clear pixel, as a sprite with no data would be taken for a link.
    pub fn new(width: u16, height: u16, pixels: &[u8]) -> Self {
        if pixels.is_empty() {
            return Self::new(1, 1, &[0]);
        }
        let mut data = Vec::with_capacity(pixels.len() / 2);
        data.extend((pixels.len() as u32).to_le_bytes());
        for run in pixels.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(LONGEST_RUN)) {
            if run.len() > 1 || run[0] & RUN_MASK == RUN_MARK {
                data.push(RUN_MARK | run.len() as u8);
            }
            data.push(run[0]);
        }
        Self { width, height, data }
    }

    pub fn into_data(self) -> Vec<u8> {
        self.data
    }
}

/// A sprite's place in the file.
#[derive(Clone, Copy, Debug)]
pub struct Position(usize);

#[derive(Debug)]
enum Source {
    Own(Packed),
    Linked(Position),
}

#[derive(Debug)]
struct SpriteRecord {
    key: Key,
    axis: Point,
    size: (u16, u16),
    palette: usize,
    source: Source,
}

#[derive(Debug, Default)]
pub struct Sff {
    palettes: Vec<(Key, Vec<Rgb>)>,
    sprites: Vec<SpriteRecord>,
}

impl Sff {
    /// Returns the number by which a sprite names it.
    pub fn add_palette(&mut self, key: Key, colours: Vec<Rgb>) -> usize {
        self.palettes.push((key, colours));
        self.palettes.len() - 1
    }

    pub fn add(&mut self, key: Key, axis: Point, pixels: Packed, palette: usize) -> Position {
        let size = (pixels.width, pixels.height);
        self.sprites.push(SpriteRecord { key, axis, size, palette, source: Source::Own(pixels) });
        Position(self.sprites.len() - 1)
    }

    /// The same pixels and palette under another key and axis.
    pub fn link(&mut self, key: Key, axis: Point, original: Position) {
        let SpriteRecord { size, palette, .. } = self.sprites[original.0];
        self.sprites.push(SpriteRecord { key, axis, size, palette, source: Source::Linked(original) });
    }

    /// `None` if it is more than the format's 16-bit links and 32-bit offsets reach.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let (mut tables, mut data) = (Vec::new(), Vec::new());
        let short = |value: usize| u16::try_from(value).ok();
        let mut store = |tables: &mut Vec<u8>, bytes: &[u8]| {
            tables.extend(u32::try_from(data.len()).ok()?.to_le_bytes());
            tables.extend(u32::try_from(bytes.len()).ok()?.to_le_bytes());
            data.extend_from_slice(bytes);
            Some(())
        };
        for (Key(group, number), colours) in &self.palettes {
            tables.extend([*group, *number, COLOURS as u16, 0].into_iter().flat_map(u16::to_le_bytes));
            let padded = colours.iter().copied().chain(std::iter::repeat(Rgb::default())).take(COLOURS);
            store(&mut tables, &padded.flat_map(|Rgb(red, green, blue)| [red, green, blue, 0]).collect::<Vec<_>>())?;
        }
        for SpriteRecord { key, axis, size, palette, source } in &self.sprites {
            let (link, bytes) = match source {
                Source::Own(packed) => (0, packed.data.as_slice()),
                Source::Linked(original) => (short(original.0)?, &[][..]),
            };
            let fields = [key.0, key.1, size.0, size.1, axis.x as u16, axis.y as u16, link];
            tables.extend(fields.into_iter().flat_map(u16::to_le_bytes));
            tables.extend([RLE8, DEPTH]);
            store(&mut tables, bytes)?;
            tables.extend([short(*palette)?, 0].into_iter().flat_map(u16::to_le_bytes));
        }
        let sprites_at = HEADER_BYTES + self.palettes.len() * PALETTE_ENTRY_BYTES;
        let data_at = sprites_at + self.sprites.len() * SPRITE_ENTRY_BYTES;
        let end = data_at + data.len();

        let mut file = Vec::with_capacity(end);
        file.extend([SIGNATURE, &VERSION, &[0; 8], &VERSION, &[0; 8]].concat());
        for field in [sprites_at, self.sprites.len(), HEADER_BYTES, self.palettes.len(), data_at, data.len(), end, 0] {
            file.extend(u32::try_from(field).ok()?.to_le_bytes());
        }
        file.resize(HEADER_BYTES, 0);
        file.extend(tables);
        file.extend(data);
        Some(file)
    }
}
