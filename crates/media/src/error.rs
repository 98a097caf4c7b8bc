//! What can be wrong with a file. Each message gives the cause and a remedy; the caller adds the file's name.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the file is empty; copy or save it again")]
    Empty,
    #[error("this is not a PCX, BMP, PNG, GIF, TGA, JPEG or WebP picture; save it as PNG in a paint program")]
    NotAPicture,
    #[error("this is not a WAV, VOC, OGG, FLAC or MP3 sound; save it as WAV in a sound editor")]
    NotASound,
    #[error("this is not a .pal, .gpl or .act palette; save it as a GIMP or JASC palette in a paint program")]
    NotAPalette,
    #[error("this {format} file is damaged ({cause}); restore it or save it again from the program that made it")]
    Damaged { format: &'static str, cause: String },
    #[error("this kind of {format} file cannot be read ({cause}); save it as {instead}")]
    Unsupported { format: &'static str, cause: String, instead: &'static str },
    #[error(
        "the picture is {width}x{height}, past the limit of 16,384 pixels a side and 128 million pixels; \
         split it or scale it down"
    )]
    PictureTooLarge { width: u32, height: u32 },
    #[error("the animation's frames are past the limit of 65,535 frames and 128 million pixels in all; split it")]
    AnimationTooLarge,
    #[error(
        "the archive is past the limit of 100,000 files and 1 GiB in all; unpack it, and choose the folder that you want"
    )]
    ArchiveTooLarge,
    #[error("the sound is past the limit of 256 MiB; shorten it")]
    SoundTooLarge,
    #[error("a {format} file cannot hold {what}; save it as {instead}")]
    CannotHold { format: &'static str, what: &'static str, instead: &'static str },
}

impl Error {
    pub(crate) fn damaged(format: &'static str, cause: impl Display) -> Self {
        Self::Damaged { format, cause: cause.to_string().trim_end_matches('.').to_owned() }
    }

    pub(crate) fn cut_short(format: &'static str) -> Self {
        Self::damaged(format, "it ends too soon")
    }

    pub(crate) fn from_io(format: &'static str, error: &std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Self::cut_short(format),
            _ => Self::damaged(format, error),
        }
    }
}

/// Runs another crate's decoder, which may panic on a file that it did not foresee.
pub(crate) fn guarded<T>(format: &'static str, decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(Error::damaged(format, "its data makes no sense")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoder_that_panics_gives_an_error() {
        let result: Result<(), Error> = guarded("PNG", || panic!("unforeseen"));
        assert!(matches!(result, Err(Error::Damaged { format: "PNG", .. })));
    }
}
