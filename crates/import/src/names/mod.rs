//! The names that artists give to files, folders and tags.

mod meaning;
mod vocabulary;

pub use meaning::Meaning;
use unicode_normalization::UnicodeNormalization;
pub use vocabulary::Vocabulary;
use vocabulary::{is_unspaced, notation, parts_of};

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
    let letters: Vec<char> = text.nfkc().collect();
    let mut words: Vec<String> = Vec::new();
    for (at, &letter) in letters.iter().enumerate().filter(|(_, letter)| is_in_words(**letter)) {
        let before = at.checked_sub(1).map(|before| letters[before]).filter(|&before| is_in_words(before));
        let starts_title = letter.is_uppercase() && letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        let continues = before.is_some_and(|before| {
            before.is_ascii_digit() == letter.is_ascii_digit()
                && !(letter.is_uppercase() && before.is_lowercase())
                && is_unspaced(before) == is_unspaced(letter)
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

/// Keeps the stick and the button of `2HP` together, so that the 2 is not taken for a frame's number.
fn with_notation(mut words: Vec<String>, text: &str) -> Vec<String> {
    if let [stance, button, rest @ ..] = &mut words[..]
        && stance == "j"
        && rest.iter().all(|word| is_number(word))
        && button.len() == 1
        && !is_number(button)
        && notation(&format!("5{button}")).is_some()
    {
        "8".clone_into(stance);
        words.splice(..2, [words[..2].concat()]);
    }
    let is_move = |at: &usize| {
        let joined = words[at - 1..=*at].concat();
        // "2D" and "4K" are notation only if they are the whole name.
        let is_plain = joined.len() > 2 || (*at == 1 && words[2..].iter().all(|word| is_number(word)));
        let is_glued =
            if joined.len() > 2 { text.to_uppercase() } else { text.to_owned() }.contains(&joined.to_uppercase());
        is_number(&words[at - 1]) && is_plain && notation(&joined).is_some() && is_glued
    };
    if let Some(at) = (1..words.len()).find(is_move) {
        words.splice(at - 1..=at, [words[at - 1..=at].concat()]);
    }
    words
}

impl Name {
    pub fn parse(text: &str) -> (Self, CellsNamed) {
        let all = with_notation(split(text), text);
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
                ["mug" | "head", "shot", after @ ..] => {
                    words.push("mugshot".to_owned());
                    after
                }
                ["k", "o", after @ ..] => {
                    words.push("ko".to_owned());
                    after
                }
                [word, after @ ..] => {
                    words.extend(parts_of(word).into_iter().map(str::to_owned));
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
        let mut title = String::new();
        for word in &self.words {
            let is_joined = title.is_empty() || (title.ends_with(is_unspaced) && word.starts_with(is_unspaced));
            let capitals = if notation(word).is_some() { usize::MAX } else { 1 };
            title.extend((!is_joined).then_some(' '));
            title.extend(word.chars().take(capitals).flat_map(char::to_uppercase).chain(word.chars().skip(capitals)));
        }
        title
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
            ("2hp_03", "2HP 03"),
            ("空中攻撃１", "空中攻撃 1"),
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
