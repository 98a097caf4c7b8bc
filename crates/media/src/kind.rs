//! Telling pictures, sounds and palettes apart without decoding them.

use crate::{PaletteFormat, PictureFormat, SoundFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Picture,
    Sound,
    Palette,
}

impl Kind {
    /// How much of the start of a file [`Kind::of`] needs.
    pub const SNIFF_BYTES: usize = 1024;

    /// What a file is, from the whole of it or its first [`Kind::SNIFF_BYTES`].
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if PictureFormat::of(bytes).is_some() {
            Some(Self::Picture)
        } else if SoundFormat::of(bytes).is_some() {
            Some(Self::Sound)
        } else {
            PaletteFormat::of(bytes).map(|_| Self::Palette)
        }
    }

    /// The usual extensions, in lower case and without the dot.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &["pcx", "bmp", "png", "gif", "tga", "jpg", "jpeg", "webp", "apng", "pvr", "ccz"],
            Self::Sound => &["wav", "voc", "ogg", "flac", "mp3"],
            Self::Palette => &["pal", "gpl", "act"],
        }
    }

    /// What a file's name claims that it is.
    pub fn of_extension(extension: &str) -> Option<Self> {
        [Self::Picture, Self::Sound, Self::Palette]
            .into_iter()
            .find(|kind| kind.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension)))
    }
}
