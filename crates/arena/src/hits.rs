//! Hits, blocks, throws and clashes. All are found before any takes effect, so that trades are fair.

use vscc_core::projectile::Projectile;
use vscc_core::runner::{MoveIndex, Runner, Source};
use vscc_core::step::{Body, Facing, Position};
use vscc_core::{Contact, Effect, Frame, Guard, Point, Reaction, Role, Speed, Ticks, Velocity, effect, rules};

use crate::fighter::{State, Stun};
use crate::kit::PreparedHit;
use crate::stage::subpixels;
use crate::{Area, Arena, Combo, Event, FighterId, Impact, Round};

/// One hit of one use of a move, whether or not it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strike {
    source: Source,
    /// The move that is playing, and the place among its hits.
    index: MoveIndex,
    hit: u32,
    facing: Facing,
    /// Its place among the round's projectiles, if it is one.
    projectile: Option<u16>,
}

impl Strike {
    /// The hit of the frame that `runner` is on, and that frame. None unless the frame attacks or grabs.
    fn of<'a>(arena: &'a Arena, source: Source, runner: &Runner, body: &Body) -> Option<(Self, &'a Frame)> {
        let (attack, number) = (arena.kits[source.fighter].prepared(runner.index), runner.playhead.frame());
        let frame = Some(&attack.playing.frames[number]).filter(|frame| frame.strikes())?;
        let (index, hit) = (runner.index, attack.hit_at(number) as u32);
        Some((Self { source, index, hit, facing: body.facing, projectile: None }, frame))
    }

    /// As `of`, but None too if the projectile is frozen or has already landed this hit.
    fn of_projectile<'a>(arena: &'a Arena, flying: &Projectile) -> Option<(Self, &'a Frame)> {
        let found = Self::of(arena, flying.source, &flying.runner, &flying.body);
        found.filter(|(strike, _)| !flying.frozen && flying.can_land(strike.hit))
    }

    pub(crate) fn attacker(&self) -> FighterId {
        self.source.fighter
    }

    fn prepared<'a>(&self, arena: &'a Arena) -> &'a PreparedHit {
        &arena.kits[self.attacker()].prepared(self.index).hits[self.hit as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Hit,
    Blocked,
    /// By armour.
    Absorbed,
    Grabbed,
}

#[derive(Clone, Copy, Debug)]
struct Collision {
    strike: Strike,
    victim: FighterId,
    outcome: Outcome,
    at: Position,
}

impl Round {
    pub(crate) fn test_hits(&mut self, arena: &Arena) {
        self.clash_projectiles(arena);
        let mut collisions = Vec::new();
        for fighter in self.fighters.iter().filter(|fighter| !fighter.frozen) {
            if let State::Acting(sequence) = fighter.state
                && let Some((strike, frame)) = Strike::of(arena, fighter.source, &fighter.runner, &fighter.body)
            {
                let untouched = self.ids().filter(|victim| sequence.touched & (1 << victim.0) == 0);
                let found = untouched.filter_map(|victim| self.collision(arena, strike, frame, &fighter.body, victim));
                collisions.extend(found.take(if frame.contact == Contact::Grab { 1 } else { usize::MAX }));
            }
        }
        for (place, flying) in (0..).zip(&self.projectiles) {
            if let Some((strike, frame)) = Strike::of_projectile(arena, flying) {
                let strike = Strike { projectile: Some(place), ..strike };
                collisions
                    .extend(self.ids().find_map(|victim| self.collision(arena, strike, frame, &flying.body, victim)));
            }
        }
        if !collisions.is_empty() {
            self.resolve(arena, &collisions);
        }
    }

    fn collision(
        &self,
        arena: &Arena,
        strike: Strike,
        frame: &Frame,
        body: &Body,
        victim: FighterId,
    ) -> Option<Collision> {
        let target = &self.fighters[victim];
        let (hit, guard) = (&strike.prepared(arena).hit, strike.prepared(arena).guard);
        let is_exposed = match target.state {
            _ if victim == strike.attacker() => false,
            State::Lying { .. } if !hit.hits_lying => false,
            State::GettingReady | State::Dead | State::Won => false,
            State::Held(grab) => grab.attacker() == strike.attacker(),
            _ => target.juggles < rules::JUGGLE_LIMIT || target.was_last_hit_by(strike.source),
        };
        let is_lying = matches!(target.state, State::Lying { .. });
        if !is_exposed || !(is_lying || if target.is_airborne() { hit.hits_airborne } else { hit.hits_grounded }) {
            return None;
        }
        let theirs = target.frame(&arena.kits[victim]);
        let touch = |boxes, outcome| {
            Area::touch(&frame.boxes, body, boxes, &target.body).map(|at| Collision { strike, victim, outcome, at })
        };
        if frame.contact == Contact::Grab && strike.projectile.is_none() {
            let reachable = !target.is_airborne() || self.fighters[strike.attacker()].is_airborne();
            let in_stun = matches!(target.state, State::Stunned(_) | State::KnockedDown | State::Held(_));
            return touch(&theirs.targets, Outcome::Grabbed).filter(|_| reachable && !in_stun && !theirs.dodges_throws);
        }
        if if strike.projectile.is_some() { theirs.dodges_projectiles } else { theirs.dodges_strikes } {
            return None;
        }
        let stops = match target.role {
            Some(Role::Block) if target.is_airborne() => matches!(guard, Guard::Mid | Guard::Overhead),
            _ => !target.is_reeling() && rules::block_stops(guard, target.is_crouching()),
        };
        let has_armour = matches!(target.state, State::Acting(_)) && target.runner.defended < theirs.armour;
        let block = touch(theirs.boxes_of(Contact::Block), Outcome::Blocked).filter(|_| stops);
        block.or_else(|| touch(&theirs.targets, if has_armour { Outcome::Absorbed } else { Outcome::Hit }))
    }

    fn resolve(&mut self, arena: &Arena, collisions: &[Collision]) {
        // A grab fails if the grabber, or its victim, is hit or grabbed by anything else on the same tick.
        let holds = |(place, grab): &(usize, &Collision)| {
            let spoils = |(at, other): (usize, &Collision)| {
                at != *place && (other.victim == grab.strike.attacker() || other.victim == grab.victim)
            };
            grab.outcome != Outcome::Grabbed || !collisions.iter().enumerate().any(spoils)
        };
        for Collision { strike, victim, .. } in collisions.iter().filter(|it| it.strike.projectile.is_none()) {
            if let State::Acting(sequence) = &mut self.fighters[strike.attacker()].state {
                sequence.touched |= 1 << victim.0;
            }
        }
        let effective = || collisions.iter().enumerate().filter(holds).map(|(_, collision)| *collision);
        effective().for_each(|collision| self.apply_to_attacker(arena, collision));
        effective().for_each(|collision| self.apply_to_victim(arena, collision));
    }

    fn apply_to_attacker(&mut self, arena: &Arena, Collision { strike, outcome, .. }: Collision) {
        let freeze = if outcome == Outcome::Grabbed { 0 } else { strike.prepared(arena).hit.freeze().0 };
        let attacker = &mut self.fighters[strike.attacker()];
        if let State::Acting(sequence) = &mut attacker.state
            && attacker.source.is_same_attempt(strike.source)
        {
            sequence.contact |= outcome != Outcome::Grabbed;
            if strike.projectile.is_none() {
                attacker.runner.has_hit |= outcome != Outcome::Blocked;
                attacker.runner.was_blocked |= outcome == Outcome::Blocked;
            }
        }
        match strike.projectile.map(|place| &mut self.projectiles[usize::from(place)]) {
            Some(projectile) => {
                projectile.land(strike.hit);
                projectile.freeze = freeze;
            }
            None => attacker.freeze = attacker.freeze.max(freeze),
        }
    }

    fn apply_to_victim(&mut self, arena: &Arena, collision: Collision) {
        let Collision { strike, victim: number, outcome, at } = collision;
        let (kit, their_kit) = (&arena.kits[strike.attacker()], &arena.kits[number]);
        if !self.fighters[number].is_in_combo() {
            self.fighters[strike.attacker()].combo_moves = 0;
        }
        let attacker = &self.fighters[strike.attacker()];
        let (earlier_moves, counters_bonus) = (attacker.combo_moves, attacker.damage_bonus(kit));
        let victim = &mut self.fighters[number];
        if !victim.is_in_combo() && victim.is_alive() {
            victim.combo = Combo::default();
        }
        if outcome == Outcome::Grabbed {
            victim.enter_state(their_kit, State::Held(strike), Role::Struck);
            victim.body = Body { velocity: Velocity::default(), facing: strike.facing.turned(), ..victim.body };
            (victim.landed, victim.held_for, victim.reaction) = (false, 0, Reaction::Usual);
            return self.free_victims_of(number);
        }
        let (prepared, leader, blocked) =
            (strike.prepared(arena), kit.prepared(strike.source.leader), outcome == Outcome::Blocked);
        let (Some(of_move), Some(id)) = (leader.id, kit.prepared(strike.index).id) else { return };
        let full = leader.score.damage_of(id, prepared.first_frame);
        let (hit, absorbed) = (&prepared.hit, outcome == Outcome::Absorbed);
        let is_attacking = matches!(victim.state, State::Acting(_)) && their_kit.prepared(victim.runner.index).attacks;
        let is_counter_hit = !blocked && is_attacking && hit.counter_bonus.0 > 0;
        let bonus = counters_bonus + if is_counter_hit { hit.counter_bonus.0.into() } else { 0 };
        let unscaled = if blocked { rules::chip(full, leader.playing.rank) } else { full };
        let damage = rules::scaled_damage(unscaled, kit.character.scaling, earlier_moves, bonus);
        if (blocked || absorbed) && matches!(victim.state, State::Acting(_)) {
            victim.runner.defended = victim.runner.defended.saturating_add(1);
        }
        let was_alive = victim.is_alive();
        victim.life = victim.life.saturating_sub(damage).max(self.no_knockouts.into());
        if outcome == Outcome::Hit {
            victim.combo = Combo { hits: victim.combo.hits + 1, damage: victim.combo.damage.saturating_add(damage) };
        }
        victim.freeze = victim.freeze.max(prepared.hit.freeze().0);
        let (earned, for_victim) = rules::meter_for(full, blocked, leader.playing.meter_cost);
        victim.gain_meter(for_victim);
        let sound = if blocked { prepared.hit.block_sound } else { prepared.hit.hit_sound };
        let spark = if blocked { hit.block_spark } else { hit.spark };
        let impact = Impact {
            attacker: strike.attacker(),
            victim: number,
            of_move,
            attempt: strike.source.attempt,
            at,
            damage,
            blocked,
            absorbed,
            is_counter_hit,
            has_spark: spark.is_some(),
            weight: prepared.hit.weight,
            has_sound: sound.is_some(),
            combo: victim.combo,
            knocks_down: hit.floors() && outcome == Outcome::Hit,
            knocks_out: was_alive && !victim.is_alive(),
        };
        self.fighters[strike.attacker()].gain_meter(earned);
        self.events.extend(sound.map(|sound| Event::Sound { fighter: strike.attacker(), sound }));
        self.events.push(Event::Hit(impact));
        self.events.extend((hit.shake.0 > 0 && !blocked).then_some(Event::Shake(hit.shake)));
        if let Some(spark) = spark {
            let from = Body { position: at, facing: strike.facing, ..Body::default() };
            effect::begin(
                &mut self.effects,
                &**kit,
                Effect::new(spark, Point::default()),
                &from,
                strike.attacker(),
                false,
            );
        }
        self.react(arena, collision);
    }

    /// Stuns, launches or knocks down the victim.
    fn react(&mut self, arena: &Arena, Collision { strike, victim: number, outcome, .. }: Collision) {
        let (hit, kit, victim) = (&strike.prepared(arena).hit, &*arena.kits[number], &mut self.fighters[number]);
        let push = Speed(strike.facing.orient(hit.impact.x.0));
        let slide = Some(push);
        let pusher = strike.projectile.is_none().then_some(strike.attacker());
        let stun = |length: Ticks, blocking, slide| {
            State::Stunned(Stun { left: length.0, length, blocking, slide, pusher: pusher.filter(|_| slide.is_some()) })
        };
        if victim.is_alive() {
            match (outcome, victim.role) {
                _ if matches!(victim.state, State::Held(_)) => return,
                (Outcome::Blocked, Some(role @ (Role::Block | Role::CrouchBlock))) => {
                    let airborne = victim.is_airborne() && kit.character.air_block;
                    if airborne {
                        victim.body.velocity = Velocity { x: push, y: Speed(0) };
                    }
                    victim.reaction = Reaction::Usual;
                    return victim.enter_state(kit, stun(hit.block_stun(), true, slide.filter(|_| !airborne)), role);
                }
                (Outcome::Blocked | Outcome::Absorbed, _) => return,
                _ => {}
            }
        }
        let airborne = victim.is_airborne();
        let is_lying = matches!(victim.state, State::Lying { .. });
        if (is_lying || (airborne && victim.is_reeling())) && !victim.was_last_hit_by(strike.source) {
            victim.juggles = victim.juggles.saturating_add(1);
        }
        victim.last_hit_by = Some(strike.source);
        (victim.reaction, victim.fall_damage) = (hit.reaction, hit.fall_damage);
        let crumples = hit.reaction == Reaction::Crumple && !airborne && !is_lying && victim.is_alive();
        let floors = hit.floors() || !victim.is_alive() || victim.state == State::KnockedDown || is_lying;
        let launch = rules::launch(hit, floors, airborne, kit.build, kit.gravity).filter(|_| !crumples);
        let (state, role) = match launch {
            _ if !victim.is_alive() => (State::Dead, Role::Die),
            _ if crumples => (stun(hit.hit_stun().max(rules::CRUMPLE), false, Some(Speed(0))), Role::Struck),
            _ if floors => (State::KnockedDown, Role::Knockdown),
            Some(_) => (stun(hit.hit_stun(), false, None), Role::AirStruck),
            None if victim.is_crouching() => (stun(hit.hit_stun(), false, slide), Role::CrouchStruck),
            None => (stun(hit.hit_stun(), false, slide), Role::Struck),
        };
        let flight = launch.unwrap_or_default();
        victim.body.velocity = Velocity { x: Speed(strike.facing.orient(flight.x.0)), y: flight.y };
        victim.body.facing = strike.facing.turned();
        victim.enter_state(kit, state, role);
        victim.landed = false;
        self.free_victims_of(number);
    }

    fn free_victims_of(&mut self, grabber: FighterId) {
        let held =
            self.fighters.iter_mut().filter(|held| matches!(held.state, State::Held(by) if by.attacker() == grabber));
        held.for_each(|held| held.regain_control());
    }

    /// Puts each grabbed fighter at the hold point, or lets go.
    pub(crate) fn carry_victims(&mut self, arena: &Arena) {
        for victim in self.ids() {
            let State::Held(strike) = self.fighters[victim].state else { continue };
            let grabber = &self.fighters[strike.attacker()];
            let (body, frame) = (grabber.body, grabber.frame(&arena.kits[strike.attacker()]));
            let throwing = matches!(grabber.state, State::Acting(_)) && grabber.source.is_same_attempt(strike.source);
            let (held, window) = (&self.fighters[victim], arena.kits[strike.attacker()].character.throw_break);
            let may_break =
                throwing && (1..=window.0).contains(&held.held_for) && !strike.prepared(arena).hit.unbreakable;
            match frame.hold.filter(|_| throwing) {
                _ if may_break && held.input.taps_a_button() => self.break_throw(arena, strike.attacker(), victim),
                Some(hold) => {
                    let at = body.locate(hold);
                    self.fighters[victim].body.position = Position { y: at.y.max(grabber.ground), ..at };
                    self.keep_inside(arena, victim);
                    let held = &mut self.fighters[victim];
                    held.ground = arena.stage.ground_under(held.body.position);
                }
                None if throwing && !frame.boxes_of(Contact::Grab).is_empty() => {}
                None => {
                    let held = &mut self.fighters[victim];
                    // A stun of no length, so that the throw adds to the combo of any hits struck during the hold.
                    let (left, length) = Default::default();
                    held.state = State::Stunned(Stun { left, length, blocking: false, slide: None, pusher: None });
                    let mut at = held.body.position;
                    at.y = at.y.saturating_add(subpixels(arena.kits[victim].build.height / 2));
                    let strike = Strike { facing: body.facing, ..strike };
                    let grabber = &mut self.fighters[strike.attacker()];
                    grabber.freeze = grabber.freeze.max(strike.prepared(arena).hit.freeze().0);
                    self.apply_to_victim(arena, Collision { strike, victim, outcome: Outcome::Hit, at });
                }
            }
        }
    }

    /// Both are unharmed, and are pushed apart as if they had blocked.
    fn break_throw(&mut self, arena: &Arena, grabber: FighterId, victim: FighterId) {
        let (facing, push) = (self.fighters[grabber].body.facing, rules::break_push(arena.kits[grabber].build));
        for (number, away) in [(grabber, -push), (victim, push)] {
            let (fighter, length, speed) =
                (&mut self.fighters[number], rules::BREAK_STUN, Speed(facing.orient(away.0)));
            fighter.body.velocity = Velocity { x: speed, y: Speed(0) };
            let slide = Some(speed).filter(|_| !fighter.is_airborne());
            let stun = Stun { left: length.0, length, blocking: true, slide, pusher: None };
            fighter.reaction = Reaction::Usual;
            fighter.enter_state(&arena.kits[number], State::Stunned(stun), Role::Block);
        }
        let [from, to] = [grabber, victim].map(|number| self.fighters[number].body.position);
        let y = from.y.saturating_add(subpixels(arena.kits[grabber].build.height * 2 / 3));
        self.events.push(Event::ThrowBroken { at: Position { x: from.x.midpoint(to.x), y } });
    }

    /// Opposing projectiles that touch each use up a hit, so the one that has more hits flies on.
    fn clash_projectiles(&mut self, arena: &Arena) {
        for second in 1..self.projectiles.len() {
            for first in 0..second {
                let (one, other) = (&self.projectiles[first], &self.projectiles[second]);
                if one.source.fighter != other.source.fighter
                    && let Some((one_strike, one_frame)) = Strike::of_projectile(arena, one)
                    && let Some((other_strike, other_frame)) = Strike::of_projectile(arena, other)
                    && let Some(at) = Area::touch(&one_frame.boxes, &one.body, &other_frame.boxes, &other.body)
                {
                    self.projectiles[first].land(one_strike.hit);
                    self.projectiles[second].land(other_strike.hit);
                    self.events.push(Event::Clash { at });
                }
            }
        }
    }
}
