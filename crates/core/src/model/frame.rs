//! One pane of the comic strip.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::stored::{BoxKeys, Within};
use super::{Hit, MoveId, Percent, PictureId, Point, Rect, SoundId, Ticks, Velocity};

/// What a frame's `boxes` do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Contact {
    #[default]
    Attack,
    Block,
    /// Cannot be blocked. The victim is held while frames have a hold point, and takes the hit when let go.
    Grab,
}

/// Another move, launched as a projectile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a spawn such as { move = 20, offset = [30, 60] }")]
pub struct Spawn {
    #[serde(rename = "move")]
    pub projectile: MoveId,
    /// Where the projectile appears. Or drag the orange cross.
    #[serde(default)]
    pub offset: Point,
}

/// Each field is an attribute: see [`crate::attribute`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", default, deny_unknown_fields, expecting = "a frame such as { picture = 0, ticks = 4 }")]
pub struct Frame {
    /// This frame's picture. Open the list and type to search.
    pub picture: Option<PictureId>,
    /// How long this frame shows, in sixtieths of a second.
    #[default(Ticks(4))]
    #[serde(with = "Within::<Ticks, 1, 65535>")]
    #[schemars(range(max = Frame::MOST_TICKS), extend("suffix" = ""))]
    pub ticks: Ticks,
    /// Plays as this frame begins. F3 imports more; red means missing.
    pub sound: Option<SoundId>,
    /// # Flip picture
    /// Mirror the picture. The boxes stay.
    pub flip: bool,
    /// # Upside down
    /// Flip the picture top to bottom, about its origin.
    pub flip_vertical: bool,
    /// # Change facing
    /// The fighter turns round as this frame begins.
    ///
    /// It keeps moving the same way across the stage.
    pub turn: bool,
    /// Less than 100% is dithered.
    #[default(Percent::FULL)]
    #[serde(with = "Within::<Percent, 0, 100>")]
    pub opacity: Percent,
    /// Moves the picture only, in pixels forward and up.
    pub offset: Point,
    /// # Zero X speed
    /// Stop moving forward or back, before the change in speed.
    pub zero_x: bool,
    /// # Zero Y speed
    /// Stop rising or falling, before the change in speed.
    pub zero_y: bool,
    /// # Speed
    /// Added to the speed as this frame begins, in pixels a tick. Speed lasts until zeroed.
    pub speed_change: Velocity,
    /// # Step
    /// Moves the whole fighter at once, in pixels, as this frame begins.
    pub shift: Point,
    /// With none the fighter cannot be hit.
    pub targets: Vec<Rect>,
    #[serde(flatten, skip_serializing, deserialize_with = "BoxKeys::contact")]
    #[schemars(skip)]
    pub contact: Contact,
    /// Attack, block or grab boxes, as `contact` says.
    #[serde(flatten, skip_serializing, deserialize_with = "BoxKeys::boxes")]
    #[schemars(with = "BoxKeys")]
    pub boxes: Vec<Rect>,
    /// Hit again, although the frame before attacks too.
    pub new_hit: bool,
    /// The first of these in a run of attacking frames describes that hit: see `Move::hit_of`.
    pub hit: Option<Hit>,
    /// # Cancel on contact
    /// Once the move connects, a move of higher rank may cut this frame short.
    pub cancel: bool,
    /// Launch another move as a projectile. Give that move speed and an attack box.
    pub spawn: Option<Spawn>,
    /// Where a grabbed victim is held. The hit lands when the hold ends.
    pub hold: Option<Point>,
    /// # End of move
    /// The move stops after this frame; later ones are kept but not played.
    pub ends_move: bool,
}

impl Frame {
    /// The longest that the editor makes one.
    pub const MOST_TICKS: u16 = 9999;

    /// Whether it has attack or grab boxes.
    pub fn strikes(&self) -> bool {
        self.contact != Contact::Block && !self.boxes.is_empty()
    }

    /// Its boxes if they are of this kind, else none.
    pub fn boxes_of(&self, contact: Contact) -> &[Rect] {
        if self.contact == contact { &self.boxes } else { &[] }
    }

    /// Whether entering it from `previous`, the frame that was played before, begins a hit.
    pub fn begins_hit(&self, previous: Option<&Self>) -> bool {
        let continues = previous.is_some_and(|previous| previous.strikes() && previous.contact == self.contact);
        self.strikes() && (self.new_hit || !continues)
    }

    /// Where the flips and the offset put a picture whose own bounds are `bounds`.
    pub fn place(&self, bounds: Rect) -> Rect {
        let mut placed = if self.flip { bounds.mirrored() } else { bounds };
        if self.flip_vertical {
            placed = Rect::new(placed.left, placed.top.saturating_neg(), placed.right, placed.bottom.saturating_neg());
        }
        placed.shifted(self.offset.x.into(), self.offset.y.into())
    }

    /// Every sound that it refers to.
    pub fn sounds(&self) -> impl Iterator<Item = SoundId> {
        let hit = self.hit.unwrap_or_default();
        [self.sound, hit.hit_sound, hit.block_sound].into_iter().flatten()
    }
}
