//! Poses that touch, as a head touches the feet in the row above or a sword the next pose.

use rayon::prelude::*;
use vscc_media::{Bitmap, Key};

use super::blobs::{Blob, Blobs};
use super::figures::Figures;
use crate::boxes::ColourHistogram;
use crate::{Area, Pose};

/// On a sheet with no more figures than this, all of them may be pairs. On a larger one, only the heavy ones are.
const FEW_FIGURES: usize = 16;
/// A neck is thinner than 1/THIN of the thickest line of pixels.
const THIN: u32 = 4;
/// Two poses have this much of each other's colours. A head and a body do not.
const SAME_COLOURS: f32 = 0.8;
/// With fewer colours than this, a head and a body may.
const FEWEST_COLOURS: usize = 5;

/// The thinnest line that has at least a third of the pixels on each side, if it is a neck.
fn thinnest(fill: &[u32]) -> Option<i32> {
    let (mass, thickest) = (fill.iter().sum::<u32>(), fill.iter().copied().max()?);
    let passed = fill.iter().scan(0, |passed, &count| Some(std::mem::replace(passed, *passed + count)));
    let middle = (0..).zip(fill).zip(passed).filter(|(_, passed)| (mass / 3..mass * 2 / 3).contains(passed));
    let ((at, count), _) = middle.min_by_key(|((_, count), _)| **count)?;
    (count * THIN < thickest).then_some(at)
}

/// The line of pixels that parts a blob into two poses.
fn neck(bitmap: &Bitmap, blobs: &Blobs, number: usize) -> Option<Area> {
    let area = blobs.all[number].area;
    let (mut columns, mut rows) = (vec![0; area.width() as usize], vec![0; area.height() as usize]);
    for (y, run) in blobs.within(area).filter(|(_, run)| run.blob as usize == number) {
        rows[(i32::from(y) - area.top) as usize] += u32::from(run.end - run.start);
        (run.start..run.end).for_each(|x| columns[(i32::from(x) - area.left) as usize] += 1);
    }
    let across = thinnest(&rows)
        .map(|at| area.top + at)
        .map(|y| [Area { bottom: y, ..area }, Area { top: y, bottom: y + 1, ..area }, Area { top: y + 1, ..area }]);
    let down = thinnest(&columns)
        .map(|at| area.left + at)
        .map(|x| [Area { right: x, ..area }, Area { left: x, right: x + 1, ..area }, Area { left: x + 1, ..area }]);
    let pose = |part| Some(Pose::new(blobs.extract(bitmap, part, |blob| blob == number)?.0.sprite(Key::None), false));
    across.into_iter().chain(down).find_map(|[first, line, second]| {
        let halves = [pose(first)?, pose(second)?];
        let [a, b] = halves.each_ref().map(|half| ColourHistogram::of(&half.firm));
        let is_colourful = halves.iter().all(|half| half.firm.colours.len() > FEWEST_COLOURS);
        (is_colourful && a.overlap(&b).min(b.overlap(&a)) > SAME_COLOURS).then_some(line)
    })
}

/// The blobs with touching poses parted, if there are any.
pub fn parted(bitmap: &Bitmap, blobs: &Blobs, figures: &Figures) -> Option<Blobs> {
    let least = match figures.all.len() {
        0..3 => return None,
        3..=FEW_FIGURES => figures.typical.mass * 4 / 5,
        _ => figures.typical.mass * 8 / 5,
    };
    let heavy = blobs.all.par_iter().enumerate().filter(|(_, blob): &(_, &Blob)| blob.mass >= least);
    let necks: Vec<_> = heavy.filter_map(|(number, _)| Some((number as u32, neck(bitmap, blobs, number)?))).collect();
    (!necks.is_empty()).then(|| blobs.without(&necks, bitmap.width))
}
