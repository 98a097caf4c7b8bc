//! A sound file that plays over and over, decoded a block at a time.

use std::sync::Arc;

use super::via_symphonia::Decoder;
use super::{Audio, SoundFormat};
use crate::Error;
use crate::error::guarded;

/// A jump from the file's last sample to its first is spread over about this many seconds.
const SEAM: f32 = 0.003;

pub struct AudioLoop {
    bytes: Arc<[u8]>,
    format: SoundFormat,
    /// None for a VOC, which is small and decoded whole.
    decoder: Option<Decoder<'static>>,
    block: Audio,
    next: usize,
    last: [f32; 2],
    /// What is left of the jump at the last seam.
    offset: [f32; 2],
    /// The largest change between two frames, lately.
    steepest: f32,
}

impl AudioLoop {
    /// Reads only as far as the first sound. Damage further on ends the loop there.
    pub fn open(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let format = SoundFormat::within_limit(&bytes)?;
        let block = Audio { rate: 0, channels: 0, samples: Vec::new() };
        let (next, last, offset, steepest) = Default::default();
        let mut opened = Self { bytes, format, decoder: None, block, next, last, offset, steepest };
        opened.rewind()?;
        Ok(opened)
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.block.rate
    }

    /// The left and right levels.
    pub fn next_frame(&mut self) -> [f32; 2] {
        if self.next >= self.block.samples_per_channel() && !self.read_block().unwrap_or(false) {
            self.start_again();
        }
        let mut frame = self.block.frame(self.next);
        self.next += 1;
        let kept = (1.0 - 1.0 / (SEAM * self.block.rate as f32)).max(0.0);
        self.steepest *= kept;
        for ((level, offset), last) in frame.iter_mut().zip(&mut self.offset).zip(self.last) {
            *offset = if offset.abs() < f32::EPSILON { 0.0 } else { *offset * kept };
            *level += *offset;
            self.steepest = self.steepest.max((*level - last).abs()).max(f32::EPSILON);
        }
        self.last = frame;
        frame
    }

    /// A file that was made to loop is played as it is. Any other would click, so its jump is smoothed.
    fn start_again(&mut self) {
        // It opened once, and the same bytes open alike.
        let _ = self.rewind();
        let first = self.block.frame(0);
        let jumps = [0, 1].map(|side| self.last[side] - first[side]);
        self.offset = jumps.map(|jump| if jump.abs() > 2.0 * self.steepest { jump } else { 0.0 });
    }

    fn rewind(&mut self) -> Result<(), Error> {
        self.next = 0;
        if self.format != SoundFormat::Voc {
            self.decoder = Some(guarded(self.format.name(), || Decoder::new(self.bytes.clone(), self.format))?);
            self.read_block()?;
        } else if self.block.is_empty() {
            self.block = Audio::decode(&self.bytes)?;
        }
        if self.block.is_empty() { Err(self.format.no_sound()) } else { Ok(()) }
    }

    /// Returns false at the end of the file.
    fn read_block(&mut self) -> Result<bool, Error> {
        let Self { decoder: Some(decoder), block, format, next, .. } = self else { return Ok(false) };
        block.samples.clear();
        *next = 0;
        guarded(format.name(), || {
            while block.samples.is_empty() && decoder.append_block(block)? {}
            Ok(!block.is_empty())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 8000;

    fn played(level: impl Fn(f32) -> f32, seconds: u32) -> (Audio, Vec<f32>) {
        let samples = (0..RATE).map(|at| (level(at as f32 / RATE as f32) * 30_000.0) as i16).collect();
        let audio = Audio { rate: RATE, channels: 1, samples };
        let mut looped = AudioLoop::open(audio.to_wav().into()).unwrap();
        let heard = (0..seconds * RATE).map(|_| looped.next_frame()[0]).collect();
        assert!(looped.block.samples.capacity() < audio.samples.len() / 2, "it is never held whole");
        (audio, heard)
    }

    #[test]
    fn a_file_that_was_made_to_loop_is_played_sample_for_sample() {
        let (audio, heard) = played(|time| (time * 440.0 * std::f32::consts::TAU).sin(), 3);
        assert!(heard.iter().enumerate().all(|(at, &level)| level == audio.frame(at % RATE as usize)[0]));
    }

    #[test]
    fn a_file_that_ends_far_from_where_it_starts_does_not_click() {
        let (audio, heard) = played(|time| time - 0.5, 2);
        assert!(heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.05));
        assert_eq!(heard[RATE as usize + 1000], audio.frame(1000)[0]);
    }
}
