//! A search for combos that never end: one fighter tries every follow-up on a copy of itself that does nothing.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use vscc_core::runner::MoveIndex;
use vscc_core::{Direction, Environment, MoveId, Progress};

use crate::cpu::Tactic;
use crate::fighter::State;
use crate::stage::subpixels;
use crate::{Arena, FighterId, Kit, Pad, Round};

/// Hits after which a combo counts as endless even though no moment of it has repeated exactly.
const TOO_MANY_HITS: u32 = 100;
/// Follow-ups tried from each opening move, which bounds the search whatever the character.
const TRIES: usize = 600;
/// The longest wait for a move to hit or end.
const LONGEST_WAIT: usize = 6000;

/// All that decides what can follow: the last move, the distance, the victim's height and the stun left.
type Moment = (MoveIndex, i32, i32, u16);

/// The loops found, each as the moves that repeat. Moves that cost meter are left out, as meter runs out.
/// It gives up when `progress` is cancelled.
pub(crate) fn combos(kit: &Arc<Kit>, progress: &Progress) -> Vec<Vec<MoveId>> {
    let arena = Arena::flat([kit.clone(), kit.clone()]);
    let usable = kit.tactics().all.iter().filter(|found| found.cost == 0 && !found.reach.zones.is_empty());
    let mut attacks: Vec<_> = usable.filter(|found| found.stances.intersects(Environment::GROUND)).collect();
    attacks.sort_by_key(|attack| (attack.reach.startup(), attack.index));
    let mut loops: Vec<Vec<MoveId>> = Vec::new();
    // In the open, and with the victim cornered.
    for victim_x in [0, arena.wall(FighterId(1))] {
        let mut start = Round::new(&arena);
        start.no_knockouts = true;
        start.fighters[1].body.position.x = victim_x;
        start.fighters[0].body.position.x = victim_x - 2 * kit.half_width - subpixels(1);

        // Each move by itself first, as the shortest loop is the one to report.
        let openings = || attacks.iter().filter(|attack| attack.from_rest);
        let alone = openings().map(|opening| (opening, std::slice::from_ref(opening)));
        let together = openings().map(|opening| (opening, &attacks[..]));
        for (opening, repertoire) in alone.chain(together).take_while(|_| progress.go_on().is_ok()) {
            let mut search =
                Search { arena: &arena, attacks: repertoire, path: Vec::new(), seen: Default::default(), tries: 0 };
            let Some(found) = search.continue_with(&start, opening, 0) else { continue };
            let mut moves: Vec<MoveId> = found.iter().filter_map(|&index| kit.prepared(index).id).collect();
            let mut named = FxHashSet::default();
            moves.retain(|&id| named.insert(id));
            if !loops.iter().any(|known| known.iter().all(|id| moves.contains(id))) {
                loops.retain(|known| !moves.iter().all(|id| known.contains(id)));
                loops.push(moves);
            }
        }
    }
    loops
}

struct Search<'a> {
    arena: &'a Arena,
    attacks: &'a [&'a Tactic],
    path: Vec<Moment>,
    seen: FxHashSet<Moment>,
    tries: usize,
}

impl Search<'_> {
    /// Walks forward for `steps` ticks and attacks. Returns the moves of a loop that this leads to.
    fn continue_with(&mut self, from: &Round, attack: &Tactic, steps: i32) -> Option<Vec<MoveIndex>> {
        self.tries += 1;
        let (arena, kit, mut round) = (self.arena, &self.arena.kits[0], from.clone());
        let hits_before = round.fighters[1].combo.hits;
        for _ in 0..steps {
            round.step(arena, &[Pad::toward(Direction::Forward, round.fighters[0].body.facing)]);
        }
        round.step_performing(arena, &[], Some((FighterId(0), attack.index)));
        // The move's buttons stay down, in case it loops while they are held.
        let held = Pad::pressing(kit.commands[attack.command as usize].input.buttons);
        if let State::Acting(sequence) = &mut round.fighters[0].state {
            sequence.command = Some(attack.command);
        }
        let mut cancel_tried = false;
        for _ in 0..LONGEST_WAIT {
            let (attacker, victim) = (&round.fighters[0], &round.fighters[1]);
            let landed = victim.combo.hits > hits_before;
            if victim.combo.hits >= TOO_MANY_HITS {
                let recent = self.path[self.path.len() / 2..].iter().map(|moment| moment.0);
                return Some(recent.chain([attack.index]).collect());
            }
            if (landed || hits_before > 0) && !victim.is_reeling() {
                return None;
            }
            if landed
                && attacker.freeze == 0
                && (attacker.may_cancel(kit) || attacker.open_branches(kit).next().is_some())
                && !std::mem::replace(&mut cancel_tried, true)
            {
                let found = self.branch(&round, attack.index, true);
                if found.is_some() {
                    return found;
                }
            }
            let mut next = round.clone();
            next.fighters[0].input.record(held, true);
            next.fighters[0].input.mark_used();
            next.step(arena, &[held]);
            if next.fighters[0].had_control && !next.fighters[0].is_airborne() {
                return if landed { self.branch(&round, attack.index, false) } else { None };
            }
            round = next;
        }
        None
    }

    /// Tries each attack after `last`, as a cancel or once control has returned.
    fn branch(&mut self, round: &Round, last: MoveIndex, cancelling: bool) -> Option<Vec<MoveIndex>> {
        let (attacker, victim) = (&round.fighters[0], &round.fighters[1]);
        let stun = if let State::Stunned(stun) = victim.state { stun.left } else { u16::from(victim.juggles) };
        let apart = attacker.body.facing.orient(victim.body.position.x - attacker.body.position.x);
        let moment = (last, apart, victim.body.position.y, stun);
        if let Some(start) = self.path.iter().position(|earlier| *earlier == moment) {
            return Some(self.path[start..].iter().map(|moment| moment.0).collect());
        }
        if !self.seen.insert(moment) {
            return None;
        }
        self.path.push(moment);
        let (kit, attacks) = (&self.arena.kits[0], self.attacks);
        let may_start = |next: &Tactic| {
            let is_open = if cancelling {
                attacker.may_go_into(kit, next.index, attacker.may_cancel(kit))
            } else {
                next.from_rest
            };
            is_open && attacker.meets_conditions(kit, next.index)
        };
        'follow_ups: for next in attacks.iter().filter(|next| may_start(next)) {
            let slack = if cancelling { 0 } else { i32::from(stun) - next.reach.startup() - 1 };
            for steps in (slack > 0).then_some(slack).into_iter().chain([0]) {
                if self.tries == TRIES {
                    break 'follow_ups;
                } else if let Some(found) = self.continue_with(round, next, steps) {
                    return Some(found);
                }
            }
        }
        self.path.pop();
        None
    }
}
