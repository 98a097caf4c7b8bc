//! Teaches the two networks from made-up actors. Nothing else goes into them.

use fastrand::Rng;

use crate::examples::{self, Sheet};
use crate::features::{self, Grid, MEASURES, Reference};
use crate::network::{Inputs, Network, softmax};
use crate::runs::{self, RunNetwork, Series, likelihoods};
use crate::viewer::{FACES_LEFT, LABELS, OUTPUTS, PoseNetwork, WRONG_REFERENCE, chances};
use crate::{Label, Run, Seen, Viewer};

/// Lessons are drawn at random from so many of the latest, and each is used about so many times.
const POSES_KEPT: [usize; 2] = [10_000, 2];
const SHEETS_KEPT: [usize; 2] = [300, 5];
const FASTEST_RATE: f32 = 0.003;
/// This share of the inputs is hidden in each lesson, so that the network relies on no one detail of the examples.
const HIDDEN: f32 = 0.2;
/// The most that is added to a log-odds, for a whole animation and for each pose, to make the labels of the examples as
/// unreliable as those of real art. The second network learns from that how far to trust the first.
const MISTAKES: [f32; 2] = [6.0, 3.5];
/// The same for the measures of a shape.
const MISMEASURED: f32 = 0.35;

struct Lesson {
    inputs: Inputs,
    label: Label,
    faces_left: bool,
    has_wrong_reference: bool,
}

fn lessons(rng: &mut Rng) -> Vec<Lesson> {
    let Sheet { examples, runs } = Sheet::new(rng.u64(..));
    let standing = runs[0].poses.end;
    let chosen = if rng.f32() < 0.12 { rng.usize(..examples.len()) } else { rng.usize(..standing) };
    let faces_left = rng.f32() < 0.12;
    let reference = Reference::new(&examples[chosen].sprite, faces_left);
    let grids: Vec<Grid> = examples.iter().map(|example| reference.grid_of(&example.sprite)).collect();
    let lesson = |at: usize| Lesson {
        inputs: reference.inputs(&grids, at),
        label: examples[at].label,
        faces_left,
        has_wrong_reference: examples[chosen].label != Label::Stand,
    };
    (0..examples.len()).map(lesson).collect()
}

impl Lesson {
    /// The gradient of the cross-entropy. Labels are taught only for art that is seen rightly.
    fn errors(&self, mut outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        for (output, is_so) in [(FACES_LEFT, self.faces_left), (WRONG_REFERENCE, self.has_wrong_reference)] {
            outputs[output] = (1.0 / (1.0 + (-outputs[output]).exp()) - f32::from(is_so)) / 2.0;
        }
        let labels = &mut outputs[..LABELS];
        softmax(labels);
        labels[self.label as usize] -= 1.0;
        if self.faces_left || self.has_wrong_reference {
            labels.fill(0.0);
        }
        outputs
    }
}

/// Makes new lessons `rounds` times, and teaches from the latest `most` at a rate that falls to nothing.
fn course<L, I: IntoIterator<Item = L>>(
    rounds: u32,
    [most, repeats]: [usize; 2],
    rng: &mut Rng,
    make: impl Fn(&mut Rng) -> I,
    mut teach: impl FnMut(&L, f32, &mut Rng),
) {
    let mut kept = Vec::new();
    for done in 0..rounds {
        let rate = FASTEST_RATE * (1.0 - done as f32 / rounds as f32);
        for lesson in make(rng) {
            if kept.len() < most {
                kept.push(lesson);
                continue;
            }
            kept[rng.usize(..most)] = lesson;
            (0..repeats).for_each(|_| teach(&kept[rng.usize(..most)], rate, rng));
        }
    }
}

/// The contents of `poses.bin`, after learning from this many sheets.
pub fn train_poses(sheets: u32) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let mut network = PoseNetwork::untrained(features::INPUTS, &mut rng);
    course(sheets, POSES_KEPT, &mut rng, lessons, |lesson, rate, rng| {
        let (mut inputs, mut count) = (lesson.inputs.clone(), 0);
        for &(input, value) in &lesson.inputs {
            inputs[count] = (input, value / (1.0 - HIDDEN));
            count += usize::from(rng.f32() >= HIDDEN);
        }
        inputs.truncate(count);
        network.learn(&inputs, |outputs| lesson.errors(outputs).map(|error| error * rate));
    });
    network.to_bytes()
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
    let (mut rng, first) = (Rng::with_seed(2), Network::from_bytes(features::INPUTS, poses_bin));
    let mut network = RunNetwork::untrained(runs::INPUTS, &mut rng);
    let seen = |rng: &mut Rng| {
        let sheet = Sheet::new(rng.u64(..));
        let viewer = Viewer::new(&sheet.examples[rng.usize(sheet.runs[0].poses.clone())].sprite, false);
        [(viewer.look_with(&first, &sheet.sprites()), sheet.runs)]
    };
    course(sheets, SHEETS_KEPT, &mut rng, seen, |(poses, runs), rate, rng| {
        let (poses, seams) = (mistaken(poses, runs, rng), examples::seams(runs, rng.u64(..)));
        let series = Series::new(&poses, &seams);
        let stretches = series.stretches(&network);
        for (stretch, likelihoods) in stretches.iter().zip(likelihoods(&stretches)) {
            let truth = runs.iter().find(|run| run.poses == stretch.poses);
            if truth.is_some() || likelihoods.iter().any(|&it| it > -6.0) {
                let mut errors = likelihoods.map(f32::exp);
                truth.into_iter().for_each(|run| errors[run.act as usize] -= 1.0);
                network.learn(&series.inputs(stretch.poses.clone()), |_| errors.map(|error| error * rate * 2.0));
            }
        }
    });
    network.to_bytes()
}
