//! What the edited frames make of the elements that they came from.

use std::ops::Range;

use vscc_core::{Blend, Contact, Frame, Percent, Point, Rect};

use super::amendment::Amendment;
use crate::export::air::is_solid;
use crate::read::Number;
use crate::read::air::Element;

/// All of an element but its ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub sprite: Option<Number>,
    pub offset: Point,
    pub flips: (bool, bool),
    pub blend: (Blend, Percent),
    /// Attack boxes and target boxes.
    pub boxes: [Vec<Rect>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub look: Look,
    /// None is for ever.
    pub ticks: Option<u32>,
    is_inserted: bool,
}

/// The elements that take the place of one. There are none if it was removed.
#[derive(Clone, Debug, PartialEq)]
pub struct Recut {
    pub action: i32,
    pub element: usize,
    pub pieces: Vec<Piece>,
}

/// Where a frame of the edited move goes.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The frame of the baseline that it was, or beside which it was inserted.
    pub anchor: usize,
    /// Among the pieces of that frame's element.
    pub piece: usize,
    /// The ticks of that piece that come before it.
    pub delay: u32,
}

impl Look {
    pub fn of(element: &Element) -> Self {
        Self {
            sprite: element.sprite,
            offset: element.offset,
            flips: (element.flip, element.flip_vertical),
            blend: (element.blend, element.opacity),
            boxes: [element.attacks.to_vec(), element.targets.to_vec()],
        }
    }
}

impl Recut {
    /// The piece that the element's line and its triggers go with.
    pub fn main(&self) -> usize {
        self.pieces.iter().position(|piece| !piece.is_inserted).unwrap_or(0)
    }
}

impl<'a> Amendment<'a> {
    /// Fills `spots` and `recuts`.
    pub fn recut(&mut self) {
        let shown = &self.base.provenance.frames;
        if shown.is_empty() || self.now.frames.is_empty() {
            return self.cannot_patch("Frames");
        }
        let mut anchor = self.pairs.iter().flatten().next().copied().unwrap_or(0);
        for was in &self.pairs {
            anchor = was.unwrap_or(anchor);
            self.spots.push(Spot { anchor, piece: 0, delay: 0 });
        }
        let (mut all, mut start) = (Vec::<(Recut, bool)>::new(), 0);
        for showing in shown.chunk_by(|_, next| next.continues) {
            let (old, action, index) = (start..start + showing.len(), showing[0].action, showing[0].element);
            start = old.end;
            let Some(element) = self.versions.sources.actions.get(&action).and_then(|it| it.elements.get(index)) else {
                self.cannot_patch("Frames");
                continue;
            };
            let pieces = self.pieces(element, old);
            let is_changed =
                pieces != [Piece { look: Look::of(element), ticks: element.ticks.map(u32::from), is_inserted: false }];
            all.push((Recut { action, element: index, pieces }, is_changed));
        }
        for (recut, _) in all.iter().filter(|(_, is_changed)| *is_changed) {
            let is_of_it = |other: &Recut| (other.action, other.element) == (recut.action, recut.element);
            if all.iter().any(|(other, _)| is_of_it(other) && other != recut) {
                self.remarks.push("An element that a move shows several times is changed each time");
            }
            self.recuts.extend((!self.recuts.iter().any(is_of_it)).then(|| recut.clone()));
        }
        let is_emptied = |(number, action): (&i32, &crate::read::air::Action)| {
            self.recuts.iter().filter(|it| it.action == *number && it.pieces.is_empty()).count()
                == action.elements.len()
        };
        let actions = &self.versions.sources.actions;
        let emptied: Vec<i32> = self
            .recuts
            .iter()
            .map(|it| it.action)
            .filter(|it| actions.get_key_value(it).is_some_and(is_emptied))
            .collect();
        if !emptied.is_empty() {
            self.recuts.retain(|recut| !emptied.contains(&recut.action));
            self.cannot_patch("Removing all of an action");
        }
    }

    /// For one showing of an element, in these frames of the baseline.
    fn pieces(&mut self, element: &Element, old: Range<usize>) -> Vec<Piece> {
        let (before, mut pieces) = (&self.base.made.frames, Vec::<Piece>::new());
        let [first, end] = [old.start, old.end].map(|at| self.spots.partition_point(|spot| spot.anchor < at));
        for index in first..end {
            let (frame, is_inserted) = (&self.now.frames[index], self.pairs[index].is_none());
            let look = self.look(element, &before[self.spots[index].anchor], frame);
            if is_inserted || pieces.last().is_none_or(|last| last.is_inserted || last.look != look) {
                pieces.push(Piece { look, ticks: Some(0), is_inserted });
            }
            let piece = pieces.len() - 1;
            let delay = pieces[piece].ticks.unwrap_or(0);
            pieces[piece].ticks = Some(delay + u32::from(frame.ticks.0));
            (self.spots[index].piece, self.spots[index].delay) = (piece, delay);
        }
        let ticks = |frames: &[Frame]| frames.iter().map(|frame| i64::from(frame.ticks.0)).sum::<i64>();
        let is_retimed = ticks(&before[old.clone()]) != ticks(&self.now.frames[first..end]);
        let is_looped = self.base.made.looping.is_some_and(|it| it.first < old.end && old.start <= it.last);
        let waits = is_looped || self.base.made.role().is_some() && element.ticks.is_none();
        let is_retimed = is_retimed && !self.timed_ends.contains(&old.end);
        if is_retimed && self.base.provenance.frames[old.start].is_cut_short && !waits {
            self.cannot_patch("Ticks that the state's code counts");
        }
        match (element.ticks, pieces.iter().rposition(|piece| !piece.is_inserted)) {
            // The frames need not show all of the element.
            (Some(own), Some(last)) => {
                let unseen = i64::from(own) - ticks(&before[old]);
                pieces[last].ticks = pieces[last].ticks.map(|seen| (i64::from(seen) + unseen).max(0) as u32);
            }
            (Some(_), None) => {}
            (None, _) => {
                self.remarks.extend(
                    (is_retimed && pieces.len() == 1)
                        .then_some("A last frame that stays for ever still does, whatever its ticks"),
                );
                pieces.last_mut().into_iter().for_each(|last| last.ticks = None);
            }
        }
        pieces
    }

    /// The element, with what was changed from `old` to `new`. An effect may have shown it mirrored.
    fn look(&mut self, element: &Element, old: &Frame, new: &Frame) -> Look {
        let mut look = Look::of(element);
        if old == new {
            return look;
        }
        if old.picture != new.picture {
            look.sprite = new.picture.map(|id| self.versions.sources.sprite_number(self.versions.now, id));
        }
        let mirrored = (old.flip != element.flip, old.flip_vertical != element.flip_vertical);
        let oriented = |offset: i16, is_mirrored| if is_mirrored { offset.saturating_neg() } else { offset };
        look.offset = Point::new(oriented(new.offset.x, mirrored.0), oriented(new.offset.y, mirrored.1));
        look.flips = (new.flip != mirrored.0, new.flip_vertical != mirrored.1);
        if (old.blend, old.opacity) != (new.blend, new.opacity) {
            look.blend = (new.blend, new.opacity);
        }
        for (kind, (old, new)) in [(&old.boxes, &new.boxes), (&old.targets, &new.targets)].into_iter().enumerate() {
            if old != new {
                look.boxes[kind] = new.iter().copied().filter(is_solid).collect();
            }
        }
        let is_played = self.base.provenance.frames.iter().any(|shown| shown.state.is_some() || shown.hit.is_some());
        let blocks = |frame: &Frame| !frame.boxes_of(Contact::Block).is_empty();
        let is_override = blocks(old) && *old.boxes != *element.attacks && old.boxes != new.boxes;
        let changes_kind = !new.boxes.is_empty()
            && (blocks(old) != blocks(new) || !old.boxes.is_empty() && old.contact != new.contact);
        if is_played && (is_override || changes_kind) {
            self.cannot_patch("The kind of its boxes");
        }
        look
    }
}
