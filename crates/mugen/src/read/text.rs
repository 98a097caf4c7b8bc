//! What the DEF, AIR, CMD and CNS files share: sections, `key = value` rows and comments.

use std::sync::Arc;

use crate::report::{Kind, Place, Report};

const MAX_NAME_LENGTH: usize = 48;

#[derive(Debug)]
pub struct Section {
    pub place: Place,
    /// What stands between the brackets.
    pub title: String,
    /// The comment above it, which is where authors name their moves.
    pub heading: Option<String>,
    pub rows: Vec<Row>,
}

/// A line without its comment.
#[derive(Debug)]
pub struct Row {
    pub place: Place,
    pub text: String,
}

impl Section {
    /// What follows these words at the start of the title, in any letter case.
    pub fn titled(&self, words: &str) -> Option<&str> {
        words.split(' ').try_fold(self.title.as_str(), |rest, word| Some(after(rest, word)?.trim_start()))
    }

    pub fn is(&self, title: &str) -> bool {
        self.title.eq_ignore_ascii_case(title)
    }

    /// The first row with this key, and its value.
    pub fn get(&self, wanted: &str) -> Option<(&Row, &str)> {
        self.pairs().find(|(_, (key, _))| key == wanted).map(|(row, (_, value))| (row, value))
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&Row, (String, &str))> {
        self.rows.iter().filter_map(|row| Some((row, row.pair()?)))
    }
}

impl Row {
    /// The key, in lower case and without spaces, and the value.
    pub fn pair(&self) -> Option<(String, &str)> {
        let (key, value) = self.text.split_once('=')?;
        Some((key.split_whitespace().collect::<String>().to_ascii_lowercase(), value.trim()))
    }
}

/// What follows `prefix`, in any letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

pub fn unquoted(text: &str) -> &str {
    text.trim().trim_matches('"').trim()
}

/// The number that the text starts with. The engine drops whatever follows.
pub fn leading_number(text: &str) -> Option<f64> {
    let text = text.trim_start();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let length = digits.find(|symbol: char| !symbol.is_ascii_digit() && symbol != '.').unwrap_or(digits.len());
    let length = digits[..length].match_indices('.').nth(1).map_or(length, |(second, _)| second);
    text[..text.len() - digits.len() + length].parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn leading_integer(text: &str) -> Option<i32> {
    leading_number(text).map(|number| number as i32)
}

/// A name out of a comment or a label, without the rulers that authors draw around it.
pub fn name_in(text: &str) -> Option<String> {
    let name = text.trim_matches(|symbol: char| symbol.is_whitespace() || ";-=*#~_/<>|:,".contains(symbol));
    let is_code = name.contains('=') || name.starts_with('[');
    let shown = name.chars().filter(|symbol| !symbol.is_control()).take(MAX_NAME_LENGTH);
    (!is_code && name.chars().any(char::is_alphabetic)).then(|| shown.collect::<String>().trim_end().to_owned())
}

/// The code, and the comment that `mark` begins. Between quotes the mark is text.
pub fn split_comment(line: &str, mark: u8) -> (&str, Option<&str>) {
    let last_quote = line.rfind('"');
    let mut quoted = false;
    for (at, symbol) in line.bytes().enumerate() {
        match symbol {
            b'"' => quoted = !quoted && Some(at) != last_quote,
            _ if symbol == mark && !quoted => return (&line[..at], Some(&line[at..])),
            _ => {}
        }
    }
    (line, None)
}

/// They may end in any of the three ways.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub fn sections(file: &str, text: &str, report: &mut Report) -> Vec<Section> {
    const END_OF_FILE: char = '\x1a';
    let file = Arc::<str>::from(file);
    let mut sections: Vec<Section> = Vec::new();
    let (mut heading, mut in_comments) = (None, false);
    for (line, number) in lines(text).zip(1..) {
        let (code, comment) = split_comment(line, b';');
        let code =
            code.trim_matches(|symbol: char| symbol.is_whitespace() || ['\u{feff}', END_OF_FILE].contains(&symbol));
        if code.is_empty() {
            if let Some(name) = comment.filter(|_| !in_comments).and_then(name_in) {
                (heading, in_comments) = (Some(name), true);
            }
            // A blank line or a ruler ends a comment, and the next one is nearer to what follows.
            in_comments &= comment.is_some_and(|comment| !comment.contains("---") && !comment.contains("==="));
            continue;
        }
        let (place, heading) = (Place { file: file.clone(), line: Some(number) }, heading.take());
        in_comments = false;
        match (code.strip_prefix('['), sections.last_mut()) {
            (Some(rest), _) => {
                let title = rest.rsplit_once(']').map_or(rest, |(title, _)| title).trim().to_owned();
                sections.push(Section { place, title, heading, rows: Vec::new() });
            }
            (None, Some(section)) => section.rows.push(Row { place, text: code.to_owned() }),
            (None, None) => report.add(Kind::Unreadable, &place, "text before the first section"),
        }
    }
    sections
}
