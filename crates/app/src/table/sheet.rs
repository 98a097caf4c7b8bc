//! The figures of every move. After an edit, only the moves that it can have changed are played again.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use vscc_core::karma::Scorer;
use vscc_core::timing::FrameData;
use vscc_core::{Branch, Build, Character, Contact, Frame, Guard, Move, MoveId, Rank, Speed, rules};

use crate::finding::trigger_words;

/// In the order of a move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Normal,
    Special,
    Super,
    /// It has an input, and does no harm.
    Other,
    FollowUp,
    Projectile,
    Effect,
    System,
}

impl Kind {
    pub const fn title(self) -> &'static str {
        ["Normals", "Specials", "Supers", "Other moves", "Follow-ups", "Projectiles", "Effects", "System moves"]
            [self as usize]
    }

    pub const fn word(self) -> &'static str {
        ["normal", "special", "super", "other", "follow-up", "projectile", "effect", "system"][self as usize]
    }

    pub fn is_attack(self) -> bool {
        self <= Self::Super
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: MoveId,
    pub shown: Arc<Move>,
    pub input: String,
    pub kind: Kind,
    pub timing: FrameData,
    /// None for a harmless move, and for a follow-up, whose damage is in that of the move that leads to it.
    pub damage: Option<u32>,
    pub karma: i32,
    /// Such as "low, knockdown".
    pub properties: String,
    /// The moves that `timing` and `properties` were worked out from.
    read_from: BTreeSet<MoveId>,
}

#[derive(Default)]
pub struct Sheet {
    /// In the order of their ids.
    pub entries: Vec<Entry>,
    /// What every move's figures depend on.
    body: Option<(Build, Speed)>,
    scorer: Scorer,
}

impl Sheet {
    pub fn of(character: &Character) -> Self {
        let mut sheet = Self::default();
        sheet.catch_up(character);
        sheet
    }

    pub fn get(&self, id: MoveId) -> Option<&Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok().map(|place| &self.entries[place])
    }

    pub fn catch_up(&mut self, character: &Character) {
        let (moves, build) = (&character.moves, rules::build(character));
        let body = Some((build, rules::gravity(character)));
        if std::mem::replace(&mut self.body, body) != body {
            self.entries.clear();
        }
        let is_current = |entry: &&Entry| moves.shared(entry.id).is_some_and(|now| Arc::ptr_eq(now, &entry.shown));
        let changed: BTreeSet<MoveId> = self.entries.iter().filter(|it| !is_current(it)).map(|it| it.id).collect();
        let kept = self.entries.drain(..).filter(|entry| entry.read_from.is_disjoint(&changed));
        let mut kept: HashMap<MoveId, Entry> = kept.map(|entry| (entry.id, entry)).collect();

        let (projectiles, effects) = (character.projectiles(), character.effects());
        let mut scores = self.scorer.all(character).into_iter().peekable();
        let entry = |(id, found): (MoveId, &Move)| {
            let score = scores.next_if(|(scored, _)| *scored == id).map(|(_, score)| score);
            let damage = score.as_ref().filter(|score| !score.hits.is_empty()).map(|score| score.damage);
            let kind = match found.rank {
                _ if found.role().is_some() => Kind::System,
                _ if effects.contains(&id) => Kind::Effect,
                _ if projectiles.contains(&id) => Kind::Projectile,
                _ if found.is_follow_up() => Kind::FollowUp,
                _ if damage.is_none() => Kind::Other,
                Rank::Normal => Kind::Normal,
                Rank::Special => Kind::Special,
                Rank::Super => Kind::Super,
            };
            let known = kept.remove(&id).filter(|entry| entry.kind == kind);
            let entry = known.or_else(|| Entry::of(character, id, kind, build))?;
            Some(Entry { damage, karma: score.map_or(0, |score| score.karma), ..entry })
        };
        self.entries = moves.iter().filter_map(entry).collect();
    }
}

impl Entry {
    /// Without its damage and Karma.
    fn of(character: &Character, id: MoveId, kind: Kind, build: Build) -> Option<Self> {
        let (shown, timing) = (character.moves.shared(id)?.clone(), FrameData::of(character, id));
        let ids = family(character, id);
        let parts: Vec<&Move> = ids.iter().filter_map(|&id| character.moves.get(id)).collect();
        // A projectile's advantage depends on whatever it leads to or shows.
        let launched = parts.iter().flat_map(|part| &part.frames).filter_map(|frame| frame.spawn);
        let beyond = launched.filter_map(|spawn| character.moves.get(spawn.projectile)).flat_map(Move::links);
        Some(Self {
            id,
            input: Some(trigger_words(&shown)).filter(|_| !shown.is_follow_up()).unwrap_or_default(),
            kind,
            timing: if matches!(kind, Kind::Projectile | Kind::Effect) { timing.as_projectile() } else { timing },
            damage: None,
            karma: 0,
            properties: if kind == Kind::Effect { String::new() } else { properties(&shown, &parts, kind, build) },
            read_from: beyond.chain(ids).collect(),
            shown,
        })
    }
}

/// The move, and all that it runs into or launches without the player's doing.
fn family(character: &Character, id: MoveId) -> BTreeSet<MoveId> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![id]);
    while let Some(id) = pending.pop() {
        if let Some(part) = character.moves.get(id).filter(|_| found.insert(id)) {
            let automatic = part.branches.iter().filter(|branch| branch.is_automatic()).filter_map(Branch::one_move);
            let launched = part.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile));
            pending.extend(part.next.into_iter().chain(part.on_hit).chain(automatic).chain(launched));
        }
    }
    found
}

fn properties(own: &Move, family: &[&Move], kind: Kind, build: Build) -> String {
    let runs = || family.iter().flat_map(|part| part.hit_runs().map(move |run| (*part, run.start)));
    let is_grab = |(part, at): &(&Move, usize)| part.frames[*at].contact == Contact::Grab;
    let guards: Vec<Guard> = runs().filter(|run| !is_grab(run)).map(|(part, at)| part.guard_of(at, build)).collect();
    let any_frame = |test: fn(&Frame) -> bool| own.frames.iter().any(test);
    let is_played = kind <= Kind::Other;
    let words = [
        (guards.contains(&Guard::Low), "low"),
        (guards.contains(&Guard::Overhead), "overhead"),
        (guards.contains(&Guard::Unblockable), "unblockable"),
        (runs().any(|run| is_grab(&run)), "throw"),
        (family.iter().flat_map(|part| &part.frames).any(|frame| frame.spawn.is_some()), "projectile"),
        (runs().any(|(part, at)| part.hit_of(at).floors()), "knockdown"),
        (is_played && any_frame(|frame| frame.targets.is_empty() || frame.dodges_strikes), "invulnerable"),
        (any_frame(|frame| frame.armour > 0), "armour"),
        (own.branch_only, "after another move"),
    ];
    let words = words.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
    words.chain((own.meter_cost > 0).then(|| format!("{} meter", own.meter_cost))).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use vscc_core::{Rect, Spawn, Ticks};

    use super::*;

    #[test]
    fn a_sheet_that_is_kept_up_to_date_equals_a_new_one() {
        let (mut character, mut rng) = (vscc_sample::fighter(), fastrand::Rng::with_seed(1));
        let mut sheet = Sheet::of(&character);
        for step in 0..150 {
            let [id, other] = [(); 2].map(|()| character.moves.nth(rng.usize(..character.moves.len())).unwrap().0);
            let edited = character.moves.get_mut(id).unwrap();
            let frame = rng.usize(..edited.frames.len());
            match rng.u8(..16) {
                0 => edited.next = Some(other),
                1 => edited.frames[frame].spawn = Some(Spawn { projectile: other, offset: Default::default() }),
                2 | 3 => edited.frames[frame].boxes = vec![Rect::new(0, 0, 30, rng.i16(5..90))],
                4 if step % 4 == 0 => drop(character.moves.remove(id)),
                5 => character.gravity = Speed(rng.i32(0..200)),
                _ => edited.frames[frame].ticks = Ticks(rng.u16(1..12)),
            }
            sheet.catch_up(&character);
            assert!(sheet.entries == Sheet::of(&character).entries, "after edit {step}");
        }
    }
}
