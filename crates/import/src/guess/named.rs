//! Guesses each clip's purpose from its name, and checks the guess against the pixels.

use rustc_hash::FxHashSet;
use vscc_core::step::Facing;
use vscc_core::{Environment, Role};
use vscc_recognise::LONGEST;

use super::series::mirrors;
use super::{UNLAUNCHED, standing_pose};
use crate::boxes::ColourHistogram;
use crate::characters::side_views;
use crate::names::{Meaning, Name, Vocabulary, is_number};
use crate::read::Clip;
use crate::{Animation, Pose, Use};

const BY_NAME: &str = "by its name";
const UNKNOWN: &str = "its name says nothing";
/// A pose that matches less than this fraction of the standing pose's colours does not show the fighter.
const LEAST_BODY_MATCH: f32 = 0.35;
const LONGEST_MOVE: usize = 60;

pub struct Sorted {
    pub animations: Vec<Animation>,
    /// The clips that must be judged by their shapes.
    pub unknown: Vec<Clip>,
    /// The way that the art faces, if its names say so.
    pub faces: Option<Facing>,
}

pub fn title(name: &Name) -> String {
    let mut words = name.plain().words;
    // A number in front only keeps the files in order.
    if words.len() > 1 && is_number(&words[0]) {
        words.remove(0);
    }
    if words.is_empty() { super::POSES.to_owned() } else { Name { words }.title() }
}

/// Classifies a clip that does not show the fighter: a portrait, a projectile or something to leave out.
pub fn prop(clip: &Clip) -> Animation {
    let is_spent = clip.name.has(Vocabulary::new("hit explode explosion impact destroy"));
    let (purpose, reason) = match () {
        () if clip.name.has(Vocabulary::PORTRAIT) => (Use::Portrait, BY_NAME),
        () if clip.name.has(Vocabulary::PROJECTILE) && !is_spent => (Use::Projectile, BY_NAME),
        () if clip.name.meaning() == Some(Meaning::NonCombat) => (Use::Spare, "it has no part in a fight"),
        () => (Use::LeftOut, "the fighter is not in it"),
    };
    Animation::new(title(&clip.name), clip.frames.clone(), purpose, reason)
}

/// An attack or a jump that is drawn as a start, a loop and an end is one move. A jump's end is its landing.
fn join_phases(clips: Vec<Clip>) -> Vec<Clip> {
    let phase_of = |word: &String| Vocabulary::PHASES.iter().position(|phase| phase.holds(word));
    let mut joined: Vec<Vec<(usize, Clip)>> = Vec::new();
    for mut clip in clips {
        let joins = matches!(clip.name.meaning(), Some(Meaning::Attack(_) | Meaning::Role(Role::Jump, _)));
        let phase = clip.name.words.iter().find_map(phase_of).unwrap_or(0);
        clip.name.words.retain(|word| !joins || phase_of(word).is_none());
        match joined
            .iter_mut()
            .find(|parts| joins && parts[0].1.name == clip.name && parts.iter().all(|(other, _)| *other != phase))
        {
            Some(parts) => parts.push((phase, clip)),
            None => joined.push(vec![(phase, clip)]),
        }
    }
    let whole = |mut parts: Vec<(usize, Clip)>| {
        parts.sort_by_key(|(phase, _)| *phase);
        parts
            .into_iter()
            .map(|(_, clip)| clip)
            .reduce(|first, next| Clip { frames: [first.frames, next.frames].concat(), ..first })
    };
    joined.into_iter().filter_map(whole).collect()
}

pub fn sort_out(clips: &[Clip]) -> Sorted {
    let (clips, faces) = side_views(clips);
    let clips = join_phases(clips);
    let mut animations: Vec<Animation> = clips.iter().map(by_name).collect();
    let hits = |clip: &Clip| matches!(clip.name.meaning(), Some(Meaning::Attack(_)));
    if !clips.iter().any(hits) && clips.iter().any(|clip| clip.name.has(Vocabulary::HURT)) {
        for (animation, _) in animations.iter_mut().zip(&clips).filter(|(_, clip)| clip.name.is_bare_hit()) {
            animation.reassign(Use::Attack(Environment::STAND), "another animation is the one for being hit");
        }
    }
    let plain = animations.iter().zip(&clips).filter(|(_, clip)| !clip.name.is_of_a_prop());
    let plain: Vec<Animation> = plain.map(|(animation, _)| animation.clone()).collect();
    let Some(standing) = standing_pose(&plain).cloned() else {
        return Sorted { animations: clips.iter().map(prop).collect(), unknown: Vec::new(), faces };
    };
    let histogram = ColourHistogram::of(&standing.firm);
    let stands = animations.iter().any(|animation| animation.purpose == Use::Role(Role::Stand));
    let is_bare = |clip: &&Clip| clip.name.meaning().is_none() && !clip.name.plain().has_words();
    let needs_stand = !stands && clips.iter().filter(is_bare).count() == 1;
    let named = clips.iter().filter(|clip| clip.name.meaning().is_some());
    let known: FxHashSet<u64> = named.flat_map(Clip::poses).map(|pose| pose.fingerprint).collect();
    for (animation, clip) in animations.iter_mut().zip(&clips) {
        // With no stand to compare it with, the recogniser is the better judge of an unknown clip.
        let is_suspect = clip.name.is_of_a_prop() || (clip.name.meaning().is_none() && stands);
        let shows_fighter = |pose: &Pose| {
            histogram.overlap(&ColourHistogram::of(&pose.firm)) >= LEAST_BODY_MATCH
                && pose.height() * 2 > standing.height()
        };
        if is_suspect
            && (clip.name.has(Vocabulary::PORTRAIT) && clip.name.meaning().is_none()
                || !clip.poses().any(shows_fighter))
        {
            *animation = prop(clip);
        } else if clip.name.meaning().is_none() {
            check_unknown(animation, clip, &known, (stands, needs_stand));
        } else if animation.purpose == Use::Role(Role::Fall)
            && animation.poses().next_back().is_some_and(|last| last.is_lying(&standing))
        {
            animation.reassign(Use::Role(Role::Knockdown), "it ends lying down");
        }
    }
    set_aside_turned_attacks(&mut animations);
    resolve_role_conflicts(&mut animations, &clips);
    pair_projectiles(&mut animations, &clips);
    let unknown =
        clips.iter().zip(&animations).filter(|(_, it)| it.reason == UNKNOWN).map(|(clip, _)| clip.clone()).collect();
    animations.retain(|animation| animation.reason != UNKNOWN);
    split_fall_from_flinch(&mut animations, &standing);
    animations.sort_by_cached_key(|animation| {
        let is_basic = matches!(animation.purpose, Use::Role(Role::Stand | Role::Walk));
        (!is_basic, Use::choices().iter().position(|choice| choice.title() == animation.purpose.title()))
    });
    Sorted { animations, unknown, faces }
}

fn by_name(clip: &Clip) -> Animation {
    let (purpose, reason) = match clip.name.meaning() {
        Some(Meaning::Role(role, _)) => (Use::Role(role), BY_NAME),
        Some(Meaning::Attack(stance)) => (Use::Attack(stance), BY_NAME),
        Some(Meaning::Dash) => (Use::Dash, BY_NAME),
        Some(Meaning::NonCombat) => (Use::Spare, "it has no part in a fight"),
        None => (Use::Spare, UNKNOWN),
    };
    Animation::new(title(&clip.name), clip.frames.clone(), purpose, reason)
}

/// `known` are the poses of the clips whose names mean something.
fn check_unknown(animation: &mut Animation, clip: &Clip, known: &FxHashSet<u64>, (stands, needs_stand): (bool, bool)) {
    if needs_stand && !clip.name.plain().has_words() && clip.frames.len() <= LONGEST && clip.rows.len() < 2 {
        animation.reassign(Use::Role(Role::Stand), "it has only the fighter's name");
    } else if clip.poses().filter(|pose| known.contains(&pose.fingerprint)).count() * 4 > clip.poses().count() * 3 {
        animation.reassign(Use::LeftOut, "its poses are in the other animations");
    } else if stands && (clip.frames.len() > LONGEST_MOVE || clip.rows.len() > 2) {
        animation.reassign(Use::Spare, "it is too long to be one move");
    } else if stands && !clip.name.plain().has_words() && clip.frames.len() == 1 {
        animation.reassign(Use::Spare, "it is one pose with only the fighter's name");
    }
}

/// Some packs have each attack facing both ways, with a longer name for the copy.
fn set_aside_turned_attacks(animations: &mut [Animation]) {
    for at in 0..animations.len() {
        let copy = &animations[at];
        let is_original = |other: &&Animation| {
            let turned = || copy.poses().filter(|pose| other.poses().any(|own| mirrors(pose, own))).count();
            other.name.len() < copy.name.len()
                && other.frames.len() == copy.frames.len()
                && turned() * 4 > copy.frames.len() * 3
        };
        if let Some(original) =
            animations.iter().filter(|it| copy.purpose.is_attack() && it.purpose.is_attack()).find(is_original)
        {
            let reason = format!("it mirrors {}", original.name);
            animations[at].reassign(Use::Spare, reason);
        }
    }
}

/// Where several animations claim a role, prefers the best-ranked word, then a whole cycle, then the shortest name.
fn resolve_role_conflicts(animations: &mut [Animation], clips: &[Clip]) {
    for role in Role::ALL {
        let rivals: Vec<usize> = (0..clips.len()).filter(|&at| animations[at].purpose == Use::Role(role)).collect();
        let rank = |&at: &usize| {
            let name = clips[at].name.plain();
            let rank = if let Some(Meaning::Role(_, rank)) = name.meaning() { rank } else { 0 };
            let is_part = name.has(Vocabulary::new("start begin stop to prepare"));
            let is_still = clips[at].frames.len() == 1 && matches!(role, Role::Walk | Role::Knockdown | Role::Die);
            (
                rank,
                is_part || is_still,
                name.words.iter().filter(|word| !is_number(word)).count(),
                animations[at].name.clone(),
            )
        };
        let Some(winner) = rivals.iter().copied().min_by_key(rank) else { continue };
        let taken = format!("{} is the {}", animations[winner].name, role.keyword());
        for at in rivals.into_iter().filter(|&at| at != winner) {
            let is_run =
                role == Role::Walk && clips[at].name.has(Vocabulary::RUN) && !clips[winner].name.has(Vocabulary::RUN);
            let has_dash = animations.iter().any(|animation| animation.purpose == Use::Dash);
            animations[at].reassign(if is_run && !has_dash { Use::Dash } else { Use::Spare }, &taken);
        }
    }
}

fn pair_projectiles(animations: &mut [Animation], clips: &[Clip]) {
    let (vocabularies, reason) = match animations.iter().any(|animation| animation.purpose == Use::Projectile) {
        true => (
            &[Vocabulary::SHOOT, Vocabulary::PROJECTILE, Vocabulary::SPECIAL][..],
            "by its name, and the pack has a projectile",
        ),
        false => (&[Vocabulary::FIRE][..], BY_NAME),
    };
    let mut is_launched = false;
    for &words in vocabularies {
        let launchers = animations.iter_mut().zip(clips).filter(|(_, clip)| clip.name.has(words));
        let was_launched = is_launched;
        for (animation, _) in launchers.filter(|_| !was_launched) {
            if let Use::Attack(stance) = animation.purpose {
                animation.reassign(Use::Shoot(stance), reason);
                is_launched = true;
            }
        }
    }
    for projectile in animations.iter_mut().filter(|animation| animation.purpose == Use::Projectile && !is_launched) {
        projectile.reassign(Use::LeftOut, UNLAUNCHED);
    }
}

fn split_fall_from_flinch(animations: &mut Vec<Animation>, standing: &Pose) {
    let has_knockdown = animations.iter().any(|animation| animation.purpose == Use::Role(Role::Knockdown));
    let Some(hurt) = animations.iter_mut().find(|animation| animation.purpose == Use::Role(Role::Struck)) else {
        return;
    };
    let Some(lying) = hurt.frames.iter().position(|frame| frame.pose.is_lying(standing)).filter(|&at| at > 0) else {
        return;
    };
    let purpose = if has_knockdown { Use::Spare } else { Use::Role(Role::Knockdown) };
    let whole = Animation::new("Knockdown", hurt.frames.clone(), purpose, format!("{} ends lying down", hurt.name));
    hurt.frames.truncate(lying.div_ceil(2));
    hurt.reason = format!("{BY_NAME}, up to where it falls over");
    animations.push(whole);
}
