//! WAV, OGG, FLAC and MP3, which the `symphonia` crate reads.

use std::io::{Cursor, ErrorKind, Read};

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as LibraryError;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::default::{get_codecs, get_probe};

use super::{Audio, MAX_SAMPLES, SoundFormat};
use crate::{Error, riff};

pub fn decode(bytes: &[u8], format: SoundFormat) -> Result<Audio, Error> {
    let mut decoder = Decoder::new(bytes, format)?;
    if decoder.claimed_samples > MAX_SAMPLES as u64 {
        return Err(Error::SoundTooLarge);
    }
    let mut audio = Audio { rate: 0, channels: 0, samples: Vec::new() };
    while decoder.append_block(&mut audio)? {}
    Ok(audio)
}

/// Decodes a file a block at a time.
pub struct Decoder<'a> {
    format: SoundFormat,
    reader: Box<dyn FormatReader + 'a>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    claimed_samples: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'a, format: SoundFormat) -> Result<Self, Error> {
        let refused = |error| refusal(format, error);
        let stream = MediaSourceStream::new(source(bytes), Default::default());
        let reader =
            get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).map_err(refused)?;
        let no_sound = || format.unsupported("it has no sound in a known encoding");
        let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?;
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or_else(no_sound)?;
        let channels = parameters.channels.as_ref().map_or(1, |channels| channels.count());
        let claimed_samples = track.num_frames.unwrap_or(0).saturating_mul(channels as u64);
        let codec = get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(refused)?;
        Ok(Self { format, track: track.id, reader, codec, claimed_samples })
    }

    /// Returns false at the end of the file.
    pub fn append_block(&mut self, audio: &mut Audio) -> Result<bool, Error> {
        loop {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => continue,
                Ok(Some(packet)) => packet,
                // Like any player, keep what there is of a recording that stops early.
                Err(LibraryError::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
                Ok(None) | Err(LibraryError::ResetRequired) => return Ok(false),
                Err(error) => return Err(refusal(self.format, error)),
            };
            let block = match self.codec.decode(&packet) {
                Ok(block) => block,
                // An MP3 cut from a longer one starts with frames that refer to what is gone.
                Err(LibraryError::DecodeError(_)) if self.format == SoundFormat::Mp3 => continue,
                Err(error) => return Err(refusal(self.format, error)),
            };
            let layout = (block.spec().rate(), block.spec().channels().count() as u16);
            if !audio.samples.is_empty() && layout != (audio.rate, audio.channels) {
                return Err(self.format.unsupported("its rate or channels change part-way"));
            }
            (audio.rate, audio.channels) = layout;
            let start = audio.samples.len();
            if start + block.samples_interleaved() > MAX_SAMPLES {
                return Err(Error::SoundTooLarge);
            }
            audio.samples.resize(start + block.samples_interleaved(), 0);
            block.copy_to_slice_interleaved(&mut audio.samples[start..]);
            return Ok(true);
        }
    }
}

fn refusal(format: SoundFormat, error: LibraryError) -> Error {
    match error {
        LibraryError::IoError(error) => Error::from_io(format.name(), &error),
        LibraryError::Unsupported(cause) => format.unsupported(cause),
        other => Error::damaged(format.name(), other),
    }
}

/// Of a WAV, only the format and the data, in the strict form that the library demands.
fn source<'a>(bytes: impl AsRef<[u8]> + Send + Sync + 'a) -> Box<dyn MediaSource + 'a> {
    let tidied = tidied_wav(bytes.as_ref());
    let mut file = Cursor::new(bytes);
    let Some((header, data)) = tidied else { return Box::new(file) };
    file.set_position(data.start as u64);
    Box::new(ReadOnlySource::new(Cursor::new(header).chain(file.take(data.len() as u64))))
}

/// A new header, and where in the file the data for it lies.
fn tidied_wav(bytes: &[u8]) -> Option<(Vec<u8>, std::ops::Range<usize>)> {
    let chunk = |wanted| riff::chunks(bytes).find(|(name, ..)| *name == wanted);
    let ((_, format_size, format), (_, data_size, rest)) = (chunk(b"fmt ")?, chunk(b"data")?);
    let format = tidied_format(format.get(..format_size)?);
    // A file that was written to a pipe, or never closed, has zero or a guess for a size.
    let length = if data_size == 0 { rest.len() } else { data_size.min(rest.len()) };
    let size = |length: usize| (length as u32).to_le_bytes();
    let chunks = [&b"WAVEfmt "[..], &size(format.len()), &format, b"data", &size(length)].concat();
    let start = bytes.len() - rest.len();
    Some(([&b"RIFF"[..], &size(chunks.len() + length), &chunks].concat(), start..start + length))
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
