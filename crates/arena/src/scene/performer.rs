//! Someone in a scene: where they stand, and the moves that they play.

use std::collections::VecDeque;
use std::sync::Arc;

use vscc_core::effect::Shown;
use vscc_core::play::{Pose, Solo};
use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::scene::{self, Actor, Afterwards, Animation, Motion};
use vscc_core::step::{Facing, Position};
use vscc_core::{Character, Frame, PictureId, Role};

use super::{Cue, Fade};
use crate::{AfterImages, Kit};

/// A loop could otherwise queue moves without end.
const MOST_QUEUED: usize = 256;
const STANDING: Animation = Animation { of: Motion::Role(Role::Stand), then: Afterwards::Loop };

#[derive(Clone, Debug)]
pub struct Performer {
    pub actor: Actor,
    /// Whether it is in the picture.
    pub is_on: bool,
    /// In hundredths of the screen's width. Moves carry the body away from here.
    pub place: i32,
    pub opacity: Fade,
    /// An extra, which is a still picture, has this and no kit.
    pub picture: Option<PictureId>,
    pub after_images: AfterImages,
    kit: Option<Arc<Kit>>,
    solo: Solo,
    animation: Animation,
    /// Whether the animation has been played to its end at least once.
    has_finished: bool,
    queue: VecDeque<Animation>,
}

impl Performer {
    pub(super) fn fighter(actor: Actor, character: &Character) -> Self {
        let kit = Arc::new(Kit::new(character, character.art_scale));
        let solo = Solo::new(&*kit, kit.role(Role::Stand), kit.gravity);
        let mut performer = Self { kit: Some(kit), solo, picture: None, ..Self::extra(actor, PictureId(0)) };
        performer.put(if actor == Actor::Me { scene::LEFT } else { scene::RIGHT });
        performer
    }

    pub(super) fn extra(actor: Actor, picture: PictureId) -> Self {
        let (place, opacity, picture, animation) = (scene::MIDDLE, Fade::FULL, Some(picture), STANDING);
        let (kit, solo, queue, after_images) = Default::default();
        Self {
            actor,
            is_on: false,
            place,
            opacity,
            picture,
            after_images,
            kit,
            solo,
            animation,
            has_finished: false,
            queue,
        }
    }

    pub fn facing(&self) -> Facing {
        self.solo.body.facing
    }

    /// A fighter and then its projectiles. Positions are from the performer's place, in the fighter's own pixels.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        self.kit.iter().flat_map(|kit| self.solo.poses(&**kit))
    }

    /// The effects that are behind it or those in front, each with its frame. They are placed as `poses` are.
    pub fn effects(&self, behind: bool) -> impl Iterator<Item = (&Shown, &Frame)> {
        let wanted = self.solo.effects.iter().filter(move |shown| shown.effect.behind == behind);
        wanted.filter_map(|shown| Some((shown, shown.frame(self.kit.as_deref()?))))
    }

    /// A fighter faces the middle. A picture stays as it was drawn.
    pub(super) fn put(&mut self, place: i32) {
        let turns = self.kit.is_some() && place > scene::MIDDLE;
        (self.place, self.solo.body.position) = (place, Position::default());
        self.after_images = AfterImages::default();
        self.face(if turns { Facing::Left } else { Facing::Right });
    }

    pub(super) fn face(&mut self, facing: Facing) {
        self.solo.body.facing = facing;
    }

    pub(super) fn play(&mut self, animation: Animation, queued: bool) {
        if queued && self.is_busy() {
            self.queue.extend((self.queue.len() < MOST_QUEUED).then_some(animation));
        } else {
            self.queue.clear();
            self.start(animation);
        }
    }

    /// Whether it has a move to finish. One that loops counts until it has been played once.
    pub(super) fn is_busy(&self) -> bool {
        self.is_on && (!self.queue.is_empty() || !self.has_finished && self.animation.of != STANDING.of)
    }

    pub(super) fn step(&mut self, cues: &mut Vec<Cue>) {
        let (actor, Some(kit)) = (self.actor, self.kit.clone().filter(|_| self.is_on)) else { return };
        if !self.solo.advance(&*kit, self.animation == STANDING && self.queue.is_empty()) {
            let queued = self.queue.pop_front();
            match (queued, self.animation.then) {
                (Some(queued), _) => self.start(queued),
                (None, Afterwards::Stand) => self.start(STANDING),
                (None, Afterwards::Loop) => self.start(self.animation),
                (None, Afterwards::Hold) => {}
            }
            self.has_finished = queued.is_none();
        }
        let mut sound = |frame: &Frame| frame.sound.into_iter().for_each(|it| Cue::Sound(actor, it).add_to(cues));
        self.solo.play_fighter(&*kit, &mut sound);
        self.solo.play_projectiles(&*kit, sound);
        let poses = self.solo.poses(&*kit).map(|pose| ((), pose.body, pose.frame));
        self.after_images.follow(self.after_images.now() + 1, poses);
    }

    fn start(&mut self, animation: Animation) {
        let Some(kit) = self.kit.as_deref() else { return };
        self.solo.start(kit, move_for(kit, animation.of));
        (self.animation, self.has_finished) = (animation, false);
    }
}

/// A role is played as the move that the user made, with its speeds, so that `walk` walks. Standing has to stay put.
fn move_for(kit: &Kit, motion: Motion) -> MoveIndex {
    let (own, role) = match motion {
        Motion::Move(id) => (Some(id), Role::Stand),
        Motion::Role(Role::Stand) => (None, Role::Stand),
        Motion::Role(role) => (kit.character.moves.with_role(role).map(|(id, _)| id), role),
    };
    own.and_then(|id| kit.index_of(id)).unwrap_or(kit.role(role))
}
