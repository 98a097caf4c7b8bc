//! The author's code behind a converted fighter: seeing it, editing it outside, and warning of edits that replace it.

use std::rc::Rc;

use vscc_core::Refusal;
use vscc_mugen::patch::{self, AuthorsCode, Excerpt};
use vscc_widgets::{Button, Colour, Column, Host, List, Row, Screen, TextStyle, TextView, Ui, button_row};

use crate::context::{Command, Context, Question, UNDO};
use crate::outside::{self, Editor};
use crate::progress::with_progress;

pub const COMMAND: Command = Command {
    caption: "State code",
    keys: &[],
    help: "See the M.U.G.E.N code behind a converted move, or edit it outside.",
    run: open,
};

/// It is read again only when the fighter's copy of the files has changed.
fn authors_code(cx: &mut Context) -> Result<Option<Rc<AuthorsCode>>, vscc_core::Problem> {
    let known = cx.authors.code.take().filter(|code| code.is_of(cx.character()));
    cx.authors.code = if known.is_some() { known } else { AuthorsCode::of(cx.character())?.map(Rc::new) };
    Ok(cx.authors.code.clone())
}

/// Whether `watch` has something to look at.
pub fn is_due(cx: &Context) -> bool {
    cx.authors.seen != Some((cx.draft.id(), cx.draft.revision())) && patch::has_original(cx.character())
}

/// Takes in what was edited outside, and warns of each move that has just become impossible to patch.
pub fn watch(cx: &mut Context) {
    let last = cx.authors.seen.replace((cx.draft.id(), cx.draft.revision()));
    // Export says what is wrong with files that cannot be read.
    let Ok(Some(code)) = authors_code(cx) else { return };
    if code.is_outdated(cx.character()) && cx.authors.taken_in != cx.character().documents {
        cx.authors.taken_in = cx.character().documents.clone();
        return take_in(cx);
    }
    let warnings = code.warnings(cx.character());
    let known = std::mem::replace(&mut cx.authors.warned, warnings.keys().copied().collect());
    let new: Vec<String> = warnings.into_iter().filter(|(id, _)| !known.contains(id)).map(|(_, text)| text).collect();
    if !new.is_empty() && last.is_some_and(|(draft, _)| draft == cx.draft.id()) {
        cx.open(Question::new("The author's code", new.join("\n\n")).answer("Undo", UNDO.run).cancel("Keep"));
    }
}

fn take_in(cx: &mut Context) {
    let (mut character, names) = (cx.character().clone(), cx.files.free_names(cx.character()));
    let work = move |progress: &_| patch::take_in(&mut character, names, progress).map(|_| character);
    with_progress(cx, "Converting", work, |outcome, cx| match outcome {
        Ok(converted) => {
            cx.draft.commit("Take in code", None, converted, cx.draft.spot());
            cx.say("The moves now follow the code that you edited.");
        }
        Err(Refusal::Cancelled) => cx.say("The code that you edited is taken in when you export."),
        Err(refusal) => cx.alert("The code was not taken in", format!("{refusal}.")),
    });
}

fn open(cx: &mut Context) {
    let code = match authors_code(cx) {
        Ok(Some(code)) => code,
        Ok(None) => return cx.say("Only a fighter that was converted from M.U.G.E.N has an author's code."),
        Err(problem) => return cx.alert(COMMAND.caption, format!("{problem}.")),
    };
    let id = cx.draft.spot().current_move;
    let (excerpts, warning) = (code.behind(cx.character(), id), code.warnings(cx.character()).remove(&id));
    cx.open(StateCode { code, excerpts, warning, row: 0 });
}

struct StateCode {
    code: Rc<AuthorsCode>,
    excerpts: Vec<Excerpt>,
    warning: Option<String>,
    row: usize,
}

#[derive(Clone)]
enum Action {
    Select(usize),
    Edit,
    Close,
}

impl Screen<Context> for StateCode {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let (mut room, chosen) =
            (ui.dialog(COMMAND.caption, cx.wider(560), cx.taller(400)), self.excerpts.get(self.row));
        let edit = Button::new("Edit outside", Action::Edit).help("Open this file in your text editor.");
        button_row(
            ui,
            &mut room,
            [Button::new("Close", Action::Close).default().cancel(), edit.enabled(chosen.is_some())],
        );
        if let Some(warning) = &self.warning {
            let view = TextView::new("Warning", "").styled(&**warning, TextStyle::narrow(Colour::YELLOW));
            ui.add(room.cut_top(cx.mode.pick(34, 24)), view);
            room.cut_top(3);
        }
        let row = |row: usize| {
            let Excerpt { path, first_line, title, .. } = &self.excerpts[row];
            Row::new(&**title).cell(format!("{path}:{first_line}"))
        };
        let parts = List::new("Parts", self.excerpts.len(), row).columns([Column::right(cx.mode.pick(200, 120))]);
        let parts = parts.placeholder("This move is your own, so Export writes its code.").autofocus();
        let parts = parts.selected(chosen.map(|_| self.row), Action::Select);
        ui.add(room.cut_top(room.height / 5), parts.help("The states, commands and actions behind the move."));
        room.cut_top(3);
        let lines = chosen.iter().flat_map(|excerpt| &excerpt.lines);
        let view = lines.fold(TextView::new("Code", ""), |view, line| {
            let colour = match line.trim_start().chars().next() {
                Some('[') => Colour::YELLOW,
                Some(';' | '#') => Colour::MIST,
                _ => Colour::WHITE,
            };
            view.styled(if line.is_empty() { "\n" } else { line }, TextStyle::narrow(colour))
        });
        ui.add(room, view.help("As in the author's file. Export adds what you have edited here."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Select(row) => self.row = row,
            Action::Close => cx.close(),
            Action::Edit => {
                cx.close();
                let (mut edited, path) = (cx.character().clone(), self.excerpts.get(self.row).map(|it| &*it.path));
                if let Some(file) = path.and_then(|path| self.code.working_copy(&mut edited, path)) {
                    cx.edit("Edit outside", |character| *character = edited);
                    outside::edit(cx, file, Editor::Text);
                }
            }
        }
    }
}
