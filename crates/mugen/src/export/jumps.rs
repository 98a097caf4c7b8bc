//! Jumps out of a move, and jumps in the air. The engines' own air jump is not used, as a branch could not count it.

use vscc_core::Role;
use vscc_core::rules::AIR_SQUAT;

use super::cmd::INPUT_STATE;
use super::plan::Plan;
use super::roles::{Roles, TAKE_OFF};
use super::script::{Pixels, Script, When, when};
use super::states::{JUMPING, TAKING_OFF, Var};
use super::variables::Slot;
use super::{branches, cpu, inputs, keys, variants};

pub const JUMPING_AGAIN: i32 = 45;
/// In thousandths a tick, for each level of the CPU.
const CPU_JUMPS_AGAIN: usize = 2;

/// These come after every move's entry, so that a move wins over a jump.
pub fn entries(cmd: &mut Script, plan: &Plan) {
    let windows = branches::into_jump(plan);
    let branching = |start: When| windows.iter().fold(start, |start, window| start.or_all(&window.triggers));
    let wanted = |by_player: String, by_cpu: String| format!("ifelse(AILevel, {by_cpu}, {by_player})");
    let follows_up = format!("MoveHit && {}", cpu::chance(cpu::CANCELLING));
    if !windows.is_empty() {
        let start = When::default().only_if(wanted(inputs::is("holdup"), follows_up.clone())).only_if("StateType != A");
        cmd.controller(INPUT_STATE, "Jump out of a move", "ChangeState", &branching(start)).set("value", TAKING_OFF);
    }
    if let Some(jumps) = plan.variables.find(Slot::AirJumps) {
        let by_cpu = format!(
            "{follows_up} || Ctrl && Vel Y > 0 && {}",
            cpu::chance(cpu::scaled(CPU_JUMPS_AGAIN, plan.character.personality.jumping))
        );
        let start = when("Ctrl").only_if(wanted(keys::taps_up(), by_cpu)).only_if("StateType = A");
        let start = start.only_if(format_args!("{jumps} < {}", plan.character.air_jumps));
        let start = start.only_if(format_args!("Pos Y < {}", -i32::from(plan.character.air_jump_height)));
        cmd.controller(INPUT_STATE, "Jump in the air", "ChangeState", &branching(start)).set("value", JUMPING_AGAIN);
    }
}

/// Remembers the last side that was held before the leap. The CPU always jumps forward.
pub fn choose_side(cns: &mut Script, state: i32) {
    let side = Var::JumpSide.to_string();
    cns.controller(state, "Straight up", "VarSet", &when("Time = 0")).set(&side, 0);
    cns.controller(state, "Forward", "VarSet", &when(inputs::is("holdfwd")).or("AILevel")).set(&side, 1);
    cns.controller(state, "Back", "VarSet", &when(inputs::is("holdback")).and("!AILevel")).set(&side, -1);
}

pub fn air_jump_state(cns: &mut Script, plan: &Plan, roles: &Roles) {
    let Some(jumps) = plan.variables.find(Slot::AirJumps) else { return };
    let speed = plan.character.air_jump_speed.unwrap_or(plan.gait.jump);
    cns.banner("Jump in the air").section(format_args!("Statedef {JUMPING_AGAIN}"));
    cns.set("type", 'A').set("physics", 'N').set("anim", variants::action(plan, roles, Role::Jump, TAKE_OFF));
    cns.set("ctrl", 0).set_pair("velset", 0, 0);
    cns.controller(JUMPING_AGAIN, "Count it", "VarAdd", &when("Time = 0")).set(&jumps, 1);
    choose_side(cns, JUMPING_AGAIN);
    let ready = when(format_args!("Time = {}", AIR_SQUAT.0));
    cns.controller(JUMPING_AGAIN, "Leap", "VelSet", &ready);
    cns.set("x", format_args!("{} * {}", Var::JumpSide, Pixels(speed.x))).set("y", Pixels(-speed.y));
    cns.controller(JUMPING_AGAIN, "Jump", "ChangeState", &ready).set("value", JUMPING).set("ctrl", 1);
}
