//! The computer's choice of moves. Left alone, the engines would start them at random from any distance.

use rustc_hash::FxHashMap;
use vscc_core::reach::Reach;
use vscc_core::runner::MoveSet;
use vscc_core::{Environment, Rect, Role};

use super::cmd::{Cancels, INPUT_STATE};
use super::plan::{Plan, State};
use super::roles::{Roles, WALK};
use super::script::{Pixels, Script, When, always, when};
use super::states::STANDING;
use super::variables::blocks;
use super::{branches, conditions, inputs, variants};

const WALKING_IN: i32 = 25;
const GUARDING: i32 = 120;
const LONGEST_WALK: u16 = 40;

/// Chances are in thousandths a tick, for each of the eight levels of the CPU.
const ALL_ATTACKS: usize = 150;
const MOST_FOR_ONE_ATTACK: usize = 25;
const SHOOTING: usize = 3;
pub const CANCELLING: usize = 60;
const GUARDING_CHANCE: usize = 25;
const WALKING_CHANCE: usize = 12;
const DASHING: usize = 2;
const PREPARING: usize = 1;

/// What a move is good for.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    /// Its attack or grab boxes sweep this area, from where it starts.
    Strike {
        area: Rect,
        grabs: bool,
    },
    Shoot {
        area: Rect,
    },
    Parry,
    /// It goes this far forward.
    Dash(i32),
    /// It changes a counter, as a stance or a power-up does.
    Prepare,
}

impl Purpose {
    fn of(plan: &Plan, opening: &State) -> Option<Self> {
        let moves = &plan.character.moves;
        let Reach { first_hit, grabs, projectiles, travel, .. } =
            Reach::of(moves, moves.index_of(opening.id)?, plan.gravity);
        let frames = &opening.playing.frames;
        match (first_hit, projectiles) {
            (Some(area), _) => Some(Self::Strike { area, grabs }),
            (None, Some(area)) => Some(Self::Shoot { area }),
            _ if frames.iter().any(|frame| blocks(frame) || frame.armour > 0) => Some(Self::Parry),
            _ if frames.iter().any(|frame| !frame.counters.is_empty()) => Some(Self::Prepare),
            _ => (travel > plan.build.height / 4).then_some(Self::Dash(travel)),
        }
    }
}

pub fn chance(thousandths: usize) -> String {
    format!("Random < {thousandths} * AILevel")
}

fn fighting() -> When {
    When::default().only_if("AILevel").only_if("RoundState = 2")
}

/// Adds the conditions that the opponent is inside `area`, and no nearer than `nearest`. The opponent is taken to be
/// as tall and as wide as the fighter.
fn within(plan: &Plan, state: &State, area: Rect, nearest: i32, start: When) -> When {
    let farthest = i32::from(area.right) - plan.half_width;
    let nearest = nearest.max(i32::from(area.left) - 3 * plan.half_width).min(farthest);
    let (highest, lowest) = (-i32::from(area.top), plan.build.height - i32::from(area.bottom));
    let start = start.only_if(format_args!("P2BodyDist X = [{nearest}, {farthest}]"));
    let start = start.only_if(format_args!("P2Dist Y = [{highest}, {}]", lowest.max(0)));
    let hits_lying = state.playing.frames.iter().any(|frame| frame.hit.is_some_and(|hit| hit.hits_lying));
    if hits_lying { start } else { start.only_if("P2StateType != L") }
}

pub fn write(cmd: &mut Script, plan: &Plan, cancels: &Cancels) {
    cmd.banner("The CPU. Each move is used from the distance at which it reaches.");
    let mut stances = FxHashMap::<usize, Environment>::default();
    let mut listed = Vec::new();
    for entry in &plan.entries {
        *stances.entry(entry.state).or_insert_with(|| {
            listed.push(entry.state);
            Environment::empty()
        }) |= entry.stances;
    }
    let each = (ALL_ATTACKS / listed.len().max(1)).clamp(1, MOST_FOR_ONE_ATTACK);
    let mut longest_reach = 0;
    for place in listed {
        let state = &plan.states[place];
        let Some(purpose) = Purpose::of(plan, state) else { continue };
        // With no alternative yet, what `and` asks of a move from rest falls away.
        let mut start = if state.playing.branch_only { fighting() } else { fighting().or("Ctrl") };
        start = conditions::triggers(plan, state.id, &state.playing.conditions).into_iter().fold(start, When::only_if);
        start = inputs::air_or_ground(stances[&place]).into_iter().fold(start, When::only_if);
        if state.playing.meter_cost > 0 {
            start = start.only_if(format_args!("Power >= {}", state.playing.meter_cost));
        }
        start = match purpose {
            Purpose::Strike { area, grabs: true } => {
                let catchable = start.only_if("P2MoveType != H").and(chance(each));
                within(plan, state, area, -plan.half_width, catchable)
            }
            Purpose::Strike { area, grabs: false } => {
                if state.playing.meter_cost == 0 && !state.flies && !state.playing.branch_only {
                    longest_reach = longest_reach.max(i32::from(area.right) - plan.half_width);
                }
                within(plan, state, area, i32::MIN, start.and(chance(each)))
            }
            Purpose::Shoot { area } => {
                let far_enough = (plan.build.height * 3 / 4).min((i32::from(area.right) - plan.half_width) / 2);
                within(
                    plan,
                    state,
                    area,
                    0,
                    start.and(format_args!("P2BodyDist X >= {far_enough}")).and(chance(SHOOTING)),
                )
            }
            Purpose::Parry => start.and("InGuardDist").and(chance(each)),
            Purpose::Dash(length) => start.and(format_args!("P2BodyDist X > {length}")).and(chance(DASHING)),
            Purpose::Prepare => start.and(format_args!("P2BodyDist X > {}", plan.build.height)).and(chance(PREPARING)),
        };
        let attacks = matches!(purpose, Purpose::Strike { grabs: false, .. } | Purpose::Shoot { .. });
        if let Some(cancel) = cancels.by(state.playing.rank).filter(|_| attacks && !state.playing.branch_only) {
            start = start.or(cancel).and("MoveHit").and(chance(CANCELLING));
        }
        if matches!(purpose, Purpose::Strike { .. } | Purpose::Shoot { .. }) || state.playing.branch_only {
            let eagerness = if attacks { CANCELLING } else { each };
            for window in branches::into_move(plan, state) {
                start = start.or_all(&window.triggers).and(chance(eagerness));
            }
        }
        if start.is_never() {
            continue;
        }
        cmd.controller(INPUT_STATE, &format!("CPU: state {}", state.number), "ChangeState", &start);
        cmd.set("value", state.number).comment(&state.playing.name);
    }

    let on_the_ground = || fighting().or("Ctrl").only_if("StateType != A");
    let threatened = on_the_ground().and("InGuardDist").and("StateNo != [120, 155]").and(chance(GUARDING_CHANCE));
    cmd.controller(INPUT_STATE, "CPU: block", "ChangeState", &threatened).set("value", GUARDING);
    let far = on_the_ground().and(format_args!("P2BodyDist X > {}", longest_reach / 2)).and("!InGuardDist");
    let far = far.and(format_args!("StateNo != {WALKING_IN}")).and(chance(WALKING_CHANCE));
    cmd.controller(INPUT_STATE, "CPU: walk in", "ChangeState", &far).set("value", WALKING_IN);
}

/// A walking state for the CPU. The engines' own ends unless the stick is held, and the CPU holds nothing.
pub fn walking_state(cns: &mut Script, plan: &Plan, roles: &Roles) {
    cns.banner("The CPU walks up to its opponent").section(format_args!("Statedef {WALKING_IN}"));
    cns.set("type", 'S').set("movetype", 'I').set("physics", 'S');
    cns.set("anim", variants::action(plan, roles, Role::Walk, WALK)).set("ctrl", 1);
    cns.controller(WALKING_IN, "Walk", "VelSet", &always()).set("x", Pixels(plan.gait.walk));
    let done = when("P2BodyDist X <= 0").or(format_args!("Time >= {LONGEST_WALK}")).or("RoundState != 2");
    cns.controller(WALKING_IN, "Stop", "ChangeState", &done).set("value", STANDING);
}
