//! Reading one file, with a quick refusal of any that is past a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use vscc_media::{Bitmap, Error, Kind, MAX_SOUND_BYTES};

use crate::ContentsError;

/// A longer file is looked at before it is read.
const SMALL_FILE_BYTES: u64 = 4 << 20;
const FIRST_READ_BYTES: usize = 64 << 10;

/// The whole of a picture, sound or document, unless its start and its length put it past a limit.
pub fn whole(path: &Path) -> Result<Vec<u8>, ContentsError> {
    let mut file = File::open(path)?;
    // Most pictures end within this, and then the length is never asked. On Windows that costs as much as reading.
    let mut bytes = Vec::with_capacity(FIRST_READ_BYTES);
    if (&mut file).take(FIRST_READ_BYTES as u64).read_to_end(&mut bytes)? < FIRST_READ_BYTES {
        return Ok(bytes.as_slice().into());
    }
    let length = file.metadata()?.len();
    if length > SMALL_FILE_BYTES && !crate::names::is_original(&path.to_string_lossy()) {
        match Kind::of(&bytes) {
            Some(Kind::Picture) => {
                if let Err(error @ Error::PictureTooLarge { .. }) = Bitmap::decode(&bytes) {
                    return Err(error.into());
                }
            }
            _ if length <= MAX_SOUND_BYTES as u64 => {}
            Some(Kind::Sound) => return Err(Error::SoundTooLarge.into()),
            _ => return Err(io::Error::from(io::ErrorKind::FileTooLarge).into()),
        }
    }
    bytes.try_reserve_exact((length as usize).saturating_sub(bytes.len())).map_err(io::Error::from)?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As `whole`, but of a long file that is no picture or sound, only enough to see that.
pub fn if_media(path: &Path, length: u64) -> Result<Vec<u8>, ContentsError> {
    if length > SMALL_FILE_BYTES {
        let mut start = Vec::new();
        File::open(path)?.take(Kind::SNIFF_BYTES as u64).read_to_end(&mut start)?;
        if Kind::of(&start).is_none() {
            return Ok(start);
        }
    }
    whole(path)
}
