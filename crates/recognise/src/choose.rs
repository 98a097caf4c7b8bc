//! Chooses the runs for the roles together, as no pose can have two, and then splits what is left.

use std::cmp::Reverse;
use std::ops::Range;

use crate::order::Judge;
use crate::roles::Role;
use crate::runs::{ACTS, Series, Stretch, best_split, candidates};
use crate::trim::{one_descent, one_fall};
use crate::{Act, Run, Seam, Seen, Standing};

/// Real art is less like the examples than they are like each other, so the network's scores are scaled down. That alone
/// would favour short runs, as there are more ways to have them, so each run also has a cost.
const TEMPERING: [f32; 2] = [0.6, 0.32];
/// Offers that are less likely than this are not looked at.
const LEAST_OFFER: f64 = 0.0003;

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

/// The run that is expected to have most in common with the true one. Its confidence counts the runs much like it too.
fn best_offer(role: &Role, offers: &[Offer]) -> Option<(Run, f32)> {
    let expected = |run: &Run| {
        let shared = |other: &Range<usize>| run.overlap(other) as f32 / run.poses.len().max(other.len()) as f32;
        let length = run.poses.len() as f32;
        offers.iter().map(|(other, chance)| chance * shared(other)).sum::<f32>() * length.powf(role.for_length)
    };
    let runs = offers.iter().map(|(poses, _)| Run { poses: poses.clone(), act: role.act() });
    let (_, best) = runs.map(|run| (expected(&run), run)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let alike = offers.iter().filter(|(poses, _)| best.overlap(poses) * 2 > best.poses.len().min(poses.len()));
    let confidence = alike.map(|(_, chance)| chance).sum::<f32>().min(1.0);
    Some((best, confidence)).filter(|_| confidence >= role.least_confidence)
}

/// What is left of an offer once `taken` has its poses.
fn without(taken: &Run, (poses, chance): Offer) -> Option<Offer> {
    let sides = [poses.start..poses.end.min(taken.poses.start), poses.start.max(taken.poses.end)..poses.end];
    let left = sides.into_iter().max_by_key(Range::len).filter(|left| !left.is_empty())?;
    let share = left.len() as f32 / poses.len() as f32;
    Some((left, chance * share))
}

/// Every pose in a run, in order. `seams` has the seam before each pose, and `standing` is the standing pose if it is
/// among them. Only the roles for which `is_wanted` holds are given.
pub fn recognise(
    poses: &[Seen],
    seams: &[Seam],
    standing: Option<Standing>,
    is_wanted: impl Fn(Act) -> bool,
) -> Vec<Found> {
    let stretches = Series::new(poses, seams).stretches();
    let candidates = candidates(&stretches, TEMPERING);
    let judge = Judge::new(poses, &candidates, standing.map(|standing| standing.at));
    let offers = |claims: Vec<f64>| {
        let likely = candidates.iter().zip(claims).filter(|(_, claim)| *claim > LEAST_OFFER);
        likely.map(|(it, claim)| (it.poses.clone(), claim as f32)).collect()
    };
    let claims = judge.claims(is_wanted).into_iter();
    let mut open: Vec<(&Role, Vec<Offer>)> = claims.map(|(role, claims)| (role, offers(claims))).collect();
    // The stand goes first and then the surest, but a knockdown would take the flinch that leads into it.
    open.sort_by_cached_key(|(role, offers)| {
        let confidence = best_offer(role, offers).map_or(0.0, |(_, confidence)| confidence);
        (role.act() != Act::Stand, role.act() == Act::Knockdown, Reverse(confidence.to_bits()))
    });
    let mut found: Vec<Found> = Vec::new();
    for (role, offers) in open {
        let left = |offer| found.iter().try_fold(offer, |offer, taken| without(&taken.run, offer));
        let offers: Vec<Offer> = offers.into_iter().filter_map(left).collect();
        let Some((mut run, mut confidence)) = best_offer(role, &offers) else { continue };
        let may_be_trimmed = !seams[run.poses.clone()].contains(&Seam::Joined);
        if run.act == Act::Crouch && may_be_trimmed {
            run.poses = one_descent(run.poses, poses);
        } else if run.act == Act::Knockdown && may_be_trimmed {
            let is_taken = |at: usize| found.iter().any(|other| other.run.poses.contains(&at));
            let is_off_limits = |&at: &usize| is_taken(at) || seams.get(at + 1) == Some(&Seam::Joined);
            let limit = (run.poses.end..poses.len()).find(is_off_limits).unwrap_or(poses.len());
            let is_bound = |&at: &usize| is_taken(at) || seams[at] == Seam::Joined || seams[at + 1] == Seam::Break;
            let first = (0..run.poses.start).rfind(is_bound).map_or(0, |at| at + 1);
            run.poses = one_fall(run.poses, first..limit, poses);
        }
        // Every role is judged against the stand, but outlives the choice of a stand that is only nearly right.
        let footing = standing.map_or(1.0, |standing| standing.confidence);
        confidence *= if run.act == Act::Stand { footing } else { footing.sqrt() };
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
