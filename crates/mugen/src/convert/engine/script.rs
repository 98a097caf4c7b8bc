//! A character's actions, commands, states and constants, read and put together.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use vscc_core::{Point, Speed, Velocity};

use super::background::Shortlists;
use super::{Fact, Tally, Vector};
use crate::read::air::Action;
use crate::read::cmd::Commands;
use crate::read::cns::{Controller, State};
use crate::read::def::USUAL_WIDTH;
use crate::read::expr::Expr;

/// Steps of evaluation in one conversion: some seconds' work, and several times what a large character takes.
const WORK_LIMIT: u64 = 400_000_000;

/// For constants that a character leaves out, on a screen 320 wide.
const USUAL_LENGTHS: [(&str, f64); 25] = [
    ("size.air.back", 12.0),
    ("size.air.front", 12.0),
    ("movement.stand.friction.threshold", 2.0),
    ("movement.crouch.friction.threshold", 0.05),
    ("movement.air.gethit.groundlevel", 25.0),
    ("movement.air.gethit.trip.groundlevel", 15.0),
    ("movement.down.bounce.offset.y", 20.0),
    ("movement.down.bounce.yaccel", 0.4),
    ("movement.down.bounce.groundlevel", 12.0),
    ("size.ground.back", 15.0),
    ("size.ground.front", 16.0),
    ("velocity.walk.fwd.x", 2.4),
    ("velocity.walk.back.x", -2.2),
    ("velocity.run.fwd.x", 4.6),
    ("velocity.run.back.x", -4.5),
    ("velocity.run.back.y", -3.8),
    ("velocity.jump.y", -8.4),
    ("velocity.jump.fwd.x", 2.5),
    ("velocity.jump.back.x", -2.5),
    ("movement.yaccel", 0.44),
    ("size.height", 60.0),
    ("movement.airjump.height", 35.0),
    ("velocity.airjump.y", -8.1),
    ("velocity.airjump.fwd.x", 2.5),
    ("gethit.yaccel", 0.35),
];
const USUAL_NUMBERS: [(&str, f64); 11] = [
    ("data.airjuggle", 15.0),
    ("data.liedown.time", 60.0),
    ("data.life", 1000.0),
    ("data.power", 3000.0),
    ("data.attack", 100.0),
    ("data.defence", 100.0),
    ("data.fall.defence_up", 50.0),
    ("size.xscale", 1.0),
    ("size.yscale", 1.0),
    ("movement.stand.friction", 0.85),
    ("movement.crouch.friction", 0.82),
];

/// Standing, walking, jumping, guarding and being hit. The arena has rules of its own for these, so a move ends there.
pub fn is_common_state(number: i32) -> bool {
    matches!(number, i32::MIN..=52 | 120..=155 | 5000..=5299)
}

pub struct Script {
    pub actions: BTreeMap<i32, Action>,
    pub commands: Commands,
    pub states: BTreeMap<i32, State>,
    constants: FxHashMap<String, f64>,
    /// Whether vscc wrote it.
    pub is_export: bool,
    /// Whether any code asks for `NumExplod`.
    pub counts_explods: bool,
    pub(super) shortlists: RefCell<Shortlists>,
    /// Of the screen, in the character's units.
    pub width: f64,
    /// The character's units to a pixel of its art.
    pub scale: f64,
    work: Cell<u64>,
    /// Set once the machine has found them.
    pub tallies: OnceCell<Vec<Tally>>,
    asked: RefCell<Vec<Fact>>,
    /// The states that an opponent was run in.
    pub victims_states: RefCell<BTreeSet<i32>>,
}

impl Script {
    pub fn new(
        actions: BTreeMap<i32, Action>,
        mut commands: Commands,
        mut states: BTreeMap<i32, State>,
        mut constants: BTreeMap<String, f64>,
        width: f64,
    ) -> Self {
        let is_export = states.get_mut(&-1).is_some_and(|it| super::exported::restore_commands(it, &mut commands));
        let mut counts_explods = false;
        for controller in states.values().flat_map(|state| &state.controllers).filter(|it| !it.is_effect()) {
            controller
                .walk_triggers(&mut |it| counts_explods |= matches!(it, Expr::Trigger(name, _) if name == "numexplod"));
        }
        let lengths = USUAL_LENGTHS.map(|(name, usual)| (name, usual * width / USUAL_WIDTH));
        for (name, usual) in lengths.into_iter().chain(USUAL_NUMBERS) {
            constants.entry(name.to_owned()).or_insert(usual);
        }
        let scale = constants.get("size.xscale").copied().filter(|scale| (0.01..=100.0).contains(scale)).unwrap_or(1.0);
        Self {
            actions,
            commands,
            states,
            constants: constants.into_iter().collect(),
            is_export,
            counts_explods,
            shortlists: RefCell::default(),
            width,
            scale,
            work: Cell::new(0),
            tallies: OnceCell::new(),
            asked: RefCell::default(),
            victims_states: RefCell::default(),
        }
    }

    pub fn constant(&self, name: &str) -> f64 {
        self.constants.get(name).copied().unwrap_or(0.0)
    }

    /// What `attack` or `defence` multiplies by.
    pub fn strength(&self, name: &str) -> f64 {
        Some(self.constant(name) / 100.0).filter(|strength| *strength > 0.0).unwrap_or(1.0)
    }

    /// A pixel of a screen 320 wide, in the character's units.
    pub fn unit(&self) -> f64 {
        self.width / USUAL_WIDTH
    }

    /// The gravity, rounded as the converted fighter stores it, so that traced falls match without correction.
    pub fn gravity(&self) -> f64 {
        self.speed(self.constant("movement.yaccel")).as_pixels() * self.scale
    }

    /// The part of the speed that is left after a tick.
    pub fn friction(&self, physics: char) -> f64 {
        match physics {
            'S' => self.constant("movement.stand.friction"),
            'C' => self.constant("movement.crouch.friction"),
            _ => 1.0,
        }
    }

    pub fn speed(&self, units: f64) -> Speed {
        Speed::from_pixels(units / self.scale)
    }

    /// In pixels of the art, with y up.
    pub fn velocity(&self, Vector { x, y }: Vector) -> Velocity {
        Velocity { x: self.speed(x), y: self.speed(-y) }
    }

    /// In pixels of the art, with y up.
    pub fn point(&self, Vector { x, y }: Vector) -> Point {
        Point::clamped((x / self.scale).round() as i32, (-y / self.scale).round() as i32)
    }

    pub fn controllers_of<'a>(&'a self, states: &[i32]) -> impl Iterator<Item = &'a Controller> {
        states.iter().filter_map(|number| self.states.get(number)).flat_map(|state| &state.controllers)
    }

    /// How far apart two such fighters stand when their bodies touch.
    pub fn touching(&self) -> f64 {
        2.0 * self.constant("size.ground.front")
    }

    pub fn tallies(&self) -> &[Tally] {
        self.tallies.get().map_or(&[], Vec::as_slice)
    }

    /// Does `work`, and gives the facts that the code which it ran asked about.
    pub fn asking<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Fact>) {
        self.asked.borrow_mut().clear();
        (work(), self.asked.take())
    }

    pub(super) fn note_asked(&self, fact: Fact) {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&fact) {
            asked.push(fact);
        }
    }

    /// Whether work may still go into what a move can do without.
    pub fn has_time_to_spare(&self) -> bool {
        self.work.get() < WORK_LIMIT / 2
    }

    pub fn count_work(&self, steps: u64) {
        self.work.set(self.work.get() + steps);
    }

    pub fn is_exhausted(&self) -> bool {
        self.work.get() > WORK_LIMIT
    }
}
