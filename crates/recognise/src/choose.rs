//! Chooses the runs for the roles together, as no pose can have two, and then splits what is left.

use std::collections::HashMap;
use std::ops::Range;

use crate::evidence::Judge;
use crate::order;
use crate::roles::Role;
use crate::runs::{ACTS, Candidate, Series, Stretch, best_split, candidates};
use crate::trim::{blow_by_blow, flinch_into, trimmed};
use crate::{Act, Run, Seam, Seen, Standing};

/// Real art is less like the examples than they are like each other, so the network's scores are scaled down. That alone
/// would favour short runs, as there are more ways to have them, so each run also has a cost.
const TEMPERING: [f32; 2] = [0.78, 0.32];
/// The order in which the roles choose. A knockdown would take the flinch that leads into it, and a crouch a fall to the knees.
const TURNS: [Act; 6] = [Act::Stand, Act::Walk, Act::Struck, Act::Knockdown, Act::Crouch, Act::Jump];
/// The chance that the poses which lead into the fall are the ones for being struck: if another run claims that and is
/// shortly before them, and if not.
const LEADS_INTO_FALL: [f32; 2] = [0.5, 0.84];
/// In poses.
const SHORTLY: usize = 48;
/// A role's rival runs often serve as well, so a guess is right about as often as its chance to this power.
const CALIBRATION: f32 = 0.62;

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

/// The chance that each candidate has a role.
struct Claim<'a> {
    role: &'a Role,
    runs: Vec<(&'a Range<usize>, f32)>,
    /// The same for each pose, wherever on the sheet it is repeated.
    poses: Vec<f32>,
}

impl<'a> Claim<'a> {
    fn new(role: &'a Role, candidates: &'a [Candidate], chances: Vec<f64>, originals: &[usize]) -> Self {
        let runs: Vec<_> = candidates.iter().zip(chances).map(|(it, chance)| (&it.poses, chance as f32)).collect();
        let mut sums = vec![0.0; originals.len()];
        for &(run, chance) in &runs {
            let own = &originals[run.clone()];
            let distinct = own.iter().enumerate().filter(|(at, original)| !own[..*at].contains(original));
            distinct.for_each(|(_, &original)| sums[original] += chance);
        }
        let poses = originals.iter().map(|&original| sums[original]).collect();
        Self { role, runs, poses }
    }

    /// The best run beside those that are `taken`, and the share of its poses that are expected to be right.
    fn best(&self, taken: &[Found]) -> Option<(Run, f32)> {
        let role = self.role;
        let share = |run: &Range<usize>| self.poses[run.clone()].iter().sum::<f32>() / run.len() as f32;
        let worth = |&(run, chance): &(&'a Range<usize>, f32)| {
            (run, share(run) * (run.len() as f32).powf(role.for_length) * chance.powf(role.for_wholeness))
        };
        let free =
            self.runs.iter().filter(|(run, chance)| *chance > 0.0 && taken.iter().all(|it| it.run.overlap(run) == 0));
        let (best, _) = free.map(worth).rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((Run { poses: best.clone(), act: role.act() }, share(best).min(1.0)))
    }
}

/// Where each pose is first drawn.
fn originals(poses: &[Seen]) -> Vec<usize> {
    let mut firsts = HashMap::new();
    poses.iter().enumerate().map(|(at, pose)| *firsts.entry(pose.grid.blocks.as_flattened()).or_insert(at)).collect()
}

/// Some poses, and the chance that they have a role.
type Choice = (Range<usize>, f32);

/// A series of poses, with the runs that have been given roles so far.
struct Casting<'a> {
    poses: &'a [Seen],
    seams: &'a [Seam],
    taken: Vec<Found>,
}

impl Casting<'_> {
    /// How far a run could grow without taking the poses of another. `None` if it is an animation for certain.
    fn room_around(&self, run: &Range<usize>) -> Option<Range<usize>> {
        let (seams, is_taken) = (self.seams, |at: usize| self.taken.iter().any(|other| other.run.poses.contains(&at)));
        let ends_it = |&at: &usize| is_taken(at) || seams.get(at + 1) == Some(&Seam::Joined);
        let starts_it = |&at: &usize| is_taken(at) || seams[at] == Seam::Joined || seams[at + 1] == Seam::Break;
        let start = (0..run.start).rfind(starts_it).map_or(0, |at| at + 1);
        let end = (run.end..seams.len()).find(ends_it).unwrap_or(seams.len());
        (!seams[run.clone()].contains(&Seam::Joined)).then_some(start..end)
    }

    fn own_run(&self, claim: &Claim<'_>) -> Option<Choice> {
        let (run, chance) = claim.best(&self.taken)?;
        Some((self.room_around(&run.poses).map_or(run.poses.clone(), |room| trimmed(&run, room, self.poses)), chance))
    }

    /// Many sheets draw being struck only as the start of the `fall`.
    fn flinch(&self, fall: &Claim<'_>, rival: Option<&Choice>) -> Option<Choice> {
        let (Run { poses: fall, .. }, chance) = fall.best(&self.taken)?;
        let flinch = flinch_into(fall.clone(), self.room_around(&fall)?, self.poses)?;
        let [with_rival, alone] = LEADS_INTO_FALL;
        let has_rival = rival.is_some_and(|(run, _)| (run.start + 1..run.end + SHORTLY).contains(&flinch.end));
        Some((flinch, chance * if has_rival { with_rival } else { alone }))
    }
}

/// The runs for the roles, in order.
fn with_roles(
    (poses, seams): (&[Seen], &[Seam]),
    candidates: &[Candidate],
    standing: Option<Standing>,
    is_wanted: impl Fn(Act) -> bool,
) -> Vec<Found> {
    let judge = Judge::new(poses, candidates, standing.map(|standing| standing.at));
    let originals = originals(poses);
    let claim = |(role, chances)| Claim::new(role, candidates, chances, &originals);
    let claims: Vec<Claim<'_>> = order::claims(&judge, is_wanted).into_iter().map(claim).collect();
    let claim_to = |act| claims.iter().find(|claim| claim.role.act() == act);
    let mut casting = Casting { poses, seams, taken: Vec::new() };
    for claim @ Claim { role, .. } in TURNS.into_iter().filter_map(claim_to) {
        let (act, own) = (role.act(), casting.own_run(claim));
        let fall = claim_to(Act::Knockdown).filter(|_| act == Act::Struck);
        let flinch = fall.and_then(|fall| casting.flinch(fall, own.as_ref()));
        let worth = |(run, chance): &Choice| chance * role.looks(&poses[run.clone()]).powf(role.for_looks);
        let best = own.into_iter().chain(flinch).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        let Some((poses, chance)) = best.filter(|best| worth(best) >= role.least_worth) else { continue };
        // Every role is judged against the stand, but outlives the choice of a stand that is only nearly right.
        let footing = standing.map_or(1.0, |standing| standing.confidence);
        let confidence = (chance * if act == Act::Stand { footing } else { footing.sqrt() }).powf(CALIBRATION);
        let chances = Act::ALL.map(|other| f32::from(other == act));
        casting.taken.push(Found { run: Run { poses, act }, has_role: true, confidence, chances });
    }
    casting.taken.sort_by_key(|it| it.run.poses.start);
    casting.taken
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
    let mut found = with_roles((poses, seams), &candidates(&stretches, TEMPERING), standing, is_wanted);
    let ends = std::iter::once(0).chain(found.iter().map(|it| it.run.poses.end));
    let gaps = ends.zip(found.iter().map(|it| it.run.poses.start).chain([poses.len()]));
    let other = |stretch: &Stretch| {
        let chances = stretch.chances();
        let likeliest = Act::ALL.into_iter().zip(chances).max_by(|a, b| a.1.total_cmp(&b.1));
        let (act, confidence) = likeliest.unwrap_or((Act::Effect, 0.0));
        let is_several = act == Act::Attack && !seams[stretch.poses.clone()].contains(&Seam::Joined);
        let parts = if is_several { blow_by_blow(stretch.poses.clone(), poses) } else { vec![stretch.poses.clone()] };
        parts.into_iter().map(move |poses| Found { run: Run { poses, act }, has_role: false, confidence, chances })
    };
    let others: Vec<Found> = gaps.flat_map(|(start, end)| best_split(&stretches, start..end)).flat_map(other).collect();
    found.extend(others);
    found.sort_by_key(|it| it.run.poses.start);
    found
}
