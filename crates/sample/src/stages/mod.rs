//! The built-in stages: where fighters can stand, as plain data, and the scenery, painted on request.

mod buildings;
mod canvas;
mod nature;
mod rooftops;
mod temple;

use vscc_media::Sprite;

/// The size of a stage, in world pixels.
pub const WIDTH: u16 = 640;
pub const HEIGHT: u16 = 480;
const FLOOR: i32 = HEIGHT as i32 - 56;

/// A ledge to stand on. `left` and `right` count from the stage's left edge, and `height` up from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    pub left: i32,
    pub right: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub name: &'static str,
    /// The row that fighters stand on, from the top.
    pub floor: i32,
    pub platforms: &'static [Platform],
    paint: fn() -> Scenery,
}

/// Two pictures on a canvas of [`WIDTH`] by [`HEIGHT`], with at most 64 colours between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenery {
    /// Fills the canvas.
    pub backdrop: Sprite,
    /// Stands before the fighters.
    pub foreground: Sprite,
}

pub const TEMPLE: Stage = Stage { name: "Temple at Dusk", floor: FLOOR, platforms: &[], paint: temple::paint };
pub const ROOFTOPS: Stage =
    Stage { name: "Rooftops by Night", floor: FLOOR, platforms: &rooftops::PLATFORMS, paint: rooftops::paint };
pub const ALL: [Stage; 2] = [TEMPLE, ROOFTOPS];

impl Stage {
    /// Paints the stage, which takes a few milliseconds: keep the result.
    pub fn scenery(&self) -> Scenery {
        (self.paint)()
    }
}
