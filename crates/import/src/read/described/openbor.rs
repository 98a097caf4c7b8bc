//! An OpenBOR character: `anim` starts an animation, and each `frame` takes the offset, delay and boxes set before it.

use vscc_core::Ticks;

use super::{Description, Parsed, Piece, pixels};
use crate::Area;

/// Its names for animations, and ours. Those that end in a space may have a number after them.
const NAMES: [(&str, &str); 27] = [
    ("idle", "idle"),
    ("walk", "walk"),
    ("backwalk", "walk back"),
    ("run", "run"),
    ("jump", "jump"),
    ("jumpland", "land"),
    ("duck", "crouch"),
    ("block", "block"),
    ("pain", "hurt"),
    ("fall", "knockdown"),
    ("rise", "get up"),
    ("death", "death"),
    ("spawn", "intro"),
    ("victory", "win"),
    ("dodge", "dodge"),
    ("attack", "attack "),
    ("attackforward", "forward attack"),
    ("attackup", "up attack"),
    ("attackdown", "down attack"),
    ("chargeattack", "heavy attack"),
    ("runattack", "run attack"),
    ("duckattack", "crouch attack"),
    ("jumpattack", "jump attack "),
    ("jumpforward", "forward jump attack"),
    ("upper", "uppercut"),
    ("special", "special "),
    ("freespecial", "free special "),
];

/// The words of each line without its comment, and the line's number.
fn commands(text: &str) -> impl Iterator<Item = (usize, String, Vec<&str>)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r'))).filter_map(|(number, line)| {
        let mut words = line.split('#').next()?.split_whitespace();
        Some((number, words.next()?.to_lowercase(), words.collect()))
    })
}

pub fn is_model(start: &str) -> bool {
    let has = |wanted: &[&str]| commands(start).any(|(_, command, _)| wanted.contains(&command.as_str()));
    has(&["name"]) && has(&["type", "health", "anim"])
}

pub fn is_player(text: &str) -> bool {
    commands(text)
        .any(|(_, command, words)| command == "type" && words.iter().any(|it| it.eq_ignore_ascii_case("player")))
}

fn our_name(theirs: &str) -> Option<String> {
    let (word, number) = theirs.split_at(theirs.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    let (_, ours) = NAMES.iter().find(|(known, _)| *known == word)?;
    match number {
        _ if ours.ends_with(' ') => Some(format!("{ours}{number}")),
        "" | "1" => Some((*ours).to_owned()),
        _ => None,
    }
}

pub fn parse(text: &str) -> Parsed {
    let mut animations: Vec<(String, Vec<Piece>)> = Vec::new();
    let mut next = Piece::default();
    for (line, command, words) in commands(text) {
        // The engine reads a missing number as 0.
        let number = |at: usize| words.get(at).and_then(|word| word.parse().ok()).map_or(0, pixels);
        let boxes =
            || Vec::from_iter(Some(Area::sized(number(0), number(1), number(2), number(3))).filter(|it| it.size() > 0));
        let word = || words.first().ok_or_else(|| format!("line {line} has nothing after \"{command}\""));
        match command.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "anim" => {
                animations.push((word()?.to_lowercase(), Vec::new()));
                next = Piece { ticks: next.ticks, ..Piece::default() };
            }
            "delay" => next.ticks = (number(0) > 0).then(|| Ticks::from_millis(number(0) as u32 * 10)),
            "offset" => next.marks.origin = Some((number(0), number(1))),
            "bbox" => next.marks.targets = Some(boxes()),
            "attack" | "blast" | "burn" | "shock" | "freeze" | "steal" => next.marks.attacks = boxes(),
            "frame" if !word()?.eq_ignore_ascii_case("none") => {
                let piece = Piece { picture: (*word()?).to_owned(), ..next.clone() };
                animations.last_mut().into_iter().for_each(|(_, pieces)| pieces.push(piece.clone()));
            }
            _ => {}
        }
    }
    let mut description = Description::default();
    for (theirs, pieces) in animations {
        match our_name(&theirs) {
            Some(ours) => description.add(ours, pieces),
            None => description.unused.push(theirs),
        }
    }
    Ok(description)
}
