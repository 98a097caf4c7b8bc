//! The fighter's sounds, synthesised from noise, falling tones and a formant voice.

use fastrand::Rng;
use std::f32::consts::{PI, TAU};
use vscc_core::SoundId;
use vscc_media::Audio;

const RATE: u32 = 22_050;
const SECOND: f32 = RATE as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noise {
    Swish,
    Whoosh,
    LightHit,
    HeavyHit,
    Block,
    Step,
    Thud,
    Fire,
    Charge,
    Shout,
    BattleCry,
    Grunt,
    Scream,
    Chime,
    Gleam,
    Laugh,
}

/// The three lowest formants of a vowel, in hertz.
type Vowel = [f32; 3];
const AH: Vowel = [760.0, 1220.0, 2600.0];
const EE: Vowel = [340.0, 2100.0, 2850.0];
const UH: Vowel = [560.0, 1050.0, 2450.0];
const OO: Vowel = [380.0, 820.0, 2350.0];

impl Noise {
    /// In the order of their slots, with their file names.
    pub const ALL: [(Self, &str); 16] = [
        (Self::Swish, "swish.wav"),
        (Self::Whoosh, "whoosh.wav"),
        (Self::LightHit, "hit-light.wav"),
        (Self::HeavyHit, "hit-heavy.wav"),
        (Self::Block, "block.wav"),
        (Self::Step, "land.wav"),
        (Self::Thud, "thud.wav"),
        (Self::Fire, "fireball.wav"),
        (Self::Charge, "charge.wav"),
        (Self::Shout, "shout.wav"),
        (Self::BattleCry, "battle-cry.wav"),
        (Self::Grunt, "grunt.wav"),
        (Self::Scream, "scream.wav"),
        (Self::Chime, "parry.wav"),
        (Self::Gleam, "super.wav"),
        (Self::Laugh, "laugh.wav"),
    ];

    pub fn id(self) -> SoundId {
        SoundId(self as u16)
    }

    pub fn audio(self) -> Audio {
        let rng = &mut Rng::with_seed(self as u64);
        let (wave, loudness) = match self {
            Self::Swish => (rush(rng, 0.11, [1100.0, 3200.0, 1500.0], 0.0), 0.35),
            Self::Whoosh => (rush(rng, 0.22, [350.0, 1700.0, 500.0], 0.0), 0.5),
            Self::LightHit => (impact(rng, 0.11, 260.0, 2400.0), 0.7),
            Self::HeavyHit => (impact(rng, 0.26, 170.0, 1300.0), 0.85),
            Self::Block => (impact(rng, 0.07, 620.0, 3600.0), 0.5),
            Self::Step => (impact(rng, 0.08, 120.0, 500.0), 0.3),
            Self::Thud => (impact(rng, 0.3, 100.0, 300.0), 0.75),
            Self::Fire => (rush(rng, 0.45, [1500.0, 600.0, 180.0], 0.02), 0.7),
            Self::Charge => (rush(rng, 0.4, [160.0, 700.0, 3400.0], 0.01), 0.6),
            Self::Shout => (voice(rng, 0.2, [190.0, 235.0, 160.0], AH, AH), 0.6),
            Self::BattleCry => (voice(rng, 0.38, [185.0, 270.0, 190.0], EE, AH), 0.65),
            Self::Grunt => (voice(rng, 0.15, [175.0, 150.0, 105.0], UH, OO), 0.45),
            Self::Scream => (voice(rng, 0.65, [250.0, 235.0, 115.0], AH, UH), 0.65),
            Self::Chime => (bells(0.25, &[1320.0]), 0.55),
            Self::Gleam => (bells(0.5, &[660.0, 990.0, 1320.0]), 0.6),
            Self::Laugh => {
                ([215.0, 195.0, 170.0].map(|pitch| voice(rng, 0.13, [pitch, pitch, pitch * 0.8], AH, AH)).concat(), 0.5)
            }
        };
        let peak = wave.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
        let gain = loudness * f32::from(i16::MAX) / peak;
        Audio { rate: RATE, channels: 1, samples: wave.iter().map(|sample| (sample * gain) as i16).collect() }
    }
}

/// A state-variable band-pass filter, which can be retuned on every sample.
#[derive(Default)]
struct Resonator {
    low: f32,
    band: f32,
}

impl Resonator {
    fn pass(&mut self, input: f32, hertz: f32, damping: f32) -> f32 {
        let tuning = hertz * (TAU / SECOND);
        self.low += tuning * self.band;
        self.band += tuning * (input - self.low - damping * self.band);
        self.band
    }
}

/// Samples a function of the sound's progress, from 0 to 1.
fn wave(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Vec<f32> {
    let count = (seconds * SECOND) as u32;
    (0..count).map(|index| sample(index as f32 / count as f32)).collect()
}

/// Runs from the first value through the second, a third of the way along, to the last.
fn glide([start, middle, end]: [f32; 3], progress: f32) -> f32 {
    let thirds = progress * 3.0;
    if thirds < 1.0 { start + (middle - start) * thirds } else { middle + (end - middle) * (thirds - 1.0) / 2.0 }
}

fn hiss(rng: &mut Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}

/// Air or flame: noise through a swept filter. `crackle` is the chance of a pop on each sample.
fn rush(rng: &mut Rng, seconds: f32, hertz: [f32; 3], crackle: f32) -> Vec<f32> {
    let mut filter = Resonator::default();
    wave(seconds, |progress| {
        let pop = if rng.f32() < crackle { 6.0 } else { 1.0 };
        filter.pass(hiss(rng) * pop, glide(hertz, progress), 0.45) * glide([0.0, 1.0, 0.0], progress).powi(2)
    })
}

/// A thump that falls in pitch under a crack of noise, overdriven.
fn impact(rng: &mut Rng, seconds: f32, thump: f32, crack: f32) -> Vec<f32> {
    let (mut filter, mut phase) = (Resonator::default(), 0.0_f32);
    wave(seconds, |progress| {
        let left = 1.0 - progress;
        phase += thump * (0.3 + 0.7 * left.powi(4)) * 2.0 * PI / SECOND;
        let noise = filter.pass(hiss(rng), crack * (0.4 + 0.6 * left), 0.9);
        let driven = phase.sin() * left.powi(3) * 2.0 + noise * left.powi(6) * 7.0;
        driven / (1.0 + driven.abs())
    })
}

/// Bells of these pitches, struck in quick succession.
fn bells(seconds: f32, pitches: &[f32]) -> Vec<f32> {
    wave(seconds, |progress| {
        let ring = |(hertz, number): (&f32, u8)| {
            let phase = (progress * seconds - 0.045 * f32::from(number)).max(0.0) * hertz * TAU;
            phase.sin() + 0.6 * (1.0 - progress) * (phase * 2.76).sin()
        };
        pitches.iter().zip(0..).map(ring).sum::<f32>() * (1.0 - progress).powi(2)
    })
}

/// A breath that turns into a hoarse voice, moving from one vowel to another.
fn voice(rng: &mut Rng, seconds: f32, pitch: [f32; 3], from: Vowel, to: Vowel) -> Vec<f32> {
    const FORMANT_GAINS: [f32; 3] = [1.0, 0.8, 0.4];
    let mut throat: [Resonator; 3] = Default::default();
    let (mut phase, mut roughness) = (0.0, 0.0);
    wave(seconds, |progress| {
        phase += glide(pitch, progress) * (1.0 + roughness * 0.035) / SECOND;
        if phase >= 1.0 {
            (phase, roughness) = (phase - 1.0, hiss(rng));
        }
        let voiced = (progress * seconds / 0.04).min(1.0).powi(2);
        let source = (1.0 - 2.0 * phase) * voiced * (1.0 + roughness * 0.2) + hiss(rng) * (0.5 - 0.3 * voiced);
        let formant = |index: usize| {
            let hertz = glide([from[index], to[index], to[index]], progress);
            throat[index].pass(source, hertz, 130.0 / hertz) * FORMANT_GAINS[index]
        };
        (0..3).map(formant).sum::<f32>() * (progress * 14.0).min(1.0) * ((1.0 - progress) * 2.5).min(1.0)
    })
}
