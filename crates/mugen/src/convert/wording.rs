//! Puts findings in the words of someone who knows moves by name, and has never read state code.

use rustc_hash::FxHashMap;

use super::drafts::Draft;
use crate::read::cns::Controller;
use crate::report::{Finding, Report};

const STATE: &str = "state ";

/// A controller in plain words, followed by its type so that the user can find it in the file.
pub fn described(controller: &Controller) -> String {
    let meaning = match controller.kind.as_str() {
        "changeanim" | "changeanim2" => "a change of animation",
        "changestate" | "selfstate" => "a change to another move",
        "hitdef" => "a hit",
        "hitoverride" => "a special reaction to being hit",
        "nothitby" | "hitby" => "invulnerability",
        "playsnd" => "a sound",
        "posadd" | "posset" => "a change of place",
        "velset" | "veladd" | "velmul" => "a change of speed",
        _ => return controller.title().to_owned(),
    };
    format!("{meaning} ({})", controller.title())
}

/// The move that each state became.
pub struct StateNames<'a>(FxHashMap<i32, &'a str>);

impl<'a> StateNames<'a> {
    /// `names` are those of `drafts`. A move that begins with a state is preferred to one that passes through it.
    pub fn of(drafts: &[Draft<'_>], names: &'a [String]) -> Self {
        let named = || drafts.iter().zip(names.iter().map(String::as_str));
        let passing = named().flat_map(|(draft, name)| draft.states.iter().map(move |state| (state.number, name)));
        let beginning = named().filter_map(|(draft, name)| Some((draft.origin.state?, name)));
        Self(passing.chain(beginning).collect())
    }

    /// "state 200" becomes "Jab (state 200)".
    pub fn put_in(&self, what: &str) -> String {
        let named = what.split_once(STATE).and_then(|(before, rest)| {
            let (number, after) =
                rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
            let name = self.0.get(&number.parse().ok()?).filter(|name| !name.contains(number))?;
            Some(format!("{before}{name} ({STATE}{number}){after}"))
        });
        named.unwrap_or_else(|| what.to_owned())
    }
}

/// Begins each finding with the move that it is about.
pub fn name_moves(report: &mut Report, drafts: &[Draft<'_>], names: &[String], states: &StateNames<'_>) {
    let mut owners = FxHashMap::<&Finding, (&str, usize)>::default();
    for (draft, name) in drafts.iter().zip(names) {
        for finding in draft.notes.findings() {
            owners.entry(finding).and_modify(|(_, others)| *others += 1).or_insert((name, 0));
        }
    }
    report.reword(|finding| {
        let what = states.put_in(&finding.what);
        match owners.get(finding) {
            Some((name, 0)) => format!("{name}: {what}"),
            Some((name, others)) => format!("{name} and {others} more: {what}"),
            None => what,
        }
    });
}
