//! The text that DEF, AIR, CMD and CNS files are made of: UTF-8, with CRLF line ends.

use std::fmt::{self, Display, Write};

use vscc_core::Speed;

use super::report::one_line;

const RULE_WIDTH: usize = 78;

#[derive(Debug, Default)]
pub struct Script(String);

impl Script {
    pub fn line(&mut self, text: impl Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.0, "{text}\r\n");
        self
    }

    pub fn blank(&mut self) -> &mut Self {
        self.line("")
    }

    /// Safe for users' text.
    pub fn comment(&mut self, text: &str) -> &mut Self {
        self.line(format_args!("; {}", one_line(text)))
    }

    /// Starts a part of the file. Safe for users' text.
    pub fn banner(&mut self, title: &str) -> &mut Self {
        self.blank().line(format_args!(";{}", "-".repeat(RULE_WIDTH))).comment(title)
    }

    pub fn section(&mut self, header: impl Display) -> &mut Self {
        self.line(format_args!("[{header}]"))
    }

    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.line(format_args!("{key} = {value}"))
    }

    pub fn set_pair(&mut self, key: &str, first: impl Display, second: impl Display) -> &mut Self {
        self.set(key, format_args!("{first}, {second}"))
    }

    /// Safe for users' text.
    pub fn set_text(&mut self, key: &str, text: &str) -> &mut Self {
        self.set(key, format_args!("\"{}\"", quotable(text)))
    }

    /// Starts a state controller. Its parameters follow with `set`.
    pub fn controller(&mut self, state: i32, label: &str, kind: &str, when: &When) -> &mut Self {
        self.blank().section(format_args!("State {state}, {label}")).set("type", kind);
        for condition in &when.all {
            self.set("triggerall", condition);
        }
        for (number, conditions) in (1..).zip(&when.any) {
            for condition in conditions {
                self.line(format_args!("trigger{number} = {condition}"));
            }
        }
        self
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_bytes()
    }
}

/// The triggers of a controller.
#[derive(Clone, Debug, Default)]
pub struct When {
    all: Vec<String>,
    any: Vec<Vec<String>>,
}

pub fn when(condition: impl Display) -> When {
    When::default().or(condition)
}

pub fn always() -> When {
    when(1)
}

impl When {
    /// Starts another alternative.
    pub fn or(mut self, condition: impl Display) -> Self {
        self.any.push(vec![condition.to_string()]);
        self
    }

    /// Starts another alternative, of several conditions.
    pub fn or_all(mut self, conditions: &[String]) -> Self {
        self.any.push(conditions.to_vec());
        self
    }

    /// Adds to the last alternative.
    pub fn and(mut self, condition: impl Display) -> Self {
        if let Some(last) = self.any.last_mut() {
            last.push(condition.to_string());
        }
        self
    }

    /// Needed whichever alternative holds.
    pub fn only_if(mut self, condition: impl Display) -> Self {
        self.all.push(condition.to_string());
        self
    }

    /// With no alternative it never holds, and the engines would refuse the controller.
    pub fn is_never(&self) -> bool {
        self.any.is_empty()
    }
}

/// A speed in pixels a tick, with every digit: the engines' floats hold 256ths exactly.
pub struct Pixels(pub Speed);

impl Display for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_pixels().fmt(f)
    }
}

/// `text` on one line in ASCII, unless it has a character with no such spelling.
pub fn ascii_line(text: &str) -> Option<String> {
    Some(one_line(&one_line(text).chars().map(vscc_media::latin_spelling).collect::<Option<String>>()?))
}

/// `text` as it can stand between quotes. The formats have no escapes, and a semicolon starts a comment even there.
///
/// The engines' usual fonts leave out all but ASCII. Latin text loses less by losing its accents and curly quotes.
pub fn quotable(text: &str) -> String {
    let is_of_another_script =
        |letter| matches!(letter, '\u{370}'..'\u{1e00}' | '\u{1f00}'..) && char::is_alphabetic(letter);
    let line = ascii_line(text).filter(|_| !text.contains(is_of_another_script)).unwrap_or_else(|| one_line(text));
    line.replace('"', "'").replace(';', ",").replace('\\', "/")
}
