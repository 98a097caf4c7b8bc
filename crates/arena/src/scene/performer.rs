//! Someone in a scene: where they stand, and the moves that they play.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use vscc_core::rules::RoleMove;
use vscc_core::scene::{self, Actor, Afterwards, Animation, Motion};
use vscc_core::step::{Body, Cues, Facing, Forces, Playhead, Position};
use vscc_core::{Character, Frame, Move, PictureId, Role};

use super::{Cue, Fade};
use crate::stage::on_stage;

/// A loop could otherwise queue moves without end, and a move throw projectiles.
const MOST_QUEUED: usize = 256;
const MOST_SHOTS: usize = 32;
const STANDING: Animation = Animation { of: Motion::Role(Role::Stand), then: Afterwards::Loop };

#[derive(Clone, Debug)]
pub struct Performer {
    pub actor: Actor,
    pub is_on: bool,
    /// In hundredths of the screen's width. Moves carry the body away from here.
    pub place: i32,
    pub opacity: Fade,
    /// For an extra.
    pub picture: Option<PictureId>,
    body: Body,
    fighter: Option<Fighter>,
}

/// A frame to draw. The body's position is from the performer's place, in the fighter's own pixels.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    pub frame: &'a Frame,
    pub body: Body,
}

#[derive(Clone, Debug)]
struct Fighter {
    character: Character,
    roles: FxHashMap<Role, Arc<Move>>,
    animation: Animation,
    playing: Run,
    /// Whether the animation has been through to its end.
    is_through: bool,
    queue: VecDeque<Animation>,
    /// With the ticks that each has left.
    shots: Vec<(Run, Body, u16)>,
}

#[derive(Clone, Debug)]
struct Run {
    playing: Arc<Move>,
    playhead: Playhead,
    /// Whether the playhead's tick has been played, and whether it landed.
    landed: Option<bool>,
}

impl Run {
    fn of(playing: &Arc<Move>) -> Self {
        Self { playing: playing.clone(), playhead: Playhead::default(), landed: None }
    }

    fn frame(&self) -> Option<&Frame> {
        self.playing.frames.get(self.playhead.frame)
    }

    /// Steps past the tick last played. Says whether there is another.
    fn advance(&mut self, held: bool, airborne: bool) -> bool {
        let Some(landed) = self.landed else { return true };
        let next = self.playhead.advance(&self.playing, Cues { held, airborne, landed });
        next.inspect(|next| self.playhead = *next).is_some()
    }

    /// Gives the frame if this is its first tick.
    fn play(&mut self, body: &mut Body, forces: Forces) -> Option<&Frame> {
        let entered = self.playing.frames.get(self.playhead.frame).filter(|_| self.playhead.is_entering());
        entered.inspect(|frame| body.enter(frame));
        self.landed = Some(body.travel(forces));
        entered
    }
}

impl Performer {
    pub(super) fn fighter(actor: Actor, character: &Character) -> Self {
        let mut fighter = Fighter {
            character: character.clone(),
            roles: FxHashMap::default(),
            animation: STANDING,
            playing: Run::of(&Arc::new(Move::for_role(Role::Stand))),
            is_through: true,
            queue: VecDeque::new(),
            shots: Vec::new(),
        };
        fighter.start(STANDING);
        let mut performer = Self { fighter: Some(fighter), picture: None, ..Self::extra(actor, PictureId(0)) };
        performer.put(if actor == Actor::Me { scene::LEFT } else { scene::RIGHT });
        performer
    }

    pub(super) fn extra(actor: Actor, picture: PictureId) -> Self {
        let (place, picture) = (scene::MIDDLE, Some(picture));
        Self { actor, is_on: false, place, opacity: Fade::FULL, picture, body: Body::default(), fighter: None }
    }

    pub fn facing(&self) -> Facing {
        self.body.facing
    }

    /// A fighter's body, and then its projectiles.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        let runs = self.fighter.iter().flat_map(|fighter| {
            let shots = fighter.shots.iter().map(|(run, body, _)| (run, *body));
            [(&fighter.playing, self.body)].into_iter().chain(shots)
        });
        runs.filter_map(|(run, body)| Some(Pose { frame: run.frame()?, body }))
    }

    /// A fighter faces the middle. A picture stays as it was drawn.
    pub(super) fn put(&mut self, place: i32) {
        let turns = self.fighter.is_some() && place > scene::MIDDLE;
        (self.place, self.body.position) = (place, Position::default());
        self.face(if turns { Facing::Left } else { Facing::Right });
    }

    pub(super) fn face(&mut self, facing: Facing) {
        self.body.facing = facing;
    }

    pub(super) fn play(&mut self, animation: Animation, queued: bool) {
        let is_busy = self.is_busy();
        let Some(fighter) = &mut self.fighter else { return };
        if queued && is_busy {
            fighter.queue.extend((fighter.queue.len() < MOST_QUEUED).then_some(animation));
        } else {
            fighter.queue.clear();
            fighter.start(animation);
            come_to_rest(&mut self.body);
        }
    }

    /// Whether it has a move to finish. One that loops counts until it has been through once.
    pub(super) fn is_busy(&self) -> bool {
        let is_busy = |it: &Fighter| !it.queue.is_empty() || !it.is_through && it.animation.of != STANDING.of;
        self.is_on && self.fighter.as_ref().is_some_and(is_busy)
    }

    pub(super) fn step(&mut self, cues: &mut Vec<Cue>) {
        let Some(fighter) = self.fighter.as_mut().filter(|_| self.is_on) else { return };
        let mut sound = |frame: &Frame| frame.sound.into_iter().for_each(|it| Cue::Sound(self.actor, it).add_to(cues));
        let forces =
            Forces { gravity: fighter.character.gravity, friction: fighter.playing.playing.friction, floor: 0 };
        if !fighter.go_on(&mut self.body) {
            self.body.travel(forces);
        } else if let Some(frame) = fighter.playing.play(&mut self.body, forces) {
            sound(frame);
            let spawn = frame.spawn.filter(|_| fighter.shots.len() < MOST_SHOTS);
            fighter.shots.extend(spawn.and_then(|spawn| {
                let projectile = fighter.character.moves.shared(spawn.projectile)?;
                let body =
                    Body { position: on_stage(spawn.offset, &self.body), velocity: Default::default(), ..self.body };
                Some((Run::of(projectile), body, projectile.lifetime.0))
            }));
        }
        fighter.shots.retain_mut(|(run, body, ticks_left)| {
            if !run.advance(true, true) {
                (*run, body.velocity) = (Run::of(&run.playing), Default::default());
            }
            run.play(body, Forces::NONE).into_iter().for_each(&mut sound);
            ticks_left.checked_sub(1).inspect(|left| *ticks_left = *left).is_some()
        });
    }
}

fn come_to_rest(body: &mut Body) {
    if body.position.y <= 0 {
        body.velocity = Default::default();
    }
}

impl Fighter {
    fn start(&mut self, animation: Animation) {
        let character = &self.character;
        // A role's own frames carry their speeds, so that `walk` walks. Standing has to stay put.
        let own = match animation.of {
            Motion::Move(id) => Some(id),
            Motion::Role(role) => character.moves.with_role(role).filter(|_| role != Role::Stand).map(|(id, _)| id),
        };
        let role = if let Motion::Role(role) = animation.of { role } else { Role::Stand };
        self.playing = Run::of(match own.and_then(|id| character.moves.shared(id)) {
            Some(own) => own,
            None => self.roles.entry(role).or_insert_with(|| RoleMove::of(character, role).shown.into()),
        });
        (self.animation, self.is_through) = (animation, false);
    }

    /// Moves on by a tick, into another move if need be. False while a last frame is held.
    fn go_on(&mut self, body: &mut Body) -> bool {
        let is_holding = self.is_through && self.animation.then == Afterwards::Hold;
        if !is_holding && self.playing.advance(self.animation == STANDING && self.queue.is_empty(), body.position.y > 0)
        {
            return true;
        }
        if let Some(next) = self.playing.playing.next.and_then(|next| self.character.moves.shared(next)) {
            self.playing = Run::of(next);
            return true;
        }
        come_to_rest(body);
        match (self.queue.pop_front(), self.animation.then) {
            (Some(queued), _) => self.start(queued),
            (None, Afterwards::Stand) => self.start(STANDING),
            (None, Afterwards::Loop) => {
                self.start(self.animation);
                self.is_through = true;
            }
            (None, Afterwards::Hold) => {
                self.is_through = true;
                return false;
            }
        }
        true
    }
}
