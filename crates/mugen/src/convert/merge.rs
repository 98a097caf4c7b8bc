//! Puts the converted moves into the character, leaving alone those that are the user's.

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::limits::LimitReached;
use vscc_core::{Move, MoveId, Source, Trigger};

use super::art::Destination;
use super::drafts::Draft;
use super::wording::{self, StateNames};
use crate::report::{Finding, Report};

/// More than anyone reads on one move. The report has them all.
const MAX_FLAGS: usize = 20;

#[derive(Default)]
pub struct Merged {
    pub added: usize,
    pub updated: usize,
    pub removed: usize,
    /// The moves that stay as the user has them, each with the reason.
    pub kept: Vec<String>,
    /// The roles that the character had already.
    pub taken_roles: Vec<&'static str>,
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
pub fn merge(dest: &mut Destination<'_>, drafts: &[Draft<'_>], report: &mut Report) -> Result<Merged, LimitReached> {
    let (mut merged, before) = (Merged::default(), dest.character.moves.clone());
    let own_item =
        |found: &Move| Some(identity(&found.source.as_ref().filter(|source| dest.is_ours(source))?.item).to_owned());
    let mut earlier: FxHashMap<String, MoveId> =
        before.iter().filter_map(|(id, found)| Some((own_item(found)?, id))).collect();
    let is_users = |found: &Move| found.amended || found.pinned || own_item(found).is_none();
    let is_empty_role = |found: &Move| found.role().is_some() && !found.has_picture();
    let users = || before.iter().filter(|(_, found)| is_users(found) && !is_empty_role(found));
    let mut names: FxHashSet<String> = users().map(|(_, found)| found.name.to_lowercase()).collect();
    let kept: FxHashSet<MoveId> = users().map(|(id, _)| id).collect();
    let reason = |found: &Move| format!("{} ({})", found.name, if found.pinned { "pinned" } else { "amended" });
    merged.kept = users().filter(|(_, found)| own_item(found).is_some()).map(|(_, found)| reason(found)).collect();

    // Roles, then each state with those that follow it, then plain actions.
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    order.sort_by_key(|&index| {
        let Draft { made, origin, .. } = &drafts[index];
        (made.role().is_none(), made.role(), origin.state.is_none(), origin.state, made.is_follow_up(), origin.action)
    });
    let (mut moves, mut counts) = (before.clone(), FxHashMap::default());
    let mut placed = vec![(MoveId(0), String::new()); drafts.len()];
    for &index in &order {
        let (draft, item) = (&drafts[index], item(&drafts[index], &mut counts));
        let placeholder = || {
            before.iter().find(|(_, found)| is_empty_role(found) && found.role() == draft.made.role()).map(|(id, _)| id)
        };
        let id = match earlier.remove(identity(&item)).or_else(|| draft.made.role().and_then(|_| placeholder())) {
            Some(id) => id,
            None => moves.add(draft.made.clone())?,
        };
        placed[index] = (id, item);
    }
    // A move that an input starts has the first pick of names.
    order.sort_by_key(|&index| drafts[index].made.is_follow_up());
    let mut titles = vec![String::new(); drafts.len()];
    for &index in &order {
        let users_own = before.get(placed[index].0).filter(|_| kept.contains(&placed[index].0));
        titles[index] = users_own.map_or_else(|| name(&drafts[index], &mut names), |own| own.name.clone());
    }
    let states = StateNames::of(drafts, &titles);
    wording::name_moves(report, drafts, &titles, &states);
    for index in order.into_iter().filter(|&index| !kept.contains(&placed[index].0)) {
        let (draft, (id, item)) = (&drafts[index], placed[index].clone());
        let source = Some(Source { from: dest.from.to_owned(), item, digest: 0 });
        let mut made = Move { name: titles[index].clone(), flags: flags(draft, &states), source, ..draft.made.clone() };
        let spawns = made.frames.iter_mut().filter_map(|frame| Some(&mut frame.spawn.as_mut()?.projectile));
        for link in made.next.iter_mut().chain(&mut made.on_hit).chain(spawns) {
            *link = placed[link.0 as usize].0;
        }
        if let Some(role) = made.role().filter(|&role| users().any(|(_, found)| found.role() == Some(role))) {
            made.trigger = Trigger::Player(Vec::new());
            merged.taken_roles.push(role.keyword());
        }
        match before.get(id) {
            Some(old) if *old == made => continue,
            Some(old) if !is_empty_role(old) => merged.updated += 1,
            _ => merged.added += 1,
        }
        moves.set(id, made);
    }
    let linked: FxHashSet<MoveId> = users().flat_map(|(_, found)| found.links()).collect();
    for id in earlier.into_values().filter(|id| !kept.contains(id) && !linked.contains(id)) {
        merged.removed += usize::from(moves.remove(id).is_some());
    }
    dest.character.moves = moves;
    Ok(merged)
}
