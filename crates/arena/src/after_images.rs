//! The pictures that a fighter leaves behind. They are only for show, so they are no part of a round.

use std::collections::VecDeque;

use vscc_core::step::Body;
use vscc_core::{Blend, Frame};

/// Ticks from one after-image to the next.
const GAP: u32 = 4;
/// Old ones are kept, up to this many, so that stepping back shows them again.
const KEPT: usize = 512;

#[derive(Clone, Debug)]
pub struct AfterImage<Who> {
    pub of: Who,
    pub body: Body,
    /// Only the picture and its placing. It is added as light.
    pub frame: Frame,
    tick: u32,
}

/// Oldest first.
#[derive(Clone, Debug)]
pub struct AfterImages<Who = ()> {
    left: VecDeque<AfterImage<Who>>,
    now: u32,
}

impl<Who> Default for AfterImages<Who> {
    fn default() -> Self {
        Self { left: VecDeque::new(), now: 0 }
    }
}

impl AfterImages {
    /// How many follow a fighter.
    pub const COUNT: usize = 3;
}

impl<Who> AfterImages<Who> {
    /// Call after each tick, forward or back, with everyone who is on show.
    pub fn follow<'a>(&mut self, tick: u32, shown: impl IntoIterator<Item = (Who, Body, &'a Frame)>) {
        self.now = tick;
        self.left.truncate(self.left.partition_point(|image| image.tick < tick));
        self.left.drain(..self.left.len().saturating_sub(KEPT));
        for (of, body, frame) in shown.into_iter().filter(|(_, _, frame)| frame.after_images) {
            let &Frame { picture, flip, flip_vertical, offset, opacity, .. } = frame;
            let frame = Frame { picture, flip, flip_vertical, offset, opacity, blend: Blend::Add, ..Frame::default() };
            self.left.push_back(AfterImage { of, body, frame, tick });
        }
    }

    pub fn now(&self) -> u32 {
        self.now
    }

    /// The faintest first, each with its place in the trail, where 0 is next to the fighter.
    pub fn showing(&self) -> impl Iterator<Item = (usize, &AfterImage<Who>)> {
        let first = self.left.partition_point(|image| self.now - image.tick > GAP * AfterImages::COUNT as u32);
        let aged = self.left.range(first..).map(|image| (self.now - image.tick, image));
        aged.filter(|(age, _)| *age > 0 && age % GAP == 0).map(|(age, image)| ((age / GAP - 1) as usize, image))
    }
}
