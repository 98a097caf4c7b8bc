//! What a pose, and a run of poses, can be.

/// What one pose shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Stand,
    Walk,
    Run,
    /// A lunge along the ground, or a hop backward.
    Dash,
    Crouch,
    Jump,
    /// A somersault or a roll.
    Tumble,
    Struck,
    Falling,
    Lying,
    /// Getting up, kneeling, or hit while crouching.
    Stooped,
    Guard,
    Turning,
    /// Greeting, winning and the like.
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
    #[rustfmt::skip]
    pub const ALL: [Self; 19] = {
        use Label::*;
        [
            Stand, Walk, Run, Dash, Crouch, Jump, Tumble, Struck, Falling, Lying,
            Stooped, Guard, Turning, Gesture, Ready, Strike, LowStrike, AirStrike, Effect,
        ]
    };
}

/// What a run of poses shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Stand,
    Walk,
    Run,
    Dash,
    Crouch,
    Jump,
    Tumble,
    Struck,
    Knockdown,
    Stoop,
    Guard,
    Turn,
    Gesture,
    Attack,
    LowAttack,
    AirAttack,
    Effect,
}

impl Act {
    #[rustfmt::skip]
    pub const ALL: [Self; 17] = {
        use Act::*;
        [
            Stand, Walk, Run, Dash, Crouch, Jump, Tumble, Struck, Knockdown,
            Stoop, Guard, Turn, Gesture, Attack, LowAttack, AirAttack, Effect,
        ]
    };
}
