//! Weighs each run's claim to each role, by its looks and by its neighbours.
//!
//! A sheet has many runs that look like a walk or a flinch. *The* walk is mostly in a passage that begins with the stand
//! and has the crouch and the jump too, and *the* flinch in one that goes on to the falls. So each order of a family of
//! roles is a hidden Markov model, which is matched against every way to split the sheet into runs. A role that is not
//! in the passage may be anywhere, or nowhere. Odds are measured against a sheet whose runs are all by chance.

use crate::roles::{Family, HURT, Labels, MOVING, Role};
use crate::runs::Candidate;
use crate::{Act, Seen};

/// About how many of a sheet's runs show any one act.
const BY_CHANCE: f64 = 0.02;
/// How much a role's looks are discounted on a sheet where many runs have them.
const FOR_COMMONNESS: f64 = 0.069;
/// The chance that the sheet keeps to no order at all.
const UNORDERED: f64 = 0.098;
/// Whoever keeps the moving poses together keeps the hurt ones so too. Their chance of straying is multiplied by the first
/// of these, and by the second too if all the moving poses have strayed.
const UNTIDINESS: [f64; 2] = [0.15, 2.1];
/// The chance that even the largest sheet has a role.
const MOST_PRESENT: f64 = 0.99;
/// The least that looks can give, as art may be unlike all the examples: to a pose of a run with a role, to that run, to a
/// pose of a passage, and to one in other colours than the stand's.
const UNLIKE_POSE: f32 = 0.0011;
const UNLIKE_RUN: f64 = 0.036;
const UNLIKE_PASSAGE: f32 = 0.074;
const UNLIKE_BODY: f64 = 0.029;
/// How far the poses alone can make a run count, when the second network takes it for something else.
const BY_POSES: f64 = 0.041;
/// The powers by which the second network and the first have their say.
const SAYS: [f64; 2] = [0.97, 0.59];
/// The power by which each pose of a passage has its say. Poses that are alike mislead alike, so it is well under 1.
const SAY_OF_A_POSE: f32 = 0.2;
/// About how well a pose that is taken at random fits a passage.
const USUAL_FIT: f32 = 0.19;
/// How much a run loses for each standing height by which it is too tall.
const AGAINST_HEIGHT: f32 = 15.0;
/// The odds that a passage goes on past a run that does not show the fighter.
const PAST_EFFECT: f64 = 0.64;
/// A run that looks this much like its role is a fair example of it, and the power by which that counts when it is astray.
const FAIR_LOOKS: f64 = 0.44;
const LOOKS_ASTRAY: f64 = 1.3;

/// For each role, the chance that each candidate has it.
pub type Claims = Vec<(&'static Role, Vec<f64>)>;

pub struct Judge<'a> {
    poses: &'a [Seen],
    candidates: &'a [Candidate],
    standing: Option<usize>,
    /// The chance that each candidate shows the fighter, and about how many runs do.
    bodies: Vec<f64>,
    runs: f64,
    /// The share of those runs that come before each candidate.
    progress: Vec<f64>,
}

/// What is known of a role before the order is looked at. Each list has odds for each candidate.
struct Evidence {
    /// That it leads up to the role, that it has the role in its passage, and that it is a sequel to it.
    prelude: Vec<f64>,
    own: Vec<f64>,
    sequel: Vec<f64>,
    /// That it has the role, if that may be anywhere.
    anywhere: Vec<f64>,
    /// That the sheet lacks the role.
    lacking: f64,
    astray: f64,
    sequel_serves: f64,
}

/// The odds of one order of some roles, each candidate's share of them in each role, and the sum of the shares that are astray.
struct Weight {
    odds: f64,
    shares: Vec<Vec<f64>>,
    strays: f64,
}

impl Evidence {
    /// The odds that it is not in the passage, if it has this chance of being astray.
    fn left_out(&self, astray: f64) -> f64 {
        self.lacking + astray * self.anywhere.iter().sum::<f64>()
    }
}

fn add(sums: &mut [f64], values: &[f64], weight: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
}

fn fit(pose: &Seen, labels: Labels) -> f32 {
    labels.iter().map(|&(label, share)| pose.chance(label) * share).sum()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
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
        let logs: Vec<f32> = self.poses.iter().map(|pose| (fit(pose, role.labels) + UNLIKE_POSE).ln()).collect();
        let likeness = |candidate: &Candidate| {
            let as_a_run: f32 = role.acts.iter().map(|&(act, share)| candidate.chances[act as usize] * share).sum();
            // The mean is of logarithms, so that a pose from another move tells against the whole run.
            let logs = &logs[candidate.poses.clone()];
            let (best, mean) =
                (logs.iter().copied().fold(f32::MIN, f32::max), logs.iter().sum::<f32>() / logs.len() as f32);
            let as_poses = f64::from(best.exp() * role.peak + mean.exp() * (1.0 - role.peak));
            let lowest = self.poses[candidate.poses.clone()].iter().map(|pose| pose.height).fold(f32::MAX, f32::min);
            let too_tall = (lowest - role.lowest).max(0.0);
            (f64::from(as_a_run) + BY_POSES * as_poses).powf(SAYS[0]) * as_poses.powf(SAYS[1])
                / f64::from(1.0 + too_tall * AGAINST_HEIGHT)
        };
        self.candidates.iter().map(likeness).collect()
    }

    /// The chance that each candidate is a run, weighted by where a role tends to be. They add up to about 1.
    fn places(&self, role: &Role) -> Vec<f64> {
        let weights: Vec<f64> = self.progress.iter().map(|progress| role.lateness.powf(*progress)).collect();
        let places: Vec<f64> = self.candidates.iter().zip(weights).map(|(it, weight)| it.chance * weight).collect();
        let all = dot(&places, &self.bodies).max(f64::MIN_POSITIVE.sqrt());
        places.into_iter().map(|place| place / all).collect()
    }

    /// The odds that each candidate is in a passage of such poses, times `chance`. If it does not show the fighter, they are
    /// `otherwise`.
    fn among(&self, (labels, chance): (Labels, f64), otherwise: f64) -> Vec<f64> {
        let odds = |pose| (fit(pose, labels) + UNLIKE_PASSAGE) / (USUAL_FIT + UNLIKE_PASSAGE);
        let logs: Vec<f32> = self.poses.iter().map(|pose| odds(pose).ln() * SAY_OF_A_POSE).collect();
        let odds = |(candidate, body): (&Candidate, &f64)| {
            let looks = f64::from(logs[candidate.poses.clone()].iter().sum::<f32>()).exp();
            (body + UNLIKE_BODY) * chance * looks + (1.0 - body) * otherwise
        };
        self.candidates.iter().zip(&self.bodies).map(odds).collect()
    }

    fn of_role(&self, role: &Role, untidiness: f64) -> Evidence {
        let present = MOST_PRESENT / (1.0 + (role.runs_needed / self.runs).powi(3));
        let (likenesses, is_stand) = (self.likenesses(role), role.act() == Act::Stand);
        let runs = self.candidates.iter().zip(&self.bodies).zip(&likenesses);
        let usual = runs.map(|((it, body), likeness)| it.chance * body * likeness).sum::<f64>() / self.runs;
        let alike = self.among((role.labels, 1.0), 0.0);
        let odds = |((candidate, alike), likeness): ((&Candidate, &f64), &f64)| {
            let may_have_it = is_stand == self.standing.is_some_and(|at| candidate.poses.contains(&at));
            f64::from(may_have_it) * present * alike * (likeness / (BY_CHANCE + FOR_COMMONNESS * usual) + UNLIKE_RUN)
        };
        let odds: Vec<f64> = self.candidates.iter().zip(&alike).zip(&likenesses).map(odds).collect();
        // With no neighbours to go by, looks count for much more.
        let anywhere = |((place, odds), likeness): ((f64, &f64), &f64)| match is_stand {
            true => place * odds * self.runs,
            false => place * odds * (likeness / FAIR_LOOKS).powf(LOOKS_ASTRAY),
        };
        let astray = (role.astray * untidiness).min(MOST_PRESENT);
        let in_passage = (1.0 - astray) * (1.0 - role.preludes.1) * (1.0 - role.goes_on);
        Evidence {
            prelude: self.among(role.preludes, PAST_EFFECT),
            own: odds.iter().map(|odds| odds * in_passage).collect(),
            sequel: alike.iter().map(|odds| odds * role.goes_on).collect(),
            anywhere: self.places(role).into_iter().zip(&odds).zip(&likenesses).map(anywhere).collect(),
            lacking: 1.0 - present,
            astray,
            sequel_serves: role.sequel_serves,
        }
    }

    /// The odds that a passage begins at each pose. If its stand is in another file, it begins at the first.
    fn openings(&self, first: &Role) -> Vec<f64> {
        let (mut odds, is_stand) = (vec![0.0; self.poses.len() + 1], first.act() == Act::Stand);
        for (candidate, place) in self.candidates.iter().zip(self.places(first)) {
            odds[candidate.poses.start] += if is_stand { candidate.chance } else { place };
        }
        if is_stand && self.standing.is_none() {
            odds[1..].fill(0.0);
        }
        odds
    }

    /// How well one order fits, for a passage that begins with these odds at each pose.
    fn weigh(&self, openings: &[f64], roles: &[&Evidence]) -> Weight {
        let (places, candidates) = (openings.len(), || self.candidates.iter().enumerate());
        // For each role and pose, the odds of all that is before: if the role is due there, if its run begins there, and if a
        // sequel does.
        let (mut due, mut begins) = (vec![openings.to_vec()], Vec::new());
        for (rank, role) in roles.iter().enumerate() {
            let (mut led, mut within) = (due[rank].clone(), vec![0.0; places]);
            for (number, Candidate { poses, onward, .. }) in candidates() {
                led[poses.end] += onward * led[poses.start] * role.prelude[number];
                within[poses.end] +=
                    onward * (led[poses.start] * role.own[number] + within[poses.start] * role.sequel[number]);
            }
            begins.push([led, within.clone()]);
            add(&mut within, &due[rank], role.left_out(role.astray));
            due.push(within);
        }
        // The same from the end, for all that is after.
        let (mut after, mut shares) = (vec![1.0; places], vec![vec![0.0; self.candidates.len()]; roles.len()]);
        let mut strays = 0.0;
        for (rank, (role, shares)) in roles.iter().zip(&mut shares).enumerate().rev() {
            add(shares, &role.anywhere, role.astray * dot(&due[rank], &after));
            strays += shares.iter().sum::<f64>();
            let (mut led, mut within) = (vec![0.0; places], after.clone());
            for (number, Candidate { poses, onward, .. }) in candidates().rev() {
                let (rest, [first, later]) = (onward * within[poses.end], &begins[rank]);
                within[poses.start] += role.sequel[number] * rest;
                led[poses.start] += role.own[number] * rest + onward * role.prelude[number] * led[poses.end];
                let as_a_sequel = later[poses.start] * role.sequel[number] * role.sequel_serves;
                shares[number] += (first[poses.start] * role.own[number] + as_a_sequel) * rest;
            }
            add(&mut led, &after, role.left_out(role.astray));
            after = led;
        }
        Weight { odds: dot(&due[0], &after), shares, strays }
    }

    /// The claims to a family's roles, and the share of them that is expected to be astray.
    fn of_family(&self, family: Family, is_wanted: impl Fn(Act) -> bool, untidiness: f64) -> (Claims, f64) {
        let roles: Vec<&Role> = family[0].1.iter().filter(|role| is_wanted(role.act())).collect();
        let evidence: Vec<Evidence> = roles.iter().map(|role| self.of_role(role, untidiness)).collect();
        let mut all = UNORDERED * untidiness * evidence.iter().map(|role| role.left_out(1.0)).product::<f64>();
        let unordered = |role: &Evidence| {
            let others = all / role.left_out(1.0).max(f64::MIN_POSITIVE);
            role.anywhere.iter().map(|odds| odds * others).collect()
        };
        let mut claims: Vec<Vec<f64>> = evidence.iter().map(unordered).collect();
        let (mut strays, openings) = (claims.iter().flatten().sum::<f64>(), self.openings(&family[0].1[0]));
        for (chance, order) in family {
            let ranked: Vec<usize> =
                order.iter().filter_map(|role| roles.iter().position(|it| it.act() == role.act())).collect();
            let weight = self.weigh(&openings, &Vec::from_iter(ranked.iter().map(|&at| &evidence[at])));
            (all, strays) = (all + chance * weight.odds, strays + chance * weight.strays);
            ranked.into_iter().zip(weight.shares).for_each(|(at, shares)| add(&mut claims[at], &shares, *chance));
        }
        let all = all.max(f64::MIN_POSITIVE);
        claims.iter_mut().flatten().for_each(|claim| *claim /= all);
        let astray = strays / all / roles.len().max(1) as f64;
        (roles.into_iter().zip(claims).collect(), astray)
    }

    /// Roles for which `is_wanted` does not hold are taken to be in other files.
    pub fn claims(&self, is_wanted: impl Fn(Act) -> bool) -> Claims {
        let (mut claims, astray) = self.of_family(MOVING, &is_wanted, 1.0);
        claims.extend(self.of_family(HURT, &is_wanted, UNTIDINESS[0] + UNTIDINESS[1] * astray.powi(2)).0);
        claims
    }
}
