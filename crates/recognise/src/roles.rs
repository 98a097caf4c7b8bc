//! The six roles: what each looks like, and the orders in which artists lay them out.

use crate::{Act, Label};

pub struct Role {
    /// The acts and the labels that count towards it, each by a share. The first act is its own.
    pub acts: &'static [(Act, f32)],
    pub labels: &'static [(Label, f32)],
    /// What tends to come straight after it, such as the backward walk, and the chance of one more such run.
    pub sequels: &'static [Act],
    pub goes_on: f64,
    /// Art with this many poses lacks it as often as not.
    pub poses_needed: f64,
}

impl Role {
    pub const fn act(&self) -> Act {
        self.acts[0].0
    }
}

/// A place in a passage of a sheet.
pub enum Step {
    Role(Role),
    /// One run that has no role, but is easily mistaken for one.
    Extra(&'static [Act]),
}

const STAND: Step = Step::Role(Role {
    acts: &[(Act::Stand, 1.0)],
    labels: &[(Label::Stand, 1.0)],
    sequels: &[Act::Stand, Act::Turn],
    goes_on: 0.7,
    poses_needed: 0.0,
});
const WALK: Step = Step::Role(Role {
    acts: &[(Act::Walk, 1.0), (Act::Run, 0.6), (Act::Dash, 0.1)],
    labels: &[(Label::Walk, 1.0), (Label::Run, 0.6), (Label::Dash, 0.1)],
    sequels: &[Act::Walk, Act::Run, Act::Dash],
    goes_on: 0.7,
    poses_needed: 5.0,
});
const CROUCH: Step = Step::Role(Role {
    acts: &[(Act::Crouch, 1.0)],
    labels: &[(Label::Crouch, 1.0)],
    sequels: &[Act::Crouch],
    goes_on: 0.4,
    poses_needed: 80.0,
});
const JUMP: Step = Step::Role(Role {
    acts: &[(Act::Jump, 1.0), (Act::Tumble, 0.15)],
    labels: &[(Label::Jump, 1.0), (Label::Tumble, 0.15)],
    sequels: &[Act::Jump, Act::Tumble, Act::Dash, Act::Run],
    goes_on: 0.7,
    poses_needed: 40.0,
});
const STRUCK: Step = Step::Role(Role {
    acts: &[(Act::Struck, 1.0)],
    labels: &[(Label::Struck, 1.0)],
    sequels: &[Act::Struck, Act::Stoop],
    goes_on: 0.8,
    poses_needed: 25.0,
});
const KNOCKDOWN: Step = Step::Role(Role {
    acts: &[(Act::Knockdown, 1.0)],
    labels: &[(Label::Falling, 1.0), (Label::Lying, 1.0)],
    sequels: &[Act::Knockdown, Act::Stoop],
    goes_on: 0.8,
    poses_needed: 20.0,
});
const TURN: Step = Step::Extra(&[Act::Turn]);
const LOW_TURN: Step = Step::Extra(&[Act::Turn, Act::Crouch]);
/// Bending the knees to jump.
const SPRING: Step = Step::Extra(&[Act::Crouch]);

/// Roles that are often together on a sheet, in each of their orders, with its chance.
pub type Family = &'static [(f64, &'static [Step])];

pub const FAMILIES: [Family; 2] = [
    &[
        (0.4, &[STAND, TURN, LOW_TURN, CROUCH, WALK, SPRING, JUMP]),
        (0.3, &[STAND, WALK, JUMP, CROUCH]),
        (0.2, &[STAND, WALK, CROUCH, JUMP]),
        (0.05, &[STAND, CROUCH, JUMP, WALK]),
        (0.05, &[STAND, JUMP, WALK, CROUCH]),
    ],
    &[(0.9, &[STRUCK, KNOCKDOWN]), (0.1, &[KNOCKDOWN, STRUCK])],
];
