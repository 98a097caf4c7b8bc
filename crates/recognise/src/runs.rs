//! Splits a series of poses into runs. A second network scores each stretch of poses as each act, and the chance of a
//! split grows with the sum of its runs' scores (a semi-Markov conditional random field).

use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;

use crate::features::MEASURES;
use crate::network::{Batch, Form, Network, batch, rows, softmax};
use crate::viewer::{FACES_LEFT, LABELS, SUREST};
use crate::{Act, Seen};

/// The most poses in a run, and so the most that can be `Joined`.
pub const LONGEST: usize = 24;
/// Distances between poses that are much smaller than this are noise.
const SLIGHT: f32 = 0.03;
pub const ACTS: usize = Act::ALL.len();
/// What is known of a pose: its chances, its measures, how far it is from the stand and whether it is turned round.
const TRAITS: usize = LABELS + MEASURES + 2;
const CLUES: usize = 22;
const STYLES: usize = 4;
/// The traits of the first and last pose and their mean and greatest, the least measures, and the neighbours' labels.
pub const INPUTS: usize = 4 * TRAITS + (TRAITS - LABELS) + 2 * LABELS + CLUES + STYLES;

pub const LAYERS: [Form; 3] = [Form::dense(INPUTS, 128), Form::dense(128, 64), Form::dense(64, ACTS)];

/// Written by `examples/train.rs`.
static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(&LAYERS, include_bytes!("runs.bin")));

/// What lies between a pose and the one before it, from the closest bond to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    /// They are in one animation for certain.
    Joined,
    /// They are in a row that is probably a single animation.
    Tight,
    /// Nothing tells.
    Plain,
    /// A wider gap than usual, or the end of a full row.
    Loose,
    /// A new file, or the end of a short row. No run crosses it.
    Break,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub poses: Range<usize>,
    pub act: Act,
}

impl Run {
    /// How many of `poses` are in it.
    pub(crate) fn overlap(&self, poses: &Range<usize>) -> usize {
        self.poses.end.min(poses.end).saturating_sub(self.poses.start.max(poses.start))
    }
}

/// A series of poses, as the network sees it.
pub struct Series<'a> {
    poses: &'a [Seen],
    seams: &'a [Seam],
    traits: Vec<[f32; TRAITS]>,
    /// The distance of each pose from the one before, and the part of it that is below the knees.
    steps: Vec<[f32; 2]>,
    style: [f32; STYLES],
}

/// A distance between poses, on a scale from about -1 to 1.
fn scaled(distance: f32) -> f32 {
    ((distance + SLIGHT) / 0.2).ln()
}

/// What the whole series says of how long its runs are: how small its small and its usual steps are, how many poses it has
/// between seams, and how small the art is.
fn style(poses: &[Seen], seams: &[Seam], steps: &[[f32; 2]]) -> [f32; STYLES] {
    let bodies = || (1..poses.len()).filter(|&at| poses[at].body.min(poses[at - 1].body) > 0.5);
    let mut steps: Vec<f32> = bodies().map(|at| steps[at][0]).collect();
    steps.sort_by(f32::total_cmp);
    let [small, usual] = [4, 2].map(|part| steps.get(steps.len() / part).map_or(0.0, |&step| scaled(step)));
    let parted = bodies().filter(|&at| seams[at] >= Seam::Loose).count() as f32 / (steps.len() + 1) as f32;
    [small, usual, parted * 4.0, poses.first().map_or(0.0, |pose| pose.smallness)]
}

impl<'a> Series<'a> {
    /// `seams` has the seam before each pose.
    pub fn new(poses: &'a [Seen], seams: &'a [Seam]) -> Self {
        let traits = |pose: &Seen| {
            let others = [scaled(pose.from_stand), pose.odds[FACES_LEFT].clamp(-SUREST, SUREST) / SUREST];
            let mut traits = pose.chances.map(|chance| chance * 2.0).into_iter().chain(pose.measures).chain(others);
            [(); TRAITS].map(|()| traits.next().unwrap_or_default())
        };
        let step = |at: usize| {
            let (own, before) = (&poses[at].grid, &poses[at.max(1) - 1].grid);
            [own.distance(before), own.distance_of_feet(before)]
        };
        let steps: Vec<_> = (0..poses.len()).map(step).collect();
        Self { poses, seams, traits: poses.iter().map(traits).collect(), style: style(poses, seams, &steps), steps }
    }

    fn seam(&self, at: usize) -> Seam {
        self.seams.get(at).copied().filter(|_| at > 0).unwrap_or(Seam::Break)
    }

    /// The ends of the runs that may begin at `start`.
    fn ends(&self, start: usize) -> impl Iterator<Item = usize> {
        let limit = (start + 1..start + LONGEST).find(|&at| self.seam(at) == Seam::Break).unwrap_or(start + LONGEST);
        (start + 1..=limit).filter(move |&end| self.seam(start) != Seam::Joined && self.seam(end) != Seam::Joined)
    }

    /// What the layout and the motion say of a stretch.
    fn clues(&self, Range { start, end }: Range<usize>) -> [f32; CLUES] {
        let (poses, inside) = (&self.poses[start..end], &self.steps[start + 1..end]);
        let moving = inside.iter().filter(|step| step[0] > 0.0).count();
        let [usual, footwork] =
            [0, 1].map(|part| inside.iter().map(|step| step[part]).sum::<f32>() / moving.max(1) as f32);
        let greatest = inside.iter().map(|step| step[0]).fold(0.0, f32::max);
        let edge = |at: usize| if self.seam(at) == Seam::Break { 0.0 } else { scaled(self.steps[at][0]) };
        let across = |from: usize, to: usize| poses[from].grid.distance(&poses[to].grid);
        let (last, if_moving) = (poses.len() - 1, |clue: f32| if moving > 0 { clue } else { 0.0 });
        let count = |seams: &[Seam]| self.seams[start + 1..end].iter().filter(|it| seams.contains(it)).count() as f32;
        let is = |at: usize, seam: Seam| f32::from(self.seam(at) == seam);
        [
            (moving as f32 + 1.0).ln() - 1.0,
            poses.len() as f32 / 8.0,
            f32::from(moving == 0),
            if_moving(scaled(usual)),
            if_moving(scaled(footwork * 3.0)),
            if_moving(footwork / (usual + SLIGHT) * 4.0 - 1.0),
            if_moving(scaled(greatest)),
            if_moving(scaled(inside.first().map_or(0.0, |step| step[0]))),
            if_moving(scaled(inside.last().map_or(0.0, |step| step[0]))),
            // Whether it comes back to where it began, and how far it has gone halfway.
            if_moving(scaled(across(0, last))),
            if_moving(scaled(across(0, poses.len() / 2))),
            if_moving(scaled(across(last / 2, last))),
            edge(start),
            edge(end),
            is(start, Seam::Break),
            is(start, Seam::Loose),
            is(start, Seam::Tight),
            is(end, Seam::Break),
            is(end, Seam::Loose),
            is(end, Seam::Tight),
            count(&[Seam::Loose]).min(3.0),
            count(&[Seam::Tight, Seam::Joined]).min(1.0),
        ]
    }

    fn describe(&self, poses: Range<usize>, inputs: &mut [f32]) {
        let own = &self.traits[poses.clone()];
        let fold = |with: fn(f32, f32) -> f32| {
            own[1..].iter().fold(own[0], |all, next| std::array::from_fn(|at| with(all[at], next[at])))
        };
        let labels =
            |at: Option<usize>| at.and_then(|at| self.traits.get(at)).map_or(&[0.0; LABELS][..], |it| &it[..LABELS]);
        let values = [
            &own[0][..],
            &own[own.len() - 1],
            &fold(|sum, next| sum + next).map(|sum| sum / own.len() as f32),
            &fold(|most, next| if next > most { next } else { most }),
            &fold(|least, next| if next < least { next } else { least })[LABELS..],
            labels(poses.start.checked_sub(1)),
            labels(Some(poses.end)),
            &self.clues(poses),
            &self.style,
        ];
        inputs.copy_from_slice(&values.concat());
    }

    /// Every stretch from `starts` that may be a run, in order, and the network's inputs for them.
    pub fn inputs(&self, starts: impl Iterator<Item = usize>) -> (Vec<Range<usize>>, Batch) {
        let stretches: Vec<_> = starts.flat_map(|start| self.ends(start).map(move |end| start..end)).collect();
        let inputs = batch(&stretches, INPUTS, |poses, inputs| self.describe(poses.clone(), inputs));
        (stretches, inputs)
    }

    pub fn stretches(&self) -> Vec<Stretch> {
        let from = |starts: Vec<usize>| {
            let (stretches, inputs) = self.inputs(starts.into_iter());
            scored(stretches, &TRAINED.outputs(inputs))
        };
        (0..self.poses.len()).into_par_iter().chunks(LONGEST).flat_map_iter(from).collect()
    }
}

pub fn scored(stretches: Vec<Range<usize>>, outputs: &Batch) -> Vec<Stretch> {
    stretches.into_iter().zip(rows(outputs)).map(|(poses, &scores)| Stretch { poses, scores }).collect()
}

pub struct Stretch {
    pub poses: Range<usize>,
    /// For each act.
    pub scores: [f32; ACTS],
}

impl Stretch {
    /// Of each act, if it is a run.
    pub fn chances(&self) -> [f32; ACTS] {
        let mut chances = self.scores;
        softmax(&mut chances);
        chances
    }
}

/// The logarithm of the sum of the numbers whose logarithms these are.
fn log_sum(logs: &[f32]) -> f32 {
    let most = logs.iter().copied().fold(f32::MIN, f32::max);
    most + logs.iter().filter(|&&log| log > most - 12.0).map(|log| (log - most).exp()).sum::<f32>().ln()
}

fn totals(stretches: &[Stretch], [trust, cost]: [f32; 2]) -> Vec<f32> {
    stretches.iter().map(|stretch| log_sum(&stretch.scores.map(|score| score * trust)) - cost).collect()
}

/// Over all ways to split the series, the logarithm of the summed odds of what is before each pose, and of what is after.
fn surroundings(stretches: &[Stretch], totals: &[f32]) -> [Vec<f32>; 2] {
    const NEVER: f32 = -1e9;
    let count = stretches.last().map_or(0, |last| last.poses.end);
    let (mut before, mut after) = (vec![NEVER; count + 1], vec![NEVER; count + 1]);
    (before[0], after[count]) = (0.0, 0.0);
    for (Stretch { poses, .. }, total) in stretches.iter().zip(totals) {
        before[poses.end] = log_sum(&[before[poses.end], before[poses.start] + total]);
    }
    for (Stretch { poses, .. }, total) in stretches.iter().zip(totals).rev() {
        after[poses.start] = log_sum(&[after[poses.start], after[poses.end] + total]);
    }
    [before, after]
}

/// A stretch that may well be a run.
pub struct Candidate {
    pub poses: Range<usize>,
    /// That it is a run, and that it is one if a run begins where it does.
    pub chance: f64,
    pub onward: f64,
    /// Of each act, if it is a run.
    pub chances: [f32; ACTS],
}

impl Candidate {
    pub fn mean(&self, poses: &[Seen], of: impl Fn(&Seen) -> f32) -> f64 {
        f64::from(poses[self.poses.clone()].iter().map(of).sum::<f32>()) / self.poses.len() as f64
    }
}

/// In order of their starts. `tempering` is what each score is multiplied by, and what is then taken from it.
pub fn candidates(stretches: &[Stretch], tempering: [f32; 2]) -> Vec<Candidate> {
    let totals = totals(stretches, tempering);
    let [before, after] = surroundings(stretches, &totals);
    let candidate = |(stretch @ Stretch { poses, .. }, total): (&Stretch, f32)| {
        let onward = f64::from(total + after[poses.end] - after[poses.start]).exp();
        let chance = onward * f64::from(before[poses.start] + after[poses.start] - after[0]).exp();
        (chance > 1e-4).then(|| Candidate { poses: poses.clone(), chance, onward, chances: stretch.chances() })
    };
    stretches.iter().zip(totals).filter_map(candidate).collect()
}

/// For each stretch and act, the logarithm of the chance that it is a run of that act.
pub fn likelihoods(stretches: &[Stretch]) -> Vec<[f32; ACTS]> {
    let [before, after] = surroundings(stretches, &totals(stretches, [1.0, 0.0]));
    let of = |it: &Stretch| it.scores.map(|score| before[it.poses.start] + after[it.poses.end] - after[0] + score);
    stretches.iter().map(of).collect()
}

/// The likeliest way to split the poses `within` into runs.
pub fn best_split(stretches: &[Stretch], within: Range<usize>) -> Vec<&Stretch> {
    // For each pose, and for the end: the best score from there on, and the run to begin with.
    let mut best = vec![(f32::NEG_INFINITY, None); within.len()];
    best.push((0.0, None));
    for stretch in stretches.iter().rev().filter(|it| it.poses.start >= within.start && it.poses.end <= within.end) {
        let score = log_sum(&stretch.scores) + best[stretch.poses.end - within.start].0;
        if score > best[stretch.poses.start - within.start].0 {
            best[stretch.poses.start - within.start] = (score, Some(stretch));
        }
    }
    std::iter::successors(best[0].1, |stretch| best[stretch.poses.end - within.start].1).collect()
}
