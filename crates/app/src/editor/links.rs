//! The ways out of a move: its branches, and the three short forms.

use std::collections::BTreeMap;

use vscc_core::{Branch, Character, Contact, Destination, Frame, Move, MoveId, Rank, Repeat, When};
use vscc_widgets::Host;

use super::sentences::{self, WHENS};
use crate::context::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Branch(usize),
    Cancel,
    OnHit,
    Next,
}

impl Link {
    pub fn all(from: &Move) -> impl Iterator<Item = Self> {
        let short = [Self::Cancel, Self::OnHit, Self::Next].into_iter().filter(|link| link.as_branch(from).is_some());
        (0..from.branches.len()).map(Self::Branch).chain(short)
    }

    /// For a short form, the branch that is most like it. `None` if the move has no such link.
    pub fn as_branch(self, from: &Move) -> Option<Branch> {
        let automatic = |when, to| Branch { when, automatic: true, ..Branch::to(Destination::Move(to)) };
        match self {
            Self::Branch(index) => from.branches.get(index).cloned(),
            Self::OnHit => Some(automatic(When::Hit, from.on_hit?)),
            Self::Next => Some(automatic(When::Ended, from.next?)),
            Self::Cancel => Some(Branch {
                first: from.frames.iter().position(|frame| frame.cancel)? as u32,
                last: from.frames.iter().rposition(|frame| frame.cancel).map(|last| last as u32),
                when: When::Contact,
                ..Branch::to(Destination::Rank(if from.rank == Rank::Normal { Rank::Special } else { Rank::Super }))
            }),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Branch(_) => "Branch",
            Self::Cancel => "Cancel on contact",
            Self::OnHit => "On hit",
            Self::Next => "Next",
        }
    }

    pub fn words(self, from: &Move, character: &Character) -> Option<Words> {
        let branch = self.as_branch(from)?;
        let to = match self {
            Self::Cancel => "A higher rank".into(),
            _ => sentences::destination(&branch.to, character),
        };
        let (input, window) = (sentences::input(from, &branch, character), sentences::window(&branch));
        let label = match (self, WHENS[branch.when as usize].2) {
            (Self::Cancel, _) => format!("cancel {window}"),
            (Self::OnHit | Self::Next, _) => self.title().to_lowercase(),
            (_, "") if window.is_empty() => sentences::joined([&input, "at any time"], " "),
            (_, when) => sentences::joined([&input, when, &window], " "),
        };
        Some(Words {
            sentence: sentences::branch(
                from,
                &branch,
                if self == Self::Cancel { "a move of higher rank" } else { &to },
                character,
            ),
            to,
            label,
        })
    }

    pub fn remove(self, id: MoveId, cx: &mut Context) {
        amend(id, "Delete branch", cx, |from| match self {
            Self::Branch(index) if index < from.branches.len() => drop(from.branches.remove(index)),
            Self::Branch(_) => {}
            Self::Cancel => from.frames.iter_mut().for_each(|frame| frame.cancel = false),
            Self::OnHit => from.on_hit = None,
            Self::Next => from.next = None,
        });
    }
}

pub struct Words {
    pub to: String,
    /// For its arrow: the input, the moment and the frames.
    pub label: String,
    pub sentence: String,
}

pub fn amend(id: MoveId, label: &str, cx: &mut Context, edit: impl FnOnce(&mut Move)) {
    cx.edit(label, |character| character.amend(id, edit));
}

/// The moves that the fighter performs at the player's wish, and their follow-ups.
fn linkable(character: &Character) -> impl Iterator<Item = (MoveId, &Move)> {
    let (effects, projectiles) = (character.effects(), character.projectiles());
    let is_performed = move |id| !effects.contains(&id) && !projectiles.contains(&id);
    character.moves.iter().filter(move |(id, found)| found.role().is_none() && is_performed(*id))
}

/// Everywhere that a branch may sensibly lead.
pub fn destinations(character: &Character) -> Vec<Destination> {
    let tags = character.moves.iter().flat_map(|(_, found)| &found.tags);
    let tags: BTreeMap<_, _> = tags.map(|tag| (tag.to_ascii_lowercase(), Destination::Tag(tag.clone()))).collect();
    let groups = [Destination::Jump, Destination::Control].into_iter().chain(Rank::ALL.map(Destination::Rank));
    groups.chain(tags.into_values()).chain(linkable(character).map(|(id, _)| Destination::Move(id))).collect()
}

/// The moves with a branch that the player can take into this one.
pub fn offering(character: &Character, id: MoveId) -> impl Iterator<Item = &Move> {
    let into = character.moves.get(id);
    let offers = move |branch: &Branch| into.is_some_and(|into| branch.offers(id, into));
    character.moves.iter().map(|(_, from)| from).filter(move |from| from.branches.iter().any(offers))
}

pub fn defends(frame: &Frame) -> bool {
    frame.armour > 0 || !frame.boxes_of(Contact::Block).is_empty()
}

/// What a maker most likely means by linking these two.
pub fn usual_branch(from: &Move, to: Destination, character: &Character) -> Branch {
    let mut branch = Branch::to(to);
    let into = branch.one_move().and_then(|id| character.moves.get(id));
    let first = |test: fn(&Frame) -> bool| from.frames.iter().position(test).map(|index| index as u32);
    let (blow, shot) = (first(Frame::strikes), first(|frame| frame.spawn.is_some()));
    let is_held = from.looping.is_some_and(|looping| looping.repeat == Repeat::WhileHeld);
    branch.automatic = into.is_some_and(|into| into.inputs().is_empty());
    (branch.when, branch.first) = match () {
        _ if blow.is_none() && first(defends).is_some() => (When::Defended, 0),
        _ if is_held && branch.is_automatic() => (When::Released, 0),
        _ if branch.automatic => (When::Ended, 0),
        _ if branch.is_automatic() => (When::Always, from.frames.len().saturating_sub(1) as u32),
        // The next part of a rekka comes out on a miss too.
        _ if blow.is_none() || into.is_some_and(|into| into.branch_only) => (When::Always, blow.or(shot).unwrap_or(0)),
        _ => (When::Contact, blow.unwrap_or(0)),
    };
    branch
}

/// Adds the usual branch, unless the move has just that one already.
pub fn add(id: MoveId, to: Destination, cx: &mut Context) -> Option<Link> {
    let from = cx.character().moves.get(id)?;
    let branch = usual_branch(from, to, cx.character());
    let index = from.branches.iter().position(|old| *old == branch).unwrap_or(from.branches.len());
    if index == from.branches.len() {
        amend(id, "Add branch", cx, |from| from.branches.push(branch));
    } else {
        cx.say("It has that branch already.");
    }
    Some(Link::Branch(index))
}
