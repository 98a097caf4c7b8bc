//! The command file: inputs, and the moves that they start.

use std::ops::Range;

use rustc_hash::FxHashSet;
use vscc_core::rules::CHORD;
use vscc_core::{Environment, Input, Rank};

use super::inputs::{self, Command};
use super::plan::{Entry, Plan, State};
use super::script::{Script, When, always, when};
use super::states::{TAKING_OFF, Var, projectiles};
use super::{Notes, cpu};

/// The state that the engines run before the current one, to read input.
pub const INPUT_STATE: i32 = -1;

pub fn write(plan: &Plan, notes: &mut Notes) -> Script {
    let mut cmd = Script::default();
    cmd.comment(&format!("Commands of {}. Motions are named in numpad notation: 236A is", plan.character.name));
    cmd.comment("down, down-forward, forward and A.").blank();
    cmd.section("Defaults").set("command.time", 15).set("command.buffer.time", 1);

    let mut entries = plan.entries.clone();
    for entry in entries.iter().filter(|entry| !inputs::is_exact(entry.input)) {
        let cause = "The engines cannot ask for a centred stick or a charge that is still held, so these inputs differ";
        notes.add(cause, &format!("{} ({})", plan.states[entry.state].playing.name, entry.input));
    }
    entries.retain(|entry| !Command::of(entry.input).steps.is_empty());

    let mut named = FxHashSet::default();
    let standard = Command::standard();
    let own = entries.iter().map(|entry| Command::of(entry.input)).filter(|own| !standard.contains(own));
    for command in own.chain(standard.clone()).filter(|command| named.insert(command.name.clone())) {
        cmd.blank().section("Command").set_text("name", &command.name).set("command", &command.steps);
        cmd.set("time", command.time).set("buffer.time", command.buffer);
    }

    cmd.banner("The first entry that matches starts its move, so the dearest and longest come first.");
    cmd.section(format_args!("Statedef {INPUT_STATE}"));
    let openings = Openings::write(&mut cmd, plan);
    for entry in &entries {
        player_entry(&mut cmd, plan, entry, &openings);
    }
    cpu::write(&mut cmd, plan, &openings);
    cmd
}

/// The times other than control at which a move may start. Each is kept in a variable.
#[derive(Debug)]
pub struct Openings {
    cancels: Vec<(Rank, Var)>,
    /// The states that a motion or a chord may replace just after they begin.
    hasty: FxHashSet<usize>,
}

impl Openings {
    fn write(cmd: &mut Script, plan: &Plan) -> Self {
        let mut flag = |var: Var, what: &str, holds: &When| {
            cmd.controller(INPUT_STATE, &format!("{what}: no"), "VarSet", &always()).set(&var.to_string(), 0);
            cmd.controller(INPUT_STATE, &format!("{what}: yes"), "VarSet", holds).set(&var.to_string(), 1);
        };
        let mut cancels = Vec::new();
        let ranks = [
            (Rank::Special, Var::MaySpecial, "May a special cancel"),
            (Rank::Super, Var::MaySuper, "May a super cancel"),
        ];
        for (rank, var, what) in ranks {
            let lower = plan.in_order().into_iter().filter(|state| state.leader.rank < rank && !state.part.is_shot());
            let windows = lower.fold(When::default(), |windows, state| or_cancel_windows(windows, plan, state));
            if !windows.is_never() && plan.entries.iter().any(|entry| plan.states[entry.state].playing.rank == rank) {
                flag(var, what, &windows);
                cancels.push((rank, var));
            }
        }

        let free = |entry: &&Entry| plan.states[entry.state].playing.meter_cost == 0;
        let plain = plan.entries.iter().filter(|entry| !takes_time(entry.input)).filter(free);
        let mut hasty: FxHashSet<usize> = plain.map(|entry| entry.state).collect();
        if plan.entries.iter().all(|entry| !takes_time(entry.input) || hasty.contains(&entry.state)) {
            hasty.clear();
        }
        let mut numbers: Vec<i32> = hasty.iter().map(|&state| plan.states[state].number).collect();
        numbers.sort_unstable();
        let begun = numbers.iter().fold(When::default(), |begun, number| begun.or(format_args!("StateNo = {number}")));
        if !begun.is_never() {
            let just_begun = begun.only_if(format_args!("Time <= {}", CHORD.0)).only_if("!MoveContact");
            flag(Var::JustPressed, "Has a one-button move just begun", &just_begun);
        }
        Self { cancels, hasty }
    }

    /// The variable that says whether a move of this rank may cut in, if one ever may.
    pub fn cancel(&self, rank: Rank) -> Option<Var> {
        self.cancels.iter().find(|(listed, _)| *listed == rank).map(|&(_, var)| var)
    }
}

/// Whether it is a motion or a chord, which fingers never finish all at once.
fn takes_time(input: &Input) -> bool {
    input.is_motion() || input.buttons.bits().count_ones() > 1
}

fn or_cancel_windows(mut windows: When, plan: &Plan, state: &State) -> When {
    let mut contact = vec![String::from("MoveContact")];
    let shots = state.shots.iter().map(|&(_, shot)| &plan.states[shot]);
    let shots = shots.filter(|shot| projectiles::straight(plan, shot).is_some());
    contact.extend(shots.map(|shot| format!("(ProjContactTime({}) = [0, Time])", shot.number)));
    contact.dedup();

    let mut first = 1;
    for run in state.playing.frames.chunk_by(|a, b| a.cancel == b.cancel) {
        let Range { start, end } = first..first + run.len();
        first = end;
        if run[0].cancel {
            windows = windows.or(format_args!("StateNo = {}", state.number)).and(contact.join(" || "));
            windows = windows.and(format_args!("AnimElemTime({start}) >= 0"));
            if end <= state.playing.frames.len() {
                windows = windows.and(format_args!("AnimElemTime({end}) < 0"));
            }
        }
    }
    windows
}

fn player_entry(cmd: &mut Script, plan: &Plan, entry: &Entry, openings: &Openings) {
    let (state, input) = (&plan.states[entry.state], entry.input);
    let mut start = when("Ctrl").only_if("!AILevel");
    start = inputs::conditions(input, entry.stances).into_iter().fold(start, When::only_if);
    if state.playing.meter_cost > 0 {
        start = start.only_if(format_args!("Power >= {}", state.playing.meter_cost));
    }
    if let Some(cancel) = openings.cancel(state.playing.rank) {
        start = start.or(cancel);
    }
    if takes_time(input) && !openings.hasty.is_empty() && !openings.hasty.contains(&entry.state) {
        start = start.or(Var::JustPressed);
    }
    let may_rise = input.is_motion() || input.stick.iter().any(|direction| direction.y() > 0);
    if may_rise && entry.stances.intersects(Environment::GROUND) {
        start = start.or(format_args!("StateNo = {TAKING_OFF}"));
    }
    cmd.controller(INPUT_STATE, &format!("Player: state {}", state.number), "ChangeState", &start);
    cmd.set("value", state.number).comment(&format!("{}: {input}", state.playing.name));
}
