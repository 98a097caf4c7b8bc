//! Renders a pose into outlined, shaded pixel art.

mod cel;
mod effects;
mod heads;
mod limbs;
mod palette;
mod portrait;
mod trunk;

use crate::geometry::Axes;
use crate::skeleton::{Limb, Pose, Skeleton, Trail};
use cel::Cel;
use limbs::Side;
pub use palette::options as palette_options;
pub use portrait::portrait;
use vscc_media::Sprite;

/// Every picture but the portrait has this canvas, with the origin at the same place.
pub const CANVAS: (u16, u16) = (176, 144);
/// From the bottom-left corner.
pub const ORIGIN: (i32, i32) = (80, 8);

/// `flutter` is the phase, in degrees, of whatever ripples: cloth, hair and fire.
pub fn figure(pose: &Pose, flutter: f32) -> Sprite {
    let skeleton = Skeleton::of(pose);
    let mut cel = Cel::new(CANVAS.0, CANVAS.1, ORIGIN);
    if let Some(limb) = pose.acting.map(|limb| skeleton.limb(limb)) {
        match pose.trail {
            Trail::None | Trail::Sweep => {}
            Trail::Swing(degrees) => effects::swing(&mut cel, limb, degrees),
            Trail::Thrust => effects::thrust(&mut cel, limb),
            Trail::Torch(radius) => effects::fire(&mut cel, Axes::turned(limb.tip(), -80.0), radius, 2.4, flutter),
            Trail::Fire(radius) => {
                let axes = Axes::turned(limb.tip(), (limb.tip() - limb.root).degrees());
                effects::fire(&mut cel, axes, radius, 2.8, flutter);
            }
        }
    }
    trunk::ponytail(&mut cel, pose, &skeleton, flutter);
    // A strike is drawn in full light, whichever side gives it.
    let far = |limb| if pose.acting == Some(limb) { Side::Near } else { Side::Far };
    limbs::leg(&mut cel, skeleton.limb(Limb::FarLeg), far(Limb::FarLeg));
    limbs::skirt(&mut cel, skeleton.limb(Limb::FarLeg), Side::Far);
    limbs::arm(&mut cel, skeleton.limb(Limb::FarArm), pose.hands[1], far(Limb::FarArm));
    limbs::leg(&mut cel, skeleton.limb(Limb::NearLeg), Side::Near);
    limbs::skirt(&mut cel, skeleton.limb(Limb::NearLeg), Side::Near);
    trunk::tunic(&mut cel, pose, &skeleton);
    trunk::sash(&mut cel, pose, &skeleton, flutter);
    heads::draw(&mut cel, pose.face, skeleton.head);
    limbs::arm(&mut cel, skeleton.limb(Limb::NearArm), pose.hands[0], Side::Near);
    if let (Trail::Sweep, Some(leg)) = (pose.trail, pose.acting) {
        effects::sweep(&mut cel, skeleton.limb(leg));
    }
    cel.into_sprite()
}

/// A fireball flying forward, centred on the origin's column at `height`.
pub fn fireball(radius: f32, height: f32, flutter: f32) -> Sprite {
    let mut cel = Cel::new(CANVAS.0, CANVAS.1, ORIGIN);
    effects::fire(&mut cel, Axes::turned(crate::geometry::at(0.0, height), 0.0), radius, 3.0, flutter);
    cel.into_sprite()
}
