//! Poses for standing, moving, blocking, being hit and winning.

use super::Sequence;
use crate::skeleton::{Face::*, Hand::*, Limb::*, Pose, Trail, body, flat, foot, out, toe};

/// The legs of every crouch.
pub(super) const fn squat(x: i16, y: i16, lean: i16, curl: i16) -> Pose {
    body(x, y, lean, curl).legs(toe(-15), flat(15)).arms((14, -12), (17, 4)).wind(-6, 0)
}

pub const STAND: Sequence = Sequence { name: "stand", poses: &[
    body(-1, 44, 4, 4).arms((14, -9), (17, 1)),
    body(-1, 43, 4, 5).arms((14, -8), (17, 2)),
    body(-1, 42, 4, 7).arms((14, -8), (17, 2)).wind(-4, 0),
    body(-1, 41, 4, 7).arms((14, -9), (17, 1)).wind(-5, 0),
    body(-1, 42, 4, 6).arms((14, -10), (17, 0)).wind(-5, 0),
    body(-1, 43, 4, 4).arms((14, -10), (17, 0)).wind(-4, 0),
] };

pub const WALK: Sequence = Sequence { name: "walk", poses: &[
    body(0, 46, 7, 4).legs(toe(-20), flat(17)).wind(-8, 0),
    body(0, 48, 7, 4).legs(foot(-14, 12, -35), flat(10)).arms((13, -8), (17, -1)).wind(-8, 0),
    body(0, 50, 6, 4).legs(foot(-6, 9, -15), flat(4)).arms((14, -8), (16, -1)).wind(-7, 0),
    body(0, 50, 6, 4).legs(flat(-6), foot(7, 11, -20)).arms((14, -7), (16, 0)).wind(-7, 0),
    body(0, 48, 6, 4).legs(flat(-12), foot(17, 10, 5)).arms((13, -6), (17, 1)).wind(-8, 0),
    body(0, 46, 7, 4).legs(foot(-18, 7, -18), foot(23, 6, 14)).arms((12, -6), (18, 1)).wind(-9, 0),
] };

pub const CROUCH: Sequence = Sequence { name: "crouch", poses: &[
    body(-3, 32, 14, 8).wind(-6, 6),
    squat(-6, 19, 22, 12),
    squat(-6, 18, 22, 14),
] };

pub const JUMP: Sequence = Sequence { name: "jump", poses: &[
    body(0, 52, 2, -2).legs(foot(-7, 11, -60), foot(8, 20, -50)).arms((6, -16), (13, 9)).wind(-2, -10),
    body(0, 52, 10, 8).legs(foot(-8, 26, -55), foot(10, 32, -35)).arms((12, -8), (16, 4)).wind(-8, 0),
    body(0, 52, 16, 14).legs(foot(-3, 34, -45), foot(11, 36, -25)).arms((14, -11), (16, 0)).wind(-12, 12),
    body(0, 52, 6, 6).legs(foot(-11, 14, -55), foot(12, 20, -35)).arms((4, -12), (20, 3)).wind(-8, 24),
    body(0, 51, 4, 4).legs(foot(-12, 11, -50), foot(12, 14, -35)).arms((3, -11), (20, 5)).wind(-7, 28),
] };

pub const BLOCK: Sequence = Sequence { name: "block", poses: &[
    body(-4, 42, -2, 10).twist(45).arms((18, 3), (14, 11)),
    body(-6, 41, -6, 14).twist(55).arms((16, 4), (14, 12)).wind(6, 3),
] };

pub const CROUCH_BLOCK: Sequence = Sequence { name: "crouch-block", poses: &[
    squat(-7, 19, 12, 14).twist(45).arms((18, 3), (14, 11)),
    squat(-8, 18, 8, 16).twist(55).arms((16, 4), (14, 12)).wind(-2, 3),
] };

pub const STRUCK: Sequence = Sequence { name: "struck", poses: &[
    body(-3, 44, -10, -16).legs(out(-20), foot(17, 6, 18)).arms((6, -19), (21, -6)).hands(Blade, Blade).face(Pain).tilt(22).wind(14, 8),
    body(-6, 42, -6, -8).arms((9, -16), (17, -9)).face(Pain).wind(6, 2),
    body(-5, 42, 0, 4).arms((11, -13), (16, -7)).face(Pain),
] };

pub const CROUCH_STRUCK: Sequence = Sequence { name: "crouch-struck", poses: &[
    squat(-8, 20, 0, -14).arms((7, -16), (20, -3)).hands(Blade, Blade).face(Pain).tilt(22).wind(10, 8),
    squat(-8, 19, 12, 2).arms((11, -10), (16, -4)).face(Pain),
] };

pub const KNOCKDOWN: Sequence = Sequence { name: "knockdown", poses: &[
    body(2, 46, -24, -18).legs(foot(2, 11, -50), foot(22, 18, -20)).arms((12, -18), (24, -2)).hands(Blade, Blade).face(Pain).tilt(30).wind(20, 4),
    body(4, 36, -62, -14).legs(foot(32, 14, -10), foot(40, 34, 20)).arms((16, -16), (20, 16)).hands(Blade, Blade).face(Pain).tilt(90).wind(16, 16),
    body(6, 20, -104, 4).legs(foot(42, 30, 40), foot(32, 48, 60)).arms((20, 12), (10, 24)).hands(Blade, Blade).face(Pain).tilt(90).wind(4, 26),
    body(6, 11, -88, 6).legs(foot(46, 16, 50), foot(40, 26, 50)).arms((24, 6), (22, 8)).hands(Blade, Blade).face(Pain).tilt(90).twist(35).wind(-8, 14),
    body(6, 9, -88, 0).legs(foot(51, 5, 60), flat(38)).arms((28, -1), (26, 0)).hands(Blade, Fist).face(Serene).tilt(90).twist(35).wind(-10, 0),
] };

pub const GET_UP: Sequence = Sequence { name: "get-up", poses: &[
    body(2, 11, -44, 22).legs(foot(38, 5, 30), flat(28)).arms((-8, -22), (18, -6)).hands(Blade, Fist),
    body(-4, 16, 24, 22).legs(toe(-14), flat(18)).arms((2, -27), (12, -10)).twist(30).wind(-10, 2),
] };

pub const SALUTE: Sequence = Sequence { name: "intro", poses: &[
    body(0, 51, 0, -2).legs(out(-8), flat(7)).arms((-1, -28), (3, -28)).face(Serene),
    body(0, 51, 0, 0).legs(out(-8), flat(7)).arms((19, -7), (10, -9)).hands(Fist, Blade).twist(25).face(Serene),
    body(-2, 51, 10, 14).legs(out(-8), flat(7)).arms((18, -6), (15, -5)).hands(Fist, Blade).twist(40).face(Serene).tilt(-14),
    body(-3, 46, 0, 0).legs(out(-14), foot(10, 22, -40)).arms((-27, 8), (24, 6)).hands(Blade, Palm).wind(-14, 6),
    body(-5, 37, 2, 2).legs(out(-24), flat(24)).arms((-4, -12), (27, 2)).hands(Fist, Palm).face(Shout).wind(-18, 10),
] };

pub const WIN: Sequence = Sequence { name: "win", poses: &[
    body(0, 47, 2, 6).legs(out(-14), flat(12)).arms((2, -17), (10, -4)),
    body(0, 50, -2, -4).legs(out(-14), flat(12)).arms((1, -18), (14, 20)).face(Shout).wind(-14, 4).acts(FarArm, Trail::Torch(9.0)),
    body(0, 50, -2, -3).legs(out(-14), flat(12)).arms((1, -18), (14, 18)).wind(-18, 6).acts(FarArm, Trail::Torch(7.5)),
    body(0, 50, -2, -3).legs(out(-14), flat(12)).arms((1, -18), (14, 18)).wind(-20, 7).acts(FarArm, Trail::Torch(8.0)),
    body(0, 50, -2, -3).legs(out(-14), flat(12)).arms((1, -18), (14, 18)).wind(-17, 5).acts(FarArm, Trail::Torch(7.5)),
] };

pub const RUN: Sequence = Sequence { name: "run", poses: &[
    body(0, 44, 24, 4).twist(50).legs(foot(-33, 24, -85), foot(25, 8, 10)).arms((17, -6), (-20, -10)).wind(-28, 10),
    body(0, 42, 26, 4).twist(35).legs(foot(-20, 28, -95), flat(4)).arms((10, -16), (-8, -18)).wind(-28, 14),
    body(0, 47, 24, 2).twist(15).legs(foot(10, 25, -45), toe(-25)).arms((-12, -15), (13, -10)).wind(-28, 8),
    body(0, 44, 24, 4).legs(foot(23, 8, 10), foot(-31, 24, -85)).arms((-19, -10), (16, -4)).wind(-28, 10),
    body(0, 42, 26, 4).twist(15).legs(flat(2), foot(-18, 28, -95)).arms((-8, -18), (10, -14)).wind(-28, 14),
    body(0, 47, 24, 2).twist(35).legs(toe(-27), foot(12, 25, -45)).arms((13, -11), (-12, -15)).wind(-28, 8),
] };

pub const BACK_DASH: Sequence = Sequence { name: "back-dash", poses: &[
    body(-5, 50, 10, 10).legs(foot(-20, 17, -40), foot(22, 14, -30)).arms((15, -8), (21, -1)).wind(22, 6),
    body(-6, 37, 14, 10).legs(out(-27), flat(15)).arms((14, -10), (20, 0)).wind(14, 12),
] };

pub const TAUNT: Sequence = Sequence { name: "taunt", poses: &[
    body(-2, 50, -4, -2).legs(out(-13), flat(12)).arms((1, -18), (28, -3)).hands(Fist, Blade).tilt(8).wind(-10, 3),
    body(-2, 50, -5, -3).legs(out(-13), flat(12)).arms((1, -18), (22, 3)).hands(Fist, Palm).tilt(8).wind(-13, 5),
] };

pub const CRANE: Sequence = Sequence { name: "win-crane", poses: &[
    body(0, 52, 0, -2).legs(out(-3), foot(11, 29, -60)).arms((-27, 11), (26, 12)).hands(Blade, Blade).face(Serene).wind(-18, 6),
    body(0, 52, 0, -2).legs(out(-3), foot(11, 29, -60)).arms((-27, 12), (26, 13)).hands(Blade, Blade).face(Serene).wind(-21, 8),
    body(0, 52, 0, -2).legs(out(-3), foot(11, 29, -60)).arms((-27, 12), (26, 13)).hands(Blade, Blade).face(Serene).wind(-17, 5),
] };
