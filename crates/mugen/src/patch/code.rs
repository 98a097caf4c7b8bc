//! Finding things in one of the author's text files, and changing only those bytes.
//!
//! A file is never decoded and encoded again, so its encoding and line ends cannot change. Text that is taken from it or
//! put into it has one `char` for each byte.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::read::text::leading_integer;

const END_OF_FILE: u8 = 0x1a;

/// A pattern that is compiled once. It is matched against `Code::plain`, so it is in lower case.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// The start of a trigger of someone else, at the end of a text.
pub static REDIRECTION: LazyLock<Regex> = LazyLock::new(|| {
    let whom = r"\b(parent|root|helper|target|partner|enemy|enemynear|playerid|p2)\s*(\([^()]*(\([^()]*\))?[^()]*\))?";
    Regex::new(&format!(r"{whom}\s*,\s*$")).expect("the pattern is valid")
});

pub struct Code {
    pub path: String,
    bytes: Vec<u8>,
    /// As long as `bytes`: ASCII in lower case, with spaces for comments and `?` for the signs between quotes.
    pub plain: String,
    /// Where each line starts.
    starts: Vec<usize>,
    pub is_zss: bool,
}

/// Text in place of a range of a file. Its `\n`s become the line ends that are used there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub path: String,
    pub range: Range<usize>,
    pub text: String,
}

impl Code {
    pub fn new(path: &str, bytes: &[u8]) -> Self {
        // The engines cannot read UTF-16, so nothing is lost if a changed file becomes UTF-8.
        let wide = encoding_rs::Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding != encoding_rs::UTF_8);
        let bytes = wide.map_or(bytes.to_vec(), |(encoding, _)| encoding.decode(bytes).0.into_owned().into_bytes());
        let is_zss = vscc_core::names::has_extension(path, "zss");
        let (mut plain, mut starts) = (String::with_capacity(bytes.len()), vec![0]);
        let (mut is_comment, mut is_quoted) = (false, false);
        for (at, &byte) in bytes.iter().enumerate() {
            let ends_line =
                byte == b'\n' || byte == b'\r' && bytes[at..].iter().find(|it| **it != b'\r') != Some(&b'\n');
            is_comment |= if is_zss { byte == b'#' && !is_quoted } else { byte == b';' };
            is_quoted ^= byte == b'"' && !is_comment;
            plain.push(match byte {
                _ if ends_line => '\n',
                b'"' if !is_comment => '"',
                _ if is_quoted && !is_comment && !byte.is_ascii_alphanumeric() && byte != b'\r' => '?',
                _ if is_comment || !byte.is_ascii_graphic() => ' ',
                _ => byte.to_ascii_lowercase().into(),
            });
            if ends_line {
                starts.push(at + 1);
                (is_comment, is_quoted) = (false, false);
            }
        }
        Self { path: path.to_owned(), bytes, plain, starts, is_zss }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// As the author spelled it.
    pub fn text(&self, range: Range<usize>) -> String {
        self.bytes[range].iter().copied().map(char::from).collect()
    }

    /// The line with this number, from 1, and its end.
    pub fn line(&self, number: usize) -> Option<Range<usize>> {
        let start = *self.starts.get(number.checked_sub(1)?)?;
        Some(start..self.starts.get(number).copied().unwrap_or(self.end().max(start)))
    }

    pub fn line_number(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start <= at)
    }

    /// The whole lines that a range touches.
    pub fn lines_around(&self, range: Range<usize>) -> Range<usize> {
        let line = |at| self.line(self.line_number(at)).unwrap_or(at..at);
        line(range.start).start..line(range.end.saturating_sub(1).max(range.start)).end
    }

    /// Each line in the range that has code, without its comment and the space around it.
    pub fn rows(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let lines = (self.line_number(range.start)..).map_while(|number| self.line(number));
        lines
            .take_while(move |line| line.start < range.end)
            .map(|line| self.trimmed(line))
            .filter(|row| !row.is_empty())
    }

    pub fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let end = range.start + self.plain[range.clone()].trim_end().len();
        end - self.plain[range.start..end].trim_start().len()..end
    }

    /// Where text is added to the file.
    pub fn end(&self) -> usize {
        self.bytes.iter().rposition(|&byte| byte != END_OF_FILE).map_or(0, |last| last + 1)
    }

    /// The title of each section, as in `plain`, and its lines up to the last that has code.
    pub fn sections(&self, within: Range<usize>) -> Vec<(&str, Range<usize>)> {
        let mut sections: Vec<(&str, Range<usize>)> = Vec::new();
        for row in self.rows(within) {
            let title = self.plain[row.clone()].strip_prefix('[').map(|rest| rest.trim_end_matches(']').trim());
            // A line of ZSS may also begin with a range of numbers.
            match (title.filter(|title| !self.is_zss || title.starts_with(char::is_alphabetic)), sections.last_mut()) {
                (Some(title), _) => sections.push((title, self.lines_around(row))),
                (None, Some((_, lines))) => lines.end = self.lines_around(row).end,
                (None, None) => {}
            }
        }
        sections
    }

    /// The number and the lines of each state.
    pub fn states(&self) -> Vec<(i32, Range<usize>)> {
        let (mut states, mut is_open) = (Vec::<(i32, Range<usize>)>::new(), false);
        for (title, lines) in self.sections(0..self.end()) {
            if let Some(rest) = title.strip_prefix("statedef") {
                let number = leading_integer(rest).filter(|_| !rest.trim_start().starts_with('+'));
                is_open = number.is_some();
                states.extend(number.map(|number| (number, lines)));
            } else if let Some((_, state)) = states.last_mut().filter(|_| is_open && title.starts_with("state")) {
                state.end = lines.end;
            }
        }
        states
    }

    /// The items of a list such as `ifelse(a, 1, 2), root, var(3)`, which has two.
    pub fn items(&self, list: Range<usize>) -> Vec<Range<usize>> {
        let (mut items, mut start, mut depth) = (Vec::new(), list.start, 0);
        for (at, symbol) in list.clone().zip(self.plain[list.clone()].bytes()) {
            depth += i32::from(b"([".contains(&symbol)) - i32::from(b")]".contains(&symbol));
            if symbol == b',' && depth <= 0 && !REDIRECTION.is_match(&self.plain[start..=at]) {
                items.push(self.trimmed(start..at));
                start = at + 1;
            }
        }
        items.push(self.trimmed(start..list.end));
        items
    }

    /// The groups of each match in the range, as ranges of the file. One that took no part is empty.
    pub fn find<const GROUPS: usize>(&self, pattern: &Regex, within: Range<usize>) -> Vec<[Range<usize>; GROUPS]> {
        let placed = |group: regex_lite::Match| within.start + group.start()..within.start + group.end();
        let all = pattern.captures_iter(&self.plain[within.clone()]);
        all.map(|found| std::array::from_fn(|group| found.get(group).map_or(0..0, placed))).collect()
    }

    /// The rows that have this word. A pattern is too slow for a whole file.
    pub fn rows_with(&self, word: &str) -> Vec<Range<usize>> {
        let mut rows: Vec<_> = self.plain.match_indices(word).map(|(at, _)| self.lines_around(at..at)).collect();
        rows.dedup();
        rows
    }

    pub fn replace(&self, range: Range<usize>, text: impl ToString) -> Edit {
        Edit { path: self.path.clone(), range, text: text.to_string() }
    }

    /// Puts whole lines at `at`, which is the start of a line or the end of the file.
    pub fn insert(&self, at: usize, lines: &str) -> Edit {
        let is_open = !self.plain[..at].ends_with('\n') && !self.plain[..at].trim().is_empty();
        self.replace(at..at, format!("{}{}", if is_open { "\n" } else { "" }, lines.replace("\r\n", "\n")))
    }

    /// Makes comments of whole lines.
    pub fn comment_out(&self, lines: Range<usize>, why: &str) -> Edit {
        let mark = if self.is_zss { '#' } else { ';' };
        let numbers = self.line_number(lines.start)..=self.line_number(lines.end - 1);
        let marked = numbers.filter_map(|number| self.line(number)).map(|line| format!("{mark}{}", self.text(line)));
        self.replace(lines, format!("{mark} {why}\n{}", marked.collect::<String>()))
    }

    /// Replaces those items of a list for which `new` has a text. Any that are missing before them become `filler`.
    pub fn set_items(&self, list: Range<usize>, new: &[Option<String>], filler: &str) -> Vec<Edit> {
        let (old, count) = (self.items(list.clone()), new.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let replaced = old.iter().zip(new).filter_map(|(old, new)| Some(self.replace(old.clone(), new.as_ref()?)));
        let added = new[..count].iter().skip(old.len()).map(|item| format!(", {}", item.as_deref().unwrap_or(filler)));
        let added: String = added.collect();
        replaced.chain((!added.is_empty()).then(|| self.replace(list.end..list.end, added))).collect()
    }

    /// A part of the file, with the edits in it made. Of two that overlap, only the wider or else the earlier is.
    pub fn spliced(&self, within: Range<usize>, edits: &[Edit]) -> String {
        let mut own: Vec<&Edit> =
            edits.iter().filter(|edit| edit.path == self.path && edit.range.end <= within.end).collect();
        own.sort_by_key(|edit| (edit.range.start, !edit.range.is_empty(), std::cmp::Reverse(edit.range.end)));
        let (mut spliced, mut done) = (String::new(), within.start);
        for Edit { range, text, .. } in own {
            if range.start >= done {
                spliced += &self.text(done..range.start);
                let line_end = self.line_end_near(range.start);
                for line in text.split_inclusive('\n') {
                    let bare = line.strip_suffix('\n').filter(|bare| !bare.ends_with('\r'));
                    spliced.extend(bare.map_or([line, ""], |bare| [bare, line_end]));
                }
                done = range.end;
            }
        }
        spliced + &self.text(done..within.end)
    }

    /// The whole file, if any of the edits is its own.
    pub fn edited(&self, edits: &[Edit]) -> Option<Vec<u8>> {
        let is_edited = edits.iter().any(|edit| edit.path == self.path);
        is_edited.then(|| self.spliced(0..self.bytes.len(), edits).chars().map(|symbol| symbol as u8).collect())
    }

    fn line_end_near(&self, at: usize) -> &'static str {
        let end = self.starts.get(self.line_number(at)).or(self.starts.last()).copied().unwrap_or(0);
        match self.bytes[..end] {
            [] | [.., b'\r', b'\n'] => "\r\n",
            [.., b'\r'] => "\r",
            _ => "\n",
        }
    }
}

/// A user's text for an `Edit`: UTF-8, which is all that the engines read.
pub fn bytewise(text: &str) -> String {
    text.bytes().map(char::from).collect()
}

/// A number as authors write one.
pub fn decimal(number: f64) -> String {
    ((number * 10_000.0).round() / 10_000.0 + 0.0).to_string()
}
