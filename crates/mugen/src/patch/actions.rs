//! Changing the author's actions. One that other moves show too is copied first, so that those stay as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use vscc_core::MoveId;

use super::amendment::Amendment;
use super::block::Block;
use super::code::{Code, Edit, REDIRECTION, pattern};
use super::elements::Recut;
use super::review::{Fate, parts};
use super::{Patch, air};
use crate::export::host::{Kept, Placement};
use crate::original::BaseMove;
use crate::read::air::Action;
use crate::read::text::leading_integer;

/// The numbers that the engines give no meaning, and in which authors test for ranges.
const AUTHORS_NUMBERS: Range<i32> = 200..5000;
/// Where copies are numbered otherwise, among the exporter's own.
const FAR_COPIES: i32 = 19_000;

/// An action as some moves have recut it.
pub struct Version {
    /// The author's action.
    pub of: i32,
    pub number: i32,
    /// The states that show this version.
    pub states: BTreeSet<i32>,
    recuts: Vec<(MoveId, Recut)>,
}

impl Version {
    fn recut(&self, element: usize) -> Option<&Recut> {
        self.recuts.iter().map(|(_, recut)| recut).find(|recut| recut.element == element)
    }

    /// What the first piece of an element is numbered now. Both count from 1.
    fn first(&self, element: usize) -> usize {
        let earlier = self.recuts.iter().filter(|(_, recut)| recut.element + 1 < element);
        earlier.fold(element, |number, (_, recut)| number + recut.pieces.len() - 1)
    }

    /// The number for what happens as an element begins. For one that was removed, it is the next.
    pub fn start(&self, element: usize, action: &Action) -> usize {
        let main = element.checked_sub(1).and_then(|index| self.recut(index)).map_or(0, Recut::main);
        let (number, count) = (self.first(element) + main, action.elements.len());
        if element <= count { number.min(self.end(count)) } else { number }
    }

    /// The number of its last piece.
    pub fn end(&self, element: usize) -> usize {
        self.first(element + 1) - 1
    }

    pub fn is_renumbered(&self) -> bool {
        self.recuts.iter().any(|(_, recut)| recut.pieces.len() != 1)
    }
}

impl<'a> Patch<'a> {
    pub fn recut_actions(&mut self) {
        for amendment in self.review.patched() {
            let numbers: BTreeSet<i32> = amendment.recuts.iter().map(|recut| recut.action).collect();
            numbers.into_iter().for_each(|number| self.add_version(amendment, number));
        }
        let Some(code) = self.sources.code(&self.sources.baseline.paths.actions) else { return };
        let mut sections = BTreeMap::new();
        for (title, lines) in code.sections(0..code.end()) {
            let number =
                title.strip_prefix("begin").and_then(|rest| leading_integer(rest.trim_start().strip_prefix("action")?));
            number.into_iter().for_each(|number| _ = sections.entry(number).or_insert(lines.clone()));
        }
        let edits: Vec<Edit> =
            self.sources.actions.values().flat_map(|action| self.write_action(code, action, &sections)).collect();
        self.add_edits(edits);
    }

    /// The moves that show an action in play. Those that only list it for the editor do not count.
    fn showing(&self, action: i32) -> Vec<(MoveId, &'a BaseMove)> {
        let is_played = |base: &BaseMove| {
            let is_a_part = || self.sources.baseline.moves.iter().any(|it| parts(&it.made).any(|part| part == base.id));
            base.made.role().is_some() || !base.provenance.states().is_empty() || is_a_part()
        };
        let shows = |base: &BaseMove| base.provenance.frames.iter().any(|shown| shown.action == action);
        let all = self.review.bases.iter().filter(|(id, _)| !matches!(self.review.fate_of(**id), Fate::Rewritten(..)));
        all.filter(|(_, base)| shows(base) && is_played(base)).map(|(id, base)| (*id, *base)).collect()
    }

    fn add_version(&mut self, amendment: &Amendment<'a>, action: i32) {
        let states_of = |base: &BaseMove| -> BTreeSet<Option<i32>> {
            base.provenance.frames.iter().filter(|shown| shown.action == action).map(|shown| shown.state).collect()
        };
        let (own, showing) = (states_of(amendment.base), self.showing(action));
        let all: BTreeSet<Option<i32>> = showing.iter().flat_map(|(_, base)| states_of(base)).collect();
        let is_copied = |state: &i32| {
            self.versions.iter().any(|it| it.of == action && it.number != action && it.states.contains(state))
        };
        // A state that chooses no action goes on with that of the state before it.
        let goes_on = |state: &i32| {
            let follows = |base: &BaseMove| {
                parts(&amendment.base.made).any(|part| part == base.id) && states_of(base).contains(&Some(*state))
            };
            self.choosers(*state, action).is_empty() && showing.iter().any(|(_, base)| follows(base))
        };
        let states: BTreeSet<i32> =
            own.iter().flatten().copied().chain(all.iter().flatten().copied().filter(goes_on)).collect();
        let is_shared =
            all.iter().any(|state| state.is_none_or(|state| !states.contains(&state) && !is_copied(&state)));
        let can_copy = own.first().copied().flatten().is_some()
            && states.iter().any(|&state| !self.choosers(state, action).is_empty());
        let known = self
            .versions
            .iter()
            .position(|it| it.of == action && (!it.states.is_disjoint(&states) || it.number == action && !can_copy));
        let place = known.unwrap_or(self.versions.len());
        if known.is_none() {
            let (number, states) = match is_shared && can_copy {
                true => (self.free_action(action), states),
                false => (action, all.iter().flatten().copied().filter(|it| !is_copied(it)).collect()),
            };
            self.versions.push(Version { of: action, number, states, recuts: Vec::new() });
        }
        let recuts = amendment.recuts.iter().filter(|recut| recut.action == action);
        let version = &mut self.versions[place];
        for (id, base) in showing.iter().filter(|(id, _)| *id != amendment.id) {
            let shows_it = |shown: &crate::original::Shown| {
                let is_this_version =
                    shown.state.map_or(version.number == action, |state| version.states.contains(&state));
                shown.action == action && is_this_version && recuts.clone().any(|recut| recut.element == shown.element)
            };
            let agrees = self
                .review
                .amended
                .get(id)
                .is_some_and(|(other, _)| recuts.clone().all(|it| other.recuts.contains(it)));
            if base.provenance.frames.iter().any(shows_it) && !agrees {
                self.notes.add(SHARED, &base.name);
            }
        }
        let new: Vec<_> = recuts
            .filter(|recut| version.recut(recut.element).is_none())
            .map(|it| (amendment.id, it.clone()))
            .collect();
        version.recuts.extend(new);
    }

    /// The values with which a state may choose an action.
    fn choosers(&self, state: i32, action: i32) -> Vec<(Block<'a>, &'static str)> {
        let changes = self.sources.controllers(state, &["changeanim"]).into_iter().map(|block| (block, "value"));
        let may_be_it =
            |value: &str| value.parse().map_or(value != "anim" && !value.is_empty(), |number: i32| number == action);
        self.sources
            .head(state)
            .map(|head| (head, "anim"))
            .into_iter()
            .chain(changes)
            .filter(|(block, key)| block.plain(key).is_some_and(may_be_it))
            .collect()
    }

    /// A number near the original keeps the copy inside any range that the code tests for.
    fn free_action(&self, near: i32) -> i32 {
        let is_named = |number: i32| {
            let text = number.to_string();
            let is_whole = |code: &Code, at: usize| {
                !code.plain[..at].ends_with(char::is_numeric)
                    && !code.plain[at + text.len()..].starts_with(char::is_numeric)
            };
            self.sources.state_codes().any(|code| code.plain.match_indices(&text).any(|(at, _)| is_whole(code, at)))
        };
        let is_free = |number: &i32| {
            !self.sources.actions.contains_key(number) && self.versions.iter().all(|it| it.number != *number)
        };
        let beside = (near.saturating_add(1)..near.saturating_add(100))
            .filter(|it| AUTHORS_NUMBERS.contains(it) && AUTHORS_NUMBERS.contains(&near));
        let far = self.offset + FAR_COPIES;
        beside.filter(is_free).find(|&number| !is_named(number)).or_else(|| (far..).find(is_free)).unwrap_or(far)
    }

    /// An action with no elements has those of the next, so it gets its own if either of them changes.
    fn write_action(&self, code: &Code, action: &Action, sections: &BTreeMap<i32, Range<usize>>) -> Vec<Edit> {
        let shares_elements = |it: &&Version| {
            self.sources.actions.get(&it.of).is_some_and(|it| Rc::ptr_eq(&it.elements, &action.elements))
        };
        let concerned: Vec<&Version> = self.versions.iter().filter(shares_elements).collect();
        let written =
            action.elements[0].place.line.filter(|_| !concerned.is_empty()).and_then(|line| Block::at(code, line, &[]));
        let Some((Block { range: section, .. }, own)) = written.zip(sections.get(&action.number)) else {
            return Vec::new();
        };
        let edits_of = |version: &Version| {
            air::edits(code, section.clone(), action, &version.recuts.iter().map(|(_, it)| it).collect::<Vec<_>>())
        };
        let body =
            |edits: &[Edit]| code.spliced(code.lines_around(section.start..section.start).end..section.end, edits);
        let in_place =
            concerned.iter().find(|it| it.number == action.number && it.of == action.number).map(|it| edits_of(it));
        let mut edits = match *own == section {
            true => in_place.unwrap_or_default(),
            false if concerned.iter().all(|it| it.number != it.of) => Vec::new(),
            false => vec![code.insert(own.end, &(body(&in_place.unwrap_or_default()).trim_end().to_owned() + "\n"))],
        };
        for copy in concerned.iter().filter(|it| it.of == action.number && it.number != it.of) {
            let (title, text) =
                (format!("\n; Action {}, as edited\n[Begin Action {}]\n", copy.of, copy.number), body(&edits_of(copy)));
            edits.push(code.insert(section.end, &format!("{title}{}\n", text.trim_end())));
            copy.states.iter().for_each(|&state| edits.extend(self.choose_copy(state, copy)));
            edits.extend(self.accept_copy(copy));
        }
        edits
    }

    fn choose_copy(&self, state: i32, Version { of, number, .. }: &Version) -> Vec<Edit> {
        let choose = |(block, key): (Block, &str)| match block.items(key).join(", ") {
            old if old.parse::<i32>().is_ok() => block.set(key, number),
            old => block.set(key, format_args!("ifelse(({old}) = {of}, {number}, {old})")),
        };
        self.choosers(state, *of).into_iter().map(choose).collect()
    }

    /// Makes each `Anim = 200` true for the copy of action 200 too.
    fn accept_copy(&self, copy: &Version) -> Vec<Edit> {
        let copies = self.versions.iter().filter(|it| it.of == copy.of && it.number != it.of);
        let mut edits = Vec::new();
        for code in self.sources.state_codes() {
            for line in code.rows_with(&copy.of.to_string()) {
                for [all, number] in code.find(pattern!(r"\banim\s*!?=\s*(\d+)\b"), line.clone()) {
                    let before = &code.plain[line.start..all.start];
                    let whose = REDIRECTION.find(before).map_or("", |found| found.as_str());
                    if code.plain[number.clone()] == copy.of.to_string() && (code.is_zss || !before.trim().is_empty()) {
                        let either =
                            |others, it: &Version| format!("ifelse(({whose}Anim) = {0}, {0}, {others})", it.number);
                        edits.push(code.replace(number, copies.clone().fold(copy.of.to_string(), either)));
                    }
                }
            }
        }
        edits
    }

    /// Where the frames of a move that stays in the author's states are, once the actions are recut.
    pub fn placements(&self, amendment: &Amendment<'a>) -> Kept {
        let placement = |(index, spot): (usize, &super::elements::Spot)| {
            let shown = amendment.shown(index);
            let shows = |it: &&Version| {
                it.of == shown.action && shown.state.map_or(it.number == it.of, |state| it.states.contains(&state))
            };
            let (action, element) = match self.versions.iter().find(shows).zip(self.sources.actions.get(&shown.action))
            {
                Some((version, _))
                    if version.recuts.iter().any(|(id, it)| *id == amendment.id && it.element == shown.element) =>
                {
                    (version.number, version.first(shown.element + 1) + spot.piece)
                }
                Some((version, action)) => (version.number, version.start(shown.element + 1, action)),
                None => (shown.action, shown.element + 1),
            };
            Placement { state: shown.state, action, element, delay: spot.delay }
        };
        let provenance = &amendment.base.provenance;
        let state = provenance.entries.first().map(|entry| entry.state).or(provenance.first_state());
        Kept { state: state.unwrap_or_default(), frames: amendment.spots.iter().enumerate().map(placement).collect() }
    }
}

pub const SHARED: &str = "These share an action, a HitDef or a state with a move that you edited, and change with it";
