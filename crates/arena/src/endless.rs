//! A search for combos that never end: one fighter tries every follow-up on a copy of itself that does nothing.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use vscc_core::{MoveId, Progress};

use crate::combos::{self, Explorer, Line, TOO_MANY_HITS};
use crate::cpu::Tactic;
use crate::fighter::State;
use crate::{Arena, Kit, checksum};

/// Ticks played from each opening move.
const BUDGET: usize = 25_000;

/// The loops found, each as the moves that repeat. Moves that cost meter are left out, as meter runs out.
/// It gives up when `progress` is cancelled.
pub(crate) fn combos(kit: &Arc<Kit>, progress: &Progress) -> Vec<Vec<MoveId>> {
    let arena = Arena::flat([kit.clone(), kit.clone()]);
    let mut attacks = combos::attacks(kit);
    attacks.retain(|attack| attack.cost == 0);
    let mut loops: Vec<Vec<MoveId>> = Vec::new();
    for in_corner in [false, true] {
        // Each move by itself first, as the shortest loop is the one to report.
        let openings = || attacks.iter().filter(|attack| attack.from_rest);
        let alone = openings().map(|opening| (opening, std::slice::from_ref(opening)));
        let together = openings().map(|opening| (opening, &attacks[..]));
        let mut tried_together = FxHashSet::default();
        for (opening, repertoire) in alone.chain(together).take_while(|_| progress.go_on().is_ok()) {
            let explorer = Explorer { arena: &arena, holds_for: usize::MAX, budget: BUDGET, walks_first: true };
            let seen = if repertoire.len() > 1 { &mut tried_together } else { &mut FxHashSet::default() };
            let mut search = Search { explorer, attacks: repertoire, path: Vec::new(), seen };
            let opened = search.explorer.open(opening, in_corner, 0);
            let Some(mut moves) = opened.and_then(|(_, line)| search.go_on(&line)) else { continue };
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
    explorer: Explorer<'a>,
    attacks: &'a [&'a Tactic],
    /// The moment of each of the line's moves.
    path: Vec<u64>,
    seen: &'a mut FxHashSet<u64>,
}

/// A checksum of all that decides what can follow a hit.
fn moment(line: &Line) -> u64 {
    let [attacker, victim] = [0, 1].map(|number| &line.round.fighters[number]);
    // Each hit on a falling victim counts toward the juggle limit, so it is enough to try each move at each count.
    if victim.state == State::KnockedDown {
        return checksum(&(attacker.runner, victim.juggles, victim.reaction));
    }
    let apart = attacker.body.facing.orient(victim.body.position.x - attacker.body.position.x);
    let heights = (attacker.body.position.y, attacker.body.velocity.y, victim.body.position.y);
    let limits = (victim.juggles, attacker.air_jumps, &attacker.used_in_jump, attacker.counts);
    checksum(&(attacker.runner, apart, heights, limits, line.round.projectiles.len()))
}

impl Search<'_> {
    /// The moves of a loop that the line leads to.
    fn go_on(&mut self, line: &Line) -> Option<Vec<MoveId>> {
        let moves = |steps: &[combos::Step]| Some(steps.iter().map(|step| step.id).collect());
        let moment = moment(line);
        if let Some(start) = self.path.iter().position(|earlier| *earlier == moment) {
            return moves(&line.steps[start..self.path.len()]);
        } else if !self.seen.insert(moment) {
            return None;
        }
        let playout = self.explorer.play_out(line);
        if playout.total().hits >= TOO_MANY_HITS {
            return moves(&line.steps[line.steps.len() / 2..]);
        }
        self.path.push(moment);
        let attacks = self.attacks;
        let found =
            attacks.iter().find_map(|next| self.explorer.follow(&playout, next).and_then(|line| self.go_on(&line)));
        self.path.pop();
        found
    }
}
