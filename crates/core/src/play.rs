//! Plays moves as the arena does, but with no opponent, so that nothing is ever hit and no condition holds.

use crate::effect::{self, Shown};
use crate::projectile::{self, Projectile};
use crate::runner::{MoveIndex, MoveSet, Runner, Source, Transition};
use crate::step::{Body, Forces, Playhead, Situation};
use crate::{Frame, Move, Repeat, Speed, rules};

/// Ten minutes. Nested counts could otherwise keep the editor busy for years.
const MAX_TICKS: usize = 36_000;

/// A fighter alone on a flat floor, and its projectiles. Every call must be given the same moves.
#[derive(Clone, Debug, Default)]
pub struct Solo {
    pub runner: Runner,
    pub body: Body,
    pub projectiles: Vec<Projectile>,
    pub effects: Vec<Shown>,
    /// With none there is no floor either.
    pub gravity: Option<Speed>,
    /// Makes a loop that waits for the ground play only once.
    ignores_landing: bool,
    landed: bool,
}

impl Solo {
    /// At rest, about to play a move. An air move's fall belongs to the jump that it interrupts, so it feels no gravity.
    pub fn new(moves: &impl MoveSet, index: MoveIndex, gravity: Speed) -> Self {
        let gravity = (!moves.at(index).is_air_only()).then_some(gravity);
        Self { runner: Runner::start(moves, index), gravity, ..Self::default() }
    }

    /// Drops the move that is playing for another.
    pub fn start(&mut self, moves: &impl MoveSet, index: MoveIndex) {
        self.runner = Runner::start(moves, index);
        self.come_to_rest();
    }

    /// Plays one whole tick, and tells `entered` of each frame begun. Once the moves are over it returns false, and only
    /// the projectiles go on.
    pub fn step(&mut self, moves: &impl MoveSet, mut entered: impl FnMut(&Frame)) -> bool {
        let is_playing = self.advance(moves, self.is_held(moves));
        if is_playing {
            self.play_fighter(moves, &mut entered);
        }
        self.play_projectiles(moves, entered);
        is_playing
    }

    /// The input is held just long enough for a loop that waits on it to play once, or a run would stop as it began.
    fn is_held(&self, moves: &impl MoveSet) -> bool {
        let (playing, playhead) = (moves.at(self.runner.index), self.runner.playhead);
        let held_loop = playing.looping.filter(|looping| looping.repeat == Repeat::WhileHeld);
        let end = held_loop.and_then(|looping| Some((looping.last, playing.frames.get(looping.last)?.ticks.0)));
        end.is_some_and(|end| (playhead.frame(), playhead.elapsed.saturating_add(1)) < end)
    }

    /// The first part of a tick. Returns false if the moves are over.
    pub fn advance(&mut self, moves: &impl MoveSet, held: bool) -> bool {
        self.projectiles.retain_mut(|flying| flying.advance(moves));
        let waits = self.gravity.is_some() && !self.ignores_landing;
        let (airborne, landed) = (waits && self.body.position.y > 0, waits && self.landed);
        let situation = Situation { held, airborne, landed, ..Situation::default() };
        let has_ended = self.runner.advance(moves, situation, |_| false) == Transition::Ended;
        if has_ended {
            self.come_to_rest();
        }
        !has_ended
    }

    pub fn play_fighter(&mut self, moves: &impl MoveSet, mut entered: impl FnMut(&Frame)) {
        let playing = moves.at(self.runner.index);
        if let Some(frame) = self.runner.playhead.play(playing, &mut self.body) {
            entered(frame);
            projectile::launch(&mut self.projectiles, moves, frame, &self.body, Source::default());
            for &shown in &frame.effects {
                effect::begin(&mut self.effects, moves, shown, &self.body, Default::default(), false);
            }
        }
        let on_the_floor = |gravity| Forces::on(playing, self.runner.playhead.frame(), gravity, 0);
        self.landed = self.body.travel(self.gravity.map_or(Forces::NONE, on_the_floor));
    }

    /// And the effects.
    pub fn play_projectiles(&mut self, moves: &impl MoveSet, mut entered: impl FnMut(&Frame)) {
        projectile::play_all(&mut self.projectiles, |_| moves, |_, frame, _| entered(frame));
        self.effects.retain_mut(|shown| shown.step(moves, &self.body, &mut entered));
    }

    /// The fighter, unless its move has no frames, and then its projectiles.
    pub fn poses<'a>(&self, moves: &'a impl MoveSet) -> impl Iterator<Item = Pose<'a>> {
        let projectiles = self.projectiles.iter().map(|flying| (flying.runner, flying.body));
        [(self.runner, self.body)].into_iter().chain(projectiles).map_while(|(at, body)| Pose::of(moves, at, body))
    }

    fn come_to_rest(&mut self) {
        self.body.velocity = rules::carried_speed(self.body.velocity, self.body.position.y > 0);
    }

    fn into_ticks(mut self, moves: &impl MoveSet) -> impl Iterator<Item = Pose<'_>> {
        let tick = move || self.step(moves, |_| {}).then(|| Pose::of(moves, self.runner, self.body))?;
        std::iter::from_fn(tick).take(MAX_TICKS)
    }
}

/// A fighter or a projectile at the end of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    pub playing: &'a Move,
    pub playhead: Playhead,
    pub frame: &'a Frame,
    pub body: Body,
}

impl<'a> Pose<'a> {
    fn of(moves: &'a impl MoveSet, Runner { index, playhead, .. }: Runner, body: Body) -> Option<Self> {
        let playing = moves.at(index);
        Some(Self { playing, playhead, frame: playing.frames.get(playhead.frame())?, body })
    }
}

/// Each tick of a move and of the `next` moves that it runs into.
pub fn with_links(moves: &impl MoveSet, index: MoveIndex, gravity: Speed) -> impl Iterator<Item = Pose<'_>> {
    Solo::new(moves, index, gravity).into_ticks(moves)
}

/// Each tick of one move.
pub fn to_the_ground(playing: &Move, gravity: Speed) -> impl Iterator<Item = Pose<'_>> {
    with_links(playing, MoveIndex::default(), gravity)
}

/// As `to_the_ground`, but a loop that waits for the ground plays only once. This is how Karma sees a move.
pub fn once(playing: &Move, gravity: Speed) -> impl Iterator<Item = Pose<'_>> {
    Solo { ignores_landing: true, ..Solo::new(playing, MoveIndex::default(), gravity) }.into_ticks(playing)
}

/// Each tick of one move that is launched as a projectile.
pub fn as_projectile(playing: &Move) -> impl Iterator<Item = Pose<'_>> {
    let mut flying = Some(Projectile::new(playing, Runner::default(), Body::default(), Source::default()));
    let tick = move || {
        let mut projectile = flying.take()?;
        projectile.play(playing);
        let pose = Pose::of(playing, projectile.runner, projectile.body);
        flying = projectile.advance(playing).then_some(projectile);
        pose
    };
    std::iter::from_fn(tick).take(MAX_TICKS)
}
