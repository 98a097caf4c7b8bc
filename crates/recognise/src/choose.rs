//! Chooses the runs for the roles together, as no pose can have two, and then splits what is left.

use crate::runs::{Candidate, Splits};
use crate::{Act, Label, Run, Seam, Seen, fits};

/// Each role, and the label that marks it.
const ROLES: [(Act, Label); 6] = [
    (Act::Stand, Label::Stand),
    (Act::Walk, Label::Walk),
    (Act::Crouch, Label::Crouch),
    (Act::Jump, Label::Jump),
    (Act::Struck, Label::Struck),
    (Act::Knockdown, Label::Lying),
];
/// A run is not considered if it fits worse than this, or if the best split with it is this far behind the best of all.
const LEAST_FIT: f32 = -3.2;
const MOST_REGRET: f32 = 12.0;
/// A role is left out if its best run is less likely than this.
const LEAST_CONFIDENCE: f32 = 0.2;
/// The chance that the right pose was taken for standing.
const STAND_COMES_FIRST: f32 = 0.95;
const STAND_COMES_LATER: f32 = 0.6;
const CLUES: usize = 23;

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub run: Run,
    /// Whether it is the one run chosen for standing, walking, crouching, jumping, being struck or a knockdown.
    pub has_role: bool,
    /// The chance that it is what it was taken for, from 0 to 1.
    pub confidence: f32,
}

/// The mean chance of these labels in the first `reach` of `poses`. Nearer ones count for more.
fn share<'a>(poses: impl Iterator<Item = &'a Seen>, labels: &[Label], reach: usize) -> f32 {
    let weighted =
        |(pose, away): (&Seen, usize)| (reach - away) as f32 * labels.iter().map(|&it| pose.chance(it)).sum::<f32>();
    poses.zip(0..reach).map(weighted).sum::<f32>() / (reach * (reach + 1) / 2) as f32
}

pub(crate) struct Judge<'a> {
    splits: &'a Splits<'a>,
    standing: Option<usize>,
    /// How far the feet have moved since the pose before.
    footwork: Vec<f32>,
    /// About how many poses of each role come before each pose.
    earlier: Vec<[f32; ROLES.len()]>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(splits: &'a Splits<'a>, standing: Option<usize>) -> Self {
        let poses = splits.poses;
        let footwork = (0..poses.len()).map(|at| poses[at].grid.distance_of_feet(&poses[at.max(1) - 1].grid)).collect();
        let count = |counts: &mut [f32; ROLES.len()], pose: &Seen| {
            let more = std::array::from_fn(|role| counts[role] + pose.chance(ROLES[role].1).powi(2));
            Some(std::mem::replace(counts, more))
        };
        Self { splits, standing, footwork, earlier: poses.iter().scan(Default::default(), count).collect() }
    }

    /// Each clue, and what it adds to the log-odds of each of `ROLES`.
    #[rustfmt::skip]
    pub(crate) fn clues(&self, role: usize, &Candidate { ref run, fit, jolt, .. }: &Candidate, regret: f32) -> [(f32, [f32; ROLES.len()]); CLUES] {
        let (Splits { poses, starts, steps, .. }, start, end) = (self.splits, run.poses.start, run.poses.end);
        let (inside, length) = (start + 1..end, (end - start) as f32);
        let mean = |of: &dyn Fn(&Seen) -> f32| poses[start..end].iter().map(of).sum::<f32>() / length;
        let most = |of: &dyn Fn(&Seen) -> f32| poses[start..end].iter().map(of).fold(0.0, f32::max);
        let usual = |steps: &[f32]| steps[inside.clone()].iter().sum::<f32>() / inside.len().max(1) as f32;
        let before = |labels: &[Label], reach| share(poses[..start].iter().rev(), labels, reach);
        let after = |labels: &[Label], reach| share(poses[end..].iter(), labels, reach);
        [
            // Whatever the run.
            (1.0, [-1.4, 3.1, 3.3, 1.3, -4.6, -0.6]),
            // How well its poses suit the role, and the one that suits it best.
            (fit, [1.3, 2.3, 0.7, 1.2, 0.9, 1.4]),
            (most(&|pose| pose.chance(ROLES[role].1)).max(0.02).ln(), [-0.2, -0.1, 0.0, 2.2, -0.2, 0.4]),
            // Its length, and its poses after the eighth.
            (length.ln(), [3.2, 2.9, 0.4, 2.8, 1.1, 3.9]),
            ((length - 8.0).max(0.0) / 4.0, [0.5, -0.5, 1.0, -1.9, -1.3, -1.0]),
            // How much worse the best split is for having it.
            (regret.min(20.0) / 4.0, [-0.9, -2.1, -3.4, -2.1, -2.0, -1.9]),
            // How far it is from the stand, and how many poses like its own come before it.
            ((start.abs_diff(self.standing.unwrap_or(0)) as f32 / 20.0 + 1.0).ln(), [-0.6, -1.6, -1.0, -0.5, 1.4, -0.4]),
            ((self.earlier[start][role] + 1.0).ln(), [0.4, -0.9, -1.2, -1.1, 0.4, 0.1]),
            // Attacks around it, falls after it, and hits or falls before it.
            ((before(&Label::ATTACKING, 8) + after(&Label::ATTACKING, 8)) * 2.0, [1.1, -1.9, -1.1, -1.7, -0.1, -0.4]),
            (after(&[Label::Falling, Label::Lying], 50) * 4.0, [0.5, 0.0, -1.1, 0.3, 2.3, -0.1]),
            (before(&[Label::Struck, Label::Falling], 40) * 4.0, [0.1, -0.2, -0.6, -0.7, -1.2, 2.4]),
            // How plainly it starts and ends, and the plainest break inside it.
            (starts[start] / 3.0, [-0.3, 2.4, 0.3, 0.7, 1.1, 0.7]),
            (starts[end] / 3.0, [2.6, 1.1, 0.7, 0.8, 1.0, 1.7]),
            (starts[inside.clone()].iter().copied().fold(-3.0, f32::max) / 3.0, [-0.6, -1.4, 0.0, 1.0, -3.2, 0.0]),
            // How badly it loops, and how much the whole figure and the feet move.
            (jolt, [1.9, -0.9, 0.9, -0.9, -1.9, -1.4]),
            ((usual(steps) + 0.05).ln(), [-0.1, -0.7, 0.7, 2.1, 0.1, 3.4]),
            ((usual(&self.footwork) + 0.01).ln(), [-2.2, 2.0, 0.0, -0.5, 0.3, 1.7]),
            // How unlike the stand it is, as a rule and at most, and how much more so at its end.
            (mean(&|pose| pose.from_stand) * 4.0, [1.1, -0.3, 1.5, -0.2, -0.9, -0.3]),
            (most(&|pose| pose.from_stand) * 4.0, [-2.4, 0.0, -3.6, 0.1, -0.4, -0.8]),
            ((poses[end - 1].from_stand - poses[start].from_stand) * 4.0, [0.4, -0.5, 3.7, 0.3, 1.2, 0.7]),
            // Whether it faces the other way.
            (mean(&|pose| pose.turned_odds.max(-6.0)) / 3.0, [0.4, -1.0, -0.6, -0.3, -1.5, -2.5]),
            // Its height, and how far it reaches out.
            (mean(&|pose| (pose.height - 1.0).clamp(-0.6, 0.2)) * 5.0, [-0.9, -0.7, -2.6, -2.6, -0.4, -1.5]),
            (most(&|pose| pose.reach.clamp(0.0, 0.5)) * 5.0, [-0.7, -1.0, -1.3, -3.0, -0.5, -1.1]),
        ]
    }

    /// Calls `visit` with each run that might have a role, the role's index, and the run's regret.
    pub(crate) fn offers(&self, mut visit: impl FnMut(usize, &Candidate, f32)) {
        let count = self.splits.poses.len();
        let (after, mut before) = (self.splits.best_from(0..count), vec![f32::NEG_INFINITY; count + 1]);
        before[0] = 0.0;
        for start in 0..count {
            self.splits.candidates(start, count, |candidate| {
                let (Run { poses, act }, so_far) = (&candidate.run, before[start] + candidate.score);
                before[poses.end] = before[poses.end].max(so_far);
                let regret = after[0].0 - so_far - after[poses.end].0;
                let is_likely = match self.standing.is_some_and(|standing| poses.contains(&standing)) {
                    true => *act == Act::Stand,
                    false => *act != Act::Stand && regret <= MOST_REGRET && candidate.fit >= LEAST_FIT,
                };
                if let Some(role) = ROLES.iter().position(|(own, _)| is_likely && own == act) {
                    visit(role, &candidate, regret);
                }
            });
        }
    }
}

fn overlap(one: &Run, other: &Run) -> usize {
    one.poses.end.min(other.poses.end).saturating_sub(one.poses.start.max(other.poses.start))
}

/// The run with the best odds. Its confidence is the share of all the odds that it has with the runs much like it.
fn best_offer(offers: &[(Run, f32)]) -> Option<Found> {
    let (best, _) = offers.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let alike = offers.iter().filter(|(run, _)| overlap(run, best) * 2 > best.poses.len().min(run.poses.len()));
    // That the art has no such run has odds of 1.
    let all = offers.iter().map(|(_, odds)| odds).sum::<f32>() + f32::from(best.act != Act::Stand);
    Some(Found { run: best.clone(), has_role: true, confidence: alike.map(|(_, odds)| odds).sum::<f32>() / all })
}

/// Every pose in a run, in order. `seams` has the seam before each pose, and `standing` is the index of the standing
/// pose if it is among them. Only the roles for which `is_wanted` holds are given.
pub fn recognise(
    poses: &[Seen],
    seams: &[Seam],
    standing: Option<usize>,
    is_wanted: impl Fn(Act) -> bool,
) -> Vec<Found> {
    let splits = Splits::new(poses, seams);
    let (judge, mut offers) = (Judge::new(&splits, standing), [const { Vec::new() }; ROLES.len()]);
    let wanted = ROLES.map(|(act, _)| is_wanted(act));
    judge.offers(|role, candidate, regret| {
        if wanted[role] {
            let odds: f32 =
                judge.clues(role, candidate, regret).iter().map(|(clue, weights)| clue * weights[role]).sum();
            offers[role].push((candidate.run.clone(), odds.clamp(-60.0, 60.0).exp()));
        }
    });
    let is_joined = |run: &Run| seams[run.poses.clone()].contains(&Seam::Joined);
    // The stand goes first, and then the surest.
    let rank = |it: &Found| it.confidence + f32::from(it.run.act == Act::Stand);
    let mut found: Vec<Found> = Vec::new();
    while let Some(mut surest) =
        offers.iter().filter_map(|it| best_offer(it)).max_by(|a, b| rank(a).total_cmp(&rank(b)))
        && rank(&surest) >= LEAST_CONFIDENCE
    {
        if !is_joined(&surest.run) {
            surest.run.trim(poses);
        }
        if surest.run.act == Act::Stand {
            surest.confidence *= if surest.run.poses.start == 0 { STAND_COMES_FIRST } else { STAND_COMES_LATER };
        }
        let is_free = |(run, _): &(Run, f32)| run.act != surest.run.act && overlap(run, &surest.run) == 0;
        offers.iter_mut().for_each(|offers| offers.retain(is_free));
        found.push(surest);
    }
    found.sort_by_key(|it| it.run.poses.start);
    let ends = std::iter::once(0).chain(found.iter().map(|it| it.run.poses.end));
    let gaps = ends.zip(found.iter().map(|it| it.run.poses.start).chain([poses.len()]));
    let other =
        |run: Run| Found { confidence: fits(run.act, &poses[run.poses.clone()]).exp().min(1.0), run, has_role: false };
    let others: Vec<Found> = gaps
        .flat_map(|(start, end)| splits.best(start..end))
        .flat_map(|run| if is_joined(&run) { vec![run] } else { run.blows(poses) })
        .map(other)
        .collect();
    found.extend(others);
    found.sort_by_key(|it| it.run.poses.start);
    found
}
