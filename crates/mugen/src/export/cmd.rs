//! The command file: inputs, and the moves that they start.

use std::ops::Range;

use vscc_arena::combos::Route;
use vscc_core::rules::{CHORD, MOTION_STEP};
use vscc_core::{Environment, Rank, When as Moment, cancel};

use super::inputs::{self, Command};
use super::keys::{self, STICK_BIT};
use super::plan::{InputBinding, Plan, State};
use super::script::{Script, When, always, when};
use super::states::{TAKING_OFF, Var, projectiles, show};
use super::variables::Slot;
use super::{branches, conditions, cpu, jumps};
use crate::read::cmd::input_label;

/// The state that the engines run before the current one, to read input.
pub const INPUT_STATE: i32 = -1;

pub fn write(plan: &Plan, combos: &[Route]) -> Script {
    let mut cmd = Script::default();
    cmd.comment(&format!("Commands of {}. Motions are named in numpad notation: 236A is", plan.character.name));
    cmd.comment("down, down-forward, forward and A.").blank();
    cmd.section("Defaults").set("command.time", 15).set("command.buffer.time", 1);
    for Command { name, steps, time } in Command::all() {
        cmd.blank().section("Command").set_text("name", &name).set("command", steps).set("time", time);
    }

    cmd.banner("Record the player's keys in variables, which the .cns lists.");
    cmd.section(format_args!("Statedef {INPUT_STATE}"));
    follow_started_move(&mut cmd);
    keys::record(&mut cmd, plan.character.input_buffer);
    cmd.banner("The first entry that matches starts its move, so the dearest and longest come first.");
    let cancels = Cancels::write(&mut cmd, plan);
    for place in 0..plan.entries.len() {
        player_entry(&mut cmd, plan, place, &cancels);
    }
    jumps::entries(&mut cmd, plan);
    cpu::write(&mut cmd, plan, &cancels, combos);
    cmd
}

/// Uses up the keys that started a move on the last tick, and tracks whether a longer input may still replace it.
fn follow_started_move(cmd: &mut Script) {
    use Var::{Begun, BegunState, MeterAfter, MeterBefore, Started, Unused};
    let replaced = when(Started).and(format_args!("{MeterAfter} >= 0"));
    keys::controller(cmd, "refund a replaced move", "PowerSet", replaced).set("value", MeterAfter);
    keys::set(cmd, "nothing to refund", MeterAfter, -1, always());
    keys::set(cmd, "all are used", Unused, 0, when(Started));
    keys::set(cmd, "the state begun", BegunState, "StateNo", when(Started));
    keys::set(cmd, "the input begun", Begun, Started, when(Started));
    keys::set(cmd, "none started on this tick", Started, 0, always());
    let late = when(format_args!("StateNo != {BegunState} || Ctrl || MoveContact || MoveType = H"))
        .or(format_args!("Time > ifelse({Begun} % {STICK_BIT}, {}, {})", CHORD.0, MOTION_STEP.0));
    keys::set(cmd, "too late to replace it", Begun, 0, late);
    keys::set(cmd, "meter before a move", MeterBefore, "Power", when(format_args!("!{Begun}")));
}

/// For each rank that may cut a move short, the variable that says whether it may now.
#[derive(Debug)]
pub struct Cancels(Vec<(Rank, Var)>);

impl Cancels {
    fn write(cmd: &mut Script, plan: &Plan) -> Self {
        let mut cancels = Vec::new();
        for (rank, var, what) in [(Rank::Special, Var::MaySpecial, "special"), (Rank::Super, Var::MaySuper, "super")] {
            let cancellable = plan
                .in_order()
                .into_iter()
                .filter(|state| cancel::on_contact(state.leader.rank, rank) && !state.kind.is_shot());
            let windows = cancellable.fold(When::default(), |windows, state| or_cancel_windows(windows, plan, state));
            if !windows.is_never() && plan.entries.iter().any(|entry| plan.states[entry.state].playing.rank == rank) {
                for (label, holds, value) in [("No", always(), 0), ("A", windows, 1)] {
                    let label = format!("{label} {what} may cancel");
                    cmd.controller(INPUT_STATE, &label, "VarSet", &holds).set(&var.to_string(), value);
                }
                cancels.push((rank, var));
            }
        }
        Self(cancels)
    }

    pub fn by(&self, rank: Rank) -> Option<Var> {
        self.0.iter().find(|(listed, _)| *listed == rank).map(|&(_, var)| var)
    }
}

fn or_cancel_windows(mut windows: When, plan: &Plan, state: &State) -> When {
    let mut contact = vec![String::from("MoveContact")];
    let shots = state.shots.iter().map(|&(_, shot)| &plan.states[shot]);
    let shots = shots.filter(|shot| projectiles::straight(plan, shot).is_some());
    contact.extend(shots.map(|shot| format!("(ProjContactTime({}) = [0, Time])", shot.number)));
    contact.dedup();
    contact.extend(plan.variables.find(Slot::ShotTouched).filter(|_| !state.shots.is_empty()));

    for (Range { start, end }, ()) in show::runs(&state.playing.frames, |frame| frame.cancel.then_some(())) {
        windows = windows.or(format_args!("StateNo = {}", state.body)).and(contact.join(" || "));
        windows = windows.and(format_args!("AnimElemTime({}) >= 0", state.element(start)));
        if end < state.playing.frames.len() {
            windows = windows.and(format_args!("AnimElemTime({}) < 0", state.element(end)));
        }
    }
    windows
}

/// The ways to start a move other than by a branch.
fn chances_from_rest(plan: &Plan, entry: &InputBinding, cancels: &Cancels) -> Vec<String> {
    let (mut chances, interrupts) = (vec![String::from("Ctrl")], cancel::interrupts_jump(entry.input));
    chances.extend(cancels.by(plan.states[entry.state].playing.rank).map(|may_cancel| may_cancel.to_string()));
    if entry.stances.intersects(Environment::GROUND) {
        // The engines begin a jump before they read this state, and the arena only if no move starts.
        chances.push(format!("StateNo = {TAKING_OFF}{}", if interrupts { "" } else { " && Time = 0" }));
    }
    if entry.stances.contains(Environment::AIR) && interrupts && plan.character.air_jumps > 0 {
        chances.push(format!("StateNo = {}", jumps::JUMPING_AGAIN));
    }
    chances
}

fn player_entry(cmd: &mut Script, plan: &Plan, place: usize, cancels: &Cancels) {
    use Var::{Begun, MeterAfter, MeterBefore, Recent, Started, Unused};
    let entry = &plan.entries[place];
    let (state, input, buttons) = (&plan.states[entry.state], entry.input, entry.input.buttons.bits());
    let mut conditions = match buttons {
        0 => vec![format!("{Unused} & {STICK_BIT}")],
        // A press that has started a move counts again for one that replaces it.
        _ => vec![
            format!("({Recent} & {buttons}) = {buttons}"),
            format!("({Unused} & {buttons}) || {Begun} && {Unused}"),
        ],
    };
    conditions.push("!AILevel".into());
    conditions.extend(inputs::conditions(input, entry.stances));
    if input.is_motion() {
        conditions.extend(keys::motion(input));
    }

    conditions.extend(conditions::triggers(plan, state.id, &state.playing.conditions));

    let is_branch_only = state.playing.branch_only;
    let from_rest = if is_branch_only { Vec::new() } else { chances_from_rest(plan, entry, cancels) };
    let mut chances: Vec<Vec<String>> = from_rest.into_iter().map(|chance| vec![chance]).collect();
    for mut window in branches::into_move(plan, state) {
        // Until a move makes contact, the press that started it may count again, though not for a branch.
        if buttons > 0 && !matches!(window.branch.when, Moment::Contact | Moment::Hit | Moment::Blocked) {
            window.triggers.push(format!("{Unused} & {buttons}"));
        }
        chances.push(window.triggers);
    }
    if chances.is_empty() {
        return;
    }
    let (cost, first_of_next) = (state.playing.meter_cost, (place + 2) * usize::from(STICK_BIT));
    // No input replaces one that counts as the first.
    let order = if is_branch_only { 1 } else { place + 1 };
    let started = format!("{Started} := {}", order * usize::from(STICK_BIT) + usize::from(buttons));
    let mut start = conditions.into_iter().fold(When::default(), When::only_if);
    for chance in chances {
        start = start.or_all(&chance);
        if cost > 0 {
            start = start.and(format_args!("Power >= {cost}"));
        }
        start = start.and(&started);
    }
    if !is_branch_only && plan.entries[place + 1..].iter().any(|later| cancel::completes(input, later.input)) {
        start = start.or(format_args!("{Begun} >= {first_of_next} && StateNo != {}", state.body));
        start = start.and(format_args!("!({Begun} & {})", (STICK_BIT - 1) & !buttons));
        if !input.is_motion() {
            start = start.and(format_args!("{Begun} % {STICK_BIT} != {buttons}"));
        }
        let left = format!("{MeterBefore} - {cost}");
        start = start.and(format_args!("{left} >= 0"));
        start = start.and(format_args!("({MeterAfter} := ({left} + {})) >= 0", state.playing.meter_gain)).and(&started);
    }
    cmd.controller(INPUT_STATE, &input_label(input, state.number), "ChangeState", &start);
    cmd.set("value", state.number).comment(&format!("{}: {input}", state.playing.name));
}
