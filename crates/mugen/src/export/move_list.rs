//! The list of moves, for players.

use vscc_arena::combos::Route;
use vscc_core::timing::FrameData;
use vscc_core::{Environment, Rank};

use super::plan::{Plan, State, StateKind};
use super::report::{Notes, one_line};

const KEYPAD: [&str; 4] = [
    "7 8 9   Directions are those of a number pad, for a fighter facing right.",
    "4 5 6   5 is no direction, and [4] is back, held for a moment.",
    "1 2 3   A B C X Y Z are the buttons, and S is Start.",
    "",
];

pub fn write(plan: &Plan, combos: &[Route], notes: &Notes) -> String {
    let character = plan.character;
    let mut lines = vec![one_line(&character.name)];
    lines.extend(Some(one_line(&character.author)).filter(|it| !it.is_empty()).map(|author| format!("by {author}")));
    lines.push(String::new());
    lines.extend(KEYPAD.map(String::from));
    for (rank, title) in Rank::ALL.into_iter().zip(["Normal moves", "Special moves", "Super moves"]) {
        let of_rank =
            plan.in_order().into_iter().filter(|state| state.kind == StateKind::Opening && state.playing.rank == rank);
        let rows: Vec<String> = of_rank.map(|state| row(plan, state)).collect();
        if !rows.is_empty() {
            lines.push(format!("{title:<20} {:<8} {:>6} {:>5} {:>8}  Name", "Where", "Damage", "Meter", "Start-up"));
            lines.extend(rows);
            lines.push(String::new());
        }
    }
    if !combos.is_empty() {
        lines.extend(vscc_arena::combos::table(combos).lines().map(String::from).chain([String::new()]));
    }
    lines.extend(notes.lines());
    lines.join("\r\n") + "\r\n"
}

fn row(plan: &Plan, state: &State) -> String {
    let inputs: Vec<String> = state.playing.inputs().iter().map(ToString::to_string).collect();
    let place = match state.began {
        _ if state.playing.branch_only => "branch",
        Environment::STAND => "standing",
        Environment::CROUCH => "crouched",
        Environment::GROUND => "ground",
        Environment::AIR => "air",
        _ => "either",
    };
    let figure = |value: u32| if value == 0 { "-".into() } else { value.to_string() };
    let frames = FrameData::of(plan.character, state.id);
    let startup = figure(if frames.active > 0 { frames.startup } else { 0 });
    let (damage, meter) = (figure(state.score.damage), figure(state.playing.meter_cost.into()));
    let (inputs, name) = (inputs.join(" or "), one_line(&state.playing.name));
    format!("  {inputs:<18} {place:<8} {damage:>6} {meter:>5} {startup:>8}  {name}")
}
