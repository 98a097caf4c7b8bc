//! Frame data: the numbers that fighting-game players quote for a move.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::play::Pose;
use crate::runner::MoveSet;
use crate::{Character, Contact, Frame, Guard, Move, MoveId, Ticks, play, rules};

/// In ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameData {
    /// Before the first tick that attacks or launches something. A harmless move is all start-up.
    pub startup: u32,
    /// From the first such tick to the last.
    pub active: u32,
    pub recovery: u32,
    /// How much sooner than the victim the attacker can act, if each hit lands on its first tick. For a projectile that
    /// is at point-blank range. None for a knockdown, a grab, an air move, a move that changes on a hit, and a
    /// projectile that leads on to other attacks.
    pub on_hit: Option<i32>,
    pub on_block: Option<i32>,
    pub knocks_down: bool,
}

/// What a series of hits does to the victim. Times are ticks from the start, freezes included.
#[derive(Clone, Copy, Default)]
struct StunTiming {
    /// The time of the last hit, and its stun on hit and on block.
    last: Option<(i64, [Ticks; 2])>,
    frozen_until: i64,
    knocks_down: bool,
    /// Whether the advantage cannot be worked out from the stun, on hit and on block.
    is_unknown: [bool; 2],
}

impl FrameData {
    /// Of a move and the `next` moves that it runs into.
    pub fn of(character: &Character, id: MoveId) -> Self {
        let (mut total, mut frozen) = (0, 0);
        let mut active: Option<(u32, u32)> = None;
        let (mut blows, mut shots, mut flights) = (StunTiming::default(), StunTiming::default(), FxHashMap::default());
        let Some(index) = character.moves.index_of(id) else { return Self::default() };
        for Pose { playing, playhead, frame, .. } in
            play::with_links(&character.moves, index, rules::gravity(character))
        {
            total += 1;
            let (now, spawn) = (i64::from(total) + frozen, frame.spawn.filter(|_| playhead.is_entering()));
            if frame.strikes() || spawn.is_some() {
                active = Some((active.map_or(total, |(first, _)| first), total));
                blows.is_unknown = blows.is_unknown.map(|is_unknown| is_unknown || playing.is_air_only());
            }
            if let Some(id) = spawn.map(|spawn| spawn.projectile) {
                shots.add(*flights.entry(id).or_insert_with(|| StunTiming::of_flight(character, id)), now);
            }
            if playhead.begins_hit(playing) {
                let blow = StunTiming::of_hit(playing, playhead.frame());
                blows.add(blow, now);
                blows.is_unknown[0] |= playing.on_hit.is_some();
                frozen += blow.frozen_until;
            }
        }
        let Some((first, last)) = active else { return Self { startup: total, ..Self::default() } };
        // Projectiles are added last because, within a tick, the arena applies their hits after the fighter's own.
        blows.add(shots, 0);
        let [on_hit, on_block] = blows.advantages(i64::from(total) + frozen);
        let (startup, active, recovery) = (first - 1, last - first + 1, total - last);
        Self { startup, active, recovery, on_hit, on_block, knocks_down: blows.knocks_down }
    }

    /// For a move that is only ever launched: the advantage belongs to the move that launches it.
    #[must_use]
    pub fn as_projectile(self) -> Self {
        Self { on_hit: None, on_block: None, ..self }
    }

    pub fn total(&self) -> u32 {
        self.startup + self.active + self.recovery
    }
}

impl StunTiming {
    fn of_hit(playing: &Move, frame: usize) -> Self {
        let (hit, grabs) = (playing.hit_of(frame), playing.frames[frame].contact == Contact::Grab);
        Self {
            last: Some((0, [hit.hit_stun(), hit.block_stun()])),
            frozen_until: hit.freeze().0.into(),
            knocks_down: hit.floors(),
            is_unknown: [grabs || hit.floors(), grabs || hit.guard == Some(Guard::Unblockable)],
        }
    }

    /// Of a projectile, timed from its launch. Each hit lands once, and freezes the projectile but not its owner.
    fn of_flight(character: &Character, id: MoveId) -> Self {
        let Some(projectile) = character.moves.get(id) else { return Self::default() };
        let may_attack = |found: &Move| found.frames.iter().any(Frame::strikes) || found.links().next().is_some();
        let leads_on = projectile.links().filter_map(|link| character.moves.get(link)).any(may_attack);
        let (mut flight, mut frozen) = (Self { is_unknown: [leads_on; 2], ..Self::default() }, 0);
        let mut landed = FxHashSet::default();
        for (tick, Pose { playhead, .. }) in (0..).zip(play::as_projectile(projectile)) {
            if playhead.begins_hit(projectile) && landed.insert(projectile.hit_run(playhead.frame())) {
                let hit = Self::of_hit(projectile, playhead.frame());
                flight.add(hit, tick + frozen);
                frozen += hit.frozen_until;
            }
        }
        flight
    }

    /// Adds the hits of `other`, whose own times count from `time`.
    fn add(&mut self, other: Self, time: i64) {
        if let Some((last, stuns)) = other.last {
            self.last = self.last.filter(|(ours, _)| *ours > time + last).or(Some((time + last, stuns)));
            self.frozen_until = self.frozen_until.max(time + other.frozen_until);
        }
        self.knocks_down |= other.knocks_down;
        self.is_unknown = [0, 1].map(|outcome| self.is_unknown[outcome] || other.is_unknown[outcome]);
    }

    /// On hit and on block, for an attacker whose move ends at `recovered`.
    fn advantages(self, recovered: i64) -> [Option<i32>; 2] {
        [0, 1].map(|outcome| {
            let (last, stuns) = self.last.filter(|_| !self.is_unknown[outcome])?;
            i32::try_from(self.frozen_until + i64::from(stuns[outcome].0) - recovered.max(last)).ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{attacking, fighter, jab, plain};
    use crate::{Hit, Loop, Point, Repeat, Spawn, Speed, Velocity};

    #[test]
    fn advantage_is_the_stun_less_what_is_left_of_the_move() {
        let mut character = fighter();
        let id = character.moves.add(jab()).unwrap();
        let expected = FrameData {
            startup: 3,
            active: 4,
            recovery: 5,
            on_hit: Some(17 - 8),
            on_block: Some(13 - 8),
            knocks_down: false,
        };
        assert_eq!(FrameData::of(&character, id), expected);
    }

    /// A projectile of these frames, launched on tick 4 of 23.
    fn shooting(frames: Vec<Frame>, change: impl FnOnce(&mut Move, &mut Move)) -> FrameData {
        let spawn = Some(Spawn { projectile: MoveId(1), offset: Point::default() });
        let (mut shot, mut launcher) =
            (Move { frames, ..jab() }, Move { frames: vec![plain(3), Frame { spawn, ..plain(20) }], ..jab() });
        change(&mut shot, &mut launcher);
        let mut character = fighter();
        let [_, id] = [shot, launcher].map(|found| character.moves.add(found).unwrap());
        FrameData::of(&character, id)
    }

    #[test]
    fn a_projectile_freezes_only_its_victim() {
        let data = shooting(vec![attacking(4)], |_, _| {});
        assert_eq!((data.on_hit, data.on_block), (Some(10 + 17 - 19), Some(10 + 13 - 19)));
        assert_eq!(shooting(vec![plain(2), attacking(4)], |_, _| {}).on_hit, Some(10 + 17 - 17));
        assert_eq!(shooting(vec![attacking(4)], |shot, _| shot.next = Some(MoveId(2))).on_block, None);
    }

    #[test]
    fn a_harmless_effect_leaves_a_blow_its_advantage() {
        assert_eq!(shooting(vec![plain(4)], |_, launcher| launcher.frames[0] = attacking(3)).on_hit, Some(17 - 22));
    }

    #[test]
    fn a_knockdown_counts_whichever_hit_causes_it() {
        let toppling = Frame { hit: Some(Hit { knocks_down: true, ..Hit::default() }), ..attacking(3) };
        let early =
            shooting(vec![plain(4)], |_, launcher| launcher.frames = vec![toppling.clone(), plain(1), attacking(1)]);
        for data in [early, shooting(vec![toppling], |_, _| {})] {
            assert_eq!((data.knocks_down, data.on_hit, data.on_block.is_some()), (true, None, true));
        }
    }

    #[test]
    fn a_leap_falls_as_in_the_arena_even_with_no_gravity_or_through_a_next_move() {
        let looping = Some(Loop { first: 0, last: 0, repeat: Repeat::UntilLanded });
        let rise = Frame { speed_change: Velocity::new(0, 512), ..plain(1) };
        let mut character = Character { gravity: Speed(128), ..fighter() };
        let fall = character.moves.add(Move { frames: vec![plain(1)], looping, ..jab() }).unwrap();
        let id = character.moves.add(Move { frames: vec![rise], next: Some(fall), ..jab() }).unwrap();
        assert_eq!(FrameData::of(&character, id).total(), 9);
        character.gravity = Speed(0);
        assert_eq!(FrameData::of(&character, id).total(), 10);
    }

    #[test]
    fn a_next_move_adds_to_the_recovery_once() {
        let mut character = fighter();
        let follow_up = character.moves.add(Move { frames: vec![plain(10)], next: Some(MoveId(2)), ..jab() }).unwrap();
        let id = character.moves.add(Move { next: Some(follow_up), ..jab() }).unwrap();
        assert_eq!(FrameData::of(&character, id).recovery, 15);
    }
}
