//! Weighs each run's claim to each role, by its looks and by its neighbours.
//!
//! A sheet has many runs that look like a walk or a flinch. *The* walk is mostly in a passage that begins with the stand
//! and has the crouch and the jump too, and *the* flinch in one that goes on to the falls. So each order of a family of
//! roles is a hidden Markov model, which is matched against every way to split the sheet into runs. A role that is not
//! in the passage may be anywhere, or nowhere. Odds are measured against a sheet whose runs are all by chance.

use crate::roles::{Company, Family, Role};
use crate::runs::Candidate;
use crate::{Act, Seen};

/// About how many of a sheet's runs show any one act.
const BY_CHANCE: f64 = 0.025;
/// The chance that a role is away from its family, and that the sheet keeps to no order at all.
const ASTRAY: f64 = 0.04;
const UNORDERED: f64 = 0.06;
/// The chance that even the largest sheet has a role.
const MOST_PRESENT: f64 = 0.97;
/// The least odds that looks can give, as art may be unlike all the examples: for a role, and for what comes with one.
const UNLIKE: [f64; 2] = [0.02, 0.06];
/// How far the poses alone can make a run count, when the second network takes it for something else.
const BY_POSES: f64 = 0.2;
/// The odds that a passage goes on past a run that does not show the fighter.
const PAST_EFFECT: f64 = 0.25;
/// The odds that the hurt poses come at the very start, and how much these have grown by the end.
const LATENESS: [f64; 2] = [0.15, 3.0];
/// A run that looks this much like its role is a fair example of it.
const FAIR_LOOKS: f64 = 0.33;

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
        let best = self.poses[candidate.poses.clone()].iter().map(of).fold(0.0, f32::max);
        let as_poses = f64::from(best * role.peak) + candidate.mean(self.poses, of) * f64::from(1.0 - role.peak);
        let odds = (f64::from(as_a_run) + BY_POSES * as_poses) * as_poses.sqrt() / BY_CHANCE + UNLIKE[0];
        match (role.act() == Act::Stand, self.standing.is_some_and(|at| candidate.poses.contains(&at))) {
            (true, true) => odds,
            (false, false) => odds * body,
            _ => 0.0,
        }
    }

    /// The odds that each candidate is one more run of the company. One that does not show the fighter has `otherwise`.
    fn among(&self, (acts, goes_on): Company, otherwise: f64) -> Vec<f64> {
        let odds = |(candidate, body): (&Candidate, &f64)| {
            let chance: f32 = acts.iter().map(|&act| candidate.chances[act as usize]).sum();
            let looks = UNLIKE[1] + (f64::from(chance) / (BY_CHANCE * acts.len().max(1) as f64)).sqrt();
            let body = body * (1.0 - f64::from(candidate.chances[Act::Effect as usize]));
            body * goes_on * looks + (1.0 - body) * otherwise
        };
        self.candidates.iter().zip(&self.bodies).map(odds).collect()
    }

    fn of_role(&self, role: &Role) -> Evidence {
        let present = MOST_PRESENT / (1.0 + (role.runs_needed / self.runs).powi(3));
        let looks = self.candidates.iter().zip(&self.bodies).map(|(it, &body)| self.looks(role, it, body));
        let looks: Vec<f64> = looks.collect();
        // With no place to go by, looks count for much more.
        let anywhere = |(it, looks): (&Candidate, &f64)| match role.act() {
            Act::Stand => it.chance * looks,
            _ => present * it.chance * looks * (looks * BY_CHANCE / FAIR_LOOKS).powi(2) / self.runs,
        };
        let in_passage = present * (1.0 - ASTRAY) * (1.0 - role.preludes.1) * (1.0 - role.sequels.1);
        Evidence {
            prelude: self.among(role.preludes, PAST_EFFECT),
            own: looks.iter().map(|looks| looks * in_passage).collect(),
            sequel: self.among(role.sequels, 0.0),
            anywhere: self.candidates.iter().zip(&looks).map(anywhere).collect(),
            lacking: 1.0 - present,
        }
    }

    /// The odds that a passage begins at each pose. If its stand is in another file, it begins at the first.
    fn openings(&self, first: &Role) -> Vec<f64> {
        let mut odds = vec![0.0; self.poses.len() + 1];
        let is_stand = first.act() == Act::Stand;
        let mut passed = 0f64;
        for (candidate, body) in self.candidates.iter().zip(&self.bodies) {
            let lateness = LATENESS[0] + LATENESS[1] * (passed / self.runs).powi(2);
            odds[candidate.poses.start] += candidate.chance * if is_stand { 1.0 } else { lateness / self.runs };
            passed += candidate.chance * body;
        }
        if is_stand && self.standing.is_none() {
            odds[1..].fill(0.0);
        }
        odds
    }

    /// The odds of one order, and each candidate's share of them in each role.
    fn weigh(&self, openings: Vec<f64>, roles: &[&Evidence]) -> (f64, Vec<Vec<f64>>) {
        let (places, candidates) = (openings.len(), || self.candidates.iter().enumerate());
        // For each role and pose, the odds of all that is before: if the role is due there, and if its run begins there.
        let (mut due, mut begins) = (vec![openings], Vec::new());
        for (rank, role) in roles.iter().enumerate() {
            let (mut led, mut within) = (due[rank].clone(), vec![0.0; places]);
            for (number, Candidate { poses, onward, .. }) in candidates() {
                led[poses.end] += onward * led[poses.start] * role.prelude[number];
                within[poses.end] +=
                    onward * (led[poses.start] * role.own[number] + within[poses.start] * role.sequel[number]);
            }
            add(&mut within, &due[rank], role.left_out(ASTRAY));
            due.push(within);
            begins.push(led);
        }
        // The same from the end, for all that is after.
        let (mut after, mut shares) = (vec![1.0; places], vec![vec![0.0; self.candidates.len()]; roles.len()]);
        for (rank, (role, shares)) in roles.iter().zip(&mut shares).enumerate().rev() {
            add(shares, &role.anywhere, ASTRAY * dot(&due[rank], &after));
            let (mut led, mut within) = (vec![0.0; places], after.clone());
            for (number, Candidate { poses, onward, .. }) in candidates().rev() {
                let rest = onward * within[poses.end];
                within[poses.start] += role.sequel[number] * rest;
                led[poses.start] += role.own[number] * rest + onward * role.prelude[number] * led[poses.end];
                shares[number] += begins[rank][poses.start] * role.own[number] * rest;
            }
            add(&mut led, &after, role.left_out(ASTRAY));
            after = led;
        }
        (dot(&due[0], &after), shares)
    }

    /// Roles for which `is_wanted` does not hold are taken to be in other files.
    pub fn claims(&self, family: Family, is_wanted: impl Fn(Act) -> bool) -> Claims {
        let wanted = family[0].1.iter().filter(|role| is_wanted(role.act()));
        let roles: Vec<(Act, Evidence)> = wanted.map(|role| (role.act(), self.of_role(role))).collect();
        let mut all = UNORDERED * roles.iter().map(|(_, role)| role.left_out(1.0)).product::<f64>();
        let unordered = |(act, role): &(Act, Evidence)| {
            let others = all / role.left_out(1.0).max(f64::MIN_POSITIVE);
            (*act, role.anywhere.iter().map(|odds| odds * others).collect())
        };
        let mut claims: Claims = roles.iter().map(unordered).collect();
        for (chance, order) in family {
            let ranked: Vec<usize> =
                order.iter().filter_map(|role| roles.iter().position(|it| it.0 == role.act())).collect();
            let (odds, shares) =
                self.weigh(self.openings(&order[0]), &Vec::from_iter(ranked.iter().map(|&at| &roles[at].1)));
            all += chance * odds;
            for (at, shares) in ranked.into_iter().zip(shares) {
                add(&mut claims[at].1, &shares, *chance);
            }
        }
        claims.iter_mut().flat_map(|(_, claims)| claims).for_each(|claim| *claim /= all.max(f64::MIN_POSITIVE));
        claims
    }
}
