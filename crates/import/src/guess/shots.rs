//! Which attacks launch the pack's projectiles.

use vscc_core::Environment;

use super::UNLAUNCHED;
use crate::names::{Meaning, Name, Vocabulary};
use crate::{Animation, Use};

/// Whether a projectile is named after an attack, as `Max Out Projectile` is.
pub fn is_shot_of(projectile: &Animation, attack: &Animation) -> bool {
    let mut name = Name::of(&projectile.name);
    name.words.retain(|word| !Vocabulary::PROJECTILE.holds(word));
    name.has_words() && name == Name::of(&attack.name)
}

pub fn pair(animations: &mut [Animation]) {
    let projectiles: Vec<usize> =
        (0..animations.len()).filter(|&at| animations[at].purpose == Use::Projectile).collect();
    let (mut free, mut owners) = (Vec::new(), Vec::new());
    for &at in &projectiles {
        let stance = |owner: &Animation| match owner.purpose {
            Use::Attack(stance) => Some(stance),
            Use::Spare if matches!(Name::of(&owner.name).meaning(), None | Some(Meaning::Attack(_))) => {
                Some(Environment::STAND)
            }
            _ => None,
        };
        let owner = (0..animations.len()).filter(|&owner| is_shot_of(&animations[at], &animations[owner]));
        match owner.filter_map(|owner| Some((owner, stance(&animations[owner])?))).min_by_key(|(owner, _)| *owner) {
            Some((owner, stance)) => {
                animations[owner].reassign(Use::Shoot(stance), "a projectile is named after it");
                owners.push(animations[owner].name.clone());
            }
            None => free.push(at),
        }
    }
    // The others of that name show it forming or bursting.
    let is_wanted = free.iter().any(|&at| !owners.iter().any(|owner| animations[at].name.starts_with(owner)));
    let (vocabularies, reason) = match is_wanted {
        true => (
            &[Vocabulary::SHOOT, Vocabulary::PROJECTILE, Vocabulary::SPECIAL][..],
            "by its name, and the pack has a projectile",
        ),
        false => (&[Vocabulary::FIRE][..], super::named::BY_NAME),
    };
    let mut launch = |&words: &Vocabulary| {
        let launchers = animations.iter_mut().filter(|it| Name::of(&it.name).has(words));
        let launch = |it: &mut Animation| {
            let Use::Attack(stance) = it.purpose else { return None };
            it.reassign(Use::Shoot(stance), reason);
            Some(())
        };
        launchers.filter_map(launch).count() > 0
    };
    if !(vocabularies.iter().any(&mut launch) && is_wanted) {
        free.into_iter().for_each(|at| animations[at].reassign(Use::LeftOut, UNLAUNCHED));
    }
}
