//! Hits, blocks, throws and clashes. All are found before any takes effect, so that trades are fair.

use vscc_core::step::{Body, Facing, Position};
use vscc_core::{Contact, Frame, Role, Speed, Ticks, Velocity, rules};

use crate::fighter::{State, Stun};
use crate::kit::{ActionId, Blow};
use crate::stage::{fine, on_stage};
use crate::{Area, Arena, Combo, Event, Impact, Round};

/// One blow of one use of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strike {
    pub attacker: usize,
    attempt: u32,
    leader: ActionId,
    action: ActionId,
    blow: usize,
    facing: Facing,
    /// Its place among the round's projectiles, if it is one.
    projectile: Option<usize>,
}

impl Strike {
    fn blow<'a>(&self, arena: &'a Arena) -> &'a Blow {
        &arena.kits[self.attacker].action(self.action).blows[self.blow]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Hit,
    Blocked,
    Grabbed,
}

#[derive(Clone, Copy, Debug)]
struct Meeting {
    strike: Strike,
    victim: usize,
    outcome: Outcome,
    at: Position,
}

impl Round {
    pub(crate) fn test_hits(&mut self, arena: &Arena) {
        self.clash_projectiles(arena);
        let mut meetings = Vec::new();
        for (attacker, (fighter, kit)) in self.fighters.iter().zip(&arena.kits).enumerate() {
            let (State::Acting(sequence), frame) = (&fighter.state, fighter.frame(kit)) else { continue };
            if fighter.frozen || !frame.strikes() {
                continue;
            }
            let (attempt, leader, action) = (fighter.attempt, sequence.leader, fighter.action);
            let (blow, facing) = (kit.action(action).blow_at(fighter.playhead.frame), fighter.body.facing);
            let strike = Strike { attacker, attempt, leader, action, blow, facing, projectile: None };
            let unmet = (0..self.fighters.len()).filter(|victim| sequence.met & (1 << victim) == 0);
            let found = unmet.filter_map(|victim| self.meeting(arena, strike, frame, &fighter.body, victim));
            meetings.extend(found.take(if frame.contact == Contact::Grab { 1 } else { usize::MAX }));
        }
        for (place, flying) in self.projectiles.iter().enumerate() {
            let (attacker, kit) = (flying.owner, &arena.kits[flying.owner]);
            if flying.strikes(kit) {
                let (attempt, leader, action) = (flying.attempt, flying.leader, flying.action);
                let (blow, facing) = (kit.action(action).blow_at(flying.playhead.frame), flying.body.facing);
                let strike = Strike { attacker, attempt, leader, action, blow, facing, projectile: Some(place) };
                let meeting = |victim| self.meeting(arena, strike, flying.frame(kit), &flying.body, victim);
                meetings.extend((0..self.fighters.len()).find_map(meeting));
            }
        }
        if !meetings.is_empty() {
            self.settle(arena, &meetings);
        }
    }

    fn meeting(&self, arena: &Arena, strike: Strike, frame: &Frame, body: &Body, victim: usize) -> Option<Meeting> {
        let target = &self.fighters[victim];
        let is_exposed = match target.state {
            _ if victim == strike.attacker => false,
            State::Lying { .. } | State::Rising | State::Dead | State::Won => false,
            State::Held(grab) => grab.attacker == strike.attacker,
            _ => target.juggles < rules::JUGGLE_LIMIT || target.last_hit_by == Some((strike.attacker, strike.attempt)),
        };
        if !is_exposed {
            return None;
        }
        let theirs = target.frame(&arena.kits[victim]);
        let touch = |boxes, outcome| {
            Area::touch(&frame.boxes, body, boxes, &target.body).map(|at| Meeting { strike, victim, outcome, at })
        };
        if frame.contact == Contact::Grab && strike.projectile.is_none() {
            let reachable = !target.is_airborne() || self.fighters[strike.attacker].is_airborne();
            let in_stun = matches!(target.state, State::Stunned(_) | State::Floored | State::Held(_));
            return touch(&theirs.targets, Outcome::Grabbed).filter(|_| reachable && !in_stun);
        }
        let stops = !target.is_reeling() && rules::stops(strike.blow(arena).guard, target.is_crouching());
        let block = touch(theirs.boxes_of(Contact::Block), Outcome::Blocked).filter(|_| stops);
        block.or_else(|| touch(&theirs.targets, Outcome::Hit))
    }

    fn settle(&mut self, arena: &Arena, meetings: &[Meeting]) {
        // A blow beats a grab, and two grabs break each other.
        let holds = |(place, grab): &(usize, &Meeting)| {
            let spoils = |(at, other): (usize, &Meeting)| {
                at != *place && (other.victim == grab.strike.attacker || other.victim == grab.victim)
            };
            grab.outcome != Outcome::Grabbed || !meetings.iter().enumerate().any(spoils)
        };
        for meeting in meetings {
            if let (None, State::Acting(sequence)) =
                (meeting.strike.projectile, &mut self.fighters[meeting.strike.attacker].state)
            {
                sequence.met |= 1 << meeting.victim;
            }
        }
        let effective = || meetings.iter().enumerate().filter(holds).map(|(_, meeting)| *meeting);
        effective().for_each(|meeting| self.credit(arena, meeting));
        effective().for_each(|meeting| self.suffer(arena, meeting));
    }

    /// The attacker's side of a meeting.
    fn credit(&mut self, arena: &Arena, Meeting { strike, outcome, .. }: Meeting) {
        let freeze = if outcome == Outcome::Grabbed { 0 } else { strike.blow(arena).hit.freeze().0 };
        let attacker = &mut self.fighters[strike.attacker];
        if let State::Acting(sequence) = &mut attacker.state
            && attacker.attempt == strike.attempt
        {
            sequence.contact |= outcome != Outcome::Grabbed;
            sequence.hit |= outcome != Outcome::Blocked && strike.projectile.is_none();
        }
        match strike.projectile.map(|place| &mut self.projectiles[place]) {
            Some(projectile) => {
                projectile.spend(&arena.kits[strike.attacker]);
                projectile.freeze = freeze;
            }
            None => attacker.freeze = attacker.freeze.max(freeze),
        }
    }

    /// The victim's side.
    fn suffer(&mut self, arena: &Arena, meeting: Meeting) {
        let Meeting { strike, victim: number, outcome, at } = meeting;
        let (kit, their_kit) = (&arena.kits[strike.attacker], &arena.kits[number]);
        let victim = &mut self.fighters[number];
        if !victim.is_reeling() && victim.is_alive() {
            victim.combo = Combo::default();
        }
        if outcome == Outcome::Grabbed {
            victim.enter_state(their_kit, State::Held(strike), Role::Struck);
            victim.body = Body { velocity: Velocity::default(), facing: strike.facing.turned(), ..victim.body };
            victim.interrupt();
            return self.free_victims_of(number);
        }
        let (blow, leader, blocked) = (strike.blow(arena), kit.action(strike.leader), outcome == Outcome::Blocked);
        let (Some(of_move), Some(id)) = (leader.id, kit.action(strike.action).id) else { return };
        let full = leader.score.damage_of(id, blow.first_frame);
        let damage = if blocked { rules::chip(full, leader.playing.rank) } else { full };
        let was_alive = victim.is_alive();
        victim.life = victim.life.saturating_sub(damage).max(self.sparing.into());
        if !blocked {
            victim.combo = Combo { hits: victim.combo.hits + 1, damage: victim.combo.damage.saturating_add(damage) };
        }
        victim.freeze = victim.freeze.max(blow.hit.freeze().0);
        let (earned, consolation) = rules::meter_for(full, blocked, leader.playing.meter_cost);
        victim.gain_meter(consolation);
        let sound = if blocked { blow.hit.block_sound } else { blow.hit.hit_sound };
        let impact = Impact {
            attacker: strike.attacker,
            victim: number,
            of_move,
            attempt: strike.attempt,
            at,
            damage,
            blocked,
            weight: blow.hit.weight,
            has_sound: sound.is_some(),
            combo: victim.combo,
            knocks_down: blow.hit.knocks_down && !blocked,
            knocks_out: was_alive && !victim.is_alive(),
        };
        self.fighters[strike.attacker].gain_meter(earned);
        self.events.extend(sound.map(|sound| Event::Sound { fighter: strike.attacker, sound, at }));
        self.events.push(Event::Hit(impact));
        self.react(arena, meeting);
    }

    fn react(&mut self, arena: &Arena, Meeting { strike, victim: number, outcome, .. }: Meeting) {
        let (hit, kit, victim) = (&strike.blow(arena).hit, &*arena.kits[number], &mut self.fighters[number]);
        let slide = Some(Speed(strike.facing.orient(hit.impact.x.0)));
        let pusher = strike.projectile.is_none().then_some(strike.attacker);
        let stun = |length: Ticks, blocking, slide| {
            State::Stunned(Stun { left: length.0, length, blocking, slide, pusher: pusher.filter(|_| slide.is_some()) })
        };
        if victim.is_alive() {
            match (outcome, victim.role) {
                _ if matches!(victim.state, State::Held(_)) => return,
                (Outcome::Blocked, Some(role @ (Role::Block | Role::CrouchBlock))) => {
                    return victim.enter_state(kit, stun(hit.block_stun(), true, slide), role);
                }
                (Outcome::Blocked, _) => return,
                _ => {}
            }
        }
        let (airborne, by) = (victim.is_airborne(), Some((strike.attacker, strike.attempt)));
        if airborne && victim.is_reeling() && victim.last_hit_by != by {
            victim.juggles = victim.juggles.saturating_add(1);
        }
        victim.last_hit_by = by;
        let floors = hit.knocks_down || !victim.is_alive() || victim.state == State::Floored;
        let launch = rules::launch(hit, floors, airborne, kit.build, kit.gravity);
        let (state, role) = match launch {
            _ if !victim.is_alive() => (State::Dead, Role::Die),
            _ if floors => (State::Floored, Role::Knockdown),
            Some(_) => (stun(hit.hit_stun(), false, None), Role::AirStruck),
            None if victim.is_crouching() => (stun(hit.hit_stun(), false, slide), Role::CrouchStruck),
            None => (stun(hit.hit_stun(), false, slide), Role::Struck),
        };
        let flight = launch.unwrap_or_default();
        victim.body.velocity = Velocity { x: Speed(strike.facing.orient(flight.x.0)), y: flight.y };
        victim.body.facing = strike.facing.turned();
        victim.enter_state(kit, state, role);
        victim.interrupt();
        self.free_victims_of(number);
    }

    fn free_victims_of(&mut self, grabber: usize) {
        let held =
            self.fighters.iter_mut().filter(|held| matches!(held.state, State::Held(by) if by.attacker == grabber));
        held.for_each(|held| held.regain_control());
    }

    /// Puts each grabbed fighter at the hold point, or lets go.
    pub(crate) fn carry_victims(&mut self, arena: &Arena) {
        for victim in 0..self.fighters.len() {
            let State::Held(strike) = self.fighters[victim].state else { continue };
            let grabber = &self.fighters[strike.attacker];
            let (body, frame) = (grabber.body, grabber.frame(&arena.kits[strike.attacker]));
            let throwing = matches!(grabber.state, State::Acting(_)) && grabber.attempt == strike.attempt;
            match frame.hold.filter(|_| throwing) {
                Some(hold) => {
                    let at = on_stage(hold, &body);
                    self.fighters[victim].body.position = Position { y: at.y.max(grabber.ground), ..at };
                    self.keep_inside(arena, victim);
                    let held = &mut self.fighters[victim];
                    held.ground = arena.stage.ground_under(held.body.position);
                }
                None if throwing && !frame.boxes_of(Contact::Grab).is_empty() => {}
                None => {
                    let held = &mut self.fighters[victim];
                    // Reeling, so that blows struck during the hold stay in the combo.
                    let (left, length) = Default::default();
                    held.state = State::Stunned(Stun { left, length, blocking: false, slide: None, pusher: None });
                    let mut at = held.body.position;
                    at.y = at.y.saturating_add(fine(arena.kits[victim].build.height / 2));
                    let strike = Strike { facing: body.facing, ..strike };
                    let grabber = &mut self.fighters[strike.attacker];
                    grabber.freeze = grabber.freeze.max(strike.blow(arena).hit.freeze().0);
                    self.suffer(arena, Meeting { strike, victim, outcome: Outcome::Hit, at });
                }
            }
        }
    }

    /// Each loses a hit, so one with more hits flies on.
    fn clash_projectiles(&mut self, arena: &Arena) {
        for second in 1..self.projectiles.len() {
            for first in 0..second {
                let (one, other) = (self.projectiles[first], self.projectiles[second]);
                let (one_kit, other_kit) = (&arena.kits[one.owner], &arena.kits[other.owner]);
                if one.owner != other.owner
                    && one.strikes(one_kit)
                    && other.strikes(other_kit)
                    && let Some(at) =
                        Area::touch(&one.frame(one_kit).boxes, &one.body, &other.frame(other_kit).boxes, &other.body)
                {
                    self.projectiles[first].spend(one_kit);
                    self.projectiles[second].spend(other_kit);
                    self.events.push(Event::Clash { at });
                }
            }
        }
    }
}
