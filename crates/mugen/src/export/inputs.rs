//! Inputs as the engines' commands and triggers.

use vscc_core::rules::{CHARGE, MOTION_STEP};
use vscc_core::{Buttons, Direction, Environment, Input};

use crate::read::cmd::{DIRECTION_SYMBOLS, HELD_DIRECTIONS};

/// A `[Command]` section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub name: String,
    pub steps: String,
    pub time: u16,
    /// Whether it stays true for a few ticks, so that it can come just before control does.
    pub is_buffered: bool,
}

impl Command {
    fn new(name: impl Into<String>, steps: impl Into<String>, time: u16) -> Self {
        Self { name: name.into(), steps: steps.into(), time, is_buffered: false }
    }

    /// Those that the engines require, and each button pressed and held.
    pub fn standard() -> Vec<Self> {
        let mut commands = vec![Self::new("FF", "F, F", 10), Self::new("BB", "B, B", 10)];
        commands.push(Self::new("recovery", "x+y", 1));
        commands.extend(Buttons::all().iter().map(|button| Self::of(&Input::button(button))));
        commands.push(Self::new("start", "s", 1));
        commands.extend(HELD_DIRECTIONS.map(|(name, steps)| Self::new(name, steps, 1)));
        let held = |button| Self::new(format!("hold_{}", buttons(button)), format!("/{}", buttons(button)), 1);
        commands.extend(Buttons::all().iter().map(held));
        commands
    }

    /// A direction that is only held with a button is left to `conditions`.
    pub fn of(input: &Input) -> Self {
        let pressed = buttons(input.buttons);
        if !input.is_motion() && !input.buttons.is_empty() {
            return Self { is_buffered: true, ..Self::new(pressed.clone(), pressed, 1) };
        }
        let stick: Vec<&str> = input.stick.iter().filter_map(|&direction| symbol(direction)).collect();
        let mut steps: Vec<String> = stick.iter().map(|&step| step.into()).collect();
        match (input.charge.and_then(symbol), &stick[..]) {
            (Some(held), _) => {
                steps.insert(0, format!("~{}{}{held}", CHARGE.0, if held.len() == 1 { "$" } else { "" }))
            }
            // Counting from its release lets a motion start from a crouch or a walk.
            (None, [first, second, ..]) if first != second && !pressed.is_empty() => steps[0].insert(0, '~'),
            _ => {}
        }
        steps.extend(Some(pressed).filter(|pressed| !pressed.is_empty()));
        // The engines time the whole motion, so the arena's longest wait for every step would be far too long.
        let time = (steps.len().saturating_sub(1) as u16 * MOTION_STEP.0 * 2 / 3).max(MOTION_STEP.0);
        Self { is_buffered: true, ..Self::new(input.to_string(), steps.join(", "), time) }
    }
}

/// Whether the engines can express `input` exactly. They have no symbol for a centred stick, though one is implied
/// between two taps of a direction, and a charge needs a direction after it.
pub fn is_exact(input: &Input) -> bool {
    let stick = &input.stick;
    let between_taps = |at: usize| at > 0 && stick.get(at + 1) == Some(&stick[at - 1]);
    let centred = (0..stick.len()).any(|at| stick[at] == Direction::Neutral && !between_taps(at));
    !centred && input.charge.is_none_or(|held| held != Direction::Neutral && !stick.is_empty())
}

/// What must hold for `input` to start a move in these stances.
pub fn conditions(input: &Input, stances: Environment) -> Vec<String> {
    let mut conditions = vec![is(&Command::of(input).name)];
    let direction = input.stick.first().copied().filter(|_| !input.is_motion() && !input.buttons.is_empty());
    conditions.extend(direction.into_iter().flat_map(held));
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
    let mut ways: Vec<String> = pressed.iter().map(|button| is(&format!("hold_{}", buttons(button)))).collect();
    let directions = inputs.iter().filter(|input| input.buttons.is_empty()).filter_map(|input| input.stick.last());
    ways.extend(directions.map(|&last| held(last).collect::<Vec<_>>().join(" && ")).filter(|way| !way.is_empty()));
    if ways.is_empty() { "0".into() } else { ways.join(" || ") }
}

fn held(direction: Direction) -> impl Iterator<Item = String> {
    let (x, y) = (direction.x(), direction.y());
    let names = [(y < 0, "holddown"), (y > 0, "holdup"), (x > 0, "holdfwd"), (x < 0, "holdback")];
    names.into_iter().filter(|(wanted, _)| *wanted).map(|(_, name)| is(name))
}

fn is(name: &str) -> String {
    format!("command = \"{name}\"")
}

fn is_not(name: &str) -> String {
    format!("command != \"{name}\"")
}

fn buttons(buttons: Buttons) -> String {
    buttons.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect::<Vec<_>>().join("+")
}

fn symbol(direction: Direction) -> Option<&'static str> {
    (direction != Direction::Neutral).then(|| DIRECTION_SYMBOLS[usize::from(direction.digit() - 1)])
}
