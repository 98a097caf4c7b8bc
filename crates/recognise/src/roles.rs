//! The six roles: what each looks like, and the orders in which artists lay them out. The figures were tuned together, on
//! public characters and sheets.

use crate::{Act, Label, Seen};

pub struct Role {
    /// The acts that count towards it, each by a share. The first is its own.
    pub acts: &'static [(Act, f32)],
    pub labels: Labels,
    /// How much its most telling pose counts, beside the mean of all.
    pub peak: f32,
    /// The least and the greatest height of its lowest pose, in standing heights.
    pub lowest: [f32; 2],
    /// Its poses get at least this far from the standing one.
    pub least_change: f32,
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
    /// How far a run that is astray can be trusted, from 0 to 1. Among many attacks, some part of one looks like anything.
    pub stray_serves: f64,
    /// The odds that it is at the end of the sheet, against the start.
    pub lateness: f64,
    /// The powers by which a run is favoured for its length, and for the chance that it is exactly the move. Half a walk is of
    /// no use, but half a flinch will do.
    pub for_length: f32,
    pub for_wholeness: f32,
    /// A wrong run does little harm if it looks the part. So its chance is multiplied by its looks to this power, and if it is
    /// then under `least_worth`, a move that is made up will look better.
    pub for_looks: f32,
    pub least_worth: f32,
}

/// The labels that count towards something, each by a share.
pub type Labels = &'static [(Label, f32)];

impl Role {
    pub const fn act(&self) -> Act {
        self.acts[0].0
    }

    /// How well its poses fit it, from 0 to 1.
    pub fn looks(&self, poses: &[Seen]) -> f32 {
        poses.iter().map(|pose| pose.fit(self.labels) * pose.body).sum::<f32>() / poses.len().max(1) as f32
    }
}

const STAND: Role = Role {
    acts: &[(Act::Stand, 1.0)],
    labels: &[(Label::Stand, 1.0), (Label::Turning, 0.16)],
    peak: 0.0,
    lowest: [0.0, f32::MAX],
    least_change: 0.0,
    preludes: (&[], 0.0),
    goes_on: 0.57,
    sequel_serves: 0.0,
    runs_needed: 0.0,
    astray: 0.017,
    stray_serves: 0.93,
    lateness: 1.0,
    for_length: 0.24,
    for_wholeness: 0.055,
    for_looks: 0.0,
    least_worth: 0.0,
};
const WALK: Role = Role {
    acts: &[(Act::Walk, 1.0), (Act::Run, 0.76), (Act::Dash, 0.13), (Act::Jump, 0.14), (Act::Stand, 0.054)],
    labels: &[
        (Label::Walk, 1.0),
        (Label::Run, 0.35),
        (Label::Dash, 0.22),
        (Label::Jump, 0.049),
        (Label::Stand, 0.053),
        (Label::Ready, 0.16),
    ],
    peak: 0.11,
    lowest: [0.45, f32::MAX],
    least_change: 0.1,
    preludes: (&[(Label::Gesture, 0.46), (Label::Ready, 0.52), (Label::Turning, 0.31)], 0.12),
    goes_on: 0.14,
    sequel_serves: 0.29,
    runs_needed: 4.1,
    astray: 0.052,
    stray_serves: 0.78,
    lateness: 0.6,
    for_length: 0.48,
    for_wholeness: 0.17,
    for_looks: 0.11,
    least_worth: 0.1,
};
const CROUCH: Role = Role {
    acts: &[(Act::Crouch, 1.0), (Act::Turn, 0.22)],
    labels: &[(Label::Crouch, 1.0), (Label::Stooped, 0.079), (Label::Turning, 0.11), (Label::Guard, 0.16)],
    peak: 0.064,
    lowest: [0.33, 0.76],
    least_change: 0.25,
    preludes: (&[(Label::Turning, 1.0), (Label::Crouch, 0.16), (Label::Gesture, 0.078)], 0.88),
    goes_on: 0.13,
    sequel_serves: 0.071,
    runs_needed: 2.9,
    astray: 0.058,
    stray_serves: 0.64,
    lateness: 0.67,
    for_length: 0.032,
    for_wholeness: 0.023,
    for_looks: 0.25,
    least_worth: 0.077,
};
const JUMP: Role = Role {
    acts: &[(Act::Jump, 1.0), (Act::Tumble, 0.23)],
    labels: &[(Label::Jump, 1.0), (Label::Tumble, 0.67), (Label::Dash, 0.025)],
    peak: 0.3,
    lowest: [0.0, 1.0],
    least_change: 0.33,
    preludes: (&[(Label::Crouch, 0.45), (Label::Stooped, 0.57)], 0.6),
    goes_on: 0.56,
    sequel_serves: 0.27,
    runs_needed: 5.4,
    astray: 0.035,
    stray_serves: 0.48,
    lateness: 0.58,
    for_length: 0.23,
    for_wholeness: 0.038,
    for_looks: 0.25,
    least_worth: 0.18,
};
const STRUCK: Role = Role {
    acts: &[(Act::Struck, 1.0), (Act::Guard, 0.3), (Act::Dash, 0.2)],
    labels: &[
        (Label::Struck, 1.0),
        (Label::Guard, 0.028),
        (Label::Gesture, 0.026),
        (Label::Ready, 0.057),
        (Label::Falling, 0.026),
        (Label::Stand, 0.048),
    ],
    peak: 0.35,
    lowest: [0.72, f32::MAX],
    least_change: 0.19,
    preludes: (&[], 0.0),
    goes_on: 0.92,
    sequel_serves: 0.96,
    runs_needed: 7.1,
    astray: 0.0039,
    stray_serves: 0.56,
    lateness: 23.0,
    for_length: 0.48,
    for_wholeness: 0.13,
    for_looks: 0.41,
    least_worth: 0.15,
};
const KNOCKDOWN: Role = Role {
    acts: &[(Act::Knockdown, 1.0), (Act::Tumble, 0.15), (Act::Stoop, 0.082)],
    labels: &[(Label::Lying, 1.0), (Label::Falling, 0.75), (Label::Stooped, 0.38), (Label::Tumble, 0.2)],
    peak: 0.9,
    lowest: [0.0, 0.39],
    least_change: 0.0,
    preludes: (
        &[
            (Label::Stooped, 0.77),
            (Label::Crouch, 0.58),
            (Label::LowStrike, 0.4),
            (Label::Falling, 0.44),
            (Label::Struck, 0.15),
            (Label::Guard, 0.15),
        ],
        0.71,
    ),
    goes_on: 0.69,
    sequel_serves: 0.21,
    runs_needed: 2.2,
    astray: 0.02,
    stray_serves: 0.87,
    lateness: 2.6,
    for_length: 0.077,
    for_wholeness: 0.15,
    for_looks: 0.23,
    least_worth: 0.12,
};

/// Roles that are often together on a sheet, in each of their orders, with its chance.
pub type Family = &'static [(f64, &'static [Role])];

pub const MOVING: Family = &[
    (0.52, &[STAND, CROUCH, WALK, JUMP]),
    (0.06, &[STAND, WALK, JUMP, CROUCH]),
    (0.2, &[STAND, WALK, CROUCH, JUMP]),
    (0.18, &[STAND, CROUCH, JUMP, WALK]),
    (0.04, &[STAND, JUMP, WALK, CROUCH]),
];
pub const HURT: Family = &[(0.975, &[STRUCK, KNOCKDOWN]), (0.025, &[KNOCKDOWN, STRUCK])];
