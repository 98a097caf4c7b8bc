//! Mixes sounds of any rate into one stereo stream. It knows nothing of devices.

use std::sync::Arc;

use vscc_game::Music;
use vscc_game::synth::{self, Performance};
use vscc_media::{Audio, AudioLoop};

/// Past this many the oldest sound gives way.
const MOST_VOICES: usize = 24;
/// Every sound rises from silence and falls back to it, or its edges would pop. The rise is too short to dull a blow.
const RISE_MS: f32 = 1.0;
const FALL_MS: f32 = 4.0;
/// One piece of music gives way to another over this long.
const CHANGE_MS: u32 = 150;
/// No recording is this many times as fast as a sound card, though a damaged header may say so.
const MOST_STEP: f64 = 64.0;
/// Above this level the mix is squeezed instead of clipped.
const KNEE: f32 = 0.8;

/// An instruction to the mixer. A gain of 1 is the sound as recorded.
#[derive(Clone, Debug, PartialEq)]
pub enum Sound {
    Play(Arc<Audio>),
    /// Loops in place of any other music. If it is playing already, only its gain changes. A file that cannot be read
    /// is silent.
    Music {
        music: Music,
        gain: f32,
        fade_ms: u32,
    },
    StopMusic {
        fade_ms: u32,
    },
    StopAll,
}

impl Sound {
    /// At its full volume, after a short fade from any other.
    pub fn music(music: &Music) -> Self {
        Self::music_at(music, 1.0)
    }

    pub fn music_at(music: &Music, gain: f32) -> Self {
        match music {
            Music::Silence => Self::StopMusic { fade_ms: CHANGE_MS },
            _ => Self::Music { music: music.clone(), gain, fade_ms: CHANGE_MS },
        }
    }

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
                let sounding = self.voices.iter_mut().rev().filter(|voice| voice.music.is_none() && voice.target > 0.0);
                sounding.skip(MOST_VOICES - 1).for_each(|oldest| oldest.fade_to(0.0, fade(0)));
                self.start(Source::Once(audio, 0), None).fade_to(1.0, frames(RISE_MS));
            }
            Sound::Music { music, gain, fade_ms } => {
                self.take(Sound::StopMusic { fade_ms });
                if let Some(playing) = self.voices.iter_mut().find(|voice| voice.music.as_ref() == Some(&music)) {
                    playing.fade_to(gain, fade(fade_ms));
                } else if let Some(source) = Source::of(&music) {
                    self.start(source, Some(music)).fade_to(gain, fade(fade_ms));
                }
            }
            Sound::StopMusic { fade_ms } => {
                let playing = self.voices.iter_mut().filter(|voice| voice.music.is_some());
                playing.for_each(|music| music.fade_to(0.0, fade(fade_ms)));
            }
            Sound::StopAll => self.voices.iter_mut().for_each(|voice| voice.fade_to(0.0, fade(0))),
        }
    }

    fn start(&mut self, mut source: Source, music: Option<Music>) -> &mut Voice {
        let (rate, length) = match &source {
            Source::Once(audio, _) => {
                (audio.rate, if audio.rate > 0 { audio.samples_per_channel() as f64 } else { 0.0 })
            }
            Source::Theme(_) => (synth::RATE, f64::INFINITY),
            Source::File(file) => (file.rate(), f64::INFINITY),
        };
        let first = source.next_frame();
        self.voices.push_mut(Voice {
            nearest: [first, first, source.next_frame(), source.next_frame()],
            source,
            music,
            along: 0.0,
            left_to_play: length,
            step: f64::from(rate) / f64::from(self.rate),
            tail: FALL_MS * rate as f32 / 1000.0,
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

/// Music is decoded or synthesised as it plays, and never held whole.
enum Source {
    /// With the number of its next frame.
    Once(Arc<Audio>, usize),
    Theme(Box<Performance>),
    File(Box<AudioLoop>),
}

impl Source {
    fn of(music: &Music) -> Option<Self> {
        match music {
            Music::Silence => None,
            Music::Theme(theme) => Some(Self::Theme(Performance::looping(theme.score()).into())),
            Music::File(sound) => Some(Self::File(AudioLoop::open(sound.contents.bytes().ok()?).ok()?.into())),
        }
    }

    fn next_frame(&mut self) -> [f32; 2] {
        match self {
            Self::Once(audio, next) => audio.frame(std::mem::replace(next, *next + 1)),
            Self::Theme(performance) => performance.next_frame(),
            Self::File(file) => file.next_frame(),
        }
    }
}

/// Lengths and positions are in frames of the source.
struct Voice {
    source: Source,
    music: Option<Music>,
    /// It has come `along` of the way from the second of these to the third.
    nearest: [[f32; 2]; 4],
    along: f64,
    left_to_play: f64,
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
        if self.left_to_play <= 0.0 {
            return false;
        }
        self.gain += (self.target - self.gain).clamp(-self.slope, self.slope);
        let gain = self.gain * (self.left_to_play as f32 / self.tail).min(1.0);
        for (side, level) in mix.iter_mut().enumerate() {
            *level += gain * self.level(side);
        }
        self.left_to_play -= self.step;
        self.along += self.step.min(MOST_STEP);
        while self.along >= 1.0 {
            let [_, from, to, after] = self.nearest;
            (self.nearest, self.along) = ([from, to, after, self.source.next_frame()], self.along - 1.0);
        }
        self.gain > 0.0 || self.target > 0.0
    }

    /// A Catmull-Rom curve through the four nearest samples.
    fn level(&self, side: usize) -> f32 {
        let ([before, from, to, after], along) = (self.nearest.map(|frame| frame[side]), self.along as f32);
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

    fn file_of(audio: &Audio) -> Music {
        Music::File(vscc_core::Sound::new("tune.wav", vscc_core::Contents::from_bytes(audio.to_wav())))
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
        let mut mixer = mixer_with(Sound::Music { music: file_of(&recording(8000, |_| 0.5)), gain: 0.5, fade_ms: 100 });
        assert!(listen(&mut mixer, 3 * RATE)[RATE / 5..].iter().all(|level| (level - 0.25).abs() < 0.001));
        mixer.take(Sound::StopMusic { fade_ms: 1000 });
        assert!((listen(&mut mixer, RATE + 500)[RATE / 2] - 0.125).abs() < 0.002);
        assert!(mixer.is_silent());
    }

    #[test]
    fn music_that_is_asked_for_again_goes_on_from_where_it_is() {
        let rising = file_of(&recording(8000, |time| time / 2.0));
        let mut mixer = mixer_with(Sound::music(&rising));
        listen(&mut mixer, RATE / 2);
        mixer.take(Sound::music(&rising));
        assert!((listen(&mut mixer, 1)[0] - 0.25).abs() < 0.001);
        mixer.take(Sound::music(&Music::File(vscc_core::Sound::new("lost.ogg", Default::default()))));
        listen(&mut mixer, RATE / 2);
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
