//! WAV, OGG, FLAC and MP3, which the `symphonia` crate reads.

use std::io::{Cursor, ErrorKind};

use symphonia::core::errors::Error as LibraryError;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::{Audio, MAX_SAMPLES, SoundFormat};
use crate::{Error, riff};

pub fn decode(bytes: &[u8], format: SoundFormat) -> Result<Audio, Error> {
    let refusal = |error| match error {
        LibraryError::IoError(error) => Error::from_io(format.name(), &error),
        LibraryError::Unsupported(cause) => format.unsupported(cause),
        other => Error::damaged(format.name(), other),
    };
    let tidied = tidied_wav(bytes);
    let stream = MediaSourceStream::new(Box::new(Cursor::new(tidied.as_deref().unwrap_or(bytes))), Default::default());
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

/// The format and data of a WAV, alone and in the strict form that the library demands.
fn tidied_wav(bytes: &[u8]) -> Option<Vec<u8>> {
    let chunk = |wanted| riff::chunks(bytes).find(|(name, ..)| *name == wanted);
    let ((_, format_size, format), (_, data_size, data)) = (chunk(b"fmt ")?, chunk(b"data")?);
    let format = tidied_format(format.get(..format_size)?);
    // A file that was written to a pipe, or never closed, has zero or a guess for a size.
    let data = data.get(..data_size).filter(|_| data_size > 0).unwrap_or(data);
    let size = |length: usize| (length as u32).to_le_bytes();
    let chunks = [&b"WAVEfmt "[..], &size(format.len()), &format, b"data", &size(data.len())].concat();
    Some([&b"RIFF"[..], &size(chunks.len() + data.len()), &chunks, data].concat())
}

fn tidied_format(chunk: &[u8]) -> Vec<u8> {
    const PCM: u8 = 1;
    const FLOAT: u8 = 3;
    const A_LAW: u8 = 6;
    const MU_LAW: u8 = 7;
    let Some(plain @ &[PCM | FLOAT | A_LAW | MU_LAW, 0, channels @ 1..=255, 0, .., block_bytes, 0, bits, 0]) =
        chunk.first_chunk::<16>()
    else {
        return chunk.to_vec();
    };
    // Samples of 12 or 20 bits fill their bytes from the top, so they read as 16 or 24.
    let bits = if bits % 8 == 0 { bits } else { (block_bytes / channels).saturating_mul(8) };
    [&plain[..14], &[bits, 0, 0, 0]].concat()
}
