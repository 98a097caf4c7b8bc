//! Weighs each run's claim to each role by its neighbours.
//!
//! A sheet has many runs that look like a walk or a flinch. *The* walk is mostly in a passage that begins with the stand
//! and has the crouch and the jump too, and *the* flinch in one that goes on to the falls. So each order of a family of
//! roles is a hidden Markov model, which is matched against every way to split the sheet into runs. A role that is not
//! in the passage may be anywhere, or nowhere.

use crate::Act;
use crate::evidence::{Evidence, Judge, dot};
use crate::roles::{Family, HURT, MOVING, Role};
use crate::runs::Candidate;

/// The chance that the sheet keeps to no order at all.
const UNORDERED: f64 = 0.11;
/// Whoever keeps the moving poses together keeps the hurt ones so too. Their chance of straying is multiplied by the first
/// of these, and by the second too if all the moving poses have strayed.
const UNTIDINESS: [f64; 2] = [0.17, 0.89];

/// For each role, the chance that each candidate has it.
pub type Claims = Vec<(&'static Role, Vec<f64>)>;

/// The odds of one order of some roles, each candidate's share of them in each role, and the sum of the shares that are astray.
struct Weight {
    odds: f64,
    shares: Vec<Vec<f64>>,
    strays: f64,
}

fn add(sums: &mut [f64], values: &[f64], weight: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
}

/// The odds of a passage of thousands of poses would overflow.
fn grow(odds: &mut f64, by: f64) {
    *odds = (*odds + by).min(1e100);
}

/// How well one order fits, for a passage that begins with these odds at each pose.
fn weigh(candidates: &[Candidate], openings: &[f64], roles: &[&Evidence]) -> Weight {
    let (places, numbered) = (openings.len(), || candidates.iter().enumerate());
    // For each role and pose, the odds of all that is before: if the role is due there, if its run begins there, and if a
    // sequel does.
    let (mut due, mut begins) = (vec![openings.to_vec()], Vec::new());
    for (rank, evidence) in roles.iter().enumerate() {
        let (mut led, mut within) = (due[rank].clone(), vec![0.0; places]);
        for (number, Candidate { poses, onward, .. }) in numbered() {
            let led_on = onward * led[poses.start] * evidence.prelude[number];
            grow(&mut led[poses.end], led_on);
            let gone_on =
                onward * (led[poses.start] * evidence.own[number] + within[poses.start] * evidence.sequel[number]);
            grow(&mut within[poses.end], gone_on);
        }
        begins.push([led, within.clone()]);
        add(&mut within, &due[rank], evidence.left_out(evidence.astray));
        due.push(within);
    }
    // The same from the end, for all that is after.
    let (mut after, mut shares) = (vec![1.0; places], vec![vec![0.0; candidates.len()]; roles.len()]);
    let mut strays = 0.0;
    for (rank, (evidence, shares)) in roles.iter().zip(&mut shares).enumerate().rev() {
        add(shares, &evidence.anywhere, evidence.astray * dot(&due[rank], &after));
        strays += shares.iter().sum::<f64>();
        shares.iter_mut().for_each(|share| *share *= evidence.role.stray_serves);
        let (mut led, mut within) = (vec![0.0; places], after.clone());
        for (number, Candidate { poses, onward, .. }) in numbered().rev() {
            let (rest, [first, later]) = (onward * within[poses.end], &begins[rank]);
            grow(&mut within[poses.start], evidence.sequel[number] * rest);
            let led_on = evidence.own[number] * rest + onward * evidence.prelude[number] * led[poses.end];
            grow(&mut led[poses.start], led_on);
            let as_a_sequel = later[poses.start] * evidence.sequel[number] * evidence.role.sequel_serves;
            shares[number] += (first[poses.start] * evidence.own[number] + as_a_sequel) * rest;
        }
        add(&mut led, &after, evidence.left_out(evidence.astray));
        after = led;
    }
    Weight { odds: dot(&due[0], &after), shares, strays }
}

/// The claims to a family's roles, and the share of them that is expected to be astray.
fn of_family(judge: &Judge<'_>, family: Family, is_wanted: impl Fn(Act) -> bool, untidiness: f64) -> (Claims, f64) {
    let roles = family[0].1.iter().filter(|role| is_wanted(role.act()));
    let evidence: Vec<Evidence> = roles.map(|role| judge.of_role(role, untidiness)).collect();
    let mut all = UNORDERED * untidiness * evidence.iter().map(|role| role.left_out(1.0)).product::<f64>();
    let unordered = |role: &Evidence| {
        let others = all / role.left_out(1.0).max(f64::MIN_POSITIVE);
        role.anywhere.iter().map(|odds| odds * others).collect()
    };
    let mut claims: Vec<Vec<f64>> = evidence.iter().map(unordered).collect();
    let mut strays = claims.iter().flatten().sum::<f64>();
    for (claims, Evidence { role, .. }) in claims.iter_mut().zip(&evidence) {
        claims.iter_mut().for_each(|claim| *claim *= role.stray_serves);
    }
    // A passage that begins with the stand goes on in the next file, but falls may be anywhere.
    let has_start = family[0].1[0].act() != Act::Stand || is_wanted(Act::Stand);
    let openings = judge.openings(evidence.first().filter(|_| has_start));
    for (chance, order) in family {
        let ranked: Vec<usize> =
            order.iter().filter_map(|role| evidence.iter().position(|it| it.role.act() == role.act())).collect();
        let weight = weigh(judge.candidates, &openings, &Vec::from_iter(ranked.iter().map(|&at| &evidence[at])));
        (all, strays) = (all + chance * weight.odds, strays + chance * weight.strays);
        ranked.into_iter().zip(weight.shares).for_each(|(at, shares)| add(&mut claims[at], &shares, *chance));
    }
    let all = all.max(f64::MIN_POSITIVE);
    claims.iter_mut().flatten().for_each(|claim| *claim = (*claim / all).min(1.0));
    let astray = (strays / all / evidence.len().max(1) as f64).min(1.0);
    (evidence.iter().map(|it| it.role).zip(claims).collect(), astray)
}

/// Roles for which `is_wanted` does not hold are taken to be in other files.
pub fn claims(judge: &Judge<'_>, is_wanted: impl Fn(Act) -> bool) -> Claims {
    let (mut claims, astray) = of_family(judge, MOVING, &is_wanted, 1.0);
    claims.extend(of_family(judge, HURT, &is_wanted, UNTIDINESS[0] + UNTIDINESS[1] * astray.powi(2)).0);
    claims
}
