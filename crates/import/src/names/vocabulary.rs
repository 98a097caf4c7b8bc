//! The table of words in `words.txt`, and the notation of fighting games.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

const SHORTEST_STEM: usize = 3;
const LONGEST_WORD: usize = 64;
/// In numpad notation, and as the table's word for it.
pub const MOTIONS: [(&str, &str); 5] =
    [("236", "qcf"), ("214", "qcb"), ("623", "dp"), ("41236", "hcf"), ("63214", "hcb")];

type Senses = Vec<&'static str>;

#[derive(Default)]
struct Table {
    groups: FxHashMap<&'static str, FxHashSet<&'static str>>,
    words: FxHashMap<String, Senses>,
    stems: FxHashMap<String, Senses>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut section) = (Table::default(), "");
    for line in include_str!("words.txt").lines().filter(|line| !line.starts_with('#')) {
        let Some((meaning, words)) = line.split_once(" = ") else {
            section = if line.is_empty() { section } else { line };
            continue;
        };
        for word in words.split(' ') {
            if section == "[groups]" {
                table.groups.entry(meaning).or_default().insert(word);
                forms_of(word).for_each(|form| table.words.entry(form).or_default().push(word));
            } else {
                let list = if word.ends_with('*') { &mut table.stems } else { &mut table.words };
                list.entry(unaccented(word.trim_end_matches('*')).into()).or_default().extend(meaning.split(' '));
            }
        }
    }
    for word in table.groups.get("often misspelt").into_iter().flatten() {
        slips_of(word).for_each(|slip| _ = table.words.entry(slip).or_insert(vec![word]));
    }
    table
});

/// An English word with one letter dropped or two swapped, other than the first.
fn slips_of(word: &str) -> impl Iterator<Item = String> {
    let dropped = (1..word.len()).map(|at| [&word[..at], &word[at + 1..]].concat());
    dropped
        .chain((2..word.len()).map(|at| [&word[..at - 1], &word[at..=at], &word[at - 1..at], &word[at + 1..]].concat()))
}

/// An English word, and its forms in -s, -ed and -ing.
fn forms_of(word: &str) -> impl Iterator<Item = String> {
    let (stem, last) = (word.trim_end_matches('e'), word.chars().next_back().unwrap_or_default());
    let plural = if word.ends_with(['h', 's']) { format!("{word}es") } else { format!("{word}s") };
    let inflected =
        ["ed", "ing"].into_iter().flat_map(move |end| [format!("{stem}{end}"), format!("{word}{last}{end}")]);
    std::iter::once(word.to_owned()).chain(inflected.chain([plural]).filter(move |_| word.len() > 2))
}

fn unaccented(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        word.into()
    } else {
        word.nfd().filter(|mark| !('\u{300}'..'\u{370}').contains(mark)).collect()
    }
}

/// Chinese and Japanese are written without spaces.
pub fn is_unspaced(letter: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&letter)
}

/// What a stance or a motion and then a button say, as in `2hp`, `jlk` and `236p`. A button of one letter needs a number.
pub fn notation(word: &str) -> Option<Senses> {
    let (stick, weight) = match word.as_bytes() {
        [stick @ .., b'l', b'p' | b'k'] => (stick, "light"),
        [stick @ .., b'm', b'p' | b'k'] => (stick, "medium"),
        [stick @ .., b'h', b'p' | b'k'] => (stick, "heavy"),
        [b'0'..=b'9', .., button] => {
            let weight = match button {
                b'a' | b'l' | b'p' => "light",
                b'b' | b'm' | b'k' | b's' => "medium",
                b'c' | b'd' | b'h' => "heavy",
                _ => return None,
            };
            (&word.as_bytes()[..word.len() - 1], weight)
        }
        _ => return None,
    };
    match stick {
        b"" | b"4" | b"5" | b"6" | b"s" | b"st" | b"f" | b"cl" => Some(vec!["attack", weight]),
        b"1" | b"2" | b"3" | b"c" | b"cr" => Some(vec!["attack", weight, "crouch"]),
        b"7" | b"8" | b"9" | b"j" => Some(vec!["attack", weight, "air"]),
        _ => MOTIONS.iter().find(|(motion, _)| motion.as_bytes() == stick).map(|(_, name)| vec!["special", *name]),
    }
}

/// The English words of the table that a word stands for.
fn senses(word: &str) -> Cow<'static, [&'static str]> {
    let word = unaccented(word);
    let stems = (SHORTEST_STEM..=word.len().min(LONGEST_WORD)).rev().filter_map(|length| word.get(..length));
    match TABLE.words.get(&*word).or_else(|| stems.into_iter().find_map(|stem| TABLE.stems.get(stem))) {
        Some(senses) => senses.into(),
        None => notation(&word).unwrap_or_default().into(),
    }
}

/// Words that mean one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vocabulary {
    /// A group of the table.
    Group(&'static str),
    /// English words, with spaces between them.
    Words(&'static str),
}

impl Vocabulary {
    pub const STAND: Self = Self::Group("stand");
    pub const WALK: Self = Self::Group("walk");
    pub const RUN: Self = Self::Group("run");
    pub const JUMP: Self = Self::Group("jump");
    pub const FALL: Self = Self::Group("fall");
    pub const LAND: Self = Self::Group("land");
    pub const CROUCH: Self = Self::Group("crouch");
    pub const BLOCK: Self = Self::Group("block");
    pub const HURT: Self = Self::Group("hurt");
    pub const HIT: Self = Self::Group("hit");
    pub const DAZED: Self = Self::Group("dazed");
    pub const KNOCKDOWN: Self = Self::Group("knockdown");
    pub const DIE: Self = Self::Group("die");
    pub const GET_UP: Self = Self::Group("get up");
    pub const WIN: Self = Self::Group("win");
    pub const TAUNT: Self = Self::Group("taunt");
    pub const INTRO: Self = Self::Group("intro");
    pub const DASH: Self = Self::Group("dash");
    pub const ATTACK: Self = Self::Group("attack");
    pub const SHOOT: Self = Self::Group("shoot");
    /// The words of `SHOOT` that always mean a projectile, unlike "throw".
    pub const FIRE: Self = Self::Group("fire");
    pub const SPECIAL: Self = Self::Group("special");
    pub const PROJECTILE: Self = Self::Group("projectile");
    pub const EFFECT: Self = Self::Group("effect");
    /// The pieces of a cut-out puppet.
    pub const PART: Self = Self::Group("part");
    pub const PORTRAIT: Self = Self::Group("portrait");
    /// Actions that have no part in a fight.
    pub const NON_COMBAT: Self = Self::Group("non-combat");
    /// Pictures that come with a pack and are not the fighter.
    pub const PACKAGING: Self = Self::Group("packaging");
    pub const FILLER: Self = Self::Group("filler");
    /// The parts of a move that is drawn in several, in order.
    pub const PHASES: [Self; 3] = [Self::Group("start"), Self::Group("middle"), Self::Group("end")];
    pub const AIR: Self = Self::Group("air");
    pub const LOW: Self = Self::Group("low");
    pub const LIGHT: Self = Self::Group("light");
    pub const MEDIUM: Self = Self::Group("medium");
    pub const HEAVY: Self = Self::Group("heavy");
    pub const FORWARD: Self = Self::Group("forward");
    pub const BACKWARD: Self = Self::Group("backward");
    pub const RIGHTWARD: Self = Self::Group("rightward");
    pub const LEFTWARD: Self = Self::Group("leftward");
    pub const OTHER_WAYS: Self = Self::Group("other ways");
    pub const VARIANT: Self = Self::Group("variant");
    /// What games call their characters. Files with two of these words show two characters.
    pub const CAST: Self = Self::Group("cast");
    pub const MAY_STAND: Self = Self::Group("may stand");
    /// These mean standing only if they are the whole name.
    pub(super) const REST: Self = Self::Group("rest");
    pub(super) const TAKE: Self = Self::Group("take");
    const JOINS: Self = Self::Group("joins");

    const ACTIONS: [Self; 22] = [
        Self::STAND,
        Self::WALK,
        Self::RUN,
        Self::JUMP,
        Self::FALL,
        Self::LAND,
        Self::CROUCH,
        Self::BLOCK,
        Self::HURT,
        Self::HIT,
        Self::DAZED,
        Self::KNOCKDOWN,
        Self::DIE,
        Self::GET_UP,
        Self::WIN,
        Self::TAUNT,
        Self::INTRO,
        Self::DASH,
        Self::ATTACK,
        Self::SHOOT,
        Self::SPECIAL,
        Self::NON_COMBAT,
    ];

    pub const fn new(words: &'static str) -> Self {
        Self::Words(words)
    }

    pub(super) fn has_sense(self, senses: &[&str]) -> bool {
        match self {
            Self::Group(name) => senses.iter().any(|sense| TABLE.groups.get(name).is_some_and(|it| it.contains(sense))),
            Self::Words(words) => words.split(' ').any(|word| senses.contains(&word)),
        }
    }

    pub fn holds(self, word: &str) -> bool {
        let is_listed = |words: &str| {
            words.split(' ').any(|known| word.get(..1) == known.get(..1) && forms_of(known).any(|form| form == word))
        };
        self.has_sense(&senses(word)) || matches!(self, Self::Words(words) if is_listed(words))
    }

    pub fn is_direction(word: &str) -> bool {
        let senses = senses(word);
        [Self::RIGHTWARD, Self::LEFTWARD, Self::OTHER_WAYS].iter().any(|ways| ways.has_sense(&senses))
    }

    pub fn is_action(word: &str) -> bool {
        let senses = senses(word);
        Self::ACTIONS.iter().any(|vocabulary| vocabulary.has_sense(&senses))
    }
}

/// All that some words stand for.
pub fn senses_of(words: &[String]) -> Senses {
    words.iter().flat_map(|word| senses(word).into_owned()).collect()
}

fn is_known(word: &str) -> bool {
    !senses(word).is_empty()
}

/// The lengths of the table's words that `text` starts with, the longest first.
fn known_starts(text: &str, shortest: usize) -> impl Iterator<Item = usize> {
    let is_word =
        |length: &usize| text.get(..*length).is_some_and(|start| TABLE.words.contains_key(&*unaccented(start)));
    (shortest..=text.len().min(LONGEST_WORD)).rev().filter(is_word)
}

/// `text` as nothing but words of the table.
fn known_parts(text: &str) -> Option<Vec<&str>> {
    const MOST_PARTS: usize = 5;
    fn parts(text: &str, most: usize) -> Option<Vec<&str>> {
        let shortest = if matches!(text, "up" | "ko") { 2 } else { 3 };
        known_starts(text, shortest).filter(|_| most > 0).find_map(|length| match text.split_at(length) {
            (start, "") => Some(vec![start]),
            (start, rest) => Some([vec![start], parts(rest, most - 1)?].concat()),
        })
    }
    parts(text, MOST_PARTS)
}

/// The word that a letter before a blow stands for, as in `jkick`, or else the letter.
fn stance_of(letter: &str) -> &str {
    match letter {
        "j" => "air",
        "c" => "crouch",
        other => other,
    }
}

/// Splits run-together words such as `jumpattack`, `heroidle` and `空中攻撃`.
pub fn parts_of(word: &str) -> Vec<&str> {
    const SHORTEST_NAME: usize = 3;
    if word.starts_with(is_unspaced) {
        let (mut parts, mut unknown_from, mut at) = (Vec::new(), 0, 0);
        while let Some(letter) = word[at..].chars().next() {
            let known = known_starts(&word[at..], 1).next();
            if let Some(length) = known {
                parts.extend([&word[unknown_from..at], &word[at..at + length]]);
                unknown_from = at + length;
            }
            at += known.unwrap_or(letter.len_utf8());
        }
        return parts.into_iter().chain([&word[unknown_from..]]).filter(|part| !part.is_empty()).collect();
    }
    if word.len() > LONGEST_WORD || TABLE.words.contains_key(&*unaccented(word)) {
        return vec![word];
    }
    let acts = |parts: &Vec<&str>| parts.iter().any(|part| Vocabulary::is_action(part));
    // A short word inside a name is chance, as "land" is in "Garland".
    let is_telling =
        |parts: &Vec<&str>| acts(parts) && (parts.concat().len() >= 6 || Vocabulary::JOINS.holds(parts[0]));
    let cuts = || (SHORTEST_NAME..word.len()).filter_map(|at| word.split_at_checked(at));
    let after_a_name =
        || cuts().find_map(|(name, rest)| Some([vec![name], known_parts(rest).filter(is_telling)?].concat()));
    let before_a_name = || {
        let fits = |(start, name): &(&str, &str)| start.len() > 3 && name.len() >= SHORTEST_NAME;
        cuts().filter(fits).rfind(|(start, _)| Vocabulary::JOINS.holds(start)).map(|(start, name)| vec![start, name])
    };
    let after_a_letter = || {
        let (letter, rest) = word.split_at_checked(1)?;
        matches!(rest, "punch" | "kick" | "attack" | "jump" | "walk").then(|| vec![stance_of(letter), rest])
    };
    let with_a_name =
        || (!is_known(word)).then(|| after_a_letter().or_else(after_a_name).or_else(before_a_name)).flatten();
    known_parts(word).filter(acts).or_else(with_a_name).unwrap_or_else(|| vec![word])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_translation_is_a_word_of_some_group() {
        for sense in TABLE.words.values().chain(TABLE.stems.values()).flatten() {
            assert!(TABLE.groups.values().any(|group| group.contains(sense)), "{sense}");
        }
    }
}
