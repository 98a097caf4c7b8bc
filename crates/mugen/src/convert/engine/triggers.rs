//! The values of expressions and triggers.

use std::ops::Bound;
use std::rc::Rc;

use super::{Fact, Knowledge, Machine, Value};
use crate::read::air::Action;
use crate::read::cmd::Pattern;
use crate::read::cns::Controller;
use crate::read::expr::Expr;
use crate::read::text::unquoted;
use crate::report::Report;

const VARIABLE_KINDS: [&str; 5] = ["var", "fvar", "sysvar", "sysfvar", "local"];
/// From the starting place to the opponent's body, on a screen 320 wide.
pub const USUAL_GAP: f64 = 20.0;
const HIGHEST_ROLL: i32 = 999;
/// A player who holds a direction for a move lets go of it about this much later.
const LINGERING_TICKS: i32 = 10;
/// Redirections to the character's helpers, of which only those that a round begins with are known.
const HELPERS: [&str; 2] = ["helper", "playerid"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(&'static str, i32);

impl Variable {
    fn of_kind(kind: &str, number: i32) -> Option<Self> {
        VARIABLE_KINDS.into_iter().find(|known| *known == kind).map(|kind| Self(kind, number))
    }

    /// One of Ikemen's named variables.
    fn map(name: &str) -> Self {
        Self("map", vscc_core::names::digest(name.to_ascii_lowercase().as_bytes()) as i32)
    }

    /// The 3 of `var(3)`. None for the other kinds.
    pub(super) fn plain_number(self) -> Option<i32> {
        (self.0 == "var").then_some(self.1)
    }

    /// The fighter's variable that a controller changes in any way, even from a helper.
    pub(super) fn written_by(controller: &Controller) -> Option<Self> {
        match controller.kind.as_str() {
            "parentvarset" | "parentvaradd" | "varrandom" => Variable::named_in(controller),
            _ => variable_set_by(controller),
        }
        .map(|(variable, _)| variable)
    }

    /// The variable that a controller names, and the key of its value.
    pub(super) fn named_in(controller: &Controller) -> Option<(Variable, &str)> {
        controller.fields.0.iter().find_map(|field| {
            let numbered = |kind| Variable::of_kind(kind, crate::read::text::leading_integer(&field.text)?);
            match field.key.as_str() {
                "v" => Some((numbered("var")?, "value")),
                "fv" => Some((numbered("fvar")?, "value")),
                key => Some((Variable::named_by(field.variable()?)?, key)),
            }
        })
    }

    /// The variable that an expression like `var(3)` is.
    pub fn named_by(expr: &Expr) -> Option<Self> {
        let Expr::Trigger(kind, arguments) = expr else { return None };
        let [Expr::Integer(number)] = arguments.as_slice() else { return kind.strip_prefix("map ").map(Self::map) };
        Self::of_kind(kind, *number)
    }
}

/// The variable that a controller sets or adds to, and the key of the value. With `:=` there is no key.
pub fn variable_set_by(controller: &Controller) -> Option<(Variable, &str)> {
    match controller.kind.as_str() {
        "varset" | "varadd" => Variable::named_in(controller),
        "mapset" | "mapadd" => Some((Variable::map(unquoted(&controller.fields.get("map")?.text)), "value")),
        "null" => {
            let mut assigned = None;
            controller.walk(&mut |expr| {
                if let Expr::Binary(":=", variable, _) = expr {
                    assigned = assigned.or(Variable::named_by(variable));
                }
            });
            Some((assigned?, ""))
        }
        _ => None,
    }
}

impl Machine<'_> {
    pub fn fires(&self, controller: &Controller) -> Value {
        self.script.count_work(1);
        let always = std::iter::once_with(|| self.all_hold(&controller.always));
        let any_group = || Value::any(controller.groups.iter().map(|group| self.all_hold(group)));
        Value::all(always.chain(std::iter::once_with(any_group)))
    }

    pub fn all_hold(&self, conditions: &[Expr]) -> Value {
        Value::all(conditions.iter().map(|condition| self.evaluate(condition)))
    }

    /// Evaluates the first item of a field, without adding to any report.
    pub fn value_of(&self, controller: &Controller, key: &str) -> Option<Value> {
        Some(self.evaluate(controller.fields.get(key)?.items()?.first()?.as_ref()?))
    }

    pub(super) fn set_variable(&mut self, setter: &Controller, guessed: bool) -> Option<()> {
        let (variable, key) = variable_set_by(setter)?;
        let value = self.value_of(setter, key)?.guessed_if(guessed);
        self.store(variable, if setter.kind.ends_with("add") { self.load(variable).binary("+", value) } else { value });
        Some(())
    }

    pub(super) fn set_range(&mut self, setter: &Controller) {
        let (kind, key, most) =
            if setter.fields.get("fvalue").is_some() { ("fvar", "fvalue", 39) } else { ("var", "value", 59) };
        let [first, last] = ["first", "last"].map(|key| self.value_of(setter, key).map(|it| it.whole().clamp(0, most)));
        let value = self.value_of(setter, key).unwrap_or(Value::integer(0));
        (first.unwrap_or(0)..=last.unwrap_or(most)).for_each(|number| self.store(Variable(kind, number), value));
    }

    /// A `VarRandom` rolls the middle of its range, unless a roll is assumed.
    pub(super) fn roll_variable(&mut self, roller: &Controller) -> Option<()> {
        let range = self.pair(&roller.fields, "range", &mut Report::default());
        let rolled = |roll| range.x.min(range.y) + ((range.y - range.x).abs() + 1.0) * f64::from(roll) / 1000.0;
        let middle = Value::float(f64::midpoint(range.x, range.y)).guess();
        let middle = self.ask(Fact::Chance).map_or(middle, |roll| Value::float(rolled(roll).floor()));
        self.store(Variable::of_kind("var", self.value_of(roller, "v")?.whole())?, middle);
        Some(())
    }

    pub(super) fn load(&self, variable: Variable) -> Value {
        let stored = self.variables.borrow().get(&variable).copied();
        stored
            .filter(|stored| stored.is_true() || !self.unset.guessed)
            .unwrap_or(self.unset)
            .guessed_if(self.unset.guessed)
    }

    pub(super) fn store(&self, variable: Variable, value: Value) {
        let typed = match variable.0 {
            "var" | "sysvar" => Value::integer(value.whole()),
            "local" => value,
            _ => Value::float(value.number),
        };
        let typed = Value { guessed: value.guessed && self.run_in_match().is_none(), ..typed };
        if self.variables.borrow().get(&variable) != Some(&typed) {
            Rc::make_mut(&mut self.variables.borrow_mut()).insert(variable, typed);
        }
    }

    pub fn evaluate(&self, expr: &Expr) -> Value {
        self.script.count_work(1);
        if self.knowledge != Knowledge::All && !self.knowledge.covers(expr) {
            return Value::integer(0).guess();
        }
        match expr {
            Expr::Integer(number) => Value::integer(*number),
            Expr::Float(number) => Value::float(*number),
            Expr::Command(name) => {
                Value::truth(self.is_commanded(name)).guessed_if(self.doubts && self.input.is_none())
            }
            Expr::Is(name, words) => self.is(name, words),
            Expr::Trigger(name, arguments) => self.trigger(name, arguments),
            Expr::Redirect(whom, id, inner) => {
                let id = id.as_ref().map(|id| self.evaluate(id).whole());
                self.ask_another(whom, id, inner).unwrap_or_else(|| self.redirected(whom, inner))
            }
            Expr::Unary(operator, inner) => self.evaluate(inner).unary(operator),
            Expr::Binary("&&", left, right) => Value::all([left, right].into_iter().map(|side| self.evaluate(side))),
            Expr::Binary("||", left, right) => Value::any([left, right].into_iter().map(|side| self.evaluate(side))),
            Expr::Binary(":=", variable, value) => {
                let value = self.evaluate(value);
                Variable::named_by(variable).inspect(|&variable| self.store(variable, value));
                value
            }
            Expr::Binary(operator, left, right) => self.evaluate(left).binary(operator, self.evaluate(right)),
            Expr::Within(inner, range) => {
                let value = self.evaluate(inner);
                let passes = |bound: &Bound<Expr>, closed, open| match bound {
                    Bound::Included(end) => value.binary(closed, self.evaluate(end)),
                    Bound::Excluded(end) => value.binary(open, self.evaluate(end)),
                    Bound::Unbounded => Value::truth(true),
                };
                Value::all([passes(&range.0, ">=", ">"), passes(&range.1, "<=", "<")])
            }
        }
    }

    fn is_commanded(&self, name: &str) -> bool {
        let patterns = || self.script.commands.get(name).into_iter().flatten();
        if let Some(keys) = self.keys() {
            return patterns().any(|pattern| !pattern.foreign && pattern.steps.are_entered(&keys));
        }
        let Some(input) = self.input.as_deref() else { return false };
        let lingers = self.age < LINGERING_TICKS && !input.is_motion();
        let is_down =
            |pattern: &Pattern| pattern.held && (self.holding || (lingers && pattern.input.buttons.is_empty()));
        patterns().any(|pattern| (self.age == 0 || is_down(pattern)) && pattern.is_met_by(input))
    }

    fn redirected(&self, whom: &str, inner: &Expr) -> Value {
        match (whom, &self.parent) {
            ("root", Some(parent)) => parent.redirected(whom, inner),
            ("parent", Some(parent)) => parent.evaluate(inner),
            ("root", None) => self.evaluate(inner),
            ("target", _) => {
                Self { state_number: self.victim_state, move_type: 'H', ..Self::new(self.script) }.evaluate(inner)
            }
            // What a helper keeps in a float variable is nearly always a scale.
            _ if HELPERS.contains(&whom) && matches!(inner, Expr::Trigger(kind, _) if kind == "fvar") => {
                Value::float(1.0).guess()
            }
            _ if HELPERS.contains(&whom) => self.unset.guess(),
            // Any other player is taken to be a copy of this fighter, standing still.
            _ => self.opponent.as_deref().unwrap_or(&Self::new(self.script)).evaluate(inner).guess(),
        }
    }

    fn is(&self, name: &str, words: &[String]) -> Value {
        let first = words.first().map_or("", String::as_str);
        let spells = |letter: char| Value::truth(first.starts_with(letter.to_ascii_lowercase()));
        if let Some((stance, move_type)) = name.starts_with("p2").then(|| self.opponents_types()).flatten() {
            return spells(if name == "p2statetype" { stance } else { move_type });
        }
        match name {
            "statetype" => spells(self.stance),
            "movetype" => spells(self.move_type),
            "physics" => spells(self.physics),
            "p2statetype" => {
                let assumed = Fact::STANCES.map(|fact| self.ask(fact));
                let stance = "ACL".chars().zip(assumed).find(|(_, holds)| *holds == Some(1));
                spells(stance.map_or('S', |(letter, _)| letter)).guessed_if(assumed[0].is_none())
            }
            "p2movetype" => {
                let usual = if self.has_target { 'H' } else { 'I' };
                spells(self.opponent.as_ref().map_or(usual, |opponent| opponent.move_type)).guess()
            }
            "teammode" => Value::truth(first == "single"),
            "hitdefattr" => Value::truth(self.armed.as_ref().is_some_and(|hit| {
                let attribute = hit.controller.fields.upper("attr").to_ascii_lowercase();
                let (stance, kind) = attribute.split_once(',').unwrap_or_default();
                let kind_fits = |word: &String| kind.contains(word.as_str()) || word.starts_with('a');
                stance.trim().contains(|letter| first.contains(letter)) && words.iter().skip(1).any(kind_fits)
            })),
            _ => Value::truth(false).guess(),
        }
    }

    fn trigger(&self, name: &str, arguments: &[Expr]) -> Value {
        let argument = |index: usize| arguments.get(index).map_or(Value::integer(0), |found| self.evaluate(found));
        match name {
            "ifelse" | "cond" => {
                let condition = argument(0);
                argument(if condition.is_true() { 1 } else { 2 }).guessed_if(condition.guessed)
            }
            "var" | "fvar" | "local" => {
                let number = argument(0);
                Variable::of_kind(name, number.whole()).map_or(number, |it| self.read(it)).guessed_if(number.guessed)
            }
            "time" => Value::integer(self.time),
            "stateno" => Value::integer(self.entering.filter(|_| self.age > 0).unwrap_or(self.state_number)),
            "min" | "max" => [argument(0), argument(1)]
                .into_iter()
                .reduce(|one, other| if (one.number < other.number) == (name == "min") { one } else { other })
                .unwrap_or(Value::integer(0)),
            _ => {
                let first = arguments.first().map(|first| self.evaluate(first));
                let known = self.sense(name, first.map(Value::whole)).or_else(|| match first {
                    Some(first) => self.function(name, first),
                    None => self.own_fact(name),
                });
                known.unwrap_or_else(|| self.match_fact(name)).guessed_if(first.is_some_and(|first| first.guessed))
            }
        }
    }

    fn function(&self, name: &str, argument: Value) -> Option<Value> {
        let (number, whole) = (argument.number, argument.whole());
        let on_screen = |width: f64| Value::float(number * self.script.width / width);
        Some(match name {
            "animelemtime" => {
                let element = usize::try_from(whole).ok().and_then(|n| self.action?.elements.get(n.checked_sub(1)?));
                // An element that is not there never comes.
                Value::integer(element.map_or(i32::MIN, |element| self.time_for_triggers() - element.start))
            }
            "animelemno" => {
                Value::integer(self.action?.element_at(self.time_in_action().saturating_add(whole)) as i32 + 1)
            }
            "animexist" | "selfanimexist" => Value::truth(self.script.actions.contains_key(&whole)),
            "ishelper" => Value::truth(self.parent.is_some() && self.player.helper_id == whole),
            "numhelper" if self.count_helpers(Some(whole)) > 0 => Value::integer(self.count_helpers(Some(whole))),
            "numexplod" => Value::integer(self.explods.iter().filter(|(id, _)| *id == whole).count() as i32),
            "float" => Value::float(number),
            "abs" => Value { number: number.abs(), ..argument },
            "floor" => Value::integer(number.floor() as i32),
            "ceil" => Value::integer(number.ceil() as i32),
            "sin" => Value::float(number.sin()),
            "cos" => Value::float(number.cos()),
            "tan" => Value::float(number.tan()),
            "atan" => Value::float(number.atan()),
            "exp" => Value::float(number.exp()),
            "ln" => Value::float(number.ln()),
            "const240p" => on_screen(320.0),
            "const480p" => on_screen(640.0),
            "const720p" => on_screen(1280.0),
            _ => Variable::of_kind(name, whole).map(|variable| self.read(variable)).or_else(|| self.own_fact(name))?,
        })
    }

    fn read(&self, variable: Variable) -> Value {
        let counter = self.counter_of(variable).inspect(|&place| self.script.note_asked(Fact::Counter(place)));
        self.load(variable).guessed_if(self.doubts && counter.is_some())
    }

    fn own_fact(&self, name: &str) -> Option<Value> {
        // A jump can be at any point of its arc when a move is asked for.
        let is_jumping = self.state.is_none() && self.is_airborne();
        Some(match name {
            "statetime" => Value::integer(self.time),
            "gametime" => Value::integer(self.game_time),
            "animtime" => Value::integer(
                self.time_for_triggers().saturating_sub(self.action.and_then(Action::length).unwrap_or(-1)),
            ),
            "anim" => Value::integer(self.action?.number),
            "p2stateno" if self.has_target => Value::integer(self.victim_state),
            "p2stateno" => Value::integer(self.opponent.as_ref()?.state_number),
            "prevstateno" => Value::integer(self.previous_state),
            "ctrl" => Value::truth(self.control),
            "pos x" => Value::float(self.position.x).guess(),
            "pos y" => match is_jumping.then(|| self.ask(Fact::Height)).flatten() {
                Some(height) => Value::float(-f64::from(height) * self.script.scale),
                None => Value::float(self.position.y).guessed_if(is_jumping),
            },
            "vel x" => Value::float(self.velocity.x).guessed_if(is_jumping),
            "vel y" => Value::float(self.velocity.y).guessed_if(is_jumping),
            "facing" => Value::integer(self.facing as i32),
            "movecontact" => Value::integer(self.contact_time),
            "movehit" => Value::integer(if self.is_guarded { 0 } else { self.contact_time }),
            "moveguarded" => Value::integer(if self.is_guarded { self.contact_time } else { 0 }),
            "gethitvar isbound" if self.opponent.is_some() => Value::truth(true).guess(),
            "gethitvar xvel" => Value::float(self.struck_at?.x),
            "gethitvar yvel" => Value::float(self.struck_at?.y),
            "gethitvar yaccel" => Value::float(self.script.constant("gethit.yaccel")).guess(),
            "numtarget" => Value::truth(self.has_target),
            "hitcount" | "uniqhitcount" => Value::integer(self.hit_count),
            "ishelper" => Value::truth(self.parent.is_some()),
            "power" => {
                self.script.note_asked(Fact::Meter);
                Value::integer(self.power).guessed_if(self.doubts)
            }
            "roundstate" => Value::integer(self.round_state),
            "pi" => Value::float(std::f64::consts::PI),
            "e" => Value::float(std::f64::consts::E),
            _ if name.starts_with("map ") => self.read(Variable::map(&name[4..])),
            _ => {
                let constant = self.script.constant(name.strip_prefix("const ")?);
                if name.starts_with("const data") { Value::integer(constant as i32) } else { Value::float(constant) }
            }
        })
    }

    /// Triggers about the match, answered as for a human's first round, at full life, in the middle of the stage.
    fn match_fact(&self, name: &str) -> Value {
        let (script, gone) = (self.script, self.position.x);
        let gap = |more: f64| match self.ask(Fact::Distance) {
            Some(pixels) => Value::float((f64::from(pixels) * script.scale - script.touching()).max(0.0) + more),
            None => Value::float((USUAL_GAP * script.unit() - gone).max(0.0) + more).guess(),
        };
        let life = script.constant("data.life");
        let edge = |ahead: f64| Value::float(script.width / 2.0 - ahead * self.facing * gone).guess();
        match name {
            "alive" | "roundno" | "matchno" | "teamside" | "numenemy" | "palno" | "id" | "hitshakeover" => {
                Value::integer(1)
            }
            "ailevel" | "ailevelf" | "movereversed" | "hitpausetime" | "numpartner" | "ishometeam"
            | "roundsexisted" | "matchover" | "win" | "winko" | "lose" | "loseko" | "drawgame" => Value::integer(0),
            "numproj" | "numprojid" => Value::integer(self.ask(Fact::Projectiles).unwrap_or(0)).guessed_if(self.doubts),
            "numhelper" => Value::integer(self.ask(Fact::Projectiles).unwrap_or(0)).guess(),
            "random" if self.never_random => Value::integer(HIGHEST_ROLL),
            "random" => self.ask(Fact::Chance).map_or(Value::integer(HIGHEST_ROLL / 2).guess(), Value::integer),
            "life" => match self.ask(Fact::Life) {
                Some(percent) => Value::integer((life * f64::from(percent) / 100.0) as i32),
                None => Value::integer(life as i32).guess(),
            },
            "p2life" => Value::integer(life as i32).guess(),
            "lifemax" => Value::integer(life as i32),
            "powermax" => Value::integer(script.constant("data.power") as i32),
            "gamewidth" | "screenwidth" => Value::float(script.width),
            "p2bodydist x" => gap(0.0),
            "p2dist x" => gap(2.0 * script.constant("size.ground.front")),
            "p2dist y" | "p2bodydist y" => Value::float((-self.position.y).min(script.width / 4.0)).guess(),
            "frontedgedist" | "frontedgebodydist" => edge(1.0),
            "backedgedist" | "backedgebodydist" | "screenpos x" => edge(-1.0),
            _ => Value::integer(0).guess(),
        }
    }
}
