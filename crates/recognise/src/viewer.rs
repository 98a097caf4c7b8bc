//! What each pose shows.

use std::sync::LazyLock;

use rayon::prelude::*;
use vscc_media::Sprite;

use crate::Label;
use crate::features::{Grid, INPUTS, MEASURES, Reference};
use crate::network::{Network, softmax};

pub const LABELS: usize = Label::ALL.len();
/// The outputs are the log-odds of each label, then that the art faces left, and that the reference is not a stand.
pub const FACES_LEFT: usize = LABELS;
pub const WRONG_REFERENCE: usize = FACES_LEFT + 1;
pub const OUTPUTS: usize = WRONG_REFERENCE + 1;
/// What is asked of a whole sheet is asked of this many of its poses.
const WITNESSES: usize = 48;

pub type PoseNetwork = Network<160, 64, OUTPUTS>;

/// Written by `examples/train.rs`.
static TRAINED: LazyLock<PoseNetwork> = LazyLock::new(|| Network::from_bytes(INPUTS, include_bytes!("poses.bin")));

#[derive(Clone)]
pub struct Seen {
    pub(crate) odds: [f32; OUTPUTS],
    pub(crate) chances: [f32; LABELS],
    pub(crate) measures: [f32; MEASURES],
    /// Over the standing pose's height.
    pub height: f32,
    /// How far it goes in front of the standing pose, in standing heights.
    pub reach: f32,
    /// From 1 if it has the fighter's colours and size, to 0 if it cannot be the fighter.
    pub body: f32,
    /// From 0 for the standing pose itself, to 1 for nothing in common with it.
    pub(crate) from_stand: f32,
    pub(crate) grid: Grid,
}

impl Seen {
    pub fn chance(&self, label: Label) -> f32 {
        self.chances[label as usize]
    }
}

/// Real art is less like the examples than they are like each other, so the network's certainty is toned down.
pub fn chances(odds: &[f32; OUTPUTS]) -> [f32; LABELS] {
    let mut chances = std::array::from_fn(|label| odds[label] * 0.6);
    softmax(&mut chances);
    chances
}

/// Looks at poses beside the standing one.
pub struct Viewer(pub(crate) Reference);

impl Viewer {
    pub fn new(standing: &Sprite, faces_left: bool) -> Self {
        Self(Reference::new(standing, faces_left))
    }

    /// `poses` are in the art's order, as motion tells a walk from a stand.
    pub fn look(&self, poses: &[&Sprite]) -> Vec<Seen> {
        self.look_with(&TRAINED, poses)
    }

    pub(crate) fn look_with(&self, network: &PoseNetwork, poses: &[&Sprite]) -> Vec<Seen> {
        let (reference, stand) = (&self.0, &self.0.grid);
        let grids: Vec<Grid> = poses.par_iter().map(|pose| reference.grid_of(pose)).collect();
        let odds: Vec<_> =
            (0..grids.len()).into_par_iter().map(|at| network.outputs(&reference.inputs(&grids, at))).collect();
        let seen = |(grid, odds): (Grid, [f32; OUTPUTS])| Seen {
            odds,
            chances: chances(&odds),
            measures: reference.measures(&grid.shape),
            height: grid.shape.height,
            reach: grid.shape.front - stand.shape.front,
            body: grid.shape.body(),
            from_stand: grid.distance(stand),
            grid,
        };
        grids.into_iter().zip(odds).map(seen).collect()
    }

    /// The outputs for one of `poses`.
    pub(crate) fn glance(&self, poses: &[&Sprite], at: usize) -> [f32; OUTPUTS] {
        let near = at.saturating_sub(1)..poses.len().min(at + 2);
        let (own, grids) = (at - near.start, poses[near].iter().map(|pose| self.0.grid_of(pose)).collect::<Vec<_>>());
        TRAINED.outputs(&self.0.inputs(&grids, own))
    }
}

/// The mean over `WITNESSES` of the indices below `count`.
pub fn mean_of_some(count: usize, of: impl Fn(usize) -> f32) -> f32 {
    let witnesses = (0..count).step_by(count.div_ceil(WITNESSES).max(1));
    witnesses.clone().map(of).sum::<f32>() / witnesses.count().max(1) as f32
}

/// The log-odds that the art faces left, as the mean for a pose.
pub fn leftwardness(standing: &Sprite, poses: &[&Sprite]) -> f32 {
    let [as_it_is, turned] = [false, true].map(|faces_left| {
        let viewer = Viewer::new(standing, faces_left);
        mean_of_some(poses.len(), |at| viewer.glance(poses, at)[FACES_LEFT])
    });
    (as_it_is - turned) / 2.0
}
