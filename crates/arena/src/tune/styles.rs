//! The opponents that Balance offers. All are made from the sample fighter.

use vscc_core::karma::Scorer;
use vscc_core::{Character, Damage, Frame, Move, Percent, Rank, Rect, Role};

/// Changes to a fighter's body and timing.
#[derive(Clone, Copy)]
struct Physique {
    /// These three are per cent of what the fighter had.
    size: u16,
    girth: i32,
    reach: i32,
    /// Ticks added to each attack's start-up.
    delay: u16,
}

struct Style {
    name: &'static str,
    physique: Physique,
    /// The sample's attacks that it has, besides those in the air and the super.
    attacks: &'static [&'static str],
    /// A lot of art has no crouch.
    crouches: bool,
    /// The per cent of the sample's damage that makes it about an even match for him.
    damage: u32,
}

const STYLES: [Style; 4] = [
    Style {
        name: "Brawler",
        physique: Physique { size: 100, girth: 100, reach: 100, delay: 0 },
        attacks: &["Straight", "Side Kick", "Roundhouse", "Dawn Fist"],
        crouches: false,
        damage: 215,
    },
    Style {
        name: "Swordsman",
        physique: Physique { size: 100, girth: 120, reach: 175, delay: 3 },
        attacks: &["Straight", "Shin Kick", "Axe Kick"],
        crouches: false,
        damage: 265,
    },
    Style {
        name: "Lightweight",
        physique: Physique { size: 85, girth: 90, reach: 125, delay: 0 },
        attacks: &["Straight", "Shin Kick", "Sweep", "Ember Palm", "Dawn Fist"],
        crouches: true,
        damage: 120,
    },
    Style {
        name: "Giant",
        physique: Physique { size: 112, girth: 150, reach: 130, delay: 1 },
        attacks: &["Side Kick", "Shin Kick", "Throw", "Dawn Fist"],
        crouches: false,
        damage: 210,
    },
];

/// The sample fighter, and then the others.
pub fn styles(sample: &Character) -> Vec<Character> {
    std::iter::once(sample.clone()).chain(STYLES.iter().map(|style| style.made_from(sample))).collect()
}

impl Style {
    fn made_from(&self, sample: &Character) -> Character {
        let mut made = Character { name: self.name.to_owned(), ..sample.clone() };
        for (id, score) in Scorer::default().all(sample) {
            let Some(found) = made.moves.get_mut(id) else { continue };
            let is_common = found.is_air_only() || found.rank == Rank::Super;
            let is_kept = match found.role() {
                Some(Role::Crouch | Role::CrouchBlock | Role::CrouchStruck) => self.crouches,
                _ => score.damage == 0 || is_common || self.attacks.contains(&&*found.name),
            };
            if !is_kept {
                made.moves.remove(id);
            } else if score.damage > 0 {
                found.damage = Damage::Pinned(score.damage * self.damage / 100);
            }
        }
        self.physique.given_to(&made)
    }
}

impl Physique {
    fn given_to(self, model: &Character) -> Character {
        let art_scale = Percent((u32::from(model.art_scale.0) * u32::from(self.size) / 100) as u16);
        let body_width = model.body_width.map(|width| (i32::from(width) * self.girth / 100) as u16);
        let mut made = Character { art_scale, body_width, ..model.clone() };
        let stretched = |x: i16, percent: i32| (i32::from(x) * percent / 100) as i16;
        let mut scorer = Scorer::default();
        for (id, found) in model.moves.iter().filter(|(id, _)| !model.is_projectile(*id)) {
            let mut changed: Move = found.clone();
            for frame in &mut changed.frames {
                let wider = |it: &Rect| Rect {
                    left: stretched(it.left, self.girth),
                    right: stretched(it.right, self.girth),
                    ..*it
                };
                frame.targets = frame.targets.iter().map(wider).collect();
                let percent = if frame.strikes() { self.reach } else { self.girth };
                frame.boxes.iter_mut().for_each(|part| part.right = stretched(part.right, percent).max(part.left));
            }
            if !found.is_follow_up() && found.frames.iter().any(Frame::strikes) {
                changed.frames[0].ticks.0 += self.delay;
            }
            if let Some(score) = scorer.score(model, id).filter(|score| score.damage > 0 && !found.is_follow_up()) {
                changed.damage = Damage::Pinned(score.damage);
            }
            made.moves.set(id, changed);
        }
        made
    }
}
