//! A list of keys and values in the author's code: a section of a CNS file or a .def, or a controller or the head of a
//! state in ZSS.

use std::fmt::Display;
use std::ops::Range;

use super::code::{Code, Edit, pattern};

#[derive(Clone)]
pub struct Block<'a> {
    pub code: &'a Code,
    /// Whole lines, or in ZSS up to the closing bracket.
    pub range: Range<usize>,
}

impl<'a> Block<'a> {
    /// The first section with this title, which is in lower case.
    pub fn section(code: &'a Code, title: &str) -> Option<Self> {
        let (_, range) = code.sections(0..code.end()).into_iter().find(|(found, _)| *found == title)?;
        Some(Self { code, range })
    }

    /// The section that has this line. In ZSS, the controller of one of these kinds that begins on it.
    pub fn at(code: &'a Code, line: usize, kinds: &[&str]) -> Option<Self> {
        let lines = code.line(line)?;
        if code.is_zss {
            return Self::controllers(code, lines, kinds).into_iter().next();
        }
        let is_title = |line: &Range<usize>| code.plain[line.clone()].trim_start().starts_with('[');
        let start = (1..=line).rev().filter_map(|number| code.line(number)).find(is_title)?.start;
        let next = (line + 1..).map_while(|number| code.line(number)).find(is_title);
        let (_, range) = code.sections(start..next.map_or(code.end(), |next| next.start)).pop()?;
        Some(Self { code, range }).filter(|block| kinds.is_empty() || block.is_one_of(kinds))
    }

    /// The Statedef of the state that has these lines.
    pub fn head(code: &'a Code, state: Range<usize>) -> Option<Self> {
        match code.is_zss {
            true => Self::bracketed(code, state.start, b'[', b']'),
            false => Some(Self { code, range: code.sections(state).into_iter().next()?.1 }),
        }
    }

    /// The controllers of these kinds that begin in a range.
    pub fn controllers(code: &'a Code, within: Range<usize>, kinds: &[&str]) -> Vec<Self> {
        if code.is_zss {
            let named = code.find(pattern!(r"\b(\w+)\s*\{"), within).into_iter();
            let wanted = named.filter(|[_, name]| kinds.contains(&&code.plain[name.clone()]));
            return wanted.filter_map(|[all, _]| Self::bracketed(code, all.start, b'{', b'}')).collect();
        }
        let all = code.sections(within).into_iter().map(|(_, range)| Self { code, range });
        all.filter(|block| block.is_one_of(kinds)).collect()
    }

    fn bracketed(code: &'a Code, start: usize, open: u8, close: u8) -> Option<Self> {
        let mut depth = 0;
        let length = code.plain[start..].bytes().position(|symbol| {
            depth += i32::from(symbol == open) - i32::from(symbol == close);
            symbol == close && depth == 0
        });
        Some(Self { code, range: start..start + length? + 1 })
    }

    fn is_one_of(&self, kinds: &[&str]) -> bool {
        self.plain("type").is_some_and(|kind| kinds.contains(&kind))
    }

    /// Each key, without spaces, and where its value stands.
    pub fn fields(&self) -> Vec<(String, Range<usize>)> {
        let Self { code, range } = self;
        let (sign, rows): (_, Vec<_>) = match code.is_zss {
            true => {
                let rows = code.find(pattern!(r"[{;]([^;{}]+)"), range.start..range.end - 1);
                (':', rows.into_iter().map(|[_, row]| row).collect())
            }
            false => ('=', code.rows(range.clone()).skip(1).collect()),
        };
        let field = |row: Range<usize>| {
            let (key, _) = code.plain[row.clone()].split_once(sign)?;
            Some((key.split_whitespace().collect(), code.trimmed(row.start + key.len() + 1..row.end)))
        };
        rows.into_iter().filter_map(field).collect()
    }

    pub fn value(&self, key: &str) -> Option<Range<usize>> {
        self.fields().into_iter().find(|(found, _)| found == key).map(|(_, value)| value)
    }

    /// The value in lower case.
    pub fn plain(&self, key: &str) -> Option<&'a str> {
        Some(&self.code.plain[self.value(key)?])
    }

    /// The value's items as the author spelled them.
    pub fn items(&self, key: &str) -> Vec<String> {
        let items = self.value(key).map(|value| self.code.items(value)).unwrap_or_default();
        items.into_iter().map(|item| self.code.text(item)).collect()
    }

    /// Replaces a value, or adds the key.
    pub fn set(&self, key: &str, value: impl Display) -> Edit {
        let Self { code, range } = self;
        match self.value(key) {
            Some(old) => code.replace(old, value),
            None if code.is_zss => {
                let (opening, is_head) =
                    (&code.plain[range.clone()], code.plain[range.start..].trim_start().starts_with('['));
                let at = range.start
                    + opening.find([';', ']']).filter(|_| is_head).unwrap_or(opening.find('{').map_or(0, |at| at + 1));
                code.replace(at..at, if is_head { format!("; {key}: {value}") } else { format!("{key}: {value}; ") })
            }
            None => code.insert(range.end, &format!("{key} = {value}\n")),
        }
    }

    /// Replaces those items of a value for which `new` has a text. Any that are missing before them become 0.
    pub fn set_items(&self, key: &str, new: &[Option<String>]) -> Vec<Edit> {
        match (self.value(key), new.iter().rposition(Option::is_some)) {
            (Some(value), _) => self.code.set_items(value, new, "0"),
            (None, Some(last)) => {
                let items: Vec<_> = new[..=last].iter().map(|item| item.as_deref().unwrap_or("0")).collect();
                vec![self.set(key, items.join(", "))]
            }
            (None, None) => Vec::new(),
        }
    }

    /// Where a controller's triggers stand. In ZSS that is from the nearest `if` above it.
    pub fn triggers(&self) -> Range<usize> {
        let Self { code, range } = self;
        if !code.is_zss {
            return range.clone();
        }
        let is_word = |at: usize| !code.plain[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        let mut all = code.plain[..range.start].rmatch_indices("if").map(|(at, _)| at);
        let start = all.find(|&at| is_word(at) && code.plain[at + 2..].starts_with([' ', '(', '!']));
        start.filter(|&start| !code.plain[start..range.start].contains("\n[")).unwrap_or(range.start)..range.end
    }

    /// Lets a controller fire only while `condition` holds too.
    pub fn guard(&self, condition: &str) -> Vec<Edit> {
        let Self { code, range } = self;
        if code.is_zss {
            let open = code.replace(range.start..range.start, format!("if {condition} {{ "));
            return vec![open, code.replace(range.end..range.end, " }")];
        }
        let first = self.fields().into_iter().find(|(key, _)| key.starts_with("trigger"));
        let at = first.map_or(range.end, |(_, value)| code.lines_around(value).start);
        vec![code.insert(at, &format!("triggerall = {condition}\n"))]
    }
}

/// Controllers that an export wrote, in ZSS.
pub fn as_zss(cns: &str) -> String {
    let controller = |text: &str| {
        let (title, rows) = text.split_once("]\r\n")?;
        let (mut kind, mut all, mut any, mut values) = ("", Vec::new(), Vec::<(&str, Vec<String>)>::new(), Vec::new());
        let (mut prefix, mut assignment) = ("", None);
        for (key, value) in rows.lines().filter(|row| !row.starts_with(';')).filter_map(|row| row.split_once(" = ")) {
            match (key, any.last_mut()) {
                ("type", _) => kind = value,
                ("ignorehitpause", _) => prefix = "ignoreHitPause ",
                ("triggerall", _) => all.push(format!("({value})")),
                (_, Some((known, group))) if *known == key => group.push(format!("({value})")),
                _ if key.starts_with("trigger") => any.push((key, vec![format!("({value})")])),
                _ if key.contains("var(") && kind == "VarAdd" => {
                    assignment = Some(format!("{key} := {key} + ({value});"))
                }
                _ if key.contains("var(") => assignment = Some(format!("{key} := ({value});")),
                _ => values.push(format!("{key}: {value}")),
            }
        }
        all.push(format!("({})", any.iter().map(|(_, group)| group.join(" && ")).collect::<Vec<_>>().join(" || ")));
        let body = assignment.unwrap_or_else(|| format!("{kind}{{{}}}", values.join("; ")));
        let label = title.split_once(", ").map_or(title, |(_, label)| label);
        Some(format!("\n# {label}\n{prefix}if {} {{\n\t{body}\n}}\n", all.join(" && ")))
    };
    cns.split("\r\n[State ").skip(1).filter_map(controller).collect()
}
