//! Purposes for the poses that have no name to go by, from what the recogniser sees in them.

use vscc_core::step::Facing;
use vscc_core::{Environment, Percent, Role};
use vscc_recognise::{Act, Found, Label, Seam, Seen, Standing, Viewer, recognise};

use super::series::Series;
use crate::{Animation, Pose, Use};

/// A kind of attack that is taken from a sheet.
struct Kind {
    act: Act,
    /// Its pose that hits.
    hit: Label,
    stance: Environment,
    most: usize,
    /// One that is less likely than this stays spare.
    least_chance: f32,
}

/// Getting up looks much like a low attack, and a jump like one in the air.
const ATTACKS: [Kind; 3] = [
    Kind { act: Act::Attack, hit: Label::Strike, stance: Environment::STAND, most: 6, least_chance: 0.3 },
    Kind { act: Act::LowAttack, hit: Label::LowStrike, stance: Environment::CROUCH, most: 2, least_chance: 0.48 },
    Kind { act: Act::AirAttack, hit: Label::AirStrike, stance: Environment::AIR, most: 2, least_chance: 0.34 },
];
/// The least chance for an attack that has a file to itself, and for the best one if the fighter would have none.
const LEAST_IN_OWN_FILE: f32 = 0.07;
const LEAST_IF_NEEDED: f32 = 0.035;
/// The chance that a whole row is a standing attack if it has a great smear, which hides the fighter from the recogniser.
const SMEARED: f32 = 0.35;
/// What an attack loses for being cluttered or in another palette. It can still be the one that a fighter needs.
const AGAINST_ODDNESS: f32 = 0.75;
/// An attack that goes this far past the standing pose, in standing heights, has all the reach that it needs.
const FULL_REACH: f32 = 0.25;

fn role_of(act: Act) -> Option<Role> {
    Some(match act {
        Act::Stand => Role::Stand,
        Act::Walk => Role::Walk,
        Act::Crouch => Role::Crouch,
        Act::Jump => Role::Jump,
        Act::Struck => Role::Struck,
        Act::Knockdown => Role::Knockdown,
        _ => return None,
    })
}

const fn looks(act: Act) -> &'static str {
    match act {
        Act::Stand => "it looks like standing",
        Act::Walk => "it looks like walking",
        Act::Run => "it looks like running",
        Act::Dash => "it looks like a dash",
        Act::Guard => "it looks like blocking",
        Act::Turn => "it looks like turning round",
        Act::Crouch => "it looks like crouching",
        Act::Jump => "it looks like a jump",
        Act::Tumble => "it looks like a somersault",
        Act::Struck => "it looks like being hit",
        Act::Knockdown => "it looks like a fall to the ground",
        Act::Stoop => "it looks like getting up",
        Act::Gesture => "it looks like a gesture",
        Act::Attack | Act::LowAttack | Act::AirAttack => "it reaches out like an attack",
        Act::Effect => "it does not look like the fighter",
    }
}

/// The chance that these poses make an attack that can be seen to hit.
fn chance_of_attack(found: &Found, seen: &[Seen], act: Act, hit: Label) -> f32 {
    let poses = &seen[found.run.poses.clone()];
    let blow = |pose: &Seen| pose.chance(hit).sqrt() * (0.4 + 0.6 * pose.reach / FULL_REACH).clamp(0.2, 1.0);
    // A lone pose has no wind-up, and a long run may be several attacks.
    let length = poses.len() as f32;
    let wholeness = ((length + 1.0) / 4.0).min(7.0 / length).min(1.0);
    let most = |of: &dyn Fn(&Seen) -> f32| poses.iter().map(of).fold(0.0, f32::max);
    // What begins among sparks or in pieces is more likely a trick, such as vanishing.
    let clutter = poses.first().map_or(0.0, |pose| pose.clutter);
    let oddness = clutter.max(poses.iter().map(|pose| pose.recoloured).fold(1.0, f32::min));
    most(&blow) * found.chance(act).sqrt() * wholeness * most(&|pose| pose.body) * (1.0 - AGAINST_ODDNESS * oddness)
}

/// Whether a pose has the fighter in it, and half as much again.
pub fn is_smeared(pose: &Pose, standing: &Pose) -> bool {
    pose.mass * 2 > standing.mass * 3 && standing.colour_overlap(pose) > 0.5
}

/// Each run's purpose and the confidence in it, if it has one.
fn purposes(
    (runs, seen): (&[Found], &[Seen]),
    series: &Series<'_>,
    standing: &Pose,
    needs_attack: bool,
) -> Vec<Option<(Use, f32)>> {
    let role = |found: &Found| {
        role_of(found.run.act).filter(|_| found.has_role).map(|role| (Use::Role(role), found.confidence))
    };
    let mut purposes: Vec<_> = runs.iter().map(role).collect();
    let has_few = runs.iter().filter(|found| found.run.act == Act::Attack).count() < 3;
    let is_smeared_row = |found: &Found| {
        let poses = found.run.poses.clone();
        (has_few || found.run.act == Act::Attack)
            && series.seams[poses.clone()].contains(&Seam::Joined)
            && [poses.start, poses.end - 1].iter().all(|&at| seen[at].body > 0.5)
            && seen[poses.clone()].iter().any(|pose| pose.reach > FULL_REACH)
            && series.frames[poses].iter().any(|frame| is_smeared(&frame.pose, standing))
    };
    for Kind { act, hit, stance, most, least_chance } in ATTACKS {
        let judged = |(at, found): (usize, &Found)| {
            let chance = chance_of_attack(found, seen, act, hit);
            if act == Act::Attack && is_smeared_row(found) {
                return (at, chance.max(SMEARED), true);
            }
            let is_upright = matches!(found.run.act, Act::Gesture | Act::Stand | Act::Guard);
            let may_be = found.run.act == act || (act == Act::Attack && is_upright);
            let least = if series.is_a_whole_file(&found.run.poses) { LEAST_IN_OWN_FILE } else { least_chance };
            (at, chance, may_be && chance >= least)
        };
        let mut free: Vec<_> = runs.iter().enumerate().filter(|(at, _)| purposes[*at].is_none()).map(judged).collect();
        free.sort_by(|a, b| b.1.total_cmp(&a.1));
        if let Some((_, chance, is_likely)) = free.first_mut().filter(|_| needs_attack && act == Act::Attack) {
            *is_likely |= *chance > LEAST_IF_NEEDED;
        }
        for (at, chance, _) in free.into_iter().filter(|(.., is_likely)| *is_likely).take(most) {
            purposes[at] = Some((Use::Attack(stance), chance));
        }
    }
    purposes
}

/// `at` says where the standing pose is, if it is in the series. `named` are the animations that the fighter has besides.
pub fn sort_out(
    series: &Series<'_>,
    (standing, at): (&Pose, Option<Standing>),
    named: &[Animation],
    faces: Facing,
) -> Vec<Animation> {
    let seen = Viewer::new(&standing.firm, faces == Facing::Left).look(&series.sprites());
    let has = |purpose| named.iter().any(|animation| animation.purpose == purpose);
    let is_wanted = |act| {
        role_of(act)
            .is_some_and(|role| !(has(Use::Role(role)) || (role == Role::Knockdown && has(Use::Role(Role::Die)))))
    };
    let runs = recognise(&seen, &series.seams, at, is_wanted);
    let is_own_file = |found: &Found| series.is_a_whole_file(&found.run.poses);
    let purposes = purposes((&runs, &seen), series, standing, !has(Use::Attack(Environment::STAND)));
    let animation = |((number, found), purpose): ((usize, &Found), Option<(Use, f32)>)| {
        let (clip, poses) = (series.clips[found.run.poses.start], found.run.poses.clone());
        let frames = match is_own_file(found) {
            true => clip.frames.clone(),
            false => series.frames[poses].iter().map(|&frame| frame.clone()).collect(),
        };
        let name = match purpose {
            _ if is_own_file(found) && clip.name.plain().has_words() && runs.len() + named.len() > 1 => {
                super::named::title(&clip.name)
            }
            _ if is_own_file(found)
                && clip.name.has_words()
                && runs.len() + named.len() > 1
                && purpose.is_none_or(|(it, _)| it.is_attack()) =>
            {
                clip.name.title()
            }
            Some((purpose, _)) => purpose.title().to_owned(),
            None => format!("{} {number}", super::POSES),
        };
        let (purpose, chance) = purpose.unwrap_or((Use::Spare, found.confidence));
        let reason = looks(if purpose.is_attack() { Act::Attack } else { found.run.act });
        let confidence = Percent(((chance * 100.0) as u16).min(99));
        Animation { confidence, ..Animation::new(name, frames, purpose, reason) }
    };
    (1..).zip(&runs).zip(purposes).map(animation).chain(series.repeats.iter().cloned()).collect()
}
