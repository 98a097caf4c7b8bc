//! Draws a figure as rounded strokes. That is enough, as the recogniser sees only outlines and where colours are.

use vscc_media::{Bitmap, CLEAR, Key, Rgb, Sprite};
use vscc_sample::geometry::{Axes, Point, at};
use vscc_sample::skeleton::{Limb, Skeleton};

use super::build::{Build, COSTUME_COLOURS, FLASH, OUTLINE, Paint, Weapon};
use super::{Dice, Figure};
use crate::Label;

const COLOURS: [u32; 15] = [
    0x101018, 0xe8b088, 0xb83030, 0x3050b0, 0x488838, 0x784828, 0xd8c040, 0x8848a8, 0x30a0a8, 0xe07830, 0x585868,
    0xe888b8, 0xa8b8c8, 0x70e8f8, 0xf8f8f8,
];

/// A line with round ends, each of its own radius.
struct Stroke {
    ends: [(Point, f32); 2],
    paint: Paint,
}

#[derive(Default)]
struct Strokes(Vec<Stroke>);

impl Strokes {
    fn line(&mut self, from: (Point, f32), to: (Point, f32), paint: Paint) {
        self.0.push(Stroke { ends: [from, to], paint });
    }

    fn disc(&mut self, centre: Point, radius: f32, paint: Paint) {
        self.line((centre, radius), (centre, radius), paint);
    }

    /// A crescent about `centre` that ends at `tip`.
    fn arc(&mut self, [centre, tip]: [Point; 2], degrees: f32, thickness: f32, floor: f32, paint: Paint) {
        const STEPS: u8 = 6;
        let (radius, end) = ((tip - centre).length(), (tip - centre).degrees());
        let place = |step: u8| {
            let back = f32::from(step) / f32::from(STEPS);
            let half = thickness * (1.0 - back) + 0.5;
            let Point { x, y } = centre + Point::heading(end - degrees * back) * (radius - half * 0.5);
            (at(x, y.max(floor + half)), half)
        };
        (0..STEPS).for_each(|step| self.line(place(step), place(step + 1), paint));
    }

    /// `retouch` may change the colour of each pixel.
    fn sprite(mut self, axes: Axes, build: &Build, mut retouch: impl FnMut(u8) -> u8) -> Sprite {
        let (mut least, mut most) = (at(f32::MAX, f32::MAX), at(f32::MIN, f32::MIN));
        for (centre, radius) in self.0.iter_mut().flat_map(|stroke| &mut stroke.ends) {
            (*centre, *radius) = (axes.point(centre.x, centre.y), (*radius * build.scale()).max(0.6));
            least = at(least.x.min(centre.x - *radius), least.y.min(centre.y - *radius));
            most = at(most.x.max(centre.x + *radius), most.y.max(centre.y + *radius));
        }
        let (width, height) = ((most.x - least.x) as usize + 1, (most.y - least.y) as usize + 1);
        let mut pixels = vec![0; width * height];
        for Stroke { ends: [(from, near), (to, far)], paint } in self.0 {
            let (from, way, widest) = (from - least, to - from, near.max(far));
            let span = |start: f32, length: f32, limit: usize| {
                (start + length.min(0.0) - widest) as usize
                    ..((start + length.max(0.0) + widest) as usize + 1).min(limit)
            };
            let length = (way.x * way.x + way.y * way.y).max(1e-6);
            let edge = if build.has_outline && paint[0] <= COSTUME_COLOURS { 0.8 } else { 0.0 };
            for (y, x) in span(from.y, way.y, height).flat_map(|y| span(from.x, way.x, width).map(move |x| (y, x))) {
                let place = at(x as f32 + 0.5, y as f32 + 0.5) - from;
                let along = ((place.x * way.x + place.y * way.y) / length).clamp(0.0, 1.0);
                let (offset, radius) = (place - way * along, near + (far - near) * along);
                let depth = radius - offset.length();
                if depth >= 0.0 {
                    pixels[(height - 1 - y) * width + x] = match () {
                        () if depth < edge && radius > 1.5 => OUTLINE,
                        () => paint[usize::from(offset.x + offset.y < radius * (build.shade * 2.8 - 1.4))],
                    };
                }
            }
        }
        // The first is spared, so that something is always left.
        pixels.iter_mut().filter(|index| **index != 0).skip(1).for_each(|index| *index = retouch(*index));
        let colours = COLOURS.map(|colour| Rgb((colour >> 16) as u8, (colour >> 8) as u8, colour as u8).opaque());
        let palette = std::iter::once(CLEAR).chain(colours).collect();
        Bitmap::from_indices(width as u16, height as u16, pixels, palette).sprite(Key::None)
    }
}

/// The sample's skeleton, with each bone at this build's length. The hips are at the origin.
pub fn figure(build: &Build, figure: &Figure, label: Label, dice: &mut Dice) -> Sprite {
    let mut pose = figure.pose;
    pose.lean += build.hunch * (1.0 - (pose.lean + pose.curl).abs() / 90.0).max(0.0);
    let (bones, paints, mut strokes) = (Skeleton::of(&pose), &build.paints, Strokes::default());
    let on_trunk = |place: Point| (place - pose.hips) * build.trunk;
    let joints = |limb: Limb| {
        let (chain, is_arm) = (bones.limb(limb), matches!(limb, Limb::NearArm | Limb::FarArm));
        let length = if is_arm { build.arms } else { build.legs };
        let places = [chain.root, chain.joint, chain.end.origin, chain.end.point(8.0, 0.0)];
        let spine = bones.chest.point(0.0, 25.0);
        let root = if is_arm { on_trunk(spine) + (chain.root - spine) * build.shoulders } else { on_trunk(chain.root) };
        places.map(|place| root + (place - chain.root) * length)
    };
    let arm = |strokes: &mut Strokes, limb| {
        let [shoulder, elbow, wrist, _] = joints(limb);
        strokes.line((shoulder, build.arm * 1.3), (elbow, build.arm), paints.sleeves);
        strokes.line((elbow, build.arm), (wrist, build.arm * 0.8), paints.sleeves);
        strokes.disc(wrist + (wrist - elbow).unit() * 2.0, build.fist, paints.hands);
    };
    let leg = |strokes: &mut Strokes, limb| {
        let [hip, knee, ankle, toes] = joints(limb);
        strokes.line((ankle, 3.8), (toes, 3.0), paints.shoes);
        strokes.line((knee, build.thigh * 0.8), (ankle + (knee - ankle) * 0.15, build.shin), paints.shins);
        strokes.line((hip, build.thigh), (knee, build.thigh * 0.8), paints.trousers);
    };
    let nape = on_trunk(bones.chest.point(0.0, 31.0));
    let head = Axes { origin: nape + (bones.chest.y + bones.head.y).unit() * (build.head * 0.8), ..bones.head };
    for ornament in &build.ornaments {
        let place = |(place, radius): (Point, f32)| match ornament.is_on_head {
            true => (head.point(place.x, place.y), radius),
            false => (on_trunk(bones.chest.point(place.x, place.y)), radius),
        };
        let [root, (tip, radius)] = ornament.ends.map(place);
        let blown = (tip + pose.wind * ornament.sway - root.0).unit() * (tip - root.0).length();
        strokes.line(root, (root.0 + blown, radius), ornament.paint);
    }
    let floor = [Limb::NearLeg, Limb::FarLeg].map(|limb| joints(limb)[2].y).into_iter().fold(-build.hips, f32::min);
    if build.shadow > 0.0 && figure.roll == 0.0 && !matches!(label, Label::Jump | Label::AirStrike | Label::Falling) {
        strokes.line((at(-build.shadow, floor - 3.0), 3.0), (at(build.shadow, floor - 3.0), 3.0), [OUTLINE; 2]);
    }
    arm(&mut strokes, Limb::FarArm);
    leg(&mut strokes, Limb::FarLeg);
    leg(&mut strokes, Limb::NearLeg);
    for limb in [Limb::FarLeg, Limb::NearLeg].into_iter().filter(|_| build.skirt > 0.0) {
        let [hip, knee, ankle, _] = joints(limb);
        let hem = hip.towards(knee.towards(ankle, build.skirt * 0.75), (build.skirt * 1.6).min(1.0));
        strokes.line((hip, build.hips), (hem * 0.85, build.hips * 1.1), paints.trousers);
    }
    let waist = (on_trunk(bones.trunk(0.0, 9.0)), build.hips * 0.9);
    strokes.line((Point::default(), build.hips), waist, paints.trousers);
    strokes.line(waist, (on_trunk(bones.chest.point(0.0, 21.0)), build.chest), paints.shirt);
    let across = |height: f32, half: f32| [-half, half].map(|x| (on_trunk(bones.trunk(x, height)), 2.0));
    let [back, front] = across(7.0, build.hips * 0.7);
    strokes.line(back, front, paints.trim[0]);
    let breast = on_trunk(bones.chest.point(3.0 + 5.0 * pose.twist, 22.0));
    strokes.line((waist.0, 2.0), (breast, build.chest * 0.45), paints.trim[1]);
    strokes.disc(head.origin, build.head, paints.hair);
    strokes.disc(head.point(build.head * 0.3, build.head * -0.3), build.head * 0.68, paints.skin);
    arm(&mut strokes, Limb::NearArm);

    let acting = pose.acting.unwrap_or([Limb::NearArm, Limb::FarArm][build.weapon_hand]);
    let [root, _, _, mut tip] = joints(acting);
    let is_fighting = matches!(label, Label::Ready | Label::Strike | Label::LowStrike | Label::AirStrike);
    if build.weapon != Weapon::None && (is_fighting || !build.hides_weapon) {
        let hand = joints([Limb::NearArm, Limb::FarArm][build.weapon_hand])[2];
        let way = Point::heading(figure.aim) * build.weapon_length;
        let (behind, ahead, radius) = match build.weapon {
            Weapon::Staff => (0.7, 0.9, 1.5),
            Weapon::Gun => (0.2, 0.55, 3.5),
            Weapon::Blade | Weapon::None => (0.1, 1.0, build.weapon_head.min(2.5)),
        };
        // It rests on the floor, and does not go through it.
        let [butt, end] = [hand - way * behind, hand + way * ahead].map(|end| at(end.x, end.y.max(floor)));
        strokes.line((butt, radius), (end, radius), paints.weapon);
        strokes.line((hand.towards(end, 0.8), build.weapon_head), (end, build.weapon_head), paints.weapon);
        tip = if pose.acting.is_none() { end } else { tip };
    }
    if figure.smear != 0.0 {
        // With a weapon it may be larger than the fighter.
        let size = if pose.acting.is_none() { dice.between(1.0, 1.8) } else { 1.0 };
        let thickness = dice.between(2.0, 13.0) * size;
        strokes.arc([root, root + (tip - root) * size], figure.smear, thickness, floor - 4.0, paints.effect);
    }
    if figure.flame > 0.0 {
        let far = tip + at(dice.between(0.0, 3.0) * figure.flame, 0.0);
        strokes.line((tip, figure.flame * 0.6), (far, figure.flame), paints.effect);
    }
    let turned = Axes::turned(Point::default(), figure.roll);
    let stretch = |axis: Point| at(axis.x * figure.squash, axis.y / figure.squash.abs()) * build.scale();
    let details = [paints.hair, paints.skin, paints.shirt, paints.trousers, paints.shoes].concat();
    strokes.sprite(Axes { x: stretch(turned.x), y: stretch(turned.y), ..turned }, build, |index| match () {
        () if figure.is_flashing => FLASH,
        () if figure.decay > 0.0 && dice.chance(figure.decay) => 0,
        () if index <= COSTUME_COLOURS && dice.chance(build.detail) => dice.pick(&details),
        () => index,
    })
}

/// Something that is not the fighter, such as a spark, a flame, an item or a portrait.
pub fn effect(build: &Build, dice: &mut Dice) -> Vec<Sprite> {
    let any = |dice: &mut Dice| [0; 2].map(|_| dice.count(1, COLOURS.len()) as u8);
    let (own, other) = (&build.paints, [any(dice), any(dice)]);
    let paints = dice.pick(&[[own.effect; 2], [own.effect, other[0]], other, [own.hair, own.skin], [own.shirt; 2]]);
    // A beam or a puff of dust is flat. In the fighter's own colours it would be the fighter, lying down.
    let flatness =
        if paints[0] == own.effect { dice.pick(&[1.0, 1.0, 0.6, 0.45, 1.5]) } else { dice.pick(&[1.0, 1.3]) };
    let (size, parts, count) = (dice.pick(&[4.0, 8.0, 14.0, 25.0, 40.0]), dice.count(1, 6), dice.count(1, 9));
    let last = dice.between(0.2, 2.0);
    let end = |dice: &mut Dice| (dice.offset(size * 1.5), size * dice.between(0.3, 1.0).powi(2));
    let ends: Vec<_> = (0..parts).map(|_| [end(dice), end(dice)]).collect();
    let frame = |number: usize| {
        let (mut strokes, growth) = (Strokes::default(), 1.0 + (last - 1.0) * number as f32 / count as f32);
        for (at, [from, to]) in ends.iter().enumerate() {
            strokes.line(
                (from.0, from.1 * growth),
                (to.0 * growth + dice.offset(size * 0.3), to.1 * growth),
                paints[at % 2],
            );
        }
        strokes.sprite(Axes::WORLD.scaled(build.scale() / flatness, build.scale() * flatness), build, |index| index)
    };
    (0..count).map(frame).collect()
}
