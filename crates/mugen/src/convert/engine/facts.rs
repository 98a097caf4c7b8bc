//! The facts of a match that a condition can ask about. Code is run with one value after another assumed for each, and
//! the conditions are read off from where its answer changes.

use rustc_hash::FxHashMap;
use vscc_core::limits::MAX_COUNTERS;
use vscc_core::{Counter, CounterChange, Measure};

use super::BACKGROUND;
use super::{Machine, ROUND_SET_UP_STATE, STRUCK_STATE, Script, Value, Variable, is_common_state, variable_set_by};
use crate::read::cns::Controller;
use crate::read::expr::Expr;

/// A counter with no more values than this is tried at each of them.
const FEW_VALUES: i32 = 8;
/// How long a variable is watched to see whether it keeps its value.
const WATCHED_TICKS: i32 = 60;
/// The states of intros, wins and losses.
const CEREMONIES: std::ops::RangeInclusive<i32> = 170..=194;

/// Each is in the units of its `Measure`, except that a roll of `Chance` is from 0 to 999.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Meter,
    Chance,
    Counter(usize),
    Distance,
    Height,
    OpponentInAir,
    OpponentCrouching,
    OpponentDown,
    Life,
    Projectiles,
}

pub type Scene = Vec<(Fact, i32)>;

/// A variable that outlasts the move that sets it, and that decides which moves can start.
pub struct Tally {
    variable: Variable,
    pub counter: Counter,
    /// What it goes back to on the ground, and when the fighter is hit.
    pub on_ground: Option<u16>,
    pub when_hit: Option<u16>,
}

impl Fact {
    /// The opponent's, of which one at most holds.
    pub const STANCES: [Self; 3] = [Self::OpponentInAir, Self::OpponentCrouching, Self::OpponentDown];

    /// The values worth trying, the usual one first.
    pub fn samples(self, script: &Script) -> Vec<i32> {
        let pixels = |units: f64| (units / script.scale).floor() as i32;
        match self {
            Self::Distance => [100.0, 0.0, 20.0, 45.0, 70.0, 150.0, 300.0]
                .map(|gap| pixels(script.touching() + gap * script.unit()))
                .into(),
            Self::Height => [60.0, 0.0, 25.0, 200.0].map(|height| pixels(height * script.unit())).into(),
            Self::Life => vec![100, 1],
            Self::Counter(place) => {
                let [start, most] =
                    [script.tallies()[place].counter.start, script.tallies()[place].counter.most].map(i32::from);
                let others = if most < FEW_VALUES { (0..=most).collect() } else { vec![0, 1, most] };
                [start].into_iter().chain(others.into_iter().filter(|value| *value != start)).collect()
            }
            _ => vec![0, 1],
        }
    }

    pub fn measure(self, script: &Script) -> Measure {
        match self {
            Self::Meter => Measure::Meter,
            Self::Chance => Measure::Chance,
            Self::Counter(place) => Measure::Counter(script.tallies()[place].counter.name.clone()),
            Self::Distance => Measure::Distance,
            Self::Height => Measure::Height,
            Self::OpponentInAir => Measure::OpponentInAir,
            Self::OpponentCrouching => Measure::OpponentCrouching,
            Self::OpponentDown => Measure::OpponentDown,
            Self::Life => Measure::Life,
            Self::Projectiles => Measure::Projectiles,
        }
    }
}

impl<'a> Machine<'a> {
    pub fn assume(&mut self, scene: &[(Fact, i32)]) {
        for &(fact, value) in scene {
            match fact {
                Fact::Counter(place) => self.store(self.script.tallies()[place].variable, Value::integer(value)),
                _ => self.assumed.push((fact, value)),
            }
        }
    }

    /// The value assumed for a fact that the code asks about.
    pub(super) fn ask(&self, fact: Fact) -> Option<i32> {
        self.script.note_asked(fact);
        self.assumed.iter().find(|(known, _)| *known == fact).map(|(_, value)| *value)
    }

    pub(super) fn counter_of(&self, variable: Variable) -> Option<usize> {
        self.script.tallies().iter().position(|tally| tally.variable == variable).filter(|_| self.parent.is_none())
    }

    /// Runs a VarSet or VarAdd, and gives what it does to a counter.
    pub(super) fn count(&mut self, setter: &Controller, guessed: bool) -> Option<CounterChange> {
        let (variable, _) = variable_set_by(setter)?;
        let old = self.load(variable).number;
        self.set_variable(setter, guessed)?;
        let (counter, new) = (&self.script.tallies()[self.counter_of(variable)?].counter, self.load(variable).number);
        let (set, add) = if setter.kind == "varadd" { (None, (new - old) as i16) } else { (Some(new as u16), 0) };
        Some(CounterChange { counter: counter.name.clone(), set, add })
    }

    /// Finds the variables that act as counters. The machine is at rest.
    pub fn find_tallies(&self) -> Vec<Tally> {
        let mut read = Vec::<(Variable, i32)>::new();
        for entry in self.script.controllers_of(&[-1]).filter(|controller| controller.kind == "changestate") {
            entry.walk(&mut |expr| match expr {
                Expr::Binary(_, left, right) => {
                    let Expr::Integer(compared) = **right else { return };
                    read.extend(Variable::named_by(left).map(|variable| (variable, compared)));
                }
                _ => read.extend(Variable::named_by(expr).map(|variable| (variable, 0))),
            });
        }
        let mut writers = FxHashMap::<Variable, Vec<(i32, &Controller)>>::default();
        for state in self.script.states.values() {
            for controller in &state.controllers {
                if let Some(variable) = Variable::written_by(controller) {
                    writers.entry(variable).or_default().push((state.number, controller));
                }
            }
        }
        read.sort_by_key(|&(variable, compared)| (variable, std::cmp::Reverse(compared)));
        read.dedup_by_key(|(variable, _)| *variable);
        let tallies = read.into_iter().filter_map(|(it, compared)| self.tally(it, compared, writers.get(&it)?));
        tallies.take(MAX_COUNTERS).collect()
    }

    /// `compared` is the highest number that the variable is compared with.
    fn tally(&self, variable: Variable, compared: i32, writers: &[(i32, &'a Controller)]) -> Option<Tally> {
        let name = format!("Var {}", variable.plain_number()?);
        let start = u16::try_from(self.load(variable).whole()).ok()?;
        let (mut most, mut is_set_by_a_move, mut on_ground, mut when_hit) = (start.max(1), false, None, None);
        for &(state, writer) in writers.iter().filter(|(state, _)| *state >= 0 && *state != ROUND_SET_UP_STATE) {
            let (_, key) = variable_set_by(writer).filter(|_| !CEREMONIES.contains(&state))?;
            let mut is_simple = true;
            writer.fields.get(key)?.items()?.first()?.as_ref()?.walk(&mut |expr| {
                is_simple &= match expr {
                    Expr::Trigger(name, _) => name == "ifelse" || Variable::named_by(expr) == Some(variable),
                    Expr::Command(_) | Expr::Is(..) | Expr::Redirect(..) => false,
                    _ => true,
                };
            });
            let (value, adds) = (self.value_of(writer, key).filter(|_| is_simple)?.whole(), writer.kind == "varadd");
            let reached = u16::try_from(if adds { compared.max(value).max(0) } else { value }).ok()?;
            most = most.max(reached);
            match state {
                _ if !is_common_state(state) => is_set_by_a_move = true,
                _ if adds => return None,
                STRUCK_STATE.. => when_hit = Some(reached),
                _ => on_ground = Some(reached),
            }
        }
        let always = writers.iter().filter(|(state, _)| BACKGROUND.contains(state));
        let always: Vec<&Controller> = always.map(|(_, writer)| *writer).collect();
        let after = |ticks: i32, from: u16, stance: char, move_type: char| {
            let mut machine = Machine { move_type, control: move_type == 'I', ..self.clone().in_stance(stance) };
            machine.store(variable, Value::integer(from.into()));
            for _ in 0..ticks {
                machine.set_variables(&always);
                machine.time += 1;
            }
            machine.load(variable).number as u16
        };
        let changed = if start == most { 0 } else { most };
        let timer = most > 2 && after(2, most, 'S', 'I') == most - 2;
        let keeps = |value| after(WATCHED_TICKS, value, 'A', 'I') == value;
        let reset =
            |stance, move_type| Some(after(1, changed, stance, move_type)).filter(|it| !timer && *it != changed);
        (is_set_by_a_move && (timer || (keeps(start) && keeps(changed)))).then(|| Tally {
            variable,
            counter: Counter { name, start, most, timer, ..Counter::default() },
            on_ground: on_ground.or(reset('S', 'I')),
            when_hit: when_hit.or(reset('A', 'H')),
        })
    }
}
