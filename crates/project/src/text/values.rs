//! How single values are spelled, and which are allowed. Each complaint reads "cause; remedy".

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use vscc_core::{Environment, Guard, Point, Rank, Rect, Repeat, Role, Source, Speed, Velocity, Weight, names};

/// The cause and the remedy in one of our complaints, or for one of the TOML reader's.
pub fn explain(message: &str) -> (String, String) {
    if let Some((typed, known)) = message.strip_prefix("unknown field `").and_then(|rest| rest.split_once('`')) {
        let known: Vec<&str> = known.split('`').skip(1).step_by(2).collect();
        return (format!("\"{typed}\" is not a key here"), suggest(typed, &known));
    }
    let (cause, remedy) = message.rsplit_once("; ").unwrap_or((message, "correct that line in a text editor"));
    let ranges = [
        ("u8", "0 to 255"),
        ("u16", "0 to 65535"),
        ("i16", "-32768 to 32767"),
        ("u32", "0 to 4294967295"),
        ("i32", "-2147483648 to 2147483647"),
    ];
    let in_words = |(name, range)| Some(format!("{}a whole number from {range}", cause.strip_suffix(name)?));
    let cause = ranges.into_iter().find_map(in_words).unwrap_or_else(|| cause.replace("f64", "a number"));
    (cause.replace('\n', ", "), remedy.to_owned())
}

fn suggest(typed: &str, known: &[&str]) -> String {
    const NEAR: f64 = 0.8;
    let likeness = |word: &&&str| strsim::jaro_winkler(&typed.to_lowercase(), word);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|word| likeness(word) > NEAR) {
        Some(word) => format!("did you mean \"{word}\"?"),
        None => format!("write one of {}", known.join(", ")),
    }
}

/// A value of the model, read from its spelling.
pub struct Is<T>(pub T);

pub trait Spelled: Sized {
    type Spelling: for<'de> Deserialize<'de>;

    fn from_spelling(spelling: Self::Spelling) -> Result<Self, String>;
}

impl<'de, T: Spelled> Deserialize<'de> for Is<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_spelling(Deserialize::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}

pub fn given<T>(value: Option<Is<T>>) -> Option<T> {
    value.map(|Is(value)| value)
}

pub fn all<T>(values: Vec<Is<T>>) -> Vec<T> {
    values.into_iter().map(|Is(value)| value).collect()
}

/// The reader would drop the numbers that a fixed array has no room for.
fn exactly<T, const N: usize>(numbers: Vec<T>, form: &str) -> Result<[T; N], String> {
    numbers.try_into().map_err(|wrong: Vec<T>| format!("{N} numbers are needed, not {}; write {form}", wrong.len()))
}

impl Spelled for Point {
    type Spelling = Vec<i16>;

    fn from_spelling(numbers: Vec<i16>) -> Result<Self, String> {
        exactly(numbers, "[x, y]").map(|[x, y]| Self { x, y })
    }
}

impl Spelled for Rect {
    type Spelling = Vec<i16>;

    fn from_spelling(numbers: Vec<i16>) -> Result<Self, String> {
        let [left, bottom, right, top] = exactly(numbers, "[left, bottom, right, top]")?;
        Ok(Self::new(left, bottom, right, top))
    }
}

impl Spelled for Speed {
    type Spelling = f64;

    fn from_spelling(pixels: f64) -> Result<Self, String> {
        let most = Self::MAX.as_pixels();
        let speed = (pixels.abs() <= most).then(|| Self::from_pixels(pixels));
        speed.ok_or_else(|| format!("{pixels} is not a possible speed; write pixels a tick, from -{most} to {most}"))
    }
}

impl Spelled for Velocity {
    type Spelling = Vec<Is<Speed>>;

    fn from_spelling(speeds: Self::Spelling) -> Result<Self, String> {
        exactly(speeds, "[x, y]").map(|[Is(x), Is(y)]| Self { x, y })
    }
}

/// A whole number within a range.
pub struct Within<const LEAST: u32, const MOST: u32>(pub u32);

pub type Count = Within<1, { u16::MAX as u32 }>;

impl<'de, const LEAST: u32, const MOST: u32> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u32::deserialize(deserializer)?;
        let complaint = || D::Error::custom(format!("{number} is out of range; write a number from {LEAST} to {MOST}"));
        (LEAST..=MOST).contains(&number).then_some(Self(number)).ok_or_else(complaint)
    }
}

/// A string that the model knows how to read.
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// One of a few words, in any letter case.
pub trait Keyword: Copy + PartialEq {
    fn words() -> Vec<(Self, &'static str)>;

    fn word(self) -> &'static str {
        Self::words().into_iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }
}

impl<T: Keyword> Spelled for T {
    type Spelling = String;

    fn from_spelling(typed: String) -> Result<Self, String> {
        let (values, words): (Vec<Self>, Vec<&str>) = Self::words().into_iter().unzip();
        let found = words.iter().position(|word| word.eq_ignore_ascii_case(typed.trim()));
        found.map(|at| values[at]).ok_or_else(|| format!("\"{typed}\" is not known here; {}", suggest(&typed, &words)))
    }
}

impl Keyword for Role {
    fn words() -> Vec<(Self, &'static str)> {
        Self::ALL.map(|role| (role, role.keyword())).into()
    }
}

impl Keyword for Rank {
    fn words() -> Vec<(Self, &'static str)> {
        Self::ALL.into_iter().zip(["normal", "special", "super"]).collect()
    }
}

impl Keyword for Weight {
    fn words() -> Vec<(Self, &'static str)> {
        Self::ALL.into_iter().zip(["light", "medium", "heavy"]).collect()
    }
}

impl Keyword for Guard {
    fn words() -> Vec<(Self, &'static str)> {
        Self::ALL.into_iter().zip(["mid", "low", "overhead", "unblockable"]).collect()
    }
}

impl Keyword for Environment {
    fn words() -> Vec<(Self, &'static str)> {
        vec![(Self::STAND, "stand"), (Self::CROUCH, "crouch"), (Self::AIR, "air")]
    }
}

impl Keyword for Repeat {
    fn words() -> Vec<(Self, &'static str)> {
        vec![(Self::WhileHeld, "while-held"), (Self::UntilLanded, "until-landed")]
    }
}

pub struct FileName(pub String);

impl FromStr for FileName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let complaint = || format!("{name:?} cannot name a file of the character; give a plain name, with no folder");
        names::is_plain(name).then(|| Self(name.to_owned())).ok_or_else(complaint)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a source such as { from = \"pack\", item = \"kick\", digest = \"0\" }")]
pub struct SourceRecord {
    from: String,
    item: String,
    digest: String,
}

impl Spelled for Source {
    type Spelling = SourceRecord;

    fn from_spelling(SourceRecord { from, item, digest }: SourceRecord) -> Result<Self, String> {
        let complaint = |_| format!("\"{digest}\" is not a digest; write up to 16 hexadecimal digits");
        Ok(Self { from, item, digest: u64::from_str_radix(&digest, 16).map_err(complaint)? })
    }
}

/// A number that is a table's key. `07` is refused, as it could stand beside `7`.
pub fn numbered<T: FromStr + Display>(key: &str) -> Option<T> {
    key.parse().ok().filter(|number: &T| number.to_string() == key)
}
