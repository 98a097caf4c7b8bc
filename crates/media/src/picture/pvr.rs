//! PowerVR textures of versions 2 and 3, as cocos games keep their sheets, and the zlib wrapper of a `.pvr.ccz`.

use std::io::{self, Read};

use byteorder::{LE, ReadBytesExt};
use flate2::read::ZlibDecoder;

use super::PictureFormat;
use crate::{Bitmap, Error, OPAQUE, Rgba};

const FORMAT: PictureFormat = PictureFormat::Pvr;
const WRAPPER_BYTES: usize = 16;
const HEADER_WORDS: usize = 13;
const VERSION_3: u32 = u32::from_le_bytes(*b"PVR\x03");
const VERSION_2: u32 = u32::from_le_bytes(*b"PVR!");
/// Flags, of version 3 and of version 2.
const PREMULTIPLIED: u32 = 2;
const UPSIDE_DOWN: u32 = 0x1_0000;

/// The bits of red, green, blue and alpha.
type Depths = [u8; 4];
/// The kinds of pixel that are read, each with its number in version 2.
const KINDS: [(u8, Depths); 5] =
    [(0x10, [4, 4, 4, 4]), (0x11, [5, 5, 5, 1]), (0x12, [8, 8, 8, 8]), (0x13, [5, 6, 5, 0]), (0x15, [8, 8, 8, 0])];

pub fn is_pvr(bytes: &[u8]) -> bool {
    [b"CCZ!", b"PVR\x03"].iter().any(|start| bytes.starts_with(*start)) || bytes.get(44..48) == Some(b"PVR!")
}

fn colour(bytes: &[u8], depths: Depths) -> Rgba {
    // Whole bytes come red first, and a word has red in its top bits.
    let mut bits = match *bytes {
        [low, high] => u32::from_be_bytes([high, low, 0, 0]),
        _ => u32::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))),
    };
    depths.map(|depth| {
        bits = bits.rotate_left(depth.into());
        let most = (1 << depth) - 1;
        ((bits & most) * 255).checked_div(most).map_or(OPAQUE, |level| level as u8)
    })
}

fn straightened([red, green, blue, alpha]: Rgba) -> Rgba {
    let [red, green, blue] =
        [red, green, blue].map(|it| (u16::from(it) * 255 / u16::from(alpha.max(1))).min(255) as u8);
    [red, green, blue, alpha]
}

fn read(mut file: impl Read) -> Result<Bitmap, Error> {
    let damaged = |error: io::Error| Error::from_io(FORMAT.name(), &error);
    let mut header = [0; HEADER_WORDS];
    file.read_u32_into::<LE>(&mut header).map_err(damaged)?;
    let (size, kind, flags, notes) = match header {
        [VERSION_3, flags, order, depths, _, _, height, width, .., notes] => {
            let kind = KINDS.iter().find(|it| it.1 == depths.to_le_bytes() && order.to_le_bytes().starts_with(b"rgb"));
            ((width, height), kind, flags & PREMULTIPLIED, notes)
        }
        [_, height, width, _, flags, .., VERSION_2, _] => {
            ((width, height), KINDS.iter().find(|it| it.0 == flags as u8), flags & UPSIDE_DOWN, 0)
        }
        _ => return Err(Error::damaged(FORMAT.name(), "it holds no texture")),
    };
    let (width, height) = FORMAT.size(size.0, size.1)?;
    let cause = "its pixels are packed for a graphics card".to_owned();
    let &(_, depths) = kind.ok_or(Error::Unsupported { format: FORMAT.name(), cause, instead: "PNG" })?;
    let pixel_bytes = usize::from(depths.iter().sum::<u8>() / 8);
    let (mut samples, length) = (Vec::new(), usize::from(width) * usize::from(height) * pixel_bytes);
    io::copy(&mut file.by_ref().take(notes.into()), &mut io::sink()).map_err(damaged)?;
    if file.take(length as u64).read_to_end(&mut samples).map_err(damaged)? < length {
        return Err(Error::cut_short(FORMAT.name()));
    }
    let pixels = samples.chunks_exact(pixel_bytes).map(|bytes| colour(bytes, depths));
    let pixels = pixels.map(|pixel| if flags == PREMULTIPLIED { straightened(pixel) } else { pixel });
    let bitmap = Bitmap::from_rgba(width, height, pixels.collect());
    Ok(if flags == UPSIDE_DOWN { bitmap.upside_down() } else { bitmap })
}

pub fn decode(bytes: &[u8]) -> Result<Bitmap, Error> {
    match bytes.starts_with(b"CCZ!") {
        true => read(ZlibDecoder::new(bytes.get(WRAPPER_BYTES..).unwrap_or_default())),
        false => read(bytes),
    }
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::ZlibEncoder;

    use super::*;

    fn file(header: [u32; HEADER_WORDS], rest: &[u8]) -> Vec<u8> {
        [header.map(u32::to_le_bytes).as_flattened(), rest].concat()
    }

    #[test]
    fn a_wrapped_texture_of_version_2_is_read_the_right_way_up() {
        let texture =
            file([52, 2, 1, 0, UPSIDE_DOWN | 0x10, 4, 16, 0, 0, 0, 0, VERSION_2, 1], &[0x0f, 0xf0, 0xf8, 0x10]);
        let mut wrapped = [b"CCZ!".as_slice(), &[0; 12]].concat();
        ZlibEncoder::new(texture.as_slice(), Compression::fast()).read_to_end(&mut wrapped).unwrap();
        assert_eq!(*Bitmap::decode(&wrapped).unwrap().rgba(), [[17, 0, 255, 136], [255, 0, 0, 255]]);
    }

    #[test]
    fn a_texture_of_version_3_is_read_or_refused_with_its_cause() {
        let texture = |order: &[u8; 4], depths: Depths, rest: &[u8]| {
            let [order, depths] = [*order, depths].map(u32::from_le_bytes);
            Bitmap::decode(&file([VERSION_3, PREMULTIPLIED, order, depths, 0, 0, 1, 1, 1, 1, 1, 1, 2], rest))
        };
        assert_eq!(*texture(b"rgba", [8; 4], &[9, 9, 51, 17, 0, 51]).unwrap().rgba(), [[255, 85, 0, 51]]);
        assert_eq!(texture(b"rgba", [8; 4], &[9, 9, 51]).unwrap_err(), Error::cut_short("PVR"));
        assert!(matches!(texture(&[3, 0, 0, 0], [0; 4], &[0; 34]), Err(Error::Unsupported { .. })));
    }
}
