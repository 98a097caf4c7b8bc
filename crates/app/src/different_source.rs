//! The question that an import or a conversion asks before it replaces art that it does not resemble.

use vscc_core::sources::{DifferentSource, IfDifferent};
use vscc_widgets::Host;

use crate::context::{Context, Question};

type Answer = Box<dyn FnOnce(&mut Context)>;

/// `again` repeats the import with the answer. `new_fighter` is offered first, if there is one.
pub fn ask(
    cx: &mut Context,
    source: &DifferentSource,
    new_fighter: Option<Answer>,
    again: impl FnOnce(IfDifferent, &mut Context) + Clone + 'static,
) {
    let text = format!("{source}. Keep both in this fighter, or replace the earlier one with it?");
    let mut question = Question::new("Different art", text);
    if let Some(start) = new_fighter {
        question = question.answer("New fighter", start);
    }
    let add = again.clone();
    let question = question.answer("Keep both", |cx| add(IfDifferent::Add, cx));
    cx.open(question.answer("Replace", |cx| again(IfDifferent::Replace, cx)).cancel("Cancel"));
}
