//! Keeps triggers such as `Time = 12` with their frames, when the ticks before those change.

use std::collections::BTreeMap;
use std::ops::Range;

use vscc_core::{Character, Move, play, rules};

use super::amendment::Amendment;
use super::block::Block;
use super::code::{Code, REDIRECTION, pattern};
use crate::original::BaseMove;

/// The controllers that can end an element before its ticks are over.
const ENDINGS: [&str; 5] = ["changestate", "selfstate", "changeanim", "ctrlset", "destroyself"];

/// A moment at which a frame begins, or the last one ends, in ticks since its state began.
#[derive(Clone, Copy)]
struct Mark {
    /// Of the baseline.
    frame: usize,
    was: i64,
    is: i64,
}

/// Each frame as it is played and the tick on which it begins. The last is where the move ends.
fn beginnings(playing: &Move, character: &Character) -> Vec<(usize, i64)> {
    let (mut found, mut end) = (Vec::new(), 0);
    for pose in play::to_the_ground(playing, rules::gravity(character)) {
        found.extend(pose.playhead.is_entering().then_some((pose.playhead.frame(), end)));
        end += 1;
    }
    found.push((playing.frames.len(), end));
    found
}

/// The tick that now shows what `tick` did.
fn moved(marks: &[Mark], tick: i64) -> i64 {
    let next = marks.partition_point(|mark| mark.was <= tick);
    let Some(mark) = next.checked_sub(1).map(|last| marks[last]).filter(|_| tick > 0) else { return tick };
    (mark.is + tick - mark.was).min(marks.get(next).map_or(i64::MAX, |next| next.is - 1))
}

/// Where each number that `Time` is compared with stands, and the first tick on the far side of the comparison.
fn thresholds(code: &Code, within: Range<usize>) -> Vec<(Range<usize>, i64, i64)> {
    let compares = pattern!(r"\b(?:state)?time\s*([!<>]?=|[<>])\s*(?:(\d+)|([\[(])\s*(\d+)\s*,\s*(\d+)\s*([\])]))");
    let mut found = Vec::new();
    for [all, sign, only, opening, low, high, closing] in code.find::<7>(compares, within) {
        let before = &code.plain[code.lines_around(all.clone()).start..all.start];
        // In CNS, `time = 20` at the start of a line is a controller's own value.
        if REDIRECTION.is_match(before) || before.ends_with('.') || !code.is_zss && !before.contains('=') {
            continue;
        }
        let is = |range: Range<usize>, texts: &[&str]| i64::from(texts.contains(&&code.plain[range]));
        let bounds = [(only, is(sign, &[">", "<="])), (low, is(opening, &["("])), (high, is(closing, &["]"]))];
        for (place, past) in bounds {
            found.extend(code.plain[place.clone()].parse::<u16>().map(|number| (place, number.into(), past)));
        }
    }
    found
}

impl Amendment<'_> {
    /// Also fills `timed_ends`.
    pub fn reset_clocks(&mut self) {
        let (sources, own) = (self.versions.sources, self.base);
        for (state, marks) in self.marks() {
            let Some((code, lines)) = sources.definitions(state).next() else { continue };
            let mut edits = Vec::new();
            for (place, number, past) in thresholds(code, lines) {
                let now = moved(&marks, number + past) - past;
                if Block::at(code, code.line_number(place.start), &ENDINGS).is_some() {
                    self.timed_ends
                        .extend(marks.iter().filter(|mark| mark.was == number + past).map(|mark| mark.frame));
                }
                edits.extend((now != number).then(|| code.replace(place, now)));
            }
            // Another move that shows the same actions in this state is retimed along with this one.
            let actions = |of: &BaseMove| {
                let shown = of.provenance.frames.iter().filter(|shown| shown.state == Some(state));
                shown.map(|shown| shown.action).next().filter(|_| of.provenance.enters)
            };
            let is_apart = |other: &BaseMove| actions(other).is_some_and(|action| Some(action) != actions(own));
            if !edits.is_empty() && own.provenance.enters && sources.baseline.moves.iter().any(is_apart) {
                self.cannot_patch("Ticks that the state's code counts");
            }
            self.edits.extend(edits);
        }
    }

    /// For each state that begins in this move and in which a frame begins at another time than it did.
    fn marks(&self) -> BTreeMap<i32, Vec<Mark>> {
        let (old, shown) = (&self.base.made, &self.base.provenance.frames);
        let mut starts = BTreeMap::<usize, Vec<i64>>::new();
        for (frame, tick) in beginnings(self.now, self.versions.now).into_iter().rev() {
            let was = self.pairs.get(frame).copied().unwrap_or(Some(old.frames.len()));
            was.into_iter().for_each(|was| starts.entry(was).or_default().push(tick));
        }
        let mark = |(frame, was)| Some(Mark { frame, was, is: starts.get_mut(&frame)?.pop()? });
        let marks: Vec<Mark> = beginnings(old, &self.versions.before).into_iter().filter_map(mark).collect();
        let state_of = |mark: &Mark| shown.get(mark.frame).and_then(|shown| shown.state);
        let (mut found, mut start) = (BTreeMap::new(), 0);
        for run in marks.chunk_by(|one, other| state_of(one) == state_of(other)) {
            let zero = if start == 0 { Mark { was: 0, is: 0, ..run[0] } } else { run[0] };
            let from_zero = |mark: &Mark| Mark { was: mark.was - zero.was, is: mark.is - zero.is, ..*mark };
            let own: Vec<Mark> = marks[start..].iter().take(run.len() + 1).map(from_zero).collect();
            let is_timed = (start > 0 || self.base.provenance.enters) && own.iter().any(|mark| mark.was != mark.is);
            if let Some(state) = state_of(&run[0]).filter(|_| is_timed) {
                found.entry(state).or_insert(own);
            }
            start += run.len();
        }
        found
    }
}
