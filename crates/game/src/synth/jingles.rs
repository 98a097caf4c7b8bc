//! The sounds of the menus and of a match's announcements.

use super::instrument::*;
use super::score::{Score, Section};

/// Each has a tempo, chords that give its length, and parts.
macro_rules! jingles {
    ($($name:ident $tempo:literal $chords:literal $($instrument:ident $line:literal),*;)*) => {
        $(pub static $name: Score =
            Score { tempo: $tempo, sections: &[Section { chords: $chords, parts: &[$((&$instrument, $line)),*] }] };)*

        #[cfg(test)]
        pub(super) static ALL: &[&Score] = &[$(&$name),*];
    };
}

jingles! {
    MOVE 400 "A:3" BLIP "A5:1 r:2";
    CHOOSE 300 "D:8" BLIP "D5:1 A5 D6:3 r";
    BACK 300 "D:6" BLIP "A4:1 D4:2 r:3";
    JOIN 280 "D:12" BLIP "D5:1 F#5 A5 D6 F#6:3 r:5";
    READY 200 "D:12" HORNS "c:1 c:3 r:8", BLIP "A5:1 D6:3 r:8", SNARE "o:1 x:11";
    VERSUS 120 "Dm:14" BOOM "x:14", CYMBAL "x:14", HORNS "c:5 r:9", GONG "D3:14";
    ROUND 120 "Dm:14" GONG "D3:14", TAIKO "x:1 x:13";
    FIGHT 150 "D:14" BRASS "A4:1 D5:4 r:9", HORNS "c:1 c:4 r:9", SNARE "o:1 x:13", CYMBAL "r:1 x:13";
    KNOCKOUT 110 "Dm:14" BOOM "x:14", CYMBAL "x:14", GONG "A2:14";
    TIME 200 "Dm:16" BLIP "D6:2 D6 D6 A5:4 r:6";
    WIN 150 "D:6 Bb:3 C D:20" BRASS "A4:1 A4 A4 D5:3 F5 E5 A5:10 r", HORNS "r:3 c c c c:10 r", BASS "r:3 0 0 0 0:10 r",
        SNARE "o:1 o o x:3 x x x:20", CYMBAL "r:12 x:20";
    LOSE 100 "Gm:4 A Dm:16" FLUTE "Bb4:2 G4 E4 C#4 D4:8 r", STRINGS "c:4 c c:8 r", BASS "0:4 0 0:8 r";
}
