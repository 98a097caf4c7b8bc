//! Compile, as the 1997 checklist.

use std::sync::Arc;

use vscc_core::vsc::Compiled;
use vscc_core::wording::counted;
use vscc_core::{Character, Frame, Move, Problem, Progress, Refusal, Site, Stage};
use vscc_widgets::{
    Area, Button, Canvas, Chord, Colour, Host, Key, Label, List, ProgressBar, Rect, Row, Screen, TextStyle, TextView,
    Ui, button_row, close_row, icons,
};

use crate::context::{Command, Context};
use crate::refresh;
use crate::saving::save_then;
use crate::slots::Slots;

pub const COMPILE: Command = Command {
    caption: "Compile",
    keys: &[Chord::plain(Key::F(9))],
    help: "Check the fighter and write its .VSC file.",
    run: start,
};

const STAGE_HEIGHT: i32 = 13;

fn start(cx: &mut Context) {
    if cx.files.directory().is_none() {
        return save_then(cx, start);
    }
    let progress = Arc::<Progress>::default();
    let refreshed = refresh::refresh::<Character>(cx);
    let Some(path) = cx.files.directory().map(|directory| directory.compiled_path()) else { return };
    cx.open(Checklist { progress: progress.clone(), outcome: None, current: 0 });
    let character = cx.character().clone();
    let work = move || {
        refreshed
            .and_then(|()| vscc_project::compiled::compile(&character, &path, &progress))
            .map(|compiled| report(&compiled))
    };
    cx.in_background(work, |outcome, cx| cx.send::<Checklist>(Action::Done(outcome)));
}

fn report(compiled: &Compiled) -> String {
    format!(
        "Compiled {}, {}: {}.",
        compiled.path.display(),
        crate::browser::size_text(compiled.bytes),
        compiled.summary()
    )
}

struct Checklist {
    progress: Arc<Progress>,
    /// The report, or what stood in the way.
    outcome: Option<Result<String, Vec<Problem>>>,
    current: usize,
}

#[derive(Clone)]
enum Action {
    Done(Result<String, Refusal>),
    Cancel,
    Select(usize),
    GoTo(usize),
    Close,
}

impl Checklist {
    fn stages<'a>(&'a self, ui: &mut Ui<'a, Action>, room: &mut Rect) {
        let under_way = self.progress.stage().filter(|_| self.outcome.is_none());
        for stage in Stage::ALL {
            let (is_done, is_under_way) = (self.outcome.is_some() || Some(stage) < under_way, Some(stage) == under_way);
            let paint = move |canvas: &mut Canvas, mut line: Rect| {
                let square = line.cut_left(18).centred(11, 11);
                canvas.well(square, Colour::WHITE);
                if is_done {
                    canvas.icon_centred(icons::TICK, square, Colour::GREEN);
                } else if is_under_way {
                    canvas.icon_centred(icons::RIGHT, square, Colour::RED);
                }
                let colour = if is_done || is_under_way { Colour::TEXT } else { Colour::DISABLED };
                canvas.text_in(&format!("{} {}", stage as u8 + 1, stage.title()), line, TextStyle::bold(colour));
            };
            let state = if is_done {
                "done"
            } else if is_under_way {
                "under way"
            } else {
                "to do"
            };
            let mut line = room.cut_top(STAGE_HEIGHT);
            ui.add(line.cut_left(128), Area::new(stage.title(), paint).value(state));
            if stage == Stage::Pictures {
                let (done, total) = if is_under_way { self.progress.steps() } else { (is_done.into(), 1) };
                ui.add(line.inset_by(0, 1), ProgressBar::new("Pictures done", done, total));
            }
        }
        room.cut_top(3);
    }

    fn problems<'a>(&'a self, ui: &mut Ui<'a, Action>, problems: &'a [Problem], cx: &Context) {
        let mut room =
            ui.dialog(format!("Compile: {}", counted(problems.len(), "problem")), cx.wider(520), cx.taller(250));
        let go = Button::new("Go to it", Action::GoTo(self.current)).default();
        button_row(ui, &mut room, [go, Button::new("Close", Action::Close).cancel()]);
        let detail = problems.get(self.current).map(|problem| format!("{problem}.")).unwrap_or_default();
        ui.add(room.cut_bottom(42), TextView::new("Problem", detail));
        room.cut_bottom(3);
        ui.add(room.cut_top(11), Label::new("No .VSC was written. Click a problem to go to it."));
        let row = |index: usize| {
            let problem = &problems[index];
            let is_in_a_move = matches!(problem.site, Site::Frame(..) | Site::Move(_) | Site::Role(_));
            let text =
                if is_in_a_move { problem.cause.clone() } else { format!("{}: {}", problem.file, problem.cause) };
            Row::new(text).icon(icons::WARNING, Colour::LIGHT_RED).help(problem.to_string())
        };
        let list = List::new("Problems", problems.len(), row).selected(Some(self.current), Action::Select);
        ui.add(room, list.on_click(Action::GoTo).autofocus());
    }
}

impl Screen<Context> for Checklist {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let report = match &self.outcome {
            Some(Err(problems)) => return self.problems(ui, problems, cx),
            Some(Ok(report)) => report,
            None if self.progress.stage().is_none() => "Checking the fighter…",
            None => "Compiling…",
        };
        let mut room = ui.dialog("Compile", 340, 186);
        match self.outcome {
            Some(_) => close_row(ui, &mut room, Action::Close),
            None => button_row(ui, &mut room, [Button::new("Cancel", Action::Cancel).cancel()]),
        }
        self.stages(ui, &mut room);
        ui.add(room, TextView::new("Report", report).steered());
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Done(Ok(report)) => self.outcome = Some(Ok(report)),
            Action::Done(Err(_)) if self.progress.go_on().is_err() => {
                cx.close_the::<Self>();
                cx.say("Compile was cancelled. Any earlier .VSC is as it was.");
            }
            Action::Done(Err(refusal)) => {
                let mut problems = refusal.problems();
                cx.files.directory().inspect(|directory| directory.name_files(&mut problems));
                self.outcome = Some(Err(problems));
            }
            Action::Cancel => self.progress.cancel(),
            Action::Select(index) => self.current = index,
            Action::GoTo(index) => {
                if let Some(Err(problems)) = &self.outcome
                    && let Some(problem) = problems.get(index)
                {
                    cx.close();
                    go_to(problem, cx);
                }
            }
            Action::Close => cx.close(),
        }
    }
}

fn go_to(problem: &Problem, cx: &mut Context) {
    match problem.site {
        Site::Frame(id, frame) => cx.draft.go_to(id, frame),
        Site::Move(id) => cx.draft.go_to(id, 0),
        Site::Role(role) => {
            cx.try_edit("Add the required move", |character, spot| {
                let added = character.moves.add(Move { frames: vec![Frame::default()], ..Move::for_role(role) });
                added.map(|id| spot.current_move = id)
            });
            return cx.say("The required move has been added. Choose a picture for it.");
        }
        Site::Column { .. } => crate::scenes::open_at(&problem.file, cx),
        Site::Portrait => (crate::editor::FIGHTER.run)(cx),
        Site::Picture(_) | Site::Sound(_) | Site::File | Site::Line(_) => {
            if cx.character().files().any(|(name, _)| name == problem.file) {
                cx.open(Slots::at(problem.file.clone()));
            }
        }
    }
    cx.say(format!("{}; {}.", problem.cause, problem.remedy));
}
