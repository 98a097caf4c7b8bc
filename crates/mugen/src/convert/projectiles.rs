//! What a move launches: `Projectile` controllers, and helpers that attack.

use rustc_hash::FxHashSet;
use vscc_core::{Damage, Move, MoveId, Point, Repeat, Spawn, Ticks, play};

use super::drafts::{Draft, Drafts};
use super::engine::{Firing, Machine, Vector};
use super::frames::Launch;
use super::hits;
use super::moves::{Converter, SequenceInfo, first_attack};
use super::trace::{Segment, Trace};
use super::victims::Aftermath;
use crate::read::cns::Controller;
use crate::report::{Kind, Report};

/// Four seconds, in which all but the slowest projectile has left the stage.
pub const LONGEST_FLIGHT: usize = 240;
/// How deep helpers that launch helpers are followed.
pub const MAX_GENERATIONS: usize = 2;
const MAX_LAUNCHES: usize = 16;

impl<'a> Converter<'a, '_> {
    /// What `segment` launches, by the tick. Each spawn names its projectile by its place in the `Drafts`.
    pub fn launches(
        &mut self,
        segment: &Segment<'a>,
        info: SequenceInfo,
        notes: &mut Report,
    ) -> (Vec<Launch<'a>>, Drafts<'a>) {
        let (mut spawns, mut shots) = (Vec::new(), Drafts::default());
        for (at, tick) in segment.ticks.iter().enumerate() {
            for launch in tick.events.launches.iter().filter(|launch| attacks(launch)) {
                let place = &launch.controller.place;
                if spawns.len() == MAX_LAUNCHES || info.generation == MAX_GENERATIONS {
                    notes.add(Kind::Approximated, place, "too many projectiles, so the later ones are left out");
                } else if let Some((shot, offset)) = self.projectile(launch, info, notes) {
                    spawns.push((at, Spawn { projectile: shots.add(shot), offset }, place));
                }
            }
        }
        (spawns, shots)
    }

    /// Adds the `shots` that `made` launches, and links it to them. A HitDef's damage is for one projectile, but vscc
    /// shares a pinned damage among all the copies that a move launches, so it is multiplied by their number.
    pub fn add_shots(&mut self, made: &mut Move, shots: Drafts<'a>) {
        let poses = play::once(made, self.script.speed(self.script.gravity()));
        let launched: Vec<_> =
            poses.filter(|pose| pose.playhead.is_entering()).filter_map(|pose| pose.frame.spawn).collect();
        let add = |(place, mut shot): (u32, Draft<'a>)| {
            if let Damage::Pinned(each) = &mut shot.made.damage {
                let count = launched.iter().filter(|spawn| spawn.projectile == MoveId(place)).count();
                *each = each.saturating_mul(count.max(1) as u32);
            }
            self.drafts.add(shot)
        };
        let ids: Vec<MoveId> = (0..).zip(shots.list).map(add).collect();
        for spawn in made.frames.iter_mut().filter_map(|frame| frame.spawn.as_mut()) {
            spawn.projectile = ids[spawn.projectile.0 as usize];
        }
    }

    /// A projectile's draft and where it starts.
    fn projectile(
        &mut self,
        launch: &Firing<'a>,
        info: SequenceInfo,
        notes: &mut Report,
    ) -> Option<(Draft<'a>, Point)> {
        let (maker, Controller { fields, place, kind, .. }) = (&*launch.machine, launch.controller);
        let is_helper = kind == "helper";
        let mut offset = maker.pair(fields, if is_helper { "pos" } else { "offset" }, notes);
        if let Some(bound) = bound_at(launch) {
            offset = bound;
        } else if !["", "P1"].contains(&fields.upper("postype").as_str()) {
            let what = "it starts ahead of the fighter, not at the opponent or the screen's edge";
            notes.add(Kind::Approximated, place, what);
            let y = if fields.upper("postype") == "P2" { offset.y } else { offset.y.min(0.0) };
            offset = Vector { x: self.script.width / 4.0, y };
        }
        let lifetime = maker.integer(fields, "projremovetime", notes).and_then(|ticks| usize::try_from(ticks).ok());
        let start = Machine::launched(launch, offset, notes);
        let flight = start
            .clone()
            .and_then(|start| Trace::of_projectile(start, lifetime.unwrap_or(LONGEST_FLIGHT).min(10 * LONGEST_FLIGHT)));
        let Some((flight, lasts)) = flight else {
            notes.add(Kind::Missing, place, "a projectile that shows nothing is left out");
            return None;
        };
        self.note_firings(&flight);
        let segment = &flight.segments[0];
        let mut hitting = start.map(|start| Trace::of_projectile_hitting(start, LONGEST_FLIGHT));
        let hits_once = segment.hits() == 1;
        let mut draft = self.draft(segment, info.launched(hitting.as_mut().filter(|_| hits_once).map(Aftermath::of)));
        let made = &mut draft.made;
        made.lifetime = Ticks(lasts as u16);
        let stays = segment.ticks.iter().all(|tick| tick.velocity.x == 0.0);
        if let (Damage::Pinned(first), Some(hitting)) = (made.damage, &mut hitting) {
            let total = hits::total_of_shot(hitting, stays).saturating_add(total_of_bursts(hitting, segment));
            if !hits_once {
                // Its frames may show more HitDefs than it lives to land.
                made.damage = Damage::Pinned(if total > 0 { total.min(first) } else { first });
            } else if total > first {
                made.damage = Damage::Pinned(total);
                notes.add(Kind::Approximated, place, format!("all that the helper deals, {total}, lands in one hit"));
            }
        }
        // The arena already repeats a projectile's frames, so a loop over all of them is not needed.
        made.looping.take_if(|all| (all.first, all.last + 1, all.repeat) == (0, made.frames.len(), Repeat::WhileHeld));
        if made.frames.iter().all(|frame| !frame.strikes() && frame.spawn.is_none()) {
            notes.add(Kind::Condition, place, "the projectile did not attack when the move was tried");
        }
        Some((draft, self.script.point(offset)))
    }
}

/// Whether a `Helper` or a `Projectile` is more than a visual effect.
pub fn attacks(launch: &Firing<'_>) -> bool {
    let state = launch.machine.value_of(launch.controller, "stateno");
    match launch.controller.kind.as_str() {
        "helper" => state.is_some_and(|state| first_attack(&launch.machine, state.whole()).is_some()),
        _ => launch.controller.fields.letter("attr").is_some(),
    }
}

/// The position at which a helper binds itself to its parent, which overrides where it was created.
pub fn bound_at(launch: &Firing<'_>) -> Option<Vector> {
    let maker = &launch.machine;
    let state = maker.script.states.get(&maker.value_of(launch.controller, "stateno")?.whole())?;
    let bind = state.controllers.iter().find(|own| matches!(own.kind.as_str(), "bindtoroot" | "bindtoparent"))?;
    let is_bound_at_once = maker.parent.is_none() && maker.fires(bind).is_surely(true);
    is_bound_at_once.then(|| maker.pair(&bind.fields, "pos", &mut Report::default()))
}

/// The damage of the further helpers, such as explosions, that appear in the `hitting` trace but not the `plain` one.
fn total_of_bursts(hitting: &Trace<'_>, plain: &Segment<'_>) -> u32 {
    let launches = plain.ticks.iter().flat_map(|tick| &tick.events.launches);
    let mut known: FxHashSet<_> = launches.map(|launch| std::ptr::from_ref(launch.controller)).collect();
    let bursts = hitting.events().flat_map(|events| &events.launches).filter(|launch| known.insert(launch.controller));
    let starts = bursts.filter_map(|launch| Machine::launched(launch, Vector::default(), &mut Report::default()));
    let totals =
        starts.map(|start| hits::total_of_shot(&mut Trace::of_projectile_hitting(start, LONGEST_FLIGHT), false));
    totals.fold(0, u32::saturating_add)
}
