//! Frame data: the numbers that fighting-game players quote for a move.

use crate::{Character, Contact, Hit, Move, MoveId, play, rules};

/// In ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameData {
    /// Before the first attacking or spawning tick. All of a harmless move.
    pub startup: u32,
    /// From the first such tick to the last.
    pub active: u32,
    pub recovery: u32,
    /// How much sooner than the victim the attacker can act, if the last hit lands on its first tick.
    /// None for a knockdown, a grab, a projectile, an air move or a move that changes on a hit.
    pub on_hit: Option<i32>,
    pub on_block: Option<i32>,
    pub knocks_down: bool,
}

impl FrameData {
    /// Of a move and the `next` moves that it runs into.
    pub fn of(character: &Character, id: MoveId) -> Self {
        let mut total = 0;
        let mut active: Option<(u32, u32)> = None;
        let mut last_hit: Option<(u32, &Move, usize)> = None;
        for (_, playing) in rules::chain(character, id) {
            for beat in play::to_the_ground(playing, character.gravity) {
                total += 1;
                if beat.frame.strikes() || (beat.frame.spawn.is_some() && beat.playhead.is_entering()) {
                    active = Some((active.map_or(total, |(first, _)| first), total));
                }
                if beat.frame.spawn.is_some() && beat.playhead.is_entering() {
                    // When a projectile lands depends on the distance.
                    last_hit = None;
                }
                if beat.playhead.begins_hit(playing) {
                    last_hit = Some((total, playing, beat.playhead.frame));
                }
            }
        }
        let Some((first, last)) = active else { return Self { startup: total, ..Self::default() } };
        let mut data = Self { startup: first - 1, active: last - first + 1, recovery: total - last, ..Self::default() };
        if let Some((contact, playing, frame)) = last_hit {
            data.add_advantage(playing, frame, total - contact);
        }
        data
    }

    pub fn total(&self) -> u32 {
        self.startup + self.active + self.recovery
    }

    fn add_advantage(&mut self, playing: &Move, frame: usize, ticks_left: u32) {
        let hit: Hit = playing.hit_of(frame);
        self.knocks_down = hit.knocks_down;
        if playing.is_air_only() || playing.frames[frame].contact == Contact::Grab {
            return;
        }
        let lead = |stun: crate::Ticks| i32::from(stun.0).saturating_sub_unsigned(ticks_left);
        self.on_hit = (!hit.knocks_down && playing.on_hit.is_none()).then(|| lead(hit.hit_stun()));
        self.on_block = (hit.guard != Some(crate::Guard::Unblockable)).then(|| lead(hit.block_stun()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{fighter, jab, plain};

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

    #[test]
    fn a_next_move_adds_to_the_recovery_once() {
        let mut character = fighter();
        let follow_up = character.moves.add(Move { frames: vec![plain(10)], next: Some(MoveId(2)), ..jab() }).unwrap();
        let id = character.moves.add(Move { next: Some(follow_up), ..jab() }).unwrap();
        assert_eq!(FrameData::of(&character, id).recovery, 15);
    }
}
