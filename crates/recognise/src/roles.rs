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
    /// The powers by which a run is favoured for its length, and for the chance that it is exactly the move. Half a walk is of
    /// no use, but half a flinch will do.
    pub for_length: f32,
    pub for_wholeness: f32,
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
    labels: &[(Label::Stand, 1.0), (Label::Turning, 0.2), (Label::Ready, 0.0086), (Label::Gesture, 0.024)],
    peak: 0.0,
    preludes: (&[], 0.0),
    goes_on: 0.54,
    sequel_serves: 0.0,
    runs_needed: 0.0,
    astray: 0.023,
    lateness: 1.0,
    for_length: 0.41,
    for_wholeness: 0.1,
    least_confidence: 0.0,
};
const WALK: Role = Role {
    acts: &[(Act::Walk, 1.0), (Act::Run, 0.59), (Act::Dash, 0.1), (Act::Jump, 0.055), (Act::Stand, 0.099)],
    labels: &[
        (Label::Walk, 1.0),
        (Label::Run, 0.53),
        (Label::Dash, 0.12),
        (Label::Jump, 0.057),
        (Label::Stand, 0.029),
        (Label::Ready, 0.076),
    ],
    peak: 0.14,
    preludes: (&[(Label::Gesture, 0.45), (Label::Ready, 0.45), (Label::Turning, 0.48)], 0.12),
    goes_on: 0.22,
    sequel_serves: 0.2,
    runs_needed: 4.3,
    astray: 0.16,
    lateness: 0.47,
    for_length: 0.4,
    for_wholeness: 0.093,
    least_confidence: 0.091,
};
const CROUCH: Role = Role {
    acts: &[(Act::Crouch, 1.0), (Act::Stoop, 0.012), (Act::Turn, 0.12), (Act::Guard, 0.0045)],
    labels: &[(Label::Crouch, 1.0), (Label::Stooped, 0.11), (Label::Turning, 0.18), (Label::Guard, 0.19)],
    peak: 0.1,
    preludes: (&[(Label::Turning, 1.0), (Label::Crouch, 0.051), (Label::Gesture, 0.11)], 0.84),
    goes_on: 0.22,
    sequel_serves: 0.27,
    runs_needed: 8.7,
    astray: 0.054,
    lateness: 0.38,
    for_length: 0.1,
    for_wholeness: 0.09,
    least_confidence: 0.23,
};
const JUMP: Role = Role {
    acts: &[(Act::Jump, 1.0), (Act::Tumble, 0.26), (Act::Dash, 0.025)],
    labels: &[
        (Label::Jump, 1.0),
        (Label::Tumble, 0.49),
        (Label::Dash, 0.047),
        (Label::Crouch, 0.0092),
        (Label::Gesture, 0.035),
    ],
    peak: 0.18,
    preludes: (&[(Label::Crouch, 0.34), (Label::Stooped, 0.47)], 0.6),
    goes_on: 0.61,
    sequel_serves: 0.21,
    runs_needed: 8.7,
    astray: 0.026,
    lateness: 0.69,
    for_length: 0.29,
    for_wholeness: 0.12,
    least_confidence: 0.26,
};
const STRUCK: Role = Role {
    acts: &[(Act::Struck, 1.0), (Act::Guard, 0.21), (Act::Gesture, 0.0083), (Act::Dash, 0.17)],
    labels: &[
        (Label::Struck, 1.0),
        (Label::Guard, 0.066),
        (Label::Gesture, 0.039),
        (Label::Ready, 0.072),
        (Label::Falling, 0.017),
        (Label::Stand, 0.046),
    ],
    peak: 0.3,
    preludes: (&[], 0.0),
    goes_on: 0.49,
    sequel_serves: 0.86,
    runs_needed: 8.7,
    astray: 0.0067,
    lateness: 11.0,
    for_length: 0.14,
    for_wholeness: 0.045,
    least_confidence: 0.2,
};
const KNOCKDOWN: Role = Role {
    acts: &[(Act::Knockdown, 1.0), (Act::Tumble, 0.15), (Act::Stoop, 0.05)],
    labels: &[(Label::Lying, 1.0), (Label::Falling, 0.76), (Label::Stooped, 0.33), (Label::Tumble, 0.13)],
    peak: 0.81,
    preludes: (
        &[
            (Label::Stooped, 0.74),
            (Label::Crouch, 0.52),
            (Label::LowStrike, 0.24),
            (Label::Falling, 0.36),
            (Label::Struck, 0.18),
            (Label::Guard, 0.15),
        ],
        0.4,
    ),
    goes_on: 0.64,
    sequel_serves: 0.28,
    runs_needed: 3.1,
    astray: 0.018,
    lateness: 5.6,
    for_length: 0.19,
    for_wholeness: 0.25,
    least_confidence: 0.1,
};

/// Roles that are often together on a sheet, in each of their orders, with its chance.
pub type Family = &'static [(f64, &'static [Role])];

pub const MOVING: Family = &[
    (0.48, &[STAND, CROUCH, WALK, JUMP]),
    (0.089, &[STAND, WALK, JUMP, CROUCH]),
    (0.13, &[STAND, WALK, CROUCH, JUMP]),
    (0.068, &[STAND, CROUCH, JUMP, WALK]),
    (0.051, &[STAND, JUMP, WALK, CROUCH]),
];
pub const HURT: Family = &[(0.95, &[STRUCK, KNOCKDOWN]), (0.015, &[KNOCKDOWN, STRUCK])];
