//! Testing a fighter against a dummy: one endless round that can be measured, stepped back and recorded into.

use std::collections::VecDeque;
use std::sync::Arc;

use vscc_core::karma::Scorer;
use vscc_core::limits::MAX_METER;
use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::{Direction, Environment, Guard, MoveId, Ticks, rules};

use crate::combos::{LEAD_IN, Route};
use crate::fighter::State;
use crate::stage::subpixels;
use crate::{Arena, Combo, Cpu, Event, FighterId, Kit, Level, Pad, Round};

const PLAYER: FighterId = FighterId(0);
const DUMMY: FighterId = FighterId(1);
const SECOND: usize = Ticks::PER_SECOND as usize;
/// How far back one can step.
const REMEMBERED: usize = 30 * SECOND;
const LONGEST_RECORDING: usize = 20 * SECOND;
/// Ticks with nothing happening before life and meter fill up again.
const REFILL: u32 = Ticks::PER_SECOND;
/// Ticks from one of the dummy's jabs or throws to the next.
const DRILL_BEAT: u32 = 90;
const INPUTS_KEPT: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dummy {
    #[default]
    Stand,
    Crouch,
    /// High or low, as each attack needs.
    Block,
    Jump,
    /// Its quickest standing attack, again and again.
    Jab,
    /// Walks up and grabs, if it has a throw.
    Throw,
    /// Stands, and breaks every throw that can be broken.
    Tech,
    Fight,
    /// The player's pad drives the dummy.
    Record,
    Replay,
}

impl Dummy {
    pub const ALL: [Self; 10] = [
        Self::Stand,
        Self::Crouch,
        Self::Block,
        Self::Jump,
        Self::Jab,
        Self::Throw,
        Self::Tech,
        Self::Fight,
        Self::Record,
        Self::Replay,
    ];

    pub const fn title(self) -> &'static str {
        match self {
            Self::Stand => "Stand",
            Self::Crouch => "Crouch",
            Self::Block => "Block",
            Self::Jump => "Jump",
            Self::Jab => "Jab",
            Self::Throw => "Throw",
            Self::Tech => "Tech",
            Self::Fight => "Fight",
            Self::Record => "Record",
            Self::Replay => "Replay",
        }
    }
}

/// What was measured of the player's last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readout {
    pub of_move: Option<MoveId>,
    /// Ticks before it first attacked or launched something.
    pub startup: Option<u32>,
    /// Of all its hits so far.
    pub damage: u32,
    pub blocked: bool,
    pub knocked_down: bool,
    pub combo: Combo,
    /// How many ticks sooner than the dummy the player had control again.
    pub advantage: Option<i32>,
}

#[derive(Clone, Debug)]
struct Snapshot {
    round: Round,
    cpu: Cpu,
    readout: Readout,
    /// Ticks of the player's move so far, freezes aside.
    move_ticks: u32,
    /// Since the last contact, the tick on which each had control again.
    recovered: Option<[Option<u32>; 2]>,
    /// Newest first, each with how long it was held.
    inputs: VecDeque<(Pad, u32)>,
    idle_ticks: u32,
    /// The place in the recording.
    cursor: usize,
    /// The move that is yet to be performed.
    due: Option<Demo>,
    /// The pads of a combo that is being played for the user to see, from the round's first tick.
    script: Option<Arc<[Pad]>>,
}

/// When and how a move is performed for the user to see.
#[derive(Clone, Copy, Debug)]
struct Demo {
    id: MoveId,
    /// The move starts on the tick after this one.
    tick: u32,
    jumps_first: bool,
}

impl Demo {
    /// For an air move, moments all through a jump, as a slow one must start early to be over before the landing.
    fn choices(kit: &Kit, id: MoveId) -> Vec<Self> {
        const MOMENTS: u32 = 8;
        if !kit.character.moves.get(id).is_some_and(|found| found.is_air_only() && found.role().is_none()) {
            return vec![Self { id, tick: LEAD_IN, jumps_first: false }];
        }
        let (take_off, flight) =
            (u32::from(kit.gait.squat.0) + 1, (2 * kit.gait.jump.y.0 / kit.gravity.0).unsigned_abs());
        (0..MOMENTS).map(|moment| Self { id, tick: take_off + flight * moment / MOMENTS, jumps_first: true }).collect()
    }
}

#[derive(Debug)]
pub struct Practice {
    pub arena: Arena,
    dummy: Dummy,
    /// The dummy's recorded pads, as if it faced right.
    recording: Vec<Pad>,
    start: Snapshot,
    now: Snapshot,
    past: VecDeque<Snapshot>,
}

impl Practice {
    /// Begins by performing the move, or for a follow-up the move that leads to it, from where it does the most.
    pub fn new(arena: Arena, perform: Option<MoveId>) -> Self {
        let kit = &arena.kits[PLAYER];
        let due =
            perform.map(|id| Scorer::default().leader(&kit.character, id)).filter(|&id| kit.playable(id).is_some());
        let touching = (kit.half_width + arena.kits[DUMMY].half_width) / subpixels(1) + 1;
        let far = rules::start_distance(kit.build).max(touching);
        const DISTANCES: i32 = 8;
        let gaps = (0..=DISTANCES).map(|step| touching + (far - touching) * step / DISTANCES);
        let demos = due.map_or(vec![None], |id| Demo::choices(kit, id).into_iter().map(Some).collect());
        let tries = gaps.flat_map(|gap| demos.iter().map(move |&demo| (gap, demo)));
        let best = tries.max_by_key(|&(gap, demo)| Snapshot::new(&arena, gap, demo).rehearse(&arena));
        let (gap, demo) = best.unwrap_or((far, None));
        let start = Snapshot::new(&arena, gap, demo);
        Self::starting(arena, start)
    }

    /// Begins by playing a combo that was found in this arena.
    pub fn of_combo(arena: Arena, route: &Route) -> Self {
        let start =
            Snapshot { round: route.start.clone(), script: Some(route.pads.clone()), ..Snapshot::new(&arena, 0, None) };
        Self::starting(arena, start)
    }

    fn starting(arena: Arena, start: Snapshot) -> Self {
        Self { arena, dummy: Dummy::default(), recording: Vec::new(), now: start.clone(), start, past: VecDeque::new() }
    }

    pub fn round(&self) -> &Round {
        &self.now.round
    }

    pub fn readout(&self) -> Readout {
        self.now.readout
    }

    pub fn inputs(&self) -> impl Iterator<Item = (Pad, u32)> {
        self.now.inputs.iter().copied()
    }

    pub fn dummy(&self) -> Dummy {
        self.dummy
    }

    pub fn has_recording(&self) -> bool {
        !self.recording.is_empty()
    }

    pub fn set_dummy(&mut self, dummy: Dummy) {
        (self.dummy, self.now.cursor) = (dummy, 0);
    }

    /// Back to the start, to see the move performed again.
    pub fn reset(&mut self) {
        self.now = self.start.clone();
        self.past.clear();
    }

    /// Returns whether there was a tick to go back to.
    pub fn step_back(&mut self) -> bool {
        self.past.pop_back().map(|earlier| self.now = earlier).is_some()
    }

    pub fn step(&mut self, pad: Pad) {
        if self.past.len() == REMEMBERED {
            self.past.pop_front();
        }
        self.past.push_back(self.now.clone());
        let facing = self.now.round.fighters[DUMMY].body.facing;
        let mut attack = None;
        let pads = match self.dummy {
            Dummy::Jab | Dummy::Throw => {
                let (walking, due) = self.drill(self.dummy == Dummy::Throw);
                attack = due;
                [pad, walking]
            }
            Dummy::Tech if matches!(self.now.round.fighters[DUMMY].state, State::Held(_)) => [pad, Pad::A],
            Dummy::Tech => [pad, Pad::empty()],
            Dummy::Stand => [pad, Pad::empty()],
            Dummy::Crouch => [pad, Pad::D],
            Dummy::Jump => [pad, Pad::U],
            Dummy::Block => [pad, self.guard(pad)],
            Dummy::Fight => [pad, self.now.cpu.pad(&self.arena, &self.now.round)],
            Dummy::Record => {
                // The last recording is kept until the first key of a new one.
                if self.now.cursor > 0 || !pad.is_empty() {
                    self.recording.truncate(self.now.cursor);
                    self.recording.push(pad.oriented(facing));
                    self.now.cursor += 1;
                }
                if self.now.cursor >= LONGEST_RECORDING {
                    self.set_dummy(Dummy::Replay);
                }
                [Pad::empty(), pad]
            }
            Dummy::Replay => {
                let recorded = self.recording.get(self.now.cursor).copied().unwrap_or_default();
                self.now.cursor = (self.now.cursor + 1) % self.recording.len().max(1);
                [pad, recorded.oriented(facing)]
            }
        };
        self.now.step(&self.arena, pads, attack);
    }

    /// Walks until its quickest attack or grab would reach, and starts that at a steady beat, so that a defence can be timed.
    fn drill(&self, grabs: bool) -> (Pad, Option<MoveIndex>) {
        let (round, kit) = (&self.now.round, &self.arena.kits[DUMMY]);
        let (dummy, player) = (&round.fighters[DUMMY], &round.fighters[PLAYER]);
        let usable = kit
            .tactics()
            .all
            .iter()
            .filter(|it| it.stances.contains(Environment::STAND) && it.from_rest && it.cost == 0);
        let usable = usable.filter(|it| it.reach.first_hit.is_some() && it.reach.grabs == grabs);
        let Some(attack) = usable.min_by_key(|it| it.reach.startup()).filter(|_| dummy.had_control) else {
            return Default::default();
        };
        let reach = attack.reach.first_hit.map_or(0, |area| subpixels(area.right.into()));
        let touching = kit.half_width + self.arena.kits[PLAYER].half_width + subpixels(1);
        match dummy.body.position.x.abs_diff(player.body.position.x) > reach.max(touching).unsigned_abs() {
            true => (Pad::toward(Direction::Forward, dummy.body.facing), None),
            false => (Pad::empty(), round.tick.is_multiple_of(DRILL_BEAT).then_some(attack.index)),
        }
    }

    /// Looks one tick ahead, so that the dummy blocks everything and yet never walks away.
    fn guard(&self, pad: Pad) -> Pad {
        let mut ahead = self.now.clone();
        ahead.step(&self.arena, [pad, Pad::empty()], None);
        let threat = ahead.round.threat_to(&self.arena, DUMMY).or_else(|| self.now.round.threat_to(&self.arena, DUMMY));
        let direction = threat.map_or(Direction::Neutral, |threat| match threat.guard {
            Guard::Low => Direction::DownBack,
            _ => Direction::Back,
        });
        Pad::toward(direction, self.now.round.fighters[DUMMY].body.facing)
    }
}

impl Snapshot {
    fn new(arena: &Arena, gap: i32, due: Option<Demo>) -> Self {
        let mut round = Round::spaced(arena, gap);
        round.no_knockouts = true;
        round.fighters.iter_mut().for_each(|fighter| fighter.meter = MAX_METER);
        let (cpu, readout, inputs) = (Cpu::new(1, Level::Normal, 0), Readout::default(), VecDeque::new());
        Self {
            round,
            cpu,
            readout,
            move_ticks: 0,
            recovered: None,
            inputs,
            idle_ticks: 0,
            cursor: 0,
            due,
            script: None,
        }
    }

    /// Plays the demo through and rates it: by its damage, then by how much start-up shows, then by how soon it hits.
    fn rehearse(mut self, arena: &Arena) -> (u32, u32, i32) {
        const LONG_ENOUGH: u32 = 4 * Ticks::PER_SECOND;
        let mut lateness = 0;
        while self.round.tick < LONG_ENOUGH && (self.due.is_some() || self.is_busy()) {
            self.step(arena, [Pad::empty(); 2], None);
            // A hit on the first active tick gives the advantage that the editor shows. That is not asked of a projectile.
            let waiting = self.readout.startup.is_some() && self.readout.damage == 0;
            lateness += i32::from(waiting && self.round.projectiles.is_empty());
        }
        (self.readout.damage, self.move_ticks, if self.readout.damage > 0 { -lateness } else { 0 })
    }

    fn is_busy(&self) -> bool {
        !self.round.projectiles.is_empty() || self.round.fighters[PLAYER].state != State::Free
    }

    /// `attack` is a move for the dummy to start.
    fn step(&mut self, arena: &Arena, mut pads: [Pad; 2], attack: Option<MoveIndex>) {
        self.script.take_if(|_| !pads[0].is_empty());
        pads[0] =
            self.script.as_ref().and_then(|script| script.get(self.round.tick as usize)).copied().unwrap_or(pads[0]);
        self.note_input(pads[0]);
        if self.due.is_some_and(|demo| demo.jumps_first) {
            pads[0] = Pad::U;
        }
        match self.due.take_if(|demo| self.round.tick >= demo.tick) {
            Some(demo) => self.round.step_performing(
                arena,
                &[Pad::empty(), pads[1]],
                arena.kits[PLAYER].playable(demo.id).map(|index| (PLAYER, index)),
            ),
            None => self.round.step_performing(arena, &pads, attack.map(|index| (DUMMY, index))),
        }
        self.measure(arena);
        let at_rest = !self.is_busy() && self.round.fighters[DUMMY].had_control;
        self.idle_ticks = if at_rest { self.idle_ticks.saturating_add(1) } else { 0 };
        if self.idle_ticks == REFILL {
            for (fighter, kit) in self.round.fighters.iter_mut().zip(&arena.kits) {
                (fighter.life, fighter.meter) = (kit.life, MAX_METER);
            }
        }
    }

    /// Adds to the list of inputs. Any key also calls off the demo.
    fn note_input(&mut self, pad: Pad) {
        self.due.take_if(|_| !pad.is_empty());
        match self.inputs.front_mut().filter(|(last, _)| *last == pad) {
            Some((_, ticks)) => *ticks = ticks.saturating_add(1),
            None => self.inputs.push_front((pad, 1)),
        }
        self.inputs.truncate(INPUTS_KEPT);
    }

    fn measure(&mut self, arena: &Arena) {
        if let Some(recovered) = &mut self.recovered {
            for (when, fighter) in recovered.iter_mut().zip(&self.round.fighters) {
                *when = when.or(fighter.had_control.then_some(self.round.tick));
            }
            if let [Some(player), Some(dummy)] = *recovered {
                self.readout.advantage = Some(dummy.wrapping_sub(player).cast_signed());
                self.recovered = None;
            }
        }
        for event in &self.round.events {
            match *event {
                Event::Started { fighter: PLAYER, id, .. } => {
                    self.readout = Readout { of_move: Some(id), ..Readout::default() };
                    (self.move_ticks, self.recovered) = (0, None);
                }
                Event::Hit(impact) if impact.attacker == PLAYER => {
                    let damage = self.readout.damage.saturating_add(impact.damage);
                    let (blocked, knocked_down, combo) = (impact.blocked, impact.knocks_down, impact.combo);
                    self.readout = Readout { damage, blocked, knocked_down, combo, advantage: None, ..self.readout };
                    self.recovered = Some([None; 2]);
                }
                _ => {}
            }
        }
        let player = &self.round.fighters[PLAYER];
        let acted = matches!(player.state, State::Acting(_)) && !player.frozen;
        if acted && self.readout.startup.is_none() {
            let frame = player.frame(&arena.kits[PLAYER]);
            self.readout.startup = (frame.strikes() || frame.spawn.is_some()).then_some(self.move_ticks);
            self.move_ticks += 1;
        }
    }
}
