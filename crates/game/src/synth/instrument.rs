//! One sine wave bends the phase of another, and noise is added for the drums.

use std::f32::consts::TAU;

use super::RATE;
use super::score::Note;

const SECOND: f32 = RATE as f32;
/// A note that has fallen to this share of its level is over.
const SILENT: f32 = 0.002;
const VIBRATO_HERTZ: f32 = 5.6;
/// Vibrato grows over this many seconds, as a player's does.
const VIBRATO_ONSET: f32 = 0.4;
/// The twin of a chorused note is this much sharper.
const DETUNE: f32 = 1.004;

/// Times are in seconds. A decay is the time that it takes to lose about two thirds.
#[derive(Clone, Copy)]
pub struct Instrument {
    /// The modulator's pitch over the note's.
    pub ratio: f32,
    /// How far it bends the phase, in turns: at first, and in the end. More is brighter.
    pub depth: [f32; 2],
    pub depth_decay: f32,
    /// How far the modulator bends its own phase, which makes a sawtooth of it.
    pub feedback: f32,
    pub attack: f32,
    pub decay: f32,
    /// The share of its level that a held note keeps.
    pub sustain: f32,
    pub release: f32,
    /// These two are shares of the pitch. A drum starts sharp and drops.
    pub vibrato: f32,
    pub drop: f32,
    /// Shares of the sound.
    pub noise: f32,
    pub chorus: f32,
    pub level: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub echo: f32,
    /// As a MIDI number: where the octave that holds a chord's root starts, or a drum's pitch.
    pub low: i32,
}

const PLAIN: Instrument = Instrument {
    ratio: 1.0,
    depth: [0.0; 2],
    depth_decay: 0.2,
    feedback: 0.0,
    attack: 0.002,
    decay: 0.3,
    sustain: 0.0,
    release: 0.04,
    vibrato: 0.0,
    drop: 0.0,
    noise: 0.0,
    chorus: 0.0,
    level: 0.1,
    pan: 0.0,
    echo: 0.0,
    low: 60,
};

/// Each is [`PLAIN`] but for what is given.
macro_rules! instruments {
    ($($name:ident { $($field:ident: $value:expr),* })*) => {
        $(pub const $name: Instrument = Instrument { $($field: $value,)* ..PLAIN };)*
    };
}

instruments! {
    BRASS { depth: [0.2, 0.38], depth_decay: 0.04, feedback: 0.11, attack: 0.012, sustain: 0.75, vibrato: 0.007,
            chorus: 0.25, level: 0.17, echo: 0.3 }
    HORNS { depth: [0.4, 0.2], depth_decay: 0.12, feedback: 0.1, attack: 0.008, decay: 0.2, sustain: 0.5, chorus: 0.4,
            level: 0.06, pan: 0.3, echo: 0.2, low: 55 }
    FLUTE { ratio: 2.0, depth: [0.2, 0.09], depth_decay: 0.07, attack: 0.025, sustain: 0.8, release: 0.06,
            vibrato: 0.011, drop: -0.04, noise: 0.03, level: 0.16, echo: 0.35 }
    SYNTH { ratio: 2.0, depth: [0.36, 0.2], depth_decay: 0.15, feedback: 0.05, attack: 0.005, sustain: 0.7,
            vibrato: 0.009, chorus: 0.3, level: 0.15, echo: 0.35 }
    STRINGS { depth: [0.15, 0.26], feedback: 0.13, attack: 0.12, sustain: 1.0, release: 0.12, vibrato: 0.003,
              chorus: 0.5, level: 0.045, pan: -0.3, echo: 0.2, low: 55 }
    KOTO { ratio: 3.0, depth: [0.4, 0.08], depth_decay: 0.06, decay: 0.22, release: 0.1, level: 0.11, pan: 0.45,
           echo: 0.25, low: 52 }
    PIANO { depth: [0.38, 0.08], depth_decay: 0.2, decay: 0.6, release: 0.05, chorus: 0.35, level: 0.065, pan: -0.4,
            echo: 0.15, low: 55 }
    BELL { ratio: 3.5, depth: [0.2, 0.02], depth_decay: 0.12, decay: 0.2, release: 0.15, level: 0.06, pan: 0.5,
           echo: 0.4, low: 67 }
    BASS { depth: [0.6, 0.2], depth_decay: 0.08, feedback: 0.06, decay: 0.25, sustain: 0.5, release: 0.015, level: 0.19,
           low: 33 }
    SLAP { ratio: 2.0, depth: [0.8, 0.2], depth_decay: 0.05, feedback: 0.04, decay: 0.2, sustain: 0.45, release: 0.012,
           level: 0.2, low: 31 }
    KICK { drop: 2.8, attack: 0.0005, decay: 0.07, release: 0.07, level: 0.3, low: 32 }
    SNARE { drop: 0.6, attack: 0.0005, decay: 0.06, release: 0.06, noise: 0.62, level: 0.25, echo: 0.08, low: 54 }
    HAT { attack: 0.0005, decay: 0.018, release: 0.018, noise: 1.0, level: 0.06, pan: -0.25 }
    CYMBAL { ratio: 1.41, depth: [3.0, 2.0], decay: 0.45, release: 0.45, noise: 0.8, level: 0.08, pan: 0.25, low: 100 }
    TAIKO { ratio: 1.5, depth: [0.25, 0.0], depth_decay: 0.04, drop: 0.7, decay: 0.13, release: 0.13, noise: 0.06,
            level: 0.24, pan: -0.1, low: 41 }
    BLOCK { ratio: 1.7, depth: [0.2, 0.0], depth_decay: 0.01, decay: 0.02, release: 0.02, level: 0.08, pan: -0.5,
            echo: 0.3, low: 84 }
    GONG { ratio: 1.41, depth: [0.9, 0.2], depth_decay: 0.4, decay: 0.5, release: 0.5, chorus: 0.4, level: 0.14, low: 47 }
    BLIP { ratio: 2.0, depth: [0.25, 0.1], depth_decay: 0.03, decay: 0.06, release: 0.015, level: 0.22 }
    BOOM { ratio: 0.7, depth: [1.2, 0.1], depth_decay: 0.12, drop: 2.5, decay: 0.25, release: 0.25, noise: 0.15,
           level: 0.42, low: 33 }
}

/// Goes part of the way to its goal on each frame.
struct Glide {
    now: f32,
    goal: f32,
    rate: f32,
}

impl Glide {
    fn new(now: f32, goal: f32, decay: f32) -> Self {
        Self { now, goal, rate: 1.0 / (decay * SECOND) }
    }

    fn next(&mut self) -> f32 {
        // Without the last step it would sink into denormal numbers, which are slow.
        let left = self.goal - self.now;
        self.now = if -1e-6 < left && left < 1e-6 { self.goal } else { self.now + left * self.rate };
        self.now
    }
}

/// A note that is sounding.
pub struct Voice {
    instrument: &'static Instrument,
    /// Turns a frame.
    pitch: f32,
    level: f32,
    /// In frames.
    age: usize,
    held: usize,
    /// Of the carrier, its twin and the modulator, in turns.
    phases: [f32; 3],
    modulator: f32,
    envelope: Glide,
    depth: Glide,
    drop: Glide,
    random: u32,
    hiss: f32,
}

impl Voice {
    /// `step` is the frames to a sixteenth.
    pub fn new(note: &Note, step: usize) -> Self {
        const DROP_DECAY: f32 = 0.02;
        let instrument = note.instrument;
        Self {
            instrument,
            pitch: 440.0 * ((note.pitch - 69) as f32 / 12.0).exp2() / SECOND,
            level: instrument.level * note.accent,
            age: 0,
            // The gap lets a repeated note be heard again.
            held: note.length * step - step / 4,
            phases: [0.0; 3],
            modulator: 0.0,
            envelope: Glide::new(1.0, instrument.sustain, instrument.decay),
            depth: Glide::new(instrument.depth[0], instrument.depth[1], instrument.depth_decay),
            drop: Glide::new(instrument.drop, 0.0, DROP_DECAY),
            random: note.start as u32,
            hiss: 0.0,
        }
    }

    /// Adds to the left, the right and the echo. Returns whether it has more to play.
    pub fn add_to(&mut self, mix: &mut [f32; 3]) -> bool {
        let (instrument, time) = (self.instrument, self.age as f32 / SECOND);
        if self.age == self.held {
            self.envelope = Glide::new(self.envelope.now, 0.0, instrument.release);
        }
        self.age += 1;
        let mut bend = 1.0 + self.drop.next();
        if instrument.vibrato > 0.0 {
            bend += instrument.vibrato * (time / VIBRATO_ONSET).min(1.0) * sine(time * VIBRATO_HERTZ);
        }
        let (pitch, [carrier, twin, modulator]) = (self.pitch * bend, self.phases);
        self.phases =
            [turned(carrier, pitch), turned(twin, pitch * DETUNE), turned(modulator, pitch * instrument.ratio)];
        self.modulator = sine(modulator + self.modulator * instrument.feedback);
        let bent = self.modulator * self.depth.next();
        let mut wave = sine(carrier + bent);
        if instrument.chorus > 0.0 {
            wave += (sine(twin + bent) - wave) * instrument.chorus;
        }
        if instrument.noise > 0.0 {
            wave += (self.noise() - wave) * instrument.noise;
        }
        let level = wave * self.level * self.envelope.next() * (time / instrument.attack).min(1.0);
        mix[0] += level * (1.0 - instrument.pan).min(1.0);
        mix[1] += level * (1.0 + instrument.pan).min(1.0);
        mix[2] += level * instrument.echo;
        self.envelope.now > SILENT
    }

    /// With the rumble taken out.
    fn noise(&mut self) -> f32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.random.cast_signed() as f32 / i32::MAX as f32;
        self.hiss += (white - self.hiss) * 0.3;
        white - self.hiss
    }
}

fn turned(phase: f32, by: f32) -> f32 {
    let phase = phase + by;
    phase - (phase as i32) as f32
}

fn sine(turns: f32) -> f32 {
    (turns * TAU).sin()
}
