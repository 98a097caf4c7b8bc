//! Poses for attacks: each has a wind-up, a hit and a follow-through.

use super::{Sequence, roles::squat};
use crate::skeleton::{Face::*, Hand::*, Limb::*, Trail, Trail::*, body, flat, foot, out, toe};

const STILL: Trail = Trail::None;

pub const JAB: Sequence = Sequence { name: "jab", poses: &[
    body(0, 43, 6, 5).arms((13, -8), (19, 1)),
    body(3, 43, 10, 6).twist(-15).arms((11, -8), (32, 3)).wind(-9, 2).acts(FarArm, Thrust),
    body(2, 43, 8, 6).twist(-8).arms((12, -8), (26, 2)).wind(-6, 2).acts(FarArm, STILL),
] };

pub const STRAIGHT: Sequence = Sequence { name: "straight", poses: &[
    body(-4, 42, -2, 2).twist(-15).arms((2, -9), (22, 2)).hands(Fist, Blade).wind(2, 0),
    body(3, 41, 8, 6).twist(45).arms((15, -4), (13, -3)).legs(toe(-19), flat(18)).wind(-8, 2),
    body(9, 39, 18, 8).twist(100).arms((33, 2), (5, -10)).legs(toe(-21), flat(22)).face(Shout).wind(-20, 9).acts(NearArm, Thrust),
    body(9, 39, 17, 8).twist(95).arms((29, 0), (6, -10)).legs(toe(-21), flat(22)).wind(-9, 4).acts(NearArm, STILL),
] };

pub const SIDE_KICK: Sequence = Sequence { name: "side-kick", poses: &[
    body(-3, 45, -2, 6).legs(out(-10), toe(11)).arms((13, -6), (15, -2)),
    body(0, 49, -16, 6).legs(out(-5), foot(14, 38, -25)).arms((12, -6), (16, -4)).wind(-6, -2),
    body(7, 50, -40, 14).legs(out(-3), foot(55, 68, 80)).arms((15, -5), (22, 3)).face(Shout).wind(-20, 10).acts(FarLeg, Thrust),
    body(6, 50, -37, 14).legs(out(-3), foot(54, 65, 68)).arms((15, -6), (21, 2)).wind(-11, 7).acts(FarLeg, STILL),
    body(2, 49, -20, 8).legs(out(-4), foot(21, 39, -20)).arms((12, -6), (17, -5)).wind(2, 2),
] };

pub const ROUNDHOUSE: Sequence = Sequence { name: "roundhouse", poses: &[
    body(2, 42, 10, 8).twist(-15).legs(toe(-19), flat(14)).arms((4, -11), (19, 3)),
    body(7, 49, -8, 4).twist(50).legs(foot(14, 34, -50), flat(10)).arms((8, -12), (14, 4)).wind(-12, 2),
    body(12, 52, -40, 6).twist(80).legs(foot(53, 82, 66), out(8)).arms((-14, -26), (16, 8)).face(Shout).wind(-22, 10).acts(NearLeg, Swing(85.0)),
    body(12, 52, -42, 6).twist(90).legs(foot(50, 85, 76), out(8)).arms((-19, -23), (15, 8)).wind(-12, 10).acts(NearLeg, STILL),
    body(8, 50, -16, 6).twist(60).legs(foot(24, 42, -40), out(8)).arms((-4, -20), (16, 3)).wind(4, 4),
    body(3, 45, 4, 6).twist(20).legs(foot(-11, 12, -35), flat(13)).wind(5, 0),
] };

pub const AXE_KICK: Sequence = Sequence { name: "axe-kick", poses: &[
    body(0, 49, -8, 6).legs(out(-5), foot(19, 40, -10)).arms((6, -12), (14, -6)),
    body(3, 52, -22, 2).legs(out(-2), foot(27, 95, 115)).arms((-20, -20), (3, -18)).hands(Blade, Blade).wind(-4, -4).acts(FarLeg, STILL),
    body(8, 49, -12, 14).legs(toe(-6), foot(58, 55, 62)).arms((-12, -14), (16, -10)).face(Shout).wind(-14, 18).acts(FarLeg, Swing(-72.0)),
    body(9, 38, 14, 16).legs(toe(-16), foot(41, 7, 24)).arms((-6, -14), (15, -8)).wind(-10, 12),
] };

pub const LOW_JAB: Sequence = Sequence { name: "low-jab", poses: &[
    squat(-5, 19, 24, 12).arms((13, -12), (19, 2)),
    squat(-3, 19, 27, 12).twist(-15).arms((9, -13), (32, 2)).wind(-10, 2).acts(FarArm, Thrust),
] };

pub const SHIN_KICK: Sequence = Sequence { name: "shin-kick", poses: &[
    body(-4, 20, 4, 14).legs(toe(-12), foot(20, 12, 0)).arms((10, -6), (15, 1)).wind(-6, 0),
    body(4, 17, -24, 20).legs(toe(-6), foot(54, 9, 20)).arms((-6, -26), (17, 2)).hands(Blade, Fist).wind(-16, 6).acts(FarLeg, Thrust),
    body(2, 18, -16, 18).legs(toe(-8), foot(42, 8, 10)).arms((-3, -24), (16, 1)).hands(Blade, Fist).wind(-8, 2).acts(FarLeg, STILL),
] };

pub const SWEEP: Sequence = Sequence { name: "sweep", poses: &[
    body(-2, 20, 34, 16).twist(-10).legs(foot(-36, 11, -50), flat(10)).arms((-2, -24), (15, -2)).hands(Blade, Fist).wind(-4, 4),
    body(4, 18, 14, 20).twist(50).legs(foot(16, 7, -10), toe(0)).arms((-4, -24), (12, -10)).hands(Blade, Fist).wind(-16, 10),
    body(12, 17, -44, 12).twist(55).legs(foot(62, 9, 50), toe(0)).arms((-13, -25), (24, 8)).hands(Blade, Fist).face(Shout).wind(-24, 16).acts(NearLeg, Sweep),
    body(11, 17, -40, 12).twist(50).legs(foot(58, 7, 40), toe(0)).arms((-12, -26), (22, 4)).hands(Blade, Fist).wind(-8, 4).acts(NearLeg, STILL),
] };

pub const AIR_PUNCH: Sequence = Sequence { name: "air-punch", poses: &[
    body(0, 52, 8, 4).twist(-10).legs(foot(-9, 28, -55), foot(10, 32, -35)).arms((3, -5), (18, -2)).wind(-10, 8),
    body(0, 52, 26, 14).twist(95).legs(foot(-24, 32, -90), foot(6, 32, -45)).arms((27, -18), (3, -9)).face(Shout).wind(-18, 16).acts(NearArm, Thrust),
] };

pub const AIR_KNEE: Sequence = Sequence { name: "air-knee", poses: &[
    body(8, 52, -14, 14).twist(50).legs(foot(22, 34, -70), foot(-22, 22, -100)).arms((-15, -22), (18, 6)).face(Shout).wind(-22, 12).acts(NearLeg, STILL),
] };

pub const FLYING_KICK: Sequence = Sequence { name: "flying-kick", poses: &[
    body(0, 52, -8, 14).legs(foot(-3, 32, -50), foot(16, 42, 0)).arms((12, -5), (15, -1)).wind(-10, 8),
    body(2, 50, -30, 18).legs(foot(6, 34, -60), foot(48, 30, 30)).arms((-25, -11), (22, -5)).face(Shout).wind(-20, 20).acts(FarLeg, Thrust),
    body(2, 50, -28, 18).legs(foot(6, 34, -60), foot(46, 30, 24)).arms((-24, -13), (21, -5)).wind(-16, 22).acts(FarLeg, STILL),
] };

pub const THROW: Sequence = Sequence { name: "throw", poses: &[
    body(3, 42, 12, 8).twist(40).arms((18, -6), (19, 2)).hands(Blade, Blade),
    body(7, 41, 16, 8).twist(60).legs(toe(-19), flat(20)).arms((27, -7), (29, 3)).hands(Blade, Blade).wind(-10, 3).acts(NearArm, STILL),
    body(0, 35, 2, 4).twist(50).arms((17, -3), (19, 6)).wind(3, 0),
    body(-1, 47, -6, -6).twist(10).arms((-9, 29), (10, 28)).wind(-2, -4),
    body(8, 38, 22, 14).twist(90).legs(toe(-21), flat(22)).arms((29, -3), (27, 8)).hands(Blade, Blade).face(Shout).wind(-18, 14).acts(NearArm, Swing(-95.0)),
] };

pub const EMBER_PALM: Sequence = Sequence { name: "ember-palm", poses: &[
    body(-4, 41, -2, 0).twist(-15).arms((-12, -22), (23, 2)).hands(Blade, Palm).wind(3, 0).acts(NearArm, Torch(6.5)),
    body(-7, 38, -6, -2).twist(-25).legs(out(-23), flat(20)).arms((-25, -13), (27, 1)).hands(Blade, Palm).wind(-7, 6).acts(NearArm, Torch(9.5)),
    body(7, 37, 16, 6).twist(100).legs(toe(-25), flat(23)).arms((31, -1), (-24, -15)).hands(Palm, Blade).face(Shout).wind(-30, 12).acts(NearArm, Fire(10.0)),
    body(7, 37, 15, 6).twist(100).legs(toe(-25), flat(23)).arms((30, -1), (-25, -14)).hands(Palm, Blade).face(Shout).wind(-26, 10).acts(NearArm, STILL),
    body(5, 39, 11, 6).twist(70).legs(toe(-22), flat(21)).arms((23, -3), (2, -14)).hands(Palm, Fist).wind(-10, 3),
] };

pub const DAWN_FIST: Sequence = Sequence { name: "dawn-fist", poses: &[
    body(0, 27, 24, 16).twist(10).legs(toe(-18), flat(17)).arms((5, -15), (15, 2)).wind(-6, 10).acts(NearArm, Torch(7.0)),
    body(7, 40, 10, 0).twist(75).legs(toe(-16), flat(19)).arms((21, 4), (4, -13)).face(Shout).wind(-14, -2).acts(NearArm, Fire(9.0)),
    body(4, 53, 2, -6).twist(100).legs(foot(-2, 9, -65), foot(14, 32, -50)).arms((21, 25), (-8, -20)).face(Shout).wind(-3, -12).acts(NearArm, Fire(11.0)),
    body(4, 53, 0, -6).twist(100).legs(foot(-3, 8, -65), foot(13, 33, -50)).arms((20, 26), (-9, -19)).face(Shout).wind(-5, -8).acts(NearArm, Fire(9.5)),
    body(2, 53, -2, -2).twist(60).legs(foot(-7, 14, -60), foot(12, 28, -45)).arms((16, 15), (8, -14)).wind(-8, 12),
] };

pub const SOLAR_FLARE: Sequence = Sequence { name: "solar-flare", poses: &[
    body(-1, 38, 0, 2).legs(out(-23), flat(22)).twist(20).arms((17, -6), (8, -6)).hands(Fist, Blade).face(Serene).wind(-4, 18),
    body(-2, 46, -6, -8).legs(out(-21), flat(20)).arms((-27, 10), (27, 8)).hands(Blade, Blade).face(Shout).wind(-5, 26).acts(NearArm, Torch(14.0)),
    body(9, 39, 20, 8).twist(100).arms((33, 0), (-20, -16)).legs(toe(-23), flat(22)).face(Shout).wind(-34, 12).acts(NearArm, Fire(11.0)),
    body(7, 50, -40, 14).legs(out(-3), foot(56, 62, 74)).arms((15, -5), (22, 3)).face(Shout).wind(-28, 12).acts(FarLeg, Fire(13.0)),
] };

pub const CINDER_RUSH: Sequence = Sequence { name: "cinder-rush", poses: &[
    body(-5, 36, 10, 8).twist(40).legs(toe(-21), flat(17)).arms((16, -4), (-4, -18)).hands(Blade, Fist).wind(-4, 6),
    body(9, 34, 20, 4).twist(-25).legs(toe(-27), flat(27)).arms((-24, -12), (31, 0)).hands(Blade, Fist).face(Shout).wind(-30, 12).acts(FarArm, Fire(8.0)),
    body(9, 34, 18, 4).twist(-20).legs(toe(-27), flat(27)).arms((-22, -15), (28, -1)).hands(Blade, Fist).wind(-12, 6).acts(FarArm, STILL),
    // Tiger Gate.
    body(-6, 35, -4, 8).twist(-15).legs(out(-24), flat(21)).arms((-12, -19), (-19, -12)).hands(Palm, Palm).wind(4, 6).acts(NearArm, Torch(9.0)),
    body(11, 33, 20, 4).twist(70).legs(toe(-28), flat(29)).arms((30, -6), (30, 8)).hands(Palm, Palm).face(Shout).wind(-34, 14).acts(NearArm, Fire(14.0)),
    body(11, 33, 18, 4).twist(70).legs(toe(-28), flat(29)).arms((29, -6), (29, 8)).hands(Palm, Palm).face(Shout).wind(-18, 8).acts(NearArm, STILL),
    // Falling Star.
    body(3, 52, -24, 2).legs(toe(-3), foot(24, 96, 118)).arms((-22, -17), (2, -19)).hands(Blade, Blade).wind(-6, -4).acts(FarLeg, Torch(10.0)),
    body(9, 48, -12, 16).legs(toe(-6), foot(58, 48, 55)).arms((-18, -8), (16, -12)).hands(Blade, Fist).face(Shout).wind(-16, 22).acts(FarLeg, Fire(13.0)),
] };

pub const PARRY: Sequence = Sequence { name: "parry", poses: &[
    body(-5, 40, -2, 2).twist(15).legs(out(-20), toe(15)).arms((17, -13), (20, 8)).hands(Palm, Palm).face(Serene).wind(2, 4),
    body(-8, 37, -4, 2).twist(15).legs(out(-20), toe(17)).arms((19, -17), (22, 13)).hands(Palm, Palm).face(Serene).wind(-12, 10),
] };
