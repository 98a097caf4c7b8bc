//! One pane of the comic strip.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spawn {
    pub projectile: MoveId,
    pub offset: Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub picture: Option<PictureId>,
    /// At least 1.
    pub ticks: Ticks,
    pub sound: Option<SoundId>,
    /// Mirrors the picture, not the boxes, about its origin.
    pub flip: bool,
    pub flip_vertical: bool,
    /// "Change facing": the fighter turns round, and keeps moving the same way across the stage.
    pub turn: bool,
    pub opacity: Percent,
    /// Moves the picture only, after any flip.
    pub offset: Point,
    pub zero_x: bool,
    pub zero_y: bool,
    pub speed_change: Velocity,
    /// Moves the fighter at once, on entering the frame.
    pub shift: Point,
    /// With none the fighter cannot be hit.
    pub targets: Vec<Rect>,
    pub contact: Contact,
    /// Attack, block or grab boxes, as `contact` says.
    pub boxes: Vec<Rect>,
    /// Starts another hit although the frame before it attacks too.
    pub new_hit: bool,
    /// The first of these in a run of attacking frames describes that hit: see `Move::hit_of`.
    pub hit: Option<Hit>,
    /// Once the move has made contact, a move of higher rank may cut this frame short.
    pub cancel: bool,
    pub spawn: Option<Spawn>,
    /// Where a grabbed victim's origin is held.
    pub hold: Option<Point>,
    /// "End of animotion": the move stops after this frame.
    pub ends_move: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            picture: None,
            ticks: Ticks(4),
            sound: None,
            flip: false,
            flip_vertical: false,
            turn: false,
            opacity: Percent::FULL,
            offset: Point::default(),
            zero_x: false,
            zero_y: false,
            speed_change: Velocity::default(),
            shift: Point::default(),
            targets: Vec::new(),
            contact: Contact::default(),
            boxes: Vec::new(),
            new_hit: false,
            hit: None,
            cancel: false,
            spawn: None,
            hold: None,
            ends_move: false,
        }
    }
}

impl Frame {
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
