//! Picture files.

mod animation;
mod gif;
mod pcx;
mod png;
mod pvr;
mod via_image;

pub use self::animation::{AnimationFrame, decode_animation, is_animated};
pub use self::gif::encode_animation;
use crate::error::guarded;
use crate::{Bitmap, Error, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PictureFormat {
    Pcx,
    Bmp,
    Png,
    Gif,
    Tga,
    Jpeg,
    WebP,
    Pvr,
}

impl PictureFormat {
    /// From the start of a file.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => Some(Self::Pcx),
            _ if pvr::is_pvr(bytes) => Some(Self::Pvr),
            _ if via_image::is_bmp(bytes) => Some(Self::Bmp),
            _ if via_image::is_tga(bytes) => Some(Self::Tga),
            _ => None,
        }
    }

    /// The file's own format, if an edited picture can be saved back in it without losing anything else. That rules out
    /// JPEG, WebP, PVR, animations and 16 bits a channel.
    pub fn rewritable(bytes: &[u8]) -> Option<Self> {
        Self::of(bytes).filter(|format| match format {
            Self::Jpeg | Self::WebP | Self::Pvr => false,
            Self::Gif => gif::count_frames(bytes) == 1,
            Self::Png => png::is_plain(bytes),
            Self::Pcx | Self::Bmp | Self::Tga => true,
        })
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Pcx => "PCX",
            Self::Bmp => "BMP",
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Tga => "TGA",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Pvr => "PVR",
        }
    }

    fn cannot_hold(self, what: &'static str) -> Error {
        Error::CannotHold { format: self.name(), what, instead: "PNG" }
    }

    /// Checks the size that a header gives: it must have pixels, and be within the limits.
    fn size(self, width: u32, height: u32) -> Result<(u16, u16), Error> {
        if width == 0 || height == 0 {
            return Err(Error::damaged(self.name(), "it has no pixels"));
        }
        Bitmap::checked_size(width, height)
    }
}

impl Bitmap {
    /// Reads a picture file; of an animation, the first frame. A photograph is turned the way that a viewer shows it.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        reuse_freed_memory();
        let format =
            PictureFormat::of(bytes).ok_or(if bytes.is_empty() { Error::Empty } else { Error::NotAPicture })?;
        guarded(format.name(), || match format {
            PictureFormat::Pcx => pcx::decode(bytes),
            PictureFormat::Png => png::decode(bytes),
            PictureFormat::Gif => gif::decode(bytes),
            PictureFormat::Bmp => via_image::decode_bmp(bytes),
            PictureFormat::Tga => via_image::decode_tga(bytes),
            PictureFormat::Jpeg => via_image::decode_jpeg(bytes),
            PictureFormat::WebP => via_image::decode_webp(bytes),
            PictureFormat::Pvr => pvr::decode(bytes),
        })
    }

    /// Encodes exactly these pixels, keeping the palette's order. Fails if the format cannot hold them.
    pub fn encode(&self, format: PictureFormat) -> Result<Vec<u8>, Error> {
        format.size(self.width.into(), self.height.into())?;
        match format {
            PictureFormat::Pcx => pcx::encode(self),
            PictureFormat::Png => png::encode(self),
            PictureFormat::Gif => gif::encode(self),
            PictureFormat::Bmp => via_image::encode_bmp(self),
            PictureFormat::Tga => via_image::encode_tga(self),
            PictureFormat::Jpeg | PictureFormat::WebP | PictureFormat::Pvr => Err(format.cannot_hold("exact pixels")),
        }
    }

    /// PNG holds any picture. One with no pixels becomes a single clear pixel.
    pub fn to_png(&self) -> Vec<u8> {
        png::encode(self).or_else(|_| png::encode(&Self::clear(1, 1))).unwrap_or_default()
    }

    fn is_opaque(&self) -> bool {
        !self.any_pixel(|[.., alpha]| alpha < u8::MAX)
    }
}

/// Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise it gets fresh pages from the
/// system for every picture, which takes as long as decoding it.
fn reuse_freed_memory() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20))));
}

/// Opaque entries from bytes of red, green and blue.
fn palette_from_triples(triples: &[u8]) -> Vec<crate::Rgba> {
    triples.as_chunks().0.iter().map(|&triple| Rgb::from(triple).opaque()).collect()
}

fn triples(pixels: &[crate::Rgba]) -> Vec<u8> {
    pixels.iter().flat_map(|&pixel| Rgb::of(pixel).channels()).collect()
}
