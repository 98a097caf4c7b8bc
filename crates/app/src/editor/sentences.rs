//! Branches and conditions in words.

use vscc_core::{
    Branch, Character, Comparison, Condition, Destination, Environment, Frame, Input, Measure, Move, Rank, When,
};

const INPUTS_NAMED: usize = 2;

/// Each with its words in a sentence, and on an arrow.
pub const WHENS: [(When, &str, &str); 10] = [
    (When::Always, "at any time", ""),
    (When::Contact, "once it hits or is blocked", "on contact"),
    (When::Hit, "once it hits", "on hit"),
    (When::Blocked, "once it is blocked", "if blocked"),
    (When::Missed, "if it has touched nobody", "on a miss"),
    (When::Defended, "once it has stopped a blow", "on a parry"),
    (When::Landed, "as it lands", "on landing"),
    (When::Wall, "against a wall", "at a wall"),
    (When::Released, "once its input is let go", "on release"),
    (When::Ended, "as it ends", "at the end"),
];

pub const COMPARISONS: [(Comparison, &str); 4] = [
    (Comparison::Below, "is below"),
    (Comparison::AtLeast, "is at least"),
    (Comparison::Exactly, "is"),
    (Comparison::Not, "is not"),
];

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What it is called, and the unit of its number.
pub fn measure(of: &Measure) -> (&str, &'static str) {
    match of {
        Measure::Distance => ("the distance", " px"),
        Measure::Height => ("the height", " px"),
        Measure::OpponentInAir => ("the opponent is in the air", ""),
        Measure::OpponentCrouching => ("the opponent is crouching", ""),
        Measure::OpponentDown => ("the opponent is down", ""),
        Measure::Meter => ("the meter", ""),
        Measure::Life => ("life", "%"),
        Measure::UsesInJump => ("its use in this jump", " times"),
        Measure::Projectiles => ("the projectile count", ""),
        Measure::Chance => ("chance", "%"),
        Measure::Counter(name) => (name, ""),
    }
}

pub fn is_yes_or_no(of: &Measure) -> bool {
    matches!(of, Measure::OpponentInAir | Measure::OpponentCrouching | Measure::OpponentDown)
}

/// Words to follow "if".
pub fn condition(condition: &Condition) -> String {
    let ((subject, unit), value) = (measure(&condition.of), condition.value);
    match (&condition.of, condition.is, value) {
        (of, ..) if is_yes_or_no(of) && condition.holds_for(1) => subject.to_owned(),
        (of, ..) if is_yes_or_no(of) => subject.replace(" is ", " is not "),
        (Measure::Chance, ..) => {
            format!("a {}% chance comes up", (0..100).filter(|&dice| condition.holds_for(dice)).count())
        }
        (Measure::UsesInJump, Comparison::Below, 1) => "it is not yet used in this jump".into(),
        (Measure::Projectiles, Comparison::Below, 1) => "no own projectile is in flight".into(),
        _ => format!("{subject} {} {value}{unit}", COMPARISONS[condition.is as usize].1),
    }
}

/// "if this and that", or nothing.
pub fn conditions(all: &[Condition]) -> String {
    let clauses: Vec<_> = all.iter().map(condition).collect();
    if clauses.is_empty() { String::new() } else { format!("if {}", clauses.join(" and ")) }
}

pub fn destination(to: &Destination, character: &Character) -> String {
    match to {
        Destination::Move(id) => character.moves.get(*id).map_or("(deleted)", |found| &found.name).to_owned(),
        Destination::Rank(Rank::Normal) => "Any normal".into(),
        Destination::Rank(Rank::Special) => "Any special".into(),
        Destination::Rank(Rank::Super) => "Any super".into(),
        Destination::Tag(tag) => format!("Tag: {tag}"),
        Destination::Jump => "A jump".into(),
        Destination::Control => "Free control".into(),
    }
}

pub fn inputs(of: &Move) -> String {
    of.inputs().iter().map(Input::to_string).collect::<Vec<_>>().join(" or ")
}

pub fn stays_on_the_ground(from: &Move) -> bool {
    let rises = |frame: &Frame| frame.speed_change.y.0 > 0 || frame.shift.y > 0;
    !from.is_follow_up() && !from.environments.contains(Environment::AIR) && !from.frames.iter().any(rises)
}

/// What the player enters to take it, if anything. For a group, the first few of its inputs.
pub fn input(from: &Move, branch: &Branch, character: &Character) -> String {
    match branch.to {
        Destination::Move(id) if !branch.automatic => character.moves.get(id).map(inputs).unwrap_or_default(),
        Destination::Jump => "Up".into(),
        Destination::Move(_) | Destination::Control => String::new(),
        Destination::Rank(_) | Destination::Tag(_) => {
            let mut found: Vec<&Input> = Vec::new();
            let is_grounded = stays_on_the_ground(from);
            let is_in_reach = |into: &Move| match into.is_air_only() {
                true => !is_grounded,
                false => !from.is_air_only() || into.environments.contains(Environment::AIR),
            };
            let offered = character.moves.iter().filter(|(id, into)| branch.offers(*id, into) && is_in_reach(into));
            for input in offered.flat_map(|(_, into)| into.inputs()) {
                if found.len() <= INPUTS_NAMED && !found.contains(&input) {
                    found.push(input);
                }
            }
            let named: Vec<_> = found.iter().take(INPUTS_NAMED).map(ToString::to_string).collect();
            named.join(", ") + if found.len() > INPUTS_NAMED { ", ..." } else { "" }
        }
    }
}

/// Nothing, if it is the whole move.
pub fn window(branch: &Branch) -> String {
    let number = |frame: u32| u64::from(frame) + 1;
    match (branch.first, branch.last) {
        (0, None) => String::new(),
        (first, None) => format!("from frame {}", number(first)),
        (first, Some(last)) if first == last => format!("in frame {}", number(first)),
        (first, Some(last)) => format!("in frames {}-{}", number(first), number(last)),
    }
}

/// The parts that are not empty.
pub fn joined<const N: usize>(parts: [&str; N], between: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
}

/// `to` names where it leads.
pub fn branch(from: &Move, branch: &Branch, to: &str, character: &Character) -> String {
    let (window, input) = (window(branch), input(from, branch, character));
    let when = if branch.when == When::Always && !window.is_empty() { "" } else { WHENS[branch.when as usize].1 };
    let outcome = match branch.to {
        Destination::Control => "the fighter has control again".into(),
        Destination::Jump => "holding up jumps".into(),
        Destination::Move(_) if branch.automatic => format!("it goes straight on to {to}"),
        Destination::Move(_) if !input.is_empty() => format!("{input} starts {to}"),
        Destination::Move(_) => format!("the player may start {to}"),
        Destination::Rank(_) => format!("the player may start {}", to.to_lowercase()),
        Destination::Tag(ref tag) => format!("the player may start any move tagged {tag}"),
    };
    capitalised(&joined([&window, when, &conditions(&branch.conditions), &outcome], ", ")) + "."
}
