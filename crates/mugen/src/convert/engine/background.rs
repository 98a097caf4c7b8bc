//! The code that runs on every tick, whatever the state. Most of it is for other states or for the CPU, so for each
//! state the controllers that could fire are picked out once.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Machine, Script, Variable, variable_set_by};
use crate::read::cns::{AFTER_EACH_STATE, Controller, Field};
use crate::read::expr::Expr;

/// The states that run on every tick, in the engine's order.
pub const BACKGROUND: [i32; 4] = [-4, -3, -2, -1];
/// What that code may do to a move that is played alone, if it names the move.
const MECHANICAL: [&str; 10] = [
    "changestate",
    "changeanim",
    "hitdef",
    "projectile",
    "velset",
    "veladd",
    "velmul",
    "posadd",
    "ctrlset",
    "statetypeset",
];
/// Their values are the same throughout a human's fight, or depend only on their arguments.
const STEADY: [&str; 11] =
    ["ailevel", "ailevelf", "numpartner", "alive", "win", "winko", "lose", "loseko", "matchover", "ifelse", "cond"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Run {
    /// A move is played with no opponent.
    Alone,
    /// It is played in a match, with no key down.
    InMatch,
    /// The fighter does nothing but take hits.
    AsVictim,
    /// Keys are entered, and the fighter stays as it is.
    Typing,
}

impl Controller {
    fn has(&self, wanted: impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk_triggers(&mut |expr| found |= wanted(expr));
        found
    }

    /// Whether it does anything that the outcome of a match depends on.
    fn matters(&self, script: &Script) -> bool {
        let counts = script.counts_explods && matches!(self.kind.as_str(), "explod" | "removeexplod");
        let is_show = self.is_effect() || matches!(self.kind.as_str(), "playsnd" | "stopsnd" | "null");
        !is_show || counts || self.assigns()
    }

    fn names_a_move(&self) -> bool {
        self.has(|expr| matches!(expr, Expr::Trigger(name, _) if name == "stateno" || name == "anim"))
    }

    fn assigns(&self) -> bool {
        self.has(|expr| matches!(expr, Expr::Binary(":=", ..)))
    }

    fn is_run(&self, script: &Script, state: i32, run: Run) -> bool {
        match (run, self.kind.as_str()) {
            (Run::Alone | Run::AsVictim, _) if variable_set_by(self).is_some() => true,
            (Run::Alone, kind) => {
                kind == "attackmulset" || (state != -1 && MECHANICAL.contains(&kind) && self.names_a_move())
            }
            (Run::AsVictim, kind) => matches!(kind, "defencemulset" | "nothitby" | "hitby"),
            (Run::Typing, "changestate" | "selfstate") => false,
            (Run::InMatch, "changestate") if state == -1 => false,
            _ => self.matters(script),
        }
    }

    /// The variables in its triggers and values.
    fn reads(&self) -> Vec<Variable> {
        let mut read = Vec::new();
        let mut note = |expr: &Expr| read.extend(Variable::named_by(expr));
        self.walk_triggers(&mut note);
        let values = self.fields.0.iter().filter(|field| field.text.contains('(')).filter_map(Field::items);
        values.flatten().flatten().for_each(|value| value.walk(&mut note));
        read
    }
}

/// A controller's state, and its place in it.
type Address = (i32, usize);

/// A controller that a run includes.
pub(super) struct Listed {
    state: i32,
    place: usize,
    /// Whether it may be ruled out by the state that a player is in.
    is_choosy: bool,
    sets: Option<Variable>,
    reads: Vec<Variable>,
}

/// What is known of the controllers that are run.
#[derive(Default)]
pub(super) struct Shortlists {
    background: FxHashMap<Run, Rc<[Listed]>>,
    /// By the state that a player is in, the places of its own controllers, and the states and places of the others.
    own: FxHashMap<i32, Rc<[usize]>>,
    others: FxHashMap<(i32, Run), Rc<[Address]>>,
}

impl Script {
    /// Ikemen's `+1` belongs after the state's own code, and here comes before that of the next tick.
    fn background(&self, run: Run) -> Rc<[Listed]> {
        let list = || {
            let states = [AFTER_EACH_STATE].into_iter().chain(BACKGROUND).filter_map(|state| self.states.get(&state));
            let all = states.flat_map(|state| state.controllers.iter().enumerate().map(|it| (state.number, it)));
            let anywhere = Machine::new(self).knowing(Knowledge::Nothing);
            let could_fire = |it: &Controller| !anywhere.fires(it).is_surely(false) || it.assigns();
            let run = all.filter(|(state, (_, it))| could_fire(it) && it.is_run(self, *state, run));
            run.map(|(state, (place, it))| Listed {
                state,
                place,
                is_choosy: it.names_a_move() && !it.assigns(),
                sets: variable_set_by(it).map(|(variable, _)| variable),
                reads: it.reads(),
            })
            .collect()
        };
        self.shortlists.borrow_mut().background.entry(run).or_insert_with(list).clone()
    }
}

impl<'a> Machine<'a> {
    /// Those of its state's controllers that matter in a match.
    pub(super) fn own_shortlist(&self) -> impl Iterator<Item = &'a Controller> + use<'a> {
        let (script, all) = (self.script, self.state.map_or(&[][..], |state| &state.controllers));
        let list = || (0..all.len()).filter(|&place| all[place].matters(script)).collect();
        let places = script.shortlists.borrow_mut().own.entry(self.state_number).or_insert_with(list).clone();
        (0..places.len()).map(move |place| &all[places[place]])
    }

    /// The controllers that run on every tick, and that could fire in the state that it is in.
    pub(super) fn background(&self, run: Run) -> impl Iterator<Item = &'a Controller> + use<'a> {
        let (script, key) = (self.script, (self.state_number, run));
        let known = script.shortlists.borrow().others.get(&key).cloned();
        let places = known.unwrap_or_else(|| self.shortlist(run));
        script.shortlists.borrow_mut().others.entry(key).or_insert_with(|| places.clone());
        let mut current: (i32, &[Controller]) = (0, &[]);
        (0..places.len()).map(move |index| {
            let (state, place) = places[index];
            if current.0 != state {
                current = (state, &script.states[&state].controllers);
            }
            &current.1[place]
        })
    }

    fn shortlist(&self, run: Run) -> Rc<[Address]> {
        let (script, vague, all) = (self.script, self.in_state_only(), self.script.background(run));
        let could_fire = |it: &&Listed| {
            !it.is_choosy || !vague.fires(&script.states[&it.state].controllers[it.place]).is_surely(false)
        };
        let mut listed: Vec<&Listed> = all.iter().filter(could_fire).collect();
        if matches!(run, Run::Alone | Run::AsVictim) {
            // Of the variables, only those are kept up that the state or the rest of the list depends on.
            let own = self
                .state
                .iter()
                .flat_map(|state| &state.controllers)
                .filter(|it| it.matters(script))
                .flat_map(Controller::reads);
            let mut needed: FxHashSet<Variable> = own.collect();
            let is_needed = |it: &Listed, needed: &FxHashSet<Variable>| it.sets.is_none_or(|own| needed.contains(&own));
            let mut count = usize::MAX;
            while std::mem::replace(&mut count, needed.len()) != needed.len() {
                script.count_work(listed.len() as u64);
                for it in &listed {
                    if is_needed(it, &needed) {
                        needed.extend(&it.reads);
                    }
                }
            }
            listed.retain(|it| is_needed(it, &needed));
        }
        listed.iter().map(|it| (it.state, it.place)).collect()
    }

    /// A machine that knows nothing but the number of this one's state.
    pub fn in_state_only(&self) -> Self {
        Self { state_number: self.state_number, knowledge: Knowledge::State, ..Self::new(self.script) }
    }

    pub fn knowing(self, knowledge: Knowledge) -> Self {
        Self { knowledge, ..self }
    }
}

/// What a machine is sure of. The rest is a guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    All,
    Nothing,
    State,
    /// The commands, and wherever a character could keep track of them.
    Keys,
}

impl Knowledge {
    /// An operator is known, and its result is as sure as its operands.
    pub(super) fn covers(self, expr: &Expr) -> bool {
        match (self, expr) {
            (Self::All, _) => true,
            (_, Expr::Trigger(name, _)) if STEADY.contains(&name.as_str()) => true,
            (_, Expr::Is(name, _)) => name == "teammode",
            (Self::State, Expr::Trigger(name, _)) => name == "stateno",
            (Self::Keys, Expr::Trigger(name, _)) => name == "numexplod" || Variable::named_by(expr).is_some(),
            (Self::Keys, Expr::Redirect(whom, ..)) => whom == "helper",
            (Self::Nothing, Expr::Trigger(..))
            | (Self::Nothing | Self::State, Expr::Command(_) | Expr::Redirect(..)) => false,
            _ => true,
        }
    }
}
