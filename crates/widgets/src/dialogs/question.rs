//! Some text, and buttons to answer it with.

use std::borrow::Cow;

use crate::{Button, Callback, Face, Host, LINE_HEIGHT, Label, Screen, TextView, Ui};

/// What the border, the title and the buttons take.
const FRAME_HEIGHT: i32 = 48;
const MARGINS: i32 = 16;
/// More lines than this go in a scrolling view.
const FEW_LINES: usize = 8;

/// Enter gives the first answer. The dialog closes before an answer is acted on.
pub struct Question<C> {
    title: Cow<'static, str>,
    text: String,
    answers: Vec<(Cow<'static, str>, Option<Callback<C>>)>,
    cancel: Option<usize>,
}

impl<C: Host> Question<C> {
    pub fn new(title: impl Into<Cow<'static, str>>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new(), cancel: None }
    }

    pub fn answer(mut self, caption: impl Into<Cow<'static, str>>, then: impl FnOnce(&mut C) + 'static) -> Self {
        self.answers.push((caption.into(), Some(Box::new(|(), cx| then(cx)))));
        self
    }

    /// Adds the answer that does nothing, which Esc gives too.
    pub fn cancel(mut self, caption: &'static str) -> Self {
        self.cancel = Some(self.answers.len());
        self.answers.push((caption.into(), None));
        self
    }
}

impl<C: Host> Screen<C> for Question<C> {
    type Action = usize;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, usize>, cx: &'a C) {
        let snug = cx.mode().pick(360, 300);
        let lines = ui.font().wrap(&self.text, Face::Narrow, snug - MARGINS).len();
        let width = if lines > FEW_LINES { 560 } else { snug };
        let height = FRAME_HEIGHT + LINE_HEIGHT * lines.clamp(2, 32) as i32;
        let mut room = ui.dialog(&*self.title, width, height);
        let buttons = self.answers.iter().enumerate().map(|(index, (caption, _))| {
            let button = Button::new(&**caption, index);
            let button = if index == 0 { button.default() } else { button };
            if Some(index) == self.cancel { button.cancel() } else { button }
        });
        super::button_row(ui, &mut room, Vec::from_iter(buttons));
        if lines > FEW_LINES {
            ui.add(room, TextView::new("Message", &*self.text).steered());
        } else {
            ui.add(room.inset(2), Label::new(&*self.text).wrapped().named("Message"));
        }
    }

    fn act(&mut self, answer: usize, cx: &mut C) {
        cx.close();
        if let Some(then) = self.answers.get_mut(answer).and_then(|(_, then)| then.take()) {
            then((), cx);
        }
    }
}
