//! Which input starts which state, found by trying the commands that `[Statedef -1]` mentions on it.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use vscc_core::{Direction, Environment, Input};

use super::engine::{Machine, Script, Value, Variable, is_common_state, variable_set_by};
use crate::read::cmd::Pattern;
use crate::read::cns::Controller;
use crate::read::expr::Expr;
use crate::report::{Kind, Report};

/// The states that run on every tick, in the engine's order.
pub const BACKGROUND: [i32; 3] = [-3, -2, -1];
const STANCES: [(char, Environment); 3] =
    [('S', Environment::STAND), ('C', Environment::CROUCH), ('A', Environment::AIR)];
/// The most inputs to try on one ChangeState, counting its commands alone and in combination.
const MAX_CANDIDATES: usize = 200;
/// The opponent's distance while inputs are tried. Of a near and a far move on one input, this picks the far one.
const USUAL_DISTANCE: f64 = 100.0;
const MOST_POWER: i32 = 10_000;

/// How certain an input is to start its state. When two states want one input, the more certain gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    /// It needs a variable that other moves set, or its input only approximates the author's.
    Weak,
    Possible,
    Likely,
    Sure,
}

/// One input of one ChangeState.
#[derive(Clone)]
pub struct Starter<'a> {
    pub controller: &'a Controller,
    pub state: i32,
    pub input: Input,
    /// Where it applies. Empty if other entries won the input.
    pub environments: Environment,
    /// The least meter with which it fires.
    pub power: i32,
    /// The machine, about to enter the state.
    pub start: Machine<'a>,
    pub notes: Report,
    /// The controllers that set the variables that it reads.
    setters: Rc<[&'a Controller]>,
    /// Whether its command reaches it through a variable.
    is_buffered: bool,
    certainty: Certainty,
}

impl<'a> Starter<'a> {
    /// Whether its input would start it from `machine`, on which `all_setters` have already run.
    pub fn fires_from(&self, machine: &Machine<'a>) -> bool {
        let mut machine = entering(machine.clone(), &self.input);
        machine.power = self.power;
        if self.is_buffered {
            machine.set_variables(&self.setters);
        }
        machine.fires(self.controller).is_true()
    }
}

/// The controllers that set what any of `entries` reads, in the engine's order.
pub fn all_setters<'a>(script: &'a Script, entries: &[Starter<'a>]) -> Vec<&'a Controller> {
    let read: FxHashSet<_> =
        entries.iter().flat_map(|entry| entry.setters.iter()).map(|own| std::ptr::from_ref(*own)).collect();
    script.controllers_of(&BACKGROUND).filter(|setter| read.contains(&std::ptr::from_ref(*setter))).collect()
}

/// `machine` on the tick that `input` is entered.
pub fn entering<'a>(mut machine: Machine<'a>, input: &Input) -> Machine<'a> {
    let mut input = input.clone();
    if machine.stance == 'C' && input.stick.is_empty() {
        input.stick.push(Direction::Down);
    }
    (machine.input, machine.age, machine.never_random) = (Some(Rc::new(input)), 0, true);
    machine
}

/// Finds every input that starts a state from `rest`, in the order of the file.
pub fn find<'a>(rest: &Machine<'a>) -> Vec<Starter<'a>> {
    let script = rest.script;
    let known: Vec<_> =
        script.controllers_of(&BACKGROUND).filter_map(|setter| Some((variable_set_by(setter)?.0, setter))).collect();
    let mut entries = Vec::new();
    for controller in script.controllers_of(&BACKGROUND).filter(|controller| controller.kind == "changestate") {
        if script.is_exhausted() {
            break;
        }
        script.count_work(known.len() as u64);
        let setters = setters_for(controller, &known);
        let mut patterns = patterns_in(script, &[controller]);
        let mut is_random = false;
        controller.walk(&mut |expr| is_random |= matches!(expr, Expr::Trigger(name, _) if name == "random"));
        let (direct, is_buffered) = (patterns.len(), !is_random && patterns.iter().all(|pattern| pattern.held));
        if is_buffered {
            patterns.extend(patterns_in(script, &setters));
        }
        let search = Search { controller, setters, patterns, direct };
        let mut found = search.run(rest.clone());
        if found.is_empty() {
            let mut guessing = rest.clone();
            guessing.unset = Value::integer(0).guess();
            found = search.run(guessing);
            found.iter_mut().for_each(|entry| (entry.certainty, entry.start.unset) = (Certainty::Weak, rest.unset));
        }
        entries.append(&mut found);
    }
    resolve_conflicts(&mut entries);
    entries
}

/// The controllers that set a variable that `controller` reads, or one that those controllers read in turn.
fn setters_for<'a>(controller: &'a Controller, all: &[(Variable, &'a Controller)]) -> Rc<[&'a Controller]> {
    let mut read = FxHashSet::default();
    controller.walk(&mut |expr| read.extend(Variable::named_by(expr)));
    let direct: Vec<_> = all.iter().filter(|(variable, _)| read.contains(variable)).collect();
    direct.iter().for_each(|(_, setter)| setter.walk(&mut |expr| read.extend(Variable::named_by(expr))));
    all.iter().filter(|(variable, _)| read.contains(variable)).map(|(_, setter)| *setter).collect()
}

pub fn patterns_in<'a>(script: &'a Script, controllers: &[&Controller]) -> Vec<&'a Pattern> {
    let mut names = Vec::new();
    for controller in controllers {
        controller.walk(&mut |expr| names.extend(if let Expr::Command(name) = expr { Some(name) } else { None }));
    }
    let mut seen = FxHashSet::default();
    names.into_iter().filter(|name| seen.insert(*name)).filter_map(|name| script.commands.get(name)).flatten().collect()
}

struct Search<'a> {
    controller: &'a Controller,
    setters: Rc<[&'a Controller]>,
    patterns: Vec<&'a Pattern>,
    /// How many of `patterns` the ChangeState itself mentions. The rest come from `setters`.
    direct: usize,
}

impl<'a> Search<'a> {
    fn run(&self, mut rest: Machine<'a>) -> Vec<Starter<'a>> {
        let usual_distance = std::mem::replace(&mut rest.distance, USUAL_DISTANCE);
        let mut entries: Vec<Starter<'a>> = Vec::new();
        for input in self.candidates() {
            for (stance, environment) in STANCES {
                let stands_upright = !input.is_motion() && input.stick.last().is_some_and(|held| held.y() >= 0);
                let standing = rest.clone().in_stance(stance);
                let tried = (stance != 'C' || !stands_upright).then(|| self.try_input(&standing, &input));
                let Some((state, certainty, mut start)) = tried.flatten() else { continue };
                let simpler = |known: &Starter<'a>| {
                    known.state == state && known.environments.contains(environment) && is_part_of(&known.input, &input)
                };
                if entries.iter().any(simpler) {
                    continue;
                }
                match entries.iter_mut().find(|known| known.state == state && known.input == input) {
                    Some(known) => known.environments |= environment,
                    None => {
                        (start.distance, start.never_random) = (usual_distance, false);
                        entries.push(self.entry(state, input.clone(), environment, certainty, start));
                    }
                }
            }
        }
        entries.iter_mut().for_each(normalise_crouching);
        entries
    }

    fn entry(
        &self,
        state: i32,
        input: Input,
        environments: Environment,
        certainty: Certainty,
        start: Machine<'a>,
    ) -> Starter<'a> {
        let (controller, setters, mut notes) = (self.controller, self.setters.clone(), Report::default());
        let mut same = self.patterns.iter().filter(|pattern| pattern.input == input);
        let rough = same.clone().all(|pattern| pattern.approximate).then(|| same.next()).flatten();
        if let Some(pattern) = rough {
            notes.add(Kind::Input, &pattern.place, format!("{input} stands in for a row of presses"));
        }
        if certainty < Certainty::Sure {
            let what = format!("{input} always starts it; the original has more conditions");
            notes.add(Kind::Condition, &controller.place, what);
        }
        let (certainty, power) = (if rough.is_some() { Certainty::Weak } else { certainty }, start.power);
        Starter {
            controller,
            state,
            input,
            environments,
            power,
            start: start.about_to_enter(state),
            notes,
            setters,
            is_buffered: self.direct < self.patterns.len(),
            certainty,
        }
    }

    /// The inputs to try: each pattern alone, and then combinations of two and three.
    fn candidates(&self) -> Vec<Input> {
        let single: Vec<&Input> =
            self.patterns.iter().filter(|own| !own.foreign).map(|own| &own.input).take(MAX_CANDIDATES).collect();
        let (mut all, mut from) = (vec![Input::default()], 0);
        for _ in 0..(self.direct + 1).min(3) {
            let shorter = from..all.len();
            from = all.len();
            for (index, added) in shorter.flat_map(|index| single.iter().map(move |added| (index, added))) {
                if all.len() < MAX_CANDIDATES {
                    let new = together(&all[index], added).filter(|new| !all.contains(new));
                    all.extend(new);
                }
            }
        }
        all.remove(0);
        all.sort_by_key(|input| (input.buttons.bits().count_ones(), input.is_motion(), input.stick.len()));
        all
    }

    /// The state that this input leads to, how surely, and the machine with the least power that does it.
    fn try_input(&self, standing: &Machine<'a>, input: &Input) -> Option<(i32, Certainty, Machine<'a>)> {
        let with = |input: &Input, power| {
            let mut machine = entering(standing.clone(), input);
            machine.power = power;
            machine.set_variables(&self.setters);
            machine
        };
        // A trigger group that fires just as well without the input is AI code, and is ignored.
        let certainty = |power| {
            let (pressed, idle) = (with(input, power), with(&Input::default(), power));
            let of = |machine: &Machine<'a>, group| {
                let fires = Value::all([&self.controller.always, group].into_iter().map(|all| machine.all_hold(all)));
                let doubtful = if fires.is_true() { Certainty::Likely } else { Certainty::Possible };
                if fires.guessed { Some(doubtful) } else { fires.is_true().then_some(Certainty::Sure) }
            };
            let groups = self.controller.groups.iter();
            groups.filter_map(|group| of(&pressed, group).filter(|certainty| Some(*certainty) > of(&idle, group))).max()
        };
        let (mut too_little, mut enough) =
            (0, if certainty(0).is_some() { 0 } else { certainty(MOST_POWER).map(|_| MOST_POWER)? });
        while enough - too_little > 1 {
            let middle = i32::midpoint(too_little, enough);
            *(if certainty(middle).is_some() { &mut enough } else { &mut too_little }) = middle;
        }
        let machine = with(input, enough);
        let state = machine.value_of(self.controller, "value")?.whole();
        (!is_common_state(state)).then_some((state, certainty(enough)?, machine))
    }
}

/// The two inputs entered at once, if that is physically possible.
fn together(first: &Input, second: &Input) -> Option<Input> {
    let buttons = first.buttons | second.buttons;
    match (first.stick.as_slice(), second.stick.as_slice()) {
        ([], _) if !first.is_motion() => Some(Input { buttons, ..second.clone() }),
        (_, []) if !second.is_motion() => Some(Input { buttons, ..first.clone() }),
        ([one], [other]) if !first.is_motion() && !second.is_motion() => {
            let agree = one.x() * other.x() >= 0 && one.y() * other.y() >= 0;
            let stick = vec![Direction::from_axes(one.x() + other.x(), one.y() + other.y())];
            agree.then_some(Input { charge: None, stick, buttons })
        }
        _ => None,
    }
}

/// Whether `longer` only adds keys to `shorter`.
fn is_part_of(shorter: &Input, longer: &Input) -> bool {
    shorter != longer
        && (together(shorter, longer).as_ref() == Some(longer) || {
            (&shorter.stick, shorter.charge) == (&longer.stick, longer.charge)
                && longer.buttons.contains(shorter.buttons)
        })
}

/// Makes stance and input agree: a crouching move gets down in its input, and a move with down is a crouching one.
fn normalise_crouching(entry: &mut Starter<'_>) {
    if entry.environments == Environment::CROUCH && entry.input.stick.is_empty() && entry.input.charge.is_none() {
        entry.input.stick.push(Direction::Down);
    }
    let holds_down = !entry.input.is_motion() && entry.input.stick.last().is_some_and(|held| held.y() < 0);
    if holds_down && entry.environments.intersects(Environment::GROUND) {
        entry.environments = (entry.environments - Environment::STAND) | Environment::CROUCH;
    }
}

/// Where several entries have the same input, stance and meter cost, gives the input to the most certain.
fn resolve_conflicts(entries: &mut [Starter<'_>]) {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(entries[index].certainty));
    let mut taken = rustc_hash::FxHashMap::<(Input, i32), Environment>::default();
    for index in order {
        let entry = &mut entries[index];
        let taken = taken.entry((entry.input.clone(), entry.power)).or_insert(Environment::empty());
        entry.environments -= *taken;
        *taken |= entry.environments;
    }
}
