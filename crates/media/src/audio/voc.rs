//! Creative Voice files, the Sound Blaster's format: a chain of blocks of sound, silence and repeats.

use super::{Audio, MAX_SAMPLES, SoundFormat};
use crate::Error;

pub const SIGNATURE: &[u8] = b"Creative Voice File\x1a";
const FORMAT: SoundFormat = SoundFormat::Voc;

const END: u8 = 0;
const SOUND: u8 = 1;
const MORE_SOUND: u8 = 2;
const SILENCE: u8 = 3;
const REPEAT_START: u8 = 6;
const REPEAT_END: u8 = 7;
const STEREO_SETTINGS: u8 = 8;
const NEW_SOUND: u8 = 9;
const ENDLESS: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Settings {
    rate: u32,
    channels: u16,
    codec: u16,
}

/// The card's timer counts up to 256, once a microsecond.
fn rate_of(time_constant: u8) -> u32 {
    1_000_000 / (256 - u32::from(time_constant))
}

pub fn decode(bytes: &[u8]) -> Result<Audio, Error> {
    let cut_short = || Error::cut_short(FORMAT.name());
    let &first_block = bytes.get(SIGNATURE.len()..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
    let mut rest = bytes.get(u16::from_le_bytes(first_block).into()..).ok_or_else(cut_short)?;
    let mut player = Player::default();
    while let &[kind, size0, size1, size2, ref after @ ..] = rest {
        if kind == END || kind > NEW_SOUND {
            break;
        }
        // Like any player, keep what there is of a recording that stops early.
        let (block, next) = after.split_at(after.len().min(u32::from_le_bytes([size0, size1, size2, 0]) as usize));
        player.play(kind, block)?;
        rest = next;
    }
    Ok(player.audio.unwrap_or(Audio { rate: 0, channels: 0, samples: Vec::new() }))
}

#[derive(Default)]
struct Player {
    /// In the rate and channels of the first sound.
    audio: Option<Audio>,
    settings: Option<Settings>,
    /// Overrides what the next sound block says.
    stereo_settings: Option<Settings>,
    adpcm: Option<Adpcm>,
    /// Microseconds of silence before the first sound.
    leading_silence: u64,
    /// Where the repeated part starts, and how many more times it plays.
    repeat: Option<(usize, usize)>,
}

impl Player {
    fn play(&mut self, kind: u8, block: &[u8]) -> Result<(), Error> {
        match (kind, block) {
            (SOUND, &[time_constant, codec, ref data @ ..]) => {
                let own = Settings { rate: rate_of(time_constant), channels: 1, codec: codec.into() };
                let settings = self.stereo_settings.take().unwrap_or(own);
                self.start(settings, data)?;
            }
            (NEW_SOUND, &[r0, r1, r2, r3, _, channels, c0, c1, _, _, _, _, ref data @ ..]) => {
                let (rate, codec) = (u32::from_le_bytes([r0, r1, r2, r3]), u16::from_le_bytes([c0, c1]));
                self.start(Settings { rate, channels: channels.into(), codec }, data)?;
            }
            (MORE_SOUND, data) => self.sound(data)?,
            (SILENCE, &[low, high, time_constant, ..]) => {
                let length = u64::from(u16::from_le_bytes([low, high])) + 1;
                self.silence(length * (256 - u64::from(time_constant)))?;
            }
            (STEREO_SETTINGS, &[low, high, codec, is_stereo, ..]) => {
                let channels = 1 + u16::from(is_stereo != 0);
                let rate = 256_000_000 / (65_536 - u32::from(u16::from_le_bytes([low, high]))) / u32::from(channels);
                self.stereo_settings = Some(Settings { rate, channels, codec: codec.into() });
            }
            (REPEAT_START, &[low, high, ..]) => {
                let times = u16::from_le_bytes([low, high]);
                let start = self.audio.as_ref().map_or(0, |audio| audio.samples.len());
                self.repeat = (times != ENDLESS).then_some((start, times.into()));
            }
            (REPEAT_END, _) => {
                if let (Some((start, times)), Some(audio)) = (self.repeat.take(), &mut self.audio) {
                    let part = start..audio.samples.len();
                    reserve_samples(audio, part.len() as u64 * times as u64)?;
                    if !part.is_empty() {
                        (0..times).for_each(|_| audio.samples.extend_from_within(part.clone()));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, settings: Settings, data: &[u8]) -> Result<(), Error> {
        if settings.rate == 0 || settings.channels == 0 {
            return Err(Error::damaged(FORMAT.name(), "a block has no rate or no channels"));
        }
        if self.audio.is_none() {
            self.audio = Some(Audio { rate: settings.rate, channels: settings.channels, samples: Vec::new() });
            self.silence(self.leading_silence)?;
        }
        (self.settings, self.adpcm) = (Some(settings), None);
        self.sound(data)
    }

    fn silence(&mut self, microseconds: u64) -> Result<(), Error> {
        let Some(audio) = &mut self.audio else {
            self.leading_silence += microseconds;
            return Ok(());
        };
        let length = microseconds.saturating_mul(audio.rate.into()).div_ceil(1_000_000) * u64::from(audio.channels);
        reserve_samples(audio, length)?;
        audio.samples.resize(audio.samples.len() + length as usize, 0);
        Ok(())
    }

    fn sound(&mut self, data: &[u8]) -> Result<(), Error> {
        let (Some(settings), Some(audio)) = (self.settings, &mut self.audio) else {
            return Err(Error::damaged(FORMAT.name(), "it continues a sound that never began"));
        };
        let samples: Vec<i16> = match settings.codec {
            0 => data.iter().copied().map(from_unsigned).collect(),
            1 => Adpcm::decode(&mut self.adpcm, data, &FOUR_BIT),
            2 => Adpcm::decode(&mut self.adpcm, data, &THREE_BIT),
            3 => Adpcm::decode(&mut self.adpcm, data, &TWO_BIT),
            4 => data.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect(),
            6 => data.iter().copied().map(from_a_law).collect(),
            7 => data.iter().copied().map(from_mu_law).collect(),
            other => return Err(FORMAT.unsupported(format!("its encoding is number {other}"))),
        };
        if (settings.rate, settings.channels) == (audio.rate, audio.channels) {
            reserve_samples(audio, samples.len() as u64)?;
            audio.samples.extend(samples);
            return Ok(());
        }
        // A block at another rate is stretched as the card would: each sample is held until the next.
        let (from, to) = (u64::from(settings.rate), u64::from(audio.rate));
        let channels = usize::from(settings.channels);
        let length = (samples.len() / channels) as u64 * to / from;
        reserve_samples(audio, length.saturating_mul(audio.channels.into()))?;
        for moment in (0..length).map(|moment| (moment * from / to) as usize * channels) {
            audio.samples.extend(samples[moment..moment + channels].iter().cycle().take(audio.channels.into()));
        }
        Ok(())
    }
}

/// Checks the limit and reserves room. A `Vec` that grew by itself could allocate twice the limit.
fn reserve_samples(audio: &mut Audio, more: u64) -> Result<(), Error> {
    let held = audio.samples.len();
    let wanted = more.saturating_add(held as u64);
    if wanted > MAX_SAMPLES as u64 {
        return Err(Error::SoundTooLarge);
    }
    if wanted as usize > audio.samples.capacity() {
        audio.samples.reserve_exact((2 * held).clamp(wanted as usize, MAX_SAMPLES) - held);
    }
    Ok(())
}

fn from_unsigned(sample: u8) -> i16 {
    (i16::from(sample) - 128) << 8
}

/// ITU-T G.711: a sign, three bits of exponent and four of mantissa.
fn from_a_law(byte: u8) -> i16 {
    let byte = byte ^ 0x55;
    let (exponent, mantissa) = (byte >> 4 & 7, i16::from(byte & 15) << 4);
    let size = if exponent == 0 { mantissa + 8 } else { (mantissa + 0x108) << (exponent - 1) };
    if byte & 0x80 == 0 { -size } else { size }
}

fn from_mu_law(byte: u8) -> i16 {
    const BIAS: i16 = 0x84;
    let size = (((i16::from(!byte & 15) << 3) + BIAS) << (!byte >> 4 & 7)) - BIAS;
    if byte & 0x80 == 0 { -size } else { size }
}

/// One of Creative's three ADPCM packings. A code is a sign bit and a number of steps.
struct Packing {
    bits: u8,
    /// The step doubles after a code of at least this many steps, and halves after one of none.
    grows_at: u8,
    largest_step: u8,
}

const FOUR_BIT: Packing = Packing { bits: 4, grows_at: 5, largest_step: 8 };
/// The third code of each byte lacks its lowest bit.
const THREE_BIT: Packing = Packing { bits: 3, grows_at: 3, largest_step: 16 };
const TWO_BIT: Packing = Packing { bits: 2, grows_at: 1, largest_step: 32 };

struct Adpcm {
    level: u8,
    step: u8,
}

impl Adpcm {
    /// A sound starts with one plain sample; a block that continues it does not.
    fn decode(state: &mut Option<Self>, data: &[u8], packing: &Packing) -> Vec<i16> {
        let mut samples = Vec::new();
        for &byte in data {
            let Some(adpcm) = state else {
                *state = Some(Self { level: byte, step: 1 });
                samples.push(from_unsigned(byte));
                continue;
            };
            for used in (0..8).step_by(packing.bits.into()) {
                samples.push(adpcm.next(byte << used >> (8 - packing.bits), packing));
            }
        }
        samples
    }

    fn next(&mut self, code: u8, packing: &Packing) -> i16 {
        let sign = 1 << (packing.bits - 1);
        let steps = code & !sign;
        let change = steps * self.step + self.step / 2;
        self.level =
            if code & sign == 0 { self.level.saturating_add(change) } else { self.level.saturating_sub(change) };
        if steps >= packing.grows_at {
            self.step = (self.step * 2).min(packing.largest_step);
        } else if steps == 0 {
            self.step = (self.step / 2).max(1);
        }
        from_unsigned(self.level)
    }
}
