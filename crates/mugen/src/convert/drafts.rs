//! The moves of a conversion before they join the character. They link to one another by their places in the list.

use rustc_hash::FxHashSet;
use vscc_core::{Damage, Move, MoveId, Source, Trigger, priority};

use super::sparring::Sparring;
use crate::original::Provenance;
use crate::read::air::Action;
use crate::read::cns::State;
use crate::report::Report;

pub struct Draft<'a> {
    pub made: Move,
    /// Possible names from the author's comments and labels, the best first.
    pub names: Vec<String>,
    pub origin: Origin,
    /// Every state that the move passes through.
    pub states: Vec<&'a State>,
    /// The state that an input asks for, which may hand over to another at once.
    pub leads_from: Option<i32>,
    pub notes: Report,
    pub sparring: Option<Sparring>,
    /// The damage that its states give, if sparring has changed that.
    pub written_damage: Option<Damage>,
    pub provenance: Provenance,
}

/// Where in the character's files a converted move began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    pub state: Option<i32>,
    pub action: i32,
}

impl Origin {
    /// Reads a converted move's `Source::item`, such as `state 200 action 200`, `walk action 20` or `action 5`.
    pub fn of(source: &Source) -> Option<Self> {
        let number =
            |word| source.item.split(' ').skip_while(|found| *found != word).nth(1)?.split('/').next()?.parse().ok();
        Some(Self { state: number("state"), action: number("action")? })
    }
}

impl<'a> Draft<'a> {
    pub fn at(origin: Origin) -> Self {
        Self {
            made: Move::new("", Trigger::Player(Vec::new())),
            names: Vec::new(),
            origin,
            states: Vec::new(),
            leads_from: None,
            notes: Report::default(),
            sparring: None,
            written_damage: None,
            provenance: Provenance::default(),
        }
    }

    pub fn of(action: &Action, state: Option<&'a State>) -> Self {
        let names = state.and_then(|state| state.heading.clone()).into_iter().chain(action.heading.clone()).collect();
        Self { names, ..Self::at(Origin { state: state.map(|state| state.number), action: action.number }) }
    }

    /// Adds the label of the ChangeState to `state` as a name. It is preferred, unless it just gives the state's
    /// number.
    pub fn label(&mut self, label: Option<&str>, state: i32) {
        let Some(label) = label else { return };
        self.names.insert(if label.contains(&state.to_string()) { self.names.len() } else { 0 }, label.to_owned());
    }

    /// Whether the two are the same move apart from their inputs.
    fn is_like(&self, other: &Self) -> bool {
        let (own, other_made) = (&self.made, &other.made);
        let alike = self.origin == other.origin
            && own.role() == other_made.role()
            && own.is_follow_up() == other_made.is_follow_up();
        let starts_alike = |input| priority::stances(own, input) == priority::stances(other_made, input);
        let environments = if own.is_follow_up() { other_made.environments } else { own.environments };
        alike
            && other_made.inputs().iter().all(starts_alike)
            && *own == Move { trigger: own.trigger.clone(), environments, ..other_made.clone() }
    }
}

#[derive(Default)]
pub struct Drafts<'a> {
    pub list: Vec<Draft<'a>>,
    /// The action number and element index of every element that some move shows.
    pub shown: FxHashSet<(i32, usize)>,
    /// The numbers of the states that some move plays.
    pub played: FxHashSet<i32>,
    /// Findings that concern no particular move.
    pub notes: Report,
}

impl<'a> Drafts<'a> {
    pub fn iter(&self) -> impl Iterator<Item = &Draft<'a>> {
        self.list.iter()
    }

    /// Adds a draft. If the same move is already listed, that one gains its inputs instead.
    pub fn add(&mut self, draft: Draft<'a>) -> MoveId {
        let Some(index) = self.list.iter().position(|known| known.is_like(&draft)) else { return self.push(draft) };
        let known = &mut self.list[index];
        known.notes.include(&draft.notes);
        for entry in draft.provenance.entries {
            known.provenance.entries.extend((!known.provenance.entries.contains(&entry)).then_some(entry));
        }
        if let Trigger::Player(inputs) = &mut known.made.trigger {
            let new: Vec<_> = draft.made.inputs().iter().filter(|input| !inputs.contains(input)).cloned().collect();
            inputs.extend(new);
        }
        MoveId(index as u32)
    }

    pub fn push(&mut self, draft: Draft<'a>) -> MoveId {
        self.list.push(draft);
        MoveId(self.list.len() as u32 - 1)
    }
}
