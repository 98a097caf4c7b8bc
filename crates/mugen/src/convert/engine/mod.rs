//! Enough of the engine to play a character's states alone and watch what they do.
//!
//! Authors write the same behaviour in many ways, so running the state code is more reliable than matching patterns in
//! it. What only a real match knows, such as where the opponent is, gets a typical value that is marked as a guess.

mod background;
mod controllers;
mod exported;
mod facts;
mod ignored;
mod lasting;
mod script;
mod triggers;
mod value;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vscc_core::{CounterChange, Direction, Input, Ticks, VictimPose};

pub use background::{BACKGROUND, Knowledge};
pub use facts::{Fact, Scene, Tally};
use lasting::Lasting;
pub use lasting::{Defence, Look, shake};
pub use script::{Script, is_common_state};
pub use triggers::{USUAL_GAP, Variable, variable_set_by};
pub use value::Value;
pub use world::{COMMON_STATES, Landing, World};
use world::{Company, Player};

use crate::read::Number;
use crate::read::air::{Action, Element};
use crate::read::cns::{Controller, Fields, State};
use crate::report::{Kind, Place, Report};

/// An air move starts this many pixels up, so that all of it is seen before it lands.
const SKY: f64 = 1e6;
/// The engine stops a character that changes state without end, too.
const MAX_CHANGES_IN_A_TICK: usize = 16;
const LANDING_STATE: i32 = 52;
const STRUCK_STATE: i32 = 5000;
const ROUND_SET_UP_STATE: i32 = 5900;
pub const FIGHTING: i32 = 2;

/// In the character's own units, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

/// A controller that fired, and the machine at that moment.
#[derive(Clone)]
pub struct Firing<'a> {
    pub controller: &'a Controller,
    pub machine: Rc<Machine<'a>>,
}

impl Firing<'_> {
    /// Whether both are the very same firing.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.machine, &other.machine)
    }
}

/// What the controllers did on one tick. One that fires on tick after tick is only an event on the first.
#[derive(Clone, Default)]
pub struct Events<'a> {
    pub fired: Vec<&'a Controller>,
    pub entered: Vec<&'a State>,
    pub sounds: Vec<(Number, &'a Place)>,
    /// Of `Projectile` and `Helper` controllers.
    pub launches: Vec<Firing<'a>>,
    /// Of the controllers that show an action as an effect.
    pub effects: Vec<Firing<'a>>,
    pub shake: Ticks,
    /// The part of a super pause in which the fighter stands still too.
    pub freeze: Ticks,
    pub counters: Vec<CounterChange>,
    /// x is toward where the character first faced.
    pub shift: Vector,
    pub sets_x: bool,
    pub sets_y: bool,
    /// Whether a one-off push changed the speed. Gravity and friction do not count.
    pub changes_speed: bool,
    pub turns: bool,
    pub power: f64,
    pub victim_damage: f64,
    pub victim_state: Option<i32>,
    /// x is the victim's forward.
    pub victim_speed: Option<Vector>,
    pub notes: Report,
}

/// One tick, as it was shown.
#[derive(Clone)]
pub struct Tick<'a> {
    pub action: &'a Action,
    pub element: usize,
    /// Whether it is the first tick of its element.
    pub is_fresh: bool,
    /// The HitDef that its attack boxes would deliver.
    pub hit: Option<Firing<'a>>,
    pub blocks: bool,
    pub hold: Option<Vector>,
    pub victim_pose: Option<VictimPose>,
    pub defence: Defence,
    pub look: Look,
    pub events: Events<'a>,
    /// What it moved by, with x toward where the character first faced.
    pub velocity: Vector,
    pub before: Rc<Machine<'a>>,
    pub after: Rc<Machine<'a>>,
}

impl<'a> Tick<'a> {
    pub fn shown(&self) -> &'a Element {
        &self.action.elements[self.element]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Counted {
    Controller(*const Controller),
    Block(u32),
}

#[derive(Clone)]
pub struct Machine<'a> {
    pub script: &'a Script,
    pub state: Option<&'a State>,
    pub state_number: i32,
    previous_state: i32,
    /// The state to change to before anything else runs.
    entering: Option<i32>,
    time: i32,
    /// `S`, `C`, `A` or `L`.
    pub stance: char,
    /// `S`, `C`, `A` or `N`.
    pub physics: char,
    /// `I`, `A` or `H`.
    move_type: char,
    pub control: bool,
    action: Option<&'a Action>,
    /// Ticks since the action began.
    clock: i32,
    /// x is toward where the character first faced.
    pub position: Vector,
    /// x is forward.
    pub velocity: Vector,
    /// 1, or -1 once it has turned.
    pub facing: f64,
    /// Whether the x and the y speed were set by the move, and not inherited from a jump.
    pub knows_speed: (bool, bool),
    variables: RefCell<Rc<FxHashMap<Variable, Value>>>,
    /// What a variable that was never set reads as.
    pub unset: Value,
    /// Entered on the first tick, and held after it if `holding`.
    pub input: Option<Rc<Input>>,
    /// Ticks since the input.
    pub age: i32,
    pub holding: bool,
    pub power: i32,
    pub round_state: i32,
    assumed: Scene,
    /// Whether all that a player or a match could change counts as a guess, to find what cannot happen in any case.
    doubts: bool,
    /// Whether `Random` gives 999 for certain, so that code which fires by chance stays off.
    pub never_random: bool,
    /// Whether each hit lands on its first tick.
    pub connects: bool,
    /// Ticks since its attack touched, from 1. Otherwise 0.
    pub contact_time: i32,
    is_guarded: bool,
    /// Whether the armed HitDef has landed.
    is_spent: bool,
    /// Hits landed in this state.
    hit_count: i32,
    has_target: bool,
    /// Whether an attack box has been out in this state.
    pub has_struck: bool,
    pub armed: Option<Firing<'a>>,
    blocks: bool,
    /// The state that blocking a blow leads to.
    pub parries_to: Option<i32>,
    lasting: Lasting,
    /// For a victim, the speed that the hit gave it.
    struck_at: Option<Vector>,
    /// Where the victim is held, and for how many ticks more.
    bound: Option<(Vector, i32)>,
    pub victim_faces_same_way: bool,
    victim_state: i32,
    pub parent: Option<Rc<Self>>,
    /// For a victim, the attacker whose states it is in.
    pub opponent: Option<Rc<Self>>,
    /// A projectile's own acceleration, and what its speed is multiplied by.
    drift: Option<(Vector, Vector)>,
    /// The controllers and blocks with a `persistent` other than 1 that have run in this state, and how often their triggers held.
    counted: Vec<(Counted, u32)>,
    fired_last_tick: Vec<&'a Controller>,
    game_time: i32,
    /// What `AttackMulSet` gave.
    pub attack: f64,
    /// What the hits of these controllers dealt when the move was tried in a match.
    pub dealt: Option<Rc<FxHashMap<*const Controller, f64>>>,
    /// The ID of each of its explods, and the ticks that it has left. Less than 0 is for ever.
    explods: Vec<(i32, i32)>,
    knowledge: Knowledge,
    player: Player,
    company: RefCell<Option<Rc<Company<'a>>>>,
}

impl<'a> Machine<'a> {
    /// Standing, in a player's control, with the variables and helpers that a round starts with.
    pub fn at_rest(script: &'a Script) -> Self {
        World::at_the_start(script).fighter_alone()
    }

    fn new(script: &'a Script) -> Self {
        Self {
            script,
            state: None,
            state_number: 0,
            previous_state: 0,
            entering: None,
            time: 0,
            stance: 'S',
            physics: 'S',
            move_type: 'I',
            control: true,
            action: script.actions.get(&0).or(script.actions.values().next()),
            clock: 0,
            position: Vector::default(),
            velocity: Vector::default(),
            facing: 1.0,
            knows_speed: (true, true),
            variables: RefCell::default(),
            unset: Value::integer(0),
            input: None,
            age: 0,
            holding: false,
            power: 0,
            round_state: FIGHTING,
            assumed: Scene::new(),
            doubts: false,
            never_random: false,
            connects: false,
            contact_time: 0,
            is_guarded: false,
            is_spent: false,
            hit_count: 0,
            has_target: false,
            has_struck: false,
            armed: None,
            blocks: false,
            parries_to: None,
            lasting: Lasting::default(),
            struck_at: None,
            bound: None,
            victim_faces_same_way: false,
            victim_state: STRUCK_STATE,
            parent: None,
            opponent: None,
            drift: None,
            counted: Vec::new(),
            fired_last_tick: Vec::new(),
            game_time: 0,
            attack: 1.0,
            dealt: None,
            explods: Vec::new(),
            knowledge: Knowledge::All,
            player: Player::default(),
            company: RefCell::default(),
        }
    }

    pub fn in_stance(mut self, stance: char) -> Self {
        let (state, action) = match stance {
            'C' => (11, 11),
            'A' => (50, 41),
            _ => (0, 0),
        };
        (self.stance, self.physics, self.state_number) = (stance, stance, state);
        self.action = self.script.actions.get(&action).or(self.action);
        if stance == 'A' {
            (self.position.y, self.knows_speed) = (-SKY * self.script.scale, (false, false));
        }
        self
    }

    /// Shows the walk that holding a direction begins. Some throws grab with its boxes.
    pub fn walk_toward(&mut self, held: Direction) {
        let number = [(Direction::Forward, 20), (Direction::Back, 21)].into_iter().find(|(way, _)| *way == held);
        self.action = number.and_then(|(_, number)| self.script.actions.get(&number)).or(self.action);
    }

    pub fn about_to_enter(self, state: i32) -> Self {
        Self { entering: Some(state), ..self }
    }

    /// About to take the ChangeState `change`, as the start of a move of its own.
    pub fn starting(mut self, change: &Controller, state: i32) -> Self {
        self.control = self.value_of(change, "ctrl").map_or(self.control, Value::is_true);
        // The arena stops a fighter on the ground, and keeps whatever speed it has in the air.
        match self.is_airborne() {
            true => (self.position.y, self.knows_speed) = (-SKY * self.script.scale, (false, false)),
            false => self.velocity = Vector::default(),
        }
        (self.position.x, self.facing) = (0.0, 1.0);
        self.afresh().about_to_enter(state)
    }

    /// With nothing left of what the move so far has touched, or of what was assumed about it.
    pub fn afresh(self) -> Self {
        let fresh = Self { assumed: Scene::new(), never_random: false, connects: false, holding: false, ..self };
        Self { armed: None, dealt: None, has_struck: false, hit_count: 0, bound: None, ..fresh.after_contact(None) }
    }

    /// As if its attack had missed, or had been guarded or not. It keeps a `contact_time` that it has.
    pub fn after_contact(self, guarded: Option<bool>) -> Self {
        let (contact_time, has_target) = (guarded.map_or(0, |_| self.contact_time.max(1)), guarded == Some(false));
        Self { contact_time, has_target, is_guarded: guarded == Some(true), ..self }
    }

    pub fn doubting(self) -> Self {
        Self { doubts: true, input: None, never_random: true, ..self }
    }

    /// With every key let go.
    pub fn released(self) -> Self {
        Self { holding: false, input: None, ..self }
    }

    pub fn holding(self) -> Self {
        Self { holding: true, ..self }
    }

    /// The opponent, put into one of this character's states by `hit`. It is near a wall, to show what it does there.
    pub fn victim(hit: &Firing<'a>, state: i32) -> Self {
        let script = hit.machine.script;
        let struck_at = Some(hit.machine.pair(&hit.controller.fields, "ground.velocity", &mut Report::default()));
        let position = Vector { x: -script.width / 4.0, y: 0.0 };
        Self { stance: 'A', physics: 'N', position, struck_at, ..Self::new(script) }.about_to_enter(state)
    }

    /// What a `Helper` or `Projectile` controller makes, `offset` from its maker.
    pub fn launched(firing: &Firing<'a>, offset: Vector, notes: &mut Report) -> Option<Self> {
        let (maker, fields) = (&*firing.machine, &firing.controller.fields);
        let usual_jump = -80.0 * maker.script.unit();
        let position = Vector { x: 0.0, y: maker.position.y.max(usual_jump) + offset.y };
        let parent = Some(firing.machine.clone());
        let made = Self { position, parent, physics: 'N', control: false, ..Self::new(maker.script) };
        let mut made = Self { dealt: maker.dealt.clone(), company: maker.company.clone(), ..made };
        if firing.controller.kind == "helper" {
            made.player.helper_id = maker.integer(fields, "id", &mut Report::muted()).unwrap_or(0);
            return Some(made.about_to_enter(maker.integer(fields, "stateno", notes)?));
        }
        let action = maker.action_named(fields, "projanim", notes)?;
        let factor = |index, notes: &mut Report| maker.item(fields, "velmul", index, notes).unwrap_or(1.0);
        let drift = Some((maker.pair(fields, "accel", notes), Vector { x: factor(0, notes), y: factor(1, notes) }));
        let (velocity, armed) = (maker.pair(fields, "velocity", notes), Some(firing.clone()));
        Some(Self { action: Some(action), velocity, drift, armed, move_type: 'A', attack: maker.attack, ..made })
    }

    pub fn is_airborne(&self) -> bool {
        self.position.y < 0.0
    }

    /// Puts it on the ground, as at the end of a fall.
    pub fn land(&mut self) {
        (self.position.y, self.velocity.y) = (0.0, self.velocity.y.max(f64::EPSILON));
        let lands_itself = |tick: Tick<'a>| !tick.events.entered.is_empty() || tick.after.physics != 'A';
        if self.physics == 'A' && !Rc::new(self.clone()).step().is_ok_and(lands_itself) {
            self.entering = Some(LANDING_STATE);
        }
    }

    /// Runs these controllers, which do nothing but set variables.
    pub fn set_variables(&mut self, setters: &[&'a Controller]) {
        for setter in setters {
            let fires = self.fires(setter);
            if fires.is_true() || (self.doubts && fires.guessed) {
                self.set_variable(setter, fires.guessed);
            }
        }
    }

    /// With only the variables and explods that differ from those of `rest`.
    pub fn changed_from(mut self, rest: &Self) -> Self {
        let old = rest.variables.borrow();
        let new = self.variables.get_mut().iter().filter(|(variable, value)| old.get(variable) != Some(value));
        self.variables = Rc::new(new.map(|(variable, value)| (*variable, *value)).collect::<FxHashMap<_, _>>()).into();
        self.explods.retain(|(id, _)| rest.explods.iter().all(|old| old.0 != *id));
        self
    }

    /// Takes on the variables, explods and helpers of another.
    pub fn take_changes(&mut self, changed: &Self) {
        changed.variables.borrow().iter().for_each(|(variable, value)| self.store(*variable, *value));
        self.explods.extend(&changed.explods);
        self.company.clone_from(&changed.company);
    }

    /// Plays a tick. If the move ends instead, gives what happened up to then.
    pub fn step(self: &Rc<Self>) -> Result<Tick<'a>, Box<Events<'a>>> {
        let (mut machine, mut events) = (Self::clone(self), Events::default());
        let plays = machine.run_controllers(&mut events) && !self.script.is_exhausted();
        let Some(action) = machine.action.filter(|_| plays) else { return Err(Box::new(events)) };
        let velocity = Vector { x: machine.velocity.x * machine.facing, y: machine.velocity.y };
        machine.travel(velocity);

        let time = machine.time_in_action();
        let element = action.element_at(time);
        let has_boxes = !action.elements[element].attacks.is_empty();
        let hit = machine.armed.clone().filter(|_| has_boxes && machine.move_type == 'A');
        machine.has_struck |= hit.is_some();
        let hold = machine.bound.map(|(place, _)| place);
        let is_fresh = time == action.elements[element].start;
        machine.go_on();
        if let Some(hit) = hit.as_ref().filter(|_| machine.connects && !machine.is_spent) {
            (machine.contact_time, machine.has_target, machine.is_spent) = (1, true, true);
            machine.hit_count += 1;
            machine.victim_state = hit.machine.value_of(hit.controller, "p2stateno").map_or(STRUCK_STATE, Value::whole);
            let follow_up = hit.machine.integer(&hit.controller.fields, "p1stateno", &mut events.notes);
            machine.entering = follow_up.filter(|&state| state >= 0).or(machine.entering);
        }
        machine.bound =
            machine.bound.filter(|(_, left)| *left != 1).map(|(place, left)| (place, left.saturating_sub(1)));
        machine.game_time += 1;
        let blocks = has_boxes && machine.blocks;
        let (defence, look) = machine.lasting.spend();
        let (before, after) = (self.clone(), Rc::new(machine));
        Ok(Tick {
            action,
            element,
            is_fresh,
            hit,
            blocks,
            hold,
            victim_pose: None,
            defence,
            look,
            events,
            velocity,
            before,
            after,
        })
    }

    /// Counts the tick that it has played.
    fn go_on(&mut self) {
        (self.time, self.clock, self.age) = (self.time + 1, self.clock.saturating_add(1), self.age + 1);
        self.contact_time += self.contact_time.min(1);
        self.explods.retain_mut(|(_, left)| {
            *left -= i32::from(*left > 0);
            *left != 0
        });
    }

    fn travel(&mut self, velocity: Vector) {
        self.position = Vector { x: self.position.x + velocity.x, y: self.position.y + velocity.y };
        self.velocity.x *= self.script.friction(self.physics);
        if self.physics == 'S' && self.velocity.x.abs() < self.script.unit() {
            self.velocity.x = 0.0;
        }
        if self.physics == 'A' {
            self.velocity.y += self.script.gravity();
            if self.velocity.y > 0.0 && !self.is_airborne() && self.parent.is_none() {
                (self.position.y, self.entering) = (0.0, Some(LANDING_STATE));
            }
        }
        if let Some((added, factor)) = self.drift {
            let Vector { x, y } = self.velocity;
            self.velocity = Vector { x: (x + added.x) * factor.x, y: (y + added.y) * factor.y };
        }
    }

    /// Ticks into the action, wrapping round when it loops.
    fn time_in_action(&self) -> i32 {
        let Some((action, length)) = self.action.and_then(|action| Some((action, action.length()?))) else {
            return self.clock;
        };
        let restart = action.elements[action.loop_start].start.min(length - 1);
        if self.clock < length { self.clock } else { restart + (self.clock - length) % (length - restart) }
    }

    /// The time in the action as triggers see it: the tick on which it loops still counts as the end of the last pass.
    fn time_for_triggers(&self) -> i32 {
        let time = self.time_in_action();
        let starts_again = |action: &&Action| self.clock > time && time == action.elements[action.loop_start].start;
        self.action.filter(starts_again).and_then(Action::length).unwrap_or(time)
    }

    /// Evaluates one of a field's values, and notes it in the report unless it is a plain number.
    pub fn item(&self, fields: &Fields, key: &str, index: usize, notes: &mut Report) -> Option<f64> {
        let field = fields.get(key)?;
        let Some(items) = field.items() else {
            let number = crate::read::text::leading_number(field.without_file_mark().1.split(',').nth(index)?);
            notes.add(Kind::Unreadable, &field.place, format!("the value of {key}"));
            return number;
        };
        let expr = items.get(index)?.as_ref()?;
        let number = self.evaluate(expr).number;
        if !notes.is_muted && !expr.is_literal() {
            let rounded = (number * 100.0).round() / 100.0 + 0.0;
            notes.add(Kind::Expression, &field.place, format!("{key} taken as {rounded}, from {}", field.text));
        }
        Some(number)
    }

    pub fn number(&self, fields: &Fields, key: &str, notes: &mut Report) -> Option<f64> {
        self.item(fields, key, 0, notes)
    }

    pub fn integer(&self, fields: &Fields, key: &str, notes: &mut Report) -> Option<i32> {
        self.number(fields, key, notes).map(|number| number as i32)
    }

    /// The first two values of a field. A missing one is 0.
    pub fn pair(&self, fields: &Fields, key: &str, notes: &mut Report) -> Vector {
        let [x, y] = [0, 1].map(|index| self.item(fields, key, index, notes).unwrap_or(0.0));
        Vector { x, y }
    }

    pub fn action_named(&self, fields: &Fields, key: &str, notes: &mut Report) -> Option<&'a Action> {
        let number = self.integer(fields, key, notes).filter(|&number| number >= 0)?;
        let action = self.script.actions.get(&number);
        if action.is_none() {
            notes.add(Kind::Missing, &fields.get(key)?.place, format!("action {number} is missing"));
        }
        action
    }

    /// A sound in the character's own file. `own_by_default` is for a value with no `S` or `F` before it.
    pub fn sound(&self, fields: &Fields, key: &str, own_by_default: bool, notes: &mut Report) -> Option<Number> {
        let (field, Vector { x: group, y: number }) = (fields.get(key)?, self.pair(fields, key, notes));
        let sound = Some(Number(group as i32, number as i32)).filter(|_| group >= 0.0 && !field.text.is_empty())?;
        let is_own = field.without_file_mark().0.map_or(own_by_default, |mark| mark == 'S');
        if !is_own {
            notes.add(Kind::CommonSound, &field.place, format!("{key} {sound}"));
        }
        is_own.then_some(sound)
    }
}
