//! How one converted move differs from what the conversion made, and which of that can be patched into its code.

use vscc_core::attribute::{Attribute, Declared, Value};
use vscc_core::karma::Scorer;
use vscc_core::{Branch, Character, Contact, Destination, Frame, Move, MoveId, Role};

use super::align;
use super::block::Block;
use super::code::Edit;
use super::elements::{Recut, Spot};
use super::sources::Sources;
use super::values::Change;
use crate::export::states::show;
use crate::original::{BaseMove, Shown};

/// What `elements` and `hits` take care of, and then what `entries` does.
const PATCHED_IN_FRAMES: [&str; 15] = [
    "picture",
    "ticks",
    "flip",
    "flip_vertical",
    "opacity",
    "blend",
    "offset",
    "targets",
    "attacks",
    "blocks",
    "grabs",
    "new_hit",
    "hit",
    "sound",
    "cancel",
];
const PATCHED_IN_MOVES: [&str; 8] =
    ["adjustment", "damage", "rank", "inputs", "environments", "conditions", "branch_only", "tags"];
/// These do not change how a move plays.
const BOOKKEEPING: [&str; 5] = ["source", "amended", "pinned", "flags", "tuning"];
/// What a controller of its own can give to a frame that lacks it.
const ADDABLE: [&str; 12] = [
    "other_sounds",
    "effects",
    "counters",
    "spawn",
    "shake",
    "super_freeze",
    "tint",
    "after_images",
    "dodges_strikes",
    "dodges_throws",
    "dodges_projectiles",
    "passes_through",
];
const MOTION: [&str; 3] = ["speed_change", "zero_x", "zero_y"];

/// The fighter as it is and as it was converted.
pub struct Versions<'a> {
    pub sources: &'a Sources,
    pub now: &'a Character,
    pub before: Character,
    scorers: std::cell::RefCell<[Scorer; 2]>,
}

impl<'a> Versions<'a> {
    pub fn new(sources: &'a Sources, now: &'a Character) -> Self {
        let settings = sources.baseline.settings.clone().with_parts_of(now);
        let mut before = Character { moves: sources.moves.clone(), ..settings };
        std::sync::Arc::make_mut(&mut before.palettes)
            .iter_mut()
            .zip(&sources.baseline.palettes)
            .for_each(|(it, old)| it.clone_from(old));
        Self { sources, now, before, scorers: Default::default() }
    }

    /// What a hit dealt and what it deals. Each is given by its move and its first frame.
    pub fn damage(&self, hits: [(MoveId, usize); 2]) -> [f64; 2] {
        let (characters, mut scorers) = ([&self.before, self.now], self.scorers.borrow_mut());
        std::array::from_fn(|version| {
            let (character, scorer, (id, start)) = (characters[version], &mut scorers[version], hits[version]);
            let leader = scorer.leader(character, id);
            scorer.score(character, leader).map_or(0.0, |score| score.damage_of(id, start).into())
        })
    }
}

pub struct Amendment<'a> {
    pub versions: &'a Versions<'a>,
    pub base: &'a BaseMove,
    pub id: MoveId,
    pub now: &'a Move,
    /// For each frame, the one of `base` that it was.
    pub pairs: Vec<Option<usize>>,
    /// For each frame, where it goes among the elements.
    pub spots: Vec<Spot>,
    pub recuts: Vec<Recut>,
    /// The frames of `base` before which a trigger on `Time` ends an element. Such a trigger moves with its frame.
    pub timed_ends: Vec<usize>,
    pub edits: Vec<Edit>,
    pub guards: Vec<(Block<'a>, String)>,
    /// A key of a HitDef, and the move that it is to show.
    pub sparks: Vec<(Block<'a>, &'static str, MoveId)>,
    /// Where the element of a HitDef's trigger stands, and the earlier frame that it is to name.
    pub earlier_hits: Vec<(Edit, usize)>,
    /// The same frames, with only what new controllers must do.
    pub added: Move,
    pub has_additions: bool,
    /// For the export's notes.
    pub remarks: Vec<&'static str>,
    /// What was changed and cannot be patched.
    pub obstacles: Vec<String>,
}

/// The attributes in which two differ.
pub fn differing<T: Declared + PartialEq>(old: &T, new: &T) -> Vec<&'static Attribute> {
    let Some((old, new)) = (old != new).then(|| (old.record(), new.record())) else { return Vec::new() };
    T::attributes().iter().filter(|attribute| old.get(&attribute.key) != new.get(&attribute.key)).collect()
}

/// Whether the two play alike.
pub fn is_unchanged(old: &Move, new: &Move) -> bool {
    let plain = Move { name: new.name.clone(), source: new.source.clone(), flags: new.flags.clone(), ..old.clone() };
    plain == *new || old.frames == new.frames && differing(old, new).iter().all(|it| BOOKKEEPING.contains(&&*it.key))
}

/// A frame that does nothing but show itself.
pub fn bare(frame: &Frame) -> Frame {
    Frame { picture: frame.picture, ticks: frame.ticks, targets: frame.targets.clone(), ..Frame::default() }
}

impl<'a> Amendment<'a> {
    pub fn of(versions: &'a Versions<'a>, base: &'a BaseMove, (id, now): (MoveId, &'a Move)) -> Self {
        let frames = now.frames.iter().map(bare).collect();
        let mut amendment = Self {
            versions,
            base,
            id,
            now,
            pairs: align::pairs(&base.made.frames, &now.frames),
            added: Move { name: now.name.clone(), environments: now.environments, frames, ..Move::default() },
            spots: Vec::new(),
            recuts: Vec::new(),
            timed_ends: Vec::new(),
            edits: Vec::new(),
            guards: Vec::new(),
            sparks: Vec::new(),
            earlier_hits: Vec::new(),
            has_additions: false,
            remarks: Vec::new(),
            obstacles: Vec::new(),
        };
        amendment.reset_clocks();
        amendment.recut();
        if !is_unchanged(&base.made, now) && amendment.spots.len() == now.frames.len() {
            (0..now.frames.len()).for_each(|index| amendment.amend_frame(index));
            amendment.amend_hits();
            amendment.amend_move();
        }
        amendment
    }

    pub fn cannot_patch(&mut self, what: impl Into<String>) {
        let what = what.into();
        self.obstacles.extend((!self.obstacles.contains(&what)).then_some(what));
    }

    pub fn shown(&self, index: usize) -> &'a Shown {
        &self.base.provenance.frames[self.spots[index].anchor]
    }

    /// The state to put more controllers in. A role with none gets them in the state that runs on every tick.
    pub fn own_state(&self) -> Option<i32> {
        match self.base.provenance.states()[..] {
            [only] if !self.base.provenance.is_launched && self.versions.sources.head(only).is_some() => Some(only),
            _ => None,
        }
    }

    /// Gives `added` something, unless there is nowhere to put its controller.
    pub fn add(&mut self, what: &str, add: impl FnOnce(&mut Move)) {
        let is_for_every_tick = self.now.role().is_some() && self.base.provenance.states().is_empty();
        if self.own_state().is_none() && !is_for_every_tick {
            return self.cannot_patch(what);
        }
        add(&mut self.added);
        self.has_additions = true;
    }

    fn amend_frame(&mut self, index: usize) {
        let (new, anchor) = (&self.now.frames[index], &self.base.made.frames[self.spots[index].anchor]);
        let is_inserted = self.pairs[index].is_none();
        let old = if is_inserted { &Frame::default() } else { anchor };
        if old.sound != new.sound || old.other_sounds != new.other_sounds {
            self.amend_sound(index, old, new);
        }
        let changed = differing(old, new);
        let Some([was, is, beside]) = (!changed.is_empty()).then(|| [old, new, anchor].map(Frame::values)) else {
            return;
        };
        let is_gait = matches!(self.now.role(), Some(Role::Walk | Role::Back | Role::Jump));
        for Attribute { key, label, default, .. } in changed {
            // What lasts through the frame before lasts through the inserted one, as the same triggers cover both.
            let lasts = matches!(is[key], Value::Bool(_)) && !["turn", "ends_move"].contains(&&**key)
                || ["tint", "hold", "victim_pose", "armour"].contains(&&**key)
                || key == "speed_change" && (new.zero_x || new.zero_y);
            let is_motion = MOTION.contains(&&**key);
            if PATCHED_IN_FRAMES.contains(&&**key)
                || is_inserted && lasts && is[key] == beside[key]
                || is_motion && is_gait
            {
                continue;
            }
            let addition = match (&was[key], &is[key]) {
                (Value::Array(old), Value::Array(new)) if !is_motion => new.strip_prefix(&old[..]).map(Value::from),
                (old, new) => (old == default).then(|| new.clone()),
            };
            let is_addable = ADDABLE.contains(&&**key) || is_motion && self.only_gains_ground_speed();
            match addition.filter(|_| is_addable).and_then(|it| self.added.frames[index].with(&format!("/{key}"), it)) {
                Some(_) if self.now.role().is_some() && (is_motion || key == "spawn") => self.cannot_patch(label),
                Some(frame) => self.add(label, |added| added.frames[index] = frame),
                None => self.cannot_patch(label),
            }
        }
    }

    /// Whether the author's code leaves the fighter standing, so that it cannot undo a speed that is added.
    fn only_gains_ground_speed(&self) -> bool {
        let is_still = |frame: &Frame| frame.speed_change == Default::default();
        let old = &self.base.made.frames;
        old.iter().all(is_still)
            && old.iter().skip(1).all(|frame| !frame.zero_x)
            && self.now.frames.iter().all(|frame| frame.speed_change.y.0 == 0)
            && !self.now.is_air_only()
    }

    fn amend_sound(&mut self, index: usize, old: &Frame, new: &Frame) {
        let Versions { sources, now, .. } = self.versions;
        let place = self.shown(index).sound.as_ref().filter(|_| old.sound.is_some());
        let block = place.and_then(|place| sources.block(place, &["playsnd"]));
        let plays_once = self.base.provenance.frames.iter().filter(|it| it.sound.as_ref() == place).count() == 1;
        match (block, new.sound) {
            (None, _) if old.sound.is_some() => return self.cannot_patch("Sound"),
            (Some(block), Some(id))
                if plays_once && new.other_sounds.is_empty() && !sources.is_in_a_function(&block) =>
            {
                let has_mark =
                    block.plain("value").is_some_and(|value| value.starts_with('s') && !value.starts_with("st"));
                let mark = if has_mark { "S" } else { "" };
                return self.set_word(&block, "value", format!("{mark}{}", sources.sound_number(now, id)));
            }
            (Some(block), _) => self.silence(block, self.spots[index].anchor, plays_once),
            (None, _) => {}
        }
        if new.sound.is_some() {
            self.add("Sound", |added| added.frames[index].sound = new.sound);
        }
    }

    /// Keeps a PlaySnd from firing in one frame of `base`.
    fn silence(&mut self, block: Block<'a>, frame: usize, plays_once: bool) {
        let Shown { state, element, .. } = self.base.provenance.frames[frame];
        let is_renumbered = self.recuts.iter().any(|recut| recut.pieces.len() != 1);
        let elsewhere =
            state.filter(|_| self.versions.sources.is_in_a_function(&block)).map(|it| format!("StateNo != {it}"));
        let other_frames = (!plays_once).then(|| format!("AnimElemNo(0) != {}", element + 1));
        if other_frames.is_some() && is_renumbered {
            return self.cannot_patch("Sound");
        }
        let still = elsewhere.into_iter().chain(other_frames).reduce(|one, other| format!("{one} || {other}"));
        self.guards.push((block, still.unwrap_or("0".into())));
    }

    fn amend_move(&mut self) {
        let (old, new) = (&self.base.made, self.now);
        for gone in (0..old.frames.len()).filter(|&index| !self.pairs.contains(&Some(index))).collect::<Vec<_>>() {
            let (frame, shown) = (&old.frames[gone], &self.base.provenance.frames[gone]);
            let sounds = self.base.provenance.frames.iter().filter(|it| it.sound == shown.sound).count();
            match shown.sound.as_ref().and_then(|place| self.versions.sources.block(place, &["playsnd"])) {
                Some(block) if sounds == 1 => self.silence(block, gone, true),
                _ => {}
            }
            let has_events =
                frame.spawn.is_some() || !frame.effects.is_empty() || frame.turn || !frame.counters.is_empty();
            if has_events || frame.shift != Default::default() || frame.speed_change != Default::default() {
                self.remarks.push("What a removed frame set off now happens on the frame after it");
            }
        }
        for Attribute { key, label, .. } in differing(old, new) {
            match key.as_str() {
                key if BOOKKEEPING.contains(&key) || PATCHED_IN_MOVES.contains(&key) => {}
                "meter_cost" | "meter_gain" => {}
                "loop" if self.keeps_its_loop() => {}
                "branches" => self.amend_branches(),
                "on_hit" if new.on_hit.is_some() && new.role().is_none() && !self.grabs() => {
                    self.add(label, |added| added.on_hit = new.on_hit)
                }
                "next" if new.next.is_some() && new.role().is_none() && self.ends_with_its_action() => {
                    self.add(label, |added| added.next = new.next)
                }
                _ => self.cannot_patch(label),
            }
        }
        self.amend_meter();
    }

    fn grabs(&self) -> bool {
        self.now.frames.iter().any(|frame| !frame.boxes_of(Contact::Grab).is_empty())
    }

    fn ends_with_its_action(&self) -> bool {
        let ends = |shown: &Shown| {
            let action = self.versions.sources.actions.get(&shown.action);
            !shown.is_cut_short
                && action.is_some_and(|it| it.length().is_some() && it.elements.len() == shown.element + 1)
        };
        self.base.made.looping.is_none() && self.base.provenance.frames.last().is_some_and(ends)
    }

    /// The frames of `base` that are left, of those in this range of the edited move.
    pub fn originals(&self, is_in: impl Fn(usize) -> bool) -> Vec<usize> {
        self.pairs.iter().enumerate().filter(|(index, _)| is_in(*index)).filter_map(|(_, was)| *was).collect()
    }

    /// The frames of `base` that are left, of those in this range of its own.
    pub fn survivors(&self, is_in: impl Fn(usize) -> bool) -> Vec<usize> {
        self.pairs.iter().flatten().copied().filter(|&was| is_in(was)).collect()
    }

    fn keeps_its_loop(&self) -> bool {
        self.base.made.looping.zip(self.now.looping).is_some_and(|(old, new)| {
            old.repeat == new.repeat
                && self.survivors(|at| (old.first..=old.last).contains(&at))
                    == self.originals(|at| (new.first..=new.last).contains(&at))
        })
    }

    /// Whether a branch of the edited move is this one of `base`, though frames have come or gone.
    pub fn is_same_branch(&self, old: &Branch, new: &Branch) -> bool {
        Branch { first: old.first, last: old.last, ..new.clone() } == *old
            && self.survivors(|at| old.covers(at)) == self.originals(|at| new.covers(at))
    }

    /// Branches that an input takes into a move are written beside the inputs.
    fn amend_branches(&mut self) {
        let (old, new) = (&self.base.made.branches, &self.now.branches);
        let is_gone = |old: &Branch| {
            !new.iter().any(|new| self.is_same_branch(old, new)) && !self.survivors(|at| old.covers(at)).is_empty()
        };
        if old.iter().any(|old| (old.is_automatic() || old.to == Destination::Jump) && is_gone(old)) {
            self.cannot_patch("Branches");
        }
        for branch in new.iter().filter(|new| new.is_automatic() && self.now.role().is_none()) {
            match branch.when {
                _ if old.iter().any(|old| self.is_same_branch(old, branch)) => {}
                vscc_core::When::Ended if self.ends_with_its_action() => {
                    self.add("Branches", |it| it.branches.push(branch.clone()))
                }
                // The author's state does not watch for these.
                vscc_core::When::Ended
                | vscc_core::When::Defended
                | vscc_core::When::Landed
                | vscc_core::When::Released => self.cannot_patch("Branches"),
                _ => self.add("Branches", |added| added.branches.push(branch.clone())),
            }
        }
    }

    fn amend_meter(&mut self) {
        let (old, new, sources) = (&self.base.made, self.now, self.versions.sources);
        let gained = f64::from(new.meter_gain) - f64::from(old.meter_gain);
        let mut spent = f64::from(new.meter_cost) - f64::from(old.meter_cost);
        let Some(state) = self.base.provenance.first_state().filter(|_| gained != 0.0 || spent != 0.0) else {
            return if gained != 0.0 {
                self.cannot_patch("Meter gain")
            };
        };
        let cost = format!("-{}", old.meter_cost);
        let spenders = [("poweradd", "value"), ("superpause", "poweradd")];
        let spenders = spenders
            .into_iter()
            .flat_map(|(kind, key)| sources.controllers(state, &[kind]).into_iter().map(move |it| (it, key)));
        for (block, key) in
            spenders.filter(|(block, key)| block.plain(key) == Some(&cost)).take(usize::from(spent != 0.0))
        {
            self.revalue(&block, key, &[Change::Add(-std::mem::take(&mut spent))]);
        }
        match sources.head(state) {
            _ if gained == spent => {}
            Some(head) => self.revalue(&head, "poweradd", &[Change::Add(gained - spent)]),
            None => self.cannot_patch("Meter"),
        }
    }

    /// The frames in which a move of a higher rank may follow a contact, as branches.
    pub fn cancels(playing: &Move) -> impl Iterator<Item = Branch> {
        let higher = vscc_core::Rank::ALL.into_iter().filter(|&rank| vscc_core::cancel::on_contact(playing.rank, rank));
        higher.flat_map(|rank| {
            show::runs(&playing.frames, |frame| frame.cancel.then_some(())).into_iter().map(move |(run, ())| Branch {
                first: run.start as u32,
                last: Some(run.end as u32 - 1),
                when: vscc_core::When::Contact,
                ..Branch::to(Destination::Rank(rank))
            })
        })
    }
}
