//! One pane of the comic strip.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::stored::{BoxKeys, Within};
use super::{
    Blend, CounterChange, Effect, Hit, MoveId, Percent, PictureId, Point, Rect, Role, SoundId, Ticks, Tint, Velocity,
};

/// What a frame's `boxes` do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Contact {
    #[default]
    Attack,
    Block,
    /// Cannot be blocked. The victim is held while frames have a hold point, and takes the hit when let go.
    Grab,
}

/// Every fighter can show these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum VictimPose {
    Reeling,
    DoubledOver,
    Flying,
    Lying,
    UpsideDown,
}

impl VictimPose {
    /// The victim's role that has the picture, and whether that is its last frame rather than its first.
    pub const fn source(self) -> (Role, bool) {
        match self {
            Self::Reeling | Self::UpsideDown => (Role::Struck, false),
            Self::DoubledOver => (Role::CrouchStruck, false),
            Self::Flying => (Role::Knockdown, false),
            Self::Lying => (Role::Knockdown, true),
        }
    }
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
    /// # From the opponent
    /// Measure the step from the opponent, so that a step forward ends behind them.
    pub shift_from_opponent: bool,
    /// Gravity does not act during this frame, as in an air dash.
    pub weightless: bool,
    /// # Pass through
    /// The fighters' bodies do not push each other.
    pub passes_through: bool,
    /// # Dodge strikes
    /// Punches and kicks miss this frame.
    pub dodges_strikes: bool,
    /// # Dodge throws
    /// Grabs miss this frame.
    pub dodges_throws: bool,
    /// # Dodge projectiles
    /// Projectiles pass through this frame.
    pub dodges_projectiles: bool,
    /// The move takes this many hits without stopping. They still hurt, and a grab still works.
    #[schemars(range(max = 99))]
    pub armour: u8,
    /// # Victim
    /// How a held victim is shown. With none, their Struck plays.
    pub victim_pose: Option<VictimPose>,
    /// One of these or the frame's own sound is played, by chance.
    pub other_sounds: Vec<SoundId>,
    pub counters: Vec<CounterChange>,
    pub effects: Vec<Effect>,
    /// Mix the picture half and half with what is behind it, or add it as light.
    pub blend: Blend,
    /// Colours the picture.
    pub tint: Option<Tint>,
    /// # After-images
    /// Leave a fading trail of pictures.
    pub after_images: bool,
    /// How long the screen shakes, from the start of this frame.
    #[schemars(range(max = 120))]
    pub shake: Ticks,
    /// The screen darkens, and everyone stands still for this long as the frame begins.
    #[schemars(range(max = 180))]
    pub super_freeze: Ticks,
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
        [self.sound, hit.hit_sound, hit.block_sound].into_iter().flatten().chain(self.other_sounds.iter().copied())
    }

    /// The sound to play, given a random number.
    pub fn sound_for(&self, luck: u32) -> Option<SoundId> {
        let all = || self.sound.iter().chain(&self.other_sounds);
        all().nth((luck as usize).checked_rem(all().count())?).copied()
    }

    /// The moves that it shows as effects and sparks.
    pub fn shown_moves(&self) -> impl Iterator<Item = MoveId> {
        let sparks = self.hit.into_iter().flat_map(|hit| [hit.spark, hit.block_spark]).flatten();
        self.effects.iter().map(|effect| effect.shows).chain(sparks)
    }
}
