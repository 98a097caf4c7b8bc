//! Effects while they play.

use crate::runner::{FighterId, MoveIndex, MoveSet};
use crate::step::{Body, Forces, Playhead, Situation};
use crate::{Effect, Frame, Velocity};

/// The most that play at once. More would only hide the fight.
const MAX_EFFECTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shown {
    pub owner: FighterId,
    pub effect: Effect,
    pub index: MoveIndex,
    pub playhead: Playhead,
    pub body: Body,
    /// It began during the super freeze that is on, so it plays on through that.
    pub ignores_freeze: bool,
}

impl Shown {
    pub fn frame<'a>(&self, moves: &'a impl MoveSet) -> &'a Frame {
        &moves.at(self.index).frames[self.playhead.frame()]
    }

    /// Plays a tick, and returns false when it is over. `owner` is where the fighter is now. A loop that waits for
    /// something plays once.
    pub fn step(&mut self, moves: &impl MoveSet, owner: &Body, mut entered: impl FnMut(&Frame)) -> bool {
        let playing = moves.at(self.index);
        self.playhead.advance(playing, Situation::default());
        self.playhead.play(playing, &mut self.body).into_iter().for_each(&mut entered);
        self.body.travel(Forces::NONE);
        if self.effect.follows {
            (self.body.position, self.body.facing) = (owner.locate(self.effect.offset), owner.facing);
        }
        !self.playhead.has_run_out()
    }
}

/// Begins an effect, placed from `from`.
pub fn begin(
    shown: &mut Vec<Shown>,
    moves: &impl MoveSet,
    effect: Effect,
    from: &Body,
    owner: FighterId,
    ignores_freeze: bool,
) {
    if let Some(index) = moves.playable(effect.shows).filter(|_| shown.len() < MAX_EFFECTS) {
        let body = Body { position: from.locate(effect.offset), velocity: Velocity::default(), ..*from };
        shown.push(Shown { owner, effect, index, playhead: Playhead::default(), body, ignores_freeze });
    }
}
