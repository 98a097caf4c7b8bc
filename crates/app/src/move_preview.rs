//! A move's picture beside a list. Once the cursor has rested on the move, it plays once.

use vscc_core::runner::MoveSet;
use vscc_core::{Character, Frame, MoveId, Ticks, play, rules};
use vscc_widgets::{Canvas, Colour, Rect};

use crate::art::{extent_of, fitted, paint_ground, paint_pose};

/// So that stepping down a list decodes only one picture of each move.
const WAIT_MS: u32 = 400;
const MOST_TICKS: usize = 4 * Ticks::PER_SECOND as usize;

#[derive(Default)]
pub struct MovePreview {
    shown: Option<MoveId>,
    /// Since the cursor came to it. None once it has played.
    millis: Option<u32>,
}

impl MovePreview {
    pub fn show(&mut self, wanted: Option<MoveId>) {
        if self.shown != wanted {
            *self = Self { shown: wanted, millis: wanted.map(|_| 0) };
        }
    }

    /// Gives whether its look has changed.
    pub fn pass_time(&mut self, millis: u32, character: &Character) -> bool {
        let before = self.playing(character).map(std::ptr::from_ref);
        self.millis = self.millis.map(|so_far| so_far.saturating_add(millis));
        let now = self.playing(character).map(std::ptr::from_ref);
        self.millis.take_if(|so_far| *so_far >= WAIT_MS && now.is_none());
        now != before
    }

    pub fn wake_in(&self) -> Option<u32> {
        self.millis.map(|so_far| WAIT_MS.saturating_sub(so_far).max(1000 / Ticks::PER_SECOND))
    }

    /// The frame of each tick, on into the follow-ups, where a converted move often has its blow.
    fn ticks<'a>(&self, character: &'a Character) -> impl Iterator<Item = &'a Frame> {
        let first = self.shown.and_then(|id| character.moves.index_of(id));
        let poses = first.map(|first| play::with_links(&character.moves, first, rules::gravity(character)));
        poses.into_iter().flatten().take(MOST_TICKS).map(|pose| pose.frame)
    }

    fn playing<'a>(&self, character: &'a Character) -> Option<&'a Frame> {
        let played = self.millis?.checked_sub(WAIT_MS)?;
        self.ticks(character).nth((played.saturating_mul(Ticks::PER_SECOND) / 1000) as usize)
    }

    /// The frame that says most about the move: the first that attacks, or else the middle one.
    fn at_rest<'a>(&self, character: &'a Character) -> Option<&'a Frame> {
        let seen: Vec<&Frame> = self.ticks(character).filter(|frame| frame.picture.is_some()).collect();
        let launching = || seen.iter().find(|frame| frame.spawn.is_some());
        seen.iter().find(|frame| frame.strikes()).or_else(launching).or(seen.get(seen.len() / 2)).copied()
    }

    pub fn paint(&self, canvas: &mut Canvas, well: Rect, character: &Character) {
        canvas.well(well, Colour::PANE);
        let Some(at_rest) = self.at_rest(character) else { return };
        let extent = extent_of(character, character.standing_frame().into_iter().chain([at_rest]));
        let (pane, frame) = (well.inset(1), self.playing(character).unwrap_or(at_rest));
        let placement = fitted(extent, pane.inset(4));
        canvas.clipped(pane, |canvas| {
            paint_ground(canvas, pane, placement.feet.y);
            paint_pose(canvas, pane, placement, character, frame);
            placement.outline_boxes(canvas, frame);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_waits_plays_every_frame_once_and_rests_on_the_blow() {
        let sample = vscc_sample::fighter();
        let (id, kick) = sample.moves.named(vscc_sample::SHOWCASE_MOVE).unwrap();
        let (mut preview, mut played) = (MovePreview::default(), Vec::new());
        preview.show(Some(id));
        while let Some(wait) = preview.wake_in() {
            if preview.pass_time(wait, &sample) {
                played.extend(preview.playing(&sample).cloned());
            }
        }
        assert_eq!(played, kick.frames);
        assert!(preview.playing(&sample).is_none() && preview.at_rest(&sample).unwrap().strikes());
    }
}
