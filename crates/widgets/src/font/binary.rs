//! ASCII.VS, as docs/font.md lays it out.

use std::io::{self, Read};

use byteorder::{LE, ReadBytesExt};

use super::design::{FaceDesign, Glyph};
use super::{Font, FontError};

const MAGIC: &[u8] = b"VSFONT\x1a";
const VERSION: u8 = 1;

impl Font {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FontError> {
        let (&version, mut rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(FontError::NotAFont)?;
        if version != VERSION {
            return Err(FontError::Version(version));
        }
        let mut face = || read_face(&mut rest).map_err(|_| FontError::Damaged);
        Self::new([face()?, face()?])
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let word = |value: usize| (value as u32).to_le_bytes();
        let mut bytes = [MAGIC, &[VERSION]].concat();
        for design in self.designs() {
            bytes.extend(word(design.drawn.len()));
            for (&character, glyph) in &design.drawn {
                bytes.extend(word(character as usize));
                bytes.push(glyph.advance);
                bytes.extend(glyph.rows);
            }
            bytes.extend(word(design.composed.values().map(Vec::len).sum()));
            for (&mark, letters) in &design.composed {
                let characters = letters.iter().flat_map(|&(letter, base)| [letter, base, mark]);
                bytes.extend(characters.flat_map(|character| word(character as usize)));
            }
        }
        bytes
    }
}

fn read_face(bytes: &mut &[u8]) -> io::Result<FaceDesign> {
    let mut design = FaceDesign::default();
    for _ in 0..bytes.read_u32::<LE>()? {
        let character = read_char(bytes)?;
        let mut glyph = Glyph { advance: bytes.read_u8()?, ..Glyph::default() };
        bytes.read_exact(&mut glyph.rows)?;
        if !(1..=8).contains(&glyph.advance) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        design.drawn.insert(character, glyph);
    }
    for _ in 0..bytes.read_u32::<LE>()? {
        let (letter, base, mark) = (read_char(bytes)?, read_char(bytes)?, read_char(bytes)?);
        design.composed.entry(mark).or_default().push((letter, base));
    }
    Ok(design)
}

fn read_char(bytes: &mut &[u8]) -> io::Result<char> {
    char::from_u32(bytes.read_u32::<LE>()?).ok_or(io::ErrorKind::InvalidData.into())
}
