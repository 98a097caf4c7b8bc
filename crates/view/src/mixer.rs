//! Mixes sounds of any rate into one stereo stream. It knows nothing of devices.

use std::sync::Arc;

use vscc_media::Audio;

/// Past this many the oldest sound gives way.
const MOST_VOICES: usize = 24;
/// Every sound rises from silence and falls back to it, or its edges would pop. The rise is too short to dull a blow.
const RISE_MS: f32 = 1.0;
const FALL_MS: f32 = 4.0;
/// Above this level the mix is squeezed instead of clipped.
const KNEE: f32 = 0.8;

/// An instruction to the mixer. A gain of 1 is the sound as recorded.
#[derive(Clone, Debug, PartialEq)]
pub enum Sound {
    Play(Arc<Audio>),
    /// Loops in place of any other music. If it is playing already, only its gain changes.
    Music {
        audio: Arc<Audio>,
        gain: f32,
        fade_ms: u32,
    },
    StopMusic {
        fade_ms: u32,
    },
    StopAll,
}

impl Sound {
    pub fn is_audible(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Music { .. })
    }
}

pub struct Mixer {
    rate: u32,
    voices: Vec<Voice>,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.max(1), voices: Vec::new() }
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn clear(&mut self) {
        self.voices.clear();
    }

    pub fn take(&mut self, sound: Sound) {
        let rate = self.rate as f32;
        let frames = |millis: f32| (millis * rate / 1000.0).max(1.0);
        let fade = |millis: u32| frames((millis as f32).max(FALL_MS));
        match sound {
            Sound::Play(audio) => {
                self.voices.truncate(2 * MOST_VOICES);
                let sounding = self.voices.iter_mut().rev().filter(|voice| !voice.loops && voice.target > 0.0);
                sounding.skip(MOST_VOICES - 1).for_each(|oldest| oldest.fade_to(0.0, fade(0)));
                self.start(audio, false).fade_to(1.0, frames(RISE_MS));
            }
            Sound::Music { audio, gain, fade_ms } => {
                self.take(Sound::StopMusic { fade_ms });
                match self.voices.iter_mut().find(|voice| voice.loops && Arc::ptr_eq(&voice.audio, &audio)) {
                    Some(playing) => playing.fade_to(gain, fade(fade_ms)),
                    None => self.start(audio, true).fade_to(gain, fade(fade_ms)),
                }
            }
            Sound::StopMusic { fade_ms } => {
                self.voices.iter_mut().filter(|voice| voice.loops).for_each(|music| music.fade_to(0.0, fade(fade_ms)));
            }
            Sound::StopAll => self.voices.iter_mut().for_each(|voice| voice.fade_to(0.0, fade(0))),
        }
    }

    fn start(&mut self, audio: Arc<Audio>, loops: bool) -> &mut Voice {
        let length = audio.samples.len().checked_div(audio.channels.into()).filter(|_| audio.rate > 0).unwrap_or(0);
        let (step, tail) = (f64::from(audio.rate) / f64::from(self.rate), FALL_MS * audio.rate as f32 / 1000.0);
        self.voices.push_mut(Voice {
            audio,
            length,
            loops,
            position: 0.0,
            step,
            tail,
            gain: 0.0,
            target: 0.0,
            slope: 0.0,
        })
    }

    /// The next left and right levels, from -1 to 1.
    pub fn next_frame(&mut self) -> [f32; 2] {
        let mut mix = [0.0; 2];
        self.voices.retain_mut(|voice| voice.add_to(&mut mix));
        mix.map(|level| match level.abs() - KNEE {
            excess @ 0.0.. => (KNEE + (1.0 - KNEE) * (excess / (1.0 - KNEE)).tanh()).copysign(level),
            _ => level,
        })
    }
}

/// Lengths and positions are in frames of the recording.
struct Voice {
    audio: Arc<Audio>,
    length: usize,
    loops: bool,
    position: f64,
    step: f64,
    /// Over which a sound that does not loop dies away.
    tail: f32,
    gain: f32,
    target: f32,
    /// The most that the gain changes in a frame of output.
    slope: f32,
}

impl Voice {
    fn fade_to(&mut self, gain: f32, frames: f32) {
        self.target = if gain > 0.0 { gain.min(4.0) } else { 0.0 };
        self.slope = (self.target - self.gain).abs() / frames;
    }

    /// Returns whether it has more to play.
    fn add_to(&mut self, mix: &mut [f32; 2]) -> bool {
        let left_to_play = self.length as f64 - self.position;
        if left_to_play <= 0.0 {
            return false;
        }
        self.gain += (self.target - self.gain).clamp(-self.slope, self.slope);
        let gain = if self.loops { self.gain } else { self.gain * (left_to_play as f32 / self.tail).min(1.0) };
        for (side, level) in mix.iter_mut().enumerate() {
            *level += gain * self.level(side);
        }
        self.position += self.step;
        if self.loops {
            self.position %= self.length as f64;
        }
        self.gain > 0.0 || self.target > 0.0
    }

    /// A Catmull-Rom curve through the four nearest samples.
    fn level(&self, side: usize) -> f32 {
        let channels = usize::from(self.audio.channels);
        let [before, from, to, after] = [-1, 0, 1, 2].map(|offset| {
            let (frame, length) = (self.position as isize + offset, self.length as isize);
            let frame = if self.loops { frame.rem_euclid(length) } else { frame.clamp(0, length - 1) };
            f32::from(self.audio.samples[frame as usize * channels + side.min(channels - 1)]) / -f32::from(i16::MIN)
        });
        let along = self.position.fract() as f32;
        let cubic = 3.0 * (from - to) + after - before;
        from + along / 2.0 * (to - before + along * (2.0 * before - 5.0 * from + 4.0 * to - after + along * cubic))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: usize = 48_000;

    /// One second, whose level at each time in seconds is given.
    fn recording(rate: u32, level: impl Fn(f64) -> f64) -> Arc<Audio> {
        let samples = (0..rate).map(|index| (level(f64::from(index) / f64::from(rate)) * 32767.0) as i16).collect();
        Arc::new(Audio { rate, channels: 1, samples })
    }

    fn listen(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
        (0..frames).map(|_| mixer.next_frame()[0]).collect()
    }

    fn mixer_with(sound: Sound) -> Mixer {
        let mut mixer = Mixer::new(RATE as u32);
        mixer.take(sound);
        mixer
    }

    #[test]
    fn a_sound_keeps_its_pitch_and_length_at_any_rate() {
        for rate in [8000, 11_025, 44_100, 96_000] {
            let tone = |time: f64| 0.5 * (time * 440.0 * std::f64::consts::TAU).sin();
            let mut mixer = mixer_with(Sound::Play(recording(rate, tone)));
            let heard = listen(&mut mixer, RATE + 2);
            assert!((100..RATE - 300).all(|at| (f64::from(heard[at]) - tone(at as f64 / RATE as f64)).abs() < 0.002));
            assert!(mixer.is_silent());
        }
    }

    #[test]
    fn a_sound_with_an_offset_starts_ends_and_is_stopped_without_a_pop() {
        for stop_after in [1000, 2 * RATE] {
            let mut mixer = mixer_with(Sound::Play(recording(11_025, |_| 0.7)));
            let mut heard = [vec![0.0], listen(&mut mixer, stop_after)].concat();
            mixer.take(Sound::StopAll);
            heard.extend(listen(&mut mixer, 1000));
            assert!(heard[500] > 0.69 && mixer.is_silent());
            assert!(heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.02));
        }
    }

    #[test]
    fn music_loops_at_its_gain_until_it_is_faded_out() {
        let mut mixer = mixer_with(Sound::Music { audio: recording(8000, |_| 0.5), gain: 0.5, fade_ms: 100 });
        assert!(listen(&mut mixer, 3 * RATE)[RATE / 5..].iter().all(|level| (level - 0.25).abs() < 0.001));
        mixer.take(Sound::StopMusic { fade_ms: 1000 });
        assert!((listen(&mut mixer, RATE + 500)[RATE / 2] - 0.125).abs() < 0.002);
        assert!(mixer.is_silent());
    }

    #[test]
    fn stereo_stays_apart_and_a_crowd_of_sounds_never_clips() {
        let audio = Arc::new(Audio { rate: 8000, channels: 2, samples: [30_000, 0].repeat(8000) });
        let mut mixer = Mixer::new(RATE as u32);
        for _ in 0..200 {
            mixer.take(Sound::Play(audio.clone()));
            assert!(matches!(mixer.next_frame(), [0.0..=1.0, 0.0]));
        }
    }
}
