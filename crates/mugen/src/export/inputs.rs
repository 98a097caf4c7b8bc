//! Inputs as the engines' commands and triggers.

use vscc_core::{Buttons, Direction, Environment, Input};

use crate::read::cmd::{DIRECTION_SYMBOLS, HELD_DIRECTIONS};

/// A `[Command]` section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub name: String,
    pub steps: String,
    pub time: u16,
}

impl Command {
    fn new(name: impl Into<String>, steps: impl Into<String>, time: u16) -> Self {
        Self { name: name.into(), steps: steps.into(), time }
    }

    /// Those that the engines require, and each key pressed and held.
    pub fn all() -> Vec<Self> {
        let mut commands = vec![Self::new("FF", "F, F", 10), Self::new("BB", "B, B", 10)];
        commands.extend([Self::new("recovery", "x+y", 1), Self::new("start", "s", 1)]);
        commands.extend(HELD_DIRECTIONS.map(|(name, steps)| Self::new(name, steps, 1)));
        let pushed = Direction::ALL.into_iter().zip(DIRECTION_SYMBOLS).filter(|(it, _)| *it != Direction::Neutral);
        commands.extend(pushed.map(|(direction, symbol)| Self::new(tap_name(direction), symbol, 1)));
        for name in Buttons::all().iter().map(button_name) {
            commands.extend([Self::new(&name, &name, 1), Self::new(format!("hold_{name}"), format!("/{name}"), 1)]);
        }
        commands
    }
}

/// Where the stick and the fighter must be for `input` to start a move in these stances.
pub fn conditions(input: &Input, stances: Environment) -> Vec<String> {
    let direction = input.stick.first().copied().filter(|_| !input.is_motion());
    let mut conditions: Vec<String> = direction.into_iter().flat_map(held).collect();
    match direction {
        Some(Direction::Forward | Direction::Back) => conditions.extend([is_not("holdup"), is_not("holddown")]),
        Some(Direction::Up) => conditions.extend([is_not("holdfwd"), is_not("holdback")]),
        _ => {}
    }
    // On the ground the stick decides the stance, so that a standing move can be cancelled into a crouching one.
    let stick = match stances & Environment::GROUND {
        _ if direction.is_some() => None,
        Environment::STAND => Some(is_not("holddown")),
        Environment::CROUCH => Some(is("holddown")),
        _ => None,
    };
    conditions.extend(match stances.contains(Environment::AIR) {
        true => stick.map(|stick| format!("StateType = A || {stick}")),
        false => stick,
    });
    conditions.extend(air_or_ground(stances).map(String::from));
    conditions
}

/// The condition for being on the ground or in the air, if it matters.
pub fn air_or_ground(stances: Environment) -> Option<&'static str> {
    match (stances.intersects(Environment::GROUND), stances.contains(Environment::AIR)) {
        (true, true) => None,
        (true, false) => Some("StateType != A"),
        (false, _) => Some("StateType = A"),
    }
}

/// Whether one of `inputs` is still held down.
pub fn still_held(inputs: &[Input]) -> String {
    let pressed: Buttons = inputs.iter().map(|input| input.buttons).collect();
    let mut ways: Vec<String> = pressed.iter().map(|button| is(&format!("hold_{}", button_name(button)))).collect();
    let directions = inputs.iter().filter(|input| input.buttons.is_empty()).filter_map(|input| input.stick.last());
    ways.extend(directions.map(|&last| held(last).collect::<Vec<_>>().join(" && ")).filter(|way| !way.is_empty()));
    if ways.is_empty() { "0".into() } else { ways.join(" || ") }
}

fn held(direction: Direction) -> impl Iterator<Item = String> {
    let (x, y) = (direction.x(), direction.y());
    let names = [(y < 0, "holddown"), (y > 0, "holdup"), (x > 0, "holdfwd"), (x < 0, "holdback")];
    names.into_iter().filter(|(wanted, _)| *wanted).map(|(_, name)| is(name))
}

pub fn is(name: &str) -> String {
    format!("command = \"{name}\"")
}

fn is_not(name: &str) -> String {
    format!("command != \"{name}\"")
}

pub fn button_name(button: Buttons) -> String {
    button.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect()
}

pub fn tap_name(direction: Direction) -> String {
    direction.digit().to_string()
}
