//! The list of moves in Ikemen GO's pause menu. Codes such as `_QDF` and `^A` are drawn as pictures there.

use rustc_hash::FxHashSet;
use std::cmp::Reverse;

use vscc_arena::combos::{Link, Route, Step};
use vscc_core::{Comparison, Destination, Environment, Input, Measure, Rank};

use super::plan::{Plan, State, StateKind};
use super::report::one_line;
use super::script::Script;
use crate::read::cmd::DIRECTION_SYMBOLS;

pub const FILE: &str = "movelist.dat";

/// The motions that have a picture of their own. A longer one comes before any that it starts with.
const MOTIONS: [(&str, &str); 10] = [
    ("41236", "_HCF"),
    ("63214", "_HCB"),
    ("236", "_QDF"),
    ("214", "_QDB"),
    ("623", "_DSF"),
    ("421", "_DSB"),
    ("632", "_QFD"),
    ("412", "_QBD"),
    ("66", "_XFF"),
    ("44", "_XBB"),
];
const IN_THE_AIR: &str = "_AIR";
const CROUCHING: &str = "_D";
const CLOSE: &str = "_)";
const FOLLOWS: &str = "_!";
/// Ends a colour, and draws nothing.
const PLAIN: &str = "</>";

pub fn write(plan: &Plan, combos: &[Route]) -> Script {
    let openings: Vec<&State> = plan.in_order().into_iter().filter(|it| it.kind == StateKind::Opening).collect();
    let (mut list, mut is_first) = (Script::default(), true);
    for (rank, title) in Rank::ALL.into_iter().zip(["Normal moves", "Special moves", "Super moves"]) {
        let from_rest = || openings.iter().filter(|it| it.playing.rank == rank && !it.playing.branch_only);
        if from_rest().next().is_some() {
            if !std::mem::take(&mut is_first) {
                list.blank();
            }
            list.line(format_args!("<#f0f000>{title}{PLAIN}"));
        }
        for first in from_rest() {
            let (mut pending, mut listed) = (vec![(*first, 0)], FxHashSet::default());
            while let Some((state, depth)) = pending.pop() {
                row(&mut list, state, depth);
                let followers = followers(plan, state, &openings).into_iter().filter(|it| listed.insert(it.id));
                pending.extend(followers.map(|follower| (follower, depth + 1)).collect::<Vec<_>>().into_iter().rev());
            }
        }
    }
    best_combos(&mut list, combos);
    list
}

/// The strongest in the open and in the corner, with meter and without. The menu has no room for more.
fn best_combos(list: &mut Script, combos: &[Route]) {
    let mut best: Vec<&Route> = combos.iter().collect();
    best.sort_by_key(|route| (route.in_corner, route.meter > 0, Reverse(route.damage)));
    best.dedup_by_key(|route| (route.in_corner, route.meter > 0));
    if !best.is_empty() {
        list.blank().line(format_args!("<#f0f000>Combos{PLAIN}"));
    }
    let step = |step: &Step| {
        let sign = if step.link == Link::Cancel { FOLLOWS } else { step.link.sign() };
        let stance = if step.crouching { Environment::CROUCH } else { Environment::STAND };
        format!("{sign}{}{}", if step.in_air { IN_THE_AIR } else { "" }, pictures(&step.input, stance))
    };
    for route in best {
        let place = if route.in_corner { " in the corner" } else { "" };
        list.line(format_args!("{} damage{place}{}", route.damage, cost(route.meter)));
        list.line(format_args!("\t\t{}", route.steps.iter().map(step).collect::<String>()));
    }
}

fn cost(meter: u16) -> String {
    if meter == 0 { String::new() } else { format!(" <#bebebe>({meter}){PLAIN}") }
}

/// The moves that only a branch starts, of those that the player can go into from `opening` or its follow-ups.
fn followers<'a>(plan: &Plan, opening: &State, openings: &[&'a State<'a>]) -> Vec<&'a State<'a>> {
    let (mut pending, mut seen, mut branches) = (vec![opening], FxHashSet::default(), Vec::new());
    while let Some(state) = pending.pop() {
        branches.extend(state.playing.branches.iter().filter(|branch| !matches!(branch.to, Destination::Rank(_))));
        let automatic = state.branches.iter().filter_map(|(_, to)| *to);
        let parts = state.next.into_iter().chain(state.on_hit).chain(automatic).filter(|&place| seen.insert(place));
        pending.extend(parts.map(|place| &plan.states[place]));
    }
    let is_offered = |it: &&State| it.playing.branch_only && branches.iter().any(|by| by.offers(it.id, it.playing));
    openings.iter().copied().filter(is_offered).collect()
}

fn row(list: &mut Script, state: &State, depth: usize) {
    let playing = state.playing;
    let cost = cost(playing.meter_cost);
    let is_close = playing.conditions.iter().any(|it| it.of == Measure::Distance && it.is == Comparison::Below);
    let place = match state.began {
        Environment::AIR => IN_THE_AIR,
        _ if is_close => CLOSE,
        _ => "",
    };
    let inputs = playing.inputs().iter().filter(|input| !input.is_empty());
    let inputs: Vec<String> = inputs.map(|input| pictures(input, state.began)).collect();
    // Two tabs put the rest of the line against the right edge.
    list.line(format_args!("{}{}{cost}\t\t{place}{}", FOLLOWS.repeat(depth), text(&playing.name), inputs.join(" / ")));
}

fn pictures(input: &Input, stances: Environment) -> String {
    let symbol = |digit: u8| DIRECTION_SYMBOLS[usize::from(digit - 1)];
    let mut codes: String = input.charge.iter().map(|held| format!("~{}", symbol(held.digit()))).collect();
    let digits: String = input.stick.iter().map(|direction| direction.digit().to_string()).collect();
    let mut rest = digits.as_str();
    while let Some(first) = rest.bytes().next() {
        let (length, code) = match MOTIONS.iter().find(|(motion, _)| rest.starts_with(motion)) {
            Some((motion, code)) => (motion.len(), (*code).to_owned()),
            None if first == b'5' => (1, "_`".into()),
            None => (1, format!("_{}", symbol(first - b'0'))),
        };
        codes += &code;
        rest = &rest[length..];
    }
    if codes.is_empty() && stances == Environment::CROUCH {
        codes += CROUCHING;
    }
    let buttons: Vec<String> = input.buttons.iter_names().map(|(name, _)| format!("^{name}")).collect();
    let is_held = !codes.is_empty() && !input.is_motion() && !buttons.is_empty();
    format!("{codes}{}{}", if is_held { "_+" } else { "" }, buttons.join("_+"))
}

/// A user's text, with whatever could start a code parted from what follows it.
fn text(name: &str) -> String {
    let letters = one_line(name);
    letters.chars().map(|letter| format!("{letter}{}", if "_^~<".contains(letter) { PLAIN } else { "" })).collect()
}
