//! From TOML to the model, with each mistake worded as a cause and a remedy, on its line.

use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};
use vscc_core::attribute::{Attribute, Declared, declared_by};
use vscc_core::{Frame, Move, Picture, Problem, Site};

use super::{Text, VERSION};

/// What word processors and web pages make of spaces and quotes.
const LOOK_ALIKES: [char; 5] = ['\u{a0}', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}'];

impl Text<'_> {
    /// A problem on the line that holds byte `offset`.
    pub(super) fn problem(self, offset: usize, cause: impl Display, remedy: impl Display) -> Problem {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Problem::new(self.file, cause, remedy).at(Site::Line(line))
    }
}

/// A stretch of a file that is whole TOML by itself. Spans count from its start.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub of: Text<'a>,
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Section<'a> {
    pub fn whole(of: Text<'a>) -> Self {
        Self { of, start: 0, text: of.text }
    }

    pub fn problem(self, span: Range<usize>, cause: impl Display, remedy: impl Display) -> Problem {
        self.of.problem(self.start + span.start, cause, remedy)
    }

    pub fn table(self) -> Result<DeTable<'a>, Problem> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| self.mistake(&error, 0, &[]))
    }

    /// The version, and the rest of the table. It comes first, as a later version's new keys are not typing mistakes.
    pub fn versioned_table(self) -> Result<(u32, DeTable<'a>), Problem> {
        self.table_up_to(VERSION)
    }

    /// As `versioned_table`, for a format whose latest version is `latest`.
    pub fn table_up_to(self, latest: u32) -> Result<(u32, DeTable<'a>), Problem> {
        let mut table = self.table()?;
        let version = table.remove("version").map(|version| self.value::<Spanned<u32>>(version)).transpose()?;
        match version.map(|found| (found.span(), found.into_inner())) {
            Some((_, known @ 1..)) if known <= latest => Ok((known, table)),
            Some((span, newer @ 1..)) => {
                let cause = format_args!("it has format version {newer}, and this vscc reads up to version {latest}");
                Err(self.problem(span, cause, "open it with a newer vscc"))
            }
            _ => {
                let remedy = format_args!("restore the file, or begin it with version = {latest}");
                Err(self.problem(0..0, "it has no format version", remedy))
            }
        }
    }

    pub fn value<T: Deserialize<'a>>(self, value: Spanned<DeValue<'a>>) -> Result<T, Problem> {
        // Apart from moves and frames, only a picture has a flattened field, and so an error that lists no keys.
        T::deserialize(value.into_deserializer()).map_err(|error| self.mistake(&error, 0, &declared_by::<Picture>()))
    }

    pub fn read<T: Deserialize<'a>>(self, table: DeTable<'a>) -> Result<T, Problem> {
        self.value(Spanned::new(0..0, DeValue::Table(table)))
    }

    /// serde gives no place for a mistake in a flattened field, such as a move's inputs. So this takes the keys one
    /// by one until the move fails.
    pub fn mistake_in_move(self, table: DeTable<'a>) -> Option<Problem> {
        let mut entries: Vec<_> = table.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        (1..=entries.len()).find_map(|count| {
            let (key, _) = &entries[count - 1];
            let so_far = Spanned::new(key.span(), DeValue::Table(entries[..count].iter().cloned().collect()));
            let error = Move::deserialize(so_far.into_deserializer()).err()?;
            let known = if key.get_ref() == "frames" { Frame::attributes() } else { Move::attributes() };
            Some(self.mistake(&error, key.span().start, known))
        })
    }

    /// `place` and `known` serve where the error does not say where it is, or what keys there are.
    fn mistake(self, error: &Error, place: usize, known: &[Attribute]) -> Problem {
        let at = error.span().map_or(place, |span| span.start);
        let (cause, remedy) = explain(error.message(), known);
        let line_start = self.text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        if self.text[line_start..].lines().next().is_some_and(|line| line.contains(LOOK_ALIKES)) {
            let cause = format_args!("{cause}, on a line with a curly quote or a no-break space");
            return self.problem(at..at, cause, "type plain ones");
        }
        self.problem(at..at, cause, remedy)
    }
}

/// The cause and the remedy in one of our complaints, or for one of serde's.
fn explain(message: &str, known: &[Attribute]) -> (String, String) {
    for (start, verdict) in [("unknown field `", "is not a key here"), ("unknown variant `", "is not known here")] {
        if let Some((typed, expected)) = message.strip_prefix(start).and_then(|rest| rest.split_once('`')) {
            let mut words: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
            if words.is_empty() {
                words.extend(known.iter().map(|attribute| &*attribute.key));
            }
            return (format!("\"{typed}\" {verdict}"), suggest(typed, &words));
        }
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
