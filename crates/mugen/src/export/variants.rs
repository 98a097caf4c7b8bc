//! Roles that several moves play, of which conditions choose one: stances, intros and win poses.
//!
//! The engines' common states always show the same actions, so those of a role with variants are replaced.

use vscc_core::rules::RoleMove;
use vscc_core::{Character, Condition, MoveId, Role};

use super::plan::{Plan, State, StateKind};
use super::roles::{self, Roles};
use super::script::{Script, always, when};
use super::states::{CROUCHING, JUMPING, STANDING, WALKING};
use super::{INTRO_STATE, WIN_STATE, conditions, inputs};

/// For each role. Intros and win poses have no more numbers than this.
const MOST_VARIANTS: usize = 8;
/// A variant's action is the usual one's number, plus this, plus `STRIDE` for each earlier variant of the role.
const FIRST_ACTIONS: i32 = 6000;
const STRIDE: i32 = 200;
const CROUCHING_DOWN: i32 = 10;

#[derive(Debug)]
pub struct Variant {
    pub role: Role,
    pub id: MoveId,
    /// How many of its role are tried before it.
    place: i32,
    conditions: Vec<Condition>,
    pub played: RoleMove,
}

impl Variant {
    /// Those that the engines can show.
    pub fn all(character: &Character) -> Vec<Self> {
        let of_role = |role: Role| {
            let own = character.moves.variants().filter(move |(of, ..)| *of == role).take(MOST_VARIANTS);
            (0..).zip(own).map(move |(place, (_, id, found))| {
                let (conditions, played) = (found.conditions.clone(), RoleMove::played_by(id, found, role));
                Self { role, id, place, conditions, played }
            })
        };
        let can_vary = |role: &Role| matches!(role, Role::Intro | Role::Win) || !usual_actions(*role).is_empty();
        Role::ALL.into_iter().filter(can_vary).flat_map(of_role).collect()
    }

    /// The number of its own version of one of the usual actions, if it has one.
    pub fn renumber(&self, usual: i32) -> Option<i32> {
        usual_actions(self.role).contains(&usual).then_some(FIRST_ACTIONS + STRIDE * self.place + usual)
    }

    /// The state of an intro or a win pose, and the usual one that hands over to it.
    fn pose(&self) -> Option<(State<'_>, i32)> {
        let (usual, kind) = match self.role {
            Role::Intro => (INTRO_STATE, StateKind::Intro),
            Role::Win => (WIN_STATE, StateKind::Win),
            _ => return None,
        };
        let number = usual + 1 + self.place;
        Some((State::alone(number, number, self.id, &self.played.shown, kind), usual))
    }
}

fn usual_actions(role: Role) -> &'static [i32] {
    match role {
        Role::Stand => &[0, 12],
        Role::Crouch => &[10, 11],
        Role::Walk => &[roles::WALK],
        Role::Back => &[roles::BACK],
        Role::Jump => &[roles::TAKE_OFF, roles::JUMP],
        Role::Fall => &[roles::FALL],
        Role::Land => &[roles::LANDING],
        _ => &[],
    }
}

/// The usual action that this one is, or is a variant of.
pub fn usual(action: i32) -> i32 {
    if action >= FIRST_ACTIONS { action % STRIDE } else { action }
}

/// The states of the intros and the win poses.
pub fn poses<'a>(plan: &Plan, roles: &'a Roles) -> Vec<State<'a>> {
    let usual = [
        (INTRO_STATE, roles::INTRO, Role::Intro, StateKind::Intro),
        (WIN_STATE, roles::WIN, Role::Win, StateKind::Win),
    ];
    let mut poses = Vec::from(usual.map(|(number, action, role, kind)| {
        let role = roles.get(role);
        State::alone(number, action, role.source.as_ref().map_or(MoveId(0), |(id, _)| *id), &role.shown, kind)
    }));
    for (variant, (pose, usual)) in roles.variants.iter().filter_map(|variant| Some((variant, variant.pose()?))) {
        let triggers = conditions::triggers(plan, variant.id, &variant.conditions);
        poses[usize::from(usual == WIN_STATE)].variants.push((pose.number, triggers));
        poses.push(pose);
    }
    poses
}

/// An expression for the action that shows `role` now, where `usual` would.
pub fn action(plan: &Plan, roles: &Roles, role: Role, usual: i32) -> String {
    roles.variants.iter().rev().filter(|variant| variant.role == role).fold(usual.to_string(), |others, variant| {
        let holds = conditions::triggers(plan, variant.id, &variant.conditions).join(" && ");
        format!("ifelse({holds}, {}, {others})", variant.renumber(usual).unwrap_or(usual))
    })
}

pub fn common_states(cns: &mut Script, plan: &Plan, roles: &Roles) {
    let varies = |role| roles.variants.iter().any(|variant| variant.role == role);
    let chosen = |role, usual| action(plan, roles, role, usual);
    let resting = [
        ("Stand", STANDING, 'S', Role::Stand),
        ("Crouch down", CROUCHING_DOWN, 'C', Role::Crouch),
        ("Crouch", CROUCHING, 'C', Role::Crouch),
    ];
    for (title, number, stance, role) in resting.into_iter().filter(|(.., role)| varies(*role)) {
        cns.banner(title).section(format_args!("Statedef {number}")).set("type", stance).set("physics", stance);
        cns.set("anim", chosen(role, number)).set_pair("velset", 0, 0).set("sprpriority", 0);
        cns.controller(number, "After turning", "ChangeAnim", &when("Anim = [5, 6]"))
            .set("value", chosen(role, number));
        if number == CROUCHING_DOWN {
            cns.controller(number, "End", "ChangeState", &when("AnimTime = 0")).set("value", CROUCHING);
        }
        cns.controller(number, "Beaten", "ChangeState", &when("!Alive")).set("value", roles::FALLING);
    }
    if varies(Role::Walk) || varies(Role::Back) {
        cns.banner("Walk").section(format_args!("Statedef {WALKING}"));
        cns.set("type", 'S').set("physics", 'S').set("sprpriority", 0);
        for (role, usual, way) in [(Role::Walk, roles::WALK, "fwd"), (Role::Back, roles::BACK, "back")] {
            let held = inputs::is(&format!("hold{way}"));
            cns.controller(WALKING, role.title(), "VelSet", &when(&held));
            cns.set("x", format_args!("Const(velocity.walk.{way}.x)"));
            let begins = when("Time = 0").or(format_args!("Anim % {STRIDE} != {usual}")).only_if(held);
            cns.controller(WALKING, "Its pictures", "ChangeAnim", &begins).set("value", chosen(role, usual));
        }
    }
    if varies(Role::Jump) || varies(Role::Fall) {
        cns.banner("Jump").section(format_args!("Statedef {JUMPING}"));
        cns.set("type", 'A').set("physics", 'A').set("anim", chosen(Role::Jump, roles::JUMP));
        let falls = when("Vel Y > 0").and(format_args!("Anim % {STRIDE} = {}", roles::JUMP));
        match roles.get(Role::Fall).stands_in {
            true => cns.controller(JUMPING, "Nothing more", "Null", &always()),
            false => {
                cns.controller(JUMPING, "Fall", "ChangeAnim", &falls).set("value", chosen(Role::Fall, roles::FALL))
            }
        };
    }
}
