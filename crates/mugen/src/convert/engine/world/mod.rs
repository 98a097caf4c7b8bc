//! A match between the character and its twin, with their helpers and projectiles. The twin never acts.
//!
//! Playing a move alone gives its frames. A match gives what that cannot: the variables and helpers that a round
//! begins with, what a helper makes of the keys, and which of a move's hits land and for how much.

mod blows;
mod orders;
mod senses;

use std::rc::Rc;

pub use self::blows::Landing;
use self::blows::{Reeling, Shot};
use super::background::Run;
use super::{Defence, Events, FIGHTING, Machine, ROUND_SET_UP_STATE, Script, Vector, is_common_state};
use crate::read::steps::Keys;
use crate::report::Report;

pub const COMMON_STATES: &str = include_str!("common.zss");

/// The two fighters come first among the players, and their places are their sides.
const FIGHTER: usize = 0;
const TWIN: usize = 1;
/// The engine's own limit.
const MAX_PLAYERS: usize = 58;
/// Lengths on a screen 320 wide, as on the engine's own stage: where the fighters start, how far the camera goes, how
/// far from it a fighter can be, and how far before it follows.
const START: f64 = 70.0;
const CAMERA_RANGE: f64 = 125.0;
const IN_VIEW: f64 = 145.0;
const TENSION: f64 = 110.0;
/// Ticks of each `RoundState` up to the fight. An intro may make the second longer.
const OPENING: [usize; 3] = [5, 60, 40];
const LONGEST_INTRO: usize = 900;
const LONGEST_MOVE: usize = 500;
/// How long a helper that does nothing is waited for.
const PATIENCE: usize = 90;
const INTRO_STATES: [i32; 2] = [190, 191];
/// Being tripped, and hitting the ground.
const FALLEN_STATES: [i32; 2] = [5070, 5100];
const LYING_STATE: i32 = 5110;
const GETTING_UP_STATE: i32 = 5120;

/// What a machine has only in a match.
#[derive(Clone, Default)]
pub(super) struct Player {
    id: i32,
    side: usize,
    /// Of a helper: the ID that its maker gave it, and the `id` of that maker.
    pub helper_id: i32,
    maker: i32,
    /// In points before the fighter's `defence`.
    lost: f64,
    hit_pause: i32,
    /// The ticks for which it moves during a pause, and during a super pause.
    moves_for: [i32; 2],
    pub juggle: i32,
    reeling: Reeling,
    /// What its boxes are multiplied by, if not by the fighter's scale.
    size: Option<Vector>,
    /// The player that it is bound to, where, and for how many ticks.
    tied: Option<(i32, Vector, i32)>,
    /// The element that it showed on the last tick that it played, and what protected it.
    element: usize,
    defence: Defence,
    now: ThisTick,
}

#[derive(Clone, Copy, Default)]
struct ThisTick {
    has_played: bool,
    is_in_intro: bool,
    ignores_juggle: bool,
    stays_put: bool,
    /// Added to its body in front.
    width: f64,
}

/// Everyone in a match, as a machine sees them.
#[derive(Clone)]
pub struct Company<'a> {
    players: Vec<Rc<Machine<'a>>>,
    /// The IDs of the fighter's projectiles, and that of the last to hit with the ticks since.
    shots: Vec<i32>,
    last_shot: Option<(i32, i32)>,
    camera: f64,
    /// Of each tick so far, while keys are being entered.
    keys: Option<Rc<[Keys]>>,
    /// False once the match has been stopped for a move to be played alone.
    is_live: bool,
}

#[derive(Clone)]
pub struct World<'a> {
    company: Rc<Company<'a>>,
    shots: Vec<Shot<'a>>,
    /// The ticks left of a pause, and of a super pause.
    pauses: [i32; 2],
    last_id: i32,
    /// Those in which the fighter was not frozen, since its move began.
    ticks_played: usize,
    pub landings: Vec<Landing<'a>>,
}

impl<'a> World<'a> {
    fn of(company: Company<'a>) -> Self {
        let last_id = company.players.iter().map(|it| it.player.id).max().unwrap_or(0);
        let company = Rc::new(Company { is_live: true, shots: Vec::new(), ..company });
        Self { company, shots: Vec::new(), pauses: [0; 2], last_id, ticks_played: 0, landings: Vec::new() }
    }

    /// After the intros, with both fighters standing.
    pub fn at_the_start(script: &'a Script) -> Self {
        let fighter = |(side, facing): (usize, f64)| {
            let player = Player { id: side as i32 + 1, side, ..Player::default() };
            let position = Vector { x: -facing * START * script.unit(), y: 0.0 };
            let standing = Machine { player, position, facing, control: false, age: 1, ..Machine::new(script) };
            Rc::new(standing.about_to_enter(ROUND_SET_UP_STATE))
        };
        let players = [(FIGHTER, 1.0), (TWIN, -1.0)].map(fighter).into();
        let mut world =
            Self::of(Company { players, shots: Vec::new(), last_shot: None, camera: 0.0, keys: None, is_live: true });
        for (round_state, ticks) in (0..).zip(OPENING) {
            for place in 0..world.company.players.len() {
                let machine = world.edit(place);
                machine.round_state = round_state;
                if round_state == FIGHTING && place <= TWIN {
                    (machine.entering, machine.control, machine.position.y) = (Some(0), true, 0.0);
                } else if round_state == 1 && place <= TWIN && [0, ROUND_SET_UP_STATE].contains(&machine.state_number) {
                    machine.entering = INTRO_STATES.into_iter().find(|state| script.states.contains_key(state));
                }
            }
            for _ in 0..LONGEST_INTRO {
                world.tick();
                let is_in_intro = world.company.players.iter().any(|it| it.player.now.is_in_intro);
                if round_state != 1 || !is_in_intro || !script.has_time_to_spare() {
                    break;
                }
            }
            (0..ticks).take_while(|_| script.has_time_to_spare()).for_each(|_| world.tick());
        }
        world
    }

    /// The fighter, to be played alone. It keeps the others as they are now.
    pub fn fighter_alone(&self) -> Machine<'a> {
        let company = Company { is_live: false, keys: None, ..Company::clone(&self.company) };
        let Machine { script, variables, explods, game_time, attack, player, time, .. } = &*company.players[FIGHTER];
        let player = Player { id: player.id, ..Player::default() };
        let (variables, explods, attack) = (variables.clone(), explods.clone(), *attack);
        let (time, game_time) = (*time, *game_time);
        let alone = Machine { variables, explods, attack, player, time, game_time, ..Machine::new(script) };
        alone.company.replace(Some(Rc::new(company)));
        alone
    }

    /// With `fighter` among the company that it was given, and its twin `distance` ahead, in the middle of the stage.
    pub fn around(fighter: &Machine<'a>, distance: f64) -> Option<Self> {
        let mut world = Self::of(Company::clone(&*fighter.company.borrow().clone()?));
        let places = [START * fighter.script.unit(), START * fighter.script.unit() + distance];
        let shifts = [FIGHTER, TWIN].map(|side| places[side] - world.company.players[side].position.x);
        for place in 0..world.company.players.len() {
            let machine = world.edit(place);
            machine.position.x += shifts[machine.player.side];
        }
        let own = Machine { company: None.into(), never_random: false, ..fighter.clone() };
        *world.edit(FIGHTER) = Machine { position: Vector { x: places[FIGHTER], ..own.position }, ..own };
        (world.edit(TWIN).facing, world.edit(TWIN).velocity) = (-1.0, Vector::default());
        world.follow_with_the_camera();
        Some(world)
    }

    /// Plays until the fighter's move has done all that it will. Gives the life that the twin has lost.
    pub fn play_out(&mut self) -> f64 {
        let (before, older) = (self.company.players[TWIN].player.lost, self.last_id);
        let mut idle = 0;
        for _ in 0..LONGEST_MOVE {
            self.tick();
            let [fighter, twin] = [FIGHTER, TWIN].map(|side| &self.company.players[side]);
            let is_falling = twin.move_type == 'H' && twin.player.reeling.fall_damage > 0.0;
            let is_busy = [fighter, twin].iter().any(|it| !is_common_state(it.state_number));
            let mut helpers =
                self.company.players.iter().filter(|it| it.player.id > older && it.player.side == FIGHTER);
            let is_attacked = !self.shots.is_empty() || helpers.clone().any(|it| it.move_type == 'A');
            idle = if is_busy || is_falling || is_attacked { 0 } else { idle + 1 };
            if idle > if helpers.any(|it| it.may_attack()) { PATIENCE } else { 0 } || !twin.script.has_time_to_spare() {
                break;
            }
        }
        self.company.players[TWIN].player.lost - before
    }

    /// What the first hit of `start` deals, and what it deals when it comes again as the second move of a combo.
    pub fn hit_twice(start: &Machine<'a>) -> Option<[f64; 2]> {
        const LONGEST_WAIT: usize = 60;
        let mut world = Self::around(start, start.script.touching())?;
        let mut dealt = [0.0; 2];
        for damage in &mut dealt {
            world.landings.clear();
            (0..LONGEST_WAIT).find(|_| (world.tick(), !world.landings.is_empty()).1)?;
            *damage = world.landings[0].damage;
            let reeling = &mut world.edit(TWIN).player.reeling;
            (reeling.time, reeling.speed, reeling.falls) = (i32::MAX, Vector::default(), false);
            (0..LONGEST_WAIT).find(|_| (world.tick(), world.company.players[FIGHTER].player.now.has_played).1)?;
            world.tick();
            (world.edit(FIGHTER).entering, world.edit(FIGHTER).age) = (start.entering, 0);
        }
        Some(dealt)
    }

    /// Plays a tick on which `keys` are down. Only the fighter's side runs, and the fighter starts no move.
    pub fn type_in(&mut self, keys: Keys) {
        let company = Rc::make_mut(&mut self.company);
        company.keys = Some(company.keys.iter().flat_map(|earlier| earlier.iter().copied()).chain([keys]).collect());
        self.run_players(|machine| machine.player.side == FIGHTER);
    }

    fn edit(&mut self, place: usize) -> &mut Machine<'a> {
        Rc::make_mut(&mut Rc::make_mut(&mut self.company).players[place])
    }

    fn tick(&mut self) {
        let pause = self.pauses.iter().rposition(|left| *left > 0);
        pause.inspect(|&kind| self.pauses[kind] -= 1);
        for place in 0..self.company.players.len() {
            let machine = self.edit(place);
            (machine.player.now.has_played, machine.game_time) = (false, machine.game_time + 1);
            if let Some(kind) = pause {
                machine.player.moves_for[kind] = (machine.player.moves_for[kind] - 1).max(-1);
            }
        }
        let is_idle = |it: &Machine<'a>| it.player.side == TWIN && it.parent.is_some() && it.round_state == FIGHTING;
        self.run_players(|it| !is_idle(it) && pause.is_none_or(|kind| it.player.moves_for[kind] >= 0));
        self.ticks_played += usize::from(self.company.players[FIGHTER].player.now.has_played);
        self.bind();
        self.push_apart();
        self.follow_with_the_camera();
        self.test_hits();
        if pause.is_none() {
            self.fly_shots();
        }
    }

    /// A helper plays on the tick on which it is made.
    fn run_players(&mut self, runs: impl Fn(&Machine<'a>) -> bool) {
        let mut place = 0;
        while let Some(old) = self.company.players.get(place) {
            if !runs(old) {
                place += 1;
                continue;
            }
            let (mut machine, mut events) =
                (Machine::clone(old), Events { notes: Report::muted(), ..Events::default() });
            machine.company.replace(Some(self.company.clone()));
            let goes_on = machine.play(&mut events);
            machine.company.take();
            Rc::make_mut(&mut self.company).players[place] = Rc::new(machine);
            events.launches.iter().for_each(|order| self.carry_out(order, place));
            if goes_on || place <= TWIN {
                place += 1;
            } else {
                Rc::make_mut(&mut self.company).players.remove(place);
            }
        }
    }

    fn bind(&mut self) {
        let ahead =
            |of: &Machine<'a>, by: Vector| Vector { x: of.position.x + by.x * of.facing, y: of.position.y + by.y };
        for place in 0..self.company.players.len() {
            let own = self.company.players[place].clone();
            let spend = |left: i32| Some(left.saturating_sub(own.player.now.has_played.into())).filter(|it| *it != 0);
            if let Some((id, offset, left)) = own.player.tied {
                let at = self.company.with_id(id).map_or(own.position, |other| ahead(other, offset));
                (self.edit(place).position, self.edit(place).player.tied) =
                    (at, spend(left).map(|it| (id, offset, it)));
            }
            if let Some((offset, left)) = own.bound.filter(|_| own.has_target) {
                (self.edit(TWIN).position, self.edit(TWIN).player.now.stays_put) = (ahead(&own, offset), true);
                self.edit(place).bound = spend(left).map(|left| (offset, left));
            }
        }
    }

    fn push_apart(&mut self) {
        let [one, other] = [FIGHTER, TWIN].map(|side| &self.company.players[side]);
        let (script, apart) = (one.script, other.position.x - one.position.x);
        let side = if apart == 0.0 { one.facing } else { apart.signum() };
        let overlap = one.half_width(side) + other.half_width(-side) - apart.abs();
        let is_level = (one.position.y - other.position.y).abs() < script.constant("size.height")
            || (one.stance == 'A' && other.stance == 'A');
        let is_held = self.company.players.iter().any(|it| it.bound.is_some() && it.has_target);
        let passes = [one, other].iter().any(|it| it.player.defence.passes_through);
        if overlap > 0.0 && is_level && !is_held && !passes && one.touches(other, false) {
            let wall = (CAMERA_RANGE + IN_VIEW) * script.unit();
            let theirs = (other.position.x + side * overlap / 2.0).clamp(-wall, wall) - other.position.x;
            self.edit(TWIN).position.x += theirs;
            self.edit(FIGHTER).position.x += theirs - side * overlap;
        }
    }

    fn follow_with_the_camera(&mut self) {
        let [one, other] = [FIGHTER, TWIN].map(|side| self.company.players[side].position.x);
        let unit = self.company.players[FIGHTER].script.unit();
        let (least, most) = (one.max(other) - TENSION * unit, one.min(other) + TENSION * unit);
        let camera = self.company.camera.max(least.min(most)).min(most.max(least));
        let camera = camera.clamp(-CAMERA_RANGE * unit, CAMERA_RANGE * unit);
        Rc::make_mut(&mut self.company).camera = camera;
        for (side, x) in [(FIGHTER, one), (TWIN, other)] {
            let (machine, there) = (self.edit(side), one + other - x);
            machine.position.x = x.clamp(camera - IN_VIEW * unit, camera + IN_VIEW * unit);
            if machine.control && machine.state_number == 0 && there != x {
                machine.facing = (there - x).signum();
            }
        }
    }
}

impl<'a> Machine<'a> {
    /// How the match that it is in is being run, if it is in one.
    pub(super) fn run_in_match(&self) -> Option<Run> {
        let company = self.company.borrow();
        company.as_ref().filter(|it| it.is_live).map(|company| match company.keys {
            Some(_) => Run::Typing,
            None if self.player.side == TWIN && self.round_state == FIGHTING => Run::AsVictim,
            None => Run::InMatch,
        })
    }

    pub(super) fn is_in_hit_pause(&self) -> bool {
        self.player.hit_pause > 0
    }

    /// One tick of a match. False if it is a helper that has gone.
    fn play(&mut self, events: &mut Events<'a>) -> bool {
        let is_paused = self.is_in_hit_pause();
        self.player.now =
            if is_paused { ThisTick { has_played: false, ..self.player.now } } else { ThisTick::default() };
        let goes_on = self.run_controllers(events);
        self.power = (f64::from(self.power) + events.power).min(self.script.constant("data.power")).max(0.0) as i32;
        if !goes_on && self.parent.is_none() {
            self.entering = Some(self.state_for_a_missing_one());
        }
        if is_paused {
            self.player.hit_pause -= 1;
            return goes_on;
        }
        if !self.player.now.stays_put {
            self.travel(Vector { x: self.velocity.x * self.facing, y: self.velocity.y });
        }
        if self.state_number == LYING_STATE && f64::from(self.time) > self.script.constant("data.liedown.time") {
            self.entering = Some(GETTING_UP_STATE);
        }
        self.player.element = self.action.map_or(0, |action| action.element_at(self.time_in_action()));
        (self.player.defence, self.player.now.has_played) = (self.lasting.spend().0, true);
        if FALLEN_STATES.contains(&self.state_number) && self.time == 0 {
            self.player.reeling.toughen(1.0 + self.script.constant("data.fall.defence_up").max(0.0) / 100.0);
        }
        self.player.reeling.go_on(self.move_type == 'H');
        self.go_on();
        goes_on
    }

    fn state_for_a_missing_one(&mut self) -> i32 {
        self.control = self.move_type != 'H' && self.round_state == FIGHTING;
        match (self.is_airborne(), self.move_type) {
            (true, 'H') => 5050,
            (true, _) => 50,
            (false, _) => 0,
        }
    }

    fn may_attack(&self) -> bool {
        let launches = |kind: &str| matches!(kind, "hitdef" | "projectile" | "helper" | "changestate");
        self.state.is_some_and(|state| state.controllers.iter().any(|controller| launches(&controller.kind)))
    }

    /// How far its body reaches toward one side of the stage.
    fn half_width(&self, side: f64) -> f64 {
        match (self.stance == 'A', side == self.facing) {
            (true, true) => self.script.constant("size.air.front") + self.player.now.width,
            (false, true) => self.script.constant("size.ground.front") + self.player.now.width,
            (true, false) => self.script.constant("size.air.back"),
            (false, false) => self.script.constant("size.ground.back"),
        }
    }
}
