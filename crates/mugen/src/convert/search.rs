//! Tries inputs on one ChangeState, to learn where each leads and on what conditions.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use vscc_core::{Comparison, Condition, Direction, Input};

use super::engine::{Fact, Machine, Scene, Script, Value, Variable};
use super::typist::Typist;
use crate::read::cmd::Pattern;
use crate::read::cns::Controller;
use crate::read::expr::Expr;

/// The most inputs to try on one ChangeState, counting its commands alone and in combination.
const MAX_CANDIDATES: usize = 200;
/// The most situations to try one input in, and the most ways that are kept of those.
const MAX_SCENES: usize = 128;
const MAX_WAYS: usize = 4;
pub const MOST_POWER: i32 = 10_000;
/// Copying a machine costs about as much as this many steps of evaluation.
const WORK_OF_A_TRY: u64 = 40;

/// How certain an input is to start its state. When two states want one input, the more certain gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It needs a variable that other moves set, or its input only approximates the author's.
    Weak,
    Possible,
    Likely,
    Sure,
}

pub struct Search<'a> {
    pub controller: &'a Controller,
    /// The controllers that set the variables that it reads.
    pub setters: Vec<&'a Controller>,
    pub patterns: Vec<&'a Pattern>,
    /// The inputs worth trying, the simplest first.
    pub inputs: Vec<Input>,
    /// Set if the keys may reach it by way of a helper or a variable.
    pub typist: Option<Rc<Typist<'a>>>,
    /// Whether they reach it in no other way.
    pub is_indirect: bool,
}

/// Where an input leads.
#[derive(Clone)]
pub struct Way {
    pub state: i32,
    pub certainty: Certainty,
    /// The least meter with which it does.
    pub power: i32,
    /// A situation in which it does.
    pub scene: Scene,
    pub conditions: Vec<Condition>,
}

impl<'a> Search<'a> {
    /// `all` are the controllers that set variables on every tick.
    pub fn new(
        script: &'a Script,
        controller: &'a Controller,
        all: &[(Variable, &'a Controller)],
        typist: Option<&Rc<Typist<'a>>>,
    ) -> Self {
        script.count_work(all.len() as u64);
        let setters = setters_for(controller, all);
        let mut patterns = patterns_in(script, &[controller]);
        let mut is_random = false;
        controller.walk(&mut |expr| is_random |= matches!(expr, Expr::Trigger(name, _) if name == "random"));
        let direct = patterns.len();
        let (through_setters, mut asks_others) = (patterns_in(script, &setters), false);
        for reader in setters.iter().chain([&controller]) {
            reader.walk(&mut |expr| {
                asks_others |= matches!(expr, Expr::Redirect(name, ..) | Expr::Trigger(name, _) if name == "helper" || name == "numexplod")
            });
        }
        let typist = typist.filter(|_| asks_others || !through_setters.is_empty()).cloned();
        let asks_for_no_press = patterns.iter().all(|pattern| pattern.held);
        let typed =
            typist.as_ref().filter(|_| asks_for_no_press).map(|it| it.inputs_for(controller)).unwrap_or_default();
        let is_indirect = !typed.is_empty();
        // Its command may reach it through a variable.
        if !is_random && asks_for_no_press {
            patterns.extend(through_setters);
        }
        let inputs = if is_indirect { typed } else { candidates(&patterns, direct) };
        Self { controller, setters, inputs, patterns, typist, is_indirect }
    }

    /// `from` on the tick that `input` is entered.
    pub fn entered(&self, from: &Machine<'a>, input: &Input, scene: &[(Fact, i32)], power: i32) -> Machine<'a> {
        let (mut machine, mut input) = (from.clone(), input.clone());
        from.script.count_work(WORK_OF_A_TRY);
        if machine.stance == 'C' && machine.state.is_none() && input.stick.is_empty() {
            input.stick.push(Direction::Down);
        }
        if machine.stance == 'S' && machine.state.is_none() && !input.is_motion() {
            input.stick.iter().for_each(|held| machine.walk_toward(*held));
        }
        self.typist.iter().for_each(|typist| typist.enter(&mut machine, &input));
        (machine.input, machine.age, machine.never_random, machine.power) = (Some(Rc::new(input)), 0, true, power);
        machine.assume(scene);
        machine.set_variables(&self.setters);
        machine
    }

    /// The state that the input leads to in one situation, and how surely.
    pub fn outcome(
        &self,
        from: &Machine<'a>,
        input: &Input,
        scene: &[(Fact, i32)],
        power: i32,
    ) -> Option<(i32, Certainty)> {
        let of = |(machine, always): &(Machine<'a>, Value), group| {
            let fires = Value::all(std::iter::once(*always).chain(std::iter::once_with(|| machine.all_hold(group))));
            let doubtful = if fires.is_true() { Certainty::Likely } else { Certainty::Possible };
            if fires.guessed { Some(doubtful) } else { fires.is_true().then_some(Certainty::Sure) }
        };
        let with = |input: &Input| {
            let machine = self.entered(from, input, scene, power);
            let always = machine.all_hold(&self.controller.always);
            (machine, always)
        };
        let (pressed, idle, mut best) = (with(input), std::cell::OnceCell::new(), None);
        for group in &self.controller.groups {
            // A trigger group that fires just as well without the input is AI code, and is ignored.
            let own = of(&pressed, group);
            if own > best && own > of(idle.get_or_init(|| with(&Input::default())), group) {
                best = own;
            }
            if best == Some(Certainty::Sure) {
                break;
            }
        }
        let (certainty, (pressed, _)) = (best?, pressed);
        Some((pressed.value_of(self.controller, "value")?.whole(), certainty))
    }

    /// Every state that the input can lead to from `from`.
    pub fn ways(&self, from: &Machine<'a>, input: &Input) -> Vec<Way> {
        let script = from.script;
        let (may_fire, facts) = script.asking(|| {
            let machine = self.entered(&from.clone().doubting(), input, &[], 0);
            !machine.fires(self.controller).is_surely(false) && machine.value_of(self.controller, "value").is_some()
        });
        if !may_fire {
            return Vec::new();
        }
        let powers: &[i32] = if facts.contains(&Fact::Meter) { &[0, MOST_POWER] } else { &[0] };
        let mut found = Vec::new();
        for scene in scenes(script, &facts) {
            for &power in powers.iter().filter(|_| !script.is_exhausted()) {
                let Some((state, certainty)) = self.outcome(from, input, &scene, power) else { continue };
                found.push(Way { state, certainty, power, scene: scene.clone(), conditions: Vec::new() });
            }
        }
        found.sort_by_key(|way| std::cmp::Reverse(way.certainty));
        let mut ways = Vec::<Way>::new();
        for way in found {
            let holds = |condition: &Condition| {
                way.scene
                    .iter()
                    .all(|(fact, value)| fact.measure(script) != condition.of || condition.holds_for(*value))
            };
            let covers = |known: &Way| {
                let is_within = known.power <= way.power && known.conditions.iter().all(holds);
                known.state == way.state && (known.certainty > way.certainty || is_within)
            };
            if ways.len() < MAX_WAYS && !ways.iter().any(covers) {
                ways.push(self.bounded(from, input, way));
            }
        }
        ways
    }

    /// Finds how far the meter and each fact can change before the input leads somewhere else.
    fn bounded(&self, from: &Machine<'a>, input: &Input, mut way: Way) -> Way {
        let (script, wanted, least) = (from.script, way.state, way.certainty);
        let leads = |scene: &[(Fact, i32)], power| {
            self.outcome(from, input, scene, power).is_some_and(|(state, surely)| state == wanted && surely >= least)
        };
        way.power = last_inside(way.power, -1, |power| leads(&way.scene, power));
        for (place, &(fact, usual)) in way.scene.iter().enumerate() {
            let holds = |value| {
                let mut scene = way.scene.clone();
                scene[place].1 = value;
                leads(&scene, way.power)
            };
            let mut outside = fact.samples(script);
            outside.retain(|&value| value != usual && !holds(value));
            let below = outside.iter().filter(|value| **value < usual).max();
            let above = outside.iter().filter(|value| **value > usual).min();
            let condition = |is, value| Condition::new(fact.measure(script), is, value);
            match [below, above].map(|outside| outside.map(|&outside| last_inside(usual, outside, holds))) {
                [Some(low), Some(high)] if low == high => way.conditions.push(condition(Comparison::Exactly, low)),
                [low, high] => {
                    way.conditions.extend(low.map(|low| condition(Comparison::AtLeast, low)));
                    way.conditions.extend(high.map(|high| condition(Comparison::Below, high + 1)));
                }
            }
        }
        way
    }
}

/// The value nearest to `outside` that `holds`, as `inside` does.
pub fn last_inside(mut inside: i32, mut outside: i32, holds: impl Fn(i32) -> bool) -> i32 {
    while inside.abs_diff(outside) > 1 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// Combinations of the facts' values, the usual one first.
fn scenes(script: &Script, facts: &[Fact]) -> Vec<Scene> {
    let varied = facts.iter().filter(|fact| !matches!(fact, Fact::Meter | Fact::Chance));
    let samples: Vec<_> = varied.map(|&fact| (fact, fact.samples(script))).collect();
    let mut scenes = vec![samples.iter().map(|(fact, values)| (*fact, values[0])).collect::<Scene>()];
    // A helper that a move needs is seldom a projectile, so projectiles can only rule a move out.
    for (place, (_, values)) in samples.iter().enumerate().filter(|(_, (fact, _))| *fact != Fact::Projectiles) {
        let earlier = scenes.len();
        for (index, &value) in (0..earlier).flat_map(|index| values[1..].iter().map(move |value| (index, value))) {
            if index == 0 || scenes.len() < MAX_SCENES {
                let mut scene = scenes[index].clone();
                scene[place].1 = value;
                let stances = scene.iter().filter(|(fact, value)| Fact::STANCES.contains(fact) && *value == 1);
                if stances.count() < 2 {
                    scenes.push(scene);
                }
            }
        }
    }
    scenes
}

/// The controllers that set a variable that `controller` reads, or one that those controllers read in turn.
fn setters_for<'a>(controller: &'a Controller, all: &[(Variable, &'a Controller)]) -> Vec<&'a Controller> {
    let mut read = FxHashSet::default();
    controller.walk(&mut |expr| read.extend(Variable::named_by(expr)));
    for _ in 0..2 {
        let known: Vec<_> = all.iter().filter(|(variable, _)| read.contains(variable)).collect();
        known.iter().for_each(|(_, setter)| setter.walk(&mut |expr| read.extend(Variable::named_by(expr))));
    }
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

/// The inputs to try: each pattern alone, and then combinations of two and three.
/// The ChangeState itself mentions the first `direct` patterns.
fn candidates(patterns: &[&Pattern], direct: usize) -> Vec<Input> {
    let single: Vec<&Input> =
        patterns.iter().filter(|own| !own.foreign).map(|own| &own.input).take(MAX_CANDIDATES).collect();
    let (mut all, mut from) = (vec![Input::default()], 0);
    for _ in 0..(direct + 1).min(3) {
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
pub fn is_part_of(shorter: &Input, longer: &Input) -> bool {
    shorter != longer
        && (together(shorter, longer).as_ref() == Some(longer) || {
            (&shorter.stick, shorter.charge) == (&longer.stick, longer.charge)
                && longer.buttons.contains(shorter.buttons)
        })
}
