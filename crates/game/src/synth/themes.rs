//! The three tunes. `score` explains how they are written.

use super::instrument::*;
use super::score::{Score, Section};

/// Three bars of backbeat, and then a fill.
const BACKBEAT: &str = "r:4 x:8 x:4 | r:4 x:8 x:4 | r:4 x:8 x:4 | r:4 x:4 x:2 o:1 o x x x x";
const CRASH: &str = "x:128";

/// A march in D minor.
#[rustfmt::skip]
pub const TITLE: Score = Score { tempo: 132, sections: &[
    Section { chords: "Dm Dm Bb C Dm F Gm A", parts: &[
        (&BRASS, "D5:6 A4:2 D5 E5 F5:3 G5:1 | A5:10 G5:2 F5 E5 | F5:6 D5:2 Bb4:4 D5:2 F5 | E5:6 F5:2 G5:8 |
                  D5:6 A4:2 D5 E5 F5:3 G5:1 | A5:6 C6 A5:4 | Bb5 A5:2 G5:4 F5:2 E5 D5 | E5:12 r:2 A4"),
        (&STRINGS, "c"),
        (&BASS, GALLOP),
        (&KICK, "x:6 x:2 x:8"), (&SNARE, BACKBEAT), (&HAT, "x:2 o"), (&CYMBAL, CRASH),
    ] },
    Section { chords: "Dm Dm Bb C Dm F Gm:8 A Dm:16", parts: &[
        (&BRASS, "D5:6 A4:2 D5 E5 F5:3 G5:1 | A5:10 G5:2 F5 E5 | F5:6 D5:2 Bb4:4 D5:2 F5 | E5:6 F5:2 G5:8 |
                  D5:6 A4:2 D5 E5 F5:3 G5:1 | A5:6 C6 D6:4 | Bb5:3 A5 G5:2 A5:3 G5 E5:2 | D5:12 r:4"),
        (&HORNS, "c:3 c c:2 r c:1 c c:2 r"),
        (&BELL, "0:2 2 3 2"),
        (&BASS, GALLOP),
        (&KICK, "x:6 x:2 x:8"), (&SNARE, BACKBEAT), (&HAT, "x:2 o:1 o"), (&CYMBAL, CRASH),
    ] },
    Section { chords: "Bb C Am Dm Gm Eb Asus A", parts: &[
        (&FLUTE, "r:2 D5 F5 Bb5:6 A5:2 Bb5 | C6:6 G5 E5:4 | r:2 C5 E5 A5:6 G5:2 A5 | F5:6 E5:2 D5:8 |
                  r:2 Bb4 D5 G5:6 F5:2 G5 | Bb5:6 G5 Eb5:4 | D5 E5 G5 A5 | C#6:8 A5:4 E5"),
        (&STRINGS, "c"),
        (&KOTO, "0:1 2 3 4 5 4 3 2"),
        (&BASS, "0:6 0:2 2:4 3:2 2"),
        (&KICK, "x:10 x:6"), (&HAT, "x:2 o"), (&CYMBAL, CRASH),
        (&SNARE, "r:8 x | r x | r x | r x | r x | r x | x:4 x x x | x:2 x x x o:1 o o o x x x x"),
    ] },
] };
const GALLOP: &str = "0:2 0:1 0 0:2 0:1 0 0:2 0:1 0 3:2 2";

/// On the five notes of E minor pentatonic, over temple drums.
#[rustfmt::skip]
pub const TEMPLE: Score = Score { tempo: 144, sections: &[
    Section { chords: "Em Em Em D", parts: &[
        (&KOTO, "E4:2 E4:1 G4 A4:2 B4 D5 B4:1 A4 G4:2 A4 | E4 E4:1 G4 A4:2 B4 E5 D5:1 B4 D5:4 |
                 E4:2 E4:1 G4 A4:2 B4 D5 B4:1 A4 G4:2 A4 | D4 D4:1 E4 A4:2 D5 E5:1 D5 B4 A4 B4 A4 G4 D4"),
        (&BASS, "0:3 0 0:2 r 0 2 3"),
        (&TAIKO, "x:3 x x:2 r x o x | x:3 x x:2 r x o x | x:3 x x:2 r x o x | x o:1 o x:2 o:1 o x o x o x x x x"),
        (&BLOCK, "r:4 x:8 x:2 x"), (&GONG, "x:64"),
    ] },
    Section { chords: "Em Em C D Em G Am Bm", parts: &[
        (&FLUTE, "B4:3 D5 E5:6 G5:2 E5 | D5 E5:1 D5 B4:8 A4:2 B4 | G4:3 A4 B4:2 E5:4 D5:2 B4 | A4:12 r:2 A4:1 B4 |
                  B4:3 D5 E5:6 G5:2 A5 | B5:6 A5:1 B5 D6:4 B5 | A5:3 G5 E5:2 A5:3 G5 E5:2 | D5 E5:1 D5 B4:12"),
        (&KOTO, "0:2 2:1 3 2:2 3 0 2:1 3 4:2 3"),
        (&BASS, DRIVE),
        (&KICK, "x:3 x:5 x:2 x:6"), (&SNARE, BACKBEAT), (&HAT, "x:2 o"), (&CYMBAL, CRASH),
    ] },
    Section { chords: "Em Em C D Em G Am:8 Bm Em:16", parts: &[
        (&FLUTE, "B4:3 D5 E5:6 G5:2 E5 | D5 E5:1 D5 B4:8 A4:2 B4 | G4:3 A4 B4:2 E5:4 D5:2 B4 | A4:8 D5:2 E5 A5:4 |
                  B5:3 A5 G5:6 E5:2 G5 | B5:6 A5:1 B5 D6:4 E6 | A5:3 G5 E5:2 D5:3 B4 D5:2 | E5:14 r:2"),
        (&KOTO, "3:1 2 0 2 3 4 5 4"),
        (&STRINGS, "c:8"),
        (&BASS, DRIVE),
        (&KICK, "x:3 x:5 x:2 x:6"), (&SNARE, BACKBEAT), (&HAT, "x:2 o:1 o"), (&BLOCK, "r:14 x:1 x"), (&CYMBAL, CRASH),
    ] },
    Section { chords: "C D Bm Em C D Bsus B", parts: &[
        (&BRASS, "G5:8 E5:4 G5 | A5:6 B5:2 A5:4 D5 | B5:8 A5:2 B5 D6:4 | E6:6 D6:2 B5:8 |
                  G5:4 A5:2 B5:4 A5:2 G5 E5 | A5:4 B5:2 D6:4 B5:2 A5:4 | B5:6 A5:2 F#5:4 E5 | F#5:8 D#5:4 B4"),
        (&STRINGS, "c"),
        (&HORNS, "r:2 c:1 r:3 c:2 r c:1 r:3 c:2"),
        (&BASS, "0:2 3"),
        (&KICK, "x:4"), (&SNARE, BACKBEAT), (&HAT, "o:2 x"), (&CYMBAL, "x:64"),
    ] },
] };
const DRIVE: &str = "0:3 0 3:2 0 0 2 3";

/// Funk in C minor, for the small hours.
#[rustfmt::skip]
pub const ROOFTOPS: Score = Score { tempo: 124, sections: &[
    Section { chords: "Cm7 AbM7 Fm7 Gm7 Cm7 AbM7 Fm7 G7", parts: &[
        (&SYNTH, "r:2 G4 Bb4 C5:3 Eb5 C5:2 Bb4 | C5:3 G5:7 F5:2 Eb5 C5 | F5:3 Eb5 F5:2 Ab5:3 G5 F5:2 | D5:6 Bb4:2 G4:4 r |
                  r:2 G4 Bb4 C5:3 Eb5 C5:2 Bb4 | C5:3 G5:5 Bb5:3 G5 Eb5:2 | F5 Gb5:1 F5 Eb5:2 C5 F5:3 Eb5 C5:2 |
                  D5:6 B4:2 G4:4 r"),
        (&PIANO, COMPING),
        (&SLAP, SLAPPING),
        (&KICK, "x:3 x:4 x:3 x:6"), (&SNARE, GHOSTED), (&HAT, "x:2 o:1 o"), (&CYMBAL, CRASH),
    ] },
    Section { chords: "Cm7 AbM7 Fm7 Gm7 Cm7 AbM7 Fm7:8 G7 Cm7:16", parts: &[
        (&SYNTH, "r:2 G4 Bb4 C5:3 Eb5 C5:2 Bb4 | C5:3 G5:7 F5:2 Eb5 C5 | F5:3 Eb5 F5:2 Ab5:3 G5 F5:2 |
                  G5:4 Bb5:1 G5 F5:2 D5 F5 G5:4 | C6:3 Bb5 G5:2 Bb5:3 G5 F5:2 | G5:3 Eb5:5 C5:2 Eb5 F5 G5 |
                  Ab5:3 G5 F5:2 D5:3 Eb5 D5:2 | C5:10 r:6"),
        (&PIANO, COMPING),
        (&BELL, "r:2 3:1 2 r:4 1:2 2:1 3 r:4"),
        (&SLAP, SLAPPING),
        (&KICK, "x:3 x:4 x:3 x:6"), (&SNARE, GHOSTED), (&HAT, "x:1 o"), (&CYMBAL, CRASH),
    ] },
    Section { chords: "AbM7 Bb Gm7 Cm7 Fm7 DbM7 Gsus G7", parts: &[
        (&BRASS, "C6:6 Bb5 G5:4 | F5:6 G5:2 Bb5:4 D6 | D6:6 Bb5 F5:4 | G5:10 Eb5:2 F5 G5 |
                  Ab5:6 G5 F5:4 | C6:6 Ab5 F5:4 | G5:6 C6 D6:4 | B5:8 G5:2 F5 D5 B4"),
        (&STRINGS, "c"),
        (&BELL, "0:1 1 2 3:3 2:2"),
        (&SLAP, "0:2 3:1 3"),
        (&KICK, "x:4"), (&SNARE, BACKBEAT), (&HAT, "o:2 x"), (&CYMBAL, "x:64"),
    ] },
] };
const COMPING: &str = "c:3 c:1 r:2 c:4 r:1 c:2 r:1 c:2";
const SLAPPING: &str = "0:2 r:1 0 3 r 0 3 r 0 0:2 2:1 3 2 r";
const GHOSTED: &str = "r:4 x:3 o:2 o:3 x:4 | r:4 x:3 o:5 x:3 o:1";
