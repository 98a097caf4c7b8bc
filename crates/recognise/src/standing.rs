//! Finds the standing pose, which all the others are measured against.

use rayon::prelude::*;
use vscc_media::Sprite;

use crate::features::{Grid, Palette, Reference};
use crate::{Seam, Viewer};

/// The stand is sought among this many poses at most.
const MOST_TRIED: usize = 1500;
/// This many poses are tried as the typical one, and this many are shown to the network as the standing one.
const SAMPLED: usize = 32;
const FINALISTS: usize = 12;
/// Each of those is judged by how this many others look beside it.
const WITNESSES: usize = 32;
/// The poses of a stand are no farther apart than this.
const STEADY: f32 = 0.2;
/// About the length of an animation, in poses.
const BLOCK: usize = 6;
/// The odds that a late pose is the stand, against the first one's.
const LATE: f32 = 0.003;
/// The weights in the log-odds of being early, of being long, of distance from the other animations, and of the network.
const WEIGHT_OF_PLACE: f32 = 1.3;
const WEIGHT_OF_LENGTH: f32 = 1.9;
const WEIGHT_OF_DISTANCE: f32 = 19.0;
const WEIGHT_OF_NETWORK: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// Its index among the poses.
    pub at: usize,
    /// From 0 to 1.
    pub confidence: f32,
}

/// The pose that most others resemble in colours and size, and those others. They leave out portraits and sparks.
fn bodies(poses: &[&Sprite]) -> Option<(usize, Vec<usize>)> {
    let palettes: Vec<Palette> = poses.par_iter().map(|pose| Palette::of(pose)).collect();
    let like = |typical: usize, least: f32| {
        let (colours, area) = (palettes[typical].spread(), palettes[typical].area);
        let is_like = |other: &Palette| other.likeness(&colours) > least && (0.5..2.0).contains(&(other.area / area));
        (0..poses.len()).filter(|&at| at == typical || is_like(&palettes[at])).collect::<Vec<_>>()
    };
    // Effects mostly come after the fighter.
    let following = |typical| like(typical, 0.65).into_iter().map(|at| 10_000 / (20 + at)).sum::<usize>();
    let typical =
        (0..poses.len()).step_by(poses.len().div_ceil(SAMPLED).max(1)).rev().max_by_key(|&at| following(at))?;
    Some((typical, like(typical, 0.45)))
}

/// The log-odds that an animation begins at `grids[at]` and is the stand. A stand usually comes first, hardly moves,
/// and is what the other animations start from.
fn odds_by_place(grids: &[Grid], at: usize, is_parted: impl Fn(usize) -> bool) -> Option<f32> {
    let goes_on = |next: usize, from: usize| !is_parted(next) && grids[next].distance(&grids[from]) < STEADY;
    if at > 0 && goes_on(at, at - 1) {
        return None;
    }
    let length = 1 + (at + 1..grids.len()).take_while(|&next| goes_on(next, at)).count();
    let blocks = || grids[..at].chunks(BLOCK).chain(grids[at + length..].chunks(BLOCK));
    let nearest = |block: &[Grid]| block.iter().map(|other| other.distance(&grids[at])).fold(1.0, f32::min);
    let distance = blocks().map(nearest).sum::<f32>() / blocks().count().max(1) as f32;
    let earliness = ((at as f32 / 2.0 + 1.0).powi(-2) + LATE).ln();
    Some(WEIGHT_OF_PLACE * earliness + WEIGHT_OF_LENGTH * (length.min(4) as f32).ln() - WEIGHT_OF_DISTANCE * distance)
}

/// The pose that makes most sense of the others if it is taken for standing. `seams` has the seam before each pose.
pub fn find_standing(poses: &[&Sprite], seams: &[Seam]) -> Option<Standing> {
    let (typical, bodies) = bodies(&poses[..poses.len().min(MOST_TRIED)])?;
    let (reference, poses) =
        (Reference::new(poses[typical], false), Vec::from_iter(bodies.iter().map(|&at| poses[at])));
    let grids: Vec<Grid> = poses.par_iter().map(|pose| reference.grid_of(pose)).collect();
    let by_place = |at: usize| Some((odds_by_place(&grids, at, |at| seams[bodies[at]] == Seam::Break)?, at));
    let mut finalists: Vec<_> = (0..poses.len()).into_par_iter().filter_map(by_place).collect();
    finalists.sort_by(|a, b| b.0.total_cmp(&a.0));
    finalists.truncate(FINALISTS);
    let witnesses = Vec::from_iter((0..poses.len()).step_by(poses.len().div_ceil(WITNESSES)));
    finalists.par_iter_mut().for_each(|(odds, at)| {
        let viewer = Viewer::new(poses[*at], false);
        *odds -= WEIGHT_OF_NETWORK * (viewer.doubt(&poses, &[*at]) + viewer.doubt(&poses, &witnesses));
    });
    let &(best, at) = finalists.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let rivals = finalists.iter().filter(|rival| rival.1 == at || grids[rival.1].distance(&grids[at]) > STEADY / 2.0);
    Some(Standing { at: bodies[at], confidence: rivals.map(|rival| (rival.0 - best).exp()).sum::<f32>().recip() })
}
