//! Splits a series of poses into runs. Scores are logarithms of chances, so they add up.

use std::ops::Range;

use crate::{Act, Label, Seen};

/// The most poses in a run, and so the most that can be `Joined`.
pub const LONGEST: usize = 24;
/// The most poses of a knockdown before it lands.
const LONGEST_FALL: usize = 7;
/// Distances between poses that are much smaller than this are noise.
const SLIGHT: f32 = 0.03;
/// The network is sometimes sure and wrong, so no pose counts as less likely than this.
const LEAST_CHANCE: f32 = 0.02;
/// The score for starting a run where one must start.
const AT_A_BREAK: f32 = 3.0;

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
    /// Drops what is not the fighter from its ends. A knockdown is cut to one fall, which ends flat on the ground.
    pub(crate) fn trim(&mut self, poses: &[Seen]) {
        let is_body = |at: &usize| poses[*at].chance(Label::Effect) < 0.7;
        if let Some((first, last)) = self.poses.clone().find(is_body).zip(self.poses.clone().rfind(is_body)) {
            self.poses = first..last + 1;
        }
        if self.act == Act::Knockdown {
            let flatness = |at: usize| poses[at].chance(Label::Lying) - poses[at].height;
            let best = self.poses.clone().map(flatness).fold(f32::MIN, f32::max);
            let is_flat = |at: &usize| flatness(*at) > best - 0.1;
            let landing = self.poses.clone().find(is_flat).unwrap_or(self.poses.start);
            self.poses.end = landing + (landing..self.poses.end).take(3).take_while(is_flat).count().max(1);
            self.poses.start = self.poses.start.max(landing.saturating_sub(LONGEST_FALL));
        }
    }

    /// An attack with several blows is probably several attacks, so it is parted halfway between them.
    pub(crate) fn blows(self, poses: &[Seen]) -> Vec<Self> {
        let strikes = |at: &usize| Label::ATTACKING.iter().map(|&label| poses[*at].chance(label)).sum::<f32>() > 0.4;
        let is_attack = matches!(self.act, Act::Attack | Act::LowAttack | Act::AirAttack);
        let hits: Vec<usize> = self.poses.clone().filter(|at| is_attack && strikes(at)).collect();
        let cuts = hits.windows(2).filter(|pair| pair[1] > pair[0] + 1).map(|pair| (pair[0] + pair[1]).div_ceil(2));
        let edges: Vec<usize> = [self.poses.start].into_iter().chain(cuts).chain([self.poses.end]).collect();
        edges.windows(2).map(|pair| Self { poses: pair[0]..pair[1], act: self.act }).collect()
    }
}

/// A part of an act: the labels that its poses have, each with a weight, and whether it can be left out.
struct Phase(&'static [(Label, f32)], bool);

impl Act {
    fn phases(self) -> &'static [Phase] {
        use Label::*;
        const UPRIGHT: &[(Label, f32)] = &[
            (Ready, 1.0),
            (Gesture, 0.4),
            (Stand, 0.2),
            (Walk, 0.2),
            (Run, 0.2),
            (Struck, 0.2),
            (Jump, 0.1),
            (Crouch, 0.1),
        ];
        const LOW: &[(Label, f32)] = &[(Crouch, 0.8), (Stooped, 0.6), (Ready, 0.1)];
        const ALOFT: &[(Label, f32)] = &[(Jump, 0.8), (Tumble, 0.4), (Ready, 0.1), (Run, 0.1)];
        match self {
            Self::Stand => &[Phase(&[(Stand, 1.0), (Gesture, 0.2), (Ready, 0.1), (Walk, 0.1)], false)],
            Self::Walk => &[Phase(
                &[(Walk, 1.0), (Run, 0.5), (Gesture, 0.3), (Stand, 0.1), (Ready, 0.1), (Jump, 0.1), (Struck, 0.05)],
                false,
            )],
            Self::Run => &[Phase(&[(Run, 1.0), (Walk, 0.2), (Jump, 0.2)], false)],
            Self::Crouch => {
                &[Phase(&[(Ready, 0.2), (Stand, 0.1)], true), Phase(&[(Crouch, 1.0), (Stooped, 0.3)], false)]
            }
            Self::Jump => &[Phase(
                &[
                    (Jump, 1.0),
                    (Run, 0.1),
                    (Tumble, 0.15),
                    (Gesture, 0.1),
                    (Ready, 0.1),
                    (Walk, 0.05),
                    (Struck, 0.05),
                    (Crouch, 0.05),
                ],
                false,
            )],
            Self::Tumble => &[Phase(&[(Tumble, 1.0), (Jump, 0.2), (Falling, 0.2)], false)],
            Self::Struck => {
                &[Phase(&[(Struck, 1.0), (Gesture, 0.1), (Ready, 0.1), (Stand, 0.05), (Falling, 0.1)], false)]
            }
            Self::Knockdown => &[
                Phase(&[(Struck, 0.7), (Stand, 0.15), (Gesture, 0.15), (Ready, 0.15), (Walk, 0.15)], true),
                Phase(
                    &[(Falling, 1.0), (Stooped, 0.4), (Tumble, 0.3), (Lying, 0.3), (Crouch, 0.15), (Struck, 0.2)],
                    true,
                ),
                Phase(&[(Lying, 1.0), (Falling, 0.05)], false),
            ],
            Self::Stoop => &[Phase(&[(Stooped, 0.8), (Crouch, 0.2), (Falling, 0.4), (Tumble, 0.1)], false)],
            Self::Gesture => &[Phase(&[(Gesture, 0.8), (Ready, 0.4), (Stand, 0.1)], false)],
            Self::Attack => {
                &[Phase(UPRIGHT, true), Phase(&[(Strike, 1.0), (AirStrike, 0.2)], false), Phase(UPRIGHT, true)]
            }
            Self::LowAttack => &[Phase(LOW, true), Phase(&[(LowStrike, 1.0)], false), Phase(LOW, true)],
            Self::AirAttack => {
                &[Phase(ALOFT, true), Phase(&[(AirStrike, 1.0), (Strike, 0.1)], false), Phase(ALOFT, true)]
            }
            Self::Effect => &[Phase(&[(Effect, 1.0)], false)],
        }
    }

    pub(crate) fn is_cycle(self) -> bool {
        matches!(self, Self::Stand | Self::Walk | Self::Run)
    }

    /// The fewest and the most poses that it usually has.
    fn usual_length(self) -> (f32, f32) {
        match self {
            Self::Stand | Self::Effect | Self::Gesture => (1.0, 32.0),
            Self::Walk | Self::Run => (4.0, 16.0),
            Self::Struck => (1.0, 5.0),
            Self::Attack | Self::LowAttack | Self::AirAttack => (2.0, 7.0),
            Self::Crouch | Self::Jump | Self::Tumble | Self::Knockdown | Self::Stoop => (1.0, 12.0),
        }
    }
}

/// How well a pose suits each phase of an act.
fn scores(act: Act, pose: &Seen) -> [f32; 3] {
    let mut scores = [f32::NEG_INFINITY; 3];
    for (score, Phase(labels, _)) in scores.iter_mut().zip(act.phases()) {
        *score = (labels.iter().map(|&(label, weight)| pose.chance(label) * weight).sum::<f32>() + LEAST_CHANCE).ln();
    }
    scores
}

/// The best score of the first pose, of the first two and so on, as a whole performance of `act`.
fn totals(act: Act, scores: impl Iterator<Item = [f32; 3]>) -> impl Iterator<Item = f32> {
    let phases = act.phases();
    // By the phase that the last pose is in. Place 0 stands for having no pose yet.
    let mut best = [0.0, f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];
    scores.map(move |scores| {
        let (mut before, mut whole) = (std::mem::replace(&mut best[0], f32::NEG_INFINITY), f32::NEG_INFINITY);
        for ((best, score), Phase(_, is_optional)) in best[1..].iter_mut().zip(scores).zip(phases) {
            let earlier = std::mem::replace(best, best.max(before) + score);
            before = if *is_optional { before.max(earlier) } else { earlier };
            whole = if *is_optional { whole.max(*best) } else { *best };
        }
        whole
    })
}

/// How well these poses show `act`: the mean score of a pose, which is about 0 at best and -4 at worst.
pub fn fits(act: Act, poses: &[Seen]) -> f32 {
    totals(act, poses.iter().map(|pose| scores(act, pose))).last().map_or(f32::MIN, |all| all / poses.len() as f32)
}

/// Every way to split a series of poses, scored.
pub struct Splits<'a> {
    pub poses: &'a [Seen],
    seams: &'a [Seam],
    /// The distance of each pose from the one before, or for a repeated picture that of its first showing.
    pub steps: Vec<f32>,
    /// The score for starting a run at each pose, and at the end.
    pub starts: Vec<f32>,
    /// By act and then by pose.
    scores: [Vec<[f32; 3]>; Act::ALL.len()],
}

/// A run that might be one of the split.
pub struct Candidate {
    pub run: Run,
    /// As [`fits`] gives it.
    pub fit: f32,
    /// How much farther it is from its last pose to its first than from one pose to the next, as a logarithm.
    pub jolt: f32,
    pub score: f32,
}

impl<'a> Splits<'a> {
    /// `seams` has the seam before each pose.
    pub fn new(poses: &'a [Seen], seams: &'a [Seam]) -> Self {
        let distances: Vec<f32> =
            (0..poses.len()).map(|at| poses[at].grid.distance(&poses[at.max(1) - 1].grid)).collect();
        let steps: Vec<f32> = distances
            .iter()
            .scan(SLIGHT, |last, &distance| {
                *last = if distance > 0.0 { distance } else { *last };
                Some(*last)
            })
            .collect();
        let start = |(at, (&step, seam)): (usize, (&f32, &Seam))| {
            let around = steps[at.max(1) - 1].midpoint(steps.get(at + 1).copied().unwrap_or(step));
            let suddenness = ((step + SLIGHT) / (around + SLIGHT)).ln().max(-1.0);
            let layout = match seam {
                _ if at == 0 => return AT_A_BREAK,
                Seam::Joined | Seam::Tight => -5.0,
                Seam::Plain => -2.3,
                Seam::Loose => -0.3,
                Seam::Break => AT_A_BREAK,
            };
            layout + 2.0 * suddenness + 3.0 * (step - 0.3)
        };
        let starts = distances.iter().zip(seams).enumerate().map(start).chain([AT_A_BREAK]).collect();
        let scores = Act::ALL.map(|act| poses.iter().map(|pose| scores(act, pose)).collect());
        Self { poses, seams, steps, starts, scores }
    }

    /// Each run that begins at `start` and ends by `limit`.
    pub fn candidates(&self, start: usize, limit: usize, mut visit: impl FnMut(Candidate)) {
        let limit = limit.min(start + LONGEST);
        let limit = (start + 1..limit).find(|&at| self.seams[at] == Seam::Break).unwrap_or(limit);
        let is_parted = |at: usize| at == 0 || self.seams.get(at) != Some(&Seam::Joined);
        if !is_parted(start) {
            return;
        }
        let (ends, mut travelled) = (start + 1..=limit, 0.0);
        let jolt = |end: usize| {
            travelled += if end > start + 1 { self.steps[end - 1] } else { 0.0 };
            let usual = travelled / (end - start - 1).max(1) as f32;
            ((self.poses[start].grid.distance(&self.poses[end - 1].grid) + SLIGHT) / (usual + SLIGHT)).ln().max(0.0)
        };
        let jolts: Vec<f32> = ends.clone().map(jolt).collect();
        for (act, scores) in Act::ALL.into_iter().zip(&self.scores) {
            let (fewest, most) = act.usual_length();
            for ((end, total), &jolt) in ends.clone().zip(totals(act, scores[start..].iter().copied())).zip(&jolts) {
                if !is_parted(end) || total == f32::NEG_INFINITY {
                    continue;
                }
                let length = (end - start) as f32;
                let oddness = (fewest - length).max(0.0) + (length - most).max(0.0) / 2.0;
                let score = self.starts[start] + total - oddness - if act.is_cycle() { 2.0 * jolt } else { 0.0 };
                visit(Candidate { run: Run { poses: start..end, act }, fit: total / length, jolt, score });
            }
        }
    }

    /// For each pose of `within`, and for its end: the best score from there on, and the run to begin with.
    pub fn best_from(&self, within: Range<usize>) -> Vec<(f32, Option<Run>)> {
        let mut best = vec![(f32::NEG_INFINITY, None); within.len()];
        best.push((0.0, None));
        for start in within.clone().rev() {
            self.candidates(start, within.end, |Candidate { run, score, .. }| {
                let score = score + best[run.poses.end - within.start].0;
                if score > best[start - within.start].0 {
                    best[start - within.start] = (score, Some(run));
                }
            });
        }
        best
    }

    /// The runs that explain these poses best.
    pub fn best(&self, within: Range<usize>) -> Vec<Run> {
        let best = self.best_from(within.clone());
        std::iter::successors(best[0].1.clone(), |run| best[run.poses.end - within.start].1.clone()).collect()
    }
}
