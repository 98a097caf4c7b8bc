//! What is only for show.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stored::Within;
use super::{MoveId, Percent, Point};

/// Another move, played once. It touches nobody, and launches nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an effect such as { move = 20, offset = [30, 60] }")]
pub struct Effect {
    /// # Effect
    /// The move whose pictures are shown.
    #[serde(rename = "move")]
    pub shows: MoveId,
    /// # Place
    /// Where it appears. Or drag it in the pane.
    #[serde(default)]
    pub offset: Point,
    /// Draw it behind the fighters.
    #[serde(default)]
    pub behind: bool,
    /// It moves with the fighter, and is not left where it appeared.
    #[serde(default)]
    pub follows: bool,
    /// How large it is drawn.
    #[serde(default = "full_size", with = "Within::<Percent, 1, 1600>")]
    pub scale: Percent,
}

fn full_size() -> Percent {
    Percent::FULL
}

impl Effect {
    pub fn new(shows: MoveId, offset: Point) -> Self {
        Self { shows, offset, behind: false, follows: false, scale: Percent::FULL }
    }
}

/// How a picture is put onto what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Blend {
    #[default]
    Solid,
    /// Half and half.
    Mix,
    /// As light is.
    Add,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Tint {
    White,
    Red,
    Gold,
    Green,
    Blue,
    Purple,
    Dark,
}

impl Tint {
    /// What is added to the red, green and blue of every colour.
    pub const fn added(self) -> [i16; 3] {
        match self {
            Self::White => [128, 128, 128],
            Self::Red => [112, -24, -24],
            Self::Gold => [104, 72, -32],
            Self::Green => [-24, 96, -24],
            Self::Blue => [-24, 32, 120],
            Self::Purple => [80, -24, 112],
            Self::Dark => [-80, -80, -64],
        }
    }
}
