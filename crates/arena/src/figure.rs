//! What there is to draw.

use vscc_core::runner::MoveSet;
use vscc_core::step::Body;
use vscc_core::{Frame, Percent, VictimPose};

use crate::fighter::State;
use crate::{Arena, FighterId, Round};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    Fighter,
    Projectile,
    Effect,
}

/// The frame's boxes are in the arena's pixels, and its offset in the art's.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub owner: FighterId,
    pub kind: FigureKind,
    pub body: Body,
    pub frame: &'a Frame,
    /// Of its picture, on top of its owner's scale.
    pub scale: Percent,
    /// A held victim is turned over, about the middle of its picture.
    pub upside_down: bool,
}

impl Round {
    /// Back to front: effects that are behind, the fallen, the others, those who attack, projectiles and other effects.
    pub fn figures<'a>(&self, arena: &'a Arena) -> Vec<Figure<'a>> {
        let figure =
            |owner, kind, body, frame| Figure { owner, kind, body, frame, scale: Percent::FULL, upside_down: false };
        let depth = |owner: &FighterId| match self.fighters[*owner].state {
            State::Dead => 0,
            State::Acting(_) | State::Won => 2,
            _ => 1,
        };
        let mut owners: Vec<FighterId> = self.ids().rev().collect();
        owners.sort_by_key(depth);
        let fighters = owners.into_iter().map(|owner| {
            let (fighter, kit, pose) = (&self.fighters[owner], &*arena.kits[owner], self.victim_pose(arena, owner));
            let posed = pose.map(VictimPose::source).and_then(|(role, is_last)| {
                let frames = &kit.at(kit.role(role)).frames;
                if is_last { frames.last() } else { frames.first() }
            });
            let shown = figure(owner, FigureKind::Fighter, fighter.body, posed.unwrap_or(fighter.frame(kit)));
            Figure { upside_down: pose == Some(VictimPose::UpsideDown), ..shown }
        });
        let projectiles = self.projectiles.iter().map(|flying| {
            let owner = flying.source.fighter;
            figure(owner, FigureKind::Projectile, flying.body, flying.frame(&*arena.kits[owner]))
        });
        let effects = |behind: bool| {
            self.effects.iter().filter(move |shown| shown.effect.behind == behind).map(move |shown| {
                let frame = shown.frame(&*arena.kits[shown.owner]);
                Figure { scale: shown.effect.scale, ..figure(shown.owner, FigureKind::Effect, shown.body, frame) }
            })
        };
        effects(true).chain(fighters).chain(projectiles).chain(effects(false)).collect()
    }

    fn victim_pose(&self, arena: &Arena, victim: FighterId) -> Option<VictimPose> {
        let State::Held(grab) = self.fighters[victim].state else { return None };
        self.fighters[grab.attacker()].frame(&arena.kits[grab.attacker()]).victim_pose
    }
}
