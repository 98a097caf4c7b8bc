//! Which attacks land on the twin, and what they do to it. Only the fighter's side attacks, and nothing is blocked.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vscc_core::Rect;

use super::{FIGHTER, TWIN, World};
use crate::convert::engine::{Firing, Machine, Value, Vector};
use crate::read::cns::Controller;
use crate::report::Report;

const USUAL_AIR_TIME: i32 = 20;
const USUAL_BOUNCE: f64 = -4.5;

/// What the last hit has done to a fighter.
#[derive(Clone, Copy, Default)]
pub(super) struct Reeling {
    pub shake: i32,
    pub time: i32,
    slide_time: i32,
    /// x is its own forward.
    pub speed: Vector,
    gravity: f64,
    pub falls: bool,
    pub bounce: f64,
    pub fall_damage: f64,
    animation: i32,
    kind: i32,
    id: i32,
    damage: f64,
    /// The hits of the combo, and the juggle points that the fighter itself has spent on it.
    count: i32,
    juggled: i32,
    /// What `DefenceMulSet` gave.
    pub weakness: Option<f64>,
    /// What falls and super pauses have multiplied its defence by, until it recovers.
    toughness: Option<f64>,
}

impl Reeling {
    pub(super) fn go_on(&mut self, is_reeling: bool) {
        match self.shake {
            _ if !is_reeling => *self = Self { time: -1, weakness: self.weakness, ..Self::default() },
            1.. => self.shake -= 1,
            _ => self.time = self.time.max(0) - 1,
        }
    }

    pub(super) fn toughen(&mut self, factor: f64) {
        self.toughness = Some(self.toughness.unwrap_or(1.0) * factor);
    }

    pub(super) fn variable(&self, name: &str) -> Value {
        match name {
            "xvel" => Value::float(self.speed.x),
            "yvel" => Value::float(self.speed.y),
            "yaccel" => Value::float(self.gravity),
            "fall.yvel" => Value::float(self.bounce),
            _ => Value::integer(match name {
                "animtype" => self.animation,
                "groundtype" | "airtype" | "type" => self.kind,
                "hitshaketime" => self.shake,
                "hittime" | "ctrltime" => self.time,
                "slidetime" => self.slide_time,
                "fall" => self.falls.into(),
                "fall.damage" => self.fall_damage as i32,
                "damage" => self.damage as i32,
                "hitcount" => self.count,
                "chainid" | "hitid" => self.id,
                _ => 0,
            }),
        }
    }
}

/// A hit that landed.
#[derive(Clone)]
pub struct Landing<'a> {
    pub hit: Firing<'a>,
    pub damage: f64,
    /// The ticks that the fighter had played of its move.
    pub tick: usize,
}

/// What a `Projectile` controller has launched.
#[derive(Clone)]
pub(super) struct Shot<'a> {
    flying: Machine<'a>,
    id: i32,
    hits: i32,
    /// The ticks left of its life, and until it can hit again. It never reaches 0 from below.
    lifetime: i32,
    rests_for: i32,
}

impl<'a> Shot<'a> {
    pub(super) fn of(order: &Firing<'a>, position: Vector, attack: f64) -> Option<Self> {
        let whole = |key, usual| order.machine.whole(order.controller, key).unwrap_or(usual);
        let launched = Machine::launched(order, Vector::default(), &mut Report::muted())?;
        let flying = Machine { position, attack, facing: order.machine.facing, ..launched };
        let (id, hits, lifetime) = (whole("projid", 0), whole("projhits", 1), whole("projremovetime", -1));
        Some(Self { flying, id, hits, lifetime, rests_for: 0 })
    }
}

impl<'a> Machine<'a> {
    /// What damage to it is multiplied by, apart from its `defence`.
    pub(super) fn weakness(&self) -> f64 {
        let Reeling { weakness, toughness, .. } = self.player.reeling;
        weakness.filter(|_| self.move_type == 'H').unwrap_or(1.0) / toughness.unwrap_or(1.0)
    }

    /// Its attack boxes or its target boxes on the stage: left, right, top and bottom.
    fn boxes(&self, attacks: bool) -> impl Iterator<Item = [f64; 4]> + use<'a> {
        let element = self.action.and_then(|action| action.elements.get(self.player.element));
        let boxes: &[Rect] = element.map_or(&[], |it| if attacks { &it.attacks } else { &it.targets });
        let size = self.player.size.unwrap_or(Vector { x: self.script.scale, y: self.script.scale });
        let (at, facing) = (self.position, self.facing);
        boxes.iter().map(move |rect| {
            let [back, front] = [rect.left, rect.right].map(|x| at.x + f64::from(x) * size.x * facing);
            let [top, bottom] = [rect.top, rect.bottom].map(|y| at.y - f64::from(y) * size.y);
            [back.min(front), back.max(front), top, bottom]
        })
    }

    /// Whether its attack boxes, or else its target boxes, meet the other's target boxes.
    pub(super) fn touches(&self, other: &Self, attacks: bool) -> bool {
        let meets = |own: [f64; 4]| {
            other.boxes(false).any(|it| own[0] < it[1] && it[0] < own[1] && own[2] < it[3] && it[2] < own[3])
        };
        self.boxes(attacks).any(meets)
    }

    fn is_open_to(&self, hit: &Firing<'a>) -> bool {
        let (fields, reeling, is_reeling) = (&hit.controller.fields, &self.player.reeling, self.move_type == 'H');
        let flags = fields.get("hitflag").map_or("MAF".to_owned(), |_| fields.upper("hitflag"));
        let stance: &[char] = match self.stance {
            'S' => &['H', 'M'],
            'C' => &['L', 'M'],
            'A' => &['A'],
            _ => &['D'],
        };
        let id = |key| hit.machine.whole(hit.controller, key).filter(|id| *id >= 0);
        let kind = "ATP".chars().position(|kind| fields.upper("attr").ends_with(kind)).unwrap_or(0);
        flags.contains(stance)
            && (flags.contains('F') || !(is_reeling && reeling.falls))
            && !flags.contains(if is_reeling { '-' } else { '+' })
            && id("chainid").is_none_or(|id| id == reeling.id)
            && id("nochainid").is_none_or(|id| !is_reeling || id != reeling.id)
            && fields.letter("affectteam") != Some('F')
            && !self.player.defence.dodges[kind]
    }

    /// Takes a hit, and gives the damage. `by` is where it comes from.
    fn take(&mut self, hit: &Firing<'a>, by: &Self, times: i32) -> f64 {
        let (script, fields) = (self.script, &hit.controller.fields);
        let given = |key, index| hit.machine.given(hit.controller, key, index);
        let whole = |key| hit.machine.whole(hit.controller, key);
        let raw = given("damage", 0).unwrap_or(0.0).trunc() * f64::from(times);
        let damage = (raw * by.attack * script.strength("data.attack") * self.weakness()).round().max(raw.min(1.0));
        let (old, is_up) = (self.player.reeling, self.stance == 'A');
        let key = match self.stance {
            'L' if fields.get("down.velocity").is_some() => "down.velocity",
            'L' | 'A' => "air.velocity",
            _ => "ground.velocity",
        };
        let mut speed = hit.machine.vector(hit.controller, key);
        if let Some(way) = whole("p2facing").filter(|way| *way != 0) {
            self.facing = -by.facing * f64::from(way.signum());
        }
        speed.x *= -self.facing * by.facing;
        let trips = fields.letter("ground.type") == Some('T') && !is_up;
        let falls = whole("air.fall").filter(|_| is_up).or(whole("fall")).is_some_and(|flag| flag != 0) || trips;
        let still_falls = old.falls && whole("forcenofall").is_none_or(|flag| flag == 0);
        let time = if is_up || speed.y != 0.0 {
            whole("air.hittime").or(Some(USUAL_AIR_TIME))
        } else {
            whole("ground.hittime")
        };
        let letter =
            |key, letters: &str| fields.letter(key).and_then(|letter| letters.find(letter)).unwrap_or(0) as i32;
        self.player.reeling = Reeling {
            shake: given("pausetime", 1).unwrap_or(0.0) as i32,
            time: time.unwrap_or(0),
            slide_time: whole("ground.slidetime").unwrap_or(0),
            speed,
            gravity: given("yaccel", 0).unwrap_or(script.constant("gethit.yaccel")),
            falls: falls || still_falls,
            bounce: given("fall.yvelocity", 0).unwrap_or(USUAL_BOUNCE * script.unit()),
            fall_damage: given("fall.damage", 0).unwrap_or(0.0),
            animation: letter("animtype", "LMHBUD"),
            kind: letter("ground.type", "HLT") + 1,
            id: whole("id").unwrap_or(0),
            damage,
            count: old.count + 1,
            ..old
        };
        let apart = (self.position.x - by.position.x) * by.facing;
        let [least, most] = ["mindist", "maxdist"].map(|key| given("snap", 0).or_else(|| given(key, 0)));
        self.position.x = by.position.x + apart.max(least.unwrap_or(apart)).min(most.unwrap_or(f64::MAX)) * by.facing;
        self.position.y = given("snap", 1).map_or(self.position.y, |y| by.position.y + y);
        let usual = match self.stance {
            'L' => 5080,
            _ if trips => 5070,
            'A' => 5020,
            'C' => 5010,
            _ => 5000,
        };
        if fields.letter(if is_up { "air.type" } else { "ground.type" }) != Some('N') {
            self.entering = whole("p2stateno").filter(|state| *state >= 0).or(Some(usual));
            (self.move_type, self.control) = ('H', false);
        }
        self.player.lost += damage;
        damage
    }
}

impl<'a> World<'a> {
    /// Lands `hit` if it can. `cost` is its juggle points. Each helper has points of its own, which are not counted.
    fn strike(&mut self, hit: &Firing<'a>, by: &Machine<'a>, cost: i32, times: i32) -> bool {
        let twin = &self.company.players[TWIN];
        let (reeling, is_own) = (twin.player.reeling, by.player.size.is_none());
        let cost = if is_own && !self.company.players[FIGHTER].player.now.ignores_juggle { cost } else { 0 };
        let is_spent =
            reeling.falls && f64::from(reeling.juggled.saturating_add(cost)) > twin.script.constant("data.airjuggle");
        if (is_spent && cost > 0) || !by.touches(twin, true) || !twin.is_open_to(hit) {
            return false;
        }
        let twin = self.edit(TWIN);
        let damage = twin.take(hit, by, times);
        twin.player.reeling.juggled = reeling.juggled.saturating_add(if twin.player.reeling.falls { cost } else { 0 });
        self.landings.push(Landing { hit: hit.clone(), damage: damage / f64::from(times), tick: self.ticks_played });
        true
    }

    pub(super) fn test_hits(&mut self) {
        let is_reeling = self.company.players[TWIN].move_type == 'H';
        for place in 0..self.company.players.len() {
            let by = self.company.players[place].clone();
            if by.has_target && !is_reeling {
                (self.edit(place).has_target, self.edit(place).bound) = (false, None);
            }
            let attacks = by.player.side == FIGHTER && by.player.now.has_played && by.move_type != 'I' && !by.is_spent;
            let Some(hit) = by.armed.as_ref().filter(|hit| attacks && self.strike(hit, &by, by.player.juggle, 1))
            else {
                continue;
            };
            let (whole, own) = (|key| hit.machine.whole(hit.controller, key), self.edit(place));
            (own.contact_time, own.has_target, own.is_spent, own.is_guarded) = (1, true, true, false);
            (own.hit_count, own.player.juggle) = (own.hit_count + 1, 0);
            own.player.hit_pause = whole("pausetime").unwrap_or(0).max(0);
            if let Some(state) = whole("p1stateno").filter(|state| *state >= 0) {
                (own.entering, own.control) = (Some(state), false);
            }
            if whole("p1facing").is_some_and(|way| way < 0) {
                own.facing = -own.facing;
            }
        }
    }

    /// One projectile at most hits on a tick.
    pub(super) fn fly_shots(&mut self) {
        let (mut shots, mut last) = (std::mem::take(&mut self.shots), None);
        let camera = self.company.camera;
        shots.retain_mut(|Shot { flying, id, hits, lifetime, rests_for }| {
            let Some(hit) = flying.armed.clone() else { return false };
            if flying.is_in_hit_pause() {
                flying.player.hit_pause -= 1;
            } else {
                flying.travel(Vector { x: flying.velocity.x * flying.facing, y: flying.velocity.y });
                flying.player.element = flying.action.map_or(0, |action| action.element_at(flying.time_in_action()));
                flying.go_on();
                (*lifetime, *rests_for) = (lifetime.saturating_sub(1), (*rests_for - 1).max(0));
            }
            let whole = |key| hit.machine.whole(hit.controller, key).unwrap_or(0).max(0);
            if *rests_for == 0 && last.is_none() && flying.touches(&self.company.players[TWIN], true) {
                let times = if whole("projmisstime") + whole("pausetime") == 0 { (*hits).max(1) } else { 1 };
                if self.strike(&hit, flying, whole("air.juggle"), times) {
                    (*hits, *rests_for, last) = (hits.saturating_sub(times), whole("projmisstime"), Some((*id, 1)));
                    flying.player.hit_pause = whole("pausetime");
                    self.edit(FIGHTER).has_target = true;
                }
            }
            let Machine { position, velocity, script, .. } = flying;
            let is_gone = (position.x - camera).abs() > script.width * 0.625 || (position.y > 1.0 && velocity.y > 0.0);
            *hits > 0 && *lifetime != 0 && !is_gone
        });
        let company = Rc::make_mut(&mut self.company);
        company.last_shot = last.or(company.last_shot.map(|(id, ticks)| (id, ticks + 1)));
        (company.shots, self.shots) = (shots.iter().map(|shot| shot.id).collect(), shots);
    }

    /// The mean damage of each controller's hits.
    pub fn damage_by_controller(&self) -> FxHashMap<*const Controller, f64> {
        let mut sums = FxHashMap::<_, (f64, f64)>::default();
        for landing in &self.landings {
            let (sum, count) = sums.entry(std::ptr::from_ref(landing.hit.controller)).or_default();
            (*sum, *count) = (*sum + landing.damage, *count + 1.0);
        }
        sums.into_iter().map(|(controller, (sum, count))| (controller, sum / count)).collect()
    }
}
