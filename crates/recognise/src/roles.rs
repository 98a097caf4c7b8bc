//! The six roles: what each looks like, and the orders in which artists lay them out.

use crate::{Act, Label};

pub struct Role {
    /// The acts and the labels that count towards it, each by a share. The first act is its own.
    pub acts: &'static [(Act, f32)],
    pub labels: &'static [(Label, f32)],
    /// How much its most telling pose counts, beside the mean of all.
    pub peak: f32,
    /// What tends to come straight before it, such as the bend of the knees before a jump.
    pub preludes: Company,
    /// What tends to come straight after it, such as the backward walk.
    pub sequels: Company,
    /// Art with this many runs lacks it as often as not.
    pub runs_needed: f64,
}

/// Runs that have no role but go with one, and the chance of one more such run.
pub type Company = (&'static [Act], f64);

impl Role {
    pub const fn act(&self) -> Act {
        self.acts[0].0
    }
}

const STAND: Role = Role {
    acts: &[(Act::Stand, 1.0)],
    labels: &[(Label::Stand, 1.0)],
    peak: 0.0,
    preludes: (&[], 0.0),
    sequels: (&[Act::Stand, Act::Turn], 0.4),
    runs_needed: 0.0,
};
const WALK: Role = Role {
    acts: &[(Act::Walk, 1.0), (Act::Run, 0.6), (Act::Dash, 0.1), (Act::Jump, 0.08)],
    labels: &[(Label::Walk, 1.0), (Label::Run, 0.6), (Label::Dash, 0.1), (Label::Jump, 0.03)],
    peak: 0.0,
    preludes: (&[Act::Gesture, Act::Attack], 0.05),
    sequels: (&[Act::Walk, Act::Run, Act::Dash], 0.65),
    runs_needed: 3.0,
};
const CROUCH: Role = Role {
    acts: &[(Act::Crouch, 1.0), (Act::Stoop, 0.03), (Act::Turn, 0.1)],
    labels: &[(Label::Crouch, 1.0), (Label::Stooped, 0.05), (Label::Turning, 0.1)],
    peak: 0.2,
    preludes: (&[Act::Turn, Act::Crouch], 0.7),
    sequels: (&[Act::Crouch], 0.2),
    runs_needed: 15.0,
};
const JUMP: Role = Role {
    acts: &[(Act::Jump, 1.0), (Act::Tumble, 0.15), (Act::Dash, 0.05)],
    labels: &[(Label::Jump, 1.0), (Label::Tumble, 0.15), (Label::Dash, 0.05)],
    peak: 0.0,
    preludes: (&[Act::Crouch], 0.3),
    sequels: (&[Act::Jump, Act::Tumble, Act::Dash, Act::Run], 0.6),
    runs_needed: 10.0,
};
const STRUCK: Role = Role {
    acts: &[(Act::Struck, 1.0), (Act::Guard, 0.03), (Act::Gesture, 0.03)],
    labels: &[(Label::Struck, 1.0), (Label::Guard, 0.03)],
    peak: 0.0,
    preludes: (&[Act::Struck], 0.25),
    sequels: (&[Act::Struck], 0.35),
    runs_needed: 7.5,
};
const KNOCKDOWN: Role = Role {
    acts: &[(Act::Knockdown, 1.0), (Act::Tumble, 0.1)],
    labels: &[(Label::Lying, 1.0), (Label::Falling, 0.2), (Label::Stooped, 0.1)],
    peak: 0.5,
    preludes: (&[Act::Stoop, Act::Crouch, Act::LowAttack], 0.7),
    sequels: (&[Act::Knockdown, Act::Stoop, Act::Tumble], 0.55),
    runs_needed: 5.0,
};

/// Roles that are often together on a sheet, in each of their orders, with its chance.
pub type Family = &'static [(f64, &'static [Role])];

pub const FAMILIES: [Family; 2] = [
    &[
        (0.5, &[STAND, CROUCH, WALK, JUMP]),
        (0.2, &[STAND, WALK, JUMP, CROUCH]),
        (0.15, &[STAND, WALK, CROUCH, JUMP]),
        (0.05, &[STAND, CROUCH, JUMP, WALK]),
        (0.1, &[STAND, JUMP, WALK, CROUCH]),
    ],
    &[(0.97, &[STRUCK, KNOCKDOWN]), (0.03, &[KNOCKDOWN, STRUCK])],
];
