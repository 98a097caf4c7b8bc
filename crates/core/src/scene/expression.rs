//! Sums, conditions, variables and the facts of the match.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::words::{Parsed, Words, folded, is_any, look_up, quoted};
use super::{Actor, Mistake};

/// The deepest nesting of brackets and operators, which bounds the parser's recursion.
const MAX_NESTING: usize = 64;
const FORM: &str = "life > 500 and round == 1";
const RESERVED: [&str; 10] = ["and", "or", "not", "is", "then", "true", "false", "random", "me", "opponent"];
pub(super) const FIGHTERS: [(&str, Actor); 2] = [("me", Actor::Me), ("opponent", Actor::Opponent)];

/// Variables that start with a value from the match. A scene may set them, so a new fact breaks no old scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Life,
    FullLife,
    OpponentLife,
    Round,
}

const FACTS: [(&str, Fact); 4] = [
    ("life", Fact::Life),
    ("full_life", Fact::FullLife),
    ("opponent_life", Fact::OpponentLife),
    ("round", Fact::Round),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable(usize);

/// In postfix order. A condition is 1 if it holds and 0 if not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression(Vec<Term>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    Number(i32),
    Variable(Variable),
    /// The name is folded.
    IsCalled(Actor, Box<str>),
    HaveSameName,
    Not,
    Negate,
    Random,
    Binary(Operator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

const OPERATORS: [(&str, Operator); 17] = [
    ("or", Operator::Or),
    ("and", Operator::And),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    ("is", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<>", Operator::Unequal),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::More),
    (">=", Operator::AtLeast),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("–", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// How tightly things bind, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Lowest,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

impl Operator {
    fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::Remainder => Precedence::Product,
            _ => Precedence::Comparison,
        }
    }

    fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::More => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
        }
    }
}

/// What a scene knows as it plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values {
    numbers: Vec<i32>,
    names: [String; 2],
    folded_names: [String; 2],
    /// The generator for `random`. With `None`, `random` always gives 1.
    rng: Option<fastrand::Rng>,
    stack: Vec<i32>,
}

impl Values {
    /// `names` are those of the fighter and the opponent.
    pub fn new(variables: usize, names: [&str; 2], fact: impl Fn(Fact) -> i32, seed: Option<u64>) -> Self {
        let mut numbers = FACTS.map(|(_, which)| fact(which)).to_vec();
        numbers.resize(variables.max(FACTS.len()), 0);
        let rng = seed.map(fastrand::Rng::with_seed);
        Self { numbers, names: names.map(String::from), folded_names: names.map(folded), rng, stack: Vec::new() }
    }

    pub fn get(&self, variable: Variable) -> i32 {
        self.numbers[variable.0]
    }

    pub fn set(&mut self, variable: Variable, value: i32) {
        self.numbers[variable.0] = value;
    }

    /// The name of the fighter or the opponent.
    pub fn name(&self, actor: Actor) -> &str {
        self.names.get(actor.number()).map_or("", String::as_str)
    }

    pub fn evaluate(&mut self, expression: &Expression) -> i32 {
        for term in &expression.0 {
            let mut pop = || self.stack.pop().unwrap_or(0);
            let value = match term {
                Term::Number(number) => *number,
                Term::Variable(variable) => self.numbers[variable.0],
                Term::IsCalled(actor, name) => (self.folded_names[actor.number()] == **name).into(),
                Term::HaveSameName => (self.folded_names[0] == self.folded_names[1]).into(),
                Term::Not => (pop() == 0).into(),
                Term::Negate => pop().saturating_neg(),
                Term::Random => {
                    let most = pop().max(1);
                    self.rng.as_mut().map_or(1, |rng| rng.i32(1..=most))
                }
                Term::Binary(operator) => {
                    let right = pop();
                    operator.apply(pop(), right)
                }
            };
            self.stack.push(value);
        }
        self.stack.pop().unwrap_or(0)
    }
}

impl Expression {
    pub fn number(number: i32) -> Self {
        Self(vec![Term::Number(number)])
    }

    /// How much work it is to evaluate.
    pub fn terms(&self) -> usize {
        self.0.len()
    }

    pub(super) fn variable(variable: Variable) -> Self {
        Self(vec![Term::Variable(variable)])
    }

    /// Whether it can come out differently when only the variables that `is_set` change.
    pub(super) fn can_change(&self, is_set: impl Fn(Variable) -> bool) -> bool {
        self.0.iter().any(|term| matches!(term, Term::Variable(read) if is_set(*read)) || *term == Term::Random)
    }

    pub(super) fn parse(words: &mut Words, variables: &mut Variables) -> Parsed<Self> {
        let mut reader = Reader { words: *words, variables, terms: Vec::new(), depth: 0 };
        reader.expression(Precedence::Lowest)?;
        *words = reader.words;
        Ok(Self(reader.terms))
    }
}

/// The variables of a scene that is being parsed.
pub(super) struct Variables {
    by_name: FxHashMap<String, Variable>,
    usage: Vec<Usage>,
}

enum Usage {
    /// Never set so far. It was first read at this line and column.
    OnlyRead(usize, usize),
    /// Set, most recently by this event.
    Set(Option<usize>),
}

impl Default for Variables {
    fn default() -> Self {
        let by_name = FACTS.iter().enumerate().map(|(at, (name, _))| (name.to_string(), Variable(at))).collect();
        Self { by_name, usage: FACTS.map(|_| Usage::Set(None)).into() }
    }
}

impl Variables {
    pub fn count(&self) -> usize {
        self.usage.len()
    }

    pub fn read(&mut self, words: Words, name: &str) -> Parsed<Variable> {
        let is_name = name.starts_with(|first: char| !first.is_numeric()) && name.chars().all(is_letter);
        if !is_name || is_any(name, &RESERVED) {
            let remedy = "use one word of your own that starts with a letter, such as score or times_asked";
            return Err(words.mistake(name, format_args!("{} cannot be a variable", quoted(name)), remedy));
        }
        let is_folded = !name.chars().any(char::is_uppercase);
        let key = if is_folded { Cow::Borrowed(name) } else { Cow::Owned(name.to_lowercase()) };
        Ok(self.by_name.get(&*key).copied().unwrap_or_else(|| {
            self.usage.push(Usage::OnlyRead(words.number, words.column(name)));
            *self.by_name.entry(key.into_owned()).or_insert(Variable(self.usage.len() - 1))
        }))
    }

    pub fn set(&mut self, words: Words, name: &str, event: usize) -> Parsed<Variable> {
        self.read(words, name).inspect(|variable| self.usage[variable.0] = Usage::Set(Some(event)))
    }

    pub fn is_set_since(&self, variable: Variable, event: usize) -> bool {
        matches!(self.usage[variable.0], Usage::Set(Some(last)) if last >= event)
    }

    /// The first `most` that are read and never set.
    pub fn never_set(&self, most: usize) -> Vec<Mistake> {
        let mut names: Vec<(usize, &str)> = self.by_name.iter().map(|(name, variable)| (variable.0, &**name)).collect();
        names.sort_unstable();
        let known = names.iter().filter(|(at, _)| matches!(self.usage[*at], Usage::Set(_))).map(|(_, name)| *name);
        let mistake = |&(at, name): &(usize, &str)| {
            let Usage::OnlyRead(line, column) = self.usage[at] else { return None };
            let cause = format_args!("{} is not a fact of the match, and no line sets it", quoted(name));
            let mistake = Mistake::new(line, column, name.chars().count(), cause, "add a line such as: set NAME = 0");
            Some(mistake.suggesting(name, known.clone().chain(["opponent"])))
        };
        names.iter().filter_map(mistake).take(most).collect()
    }
}

fn is_letter(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// Takes a run of letters and digits, or one sign. Spaces between them are optional.
pub(super) fn token<'a>(words: &mut Words<'a>) -> &'a str {
    let rest = words.rest();
    let length = match rest.as_bytes() {
        [] | [b'#', ..] => 0,
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'<', b'>', ..] => 2,
        _ if rest.starts_with(is_letter) => rest.find(|symbol| !is_letter(symbol)).unwrap_or(rest.len()),
        _ => rest.ceil_char_boundary(1),
    };
    words.take(length)
}

struct Reader<'a, 'b> {
    words: Words<'a>,
    variables: &'b mut Variables,
    terms: Vec<Term>,
    depth: usize,
}

impl<'a> Reader<'a, '_> {
    /// Takes the next operator if it binds more tightly than `outer`.
    fn operator(&mut self, outer: Precedence) -> Option<(&'a str, Operator)> {
        let mut ahead = self.words;
        let sign = token(&mut ahead);
        let operator = look_up(&OPERATORS, sign).filter(|operator| operator.precedence() > outer)?;
        let is_negated = sign.eq_ignore_ascii_case("is") && ahead.eat("not");
        self.words = ahead;
        Some((sign, if is_negated { Operator::Unequal } else { operator }))
    }

    fn expression(&mut self, outer: Precedence) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let (at, cause) = (&self.words.rest()[..0], "too many brackets and signs lie inside one another");
            return Err(self.words.mistake(at, cause, "work out a part first, with set"));
        }
        self.operand()?;
        let mut compared = false;
        while let Some((sign, operator)) = self.operator(outer) {
            if std::mem::replace(&mut compared, operator.precedence() == Precedence::Comparison) && compared {
                let remedy = "join them with and, like this: life > 100 and life < 500";
                return Err(self.words.mistake(sign, "two comparisons run together", remedy));
            }
            self.expression(operator.precedence())?;
            self.terms.push(Term::Binary(operator));
        }
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Parsed<()> {
        let before = self.words;
        let word = token(&mut self.words);
        let term = match word {
            "(" => {
                self.expression(Precedence::Lowest)?;
                let is_closed = token(&mut self.words) == ")";
                return if is_closed {
                    Ok(())
                } else {
                    Err(before.mistake(word, "this bracket is not closed", "add a )"))
                };
            }
            "-" | "–" => self.expression(Precedence::Product).map(|()| Term::Negate)?,
            _ if is_any(word, &["not"]) => self.expression(Precedence::And).map(|()| Term::Not)?,
            _ if is_any(word, &["random"]) => self.expression(Precedence::Product).map(|()| Term::Random)?,
            _ if let Some(truth) = look_up(&[("false", 0), ("true", 1)], word) => Term::Number(truth),
            _ if let Some(actor) = look_up(&FIGHTERS, word) => return self.name_test(actor),
            _ if word.starts_with(char::is_numeric) => {
                let number = word.parse().ok().filter(|_| !self.words.rest().starts_with(['.', ',']));
                let remedy = "write digits alone, up to 2147483647";
                Term::Number(number.ok_or_else(|| before.mistake(word, "this is not a whole number", remedy))?)
            }
            _ if word.starts_with(is_letter) => Term::Variable(self.variables.read(before, word)?),
            _ => return Err(before.expected("a number or a variable", FORM)),
        };
        self.terms.push(term);
        Ok(())
    }

    /// What follows `me` or `opponent`.
    fn name_test(&mut self, actor: Actor) -> Parsed<()> {
        const FORM: &str = "opponent == \"Ken\"";
        let before = self.words;
        let Some((_, operator @ (Operator::Equal | Operator::Unequal))) = self.operator(Precedence::Lowest) else {
            return Err(before.expected("== or !=", FORM));
        };
        let (before, name) = (self.words, self.words.in_quotes()?);
        self.terms.push(match name {
            Some(name) => Term::IsCalled(actor, folded(name).into()),
            None if look_up(&FIGHTERS, token(&mut self.words)).is_some_and(|it| it != actor) => Term::HaveSameName,
            None => return Err(before.expected("a name in quotes", FORM)),
        });
        self.terms.extend((operator == Operator::Unequal).then_some(Term::Not));
        Ok(())
    }
}
