//! Adding to and taking from the lists of a frame and a move: effects, counter changes, other sounds and branches.

use vscc_core::{Character, CounterChange, Destination, Effect, Frame, MoveId, Point, SoundId, rules};
use vscc_sample::effects::Stock;

use super::effects::Shows;
use super::links::Link;
use super::{branch, conditions, counters};
use crate::context::Context;
use crate::draft::Spot;

/// Which of the current frame's effects and counter changes have their fields on show.
#[derive(Default)]
pub struct Items {
    pub effect: usize,
    pub change: usize,
    /// How many the frame had of each, so that a new one is picked.
    counts: Option<(Spot, [usize; 2])>,
}

#[derive(Clone, Debug)]
pub enum ItemCommand {
    PickEffect(usize),
    AddEffect(Shows),
    RemoveEffect,
    PickChange(usize),
    /// To the counter with this place, or else to a new one.
    AddChange(usize),
    RemoveChange,
    ToggleSound(SoundId),
    AddBranch(Destination),
    OpenBranch(usize),
    OpenConditions,
}

fn edit_frame(character: &mut Character, spot: Spot, change: impl FnOnce(&mut Frame)) {
    character.amend(spot.current_move, |edited| _ = edited.frames.get_mut(spot.frame).map(change));
}

fn remove<T>(list: &mut Vec<T>, place: usize) {
    (place < list.len()).then(|| list.remove(place));
}

/// It fills a stance or a timer, and counts up any other counter.
fn add_change(character: &mut Character, spot: Spot, name: String) {
    let Some(counter) = character.counter(&name).map(|place| &character.counters[place]) else { return };
    let fills = counter.timer || counter.most == 1;
    let change = CounterChange { counter: name, set: fills.then_some(counter.most), add: (!fills).into() };
    edit_frame(character, spot, |frame| frame.counters.push(change));
}

impl Items {
    pub fn catch_up(&mut self, cx: &Context) {
        let Some(frame) = cx.draft.current_frame() else { return };
        let (spot, counts) = (cx.draft.spot(), [frame.effects.len(), frame.counters.len()]);
        let before = self.counts.replace((spot, counts)).filter(|(at, _)| *at == spot).map_or(counts, |(_, it)| it);
        for ((picked, count), before) in [&mut self.effect, &mut self.change].into_iter().zip(counts).zip(before) {
            if count > before || *picked >= count {
                *picked = count.saturating_sub(1);
            }
        }
    }

    pub fn run(&mut self, command: ItemCommand, cx: &mut Context) {
        let spot = cx.draft.spot();
        let edit =
            |cx: &mut Context, label, change: &dyn Fn(&mut Frame)| cx.edit(label, |to| edit_frame(to, spot, change));
        match command {
            ItemCommand::PickEffect(place) => self.effect = place,
            ItemCommand::AddEffect(shows) => {
                let Some(id) = shows.in_fighter(cx) else { return };
                let new = usual_effect(id, cx);
                edit(cx, "Add effect", &|frame| frame.effects.push(new));
            }
            ItemCommand::RemoveEffect => edit(cx, "Remove effect", &|frame| remove(&mut frame.effects, self.effect)),
            ItemCommand::PickChange(place) => self.change = place,
            ItemCommand::AddChange(place) => {
                match cx.character().counters.get(place).map(|counter| counter.name.clone()) {
                    Some(name) => cx.edit("Change a counter", |character| add_change(character, spot, name)),
                    None => counters::ask_for_new(cx, move |character, name| add_change(character, spot, name)),
                }
            }
            ItemCommand::RemoveChange => edit(cx, "Remove change", &|frame| remove(&mut frame.counters, self.change)),
            ItemCommand::ToggleSound(id) => {
                edit(cx, "Other sounds", &|frame| match frame.other_sounds.contains(&id) {
                    true => frame.other_sounds.retain(|other| *other != id),
                    false => frame.other_sounds.push(id),
                });
                cx.play_slot(id);
            }
            ItemCommand::AddBranch(to) => branch::open_new(spot.current_move, to, cx),
            ItemCommand::OpenBranch(index) => branch::open(spot.current_move, Link::Branch(index), cx),
            ItemCommand::OpenConditions => conditions::open(cx),
        }
    }
}

/// Dust and an aura start at the feet. Anything else starts on the blow, or on the chest, where it is easy to drag.
fn usual_effect(id: MoveId, cx: &Context) -> Effect {
    let name = cx.character().moves.get(id).map_or("", |shown| &shown.name);
    let stock = Stock::ALL.into_iter().find(|stock| stock.title() == name);
    if stock.is_some_and(Stock::is_on_the_floor) {
        let is_aura = stock == Some(Stock::Aura);
        return Effect { follows: is_aura, behind: is_aura, ..Effect::new(id, Point::default()) };
    }
    let middle = |low: i16, high: i16| i32::midpoint(low.into(), high.into());
    let blow = cx.draft.current_frame().and_then(|frame| frame.boxes.first());
    let chest = || Point::clamped(0, rules::build(cx.character()).height * 2 / 3);
    Effect::new(id, blow.map_or_else(chest, |it| Point::clamped(middle(it.left, it.right), middle(it.bottom, it.top))))
}
