//! The `[Command]` sections of a CMD file, as inputs.

use std::collections::BTreeMap;

use vscc_core::{Buttons, Direction, Input};

use super::steps::{Key, Motion, Steps};
use super::text::{Section, after, leading_integer, unquoted};
use crate::report::{Kind, Place, Report};

const USUAL_TIME: i32 = 15;
const LONGEST_BUFFER: i32 = 30;
/// No hand gets from one step of a command to the next in fewer ticks.
const QUICKEST_STEP: i32 = 2;
/// A direction released after at least this many ticks is a charge.
const LEAST_CHARGE: i32 = 10;

/// In the order of `Direction::ALL`. The engines have no centred stick, but authors write one.
pub const DIRECTION_SYMBOLS: [&str; 9] = ["DB", "D", "DF", "B", "N", "F", "UB", "U", "UF"];
/// The commands that the engines' common states ask for, and their keys.
pub const HELD_DIRECTIONS: [(&str, &str); 4] =
    [("holdfwd", "/$F"), ("holdback", "/$B"), ("holdup", "/$U"), ("holddown", "/$D")];

/// Those that Ikemen GO defines for every character.
const BUTTON_COMMANDS: [(&str, &str); 7] =
    [("a", "a"), ("b", "b"), ("c", "c"), ("x", "x"), ("y", "y"), ("z", "z"), ("start", "s")];

/// How an export labels the controllers that record the keys.
pub const KEYS_LABEL: &str = "Keys: ";

/// How an export labels the ChangeState of an input. A header cannot hold the square brackets of a charge.
pub fn input_label(input: &Input, state: i32) -> String {
    format!("Input {input} to {state}").replace('[', "(").replace(']', ")")
}

pub fn labelled_input(label: &str) -> Option<Input> {
    label.strip_prefix("Input ")?.split_once(" to ")?.0.replace('(', "[").replace(')', "]").parse().ok()
}

/// One way to enter a command.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub place: Place,
    pub input: Input,
    /// Whether its last direction also accepts the diagonals beside it: `$` in the file.
    four_way: bool,
    /// It is true for as long as its keys are down.
    pub held: bool,
    /// Whether `input` only approximates it, as for a sequence of button presses.
    pub approximate: bool,
    /// It needs a button that we lack, such as Ikemen's `d`.
    pub foreign: bool,
    pub steps: Steps,
}

/// The ways to enter each command. A command that is impossible to enter, a trick for detecting the CPU, has none.
pub type Commands = BTreeMap<String, Vec<Pattern>>;

impl Pattern {
    pub fn of(input: Input, place: Place) -> Self {
        Self { place, input, four_way: false, held: false, approximate: false, foreign: false, steps: Steps::default() }
    }

    /// Whether entering `input` enters this too.
    pub fn is_met_by(&self, input: &Input) -> bool {
        let own = &self.input;
        let stick = match (own.stick.as_slice(), input.stick.last()) {
            _ if own.is_motion() => {
                input.stick.ends_with(&own.stick) && own.charge.is_none_or(|_| own.charge == input.charge)
            }
            ([], _) => true,
            ([wanted], Some(last)) if self.four_way => [(wanted.x(), last.x()), (wanted.y(), last.y())]
                .iter()
                .all(|&(wanted, got)| wanted == 0 || wanted == got),
            (wanted, last) => wanted.last() == last,
        };
        !self.foreign && stick && input.buttons.contains(own.buttons)
    }
}

pub fn read<'a>(sections: impl IntoIterator<Item = &'a Section>, report: &mut Report) -> Commands {
    let sections: Vec<&Section> = sections.into_iter().collect();
    let setting = |title, key| Some(sections.iter().find(|section| section.is(title))?.get(key)?.1);
    let usual_time = setting("defaults", "command.time").and_then(leading_integer).unwrap_or(USUAL_TIME);
    let usual_buffer = setting("defaults", "command.buffer.time").and_then(leading_integer).unwrap_or(1);
    // `x = y` moves what the commands call x to the y button.
    let remap = ["a", "b", "c", "x", "y", "z", "s"].map(|key| (key, setting("remap", key).unwrap_or(key)));
    let mut commands = Commands::new();
    let engine = Place { file: "the engine".into(), line: None };
    let of_the_engine = |keys| Vec::from_iter(pattern(keys, &engine, &remap).map(|(pattern, _)| pattern));
    commands.extend(HELD_DIRECTIONS.map(|(name, keys)| (name.to_owned(), of_the_engine(keys))));
    for section in sections.iter().filter(|section| section.is("command")) {
        let Some(((_, name), (row, keys))) = section.get("name").zip(section.get("command")) else {
            report.add(Kind::Unreadable, &section.place, "a command without a name or keys");
            continue;
        };
        let name = unquoted(name);
        let patterns = commands.entry(name.to_owned()).or_default();
        let time = section.get("time").and_then(|(_, time)| leading_integer(time)).unwrap_or(usual_time);
        let number =
            after(name, "ai").or_else(|| after(name, "cpu")).map(|rest| rest.trim_start_matches([' ', '_', '-']));
        match pattern(keys, &row.place, &remap) {
            _ if number.and_then(leading_integer).is_some() || keys.is_empty() => {}
            Some((mut pattern, presses)) if (presses - 1).saturating_mul(QUICKEST_STEP) <= time => {
                let buffer = section.get("buffer.time").and_then(|(_, it)| leading_integer(it)).unwrap_or(usual_buffer);
                let buffer = if pattern.held { 1 } else { buffer.clamp(1, LONGEST_BUFFER) };
                (pattern.steps.time, pattern.steps.buffer) = (time.max(0) as usize, buffer as usize);
                patterns.push(pattern);
            }
            Some(_) => {}
            None => report.add(Kind::Unreadable, &row.place, format!("the keys of command \"{name}\"")),
        }
    }
    for (name, keys) in BUTTON_COMMANDS {
        commands.entry(name.to_owned()).or_insert_with(|| of_the_engine(keys));
    }
    commands
}

fn direction(symbol: &str) -> Option<Direction> {
    DIRECTION_SYMBOLS.iter().zip(Direction::ALL).find(|(known, _)| **known == symbol).map(|(_, direction)| direction)
}

/// The pattern, and how many of its steps take a tick of their own.
fn pattern(keys: &str, place: &Place, remap: &[(&str, &str)]) -> Option<(Pattern, i32)> {
    let mut made = Pattern::of(Input::default(), place.clone());
    let (mut presses, mut button_steps, mut last_was_release) = (0, 0, false);
    for step in keys.split(',').map(str::trim).filter(|step| !step.is_empty()) {
        let (mut pressed, mut has_button, mut together) = (false, false, Vec::new());
        for key in step.split('+').filter_map(|key| key.split('|').next()) {
            let (prefix, symbol) = key.split_at(key.find(|symbol: char| symbol.is_ascii_alphabetic())?);
            let (released, symbol) = (prefix.contains('~'), symbol.trim());
            pressed |= !prefix.contains('/');
            let charged = prefix.split_once('~').and_then(|(_, ticks)| leading_integer(ticks.trim_start_matches('$')));
            let motion = match (prefix.contains('/'), released) {
                (true, _) => Motion::Held,
                (_, true) => Motion::Released(charged.unwrap_or(0).max(0) as usize),
                _ => Motion::Pressed,
            };
            let charged = charged.is_some_and(|ticks| ticks >= LEAST_CHARGE);
            let Some(direction) = direction(symbol) else {
                let symbol = symbol.to_ascii_lowercase();
                let button = remap.iter().find(|(entered, _)| *entered == symbol).map(|(_, key)| key.to_uppercase());
                match button.as_deref().and_then(Buttons::from_name) {
                    Some(button) => {
                        made.input.buttons |= button;
                        together.push((Key::Button(button), motion));
                    }
                    None if symbol.len() == 1 => made.foreign = true,
                    None => return None,
                }
                made.approximate |= charged;
                has_button = true;
                continue;
            };
            let stick = &mut made.input.stick;
            made.four_way = prefix.contains('$');
            together.push((if made.four_way { Key::Toward(direction) } else { Key::Exactly(direction) }, motion));
            // In `F, D, $F` the stick reaches the diagonal first, and that completes it.
            let is_uppercut = made.four_way && direction.y() == 0 && stick.ends_with(&[direction, Direction::Down]);
            let direction = if is_uppercut { Direction::from_axes(direction.x(), -1) } else { direction };
            if charged && stick.iter().all(|&earlier| earlier == direction) {
                stick.clear();
                made.input.charge = Some(direction);
            } else if !(released && !last_was_release && stick.last() == Some(&direction)) {
                stick.push(direction);
            }
            last_was_release = released;
        }
        made.steps.list.push(together);
        presses += i32::from(pressed);
        button_steps += i32::from(has_button);
    }
    made.held = presses == 0;
    // `F, x` needs a tap of the direction, but a vscc input also accepts holding it.
    made.approximate |= presses > 1 && (button_steps > 1 || !made.input.is_motion());
    let fits = made.input.stick.len() <= Input::MAX_STICK && (made.foreign || !made.input.is_empty());
    fits.then_some((made, presses))
}
