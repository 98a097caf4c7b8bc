//! The six roles: what each looks like, and the orders in which artists lay them out.

use crate::{Act, Label};

pub struct Role {
    /// The acts that count towards it, each by a share. The first is its own.
    pub acts: &'static [(Act, f32)],
    pub labels: Labels,
    /// How much its most telling pose counts, beside the mean of all.
    pub peak: f32,
    /// What tends to come straight before it, such as the bend of the knees before a jump, and the chance of one more such run.
    pub preludes: (Labels, f64),
    /// The chance of one more run like it, such as the backward walk.
    pub goes_on: f64,
    /// How well such a run would do in its place, from 0 to 1.
    pub sequel_serves: f64,
    /// Art with this many runs lacks it as often as not.
    pub runs_needed: f64,
    /// The chance that it is away from its family.
    pub astray: f64,
    /// The odds that it is at the end of the sheet, against the start.
    pub lateness: f64,
    /// The power of its length by which a run is favoured, as half a walk is of no use and half a flinch will do.
    pub for_length: f32,
    /// If its best run is less likely than this, a move that is made up will look better.
    pub least_confidence: f32,
}

/// The labels that count towards something, each by a share.
pub type Labels = &'static [(Label, f32)];

impl Role {
    pub const fn act(&self) -> Act {
        self.acts[0].0
    }
}

const STAND: Role = Role {
    acts: &[(Act::Stand, 1.0)],
    labels: &[(Label::Stand, 1.0), (Label::Turning, 0.2), (Label::Ready, 0.011), (Label::Gesture, 0.018)],
    peak: 0.0,
    preludes: (&[], 0.0),
    goes_on: 0.41,
    sequel_serves: 0.0,
    runs_needed: 0.0,
    astray: 0.025,
    lateness: 1.0,
    for_length: 0.16,
    least_confidence: 0.0,
};
const WALK: Role = Role {
    acts: &[(Act::Walk, 1.0), (Act::Run, 0.63), (Act::Dash, 0.12), (Act::Jump, 0.043), (Act::Stand, 0.052)],
    labels: &[
        (Label::Walk, 1.0),
        (Label::Run, 0.62),
        (Label::Dash, 0.15),
        (Label::Jump, 0.057),
        (Label::Stand, 0.036),
        (Label::Ready, 0.071),
    ],
    peak: 0.11,
    preludes: (&[(Label::Gesture, 0.47), (Label::Ready, 0.33), (Label::Turning, 0.47)], 0.085),
    goes_on: 0.36,
    sequel_serves: 0.29,
    runs_needed: 4.6,
    astray: 0.074,
    lateness: 0.36,
    for_length: 0.24,
    least_confidence: 0.14,
};
const CROUCH: Role = Role {
    acts: &[(Act::Crouch, 1.0), (Act::Stoop, 0.014), (Act::Turn, 0.11), (Act::Guard, 0.005)],
    labels: &[(Label::Crouch, 1.0), (Label::Stooped, 0.096), (Label::Turning, 0.17), (Label::Guard, 0.17)],
    peak: 0.13,
    preludes: (&[(Label::Turning, 1.0), (Label::Crouch, 0.1), (Label::Gesture, 0.13)], 0.85),
    goes_on: 0.24,
    sequel_serves: 0.47,
    runs_needed: 7.3,
    astray: 0.12,
    lateness: 0.45,
    for_length: 0.04,
    least_confidence: 0.3,
};
const JUMP: Role = Role {
    acts: &[(Act::Jump, 1.0), (Act::Tumble, 0.28), (Act::Dash, 0.059)],
    labels: &[
        (Label::Jump, 1.0),
        (Label::Tumble, 0.46),
        (Label::Dash, 0.04),
        (Label::Crouch, 0.017),
        (Label::Gesture, 0.034),
    ],
    peak: 0.18,
    preludes: (&[(Label::Crouch, 0.5), (Label::Stooped, 0.31)], 0.69),
    goes_on: 0.75,
    sequel_serves: 0.15,
    runs_needed: 9.7,
    astray: 0.02,
    lateness: 0.54,
    for_length: 0.12,
    least_confidence: 0.16,
};
const STRUCK: Role = Role {
    acts: &[(Act::Struck, 1.0), (Act::Guard, 0.16), (Act::Gesture, 0.026), (Act::Dash, 0.29)],
    labels: &[
        (Label::Struck, 1.0),
        (Label::Guard, 0.15),
        (Label::Gesture, 0.039),
        (Label::Ready, 0.031),
        (Label::Falling, 0.023),
        (Label::Stand, 0.02),
    ],
    peak: 0.31,
    preludes: (&[], 0.0),
    goes_on: 0.54,
    sequel_serves: 0.76,
    runs_needed: 7.0,
    astray: 0.0079,
    lateness: 8.5,
    for_length: 0.14,
    least_confidence: 0.25,
};
const KNOCKDOWN: Role = Role {
    acts: &[(Act::Knockdown, 1.0), (Act::Tumble, 0.085), (Act::Stoop, 0.064)],
    labels: &[(Label::Lying, 1.0), (Label::Falling, 0.7), (Label::Stooped, 0.17), (Label::Tumble, 0.088)],
    peak: 0.68,
    preludes: (
        &[
            (Label::Stooped, 0.79),
            (Label::Crouch, 0.65),
            (Label::LowStrike, 0.12),
            (Label::Falling, 0.26),
            (Label::Struck, 0.19),
            (Label::Guard, 0.18),
        ],
        0.22,
    ),
    goes_on: 0.56,
    sequel_serves: 0.29,
    runs_needed: 4.8,
    astray: 0.016,
    lateness: 8.0,
    for_length: 0.18,
    least_confidence: 0.13,
};

/// Roles that are often together on a sheet, in each of their orders, with its chance.
pub type Family = &'static [(f64, &'static [Role])];

pub const MOVING: Family = &[
    (0.62, &[STAND, CROUCH, WALK, JUMP]),
    (0.12, &[STAND, WALK, JUMP, CROUCH]),
    (0.14, &[STAND, WALK, CROUCH, JUMP]),
    (0.044, &[STAND, CROUCH, JUMP, WALK]),
    (0.074, &[STAND, JUMP, WALK, CROUCH]),
];
pub const HURT: Family = &[(0.93, &[STRUCK, KNOCKDOWN]), (0.011, &[KNOCKDOWN, STRUCK])];
