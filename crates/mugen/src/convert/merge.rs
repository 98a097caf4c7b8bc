//! Puts the converted moves into the character, leaving alone those that are the user's.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::limits::LimitReached;
use vscc_core::sources::MadeMove;
use vscc_core::{Move, MoveId, Source, Trigger};

use super::art::Destination;
use super::drafts::Draft;
use super::wording::{self, StateNames};
use crate::original::{BaseMove, Provenance, Shown};
use crate::report::{Finding, Report};

/// More than anyone reads on one move. The report has them all.
const MAX_FLAGS: usize = 20;

#[derive(Default)]
pub struct Merged {
    /// How many moves the fighter had from the earlier conversion.
    pub earlier: usize,
    pub added: usize,
    pub updated: usize,
    pub removed: usize,
    /// The moves that stay as the user has them, each with the reason.
    pub kept: Vec<String>,
    /// The roles that the character had already.
    pub taken_roles: Vec<&'static str>,
    /// The names of the moves that the user deleted.
    pub deleted: Vec<String>,
    /// For the receipt.
    pub made: Vec<MadeMove>,
    /// Every move as it was converted, also those that the user has edited or deleted.
    pub baseline: Vec<BaseMove>,
}

/// What is known of a conversion by version 0.1.0, which kept neither a receipt nor its moves' digests.
#[derive(Clone, Copy)]
pub struct V1 {
    /// How many moves it made.
    pub moves: usize,
    /// Whether a move that differs from the source is taken to be the user's edit.
    pub keeps_differences: bool,
}

/// Whether they differ in what people type into a .MVS file.
fn plays_differently(old: &Move, Draft { made: new, written_damage, .. }: &Draft<'_>) -> bool {
    // Version 0.1.0 split fewer frames, gave fewer moves an input, and made no pose into a freeze.
    let ticks = |of: &Move| {
        let poses = of.frames.chunk_by(|one, next| one.picture == next.picture);
        poses.map(|pose| pose.iter().map(|frame| u32::from(frame.ticks.0)).sum()).collect::<Vec<u32>>()
    };
    let freezes = new.frames.iter().any(|frame| frame.super_freeze.0 > 0 && frame.ticks.0 == 1);
    let has_other_inputs = !old.inputs().is_empty() && old.inputs() != new.inputs();
    old.damage != written_damage.unwrap_or(new.damage) || has_other_inputs || (!freezes && ticks(old) != ticks(new))
}

/// The part of a `Source::item` that identifies a move across conversions, even if its state's action has changed.
fn identity(item: &str) -> &str {
    item.split_once(" action ").map_or(item, |(start, _)| start)
}

fn item(draft: &Draft<'_>, counts: &mut FxHashMap<String, usize>) -> String {
    let action = format!("action {}", draft.origin.action);
    let start = match (draft.made.role(), draft.origin.state) {
        (Some(role), _) => role.keyword().to_owned(),
        (None, Some(state)) => format!("state {state}"),
        (None, None) => action.clone(),
    };
    let count = *counts.entry(start.clone()).and_modify(|count| *count += 1).or_insert(1);
    let variant = if count == 1 { String::new() } else { format!("/{count}") };
    if start == action { format!("{start}{variant}") } else { format!("{start}{variant} {action}") }
}

/// The first of the author's names that is free, or else the best with a number.
fn name(draft: &Draft<'_>, taken: &mut FxHashSet<String>) -> String {
    let numbered =
        draft.origin.state.map_or(format!("Action {}", draft.origin.action), |state| format!("State {state}"));
    let best = draft.names.first().unwrap_or(&numbered);
    let own = draft.names.iter().cloned().chain(draft.names.is_empty().then(|| numbered.clone()));
    let with_input = draft.made.inputs().first().map(|input| format!("{best} {input}"));
    let with_origin =
        (!draft.names.is_empty()).then(|| format!("{best} ({})", draft.origin.state.unwrap_or(draft.origin.action)));
    let mut candidates =
        own.chain(with_input).chain(with_origin).chain((2..).map(|count: usize| format!("{best} {count}")));
    candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn flags(draft: &Draft<'_>, states: &StateNames<'_>) -> Vec<String> {
    let flagged = draft.notes.findings().filter(|finding| finding.kind.is_flagged());
    let flag = |finding: &Finding| Finding { what: states.put_in(&finding.what), ..finding.clone() }.flag();
    let mut flags: Vec<String> = flagged.map(flag).collect();
    if flags.len() > MAX_FLAGS {
        let more = flags.drain(MAX_FLAGS - 1..).count();
        flags.push(format!("And {more} more, in the conversion report"));
    }
    flags
}

/// Merges the drafts into the character. It also chooses their names, and adds those to the findings of `report`.
pub fn merge(
    dest: &mut Destination<'_>,
    drafts: &[Draft<'_>],
    v1: V1,
    report: &mut Report,
) -> Result<Merged, LimitReached> {
    // Roles, then each state with those that follow it, then plain actions.
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    order.sort_by_key(|&index| {
        let Draft { made, origin, .. } = &drafts[index];
        // The versions of a role are tried in the order in which they were made.
        let place = (origin.state.is_none(), origin.state, made.is_follow_up(), origin.action);
        (made.role().is_none(), made.role(), made.role().is_none().then_some(place))
    });
    let (mut items, mut counts) = (vec![String::new(); drafts.len()], FxHashMap::default());
    order.iter().for_each(|&index| items[index] = item(&drafts[index], &mut counts));
    let converted: FxHashMap<&str, &Draft<'_>> =
        items.iter().zip(drafts).map(|(item, it)| (identity(item), it)).collect();

    let before = dest.character.moves.clone();
    let own_item =
        |found: &Move| Some(identity(&found.source.as_ref().filter(|source| dest.is_ours(source))?.item).to_owned());
    let mut earlier: FxHashMap<String, MoveId> =
        before.iter().filter_map(|(id, found)| Some((own_item(found)?, id))).collect();
    let mut merged = Merged { earlier: earlier.len(), ..Merged::default() };
    let reason_to_keep = |found: &Move| match (own_item(found), &found.source) {
        _ if found.pinned => Some("pinned"),
        (Some(item), Some(Source { digest: 0, .. })) if !found.amended => {
            let differs = converted.get(item.as_str()).is_some_and(|new| plays_differently(found, new));
            (differs && v1.keeps_differences).then_some("its damage, inputs or timing differ from the source")
        }
        (Some(_), _) if found.is_untouched() => None,
        _ => Some("amended"),
    };
    let is_empty_role = |found: &Move| found.role().is_some() && !found.has_picture();
    let filled = before.iter().filter(|(_, found)| !is_empty_role(found));
    let users: Vec<_> = filled.filter_map(|(id, found)| Some((id, found, reason_to_keep(found)?))).collect();
    let mut names: FxHashSet<String> = users.iter().map(|(_, found, _)| found.name.to_lowercase()).collect();
    let kept: FxHashSet<MoveId> = users.iter().map(|(id, ..)| *id).collect();
    let own = users.iter().filter(|(_, found, _)| own_item(found).is_some());
    merged.kept = own.map(|(_, found, reason)| format!("{} ({reason})", found.name)).collect();

    let mut made_before: BTreeSet<&str> = match dest.character.receipt(dest.from) {
        Some(receipt) => receipt.moves.iter().map(|made| made.item.as_str()).collect(),
        None if v1.moves >= drafts.len() && !earlier.is_empty() => converted.keys().copied().collect(),
        None => BTreeSet::new(),
    };
    made_before.retain(|item| !earlier.contains_key(*item));
    let (deleted, mut moves) = (made_before, before.clone());
    let mut placed: Vec<Option<MoveId>> = vec![None; drafts.len()];
    for &index in &order {
        let (role, item) = (drafts[index].made.role(), identity(&items[index]));
        let mut empty = before.iter().filter(|(_, found)| is_empty_role(found) && found.role() == role);
        let placeholder = empty.find(|(id, _)| !placed.contains(&Some(*id)));
        placed[index] = match earlier.remove(item).or(placeholder.map(|(id, _)| id)) {
            None if deleted.contains(item) => None,
            None => Some(moves.add(drafts[index].made.clone())?),
            known => known,
        };
    }
    let all: BTreeSet<&str> = converted.keys().chain(&deleted).copied().collect();
    merged.made = all.into_iter().map(|item| MadeMove { item: item.to_owned(), ..MadeMove::default() }).collect();
    // A move that an input starts has the first pick of names.
    order.sort_by_key(|&index| drafts[index].made.is_follow_up());
    let mut titles = vec![String::new(); drafts.len()];
    for &index in &order {
        let users_own = placed[index].filter(|id| kept.contains(id)).and_then(|id| before.get(id));
        titles[index] = users_own.map_or_else(|| name(&drafts[index], &mut names), |own| own.name.clone());
    }
    let states = StateNames::of(drafts, &titles);
    wording::name_moves(report, drafts, &titles, &states);
    let id_of = |index: usize| placed[index].unwrap_or(MoveId(u32::MAX - index as u32));
    for (index, draft) in drafts.iter().enumerate() {
        let (id, mut made) = (id_of(index), draft.made.clone());
        made.relink(|link| id_of(link.0 as usize));
        let users_own = before.get(id).filter(|_| kept.contains(&id)).and_then(|own| own.source.as_ref());
        let item = users_own.map_or(&items[index], |source| &source.item).clone();
        let losses: BTreeSet<_> = draft.notes.findings().map(|finding| finding.place.clone()).collect();
        let mut provenance = Provenance { losses: losses.into_iter().collect(), ..draft.provenance.clone() };
        // The conversion makes up some moves, which show no action.
        provenance.frames.resize(made.frames.len(), Shown { action: i32::MIN, ..Shown::default() });
        merged.baseline.push(BaseMove { id, item, name: titles[index].clone(), made, provenance });
    }
    for index in order {
        let Some(id) = placed[index] else {
            merged.deleted.push(titles[index].clone());
            continue;
        };
        if kept.contains(&id) {
            continue;
        }
        let draft = &drafts[index];
        let mut made = Move { name: titles[index].clone(), flags: flags(draft, &states), ..draft.made.clone() };
        made.cut_links(|link| placed[link.0 as usize].is_none());
        made.relink(|link| placed[link.0 as usize].unwrap_or_default());
        if let Some(role) = made.role().filter(|&role| users.iter().any(|(_, found, _)| found.role() == Some(role))) {
            made.trigger = Trigger::Player(Vec::new());
            merged.taken_roles.push(role.keyword());
        }
        made.source = Some(Source { from: dest.from.to_owned(), item: items[index].clone(), digest: made.digest() });
        match before.get(id) {
            Some(old) if *old == made => continue,
            Some(old) if old.digest() == made.digest() => {}
            Some(old) if !is_empty_role(old) => merged.updated += 1,
            _ => merged.added += 1,
        }
        moves.set(id, made);
    }
    let linked: FxHashSet<MoveId> = users.iter().flat_map(|(_, found, _)| found.links()).collect();
    for id in earlier.into_values().filter(|id| !kept.contains(id) && !linked.contains(id)) {
        merged.removed += usize::from(moves.remove(id).is_some());
    }
    dest.character.moves = moves;
    Ok(merged)
}
