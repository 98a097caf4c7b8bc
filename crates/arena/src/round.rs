//! One tick of a fight, in the order that Ikemen GO uses.

use std::sync::Arc;

use vscc_core::step::{Body, Facing, Position};
use vscc_core::{Environment, Frame, Guard, MoveId, Role, rules};

use crate::cpu::Routes;
use crate::fighter::{State, Stun};
use crate::kit::ActionId;
use crate::projectile::Projectile;
use crate::stage::fine;
use crate::{Event, Fighter, Kit, Pad, Stage};

pub const MAX_FIGHTERS: usize = 8;

/// What stays the same throughout a match.
#[derive(Debug)]
pub struct Arena {
    pub kits: Vec<Arc<Kit>>,
    pub stage: Stage,
    pub(crate) routes: Vec<Routes>,
}

impl Arena {
    /// Takes the first [`MAX_FIGHTERS`] kits.
    pub fn new(kits: impl IntoIterator<Item = impl Into<Arc<Kit>>>, stage: Stage) -> Self {
        let kits: Vec<Arc<Kit>> = kits.into_iter().take(MAX_FIGHTERS).map(Into::into).collect();
        Self { routes: kits.iter().map(|kit| Routes::new(&stage, kit)).collect(), kits, stage }
    }

    /// On a flat stage that suits the tallest.
    pub fn flat(kits: impl IntoIterator<Item = impl Into<Arc<Kit>>>) -> Self {
        let kits: Vec<Arc<Kit>> = kits.into_iter().map(Into::into).collect();
        let tallest = kits.iter().map(|kit| kit.build.height).max().unwrap_or_default();
        Self::new(kits, Stage::flat(tallest))
    }

    /// How far from the middle a fighter's origin can go, in 1/256 pixel.
    pub(crate) fn wall(&self, fighter: usize) -> i32 {
        let half = fine(self.stage.half_width);
        (half - self.kits[fighter].half_width).max(half / 2)
    }
}

/// A fighter or a projectile, for drawing. The frame's boxes are in the arena's pixels, and its offset in the art's.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub owner: usize,
    pub is_projectile: bool,
    pub body: Body,
    pub frame: &'a Frame,
}

/// Everything that changes. A clone is a snapshot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub fighters: Vec<Fighter>,
    pub(crate) projectiles: Vec<Projectile>,
    /// Of the last tick.
    pub events: Vec<Event>,
    pub tick: u32,
    /// Hits leave at least one point of life.
    pub(crate) sparing: bool,
}

impl Round {
    /// Fighters stand in a row from left to right, one and a half of the first one's heights apart if there is room.
    /// Up to half of a crowd starts on the platforms.
    pub fn new(arena: &Arena) -> Self {
        let count = arena.kits.len() as i32;
        let wanted = arena.kits.first().map_or(0, |kit| rules::start_distance(kit.build));
        let mut round = Self::spaced(arena, wanted.min(2 * arena.stage.half_width / count.max(1)));
        let ledges =
            &arena.stage.platforms[..arena.stage.platforms.len().min(if count > 2 { count as usize / 2 } else { 0 })];
        for ledge in ledges {
            let spot = Position { x: fine(ledge.left.midpoint(ledge.right)), y: fine(ledge.height) };
            let on_the_floor = round.fighters.iter_mut().filter(|fighter| fighter.ground == 0);
            if let Some(nearest) = on_the_floor.min_by_key(|fighter| fighter.body.position.x.abs_diff(spot.x)) {
                (nearest.body.position, nearest.ground) = (spot, spot.y);
            }
        }
        round
    }

    pub(crate) fn spaced(arena: &Arena, gap: i32) -> Self {
        let left = -gap * (arena.kits.len() as i32 - 1) / 2;
        let place = |(number, kit): (i32, &Arc<Kit>)| {
            let x = left + number * gap;
            Fighter::new(kit, fine(x), if x > 0 { Facing::Left } else { Facing::Right })
        };
        let fighters = (0..).zip(&arena.kits).map(place).collect();
        Self { fighters, projectiles: Vec::new(), events: Vec::new(), tick: 0, sparing: false }
    }

    /// Plays one tick. Fighters beyond `pads` hold nothing.
    pub fn step(&mut self, arena: &Arena, pads: &[Pad]) {
        self.step_with(arena, pads, None);
    }

    /// As `step`, but a fighter starts a move, whatever its input and cost.
    pub fn step_performing(&mut self, arena: &Arena, pads: &[Pad], fighter: usize, id: MoveId) {
        self.step_with(arena, pads, arena.kits.get(fighter).and_then(|kit| Some((fighter, kit.playable(id)?))));
    }

    pub(crate) fn step_with(&mut self, arena: &Arena, pads: &[Pad], order: Option<(usize, ActionId)>) {
        self.tick += 1;
        self.events.clear();
        for number in 0..self.fighters.len() {
            let ordered = order.filter(|(fighter, _)| *fighter == number).map(|(_, action)| action);
            self.read_input(arena, number, pads.get(number).copied().unwrap_or_default(), ordered);
        }
        // Only now is it known who is threatened, even by an attack with no start-up.
        for number in 0..self.fighters.len() {
            let fighter = &self.fighters[number];
            if !fighter.frozen {
                let backs_off = fighter.history.held.direction(fighter.body.facing).x() < 0;
                let threatened = backs_off && self.threat_to(arena, number).is_some();
                self.fighters[number].steer(&arena.kits[number], threatened);
            }
        }
        let out_of_sight = fine(arena.stage.half_width).unsigned_abs().saturating_mul(2);
        self.projectiles.retain_mut(|flying| {
            flying.body.position.x.unsigned_abs() < out_of_sight && flying.resume(&arena.kits[flying.owner])
        });
        self.move_fighters(arena);
        self.move_projectiles(arena);
        self.push_apart(arena);
        self.carry_victims(arena);
        self.test_hits(arena);
    }

    fn read_input(&mut self, arena: &Arena, number: usize, pad: Pad, ordered: Option<ActionId>) {
        let (kit, fighter) = (&*arena.kits[number], &mut self.fighters[number]);
        fighter.frozen = fighter.freeze > 0;
        fighter.history.record(pad, fighter.frozen);
        if fighter.frozen {
            fighter.freeze -= 1;
            fighter.had_control = false;
            return;
        }
        let may_cancel = fighter.may_cancel(kit);
        fighter.resume(kit);
        if fighter.had_control
            && !fighter.is_airborne()
            && let Some(foe) = self.nearest_foe(number)
        {
            let x = self.fighters[foe].body.position.x;
            self.fighters[number].face(x);
        }
        let fighter = &mut self.fighters[number];
        if let Some(action) = ordered {
            let low = kit.commands.iter().any(|found| found.action == action && found.stances == Environment::CROUCH);
            fighter.start(kit, action, None, if low { Environment::CROUCH } else { fighter.stance() });
        } else if !fighter.obey(kit, may_cancel) {
            return;
        }
        let started = kit.action(fighter.action);
        self.events.extend(started.id.map(|id| Event::Started { fighter: number, id, rank: started.playing.rank }));
    }

    /// The living fighter who is closest, counting height double as another floor is further than it looks.
    pub fn nearest_foe(&self, of: usize) -> Option<usize> {
        let from = self.fighters.get(of)?;
        let foes = self.fighters.iter().enumerate().filter(|(number, foe)| *number != of && foe.is_alive());
        let distance = |foe: &Fighter| {
            u64::from(foe.body.position.x.abs_diff(from.body.position.x))
                + 2 * u64::from(foe.ground.abs_diff(from.ground))
        };
        foes.min_by_key(|(_, foe)| distance(foe)).map(|(number, _)| number)
    }

    /// An attack that makes holding back a block.
    pub(crate) fn threat_to(&self, arena: &Arena, number: usize) -> Option<Threat> {
        let at = self.fighters[number].body.position;
        let near = |body: &Body, range: i32| at.x.abs_diff(body.position.x) <= range.unsigned_abs();
        let guard = |owner: usize, action: ActionId, frame: usize| {
            let action = arena.kits[owner].action(action);
            let under_way = action.playing.frames[frame].strikes().then(|| action.blow_at(frame));
            let coming = under_way.unwrap_or_else(|| action.blows.partition_point(|blow| blow.first_frame < frame));
            action.blows.get(coming).or(action.blows.first()).map_or(Guard::Mid, |blow| blow.guard)
        };
        let of_fighter = |(by, foe): (usize, &Fighter)| {
            let State::Acting(sequence) = foe.state else { return None };
            let (range, last_frame) = arena.kits[by].action(foe.action).threat?;
            (by != number && foe.playhead.frame <= last_frame && near(&foe.body, range)).then(|| Threat {
                by,
                attempt: foe.attempt,
                age: sequence.age,
                guard: guard(by, foe.action, foe.playhead.frame),
            })
        };
        let of_projectile = |projectile: &Projectile| {
            let (by, kit) = (projectile.owner, &arena.kits[projectile.owner]);
            let (range, _) = kit.action(projectile.action).threat?;
            (by != number && projectile.is_armed(kit) && near(&projectile.body, range)).then(|| Threat {
                by,
                attempt: projectile.attempt,
                age: u16::MAX,
                guard: guard(by, projectile.action, projectile.playhead.frame),
            })
        };
        let of_fighters = self.fighters.iter().enumerate().find_map(of_fighter);
        of_fighters.or_else(|| self.projectiles.iter().find_map(of_projectile))
    }

    fn move_fighters(&mut self, arena: &Arena) {
        for (number, kit) in arena.kits.iter().enumerate() {
            let fighter = &mut self.fighters[number];
            if fighter.frozen {
                continue;
            }
            let before = fighter.body;
            let entered = fighter.travel(kit, &arena.stage);
            self.events.extend(fighter.touch_down(kit));
            let leader = if let State::Acting(sequence) = fighter.state { sequence.leader } else { fighter.action };
            if let Some(frame) = entered {
                let attempt = fighter.attempt;
                self.sound_and_spawn(kit, frame, before, (number, attempt, leader));
            }
        }
        for number in 0..self.fighters.len() {
            let stopped = self.keep_inside(arena, number);
            if let State::Stunned(Stun { pusher: Some(pusher), .. }) = self.fighters[number].state
                && !self.fighters[pusher].is_airborne()
            {
                let x = &mut self.fighters[pusher].body.position.x;
                *x = x.saturating_sub(stopped);
            }
        }
    }

    /// Those launched on this tick move too.
    fn move_projectiles(&mut self, arena: &Arena) {
        let mut place = 0;
        while let Some(projectile) = self.projectiles.get_mut(place) {
            let (kit, before) = (&*arena.kits[projectile.owner], projectile.body);
            if !projectile.frozen
                && let Some(frame) = projectile.travel(kit)
            {
                let origin = (projectile.owner, projectile.attempt, projectile.leader);
                self.sound_and_spawn(kit, frame, before, origin);
            }
            place += 1;
        }
    }

    /// `body` is as it was before entering `frame`.
    fn sound_and_spawn(&mut self, kit: &Kit, frame: &Frame, mut body: Body, origin: (usize, u32, ActionId)) {
        let (owner, attempt, leader) = origin;
        self.events.extend(frame.sound.map(|sound| Event::Sound { fighter: owner, sound, at: body.position }));
        if let Some(spawn) = frame.spawn
            && self.projectiles.iter().filter(|flying| flying.owner == owner).count() < rules::MAX_PROJECTILES
        {
            body.enter(frame);
            self.projectiles.extend(Projectile::launch(kit, spawn, &body, owner, attempt, leader));
        }
    }

    /// Returns how far beyond a wall the fighter was.
    pub(crate) fn keep_inside(&mut self, arena: &Arena, number: usize) -> i32 {
        let (wall, x) = (arena.wall(number), &mut self.fighters[number].body.position.x);
        let outside = *x;
        *x = outside.clamp(-wall, wall);
        outside - *x
    }

    fn push_apart(&mut self, arena: &Arena) {
        let solid = |fighter: &Fighter| !matches!(fighter.state, State::Dead | State::Held(_));
        for second in 0..self.fighters.len() {
            self.keep_inside(arena, second);
            for first in 0..second {
                let (one, other) = (&self.fighters[first], &self.fighters[second]);
                let (one_kit, other_kit) = (&arena.kits[first], &arena.kits[second]);
                let apart = other.body.position.x - one.body.position.x;
                let overlap = one_kit.half_width + other_kit.half_width - apart.abs();
                let above = other.body.position.y.saturating_sub(one.body.position.y);
                let level = -other_kit.push_height < above && above < one_kit.push_height;
                if overlap <= 0 || !level || !solid(one) || !solid(other) {
                    continue;
                }
                // On the very same spot, as in a corner, the lower one keeps the side that it had.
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
            fighter.enter_state(kit, State::Rising, Role::Intro);
        }
    }

    /// Starts the win pose, if the fighter is ready for it. Says whether it has started.
    pub(crate) fn celebrate(&mut self, arena: &Arena, winner: usize) -> bool {
        let fighter = &mut self.fighters[winner];
        if fighter.state == State::Free && !fighter.is_airborne() {
            fighter.body.velocity = Default::default();
            fighter.enter_state(&arena.kits[winner], State::Won, Role::Win);
        }
        fighter.state == State::Won
    }

    /// Back to front: the fallen, the others, those who attack, and projectiles.
    pub fn figures<'a>(&self, arena: &'a Arena) -> Vec<Figure<'a>> {
        let depth = |owner: &usize| match self.fighters[*owner].state {
            State::Dead => 0,
            State::Acting(_) | State::Won => 2,
            _ => 1,
        };
        let mut owners: Vec<usize> = (0..self.fighters.len()).rev().collect();
        owners.sort_by_key(depth);
        let fighters = owners.into_iter().map(|owner| {
            let fighter = &self.fighters[owner];
            Figure { owner, is_projectile: false, body: fighter.body, frame: fighter.frame(&arena.kits[owner]) }
        });
        let projectiles = self.projectiles.iter().map(|flying| {
            let frame = flying.frame(&arena.kits[flying.owner]);
            Figure { owner: flying.owner, is_projectile: true, body: flying.body, frame }
        });
        fighters.chain(projectiles).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    pub by: usize,
    pub attempt: u32,
    /// Ticks for which it could have been seen coming.
    pub age: u16,
    pub guard: Guard,
}
