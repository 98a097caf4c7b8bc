//! What a pose, and a run of poses, can be.

/// What one pose shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Stand,
    Walk,
    Run,
    Crouch,
    Jump,
    /// A somersault or a roll.
    Tumble,
    Struck,
    Falling,
    Lying,
    /// Getting up, kneeling, or hit while crouching.
    Stooped,
    /// Blocking, turning, winning and the like.
    Gesture,
    /// The wind-up or the recovery of a standing attack.
    Ready,
    Strike,
    LowStrike,
    AirStrike,
    /// Not the fighter.
    Effect,
}

impl Label {
    pub(crate) const ATTACKING: [Self; 3] = [Self::Strike, Self::LowStrike, Self::AirStrike];
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = {
        use Label::*;
        [
            Stand, Walk, Run, Crouch, Jump, Tumble, Struck, Falling,
            Lying, Stooped, Gesture, Ready, Strike, LowStrike, AirStrike, Effect,
        ]
    };
}

/// What a run of poses shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Stand,
    Walk,
    Run,
    Crouch,
    Jump,
    Tumble,
    Struck,
    Knockdown,
    Stoop,
    Gesture,
    Attack,
    LowAttack,
    AirAttack,
    Effect,
}

impl Act {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = {
        use Act::*;
        [
            Stand, Walk, Run, Crouch, Jump, Tumble, Struck, Knockdown,
            Stoop, Gesture, Attack, LowAttack, AirAttack, Effect,
        ]
    };
}
