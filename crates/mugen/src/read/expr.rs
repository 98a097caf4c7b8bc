//! The expressions of CNS triggers and values.

use std::ops::Bound;

/// Both keep the tree shallow enough to walk by recursion.
const MAX_NESTING: usize = 40;
const MAX_OPERATORS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Integer(i32),
    Float(f64),
    /// `command = "name"`.
    Command(String),
    /// `statetype = S` and the like: a trigger against a list of words, in lower case.
    Is(String, Vec<String>),
    /// In lower case. `pos y` and `const(size.height)` have their last word as part of the name: `const size.height`.
    Trigger(String, Vec<Expr>),
    /// `helper(20), var(1)`: whom it asks, with which ID, and the trigger.
    Redirect(String, Option<Box<Expr>>, Box<Expr>),
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
    Within(Box<Expr>, Box<(Bound<Expr>, Bound<Expr>)>),
}

impl Expr {
    /// Calls `visit` on it and on everything in it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Trigger(_, arguments) => arguments.iter().for_each(|argument| argument.walk(visit)),
            Self::Redirect(_, _, inner) | Self::Unary(_, inner) => inner.walk(visit),
            Self::Binary(_, left, right) => [left, right].into_iter().for_each(|side| side.walk(visit)),
            Self::Within(inner, _) => inner.walk(visit),
            Self::Integer(_) | Self::Float(_) | Self::Command(_) | Self::Is(..) => {}
        }
    }

    /// Whether it is a plain number.
    pub fn is_literal(&self) -> bool {
        match self {
            Self::Unary("-", inner) => inner.is_literal(),
            other => matches!(other, Self::Integer(_) | Self::Float(_)),
        }
    }

    fn binary(operator: &'static str, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    fn negated_if(self, negated: bool) -> Self {
        if negated { Self::Unary("!", Box::new(self)) } else { self }
    }
}

/// Each operator with its precedence; higher binds tighter. `**` is listed before `*`, and so on, to match first.
const OPERATORS: [(&str, u8); 20] = [
    ("**", 12),
    ("||", 1),
    ("^^", 2),
    ("&&", 3),
    (":=", 7),
    ("!=", 8),
    ("==", 8),
    ("<=", 9),
    (">=", 9),
    ("|", 4),
    ("^", 5),
    ("&", 6),
    ("=", 8),
    ("<", 9),
    (">", 9),
    ("+", 10),
    ("-", 10),
    ("*", 11),
    ("/", 11),
    ("%", 11),
];
/// Tighter than any comparison.
const ARITHMETIC: u8 = 10;

const REDIRECTIONS: [&str; 9] =
    ["parent", "root", "helper", "target", "partner", "enemy", "enemynear", "playerid", "p2"];
const COMPARED_WITH_WORDS: [&str; 8] =
    ["statetype", "p2statetype", "movetype", "p2movetype", "physics", "teammode", "hitdefattr", "prevstatetype"];
const TAKE_A_WORD: [&str; 4] = ["const", "gethitvar", "stagevar", "map"];

/// The items of a list like `ifelse(a, 1, 2), -3`. An empty item is None. None if an item is not an expression.
pub fn parse_list(text: &str) -> Option<Vec<Option<Expr>>> {
    let text = text.replace("! =", "!=").replace("> =", ">=").replace("< =", "<=");
    let mut parser = Parser { rest: &text, nesting: 0, operators: 0 };
    let mut items = Vec::new();
    loop {
        let empty = parser.rest.trim_start().is_empty() || parser.sees(",");
        items.push(if empty { None } else { Some(parser.expression(0)?) });
        // Old engines let stray brackets pass, so characters have them.
        while parser.eat(")") {}
        if !parser.eat(",") {
            return parser.rest.trim().is_empty().then_some(items);
        }
    }
}

pub fn parse(text: &str) -> Option<Expr> {
    parse_list(text)?.into_iter().next()?
}

/// The length of the first item of a list.
pub fn first_length(text: &str) -> Option<usize> {
    let mut parser = Parser { rest: text, nesting: 0, operators: 0 };
    parser.expression(0).map(|_| text.len() - parser.rest.len())
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
    nesting: usize,
    operators: usize,
}

impl<'a> Parser<'a> {
    fn sees(&self, symbol: &str) -> bool {
        self.rest.trim_start().starts_with(symbol)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self) -> Option<()> {
        (self.eat(")") || self.rest.trim().is_empty()).then_some(())
    }

    /// Goes back to where it was if `read` finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = *self;
        let found = read(self);
        if found.is_none() {
            // The operators stay counted, or nested attempts could take for ever.
            *self = Self { operators: self.operators, ..before };
        }
        found
    }

    /// A name or a number.
    fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let end = text.find(|symbol: char| !symbol.is_ascii_alphanumeric() && !"._".contains(symbol));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest;
        Some(word).filter(|word| !word.is_empty())
    }

    fn operator(&mut self, wanted: impl Fn(u8) -> bool) -> Option<(&'static str, u8)> {
        let (spelling, precedence) = OPERATORS.into_iter().find(|(spelling, _)| self.sees(spelling))?;
        (wanted(precedence) && self.eat(spelling))
            .then_some((if spelling == "==" { "=" } else { spelling }, precedence))
    }

    fn comparison(&mut self) -> Option<&'static str> {
        self.operator(|precedence| matches!(precedence, 8 | 9)).map(|(operator, _)| operator)
    }

    fn expression(&mut self, loosest: u8) -> Option<Expr> {
        let mut left = self.operand()?;
        while let Some((operator, precedence)) = self.operator(|precedence| precedence >= loosest) {
            left = self.right_side(left, operator, precedence)?;
        }
        Some(left)
    }

    fn right_side(&mut self, left: Expr, operator: &'static str, precedence: u8) -> Option<Expr> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            return None;
        }
        match matches!(operator, "=" | "!=").then(|| self.attempt(Self::range)).flatten() {
            Some(range) => Some(Expr::Within(Box::new(left), Box::new(range)).negated_if(operator == "!=")),
            None => Some(Expr::binary(operator, left, self.expression(precedence + 1)?)),
        }
    }

    fn range(&mut self) -> Option<(Bound<Expr>, Bound<Expr>)> {
        let bound = |parser: &mut Self, closed, open| -> Option<fn(Expr) -> Bound<Expr>> {
            if parser.eat(closed) { Some(Bound::Included) } else { parser.eat(open).then_some(Bound::Excluded) }
        };
        let from = bound(self, "[", "(")?;
        let low = self.nested(|parser| parser.expression(0)).filter(|_| self.eat(","))?;
        let high = self.nested(|parser| parser.expression(0))?;
        Some((from(low), bound(self, "]", ")")?(high)))
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<Expr>) -> Option<Expr> {
        if self.nesting >= MAX_NESTING {
            return None;
        }
        self.nesting += 1;
        let found = read(self);
        self.nesting -= 1;
        found
    }

    fn operand(&mut self) -> Option<Expr> {
        self.nested(|parser| {
            if let Some(sign) = ["!", "~", "-", "+"].into_iter().find(|sign| parser.eat(sign)) {
                let inner = parser.operand()?;
                return Some(if sign == "+" { inner } else { Expr::Unary(sign, Box::new(inner)) });
            }
            if parser.eat("(") {
                return parser.expression(0).filter(|_| parser.close().is_some());
            }
            let word = parser.word()?;
            if !word.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.') {
                return parser.trigger(word.to_ascii_lowercase());
            }
            let number = super::text::leading_number(word)?;
            Some(if word.contains('.') { Expr::Float(number) } else { Expr::Integer(number as i32) })
        })
    }

    fn trigger(&mut self, mut name: String) -> Option<Expr> {
        if let Some(compared) = self.attempt(|parser| parser.compared(&name)) {
            return Some(compared);
        }
        let axis = self.attempt(|parser| parser.word().filter(|word| ["x", "y", "z", "X", "Y", "Z"].contains(word)));
        let word = match axis {
            None if TAKE_A_WORD.contains(&name.as_str()) && self.eat("(") => {
                self.word().filter(|_| self.close().is_some())
            }
            axis => axis,
        };
        if let Some(word) = word {
            name = format!("{name} {}", word.to_ascii_lowercase());
        }
        let mut arguments = Vec::new();
        if self.eat("(") && !self.eat(")") {
            arguments.push(self.expression(0)?);
            while self.eat(",") {
                arguments.push(self.expression(0)?);
            }
            self.close()?;
        }
        if REDIRECTIONS.contains(&name.as_str()) && self.eat(",") {
            return Some(Expr::Redirect(name, arguments.pop().map(Box::new), Box::new(self.operand()?)));
        }
        Some(Expr::Trigger(name, arguments))
    }

    /// The triggers that have a syntax of their own after the `=`.
    fn compared(&mut self, name: &str) -> Option<Expr> {
        let operator = self.comparison()?;
        let trigger = |name: &str, arguments| Expr::Trigger(name.to_owned(), arguments);
        let found = match name {
            _ if self.eat("\"") => {
                let (text, rest) = self.rest.split_once('"').unwrap_or((self.rest, ""));
                self.rest = rest;
                let is = || Expr::Is(name.to_owned(), vec![text.to_lowercase()]);
                if name == "command" { Expr::Command(text.trim().to_owned()) } else { is() }
            }
            _ if COMPARED_WITH_WORDS.contains(&name) => {
                let mut words = vec![self.word().unwrap_or_default().to_ascii_lowercase()];
                let attack_kind =
                    |parser: &mut Self| parser.eat(",").then(|| parser.word().filter(|word| word.len() == 2))?;
                while let Some(word) = (name == "hitdefattr").then(|| self.attempt(attack_kind)).flatten() {
                    words.push(word.to_ascii_lowercase());
                }
                Expr::Is(name.to_owned(), words)
            }
            "animelem" => {
                let since = trigger("animelemtime", vec![self.expression(ARITHMETIC)?]);
                match self.comma_clause(since.clone()) {
                    Some(clause) => clause,
                    None if matches!(operator, "=" | "!=") => Expr::binary("=", since, Expr::Integer(0)),
                    None => return Some(Expr::binary(operator, since, Expr::Integer(0))),
                }
            }
            "timemod" => {
                let remainder = Expr::binary("%", trigger("time", vec![]), self.expression(ARITHMETIC)?);
                self.eat(",");
                return Some(Expr::binary(operator, remainder, self.expression(ARITHMETIC)?));
            }
            _ if ["projhit", "projcontact", "projguarded"].iter().any(|start| name.starts_with(start)) => {
                let happened = Expr::binary(operator, trigger(name, vec![]), self.expression(ARITHMETIC)?);
                self.comma_clause(Expr::Integer(0));
                return Some(happened);
            }
            _ => return None,
        };
        Some(found.negated_if(operator == "!="))
    }

    /// The `, >= 0` of `AnimElem = 2, >= 0`.
    fn comma_clause(&mut self, left: Expr) -> Option<Expr> {
        self.attempt(|parser| {
            let operator = parser.eat(",").then(|| parser.comparison().unwrap_or("="))?;
            parser.right_side(left, operator, ARITHMETIC - 1)
        })
    }
}
