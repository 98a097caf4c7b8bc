//! New entries, for inputs that the author's do not serve and for branches that the author's code does not have.
//!
//! They stand first in the state that reads input, so each gives way to any of the author's inputs that outranks it.

use std::collections::BTreeSet;

use vscc_core::{Branch, Destination, Move, MoveId};

use super::Patch;
use super::amendment::Amendment;
use super::entries::{Binding, Rebound};
use super::review::Fate;
use crate::export::cmd::INPUT_STATE;
use crate::export::host::Kept;
use crate::export::plan::{Plan, State, StateKind};
use crate::export::script::{Script, When};
use crate::export::states::TAKING_OFF;
use crate::export::{branches, conditions, inputs};

/// A move that the player may branch out of.
struct Departure<'a> {
    id: MoveId,
    branches: Vec<Branch>,
    /// For one that stays in the author's states: where its frames are, how it was edited, and the branches that it had.
    kept: Option<(Kept, Amendment<'a>, Vec<Branch>)>,
}

fn offered(playing: &Move) -> Vec<Branch> {
    let taken = playing.branches.iter().filter(|it| !it.is_automatic() && it.when != vscc_core::When::Ended);
    taken.cloned().chain(Amendment::cancels(playing)).filter(|_| playing.role().is_none()).collect()
}

impl<'a> Patch<'a> {
    /// The controllers to put first in the state that reads input.
    pub fn link(&mut self, plan: &Plan, rebound: &Rebound<'a>) -> Script {
        let (authors, mut cmd) = (self.authors_bindings(rebound), Script::default());
        for (binding, block, first) in &rebound.restricted {
            let added = conditions::triggers(plan, binding.id, &binding.playing.conditions[*first..]).join(" && ");
            let added = self.relocated(&added);
            self.guard(block, &added);
        }
        for (binding, block) in &rebound.changed {
            for (other, entries) in &authors {
                let blocks: Vec<_> = entries.iter().filter_map(|entry| self.entry_block(entry)).collect();
                for theirs in blocks.iter().filter(|it| it.code.path == block.code.path && it.range != block.range) {
                    let (first, second) = if theirs.range.start < block.range.start {
                        ((other, theirs), binding)
                    } else {
                        ((binding, block), other)
                    };
                    if second.outranks(first.0) {
                        let absent = self.absent(plan, second);
                        self.guard(first.1, &absent);
                    }
                }
            }
        }

        let departures = self.departures(plan, rebound);
        let all = rebound.new.iter().map(|it| (*it, true)).chain(authors.iter().map(|(it, _)| (*it, false)));
        let mut all: Vec<(Binding<'a>, bool)> = all.collect();
        all.sort_by_key(|(binding, _)| std::cmp::Reverse(binding.priority()));
        for (binding, is_new) in all {
            let Some(target) = self.first_state(plan, binding.id) else { continue };
            let mut chances = Vec::from_iter((is_new && !binding.playing.branch_only).then(|| vec!["Ctrl".to_owned()]));
            for departure in &departures {
                let branches = self.branches_to_write(departure, binding, is_new);
                chances.extend(
                    branches
                        .into_iter()
                        .flat_map(|branch| windows(plan, self.character.moves.get(departure.id), departure, branch)),
                );
            }
            let mut seen = BTreeSet::new();
            chances.retain(|chance| seen.insert(chance.clone()));
            let mut start = chances.iter().fold(When::default(), |start, chance| start.or_all(chance));
            if start.is_never() {
                continue;
            }
            start = self.met(plan, &binding).into_iter().fold(start.only_if("!IsHelper"), When::only_if);
            let rivals = authors.iter().filter(|(other, _)| other.outranks(&binding));
            for absent in rivals.map(|(other, _)| self.absent(plan, other)).collect::<BTreeSet<_>>() {
                start = start.only_if(absent);
            }
            cmd.controller(INPUT_STATE, &format!("To state {target}"), "ChangeState", &start).set("value", target);
            cmd.comment(&format!("{}: {}", binding.playing.name, binding.input));
        }

        let mut jumping = When::default().only_if(inputs::is("holdup")).only_if("StateType != A").only_if("!IsHelper");
        for departure in &departures {
            let is_known = |new: &Branch| {
                departure.kept.iter().any(|(_, it, old)| old.iter().any(|old| it.is_same_branch(old, new)))
            };
            for branch in departure.branches.iter().filter(|it| it.to == Destination::Jump && !is_known(it)) {
                jumping = windows(plan, self.character.moves.get(departure.id), departure, branch)
                    .iter()
                    .fold(jumping, |all, it| all.or_all(it));
            }
        }
        if !jumping.is_never() {
            cmd.controller(INPUT_STATE, "Jump out of a move", "ChangeState", &jumping).set("value", TAKING_OFF);
        }
        cmd
    }

    /// The state that begins a move.
    fn first_state(&self, plan: &Plan, id: MoveId) -> Option<i32> {
        let generated = plan.states.iter().find(|state| state.id == id && state.kind == StateKind::Opening);
        let provenance = self.review.bases.get(&id).map(|base| &base.provenance);
        let authors = provenance.and_then(|it| it.entries.first().map(|entry| entry.state).or(it.first_state()));
        generated.map(|state| state.number).or(authors)
    }

    /// The triggers for an input being entered while its move can start.
    fn met(&mut self, plan: &Plan, binding: &Binding) -> Vec<String> {
        let mut triggers = self.commands.entered(binding.input, binding.stances());
        triggers
            .extend(Some(binding.playing.meter_cost).filter(|cost| *cost > 0).map(|cost| format!("Power >= {cost}")));
        triggers.extend(
            conditions::triggers(plan, binding.id, &binding.playing.conditions).iter().map(|it| self.relocated(it)),
        );
        triggers
    }

    fn absent(&mut self, plan: &Plan, binding: &Binding) -> String {
        format!("!(({}))", self.met(plan, binding).join(") && ("))
    }

    /// Every move if an input is new or the moves that a branch offers may have changed, and else only the edited ones.
    fn departures(&self, plan: &Plan, rebound: &Rebound<'a>) -> Vec<Departure<'a>> {
        let is_regrouped = |it: &Amendment| (it.base.made.rank, &it.base.made.tags) != (it.now.rank, &it.now.tags);
        let concerns_all = !rebound.new.is_empty() || self.review.amended.values().any(|(it, _)| is_regrouped(it));
        let mut departures = Vec::new();
        for (id, playing) in self.character.moves.iter() {
            let (branches, base) = (offered(playing), self.review.bases.get(&id));
            if plan.states.iter().any(|state| state.id == id && state.kept.is_none()) {
                departures.push(Departure { id, branches: branches.clone(), kept: None });
            }
            let old = base.map(|base| offered(&base.made)).unwrap_or_default();
            let is_concerned =
                self.review.fate_of(id) == Fate::Patched && (concerns_all || self.review.amended.contains_key(&id));
            let amendment =
                self.review.amendment(id).filter(|_| is_concerned && !(old.is_empty() && branches.is_empty()));
            departures.extend(amendment.map(|it| Departure {
                id,
                branches,
                kept: Some((self.placements(&it), it, old)),
            }));
        }
        departures
    }

    /// The branches into a move that the author's entries do not take care of. If some of those are to be closed, the
    /// entries are kept from working in that state at all.
    fn branches_to_write<'d>(
        &mut self,
        departure: &'d Departure<'a>,
        into: Binding<'a>,
        is_new: bool,
    ) -> Vec<&'d Branch> {
        let mut open: Vec<&Branch> = departure.branches.iter().filter(|it| it.offers(into.id, into.playing)).collect();
        let (Some((_, amendment, old)), Some(target), false) =
            (&departure.kept, self.review.bases.get(&into.id), is_new)
        else {
            return open;
        };
        let before: Vec<&Branch> = old.iter().filter(|it| it.offers(target.id, &target.made)).collect();
        let is_like = |one: &Branch, other: &Branch| {
            one.conditions == other.conditions && (one.when == other.when || other.when == vscc_core::When::Always)
        };
        let is_still_open = |old: &&Branch| {
            let now = amendment.originals(|at| open.iter().any(|new| new.covers(at) && is_like(old, new)));
            amendment.survivors(|at| old.covers(at)).iter().all(|frame| now.contains(frame))
        };
        if before.iter().all(is_still_open) {
            let was_open = |new: &Branch, was: &usize| before.iter().any(|old| old.covers(*was) && is_like(new, old));
            open.retain(|new| !amendment.originals(|at| new.covers(at)).iter().all(|was| was_open(new, was)));
            return open;
        }
        let blocks: Vec<_> = target.provenance.entries.iter().filter_map(|entry| self.entry_block(entry)).collect();
        for (block, state) in blocks
            .iter()
            .flat_map(|block| amendment.base.provenance.states().into_iter().map(move |state| (block, state)))
        {
            self.guard(block, &format!("StateNo != {state}"));
        }
        open
    }
}

/// The triggers for a branch being open, once for each state that plays its frames.
fn windows(plan: &Plan, playing: Option<&Move>, departure: &Departure, branch: &Branch) -> Vec<Vec<String>> {
    let window = |state: &State, number: i32| {
        let due = branches::due(plan, state, branch)?;
        Some(
            [format!("StateNo = {number}")]
                .into_iter()
                .chain(branches::frames(state, branch, true))
                .chain(due)
                .collect(),
        )
    };
    let (Some((kept, ..)), Some(playing)) = (&departure.kept, playing) else {
        let states = plan.states.iter().filter(|it| it.id == departure.id && it.kept.is_none() && !it.kind.is_shot());
        return states.filter_map(|state| window(state, state.body)).collect();
    };
    let state = State::alone(kept.state, 0, departure.id, playing, StateKind::FollowUp).kept_in(kept);
    let numbers: BTreeSet<i32> =
        (0..).zip(&kept.frames).filter(|(at, _)| branch.covers(*at)).filter_map(|(_, it)| it.state).collect();
    numbers.into_iter().filter_map(|number| window(&state, number)).collect()
}
