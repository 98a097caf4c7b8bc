//! Loops, and the ways out of a move.

use vscc_core::{Environment, Loop, Repeat, When as Moment, rules};

use super::motion::JUST_LANDED;
use super::{CROUCHING, JUMPING, LANDING, STANDING, Var, Writer};
use crate::export::plan::StateKind;
use crate::export::script::{When, when};
use crate::export::{branches, inputs};

impl Writer<'_> {
    fn landing_loop(&self) -> Option<Loop> {
        self.state.looping().filter(|looping| looping.repeat == Repeat::UntilLanded && self.state.flies)
    }

    /// Adds the alternative that the last tick was one of the loop's, and landed.
    fn or_landed_in(&self, earlier: When, looping: Loop) -> When {
        let landed =
            earlier.or(JUST_LANDED).and(format_args!("AnimElemTime({}) > 0", self.state.element(looping.first)));
        match looping.last + 1 < self.state.playing.frames.len() {
            true => landed.and(format_args!("AnimElemTime({}) <= 0", self.state.element(looping.last + 1))),
            false => landed,
        }
    }

    /// Adds each way in which the frames run out.
    pub(super) fn or_ending(&self, mut ending: When) -> When {
        let frames = &self.state.playing.frames;
        for index in (0..frames.len()).filter(|&index| frames[index].ends_move || index + 1 == frames.len()) {
            ending = ending.or(self.state.after(index));
            if index + 1 < frames.len() && self.landing_loop().is_some_and(|looping| looping.last == index) {
                ending = ending.and(format_args!("!({JUST_LANDED})"));
            }
        }
        match self.landing_loop().filter(|looping| looping.last + 1 == frames.len()) {
            Some(looping) => self.or_landed_in(ending, looping),
            None => ending,
        }
    }

    pub(super) fn follow_hit(&mut self) {
        let (playing, hit) = (self.state.playing, when("MoveHit"));
        if let Some(follower) = self.state.on_hit {
            self.change_to(follower, "Follow up the hit", &hit);
        } else if playing.on_hit.and_then(|id| self.plan.character.moves.get(id)?.role()).is_some() {
            self.give_control(&hit);
        }
    }

    pub(super) fn branch(&mut self) {
        let state = self.state;
        for &(branch, to) in &state.branches {
            let Some(due) = branches::due(self.plan, state, branch) else { continue };
            let taken = match branch.when {
                Moment::Ended if !branch.covers(state.last_played()) => continue,
                Moment::Ended => self.or_ending(When::default()),
                _ => branches::frames(state, branch, false).into_iter().fold(when(state.under_way()), When::and),
            };
            let taken = due.into_iter().fold(taken, When::only_if);
            match to {
                Some(follower) => self.change_to(follower, "Branch", &taken),
                None => self.give_control(&taken),
            }
        }
    }

    pub(super) fn land(&mut self) {
        let (playing, began) = (self.state.playing, self.state.began);
        if self.state.flies
            && !self.is_plain_air_move()
            && rules::landing_ends(playing, began.contains(Environment::AIR))
        {
            let landed = when(JUST_LANDED).and(self.state.under_way());
            let landed = if began == Environment::AIR { landed } else { landed.and(Var::BeganInAir) };
            self.controller("Landing ends it", "ChangeState", &landed).set("value", LANDING);
        }
    }

    pub(super) fn leave_loop(&mut self) {
        if let Some(looping) = self.landing_loop().filter(|looping| looping.last + 1 < self.state.playing.frames.len())
        {
            let landed = self.or_landed_in(When::default(), looping);
            self.go_to_frame(looping.last + 1, "Landing leaves the loop", &landed);
        }
    }

    /// Whether the loop's first frame starts a new hit on later passes, if that differs from the first pass.
    pub(super) fn loop_alters_hit(&self) -> Option<bool> {
        let (looping, frames) = (self.state.looping()?, &self.state.playing.frames);
        let first = &frames[looping.first];
        let again = first.begins_hit(frames.get(looping.last));
        (again != first.begins_hit(looping.first.checked_sub(1).map(|before| &frames[before]))).then_some(again)
    }

    pub(super) fn repeat(&mut self) {
        let Some(looping) = self.state.looping() else { return };
        let passed = when(self.state.after(looping.last));
        if matches!(looping.repeat, Repeat::Times(_)) || self.loop_alters_hit().is_some() {
            self.set_var("No passes yet", Var::Passes, 0, &self.state.starting());
            self.controller("Count the pass", "VarAdd", &passed).set(&Var::Passes.to_string(), 1);
        }
        let (label, again) = match (looping.repeat, self.state.kind) {
            (Repeat::Times(times), _) => ("Loop a number of times", passed.and(format!("{} < {times}", Var::Passes))),
            (_, StateKind::Projectile | StateKind::Burst) | (Repeat::WhileHeld, StateKind::Win) => ("Loop", passed),
            (Repeat::WhileHeld, _) if self.state.playing.branches.iter().any(|it| it.when == Moment::Released) => {
                ("Loop while held", passed.and(branches::held(self.plan, self.state)))
            }
            (Repeat::WhileHeld, _) => ("Loop while held", passed.and(inputs::still_held(self.state.opener.inputs()))),
            (Repeat::UntilLanded, _) => ("Loop until landed", passed.and("Pos Y < 0")),
        };
        self.go_to_frame(looping.first, label, &again);
    }

    pub(super) fn go_to_frame(&mut self, index: usize, label: &str, when: &When) {
        let (action, element) = (self.state.action, self.state.element(index));
        self.controller(label, "ChangeAnim", when).set("value", action).set("elem", element);
    }

    pub(super) fn end(&mut self) {
        let ending = self.or_ending(When::default());
        match (self.state.kind, self.state.next) {
            (StateKind::Projectile, _) => self.start_over(&ending),
            (StateKind::Burst, next) => self.turn_into(next, "Burnt out", &ending),
            (StateKind::Win, _) => _ = self.controller("Stay", "VelSet", &ending).set("x", 0),
            (_, Some(next)) => self.change_to(next, "Go on", &ending),
            (_, None) => self.give_control(&ending),
        }
    }

    pub(super) fn change_to(&mut self, place: usize, label: &str, when: &When) {
        let follower = &self.plan.states[place];
        self.controller(label, "ChangeState", when).set("value", follower.number).comment(&follower.playing.name);
    }

    fn give_control(&mut self, when: &When) {
        let control = u8::from(self.state.kind != StateKind::Intro);
        let change = |writer: &mut Self, label, when: &When, state: i32| {
            writer.controller(label, "ChangeState", when).set("value", state).set("ctrl", control);
        };
        if self.is_plain_air_move() {
            return change(self, "End", when, JUMPING);
        }
        if self.state.flies {
            change(self, "End in the air", &when.clone().only_if("Pos Y < 0"), JUMPING);
        }
        change(self, "End", when, if self.state.is_crouching() && !self.state.flies { CROUCHING } else { STANDING });
    }
}
