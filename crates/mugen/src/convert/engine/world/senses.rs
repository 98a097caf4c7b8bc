//! The triggers that ask about the others in a match.

use std::rc::Rc;

use super::{Company, FIGHTER, IN_VIEW, TWIN};
use crate::convert::engine::{Machine, Value};
use crate::read::expr::Expr;
use crate::read::steps::Keys;

impl<'a> Company<'a> {
    pub(super) fn with_id(&self, id: i32) -> Option<&Rc<Machine<'a>>> {
        self.players.iter().find(|it| it.player.id == id)
    }

    /// Those of a side that have this ID, or any.
    fn helpers(&self, side: usize, id: Option<i32>) -> impl Iterator<Item = &Rc<Machine<'a>>> {
        let own = self.players[TWIN + 1..].iter().filter(move |it| it.player.side == side);
        own.filter(move |it| id.is_none_or(|id| id <= 0 || it.player.helper_id == id))
    }
}

impl<'a> Machine<'a> {
    /// How many helpers with this ID it has, or had when its match was stopped.
    pub(in super::super) fn count_helpers(&self, id: Option<i32>) -> i32 {
        self.company.borrow().as_ref().map_or(0, |it| it.helpers(self.player.side, id).count() as i32)
    }

    pub fn helpers(&self) -> Vec<Rc<Self>> {
        self.company.borrow().iter().flat_map(|company| company.helpers(FIGHTER, None).cloned()).collect()
    }

    pub(in super::super) fn keys(&self) -> Option<Rc<[Keys]>> {
        self.company.borrow().as_ref()?.keys.clone()
    }

    /// Asks one of its company. None if the match has been stopped, and no longer knows.
    pub(in super::super) fn ask_another(&self, whom: &str, id: Option<i32>, inner: &Expr) -> Option<Value> {
        let (company, side) = (self.company.borrow().clone()?, self.player.side);
        let other = match whom {
            "helper" => company.helpers(side, id).next(),
            "playerid" => company.with_id(id?),
            "enemy" | "enemynear" | "p2" if company.is_live || !self.has_target => company.players.get(1 - side),
            _ if !company.is_live => None,
            "root" => self.parent.as_ref().and(company.players.get(side)),
            "parent" => company.with_id(self.player.maker),
            "target" => company.players.get(1 - side).filter(|_| self.has_target),
            _ => None,
        };
        let Some(other) = other else { return company.is_live.then_some(Value::integer(0)) };
        if other.player.id == self.player.id && self.parent.is_some() == other.parent.is_some() {
            return Some(self.evaluate(inner));
        }
        let is_current = company.is_live || (whom == "helper" && super::super::Variable::named_by(inner).is_some());
        // Players hold no company between their ticks, or each tick would keep the one before alive.
        let own = other.company.replace(Some(company.clone()));
        let value = other.evaluate(inner);
        other.company.replace(own);
        Some(value.guessed_if(!is_current))
    }

    /// The opponent's `statetype` and `movetype`, in a match.
    pub(in super::super) fn opponents_types(&self) -> Option<(char, char)> {
        let company = self.company.borrow();
        let other = &company.as_ref().filter(|company| company.is_live)?.players[1 - self.player.side];
        Some((other.stance, other.move_type))
    }

    /// None outside a match, and for a trigger that needs none.
    pub(in super::super) fn sense(&self, name: &str, argument: Option<i32>) -> Option<Value> {
        let company = self.company.borrow().clone().filter(|company| company.is_live)?;
        let (script, own, at) = (self.script, &self.player, self.position);
        let (foe, root) = (&company.players[1 - own.side], &company.players[own.side]);
        let maker = || company.with_id(own.maker).map_or(at, |maker| maker.position);
        let ahead = |x: f64| Value::float((x - at.x) * self.facing);
        let to_edge = |side: f64, reach: f64| Value::float(reach - (at.x - company.camera) * side * self.facing);
        let life =
            |of: &Self| (script.constant("data.life") - of.player.lost / script.strength("data.defence")).max(1.0);
        let since_shot = |id: i32| company.last_shot.filter(|last| own.side == FIGHTER && (id <= 0 || last.0 == id));
        let (half, shots) = (script.width / 2.0, if own.side == FIGHTER { &company.shots[..] } else { &[] });
        Some(match name {
            "pos x" => Value::float(at.x - company.camera),
            "screenpos x" => Value::float(at.x - company.camera + half),
            "screenpos y" => Value::float(at.y + 0.625 * script.width),
            "camerapos x" => Value::float(company.camera),
            "leftedge" => Value::float(company.camera - half),
            "rightedge" => Value::float(company.camera + half),
            "frontedgedist" => to_edge(1.0, half),
            "backedgedist" => to_edge(-1.0, half),
            "frontedgebodydist" => to_edge(1.0, IN_VIEW * script.unit()),
            "backedgebodydist" => to_edge(-1.0, IN_VIEW * script.unit()),
            "p2dist x" => ahead(foe.position.x),
            "p2bodydist x" => {
                let bodies = self.half_width(self.facing) + foe.half_width(-self.facing);
                Value::float(ahead(foe.position.x).number - bodies)
            }
            "p2dist y" | "p2bodydist y" => Value::float(foe.position.y - at.y),
            "parentdist x" => ahead(maker().x),
            "parentdist y" => Value::float(maker().y - at.y),
            "rootdist x" => ahead(root.position.x),
            "rootdist y" => Value::float(root.position.y - at.y),
            "life" => Value::integer(life(self) as i32),
            "p2life" => Value::integer(life(foe) as i32),
            "power" if self.parent.is_some() => Value::integer(root.power),
            "p2stateno" => Value::integer(foe.entering.unwrap_or(foe.state_number)),
            "id" => Value::integer(own.id),
            "teamside" | "palno" => Value::integer(own.side as i32 + 1),
            "playeridexist" => Value::truth(company.with_id(argument?).is_some()),
            "numhelper" => Value::integer(self.count_helpers(argument)),
            "numproj" => Value::integer(shots.len() as i32),
            "numprojid" => {
                let id = argument?;
                Value::integer(shots.iter().filter(|own| **own == id).count() as i32)
            }
            "projhittime" | "projcontacttime" => Value::integer(since_shot(argument?).map_or(-1, |last| last.1)),
            "projguardedtime" | "projcanceltime" => Value::integer(-1),
            "hitpausetime" => Value::integer(own.hit_pause),
            "hitshakeover" => Value::truth(own.reeling.shake <= 0),
            "hitover" => Value::truth(own.reeling.time < 0),
            "hitfall" => Value::truth(own.reeling.falls),
            "hitvel x" => Value::float(-own.reeling.speed.x),
            "hitvel y" => Value::float(own.reeling.speed.y),
            "gethitvar isbound" => Value::truth(company.players.iter().any(|it| it.has_target && it.bound.is_some())),
            _ if name.starts_with("gethitvar ") => own.reeling.variable(&name["gethitvar ".len()..]),
            _ => {
                let id = name.strip_prefix("projhit").or_else(|| name.strip_prefix("projcontact"))?;
                Value::truth(since_shot(id.parse().unwrap_or(0)).is_some_and(|last| last.1 <= 1))
            }
        })
    }
}
