//! Chooses the runs for the roles together, as no pose can have two, and then splits what is left.

use std::ops::Range;

use crate::order::Judge;
use crate::roles::FAMILIES;
use crate::runs::{ACTS, Series, Stretch, TRAINED, best_split, candidates};
use crate::{Act, Label, Run, Seam, Seen, Standing};

/// A role is left out if its best run is less likely than this.
const LEAST_CONFIDENCE: f32 = 0.08;
/// The most poses of a knockdown before it lands, and how far after its run the landing may be.
const LONGEST_FALL: usize = 7;
const LATE_LANDING: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub run: Run,
    /// Whether it is the one run chosen for standing, walking, crouching, jumping, being struck or a knockdown.
    pub has_role: bool,
    /// The chance that it is what it was taken for, from 0 to 1.
    pub confidence: f32,
    chances: [f32; ACTS],
}

impl Found {
    /// The chance that it shows `act`, by its looks alone.
    pub fn chance(&self, act: Act) -> f32 {
        self.chances[act as usize]
    }
}

/// A stretch of poses, with its chance of having a role.
type Offer = (Range<usize>, f32);

fn overlap(one: &Range<usize>, other: &Range<usize>) -> usize {
    one.end.min(other.end).saturating_sub(one.start.max(other.start))
}

/// The run with the best chance. Its confidence counts the runs much like it too.
fn best_offer(act: Act, offers: &[Offer]) -> Option<(Run, f32)> {
    let (best, _) = offers.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let alike = offers.iter().filter(|(poses, _)| overlap(poses, best) * 2 > best.len().min(poses.len()));
    Some((Run { poses: best.clone(), act }, alike.map(|(_, chance)| chance).sum()))
}

/// One fall, which ends flat on the ground. The landing may be among the poses up to `limit`.
fn one_fall(run: Range<usize>, limit: usize, poses: &[Seen]) -> Range<usize> {
    let has_landed = |at: &usize| poses[*at].chance(Label::Lying) > 0.5;
    let end = (run.end - 1..limit.min(run.end + LATE_LANDING)).find(has_landed).map_or(run.end, |at| at + 1);
    let flatness = |at: usize| poses[at].chance(Label::Lying) - poses[at].height;
    let best = (run.start..end).map(flatness).fold(f32::MIN, f32::max);
    let is_flat = |at: &usize| flatness(*at) > best - 0.1;
    let landing = (run.start..end).find(is_flat).unwrap_or(run.start);
    run.start.max(landing.saturating_sub(LONGEST_FALL))
        ..landing + (landing..end).take(3).take_while(is_flat).count().max(1)
}

/// Every pose in a run, in order. `seams` has the seam before each pose, and `standing` is the standing pose if it is
/// among them. Only the roles for which `is_wanted` holds are given.
pub fn recognise(
    poses: &[Seen],
    seams: &[Seam],
    standing: Option<Standing>,
    is_wanted: impl Fn(Act) -> bool,
) -> Vec<Found> {
    let stretches = Series::new(poses, seams).stretches(&TRAINED);
    let candidates = candidates(&stretches);
    let judge = Judge::new(poses, &candidates, standing.map(|standing| standing.at));
    let offers = |claims: Vec<f64>| candidates.iter().zip(claims).map(|(it, claim)| (it.poses.clone(), claim as f32));
    let claims = FAMILIES.into_iter().flat_map(|family| judge.claims(family, &is_wanted));
    let mut open: Vec<(Act, Vec<Offer>)> = claims.map(|(act, claims)| (act, offers(claims).collect())).collect();
    // The stand goes first, and then the surest.
    let rank = |(run, confidence): &(Run, f32)| confidence + f32::from(run.act == Act::Stand);
    let mut found: Vec<Found> = Vec::new();
    while let Some((mut run, mut confidence)) = (open.iter().filter_map(|(act, offers)| best_offer(*act, offers)))
        .filter(|offer| rank(offer) >= LEAST_CONFIDENCE)
        .max_by(|a, b| rank(a).total_cmp(&rank(b)))
    {
        if run.act == Act::Knockdown && !seams[run.poses.clone()].contains(&Seam::Joined) {
            let is_taken = |at: usize| found.iter().any(|other| other.run.poses.contains(&at));
            let is_off_limits = |&at: &usize| is_taken(at) || seams.get(at + 1) == Some(&Seam::Joined);
            let limit = (run.poses.end..poses.len()).find(is_off_limits).unwrap_or(poses.len());
            run.poses = one_fall(run.poses, limit, poses);
        }
        // Every role is judged against the stand, but outlives the choice of a stand that is only nearly right.
        let footing = standing.map_or(1.0, |standing| standing.confidence);
        confidence *= if run.act == Act::Stand { footing } else { footing.sqrt() };
        open.retain(|(act, _)| *act != run.act);
        open.iter_mut().for_each(|(_, offers)| offers.retain(|(poses, _)| overlap(poses, &run.poses) == 0));
        let chances = Act::ALL.map(|act| f32::from(act == run.act));
        found.push(Found { run, has_role: true, confidence, chances });
    }
    found.sort_by_key(|it| it.run.poses.start);
    let ends = std::iter::once(0).chain(found.iter().map(|it| it.run.poses.end));
    let gaps = ends.zip(found.iter().map(|it| it.run.poses.start).chain([poses.len()]));
    let other = |stretch: &Stretch| {
        let chances = stretch.chances();
        let likeliest = Act::ALL.into_iter().zip(chances).max_by(|a, b| a.1.total_cmp(&b.1));
        let (act, confidence) = likeliest.unwrap_or((Act::Effect, 0.0));
        Found { run: Run { poses: stretch.poses.clone(), act }, has_role: false, confidence, chances }
    };
    let others: Vec<Found> = gaps.flat_map(|(start, end)| best_split(&stretches, start..end)).map(other).collect();
    found.extend(others);
    found.sort_by_key(|it| it.run.poses.start);
    found
}
