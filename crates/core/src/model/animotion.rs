//! A move, the "animotion" of the 1997 design.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::stored::{DamageKeys, LoopKeys, TriggerKeys};
use super::{Branch, Build, Condition, Contact, Frame, Friction, Guard, Hit, Input, MoveId, Rect, Role, Source, Ticks};
use crate::attribute::{Declared, assignments, spelling};
use crate::limits::MAX_METER;
use crate::names;
use crate::tuning::Tuning;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "TriggerKeys", into = "TriggerKeys")]
pub enum Trigger {
    /// Any of these inputs. With none, only another move leads to it or spawns it.
    Player(Vec<Input>),
    System(Role),
}

bitflags::bitflags! {
    /// Where a move may start.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Environment: u8 {
        const STAND = 1;
        const CROUCH = 2;
        const AIR = 4;
    }
}

impl Environment {
    pub const GROUND: Self = Self::STAND.union(Self::CROUCH);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// Played this many times in all.
    Times(u16),
    /// While the input that started the move is held, or while its role lasts.
    WhileHeld,
    /// Landing leaves the loop at once.
    UntilLanded,
}

/// Frames `first` to `last`, both included, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "LoopKeys", into = "LoopKeys")]
pub struct Loop {
    pub first: usize,
    pub last: usize,
    pub repeat: Repeat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Rank {
    #[default]
    Normal,
    Special,
    Super,
}

impl Rank {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Special, Self::Super];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "DamageKeys", into = "DamageKeys")]
pub enum Damage {
    /// This much more than is fair.
    Adjusted(i32),
    /// Exactly this, whatever is fair.
    Pinned(u32),
}

impl Damage {
    pub fn given_fair(self, fair: i32) -> u32 {
        match self {
            Self::Adjusted(adjustment) => fair.saturating_add(adjustment).max(1).unsigned_abs(),
            Self::Pinned(damage) => damage,
        }
    }
}

/// Each field but the name and the frames is an attribute: see [`crate::attribute`].
#[derive(Clone, Debug, PartialEq, Eq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a move under [[move]]")]
pub struct Move {
    #[serde(skip)]
    pub name: String,
    #[default(Trigger::Player(Vec::new()))]
    #[serde(flatten)]
    pub trigger: Trigger,
    #[default(Environment::STAND)]
    #[schemars(with = "Vec<String>")]
    pub environments: Environment,
    /// A move cancels only into a higher rank. Specials and supers chip a blocker.
    pub rank: Rank,
    /// Meter needed and spent. A bar is 1000, and buys 100 damage.
    #[schemars(range(max = MAX_METER), extend("step" = 50))]
    pub meter_cost: u16,
    /// Meter gained when the move starts, besides what its hits earn.
    #[schemars(range(max = MAX_METER), extend("step" = 50))]
    pub meter_gain: u16,
    /// How much of its speed the whole move loses each tick on the ground. 40 is a short slide.
    pub friction: Friction,
    /// How long it flies when another move spawns it.
    ///
    /// A projectile feels no gravity, and plays again and again for this long.
    #[default(Ticks(90))]
    #[schemars(range(min = 1, max = 9999))]
    pub lifetime: Ticks,
    #[default(Damage::Adjusted(0))]
    #[serde(flatten)]
    pub damage: Damage,
    #[serde(rename = "loop")]
    pub looping: Option<Loop>,
    /// The move that follows when this one ends.
    pub next: Option<MoveId>,
    /// The move that follows at once when this one hits or grabs.
    pub on_hit: Option<MoveId>,
    /// # Only by a branch
    /// It cannot start from rest, so it may share its input with a move that can.
    pub branch_only: bool,
    /// Names of groups that branches can lead to.
    pub tags: Vec<String>,
    /// All must hold for its input to start it. Of several moves with one role, the first whose conditions hold plays.
    pub conditions: Vec<Condition>,
    /// Of the automatic ones, the first that can be taken is.
    pub branches: Vec<Branch>,
    pub source: Option<Source>,
    /// The user has edited it since it was imported.
    pub amended: bool,
    /// # Keep when importing again
    /// Importing its source again leaves this move as it is.
    pub pinned: bool,
    pub tuning: Option<Tuning>,
    /// What an import guessed or could not carry over, for the user to look at.
    pub flags: Vec<String>,
    #[serde(skip_serializing)]
    #[schemars(skip)]
    pub frames: Vec<Frame>,
}

impl Move {
    /// A standing move with no frames.
    pub fn new(name: impl Into<String>, trigger: Trigger) -> Self {
        Self { name: name.into(), trigger, ..Self::default() }
    }

    pub fn for_role(role: Role) -> Self {
        Self::new(role.title(), Trigger::System(role))
    }

    pub fn role(&self) -> Option<Role> {
        match self.trigger {
            Trigger::System(role) => Some(role),
            Trigger::Player(_) => None,
        }
    }

    pub fn inputs(&self) -> &[Input] {
        match &self.trigger {
            Trigger::Player(inputs) => inputs,
            Trigger::System(_) => &[],
        }
    }

    /// Whether it is a part of the moves that lead to it, and so is priced with them.
    pub fn is_follow_up(&self) -> bool {
        self.role().is_none() && !self.branch_only && self.inputs().iter().all(Input::is_empty)
    }

    pub fn is_air_only(&self) -> bool {
        self.environments == Environment::AIR
    }

    pub fn has_picture(&self) -> bool {
        self.frames.iter().any(|frame| frame.picture.is_some())
    }

    /// Every move that it names: those that it leads to, spawns or shows.
    pub fn links(&self) -> impl Iterator<Item = MoveId> {
        let spawned = self.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile));
        self.next
            .into_iter()
            .chain(self.on_hit)
            .chain(spawned)
            .chain(self.branches.iter().filter_map(Branch::one_move))
            .chain(self.frames.iter().flat_map(Frame::shown_moves))
    }

    /// Makes each of its links name another move.
    pub fn relink(&mut self, new: impl Fn(MoveId) -> MoveId) {
        let mut links: Vec<&mut MoveId> = self.next.iter_mut().chain(&mut self.on_hit).collect();
        for branch in &mut self.branches {
            if let super::Destination::Move(id) = &mut branch.to {
                links.push(id);
            }
        }
        for frame in &mut self.frames {
            links.extend(frame.spawn.iter_mut().map(|spawn| &mut spawn.projectile));
            links.extend(frame.effects.iter_mut().map(|effect| &mut effect.shows));
            links.extend(frame.hit.iter_mut().flat_map(|hit| [&mut hit.spark, &mut hit.block_spark]).flatten());
        }
        links.into_iter().for_each(|link| *link = new(*link));
    }

    pub fn cut_links(&mut self, is_gone: impl Fn(MoveId) -> bool) {
        self.next.take_if(|next| is_gone(*next));
        self.on_hit.take_if(|on_hit| is_gone(*on_hit));
        self.branches.retain(|branch| !branch.one_move().is_some_and(&is_gone));
        for frame in &mut self.frames {
            frame.spawn.take_if(|spawn| is_gone(spawn.projectile));
            frame.effects.retain(|effect| !is_gone(effect.shows));
            for spark in frame.hit.iter_mut().flat_map(|hit| [&mut hit.spark, &mut hit.block_spark]) {
                spark.take_if(|spark| is_gone(*spark));
            }
        }
    }

    /// A line of TOML for each attribute that is not at its default, and for each frame.
    pub fn lines(&self) -> String {
        let attributes: String = assignments(&self.record()).map(|line| line + "\n").collect();
        let frames: String =
            self.frames.iter().map(|frame| format!("  {},\n", spelling(&frame.record().into()))).collect();
        format!("{attributes}frames = [\n{frames}]\n")
    }

    /// A hash of all that the user can edit, here or in a text editor. It is stored, so it is the same in every
    /// release: neither a file's layout nor an attribute at its default has a part in it.
    pub fn digest(&self) -> u64 {
        let played =
            Self { source: None, amended: false, pinned: false, tuning: None, flags: Vec::new(), ..self.clone() };
        names::digest(format!("{}\n{}", self.name, played.lines()).as_bytes())
    }

    /// Whether it is as an import made it, so that importing again may replace it.
    pub fn is_untouched(&self) -> bool {
        !self.amended && !self.pinned && self.source.as_ref().is_some_and(|source| source.digest == self.digest())
    }

    /// Call after a change that is not the user's, so that importing again does not take it for an edit.
    pub fn renew_digest(&mut self) {
        let digest = self.digest();
        self.source.iter_mut().for_each(|source| source.digest = digest);
    }

    /// The run of attacking frames that holds frame `index`.
    pub fn hit_run(&self, index: usize) -> Option<Range<usize>> {
        self.frames.get(index).filter(|frame| frame.strikes())?;
        let continues = |at: usize| {
            let previous = at.checked_sub(1).and_then(|before| self.frames.get(before));
            self.frames.get(at).is_some_and(|frame| frame.strikes() && !frame.begins_hit(previous))
        };
        let start = (0..=index).rev().find(|&at| !continues(at))?;
        let end = (index + 1..=self.frames.len()).find(|&at| !continues(at))?;
        Some(start..end)
    }

    /// Each run of attacking frames, in order.
    pub fn hit_runs(&self) -> impl Iterator<Item = Range<usize>> {
        let from = |start: usize| (start..self.frames.len()).find_map(|index| self.hit_run(index));
        std::iter::successors(from(0), move |run| from(run.end))
    }

    /// The frame that holds, or would hold, the settings of the hit that frame `index` is part of.
    fn hit_holder(&self, index: usize) -> usize {
        let run = self.hit_run(index).unwrap_or(index..index);
        run.clone().find(|&at| self.frames[at].hit.is_some()).unwrap_or(run.start)
    }

    /// The hit that frame `index` is part of.
    pub fn hit_of(&self, index: usize) -> Hit {
        self.frames.get(self.hit_holder(index)).and_then(|frame| frame.hit).unwrap_or_default()
    }

    pub fn set_hit(&mut self, index: usize, hit: Hit) {
        let holder = self.hit_holder(index);
        if let Some(frame) = self.frames.get_mut(holder) {
            frame.hit = Some(hit);
        }
    }

    /// The hit's own guard height, else overhead from the air, low around the ankles, and otherwise mid.
    pub fn guard_of(&self, index: usize, build: Build) -> Guard {
        let run = &self.frames[self.hit_run(index).unwrap_or_default()];
        if run.first().is_some_and(|frame| frame.contact == Contact::Grab) {
            return Guard::Unblockable;
        }
        let reach = Rect::around(run.iter().flat_map(|frame| frame.boxes.iter().copied())).unwrap_or_default();
        let middle = (i32::from(reach.bottom) + i32::from(reach.top)) / 2;
        self.hit_of(index).guard.unwrap_or(match middle {
            _ if self.is_air_only() => Guard::Overhead,
            // A follow-up may be a projectile, whose boxes say nothing of how high it flies.
            _ if middle < build.height / 4 && !self.is_follow_up() => Guard::Low,
            _ => Guard::Mid,
        })
    }

    /// Inserts before frame `at`. The loop and the branches keep their frames.
    pub fn insert_frames(&mut self, at: usize, frames: Vec<Frame>) {
        let (at, count) = (at.min(self.frames.len()), frames.len());
        self.frames.splice(at..at, frames);
        for branch in &mut self.branches {
            // One that is open from the start stays so.
            let first = Some(&mut branch.first).filter(|first| **first > 0);
            first
                .into_iter()
                .chain(&mut branch.last)
                .filter(|end| **end as usize >= at)
                .for_each(|end| *end = end.saturating_add(count as u32));
        }
        if let Some(looping) = &mut self.looping {
            for end in [&mut looping.first, &mut looping.last].into_iter().filter(|end| **end >= at) {
                *end += count;
            }
        }
    }

    /// The loop and the branches keep their other frames, and the rest of a hit keeps its settings.
    pub fn remove_frame(&mut self, index: usize) -> Option<Frame> {
        self.frames.get(index)?;
        self.hand_over_hit(index);
        self.looping = self.looping.filter(|looping| (looping.first, looping.last) != (index, index));
        if let Some(looping) = &mut self.looping {
            looping.first -= usize::from(looping.first > index);
            looping.last = looping.last.saturating_sub(usize::from(looping.last >= index));
        }
        let gone = index as u32;
        self.branches.retain(|branch| (branch.first, branch.last) != (gone, Some(gone)));
        for branch in &mut self.branches {
            branch.first -= u32::from(branch.first > gone);
            branch.last = branch.last.map(|last| last.saturating_sub(u32::from(last >= gone)));
        }
        Some(self.frames.remove(index))
    }

    /// Call before frame `index` stops attacking, so that the rest of its hit is as it was.
    pub fn hand_over_hit(&mut self, index: usize) {
        let Some(run) = self.hit_run(index) else { return };
        let Some(heir) = run.clone().find(|&at| at != index) else { return };
        if self.hit_holder(index) == index {
            self.frames[heir].hit = self.frames[index].hit;
        }
        if index == run.start {
            self.frames[heir].new_hit = self.frames[index].new_hit;
        }
    }

    /// Moves a frame so that it ends up at `to`. The loop stays where it is in the strip.
    pub fn reorder_frame(&mut self, from: usize, to: usize) {
        if from < self.frames.len() && to < self.frames.len() {
            let frame = self.frames.remove(from);
            self.frames.insert(to, frame);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{BUILD, attacking, jab, plain};

    fn heavy() -> Hit {
        Hit { knocks_down: true, ..Hit::default() }
    }

    #[test]
    fn consecutive_attacking_frames_are_one_hit_unless_marked() {
        let mut flurry = jab();
        flurry.frames = vec![plain(1), attacking(1), attacking(1), attacking(1), plain(1), attacking(1)];
        assert_eq!(flurry.hit_runs().collect::<Vec<_>>(), [1..4, 5..6]);
        flurry.frames[3].new_hit = true;
        assert_eq!(flurry.hit_runs().collect::<Vec<_>>(), [1..3, 3..4, 5..6]);
    }

    #[test]
    fn inserting_a_frame_keeps_boxes_and_loop_with_their_frames() {
        let mut punch = jab();
        punch.looping = Some(Loop { first: 1, last: 2, repeat: Repeat::Times(2) });
        punch.insert_frames(1, vec![Frame::default()]);
        assert!(!punch.frames[1].strikes() && punch.frames[2].strikes());
        assert_eq!(punch.looping.map(|looping| (looping.first, looping.last)), Some((2, 3)));
    }

    #[test]
    fn a_hit_keeps_its_settings_when_its_first_frame_comes_or_goes() {
        let mut punch = jab();
        punch.set_hit(1, heavy());
        punch.insert_frames(1, vec![attacking(1)]);
        assert_eq!(punch.hit_of(1), heavy());
        punch.remove_frame(2);
        assert_eq!(punch.hit_of(1), heavy());
    }

    #[test]
    fn removing_the_only_looped_frame_ends_the_loop() {
        let mut punch = jab();
        punch.looping = Some(Loop { first: 1, last: 2, repeat: Repeat::WhileHeld });
        punch.remove_frame(1);
        assert_eq!(punch.looping.map(|looping| (looping.first, looping.last)), Some((1, 1)));
        punch.remove_frame(1);
        assert_eq!(punch.looping, None);
    }

    #[test]
    fn guard_height_follows_the_box() {
        let mut kick = jab();
        assert_eq!(kick.guard_of(1, BUILD), Guard::Mid);
        kick.frames[1].boxes = vec![Rect::new(10, 0, 50, 15)];
        assert_eq!(kick.guard_of(1, BUILD), Guard::Low);
        kick.environments = Environment::AIR;
        assert_eq!(kick.guard_of(1, BUILD), Guard::Overhead);
    }
}
