//! CNS files: constants, and states with their controllers.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::expr::{self, Expr};
use super::text::{Row, Section, leading_integer, leading_number, name_in};
use crate::report::{Kind, Place, Report};

#[derive(Debug)]
pub struct Field {
    pub place: Place,
    /// In lower case, without spaces.
    pub key: String,
    pub text: String,
    /// Most fields are never looked at, so each is parsed when it is first needed.
    items: OnceCell<Option<Vec<Option<Expr>>>>,
    variable: OnceCell<Option<Expr>>,
}

impl Field {
    pub fn new(place: Place, key: String, text: String) -> Self {
        Self { place, key, text, items: OnceCell::new(), variable: OnceCell::new() }
    }

    /// Its key, if that is a variable such as `var(3)`.
    pub fn variable(&self) -> Option<&Expr> {
        self.variable.get_or_init(|| self.key.contains('(').then(|| expr::parse(&self.key)).flatten()).as_ref()
    }

    /// None if it is not a list of expressions.
    pub fn items(&self) -> Option<&[Option<Expr>]> {
        self.items.get_or_init(|| expr::parse_list(self.without_file_mark().1)).as_deref()
    }

    /// The `S` or `F` that says whose file a sound or an action is in, in upper case, and what follows it.
    pub fn without_file_mark(&self) -> (Option<char>, &str) {
        let rest = self.text.strip_prefix(['S', 's', 'F', 'f']).map(str::trim_start);
        let is_number = |rest: &&str| {
            rest.starts_with(|symbol: char| symbol.is_ascii_digit() || "(-".contains(symbol))
                || ["ifelse", "cond", "local"].iter().any(|start| super::text::after(rest, start).is_some())
                || (self.letter() == Some('S') && super::text::after(rest, "var(").is_some())
        };
        match rest.filter(is_number) {
            Some(rest) => (self.letter(), rest),
            None => (None, &self.text),
        }
    }

    /// The engine reads only the first letter of `Light`, `S` and the like. In upper case.
    pub fn letter(&self) -> Option<char> {
        self.text.chars().next().map(|letter| letter.to_ascii_uppercase())
    }
}

#[derive(Debug, Default)]
pub struct Fields(pub Vec<Field>);

impl Fields {
    /// The first field with this key, which is the one that the engine uses.
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.key == key)
    }

    pub fn letter(&self, key: &str) -> Option<char> {
        self.get(key)?.letter()
    }

    /// In upper case, and empty if there is no such field.
    pub fn upper(&self, key: &str) -> String {
        self.get(key).map_or(String::new(), |field| field.text.to_ascii_uppercase())
    }
}

/// A ZSS block. Its condition is tested once for all that it holds.
#[derive(Clone, Copy, Debug)]
pub struct Enclosing {
    pub number: u32,
    /// As that of a controller.
    pub persistent: u32,
    /// The controller is in its `else`.
    pub is_else: bool,
}

#[derive(Debug)]
pub struct Controller {
    pub place: Place,
    /// Its type, in lower case.
    pub kind: String,
    pub label: Option<String>,
    /// It fires when all of these are true, and all of any one group.
    pub always: Vec<Expr>,
    pub groups: Vec<Vec<Expr>>,
    /// It runs once in this many times that its triggers hold, starting with the first. With 0 it runs once in a visit
    /// to its state.
    pub persistent: u32,
    pub ignores_hit_pause: bool,
    pub fields: Fields,
    /// In ZSS, the block that each of `always` comes from.
    pub enclosing: Vec<Enclosing>,
}

impl Controller {
    pub fn new(place: Place, kind: String, always: Vec<Expr>, groups: Vec<Vec<Expr>>, fields: Fields) -> Self {
        let ignores_hit_pause = fields.get("ignorehitpause").and_then(|it| leading_integer(&it.text)).unwrap_or(0) != 0;
        Self {
            place,
            kind,
            label: None,
            always,
            groups,
            persistent: 1,
            ignores_hit_pause,
            fields,
            enclosing: Vec::new(),
        }
    }

    /// Its type as the author spelled it.
    pub fn title(&self) -> &str {
        self.fields.get("type").map_or(&self.kind, |field| &field.text)
    }

    /// Calls `visit` on every part of its triggers, and of the value that it sets.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        let values = self.fields.0.iter().filter(|field| field.key == "value" || field.variable().is_some());
        let value = values.filter_map(Field::items).flatten().flatten();
        self.walk_triggers(visit);
        value.for_each(|expr| expr.walk(visit));
    }

    pub fn walk_triggers<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.always.iter().chain(self.groups.iter().flatten()).for_each(|expr| expr.walk(visit));
    }
}

#[derive(Debug)]
pub struct State {
    pub number: i32,
    pub place: Place,
    pub heading: Option<String>,
    pub fields: Fields,
    pub controllers: Vec<Controller>,
}

/// The states of one file, in its order.
pub fn states(sections: &[Section], report: &mut Report) -> Vec<State> {
    let mut states: Vec<State> = Vec::new();
    let mut is_open = false;
    for section in sections {
        if let Some(title) = section.titled("statedef") {
            let number = state_number(title, &section.place, report);
            is_open = number.is_some();
            let Some(number) = number else { continue };
            let fields = Fields(section.rows.iter().filter_map(|row| field(row, report)).collect());
            let heading = section.heading.clone().or_else(|| name_in(title.split_once(',')?.1));
            states.push(State { number, place: section.place.clone(), heading, fields, controllers: Vec::new() });
        } else if let Some(title) = section.titled("state") {
            match states.last_mut().filter(|_| is_open) {
                Some(state) => state.controllers.extend(controller(section, title, report)),
                None => report.add(Kind::Unreadable, &section.place, "a controller outside any Statedef"),
            }
        }
    }
    states
}

/// The number that stands for Ikemen's `+1`, which runs after the current state on every tick.
pub const AFTER_EACH_STATE: i32 = -10;

pub fn state_number(title: &str, place: &Place, report: &mut Report) -> Option<i32> {
    let number = leading_integer(title).map(|it| if it == 1 && title.starts_with('+') { AFTER_EACH_STATE } else { it });
    if number.is_none() {
        report.add(Kind::Unreadable, place, "a Statedef without a plain number");
    }
    number
}

pub fn condition(text: &str, place: &Place, report: &mut Report) -> Expr {
    expr::parse(text).unwrap_or_else(|| {
        report.add(Kind::Unreadable, place, "a trigger, taken as false");
        Expr::Integer(0)
    })
}

fn field(row: &Row, report: &mut Report) -> Option<Field> {
    let Some((key, text)) = row.pair() else {
        report.add(Kind::Unreadable, &row.place, "a line without `=`");
        return None;
    };
    Some(Field::new(row.place.clone(), key, text.to_owned()))
}

fn controller(section: &Section, title: &str, report: &mut Report) -> Option<Controller> {
    let (mut always, mut numbered, mut fields) = (Vec::new(), BTreeMap::<i32, Vec<Expr>>::new(), Fields::default());
    for row in &section.rows {
        let Some(field) = field(row, report) else { continue };
        let Some(which) = field.key.strip_prefix("trigger") else {
            fields.0.push(field);
            continue;
        };
        let condition = condition(&field.text, &field.place, report);
        match leading_integer(which) {
            Some(number) => numbered.entry(number).or_default().push(condition),
            None => always.push(condition),
        }
    }
    // A gap in the numbers ends the list.
    let groups: Vec<_> = (1..).map_while(|number| numbered.remove(&number)).collect();
    if !numbered.is_empty() {
        report.add(Kind::Unused, &section.place, "triggers after a gap in their numbers");
    }
    let Some(kind) = fields.get("type").map(|field| field.text.to_ascii_lowercase()) else {
        report.add(Kind::Unreadable, &section.place, "a controller without a type");
        return None;
    };
    let persistent = fields.get("persistent").and_then(|field| leading_integer(&field.text)).unwrap_or(1).max(0) as u32;
    let label = name_in(title.split_once(',').map_or(title, |(_, label)| label));
    let label = label.filter(|label| !label.eq_ignore_ascii_case(&kind)).or_else(|| section.heading.clone());
    Some(Controller { label, persistent, ..Controller::new(section.place.clone(), kind, always, groups, fields) })
}

/// By the names that `Const(...)` uses, like `velocity.walk.fwd.x`.
pub fn constants(sections: &[Section]) -> BTreeMap<String, f64> {
    let mut constants = BTreeMap::new();
    for group in ["data", "size", "velocity", "movement"] {
        let rows = sections.iter().filter(|section| section.is(group)).flat_map(|section| &section.rows);
        for (key, value) in rows.filter_map(Row::pair) {
            let mut numbers = value.split(',').map(leading_number);
            let (first, second) = (numbers.next().flatten(), numbers.next().flatten());
            let jump = key.strip_suffix(".neu").map(|jump| (format!("{group}.{jump}.y"), second));
            let named = [("", first), (".x", first), (".y", second)].map(|(end, n)| (format!("{group}.{key}{end}"), n));
            for (name, number) in named.into_iter().chain(jump).filter_map(|(name, number)| Some((name, number?))) {
                constants.entry(name).or_insert(number);
            }
        }
    }
    for (key, value) in
        sections.iter().filter(|section| section.is("constants")).flat_map(Section::pairs).map(|it| it.1)
    {
        constants.extend(leading_number(value).map(|number| (key, number)));
    }
    constants
}
