//! The actions that effects and sparks play. An Explod has no state code, so its loops and motion are written out.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use vscc_core::runner::FighterId;
use vscc_core::step::{Body, Facing};
use vscc_core::{Character, Effect, Frame, MoveId, Moves, Percent, Point, Ticks, effect};

use super::air::Action;

/// An effect is cut short after a minute.
pub const LONGEST: usize = 3600;

/// The move, and the scale at which its motion is drawn, if it moves by itself.
type Look = (MoveId, Option<Percent>);

#[derive(Debug, Default)]
pub struct Effects {
    numbers: FxHashMap<Look, i32>,
    /// Each with the move that it shows.
    pub actions: Vec<(MoveId, Action<'static>)>,
}

impl Effects {
    pub fn of(character: &Character, mut free_number: impl FnMut() -> i32) -> Self {
        let (moves, mut effects) = (&character.moves, Self::default());
        for frame in character.frames() {
            let sparks = frame.hit.iter().flat_map(|hit| [hit.spark, hit.block_spark]).flatten().map(spark);
            for shown in frame.effects.iter().copied().chain(sparks) {
                let look = look(moves, shown);
                if let Some(found) = moves.get(shown.shows).filter(|found| !found.frames.is_empty())
                    && !effects.numbers.contains_key(&look)
                {
                    let (number, title) = (free_number(), Cow::Owned(found.name.clone()));
                    let frames = Cow::Owned(written_out(moves, look));
                    effects.numbers.insert(look, number);
                    effects.actions.push((shown.shows, Action { number, title, frames, loop_start: 0 }));
                }
            }
        }
        effects
    }

    /// None if it has nothing to show.
    pub fn action(&self, moves: &Moves, shown: Effect) -> Option<i32> {
        self.numbers.get(&look(moves, shown)).copied()
    }
}

pub fn spark(shows: MoveId) -> Effect {
    Effect::new(shows, Point::default())
}

fn look(moves: &Moves, shown: Effect) -> Look {
    let has_motion =
        |frame: &Frame| frame.turn || frame.shift != Point::default() || frame.speed_change != Default::default();
    let moves_itself = !shown.follows && moves.get(shown.shows).is_some_and(|it| it.frames.iter().any(has_motion));
    (shown.shows, moves_itself.then_some(shown.scale))
}

fn written_out(moves: &Moves, (id, scale): Look) -> Vec<Frame> {
    let (mut playing, mut frames, origin) = (Vec::new(), Vec::<Frame>::new(), Body::default());
    let shown = Effect { follows: scale.is_none(), ..spark(id) };
    effect::begin(&mut playing, moves, shown, &origin, FighterId::default(), false);
    let Some(mut playing) = playing.pop() else { return frames };
    // The engines scale an element's offset with its picture.
    let unscaled = |pixels: i32| pixels * i32::from(Percent::FULL.0) / i32::from(scale.map_or(1, |it| it.0.max(1)));
    for _ in 0..LONGEST {
        if !playing.step(moves, &origin, |_| {}) {
            break;
        }
        let (own, facing, (x, y)) = (playing.frame(moves), playing.body.facing, playing.body.position.pixels());
        let offset =
            Point::clamped(unscaled(x) + facing.orient(own.offset.x.into()), unscaled(y) + i32::from(own.offset.y));
        match frames.last_mut().filter(|last| last.offset == offset && !playing.playhead.is_entering()) {
            Some(last) => last.ticks.0 += 1,
            None => {
                let (flip, targets, boxes) = (own.flip != (facing == Facing::Left), Vec::new(), Vec::new());
                frames.push(Frame { ticks: Ticks(1), offset, flip, targets, boxes, ..own.clone() });
            }
        }
    }
    frames
}
