//! The text of a ZSS file, as nested statements. Expressions stay text.

use std::sync::Arc;

use crate::read::text::{lines, name_in, split_comment};
use crate::report::{Kind, Place, Report};

/// Keeps the statements shallow enough to walk by recursion. Each `else if` is a level.
const MAX_NESTING: usize = 200;

/// An expression, or a list of them, on one line and without comments.
#[derive(Clone, Debug)]
pub struct Text {
    pub place: Place,
    pub code: String,
}

/// `key: value`, with the key in lower case.
pub type Parameter = (String, Text);

#[derive(Debug)]
pub enum Statement {
    Controller {
        kind: Text,
        parameters: Vec<Parameter>,
    },
    Block(Block),
    /// `let a, b = 1, 2;`
    Let {
        names: Vec<String>,
        values: Text,
    },
    /// `call f(1, 2);` or `let a, b = call f(1, 2);`
    Call {
        names: Vec<String>,
        function: String,
        arguments: Text,
    },
    /// `var(1) := 2;`
    Assignment(Text),
    /// `for i = 1; 3 { }`, with its first value, its last and its step. A `while` has none.
    Loop {
        place: Place,
        counter: Option<String>,
        bounds: Vec<Text>,
        body: Vec<Statement>,
    },
}

#[derive(Debug, Default)]
pub struct Block {
    pub heading: Option<String>,
    pub persistent: Option<u32>,
    pub ignores_hit_pause: bool,
    pub condition: Option<Text>,
    pub then: Vec<Statement>,
    pub otherwise: Vec<Statement>,
}

pub enum Header {
    State { number: Text, heading: Option<String>, parameters: Vec<Parameter> },
    Function { name: String, parameters: Vec<String>, results: Vec<String> },
}

/// A definition with a mistake keeps the statements before it, and reading goes on at the next definition.
pub fn definitions(file: &str, text: &str, report: &mut Report) -> Vec<(Header, Vec<Statement>)> {
    let lines: Vec<&str> = lines(text).collect();
    let code: String = lines.iter().flat_map(|line| [split_comment(line, b'#').0, "\n"]).collect();
    let ends = code.match_indices('\n').map(|(at, _)| at).collect();
    let mut parser = Parser { file: file.into(), lines, ends, length: code.len(), rest: &code, nesting: 0 };
    let mut found = Vec::new();
    while !parser.is_at_end() {
        let (header, mut body) = (parser.header(), Vec::new());
        if header.as_ref().and_then(|_| parser.statements(&mut body)).is_none() || !parser.is_between_definitions() {
            report.add(Kind::Unreadable, &parser.place(), "ZSS that is not understood, up to the next definition");
            parser.rest = &parser.rest[parser.rest.find("\n[").map_or(parser.rest.len(), |end| end + 1)..];
        }
        found.extend(header.map(|header| (header, body)));
    }
    found
}

struct Parser<'a> {
    file: Arc<str>,
    /// With their comments.
    lines: Vec<&'a str>,
    /// Where each line ends in the code, and how long that is.
    ends: Vec<usize>,
    length: usize,
    rest: &'a str,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn is_at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
        self.rest.is_empty()
    }

    fn is_between_definitions(&mut self) -> bool {
        self.is_at_end() || self.rest.starts_with('[')
    }

    /// From 0.
    fn line(&self) -> usize {
        self.ends.partition_point(|&end| end < self.length - self.rest.trim_start().len())
    }

    fn place(&self) -> Place {
        Place { file: self.file.clone(), line: Some(self.line() + 1) }
    }

    /// The first name in the comment above what comes next.
    fn heading(&self) -> Option<String> {
        let above = self.lines.get(..self.line())?.iter().rev().skip_while(|line| line.trim().is_empty());
        let comments = above.map_while(|line| line.trim_start().strip_prefix('#')).map(name_in);
        comments.skip_while(Option::is_none).map_while(|name| name).last()
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn need(&mut self, symbol: char) -> Option<()> {
        self.eat(symbol).then_some(())
    }

    /// The word that comes next, and what follows it.
    fn peek(&self) -> (&'a str, &'a str) {
        let text = self.rest.trim_start();
        text.split_at(text.find(|it: char| !it.is_ascii_alphanumeric() && !"._".contains(it)).unwrap_or(text.len()))
    }

    fn word(&mut self) -> Option<String> {
        let word;
        (word, self.rest) = self.peek();
        (!word.is_empty()).then(|| word.to_ascii_lowercase())
    }

    fn keyword(&mut self, wanted: &str) -> bool {
        self.peek().0.eq_ignore_ascii_case(wanted) && self.word().is_some()
    }

    /// Up to the next `;`, brace or lone colon, or to a `]` if it is `in_header`.
    fn text(&mut self, in_header: bool) -> Text {
        let (place, mut quoted, mut depth) = (self.place(), false, 0);
        let is_end = |&(at, symbol): &(usize, char)| {
            quoted = (quoted ^ (symbol == '"')) && symbol != '\n';
            depth += i32::from("([".contains(symbol)) - i32::from(")]".contains(symbol));
            let is_colon = symbol == ':' && !self.rest[at..].starts_with(":=");
            !quoted && (is_colon || ";{}".contains(symbol) || (in_header && symbol == ']' && depth < 0))
        };
        let code;
        (code, self.rest) =
            self.rest.split_at(self.rest.char_indices().find(is_end).map_or(self.rest.len(), |it| it.0));
        Text { place, code: code.trim().replace('\n', " ") }
    }

    /// `a, b`, and the symbol that ends them.
    fn names(&mut self, end: char) -> Option<Vec<String>> {
        let mut names = Vec::new();
        while !self.eat(end) {
            names.push(self.word()?);
            self.eat(',');
        }
        Some(names)
    }

    fn parameters(&mut self, end: char) -> Option<Vec<Parameter>> {
        let mut parameters = Vec::new();
        loop {
            while self.eat(';') {}
            if self.eat(end) {
                return Some(parameters);
            }
            let key = self.word().filter(|_| self.eat(':'))?;
            parameters.push((key, self.text(end == ']')));
        }
    }

    fn header(&mut self) -> Option<Header> {
        let heading = self.heading();
        self.need('[')?;
        if self.keyword("function") {
            let name = self.word().filter(|_| self.eat('('))?;
            return Some(Header::Function { name, parameters: self.names(')')?, results: self.names(']')? });
        }
        let number = self.keyword("statedef").then(|| self.text(true))?;
        Some(Header::State { number, heading, parameters: self.parameters(']')? })
    }

    /// Up to the end of their block, case or definition.
    fn statements(&mut self, into: &mut Vec<Statement>) -> Option<()> {
        loop {
            while self.eat(';') {}
            let is_case = ["case", "default"].iter().any(|word| self.peek().0.eq_ignore_ascii_case(word));
            if self.is_between_definitions() || self.rest.starts_with('}') || is_case {
                return Some(());
            }
            into.extend(self.nested(Self::statement)?);
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.nesting += 1;
        let found = (self.nesting <= MAX_NESTING).then(|| read(self)).flatten();
        self.nesting -= 1;
        found
    }

    fn body(&mut self) -> Option<Vec<Statement>> {
        let mut body = Vec::new();
        self.need('{')?;
        self.statements(&mut body)?;
        self.eat('}').then_some(body)
    }

    /// Inside, None is a statement that has no effect here.
    fn statement(&mut self) -> Option<Option<Statement>> {
        let (mut block, place) = (Block { heading: self.heading(), ..Block::default() }, self.place());
        self.persistent(&mut block);
        block.ignores_hit_pause = self.keyword("ignorehitpause");
        self.persistent(&mut block);
        if self.keyword("if") {
            (block.condition, block.then) = (Some(self.text(false)), self.body()?);
            if self.keyword("else") {
                block.otherwise.extend(self.nested(Self::statement)?);
            }
        } else if self.keyword("switch") {
            let subject = self.text(false);
            self.need('{')?;
            block.then = self.cases(&subject.code, Vec::new())?;
        } else if self.keyword("for") || self.keyword("while") {
            let (word, rest) = self.peek();
            let counter =
                rest.trim_start().strip_prefix('=').map(|rest| self.rest = rest).map(|()| word.to_lowercase());
            let mut bounds = vec![self.text(false)];
            while self.eat(';') {
                bounds.push(self.text(false));
            }
            block.then.push(Statement::Loop { place, counter, bounds, body: self.body()? });
        } else if self.rest.trim_start().starts_with('{') {
            block.then = self.body()?;
        } else if self.keyword("break") || self.keyword("continue") {
            return Some(None);
        } else {
            block.then.push(self.simple_statement()?);
        }
        Some(Some(Statement::Block(block)))
    }

    fn persistent(&mut self, block: &mut Block) {
        if self.keyword("persistent") && self.eat('(') {
            block.persistent = self.word().and_then(|times| times.parse().ok());
            self.eat(')');
        }
    }

    /// The rest of a `switch`, as a chain of `if` and `else`. `default` is its default case, if that has been read.
    fn cases(&mut self, subject: &str, default: Vec<Statement>) -> Option<Vec<Statement>> {
        if self.eat('}') {
            return Some(default);
        }
        let (place, mut tests, mut then) = (self.place(), Vec::new(), Vec::new());
        while (tests.is_empty() && self.keyword("case")) || self.eat(';') {
            tests.push(format!("{subject} = {}", self.text(false).code));
        }
        ((!tests.is_empty() || self.keyword("default")) && self.eat(':')).then(|| self.statements(&mut then))??;
        if tests.is_empty() {
            return self.nested(|parser| parser.cases(subject, then));
        }
        let condition = Some(Text { place, code: tests.join(" || ") });
        let otherwise = self.nested(|parser| parser.cases(subject, default))?;
        Some(vec![Statement::Block(Block { condition, then, otherwise, ..Block::default() })])
    }

    fn simple_statement(&mut self) -> Option<Statement> {
        let names = if self.keyword("let") { self.names('=')? } else { Vec::new() };
        if self.keyword("call") {
            let (function, mut arguments) = (self.word().filter(|_| self.eat('('))?, self.text(false));
            arguments.code.pop().filter(|last| *last == ')')?;
            return Some(Statement::Call { names, function, arguments });
        }
        let (word, rest) = self.peek();
        if let Some(rest) = rest.trim_start().strip_prefix('{').filter(|_| names.is_empty()) {
            let kind = Text { place: self.place(), code: word.to_owned() };
            self.rest = rest;
            return Some(Statement::Controller { kind, parameters: self.parameters('}')? });
        }
        let text = Some(self.text(false)).filter(|text| !text.code.is_empty())?;
        Some(if names.is_empty() { Statement::Assignment(text) } else { Statement::Let { names, values: text } })
    }
}
