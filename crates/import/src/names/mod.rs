//! The names that artists give to files, folders and tags.

mod meaning;

pub use meaning::{Meaning, Vocabulary};

use crate::CellSize;

/// A name as lower-case words and numbers: `HeroKnight_Attack1` is `hero knight attack 1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    pub words: Vec<String>,
}

/// What a name says of its picture's cells, as `run_strip8` and `Idle (32x32)` do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellsNamed {
    pub size: Option<CellSize>,
    pub count: Option<u16>,
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn split(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (at, &letter) in letters.iter().enumerate().filter(|(_, letter)| is_in_words(**letter)) {
        let before = at.checked_sub(1).map(|before| letters[before]).filter(|&before| is_in_words(before));
        let starts_title = letter.is_uppercase() && letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let continues = before.is_some_and(|before| {
            before.is_ascii_digit() == letter.is_ascii_digit()
                && !(letter.is_uppercase() && before.is_lowercase())
                && !starts_title
        });
        match words.last_mut().filter(|_| continues) {
            Some(word) => word.extend(letter.to_lowercase()),
            None => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// Whether a character can be part of a word. Combining accents can.
fn is_in_words(letter: char) -> bool {
    letter.is_alphanumeric() || !(letter.is_ascii() || letter.is_whitespace() || letter.is_control())
}

impl Name {
    pub fn parse(text: &str) -> (Self, CellsNamed) {
        let all = split(text);
        let all: Vec<&str> = all.iter().map(String::as_str).collect();
        let (mut words, mut cells, mut rest) = (Vec::new(), CellsNamed::default(), all.as_slice());
        loop {
            rest = match rest {
                [] => return (Self { words }, cells),
                // Tools that split a GIF add the frame's delay.
                ["delay", number, ..] if is_number(number) => &[],
                [width, "x", height, after @ ..] if is_number(width) && is_number(height) => {
                    let sides = width.parse().ok().zip(height.parse().ok());
                    cells.size = sides.and_then(|(width, height)| CellSize::new(width, height));
                    after
                }
                ["strip", count, after @ ..] | [count, "frames", after @ ..] if is_number(count) => {
                    cells.count = count.parse().ok();
                    after
                }
                [scale, "x"] if is_number(scale) && text.contains('@') => &[],
                [word, after @ ..] => {
                    words.extend(meaning::parts_of(word).into_iter().map(str::to_owned));
                    after
                }
            };
        }
    }

    pub fn of(text: &str) -> Self {
        Self::parse(text).0
    }

    /// The name of the sequence that this is a frame of, and its number there.
    pub fn without_frame_number(&self) -> (Self, Option<u64>) {
        let mut words = self.words.clone();
        let number = words.iter().rposition(|word| is_number(word)).map(|at| words.remove(at));
        (Self { words }, number.and_then(|number| number.parse().ok()))
    }

    /// Without words such as "sprite" and "sheet".
    pub fn plain(&self) -> Self {
        Self { words: self.words.iter().filter(|word| !Vocabulary::FILLER.holds(word)).cloned().collect() }
    }

    pub fn has(&self, vocabulary: Vocabulary) -> bool {
        self.words.iter().any(|word| vocabulary.holds(word))
    }

    pub fn has_words(&self) -> bool {
        !self.words.iter().all(|word| is_number(word))
    }

    pub fn followed_by(&self, other: &Self) -> Self {
        Self { words: [self.words.as_slice(), &other.words].concat() }
    }

    /// Each word with a capital.
    pub fn title(&self) -> String {
        let capitalised = |word: &String| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
        };
        self.words.iter().map(capitalised).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_into_words_however_they_are_written() {
        for (text, title) in [
            ("HeroKnight_Attack1", "Hero Knight Attack 1"),
            ("HERO_JUMP", "Hero Jump"),
            ("__Idle000", "Idle 000"),
            ("Idle (1)", "Idle 1"),
            ("NPCRun", "Npc Run"),
            ("jumpattack", "Jump Attack"),
            ("frame_03_delay-0.1s", "Frame 03"),
            ("walk_2@2x", "Walk 2"),
            ("épée 攻撃", "Épée 攻撃"),
        ] {
            assert_eq!(Name::of(text).title(), title);
        }
    }

    #[test]
    fn a_name_can_give_the_cells() {
        assert_eq!(Name::parse("spr_hero_run_strip8").1.count, Some(8));
        let (name, cells) = Name::parse("Run (78x58)");
        assert_eq!((name.title(), cells.size), ("Run".to_owned(), CellSize::new(78, 58)));
    }
}
