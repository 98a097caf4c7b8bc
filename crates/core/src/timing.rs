//! Frame data: the numbers that fighting-game players quote for a move.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Character, Contact, Frame, Guard, Move, MoveId, Ticks, play, rules};

/// In ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameData {
    /// Before the first attacking or spawning tick. All of a harmless move.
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
struct Aftermath {
    /// The time of the last hit, and its stun on hit and on block.
    last: Option<(i64, [Ticks; 2])>,
    /// When the victim stops being frozen.
    thaw: i64,
    knocks_down: bool,
    /// Whether the stun does not tell the advantage, on hit and on block.
    is_open: [bool; 2],
}

impl FrameData {
    /// Of a move and the `next` moves that it runs into.
    pub fn of(character: &Character, id: MoveId) -> Self {
        let (mut total, mut frozen) = (0, 0);
        let mut active: Option<(u32, u32)> = None;
        let (mut blows, mut shots, mut flights) = (Aftermath::default(), Aftermath::default(), FxHashMap::default());
        for (_, playing) in rules::chain(character, id) {
            for beat in play::to_the_ground(playing, character.gravity) {
                total += 1;
                let (now, spawn) =
                    (i64::from(total) + frozen, beat.frame.spawn.filter(|_| beat.playhead.is_entering()));
                if beat.frame.strikes() || spawn.is_some() {
                    active = Some((active.map_or(total, |(first, _)| first), total));
                    blows.is_open = blows.is_open.map(|is_open| is_open || playing.is_air_only());
                }
                if let Some(id) = spawn.map(|spawn| spawn.projectile) {
                    shots.add(*flights.entry(id).or_insert_with(|| Aftermath::of_flight(character, id)), now);
                }
                if beat.playhead.begins_hit(playing) {
                    let blow = Aftermath::of_hit(playing, beat.playhead.frame);
                    blows.add(blow, now);
                    blows.is_open[0] |= playing.on_hit.is_some();
                    frozen += blow.thaw;
                }
            }
        }
        let Some((first, last)) = active else { return Self { startup: total, ..Self::default() } };
        // On one tick, the arena settles projectiles after blows.
        blows.add(shots, 0);
        let [on_hit, on_block] = blows.leads(i64::from(total) + frozen);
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

impl Aftermath {
    fn of_hit(playing: &Move, frame: usize) -> Self {
        let (hit, grabs) = (playing.hit_of(frame), playing.frames[frame].contact == Contact::Grab);
        Self {
            last: Some((0, [hit.hit_stun(), hit.block_stun()])),
            thaw: hit.freeze().0.into(),
            knocks_down: hit.knocks_down,
            is_open: [grabs || hit.knocks_down, grabs || hit.guard == Some(Guard::Unblockable)],
        }
    }

    /// From its launch. Each hit lands once, and freezes the projectile but not its owner.
    fn of_flight(character: &Character, id: MoveId) -> Self {
        let Some(projectile) = character.moves.get(id) else { return Self::default() };
        let may_attack = |found: &Move| found.frames.iter().any(Frame::strikes) || found.links().next().is_some();
        let leads_on = projectile.links().filter_map(|link| character.moves.get(link)).any(may_attack);
        let (mut flight, mut frozen) = (Self { is_open: [leads_on; 2], ..Self::default() }, 0);
        let mut landed = FxHashSet::default();
        for (tick, beat) in (0..).zip(play::as_projectile(projectile)) {
            if beat.playhead.begins_hit(projectile) && landed.insert(projectile.hit_run(beat.playhead.frame)) {
                let hit = Self::of_hit(projectile, beat.playhead.frame);
                flight.add(hit, tick + frozen);
                frozen += hit.thaw;
            }
        }
        flight
    }

    /// `other` starts at `time`.
    fn add(&mut self, other: Self, time: i64) {
        if let Some((last, stuns)) = other.last {
            self.last = self.last.filter(|(ours, _)| *ours > time + last).or(Some((time + last, stuns)));
            self.thaw = self.thaw.max(time + other.thaw);
        }
        self.knocks_down |= other.knocks_down;
        self.is_open = [0, 1].map(|outcome| self.is_open[outcome] || other.is_open[outcome]);
    }

    /// On hit and on block, for an attacker whose move ends at `recovered`.
    fn leads(self, recovered: i64) -> [Option<i32>; 2] {
        [0, 1].map(|outcome| {
            let (last, stuns) = self.last.filter(|_| !self.is_open[outcome])?;
            i32::try_from(self.thaw + i64::from(stuns[outcome].0) - recovered.max(last)).ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{attacking, fighter, jab, plain};
    use crate::{Hit, Point, Spawn};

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
    fn a_next_move_adds_to_the_recovery_once() {
        let mut character = fighter();
        let follow_up = character.moves.add(Move { frames: vec![plain(10)], next: Some(MoveId(2)), ..jab() }).unwrap();
        let id = character.moves.add(Move { next: Some(follow_up), ..jab() }).unwrap();
        assert_eq!(FrameData::of(&character, id).recovery, 15);
    }
}
