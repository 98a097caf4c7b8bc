//! How music is written down.
//!
//! A line is words with spaces between, and `|` between bars. `:N` after a word makes it, and those after it, last
//! N sixteenths. A line that is shorter than its section repeats.
//!
//! | Word | Plays |
//! |---|---|
//! | `C4`, `F#5`, `Bb3` | That note |
//! | `0` to `9` | The root of the chord, its third, its fifth, the root an octave up, and so on |
//! | `c` | The whole chord, within one octave |
//! | `x`, `o` | A drum, hard or soft |
//! | `r` | Nothing |

use super::instrument::Instrument;

/// In sixteenths.
pub const BAR: usize = 16;
const OCTAVE: i32 = 12;
const SOFT: f32 = 0.45;
const QUALITIES: [(&str, &[i32]); 6] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("sus", &[0, 5, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("M7", &[0, 4, 7, 11]),
];

pub struct Score {
    /// Beats a minute.
    pub(super) tempo: u32,
    pub(super) sections: &'static [Section],
}

pub(super) struct Section {
    /// A line of names such as `Dm` and `G7`, which is as long as the section.
    pub chords: &'static str,
    pub parts: &'static [(&'static Instrument, &'static str)],
}

/// Times are in sixteenths.
pub(super) struct Note {
    pub instrument: &'static Instrument,
    pub start: usize,
    pub length: usize,
    /// As a MIDI number.
    pub pitch: i32,
    pub accent: f32,
}

/// Each word, with its length.
fn words(line: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    line.split_whitespace().filter(|&word| word != "|").scan(BAR, |length, word| {
        let (name, given) = word.split_once(':').unwrap_or((word, ""));
        *length = given.parse().unwrap_or(*length);
        Some((name, *length))
    })
}

fn length_of(line: &str) -> usize {
    words(line).map(|(_, length)| length).sum()
}

/// The semitones from C up to the note that a word starts with, and the rest of the word.
fn semitones(word: &str) -> Option<(i32, &str)> {
    let natural = "C D EF G A B".find(word.chars().next()?)? as i32;
    let rest = &word[1..];
    let (sharp, flat) = (rest.strip_prefix('#'), rest.strip_prefix('b'));
    Some((natural + i32::from(sharp.is_some()) - i32::from(flat.is_some()), sharp.or(flat).unwrap_or(rest)))
}

/// None if the word or the chord is miswritten.
fn pitches(word: &str, chord: &str, low: i32) -> Option<Vec<i32>> {
    let (root, quality) = semitones(chord)?;
    let (_, intervals) = QUALITIES.iter().find(|(name, _)| *name == quality)?;
    let lowest = |semitones: i32| low + (semitones - low).rem_euclid(OCTAVE);
    Some(match (word, word.parse::<usize>()) {
        ("r", _) => Vec::new(),
        ("x" | "o", _) => vec![low],
        ("c", _) => intervals.iter().map(|interval| lowest(root + interval)).collect(),
        (_, Ok(tone)) => vec![lowest(root) + intervals[tone % 3] + OCTAVE * (tone / 3) as i32],
        _ => {
            let (semitones, octave) = semitones(word)?;
            vec![semitones + OCTAVE * (octave.parse::<i32>().ok()? + 1)]
        }
    })
}

impl Score {
    pub(super) fn steps(&self) -> usize {
        self.sections.iter().map(|section| length_of(section.chords)).sum()
    }

    /// In the order that they start.
    pub(super) fn notes(&self) -> Vec<Note> {
        let (mut notes, mut begins) = (Vec::new(), 0);
        for section in self.sections {
            let chord_at: Vec<&str> =
                words(section.chords).flat_map(|(chord, length)| std::iter::repeat_n(chord, length)).collect();
            for &(instrument, line) in section.parts {
                let mut step = 0;
                for (word, length) in words(line).cycle() {
                    let Some(chord) = chord_at.get(step) else { break };
                    let (start, accent) = (begins + step, if word == "o" { SOFT } else { 1.0 });
                    let sounding = pitches(word, chord, instrument.low).unwrap_or_default();
                    notes.extend(sounding.into_iter().map(|pitch| Note { instrument, start, length, pitch, accent }));
                    step += length;
                }
            }
            begins += chord_at.len();
        }
        notes.sort_by_key(|note| note.start);
        notes
    }

    #[cfg(test)]
    pub(super) fn assert_well_written(&self, has_whole_bars: bool) {
        for (section, (_, line)) in self.sections.iter().flat_map(|it| it.parts.iter().map(move |part| (it, part))) {
            for ((word, _), (chord, _)) in words(line).flat_map(|word| words(section.chords).map(move |it| (word, it)))
            {
                assert!(pitches(word, chord, 0).is_some(), "{word} over {chord}");
            }
            assert_eq!(length_of(section.chords) % length_of(line), 0, "{line}");
            for (bar_line, _) in line.match_indices('|').filter(|_| has_whole_bars) {
                assert_eq!(length_of(&line[..bar_line]) % BAR, 0, "{}", &line[..bar_line]);
            }
        }
    }
}
