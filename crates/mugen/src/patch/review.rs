//! What an export does with each move: patches its code, or generates a state for it.

use std::collections::BTreeMap;

use vscc_core::{Branch, Contact, Move, MoveId, Role, priority};

use super::amendment::{Amendment, Versions, is_unchanged};
use crate::export::plan::StateKind;
use crate::original::BaseMove;

/// In a warning, any more are only counted.
const MOST_LOSSES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Patched,
    /// A generated state takes the place of the author's.
    Rewritten(i32, StateKind),
    /// A generated state with a new number takes over its inputs. The author's stays for whatever else uses it.
    Moved,
    /// It has no state of its own, so the moves that lead to it are generated, and it with them.
    WithItsLeaders,
}

pub struct Review<'a> {
    pub versions: &'a Versions<'a>,
    /// Every converted move that the fighter still has, by its id there.
    pub bases: BTreeMap<MoveId, &'a BaseMove>,
    pub amended: BTreeMap<MoveId, (Amendment<'a>, Fate)>,
}

/// Whether an input can start it.
pub fn has_entry(playing: &Move) -> bool {
    playing.inputs().iter().any(|input| !input.is_empty() && !priority::stances(playing, input).is_empty())
}

pub fn grabs(playing: &Move) -> bool {
    playing.frames.iter().any(|frame| frame.hold.is_some() || !frame.boxes_of(Contact::Grab).is_empty())
}

/// The moves that it goes on to, launches or shows, with no input.
pub fn parts(playing: &Move) -> impl Iterator<Item = MoveId> {
    let automatic = playing.branches.iter().filter(|branch| branch.is_automatic()).filter_map(Branch::one_move);
    playing.next.into_iter().chain(playing.on_hit).chain(automatic).chain(copies(playing))
}

/// Those of its `parts` that the fighter does not play.
pub fn copies(playing: &Move) -> impl Iterator<Item = MoveId> {
    playing
        .frames
        .iter()
        .flat_map(|frame| frame.spawn.map(|spawn| spawn.projectile).into_iter().chain(frame.shown_moves()))
}

impl<'a> Review<'a> {
    pub fn of(versions: &'a Versions<'a>) -> Self {
        let mut review = Self { versions, bases: BTreeMap::new(), amended: BTreeMap::new() };
        let mut pending = Vec::new();
        for base in &versions.sources.baseline.moves {
            let Some((id, now)) = versions.sources.counterpart(base, versions.now) else { continue };
            review.bases.insert(id, base);
            pending.extend((!is_unchanged(&base.made, now)).then_some((id, None)));
        }
        while let Some((id, because_of)) = pending.pop() {
            let known = review.amended.remove(&id);
            let was_generated = known.as_ref().is_some_and(|(_, fate)| *fate != Fate::Patched);
            let Some(mut amendment) = known.map(|(amendment, _)| amendment).or_else(|| review.amendment(id)) else {
                continue;
            };
            because_of.into_iter().for_each(|name: &'a String| amendment.cannot_patch(format!("Its part {name}")));
            let fate = review.fate(&amendment);
            if matches!(fate, Fate::WithItsLeaders | Fate::Moved) && !was_generated {
                pending.extend(review.leaders(id).into_iter().map(|leader| (leader, Some(&amendment.now.name))));
            }
            review.amended.insert(id, (amendment, fate));
        }
        review
    }

    /// For a converted move, edited or not.
    pub fn amendment(&self, id: MoveId) -> Option<Amendment<'a>> {
        Some(Amendment::of(self.versions, self.bases.get(&id)?, (id, self.versions.now.moves.get(id)?)))
    }

    /// The converted moves that have always led to it.
    fn leaders(&self, id: MoveId) -> Vec<MoveId> {
        let leads = |playing: &Move| parts(playing).any(|part| part == id);
        let still_leads = |leader: &MoveId| *leader != id && self.versions.now.moves.get(*leader).is_some_and(leads);
        self.bases.iter().filter(|(_, base)| leads(&base.made)).map(|(leader, _)| *leader).filter(still_leads).collect()
    }

    /// The other moves that begin with the same state.
    pub fn namesakes(&self, id: MoveId, state: i32) -> impl Iterator<Item = &'a Move> {
        let others = self
            .bases
            .iter()
            .filter(move |(other, base)| **other != id && base.provenance.first_state() == Some(state));
        others.filter_map(|(other, _)| self.versions.now.moves.get(*other))
    }

    fn fate(&self, amendment: &Amendment<'a>) -> Fate {
        let Amendment { id, base, now, obstacles, .. } = amendment;
        // The states of a throw need one another.
        let state = base.provenance.first_state().filter(|_| has_entry(now) || !grabs(now));
        let gains_an_input = has_entry(now) && base.made.inputs() != now.inputs();
        let is_taken =
            |state| self.amended.values().any(|(_, fate)| matches!(fate, Fate::Rewritten(taken, _) if *taken == state));
        match (state, now.role()) {
            (None, None) if gains_an_input => Fate::Moved,
            _ if obstacles.is_empty() || now.frames.is_empty() => Fate::Patched,
            (Some(state), Some(Role::Intro)) if !is_taken(state) => Fate::Rewritten(state, StateKind::Intro),
            (Some(state), Some(Role::Win)) if !is_taken(state) => Fate::Rewritten(state, StateKind::Win),
            (_, Some(_)) => Fate::Patched,
            (Some(state), None) if self.namesakes(*id, state).next().is_none() => {
                Fate::Rewritten(state, if has_entry(now) { StateKind::Opening } else { StateKind::FollowUp })
            }
            _ if has_entry(now) => Fate::Moved,
            _ if self.leaders(*id).is_empty() => Fate::Patched,
            _ => Fate::WithItsLeaders,
        }
    }

    pub fn fate_of(&self, id: MoveId) -> Fate {
        self.amended.get(&id).map_or(Fate::Patched, |(_, fate)| *fate)
    }

    pub fn patched(&self) -> impl Iterator<Item = &Amendment<'a>> {
        self.amended.values().filter(|(_, fate)| *fate == Fate::Patched).map(|(amendment, _)| amendment)
    }

    /// For each move with an edit that cannot be patched: what the export does about it, and what that loses.
    pub fn warnings(&self) -> BTreeMap<MoveId, String> {
        let warning = |(amendment, fate): &(Amendment<'a>, Fate)| {
            let (name, losses) = (&amendment.now.name, self.versions.sources.losses(amendment.base));
            let cause = format!("{} cannot be patched", amendment.obstacles.first()?);
            let mut lost: Vec<String> = losses.iter().take(MOST_LOSSES).cloned().collect();
            lost.extend(
                losses.len().checked_sub(MOST_LOSSES).filter(|more| *more > 0).map(|more| format!("{more} more")),
            );
            let lost = if lost.is_empty() {
                "It loses the author's comments.".into()
            } else {
                format!("It loses the author's comments, and keeps only roughly or not at all: {}.", lost.join(", "))
            };
            match fate {
                Fate::Rewritten(state, _) => Some(format!("{cause}, so Export rewrites state {state}, {name}. {lost}")),
                Fate::Moved => Some(format!("{cause}, so Export gives {name} a new state. {lost}")),
                Fate::WithItsLeaders => {
                    Some(format!("{cause}, so Export writes {name} anew, with what leads to it. {lost}"))
                }
                Fate::Patched => {
                    Some(format!("{cause}, and {name} has no state to rewrite. Only Rebuild exports that edit."))
                }
            }
        };
        let is_used = |id: &MoveId, fate: &Fate| {
            *fate != Fate::Patched || self.versions.now.moves.get(*id).is_some_and(|it| it.role().is_some())
        };
        self.amended
            .iter()
            .filter(|(id, (_, fate))| is_used(id, fate))
            .filter_map(|(id, it)| Some((*id, warning(it)?)))
            .collect()
    }
}
