//! Purposes for the poses that have no name to go by, from what the recogniser sees in them.

use vscc_core::step::Facing;
use vscc_core::{Environment, Percent, Role};
use vscc_recognise::{Act, Found, Label, Seen, Standing, Viewer, recognise};

use super::series::Series;
use crate::{Animation, Pose, Use};

/// For each kind of attack: its pose that hits, where it is made, and the most that are taken from a sheet.
const ATTACKS: [(Act, Label, Environment, usize); 3] = [
    (Act::Attack, Label::Strike, Environment::STAND, 6),
    (Act::LowAttack, Label::LowStrike, Environment::CROUCH, 2),
    (Act::AirAttack, Label::AirStrike, Environment::AIR, 2),
];
/// An attack that is less likely than the first stays spare. The second is for one that has a file to itself, and half of
/// that will do if the fighter would have none.
const LEAST_ATTACK: [f32; 2] = [0.28, 0.07];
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
    most(&blow) * found.chance(act).sqrt() * wholeness * most(&|pose| pose.body * (1.0 - pose.recoloured))
}

/// Each run's purpose and the confidence in it, if it has one.
fn purposes(
    runs: &[Found],
    seen: &[Seen],
    needs_attack: bool,
    is_own_file: impl Fn(&Found) -> bool,
) -> Vec<Option<(Use, f32)>> {
    let role = |found: &Found| {
        role_of(found.run.act).filter(|_| found.has_role).map(|role| (Use::Role(role), found.confidence))
    };
    let mut purposes: Vec<_> = runs.iter().map(role).collect();
    for (act, hit, stance, most) in ATTACKS {
        let chance = |at: usize| (at, chance_of_attack(&runs[at], seen, act, hit));
        let mut free: Vec<_> = (0..runs.len()).filter(|&at| purposes[at].is_none()).map(chance).collect();
        free.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_needed = |rank: usize, chance: f32| {
            rank == 0 && needs_attack && act == Act::Attack && chance > LEAST_ATTACK[1] / 2.0
        };
        let is_likely = |at: usize, chance: f32| {
            let is_upright = matches!(runs[at].run.act, Act::Gesture | Act::Stand | Act::Guard);
            let may_be = runs[at].run.act == act || (act == Act::Attack && is_upright);
            may_be && chance >= LEAST_ATTACK[usize::from(is_own_file(&runs[at]))]
        };
        let taken = free
            .into_iter()
            .enumerate()
            .filter(|&(rank, (at, chance))| is_likely(at, chance) || is_needed(rank, chance));
        for (_, (at, chance)) in taken.take(most).collect::<Vec<_>>() {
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
    let is_own_file = |found: &Found| series.clips[found.run.poses.start].poses().count() == found.run.poses.len();
    let purposes = purposes(&runs, &seen, !has(Use::Attack(Environment::STAND)), is_own_file);
    let animation = |((number, found), purpose): ((usize, &Found), Option<(Use, f32)>)| {
        let (clip, poses) = (series.clips[found.run.poses.start], found.run.poses.clone());
        let frames = match is_own_file(found) {
            true => clip.frames.clone(),
            false => series.frames[poses].iter().map(|&frame| frame.clone()).collect(),
        };
        // A doubtful knockdown that never lies down looks worse than the one that would be made up.
        let lies_down = frames.iter().any(|frame| frame.pose.is_lying(standing));
        let purpose = purpose.filter(|&(it, chance)| {
            it != Use::Role(Role::Knockdown) || lies_down || chance * 100.0 >= super::EVEN_CHANCE.0.into()
        });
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
