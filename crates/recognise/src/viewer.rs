//! What each pose shows.

use std::sync::LazyLock;

use rayon::prelude::*;
use vscc_media::Sprite;

use crate::Label;
use crate::features::{CHANNELS, Grid, INPUTS, MEASURES, Reference, SIDE};
use crate::network::{Form, Network, batch, rows, softmax};
use crate::roles::Labels;

pub const LABELS: usize = Label::ALL.len();
/// The outputs are the log-odds of each label, then that the art faces left, and that the reference is not a stand.
pub const FACES_LEFT: usize = LABELS;
pub const WRONG_REFERENCE: usize = FACES_LEFT + 1;
pub const OUTPUTS: usize = WRONG_REFERENCE + 1;
pub const SUREST: f32 = 6.0;
/// With up to this share of its colours changed, a pose is in the same palette. With twice that, it is in another.
const OTHER_PALETTE: f32 = 0.07;
/// A plain figure is up to this many times as ragged as the standing one.
const RAGGED: f32 = 1.3;

/// So many poses are looked at together, which keeps the work in the processor's cache.
pub const AT_ONCE: usize = 8;

pub const LAYERS: [Form; 6] = [
    Form::convolution(SIDE, CHANNELS, 2, 32),
    Form::convolution(SIDE / 2, 32, 2, 48),
    Form::convolution(SIDE / 4, 48, 1, 48),
    Form::convolution(SIDE / 4, 48, 2, 64),
    Form::dense((SIDE / 8).pow(2) * 64, 128),
    Form::dense(128, OUTPUTS),
];

/// Written by `examples/train.rs`.
static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(&LAYERS, include_bytes!("poses.bin")));

#[derive(Clone)]
pub struct Seen {
    pub(crate) odds: [f32; OUTPUTS],
    pub(crate) chances: [f32; LABELS],
    pub(crate) measures: [f32; MEASURES],
    /// Over the standing pose's height.
    pub height: f32,
    /// How far it goes in front of the standing pose, in standing heights.
    pub reach: f32,
    /// From 1 if it has the fighter's colours and size, or is the fighter flashing, to 0 if it cannot be the fighter.
    pub body: f32,
    /// From 0 if it is in the standing pose's palette, to 1 if it is in another, as a second player or a flash is.
    pub recoloured: f32,
    /// From 0 for a plain figure, to 1 for one that is breaking up or is among dust and sparks.
    pub clutter: f32,
    /// From 0 for the standing pose itself, to 1 for nothing in common with it.
    pub(crate) from_stand: f32,
    /// From 0 for art of a fighting game's size, to 1 for a platform game's.
    pub(crate) smallness: f32,
    pub(crate) grid: Grid,
}

impl Seen {
    pub fn chance(&self, label: Label) -> f32 {
        self.chances[label as usize]
    }

    pub(crate) fn chance_of_any(&self, labels: &[Label]) -> f32 {
        labels.iter().map(|&label| self.chance(label)).sum()
    }

    pub(crate) fn fit(&self, labels: Labels) -> f32 {
        labels.iter().map(|&(label, share)| self.chance(label) * share).sum()
    }

    /// The chance that it is the blow of an attack.
    pub(crate) fn blow(&self) -> f32 {
        self.chance_of_any(&[Label::Strike, Label::LowStrike, Label::AirStrike])
    }
}

/// Real art is less like the examples than they are like each other, so the network's certainty is toned down.
pub fn chances(odds: &[f32; OUTPUTS]) -> [f32; LABELS] {
    let mut chances = std::array::from_fn(|label| odds[label] * 0.8);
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

    pub(crate) fn look_with(&self, network: &Network, poses: &[&Sprite]) -> Vec<Seen> {
        let (reference, stand) = (&self.0, &self.0.grid);
        let grids: Vec<Grid> = poses.par_iter().map(|pose| reference.grid_of(pose)).collect();
        let outputs = |some: Vec<usize>| {
            rows(&network.outputs(batch(&some, INPUTS, |&at, inputs| reference.inputs(&grids, at, inputs)))).to_vec()
        };
        let odds: Vec<_> = (0..grids.len()).into_par_iter().chunks(AT_ONCE).flat_map_iter(outputs).collect();
        // Art with soft shading has other shades in every pose.
        let mut usual = Vec::from_iter(grids.iter().filter(|it| it.shape.body() > 0.5).map(|it| it.shape.recoloured));
        usual.sort_by(f32::total_cmp);
        let usual = usual.get(usual.len() / 3).copied().unwrap_or(0.0);
        let seen = |(grid, odds): (Grid, [f32; OUTPUTS])| Seen {
            odds,
            chances: chances(&odds),
            measures: reference.measures(&grid.shape),
            height: grid.shape.height,
            reach: grid.shape.front - stand.shape.front,
            body: grid.shape.body().max(grid.same_outline(stand)),
            recoloured: ((grid.shape.recoloured - 2.0 * usual) / OTHER_PALETTE - 1.0).clamp(0.0, 1.0),
            clutter: (grid.shape.raggedness / stand.shape.raggedness.max(f32::EPSILON) - RAGGED).clamp(0.0, 1.0),
            from_stand: grid.distance(stand),
            smallness: ((56.0 - reference.height) / 24.0).clamp(0.0, 1.0),
            grid,
        };
        grids.into_iter().zip(odds).map(seen).collect()
    }

    /// The mean log-odds that the reference is not a stand, by the `chosen` of `poses`. No one pose counts for more than `SUREST`.
    pub(crate) fn doubt(&self, poses: &[&Sprite], chosen: &[usize]) -> f32 {
        let inputs = |&at: &usize, inputs: &mut [f32]| {
            let near = at.saturating_sub(1)..poses.len().min(at + 2);
            let grids: Vec<Grid> = poses[near.clone()].iter().map(|pose| self.0.grid_of(pose)).collect();
            self.0.inputs(&grids, at - near.start, inputs);
        };
        let sum = |some| {
            TRAINED
                .outputs(batch(some, INPUTS, inputs))
                .column(WRONG_REFERENCE)
                .mapv(|it| it.clamp(-SUREST, SUREST))
                .sum()
        };
        chosen.chunks(AT_ONCE).map(sum).sum::<f32>() / chosen.len().max(1) as f32
    }
}
