//! Guesses each clip's purpose from its name, and checks the guess against the pixels.

use rustc_hash::FxHashSet;
use vscc_core::step::Facing;
use vscc_core::{Environment, Role};
use vscc_recognise::LONGEST;

use super::series::mirrors;
use super::{falls, shots, standing_pose};
use crate::boxes::ColourHistogram;
use crate::characters::side_views;
use crate::names::{Meaning, Name, Vocabulary, is_number};
use crate::pose::is_low;
use crate::read::Clip;
use crate::{Animation, Pose, Use, median};

pub const BY_NAME: &str = "by its name";
const UNKNOWN: &str = "its name says nothing";
/// A pose that matches less than this fraction of the standing pose's colours does not show the fighter.
const LEAST_BODY_MATCH: f32 = 0.35;
const LONGEST_MOVE: usize = 60;
/// In poses, for a walk.
const FEWEST_STEPS: usize = 4;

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
        () if (clip.name.has(Vocabulary::PROJECTILE) || clip.name.has(Vocabulary::FIRE)) && !is_spent => {
            (Use::Projectile, BY_NAME)
        }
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
    let may_stand = |clip: &Clip| matches!(&clip.name.plain().words[..], [word] if Vocabulary::MAY_STAND.holds(word));
    if let Some(at) = clips.iter().position(may_stand).filter(|_| !has_stand(&animations)) {
        animations[at].reassign(Use::Role(Role::Stand), "nothing else is named as the stand");
    }
    let plain = animations.iter().zip(&clips).filter(|(_, clip)| !clip.name.is_of_a_prop());
    let plain: Vec<Animation> = plain.map(|(animation, _)| animation.clone()).collect();
    let Some(standing) = standing_pose(&plain).cloned() else {
        return Sorted { animations: clips.iter().map(prop).collect(), unknown: Vec::new(), faces };
    };
    let (fighter, stands) = (Fighter::of(&standing), has_stand(&animations));
    let is_bare = |clip: &&Clip| clip.name.meaning().is_none() && !clip.name.plain().has_words();
    let needs_stand = !stands && clips.iter().filter(is_bare).count() == 1;
    let named = clips.iter().filter(|clip| clip.name.meaning().is_some());
    let known: FxHashSet<u64> = named.flat_map(Clip::poses).map(|pose| pose.fingerprint).collect();
    let mut effects = Vec::new();
    for (animation, clip) in animations.iter_mut().zip(&clips) {
        let is_unknown = animation.reason == UNKNOWN;
        // With no stand to compare it with, the recogniser is the better judge of an unknown clip.
        let is_suspect = clip.name.is_of_a_prop()
            || (is_unknown && stands)
            || ((animation.purpose.is_attack() || animation.purpose == Use::Role(Role::Struck))
                && clip.poses().next().is_some_and(|first| !fighter.is_as_big(first)))
            || (animation.purpose.is_attack() && clip.poses().all(|pose| fighter.is_far_plainer(pose)));
        let is_prop = (is_unknown && clip.name.has(Vocabulary::PORTRAIT))
            || (is_suspect && !clip.poses().any(|pose| fighter.is_in(pose)))
            || is_effect_of_another(clip, &clips);
        if is_prop {
            *animation = prop(clip);
        } else if is_unknown {
            check_unknown(animation, clip, &known, (stands, needs_stand));
        } else if animation.purpose.is_attack() && clip.sheet.is_some() {
            effects.extend(split_effect(animation, &fighter));
        }
    }
    for (animation, clip) in animations.iter_mut().zip(&clips) {
        // A low kick may be one that is aimed low.
        let is_standing = !clip.name.has(Vocabulary::CROUCH) && animation.stays_upright(&standing);
        if animation.purpose == Use::Attack(Environment::CROUCH) && is_standing && clip.name.has(Vocabulary::new("low"))
        {
            animation.reassign(Use::Attack(Environment::STAND), "by its name, and the fighter stands in it");
        }
    }
    set_aside_whole_sheets(&mut animations);
    falls::find_knockdowns(&mut animations, &standing);
    set_aside_copies(&mut animations);
    resolve_role_conflicts(&mut animations, &clips, &standing);
    walk_by_dashing(&mut animations);
    animations.extend(effects);
    shots::pair(&mut animations);
    let unknown =
        clips.iter().zip(&animations).filter(|(_, it)| it.reason == UNKNOWN).map(|(clip, _)| clip.clone()).collect();
    animations.retain(|animation| animation.reason != UNKNOWN);
    falls::split(&mut animations, &standing);
    animations.sort_by_cached_key(|animation| {
        let is_basic = matches!(animation.purpose, Use::Role(Role::Stand | Role::Walk));
        (!is_basic, Use::choices().iter().position(|choice| choice.title() == animation.purpose.title()))
    });
    Sorted { animations, unknown, faces }
}

fn has_stand(animations: &[Animation]) -> bool {
    animations.iter().any(|animation| animation.purpose == Use::Role(Role::Stand))
}

/// Tells the fighter's poses from those of effects.
struct Fighter<'a> {
    standing: &'a Pose,
    colours: ColourHistogram,
}

impl<'a> Fighter<'a> {
    fn of(standing: &'a Pose) -> Self {
        Self { standing, colours: ColourHistogram::of(&standing.firm) }
    }

    fn has_colours_in(&self, pose: &Pose) -> bool {
        self.colours.overlap(&ColourHistogram::of(&pose.firm)) >= LEAST_BODY_MATCH
    }

    fn is_in(&self, pose: &Pose) -> bool {
        pose.height() * 2 > self.standing.height() && self.has_colours_in(pose)
    }

    /// Whether it has too few colours to be the fighter in others.
    fn is_far_plainer(&self, pose: &Pose) -> bool {
        pose.firm.colours.len() * 2 < self.standing.firm.colours.len()
    }

    /// Whether it could be the fighter in any colours, upright or not.
    fn is_as_big(&self, pose: &Pose) -> bool {
        pose.mass * 2 > self.standing.mass && pose.height().max(pose.figure().width()) * 3 > self.standing.height() * 2
    }
}

/// Whether it is named as another clip's effect or projectile, and so is one whatever its colours.
fn is_effect_of_another(clip: &Clip, all: &[Clip]) -> bool {
    let is_apart = |word: &String| {
        Vocabulary::new("projectile effect fx vfx hitbox hb mask").holds(word)
            || (word == "damage" && clip.name.has(Vocabulary::ATTACK))
    };
    let rest = Name { words: clip.name.words.iter().filter(|word| !is_apart(word)).cloned().collect() };
    rest != clip.name && rest.has_words() && all.iter().any(|other| other.name == rest)
}

/// An attack's strip may go on to show what it launches, without the fighter.
fn split_effect(attack: &mut Animation, fighter: &Fighter<'_>) -> Option<Animation> {
    let last = attack.frames.iter().rposition(|frame| fighter.has_colours_in(&frame.pose));
    // If the colours change early on, it is the fighter that changes.
    let last = last.filter(|last| (last + 1) * 3 >= attack.frames.len())?;
    attack.frames[last + 1..].iter().find(|frame| !frame.pose.is_blank())?;
    let (frames, name) = (attack.frames.split_off(last + 1), Name::of(&attack.name));
    let (word, purpose) = match name.has(Vocabulary::SHOOT) || name.has(Vocabulary::SPECIAL) {
        true => ("Projectile", Use::Projectile),
        false => ("Effect", Use::LeftOut),
    };
    let reason = format!("it ends {}, and the fighter is not in it", attack.name);
    Some(Animation::new(format!("{} {word}", attack.name), frames, purpose, reason))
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

/// A sheet of all the moves may have a name that sounds like one, as that of a colour may. It shows both the stand and
/// the walk.
fn set_aside_whole_sheets(animations: &mut [Animation]) {
    let shapes = |it: &Animation| FxHashSet::from_iter(it.poses().map(Pose::shape));
    let of_role = |role| animations.iter().find(|it| it.purpose == Use::Role(role)).map(shapes);
    let Some((stand, walk)) = of_role(Role::Stand).zip(of_role(Role::Walk)) else { return };
    let basics = &stand | &walk;
    for animation in animations.iter_mut().filter(|it| it.purpose.is_attack() || matches!(it.purpose, Use::Role(_))) {
        let own = shapes(animation);
        if basics.len() > FEWEST_STEPS && own.len() > basics.len() && own.is_superset(&basics) {
            animation.reassign(Use::Spare, "it holds the other animations too");
        }
    }
}

/// In a pack with no walk, a dash that is a whole cycle is its run.
fn walk_by_dashing(animations: &mut [Animation]) {
    let walks = animations.iter().any(|it| it.purpose == Use::Role(Role::Walk));
    let is_run = |it: &&mut Animation| {
        let name = Name::of(&it.name);
        it.purpose == Use::Dash
            && it.poses().count() >= FEWEST_STEPS
            && name.has(Vocabulary::new("dash"))
            && !name.has(Vocabulary::BACKWARD)
            && !name.has(Vocabulary::AIR)
    };
    if let Some(run) = animations.iter_mut().find(is_run).filter(|_| !walks) {
        run.reassign(Use::Role(Role::Walk), "the art has no other way to move");
    }
}

/// Some packs have each attack twice, with a longer name for the copy. It faces the other way, or lacks some layer.
fn set_aside_copies(animations: &mut [Animation]) {
    let names: Vec<Name> = animations.iter().map(|animation| Name::of(&animation.name)).collect();
    for at in 0..animations.len() {
        let copy = &animations[at];
        let is_original = |(other, name): &(&Animation, &Name)| {
            let turned = || copy.poses().filter(|pose| other.poses().any(|own| mirrors(pose, own))).count();
            let is_variant = || names[at].has(Vocabulary::VARIANT) && names[at].words.starts_with(&name.words);
            other.purpose.is_attack()
                && other.name.len() < copy.name.len()
                && other.frames.len() == copy.frames.len()
                && (is_variant() || turned() * 4 > copy.frames.len() * 3)
        };
        if let Some((original, _)) =
            animations.iter().zip(&names).filter(|_| copy.purpose.is_attack()).find(is_original)
        {
            let reason = format!("it repeats {}", original.name);
            animations[at].reassign(Use::Spare, reason);
        }
    }
}

/// Where several animations claim a role, prefers a stand that stands and a death that goes down, then the best-ranked word, then a whole cycle,
/// then the shortest name.
fn resolve_role_conflicts(animations: &mut [Animation], clips: &[Clip], standing: &Pose) {
    let walks = animations.iter().filter(|it| it.purpose == Use::Role(Role::Walk)).flat_map(Animation::poses);
    let walking_height = median(&mut Vec::from_iter(walks.map(Pose::height))).unwrap_or(0);
    for role in Role::ALL {
        let rivals: Vec<usize> = (0..clips.len()).filter(|&at| animations[at].purpose == Use::Role(role)).collect();
        let rank = |&at: &usize| {
            let name = clips[at].name.plain();
            let rank = if let Some(Meaning::Role(_, rank)) = name.meaning() { rank } else { 0 };
            let is_part = name.has(Vocabulary::new("start begin stop to prepare"));
            let is_aftermath = matches!(role, Role::Knockdown | Role::Die)
                && clips[at].poses().take(1).any(|first| first.is_lying(standing));
            let is_still = clips[at].frames.len() == 1 && matches!(role, Role::Walk | Role::Knockdown | Role::Die);
            let sits = role == Role::Stand && clips[at].poses().all(|pose| is_low(pose.height(), walking_height));
            let is_crouched =
                role == Role::Struck && clips[at].poses().all(|it| is_low(it.height(), standing.height()));
            let is_other_stance = matches!(role, Role::Knockdown | Role::Die)
                && (name.has(Vocabulary::CROUCH) || name.has(Vocabulary::new("air")));
            (
                sits || (role == Role::Die && animations[at].stays_upright(standing)),
                rank,
                is_part || is_still || is_aftermath || is_crouched || is_other_stance,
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
