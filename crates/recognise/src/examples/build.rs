//! An actor's proportions, costume and colours. Lengths are in pixels of the sample, who is about 98 high.

use vscc_sample::geometry::{Point, at};

use super::{Dice, Genre};

/// The colours that a costume can have. Effects and things that the stance does not show have later ones.
pub const COSTUME_COLOURS: u8 = 12;
pub const OUTLINE: u8 = 1;
pub const FLASH: u8 = 15;

/// The indices of a part's colour and of its shadow.
pub type Paint = [u8; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weapon {
    None,
    Blade,
    /// Held in the middle.
    Staff,
    Gun,
}

/// Something that is fixed to the head or the back, such as a hat, a wing or a tail.
#[derive(Clone)]
pub struct Ornament {
    pub is_on_head: bool,
    pub ends: [(Point, f32); 2],
    /// How much the wind moves its far end.
    pub sway: f32,
    pub paint: Paint,
}

#[derive(Clone)]
pub struct Build {
    /// In the picture's pixels.
    pub height: f32,
    /// Times the sample's lengths.
    pub legs: f32,
    pub trunk: f32,
    pub arms: f32,
    pub shoulders: f32,
    /// Radii.
    pub head: f32,
    pub chest: f32,
    pub hips: f32,
    pub thigh: f32,
    pub shin: f32,
    pub arm: f32,
    pub fist: f32,
    /// Degrees that the back is bent in every upright pose. A beast goes on all fours.
    pub hunch: f32,
    /// How far down the legs a skirt or robe goes, from 0 to 1.
    pub skirt: f32,
    pub ornaments: Vec<Ornament>,
    pub weapon: Weapon,
    pub weapon_length: f32,
    pub weapon_head: f32,
    pub weapon_hand: usize,
    pub hides_weapon: bool,
    pub has_outline: bool,
    /// The radius of a shadow that is drawn under its feet.
    pub shadow: f32,
    /// The share of each part that is in shadow.
    pub shade: f32,
    /// The share of its pixels that are details, in any of its colours.
    pub detail: f32,
    pub paints: Paints,
}

#[derive(Clone)]
pub struct Paints {
    pub hair: Paint,
    pub skin: Paint,
    pub shirt: Paint,
    pub sleeves: Paint,
    pub hands: Paint,
    pub trousers: Paint,
    pub shins: Paint,
    pub shoes: Paint,
    pub weapon: Paint,
    pub effect: Paint,
    /// A belt, and the open front of a jacket.
    pub trim: [Paint; 2],
}

impl Paints {
    fn random(dice: &mut Dice) -> Self {
        let last = dice.pick(&[2, 4, 6, 9, 12, 12, 12, 12]);
        let any = |dice: &mut Dice| [0; 2].map(|_| dice.count(2, last) as u8);
        let [hair, skin, shirt, other, third, steel] = [0; 6].map(|_| any(dice));
        let trousers = dice.pick(&[shirt, other, other]);
        let shirt = dice.pick(&[shirt, shirt, shirt, skin]);
        Self {
            hair,
            skin,
            shirt,
            sleeves: dice.pick(&[shirt, skin]),
            hands: dice.pick(&[skin, skin, third]),
            trousers,
            shins: dice.pick(&[trousers, trousers, trousers, skin, third]),
            shoes: dice.pick(&[skin, third, hair, trousers]),
            trim: [dice.pick(&[third, other, hair, shirt]), dice.pick(&[skin, third, shirt, shirt])],
            weapon: dice.pick(&[steel, steel, [13, 13]]),
            effect: dice.pick(&[[14, FLASH], [14, FLASH], [14, 13], steel]),
        }
    }
}

impl Build {
    pub fn random(genre: Genre, dice: &mut Dice) -> Self {
        let is_platform = genre == Genre::Platform;
        // From 0 for a true-to-life figure to 1 for one that is mostly head.
        let is_cartoon = dice.chance(if is_platform { 0.55 } else { 0.15 });
        let cartoon = if is_cartoon { dice.between(0.1, 1.0) } else { dice.between(0.0, 0.1) };
        let bulk = dice.between(0.6, 1.25) + if dice.chance(0.25) { dice.between(0.0, 0.8) } else { 0.0 };
        let (is_blob, is_beast) = (is_cartoon && dice.chance(0.12), is_platform && dice.chance(0.03));
        let paints = Paints::random(dice);
        let armed = if dice.chance(if is_platform { 0.7 } else { 0.12 }) { Weapon::Blade } else { Weapon::None };
        let chest = if is_blob { dice.between(22.0, 40.0) } else { 11.0 * bulk * dice.between(0.85, 1.15) };
        let mut build = Self {
            height: if is_platform { dice.between(30.0 - 16.0 * cartoon, 60.0) } else { dice.between(46.0, 66.0) },
            legs: (1.0 - 0.62 * cartoon) * dice.between(0.85, 1.35) * if is_blob { 0.5 } else { 1.0 },
            trunk: (1.0 - 0.3 * cartoon) * dice.between(0.85, 1.2),
            arms: (1.0 - 0.35 * cartoon) * dice.between(0.85, 1.3),
            shoulders: dice.between(0.8, 1.7) * bulk.sqrt(),
            head: dice.between(5.0, 9.0) + 17.0 * cartoon * dice.between(0.6, 1.2),
            chest,
            hips: chest * dice.between(0.55, 0.95),
            thigh: 6.5 * bulk * dice.between(0.75, 1.45),
            shin: 4.3 * bulk * dice.between(0.7, 1.7),
            arm: 3.8 * bulk * dice.between(0.75, 1.3),
            fist: 3.6 * bulk * dice.between(0.8, 1.5),
            hunch: if is_beast { dice.between(40.0, 75.0) } else { 0.0 },
            skirt: if dice.chance(0.16) { dice.between(0.3, 1.0) } else { 0.0 },
            ornaments: Vec::new(),
            weapon: if is_beast { Weapon::None } else { armed },
            weapon_length: dice.between(20.0, 75.0),
            weapon_head: if dice.chance(0.25) { dice.between(4.0, 10.0) } else { dice.between(1.0, 3.5) },
            weapon_hand: dice.count(0, 1),
            hides_weapon: dice.chance(0.25),
            shadow: if dice.chance(0.07) { dice.between(15.0, 34.0) } else { 0.0 },
            has_outline: dice.chance(0.5),
            shade: dice.between(0.0, 0.5),
            detail: dice.between(0.0, 0.6).powi(2),
            paints,
        };
        if build.weapon != Weapon::None {
            build.weapon = dice.pick(&[Weapon::Blade, Weapon::Blade, Weapon::Blade, Weapon::Staff, Weapon::Gun]);
        }
        build.ornaments = build.random_ornaments(dice);
        build
    }

    fn random_ornaments(&self, dice: &mut Dice) -> Vec<Ornament> {
        let (head, Paints { hair, shirt, shoes, .. }) = (self.head, &self.paints);
        let own = [0; 2].map(|_| dice.count(2, COSTUME_COLOURS.into()) as u8);
        // Long hair, a pointed hat, a brim, a cape, a cloak, a tail, a wing and a shield.
        let kinds = [
            (0.3, true, (at(-0.5, 0.3) * head, head * 0.6), (at(-head - 3.0, -22.0), 5.0), 1.0),
            (0.2, true, (at(0.0, 0.5) * head, head * 0.7), (at(-2.0, head + 9.0), 2.5), 0.1),
            (0.08, true, (at(-1.5, 0.5) * head, 2.5), (at(1.5, 0.5) * head, 2.5), 0.0),
            (0.1, false, (at(-5.0, 24.0), 7.0), (at(-14.0, -16.0), 12.0), 1.3),
            (0.07, false, (at(-3.0, 22.0), 11.0), (at(-12.0, -24.0), 17.0), 1.0),
            (0.1, false, (at(-6.0, 0.0), 4.5), (at(-32.0, 0.0), 3.0), 0.4),
            (0.1, false, (at(-8.0, 18.0), 6.0), (at(-22.0, 32.0), 9.0), 0.3),
            (0.08, false, (at(15.0, 18.0), 8.0), (at(15.0, 4.0), 8.0), 0.0),
        ];
        let mut ornaments = Vec::new();
        for (chance, is_on_head, root, (tip, radius), sway) in kinds {
            if dice.chance(chance) {
                let tip = (tip * dice.between(0.7, 1.3) + dice.offset(6.0), radius * dice.between(0.5, 1.4));
                let paint =
                    if is_on_head { dice.pick(&[*hair, *hair, own]) } else { dice.pick(&[*shirt, *shoes, own]) };
                ornaments.push(Ornament { is_on_head, ends: [root, tip], sway, paint });
            }
        }
        ornaments
    }

    /// `freedom` is 0 for the very same, and 1 for as loosely as an artist would draw it.
    pub fn redrawn(&self, freedom: f32, dice: &mut Dice) -> Self {
        let mut other = self.clone();
        let Self { legs, trunk, arms, shoulders, chest, hips, thigh, shin, arm, .. } = &mut other;
        [legs, trunk, arms].into_iter().for_each(|length| *length *= 1.0 + dice.about(0.14 * freedom));
        [shoulders, chest, hips, thigh, shin, arm].into_iter().for_each(|it| *it *= 1.0 + dice.about(0.28 * freedom));
        other.height *= self.scale() / other.scale() * (1.0 + dice.about(0.1 * freedom));
        // Seen from another side, it shows other colours.
        let Paints { hair, skin, shirt, sleeves, trim: [_, front], .. } = &mut other.paints;
        let seen = [*hair, *skin, *shirt, [dice.count(2, 13) as u8; 2]];
        for paint in [skin, sleeves, front] {
            *paint = if dice.chance(0.15 * freedom) { dice.pick(&seen) } else { *paint };
        }
        other.shade += dice.about(0.3 * freedom);
        for (tip, _) in other.ornaments.iter_mut().map(|ornament| &mut ornament.ends[1]) {
            *tip = *tip + dice.offset(14.0 * freedom);
        }
        other
    }

    pub fn is_stubby(&self) -> bool {
        self.legs < 0.72
    }

    /// Picture pixels to one of the sample's.
    pub fn scale(&self) -> f32 {
        self.height / (50.0 * self.legs + 31.0 * self.trunk + 1.8 * self.head)
    }
}
