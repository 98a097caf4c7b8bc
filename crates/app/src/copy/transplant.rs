//! Putting a clip's frames or moves into a fighter.

use std::collections::{BTreeMap, HashSet};

use vscc_core::limits::{LimitReached, MAX_COUNTERS, MAX_FRAMES};
use vscc_core::names::FreeNames;
use vscc_core::wording::{counted, tally};
use vscc_core::{Character, Frame, Move, MoveId, Moves, Problem, Progress, Refusal, Trigger};
use vscc_import::free_input;

use super::inputs::{rival, rival_for};
use super::slots::SlotMap;
use crate::files::clipboard::Clip;
use crate::pricing;

/// What to do with a move whose input or role the fighter has already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnClash {
    KeepBoth,
    Replace,
}

#[derive(Debug, Default)]
pub struct Pasted {
    /// The chosen moves, by their ids in the fighter.
    pub moves: Vec<MoveId>,
    /// Or the chosen frames, which are ready to be put into a move.
    pub frames: Vec<Frame>,
    /// What came, and what had to change, in sentences.
    pub news: Vec<String>,
}

/// The fighter's moves that have the input or the role of one of the chosen. An empty role is simply filled.
pub fn rivals<'a>(into: &'a Character, clip: &Clip) -> Vec<&'a Move> {
    let chosen = clip.manifest.chosen.iter().filter_map(|&id| clip.character.moves.get(id));
    chosen
        .filter_map(|newcomer| into.moves.get(rival(&into.moves, newcomer)?))
        .filter(|it| !is_empty_role(it))
        .collect()
}

fn is_empty_role(found: &Move) -> bool {
    found.role().is_some() && !found.has_picture()
}

/// `is_home` says that the clip came from this very fighter. A refusal may leave `into` half changed.
pub fn paste(
    into: &mut Character,
    Clip { character: from, manifest }: &Clip,
    (is_home, on_clash): (bool, OnClash),
    names: FreeNames,
    progress: &Progress,
) -> Result<Pasted, Refusal> {
    let (before, past_limit) = (into.clone(), |limit| Problem::of(&from.name, limit));
    let slots = SlotMap::fill(into, from, is_home, names, progress)?;
    let arriving = |&id: &MoveId| {
        let mut found = from.moves.get(id)?.clone();
        found.frames.iter_mut().for_each(|frame| slots.apply(frame));
        Some((id, found))
    };
    let mut chosen: Vec<(MoveId, Move)> = manifest.chosen.iter().filter_map(arriving).collect();
    let holder = chosen.pop_if(|_| manifest.is_frames);
    let mut ids = counterparts(&from.moves, &before.moves, is_home);
    let mut parts: Vec<(MoveId, Move)> = manifest.parts.iter().filter_map(arriving).collect();
    parts.retain(|_| !(is_home && manifest.is_frames));
    parts.iter().for_each(|(id, _)| _ = ids.remove(id));
    // A move gets its own follow-ups and projectiles, so that they can be edited apart.
    let effects = from.effects();
    let may_be_shared = |(id, _): &&(MoveId, Move)| manifest.is_frames || effects.contains(id);
    while let Some((id, twin)) =
        parts.iter().filter(may_be_shared).find_map(|(id, part)| Some((*id, twin_of(part, &ids, &before.moves)?)))
    {
        ids.insert(id, twin);
        parts.retain(|(part, _)| *part != id);
    }
    for (_, part) in &mut parts {
        // It came only as a part, so it must not take over an input or a role.
        match part.role() {
            Some(_) => part.trigger = Trigger::Player(Vec::new()),
            None => part.branch_only |= !part.is_follow_up(),
        }
    }

    let (mut placed, mut replaced) = (Vec::new(), HashSet::new());
    let mut taken: HashSet<String> = before.moves.iter().map(|(_, it)| it.name.to_lowercase()).collect();
    for (place, (id, mut newcomer)) in chosen.into_iter().chain(parts).enumerate() {
        let old = rival(&before.moves, &newcomer).and_then(|id| Some((id, before.moves.get(id)?)));
        let old = old.filter(|(id, old)| (on_clash == OnClash::Replace || is_empty_role(old)) && replaced.insert(*id));
        old.inspect(|(_, old)| _ = taken.remove(&old.name.to_lowercase()));
        if !taken.insert(newcomer.name.to_lowercase()) {
            newcomer.name = into.moves.free_name(&newcomer.name);
            taken.insert(newcomer.name.to_lowercase());
        }
        let own = old.map_or_else(|| into.moves.add(Move::default()).map_err(past_limit), |(old, _)| Ok(old))?;
        into.moves.set(own, newcomer);
        ids.insert(id, own);
        placed.push((own, !manifest.is_frames && place < manifest.chosen.len()));
    }

    let (mut pasted, mut lost, mut kept) = (Pasted::default(), 0, before.moves.clone());
    for &id in &replaced {
        kept.set(id, Move::default());
    }
    for &(id, is_chosen) in &placed {
        let Some(mut newcomer) = into.moves.get(id).cloned() else { continue };
        lost += relink(&mut newcomer, &ids);
        pasted.news.extend(give_way(&mut newcomer, &kept, &into.moves));
        into.moves.set(id, newcomer);
        pasted.moves.extend(is_chosen.then_some(id));
    }
    if let Some((_, mut holder)) = holder {
        relink(&mut holder, &ids);
        pasted.frames = holder.frames;
    }
    for counter in from.counters.iter().filter(|counter| before.counter(&counter.name).is_none()) {
        if into.counters.len() >= MAX_COUNTERS {
            return Err(past_limit(LimitReached { what: "counters", limit: MAX_COUNTERS }).into());
        }
        into.counters.push(counter.clone());
    }
    if into.moves.frame_count() + pasted.frames.len() > MAX_FRAMES {
        return Err(past_limit(LimitReached { what: "frames", limit: MAX_FRAMES }).into());
    }
    let arrived = |&(id, damage): &(MoveId, u32)| Some((*ids.get(&id)?, damage));
    pricing::ask_again(into, manifest.damage.iter().filter_map(arrived));

    pasted.news.insert(0, summary(&pasted, placed.len() - pasted.moves.len(), (&before, into)));
    pasted.news.extend((lost > 0).then(|| format!("Left out {} to moves that did not come.", counted(lost, "link"))));
    if from.art_scale != into.art_scale {
        pasted.news.push(format!("Art scale is {} here, and was {}.", into.art_scale, from.art_scale));
    }
    Ok(pasted)
}

/// The fighter's own move for each of the clip's, where it has one: in the same role, or with the same name and trigger.
fn counterparts(from: &Moves, into: &Moves, is_home: bool) -> BTreeMap<MoveId, MoveId> {
    let counterpart = |(id, found): (MoveId, &Move)| {
        let is_it =
            |other: &Move| other.trigger == found.trigger && (found.role().is_some() || other.name == found.name);
        let own = match is_home {
            true => into.get(id).map(|_| id),
            false => into.iter().find(|(_, other)| is_it(other)).map(|(own, _)| own),
        };
        Some((id, own?))
    };
    from.iter().filter_map(counterpart).collect()
}

/// A follow-up of the fighter's that differs only in its name, as after an earlier paste.
fn twin_of(part: &Move, ids: &BTreeMap<MoveId, MoveId>, moves: &Moves) -> Option<MoveId> {
    let mut part =
        Some(part).filter(|part| part.is_follow_up() && part.links().all(|link| ids.contains_key(&link)))?.clone();
    relink(&mut part, ids);
    let is_twin = |other: &Move| {
        let (name, source, flags) = (other.name.clone(), other.source.clone(), other.flags.clone());
        *other == Move { name, source, flags, amended: other.amended, ..part.clone() }
    };
    moves.iter().find(|(_, other)| other.frames == part.frames && is_twin(other)).map(|(id, _)| id)
}

/// Gives the number of links that had to be cut.
fn relink(found: &mut Move, ids: &BTreeMap<MoveId, MoveId>) -> usize {
    let lost = found.links().filter(|link| !ids.contains_key(link)).count();
    found.cut_links(|link| !ids.contains_key(&link));
    found.relink(|link| ids.get(&link).copied().unwrap_or(link));
    lost
}

/// Changes each input of `newcomer` that one of the `kept` moves has to one that none of `all` has, and says so.
fn give_way(newcomer: &mut Move, kept: &Moves, all: &Moves) -> Vec<String> {
    let (was, mut news) = (newcomer.clone(), Vec::new());
    let name = |id: MoveId| kept.get(id).map_or("", |found| &found.name);
    let Trigger::Player(inputs) = &mut newcomer.trigger else {
        return Vec::from_iter(
            rival(kept, &was).map(|old| format!("{} still plays, and not {}.", name(old), was.name)),
        );
    };
    for input in inputs {
        let Some(old) = rival_for(kept, &was, input) else { continue };
        let free = free_input(all, &was, input).unwrap_or(input.clone());
        news.push(format!("{} is on {free}, as {} has {input}.", was.name, name(old)));
        *input = free;
    }
    news
}

fn summary(pasted: &Pasted, parts: usize, (before, after): (&Character, &Character)) -> String {
    let what = match pasted.moves[..] {
        [] => counted(pasted.frames.len(), "frame"),
        [only] => after.moves.get(only).map(|found| found.name.clone()).unwrap_or_default(),
        _ => counted(pasted.moves.len(), "move"),
    };
    let extras = [
        (parts, "part"),
        (after.pictures.count() - before.pictures.count(), "picture"),
        (after.sounds.count() - before.sounds.count(), "sound"),
        (after.counters.len() - before.counters.len(), "counter"),
    ];
    match tally(extras).collect::<Vec<_>>().join(", ") {
        extras if extras.is_empty() => format!("Added {what}."),
        extras => format!("Added {what}, with {extras}."),
    }
}
