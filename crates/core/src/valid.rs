//! The rules that every stored character obeys. Readers refuse what breaks them, so writers must never write it.

use crate::limits::{LimitReached, MAX_FRAMES, MAX_ITEMS};
use crate::{Character, Direction, Input, Loop, Move, Moves, Trigger};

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

/// The character with links that lead nowhere cut, and loops and inputs that cannot be stored mended. Numbers are
/// brought into their ranges as they are written.
pub fn tidied(character: &Character) -> Character {
    let mut tidy = character.clone();
    tidy.personality.forget(|id| character.moves.get(id).is_none());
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
    found.cut_links(|id| moves.get(id).is_none());
    found.looping.take_if(|looping| !loop_fits(*looping, found.frames.len()));
    if let Trigger::Player(inputs) = &mut found.trigger {
        for input in inputs {
            input.stick.truncate(Input::MAX_STICK);
            if input.charge.is_none() && input.stick == [Direction::Neutral] {
                input.stick.clear();
            }
        }
    }
}
