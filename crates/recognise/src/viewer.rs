//! What each pose shows, and which one is standing.

use rayon::prelude::*;
use vscc_media::Sprite;

use crate::Label;
use crate::features::{Grid, Reference};
use crate::network::{FACES_LEFT, OUTPUTS, TRAINED, WRONG_REFERENCE, softmax};

/// This many of the poses that look most like a stand by themselves are tried against `WITNESSES` others.
const FINALISTS: usize = 16;
const WITNESSES: usize = 48;
/// The stand is sought among this many poses at most.
const MOST_TRIED: usize = 1500;
/// What each standing height of reach adds to the log-odds of a blow, up to `FULL_REACH`.
const WEIGHT_OF_REACH: f32 = 6.0;
const FULL_REACH: f32 = 0.35;
/// The poses of a stand are no farther apart than this.
const STEADY: f32 = 0.2;

pub struct Seen {
    chances: [f32; Label::ALL.len()],
    /// The log-odds that it faces away from the way in which it was viewed.
    pub turned_odds: f32,
    /// Over the standing pose's height.
    pub height: f32,
    /// How far it goes in front of the standing pose, in standing heights.
    pub reach: f32,
    /// From 0 for the standing pose itself, to 1 for nothing in common with it.
    pub(crate) from_stand: f32,
    pub(crate) grid: Grid,
}

impl Seen {
    pub fn chance(&self, label: Label) -> f32 {
        self.chances[label as usize]
    }
}

/// Looks at poses beside the standing one.
pub struct Viewer(Reference);

impl Viewer {
    pub fn new(standing: &Sprite, faces_left: bool) -> Self {
        Self(Reference::new(standing, faces_left))
    }

    /// `poses` are in the art's order, as motion tells a walk from a stand.
    pub fn look(&self, poses: &[&Sprite]) -> Vec<Seen> {
        let grids: Vec<Grid> = poses.par_iter().map(|pose| self.0.grid_of(pose)).collect();
        let outputs: Vec<_> = (0..grids.len()).into_par_iter().map(|at| self.outputs(&grids, at)).collect();
        let seen = |((grid, outputs), pose): ((Grid, [f32; OUTPUTS]), &&Sprite)| {
            let mut chances: [f32; Label::ALL.len()] = std::array::from_fn(|label| outputs[label]);
            let (height, reach) = (f32::from(pose.height) / self.0.height, grid.front - self.0.grid.front);
            // Real blows are more varied than the examples, but all of them reach out.
            for blow in Label::ATTACKING {
                chances[blow as usize] += WEIGHT_OF_REACH * reach.clamp(0.0, FULL_REACH);
            }
            softmax(&mut chances);
            Seen {
                chances,
                turned_odds: outputs[FACES_LEFT],
                height,
                reach,
                from_stand: grid.distance(&self.0.grid),
                grid,
            }
        };
        grids.into_iter().zip(outputs).zip(poses).map(seen).collect()
    }

    fn outputs(&self, grids: &[Grid], at: usize) -> [f32; OUTPUTS] {
        TRAINED.outputs(&self.0.inputs(grids, at))
    }

    /// The outputs for one of `poses`, and its distance from the nearer of its neighbours.
    fn glance(&self, poses: &[&Sprite], at: usize) -> ([f32; OUTPUTS], f32) {
        let near = at.saturating_sub(1)..poses.len().min(at + 2);
        let (own, grids) = (at - near.start, poses[near].iter().map(|pose| self.0.grid_of(pose)).collect::<Vec<_>>());
        let others = grids.iter().enumerate().filter(|(other, _)| *other != own);
        (self.outputs(&grids, own), others.map(|(_, other)| other.distance(&grids[own])).fold(1.0, f32::min))
    }
}

/// The mean over `WITNESSES` of the indices below `count`.
fn mean_of_some(count: usize, of: impl Fn(usize) -> f32) -> f32 {
    let witnesses = (0..count).step_by(count.div_ceil(WITNESSES).max(1));
    witnesses.clone().map(of).sum::<f32>() / witnesses.count().max(1) as f32
}

/// The log-odds that the art faces left, as the mean for a pose.
pub fn leftwardness(standing: &Sprite, poses: &[&Sprite]) -> f32 {
    let [as_it_is, turned] = [false, true].map(|faces_left| {
        let viewer = Viewer::new(standing, faces_left);
        mean_of_some(poses.len(), |at| viewer.glance(poses, at).0[FACES_LEFT])
    });
    (as_it_is - turned) / 2.0
}

/// The index of the pose that makes most sense of the others if it is taken for standing. A stand usually comes early,
/// is followed by poses much like it, and is not far from most others.
pub fn find_standing(poses: &[&Sprite]) -> Option<usize> {
    let poses = &poses[..poses.len().min(MOST_TRIED)];
    let by_itself = |at: usize| {
        let viewer = Viewer::new(poses[at], false);
        let (outputs, motion) = viewer.glance(poses, at);
        let is_near = |next: &&&Sprite| viewer.0.grid_of(next).distance(&viewer.0.grid) < STEADY;
        let steady = poses[at + 1..].iter().take(5).take_while(is_near).count() as f32;
        let earliness = 1.3 * f32::from(at == 0) - 1.2 * (at as f32 + 1.0).ln();
        let stillness = 2.5 * (steady + 1.0).ln() - 0.6 * (motion + 0.03).ln();
        (earliness + stillness - 0.2 * outputs[WRONG_REFERENCE].clamp(-6.0, 6.0), at)
    };
    let mut finalists: Vec<_> = (0..poses.len()).into_par_iter().map(by_itself).collect();
    finalists.sort_by(|a, b| b.0.total_cmp(&a.0));
    finalists.truncate(FINALISTS);
    let with_others = |(score, at): (f32, usize)| {
        let viewer = Viewer::new(poses[at], false);
        let against = |other: usize| {
            let distance = viewer.0.grid_of(poses[other]).distance(&viewer.0.grid);
            0.3 * viewer.glance(poses, other).0[WRONG_REFERENCE].clamp(-6.0, 6.0) + 7.0 * distance
        };
        (score - mean_of_some(poses.len(), against), at)
    };
    let scores: Vec<_> = finalists.into_par_iter().map(with_others).collect();
    scores.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
}
