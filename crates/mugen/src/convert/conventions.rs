//! Inputs by the numbering that nearly all authors follow, for a character whose CMD gave none: one that is written
//! in ZSS, or that reads its commands through a helper.

use rustc_hash::FxHashSet;
use vscc_core::{Environment, Input, Move, MoveId, Rank, Trigger};

use super::drafts::Drafts;
use crate::report::{Kind, Place};

/// The button of a normal attack, indexed by the tens digit of its state number.
const BUTTONS: [&str; 6] = ["X", "Y", "Z", "A", "B", "C"];
/// The input of a special or a super, indexed by the hundreds digit of its state number.
const SPECIALS: [&str; 6] = ["236X", "623X", "214X", "236A", "623A", "214A"];
const SUPERS: [&str; 4] = ["236236X", "214214X", "236236A", "214214A"];

fn conventional_input(number: i32) -> Option<(Input, Environment, Rank)> {
    let (tens, hundreds) = (usize::try_from(number / 10 % 10).ok()?, usize::try_from(number / 100 % 10).ok()?);
    let (text, environment, rank) = match number {
        200..300 => (BUTTONS.get(tens)?.to_string(), Environment::STAND, Rank::Normal),
        400..500 => (format!("2{}", BUTTONS.get(tens)?), Environment::CROUCH, Rank::Normal),
        600..700 => (BUTTONS.get(tens)?.to_string(), Environment::AIR, Rank::Normal),
        1000..2000 => (SPECIALS.get(hundreds)?.to_string(), Environment::GROUND, Rank::Special),
        3000..4000 => (SUPERS.get(hundreds)?.to_string(), Environment::GROUND, Rank::Super),
        _ => return None,
    };
    Some((text.parse().ok()?, environment, rank))
}

impl Drafts<'_> {
    /// `place` is the line of the .def that names the CMD.
    pub fn guess_inputs_if_none(&mut self, place: &Place) {
        let is_attack = |made: &Move| made.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some());
        let attacks = |made: &Move| {
            let chain = std::iter::successors(Some(made), |made| Some(&self.list.get(made.next?.0 as usize)?.made));
            chain.into_iter().any(is_attack)
        };
        if self.iter().any(|draft| !draft.made.inputs().is_empty() && attacks(&draft.made)) {
            return;
        }
        let linked: FxHashSet<MoveId> = self.iter().flat_map(|draft| draft.made.links()).collect();
        let free = self.iter().enumerate().filter(|(index, draft)| {
            draft.made.is_follow_up() && attacks(&draft.made) && !linked.contains(&MoveId(*index as u32))
        });
        let mut free: Vec<_> = free
            .map(|(index, draft)| {
                (draft.origin.state.is_none(), draft.origin.state.unwrap_or(draft.origin.action), index)
            })
            .collect();
        free.sort_unstable();
        let mut taken = FxHashSet::default();
        for (_, number, index) in free {
            let Some((input, mut environment, rank)) = conventional_input(number) else { continue };
            let draft = &mut self.list[index];
            if draft.made.is_air_only() && rank > Rank::Normal {
                environment = Environment::AIR;
            }
            if taken.insert((input.clone(), environment)) {
                draft.notes.forget(Kind::Input);
                let what = format!("{input} is a guess from its number, as the CMD gave no input");
                draft.notes.add(Kind::Input, place, what);
                (draft.made.trigger, draft.made.environments) = (Trigger::Player(vec![input]), environment);
                draft.made.rank = draft.made.rank.max(rank);
            }
        }
    }
}
