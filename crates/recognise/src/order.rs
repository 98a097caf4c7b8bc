//! Weighs each run's claim to each role, by its looks and by its neighbours.
//!
//! A sheet has many runs that look like a walk or a flinch. *The* walk is mostly in a passage that begins with the stand
//! and has the crouch and the jump too, and *the* flinch in one that goes on to the falls. So each order of a family of
//! roles is a hidden Markov model, which is matched against every way to split the sheet into runs. A role that is not
//! in the passage may be anywhere, or nowhere. Odds are measured against a sheet whose runs are all by chance.

use std::borrow::Cow;

use crate::roles::{Family, Role, Step};
use crate::runs::Candidate;
use crate::{Act, Seen};

/// About how many of a sheet's runs show any one act.
const BY_CHANCE: f64 = 0.05;
/// The chance that a role is away from its family, and that the sheet keeps to no order at all.
const ASTRAY: f64 = 0.1;
const UNORDERED: f64 = 0.1;
/// The least odds that looks can give, as art may be unlike all the examples: for a role, and for what comes with one.
const UNLIKE: [f64; 2] = [0.02, 0.35];
/// The chance of a `Step::Extra`, and how much likelier it is to look as it should than a sequel is.
const EXTRA: [f64; 2] = [0.5, 3.0];
/// The odds that the hurt poses come first, against their coming in the second half.
const EARLY_HURT: f64 = 0.15;
/// A run that looks this much like its role is a fair example of it.
const FAIR_LOOKS: f64 = 1.0 / 3.0;

/// For each role, the chance that each candidate has it.
pub type Claims = Vec<(Act, Vec<f64>)>;

pub struct Judge<'a> {
    poses: &'a [Seen],
    candidates: &'a [Candidate],
    standing: Option<usize>,
    /// The chance that each candidate shows the fighter, and about how many runs do.
    bodies: Vec<f64>,
    runs: f64,
}

/// What is known of a step before the order is looked at. Each list has odds for each candidate.
#[derive(Clone)]
struct Evidence {
    /// That it is the step, in its passage, and that it is a sequel to it.
    own: Vec<f64>,
    sequel: Vec<f64>,
    goes_on: f64,
    /// That it has the role, if that may be anywhere.
    anywhere: Vec<f64>,
    /// That the sheet lacks the step.
    lacking: f64,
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

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

impl<'a> Judge<'a> {
    pub fn new(poses: &'a [Seen], candidates: &'a [Candidate], standing: Option<usize>) -> Self {
        let bodies: Vec<f64> = candidates.iter().map(|it| it.mean(poses, |pose| pose.body)).collect();
        let runs = candidates.iter().zip(&bodies).map(|(it, body)| it.chance * body).sum::<f64>().max(1.0);
        Self { poses, candidates, standing, bodies, runs }
    }

    /// The odds that a candidate's looks give of its having a role. Both networks have a say.
    fn looks(&self, role: &Role, candidate: &Candidate, body: f64) -> f64 {
        let as_a_run: f32 = role.acts.iter().map(|&(act, share)| candidate.chances[act as usize] * share).sum();
        let of = |pose: &Seen| role.labels.iter().map(|&(label, share)| pose.chance(label) * share).sum();
        let odds = (f64::from(as_a_run) * candidate.mean(self.poses, of)).sqrt() / BY_CHANCE + UNLIKE[0];
        match (role.act() == Act::Stand, self.standing.is_some_and(|at| candidate.poses.contains(&at))) {
            (true, true) => odds,
            (false, false) => odds * body * body,
            _ => 0.0,
        }
    }

    /// The odds of each candidate where one of `acts` is expected.
    fn any_of(&self, acts: &[Act]) -> impl Iterator<Item = f64> {
        self.candidates.iter().zip(&self.bodies).map(|(candidate, body)| {
            let chance: f32 = acts.iter().map(|&act| candidate.chances[act as usize]).sum();
            UNLIKE[1] + (1.0 - UNLIKE[1]) * (f64::from(chance) * body / (BY_CHANCE * acts.len() as f64)).sqrt()
        })
    }

    fn of_role(&self, role: &Role) -> Evidence {
        let poses = self.poses.iter().map(|pose| f64::from(pose.body)).sum::<f64>().max(1.0);
        let present = 1.0 / (1.0 + (role.poses_needed / poses).powi(2));
        let looks = self.candidates.iter().zip(&self.bodies).map(|(it, &body)| self.looks(role, it, body));
        let looks: Vec<f64> = looks.collect();
        // With no place to go by, looks count twice.
        let anywhere = |(it, looks): (&Candidate, &f64)| match role.act() {
            Act::Stand => it.chance * looks,
            _ => present * it.chance * looks * (looks * BY_CHANCE / FAIR_LOOKS) / self.runs,
        };
        Evidence {
            own: looks.iter().map(|looks| looks * present * (1.0 - ASTRAY)).collect(),
            sequel: self.any_of(role.sequels).collect(),
            goes_on: role.goes_on,
            anywhere: self.candidates.iter().zip(&looks).map(anywhere).collect(),
            lacking: 1.0 - present,
        }
    }

    fn of_extra(&self, acts: &[Act]) -> Evidence {
        let (own, none) = (self.any_of(acts).map(|odds| odds * EXTRA[0] * EXTRA[1]), vec![0.0; self.candidates.len()]);
        Evidence { own: own.collect(), sequel: none.clone(), goes_on: 0.0, anywhere: none, lacking: 1.0 - EXTRA[0] }
    }

    /// The odds that a passage begins at each pose. If its stand is in another file, it begins at the first.
    fn openings(&self, first: &Step) -> Vec<f64> {
        let mut odds = vec![0.0; self.poses.len() + 1];
        let is_stand = matches!(first, Step::Role(role) if role.act() == Act::Stand);
        let mut passed = 0f64;
        for (candidate, body) in self.candidates.iter().zip(&self.bodies) {
            // Being hurt is mostly drawn last.
            let lateness = (EARLY_HURT + 3.0 * (passed / self.runs).powi(2)).min(1.0);
            odds[candidate.poses.start] += candidate.chance * if is_stand { 1.0 } else { lateness / self.runs };
            passed += candidate.chance * body;
        }
        if is_stand && self.standing.is_none() {
            odds[1..].fill(0.0);
        }
        odds
    }

    /// The odds of one order, and each candidate's share of them as each step.
    fn weigh(&self, openings: Vec<f64>, steps: &[&Evidence]) -> (f64, Vec<Vec<f64>>) {
        let (places, candidates) = (openings.len(), || self.candidates.iter().enumerate());
        // For each step and pose, the odds of all that is before if the step is due there.
        let mut due = vec![openings];
        for step in steps {
            let (before, mut within) = (&due[due.len() - 1], vec![0.0; places]);
            for (number, Candidate { poses, onward, .. }) in candidates() {
                let sequel = within[poses.start] * step.goes_on * step.sequel[number];
                within[poses.end] += onward * (before[poses.start] * step.own[number] + sequel);
            }
            within.iter_mut().for_each(|odds| *odds *= 1.0 - step.goes_on);
            add(&mut within, before, step.left_out(ASTRAY));
            due.push(within);
        }
        // The same from the end, for all that is after.
        let (mut after, mut shares) = (vec![1.0; places], vec![vec![0.0; self.candidates.len()]; steps.len()]);
        for ((step, before), shares) in steps.iter().zip(&due).zip(&mut shares).rev() {
            add(shares, &step.anywhere, ASTRAY * dot(before, &after));
            let mut within: Vec<f64> = after.iter().map(|odds| odds * (1.0 - step.goes_on)).collect();
            let left_out = step.left_out(ASTRAY);
            after.iter_mut().for_each(|odds| *odds *= left_out);
            for (number, Candidate { poses, onward, .. }) in candidates().rev() {
                let rest = onward * within[poses.end];
                within[poses.start] += step.goes_on * step.sequel[number] * rest;
                after[poses.start] += step.own[number] * rest;
                shares[number] += before[poses.start] * step.own[number] * rest;
            }
        }
        (dot(&due[0], &after), shares)
    }

    /// Roles for which `is_wanted` does not hold are taken to be in other files.
    pub fn claims(&self, family: Family, is_wanted: impl Fn(Act) -> bool) -> Claims {
        let wanted = |step: &Step| match step {
            Step::Role(role) if is_wanted(role.act()) => Some((role.act(), self.of_role(role))),
            _ => None,
        };
        let roles: Vec<(Act, Evidence)> = family[0].1.iter().filter_map(wanted).collect();
        let mut all = UNORDERED * roles.iter().map(|(_, role)| role.left_out(1.0)).product::<f64>();
        let unordered = |(act, role): &(Act, Evidence)| {
            let others = all / role.left_out(1.0).max(f64::MIN_POSITIVE);
            (*act, role.anywhere.iter().map(|odds| odds * others).collect())
        };
        let mut claims: Claims = roles.iter().map(unordered).collect();
        for (chance, order) in family {
            let known = |step: &Step| match step {
                Step::Role(role) => {
                    let at = roles.iter().position(|(act, _)| *act == role.act())?;
                    Some((Some(at), Cow::Borrowed(&roles[at].1)))
                }
                Step::Extra(acts) => Some((None, Cow::Owned(self.of_extra(acts)))),
            };
            let steps: Vec<_> = order.iter().filter_map(known).collect();
            let (odds, shares) = self.weigh(self.openings(&order[0]), &Vec::from_iter(steps.iter().map(|it| &*it.1)));
            all += chance * odds;
            for (at, shares) in steps.iter().zip(shares).filter_map(|((at, _), shares)| Some(((*at)?, shares))) {
                add(&mut claims[at].1, &shares, *chance);
            }
        }
        claims.iter_mut().flat_map(|(_, claims)| claims).for_each(|claim| *claim /= all.max(f64::MIN_POSITIVE));
        claims
    }
}
