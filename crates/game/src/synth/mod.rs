//! Our own music and menu sounds, played from scores on two-operator FM instruments, as a sound card of 1997 had.

mod instrument;
pub mod jingles;
mod score;
pub(crate) mod themes;

use vscc_media::Audio;

use instrument::Voice;
pub use score::Score;
use score::{BAR, Note};

pub const RATE: u32 = 32_000;
/// The echo comes this many sixteenths late, from each side in turn.
const ECHO_STEPS: usize = 3;
const ECHO_FEEDBACK: f32 = 0.4;
/// By the end of so many bars, nothing that came before them can be heard.
const RING_BARS: usize = 3;

/// A score being played.
pub struct Performance {
    /// In the order that they start.
    notes: Vec<Note>,
    /// Frames to a sixteenth, and to the whole score.
    step: usize,
    length: usize,
    loops: bool,
    position: usize,
    next_note: usize,
    voices: Vec<Voice>,
    echo: Vec<[f32; 2]>,
    echo_position: usize,
}

impl Performance {
    pub fn looping(score: &Score) -> Self {
        let (step, notes) = ((RATE * 15 / score.tempo) as usize, score.notes());
        let (length, echo) = (step * score.steps(), vec![[0.0; 2]; step * ECHO_STEPS]);
        Self { notes, step, length, loops: true, position: 0, next_note: 0, voices: Vec::new(), echo, echo_position: 0 }
    }

    /// The left and right levels, from -1 to 1.
    pub fn next_frame(&mut self) -> [f32; 2] {
        if self.loops && self.position == self.length {
            (self.position, self.next_note) = (0, 0);
        }
        while let Some(note) = self.notes.get(self.next_note).filter(|note| note.start * self.step <= self.position) {
            self.voices.push(Voice::new(note, self.step));
            self.next_note += 1;
        }
        self.position += 1;
        let mut mix = [0.0; 3];
        self.voices.retain_mut(|voice| voice.add_to(&mut mix));
        let ([left, right, sent], [late_left, late_right]) = (mix, self.echo[self.echo_position]);
        self.echo[self.echo_position] = [sent + late_right * ECHO_FEEDBACK, late_left * ECHO_FEEDBACK];
        self.echo_position = (self.echo_position + 1) % self.echo.len();
        [left + late_left, right + late_right]
    }

    fn record(&mut self, frames: usize) -> Audio {
        let levels = (0..frames).flat_map(|_| self.next_frame());
        Audio { rate: RATE, channels: 2, samples: levels.map(|level| (level * f32::from(i16::MAX)) as i16).collect() }
    }
}

impl Score {
    /// Once through, with its last notes ringing on into its first.
    pub fn looped(&self) -> Audio {
        let mut performance = Performance::looping(self);
        let Performance { step, length, .. } = performance;
        let lead_in = length.min(RING_BARS * BAR * step);
        performance.position = length - lead_in;
        performance.next_note = performance.notes.partition_point(|note| note.start * step < length - lead_in);
        performance.record(lead_in);
        performance.record(length)
    }

    /// Once through, and no further. A jingle ends in rests, during which it dies away.
    pub fn once(&self) -> Audio {
        let mut performance = Performance { loops: false, ..Performance::looping(self) };
        let length = performance.length;
        performance.record(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Theme;

    fn peak(samples: &[i16]) -> u16 {
        samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
    }

    #[test]
    fn each_theme_is_well_written_and_lasts_half_a_minute_to_a_minute() {
        for score in Theme::ALL.map(Theme::score) {
            score.assert_well_written(true);
            let mut performance = Performance::looping(score);
            assert!((30..=60).contains(&(performance.length / RATE as usize)));
            assert!((5000..30_000).contains(&peak(&performance.record(RATE as usize).samples)));
        }
    }

    #[test]
    fn a_recorded_loop_is_what_is_heard_the_second_time_round() {
        let mut performance = Performance::looping(&jingles::WIN);
        let length = performance.length;
        performance.record(length);
        assert!(jingles::WIN.looped() == performance.record(length));
    }

    #[test]
    fn a_jingle_is_heard_and_dies_away() {
        for score in jingles::ALL {
            score.assert_well_written(false);
            let samples = score.once().samples;
            let (whole, end) = (peak(&samples), peak(&samples[samples.len() - 200..]));
            assert!((2000..32_000).contains(&whole) && end < whole / 10, "{whole} {end} at {}", score.tempo);
        }
    }
}
