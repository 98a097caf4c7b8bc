//! Publishing from the window.

use vscc_core::{Refusal, names};
use vscc_game::Game;
use vscc_widgets::Host;

use super::{Form, publish};
use crate::browser::Browser;
use crate::context::{Command, Context, Question};
use crate::progress::with_progress;

pub const COMMAND: Command = Command {
    caption: "Publish",
    keys: &[],
    help: "Make a program or a web page in which a friend can play this fighter against the sample.",
    run: |cx| open(cx, Game::around(cx.character().clone())),
};

const CHOICE: &str = "Either is one file, which a friend can play with nothing installed.\n\n\
    A web page plays in any browser, and on a phone. A program plays on systems like this one.";

pub fn open(cx: &mut Context, game: Game) {
    let answer = |form| {
        let game = game.clone();
        move |cx: &mut Context| ask_where(cx, game, form)
    };
    let question = Question::new("Publish", CHOICE).answer("Web page", answer(Form::Page));
    cx.open(question.answer("Program", answer(Form::Program)).cancel("Cancel"));
}

fn ask_where(cx: &mut Context, game: Game, form: Form) {
    let suggestion = names::portable(&format!("{}-{}", game.title, if form == Form::Page { "web" } else { "game" }));
    let start = move |folder: std::path::PathBuf, cx: &mut Context| {
        let work = move |progress: &_| publish(&game, &folder, form, progress);
        with_progress(cx, "Publishing", work, |outcome, cx| match outcome {
            Ok(published) => cx.alert("Published", published),
            Err(Refusal::Cancelled) => cx.say("Publishing was cancelled. Nothing was written."),
            Err(refusal) => cx.alert("Not published", format!("Nothing was written.\n\n{refusal}.")),
        });
    };
    cx.open(Browser::new_folder("Publish to a folder", suggestion, start).confirm("Publish"));
}
