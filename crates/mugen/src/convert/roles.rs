//! The system's moves, from the actions whose numbers the engine fixes, and every action that no move has shown.

use vscc_core::{Comparison, Condition, Contact, Frame, Loop, Measure, Repeat, Role, Ticks, Trigger};

use super::drafts::Draft;
use super::engine::{Fact, Machine, Vector};
use super::frames;
use super::moves::{Converter, SequenceInfo};
use super::trace::Trace;
use crate::original::Shown;
use crate::read::air::Action;
use crate::report::Kind;

/// A sequence of actions. Each inner list gives alternatives, of which the first that the character has is used.
type Steps = &'static [&'static [i32]];

/// Each role's steps before its loop, in it, and after it.
const RECIPES: [(Role, Steps, &[i32], Steps); 17] = [
    (Role::Intro, &[&[190, 191]], &[], &[]),
    (Role::Struck, &[&[5001, 5000, 5002, 5011, 5010], &[5006, 5005]], &[], &[]),
    (Role::Knockdown, &[&[5030]], &[5050, 5035, 5070], &[&[5100], &[5170], &[5110]]),
    (Role::Win, &[&[180, 181, 182]], &[], &[]),
    (Role::Die, &[&[5059, 5030]], &[5059, 5050, 5035], &[&[5109, 5100], &[5179, 5170], &[5140, 5150, 5110]]),
    (Role::Stand, &[], &[0], &[]),
    (Role::Walk, &[], &[20], &[]),
    (Role::Back, &[], &[21], &[]),
    (Role::Crouch, &[&[10]], &[11], &[]),
    (Role::Jump, &[&[TAKE_OFF]], &[41, 42, 43], &[]),
    (Role::Fall, &[], &[44, 45], &[]),
    (Role::Land, &[&[47]], &[], &[]),
    (Role::Block, &[&[120]], &[130], &[]),
    (Role::CrouchBlock, &[&[121]], &[131], &[]),
    (Role::GetUp, &[&[5120]], &[], &[]),
    (Role::CrouchStruck, &[&[5021, 5020], &[5026, 5025]], &[], &[]),
    (Role::AirStruck, &[&[5030], &[5040]], &[], &[]),
];
const TAKE_OFF: i32 = 40;
/// Attack boxes in these actions stand for block boxes.
const GUARDING: std::ops::RangeInclusive<i32> = 120..=152;
/// The states that play a role, and the engine's `RoundState` then.
const PLAYED: [(Role, &[i32], i32); 2] = [(Role::Intro, &[190, 191], 1), (Role::Win, &[180], 4)];
/// How many throws of the dice an intro or a win is tried with.
const ROLLS: i32 = 24;

impl<'a> Converter<'a, '_> {
    pub fn add_roles(&mut self) {
        for (role, before, cycle, after) in RECIPES {
            let mut drafts = self.played_roles(role);
            if drafts.is_empty() {
                drafts.extend(self.composed_role(role, before, cycle, after).or_else(|| self.stand_in(role)));
            }
            for (place, mut draft) in drafts.into_iter().enumerate() {
                let name = if place == 0 { role.title().to_owned() } else { format!("{} {}", role.title(), place + 1) };
                (draft.made.trigger, draft.names) = (Trigger::System(role), vec![name]);
                self.drafts.push(draft);
            }
        }
    }

    /// Adds each action that no move shows in full, as a move with no input.
    pub fn add_unshown_actions(&mut self) {
        for action in self.script.actions.values() {
            let mut elements = action.elements.iter().enumerate().filter(|(_, element)| element.ticks != Some(0));
            if elements.clone().next().is_none()
                || elements.any(|(index, _)| !self.drafts.shown.contains(&(action.number, index)))
            {
                let mut draft = Draft::of(action, None);
                draft.made.looping = self.append(&mut draft, action, Repeat::WhileHeld).filter(|cycle| cycle.first > 0);
                self.drafts.push(draft);
            }
        }
    }

    /// The versions of a role that states play. Each but the first has the chance that makes it as frequent as it was.
    fn played_roles(&mut self, role: Role) -> Vec<Draft<'a>> {
        let start = PLAYED.into_iter().find(|(played, ..)| *played == role).and_then(|(_, states, round_state)| {
            let state = states.iter().find(|state| self.script.states.contains_key(state))?;
            let mut start = self.rest.clone().about_to_enter(*state);
            start.round_state = round_state;
            Some(start)
        });
        let Some(start) = start else { return Vec::new() };
        let (_, facts) = self.script.asking(|| Trace::of(start.clone()));
        let mut versions: Vec<(Vec<i32>, Machine<'a>, i32)> = Vec::new();
        // Authors test for a low roll, so the highest gives the usual version.
        for roll in (0..ROLLS).rev().take(if facts.contains(&Fact::Chance) { usize::MAX } else { 1 }) {
            let mut rolled = start.clone();
            rolled.assume(&[(Fact::Chance, (2 * roll + 1) * 500 / ROLLS)]);
            let mut actions: Vec<i32> = Trace::of(rolled.clone()).ticks().map(|tick| tick.action.number).collect();
            actions.dedup();
            match versions.iter_mut().find(|(known, ..)| *known == actions) {
                Some((.., count)) => *count += 1,
                None => versions.push((actions, rolled, 1)),
            }
        }
        let played = versions.into_iter().filter_map(|(_, start, count)| Some((self.played_role(role, start)?, count)));
        let mut played: Vec<_> = played.collect();
        let mut left: i32 = played.iter().map(|(_, count)| count).sum();
        for (draft, count) in played.iter_mut().skip(1) {
            draft.made.conditions.push(Condition::new(Measure::Chance, Comparison::Below, 100 * *count / left));
            left -= *count;
        }
        played.into_iter().map(|(draft, _)| draft).collect()
    }

    fn played_role(&mut self, role: Role, start: Machine<'a>) -> Option<Draft<'a>> {
        let trace = Trace::of(start);
        self.note_firings(&trace);
        let mut segment = trace.joined()?;
        let is_moving = segment.ticks.last()?.shown().ticks.is_some();
        if let Some((_, repeat)) = segment.looping.as_mut().filter(|_| role == Role::Win && is_moving) {
            *repeat = Repeat::WhileHeld;
        }
        Some(self.draft(&segment, SequenceInfo::default())).filter(|draft| draft.made.has_picture())
    }

    fn composed_role(&mut self, role: Role, before: Steps, cycle: &[i32], after: Steps) -> Option<Draft<'a>> {
        let script = self.script;
        let pick = |numbers: &[i32]| numbers.iter().find_map(|number| script.actions.get(number));
        let cycle = pick(cycle);
        let mut steps: Vec<&Action> = before.iter().filter_map(|step| pick(step)).chain(cycle).collect();
        steps.extend(after.iter().filter_map(|step| pick(step)));
        steps.dedup_by_key(|action| action.number);
        let mut draft = Draft::of(cycle.or(steps.first().copied())?, None);
        let repeat = if after.is_empty() && !matches!(role, Role::Jump | Role::Fall) {
            Repeat::WhileHeld
        } else {
            Repeat::UntilLanded
        };
        let (mut previous, mut moves_from) = (None, 0);
        for (index, action) in steps.iter().enumerate() {
            let is_cycle = cycle.is_some_and(|cycle| cycle.number == action.number);
            // Skip a single pose that repeats its neighbour: the author added it only because the engine requires it.
            let neighbours = [previous, steps.get(index + 1).map(|next| next.elements[0].sprite)];
            let is_filler = matches!(&*action.elements, [only] if neighbours.contains(&Some(only.sprite)));
            if is_filler && !is_cycle && action.number != TAKE_OFF {
                continue;
            }
            let start = draft.made.frames.len();
            let looping = self.append(&mut draft, action, repeat);
            if is_cycle {
                (draft.made.looping, moves_from) = (looping, start);
            }
            previous = action.elements.last().map(|last| last.sprite);
        }
        draft.made.frames.iter_mut().filter(|frame| frame.strikes()).for_each(|frame| frame.boxes.clear());
        let speed = |x, y| script.velocity(Vector { x: script.constant(x), y: script.constant(y) });
        let speed_change = match role {
            Role::Walk => speed("velocity.walk.fwd.x", ""),
            Role::Back => speed("velocity.walk.back.x", ""),
            Role::Jump => speed("velocity.jump.fwd.x", "velocity.jump.y"),
            _ => Default::default(),
        };
        if let Some(frame) = draft.made.frames.get_mut(moves_from).filter(|_| speed_change != Default::default()) {
            (frame.zero_x, frame.speed_change) = (true, speed_change);
            if role == Role::Jump {
                // Keep the take-off speed out of the loop, or every pass would jump again.
                let is_looped = |cycle: &mut Loop| cycle.first == moves_from;
                if let Some(mut cycle) = draft.made.looping.take_if(is_looped).filter(|cycle| cycle.last > cycle.first)
                {
                    let again = Frame { zero_x: false, speed_change: Default::default(), ..frame.clone() };
                    (cycle.first, cycle.last) = (cycle.first + 1, cycle.last + 1);
                    draft.made.frames.push(again);
                    draft.provenance.frames.push(draft.provenance.frames[moves_from].clone());
                    draft.made.looping = Some(cycle);
                }
            }
        }
        Some(draft).filter(|draft| draft.made.has_picture())
    }

    /// A required role that the character has no action for shows its first picture, so that it still compiles.
    fn stand_in(&mut self, role: Role) -> Option<Draft<'a>> {
        let actions = self.script.actions.values().filter(|_| role.is_required());
        let mut elements = actions.flat_map(|action| action.elements.iter().enumerate().map(move |it| (action, it)));
        let (action, (index, element)) =
            elements.find(|(_, (_, element))| element.sprite.is_some_and(|sprite| self.art.has(sprite)))?;
        let mut draft = Draft::of(action, None);
        let frame = frames::plain(element, self.art, &mut draft.notes);
        draft.made.frames.push(Frame { boxes: Vec::new(), ticks: frames::HELD, ..frame });
        draft.provenance.frames.push(Shown::of(action, index));
        let what = format!("there is no action for \"{}\", so it shows this pose", role.keyword());
        draft.notes.add(Kind::Missing, &element.place, what);
        Some(draft)
    }

    /// Adds the action's frames, and gives those that it repeats.
    fn append(&mut self, draft: &mut Draft<'a>, action: &Action, repeat: Repeat) -> Option<Loop> {
        let frames = &mut draft.made.frames;
        let (start, mut first) = (frames.len(), frames.len());
        let is_never_shown = action.elements.iter().all(|element| element.ticks == Some(0));
        for (index, element) in action.elements.iter().enumerate() {
            if index == action.loop_start || element.ticks.is_none() {
                first = frames.len();
            }
            if element.ticks != Some(0) || is_never_shown {
                let frame = frames::plain(element, self.art, &mut draft.notes);
                let blocks = GUARDING.contains(&action.number) && !frame.boxes.is_empty();
                let contact = if blocks { Contact::Block } else { Contact::Attack };
                frames.push(Frame { ticks: frame.ticks.max(Ticks(1)), contact, ..frame });
                draft.provenance.frames.push(Shown::of(action, index));
            }
            self.drafts.shown.insert((action.number, index));
        }
        let last = frames.len().checked_sub(1).filter(|&last| last >= start)?;
        Some(Loop { first: first.min(last), last, repeat })
    }
}
