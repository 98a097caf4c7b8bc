//! Which way the art faces. Its poses are seen as they are and turned round, and make more sense in one of the two.

use vscc_media::Sprite;

use crate::features::Palette;
use crate::viewer::{FACES_LEFT, SUREST};
use crate::{Label, Seen, Viewer};

/// About this many poses are looked at. They are taken in stretches, as a walk is known by its motion.
const WITNESSES: usize = 128;
const STRETCH: usize = 4;
/// A pose that is lower than this, in standing heights, may be lying either way.
const UPRIGHT: f32 = 0.6;
/// A pose within this distance of the standing one shows only the fighter's build.
const NEAR: f32 = 0.25;
/// The weight of what the network says of the poses that are far from the stand, and of those near it. The second is taken
/// away, as a cape or a tail misleads it alike in all.
const FOR_ASKING: [f32; 2] = [1.2, -0.3];
/// The shape of a figure that covers more than this share of a square as high as itself says less, in proportion.
const STOCKY: f32 = 0.38;

/// What a pose shows more of when it is seen the right way round, how much of that there may be by chance, and its weight.
type Clue = (fn(&Seen) -> f32, f32, f32);

const CLUES: [Clue; 3] = [
    (|pose| pose.chance(Label::Strike) * pose.reach.clamp(0.0, 0.3), 0.1, 2.5),
    (Seen::blow, 1.0, 2.5),
    (|pose| pose.chance_of_any(&[Label::Walk, Label::Run]), 2.0, 5.2),
];

/// The log-odds that the art faces left, if as much art did as not. `poses` are in the art's order.
pub fn leftwardness(standing: &Sprite, poses: &[&Sprite]) -> f32 {
    let some = poses.chunks(STRETCH).step_by(poses.len().div_ceil(WITNESSES).max(1)).flatten().copied();
    let some: Vec<&Sprite> = some.collect();
    let [as_it_is, turned] = [false, true].map(|faces_left| Viewer::new(standing, faces_left).look(&some));
    let sum = |of: &dyn Fn(&Seen, &Seen) -> f32| -> f32 {
        let upright = as_it_is.iter().zip(&turned).filter(|(pose, _)| pose.height > UPRIGHT);
        upright.map(|(pose, turned)| pose.body * of(pose, turned)).sum()
    };
    let asked = |weight: fn(&Seen) -> f32| {
        let odds = |pose: &Seen| pose.odds[FACES_LEFT].clamp(-SUREST, SUREST);
        sum(&|pose, turned| weight(pose) * (odds(pose) - odds(turned)) / 2.0) / (sum(&|pose, _| weight(pose)) + 1e-6)
    };
    let clue = |(shown, by_chance, weight): Clue| {
        let (right, left) = (sum(&|pose, _| shown(pose)), sum(&|_, turned| shown(turned)));
        weight * (left - right) / (left + right + by_chance)
    };
    let odds = FOR_ASKING[0] * asked(|pose| pose.from_stand)
        + FOR_ASKING[1] * asked(|pose| (NEAR - pose.from_stand).max(0.0))
        + CLUES.into_iter().map(clue).sum::<f32>();
    odds * STOCKY / (Palette::of(standing).area / f32::from(standing.height.max(1)).powi(2)).max(STOCKY)
}
