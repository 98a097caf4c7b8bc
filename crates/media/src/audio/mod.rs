//! Sound files.

mod looped;
mod via_symphonia;
mod voc;

use std::io::Cursor;
use std::time::Duration;

use crate::Error;
use crate::error::guarded;

pub use looped::AudioLoop;

pub const MAX_SOUND_BYTES: usize = 256 << 20;
/// What the longest uncompressed file holds. It also bounds what a compressed one may unpack to.
const MAX_SAMPLES: usize = MAX_SOUND_BYTES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundFormat {
    Wav,
    Voc,
    Ogg,
    Flac,
    Mp3,
}

impl SoundFormat {
    /// From the start of a file.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'R', b'I', b'F', b'F' | b'X', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Ogg),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [b'I', b'D', b'3', 2..=4, ..] => Some(Self::Mp3),
            // The header of a layer III frame, with a possible bit rate.
            [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, 0x10..0xf0, ..] => Some(Self::Mp3),
            _ => bytes.starts_with(voc::SIGNATURE).then_some(Self::Voc),
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Voc => "VOC",
            Self::Ogg => "OGG",
            Self::Flac => "FLAC",
            Self::Mp3 => "MP3",
        }
    }

    fn within_limit(bytes: &[u8]) -> Result<Self, Error> {
        let format = Self::of(bytes).ok_or(if bytes.is_empty() { Error::Empty } else { Error::NotASound })?;
        if bytes.len() > MAX_SOUND_BYTES { Err(Error::SoundTooLarge) } else { Ok(format) }
    }

    fn no_sound(self) -> Error {
        Error::damaged(self.name(), "it holds no sound")
    }

    fn unsupported(self, cause: impl Into<String>) -> Error {
        Error::Unsupported { format: self.name(), cause: cause.into(), instead: "16-bit PCM WAV" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audio {
    /// Samples a second, in each channel.
    pub rate: u32,
    pub channels: u16,
    /// Interleaved.
    pub samples: Vec<i16>,
}

impl Audio {
    /// Reads a sound file. The result has a non-zero rate, and at least one channel and one sample.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let format = SoundFormat::within_limit(bytes)?;
        let audio = match format {
            SoundFormat::Voc => voc::decode(bytes),
            _ => guarded(format.name(), || via_symphonia::decode(bytes, format)),
        }?;
        if audio.is_empty() { Err(format.no_sound()) } else { Ok(audio) }
    }

    fn is_empty(&self) -> bool {
        self.rate == 0 || self.channels == 0 || self.samples_per_channel() == 0
    }

    /// The left and right levels at one moment, from -1 to 1. Past the end there is silence.
    pub fn frame(&self, number: usize) -> [f32; 2] {
        let channels = usize::from(self.channels.max(1));
        let level = |side| self.samples.get(number * channels + side).map_or(0.0, |&it| f32::from(it) / 32768.0);
        [level(0), level(usize::from(channels > 1))]
    }

    pub fn samples_per_channel(&self) -> usize {
        self.samples.len() / usize::from(self.channels.max(1))
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.samples_per_channel() as u64) / self.rate.max(1)
    }

    /// A 16-bit PCM WAV file.
    pub fn to_wav(&self) -> Vec<u8> {
        let channels = self.channels.max(1);
        // The header also holds the bytes a second, in 32 bits.
        let sample_rate = self.rate.clamp(1, u32::MAX / 2 / u32::from(channels));
        let spec =
            hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
        let samples = &self.samples[..self.samples_per_channel() * usize::from(channels)];
        let mut file = Cursor::new(Vec::new());
        let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
            let mut block = writer.get_i16_writer(samples.len() as u32);
            samples.iter().for_each(|&sample| block.write_sample(sample));
            block.flush()?;
            writer.finalize()
        });
        debug_assert!(written.is_ok(), "writing to memory cannot fail");
        file.into_inner()
    }
}
