//! Teaches the two networks from made-up actors. Nothing else goes into them.

use fastrand::Rng;
use rayon::prelude::*;

use crate::examples::{self, Sheet};
use crate::features::{self, Grid, MEASURES, Reference};
use crate::network::{Network, batch, rows, softmax};
use crate::optimiser::Optimiser;
use crate::runs::{self, ACTS, Series, likelihoods, scored};
use crate::viewer::{self, AT_ONCE, FACES_LEFT, LABELS, OUTPUTS, WRONG_REFERENCE, chances};
use crate::{Label, Run, Seen, Viewer};

/// So many sheets are made at a time, and their lessons are mixed.
const TERM: u32 = 400;
/// The lessons in each step: poses for the first network, and whole sheets for the second.
const POSES_IN_A_STEP: usize = 96;
const SHEETS_IN_A_STEP: usize = 8;
/// How often the second network is shown each sheet, with other mistakes and seams.
const SHOWINGS: usize = 8;
/// This share of each label is spread over the others, so that the network is never quite certain.
const SMOOTHING: f32 = 0.03;
/// The most that is added to a log-odds, for a whole animation and for each pose, to make the labels of the examples as
/// unreliable as those of real art. The second network learns from that how far to trust the first.
const MISTAKES: [f32; 2] = [7.0, 3.5];
/// The same for the measures of a shape.
const MISMEASURED: f32 = 0.35;

/// A sheet as the first network is shown it.
struct Showing {
    reference: Reference,
    grids: Vec<Grid>,
    labels: Vec<Label>,
    faces_left: bool,
    has_wrong_reference: bool,
}

impl Showing {
    fn new(seed: u64) -> Self {
        let (Sheet { examples, runs }, mut rng) = (Sheet::new(seed), Rng::with_seed(!seed));
        let chosen = if rng.f32() < 0.08 { rng.usize(..examples.len()) } else { rng.usize(..runs[0].poses.end) };
        let faces_left = rng.f32() < 0.08;
        let reference = Reference::new(&examples[chosen].sprite, faces_left);
        let grids = examples.iter().map(|example| reference.grid_of(&example.sprite)).collect();
        let labels: Vec<Label> = examples.iter().map(|example| example.label).collect();
        Self { has_wrong_reference: labels[chosen] != Label::Stand, reference, grids, labels, faces_left }
    }

    /// The gradient of the cross-entropy for one pose. Labels are taught only for art that is seen rightly.
    fn errors(&self, at: usize, mut outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        for (output, is_so) in [(FACES_LEFT, self.faces_left), (WRONG_REFERENCE, self.has_wrong_reference)] {
            outputs[output] = (1.0 / (1.0 + (-outputs[output]).exp()) - f32::from(is_so)) / 2.0;
        }
        let labels = &mut outputs[..LABELS];
        softmax(labels);
        labels.iter_mut().for_each(|chance| *chance -= SMOOTHING / LABELS as f32);
        labels[self.labels[at] as usize] -= 1.0 - SMOOTHING;
        if self.faces_left || self.has_wrong_reference {
            labels.fill(0.0);
        }
        outputs
    }
}

/// The sheets of each term of a course, and a function that gives the share of the course that is over at a step of it.
fn terms<S: Send>(
    sheets: u32,
    mut rng: Rng,
    make: impl Fn(u64) -> S + Sync,
) -> impl Iterator<Item = (Vec<S>, impl Fn(usize, usize) -> f32)> {
    (0..sheets / TERM).map(move |term| {
        let seeds: Vec<u64> = (0..TERM).map(|_| rng.u64(..)).collect();
        let done = move |step, steps| (term as f32 + step as f32 / steps as f32) / (sheets / TERM) as f32;
        (seeds.into_par_iter().map(&make).collect(), done)
    })
}

/// The contents of `poses.bin`, after learning from this many sheets.
pub fn train_poses(sheets: u32) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let mut optimiser = Optimiser::new(Network::untrained(&viewer::LAYERS, &mut rng));
    for (showings, done) in terms(sheets, rng.fork(), Showing::new) {
        let mut poses: Vec<_> = showings.iter().flat_map(|it| (0..it.grids.len()).map(move |at| (it, at))).collect();
        rng.shuffle(&mut poses);
        for (step, some) in poses.chunks_exact(POSES_IN_A_STEP).enumerate() {
            let lessons: Vec<_> = some.chunks(2 * AT_ONCE).collect();
            optimiser.learn(&lessons, done(step * POSES_IN_A_STEP, poses.len()), |network, poses| {
                let inputs =
                    batch(poses, features::INPUTS, |(it, at), inputs| it.reference.inputs(&it.grids, *at, inputs));
                network.gradient(inputs, |outputs| {
                    let seen: Vec<_> = poses.iter().zip(rows(outputs)).collect();
                    batch(&seen, OUTPUTS, |((it, at), outputs), errors| {
                        errors.copy_from_slice(&it.errors(*at, **outputs))
                    })
                })
            });
        }
    }
    optimiser.network.to_bytes()
}

fn mistaken(poses: &[Seen], runs: &[Run], rng: &mut Rng) -> Vec<Seen> {
    let (mut poses, difficulty) = (poses.to_vec(), 0.4 + rng.f32());
    let mut noise = |most: f32| (rng.f32() - rng.f32()) * most * difficulty;
    for run in runs {
        let shared = [(); OUTPUTS].map(|()| noise(MISTAKES[0]));
        let misjudged = [(); MEASURES].map(|()| noise(MISMEASURED));
        for pose in &mut poses[run.poses.clone()] {
            pose.odds = std::array::from_fn(|at| pose.odds[at] + shared[at] + noise(MISTAKES[1]));
            pose.measures = std::array::from_fn(|at| pose.measures[at] + misjudged[at] + noise(MISMEASURED / 2.0));
            pose.chances = chances(&pose.odds);
        }
    }
    poses
}

/// The contents of `runs.bin`, after learning from this many sheets as the network in `poses_bin` sees them.
pub fn train_runs(sheets: u32, poses_bin: &[u8]) -> Vec<u8> {
    let (mut rng, first) = (Rng::with_seed(2), Network::from_bytes(&viewer::LAYERS, poses_bin));
    let mut optimiser = Optimiser::new(Network::untrained(&runs::LAYERS, &mut rng));
    let seen = |seed: u64| {
        let sheet = Sheet::new(seed);
        let standing = Rng::with_seed(!seed).usize(sheet.runs[0].poses.clone());
        (Viewer::new(&sheet.examples[standing].sprite, false).look_with(&first, &sheet.sprites()), sheet.runs)
    };
    for (sheets, done) in terms(sheets, rng.fork(), seen) {
        let lessons: Vec<_> = sheets.iter().cycle().take(sheets.len() * SHOWINGS).map(|it| (it, rng.u64(..))).collect();
        for (step, some) in lessons.chunks_exact(SHEETS_IN_A_STEP).enumerate() {
            optimiser.learn(some, done(step * SHEETS_IN_A_STEP, lessons.len()), |network, &((poses, runs), seed)| {
                let (poses, seams) = (mistaken(poses, runs, &mut Rng::with_seed(!seed)), examples::seams(runs, seed));
                let (stretches, inputs) = Series::new(&poses, &seams).inputs(0..poses.len());
                network.gradient(inputs, |outputs| {
                    let stretches = scored(stretches, outputs);
                    let judged: Vec<_> = stretches.iter().zip(likelihoods(&stretches)).collect();
                    batch(&judged, ACTS, |(stretch, likelihoods), errors| {
                        errors.copy_from_slice(&likelihoods.map(|it| if it > -12.0 { it.exp() } else { 0.0 }));
                        runs.iter()
                            .filter(|run| run.poses == stretch.poses)
                            .for_each(|run| errors[run.act as usize] -= 1.0);
                    })
                })
            });
        }
    }
    optimiser.network.to_bytes()
}
