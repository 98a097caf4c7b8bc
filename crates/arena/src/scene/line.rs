//! A line of dialogue as it is typed out.

use std::collections::VecDeque;

use vscc_core::SoundId;
use vscc_core::scene::{Actor, Align, Piece, Speech, Tempo, Values};
use vscc_media::Rgb;

use super::Cue;

/// Typing is timed in halves of a tick.
const TICK: u32 = 2;
/// Ticks between two typing sounds. Any closer and they blur into a buzz.
const VOICE_GAP: u32 = 4;
/// Ticks for which a finished line stays when it goes on by itself: these, and one more for each letter.
const READING: u32 = 45;
const LONGEST_READING: u32 = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub speaker: Option<String>,
    /// Whose face goes with it.
    pub actor: Option<Actor>,
    pub text: String,
    /// The byte at which each run starts, and its colour unless that is the usual one.
    pub runs: Vec<(usize, Option<Rgb>)>,
    /// How many bytes have been typed.
    pub typed: usize,
    pub align: Align,
    pub is_caption: bool,
    to_come: VecDeque<(u32, Stroke)>,
    /// Half ticks that have passed toward the next stroke.
    spare: u32,
    since_voice: u32,
    /// Ticks since the last stroke.
    on_show: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stroke {
    Letter { end: usize, voice: Option<SoundId> },
    Pause,
    Sound(SoundId),
}

const fn letter_time(tempo: Tempo) -> u32 {
    match tempo {
        Tempo::Slow => 10,
        Tempo::Normal => 3,
        Tempo::Fast => 1,
        Tempo::Instant => 0,
    }
}

impl Line {
    /// `voice` is the scene's typing sound.
    pub(super) fn new(speech: &Speech, values: &Values, voice: Option<SoundId>) -> Self {
        let (mut text, mut runs, mut to_come) = (String::new(), Vec::new(), VecDeque::new());
        for piece in &speech.pieces {
            match (piece, piece.words(values)) {
                (_, Some((words, style))) => {
                    runs.push((text.len(), style.colour));
                    for letter in words.chars() {
                        text.push(letter);
                        let voice = style.voice.unwrap_or(voice).filter(|_| !letter.is_whitespace());
                        to_come.push_back((letter_time(style.tempo), Stroke::Letter { end: text.len(), voice }));
                    }
                }
                (Piece::Pause(ticks), _) => to_come.push_back((u32::from(ticks.0) * TICK, Stroke::Pause)),
                (Piece::Sound(sound), _) => to_come.push_back((0, Stroke::Sound(*sound))),
                _ => {}
            }
        }
        Self {
            speaker: speech.speaker.name(values).map(String::from),
            actor: speech.speaker.actor(),
            text,
            runs,
            typed: 0,
            align: speech.align,
            is_caption: speech.is_caption,
            to_come,
            spare: 0,
            since_voice: VOICE_GAP,
            on_show: 0,
        }
    }

    pub fn is_typed(&self) -> bool {
        self.to_come.is_empty()
    }

    /// The colour of the letter at this byte.
    pub fn colour_at(&self, byte: usize) -> Option<Rgb> {
        self.runs[..self.runs.partition_point(|(start, _)| *start <= byte)].last()?.1
    }

    pub(super) fn has_been_read(&self) -> bool {
        self.on_show >= READING.saturating_add(self.text.len() as u32).min(LONGEST_READING)
    }

    /// One tick. In a `hurry` the rest appears at once, and its sounds still play.
    pub(super) fn type_on(&mut self, hurry: bool, cues: &mut Vec<Cue>) {
        self.on_show = self.on_show.saturating_add(self.is_typed().into());
        self.spare = self.spare.saturating_add(TICK);
        self.since_voice = self.since_voice.saturating_add(1);
        while let Some((time, stroke)) = self.to_come.pop_front_if(|(time, _)| hurry || *time <= self.spare) {
            self.spare = self.spare.saturating_sub(time);
            match stroke {
                Stroke::Letter { end, voice } => {
                    self.typed = end;
                    if let Some(voice) = voice.filter(|_| self.since_voice >= VOICE_GAP) {
                        self.since_voice = 0;
                        Cue::Sound(Actor::Me, voice).add_to(cues);
                    }
                }
                Stroke::Sound(sound) => Cue::Sound(Actor::Me, sound).add_to(cues),
                Stroke::Pause => {}
            }
        }
    }
}
