//! What each run's looks and place say of its having a role, before its neighbours are looked at. Odds are measured against
//! a sheet whose runs are all by chance.

use crate::roles::{Labels, Role};
use crate::runs::Candidate;
use crate::{Act, LONGEST, Seen};

/// About how many of a sheet's runs show any one act.
const BY_CHANCE: f64 = 0.023;
/// The chance that even the largest sheet has a role.
const MOST_PRESENT: f64 = 0.99;
/// The least that looks can give, as art may be unlike all the examples: to a pose of a run with a role, to that run, to a
/// pose of a passage, and to one in other colours than the stand's.
const UNLIKE_POSE: f32 = 0.0027;
const UNLIKE_RUN: f64 = 0.041;
const UNLIKE_PASSAGE: f32 = 0.18;
const UNLIKE_BODY: f64 = 0.043;
/// How far the poses alone can make a run count, when the second network takes it for something else.
const BY_POSES: f64 = 0.041;
/// The power by which the first network has its say, beside the second.
const SAY_OF_POSES: f64 = 0.57;
/// The power by which each pose of a passage has its say. Poses that are alike mislead alike, so it is well under 1.
const SAY_OF_A_POSE: f32 = 0.2;
/// About how well a pose that is taken at random fits a passage.
const USUAL_FIT: f32 = 0.19;
/// What a run loses from its log-odds: for each standing height by which it is too tall or too low, for a blow in it, for
/// each unit of distance by which it is too like the stand, for being all in another palette, and for clutter.
const AGAINST_HEIGHT: f32 = 11.0;
const AGAINST_BLOW: f32 = 1.2;
const AGAINST_STILLNESS: f32 = 19.0;
const AGAINST_CLUTTER: f32 = 5.0;
const AGAINST_PALETTE: f32 = 2.2;
/// The odds that the stand is a run with a later copy of the standing pose, as the first may be a sample of its colours, and
/// what each unit of distance from that pose takes from their logarithm.
const OTHER_STAND: f64 = 0.2;
const AGAINST_OTHER_STAND: f64 = 30.0;
/// The odds that a passage goes on past a run that does not show the fighter.
const PAST_EFFECT: f64 = 0.64;
/// A run that looks this much like its role is a fair example of it, and the power by which that counts when it is astray.
const FAIR_LOOKS: f64 = 0.44;
const LOOKS_ASTRAY: f64 = 1.3;

pub struct Judge<'a> {
    poses: &'a [Seen],
    pub candidates: &'a [Candidate],
    standing: Option<usize>,
    /// The chance that each candidate shows the fighter, and about how many runs do.
    bodies: Vec<f64>,
    runs: f64,
    /// The share of those runs that come before each candidate.
    progress: Vec<f64>,
}

/// Each list has odds for each candidate.
pub struct Evidence {
    pub role: &'static Role,
    /// That it leads up to the role, that it has the role in its passage, and that it is a sequel to it.
    pub prelude: Vec<f64>,
    pub own: Vec<f64>,
    pub sequel: Vec<f64>,
    /// That it has the role, if that may be anywhere.
    pub anywhere: Vec<f64>,
    /// That it is where the role is, by its place alone.
    places: Vec<f64>,
    /// The chances that the sheet lacks the role, and that it is away from its family.
    lacking: f64,
    pub astray: f64,
}

impl Evidence {
    /// The odds that it is not in the passage, if it has this chance of being astray.
    pub fn left_out(&self, astray: f64) -> f64 {
        self.lacking + astray * self.anywhere.iter().sum::<f64>()
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

impl<'a> Judge<'a> {
    pub fn new(poses: &'a [Seen], candidates: &'a [Candidate], standing: Option<usize>) -> Self {
        let bodies: Vec<f64> = candidates.iter().map(|it| it.mean(poses, |pose| pose.body)).collect();
        let runs = candidates.iter().zip(&bodies).map(|(it, body)| it.chance * body).sum::<f64>().max(1.0);
        let pass = |passed: &mut f64, (it, body): (&Candidate, &f64)| {
            Some(std::mem::replace(passed, *passed + it.chance * body / runs))
        };
        let progress = candidates.iter().zip(&bodies).scan(0.0, pass).collect();
        Self { poses, candidates, standing, bodies, runs, progress }
    }

    /// How much each candidate looks like a role, from 0 to about 1. Both networks have a say.
    fn likenesses(&self, role: &Role) -> Vec<f64> {
        let logs: Vec<f32> = self.poses.iter().map(|pose| (pose.fit(role.labels) + UNLIKE_POSE).ln()).collect();
        let likeness = |candidate: &Candidate| {
            let as_a_run: f32 = role.acts.iter().map(|&(act, share)| candidate.chances[act as usize] * share).sum();
            // The mean is of logarithms, so that a pose from another move tells against the whole run.
            let logs = &logs[candidate.poses.clone()];
            let mean = logs.iter().sum::<f32>() / logs.len() as f32;
            let best = logs.iter().copied().fold(f32::MIN, f32::max);
            let as_poses = f64::from(best.exp() * role.peak + mean.exp() * (1.0 - role.peak));
            (f64::from(as_a_run) + BY_POSES * as_poses) * as_poses.powf(SAY_OF_POSES)
        };
        self.candidates.iter().map(likeness).collect()
    }

    /// What plain measures make of a candidate's odds of having a role. They hold in art that misleads the networks.
    fn fitness(&self, role: &Role, candidate: &Candidate) -> f64 {
        let poses = &self.poses[candidate.poses.clone()];
        let most = |of: fn(&Seen) -> f32| poses.iter().map(of).fold(f32::MIN, f32::max);
        let least = |of: fn(&Seen) -> f32| poses.iter().map(of).fold(f32::MAX, f32::min);
        let (lowest, [floor, ceiling]) = (least(|pose| pose.height), role.lowest);
        let faults = AGAINST_HEIGHT * (lowest - lowest.max(floor).min(ceiling)).abs()
            + AGAINST_BLOW * most(Seen::blow)
            + AGAINST_PALETTE * least(|pose| pose.recoloured)
            + AGAINST_CLUTTER * candidate.mean(self.poses, |pose| pose.clutter) as f32
            + AGAINST_STILLNESS * (role.least_change - most(|pose| pose.from_stand)).max(0.0);
        let has_standing_pose = self.standing.is_some_and(|at| candidate.poses.contains(&at));
        let is_soon_after = self.standing.is_some_and(|at| (at..at + LONGEST).contains(&candidate.poses.start));
        let for_standing_pose = match role.act() {
            Act::Stand if has_standing_pose => self.runs,
            Act::Stand if is_soon_after => {
                self.runs * OTHER_STAND * (-AGAINST_OTHER_STAND * f64::from(least(|pose| pose.from_stand))).exp()
            }
            act => f64::from(act != Act::Stand && !has_standing_pose),
        };
        for_standing_pose * f64::from(-faults).exp()
    }

    /// The chance that each candidate is a run, weighted by where a role tends to be. They add up to about 1.
    fn places(&self, role: &Role) -> Vec<f64> {
        let place = |(candidate, progress): (&Candidate, &f64)| candidate.chance * role.lateness.powf(*progress);
        let places: Vec<f64> = self.candidates.iter().zip(&self.progress).map(place).collect();
        let all = dot(&places, &self.bodies).max(f64::MIN_POSITIVE.sqrt());
        places.into_iter().map(|place| place / all).collect()
    }

    /// The odds that each candidate is in a passage of such poses, times `chance`. If it does not show the fighter, they are
    /// `otherwise`.
    fn among(&self, (labels, chance): (Labels, f64), otherwise: f64) -> Vec<f64> {
        let odds = |pose: &Seen| (pose.fit(labels) + UNLIKE_PASSAGE) / (USUAL_FIT + UNLIKE_PASSAGE);
        let logs: Vec<f32> = self.poses.iter().map(|pose| odds(pose).ln() * SAY_OF_A_POSE).collect();
        let odds = |(candidate, body): (&Candidate, &f64)| {
            let looks = f64::from(logs[candidate.poses.clone()].iter().sum::<f32>()).exp();
            (body + UNLIKE_BODY) * chance * looks + (1.0 - body) * otherwise
        };
        self.candidates.iter().zip(&self.bodies).map(odds).collect()
    }

    /// `untidiness` multiplies its chance of being astray.
    pub fn of_role(&self, role: &'static Role, untidiness: f64) -> Evidence {
        let present = MOST_PRESENT / (1.0 + (role.runs_needed / self.runs).powi(3));
        let (likenesses, places) = (self.likenesses(role), self.places(role));
        let alike = self.among((role.labels, 1.0), 0.0);
        let odds = |((candidate, alike), likeness): ((&Candidate, &f64), &f64)| {
            self.fitness(role, candidate) * present * alike * (likeness / BY_CHANCE + UNLIKE_RUN)
        };
        let odds: Vec<f64> = self.candidates.iter().zip(&alike).zip(&likenesses).map(odds).collect();
        // With no neighbours to go by, looks count for much more.
        let anywhere =
            |((place, odds), likeness): ((&f64, &f64), &f64)| place * odds * (likeness / FAIR_LOOKS).powf(LOOKS_ASTRAY);
        let astray = (role.astray * untidiness).min(MOST_PRESENT);
        let in_passage = (1.0 - astray) * (1.0 - role.preludes.1) * (1.0 - role.goes_on);
        Evidence {
            role,
            prelude: self.among(role.preludes, PAST_EFFECT),
            own: odds.iter().map(|odds| odds * in_passage).collect(),
            sequel: alike.iter().map(|odds| odds * role.goes_on).collect(),
            anywhere: places.iter().zip(&odds).zip(&likenesses).map(anywhere).collect(),
            places,
            lacking: 1.0 - present,
            astray,
        }
    }

    /// The odds that a passage begins at each pose. If its `first` role is in another file, it begins with the sheet.
    pub fn openings(&self, first: Option<&Evidence>) -> Vec<f64> {
        let mut odds = vec![0.0; self.poses.len() + 1];
        match first {
            Some(first) => {
                self.candidates.iter().zip(&first.places).for_each(|(it, place)| odds[it.poses.start] += place)
            }
            None => odds[0] = 1.0,
        }
        odds
    }
}
