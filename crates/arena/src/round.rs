//! One tick of a fight, in the order that Ikemen GO uses.

use std::sync::Arc;

use vscc_core::effect::{self, Shown};
use vscc_core::projectile::{self, Projectile};
use vscc_core::runner::{MoveIndex, Runner, Source};
use vscc_core::step::{Body, Facing, Position};
use vscc_core::{Environment, Frame, Guard, Reaction, Role, rules};

use crate::cpu::Routes;
use crate::fighter::{State, Stun};
use crate::stage::{facing_toward, subpixels};
use crate::{Event, Fighter, FighterId, Kit, Pad, Stage};

pub const MAX_FIGHTERS: usize = 8;

/// What stays the same throughout a match.
#[derive(Debug)]
pub struct Arena {
    pub kits: Vec<Arc<Kit>>,
    pub stage: Stage,
    /// Where each fighter starts, if there is a place for every one.
    pub starts: Vec<Position>,
    pub(crate) routes: Vec<Routes>,
}

impl Arena {
    /// Takes the first [`MAX_FIGHTERS`] kits.
    pub fn new(kits: impl IntoIterator<Item = impl Into<Arc<Kit>>>, stage: Stage) -> Self {
        let kits: Vec<Arc<Kit>> = kits.into_iter().take(MAX_FIGHTERS).map(Into::into).collect();
        Self { routes: kits.iter().map(|kit| Routes::new(&stage, kit)).collect(), kits, stage, starts: Vec::new() }
    }

    /// On a flat stage that suits the tallest.
    pub fn flat(kits: impl IntoIterator<Item = impl Into<Arc<Kit>>>) -> Self {
        let kits: Vec<Arc<Kit>> = kits.into_iter().map(Into::into).collect();
        let tallest = kits.iter().map(|kit| kit.build.height).max().unwrap_or_default();
        Self::new(kits, Stage::flat(tallest))
    }

    /// How far from the middle a fighter's origin can go, in 1/256 pixel.
    pub(crate) fn wall(&self, fighter: FighterId) -> i32 {
        let half = subpixels(self.stage.half_width);
        (half - self.kits[fighter].half_width).max(half / 2)
    }
}

/// Everyone stands still, and the screen darkens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SuperFreeze {
    pub by: FighterId,
    /// Ticks of it after this one.
    pub left: u16,
}

/// Everything that changes. A clone is a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    pub fighters: Vec<Fighter>,
    pub(crate) projectiles: Vec<Projectile>,
    pub(crate) effects: Vec<Shown>,
    pub super_freeze: Option<SuperFreeze>,
    /// What happened on the last tick.
    pub events: Vec<Event>,
    pub tick: u32,
    /// If set, hits leave at least one point of life.
    pub(crate) no_knockouts: bool,
}

impl Round {
    pub fn new(arena: &Arena) -> Self {
        let Some(starts) = arena.starts.get(..arena.kits.len()) else { return Self::in_a_row(arena) };
        let middle = starts.iter().map(|at| at.x / starts.len() as i32).sum();
        let mut round = Self::spaced(arena, 0);
        for ((id, fighter), at) in round.ids().zip(&mut round.fighters).zip(starts) {
            let x = at.x.clamp(-arena.wall(id), arena.wall(id));
            fighter.ground = arena.stage.ground_under(Position { x, ..*at });
            fighter.body.position = Position { x, y: fighter.ground };
            fighter.body.facing = facing_toward(&fighter.body, middle);
        }
        round
    }

    /// From left to right, one and a half of the first one's heights apart if there is room. Up to half of a crowd
    /// starts on the platforms.
    fn in_a_row(arena: &Arena) -> Self {
        let count = arena.kits.len() as i32;
        let wanted = arena.kits.first().map_or(0, |kit| rules::start_distance(kit.build));
        let mut round = Self::spaced(arena, wanted.min(2 * arena.stage.half_width / count.max(1)));
        let ledges =
            &arena.stage.platforms[..arena.stage.platforms.len().min(if count > 2 { count as usize / 2 } else { 0 })];
        for ledge in ledges {
            let spot = Position { x: subpixels(ledge.left.midpoint(ledge.right)), y: subpixels(ledge.height) };
            let on_the_floor = round.fighters.iter_mut().filter(|fighter| fighter.ground == 0);
            if let Some(nearest) = on_the_floor.min_by_key(|fighter| fighter.body.position.x.abs_diff(spot.x)) {
                (nearest.body.position, nearest.ground) = (spot, spot.y);
            }
        }
        round
    }

    pub(crate) fn spaced(arena: &Arena, gap: i32) -> Self {
        let left = -gap * (arena.kits.len() as i32 - 1) / 2;
        let place = |(number, kit): (u8, &Arc<Kit>)| {
            let x = left + i32::from(number) * gap;
            Fighter::new(kit, FighterId(number), subpixels(x), if x > 0 { Facing::Left } else { Facing::Right })
        };
        let fighters = (0..).zip(&arena.kits).map(place).collect();
        Self {
            fighters,
            projectiles: Vec::new(),
            effects: Vec::new(),
            super_freeze: None,
            events: Vec::new(),
            tick: 0,
            no_knockouts: false,
        }
    }

    /// Rounds with the same seed and the same pads play alike. It is 0 unless it is set.
    pub fn seed(&mut self, seed: u32) {
        self.fighters.iter_mut().for_each(|fighter| fighter.seed = seed);
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = FighterId> + use<> {
        (0..self.fighters.len() as u8).map(FighterId)
    }

    /// Plays one tick. Fighters beyond `pads` hold nothing.
    pub fn step(&mut self, arena: &Arena, pads: &[Pad]) {
        self.step_performing(arena, pads, None);
    }

    /// As `step`, but a fighter starts a move, whatever its input and cost.
    pub(crate) fn step_performing(&mut self, arena: &Arena, pads: &[Pad], performed: Option<(FighterId, MoveIndex)>) {
        let is_frozen = !self.step_without_hits(arena, pads, performed);
        if !is_frozen {
            self.test_hits(arena);
        }
        self.play_effects(arena, is_frozen);
    }

    /// The part of a tick that moves everyone. Returns false in a super freeze.
    pub(crate) fn step_without_hits(
        &mut self,
        arena: &Arena,
        pads: &[Pad],
        performed: Option<(FighterId, MoveIndex)>,
    ) -> bool {
        self.tick += 1;
        self.events.clear();
        let pad = |number: FighterId| pads.get(number.index()).copied().unwrap_or_default();
        if let Some(freeze) = self.super_freeze.filter(|freeze| freeze.left > 0) {
            self.super_freeze = Some(SuperFreeze { left: freeze.left - 1, ..freeze });
            for fighter in &mut self.fighters {
                (fighter.frozen, fighter.had_control) = (true, false);
                fighter.input.record(pad(fighter.source.fighter), true);
            }
            return false;
        }
        self.super_freeze = None;
        for number in self.ids().filter(|&number| arena.kits[number].has_conditions) {
            self.fighters[number].senses = self.senses(number);
        }
        for number in self.ids() {
            self.read_input(
                arena,
                number,
                pad(number),
                performed.filter(|(by, _)| *by == number).map(|(_, index)| index),
            );
        }
        // Every move of this tick has started by now, so that even an attack with no start-up can be blocked.
        for number in self.ids() {
            let fighter = &self.fighters[number];
            if !fighter.frozen {
                let backs_off = fighter.input.held.direction(fighter.body.facing).x() < 0;
                let threatened = backs_off && self.threat_to(arena, number).is_some();
                self.fighters[number].steer(&arena.kits[number], threatened);
            }
        }
        let out_of_sight = subpixels(arena.stage.half_width).unsigned_abs().saturating_mul(2);
        self.projectiles.retain_mut(|flying| {
            flying.body.position.x.unsigned_abs() < out_of_sight && flying.advance(&*arena.kits[flying.source.fighter])
        });
        self.move_fighters(arena);
        let mut entered = Vec::new();
        projectile::play_all(
            &mut self.projectiles,
            |owner| &*arena.kits[owner],
            |owner, frame, body| entered.push((owner, frame, *body)),
        );
        for (owner, frame, body) in entered {
            self.show_frame(arena, owner, frame, &body, false);
        }
        self.push_apart(arena);
        self.carry_victims(arena);
        true
    }

    /// The sound, shake and effects of a frame that has just begun.
    fn show_frame(&mut self, arena: &Arena, owner: FighterId, frame: &Frame, body: &Body, may_follow: bool) {
        let luck = if frame.other_sounds.is_empty() { 0 } else { self.fighters[owner].luck(u32::MAX) };
        self.events.extend(frame.sound_for(luck).map(|sound| Event::Sound { fighter: owner, sound }));
        self.events.extend((frame.shake.0 > 0).then_some(Event::Shake(frame.shake)));
        for &shown in &frame.effects {
            let shown = vscc_core::Effect { follows: shown.follows && may_follow, ..shown };
            effect::begin(&mut self.effects, &*arena.kits[owner], shown, body, owner, frame.super_freeze.0 > 0);
        }
    }

    fn play_effects(&mut self, arena: &Arena, is_frozen: bool) {
        self.effects.retain_mut(|shown| {
            let (fighter, owner) = (shown.owner, &self.fighters[shown.owner].body);
            let sound = |frame: &Frame| self.events.extend(frame.sound.map(|sound| Event::Sound { fighter, sound }));
            (is_frozen && !shown.ignores_freeze) || shown.step(&*arena.kits[fighter], owner, sound)
        });
    }

    fn read_input(&mut self, arena: &Arena, number: FighterId, pad: Pad, performed: Option<MoveIndex>) {
        let (kit, fighter) = (&*arena.kits[number], &mut self.fighters[number]);
        fighter.frozen = fighter.freeze > 0;
        fighter.input.record(pad, fighter.frozen);
        (fighter.clock, fighter.at_wall) = (self.tick, fighter.body.position.x.abs() >= arena.wall(number));
        if fighter.frozen {
            fighter.freeze -= 1;
            fighter.had_control = false;
            return;
        }
        let may_cancel = fighter.may_cancel(kit);
        fighter.advance(kit);
        if fighter.had_control
            && !fighter.is_airborne()
            && let Some(foe) = self.nearest_foe(number)
        {
            let x = self.fighters[foe].body.position.x;
            self.fighters[number].body.facing = facing_toward(&self.fighters[number].body, x);
        }
        let fighter = &mut self.fighters[number];
        if let Some(index) = performed {
            let low = kit.commands.iter().any(|found| found.index == index && found.stances == Environment::CROUCH);
            fighter.start(kit, index, None, if low { Environment::CROUCH } else { fighter.stance() });
        } else if !fighter.start_entered_move(kit, may_cancel) {
            return;
        }
        let started = kit.prepared(fighter.runner.index);
        if kit.character.scaling.0 > 0 {
            let is_comboing = self.nearest_foe(number).is_some_and(|foe| self.fighters[foe].is_in_combo());
            let moves = &mut self.fighters[number].combo_moves;
            *moves = if is_comboing { moves.saturating_add(1) } else { 0 };
        }
        self.events.extend(started.id.map(|id| Event::Started { fighter: number, id, rank: started.playing.rank }));
    }

    /// The living fighter who is closest. Height counts double, as a fighter on another platform takes longer to reach.
    pub fn nearest_foe(&self, of: FighterId) -> Option<FighterId> {
        let from = self.fighters.get(of.index())?;
        let distance = |foe: &Fighter| {
            u64::from(foe.body.position.x.abs_diff(from.body.position.x))
                + 2 * u64::from(foe.ground.abs_diff(from.ground))
        };
        let foes = self.ids().filter(|&foe| foe != of && self.fighters[foe].is_alive());
        foes.min_by_key(|&foe| distance(&self.fighters[foe]))
    }

    /// An attack that is near enough for holding back to block it.
    pub(crate) fn threat_to(&self, arena: &Arena, number: FighterId) -> Option<Threat> {
        let x = self.fighters[number].body.position.x;
        let threat = |source: Source, runner: &Runner, body: &Body, age: u16, repeats: bool| {
            let (attack, frame) = (arena.kits[source.fighter].prepared(runner.index), runner.playhead.frame());
            let (range, _) = attack.threat.filter(|&(_, last_frame)| repeats || frame <= last_frame)?;
            (source.fighter != number && x.abs_diff(body.position.x) <= range.unsigned_abs()).then(|| {
                let under_way = attack.playing.frames[frame].strikes().then(|| attack.hit_at(frame));
                let coming = under_way.unwrap_or_else(|| attack.hits.partition_point(|hit| hit.first_frame < frame));
                let guard = attack.hits.get(coming).or(attack.hits.first()).map_or(Guard::Mid, |hit| hit.guard);
                Threat { source, age, guard }
            })
        };
        let of_fighter = |foe: &Fighter| {
            let State::Acting(sequence) = foe.state else { return None };
            threat(foe.source, &foe.runner, &foe.body, sequence.age, false)
        };
        let of_projectile = |flying: &Projectile| threat(flying.source, &flying.runner, &flying.body, u16::MAX, true);
        let mut armed = self.projectiles.iter().filter(|flying| flying.has_hits_left());
        self.fighters.iter().find_map(of_fighter).or_else(|| armed.find_map(of_projectile))
    }

    fn move_fighters(&mut self, arena: &Arena) {
        for number in self.ids() {
            let (kit, fighter) = (&*arena.kits[number], &self.fighters[number]);
            if fighter.frozen {
                continue;
            }
            let foe = fighter.frame(kit).shift_from_opponent.then(|| self.nearest_foe(number)).flatten();
            let foe_x = foe.map(|foe| self.fighters[foe].body.position.x);
            if let Some(frame) = self.fighters[number].play(kit, foe_x) {
                let Fighter { body, source, .. } = self.fighters[number];
                self.show_frame(arena, number, frame, &body, true);
                projectile::launch(&mut self.projectiles, kit, frame, &body, source);
                if frame.super_freeze.0 > 0 {
                    self.super_freeze = Some(SuperFreeze { by: number, left: frame.super_freeze.0 });
                }
            }
            let fighter = &mut self.fighters[number];
            fighter.travel(kit, &arena.stage);
            self.events.extend(fighter.touch_down(kit));
        }
        for number in self.ids() {
            let stopped = self.keep_inside(arena, number);
            if stopped != 0 {
                self.events.extend(self.fighters[number].bounce(
                    &arena.kits[number],
                    Reaction::WallBounce,
                    stopped.signum(),
                ));
            }
            if let State::Stunned(Stun { pusher: Some(pusher), .. }) = self.fighters[number].state
                && !self.fighters[pusher].is_airborne()
            {
                let x = &mut self.fighters[pusher].body.position.x;
                *x = x.saturating_sub(stopped);
            }
        }
    }

    /// Moves a fighter back between the walls, and returns how far outside it was.
    pub(crate) fn keep_inside(&mut self, arena: &Arena, number: FighterId) -> i32 {
        let (wall, x) = (arena.wall(number), &mut self.fighters[number].body.position.x);
        let outside = *x;
        *x = outside.clamp(-wall, wall);
        outside - *x
    }

    fn push_apart(&mut self, arena: &Arena) {
        let solid = |fighter: &Fighter| {
            !matches!(fighter.state, State::Dead | State::Held(_))
                && !fighter.frame(&arena.kits[fighter.source.fighter]).passes_through
        };
        for second in self.ids() {
            self.keep_inside(arena, second);
            for first in self.ids().take(second.index()) {
                let (one, other) = (&self.fighters[first], &self.fighters[second]);
                let (one_kit, other_kit) = (&arena.kits[first], &arena.kits[second]);
                let apart = other.body.position.x - one.body.position.x;
                let overlap = one_kit.half_width + other_kit.half_width - apart.abs();
                let above = other.body.position.y.saturating_sub(one.body.position.y);
                let level = -other_kit.push_height < above && above < one_kit.push_height;
                if overlap <= 0 || !level || !solid(one) || !solid(other) {
                    continue;
                }
                // If both have the same x, as in a corner, the higher one is pushed the way that the lower one faces.
                let side = match (apart.signum(), above) {
                    (0, 0..) => one.body.facing.orient(1),
                    (0, _) => other.body.facing.orient(-1),
                    (side, _) => side,
                };
                let push = side * ((overlap + 1) / 2);
                self.fighters[first].body.position.x -= push;
                self.fighters[second].body.position.x += push - self.keep_inside(arena, first);
                self.fighters[first].body.position.x -= self.keep_inside(arena, second);
                self.keep_inside(arena, first);
            }
        }
    }

    /// Takes control away until the intro has played.
    pub(crate) fn introduce(&mut self, arena: &Arena) {
        for (fighter, kit) in self.fighters.iter_mut().zip(&arena.kits) {
            fighter.enter_state(kit, State::GettingReady, Role::Intro);
        }
    }

    /// Starts the win pose, if the fighter is ready for it. Returns whether it has started.
    pub(crate) fn celebrate(&mut self, arena: &Arena, winner: FighterId) -> bool {
        let fighter = &mut self.fighters[winner];
        if fighter.state == State::Free && !fighter.is_airborne() {
            fighter.body.velocity = Default::default();
            fighter.enter_state(&arena.kits[winner], State::Won, Role::Win);
        }
        fighter.state == State::Won
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub source: Source,
    /// Ticks for which it could have been seen coming.
    pub age: u16,
    pub guard: Guard,
}
