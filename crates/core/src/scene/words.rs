//! Reads one line, a word at a time.

use std::fmt::Display;

use super::Mistake;
use crate::Ticks;

/// The mistake is boxed to keep the result small, as most lines have none.
pub type Parsed<T> = Result<T, Box<Mistake>>;

const SECONDS: [&str; 4] = ["s", "sec", "second", "seconds"];
const TICKS: [&str; 2] = ["tick", "ticks"];
/// A message quotes no more of a word than this.
const LONGEST_QUOTED: usize = 40;

/// With the line ends of any system.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Where `part`, a slice of `whole`, begins.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Undoes a word processor's curly quotes and odd spaces. Each character maps to one, so columns stay the same.
pub fn plain(symbol: char) -> char {
    match symbol {
        '“' | '”' | '„' | '‟' => '"',
        '‘' | '’' => '\'',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if symbol.is_whitespace() || symbol.is_control() => ' ',
        _ => symbol,
    }
}

/// Names that differ only in letter case or the curl of a quote fold to the same.
pub fn folded(name: &str) -> String {
    crate::names::folded(&name.trim().chars().map(plain).collect::<String>())
}

/// The entry of a table of keywords, in any letter case.
pub fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word)).map(|(_, value)| *value)
}

pub fn keywords<'a, T>(table: &[(&'a str, T)]) -> impl Iterator<Item = &'a str> {
    table.iter().map(|(keyword, _)| *keyword)
}

pub fn is_any(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// A word in quotes for a message, shortened if it is long.
pub fn quoted(word: &str) -> String {
    match word.char_indices().nth(LONGEST_QUOTED) {
        Some((end, _)) => format!("\"{}…\"", &word[..end]),
        None => format!("\"{word}\""),
    }
}

/// A cursor over one line. Every `&str` that it returns is a slice of the line, so a mistake can find its column.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub number: usize,
    line: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    /// `line` has been through `plain`, so a space is its only blank.
    pub fn new(number: usize, line: &'a str) -> Self {
        Self { number, line, rest: line }
    }

    /// Over a part of the same line.
    pub fn within(self, part: &'a str) -> Self {
        Self { rest: part, ..self }
    }

    /// All that is left, a comment too.
    pub fn rest(self) -> &'a str {
        self.rest.trim_ascii_start()
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest().split_at(bytes);
        taken
    }

    pub fn is_over(self) -> bool {
        self.rest().is_empty() || self.rest().starts_with('#')
    }

    /// Takes the next word, which is empty at a quote and at the end of the line.
    pub fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let word = self.take(if self.is_over() { 0 } else { rest.find([' ', '"']).unwrap_or(rest.len()) });
        // Writers punctuate: `else:`, `say Ken: "Hi"`, `show me, facing left`.
        word.trim_end_matches([':', ','])
    }

    /// Passes over a colon, if one comes next.
    pub fn colon(&mut self) {
        self.take(self.rest().starts_with(':').into());
    }

    pub fn peek(mut self) -> &'a str {
        self.word()
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.one_of(&[(keyword, ())]).is_some()
    }

    /// Takes the next word if the table has it.
    pub fn one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let mut ahead = *self;
        look_up(table, ahead.word()).inspect(|_| *self = ahead)
    }

    /// What stands between quotes, if a quote comes next.
    pub fn in_quotes(&mut self) -> Parsed<Option<&'a str>> {
        let Some(inside) = self.rest().strip_prefix('"') else { return Ok(None) };
        let end = inside.find('"').ok_or_else(|| self.unclosed())?;
        self.take(end + 2);
        Ok(Some(&inside[..end]))
    }

    /// As `in_quotes`, but it may hold quotes of its own. It ends at the last one before a comment, or before `if`.
    pub fn spoken(&mut self, before_if: bool) -> Parsed<Option<&'a str>> {
        let Some(inside) = self.rest().strip_prefix('"') else { return Ok(None) };
        let mut end = None;
        let mut quotes = inside.match_indices('"').map(|(at, _)| at).enumerate().peekable();
        while let Some((count, at)) = quotes.next() {
            end = Some(at);
            let between = &inside[at + 1..quotes.peek().map_or(inside.len(), |(_, next)| *next)];
            if count % 2 == 0 && (between.contains(" #") || before_if && self.within(between).eat("if")) {
                break;
            }
        }
        let end = end.ok_or_else(|| self.unclosed())?;
        self.take(end + 2);
        Ok(Some(&inside[..end]))
    }

    /// A name in quotes, or else the words up to the end, a quote or one of `stops`.
    pub fn name(&mut self, stops: &[&str]) -> Parsed<&'a str> {
        if let Some(name) = self.in_quotes()? {
            return Ok(name);
        }
        let (all, mut length) = (self.rest(), 0);
        while !self.is_over() && !self.rest().starts_with('"') && (length == 0 || !is_any(self.peek(), stops)) {
            let word = self.word();
            length = offset(all, word) + word.len();
        }
        Ok(&all[..length])
    }

    /// Whether a number comes next.
    pub fn at_number(self) -> bool {
        self.rest().starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '.'))
    }

    /// `30`, `30 ticks`, `0.5s` or `2 seconds`, if a number comes next.
    pub fn time(&mut self) -> Parsed<Option<Ticks>> {
        let has_preposition = self.eat("over") || self.eat("for");
        if !has_preposition && !self.at_number() {
            return Ok(None);
        }
        let word = self.word();
        let (number, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        let is_unit = |word| is_any(word, &SECONDS) || is_any(word, &TICKS);
        let unit = if unit.is_empty() && is_unit(self.peek()) { self.word() } else { unit };
        let ticks = match is_any(unit, &SECONDS) {
            true => {
                number.replace(',', ".").parse().ok().map(|time: f64| (time * f64::from(Ticks::PER_SECOND)).round())
            }
            false => number.parse::<u32>().ok().map(f64::from).filter(|_| unit.is_empty() || is_unit(unit)),
        };
        match ticks.filter(|ticks| (0.0..=f64::from(u16::MAX)).contains(ticks)) {
            Some(ticks) => Ok(Some(Ticks(ticks as u16))),
            None => Err(self.mistake(
                word,
                format_args!("{} is not a time", quoted(word)),
                "write whole ticks, up to 65535, such as 30, or seconds, such as 0.5s",
            )),
        }
    }

    /// The line must be over. `form` shows how it is written.
    pub fn finish(self, form: &str) -> Parsed<()> {
        if self.is_over() { Ok(()) } else { Err(self.expected("the end of the line", form)) }
    }

    /// A mistake at whatever comes next.
    pub fn expected(self, wanted: &str, form: &str) -> Box<Mistake> {
        let rest = self.rest();
        let found = &rest[..if self.is_over() { 0 } else { rest.find(' ').unwrap_or(rest.len()) }];
        let cause = match found {
            "" => format!("{wanted} is missing"),
            _ => format!("{} stands where {wanted} should be", quoted(found.trim_matches('"'))),
        };
        self.mistake(found, cause, format_args!("write it like this: {form}"))
    }

    pub fn mistake(self, part: &str, cause: impl Display, remedy: impl Display) -> Box<Mistake> {
        Box::new(Mistake::new(self.number, self.column(part), part.chars().count(), cause, remedy))
    }

    pub fn column(self, part: &str) -> usize {
        self.line[..offset(self.line, part)].chars().count() + 1
    }

    fn unclosed(self) -> Box<Mistake> {
        self.mistake(&self.rest()[..1], "this quote is not closed", "add a \" at its end, on the same line")
    }
}
