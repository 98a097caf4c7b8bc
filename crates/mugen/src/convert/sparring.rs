//! Tries each move on the ground from close up: the original in a match with its twin, and then the converted one in the
//! arena. Where victims fly differently, so that other hits land, the damage is adjusted until the two deal the same.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use vscc_arena::{Arena, Kit, trace};
use vscc_core::{
    Character, Comparison, Condition, Damage, Direction, Environment, Frame, Guard, Hit, Measure, Move, MoveId,
    Percent, Point, Rank, Rect, Spawn, Ticks, Trigger, rules,
};

use super::drafts::{Draft, Drafts};
use super::engine::{Landing, Machine, World};
use super::hits;
use super::moves::Converter;
use super::victims::Aftermath;
use crate::read::cns::Controller;
use crate::report::{Kind, Place, Report};

/// A smaller difference is rounding.
const TOLERANCE: f64 = 0.02;
/// One pass is not enough where moves share their follow-ups.
const PASSES: usize = 3;
const MOST_SCALING: f64 = 70.0;
/// The ticks for which a motion that ends backward walks away before its button.
const STEP_BACK: f64 = 2.0;
const NORMALS_TRIED: usize = 3;

/// What the original did.
#[derive(Clone)]
pub struct Sparring {
    /// In pixels.
    distance: i32,
    damage: f64,
    /// What each controller's hit dealt.
    pub dealt: Rc<FxHashMap<*const Controller, f64>>,
    /// The first hit that landed, its tick in the move, and its place in the files.
    first: (Hit, usize, Place),
}

impl<'a> Converter<'a, '_> {
    /// Plays `start` from as close as `conditions` allow, and tells it what its hits dealt. None if none landed.
    pub fn spar(&self, start: &mut Machine<'a>, conditions: &[Condition]) -> Option<Sparring> {
        let script = self.script;
        let needs_a_stance = |it: &Condition| {
            matches!(it.of, Measure::OpponentInAir | Measure::OpponentCrouching | Measure::OpponentDown)
                && !it.holds_for(0)
        };
        if script.is_export || start.is_airborne() || conditions.iter().any(needs_a_stance) {
            return None;
        }
        let least = conditions.iter().filter(|it| it.of == Measure::Distance && it.is == Comparison::AtLeast);
        let steps_back =
            start.input.as_ref().is_some_and(|it| it.is_motion() && it.stick.last() == Some(&Direction::Back));
        let close =
            script.touching() - if steps_back { STEP_BACK * script.constant("velocity.walk.back.x") } else { 0.0 };
        let distance = least.map(|it| f64::from(it.value) * script.scale).fold(close, f64::max);
        let mut world = World::around(start, distance)?;
        let damage = world.play_out();
        let Landing { hit, tick, .. } =
            world.landings.first().filter(|_| script.has_time_to_spare() && damage > 0.0)?;
        let dealt = start.dealt.insert(Rc::new(world.damage_by_controller())).clone();
        let converted = hits::strike(hit, Aftermath::default(), self.art, &mut Report::muted()).hit;
        let first = (converted, *tick, hit.controller.place.clone());
        Some(Sparring { distance: i32::from((distance / script.scale).round() as i16).max(0), damage, dealt, first })
    }

    /// How much less a normal attack deals as the second move of a combo.
    pub fn scaling(&self) -> Percent {
        let normals = self.entries.iter().filter(|(entry, rank)| {
            let is_plain = *rank == Rank::Normal && entry.input.stick.is_empty() && !entry.is_doubtful;
            is_plain && entry.environments.contains(Environment::STAND) && !self.script.is_export
        });
        let pairs = normals.filter_map(|(entry, _)| World::hit_twice(&entry.start)).filter(|[first, _]| *first > 0.0);
        let kept = pairs.take(NORMALS_TRIED).map(|[first, second]| second / first).reduce(f64::max).unwrap_or(1.0);
        Percent((100.0 - 100.0 * kept).clamp(0.0, MOST_SCALING).round() as u16)
    }
}

impl Drafts<'_> {
    /// `settings` is the fighter without its moves.
    pub fn match_damage(&mut self, settings: &Character) {
        let mut pending: Vec<usize> = (0..self.list.len()).filter(|&it| self.list[it].sparring.is_some()).collect();
        // A follow-up that several moves share is adjusted for the first of them.
        let mut owners = FxHashMap::<usize, usize>::default();
        for pass in 0..PASSES {
            let mut character = Character { moves: Default::default(), ..settings.clone() };
            if self.iter().any(|draft| character.moves.add(draft.made.clone()).is_err()) {
                return;
            }
            let kit = Arc::new(Kit::new(&character, character.art_scale));
            let arena = Arena::flat([kit.clone(), kit]);
            pending.retain(|&leader| {
                let Some(sparring) = self.list[leader].sparring.clone() else { return false };
                let (by_hits, by_falls) = trace::damage_of(&arena, MoveId(leader as u32), sparring.distance);
                let (dealt, wanted) = (f64::from(by_hits), sparring.damage - f64::from(by_falls));
                let mut family = self.family(leader);
                let all = self.pinned(&family);
                if (dealt - wanted).abs() <= TOLERANCE * wanted.max(0.0) || wanted < 1.0 {
                    family.into_iter().for_each(|member| _ = owners.entry(member).or_insert(leader));
                    return false;
                }
                if by_hits == 0 {
                    return pass == 0 && self.add_stand_in(leader, &sparring, &character).is_some();
                }
                family.retain(|&member| *owners.entry(member).or_insert(leader) == leader);
                let share = self.pinned(&family) / all;
                for &member in family.iter().filter(|_| share > 0.0) {
                    let Draft { made, written_damage, .. } = &mut self.list[member];
                    written_damage.get_or_insert(made.damage);
                    if let Damage::Pinned(damage) = &mut made.damage {
                        let factor = (1.0 + (wanted - dealt) / (dealt * share)).max(wanted / dealt / 2.0);
                        *damage = (f64::from(*damage) * factor).round() as u32;
                    }
                }
                let what = format!(
                    "its damage is adjusted, so that from close up it deals the original's {:.0}",
                    sparring.damage
                );
                if share > 0.0 {
                    self.list[leader].notes.add(Kind::Approximated, &sparring.first.2, what);
                }
                share > 0.0
            });
        }
    }

    /// The places of a move, of those that follow it by themselves, and of their projectiles.
    fn family(&self, leader: usize) -> Vec<usize> {
        let (mut family, mut done) = (vec![leader], 0);
        while let Some(&member) = family.get(done) {
            let made = &self.list[member].made;
            let shots = made.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile));
            for link in shots.chain(made.next).chain(made.on_hit).map(|id| id.0 as usize) {
                family.extend((!family.contains(&link)).then_some(link));
            }
            done += 1;
        }
        family
    }

    fn pinned(&self, members: &[usize]) -> f64 {
        let damage = |&member: &usize| match self.list[member].made.damage {
            Damage::Pinned(damage) => f64::from(damage),
            _ => 0.0,
        };
        members.iter().map(damage).sum()
    }

    /// For a move whose blows do not carry over: launches an unseen one, in front and on the tick of the original's.
    fn add_stand_in(&mut self, leader: usize, sparring: &Sparring, character: &Character) -> Option<()> {
        let ((hit, tick, place), made) = (&sparring.first, &self.list[leader].made);
        let poses = vscc_core::play::once(made, character.gravity).take(*tick).enumerate();
        let (start, pose) =
            poses.filter(|(_, pose)| pose.playhead.is_entering() && pose.frame.spawn.is_none()).last()?;
        let (index, (x, y)) = (pose.playhead.frame(), pose.body.position.pixels());
        let (height, wait) = (rules::build(character).height, (tick - 1 - start).min(Frame::MOST_TICKS.into()) as u16);
        let [front, top] =
            [sparring.distance + height / 2 + x.abs(), height].map(|it| it.clamp(1, i16::MAX.into()) as i16);
        let hit = Some(Hit { guard: hit.guard.or(Some(Guard::Unblockable)), fall_damage: 0, ..*hit });
        let striking = Frame { boxes: vec![Rect::new(0, 0, front, top)], hit, ..Frame::default() };
        let waiting = (wait > 0).then(|| Frame { ticks: Ticks(wait), ..Frame::default() });
        let blow = Move {
            lifetime: Ticks(wait + striking.ticks.0),
            frames: waiting.into_iter().chain([striking]).collect(),
            damage: Damage::Pinned(sparring.damage.round() as u32),
            rank: made.rank,
            ..Move::new("", Trigger::Player(Vec::new()))
        };
        let names = self.list[leader].names.first().map(|name| format!("{name} blow")).into_iter().collect();
        let projectile = self.push(Draft { made: blow, names, ..Draft::at(self.list[leader].origin) });
        let Draft { made, notes, .. } = &mut self.list[leader];
        made.frames[index].spawn = Some(Spawn { projectile, offset: Point::clamped(-x.max(0), -y) });
        notes.add(
            Kind::Approximated,
            place,
            "its hits do not land in the arena, so one unseen blow deals their damage",
        );
        Some(())
    }
}
