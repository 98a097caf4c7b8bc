//! The guided pass: for each move that a fighter needs, the user clicks one of its poses, or drags across them.

use std::collections::BTreeSet;

use vscc_core::{Environment, Role};
use vscc_import::{Animation, Told, Use};
use vscc_widgets::{Button, Colour, Host, Label, Panel, Rect, Selection, Size, Tabs, Ui, button_row};

use super::layout::ROW;
use super::{Art, Preview, plan};
use crate::context::Context;

/// Each step's purpose, its tab, and its words in the question.
const STEPS: [(Use, &str, &str); 7] = [
    (Use::Role(Role::Stand), "Stand", "standing"),
    (Use::Role(Role::Walk), "Walk", "the walk"),
    (Use::Attack(Environment::STAND), "Attack", "an attack"),
    (Use::Role(Role::Struck), "Struck", "being hit"),
    (Use::Role(Role::Knockdown), "Down", "the knockdown"),
    (Use::Role(Role::Jump), "Jump", "the jump"),
    (Use::Role(Role::Crouch), "Crouch", "the crouch"),
];
/// In poses. A click on a longer animation cannot mean all of it.
const LONGEST_MOVE: usize = 40;

pub struct Guide {
    step: usize,
    /// Each pose once, in the art's order, as its animation's index and its index in that animation.
    poses: Vec<(usize, usize)>,
    /// The present guess, until the user selects other poses.
    shown: Selection,
    is_changed: bool,
}

#[derive(Clone)]
pub enum Action {
    Start,
    Step(usize),
    Show(Selection),
    Click(usize),
    Sweep((usize, usize)),
    /// The other moves have been guessed again, beside the stand that has these places in the art.
    Planned(Box<Art>, Vec<usize>),
    Right,
    Missing,
    Done,
}

impl Preview {
    /// The animations that a step asks about, the least sure first. It asks about all the guessed attacks at once.
    fn guesses_for(&self, step: usize) -> Vec<usize> {
        let (purpose, animations) = (STEPS[step].0, self.animations());
        let is_asked = |it: &Animation| it.purpose == purpose || (purpose.is_attack() && it.purpose.is_attack());
        let mut holders: Vec<usize> = (0..animations.len()).filter(|&at| is_asked(&animations[at])).collect();
        holders.sort_by_key(|&at| animations[at].confidence);
        holders.truncate(holders.partition_point(|&at| animations[at].is_guessed()).max(1));
        holders
    }

    fn guess_for(&self, step: usize) -> Option<usize> {
        self.guesses_for(step).first().copied()
    }

    fn place_of(&self, (of, at): (usize, usize)) -> usize {
        self.animations()[of].frames[at].place
    }

    fn in_art_order(&self) -> Vec<(usize, usize)> {
        let mut poses = self.poses.clone();
        poses.sort_by_key(|&pose| self.place_of(pose));
        poses.dedup_by_key(|pose| self.place_of(*pose));
        poses
    }

    fn go_to(&mut self, step: usize) {
        let frames = self.guesses_for(step).into_iter().flat_map(|at| &self.animations()[at].frames);
        let (poses, places) = (self.in_art_order(), BTreeSet::from_iter(frames.map(|frame| frame.place)));
        let shown = (0..poses.len()).filter(|&at| places.contains(&self.place_of(poses[at]))).collect();
        self.guide = Some(Guide { step, poses, shown, is_changed: false });
    }

    /// The first step from `from` on whose move is missing or only guessed.
    fn open_step(&self, from: usize) -> Option<usize> {
        (from..STEPS.len()).find(|&step| self.guess_for(step).is_none_or(|at| self.animations()[at].is_guessed()))
    }

    fn go_on(&mut self, step: usize) {
        match self.open_step(step) {
            Some(step) => self.go_to(step),
            None => self.guide = None,
        }
    }

    /// Makes the poses at these places in the art the move of `step`.
    fn answer(&mut self, step: usize, places: &[usize], cx: &mut Context) {
        let poses = self.in_art_order();
        let at_place = |place: &usize| poses.iter().copied().find(|&pose| self.place_of(pose) == *place);
        let picked: Vec<_> = places.iter().filter_map(at_place).collect();
        for wrong in self.guesses_for(step) {
            if self.animations()[wrong].is_doubtful() {
                self.art.plan.set_aside(wrong);
            }
        }
        let made = self.art.plan.group(&picked, STEPS[step].0);
        self.changed(made.unwrap_or(0), cx);
        self.go_on(step + 1);
    }

    /// A click takes the pose's whole animation. With Shift or Ctrl it only adds to the selection.
    fn click(&mut self, pose: usize, cx: &mut Context) {
        let Some(guide) = self.guide.as_ref().filter(|guide| guide.shown.len() == 1) else { return };
        let Some(&(of, _)) = guide.poses.get(pose) else { return };
        let places: Vec<usize> = self.animations()[of].frames.iter().map(|frame| frame.place).collect();
        if places.len() <= LONGEST_MOVE {
            self.take(guide.step, places, cx);
        }
    }

    /// Takes these of the guide's poses, in this order.
    fn take_poses(&mut self, poses: impl Iterator<Item = usize>, cx: &mut Context) {
        let Some(guide) = &self.guide else { return };
        let places = poses.filter_map(|pose| guide.poses.get(pose)).map(|&pose| self.place_of(pose)).collect();
        self.take(guide.step, places, cx);
    }

    fn take(&mut self, step: usize, places: Vec<usize>, cx: &mut Context) {
        // Every guess was made beside the stand, so they are made again unless that would undo corrections.
        if step > 0 || self.animations().iter().any(Animation::is_corrected) {
            return self.answer(step, &places, cx);
        }
        let told = Told { faces: self.chosen_facing, standing: places.first().copied() };
        plan(cx, self.art.pack.clone(), self.art.who, told, |art, cx| {
            cx.send::<Self>(super::Action::Guide(Action::Planned(Box::new(art), places)));
        });
    }

    pub(super) fn guide(&mut self, action: Action, cx: &mut Context) {
        let step = self.guide.as_ref().map_or(0, |guide| guide.step);
        match action {
            Action::Start => self.go_to(self.open_step(0).unwrap_or(0)),
            Action::Step(step) => self.go_to(step),
            Action::Show(shown) => {
                if let Some(guide) = &mut self.guide {
                    (guide.is_changed, guide.shown) = (!shown.is_empty(), shown);
                }
            }
            Action::Click(pose) => self.click(pose, cx),
            // A sheet that faces left often reads from right to left.
            Action::Sweep((first, last)) if last < first => self.take_poses((last..=first).rev(), cx),
            Action::Sweep((first, last)) => self.take_poses(first..=last, cx),
            Action::Right if self.guide.as_ref().is_some_and(|guide| guide.is_changed) => {
                let shown = self.guide.as_ref().map(|guide| guide.shown.clone()).unwrap_or_default();
                self.take_poses(shown.iter(), cx);
            }
            Action::Planned(art, places) => {
                self.art = *art;
                self.begin(cx);
                self.answer(0, &places, cx);
            }
            Action::Right | Action::Missing => {
                let guesses = self.guesses_for(step);
                for &guess in &guesses {
                    match action {
                        Action::Right => self.art.plan.assign(guess, self.animations()[guess].purpose),
                        _ => self.art.plan.set_aside(guess),
                    }
                }
                self.changed(guesses.first().copied().unwrap_or(self.current), cx);
                self.go_on(step + 1);
            }
            Action::Done => self.guide = None,
        }
    }

    pub(super) fn lay_out_guide<'a>(&'a self, guide: &'a Guide, ui: &mut Ui<'a, super::Action>, cx: &'a Context) {
        let (screen, act) = (ui.screen(), super::Action::Guide);
        ui.add(screen, Panel::new(format!("Import {}", self.art.plan.name)));
        let mut room = Panel::inside(screen).inset(1);
        let guess = self.guess_for(guide.step).map(|at| &self.animations()[at]);
        let next =
            Button::new(if guess.is_some() || guide.is_changed { "It is right" } else { "Skip" }, act(Action::Right))
                .default();
        let missing = Button::new("There is none", act(Action::Missing)).enabled(guess.is_some() && guide.step > 0);
        let buttons = [
            next.help("Take the selected poses, and go on."),
            missing.help("The art has no such move, so set the guess aside."),
            Button::new("Done", act(Action::Done)).cancel().help("Go back to the list, with your answers so far."),
        ];
        button_row(ui, &mut room, buttons);
        let steps = Tabs::new("Step", STEPS.map(|step| step.1), guide.step, move |step| act(Action::Step(step)));
        ui.add(room.cut_spaced(Rect::cut_top, ROW), steps.help("The move that is asked about."));
        let question = format!("Click a pose of {}, or drag across its poses.", STEPS[guide.step].2);
        ui.add(room.cut_top(ROW), Label::new(question).colour(Colour::SELECTED).elided());
        let grounds = match (guess, self.guesses_for(guide.step).len()) {
            (None, _) => "None was found.".to_owned(),
            (Some(it), 1) => format!("Selected: {}, {}.", it.name, it.grounds()),
            (_, count) => format!("Selected: {count} attacks. Your answer replaces the doubtful ones."),
        };
        ui.add(room.cut_top(ROW), Label::new(if guide.is_changed { String::new() } else { grounds }).elided());
        let grid = self.grid_of(&guide.poses, cx.grown(cx.mode.pick(Size::new(56, 62), Size::new(48, 48))));
        let grid = grid.multiple(&guide.shown, move |shown| act(Action::Show(shown)));
        let grid = grid.on_click(move |pose| act(Action::Click(pose))).on_sweep(move |ends| act(Action::Sweep(ends)));
        ui.add(room, grid.help("A click takes all the poses of that name."));
    }
}
