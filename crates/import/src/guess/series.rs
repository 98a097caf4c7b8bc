//! Lays clips end to end for the recogniser, with what their layout says of where one animation ends and the next begins.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use vscc_media::Sprite;
use vscc_recognise::{LONGEST, Seam};

use crate::read::Clip;
use crate::{Animation, Area, ArtFrame, Pose, Use, median};

/// A strip that has no more poses than the first is probably one animation. So is a row of a ragged grid with the second.
const SHORT_ROW: usize = 9;
const LONG_ROW: usize = 12;
const FEWEST_MOVES: usize = 4;
/// Poses of one outline that share less than this fraction of their colours are palette swaps.
const SAME_COLOURS: f32 = 0.93;

#[derive(Default)]
pub struct Series<'a> {
    pub frames: Vec<&'a ArtFrame>,
    /// The seam before each frame.
    pub seams: Vec<Seam>,
    /// The clip of each frame.
    pub clips: Vec<&'a Clip>,
    /// Mirrored copies and palette swaps, as spare animations.
    pub repeats: Vec<Animation>,
}

impl<'a> Series<'a> {
    pub fn of(clips: &[&'a Clip], is_whole_pack: bool) -> Self {
        let (mut series, mut firsts, mut before) = (Self::default(), FxHashMap::default(), None::<&Pose>);
        let [mut turned, mut recoloured] = [const { Vec::new() }; 2];
        for &clip in clips {
            let mut skipped = Seam::Joined;
            for (frame, seam) in clip.frames.iter().zip(seams(clip, is_whole_pack && clips.len() == 1)) {
                let (pose, is_sheet) = (&frame.pose, clip.rows.len() > 1);
                let first: &Pose = firsts.entry(pose.shape()).or_insert(pose);
                skipped = skipped.max(seam);
                match before.replace(pose) {
                    _ if pose.is_blank() => {}
                    Some(before) if is_sheet && (mirrors(pose, before) || mirrors(pose, first)) => {
                        turned.push(frame.clone())
                    }
                    _ if is_sheet && recolours(pose, first) => recoloured.push(frame.clone()),
                    _ => {
                        series.frames.push(frame);
                        series.clips.push(clip);
                        series.seams.push(std::mem::replace(&mut skipped, Seam::Joined));
                    }
                }
            }
        }
        let apart = [
            ("Turned Round", turned, "they mirror other poses"),
            ("Other Colours", recoloured, "they repeat other poses"),
        ];
        let apart = apart.into_iter().filter(|(_, frames, _)| !frames.is_empty());
        series.repeats = apart.map(|(name, frames, reason)| Animation::new(name, frames, Use::Spare, reason)).collect();
        series
    }

    pub fn is_a_whole_file(&self, frames: &Range<usize>) -> bool {
        self.clips[frames.start].poses().count() == frames.len()
    }

    pub fn sprites(&self) -> Vec<&'a Sprite> {
        self.frames.iter().map(|frame| &*frame.pose.firm).collect()
    }
}

/// The seam before each frame. `is_all` says that the pack has nothing else.
fn seams(clip: &Clip, is_all: bool) -> Vec<Seam> {
    let count = clip.frames.len();
    let mut seams = vec![Seam::Plain; count];
    if clip.rows.len() < 2 && count <= LONGEST {
        seams.fill(if !is_all && (count <= LONG_ROW || clip.name.plain().has_words()) {
            Seam::Joined
        } else if count <= SHORT_ROW {
            Seam::Tight
        } else {
            Seam::Plain
        });
    } else if let Some(places) = places(clip) {
        mark_rows(clip, &places, &mut seams);
    }
    // Numbered pictures often jump to a round number for the next animation.
    if clip.numbers.len() == count && count > LONGEST {
        let jumps = clip.numbers.windows(2).map(|pair| pair[1].abs_diff(pair[0]) > 2);
        if jumps.clone().filter(|jumps| *jumps).count() * 2 < count {
            seams[1..].iter_mut().zip(jumps).filter(|(_, jumps)| *jumps).for_each(|(seam, _)| *seam = Seam::Loose);
        }
    }
    seams.first_mut().into_iter().for_each(|first| *first = Seam::Break);
    seams
}

/// Where each frame's canvas is on its sheet.
fn places(clip: &Clip) -> Option<Vec<Area>> {
    let cuts = clip.sheet.iter().flat_map(|sheet| &sheet.cuts);
    let places: FxHashMap<_, _> = cuts.map(|cut| (Arc::as_ptr(&cut.pose.sprite), cut.area)).collect();
    let place = |frame: &ArtFrame| places.get(&Arc::as_ptr(&frame.pose.sprite)).copied().unwrap_or_default();
    (clip.rows.iter().sum::<usize>() == clip.frames.len()).then(|| clip.frames.iter().map(place).collect())
}

/// An animation may go on from a full row to the next. One ends with a short row, and often at a wide gap.
fn mark_rows(clip: &Clip, places: &[Area], seams: &mut [Seam]) {
    let ends = clip.rows.iter().scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end));
    let rows: Vec<_> = ends.filter(|row| !row.is_empty()).collect();
    let edge = places.iter().map(|place| place.right).max().unwrap_or(0);
    let is_full = |row: &Range<usize>| edge - places[row.end - 1].right < places[row.end - 1].width();
    let full_rows = rows.iter().filter(|row| is_full(row)).count();
    let is_wrapped = rows.iter().any(|row| row.len() > SHORT_ROW / 2) && full_rows * 3 >= rows.len() * 2;
    let is_grid = clip.frames.iter().all(|frame| frame.pose.is_aligned_with(&clip.frames[0].pose));
    // Where many rows are full, they were filled with whatever moves would fit.
    let is_a_row_each = rows.len() >= FEWEST_MOVES
        && rows.iter().all(|row| row.len() <= LONG_ROW)
        && (full_rows < FEWEST_MOVES || full_rows * 4 < rows.len());
    let within_a_row = if is_a_row_each { Seam::Joined } else { Seam::Tight };
    for (number, row) in rows.iter().enumerate() {
        let gaps: Vec<i32> = places[row.clone()].windows(2).map(|pair| pair[1].left - pair[0].right).collect();
        let usual = median(&mut gaps.clone()).unwrap_or(0).max(0);
        let is_wide = |&(at, gap): &(usize, i32)| gap > usual * 2 + places[at].height() / 8;
        let gaps = (row.start + 1..).zip(gaps);
        let is_even = !gaps.clone().any(|it| is_wide(&it));
        for (at, gap) in gaps {
            seams[at] = match () {
                () if is_wide(&(at, gap)) => Seam::Loose,
                () if is_grid && !is_wrapped && row.len() <= LONG_ROW => within_a_row,
                () if is_even && !is_wrapped && row.len() <= SHORT_ROW && rows.len() >= FEWEST_MOVES => Seam::Tight,
                () => Seam::Plain,
            };
        }
        let goes_on = number > 0 && is_full(&rows[number - 1]) && (is_wrapped || !is_grid);
        seams[row.start] = if goes_on { Seam::Loose } else { Seam::Break };
    }
}

/// Whether one is the other in other colours, if only for its jacket.
fn recolours(pose: &Pose, other: &Pose) -> bool {
    let mut pixels = pose.firm.pixels.iter().zip(&other.firm.pixels);
    pose.fingerprint != other.fingerprint
        && pixels.all(|(own, theirs)| (*own == 0) == (*theirs == 0))
        && other.colour_overlap(pose) < SAME_COLOURS
}

/// Whether one is the other turned round, though the shading may have been redrawn.
pub fn mirrors(pose: &Pose, other: &Pose) -> bool {
    let (own, theirs) = (pose.figure(), other.figure());
    if (own.width(), own.height()) != (theirs.width(), theirs.height()) || pose.fingerprint == other.fingerprint {
        return false;
    }
    let mismatches = |turned: bool| {
        let across = |x: i32| if turned { theirs.right - 1 - x } else { theirs.left + x };
        let is_clear_in_other = |x, y| other.index_at(across(x - own.left), theirs.top + y - own.top) == 0;
        own.points(1).filter(|&(x, y)| (pose.index_at(x, y) == 0) != is_clear_in_other(x, y)).count()
    };
    mismatches(true) * 3 < mismatches(false) && mismatches(true) * 12 < pose.mass as usize
}
