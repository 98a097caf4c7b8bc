//! A move launched by a frame. It repeats, free of gravity, until its lifetime is up or all its hits have landed.

use crate::runner::{FighterId, MoveSet, Runner, Source};
use crate::step::{Body, Forces, Playhead, Situation};
use crate::{Frame, Move, MoveId, Velocity, rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Projectile {
    pub source: Source,
    pub runner: Runner,
    pub body: Body,
    /// Ticks for which it has yet to stand still after a hit.
    pub freeze: u16,
    /// Whether it stands still on this tick.
    pub frozen: bool,
    ticks_played: u16,
    /// A harmless move that a projectile turns into, such as a burst, does not repeat.
    plays_once: bool,
    /// A bit for each of its hits that has yet to land.
    hits_left: u64,
}

impl Projectile {
    pub(crate) fn new(moves: &impl MoveSet, runner: Runner, body: Body, source: Source) -> Self {
        let hits_left = (0..).zip(moves.at(runner.index).hit_runs()).fold(0, |bits, (hit, _)| bits | bit(hit));
        Self { source, runner, body, hits_left, ..Self::default() }
    }

    pub fn frame<'a>(&self, moves: &'a impl MoveSet) -> &'a Frame {
        &moves.at(self.runner.index).frames[self.runner.playhead.frame()]
    }

    pub fn has_hits_left(&self) -> bool {
        self.hits_left != 0
    }

    /// Whether its `hit`th run of attacking frames has yet to land.
    pub fn can_land(&self, hit: u32) -> bool {
        self.hits_left & bit(hit) != 0
    }

    /// Notes that its `hit`th run of attacking frames has met a fighter or another projectile.
    pub fn land(&mut self, hit: u32) {
        self.hits_left &= !bit(hit);
        self.runner.has_hit = true;
    }

    /// Goes on to its next tick. Returns false when it is gone.
    pub fn advance(&mut self, moves: &impl MoveSet) -> bool {
        let playing = moves.at(self.runner.index);
        let start = |id: Option<MoveId>| Some(Runner::start(moves, moves.playable(id?)?));
        if self.runner.has_hit && !self.has_hits_left() {
            self.body.velocity = Velocity::default();
            return self.turn_into(moves, start(playing.on_hit));
        }
        self.frozen = self.freeze > 0;
        if self.frozen {
            self.freeze -= 1;
            return true;
        }
        self.runner.playhead.advance(playing, Situation { held: true, airborne: true, ..Situation::default() });
        let has_run_out = self.runner.playhead.has_run_out();
        if self.ticks_played >= playing.lifetime.0 || (has_run_out && self.plays_once) {
            // As with `on hit`, a move that follows a hit begins a chain of its own.
            let next = if self.runner.has_hit { start(playing.next) } else { self.runner.next_move(moves) };
            return self.turn_into(moves, next);
        }
        if has_run_out {
            // It starts again from rest, or the first frame would add its speed a second time.
            (self.runner.playhead, self.body.velocity) = (Playhead::default(), Velocity::default());
        }
        true
    }

    fn turn_into(&mut self, moves: &impl MoveSet, follower: Option<Runner>) -> bool {
        let Some(follower) = follower else { return false };
        *self = Self::new(moves, follower, self.body, self.source);
        self.plays_once = !self.has_hits_left();
        true
    }

    /// Plays one tick. If that begins a frame, returns the frame and the body as the frame placed it.
    pub(crate) fn play<'a>(&mut self, playing: &'a Move) -> Option<(&'a Frame, Body)> {
        let entered = self.runner.playhead.play(playing, &mut self.body).map(|frame| (frame, self.body));
        self.body.travel(Forces::NONE);
        self.ticks_played = self.ticks_played.saturating_add(1);
        entered
    }
}

fn bit(hit: u32) -> u64 {
    1 << (hit % u64::BITS)
}

/// Launches the projectile of a frame that `from` has just entered, unless the fighter has too many in flight.
pub fn launch(flying: &mut Vec<Projectile>, moves: &impl MoveSet, frame: &Frame, from: &Body, source: Source) {
    if let Some(spawn) = frame.spawn
        && let Some(index) = moves.playable(spawn.projectile)
        && flying.iter().filter(|other| other.source.fighter == source.fighter).count() < rules::MAX_PROJECTILES
    {
        let body = Body { position: from.locate(spawn.offset), velocity: Velocity::default(), ..*from };
        flying.push(Projectile::new(moves, Runner::start(moves, index), body, source));
    }
}

/// Plays one tick of every projectile, including those launched on this tick. `entered` is told of each frame begun.
pub fn play_all<'a, M: MoveSet + 'a>(
    flying: &mut Vec<Projectile>,
    moves_of: impl Fn(FighterId) -> &'a M,
    mut entered: impl FnMut(FighterId, &'a Frame, &Body),
) {
    let mut place = 0;
    while let Some(projectile) = flying.get_mut(place) {
        let (source, moves) = (projectile.source, moves_of(projectile.source.fighter));
        if !projectile.frozen
            && let Some((frame, body)) = projectile.play(moves.at(projectile.runner.index))
        {
            entered(source.fighter, frame, &body);
            launch(flying, moves, frame, &body, source);
        }
        place += 1;
    }
}
