//! Asks for one line of text.

use vscc_widgets::{Colour, Label, TextField, Ui};

use crate::context::{Callback, Context};
use crate::screen::Screen;

/// Says what is wrong with an answer, if anything.
type Objection = Box<dyn Fn(&str, &Context) -> Option<String>>;

/// The answer is trimmed, and never empty.
pub struct Prompt {
    title: &'static str,
    caption: &'static str,
    text: String,
    objection: Objection,
    then: Option<Callback<String>>,
}

#[derive(Clone)]
pub enum Action {
    Type(String),
    Confirm,
    Cancel,
}

impl Prompt {
    pub fn new(
        title: &'static str,
        caption: &'static str,
        text: impl Into<String>,
        then: impl FnOnce(String, &mut Context) + 'static,
    ) -> Self {
        Self { title, caption, text: text.into(), objection: Box::new(|_, _| None), then: Some(Box::new(then)) }
    }

    pub fn unless(self, objection: impl Fn(&str, &Context) -> Option<String> + 'static) -> Self {
        Self { objection: Box::new(objection), ..self }
    }
}

impl Screen for Prompt {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let answer = self.text.trim();
        let objection = (self.objection)(answer, cx).filter(|_| !answer.is_empty());
        let mut room = ui.dialog(self.title, 280, 82);
        let field = TextField::new(self.caption, &*self.text, Action::Type).longest(200).autofocus();
        ui.add(room.cut_top(14), field.captioned(40).help("Type, then press Enter."));
        let can_confirm = !answer.is_empty() && objection.is_none();
        super::confirm_row(ui, &mut room, ("OK", Action::Confirm), can_confirm, Action::Cancel);
        room.cut_top(3);
        ui.add(room, Label::new(objection.unwrap_or_default()).colour(Colour::RED).wrapped().named("Objection"));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Type(text) => self.text = text,
            Action::Cancel => cx.close(),
            Action::Confirm => {
                cx.close();
                if let Some(then) = self.then.take() {
                    then(self.text.trim().to_owned(), cx);
                }
            }
        }
    }
}
