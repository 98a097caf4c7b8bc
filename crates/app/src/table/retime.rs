//! Giving a move the frame data that was typed, by changing the ticks of its frames.
//!
//! Loops, leaps, projectiles and follow-ups all bear on frame data. So nothing here calculates what a change will do:
//! each is tried, the move is played again, and the change is kept only if it helped and left the other phases alone.

use vscc_core::runner::MoveSet;
use vscc_core::timing::FrameData;
use vscc_core::{Character, Frame, MoveId, Repeat, Ticks, play, rules};

use super::columns::Column;

/// A frame that the move plays.
struct Played {
    of_move: MoveId,
    index: usize,
    /// Lower ones are changed first. A follow-up may be shared, and a frame in the air shapes the leap.
    reluctance: (bool, bool),
    times: i64,
    was: i64,
    ticks: i64,
}

/// Comes as near to `goal` as it can while every frame keeps a tick. The frames keep their rhythm.
pub fn retime(character: &mut Character, id: MoveId, column: Column, goal: i64) {
    let start = FrameData::of(character, id);
    let Some(value) = column.ticks(&start).filter(|value| *value != goal) else { return };
    let phase = match column {
        Column::Startup | Column::Active => column as usize - Column::Startup as usize,
        _ if start.active == 0 => 0,
        _ => 2,
    };
    let phases = |timing: FrameData| [timing.startup, timing.active, timing.recovery].map(i64::from);
    // A longer recovery is a smaller lead.
    let sign = if column.is_signed() { -1 } else { 1 };
    let mut missing = sign * (goal - value);
    let spares_the_rest = |now| (0..3).all(|other| other == phase || phases(now)[other] == phases(start)[other]);
    if missing > 0 && phases(start)[phase] == 0 {
        let mut trial = character.clone();
        add_pause(&mut trial, id, phase == 0);
        let now = FrameData::of(&trial, id);
        if spares_the_rest(now) && phases(now)[phase] == 1 {
            *character = trial;
            return retime(character, id, column, goal);
        }
    }
    let mut frames = frames_in(character, id, phases(start), phase);
    while missing != 0 {
        let (way, count) = (missing.signum(), frames.len() as i64);
        // The frame that will then be least out of proportion.
        let distortion = |it: &Played| (way * (2 * it.ticks + way) * 0x10000 / it.was, -it.ticks);
        let Some(place) = (0..frames.len()).min_by_key(|&at| (frames[at].reluctance, distortion(&frames[at]))) else {
            break;
        };
        let frame = &mut frames[place];
        let step = (missing.abs() / (4 * count * frame.times)).max(1);
        let ticks = (frame.ticks + way * step).clamp(1, frame.ticks.max(Frame::MOST_TICKS.into()));
        set_ticks(character, frame, ticks);
        let now = FrameData::of(character, id);
        let left = column.ticks(&now).map(|value| sign * (goal - value));
        match left.filter(|left| spares_the_rest(now) && (0..missing.abs()).contains(&(way * left))) {
            Some(left) => {
                // Only a change that is kept counts as amending the move.
                set_ticks(character, frame, frame.ticks);
                (missing, frame.ticks) = (left, ticks);
                character.amend(frame.of_move, |edited| edited.frames[frame.index].ticks = Ticks(ticks as u16));
            }
            None => {
                set_ticks(character, frame, frame.ticks);
                frames.remove(place);
            }
        }
    }
}

/// For a move that has no start-up or no recovery: a harmless tick of its first pose before it, or of its last after it.
fn add_pause(character: &mut Character, id: MoveId, is_before: bool) {
    character.amend(id, |edited| {
        let beside = if is_before { edited.frames.first() } else { edited.frames.last() };
        let Some(&Frame { picture, flip, flip_vertical, offset, ref targets, .. }) = beside else { return };
        let pause = Frame { picture, flip, flip_vertical, offset, targets: targets.clone(), ..Frame::default() };
        edited.insert_frames(if is_before { 0 } else { usize::MAX }, vec![Frame { ticks: Ticks(1), ..pause }]);
    });
}

fn set_ticks(character: &mut Character, frame: &Played, ticks: i64) {
    if let Some(edited) = character.moves.get_mut(frame.of_move) {
        edited.frames[frame.index].ticks = Ticks(ticks as u16);
    }
}

/// The frames that show during one of the `phases`, or that launch something just before it.
fn frames_in(character: &Character, id: MoveId, phases: [i64; 3], phase: usize) -> Vec<Played> {
    let moves = &character.moves;
    let Some(first) = moves.index_of(id) else { return Vec::new() };
    let (start, mut frames) = (phases[..phase].iter().sum::<i64>(), Vec::<Played>::new());
    let (mut playing, mut previous) = (None, None);
    let ticks = play::with_links(moves, first, rules::gravity(character)).zip(0..start + phases[phase]);
    for (pose, _) in ticks.filter(|(pose, tick)| *tick >= start || *tick + 1 == start && pose.frame.spawn.is_some()) {
        let (index, is_airborne) = (pose.playhead.frame(), pose.body.position.y > 0);
        // Gravity decides how long this lasts.
        if is_airborne && pose.playing.looping.is_some_and(|looping| looping.repeat == Repeat::UntilLanded) {
            continue;
        }
        let is_it = |(_, found): &(MoveId, &vscc_core::Move)| std::ptr::eq(*found, pose.playing);
        playing = playing.filter(is_it).or_else(|| moves.iter().find(is_it));
        let Some((of_move, _)) = playing else { continue };
        if previous.replace((of_move, index)) == Some((of_move, index)) && !pose.playhead.is_entering() {
            continue;
        }
        match frames.iter_mut().rfind(|it| (it.of_move, it.index) == (of_move, index)) {
            Some(known) => known.times += 1,
            None => {
                let (ticks, reluctance) = (pose.frame.ticks.0.max(1).into(), (is_airborne, of_move != id));
                frames.push(Played { of_move, index, reluctance, times: 1, was: ticks, ticks });
            }
        }
    }
    frames
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_attack_of_the_sample_takes_a_longer_phase_and_keeps_the_other_two() {
        let (sample, mut tried) = (vscc_sample::fighter(), 0);
        for (id, found) in sample.moves.iter().filter(|(_, found)| !found.inputs().is_empty()) {
            let before = FrameData::of(&sample, id);
            for (column, more) in [(Column::Startup, 3), (Column::Recovery, 40), (Column::OnBlock, -5)] {
                let Some(value) = column.ticks(&before) else { continue };
                let mut edited = sample.clone();
                retime(&mut edited, id, column, value + more);
                let now = FrameData::of(&edited, id);
                assert_eq!(column.ticks(&now), Some(value + more), "{column:?} of {}", found.name);
                assert_eq!((now.active, now.total()), (before.active, before.total() + more.unsigned_abs() as u32));
                tried += 1;
            }
        }
        assert!(tried > 30);
    }

    #[test]
    fn a_move_that_is_all_attack_gets_a_frame_for_its_start_up_or_recovery() {
        let mut character = vscc_sample::fighter();
        let frames = character.frames().filter(|frame| frame.strikes()).take(1).cloned().collect();
        let id = character.moves.add(vscc_core::Move { frames, ..Default::default() }).unwrap();
        let active = FrameData::of(&character, id).active;
        retime(&mut character, id, Column::Startup, 5);
        retime(&mut character, id, Column::Recovery, 9);
        let now = FrameData::of(&character, id);
        assert_eq!((now.startup, now.active, now.recovery), (5, active, 9));
    }

    #[test]
    fn frames_keep_their_rhythm_and_at_least_a_tick() {
        let mut character = vscc_sample::fighter();
        let frames = [2, 4, 12].map(|ticks| Frame { ticks: Ticks(ticks), ..Frame::default() }).to_vec();
        let id = character.moves.add(vscc_core::Move { frames, ..Default::default() }).unwrap();
        for (goal, ticks) in [(36, [4, 8, 24]), (9, [1, 2, 6]), (0, [1, 1, 1])] {
            retime(&mut character, id, Column::Total, goal);
            assert_eq!(Vec::from_iter(character.moves.get(id).unwrap().frames.iter().map(|it| it.ticks.0)), ticks);
        }
    }
}
