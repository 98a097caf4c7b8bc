//! Enters inputs key by key, for a character that reads the keys in a helper or in variables. Its `[Statedef -1]` asks
//! for no command, so the usual inputs are all tried.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vscc_core::{Buttons, Direction, Input};

use super::engine::{BACKGROUND, Knowledge, Machine, World};
use super::search::patterns_in;
use crate::read::cns::Controller;
use crate::read::steps::Keys;

const STICKS: &str = "5 2 6 4 3 1 8 9 7 22 66 44 28 236 214 623 421 412 632 426 646 41236 63214 632146 641236 236236 \
                      214214 2363214 2141236 1632143 632147 6321463214 4123641236 [4]6 [2]8 [4]646 [1]319";
const BUTTONS: &str = "X Y Z A B C S X+Y Y+Z X+Z A+B B+C A+C X+A Y+B Z+C X+Y+Z A+B+C";
const CHARGE_TICKS: usize = 65;
const STEP_TICKS: usize = 2;

pub struct Typist<'a> {
    rest: Machine<'a>,
    /// By the input without its buttons, the match just before the last key.
    before_last: RefCell<FxHashMap<Input, World<'a>>>,
    changes: RefCell<FxHashMap<Input, Rc<Machine<'a>>>>,
    usual: OnceCell<Vec<(Input, Machine<'a>)>>,
    start: World<'a>,
}

impl<'a> Typist<'a> {
    /// None if only ChangeStates read the keys.
    pub fn new(rest: &Machine<'a>) -> Option<Rc<Self>> {
        let (script, helpers) = (rest.script, rest.helpers());
        let own = script.controllers_of(&BACKGROUND).filter(|controller| controller.kind != "changestate");
        let readers: Vec<_> =
            own.chain(helpers.iter().flat_map(|it| it.state).flat_map(|it| &it.controllers)).collect();
        if patterns_in(script, &readers).is_empty() {
            return None;
        }
        let mut start = World::around(&rest.clone().about_to_enter(0), 2.0 * script.touching())?;
        (0..STEP_TICKS).for_each(|_| start.type_in(Keys::default()));
        let (before_last, changes, usual) = Default::default();
        Some(Rc::new(Self { rest: start.fighter_alone(), before_last, changes, usual, start }))
    }

    /// The match on the tick on which `input` is complete.
    fn after(&self, input: &Input) -> World<'a> {
        let (stick, mut ticks) = (Input { buttons: Buttons::empty(), ..input.clone() }, Vec::new());
        ticks.extend(input.charge.iter().flat_map(|held| [*held; CHARGE_TICKS]));
        for &direction in &input.stick {
            ticks.extend(
                (ticks.last() == Some(&direction)).then_some([Direction::Neutral; STEP_TICKS]).into_iter().flatten(),
            );
            ticks.extend([direction; STEP_TICKS]);
        }
        let last = ticks.pop().unwrap_or_default();
        let lead_up = |ticks: &[Direction]| {
            let mut world = self.start.clone();
            ticks.iter().for_each(|&stick| world.type_in(Keys { stick, ..Keys::default() }));
            world
        };
        if input.buttons.is_empty() {
            return lead_up(&ticks);
        }
        let mut world = self.before_last.borrow_mut().entry(stick).or_insert_with(|| lead_up(&ticks)).clone();
        world.type_in(Keys { stick: last, buttons: input.buttons });
        world
    }

    /// Gives `machine` what entering `input` does to a fighter at rest and to its helpers.
    pub fn enter(&self, machine: &mut Machine<'a>, input: &Input) {
        let known = self.changes.borrow().get(input).cloned();
        machine.take_changes(&known.unwrap_or_else(|| {
            let changes = Rc::new(self.after(input).fighter_alone().changed_from(&self.rest));
            self.changes.borrow_mut().insert(input.clone(), changes.clone());
            changes
        }));
    }

    /// The fighter on each tick after it has let go of `input`.
    pub fn letting_go(&self, input: &Input) -> impl Iterator<Item = Machine<'a>> + use<'a> {
        let mut world = self.after(input);
        std::iter::repeat_with(move || {
            world.type_in(Keys::default());
            world.fighter_alone()
        })
    }

    /// No input, and then the usual ones. Each has a fighter who knows nothing but what those keys have done.
    fn usual(&self) -> &[(Input, Machine<'a>)] {
        self.usual.get_or_init(|| {
            let with_buttons = |stick| [""].into_iter().chain(BUTTONS.split(' ')).map(move |it| format!("{stick}{it}"));
            let inputs = STICKS.split_whitespace().flat_map(with_buttons).filter_map(|text| text.parse::<Input>().ok());
            let inputs = inputs.filter(|input| !input.is_empty() && self.rest.script.has_time_to_spare());
            let entered = |input: Input| {
                let mut machine = self.rest.clone().knowing(Knowledge::Keys);
                self.enter(&mut machine, &input);
                machine.input = Some(Rc::new(input.clone()));
                (input, machine)
            };
            [Input::default()].into_iter().chain(inputs).map(entered).collect()
        })
    }

    /// The simplest of the usual inputs that could fire a ChangeState, unless it could fire without any.
    pub fn inputs_for(&self, change: &Controller) -> Vec<Input> {
        let target = |(_, machine): &(Input, Machine<'a>)| {
            (!machine.fires(change).is_surely(false)).then(|| machine.value_of(change, "value").map(|it| it.whole()))
        };
        let Some((_, usual)) = self.usual().split_first().filter(|(idle, _)| target(idle).is_none()) else {
            return Vec::new();
        };
        let mut firing: Vec<_> = usual.iter().filter_map(|it| Some((&it.0, target(it)?))).collect();
        firing.sort_by_key(|(input, _)| (input.buttons.bits().count_ones(), input.is_motion(), input.stick.len()));
        let mut simplest = Vec::<(&Input, _)>::new();
        for (input, state) in firing {
            if !simplest.iter().any(|(simpler, known)| *known == state && is_within(simpler, input)) {
                simplest.push((input, state));
            }
        }
        simplest.into_iter().map(|(input, _)| input.clone()).collect()
    }
}

/// Whether `longer` passes through all the keys of `shorter`. A diagonal is both of its directions.
fn is_within(shorter: &Input, longer: &Input) -> bool {
    let is_loose = !shorter.is_motion() || shorter.charge.is_some();
    let mut path = longer.charge.iter().chain(&longer.stick);
    let is_passed = |wanted: &Direction| path.any(|it| it == wanted || (is_loose && it.includes(*wanted)));
    longer.buttons.contains(shorter.buttons)
        && shorter.charge.is_none_or(|_| longer.charge.is_some())
        && shorter.stick.iter().all(is_passed)
}
