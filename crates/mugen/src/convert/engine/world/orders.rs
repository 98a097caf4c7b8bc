//! The controllers that do more in a match than when a move is played alone.

use std::rc::Rc;

use super::blows::Shot;
use super::{FIGHTER, MAX_PLAYERS, Player, TWIN, World};
use crate::convert::engine::lasting::USUAL_SUPER_PAUSE;
use crate::convert::engine::{Events, Firing, Machine, Value, Variable, Vector};
use crate::read::cns::Controller;
use crate::report::Report;

const MAX_SHOTS: usize = 64;
const USUAL_SUPER_DEFENCE: f64 = 1.5;

impl<'a> Machine<'a> {
    /// One of a field's values.
    pub(super) fn given(&self, controller: &Controller, key: &str, index: usize) -> Option<f64> {
        self.item(&controller.fields, key, index, &mut Report::muted())
    }

    pub(super) fn whole(&self, controller: &Controller, key: &str) -> Option<i32> {
        self.given(controller, key, 0).map(|number| number as i32)
    }

    pub(super) fn vector(&self, controller: &Controller, key: &str) -> Vector {
        self.pair(&controller.fields, key, &mut Report::muted())
    }

    /// Takes damage that its `defence` has yet to lessen, unless `controller` says that it is absolute.
    fn suffer(&mut self, damage: f64, controller: &Controller, by: &Self) {
        let is_absolute = by.whole(controller, "absolute").is_some_and(|flag| flag != 0);
        let factor = if is_absolute { self.script.strength("data.defence") } else { self.weakness() };
        self.player.lost = (self.player.lost + damage * factor).max(0.0);
    }

    /// Returns false for a controller that is run as it is outside a match.
    pub(in super::super) fn run_in_company(&mut self, controller: &'a Controller, events: &mut Events<'a>) -> bool {
        let Some(company) = self.company.borrow().clone() else { return false };
        let number = |machine: &Self, key| machine.given(controller, key, 0);
        let is_on = |machine: &Self, key| number(machine, key).is_some_and(|flag| flag != 0.0);
        let reeling = self.player.reeling;
        match controller.kind.as_str() {
            "pause" | "superpause" | "powerset" => events.launches.push(self.firing(controller)),
            "targetbind" | "targetdrop" => return false,
            kind if kind.starts_with("target") => {
                events.launches.extend(self.has_target.then(|| self.firing(controller)))
            }
            "parentvarset" | "parentvaradd" | "rootvarset" | "rootvaradd" => {
                let root = controller.kind.starts_with("root").then(|| &company.players[self.player.side]);
                if let Some(other) = root.or_else(|| company.with_id(self.player.maker))
                    && let Some((variable, key)) = Variable::named_in(controller)
                    && let Some(value) = self.value_of(controller, key)
                {
                    let old = if controller.kind.ends_with("add") { other.load(variable) } else { Value::integer(0) };
                    other.store(variable, old.binary("+", value));
                }
            }
            "bindtoroot" | "bindtoparent" | "bindtotarget" => {
                let id = match controller.kind.as_str() {
                    "bindtoparent" => self.player.maker,
                    "bindtoroot" => company.players[self.player.side].player.id,
                    _ if self.has_target => company.players[TWIN].player.id,
                    _ => return true,
                };
                let time = self.whole(controller, "time").unwrap_or(1);
                self.player.tied = (time != 0).then(|| (id, self.vector(controller, "pos"), time));
                if let Some((other, way)) = company.with_id(id).zip(number(self, "facing").filter(|way| *way != 0.0)) {
                    self.facing = other.facing * way.signum();
                }
            }
            "posset" => {
                let [x, y] = ["x", "y"].map(|key| number(self, key));
                self.position =
                    Vector { x: x.map_or(self.position.x, |x| x + company.camera), y: y.unwrap_or(self.position.y) };
            }
            "posfreeze" => self.player.now.stays_put = number(self, "value") != Some(0.0),
            "width" => self.player.now.width = number(self, "player").or_else(|| number(self, "value")).unwrap_or(0.0),
            "assertspecial" => {
                let has = |flag: &str| controller.fields.0.iter().any(|field| field.text.eq_ignore_ascii_case(flag));
                self.player.now.is_in_intro |= has("intro");
                self.player.now.ignores_juggle |= has("nojugglecheck");
            }
            "lifeadd" => self.suffer(-number(self, "value").unwrap_or(0.0), controller, &self.clone()),
            "defencemulset" => self.player.reeling.weakness = number(self, "value").filter(|value| *value > 0.0),
            "hitvelset" => {
                self.velocity.x = if is_on(self, "x") { reeling.speed.x } else { self.velocity.x };
                self.velocity.y = if is_on(self, "y") { reeling.speed.y } else { self.velocity.y };
            }
            "hitfallset" => {
                let falls = number(self, "value").filter(|flag| *flag >= 0.0).map_or(reeling.falls, |flag| flag > 0.0);
                let bounce = number(self, "yvel").unwrap_or(reeling.bounce);
                (self.player.reeling.falls, self.player.reeling.bounce) = (falls, bounce);
            }
            "hitfallvel" => self.velocity.y = reeling.bounce,
            "hitfalldamage" => {
                self.player.lost += std::mem::take(&mut self.player.reeling.fall_damage) * self.weakness()
            }
            _ => return false,
        }
        true
    }

    /// Where a `postype` and an offset put something, and which way it faces.
    fn placed(&self, controller: &Controller, key: &str, world: &World<'a>) -> (Vector, f64) {
        let (offset, camera, half) = (self.vector(controller, key), world.company.camera, self.script.width / 2.0);
        let foe = &world.company.players[1 - self.player.side];
        let (from, facing) = match controller.fields.upper("postype").as_str() {
            "P2" => (foe.position, foe.facing),
            "FRONT" => (Vector { x: camera + half * self.facing, y: 0.0 }, self.facing),
            "BACK" => (Vector { x: camera - half * self.facing, y: 0.0 }, self.facing),
            "LEFT" => (Vector { x: camera - half, y: 0.0 }, 1.0),
            "RIGHT" => (Vector { x: camera + half, y: 0.0 }, 1.0),
            _ => (self.position, self.facing),
        };
        (Vector { x: from.x + offset.x * facing, y: from.y + offset.y }, facing)
    }
}

impl<'a> World<'a> {
    /// Runs a controller that acts on more than the player at `place`.
    pub(super) fn carry_out(&mut self, order: &Firing<'a>, place: usize) {
        let (by, controller) = (&*order.machine, order.controller);
        let number = |key| by.given(controller, key, 0);
        match controller.kind.as_str() {
            "helper" if self.company.players.len() < MAX_PLAYERS => self.add_helper(order),
            "projectile" if self.shots.len() < MAX_SHOTS && by.player.side == FIGHTER => {
                let (at, attack) = (by.placed(controller, "offset", self).0, self.company.players[FIGHTER].attack);
                self.shots.extend(Shot::of(order, at, attack));
            }
            "powerset" => self.edit(by.player.side).power = by.whole(controller, "value").unwrap_or(0),
            kind @ ("pause" | "superpause") => {
                let (kind, usual) = if kind == "pause" { (0, 0) } else { (1, USUAL_SUPER_PAUSE) };
                self.pauses[kind] = by.whole(controller, "time").unwrap_or(usual);
                self.edit(place).player.moves_for[kind] = by.whole(controller, "movetime").unwrap_or(0).max(0);
                if kind == 1 && by.player.side == FIGHTER {
                    let factor = number("p2defmul").filter(|factor| *factor > 0.0).unwrap_or(USUAL_SUPER_DEFENCE);
                    self.edit(TWIN).player.reeling.toughen(factor);
                }
                let spent = by.whole(controller, "poweradd").unwrap_or(0);
                self.edit(by.player.side).power = self.edit(by.player.side).power.saturating_add(spent).max(0);
            }
            "targetlifeadd" => self.edit(TWIN).suffer(-number("value").unwrap_or(0.0), controller, by),
            "targetstate" => {
                (self.edit(TWIN).entering, self.edit(TWIN).control) = (by.whole(controller, "value"), false)
            }
            "targetfacing" => self.edit(TWIN).facing = by.facing * number("value").unwrap_or(1.0).signum(),
            kind @ ("targetvelset" | "targetveladd") => {
                let speed = &mut self.edit(TWIN).velocity;
                let old = if kind == "targetveladd" { *speed } else { Vector::default() };
                *speed = Vector {
                    x: number("x").map_or(speed.x, |x| old.x + x),
                    y: number("y").map_or(speed.y, |y| old.y + y),
                };
            }
            _ => {}
        }
    }

    fn add_helper(&mut self, order: &Firing<'a>) {
        let (by, controller) = (&*order.machine, order.controller);
        let whole = |key| by.whole(controller, key).unwrap_or(0);
        let (position, facing) = by.placed(controller, "pos", self);
        let [x, y] = ["size.xscale", "size.yscale"].map(|key| by.given(controller, key, 0).unwrap_or(by.script.scale));
        self.last_id += 1;
        let player = Player {
            id: self.last_id,
            side: by.player.side,
            helper_id: whole("id"),
            maker: by.player.id,
            moves_for: ["pausemovetime", "supermovetime"].map(|key| whole(key).max(0)),
            size: Some(Vector { x, y }),
            ..Player::default()
        };
        // Its company knows its maker, so the `parent` only marks it as a helper.
        let parent = Some(Rc::new(Machine::new(by.script)));
        let (round_state, game_time, facing) =
            (by.round_state, by.game_time, if whole("facing") < 0 { -facing } else { facing });
        let made = Machine { player, parent, position, facing, round_state, game_time, ..Machine::new(by.script) };
        let made = Machine { control: false, ..made }.about_to_enter(whole("stateno"));
        Rc::make_mut(&mut self.company).players.push(Rc::new(made));
    }
}
