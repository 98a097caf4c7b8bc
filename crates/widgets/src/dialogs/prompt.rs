//! Asks for one line of text.

use crate::{Button, Callback, Colour, Host, Label, Screen, TextField, Ui};

/// Says what is wrong with an answer, if anything.
type Objection<C> = Box<dyn Fn(&str, &C) -> Option<String>>;

/// The answer is trimmed, and never empty.
pub struct Prompt<C> {
    title: &'static str,
    caption: &'static str,
    text: String,
    objection: Objection<C>,
    then: Option<Callback<C, String>>,
}

#[derive(Clone)]
pub enum Action {
    Type(String),
    Confirm,
    Cancel,
}

impl<C: Host> Prompt<C> {
    pub fn new(
        title: &'static str,
        caption: &'static str,
        text: impl Into<String>,
        then: impl FnOnce(String, &mut C) + 'static,
    ) -> Self {
        Self { title, caption, text: text.into(), objection: Box::new(|_, _| None), then: Some(Box::new(then)) }
    }

    /// Refuses any answer for which `objection` gives a reason.
    pub fn unless(self, objection: impl Fn(&str, &C) -> Option<String> + 'static) -> Self {
        Self { objection: Box::new(objection), ..self }
    }
}

impl<C: Host> Screen<C> for Prompt<C> {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        let answer = self.text.trim();
        let objection = (self.objection)(answer, cx).filter(|_| !answer.is_empty());
        let mut room = ui.dialog(self.title, 280, 82);
        let field = TextField::new(self.caption, &*self.text, Action::Type).longest(200).autofocus();
        ui.add(room.cut_top(14), field.captioned(40).help("Type, then press Enter."));
        let can_confirm = !answer.is_empty() && objection.is_none();
        super::confirm_row(ui, &mut room, Button::new("OK", Action::Confirm).enabled(can_confirm), Action::Cancel);
        room.cut_top(3);
        ui.add(room, Label::new(objection.unwrap_or_default()).colour(Colour::RED).wrapped().named("Objection"));
    }

    fn act(&mut self, action: Action, cx: &mut C) {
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
