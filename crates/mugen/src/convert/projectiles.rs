//! What a move launches: `Projectile` controllers, and helpers that attack.

use vscc_core::wording::counted;
use vscc_core::{Damage, Repeat, Spawn, Ticks};

use super::engine::{Firing, Machine, Pair};
use super::hits;
use super::moves::{Family, Maker, first_attack};
use super::trace::Trace;
use crate::read::cns::Controller;
use crate::report::{Kind, Report};

/// Four seconds, in which all but the slowest projectile has left the stage.
const LONGEST_FLIGHT: usize = 240;

impl<'a> Maker<'a, '_> {
    /// None for a helper that is only there to be seen.
    pub fn projectile(&mut self, launch: &Firing<'a>, family: Family, notes: &mut Report) -> Option<Spawn> {
        let (maker, Controller { fields, place, kind, .. }) = (&*launch.machine, launch.controller);
        let is_helper = kind == "helper";
        if is_helper && first_attack(maker, maker.value_of(launch.controller, "stateno")?.whole()).is_none() {
            notes.add(Kind::Effect, place, "a Helper that does not attack");
            return None;
        }
        if !is_helper && fields.letter("attr").is_none() {
            notes.add(Kind::Effect, place, "a Projectile that does not attack");
            return None;
        }
        let mut offset = maker.pair(fields, if is_helper { "pos" } else { "offset" }, notes);
        if let Some(bound) = bound_at(launch) {
            offset = bound;
        } else if !["", "P1"].contains(&fields.upper("postype").as_str()) {
            notes.add(
                Kind::Approximated,
                place,
                "it starts ahead of the fighter, not at the opponent or the screen's edge",
            );
            offset = Pair {
                x: self.script.width / 4.0,
                y: if fields.upper("postype") == "P2" { offset.y } else { offset.y.min(0.0) },
            };
        }
        let lifetime = maker.integer(fields, "projremovetime", notes).and_then(|ticks| usize::try_from(ticks).ok());
        let start = Machine::launched(launch, offset, notes);
        let flight = start
            .clone()
            .and_then(|start| Trace::of_projectile(start, lifetime.unwrap_or(LONGEST_FLIGHT).min(10 * LONGEST_FLIGHT)));
        let Some((part, end, lasts)) = flight else {
            notes.add(Kind::Missing, place, "a projectile that shows nothing is left out");
            return None;
        };
        self.note_firings(&Trace { parts: vec![part.clone()], ..end });
        let mut draft = self.draft(&part, family.launched());
        let made = &mut draft.made;
        made.lifetime = Ticks(lasts as u16);
        let stays = part.ticks.iter().all(|tick| tick.velocity.x == 0.0);
        if let (Damage::Pinned(first), Some(start)) = (made.damage, start.filter(|_| is_helper && part.hits() == 1)) {
            let (total, hits) = hits::total_of_shot(&Trace::of_projectile_hitting(start, LONGEST_FLIGHT), stays);
            if total > first {
                made.damage = Damage::Pinned(total);
                let what = format!("all that the helper deals, {total} in {}, lands at once", counted(hits, "hit"));
                notes.add(Kind::Approximated, place, what);
            }
        }
        // A projectile starts over by itself.
        made.looping.take_if(|all| (all.first, all.last + 1, all.repeat) == (0, made.frames.len(), Repeat::WhileHeld));
        if made.frames.iter().all(|frame| !frame.strikes() && frame.spawn.is_none()) {
            notes.add(Kind::Condition, place, "the projectile never attacks in a plain run");
        }
        Some(Spawn { projectile: self.drafts.add(draft), offset: self.script.point(offset) })
    }
}

/// Where a helper ties itself to its maker, which outweighs where it was made.
fn bound_at(launch: &Firing<'_>) -> Option<Pair> {
    let maker = &launch.machine;
    let state = maker.script.states.get(&maker.value_of(launch.controller, "stateno")?.whole())?;
    let bind = state.controllers.iter().find(|own| matches!(own.kind.as_str(), "bindtoroot" | "bindtoparent"))?;
    let is_bound_at_once = maker.parent.is_none() && maker.fires(bind).is_surely(true);
    is_bound_at_once.then(|| maker.pair(&bind.fields, "pos", &mut Report::default()))
}
