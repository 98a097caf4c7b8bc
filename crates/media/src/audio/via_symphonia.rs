//! WAV, OGG, FLAC and MP3, which the `symphonia` crate reads.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};

use symphonia::core::errors::Error as LibraryError;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::{Audio, MAX_SAMPLES, SoundFormat};
use crate::Error;

pub fn decode(bytes: &[u8], format: SoundFormat) -> Result<Audio, Error> {
    let refusal = |error| match error {
        LibraryError::IoError(error) => Error::from_io(format.name(), &error),
        LibraryError::Unsupported(cause) => format.unsupported(cause),
        other => Error::damaged(format.name(), other),
    };
    let bytes = if format == SoundFormat::Wav { with_true_sizes(bytes) } else { Cow::Borrowed(bytes) };
    let stream = MediaSourceStream::new(Box::new(Cursor::new(&*bytes)), Default::default());
    let mut reader =
        get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(refusal)?;
    let no_sound = || format.unsupported("it has no sound in a known encoding");
    let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?;
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or_else(no_sound)?;
    let channels = parameters.channels.as_ref().map_or(1, |channels| channels.count());
    if track.num_frames.unwrap_or(0).saturating_mul(channels as u64) > MAX_SAMPLES as u64 {
        return Err(Error::SoundTooLarge);
    }
    let track_id = track.id;
    let mut decoder = get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(refusal)?;

    let mut audio = Audio { rate: 0, channels: 0, samples: Vec::new() };
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != track_id => continue,
            Ok(Some(packet)) => packet,
            // Like any player, keep what there is of a recording that stops early.
            Err(LibraryError::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(audio),
            Ok(None) | Err(LibraryError::ResetRequired) => return Ok(audio),
            Err(error) => return Err(refusal(error)),
        };
        let block = match decoder.decode(&packet) {
            Ok(block) => block,
            // An MP3 cut from a longer one starts with frames that refer to what is gone.
            Err(LibraryError::DecodeError(_)) if format == SoundFormat::Mp3 => continue,
            Err(error) => return Err(refusal(error)),
        };
        let layout = (block.spec().rate(), block.spec().channels().count() as u16);
        if !audio.samples.is_empty() && layout != (audio.rate, audio.channels) {
            return Err(format.unsupported("its rate or channels change part-way"));
        }
        (audio.rate, audio.channels) = layout;
        let start = audio.samples.len();
        if start + block.samples_interleaved() > MAX_SAMPLES {
            return Err(Error::SoundTooLarge);
        }
        audio.samples.resize(start + block.samples_interleaved(), 0);
        block.copy_to_slice_interleaved(&mut audio.samples[start..]);
    }
}

/// A WAV that was written to a pipe, or never closed, has zero or a guess where its sizes belong.
fn with_true_sizes(bytes: &[u8]) -> Cow<'_, [u8]> {
    const CHUNK_HEADER_BYTES: usize = 8;
    let size_of_chunk =
        |at: usize| bytes.get(at + 4..).and_then(<[u8]>::first_chunk).map(|&size| u32::from_le_bytes(size) as usize);
    let mut at = 12;
    while let Some(size) = size_of_chunk(at) {
        let start = at + CHUNK_HEADER_BYTES;
        if bytes[at..].starts_with(b"data") {
            let present = bytes.len() - start;
            let true_size = if size == 0 { present } else { size.min(present) };
            let whole = bytes.len() - CHUNK_HEADER_BYTES;
            if true_size == size && size_of_chunk(0) == Some(whole) {
                break;
            }
            let mut mended = bytes.to_vec();
            mended[4..8].copy_from_slice(&(whole as u32).to_le_bytes());
            mended[at + 4..start].copy_from_slice(&(true_size as u32).to_le_bytes());
            return Cow::Owned(mended);
        }
        at = start.saturating_add(size).min(bytes.len()) + size % 2;
    }
    Cow::Borrowed(bytes)
}
