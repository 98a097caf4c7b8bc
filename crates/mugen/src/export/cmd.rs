//! The command file: inputs, and the moves that they start.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::rules::BUFFER;
use vscc_core::runner::MoveSet;
use vscc_core::{Environment, Input, Rank, Ticks, cancel, play};

use super::inputs::{self, Command};
use super::plan::{InputBinding, Plan, State};
use super::script::{Script, When, always, when};
use super::states::{TAKING_OFF, Var, projectiles};
use super::{Notes, cpu};

/// The state that the engines run before the current one, to read input.
pub const INPUT_STATE: i32 = -1;
/// The most states that one input may replace. No real move list has more, and the trigger still fits on a line.
const MOST_OVERTAKEN: usize = 16;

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
    let (standard, buffer) = (Command::standard(), buffer(plan));
    if buffer <= BUFFER.0 {
        notes.add("A move is shorter than the input buffer, so the buffer is shortened to keep it from repeating", "");
    }
    let own = entries.iter().map(|entry| Command::of(entry.input)).filter(|own| !standard.contains(own));
    for command in own.chain(standard.clone()).filter(|command| named.insert(command.name.clone())) {
        cmd.blank().section("Command").set_text("name", &command.name).set("command", &command.steps);
        cmd.set("time", command.time).set("buffer.time", if command.is_buffered { buffer } else { 1 });
    }

    cmd.banner("The first entry that matches starts its move, so the dearest and longest come first.");
    cmd.section(format_args!("Statedef {INPUT_STATE}"));
    let cancels = Cancels::write(&mut cmd, plan);
    let best = entries.iter().enumerate().rev().map(|(place, entry)| (entry.state, place)).collect();
    for (place, entry) in entries.iter().enumerate() {
        player_entry(&mut cmd, plan, entry, &cancels, &overtaken(plan, &entries, place, &best));
    }
    cpu::write(&mut cmd, plan, &cancels);
    cmd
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

/// The ticks for which a press is remembered. The engines do not forget a press that has started a move, so it must be
/// over before the shortest move is, or that move would start again.
fn buffer(plan: &Plan) -> u16 {
    let moves = &plan.character.moves;
    let started = plan.entries.iter().filter_map(|entry| moves.index_of(plan.states[entry.state].id));
    let length = |index| play::with_links(moves, index, plan.gravity).take(BUFFER.0.into()).count() as u16;
    1 + started.map(length).min().unwrap_or(BUFFER.0)
}

/// State numbers, by how long each may still be replaced.
type Overtaken = BTreeMap<Ticks, BTreeSet<i32>>;

/// The states that the first keys of the entry at `place` would start, and that it therefore replaces if they have only
/// just begun. `best` has the place of each state's first entry.
fn overtaken(plan: &Plan, entries: &[InputBinding], place: usize, best: &FxHashMap<usize, usize>) -> Overtaken {
    let InputBinding { input, stances, .. } = entries[place];
    let is_part_of_it = |other: &&InputBinding| {
        let passes = |direction| input.stick.contains(direction) || input.stick.is_empty();
        let on_the_way = !other.input.is_motion() || other.input.stick.iter().all(passes);
        let is_free = plan.states[other.state].playing.meter_cost == 0;
        let is_lesser = best[&other.state] > place && stances.intersects(other.stances);
        is_lesser && is_free && cancel::completes(input, other.input) && on_the_way
    };
    let later = entries[place..].iter().filter(|_| takes_time(input)).filter(is_part_of_it);
    let mut overtaken = Overtaken::new();
    for other in later.take(MOST_OVERTAKEN) {
        overtaken.entry(cancel::time_to_complete(other.input)).or_default().insert(plan.states[other.state].number);
    }
    overtaken
}

/// Whether it is a motion or a chord, whose keys do not all come on one tick.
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

fn player_entry(cmd: &mut Script, plan: &Plan, entry: &InputBinding, cancels: &Cancels, overtaken: &Overtaken) {
    let (state, input) = (&plan.states[entry.state], entry.input);
    let mut start = when("Ctrl").only_if("!AILevel");
    start = inputs::conditions(input, entry.stances).into_iter().fold(start, When::only_if);
    if state.playing.meter_cost > 0 {
        start = start.only_if(format_args!("Power >= {}", state.playing.meter_cost));
    }
    if let Some(may_cancel) = cancels.by(state.playing.rank) {
        start = start.or(may_cancel);
    }
    for (within, numbers) in overtaken {
        let states: Vec<String> = numbers.iter().map(|number| format!("StateNo = {number}")).collect();
        start = start.or(states.join(" || ")).and(format_args!("Time <= {} && !MoveContact", within.0));
    }
    if cancel::interrupts_jump(input) && entry.stances.intersects(Environment::GROUND) {
        start = start.or(format_args!("StateNo = {TAKING_OFF}"));
    }
    cmd.controller(INPUT_STATE, &format!("Player: state {}", state.number), "ChangeState", &start);
    cmd.set("value", state.number).comment(&format!("{}: {input}", state.playing.name));
}
