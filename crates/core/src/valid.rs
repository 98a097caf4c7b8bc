//! The rules that every stored character obeys. Readers refuse what breaks them, so writers must never write it.

use crate::limits::{LimitReached, MAX_FRAMES, MAX_ITEMS};
use crate::{Character, Direction, Frame, Input, Loop, Move, MoveId, Moves, Percent, Rect, Repeat, Trigger};

pub fn within_limits(character: &Character) -> Result<(), LimitReached> {
    let counts = [
        ("pictures", character.pictures.span(), MAX_ITEMS),
        ("sounds", character.sounds.span(), MAX_ITEMS),
        ("moves", character.moves.len(), MAX_ITEMS),
        ("frames", character.moves.frame_count(), MAX_FRAMES),
    ];
    let past = counts.into_iter().find(|(_, count, limit)| count > limit);
    past.map_or(Ok(()), |(what, _, limit)| Err(LimitReached { what, limit }))
}

/// The character with each value brought into its range, and with links that lead nowhere cut.
pub fn tidied(character: &Character) -> Character {
    let mut tidy = character.clone();
    tidy.life = tidy.life.max(1);
    tidy.art_scale = tidy.art_scale.max(Percent(1));
    tidy.gravity = tidy.gravity.limited();
    for (id, found) in character.moves.iter() {
        let mut mended = found.clone();
        tidy_move(&mut mended, &character.moves);
        if mended != *found {
            tidy.moves.set(id, mended);
        }
    }
    tidy
}

pub fn loop_fits(looping: Loop, frames: usize) -> bool {
    looping.first <= looping.last && looping.last < frames
}

fn tidy_move(found: &mut Move, moves: &Moves) {
    let is_gone = |id: &mut MoveId| moves.get(*id).is_none();
    found.next.take_if(is_gone);
    found.on_hit.take_if(is_gone);
    found.looping.take_if(|looping| !loop_fits(*looping, found.frames.len()));
    if let Some(Loop { repeat: Repeat::Times(times), .. }) = &mut found.looping {
        *times = (*times).max(1);
    }
    if let Trigger::Player(inputs) = &mut found.trigger {
        for input in inputs {
            input.stick.truncate(Input::MAX_STICK);
            if input.charge.is_none() && input.stick == [Direction::Neutral] {
                input.stick.clear();
            }
        }
    }
    for frame in &mut found.frames {
        frame.spawn.take_if(|spawn| is_gone(&mut spawn.projectile));
        tidy_frame(frame);
    }
}

fn tidy_frame(frame: &mut Frame) {
    frame.ticks.0 = frame.ticks.0.max(1);
    frame.opacity = frame.opacity.min(Percent::FULL);
    for velocity in frame.hit.iter_mut().map(|hit| &mut hit.impact).chain([&mut frame.speed_change]) {
        (velocity.x, velocity.y) = (velocity.x.limited(), velocity.y.limited());
    }
    for rect in frame.targets.iter_mut().chain(&mut frame.boxes) {
        *rect = Rect::new(rect.left, rect.bottom, rect.right, rect.top);
    }
}
