//! ZSS, Ikemen GO's own language for states, as the flat lists of controllers that a CNS file gives.
//!
//! Each controller gets the conditions of the blocks around it. A function is written out wherever it is called, and
//! `$name` becomes its value if that is a plain number, and otherwise a variable of the kind `local`.

mod syntax;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::syntax::{Block, Header, Parameter, Statement, Text};
use super::cns::{Controller, Enclosing, Field, Fields, State, state_number};
use super::expr::{self, Expr};
use crate::report::{Kind, Place, Report};

/// Calls within calls multiply, so the work of writing them out is limited. The unit is about a byte of code.
const MAX_WORK: usize = 20_000_000;
const MAX_DEPTH: usize = 250;
const MAX_PASSES: usize = 64;

struct Function {
    parameters: Vec<String>,
    results: Vec<String>,
    body: Vec<Statement>,
}

/// What each `$name` stands for.
type Locals = FxHashMap<String, String>;

/// Reads a character's files in the engine's order, as each can call the functions of those before it.
#[derive(Default)]
pub struct Reader {
    functions: FxHashMap<String, Rc<Function>>,
    /// The blocks and the local variables so far.
    numbered: u32,
    work: usize,
}

impl Reader {
    pub fn states(&mut self, file: &str, text: &str, report: &mut Report) -> Vec<State> {
        let mut defined = Vec::new();
        for (header, body) in syntax::definitions(file, text, report) {
            match header {
                Header::State { number, heading, parameters } => defined.push((number, heading, parameters, body)),
                Header::Function { name, parameters, results } => {
                    self.functions.entry(name).or_insert(Rc::new(Function { parameters, results, body }));
                }
            }
        }
        let mut states = Vec::new();
        for (Text { place, code }, heading, parameters, body) in defined {
            let Some(number) = state_number(&code, &place, report) else { continue };
            let mut writer =
                Writer { reader: self, report, around: Vec::new(), label: None, depth: 0, made: Vec::new() };
            let fields = writer.fields(&parameters, &Locals::default());
            writer.body(&body, Locals::default());
            let controllers = writer.made;
            if self.work > MAX_WORK {
                report.add(Kind::Unreadable, &place, format!("state {number}, as the functions make it too long"));
            }
            states.push(State { number, place, heading, fields, controllers });
        }
        states
    }
}

/// Writes out one state.
struct Writer<'a> {
    reader: &'a mut Reader,
    report: &'a mut Report,
    /// The blocks that are open, each with its condition and the length of that.
    around: Vec<(Enclosing, Expr, usize)>,
    /// The nearest heading above.
    label: Option<String>,
    depth: usize,
    made: Vec<Controller>,
}

impl Writer<'_> {
    fn number(&mut self) -> u32 {
        self.reader.numbered += 1;
        self.reader.numbered
    }

    fn code(&mut self, text: &Text, locals: &Locals) -> String {
        let mut parts = text.code.split('$');
        let mut code = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let end = part.find(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '_').unwrap_or(part.len());
            code += locals.get(&part[..end].to_ascii_lowercase()).map_or("0", String::as_str);
            code += &part[end..];
        }
        self.reader.work += code.len();
        code
    }

    fn fields(&mut self, parameters: &[Parameter], locals: &Locals) -> Fields {
        let field = |(key, text): &Parameter| Field::new(text.place.clone(), key.clone(), self.code(text, locals));
        Fields(parameters.iter().map(field).collect())
    }

    fn add(&mut self, place: &Place, title: &str, trigger: Option<Expr>, mut fields: Fields) {
        self.reader.work += self.around.iter().map(|(.., length)| length + 1).sum::<usize>();
        fields.0.insert(0, Field::new(place.clone(), "type".to_owned(), title.to_owned()));
        let (enclosing, always) = self.around.iter().map(|(block, condition, _)| (*block, condition.clone())).unzip();
        let groups = vec![Vec::from_iter(trigger)];
        let plain = Controller::new(place.clone(), title.to_ascii_lowercase(), always, groups, fields);
        self.made.push(Controller { label: self.label.clone(), enclosing, ..plain });
    }

    fn set(&mut self, place: &Place, variable: &str, value: &str) {
        let field = Field::new(place.clone(), variable.to_owned(), value.to_owned());
        self.add(place, "VarSet", None, Fields(vec![field]));
        self.made.last_mut().into_iter().for_each(|set| set.ignores_hit_pause = variable.starts_with("local"));
    }

    /// A new local variable that starts as `value`.
    fn local(&mut self, place: &Place, value: &str) -> String {
        let variable = format!("local({})", self.number());
        self.set(place, &variable, value);
        variable
    }

    /// Of a state or a function. Gives what its names stand for at its end.
    fn body(&mut self, body: &[Statement], mut locals: Locals) -> Locals {
        let mut assigned = Vec::new();
        assigned_in(body, &mut assigned);
        let mut seen = rustc_hash::FxHashSet::default();
        for (name, place) in assigned.into_iter().filter(|(name, _)| seen.insert(*name)) {
            let start = locals.remove(name).unwrap_or_else(|| "0".to_owned());
            locals.insert(name.clone(), self.local(place, &start));
        }
        self.statements(body, &locals);
        locals
    }

    fn statements(&mut self, statements: &[Statement], locals: &Locals) {
        self.depth += 1;
        for statement in statements {
            self.reader.work += 1;
            if self.depth <= MAX_DEPTH && self.reader.work <= MAX_WORK {
                self.statement(statement, locals);
            }
        }
        self.depth -= 1;
    }

    fn statement(&mut self, statement: &Statement, locals: &Locals) {
        match statement {
            Statement::Controller { kind, parameters } => {
                let fields = self.fields(parameters, locals);
                self.add(&kind.place, &kind.code, None, fields);
            }
            Statement::Block(block) => self.block(block, locals),
            Statement::Let { names, values } => {
                let code = self.code(values, locals);
                names
                    .iter()
                    .zip(items(&code, names.len()))
                    .for_each(|(name, it)| self.set(&values.place, &locals[name], it));
            }
            Statement::Assignment(text) => {
                let code = self.code(text, locals);
                match code.split_once(":=").filter(|(left, _)| matches!(expr::parse(left), Some(Expr::Trigger(..)))) {
                    Some((variable, value)) => self.set(&text.place, &variable.trim().to_lowercase(), value.trim()),
                    None => self.add(&text.place, "Null", expr::parse(&code), Fields::default()),
                }
            }
            Statement::Call { names, function, arguments } => {
                let results = self.call(function, arguments, locals);
                names.iter().zip(results).for_each(|(name, result)| self.set(&arguments.place, &locals[name], &result));
            }
            Statement::Loop { place, counter, bounds, body } => {
                let bounds: Option<Vec<i32>> = bounds.iter().map(|it| self.code(it, locals).parse().ok()).collect();
                let (first, last, step) = match bounds.as_deref() {
                    Some(&[first, last]) => (first, last, 1),
                    Some(&[first, last, step]) if step != 0 => (first, last, step),
                    _ => return self.report.add(Kind::Unreadable, place, "a loop without plain numbers for its ends"),
                };
                let values = std::iter::successors(Some(first), |value| value.checked_add(step));
                for value in values.take_while(|&it| it == last || (it < last) == (step > 0)).take(MAX_PASSES) {
                    counter.iter().for_each(|name| self.set(place, &locals[name], &value.to_string()));
                    self.statements(body, locals);
                }
            }
        }
    }

    fn block(&mut self, block: &Block, locals: &Locals) {
        let label = block.heading.clone().or_else(|| self.label.clone());
        let (outer_label, first) = (std::mem::replace(&mut self.label, label), self.made.len());
        if block.condition.is_none() && block.persistent.is_none() {
            self.statements(&block.then, locals);
        } else {
            let (condition, length) = block.condition.as_ref().map_or((Expr::Integer(1), 0), |text| {
                let code = self.code(text, locals);
                (super::cns::condition(&code, &text.place, self.report), code.len())
            });
            let (number, persistent) = (self.number(), block.persistent.unwrap_or(1));
            let sides = [(&block.then, condition.clone()), (&block.otherwise, Expr::Unary("!", Box::new(condition)))];
            for (is_else, (statements, condition)) in [false, true].into_iter().zip(sides) {
                self.around.push((Enclosing { number, persistent, is_else }, condition, length));
                self.statements(statements, locals);
                self.around.pop();
            }
        }
        for controller in self.made[first..].iter_mut().filter(|_| block.ignores_hit_pause) {
            controller.ignores_hit_pause = true;
        }
        self.label = outer_label;
    }

    /// Gives what stands for each of its results.
    fn call(&mut self, name: &str, arguments: &Text, locals: &Locals) -> Vec<String> {
        let Some(function) = self.reader.functions.get(name).cloned() else {
            self.report.add(Kind::Missing, &arguments.place, format!("function {name} is missing"));
            return Vec::new();
        };
        let (code, mut own) = (self.code(arguments, locals), Locals::default());
        for (name, value) in function.parameters.iter().zip(items(&code, function.parameters.len())) {
            let is_plain = expr::parse(value).is_some_and(|value| value.is_literal());
            own.insert(name.clone(), if is_plain { value.to_owned() } else { self.local(&arguments.place, value) });
        }
        let mut own = self.body(&function.body, own);
        function.results.iter().map(|name| own.remove(name).unwrap_or_else(|| "0".to_owned())).collect()
    }
}

fn assigned_in<'a>(statements: &'a [Statement], found: &mut Vec<(&'a String, &'a Place)>) {
    for statement in statements {
        match statement {
            Statement::Let { names, values: text } | Statement::Call { names, arguments: text, .. } => {
                found.extend(names.iter().map(|name| (name, &text.place)));
            }
            Statement::Block(block) => [&block.then, &block.otherwise].iter().for_each(|it| assigned_in(it, found)),
            Statement::Loop { place, counter, body, .. } => {
                found.extend(counter.iter().map(|name| (name, place)));
                assigned_in(body, found);
            }
            Statement::Controller { .. } | Statement::Assignment(_) => {}
        }
    }
}

/// A list cut into `count` expressions. A comma may also belong to a redirection, so each is the shortest that parses.
fn items(mut list: &str, count: usize) -> Vec<&str> {
    let mut items = Vec::new();
    while items.len() + 1 < count {
        let Some(end) = expr::first_length(list) else { break };
        items.push(list[..end].trim());
        list = list[end..].trim_start().strip_prefix(',').unwrap_or_default();
    }
    items.push(list.trim());
    items
}
