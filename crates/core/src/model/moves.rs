//! A character's moves, in the order of their ids.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Move, Role};
use crate::limits::{LimitReached, MAX_ITEMS};

/// Stays with a move through renaming and editing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(extend("format" = "move"))]
pub struct MoveId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(Arc<Vec<(MoveId, Arc<Move>)>>);

impl Moves {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (MoveId, &Move)> + ExactSizeIterator {
        self.0.iter().map(|(id, shared)| (*id, &**shared))
    }

    /// Its place in the list.
    pub fn position(&self, id: MoveId) -> Option<usize> {
        self.search(id).ok()
    }

    pub fn nth(&self, position: usize) -> Option<(MoveId, &Move)> {
        self.0.get(position).map(|(id, shared)| (*id, &**shared))
    }

    pub fn get(&self, id: MoveId) -> Option<&Move> {
        self.shared(id).map(|shared| &**shared)
    }

    /// The same allocation for as long as the move is unchanged, which lets a cache recognise it.
    pub fn shared(&self, id: MoveId) -> Option<&Arc<Move>> {
        self.position(id).map(|position| &self.0[position].1)
    }

    pub fn get_mut(&mut self, id: MoveId) -> Option<&mut Move> {
        let position = self.position(id)?;
        Some(Arc::make_mut(&mut Arc::make_mut(&mut self.0)[position].1))
    }

    /// By exact name, else in any letter case.
    pub fn named(&self, name: &str) -> Option<(MoveId, &Move)> {
        let lower = name.to_lowercase();
        let exact = self.iter().find(|(_, found)| found.name == name);
        exact.or_else(|| self.iter().find(|(_, found)| found.name.to_lowercase() == lower))
    }

    /// The move that plays a role when no other's conditions hold: the first with a picture and no conditions, or else
    /// the first with a picture.
    pub fn with_role(&self, role: Role) -> Option<(MoveId, &Move)> {
        let mut all = self.iter().filter(|(_, found)| found.role() == Some(role) && found.has_picture());
        let first = all.next()?;
        [first].into_iter().chain(all).find(|(_, found)| found.conditions.is_empty()).or(Some(first))
    }

    /// The moves that play a role when their conditions hold, in the order in which they are tried.
    pub fn variants(&self) -> impl Iterator<Item = (Role, MoveId, &Move)> {
        let conditional = self.iter().filter(|(_, found)| !found.conditions.is_empty() && found.has_picture());
        conditional.filter_map(|(id, found)| Some((found.role()?, id, found)))
    }

    /// The move with this role, or with the nearest that the fighter has.
    pub fn standing_in_for(&self, role: Role) -> Option<(MoveId, &Move)> {
        std::iter::successors(Some(role), |role| role.fallback()).find_map(|role| self.with_role(role))
    }

    /// The first other move that leads to this one or spawns it.
    pub fn leading_to(&self, id: MoveId) -> Option<&Move> {
        self.iter().find(|(other_id, other)| *other_id != id && other.links().any(|link| link == id)).map(|(_, it)| it)
    }

    /// `wanted`, or `wanted` and a number if a move already has that name.
    pub fn free_name(&self, wanted: &str) -> String {
        let taken: rustc_hash::FxHashSet<String> = self.iter().map(|(_, found)| found.name.to_lowercase()).collect();
        let numbered = (2..=self.len() + 1).map(|number| format!("{wanted} {number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
    }

    pub fn add(&mut self, new: Move) -> Result<MoveId, LimitReached> {
        let id = self.0.last().map_or(Some(0), |(last, _)| last.0.checked_add(1)).filter(|_| self.len() < MAX_ITEMS);
        let id = MoveId(id.ok_or(LimitReached { what: "moves", limit: MAX_ITEMS })?);
        self.set(id, new);
        Ok(id)
    }

    /// Gives `new` exactly this id, replacing any move that has it.
    pub fn set(&mut self, id: MoveId, new: Move) {
        let found = self.search(id);
        let entries = Arc::make_mut(&mut self.0);
        match found {
            Ok(position) => entries[position].1 = Arc::new(new),
            Err(position) => entries.insert(position, (id, Arc::new(new))),
        }
    }

    /// Other moves stop leading to it, so that its id can be used again.
    pub fn remove(&mut self, id: MoveId) -> Option<Arc<Move>> {
        let position = self.position(id)?;
        let entries = Arc::make_mut(&mut self.0);
        let (_, removed) = entries.remove(position);
        for (_, shared) in entries.iter_mut().filter(|(_, other)| other.links().any(|link| link == id)) {
            Arc::make_mut(shared).cut_links(|link| link == id);
        }
        Some(removed)
    }

    pub fn frame_count(&self) -> usize {
        self.iter().map(|(_, found)| found.frames.len()).sum()
    }

    fn search(&self, id: MoveId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |(found, _)| *found)
    }
}
